"""Footnote marks: `*`, `†`, a raised `1`, `[2]`, `(p)`."""

import re
from collections.abc import Container

from ..page.patterns import pattern
from ..page.text import LOWER, RAISE, SUPERSCRIPT_DIGITS, printed
from .units import factors

SYMBOLS = "*∗†‡§¶‖※"
# A text that has none of these characters has no mark.
MARK_CHARACTERS = (LOWER, "]", ")", *SYMBOLS, *SUPERSCRIPT_DIGITS)

_UNICODE_RAISED = pattern(f"[{SUPERSCRIPT_DIGITS}⁺⁻⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰ]+")
_FROM_SUPERSCRIPT = str.maketrans(SUPERSCRIPT_DIGITS + "⁺⁻⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰ", "0123456789+-()abcdefgh")
_LAST_MARK = pattern(
    rf"(?:{RAISE}(?P<raised>[^{RAISE}]{{1,40}}){LOWER}|(?P<symbols>※ ?\d{{1,2}}|[{SYMBOLS}]{{1,6}})"
    r"|\[(?P<square>\w{1,3}|(?i:note|nb|n) \d{1,3})\]|\((?P<round>[a-z]|\d{1,2})\))$"
)
_ONE_MARK = pattern(rf"※ ?\d+|([{SYMBOLS}#+^])\1*|[^\[\](),\s{SYMBOLS}#+^]+(?: \d+)?")
_NOT_A_MARK = pattern(
    r"[-−–+]\d+|\d*[-−–+]|\d+[.,]\d{3,}|\d+\.\d+|\d+/\d+|\d{4,}|0\d*|st|nd|rd|th|er|re|ème|TM|[®™©°º]"
)
_RAISED_PART = pattern(f" ?{RAISE}([^{RAISE}{LOWER}]*+){LOWER}")
_LAST_WORD = pattern(r"[^\W\d_]*$")


def with_raised(text: str) -> str:
    """Unicode superscripts as rich text, so that `412¹` and `412<sup>1</sup>` read alike."""
    if text.isascii():
        return text
    return _UNICODE_RAISED.sub(lambda match: RAISE + match[0].translate(_FROM_SUPERSCRIPT) + LOWER, text)


def split_marks(content: str, defined: Container[str]) -> tuple[str, ...]:
    """The marks in `1,2`, `[3][4]`, `**†` or `ab`."""
    marks: list[str] = []
    for match in _ONE_MARK.finditer(content):
        word = match[0]
        marks += word if is_letter_run(word) and word not in defined else [word]
    return tuple(marks)


def is_letter_run(word: str) -> bool:
    """Whether `word` could be significance letters: lower case, in alphabetical order."""
    return word.isascii() and word.isalpha() and word.islower() and word == "".join(sorted(set(word)))


def peel_marks(text: str, defined: Container[str]) -> tuple[str, tuple[str, ...]]:
    """A value's rich text without the marks that end it, and those marks."""
    marks: tuple[str, ...] = ()
    while text.endswith(MARK_CHARACTERS) and len(marks) < 20:
        match = _LAST_MARK.search(text, max(len(text) - 48, 0))
        if not match:
            break
        content, before = match[match.lastgroup or 0], text[: match.start()].rstrip()
        if match["raised"] and (_NOT_A_MARK.fullmatch(content) or _is_exponent(before, content)):
            break
        # "12 (3)" may be a count or an error, so only a note makes it a mark.
        if match["round"] and content.isdigit() and content not in defined:
            break
        text, marks = before, split_marks(content, defined) + marks
    return text, marks


def _is_exponent(before: str, content: str) -> bool:
    if content not in ("2", "3", "4") or not (word := _LAST_WORD.search(before[-8:])):
        return False
    return factors(word[0]) is not None


def strip_marks(text: str, defined: Container[str]) -> tuple[str, tuple[str, ...]]:
    """Words without their marks, and the marks.

    In words, `A*`, `x[2]` and `R²` are common, so only what a note explains or what can be nothing else is taken.
    """
    marks: list[str] = []

    def without_mark(match: re.Match[str]) -> str:
        content, before = match[1], match.string[max(match.start() - 8, 0) : match.start()]
        found = split_marks(content, defined)
        if not found or _NOT_A_MARK.fullmatch(content) or _is_exponent(before, content):
            return match[0]
        ends_word = not match.string[match.end() : match.end() + 1].isalnum()
        short_base = content in ("2", "3") and len(before.rpartition(" ")[2]) < 2
        explained = ends_word and not short_base and all(mark in defined for mark in found)
        after_word = ends_word and before[-4:].isalpha() and len(before) > 3 and all(len(mark) < 3 for mark in found)
        if explained or after_word or content[0] in SYMBOLS + "[(":
            marks.extend(found)
            return ""
        return match[0]

    original = printed(text)
    text = with_raised(text)
    if RAISE in text:
        text = _RAISED_PART.sub(without_mark, text).strip()
    core, last = peel_marks(text, defined)
    if last and all(mark in defined or mark[0] in "†‡" for mark in last) and not text.endswith(LOWER):
        text = core
        marks += last
    return (printed(text), tuple(marks)) if marks and text else (original, ())
