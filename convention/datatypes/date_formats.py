"""The grammar of printed dates and times."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta, timezone
from functools import cache
from typing import Literal

from ...spec.vocabulary import meanings, word_set, words
from ...support.locales import is_language, month_numbers, weekday_names
from ...support.patterns import pattern
from ...support.phrases import lowered
from ..model.table import Type

DateOrTime = date | time | datetime
Precision = Literal["month", "quarter", "year"]
Language = Callable[[], str | None]


def _any_of(*keys: str) -> str:
    return f"(?:{'|'.join(re.escape(word) for key in keys for word in sorted(words(key), key=len, reverse=True))})"


_CLOCK = pattern(
    lambda: (
        rf"(?:^|T|,? (?:{_any_of('dates.before_time')} |- )?)"
        rf"(?P<before>{_any_of('dates.morning', 'dates.afternoon')})? ?"
        r"(?P<hour>9{1,2})(?::(?P<minute>99)(?::(?P<second>99)(?:[.,](?P<fraction>9{1,6}))?)?"
        rf"|{_any_of('dates.hour_markers')} ?(?P<marked_minute>9{{1,2}}){_any_of('dates.minute_markers')}"
        r"|(?= ?[ap]\.?m))"
        rf" ?(?P<half>[ap]\.?m\.?)?(?P<after>{_any_of('dates.after_time')})?"
        r"(?: ?(?P<zone>Z|UTC|GMT|(?P<named>UTC|GMT)?(?P<sign>[-+−])(?P<offset>99:?99|9{1,2})))?$"
    ),
    re.I,
)
_YEAR_FIRST = pattern(r"(?P<year>9999)([-/.]) ?(?P<month>9{1,2})\2 ?(?P<day>9{1,2})\.?")
_YEAR_LAST = pattern(r"(?P<first>9{1,2})([-/.]) ?(?P<other>9{1,2})\2 ?(?P<year>9999)(?P<rest> ?\D{1,5})?")
_MARKED = pattern(
    lambda: (
        rf"(?:(?P<era>{'|'.join(meanings('dates.eras'))}) ?(?P<era_year>9{{1,3}}|{_any_of('dates.first_year')})"
        r"|(?P<year>9999))"
        rf" ?{_any_of('dates.year_markers')} ?(?P<month>9{{1,2}}) ?{_any_of('dates.month_suffixes')}"
        rf"(?: ?(?P<day>9{{1,2}}) ?{_any_of('dates.day_markers')}(?: ?[(（]{_any_of('dates.weekdays')}[)）])?)?"
        rf"{_any_of('dates.period_suffixes')}?"
    )
)
_QUARTER = pattern(
    r"(?:(?P<year>9999)\W?\D??\W?)??(?P<lead>\D*?) ?(?P<quarter>9)\.? ?(?P<tail>\D*?)(?:\W{1,2}(?P<late_year>9999))?"
)
_TOKEN = pattern(r"9++|[^\s\d,/-]++")
_FREE_FORM = pattern(r"[A-Za-z,. -]*+9{1,2}[A-Za-z,. -]++9999")
_WORD = pattern(r"[a-z]+")


@dataclass(slots=True)
class DateFormat:
    """How to read every cell of one shape. `read(text, day_first)` raises ValueError for an impossible date.

    `pair` holds the two numbers of which either may be the day. A period has a `precision`, and reads as its first day.
    """

    type: Type
    read: Callable[[str, bool], DateOrTime]
    pair: tuple[slice, slice] | None = None
    precision: Precision | None = None
    has_zone: bool = False
    is_surely_clock: bool = False


def date_format(shape: str, language: Language, *, declared: bool) -> DateFormat | None:
    if len(shape) > 60:
        return None
    may_have_time = ":" in shape or shape[-1:] in "mM." or shape.endswith(words("dates.minute_markers"))
    clock = _CLOCK.search(shape) if may_have_time and shape else None
    if clock is None:
        return _day_format(shape, language, declared)
    # In `09:00-17:00` the second time ends a span. An offset follows a `T`, seconds, a plus or the zone's name.
    if clock["sign"] in ("-", "−") and not (clock["named"] or clock["second"] or clock[0][0] == "T" or declared):
        return None
    read_time = _time_reader(clock)
    if clock.start() == 0:
        form = DateFormat("time", lambda text, _: read_time(text))
    elif (day := _day_format(shape[: clock.start()], language, declared)) and not day.precision:
        end = clock.start()

        def read(text: str, day_first: bool) -> datetime:
            return datetime.combine(day.read(text[:end], day_first), read_time(text))  # type: ignore[arg-type]

        is_iso = shape in ("9999-99-99T99:99:99", "9999-99-99 99:99:99", "9999-99-99 99:99")
        form = DateFormat("datetime", (lambda text, _: datetime.fromisoformat(text)) if is_iso else read, day.pair)
    else:
        return None
    form.has_zone = bool(clock["zone"])
    form.is_surely_clock = (
        any(clock.group("half", "before", "after", "marked_minute")) or (clock["zone"] or "").isalpha()
    )
    return form


def _day_format(shape: str, language: Language, declared: bool) -> DateFormat | None:
    if shape == "9999-99-99" or (declared and shape == "99999999"):
        return DateFormat("date", lambda text, _: date.fromisoformat(text))
    if shape == "9999":
        return DateFormat("date", lambda text, _: date(int(text), 1, 1), precision="year")
    if shape in ("9999-99", "99/9999", "9/9999"):
        year, month = (slice(4), slice(5, 7)) if shape[4] == "-" else (slice(-4, None), slice(-5))
        return _from_cuts(year, month, None)
    if match := _YEAR_FIRST.fullmatch(shape):
        year, month, day = (slice(*match.span(name)) for name in ("year", "month", "day"))
        return _from_cuts(year, month, day)
    if (match := _YEAR_LAST.fullmatch(shape)) and (not match["rest"] or _is_filler(match["rest"].strip())):
        first, other, year = (slice(*match.span(name)) for name in ("first", "other", "year"))

        def read_either(text: str, day_first: bool) -> date:
            day, month = (first, other) if day_first else (other, first)
            return date(int(text[year]), int(text[month]), int(text[day]))

        return DateFormat("date", read_either, (first, other))
    if not shape.isascii() and (match := _MARKED.fullmatch(shape)):
        return _marked_format(match)
    if "9999" not in shape or "99999" in shape:
        return None
    return _quarter_format(shape) or _named_format(shape, language) or _free_format(shape)


def _from_cuts(year: slice, month: slice | int, day: slice | None, era: int = 0) -> DateFormat:
    def read(text: str, _day_first: bool) -> date:
        number = month if isinstance(month, int) else int(text[month])
        return date(int(text[year] or 1) + era, number, int(text[day]) if day else 1)

    return DateFormat("date", read, precision=None if day else "month")


def _marked_format(match: re.Match[str]) -> DateFormat:
    """`2020年12月6日`, perhaps in the years of an era."""
    month, day = slice(*match.span("month")), slice(*match.span("day")) if match["day"] else None
    if not match["era"]:
        return _from_cuts(slice(*match.span("year")), month, day)
    year = slice(*match.span("era_year")) if match["era_year"].isdigit() else slice(0)
    return _from_cuts(year, month, day, int(meanings("dates.eras")[match["era"]]))


def _quarter_format(shape: str) -> DateFormat | None:
    """`2021 Q3`, `Q3 2021`, `3. Quartal 2021`, `2021年第3四半期`."""
    match = _QUARTER.fullmatch(shape) if shape.count("9") == 5 else None
    if not match or bool(match["year"]) == bool(match["late_year"]):
        return None
    said = [lowered(word).strip() for word in (match["lead"], match["tail"])]
    prefixes, markers = "".join(words("dates.ordinal_prefixes")), word_set("dates.year_markers")
    said = [word for word in said if word.strip(prefixes) and word.strip(prefixes) not in markers]
    if len(said) != 1 or said[0] not in word_set("dates.quarters"):
        return None
    year, quarter = slice(*match.span("year" if match["year"] else "late_year")), slice(*match.span("quarter"))
    return DateFormat("date", lambda text, _: date(int(text[year]), 3 * int(text[quarter]) - 2, 1), precision="quarter")


def _is_filler(word: str) -> bool:
    word = lowered(word)
    return not word.strip(".") or word in word_set("dates.fillers") or word in word_set("numbers.ordinals")


@cache
def _listed_months() -> dict[str, int]:
    return {name: int(month) for name, month in meanings("dates.months").items()}


def _named_format(shape: str, language: Language) -> DateFormat | None:
    """A year, a month's name and perhaps a day, in any order, with the language's own small words between them."""
    tokens = list(_TOKEN.finditer(shape))
    numbers = [token for token in tokens if token[0][0] == "9"]
    named = [token for token in tokens if token[0][0] != "9" and not _is_filler(token[0])]
    years = [token for token in numbers if len(token[0]) == 4]
    small = [token for token in numbers if len(token[0]) < 3]
    if len(years) != 1 or len(years) + len(small) != len(numbers) or not 0 < len(named) < 4:
        return None
    names = [lowered(token[0]).strip(".") for token in named]
    month: slice | int | None
    if names[-1] in word_set("dates.month_markers"):  # `tháng 10`
        after = next((token for token in small if token.start() > named[-1].start()), None)
        month, small, rest = slice(*after.span()) if after else None, [t for t in small if t is not after], names[:-1]
    else:
        month, rest = _month_among(names, language)
    if month is None or len(small) > 1 or (rest and " ".join(rest) not in weekday_names(language() or "en")):
        return None
    return _from_cuts(slice(*years[0].span()), month, slice(*small[0].span()) if small else None)


def _month_among(names: list[str], language: Language) -> tuple[int | None, list[str]]:
    """The month that the last words name, and the words before them."""
    for start in range(len(names)):
        name = " ".join(names[start:])
        if name in _listed_months():
            return _listed_months()[name], names[:start]
    own = month_numbers(tag) if (tag := language()) and not is_language(tag, "en", "eng") else {}
    return next(
        ((own[name], names[:at]) for at in range(len(names)) if (name := " ".join(names[at:])) in own), (None, [])
    )


def _free_format(shape: str) -> DateFormat | None:
    months = meanings("dates.months", "en")
    is_english = _FREE_FORM.fullmatch(shape) and sum(word in months for word in _WORD.findall(shape.lower())) == 1
    return DateFormat("date", _free_form_date) if is_english else None


def _free_form_date(text: str, _day_first: bool) -> date:
    """`Tue., on the 3rd of March 2020`. The shape has a day, a month's name and a year, so nothing is made up."""
    from dateutil import parser

    text = " ".join(word for word in text.split() if word not in word_set("dates.fillers", "en"))
    # Two defaults expose a part that dateutil took for something else, such as the 3 in "3 pm March 2020".
    early, late = (parser.parse(text, default=datetime(2000, 1, day), ignoretz=True) for day in (1, 22))
    if early != late or early.time() != time():
        raise ValueError(text)
    return early.date()


def _time_reader(clock: re.Match[str]) -> Callable[[str], time]:
    if clock.string in ("99:99", "99:99:99"):
        return time.fromisoformat
    hours, minutes, seconds, fraction, offset = (
        slice(*clock.span(name))
        for name in ("hour", "minute" if clock["minute"] else "marked_minute", "second", "fraction", "offset")
    )
    half = (clock["half"] or clock["before"] or "").lower()
    afternoon = half.startswith("p") or half in word_set("dates.afternoon")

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
