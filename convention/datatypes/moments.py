"""Dates, times and datetimes."""

import re
from collections import Counter
from itertools import compress, count, islice

from ...page.patterns import pattern
from ...page.text import printed
from ..locales import day_comes_first
from ..marks import MAY_BE_MARKED, peel_marks, with_raised
from ..table import Cells, Type, Value
from .draft import Context, Draft, Texts, Typed, Unsettled, quoted
from .figures import missing_value
from .layouts import Layout, layout_of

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


class _Moments:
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
        self.layouts = {
            shape: layout_of(shape, lambda: context.language, declared=declared) for shape in set(self.shapes)
        }

    def order_votes(self) -> Counter[bool | None]:
        """How many cells put the day first (True), put it second (False), or could be read both ways (None)."""
        votes: Counter[bool | None] = Counter()
        pairs = {shape: layout.pair for shape, layout in self.layouts.items() if layout and layout.pair}
        for text, shape in zip(self.texts, self.shapes, strict=True) if pairs else ():
            if pair := pairs.get(shape):
                first, other = int(text[pair[0]]), int(text[pair[1]])
                if first != other and min(first, other) <= 12:
                    votes[first > 12 if max(first, other) > 12 else None] += 1
        return votes


def _moments_of(draft: Draft, context: Context) -> _Moments | None:
    def prepare() -> _Moments | None:
        if draft.declaration:
            return _Moments(draft.body, context, True) if draft.declaration.type in _EXAMPLES else None
        missing = context.legend.missing_signs
        first = list(islice((text for text in draft.body.rich if text not in missing), 3))
        if not any(len(text) < 80 and _DATE_OR_TIME.search(text) for text in first):
            return None
        return (
            _Moments(draft.body, context, False)
            if any(_Moments(Texts(first), context, False).layouts.values())
            else None
        )

    return context.once((_Moments, draft), prepare)


def read(draft: Draft, context: Context) -> Typed | None:
    moments = _moments_of(draft, context)
    if moments is None:
        return None
    kind = draft.declaration.type if draft.declaration else _common_type(draft, moments)
    typed = Typed(kind, [])
    day_first = _day_comes_first(draft, moments, context, typed)
    faults = _fill(typed.body, draft.body, moments, kind, day_first, context)
    if faults and not draft.declaration:
        row, fault = next(iter(faults.items()))
        advice = f"pass --type to read the other cells as {kind}s" if 4 * len(faults) <= len(moments.texts) else None
        raise Unsettled(f"{quoted(draft.body.rich[row])} {fault}", advice, row)
    for row, fault in faults.items():
        typed.reject(row, draft.body.rich[row], fault)
    if draft.summary.rich:
        for row in _fill(
            typed.summary, draft.summary, _Moments(draft.summary, context, False), kind, day_first, context
        ):
            typed.summary.values[row] = printed(draft.summary.rich[row])
    return typed


def _common_type(draft: Draft, moments: _Moments) -> Type:
    layouts = [layout for layout in moments.layouts.values() if layout]
    if len({(layout.type, layout.has_zone) for layout in layouts}) > 1:
        raise Unsettled("the cells mix dates, times or time zones")
    if layouts[0].type == "time" and not all(layout.is_surely_clock for layout in layouts):
        header = " ".join(draft.path)[:200]
        padded = all(shape.startswith("99:") for shape, layout in moments.layouts.items() if layout)
        on_the_clock = _CLOCK_HEADER.search(header) or (padded and any(text[:1] == "0" for text in moments.texts))
        if _DURATION_HEADER.search(header) or not on_the_clock or any(layout.has_zone for layout in layouts):
            raise Unsettled("the cells may be durations or scores, not times of day")
    return layouts[0].type


def _day_comes_first(draft: Draft, moments: _Moments, context: Context, typed: Typed) -> bool | None:
    votes = moments.order_votes()
    if not votes:
        return True
    if votes[True] and votes[False] and not draft.declaration:
        raise Unsettled("some cells put the day first and others the month", "pass --type and --locale")
    order, source = _settled_order(draft, votes, context)
    if order is not None:
        typed.evidence.append(f"the {'day' if order else 'month'} comes first, by {source}")
    elif not draft.declaration:
        raise Unsettled(
            "nothing says whether the day or the month comes first", "pass --locale, such as en-GB or en-US"
        )
    return order


def _settled_order(draft: Draft, votes: Counter[bool | None], context: Context) -> tuple[bool | None, str]:
    by_locale = day_comes_first(context.locale) if context.locale else None
    if votes[True] != votes[False] and not (votes[True] and votes[False] and by_locale is not None):
        return votes[True] > votes[False], "the column's own cells"
    if by_locale is not None:
        return by_locale, "--locale"
    if stated := _ORDER_HEADER.search(" ".join(draft.path)[:400]):
        return stated[1][0] in "dD", "the header"
    orders = context.once("day order", lambda: _table_orders(context))
    if len(orders) == 1:
        return True in orders, "the table's other columns"
    return day_comes_first(context.language) if context.language else None, f"the language ({context.language})"


def _table_orders(context: Context) -> set[bool]:
    columns = filter(None, (_moments_of(draft, context) for draft in context.drafts))
    return {order for moments in columns for order in moments.order_votes() if order is not None}


def _fill(
    cells: Cells, texts: Texts, moments: _Moments, kind: Type, day_first: bool | None, context: Context
) -> dict[int, str]:
    """Read the cells, and return the reason for each that is not of this kind."""

    def usable(layout: Layout | None) -> bool:
        return layout is not None and layout.type == kind and (day_first is not None or layout.pair is None)

    readers = {shape: layout.read for shape, layout in moments.layouts.items() if layout and usable(layout)}
    values: list[Value] = []
    faults, marks = {}, moments.marks.copy()
    for text, shape in zip(moments.texts, moments.shapes, strict=True):
        try:
            values.append(readers[shape](text, day_first is True))
        except (KeyError, ValueError, OverflowError):
            row, layout = len(values), moments.layouts[shape]
            values.append(None)
            if text in context.legend.missing_signs or missing_value(
                text, context.legend.defined, context.legend.missing_signs
            ):
                if text:
                    marks.setdefault(row, ())
            elif layout and layout.type == kind and shape not in readers:
                faults[row] = f"may have the day or the month first; write it like {_EXAMPLES[kind]}, or set `lang`"
            else:
                faults[row] = f"is not a {kind} such as {_EXAMPLES[kind]}"
    cells.values = values
    cells.annotations = context.annotate(texts, {row: found for row, found in marks.items() if row not in faults})
    return faults
