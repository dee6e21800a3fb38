"""Dates, times and datetimes."""

import re
from collections import Counter
from itertools import compress, count, islice

from ...page.text import printed
from ...support.locales import day_comes_first
from ...support.patterns import pattern
from ...support.wording import option
from ..model.diagnostics import Remedy
from ..model.table import Cells, Type, Value
from ..notes.marks import MAY_BE_MARKED, peel_marks, with_raised
from .date_formats import DateFormat, date_format
from .number_formats import missing_value
from .raw import AmbiguousColumnError, Context, ParsedColumn, RawColumn, Texts

_EXAMPLES = {"date": "2020-12-06", "time": "09:30", "datetime": "2020-12-06 09:30"}
_CLOCK_HEADER = pattern(
    r"start|begin|\bend|depart|arriv|open|clos|sunrise|sunset|kick|\bfrom\b|\bto\b|until|uhr|時刻|시각", re.I
)
_DURATION_HEADER = pattern(
    r"duration|length|elapsed|\blap|pace|score|result|split|gap|ratio|verse|runtime|dauer|dur[ée]e|finish|record|best",
    re.I,
)
_DATE_OR_TIME = pattern(r"\d(?:\d{3}|:\d\d| ?[年時时시]| ?[apAP]\.?[mM])")
_ORDER_HEADER = pattern(r"\b(dd?[-/.]mm?|mm?[-/.]dd?)[-/.]yy", re.I)


class _DateCells:
    """A column's cells without their marks, and the layout of each shape among them."""

    def __init__(self, texts: Texts, context: Context, declared: bool) -> None:
        self.marks: dict[int, tuple[str, ...]] = {}
        odd = {shape for shape in set(texts.shapes) if "\n" in shape or MAY_BE_MARKED.search(shape)}
        if odd:
            bare = texts.rich.copy()
            for row in compress(count(), map(odd.__contains__, texts.shapes)):
                core, marks = peel_marks(with_raised(bare[row]), context.legend.defined)
                if core:
                    bare[row] = printed(core)
                if marks:
                    self.marks[row] = marks
            texts = Texts(bare)
        self.texts, self.shapes = texts.western, texts.shapes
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
            return _DateCells(raw.body, context, True) if raw.declaration.type in _EXAMPLES else None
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


def read(raw: RawColumn, context: Context) -> ParsedColumn | None:
    moments = _date_cells(raw, context)
    if moments is None:
        return None
    kind = raw.declaration.type if raw.declaration else _common_type(raw, moments)
    parsed = ParsedColumn(kind, [])
    day_first = _day_comes_first(raw, moments, context, parsed)
    faults = _fill(parsed.body, raw.body, moments, kind, day_first, context)
    if faults and not raw.declaration:
        row, fault = next(iter(faults.items()))
        advice = (
            Remedy(("types",), f"to read the other cells as {kind}s") if 4 * len(faults) <= len(moments.texts) else None
        )
        raise AmbiguousColumnError(fault, advice, cell=raw.body.rich[row], row=row)
    for row, fault in faults.items():
        parsed.reject(row, raw.body.rich[row], fault)
    if raw.summary.rich:
        for row in _fill(
            parsed.summary, raw.summary, _DateCells(raw.summary, context, False), kind, day_first, context
        ):
            parsed.summary.values[row] = printed(raw.summary.rich[row])
    return parsed


def _common_type(raw: RawColumn, moments: _DateCells) -> Type:
    formats = [form for form in moments.formats.values() if form]
    if len({(form.type, form.has_zone) for form in formats}) > 1:
        raise AmbiguousColumnError("the cells mix dates, times or time zones")
    if formats[0].type == "time" and not all(form.is_surely_clock for form in formats):
        header = " ".join(raw.path)[:200]
        padded = all(shape.startswith("99:") for shape, form in moments.formats.items() if form)
        on_the_clock = _CLOCK_HEADER.search(header) or (padded and any(text[:1] == "0" for text in moments.texts))
        if _DURATION_HEADER.search(header) or not on_the_clock or any(form.has_zone for form in formats):
            raise AmbiguousColumnError("the cells may be durations or scores, not times of day")
    return formats[0].type


def _day_comes_first(raw: RawColumn, moments: _DateCells, context: Context, parsed: ParsedColumn) -> bool | None:
    votes = moments.order_votes()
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
    return {order for moments in columns for order in moments.order_votes() if order is not None}


def _fill(
    cells: Cells, texts: Texts, moments: _DateCells, kind: Type, day_first: bool | None, context: Context
) -> dict[int, str]:
    """Read the cells, and return the reason for each that is not of this kind."""

    def usable(form: DateFormat | None) -> bool:
        return form is not None and form.type == kind and (day_first is not None or form.pair is None)

    readers = {shape: form.read for shape, form in moments.formats.items() if form and usable(form)}
    values: list[Value] = []
    faults, marks = {}, moments.marks.copy()
    for text, shape in zip(moments.texts, moments.shapes, strict=True):
        try:
            values.append(readers[shape](text, day_first is True))
        except (KeyError, ValueError, OverflowError):
            row, form = len(values), moments.formats[shape]
            values.append(None)
            if text in context.legend.missing_signs or missing_value(
                text, context.legend.defined, context.legend.missing_signs
            ):
                if text:
                    marks.setdefault(row, ())
            elif form and form.type == kind and shape not in readers:
                faults[row] = f"may have the day or the month first; write it like {_EXAMPLES[kind]}, or set `lang`"
            else:
                faults[row] = f"is not a {kind} such as {_EXAMPLES[kind]}"
    cells.values = values
    cells.annotations = context.annotate(texts, {row: found for row, found in marks.items() if row not in faults})
    return faults
