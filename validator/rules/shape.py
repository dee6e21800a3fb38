"""The errors of the WHATWG table model: spans, and rows and columns that do not line up."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING

from ...page.dom import Element
from ...page.grid import EMPTY, MAX_COLSPAN, MAX_ROWSPAN, parse_span
from ...support.wording import counted
from ..context import TableContext
from ..rule import ALL, Rule, Violation
from .citations import HTML, TABLE_MODEL
from .references import headers_without_cells

if TYPE_CHECKING:
    from ..fixes.editor import Editor

_LIMITS = {"colspan": (1, MAX_COLSPAN), "rowspan": (0, MAX_ROWSPAN), "span": (1, MAX_COLSPAN)}
_SPANNERS = ":is(td,th,tr,col,colgroup):is([colspan],[rowspan],[span])"


def _span_error(table: TableContext, element: Element) -> str | None:
    own = ("colspan", "rowspan") if element.tag in ("td", "th") else ("span",) if element.tag != "tr" else ()
    for name, (least, most) in _LIMITS.items():
        value = element.attr(name)
        if value is None or table.unknown.attribute(element, name):
            continue
        if name not in own:
            return f"{name} does nothing on <{element.tag}>; {f'write {own[0]}' if own else 'put it on a cell'}"
        if not (value.isascii() and value.isdigit() and least <= (parse_span(value) or 0) <= most):
            return f'{name}="{value[:20]}" is not a whole number from {least} to {most}; correct or remove it'
        if element.tag == "colgroup" and element.select_one("col"):
            return "a <colgroup> that holds <col> elements takes its width from them; remove its span"
    return None


def _rows_with_span_errors(table: TableContext) -> set[int]:
    """The rows whose width is already explained by an invalid span or an overlap."""
    grid = table.grid
    invalid = [cell for cell in table.cells("[colspan],[rowspan]") if _span_error(table, grid.cells[cell])]
    return {y for cell in (*invalid, *grid.overlapping) for y in table.rows_of(cell)}


@Rule(
    "invalid-span", "error", ALL, source=HTML,
    bad='<table><tr><td colspan="0">Oats</td></tr></table>',
    good="<table><tr><td>Oats</td></tr></table>",
)  # fmt: skip
def invalid_span(table: TableContext) -> Iterator[Violation]:
    """A `colspan`, `rowspan` or `span` is not a number that HTML allows.

    Browsers replace such a value in silence, so the cells after it land in columns that the author did not mean.
    """
    for element in table.select(_SPANNERS):
        if message := _span_error(table, element):
            yield element, message, None


@Rule(
    "overlapping-cells", "error", ALL, needs=("shape",), source=TABLE_MODEL,
    bad='<table>\n  <tr><td>1</td><td rowspan="2">2</td></tr>\n  <tr><td colspan="2">3</td></tr>\n</table>',
    good='<table>\n  <tr><td>1</td><td rowspan="2">2</td></tr>\n  <tr><td>3</td></tr>\n</table>',
)  # fmt: skip
def overlapping_cells(table: TableContext) -> Iterator[Violation]:
    """Two cells cover the same place.

    A browser draws one over the other, and a program cannot tell which value belongs there.
    """
    for cell in table.grid.overlapping if table.grid.spans else ():
        message = "this cell spans into a cell that reaches down from a row above; shorten its colspan or that rowspan"
        yield table.grid.cells[cell], message, None


@Rule(
    "span-past-group", "error", ALL, needs=("shape", "rows"), source=TABLE_MODEL,
    bad='<table>\n  <tr><td rowspan="3">Oats</td><td>1</td></tr>\n  <tr><td>2</td></tr>\n</table>',
    good='<table>\n  <tr><td rowspan="2">Oats</td><td>1</td></tr>\n  <tr><td>2</td></tr>\n</table>',
)  # fmt: skip
def span_past_group(table: TableContext) -> Iterator[Violation]:
    """A `rowspan` reaches past the last row of its `thead`, `tbody` or `tfoot`.

    Browsers cut it short there, so it never covers the rows of the next group. Often a row has been deleted.
    """
    grid = table.grid
    for cell, (rowspan, _) in grid.spans.items():
        if rowspan > 1 and rowspan > (left := len(table.rows_of(cell))) and not _span_error(table, grid.cells[cell]):
            group = grid.cells[cell].closest("thead,tfoot,tbody") or table.element
            message = f'rowspan="{rowspan}" reaches past the end of its <{group.tag}>; write rowspan="{left}"'
            yield grid.cells[cell], message, None if table.unknown.has_branches else "safe"


@span_past_group.fixed_by
def _shorten_rowspans(editor: Editor, table: TableContext, elements: list[Element]) -> None:
    """Safe: writes the rowspan that a browser draws."""
    for element in elements:
        editor.set_attribute(element, "rowspan", str(len(table.rows_of(table.grid.number_of[element]))))


@Rule(
    "empty-row", "error", ALL, needs=("shape",), source=TABLE_MODEL,
    bad="<table>\n  <tr><td>Oats</td></tr>\n  <tr></tr>\n</table>",
    good="<table>\n  <tr><td>Oats</td></tr>\n</table>",
)  # fmt: skip
def empty_row(table: TableContext) -> Iterator[Violation]:
    """No cell starts in a row.

    The row has no height, yet screen readers count it, and any cell that spans it is read twice.
    """
    grid = table.grid
    if len(set(grid.row_starts)) == len(grid.row_starts) or not grid.cells:
        return
    for y, row in enumerate(grid.row_elements):
        if not grid.own_cells(y) and not row.select_one("template,script"):
            advice = " and shorten the rowspans that cross it" if max(grid.rows[y]) != EMPTY else ""
            yield row, f"no cell starts in this row; remove it{advice}", None


@Rule(
    "empty-column", "error", ALL, reshapes=True, needs=("shape", "rows"), source=TABLE_MODEL,
    bad='<table>\n  <tr><td colspan="3">Oats</td></tr>\n  <tr><td>1</td><td>2</td></tr>\n</table>',
    good='<table>\n  <tr><td colspan="2">Oats</td></tr>\n  <tr><td>1</td><td>2</td></tr>\n</table>',
)  # fmt: skip
def empty_column(table: TableContext) -> Iterator[Violation]:
    """A `colspan` makes a column in which no cell starts.

    The column has no width and no values, yet screen readers count it.
    """
    grid = table.grid
    wide = [cell for cell, (_, colspan) in grid.spans.items() if colspan > 1]
    if not wide:
        return
    started = set(table.columns)
    reported: set[int] = set()
    for cell in wide:
        x, colspan = table.columns[cell], grid.spans[cell][1]
        if started.issuperset(range(x, x + colspan)) or _span_error(table, grid.cells[cell]):
            continue
        empty = set(range(x, x + colspan)) - started
        if not empty <= reported:
            reported |= empty
            message = (
                f'colspan="{colspan}" covers {counted(len(empty), "column")} in which no cell starts; write '
                f'colspan="{colspan - len(empty)}", and shorten any other cell that spans column {min(empty) + 1}'
            )
            yield grid.cells[cell], message, None if grid.cols or table.unknown.has_tags else "unsafe"


@empty_column.fixed_by
def _shorten_colspans(editor: Editor, table: TableContext, elements: list[Element]) -> None:
    """Unsafe: shortens every colspan that covers the column, unless the table has `col` elements."""
    started = set(table.columns)
    for cell, (_, colspan) in table.grid.spans.items():
        x = table.columns[cell]
        if (needed := len(started.intersection(range(x, x + colspan)))) < colspan:
            editor.set_attribute(table.grid.cells[cell], "colspan", str(needed))


def _row_widths(table: TableContext) -> dict[int, int]:
    grid = table.grid
    explained = _rows_with_span_errors(table)
    return {
        y: grid.width - row.count(EMPTY) for y, row in enumerate(grid.rows) if y not in explained and grid.own_cells(y)
    }


def _usual_width(table: TableContext, widths: dict[int, int]) -> int:
    """What the `col` elements say if some row agrees, else what most rows say. The first row breaks a tie."""
    counts = Counter(widths.values())
    declared = len(table.grid.cols)
    return declared if declared in counts else max(counts, key=counts.__getitem__, default=table.grid.width)


@Rule(
    "uneven-rows", "error", ALL, tables="not layout", needs=("shape",), source=TABLE_MODEL,
    bad="<table>\n  <tr><th>Crop</th><th>Tonnes</th></tr>\n  <tr><td>Oats</td><td>4</td></tr>\n"
    "  <tr><td>7</td></tr>\n</table>",
    good="<table>\n  <tr><th>Crop</th><th>Tonnes</th></tr>\n  <tr><td>Oats</td><td>4</td></tr>\n"
    "  <tr><td></td><td>7</td></tr>\n</table>",
)  # fmt: skip
def uneven_rows(table: TableContext) -> Iterator[Violation]:
    """A row has more or fewer cells than the others.

    A cell that is left out shifts every value after it under the wrong header. Layout tables are spared.
    """
    drawn = table.reading.grid if table.has_gaps else None
    if drawn is None or not any(EMPTY in row for row in drawn.rows):
        return
    widths = _row_widths(table)
    usual = _usual_width(table, widths)
    # Where short rows leave a header with no cells, that is the finding.
    without_cells = {table.columns[cell] for cell in headers_without_cells(table)} if table.kind == "data" else set()
    for y, width in widths.items():
        if width == usual or not without_cells.isdisjoint(range(min(width, usual), max(width, usual))):
            continue
        advice = (
            "add the missing cells, or a colspan" if width < usual else "remove the extra cells, or check the spans"
        )
        yield table.grid.row_elements[y], f"this row covers {counted(width, 'column')}, not {usual}; {advice}", None


@Rule(
    "column-count-mismatch", "error", ALL, needs=("shape", "order", "rows"), source=TABLE_MODEL,
    bad="<table>\n  <colgroup><col></colgroup>\n  <tr><td>Oats</td><td>4</td></tr>\n</table>",
    good="<table>\n  <colgroup><col><col></colgroup>\n  <tr><td>Oats</td><td>4</td></tr>\n</table>",
)  # fmt: skip
def column_count_mismatch(table: TableContext) -> Iterator[Violation]:
    """The `col` elements declare more or fewer columns than the rows have.

    A column has been added or removed in one place only, so widths and datatypes may now fall on the wrong columns.
    """
    grid = table.grid
    declared = len(grid.cols)
    if not declared or not grid.cells or declared == grid.width:
        return
    spanned = max((table.columns[cell] + colspan for cell, (_, colspan) in grid.spans.items()), default=0)
    usual = _usual_width(table, _row_widths(table))
    is_explained = declared == usual and table.kind != "layout"  # by uneven-rows
    if (
        declared != max(spanned, grid.width)
        and not is_explained
        and not any(_span_error(table, element) for element in table.select("[span]"))
    ):
        advice = "add" if declared < grid.width else "remove"
        message = f"{counted(declared, 'column')} declared, but the rows have {grid.width}; {advice} <col> elements"
        yield grid.cols[0][0], message, None


@Rule(
    "empty-table", "warning", ALL, needs=("rows", "shape"), source=HTML,
    bad="<table></table>",
    good="<table><tr><td>Oats</td></tr></table>",
)  # fmt: skip
def empty_table(table: TableContext) -> Iterator[Violation]:
    """A table has no cells.

    Screen readers announce a table with nothing in it. It is a warning, since a script may fill the table later.
    """
    if not table.grid.cells and not table.select("template,script"):
        yield table.element, "this table has no cells; add its rows, or remove it", None
