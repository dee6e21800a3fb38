"""Excel workbooks: a sheet per table, and one of notes. No cell is ever a formula."""

import io
from collections.abc import Iterable
from datetime import date, datetime, timedelta
from decimal import Decimal
from functools import cache
from typing import Any, BinaryIO

from ...convention.model.table import NUMBERS, Table
from ...support.errors import KootableError
from ...support.patterns import pattern
from ..extras import require_extra
from ..fields import FLOAT_DIGITS, Field
from ..names import Namer, title
from ..remarks import Remarks
from .base import Settings, StreamWriter

_MAX_ROWS, _MAX_COLUMNS, _MAX_TEXT, _MAX_SHEET_NAME = 2**20 - 1, 2**14, 2**15 - 1, 31
# A number format has at most 30 decimal places, and the default one shows 11 digits.
_MAX_PLACES, _GENERAL_DIGITS = 30, 11
_NOT_IN_SHEET_NAME = pattern("[][:*?/\\\\'\x00-\x1f\ufffe-\U0010ffff ]+")
# Excel counts days from here, but rightly only from March 1900: it believes in a 29 February of that year.
_DAY_ZERO, _FIRST_DAY, _DAY = datetime(1899, 12, 30), date(1900, 3, 1).toordinal(), timedelta(1)
_MOMENT_STYLES = {"date": "yyyy-mm-dd", "time": "hh:mm:ss", "datetime": "yyyy-mm-dd hh:mm:ss"}
_NOTES, _TEXT_STYLE, _WIDEST = "Notes", "@", 60


class _Column:
    """A field's cells as Excel stores them. A number format slows the writing, so only those that need one have it."""

    def __init__(self, field: Field, remarks: Remarks) -> None:
        self.name, self.type = field.name, field.type
        self.longest = _longest([field.name, *field.texts])
        if reason := _unfit(field):
            remarks.kept_as_text(field.name, reason)
            self.type = "string"
        self.style: str | None = None
        if self.type == "string":
            self.cells = field.stored("string")
            # So that editing a cell does not turn it into a formula or a number either.
            self.style = None if all(text[0].isalpha() for text in field.texts if text) else _TEXT_STYLE
        elif self.type in _MOMENT_STYLES:
            self.cells, self.style = _days(field), _MOMENT_STYLES[self.type]
        elif self.type == "boolean":
            self.cells = field.values
        else:
            self.cells, self.style = field.stored("float64"), _number_style(field.texts)


# A table's title, its columns, and the kind, mark and text of each of its notes.
_Sheet = tuple[str, list[_Column], list[tuple[str, str | None, str]]]


class XlsxWriter(StreamWriter):
    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        require_extra("xlsxwriter", "xlsx")

    def render(self, table: Table, remarks: Remarks) -> _Sheet:
        columns = [_Column(field, remarks) for field in self.fields(table, remarks)]
        notes: list[tuple[str, str | None, str]] = [("page", None, table.source)]
        notes += [("caption", None, table.caption)] if table.caption else []
        notes += [("title", None, table.title)] if table.title and table.title != table.caption else []
        notes += [(note.kind, note.mark, note.text) for note in table.notes]
        notes += [("header marks", ",".join(column.marks), column.name) for column in table.columns if column.marks]
        _require_fit(table, columns, [text for _, _, text in notes])
        return title(table), columns, notes

    def write(self, pieces: Iterable[_Sheet], file: BinaryIO) -> None:
        content = io.BytesIO()
        book = require_extra("xlsxwriter", "xlsx").Workbook(content, {"in_memory": True})
        style = cache(lambda number_format, bold=False: book.add_format({"num_format": number_format, "bold": bold}))
        name_sheet = Namer(" ", [_NOTES, "History"], _MAX_SHEET_NAME)
        notes = []
        for wanted, columns, own_notes in pieces:
            name = name_sheet(_NOT_IN_SHEET_NAME.sub(" ", wanted).strip() or "Table")
            _fill(book.add_worksheet(name), columns, style)
            notes += [(name, *note) for note in own_notes]
        listed = zip(("sheet", "kind", "mark", "text"), zip(*notes, strict=True), strict=False)
        _fill(book.add_worksheet(_NOTES), [_Column(Field(n, "string", [*v]), Remarks()) for n, v in listed], style)
        book.close()
        file.write(content.getbuffer())


def _longest(texts: list[str]) -> int:
    """Excel counts UTF-16 units, of which an emoji has two. That matters only near the limit."""
    longest = max(map(len, texts))
    if longest * 2 <= _MAX_TEXT:
        return longest
    return max(len(text.encode("utf-16-le", "surrogatepass")) for text in texts) // 2


def _require_fit(table: Table, columns: list[_Column], notes: list[str]) -> None:
    sizes = (
        ("columns", len(columns), _MAX_COLUMNS),
        ("rows", max((len(column.cells) for column in columns), default=0), _MAX_ROWS),
        ("characters in a cell", max([_longest(notes), *(column.longest for column in columns)]), _MAX_TEXT),
    )
    for what, size, limit in sizes:
        if size > limit:
            raise KootableError(
                f"{table.source}:{table.line}: the table has {size:,} {what} and XLSX holds {limit:,}; "
                "write it as Parquet or CSV"
            )


def _days(field: Field) -> list[Any]:
    if field.type == "date":
        zero = _DAY_ZERO.toordinal()
        return [day and day.toordinal() - zero for day in field.values]
    moments = field.values if field.type == "datetime" else [v and datetime.combine(_DAY_ZERO, v) for v in field.values]
    return [moment and (moment - _DAY_ZERO) / _DAY for moment in moments]


def _unfit(field: Field) -> str | None:
    """Why Excel would change a value of this field, if it would."""
    if field.type in NUMBERS:
        fits = field.is_short or all(map(_fits_excel, map(Decimal, field.present)))
        return None if fits else f"Excel keeps only {FLOAT_DIGITS} digits"
    if field.type in ("time", "datetime") and any(value.tzinfo or value.microsecond for value in field.present):
        return "Excel would drop its time zones or round its fractions of a second"
    if field.type in ("date", "datetime") and field.present and min(field.present).toordinal() < _FIRST_DAY:
        return "Excel has no dates before March 1900"
    return None


def _fits_excel(number: Decimal) -> bool:
    return abs(number.adjusted()) < 308 and Decimal(f"{float(number):.{FLOAT_DIGITS}g}") == number


def _number_style(texts: list[str]) -> str | None:
    """A format that shows every digit, and 4.50 as 4.50 where the column is even in that."""
    places = {len(text.partition(".")[2]) for text in texts if text} or {0}
    if "E" in "".join(texts) or max(places) > _MAX_PLACES:
        return None
    if places == {0}:
        return "0" if max(map(len, texts), default=0) > _GENERAL_DIGITS else None
    return "0." + ("0" * max(min(places), 1)).ljust(max(places), "#")


def _fill(sheet: Any, columns: list[_Column], style: Any) -> None:
    def write_text(row: int, x: int, text: str, look: Any) -> None:
        if text.startswith("<r>"):  # which XlsxWriter would take for XML of its own, and not escape
            sheet.write_rich_string(row, x, text[0], text[1], text[2:], look)
        else:
            sheet.write_string(row, x, text, look)

    sheet.freeze_panes(1, 0)
    for x, column in enumerate(columns):
        sheet.set_column(x, x, min(column.longest + 2, _WIDEST))
        write_text(0, x, column.name, style(_TEXT_STYLE, True))
        write = {"string": write_text, "boolean": sheet.write_boolean}.get(column.type, sheet.write_number)
        look = column.style and style(column.style)
        for row, cell in enumerate(column.cells, 1):
            if cell is not None:
                write(row, x, cell, look)
