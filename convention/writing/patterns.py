"""Numbers and dates by a CLDR pattern, such as `#,##0.00` or `d MMM y`."""

from collections.abc import Callable
from datetime import datetime
from decimal import localcontext
from functools import lru_cache, partial
from typing import Any

from ...page.rich import tidy
from ...support.errors import KootableError
from ...support.locales import locale_of
from ...support.patterns import pattern as regex
from ...support.wording import option
from ..measures.cells import convert_cell
from ..measures.symbols import NO_MEASURE, Measure
from ..measures.units import conversion, is_currency, is_same_currency
from ..model.table import NUMBERS, Cells, Column
from .display import DisplayedColumn, displayed
from .read_back import printed_measure

_QUOTED = regex(r"'[^']*+'")
_NUMBER_PATTERN = regex(r"[^#@\d,.]*+(?:[#0]++(?:,[#0]++)*+(?:\.0*+#*+)?|@++#*+)(?:E\+?0++)?(?![,.])[^#@\d]*+")
_NOT_ZERO = regex("[1-9]")
_FIELDS = {"date": "GyYuQqMLwWdDFEec", "time": "abBhHKkmsSAzZOvVxX"}
_LONGEST = 100
_MOST_DIGITS = 1000


def refusal(column: Column, pattern: str, cause: str) -> KootableError:
    return KootableError(f"{option('show', {column.name: pattern})}: {cause}")


@lru_cache(maxsize=256)
def formatter(pattern: str, language: str, unit: str | None = None) -> Callable[[Any], str]:
    """For the values that the pattern is meant for. A number in percent is not multiplied again."""
    from babel import dates, numbers

    locale = locale_of(language) or "en"
    if pattern_types(pattern) != NUMBERS:
        return partial(dates.parse_pattern(pattern).apply, locale=locale)
    parsed = numbers.parse_pattern(pattern.replace("¤", f"'{unit}'"))
    parsed.scale = 0

    def shown(value: Any) -> str:
        with localcontext(prec=_MOST_DIGITS):
            text = str(parsed.apply(value, locale))
            # What rounds to zero has no sign.
            return text if value > 0 or _NOT_ZERO.search(text) else str(parsed.apply(abs(value), locale))

    return shown


def pattern_types(pattern: str) -> tuple[str, ...]:
    """The types of column that a pattern may be meant for."""
    bare = _QUOTED.sub("", pattern)
    if any(sign in bare for sign in "#0@"):
        return NUMBERS
    kinds = [kind for kind, letters in _FIELDS.items() if any(letter in bare for letter in letters)]
    return (*kinds, "datetime") if len(kinds) == 1 else ("datetime",)


def with_pattern(original: Column, pattern: str, language: str) -> DisplayedColumn:
    """The column, to be shown by this pattern. A unit that the pattern prints becomes the column's."""
    column = displayed(original)
    if cause := _fault(column, pattern):
        raise refusal(column, pattern, cause)
    column.pattern = pattern
    try:
        sample = formatter(pattern, language, column.unit)(1 if column.type in NUMBERS else datetime(2000, 1, 1))
    except (ValueError, KeyError, NotImplementedError) as error:
        raise refusal(column, pattern, f"this is no CLDR pattern ({error})") from None
    if column.type not in NUMBERS or (printed := printed_measure(tidy([sample])[0], language)) == NO_MEASURE:
        return column
    if column.has_own_measures:
        raise refusal(column, pattern, "its values differ in unit or scale; leave the unit out of the pattern")
    if printed.unit == "%" and "%" in _QUOTED.sub("", pattern) and not (column.unit or column.scale):
        _to_percent(column)
    is_same = printed.unit == column.unit or is_same_currency(printed.unit, column.unit)
    if (printed.unit and column.unit and not is_same) or (printed.scale and printed.scale != column.scale):
        cause = f"it prints 1 as {sample!r}, which is not in the column's unit or scale; leave that out of the pattern"
        raise refusal(column, pattern, cause)
    column.unit, column.scale = Measure(column.unit or printed.unit, column.scale)
    return column


def _fault(column: Column, pattern: str) -> str | None:
    bare = _QUOTED.sub("'", pattern[: _LONGEST + 1])
    if len(pattern) > _LONGEST or pattern.count("'") % 2:
        return f"a pattern has at most {_LONGEST} characters, and its quotes come in pairs"
    if column.type in NUMBERS:
        if bare.count(";") > 1 or "‰" in bare or not all(map(_NUMBER_PATTERN.fullmatch, bare.split(";"))):
            return "the column holds numbers, so give a CLDR number pattern such as '#,##0.00'"
        return "the column has no currency for ¤" if "¤" in bare and not is_currency(column.unit) else None
    allowed = "".join(letters for kind, letters in _FIELDS.items() if kind in column.type)
    if not allowed:
        return f"the column's type is {column.type}; a pattern is for numbers and dates (see {option('types')})"
    letters = [letter for letter in bare if letter.isascii() and letter.isalpha()]
    if not letters or pattern_types(pattern) == NUMBERS:
        return f"the column holds {column.type}s, so give a CLDR date pattern such as 'd MMM y' or 'HH:mm'"
    if odd := next((letter for letter in letters if letter not in allowed), None):
        return f"a {column.type} has no field {odd!r}; M is the month and m the minute, and words go in 'quotes'"
    # The two slips that print a wrong date which looks right.
    if "Y" in letters and "w" not in letters:
        return "Y is the year of the ISO week; write y for the year"
    return "D is the day of the year; write d for the day" if "D" in letters and "M" in letters else None


def _to_percent(column: Column) -> None:
    """0.125 is 12.5%."""
    hundredfold = conversion(None, None, 100)
    assert hundredfold
    column.type = "float"
    column.body, column.summary = (
        Cells(list(cells.values), dict(cells.annotations)) for cells in (column.body, column.summary)
    )
    for cells in (column.body, column.summary):
        for row in range(len(cells.values)):
            convert_cell(cells, row, hundredfold)
