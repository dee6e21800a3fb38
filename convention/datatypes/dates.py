"""Dates, times and datetimes."""

import re
from collections import Counter
from datetime import date, datetime, time
from itertools import islice
from typing import Any, ClassVar

from ...page.text import printed
from ...support.locales import day_comes_first
from ...support.patterns import pattern
from ...support.wording import option
from ..model.diagnostics import Remedy
from ..model.table import Cells, Type
from .base import DATATYPES, BareCells, Datatype, Storage
from .date_formats import date_format
from .raw import AmbiguousColumnError, Context, ParsedColumn, RawColumn, Texts

_CLOCK_HEADER = pattern(
    r"start|begin|\bend|depart|arriv|open|clos|sunrise|sunset|kick|\bfrom\b|\bto\b|until|uhr|時刻|시각", re.I
)
_DURATION_HEADER = pattern(
    r"duration|length|elapsed|\blap|pace|score|result|split|gap|ratio|verse|runtime|dauer|dur[ée]e|finish|record|best",
    re.I,
)
_DATE_OR_TIME = pattern(r"\d(?:\d{3}|:\d\d| ?[年時时시]| ?[apAP]\.?[mM])")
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
        self.formats = {
            shape: date_format(shape, lambda: context.language, declared=declared) for shape in set(self.shapes)
        }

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
        missing = context.legend.missing_signs
        first = list(islice((text for text in raw.body.rich if text not in missing), 3))
        if not any(len(text) < 80 and _DATE_OR_TIME.search(text) for text in first):
            return None
        return (
            _DateCells(raw.body, context, False)
            if any(_DateCells(Texts(first), context, False).formats.values())
            else None
        )

    return context.once((_DateCells, raw), prepare)


def _read(raw: RawColumn, context: Context) -> ParsedColumn | None:
    dates = _date_cells(raw, context)
    if dates is None:
        return None
    kind = raw.declaration.type if raw.declaration else _common_type(raw, dates)
    parsed = ParsedColumn(kind, [])
    day_first = _day_comes_first(raw, dates, context, parsed)
    faults = _fill(parsed.body, dates, kind, day_first)
    if faults and not raw.declaration:
        row, fault = next(iter(faults.items()))
        advice = (
            Remedy(("types",), f"to read the other cells as {kind}s") if 4 * len(faults) <= len(dates.texts) else None
        )
        raise AmbiguousColumnError(fault, advice, cell=raw.body.rich[row], row=row)
    for row, fault in faults.items():
        parsed.reject(row, raw.body.rich[row], fault)
    if raw.summary.rich:
        for row in _fill(parsed.summary, _DateCells(raw.summary, context, False), kind, day_first):
            parsed.summary.values[row] = printed(raw.summary.rich[row])
    return parsed


def _common_type(raw: RawColumn, dates: _DateCells) -> Type:
    formats = [form for form in dates.formats.values() if form]
    if len({(form.type, form.has_zone) for form in formats}) > 1:
        raise AmbiguousColumnError("the cells mix dates, times or time zones")
    if formats[0].type == "time" and not all(form.is_surely_clock for form in formats):
        header = " ".join(raw.path)[:200]
        padded = all(shape.startswith("99:") for shape, form in dates.formats.items() if form)
        on_the_clock = _CLOCK_HEADER.search(header) or (padded and any(text[:1] == "0" for text in dates.texts))
        if _DURATION_HEADER.search(header) or not on_the_clock or any(form.has_zone for form in formats):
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

    return dates.read_into(cells, lambda text, shape: readers[shape](text, day_first is True), cause)
