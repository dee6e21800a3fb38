"""Notes: their kinds, the marks that they begin with, and what they define."""

import re
from collections.abc import Iterable
from functools import cached_property

from ...page.dom import Element, classes
from ...page.rich import LOWER, RAISE, printed
from ...spec.vocabulary import any_word, words
from ...support.patterns import pattern
from ...support.phrases import mentions, phrases
from ..model.table import Note
from .marks import SYMBOLS, with_raised

NOTE_KINDS = ("date", "source", "description", "legend", "usage")
_DASHES = {"", "-", "--", "---", "–", "—", "——", "―", "‒", "−", "‐", "－", "─", "ー", "..", "...", "…", ":"}


def _in_every_case(signs: Iterable[str]) -> frozenset[str]:
    return frozenset(
        form
        for sign in signs
        for form in (sign, sign.upper(), sign.capitalize(), sign.title())
        if form != "Na" and form != "Nd"
    )


MISSING_SIGNS = _in_every_case(words("missing.signs")) | _DASHES

_SURE_MARK = (
    rf"{RAISE}[\[(]?(?P<raised>[^{RAISE}{LOWER}]{{1,12}}?)[\])]?{LOWER}|(?P<symbols>※ ?\d{{1,2}}|[{SYMBOLS}]{{1,4}})"
    r"|\[(?P<square>\w{1,3})\]|[(（](?P<round>[a-z]|\d{1,2})[)）]"
)
_NOTE_KEYS = tuple(f"notes.{kind}" for kind in ("source", "date", "usage", "legend", "description"))
_LEADING_MARK = pattern(rf"(?:{_SURE_MARK}|(?P<plain>[a-zA-Z#]|\d{{1,2}}(?! 000))(?=[.):]? |=))[.):]? ?(?:[=–—-] |=)?")
_OPENING_WORD = pattern(r"(\w{2,12}): ?")
_NEXT_NOTE = pattern(
    rf"(?:(?<=[;,.]) |\n)(?=[{SYMBOLS}{RAISE}]|[a-z] ?[=:] ?[^\W\d])"
    r"|(?<=;) (?=[b-hj-z] [^\W\d]{3})|(?<=\.) (?=[b-hj-z] [A-Z][a-z])"
    r"|\n(?=\[\w{1,3}\]|\(?(?:[a-z]|\d{1,2})[).]? )"
)
# A sign and what joins it to its meaning, at the end of a text.
_DEFINED_SIGN = pattern(
    lambda: (
        r"""(?:^|(?<=[\s;]))["“'‘]?([^\s"“”'‘’]{1,6}?)["”'’]?"""
        rf"( ?[=:] ?| [-–—] | {any_word('missing.verbs')} |,? )(?:{any_word('missing.subjects')} ){{0,2}}$"
    ),
    re.I,
)


def declared_kind(element: Element) -> str | None:
    """The note kind among an element's classes."""
    for name in classes(element):
        kind = name.lower().removeprefix("column-").replace("desciption", "description")
        if kind in NOTE_KINDS:
            return kind
    return None


def worded_kind(text: str) -> str | None:
    """The kind that a note's first words give it: `Source: ...`."""
    found = next(iter(phrases(*_NOTE_KEYS).find(text[:40])), None)
    if (
        found is None
        or found.start
        or (found.meaning == "description" and found.end == len(text) and text[-1].isalpha() and text.isascii())
    ):
        return None
    return found.meaning


def _match_mark(text: str) -> re.Match[str] | None:
    """The mark that a note begins with, perhaps after `Note:`."""
    if not (text[:2].isalpha() and len(text) > 1):
        return _LEADING_MARK.match(text)
    opening = _OPENING_WORD.match(text)
    return _LEADING_MARK.match(text, opening.end()) if opening and worded_kind(opening[0]) == "description" else None


def _split_notes(text: str) -> list[str]:
    lines = [""]
    for line in text.split("\n"):
        opening = _OPENING_WORD.match(line)
        if opening and lines[-1] and worded_kind(opening[0]) in ("source", "description"):
            lines.append("")
        lines[-1] += "\n" * bool(lines[-1]) + line
    return [note for each in lines for note in _NEXT_NOTE.split(each)]


def leading_mark(text: str) -> tuple[str, bool] | None:
    """The mark that a rich text seems to begin with, and whether it can be nothing else."""
    match = _match_mark(with_raised(text[:40]))
    return (match[match.lastgroup or 0], not match["plain"]) if match else None


def defined_missing_signs(text: str) -> set[str]:
    """The signs that a note defines as missing: `x = suppressed`, `-999 means no data`."""
    signs = set()
    text = text[:5000]
    before = (text[: found.start] for found in phrases("missing.phrases").find(text))
    for sign, link in (
        match.groups() for each in before if (match := _DEFINED_SIGN.search(each, max(len(each) - 40, 0)))
    ):
        spelt_out = link.strip() not in ("", ",")
        if any(character.isdigit() for character in sign):
            is_sign = ("=" in link or link.strip().isalpha()) and (len(sign) > 1 or sign == "0")
        else:
            is_sign = spelt_out or len(sign) == 1 or not sign.isalpha() or sign.isupper()
        if is_sign:
            signs.add(sign)
    return signs


def speaks_of_letters(text: str) -> bool:
    return bool(text) and mentions(text, "notes.letters")


class Legend:
    """A table's notes and caption, as the key to its marks and signs."""

    def __init__(self, caption: str = "", missing: Iterable[str] = ()) -> None:
        self.given_signs = frozenset(missing)  # the user's words for no value
        self.caption = caption
        self.explanations: dict[str, str] = {}
        self.used: set[str] = set()
        self._notes: list[Note] = []
        self._linked: set[str] = set()
        # "a few were lost" begins with a mark only if the table uses one; until then we keep both readings.
        self._unsure: dict[int, Note] = {}

    def add(self, text: str, kind: str | None = None) -> None:
        """Add the notes in one rich text."""
        text = with_raised(text)
        parts = _split_notes(text) if leading_mark(text) or "\n" in text else [text]
        for position, part in enumerate(parts, 1):
            part = part if position == len(parts) else part.rstrip(";,")
            whole = printed(part)
            unmarked = Note(kind or worded_kind(whole) or "description", whole)
            match = _match_mark(part)
            # Once a note has defined `a`, "a few were lost" is a sentence.
            if match and match["plain"] in self.explanations:
                match = None
            if match and (rest := printed(part[match.end() :])):
                if match["plain"]:
                    self._unsure[len(self._notes)] = unmarked
                self.define(match[match.lastgroup or 0], rest, kind or "legend")
            elif whole:
                self._notes.append(unmarked)

    def define(self, mark: str, text: str, kind: str = "legend") -> None:
        if mark in self.explanations:  # an earlier note that only seemed to begin with this mark gives way
            for position in [at for at in self._unsure if self._notes[at].mark == mark]:
                self._notes[position] = self._unsure.pop(position)
                del self.explanations[mark]
        self.explanations.setdefault(mark, text)
        self._notes.append(Note(kind, text, mark))

    def define_linked(self, mark: str, text: str) -> None:
        """Add the note that a mark links to, which may or may not repeat the mark."""
        match = _match_mark(with_raised(text))
        if match and match[match.lastgroup or 0] == mark:
            text = printed(with_raised(text)[match.end() :])
        known = self.explanations.get(mark)
        if text and known is None and text not in self._linked and text not in self._written_notes:
            self._linked.add(text)
            self.define(mark, text)
        elif text and (known is None or known.startswith(text + " ")):  # one of several notes in a paragraph
            self.explanations[mark] = text

    @cached_property
    def _written_notes(self) -> str:
        """The texts of those in and under the table, which are added before any that a mark links to."""
        return "\n".join(note.text for note in self._notes)

    def explain(self, marks: tuple[str, ...]) -> tuple[str, ...]:
        self.used.update(marks)
        return tuple(self.explanations[mark] for mark in marks if mark in self.explanations)

    def notes(self) -> list[Note]:
        """The notes, once every cell has been read."""
        return [
            note if note.mark in self.used else self._unsure.get(position, note)
            for position, note in enumerate(self._notes)
        ]

    @cached_property
    def _texts(self) -> list[str]:
        wholes = (self._unsure.get(position, note) for position, note in enumerate(self._notes))
        return [self.caption, *(f"{note.mark} {note.text}" if note.mark else note.text for note in wholes)]

    @cached_property
    def missing_signs(self) -> frozenset[str]:
        signs = {sign for text in self._texts[1:] for sign in defined_missing_signs(text)}
        bracketed = (f"({sign})" for sign in signs if sign.isalpha())
        return MISSING_SIGNS.union(signs, bracketed, self.given_signs) if signs or self.given_signs else MISSING_SIGNS

    @cached_property
    def numeric_missing_signs(self) -> list[str]:
        """The numbers, such as -999, that stand for a missing value."""
        return [sign for sign in self.missing_signs - MISSING_SIGNS if any(map(str.isdigit, sign))]

    @cached_property
    def defined(self) -> frozenset[str]:
        """The marks that a note explains. Ask only once every note has been added."""
        return frozenset(self.explanations)

    @cached_property
    def has_numbered_marks(self) -> bool:
        return any(map(str.isdigit, self.defined))

    @cached_property
    def unmarked_texts(self) -> list[str]:
        """The notes that are about the whole table. Ask only once every cell has been read."""
        return [note.text for note in self.notes() if not note.mark]

    @cached_property
    def speaks_of_letters(self) -> bool:
        return any(map(speaks_of_letters, self._texts))

    @cached_property
    def gives_brackets_a_meaning(self) -> bool:
        """Whether brackets hold something other than negatives: `standard errors in parentheses`."""
        return any(mentions(text, "notes.brackets") and not mentions(text, "notes.negatives") for text in self._texts)

    def accounts_for(self, mark: str) -> bool:
        """Whether a note explains this mark, by itself or as one of the letters."""
        if mark in self.explanations:
            return True
        if len(mark) == 1 and mark.isalpha():
            return self.speaks_of_letters or any(note.kind == "legend" and not note.mark for note in self._notes)
        return not mark.isalnum() and any(mark in text for text in self._texts)
