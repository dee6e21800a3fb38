"""What `col` elements declare: datatypes and widths."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from ...convention.datatypes.declarations import (
    PREFIX,
    datatype_carrier,
    general_types,
    parse_datatype,
    parse_scale,
    suggest_datatype,
)
from ...page.dom import Element, classes
from ...support.patterns import pattern
from ...support.wording import counted
from ..context import TableContext
from ..rule import CONVENTION, PAPER, Rule, Violation
from .citations import KOO
from .headers import has_values
from .parts import if_editable

if TYPE_CHECKING:
    from ..fixes.editor import Editor

_EXAMPLE = "<table>\n{}  <tr><th>Crop</th><th>Sacks</th></tr>\n  <tr><th>Oats</th><td>4</td></tr>\n</table>"
_COLS = '  <colgroup><col class="datatype-stub"{1}><col class="datatype-{0}"{1}></colgroup>\n'
_DECLARED = _EXAMPLE.format(_COLS.format("integer", ""))
_WIDTH = pattern(r"(?<![\w-])(?:width|inline-size)\s*+:", re.I)


def _corrected(written: str) -> str | None:
    """A datatype class as it should be spelt, if that can be told."""
    name = written[len(PREFIX) :]
    declaration = parse_datatype(name)
    meant = declaration.name if declaration else suggest_datatype(name)
    return PREFIX + meant if meant else None


def _comment_fault(table: TableContext) -> str | None:
    """What is wrong with the types in a declaring comment."""
    if not (table.comment and table.is_typed_by_comment):
        return None
    names, width = [name.removeprefix(PREFIX) for name in table.comment.types], table.grid.width
    if wrong := next((name for name in names if not parse_datatype(name)), None):
        meant = suggest_datatype(wrong)
        advice = f"did you mean {meant}?" if meant else f"use {', '.join(general_types())} or an SI unit"
        return f"{wrong[:60]!r} in the comment is no datatype; {advice}"
    if len(names) != width and "shape" not in table.unknown.aspects:
        return f"the comment has {counted(len(names), 'type')} for {counted(width, 'column')}; give one for each"
    return None


def _datatype_classes(element: Element) -> list[str]:
    return [name for name in classes(element) if name.lower().startswith(PREFIX)]


@Rule(
    "unknown-datatype", "error", CONVENTION, tables="not layout", source=KOO,
    bad=_EXAMPLE.format(_COLS.format("interger", "")), good=_DECLARED,
)  # fmt: skip
def unknown_datatype(table: TableContext) -> Iterator[Violation]:
    """A `datatype-` class names no type or unit, a column names two, or `data-scale` is no whole number.

    The column is then read as if it declared nothing. Unit symbols are case-sensitive: `Mg` is not `mg`.
    """
    if fault := _comment_fault(table):
        yield table.element, fault, None
    for element in (*(table.select("col,colgroup") if table.parts("colgroup") else ()), *table.declaring):
        written = [] if table.unknown.attribute(element, "class") else _datatype_classes(element)
        scale = None if table.unknown.attribute(element, "data-scale") else element.attr("data-scale")
        if wrong := next((name for name in written if _corrected(name) != name), None):
            if meant := _corrected(wrong):
                yield element, f"{wrong[:60]} is no datatype; did you mean {meant}?", "safe"
            else:
                advice = f"use {', '.join(general_types())} or an SI unit; any other unit goes in data-unit"
                yield element, f"{wrong[:60]} is no datatype; {advice}", None
        elif len(set(written)) > 1:
            yield (
                element,
                f"this <{element.tag}> has two datatypes, {' and '.join(sorted(set(written))[:2])}; keep one",
                None,
            )
        elif scale is not None and parse_scale(scale.strip()) is None:
            yield element, f'data-scale="{scale[:30]}" is no whole number; write one such as 1000000', None


@unknown_datatype.fixed_by
def _correct_spelling(editor: Editor, table: TableContext, elements: list[Element]) -> None:
    """Safe: corrects the spelling."""
    for element in elements:
        meant = {name: _corrected(name) or name for name in _datatype_classes(element)}
        editor.set_attribute(element, "class", " ".join(meant.get(name, name) for name in classes(element)))


@Rule(
    "missing-datatype", "error", CONVENTION, tables="data", needs=("parts",), source=KOO,
    bad=_EXAMPLE.format(""), good=_DECLARED,
)  # fmt: skip
def missing_datatype(table: TableContext) -> Iterator[Violation]:
    """A column does not declare its datatype.

    Without one, a program must guess whether `1,204` or `007` is a number, and in what unit. A spacer column with no
    values needs none. A key-value table has to be turned first, which `missing-header` reports.
    """
    grid, reading = table.grid, table.reading
    if reading.is_transposed and not table.unknown.has_tags:
        return
    fix = None if table.unknown.has_tags else if_editable(table, "unsafe")
    if table.is_typed_by_comment:
        fix = if_editable(table, "safe") if _comment_fault(table) is None else None
        yield table.element, "only a comment declares these datatypes; write them in a <colgroup>", fix
        return
    if not grid.cols:
        if (
            table.declaring
            and table.profile != "paper"
            and all(_is_declared_by_cells(table, x) for x in range(reading.grid.width))
        ):
            return
        yield table.element, 'no column has a datatype; add a <colgroup> with <col class="datatype-…"> for each', fix
        return
    reported = set()
    shows_records = (reading.roles.body or not reading.roles.header) and not table.unknown.has_tags
    for x, ((group, col), drawn) in enumerate(zip(grid.cols, table.drawn_columns, strict=False)):
        element = group if col is None else col
        if element in reported or datatype_carrier(group, col):
            continue
        if drawn is None or (shows_records and (not has_values(table, drawn) or _is_declared_by_cells(table, drawn))):
            continue
        reported.add(element)
        if not (table.unknown.attribute(element, "class") or table.unknown.attribute(group, "class")):
            yield element, f'column {x + 1} has no datatype; add a class such as "datatype-string"', fix


def _is_declared_by_cells(table: TableContext, x: int) -> bool:
    """Whether each value in a column of the drawn grid has a datatype of its own or of its row, or heads its row."""
    reading = table.reading
    if not table.declaring or not (declared := reading.stated.declarations):
        return False
    grid = reading.grid
    cells = (grid.rows[y][x] for y in reading.roles.body)
    return all(cell in declared or not grid.texts[cell] or grid.is_header(cell) for cell in cells)


@missing_datatype.fixed_by
def _declare(editor: Editor, table: TableContext, elements: list[Element]) -> None:
    """Unsafe: declares the datatype, unit and scale that `kootable extract` infers. A section label is widened
    across its row, which is how a table that declares datatypes marks one.
    """
    from ..fixes.columns import declare_columns

    declare_columns(editor, table, elements)


@Rule(
    "missing-col-width", "error", PAPER, tables="data", source=KOO,
    bad=_DECLARED, good=_EXAMPLE.format(_COLS.format("integer", ' style="width: 50%"')),
)  # fmt: skip
def missing_col_width(table: TableContext) -> Iterator[Violation]:
    """A `col` sets no width.

    The paper has each column's width stated once, beside its type. An attribute or a style will do, on the `col` or
    its `colgroup`.
    """

    def has_width(element: Element) -> bool:
        is_unknown = table.unknown.attribute(element, "width") or table.unknown.attribute(element, "style")
        return is_unknown or bool(element.attr("width") or _WIDTH.search(element.attr("style") or ""))

    for group, col in dict.fromkeys(table.grid.cols):
        element = group if col is None else col
        if not has_width(element) and not has_width(group):
            yield element, 'this column has no width; add one, such as style="width: 20%"', None
