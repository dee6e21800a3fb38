"""Header cells: every column has one, and rows are headed by `th` too."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from ...page.dom import Element
from ...page.grid import EMPTY, Grid
from ..context import TableContext
from ..finding import Safety
from ..header_cells import fix_to_th, make_th
from ..rule import ALL, CONVENTION, Rule, Violation
from .citations import KOO

if TYPE_CHECKING:
    from ..fixes.editor import Editor

_NAMES = ("aria-label", "aria-labelledby", "abbr", "title")


def _plain(grid: Grid, rows: list[int]) -> list[Element]:
    return [grid.cells[cell] for y in rows for cell in grid.filled[y] if not grid.is_header(cell)]


def _wanted_headers(table: TableContext) -> list[Element]:
    """The `td` cells that should be the headers of a table that has none."""
    reading = table.reading
    return _stub_cells(table) if reading.is_transposed else _plain(reading.grid, reading.roles.header)


@Rule(
    "missing-header", "error", ALL, tables="data", needs=("parts", "shape"), aria=True,
    source="Koo's convention; WCAG techniques H51 and F91",
    bad="<table>\n  <caption>Harvest</caption>\n  <tr><td><b>Crop</b></td><td><b>Tonnes</b></td></tr>\n"
    "  <tr><td>Oats</td><td>4</td></tr>\n</table>",
    good="<table>\n  <caption>Harvest</caption>\n  <tr><th>Crop</th><th>Tonnes</th></tr>\n"
    "  <tr><td>Oats</td><td>4</td></tr>\n</table>",
)  # fmt: skip
def missing_header(table: TableContext) -> Iterator[Violation]:
    """A data table has no header cells, a header is written as `td`, or a column's header is empty.

    Without a header, a value has no name. Under `html`, row headers alone will do, and so will an empty `td` above
    them. The convention wants a `th` over every column, hidden by CSS if unwanted. A key-value table complies with
    `koo` when each row has a row header and a datatype; `paper` wants it turned, so that its keys head the columns.
    """
    reading, roles = table.reading, table.reading.roles
    if "rows" in table.unknown.aspects and not (roles.header and table.headers):
        return
    if not table.headers and (wanted := _wanted_headers(table)):
        advice = f"write its {'keys' if reading.is_transposed else 'header row'} as <th>"
        if not (reading.is_transposed or table.has_header):
            yield table.element, f"this table has no header cells; add a header row or, if it has one, {advice}", None
        else:
            fix = fix_to_th(table, wanted[0]) if all(fix_to_th(table, cell) for cell in wanted) else None
            yield table.element, f"this table has no header cells; {advice}", fix
    elif not roles.header:
        if reading.is_transposed and table.profile == "paper":
            yield table.element, "this table has row headers only; turn it, so that its keys head the columns", None
        elif reading.is_transposed and table.profile == "koo":
            if not reading.stated.declared_rows:
                advice = 'give each <tr> a class such as "datatype-string"'
                yield table.element, f"this table has row headers only; {advice}", fix_by_rows(table)
        elif not table.header_rows - {*roles.title} and (not table.headers or table.profile != "html"):
            yield table.element, "this table has no column headers; add a <thead> with a <th> for each column", None
        else:
            yield from _unnamed_columns(table, sorted(table.header_rows - {*roles.title}))
    else:
        yield from _headers_written_as_data(table)
        yield from _unnamed_columns(table, roles.header)


def fix_by_rows(table: TableContext) -> Safety | None:
    """The fix that a key-value table has, if each of its rows can get a row header and a datatype."""
    reading = table.reading
    if table.unknown.has_tags or table.grid.is_aria or reading.is_sheet_of_pairs or table.is_rearranged:
        return None
    if len(table.unsettled) == len(reading.typed.columns) and not _stub_cells(table):
        return None
    return "unsafe" if all(fix_to_th(table, cell) for cell in _stub_cells(table)) else None


def write_rows(editor: Editor, table: TableContext) -> None:
    from ..fixes.columns import declare_rows

    make_th(editor, table, _stub_cells(table), "row")
    if table.profile == "koo" and "missing-datatype" in editor.rules and fix_by_rows(table):
        declare_rows(editor, table)


def _headers_written_as_data(table: TableContext) -> Iterator[Violation]:
    grid, rows = table.reading.grid, table.reading.roles.header
    if table.profile == "html":
        # Below a row of th, another header row is a guess unless the markup says so.
        head = grid.rows_in("thead")
        marked = [y for y in rows if y in head or any(map(grid.is_header, grid.filled[y]))]
        rows = marked if marked else rows if not any(table.columns[cell] == 0 for cell in table.headers) else []
    for cell in _plain(grid, rows):
        if cell.attr("scope") is None:  # invalid-scope has this one
            advice = 'give it role="columnheader"' if grid.is_aria else "write it as <th>"
            yield cell, f"this cell heads a column; {advice}", fix_to_th(table, cell) if table.has_header else None


def _unnamed_columns(table: TableContext, rows: list[int]) -> Iterator[Violation]:
    grid, texts = table.reading.grid, table.reading.grid.texts
    reported = set()
    for x in range(grid.width) if rows else ():
        if any(texts[grid.rows[y][x]] for y in rows) or (cell := grid.rows[rows[-1]][x]) == EMPTY or cell in reported:
            continue
        element = grid.cells[cell]
        is_exempt = any(map(element.attr, _NAMES)) or (x < max(table.reading.stubs[0], 1) and element.tag == "td")
        if (table.profile == "html" and is_exempt) or element in table.unknown.cells or not has_values(table, x):
            continue
        reported.add(cell)
        yield element, f"column {x + 1} has no header text; write some in a <th>, hidden by CSS if unwanted", None


def has_values(table: TableContext, x: int) -> bool:
    """Whether some record's text starts in a column of the drawn grid, which is then no spacer."""
    grid = table.reading.grid
    rows = map(grid.rows.__getitem__, table.reading.roles.body)
    return any(grid.texts[row[x]] and not (x and row[x - 1] == row[x]) for row in rows)


@missing_header.fixed_by
def _promote_headers(editor: Editor, table: TableContext, elements: list[Element]) -> None:
    """Unsafe: turns the `td` cells that head columns, or a key-value table's keys, into `th` cells that look the same.
    A key-value table's rows get their datatypes. A first row that nothing sets apart is left alone.
    """
    if table.reading.is_transposed:
        write_rows(editor, table)
    else:
        make_th(editor, table, _wanted_headers(table) if elements == [table.element] else elements, "col")


def _stub_cells(table: TableContext) -> list[Element]:
    reading = table.reading
    grid, count = reading.grid, reading.stubs[0]
    rows = map(grid.rows.__getitem__, reading.roles.body if count else ())
    cells = dict.fromkeys(cell for row in rows for cell in row[:count] if grid.texts[cell])
    if reading.is_transposed and count == 1 and grid.width > 3:
        # Several keys may stand in one row.
        cells |= dict.fromkeys(cell for source in reading.typed.sources for cell in source.header[-1:])
    return [grid.cells[cell] for cell in cells if not grid.is_header(cell)]


@Rule(
    "stub-not-th", "warning", CONVENTION, tables="data", needs=("shape", "parts"), source=KOO,
    bad="<table>\n  <tr><th>Crop</th><th>Tonnes</th></tr>\n  <tr><td>Oats</td><td>4</td></tr>\n</table>",
    good="<table>\n  <tr><th>Crop</th><th>Tonnes</th></tr>\n  <tr><th>Oats</th><td>4</td></tr>\n</table>",
)  # fmt: skip
def stub_not_th(table: TableContext) -> Iterator[Violation]:
    """A cell that labels its row is written as `td`.

    Row headers tell programs what identifies a record, and screen readers repeat them along the row. Unless the column
    is declared `datatype-stub`, this rests on inference: its cells must be short, and tell the rows apart.
    Declaring another datatype says that it is no stub.
    """
    if (table.unknown.has_tags and not any(table.reading.declared)) or (
        table.reading.is_transposed and not table.headers
    ):
        return
    styling, is_asked = table.facts.styling, table.is_typed_by_comment or table.reading.is_transposed
    cells = [cell for cell in _stub_cells(table) if cell.attr("scope") is None] if table.has_stubs else []
    # All the labels or none, and none if the look cannot be kept.
    fixes = {fix_to_th(table, cell) if is_asked or not styling.notices("th", cell) else None for cell in cells}
    fix = fixes.pop() if len(fixes) == 1 else None
    for cell in cells:
        yield cell, 'this cell labels its row; write it as <th scope="row">', fix


@stub_not_th.fixed_by
def _promote_stubs(editor: Editor, table: TableContext, elements: list[Element]) -> None:
    """Unsafe: turns the `td` into a `th` that looks the same. Safe where a comment declares the stub."""
    make_th(editor, table, elements, "row")
