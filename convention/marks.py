"""Footnote marks: `*`, `†`, a raised `1`, `[2]`, `(p)`."""

from collections.abc import Container

from ..page.patterns import pattern
from ..page.text import LOWER, RAISE, SUPERSCRIPT_DIGITS, printed
from .units import factors

SYMBOLS = "*∗†‡§¶‖※"
_PLAIN_MARK_ENDS = ("]", ")", *SYMBOLS)
_MARK_ENDS = (LOWER, *_PLAIN_MARK_ENDS)
# A text that has none of these characters has no mark.
MAY_BE_MARKED = pattern(f"[{LOWER}\\]){SYMBOLS}{SUPERSCRIPT_DIGITS}ᵃᵇᶜᵈᵉᶠᵍʰ]")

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
_LAST_WORD = pattern(r"[^\W\d_]*$")


def with_raised(text: str) -> str:
    """Unicode superscripts as rich text, so that `412¹` and `412<sup>1</sup>` read alike."""
    if text.isascii() or not _UNICODE_RAISED.search(text):
        return text
    return _UNICODE_RAISED.sub(lambda match: RAISE + match[0].translate(_FROM_SUPERSCRIPT) + LOWER, text)


def split_marks(content: str, defined: Container[str]) -> tuple[str, ...]:
    """The marks in `1,2`, `[3][4]`, `**†` or `ab`."""
    if len(content) == 1 and (content.isalnum() or content in SYMBOLS):
        return (content,)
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
    while text.endswith(_MARK_ENDS) and len(marks) < 20:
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
    if not MAY_BE_MARKED.search(text):
        return printed(text), ()
    words, *raised = with_raised(text).split(RAISE)
    marks: tuple[str, ...] = ()
    for part in raised:
        content, _, rest = part.partition(LOWER)
        if found := _raised_marks(words[-8:], content, rest[:1], defined):
            marks += found
            words = words.removesuffix(" ") + (" " + rest if rest[:1].isalnum() else rest)
        else:
            words += RAISE + part
    if words[-1:] in _PLAIN_MARK_ENDS:
        core, last = peel_marks(words, defined)
        if last and all(mark in defined or mark[0] in "†‡" for mark in last):
            words, marks = core, marks + last
    return (printed(words).strip(), marks) if marks and words.strip() else (printed(text), ())


def _raised_marks(before: str, content: str, after: str, defined: Container[str]) -> tuple[str, ...]:
    """The marks that a superscript among words stands for, if any."""
    found = split_marks(content, defined)
    if not found or content[0] in SYMBOLS + "[(":
        return found
    if (
        (after.isalnum() and not (content.isalpha() and content in defined))
        or _NOT_A_MARK.fullmatch(content)
        or _is_exponent(before, content)
    ):
        return ()
    is_squared = content in ("2", "3") and len(before.rpartition(" ")[2]) < 2
    if not is_squared and all(mark in defined for mark in found):
        return found
    follows_word = len(before) > 3 and before[-4:].isalpha()
    return found if follows_word and all(len(mark) < 3 for mark in found) else ()
