"""What a text looks like, for code that must judge a cell or a line before any column is typed.

Nothing else asks whether a text is a number, a year or a price, so no two verbs can disagree on that.
"""

from functools import cache, lru_cache

from ... import spec
from ...page.rich import LOWER, RAISE
from ...spec.vocabulary import alternatives, words
from ...support.patterns import pattern

# Digits with their separators, in any locale: 1,234.5 and 1 234,5 and 1'234.
NUMERAL = r"\d++(?:[.,']\d++| \d{3}(?!\d))*+"
# Unicode's currency symbols.
CURRENCY_SYMBOLS = "$¢£¤¥֏؋৳฿៛\u20a0-\u20c0﷼＄￠￡￥￦"
MINUS_SIGNS = "-−–‐‑－"
QUALIFIER_SIGNS = "<>≤≥≦≧⩽⩾~≈∼"
YEARS = range(1800, 2101)


@cache
def currency_pattern() -> str:
    """A regular expression for a currency's symbol, abbreviation or code."""
    units = spec.load("units.json")
    named = (
        sign
        for sign in (*units["currency_signs"], *units["common_currencies"], *words("currencies.signs"))
        if len(sign) > 1 or sign.isalpha()
    )
    return f"(?:{alternatives(named).replace(chr(92) + 'b', '')}|[{CURRENCY_SYMBOLS}])"


_LEAD = rf"[{MINUS_SIGNS}{QUALIFIER_SIGNS}{CURRENCY_SYMBOLS}±(（\[+△▲ ]{{0,4}}"
_STARTS_WITH_NUMBER = pattern(rf"{_LEAD}\.?\d")
_AMOUNT = pattern(
    rf"{_LEAD}(?:[\d.,，．]*+(?<=\d)|[\d,]++\.)"
    rf"(?:[\d\s.,:%％‰/±×+\-−–~～;()（）\[\]*†‡{RAISE}{LOWER}]|to\b)*+"
    r"(?:[^\W\d]{1,3}|[°℃][CF]?)?[\W\d]*+"
)
_NUMBER = pattern(rf"[{MINUS_SIGNS}{CURRENCY_SYMBOLS}+(]{{0,3}}(?:{NUMERAL}|\.\d++)[)%]?")
_YEAR = pattern(r"(?:FY ?)?(?:1[89]|20)\d\d(?: ?(?:[-–/]|to) ?(?:\d\d){1,2})?[年년]?[度末]?(?:\W.{0,4})?")
_YEAR_IN_TEXT = pattern(r"(?<!\d)(?:1[89]|20)\d\d(?!\d)")
_PRICE = pattern(
    lambda: rf"(?<![^\W\d]){currency_pattern()} ?{NUMERAL}|(?<![\d.,]){NUMERAL} ?{currency_pattern()}(?![a-zA-Z])"
)


def starts_with_number(text: str) -> bool:
    """Whether a text begins as numbers, amounts of money and most dates do."""
    return _STARTS_WITH_NUMBER.match(text) is not None


def is_number(text: str) -> bool:
    """Whether a text is one number, with at most its sign, currency symbol or percent sign."""
    return len(text) < 60 and _NUMBER.fullmatch(text) is not None


def is_amount(text: str) -> bool:
    """Whether a text is mostly a number: `12`, `(4.5%)`, `3 ± 1`, `20 kg`."""
    return len(text) < 60 and not text[:1].isalpha() and (text.replace(".", "", 1).isdecimal() or _is_amount(text))


@lru_cache(maxsize=16384)
def _is_amount(text: str) -> bool:
    return _AMOUNT.fullmatch(text) is not None


def is_year(text: str) -> bool:
    """Whether a text names a year or a span of years: `2024`, `FY 2023/24`."""
    return len(text) < 20 and _YEAR.fullmatch(text) is not None


def is_price(text: str) -> bool:
    return len(text) < 60 and _PRICE.fullmatch(text) is not None


def has_price(text: str) -> bool:
    return _PRICE.search(text) is not None


def is_measurement(text: str) -> bool:
    """Whether a text is a number that cannot be a rank, a year or a code: `4.5`, `<1,200`, `12%`, `$3`."""
    number = text.lstrip(QUALIFIER_SIGNS)
    if number.isdecimal() or not starts_with_number(number):
        return False
    is_dotted = number.count(".") > 1  # a date, a version or a section's number
    return is_price(number) or (
        is_number(number) and not is_dotted and not number.strip(MINUS_SIGNS + "+()").isdecimal()
    )


_DATE = pattern(
    r"(?:\w{3,9}\.?,? ){0,2}(?:\d\d?\W{1,2}(?:\w{1,9}\W{1,2})?\d{4}|\d{4}-\d\d-\d\d|\d\d?/\d\d?/\d\d)(?!\d).{0,20}"
)


def is_date_like(text: str) -> bool:
    """Whether a text is a date in any language, perhaps with a weekday before it or a time after it."""
    return _DATE.fullmatch(text) is not None


def has_year(text: str) -> bool:
    return _YEAR_IN_TEXT.search(text) is not None
