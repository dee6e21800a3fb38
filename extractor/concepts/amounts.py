"""The numbers in a phrase, each with the qualifier, currency and unit that go with it."""

import re
from itertools import pairwise

from ...convention.measures.statements import read_measure
from ...convention.measures.units import conversion, factors, is_currency
from ...support.patterns import pattern

_NUMBER = pattern(r"(?<![\w.,])(?<![^\W\d]-)(?:(?<![\w)] )[-−])?\d++(?:[.,']\d++| \d{3}(?!\d))*+")
_UNIT_WORD = pattern(r"[ -]?([^\s\d,;()\[\]–—+-][^\s,;()\[\]–—+]{0,15})")
_INCHES = pattern(r" ?(?:[\"”″]|''|in\b\.?)")
_SIGN_BEFORE = pattern(r"([^\s\d(]{1,4}) ?$")
_JOINT = r" ?(?:[-–—~x×х*/+:]|\.\.\.?|to|до|or|или) ?\W?"
_JOINED_BEFORE = pattern(rf"\d{_JOINT}$|\d ?['′’] ?$")
_JOINED_AFTER = pattern(rf"{_JOINT}\d| ?[x×х](?!\w)|[½¼¾]")
_MULTIPLIED = pattern(r" ?[x×х*](?![^\W\d])")
_ONE_WORD = pattern(r" ?[^\W\d_]{1,12}+\.? ")
_WORD_AHEAD = pattern(r" ?[^\W\d_]")
_QUALIFIER = pattern(
    r"(?i)(?:(?P<le>\b(?:up to|max\.?|at most|до|не более|bis(?: zu)?)|≤)|(?P<ge>\b(?:from|at least|от|не менее|ab)|≥)"
    r"|(?P<lt>\b(?:under|less than|менее)|<)|(?P<gt>\b(?:over|more than|более|свыше)|>)"
    r"|(?P<about>\b(?:about|around|approx\w*+\.?|около|примерно|ca\.)|[~≈])) ?$"
)
_QUALIFIER_SIGNS = {"le": "≤", "ge": "≥", "lt": "<", "gt": ">", "about": "~"}


class Amount:
    """`unit` may be or hold a scale. An amount `is_joined` in a range, a product or a sum: 2–3 GHz, 2 × 4 GB."""

    def __init__(self, text: str, number: re.Match[str]) -> None:
        self.number, (self.start, self.end) = number[0], number.span()
        before, after = text[: self.start], text[self.end :]
        sign = _SIGN_BEFORE.search(before[-6:])
        self.currency = sign[1] if sign and is_currency(sign[1]) else ""
        self.unit, length = _unit_at(after)
        self.is_joined = bool(
            _JOINED_BEFORE.search(before[-10:]) or _JOINED_AFTER.match(after) or _MULTIPLIED.match(after, length)
        )
        self.is_code = not length and after[:1].isalpha() and after[0].isascii()
        self.has_unknown_word = not length and bool(_WORD_AHEAD.match(after))
        qualifier = _QUALIFIER.search(before[-30:].rstrip().removesuffix(self.currency))
        self.qualifier = _QUALIFIER_SIGNS[qualifier.lastgroup or ""] if qualifier else "≥" * after.startswith("+")

    @property
    def measure(self) -> str:
        return self.unit or self.currency

    def __str__(self) -> str:
        return f"{self.qualifier}{self.currency}{self.number} {self.unit}".strip()


def amounts_in(text: str) -> list[Amount]:
    amounts = [Amount(text, number) for number in _NUMBER.finditer(text)]
    for first, second in pairwise(amounts):
        # In "1 stone 2 lb", the word that we do not know may be a unit of the same quantity.
        is_half_known = (first.has_unknown_word and second.unit) or (first.unit and second.has_unknown_word)
        is_split_in_units = any(conversion(first.unit or second.unit, unit) for unit in ("m", "kg", "s"))
        if is_half_known and is_split_in_units and _ONE_WORD.fullmatch(text, first.end, second.start):
            first.is_joined = second.is_joined = True
    return amounts


def _unit_at(text: str) -> tuple[str, int]:
    """The unit or scale that a text starts with, and where it ends."""
    if inches := _INCHES.match(text):
        is_preposition = inches[0].endswith("in") and text[inches.end() :].lstrip()[:2].islower()
        return ("", 0) if is_preposition else ("inch", inches.end())
    first = _UNIT_WORD.match(text)
    second = first and _UNIT_WORD.match(text, first.end())
    for match in filter(None, (second, first)):
        whole = text[: match.end()].lstrip(" -")
        for word in (whole, whole.rstrip("./")):
            if word and (read_measure(word) or (match is first and factors(word))) and not word.endswith(" in"):
                return word, match.end()
    return "", 0
