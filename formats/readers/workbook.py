"""Excel workbooks. What the sheet hides is not published."""

import io
import warnings
import zipfile
from datetime import datetime, time, timedelta
from typing import Any

from ...convention.model.table import Note
from ...convention.notes.legend import NOTE_KINDS
from ...convention.writing.numerals import is_computed
from ...convention.writing.printing import value_text
from ...page.rich import LOWER, RAISE
from ...support.errors import KootableError, LimitError
from ...support.limits import MAX_PAGE_BYTES, MAX_SLOTS
from ...support.wording import option
from ..extras import require_extra
from ..fields import FLOAT_DIGITS
from .cell_formats import CellText, date_shown, duration_shown, number_shown
from .data import Data, ReadOptions, cleaned
from .sheet import Sheet, kept_part

_MOST_UNPACKED = 4 * MAX_PAGE_BYTES
_OUR_NOTES = ["sheet", "kind", "mark", "text"]


def read_workbook(content: bytes, source: str, options: ReadOptions) -> Data:
    book = _open(content, source, values=False)
    used = {sheet: cells for sheet in book.worksheets if (cells := _cells(sheet))}
    notes = next((sheet for sheet, cells in used.items() if [cell.value for cell in cells[:4]] == _OUR_NOTES), None)
    used.pop(notes, None)
    cells = used[sheet := _choose_sheet(used, source, options)]
    formulas = {cell.coordinate for cell in cells if cell.data_type == "f"}
    if formulas:
        cells = _cells(sheet := _open(content, source, values=True)[sheet.title])
    data = _SheetReader(sheet, source, options).read(cells, formulas)
    for name, kind, mark, text in notes.iter_rows(min_row=2, max_col=4, values_only=True) if notes else ():
        if name == sheet.title and kind == "caption":
            data.caption = cleaned([str(text)])[0]
        elif name == sheet.title and kind in NOTE_KINDS:
            data.notes.append(Note(kind, cleaned([str(text)])[0], mark and str(mark)))
    return data


def _open(content: bytes, source: str, *, values: bool) -> Any:
    openpyxl = require_extra("openpyxl", "xlsx")
    try:
        if sum(entry.file_size for entry in zipfile.ZipFile(io.BytesIO(content)).infolist()) > _MOST_UNPACKED:
            raise LimitError(f"{source}: the workbook unpacks to more than {_MOST_UNPACKED >> 20} MiB, the limit")
        with warnings.catch_warnings(action="ignore"):  # about charts and other parts that we do not read
            return openpyxl.load_workbook(io.BytesIO(content), data_only=values, rich_text=True, keep_links=False)
    except KootableError:
        raise
    except Exception as error:  # openpyxl lets the errors of zipfile, XML and its own checks through
        raise KootableError(f"{source}: this is no readable XLSX workbook ({error}); save it as XLSX or CSV") from None


def _cells(sheet: Any) -> list[Any]:
    # iter_rows would create every cell up to the last formatted one, which may be a million rows down.
    return [cell for cell in sheet._cells.values() if cell.value is not None]


def _choose_sheet(used: dict[Any, list[Any]], source: str, options: ReadOptions) -> Any:
    """`used` has the filled cells of each sheet that has any."""
    shown = [sheet for sheet in used if sheet.sheet_state == "visible"]
    if hidden := ", ".join(repr(sheet.title) for sheet in used if sheet not in shown):
        options.warn(f"{source}: hidden sheets are not published ({hidden}); unhide one to publish it")
    wanted = [sheet for sheet in shown if sheet.title == options.table] or [
        sheet for index, sheet in enumerate(shown) if options.table in (None, str(index))
    ]
    tabular = [sheet for sheet in wanted if len({cell.column for cell in used[sheet]}) > 1]
    if len(wanted) > len(tabular) == 1:
        options.warn(f"{source}: only {tabular[0].title!r} is published, since the other sheets have but one column")
        return tabular[0]
    if len(wanted) == 1:
        return wanted[0]
    if not shown:
        raise KootableError(f"{source}: no visible sheet has data in it")
    names = ", ".join(repr(sheet.title) for sheet in shown)
    raise KootableError(f"{source}: choose a sheet with {option('table')}, by its name or its index from 0: {names}")


class _SheetReader:
    def __init__(self, sheet: Any, source: str, options: ReadOptions) -> None:
        self.sheet, self.source, self.options = sheet, source, options
        # By row and column.
        self._exact: dict[tuple[int, int], str] = {}
        self._computed: set[tuple[int, int]] = set()

    def read(self, cells: list[Any], formulas: set[str]) -> Data:
        rows, columns = self._hidden(cells)
        for cell in map(self.sheet.__getitem__, sorted(formulas)):
            # A formula that gives an empty text has the type of one.
            if cell.value is None and cell.data_type == "n" and cell.row not in rows and cell.column not in columns:
                raise KootableError(
                    f"{self.source}: the formula in {cell.coordinate} has no stored result; "
                    "open the workbook in a spreadsheet program and save it again"
                )
        ys = sorted({cell.row for cell in cells} - rows)
        xs = sorted({cell.column for cell in cells} - columns)
        if len(ys) * len(xs) > MAX_SLOTS:
            raise LimitError(f"{self.source}: the sheet has more than {MAX_SLOTS:,} cells, the limit; split it")
        texts = {(c.row, c.column): self._text(c) for c in cells if c.row not in rows and c.column not in columns}
        # A blank row sets titles and notes apart; one stands for any number of them.
        lines = sorted({*ys} | {y + 1 for y in ys if y + 1 not in rows})
        shown = [[texts.get((y, x), "") for x in xs] for y in lines]
        merges = []
        for merge in self.sheet.merged_cells.ranges:
            down = kept_part(range(merge.min_row, merge.max_row + 1), lines)
            across = kept_part(range(merge.min_col, merge.max_col + 1), xs)
            if len(down) * len(across) > 1:
                merges.append((down, across))
            # The text shows even if the cell that holds it is hidden.
            if down and across and (merge.min_row, merge.min_col) not in texts:
                shown[down[0]][across[0]] = self._text(self.sheet.cell(merge.min_row, merge.min_col))
        sheet = Sheet(self.source, shown, lines, merges=merges, is_bold=lambda y, x: self._is_bold(lines[y], xs[x]))
        data = sheet.data(self.options)
        for series in data.columns:
            places = [(line, xs[sheet.place_in_rows(series.x)]) for line in data.lines]
            series.exact = {y: self._exact[place] for y, place in enumerate(places) if place in self._exact}
            series.holds_floats = not (series.exact or self._computed.isdisjoint(places))
        return data

    def _is_bold(self, row: int, column: int) -> bool:
        return bool(self.sheet.cell(row, column).font.b)

    def _hidden(self, cells: list[Any]) -> tuple[set[int], set[int]]:
        from openpyxl.utils import get_column_letter

        sheet = self.sheet
        rows = {y for y, row in sheet.row_dimensions.items() if row.hidden or row.ht == 0}
        spans = (span for span in sheet.column_dimensions.values() if span.hidden or span.width == 0)
        columns = {x for span in spans for x in range(span.min, span.max + 1)}
        for what, names in (
            ("rows", [str(y) for y in sorted(rows & {cell.row for cell in cells})]),
            ("columns", [get_column_letter(x) for x in sorted(columns & {cell.column for cell in cells})]),
        ):
            if names:
                listed = ", ".join(names[:10]) + (f" and {len(names) - 10} more" if len(names) > 10 else "")
                self.options.warn(
                    f"{self.source}: hidden {what} are not published ({listed}); unhide any that should be"
                )
        return rows, columns

    def _text(self, cell: Any) -> str:
        value, number_format = cell.value, cell.number_format
        if value is None or number_format == ";;;":  # the format that shows nothing
            return ""
        if type(value) is str:
            return value
        if isinstance(value, bool):
            return str(value).upper()
        if isinstance(value, int | float):
            if number_format == "General" and type(value) is float and is_computed(f"{value:.{FLOAT_DIGITS}g}"):
                self._computed.add((cell.row, cell.column))
            return self._noted(cell, number_shown(value, number_format, self.options.mark))
        if isinstance(value, datetime | time):
            return self._noted(cell, date_shown(value, number_format, self.options.language))
        if isinstance(value, timedelta):
            return duration_shown(value)
        if isinstance(value, list):  # runs of text in several styles; a raised 1 must not join the digits before it
            return "".join(f"{RAISE}{run}{LOWER}" if _is_raised(run) else str(run) for run in value)
        return value_text(value)

    def _noted(self, cell: Any, shown: CellText) -> str:
        if shown.exact:
            self._exact[cell.row, cell.column] = shown.exact
        return shown.text


def _is_raised(run: Any) -> bool:
    return not isinstance(run, str) and run.font.vertAlign == "superscript"
