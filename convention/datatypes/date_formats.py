"""The grammar of printed dates and times."""

import re
from collections.abc import Callable
from datetime import date, datetime, time, timedelta, timezone

from ...support.locales import ENGLISH_MONTHS, month_numbers
from ...support.patterns import pattern
from ..model.table import Type

Moment = date | time | datetime

_CLOCK = pattern(
    r"(?:^|T|,? (?:at |um |à |в |- )?)(?P<before>午前|午後|오전|오후|上午|下午)? ?(?P<hour>9{1,2})"
    r"(?::(?P<minute>99)(?::(?P<second>99)(?:[.,](?P<fraction>9{1,6}))?)?"
    r"|[時时시] ?(?P<cjk_minute>9{1,2})[分분]|(?= ?[ap]\.?m))"
    r" ?(?P<half>[ap]\.?m\.?)?(?: ?(?P<zone>Z|UTC|GMT|(?:UTC|GMT)?(?P<sign>[-+−])(?P<offset>99:?99|9{1,2})))?$",
    re.I,
)
_ERAS = {"明治": 1867, "大正": 1911, "昭和": 1925, "平成": 1988, "令和": 2018}
_NAME = r"(?P<name>[^\W\d_]{3,12})\.?"
_DATES = [
    pattern(r"(?P<year>9999)([-/.]) ?(?P<month>9{1,2})\2 ?(?P<day>9{1,2})\.?"),
    pattern(r"(?P<first>9{1,2})([-/.]) ?(?P<other>9{1,2})\2 ?(?P<year>9999)(?: ?г\.?)?"),
    pattern(
        rf"(?:(?P<era>{'|'.join(_ERAS)}) ?(?P<era_year>9{{1,2}})|(?P<year>9999)) ?[年년] ?(?P<month>9{{1,2}}) ?[月월] ?"
        r"(?P<day>9{1,2}) ?[日일](?: ?[(（][月火水木金土日월화수목금토일][)）])?"
    ),
    pattern(rf"(?P<day>9{{1,2}})(?:\.|er)?[- ](?:de )?{_NAME},?[- ](?:de )?(?P<year>9999)(?: ?г\.?| года)?"),
    pattern(rf"{_NAME} (?P<day>9{{1,2}}),? (?P<year>9999)"),
]
_FREE_FORM = pattern(r"[A-Za-z,. -]*+9{1,2}[A-Za-z,. -]++9999")
_WORD = pattern(r"[a-z]+")


class DateFormat:
    """How to read every cell of one shape. `read(text, day_first)` raises ValueError for an impossible date.

    `pair` holds the two numbers of which either may be the day.
    """

    __slots__ = ("has_zone", "is_surely_clock", "pair", "read", "type")

    def __init__(
        self, type: Type, read: Callable[[str, bool], Moment], pair: tuple[slice, slice] | None = None
    ) -> None:
        self.type, self.read, self.pair = type, read, pair
        self.has_zone = self.is_surely_clock = False


def date_format(shape: str, language: Callable[[], str | None], *, declared: bool) -> DateFormat | None:
    if len(shape) > 60:
        return None
    clock = _CLOCK.search(shape) if ":" in shape or shape[-1:] in "mM.分분" else None
    if clock is None:
        return _day_format(shape, language, declared)
    read_time = _time_reader(clock)
    if clock.start() == 0:
        form = DateFormat("time", lambda text, _: read_time(text))
    elif day := _day_format(shape[: clock.start()], language, declared):
        end = clock.start()

        def read(text: str, day_first: bool) -> datetime:
            return datetime.combine(day.read(text[:end], day_first), read_time(text))  # type: ignore[arg-type]

        is_iso = shape in ("9999-99-99T99:99:99", "9999-99-99 99:99:99", "9999-99-99 99:99")
        form = DateFormat("datetime", (lambda text, _: datetime.fromisoformat(text)) if is_iso else read, day.pair)
    else:
        return None
    form.has_zone = bool(clock["zone"])
    form.is_surely_clock = any(clock.group("half", "before", "cjk_minute")) or (clock["zone"] or "").isalpha()
    return form


def _day_format(shape: str, language: Callable[[], str | None], declared: bool) -> DateFormat | None:
    if shape == "9999-99-99" or (declared and shape == "99999999"):
        return DateFormat("date", lambda text, _: date.fromisoformat(text))
    match = next(filter(None, (form.fullmatch(shape) for form in _DATES)), None)
    if match is None:
        is_english = (
            _FREE_FORM.fullmatch(shape) and sum(word in ENGLISH_MONTHS for word in _WORD.findall(shape.lower())) == 1
        )
        return DateFormat("date", _free_form_date) if is_english else None
    cuts = {name: slice(*match.span(name)) for name, found in match.groupdict().items() if found}
    year, offset = (cuts["era_year"], _ERAS[match["era"]]) if "era" in cuts else (cuts["year"], 0)
    if "first" in cuts:
        first, other = cuts["first"], cuts["other"]

        def read_either(text: str, day_first: bool) -> date:
            day, month = (first, other) if day_first else (other, first)
            return date(int(text[year]), int(text[month]), int(text[day]))

        return DateFormat("date", read_either, (first, other))
    day = cuts["day"]
    if "month" in cuts:
        month = cuts["month"]
        return DateFormat("date", lambda text, _: date(int(text[year]) + offset, int(text[month]), int(text[day])))
    name = match["name"].lower()
    number = ENGLISH_MONTHS.get(name) or month_numbers(language() or "en").get(name)
    return DateFormat("date", lambda text, _: date(int(text[year]), number, int(text[day]))) if number else None


def _free_form_date(text: str, _day_first: bool) -> date:
    """`Tuesday, the 3rd of March 2020`. The shape has a day, a month's name and a year, so nothing is made up."""
    from dateutil import parser

    # Two defaults expose a part that dateutil took for something else, such as the 3 in "3 pm March 2020".
    early, late = (
        parser.parse(text.replace("the ", ""), default=datetime(2000, 1, day), ignoretz=True) for day in (1, 22)
    )
    if early != late or early.time() != time():
        raise ValueError(text)
    return early.date()


def _time_reader(clock: re.Match[str]) -> Callable[[str], time]:
    if clock.string in ("99:99", "99:99:99"):
        return time.fromisoformat
    hours, minutes, seconds, fraction, offset = (
        slice(*clock.span(name))
        for name in ("hour", "minute" if clock["minute"] else "cjk_minute", "second", "fraction", "offset")
    )
    half = (clock["half"] or clock["before"] or "").lower()
    afternoon = half.startswith("p") or half in ("午後", "오후", "下午")

    def read(text: str) -> time:
        hour = int(text[hours])
        if half:
            if hour > 12:
                raise ValueError(text)
            hour = hour % 12 + 12 * afternoon
        zone = None
        if clock["zone"]:
            digits = text[offset].replace(":", "")
            shift = timedelta(hours=int(digits[:2] or 0), minutes=int(digits[2:] or 0))
            zone = timezone(shift if clock["sign"] in (None, "+") else -shift)
        return time(hour, int(text[minutes] or 0), int(text[seconds] or 0), int(text[fraction].ljust(6, "0")), zone)

    return read
