"""Digits that are no quantity: postal codes, versions, addresses, lists."""

import re
from itertools import pairwise

from ...page.text import SEPARATOR
from ...support.locales import decimal_mark
from ...support.patterns import pattern
from ..measures.statements import stated_measure
from ..model.diagnostics import Remedy, quoted
from .number_formats import NumberCells
from .raw import AmbiguousColumnError, Context, RawColumn

_CODE_HEADER = pattern(
    r"\b(?:zip|post(?:al)? ?code|(?:tele)?phone|tel|fax|isbn|issn|ean|upc|sku|plz|телефон)\b"
    r"(?: ?(?:code|number|no))?\.?$|電話|郵便番号|电话|邮编|전화|우편번호",
    re.I,
)
_VERSION_HEADER = pattern(r"\b(?:versions?|ver|releases?|revision|firmware|section|clause|exhibit|версия)\b|§", re.I)
_LEADING_ZERO = pattern(f"{SEPARATOR}-?0[0-9 ]")
_ADDRESS = pattern(r"(?:(?:25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)(?:\.|$)){4}")
_PAIR = pattern(r"([1-9]\d?),([1-9]\d?)")


def refuse_codes(raw: RawColumn, numbers: NumberCells, numerals: list[str], mark: str, context: Context) -> None:
    """Raise Unsettled if an undeclared column's numerals would be harmed by being read as numbers."""
    header = raw.path[-1] if raw.path else ""
    joined = SEPARATOR + SEPARATOR.join(numerals) + SEPARATOR
    shapes = {form.numeral for form in numbers.numbers.values()}
    all_affixes = numbers.all_affixes
    if match := _LEADING_ZERO.search(joined):
        raise AmbiguousColumnError(f"{quoted(numerals[joined.count(SEPARATOR, 0, match.start())])} has a leading zero")
    if any(affixes.currency or affixes.word for affixes in all_affixes):
        if all(affixes.word == "s" and affixes.glued for affixes in all_affixes) and all(
            n[-1:] in "0" for n in numerals
        ):
            raise AmbiguousColumnError("the cells may be decades")
        return
    if header and _CODE_HEADER.search(header[-40:]):
        raise AmbiguousColumnError("the header names a code")
    if all(affixes.sign == "+" for affixes in all_affixes) and all(
        len(shape) > 9 and not shape.strip("9") for shape in shapes
    ):
        raise AmbiguousColumnError("the cells may be telephone numbers")
    exponents = {affixes.exponent[:1] for affixes in all_affixes}
    if "E" in exponents and "e" not in exponents and not any(mark in shape for shape in shapes):
        raise AmbiguousColumnError("an E between digits may be part of a code")
    if "." in joined:
        if _VERSION_HEADER.search(header[:80]) or _count_like_versions(joined, numerals, shapes):
            raise AmbiguousColumnError("the cells are versions or section numbers")
        if mark == "," and all(_ADDRESS.fullmatch(numeral) for numeral in numerals if numeral):
            raise AmbiguousColumnError("the cells are network addresses")
    if (
        mark == ","
        and "," in joined
        and not context.locale
        and not stated_measure(header)
        and _count_like_lists(numerals, context)
    ):
        raise AmbiguousColumnError("the commas may separate lists", Remedy(("locale",), "if they are decimal commas"))


def _count_like_versions(joined: str, numerals: list[str], shapes: set[str]) -> bool:
    """Whether 2.10 follows 2.9, or stands beside 2.1 in a column that is in version order."""
    if (
        f".10{SEPARATOR}" not in joined
        or not shapes <= {"9.9", "9.99", "99.9", "99.99"}
        or ".0" in joined.replace(f".0{SEPARATOR}", "")
    ):
        return False
    versions = [tuple(map(int, numeral.split("."))) for numeral in numerals if numeral]
    majors = {major for major, minor in versions if minor == 10}
    steps = {after > before for before, after in pairwise(versions) if after != before}
    return len(steps) == 1 and any(major in majors and minor < 10 for major, minor in versions)


def _count_like_lists(numerals: list[str], context: Context) -> bool:
    """Whether the cells look like `1,2`, `3` and `4,6`, on a page whose language has no decimal commas."""
    pairs = [_PAIR.fullmatch(numeral) for numeral in numerals if "," in numeral]
    rising = all(pair and int(pair[1]) < int(pair[2]) for pair in pairs)
    runs = all(pair and int(pair[2]) == int(pair[1]) + 1 for pair in pairs)
    has_singles = len(pairs) < sum(map(bool, numerals))
    return rising and (runs or has_singles) and context.language is not None and decimal_mark(context.language) == "."
