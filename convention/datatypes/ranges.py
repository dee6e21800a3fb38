"""Columns of ranges and of counts out of a total, which stay text and gain their parts. Scores and seasons do not."""

from dataclasses import replace

from ...support.patterns import pattern
from ...support.phrases import mentions
from ..model.table import NUMBER_PARTS, Annotation
from .codes import refuse
from .raw import Context, ParsedColumn, RawColumn
from .recognition import YEARS
from .strings import read_strings

_PAIR = pattern(r"\W{0,3}\d[\d.,]*+\D{1,8}\d")
_YEARS = range(1000, 2101)


def may_hold_pairs(raw: RawColumn, context: Context) -> bool:
    """A quick look, for a column that is declared to hold strings."""
    return any(map(_PAIR.match, raw.body.sample(context.legend.missing_signs, 8)))


def _pairs(parsed: ParsedColumn) -> dict[int, Annotation]:
    """The cells that hold two numbers and no value."""
    values = parsed.body.values
    return {
        row: each
        for row, each in parsed.body.annotations.items()
        if values[row] is None and (each.low is not None or each.numerator is not None)
    }


def refuse_scores(raw: RawColumn, parsed: ParsedColumn) -> None:
    """Refuse a column whose pairs are scores, seasons, dates or codes. Measurements have decimals, or run upwards."""
    pairs = _pairs(parsed)
    numbers = [
        n for each in pairs.values() for n in (each.low, each.high, each.numerator, each.denominator) if n is not None
    ]
    if not pairs or any(number.as_tuple().exponent != 0 for number in numbers):
        return
    header = raw.path[-1] if raw.path else ""
    if all(int(each.low or each.numerator or 0) in _YEARS for each in pairs.values()) and "," not in raw.body.joined:
        refuse("the cells are seasons or spans of years")
    if all((each.numerator or 13) <= 12 and int(each.denominator or 0) in YEARS for each in pairs.values()):
        refuse("the cells may be months")
    is_mostly_pairs = 2 * len(pairs) > sum(value is not None for value in parsed.body.values)
    has_draws = any(each.low is not None and each.low == each.high for each in pairs.values())
    if is_mostly_pairs and (has_draws or not pairs.keys().isdisjoint(parsed.faults)):
        refuse("the cells may be scores or codes")
    if is_mostly_pairs and mentions(header, "codes.scores", "codes.names") and not mentions(header, "numbers.interval"):
        refuse("the header names scores, dates or codes")
    if all(map(_is_like_phone_number, pairs.values())):
        refuse("the cells may be telephone numbers")


def _is_like_phone_number(pair: Annotation) -> bool:
    return 100 <= (pair.low or 0) < 1000 <= (pair.high or 0) and "-" in pair.text and "," not in pair.text


def as_ranges(raw: RawColumn, parsed: ParsedColumn, context: Context) -> ParsedColumn | None:
    """The column as strings with their parts, if it has more pairs than numbers or is a stub."""
    pairs = {row: each for row, each in _pairs(parsed).items() if row not in parsed.faults}
    numbers = sum(value is not None for value in parsed.body.values)
    if not pairs or (len(pairs) <= numbers and not raw.stub):
        return None
    strings = read_strings(raw, context)
    for row, each in pairs.items():
        parts = {name: getattr(each, name) for name in (*NUMBER_PARTS, "secondary_unit")}
        strings.body.annotations[row] = replace(strings.body.annotations.get(row) or Annotation(each.text), **parts)
    strings.evidence.append("the cells are ranges or counts out of a total, whose numbers are in their annotations")
    return strings
