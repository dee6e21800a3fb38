"""A workbook cell's value as its number format shows it, less the separators of thousands."""

from datetime import datetime, time
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import lru_cache

from ...convention.writing.printing import value_text
from ...support.patterns import pattern
from ..fields import FLOAT_DIGITS

# Quoted text, an escaped character, a currency, padding or a colour, the digits, or any other character.
_TOKEN = pattern(
    r'"([^"]*)"|\\(.)|\[\$([^\]-]*)[^\]]*\]|[_*].|\[[^\]]*\]|([#0?][#0?,]*+(?:\.[#0?]*+)?,*+|\.[#0?]++)|(.)'
)
_EXACT = Context(prec=400, rounding=ROUND_HALF_UP)


@lru_cache(maxsize=1024)
def _parts(number_format: str) -> tuple[list[str], list[str], int]:
    """The digit patterns of a format's first section, the texts around them, and its count of percent signs."""
    digits, texts, percents = [], [""], 0
    for quoted, escaped, currency, places, other in _TOKEN.findall(number_format):
        if other == ";":
            break
        if places:
            digits.append(places)
            texts.append("")
        percents += other == "%"
        texts[-1] += quoted + escaped + currency + other
    return digits, texts, percents


def number_shown(value: float, number_format: str, mark: str) -> tuple[str, bool]:
    """The number's text, and whether the format has rounded it."""
    number = Decimal(value) if isinstance(value, int) else Decimal(f"{value:.{FLOAT_DIGITS}g}")
    digits, texts, percents = _parts(number_format)
    if len(digits) > 1 and not "".join(digits).strip("0") and number == abs(int(number)):
        return _code(int(number), digits, texts), False
    # Scientific notation, fractions and formats that divide by thousands: the stored number says it more plainly.
    if len(digits) != 1 or digits[0].endswith(",") or not number.is_finite():
        return value_text(number, mark), False
    number = number.scaleb(2 * percents)
    whole, _, fraction = digits[0].replace(",", "").partition(".")
    shown = _EXACT.quantize(number, Decimal(1).scaleb(-len(fraction[:30])))
    before, _, after = f"{abs(shown):f}".partition(".")
    after = after.rstrip("0").ljust(fraction.count("0"), "0")
    numeral = before.zfill(whole.count("0")) + (mark + after if after else "")
    prefix = texts[0].strip().removeprefix("+") if shown < 0 else texts[0].strip()
    return f"{'-' if shown < 0 else ''}{prefix}{numeral}{texts[1]}", shown != number


def _code(number: int, digits: list[str], texts: list[str]) -> str:
    """A postal code or the like, under a format such as `000-0000`."""
    rest, shown = str(number).zfill(len("".join(digits))), texts[-1]
    for places, text in zip(digits[:0:-1], texts[-2:0:-1], strict=True):
        rest, shown = rest[: -len(places)], text + rest[-len(places) :] + shown
    return texts[0] + rest + shown


def date_shown(value: datetime, number_format: str) -> str:
    """A date or time in ISO 8601, with the parts that its format shows."""
    letters = "".join(other for *_, other in _TOKEN.findall(number_format)).lower()
    if "h" in letters or "s" in letters or value.time() != time():
        return value_text(value if "h" in letters or "s" in letters else value.date())
    if "d" in letters or "y" not in letters:
        return value_text(value.date())
    return f"{value:%Y-%m}" if "m" in letters else f"{value:%Y}"
