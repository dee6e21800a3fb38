"""Footnote marks: `*`, `†`, a raised `1`, `[2]`, `(p)`."""

from collections.abc import Container

from ...page.rich import LOWER, RAISE, SUPERSCRIPT_DIGITS, printed
from ...spec.vocabulary import any_word, word_set
from ...support.patterns import pattern
from ..measures.units import factors

SYMBOLS = "*∗†‡§¶‖※"
_OPENERS = {LOWER: RAISE, "]": "[", ")": "("}
_PLAIN_MARK_ENDS = ("]", ")", *SYMBOLS)
_MARK_ENDS = (LOWER, *_PLAIN_MARK_ENDS)
# A text that has none of these characters has no mark.
MAY_BE_MARKED = pattern(f"[{LOWER}\\]){SYMBOLS}{SUPERSCRIPT_DIGITS}ᵃᵇᶜᵈᵉᶠᵍʰ]")

_UNICODE_RAISED = pattern(f"[{SUPERSCRIPT_DIGITS}⁺⁻⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰ]+")
_FROM_SUPERSCRIPT = str.maketrans(SUPERSCRIPT_DIGITS + "⁺⁻⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰ", "0123456789+-()abcdefgh")
_IN_SQUARE_BRACKETS = pattern(lambda: rf"\w{{1,3}}|(?i:{any_word('notes.references')}) \d{{1,3}}")
_ONE_MARK = pattern(rf"※ ?\d+|([{SYMBOLS}#+^])\1*|[^\[\](),\s{SYMBOLS}#+^]+(?: \d+)?")
_NOT_A_MARK = pattern(r"[-−–+]\d+|\d*[-−–+]|\d+[.,]\d{3,}|\d+\.\d+|\d+/\d+|\d{4,}|0\d*|TM|[®™©°º]")
_LEADING_MARK = pattern(
    rf"(?:{RAISE}([^{LOWER}]{{1,12}}){LOWER}|(※\d{{1,2}}(?=[ \n,、※])|※)|([{SYMBOLS}]{{1,3}}))[ \n,、]*+"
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
    for word in [content] if content.isalpha() else [match[0] for match in _ONE_MARK.finditer(content)]:
        marks += word if is_letter_run(word) and word not in defined else [word]
    return tuple(marks)


def is_letter_run(word: str) -> bool:
    """Whether `word` could be significance letters: lower case, in alphabetical order."""
    return word.isascii() and word.isalpha() and word.islower() and word == "".join(sorted(set(word)))


def peel_marks(text: str, defined: Container[str]) -> tuple[str, tuple[str, ...]]:
    """A value's rich text without the marks that end it, and those marks."""
    marks: tuple[str, ...] = ()
    while text.endswith(_MARK_ENDS) and len(marks) < 20:
        end = text[-1]
        start = len(text.rstrip(SYMBOLS)) if end in SYMBOLS else text.rfind(_OPENERS[end], -42)
        content, before = text[start:] if end in SYMBOLS else text[start + 1 : -1], text[:start].rstrip()
        if start < 0 or not _is_mark(content, end, before, defined):
            break
        text, marks = before, split_marks(content, defined) + marks
    return text, marks


def peel_leading_marks(text: str, defined: Container[str]) -> tuple[int, tuple[str, ...]]:
    """Where a value starts after the marks before it, as in `※1 750`, and those marks."""
    start = 0
    marks: tuple[str, ...] = ()
    while (match := _LEADING_MARK.match(text, start)) and len(marks) < 20:
        content = match[1] or match[2] or match[3]
        is_sure = match[2] or content in defined or not (content.isdigit() or match[3] == "*" * len(content))
        if not is_sure or match.end() == len(text):
            break
        start, marks = match.end(), marks + split_marks(content, defined)
    return start, marks


def _is_mark(content: str, end: str, before: str, defined: Container[str]) -> bool:
    if end == LOWER:
        return (content in defined or not _is_no_mark(content)) and not _is_exponent(before, content)
    if end == ")":  # "12 (3)" may be a count or an error, so only a note makes it a mark
        return (len(content) == 1 and "a" <= content <= "z") or (content.isdigit() and content in defined)
    return _IN_SQUARE_BRACKETS.fullmatch(content) is not None if end == "]" else len(content) <= 6


def _is_no_mark(raised: str) -> bool:
    return bool(_NOT_A_MARK.fullmatch(raised)) or (len(raised) > 1 and raised in word_set("numbers.ordinals"))


def _is_exponent(before: str, content: str) -> bool:
    if content not in ("2", "3", "4") or not (word := _LAST_WORD.search(before[-8:])):
        return False
    return factors(word[0]) is not None


def strip_marks(text: str, defined: Container[str]) -> tuple[str, tuple[str, ...]]:
    """Words without their marks, and the marks.

    In words, `A*`, `x[2]` and `R²` are common, so only what a note explains or what can be nothing else is taken.
    """
    if LOWER not in text and not MAY_BE_MARKED.search(text):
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
        if last and not [mark for mark in last if mark not in defined and mark[0] not in "†‡"]:
            words, marks = core, marks + last
    return (printed(words).strip(), marks) if marks and words.strip() else (printed(text), ())


def _raised_marks(before: str, content: str, after: str, defined: Container[str]) -> tuple[str, ...]:
    """The marks that a superscript among words stands for, if any."""
    if not after and content in defined and content not in ("2", "3", "4"):
        return (content,)
    found = split_marks(content, defined)
    if not found or content[0] in SYMBOLS + "[(":
        return found
    if (
        (after.isalnum() and not (content.isalpha() and content in defined))
        or _is_no_mark(content)
        or _is_exponent(before, content)
    ):
        return ()
    is_squared = content in ("2", "3") and len(before.rpartition(" ")[2]) < 2
    if not is_squared and all(mark in defined for mark in found):
        return found
    follows_word = len(before) > 3 and before[-4:].isalpha()
    return found if follows_word and all(len(mark) < 3 for mark in found) else ()
