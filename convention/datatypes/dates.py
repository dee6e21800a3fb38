"""Dates, times and datetimes."""

import re
from collections import Counter
from datetime import date, datetime, time
from functools import partial
from typing import Any, ClassVar

from ...page.rich import printed
from ...support.locales import day_comes_first, is_language
from ...support.patterns import pattern
from ...support.phrases import mentions
from ...support.wording import option
from ..model.diagnostics import Remedy
from ..model.table import Annotation, Cells, Type
from .base import DATATYPES, BareCells, Datatype, Storage
from .codes import refuse
from .date_formats import date_format
from .raw import AmbiguousColumnError, Context, ParsedColumn, RawColumn, Texts
from .recognition import YEARS

_DATE_OR_TIME = pattern(r"\d(?:\d{3}|:\d\d| ?[^\W\d_]\.? ?(?:\d|[mM]))")
# A later year is one of another calendar.
_LAST_YEAR = 2200
_HIJRI_LANGUAGES = "ar", "fa", "ps", "ur", "ara", "pes"
_ORDER_HEADER = pattern(r"\b(dd?[-/.]mm?|mm?[-/.]dd?)[-/.]yy", re.I)


# JSON Schema's own `time` and `date-time` formats demand a time zone, which few tables print.
_ISO_TIME = r"[0-9]{2}:[0-9]{2}:[0-9]{2}(\.[0-9]+)?([+-][0-9]{2}:[0-9]{2})?$"


class Date(Datatype):
    name = "date"
    example = "2020-12-06"
    storage: ClassVar[Storage] = "date"
    value_classes: ClassVar[tuple[Any, ...]] = (date,)
    json_schema = {"type": ["string", "null"], "format": "date"}

    def restored(self, stored: Any) -> Any:
        return self.value_classes[0].fromisoformat(stored)

    def read(self, raw: RawColumn, context: Context) -> ParsedColumn | None:
        """An undeclared column may come back as times or datetimes."""
        return _read(raw, context)


class Time(Date):
    name = "time"
    example = "09:30"
    storage: ClassVar[Storage] = "time"
    value_classes: ClassVar[tuple[Any, ...]] = (time,)
    json_schema = {"type": ["string", "null"], "pattern": f"^{_ISO_TIME}"}

    def printed(self, value: Any, decimal_mark: str = ".") -> str:
        text: str = value.isoformat(timespec="auto" if value.second or value.microsecond else "minutes")
        return text.replace("T", " ")

    def read(self, raw: RawColumn, context: Context) -> ParsedColumn | None:
        return _read(raw, context) if raw.declaration else None


class DateTime(Time):
    name = "datetime"
    example = "2020-12-06 09:30"
    storage = "datetime"
    value_classes = (datetime,)
    json_schema = {"type": ["string", "null"], "pattern": f"^[0-9]{{4}}-[0-9]{{2}}-[0-9]{{2}}T{_ISO_TIME}"}


class _DateCells(BareCells):
    """A column's cells without their marks, and the format of each shape among them."""

    def __init__(self, texts: Texts, context: Context, declared: bool) -> None:
        super().__init__(texts, context)
        read = partial(date_format, language=lambda: context.language, declared=declared)
        self.formats = {shape: context.once((shape, declared), partial(read, shape)) for shape in set(self.shapes)}

    def order_votes(self) -> Counter[bool | None]:
        """How many cells put the day first (True), put it second (False), or could be read both ways (None)."""
        votes: Counter[bool | None] = Counter()
        pairs = {shape: form.pair for shape, form in self.formats.items() if form and form.pair}
        for text, shape in zip(self.texts, self.shapes, strict=True) if pairs else ():
            if pair := pairs.get(shape):
                first, other = int(text[pair[0]]), int(text[pair[1]])
                if first != other and min(first, other) <= 12:
                    votes[first > 12 if max(first, other) > 12 else None] += 1
        return votes


def _date_cells(raw: RawColumn, context: Context) -> _DateCells | None:
    def prepare() -> _DateCells | None:
        if raw.declaration:
            return _DateCells(raw.body, context, True) if isinstance(DATATYPES[raw.declaration.type], Date) else None
        sample = [text for text in raw.body.sample(context.legend.missing_signs, 8) if len(text) < 80]
        if not any(map(_DATE_OR_TIME.search, sample)):
            return None
        formats = _DateCells(Texts(sample), context, False).formats.values()
        is_dated = any(form and form.precision != "year" for form in formats)
        return _DateCells(raw.body, context, False) if is_dated else None

    return context.once((_DateCells, raw), prepare)


def _read(raw: RawColumn, context: Context) -> ParsedColumn | None:
    dates = _date_cells(raw, context)
    if dates is None:
        return None
    kind = raw.declaration.type if raw.declaration else _common_type(raw, dates)
    parsed = ParsedColumn(kind, [])
    day_first = _day_comes_first(raw, dates, context, parsed)
    parsed.faults = _fill(parsed.body, dates, kind, day_first)
    parsed.tolerates_typos = True
    if kind != "time":
        _refuse_other_calendars(raw, parsed, context)
    if not raw.declaration:
        _refuse_seasons(raw, dates, parsed)
    if raw.summary.rich:
        for row in _fill(parsed.summary, _DateCells(raw.summary, context, bool(raw.declaration)), kind, day_first):
            parsed.summary.values[row] = printed(raw.summary.rich[row])
    return parsed


def _refuse_other_calendars(raw: RawColumn, parsed: ParsedColumn, context: Context) -> None:
    """2567 in Thailand is 2024, and 1402 in Iran is 2023. We convert neither."""
    years = {value.year for value in parsed.body.values if isinstance(value, date)}
    tag = (context.locale or context.stated_language or "").lower()
    names_calendar = "-ca-" in tag and "-ca-gregory" not in tag and "-ca-iso" not in tag
    is_hijri = any(1200 < year < 1500 for year in years) and is_language(context.language, *_HIJRI_LANGUAGES)
    is_late = any(_LAST_YEAR < year < 9999 for year in years)
    is_buddhist = is_late and (min(years) > _LAST_YEAR or is_language(context.language, "th"))
    if not raw.declaration and (names_calendar or is_hijri or is_buddhist):
        refuse("the years may be those of another calendar")


def _refuse_seasons(raw: RawColumn, dates: _DateCells, parsed: ParsedColumn) -> None:
    """`2009-10` is a season as often as a month, unless some other cell could only be a month."""
    pairs = [text for text, shape in zip(dates.texts, dates.shapes, strict=True) if shape == "9999-99"]
    are_seasons = all((int(text[2:4]) + 1) % 100 == int(text[5:]) for text in pairs)
    is_coded = mentions(raw.path[-1] if raw.path else "", "codes.names", "codes.versions")
    if pairs and (are_seasons or is_coded or any(int(text[5:]) > 12 or int(text[:4]) not in YEARS for text in pairs)):
        refuse("the cells are seasons or codes")
    years = [int(text) for text, shape in zip(dates.texts, dates.shapes, strict=True) if shape == "9999"]
    are_most = 3 * len(years) > 2 * sum(value is not None for value in parsed.body.values)
    if are_most and any(year not in YEARS for year in years):
        refuse("the cells mix numbers and dates")


def _common_type(raw: RawColumn, dates: _DateCells) -> Type:
    formats = [form for form in dates.formats.values() if form]
    if len({(form.type, form.has_zone) for form in formats}) > 1:
        raise AmbiguousColumnError("the cells mix dates, times or time zones")
    if formats[0].type == "time" and not all(form.is_surely_clock for form in formats):
        header = " ".join(raw.path)[:200]
        padded = all(shape.startswith("99:") for shape, form in dates.formats.items() if form)
        on_the_clock = mentions(header, "times.of_day") or (padded and any(text[:1] == "0" for text in dates.texts))
        is_other = mentions(header, "times.taken", "times.not_times") and not mentions(raw.path[-1], "times.of_day")
        if is_other or not on_the_clock or any(form.has_zone for form in formats):
            raise AmbiguousColumnError("the cells may be durations or scores, not times of day")
    return formats[0].type


def _day_comes_first(raw: RawColumn, dates: _DateCells, context: Context, parsed: ParsedColumn) -> bool | None:
    votes = dates.order_votes()
    if not votes:
        return True
    if votes[True] and votes[False] and not raw.declaration:
        raise AmbiguousColumnError("some cells put the day first and others the month", Remedy(("types", "locale")))
    order, source = _settled_order(raw, votes, context)
    if order is not None:
        parsed.day_first = order
        parsed.evidence.append(f"the {'day' if order else 'month'} comes first, by {source}")
    elif not raw.declaration:
        raise AmbiguousColumnError(
            "nothing says whether the day or the month comes first", Remedy(("locale",), "(such as en-GB or en-US)")
        )
    return order


def _settled_order(raw: RawColumn, votes: Counter[bool | None], context: Context) -> tuple[bool | None, str]:
    by_locale = day_comes_first(context.locale) if context.locale else None
    if votes[True] != votes[False] and not (votes[True] and votes[False] and by_locale is not None):
        return votes[True] > votes[False], "the column's own cells"
    if by_locale is not None:
        return by_locale, option("locale")
    if raw.day_first is not None:
        return raw.day_first, "the schema"
    if stated := _ORDER_HEADER.search(" ".join(raw.path)[:400]):
        return stated[1][0] in "dD", "the header"
    orders = context.once("day order", lambda: _table_orders(context))
    if len(orders) == 1:
        return True in orders, "the table's other columns"
    return day_comes_first(context.language) if context.language else None, f"the language ({context.language})"


def _table_orders(context: Context) -> set[bool]:
    columns = filter(None, (_date_cells(raw, context) for raw in context.raw_columns))
    return {order for dates in columns for order in dates.order_votes() if order is not None}


def _fill(cells: Cells, dates: _DateCells, kind: Type, day_first: bool | None) -> dict[int, str]:
    """Read the cells, and return the reason for each that is not of this kind."""
    datatype = DATATYPES[kind]
    fitting = {shape: form for shape, form in dates.formats.items() if form and form.type == kind}
    readers = {shape: form.read for shape, form in fitting.items() if day_first is not None or form.pair is None}

    def cause(shape: str) -> str:
        if shape in fitting and shape not in readers:
            return f"may have the day or the month first; write it like {datatype.example}, or set `lang`"
        return datatype.misfit_cause

    faults = dates.read_into(cells, lambda text, shape: readers[shape](text, day_first is True), cause)
    if precisions := {shape: form.precision for shape, form in fitting.items() if form.precision}:
        for row, shape in enumerate(dates.shapes):
            if shape in precisions and cells.values[row] is not None:
                cells.annotations.setdefault(row, Annotation(dates.printed(row))).precision = precisions[shape]
    return faults
