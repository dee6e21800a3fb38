"""The numbers in a phrase, each with the qualifier, currency and unit that go with it."""

import re
from itertools import pairwise

from ...convention.datatypes.recognition import CURRENCY_SYMBOLS, NUMERAL, QUALIFIER_SIGNS, currency_pattern
from ...convention.measures.myriads import with_parts_added
from ...convention.measures.symbols import NO_MEASURE, Measure, read_measure
from ...convention.measures.units import conversion, factors, is_currency
from ...spec.vocabulary import alternatives, meanings, word_set, words
from ...support.patterns import pattern

# Not the end of a code, such as K9-750. A dash after another word joins, and is no minus.
_NUMBER = pattern(rf"(?<![\w.,])(?<![^\W\d]-)(?:(?<![\w)] )[-−])?{NUMERAL}")
_UNIT_WORD = pattern(r"[ -]?([^\s\d,;()（\[\]–—+-][^\s,;()（\[\]–—+]{0,15})")
_INCH_MARK = pattern(r" ?(?:[\"”″]|'')")
_SIGN_BEFORE = pattern(rf"(?:(?<![\w)] )(?<!\w)([-−]))?([^\s\d({QUALIFIER_SIGNS}−-]{{1,4}}) ?$")
_TIMES = "x×х*"
_JOINED_BEFORE = pattern(lambda: rf"\d{_joint()}$|\d ?['′’] ?$")
_JOINED_AFTER = pattern(lambda: rf"{_joint()}\d| ?[x×х](?!\w)|[½¼¾]")
_MULTIPLIED = pattern(rf" ?[{_TIMES}](?![^\W\d])")
_ONE_WORD = pattern(r" ?[^\W\d_]{1,12}+\.? ")
_WORD_AHEAD = pattern(r" ?[^\W\d_]")
_QUALIFIER = pattern(lambda: rf"(?:[{QUALIFIER_SIGNS}]|{alternatives(meanings('find.qualifiers'))})$")
# How shops print `149,- €`, `1’149`, `Rp125` and `24€99`, each with what it plainly is.
_SHOP_NOTATIONS = (
    (pattern(r"(?<=\d)[.,:][-–—]++(?!\d)"), ""),
    (pattern(r"(?<=\d)’(?=\d{3}(?!\d))"), "'"),
    (pattern(lambda: rf"^({currency_pattern()})(?<=[a-z])(?=\d)"), r"\1 "),
    (pattern(rf"(?<![\d.,])(\d{{1,3}})([{CURRENCY_SYMBOLS}])(\d\d)(?![\d.,]| ?%)"), r"\1,\3 \2"),
)
_NARROW_SIGNS = str.maketrans("＄￡￥￦", "$£¥₩")


def plain_amounts(text: str) -> str:
    for notation, plain in _SHOP_NOTATIONS:
        text = notation.sub(plain, text)
    return with_parts_added(text.translate(_NARROW_SIGNS))


def _joint() -> str:
    return rf" ?(?:[-–—~{_TIMES}/+:]|\.\.\.?|{'|'.join(words('find.between_numbers'))}) ?\W?"


class Amount:
    """A number in a phrase. It `is_joined` in a range, a product or a sum: 2–3 GHz, 2 × 4 GB."""

    def __init__(self, text: str, number: re.Match[str]) -> None:
        self.start, self.end = number.span()
        before, after = text[: self.start], text[self.end :]
        sign = _SIGN_BEFORE.search(before[-8:])
        minus, currency = sign.groups("") if sign and is_currency(sign[2]) else ("", "")
        (self.unit, scale), length = _measure_at(after)
        self.measure = Measure(currency or self.unit, scale)
        self.has_measure = any(self.measure)
        self.is_joined = bool(
            _JOINED_BEFORE.search(before[-10:]) or _JOINED_AFTER.match(after) or _MULTIPLIED.match(after, length)
        )
        self.is_code = not length and after[:1].isalpha() and after[0].isascii()
        self.has_unknown_word = not length and bool(_WORD_AHEAD.match(after))
        qualifier = _qualifier_ending(before[-30:].rstrip().removesuffix(currency)) or "≥" * after.startswith("+")
        # As a cell of a column in its measure would have it.
        self.qualified_number = qualifier + minus + number[0]


def _qualifier_ending(text: str) -> str:
    """The sign for the qualifier that a text ends with, if any."""
    found = _QUALIFIER.search(text.rstrip().lower())
    return meanings("find.qualifiers").get(found[0], found[0]) if found else ""


def amounts_in(text: str) -> list[Amount]:
    amounts = [Amount(text, number) for number in _NUMBER.finditer(text)]
    for first, second in pairwise(amounts):
        # In "1 stone 2 lb", the word that we do not know may be a unit of the same quantity.
        is_half_known = (first.has_unknown_word and second.unit) or (first.unit and second.has_unknown_word)
        is_split_in_units = any(conversion(first.unit or second.unit, unit) for unit in ("m", "kg", "s"))
        if is_half_known and is_split_in_units and _ONE_WORD.fullmatch(text, first.end, second.start):
            first.is_joined = second.is_joined = True
    return amounts


def _measure_at(text: str) -> tuple[Measure, int]:
    """The unit or scale that a text starts with, and where it ends."""
    if mark := _INCH_MARK.match(text):
        return Measure("in"), mark.end()
    first = _UNIT_WORD.match(text)
    second = first and _UNIT_WORD.match(text, first.end())
    for match in filter(None, (second, first)):
        # "2 in" is a length, but not "2 in the box" or "2 kg in".
        is_in_sentence = match is second or text[match.end() :].lstrip()[:2].islower()
        if is_in_sentence and match[1] in word_set("find.unit_lookalikes"):
            continue
        whole = text[: match.end()].lstrip(" -")
        for word in filter(None, (whole, whole.rstrip("./*"))):
            if measure := read_measure(word) or (Measure(word) if match is first and factors(word) else None):
                return measure, match.end()
    return NO_MEASURE, 0
