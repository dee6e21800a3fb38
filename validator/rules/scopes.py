"""What a `th` says about itself: `scope` and `class`."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cache
from typing import TYPE_CHECKING, Literal

from ...page.dom import Element
from ..context import TableContext
from ..finding import Safety
from ..header_cells import class_finder, fix_to_th, make_th, scope_finder
from ..rule import ALL, CONVENTION, Rule, Violation
from .citations import KOO

if TYPE_CHECKING:
    from ..fixes.editor import Editor

_SCOPES = ("col", "row", "colgroup", "rowgroup")
_TWO_WAY = "<table>\n  <tr><th{0}>Crop</th><th{0}>Tonnes</th></tr>\n  <tr><th{1}>Oats</th><td>4</td></tr>\n</table>"
_SCOPED = _TWO_WAY.format(' scope="col"', ' scope="row"')


def _written_scope(element: Element) -> str:
    return (element.attr("scope") or "").lower()


def _fix_finder(table: TableContext, edit: Literal["scope", "class"]) -> Callable[[int], Safety | None]:
    """Where a template hides a cell's place, its scope cannot be told; but a row of headers heads columns anyway."""
    unknown, grid, safety = table.unknown, table.grid, table.safety_of(edit)
    is_unclear = "parts" in unknown.aspects and table.element is not table.page.root
    if not is_unclear and not ("shape" in unknown.aspects and unknown.has_tags):
        return lambda cell: safety
    head = set(grid.rows_in("thead"))
    if not is_unclear:
        head |= {y for y in table.header_rows if all(map(grid.is_header, grid.own_cells(y)))}
    return lambda cell: safety if grid.row_of(cell) in head else None


def _is_simple(table: TableContext) -> bool:
    """Whether the headers are one row or one column, which browsers associate without help."""
    grid = table.grid
    rows = {grid.row_of(cell) for cell in table.headers} - {*table.reading.roles.title, *table.reading.roles.repeated}
    if "order" in table.unknown.aspects or table.unknown.has_branches:
        return rows <= table.header_rows or rows.isdisjoint(table.header_rows)
    return len(rows) < 2 or not any(table.columns[cell] for cell in table.headers if grid.row_of(cell) in rows)


@Rule(
    "missing-header-class", "error", CONVENTION, tables="data", source=KOO,
    bad=_TWO_WAY.format("", ""), good=_TWO_WAY.format(' class="boxhead"', ' class="stub"'),
)  # fmt: skip
def missing_header_class(table: TableContext) -> Iterator[Violation]:
    """A `th` has no class.

    The convention names each header's part with a class. Any class passes.
    """
    cells = [cell for cell in table.headers if not (table.grid.cells[cell].attr("class") or "").strip()]
    if not cells:
        return
    name_of, fix_of = class_finder(table), _fix_finder(table, "class")
    for cell in cells:
        element = table.grid.cells[cell]
        if element.tag == "th" and not table.unknown.attribute(element, "class"):
            yield element, f'this <th> has no class; add class="{name_of(cell)}"', fix_of(cell)


@missing_header_class.fixed_by
def _add_classes(editor: Editor, table: TableContext, elements: list[Element]) -> None:
    """Safe: adds `class="boxhead"` to a column header and `class="stub"` to a row header. If the page's
    style sheets use that class, another is taken.
    """
    name_of = class_finder(table)
    for element in elements:
        editor.add_class(element, name_of(table.grid.number_of[element]))


@Rule(
    "invalid-scope", "error", ALL, tables="not layout", source="HTML Standard, the th element; WCAG technique H63",
    bad=_TWO_WAY.format(' scope="column"', ' scope="row"'), good=_SCOPED,
)  # fmt: skip
def invalid_scope(table: TableContext) -> Iterator[Violation]:
    """A `scope` has an unknown value, points away from its cells, names an absent `colgroup`, or is not on a `th`.

    Screen readers then announce the wrong header, or none.
    """
    grid, cells = table.grid, table.cells("[scope]")
    for part in table.select(":is(tr,thead,tbody,tfoot,col,colgroup,caption)[scope]"):
        yield part, f"scope does nothing on <{part.tag}>; put it on the <th> that heads these cells", None
    if not cells:
        return
    scope_of, fix_of = scope_finder(table), _fix_finder(table, "scope")

    @cache
    def holds_data(y: int) -> bool:
        return any(grid.texts[cell] and not grid.is_header(cell) for cell in reversed(grid.own_cells(y)))

    for cell in cells:
        element = grid.cells[cell]
        scope, fix = _written_scope(element), fix_of(cell)
        if table.unknown.attribute(element, "scope"):
            continue
        if element.tag == "td":
            yield element, "scope does nothing on a <td>; write the cell as <th>", fix_to_th(table, element)
        elif scope not in _SCOPES:
            yield element, f'{scope[:20]!r} is no scope; write scope="{scope_of(cell)}"', fix
        elif scope == "colgroup" and table.unknown.aspects.isdisjoint(("order", "shape")) and not grid.cols:
            yield element, f'this table has no <colgroup>; add one, or write scope="{scope_of(cell)}"', fix
        elif fix and _points_away(table, cell, scope, holds_data):
            yield element, f'scope="{scope}" points away from this header\'s cells; write scope="{scope_of(cell)}"', fix


def _points_away(table: TableContext, cell: int, scope: str, holds_data: Callable[[int], bool]) -> bool:
    grid = table.grid
    y = grid.row_of(cell)
    if y in table.header_rows:
        is_heading_columns = y in table.reading.roles.header and bool(table.reading.roles.body)
        # The corner above the stubs may be meant for the row of column headers beside it.
        is_corner = table.columns[cell] == 0 and _written_scope(grid.cells[grid.own_cells(y)[-1]]).startswith("col")
        return scope == "row" and is_heading_columns and not is_corner and not any(map(holds_data, table.rows_of(cell)))
    return scope == "col" and holds_data(y) and table.columns[cell] < table.reading.stubs[0]


@invalid_scope.fixed_by
def _correct_scopes(editor: Editor, table: TableContext, elements: list[Element]) -> None:
    """Safe: writes the scope that the cell's place calls for. Unsafe: turns a `td` that has a scope into a `th`."""
    scope_of = scope_finder(table)
    for element in elements:
        if element.tag == "th":
            editor.set_attribute(element, "scope", scope_of(table.grid.number_of[element]))
    if cells := [element for element in elements if element.tag == "td"]:
        make_th(editor, table, cells)


@Rule(
    "missing-scope", "error", ALL, tables="data", source="Koo's convention; WCAG technique H63",
    bad=_TWO_WAY.format("", ""), good=_SCOPED,
)  # fmt: skip
def missing_scope(table: TableContext) -> Iterator[Violation]:
    """A `th` does not say whether it heads a column or a row.

    Browsers and programs have to guess. Under `html`, a table is spared if its headers are one row or one column, or
    if it uses `headers`.
    """
    grid, cells = table.grid, table.cells("th:not([scope],[role=cell i],[role=gridcell i])")
    if table.profile == "html" and cells:
        if table.cells("[headers]") or _is_simple(table):
            return
        cells = [cell for cell in cells if grid.texts[cell] and not grid.cells[cell].attr("role")]
    if cells:
        scope_of, fix_of = scope_finder(table), _fix_finder(table, "scope")
        for cell in cells:
            if not table.unknown.attribute(grid.cells[cell], "scope"):
                yield grid.cells[cell], f'this <th> has no scope; add scope="{scope_of(cell)}"', fix_of(cell)


@missing_scope.fixed_by
def _add_scopes(editor: Editor, table: TableContext, elements: list[Element]) -> None:
    """Safe: adds the scope that the cell's place calls for."""
    _correct_scopes(editor, table, elements)
