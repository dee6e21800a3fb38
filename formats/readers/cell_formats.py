"""A workbook cell's value as its number format shows it."""

import operator
from datetime import datetime, time, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import lru_cache
from typing import NamedTuple

from ...convention.writing.patterns import formatter
from ...convention.writing.printing import value_text
from ...convention.writing.read_back import printed_measure
from ...support.patterns import pattern
from ..fields import FLOAT_DIGITS

# Quoted text, an escaped character, a currency, a condition, padding or a colour, the digits, or any other character.
_TOKEN = pattern(
    r'"([^"]*)"|\\(.)|\[\$([^\]-]*)[^\]]*\]|\[([<>=]{1,2}-?\d+(?:\.\d+)?)\]|[_*].|\[[^\]]*\]'
    r"|([#0?][#0?,]*+(?:\.[#0?]*+)?,*+(?:[eE][-+]0++)?|\.[#0?]++|(?i:general))|(.)"
)
_DATE_TOKEN = pattern(r'(?i)"([^"]*)"|\\(.)|[_*].|\[[^\]]*\]|(am/pm|y++|m++|d++|h++|s++|(?<=s)\.0++)|([a-z])|(.)')
_CLDR_FIELDS = {"am/pm": "a", "y": "yy", "yyy": "y", "yyyy": "y", "ddd": "EEE", "dddd": "EEEE"}
# These stand for the short date of whichever computer opens the workbook.
_SYSTEM_DATES = ("mm-dd-yy", "m/d/yy h:mm")
_COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "=": operator.eq}
_EXACT = Context(prec=400, rounding=ROUND_HALF_UP)


class CellText(NamedTuple):
    """What a cell shows and, where a format stands between the two, its value as HTML writes values."""

    text: str
    exact: str | None = None


class _Section(NamedTuple):
    """The digit patterns of one part of a format, the texts around them, and its count of percent signs."""

    digits: list[str]
    texts: list[str]
    percents: int
    condition: str


@lru_cache(maxsize=1024)
def _sections(number_format: str) -> list[_Section]:
    digits: list[str] = []
    sections, texts, percents, when = [], [""], 0, ""
    for quoted, escaped, currency, condition, places, other in _TOKEN.findall(number_format + ";"):
        if other == ";":
            sections.append(_Section(digits, texts, percents, when))
            digits, texts, percents, when = [], [""], 0, ""
            continue
        if places:
            digits.append(places)
            texts.append("")
        percents, when = percents + (other == "%"), when or condition
        texts[-1] += quoted + escaped + currency + other
    return [section for section in sections[:3] if "@" not in section.texts[0]]


def _section_for(number: Decimal, sections: list[_Section]) -> tuple[_Section, bool]:
    """The part of a format that applies, and whether it has its own way to show that a number is negative."""
    if any(section.condition for section in sections):
        return next((section for section in sections if _holds(section.condition, number)), sections[-1]), False
    if number < 0 and len(sections) > 1:
        positive, negative = ({*"".join(section.texts)} - {" "} for section in sections[:2])
        return sections[1], bool(negative - positive)  # a colour alone is not published
    return sections[2 if number == 0 and len(sections) > 2 else 0], False


def _holds(condition: str, number: Decimal) -> bool:
    bound = condition.lstrip("<>=")
    return not condition or bool(_COMPARISONS.get(condition.removesuffix(bound), operator.ne)(number, Decimal(bound)))


def number_shown(value: float, number_format: str, mark: str) -> CellText:
    if number_format == "General" and 1e-4 <= abs(value) < 1e14:  # the usual case, which needs no exponent
        return CellText(f"{value:.{FLOAT_DIGITS}g}".replace(".", mark))
    number = Decimal(value) if isinstance(value, int) else Decimal(f"{value:.{FLOAT_DIGITS}g}")
    sections = _sections(number_format)
    if not sections or number_format == "General" or not number.is_finite():
        return CellText(value_text(number, mark))
    (digits, texts, percents, _), has_sign = _section_for(number, sections)
    if len(digits) > 1:
        is_code = not "".join(digits).strip("0#") and number == abs(int(number))
        return CellText(_code(int(number), digits, texts) if is_code else value_text(number, mark))  # or a fraction
    number = Decimal(f"{number.scaleb(2 * percents):f}")
    if not digits:
        return CellText(texts[0], str(number) if texts[0].strip() else None)
    thousands = len(digits[0]) - len(digits[0].rstrip(","))
    scaled = Decimal(f"{number.scaleb(-3 * thousands):f}")
    numeral = _numeral(abs(scaled), digits[0].rstrip(","))
    is_zero = not numeral.strip("0.,")
    sign = "-" if number < 0 and not (has_sign or is_zero) else ""
    prefix = texts[0].lstrip().removeprefix("+") if sign else texts[0]
    text = sign + prefix + (numeral if mark == "." else numeral.translate({44: ".", 46: ","})) + texts[1]
    if digits[0].startswith("00") and not digits[0].strip("0"):
        return CellText(text)  # leading zeros make a code
    if thousands and printed_measure(text.strip(), "en" if mark == "." else "de").scale == 1000**thousands:
        number = scaled
    shown = Decimal(numeral.replace(",", "") or 0).copy_sign(number)
    return CellText(text, f"{shown if shown == number else number:f}")


def _numeral(number: Decimal, places: str) -> str:
    places, _, exponent = places.upper().partition("E+" if "+" in places else "E-")
    if places == "GENERAL":
        return value_text(number)
    whole, _, fraction = places.partition(".")
    if exponent:
        mantissa, _, power = f"{_EXACT.create_decimal(number or 0):.{len(fraction[:30])}E}".partition("E")
        return f"{mantissa}E{int(power) if number else 0:+0{len(exponent) + 1}}"
    shown = _EXACT.quantize(number, Decimal(1).scaleb(-len(fraction[:30])))
    before, _, after = format(shown, ",f" if "," in whole else "f").partition(".")
    after = after.rstrip("0").ljust(fraction.count("0"), "0")
    before = "" if before == "0" and "0" not in whole and "?" in whole else before.zfill(whole.count("0"))
    return before + (f".{after}" if after else "")


def _code(number: int, digits: list[str], texts: list[str]) -> str:
    """A postal code or the like, under a format such as `000-0000`."""
    rest, shown = str(number).zfill("".join(digits).count("0")), texts[-1]
    for places, text in zip(digits[:0:-1], texts[-2:0:-1], strict=True):
        rest, shown = rest[: -len(places)], text + rest[-len(places) :] + shown
    return texts[0] + rest + shown


@lru_cache(maxsize=1024)
def _date_pattern(number_format: str) -> tuple[str, str]:
    """The format as a CLDR pattern, which is empty where we know none, and the letters of its fields."""
    tokens = _DATE_TOKEN.findall(number_format.partition(";")[0])
    fields = [field.lower() for _, _, field, _, _ in tokens if field]
    written, letters, literal = "", "", ""
    for quoted, escaped, field, _, other in [*tokens, ("", "", "'", "", "")]:
        literal += quoted + escaped + other
        if not field:
            continue
        written, literal = written + ("'" + literal.replace("'", "’") + "'" if literal else ""), ""
        if (at := len(letters)) < len(fields):
            field = _CLDR_FIELDS.get(fields[at], fields[at])
            is_minute = letters[-1:] in ("h", "H") or "".join(fields[at + 1 : at + 2]).startswith("s")
            if (field[0] == "m" and not is_minute) or (field[0] == "h" and "am/pm" not in fields):
                field = field.upper()
            written += field.replace("0", "S")
            letters += field[0]
    is_known = number_format not in _SYSTEM_DATES and not any(unknown for _, _, _, unknown, _ in tokens)
    return written if is_known else "", letters


@lru_cache(maxsize=4096)
def date_shown(value: datetime | time, number_format: str, language: str) -> CellText:
    """Its value has the parts that its format shows."""
    written, letters = _date_pattern(number_format)
    has_hours = "h" in letters.lower()
    if isinstance(value, time) or has_hours or "s" in letters:
        exact = value_text(value)
        is_possible = has_hours and not (isinstance(value, time) and {*letters} & {*"yMdE"})
    else:
        is_period = "y" in letters and "d" not in letters and value.day == 1
        exact = value.date().isoformat()[
            : None if not is_period else 4 if "M" not in letters and value.month == 1 else 7
        ]
        is_possible = True
    try:
        text = formatter(written, language)(value) if written and is_possible else exact
    except (ValueError, KeyError):  # a field longer than CLDR has
        text = exact
    return CellText(text, None if text == exact else exact)


def duration_shown(value: timedelta) -> str:
    minutes, seconds = divmod(Decimal(f"{abs(value.total_seconds()):.3f}").normalize(), 60)
    return f"{'-' * (value.days < 0)}{int(minutes) // 60}:{int(minutes) % 60:02}:{'0' * (seconds < 10)}{seconds:f}"
