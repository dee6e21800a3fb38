"""What `col` elements declare: datatypes and widths."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from ...convention.datatypes.declarations import (
    PREFIX,
    datatype_carrier,
    datatype_names,
    general_types,
    parse_datatype,
    parse_scale,
    suggest_datatype,
)
from ...page.dom import Element, classes
from ...page.extents import end_tag
from ...support.patterns import pattern
from ...support.wording import counted
from ..context import TableContext
from ..finding import Safety
from ..rule import CONVENTION, PAPER, Rule, Violation
from .citations import KOO
from .headers import fix_by_rows, has_values, write_rows
from .parts import if_editable

if TYPE_CHECKING:
    from ...extractor.tables.source_columns import SourceColumn
    from ..fixes.editor import Editor

_EXAMPLE = "<table>\n{}  <tr><th>Crop</th><th>Sacks</th></tr>\n  <tr><th>Oats</th><td>4</td></tr>\n</table>"
_COLS = '  <colgroup><col class="datatype-stub"{1}><col class="datatype-{0}"{1}></colgroup>\n'
_DECLARED = _EXAMPLE.format(_COLS.format("integer", ""))
_ADD_A_CLASS = '; add a class such as "datatype-string"'
_WIDTH = pattern(r"(?<![\w-])(?:width|inline-size)\s*+:", re.I)


def corrected_class(written: str) -> str | None:
    """A datatype class as it should be spelt, if that can be told."""
    name = written[len(PREFIX) :]
    declaration = parse_datatype(name)
    meant = declaration.name if declaration else suggest_datatype(name)
    return PREFIX + meant if meant else None


def datatype_advice(meant: str | None) -> str:
    return f"did you mean {meant}?" if meant else f"use {', '.join(general_types())} or an SI unit"


def _comment_fault(table: TableContext) -> str | None:
    """What is wrong with the types in a declaring comment."""
    if not (table.comment and table.is_typed_by_comment):
        return None
    names, width = [name.removeprefix(PREFIX) for name in table.comment.types], table.grid.width
    if wrong := next((name for name in names if not parse_datatype(name)), None):
        return f"{wrong[:60]!r} in the comment is no datatype; {datatype_advice(suggest_datatype(wrong))}"
    if len(names) != width and "shape" not in table.unknown.aspects:
        return f"the comment has {counted(len(names), 'type')} for {counted(width, 'column')}; give one for each"
    return None


def _datatype_classes(element: Element) -> list[str]:
    return [name for name in classes(element) if name.lower().startswith(PREFIX)]


@Rule(
    "unknown-datatype", "error", CONVENTION, tables="not layout", reshapes=True, source=KOO,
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
        if wrong := next((name for name in written if corrected_class(name) != name), None):
            meant = corrected_class(wrong)
            advice = datatype_advice(meant) + ("" if meant else "; any other unit goes in data-unit")
            fix: Safety | None = "safe" if meant and _keeps_values(table, element, meant) else None
            yield element, f"{wrong[:60]} is no datatype; {advice}", fix
        elif len(names := sorted(set(written))) > 1:
            yield element, f"this <{element.tag}> has two datatypes, {names[0]} and {names[1]}; keep one", None
        elif scale is not None and parse_scale(scale.strip()) is None:
            yield element, f'data-scale="{scale[:30]}" is no whole number; write one such as 1000000', None


def _keeps_values(table: TableContext, element: Element, meant: str) -> bool:
    """Whether the cells under a misspelt `col` read now as they would with the datatype that is `meant`."""
    declaration = parse_datatype(meant.removeprefix(PREFIX))
    if declaration is None or table.unknown.has_tags or element.tag not in ("col", "colgroup") or not table.kind:
        return True
    xs = {drawn for pair, drawn in zip(table.grid.cols, table.drawn_columns, strict=False) if element in pair}
    typed = table.reading.typed
    return all(
        column.declared
        or not any(source.texts)
        or (column.type == declaration.type or (column.type, declaration.type) == ("integer", "float"))
        for source, column in zip(typed.sources, typed.columns, strict=True)
        if xs.intersection(source.xs)
    )


@unknown_datatype.fixed_by
def _correct_spelling(editor: Editor, table: TableContext, elements: list[Element]) -> None:
    """Safe: corrects the spelling."""
    for element in elements:
        meant = {name: corrected_class(name) or name for name in _datatype_classes(element)}
        editor.set_attribute(element, "class", " ".join(meant.get(name, name) for name in classes(element)))


@Rule(
    "missing-datatype", "error", CONVENTION, tables="data", needs=("parts",), source=KOO,
    bad=_EXAMPLE.format(""), good=_DECLARED,
)  # fmt: skip
def missing_datatype(table: TableContext) -> Iterator[Violation]:
    """A column, or a row of a key-value table, does not declare its datatype.

    Without one, a program must guess whether `1,204` or `007` is a number, and in what unit. Under `koo`, a column
    needs none if its rows or cells each have their own. A spacer column with no values needs none either.
    """
    grid, reading = table.grid, table.reading
    if reading.is_transposed and not table.unknown.has_tags:
        if table.profile == "koo" and reading.stated.declared_rows:
            yield from _undeclared_rows(table)
        return
    if reading.is_declared_by_rows:
        return
    if table.is_typed_by_comment:
        asked = if_editable(table, "safe") if _comment_fault(table) is None else None
        yield table.element, "only a comment declares these datatypes; write them in a <colgroup>", asked
        return
    fix: Safety | None = "unsafe" if _can_be_declared(table) else None
    if not grid.cols:
        columns = range(reading.grid.width)
        if table.profile == "paper" or not table.declaring or not all(_is_declared_by_cells(table, x) for x in columns):
            advice = 'add a <colgroup> with <col class="datatype-…"> for each'
            yield table.element, f"no column has a datatype; {advice}", fix
        return
    reported = set()
    shows_records = (reading.roles.body or not reading.roles.header) and not table.unknown.has_tags
    for x, ((group, col), drawn) in enumerate(zip(grid.cols, table.drawn_columns, strict=False)):
        element = group if col is None else col
        if element in reported or datatype_carrier(group, col):
            continue
        if drawn is None or (shows_records and (not has_values(table, drawn) or _is_declared_by_cells(table, drawn))):
            continue
        if not (table.unknown.attribute(element, "class") or table.unknown.attribute(group, "class")):
            reported.add(element)
            doubt = shows_records and _doubt(table, lambda source: drawn in source.xs)  # noqa: B023
            yield element, f"column {x + 1} has no datatype{doubt or _ADD_A_CLASS}", None if doubt else fix


def _can_be_declared(table: TableContext) -> bool:
    """Whether there are values to go by, and the table would read the same once it declares their datatypes."""
    roles, head = table.reading.roles, table.grid.rows_in("thead")
    if table.unknown.has_tags or not roles.body or end_tag(table.element) is None or table.is_rearranged:
        return False
    if any(repair.is_text for repair in table.repairs.values()):  # the code of a template language that we do not know
        return False
    # The header of a declared table is its thead, no more and no less.
    return {*head} <= {*roles.title} or ({*roles.header} <= {*head} and roles.body[0] not in head)


def _doubt(table: TableContext, is_meant: Callable[[SourceColumn], bool]) -> str:
    """The end of a message, if the datatype of these cells is not settled."""
    sources = table.reading.typed.sources
    reason = next((why for position, why in table.unsettled.items() if is_meant(sources[position])), None)
    return f", and {reason}; correct any typo, then add the class" if reason else ""


def _undeclared_rows(table: TableContext) -> Iterator[Violation]:
    reading = table.reading
    grid, stated = reading.grid, reading.stated
    for y in reading.roles.body:
        values = {cell for cell in grid.filled[y] if not grid.is_header(cell)} - stated.declarations.keys()
        if values and not datatype_names(grid.row_elements[y]):
            doubt = _doubt(table, lambda source: not values.isdisjoint(source.cells))  # noqa: B023
            fix = None if doubt else fix_by_rows(table)
            yield grid.row_elements[y], f"this row has no datatype{doubt or _ADD_A_CLASS}", fix


def _is_declared_by_cells(table: TableContext, x: int) -> bool:
    """Whether each value in a column of the drawn grid has a datatype of its own or of its row, or heads its row."""
    reading = table.reading
    if table.profile == "paper" or not table.declaring or not (declared := reading.stated.declarations):
        return False
    grid = reading.grid
    cells = (grid.rows[y][x] for y in reading.roles.body)
    return all(cell in declared or not grid.texts[cell] or grid.is_header(cell) for cell in cells)


@missing_datatype.fixed_by
def _declare(editor: Editor, table: TableContext, elements: list[Element]) -> None:
    """Unsafe: declares the datatype, unit and scale that `kootable extract` infers, on rows or cells where they
    differ within a column. A column with a typo, or one that reads two ways, is left undeclared. Rows that are no
    records get a class such as `row-section`. Safe where a comment declares the datatypes.
    """
    from ..fixes.columns import declare_columns

    if table.reading.is_transposed:
        write_rows(editor, table)
    else:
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
