"""A measure that some text states, and what it is for."""

from typing import NamedTuple

from ...support.patterns import pattern
from ...support.phrases import lowered
from .quantities import Kind, kinds_in
from .symbols import NO_MEASURE, Measure, Phrase
from .units import is_currency


class Statement(NamedTuple):
    """A measure that `text` states.

    It is for the kinds in `subjects`, if there are any, and never for `exceptions` or labels with `excepted_words`.
    `topics` are the kinds that the text around it names.
    """

    text: str
    measure: Measure
    subjects: frozenset[Kind] = frozenset()
    exceptions: frozenset[Kind] = frozenset()
    excepted_words: frozenset[str] = frozenset()
    topics: frozenset[Kind] = frozenset()
    # It speaks of a scale, but not clearly of one.
    is_unclear: bool = False
    # Its letters may as well be an abbreviation: `GB`, `(m)`.
    is_doubtful: bool = False
    # It is the whole text, or in brackets; `unit_before` is the other unit in `Height in feet (m)`.
    is_whole: bool = False
    is_bracketed: bool = False
    unit_before: str | None = None
    # It is for the second number in each cell: `n (%)`.
    is_secondary: bool = False
    # It may as well be a sum of money: `USD 1,000`.
    may_be_amount: bool = False
    # What the text says is in this measure: `revenue` of `revenue in millions`.
    subject: str = ""

    @property
    def is_about_scale(self) -> bool:
        return bool(self.measure.scale or self.is_unclear)

    def is_for_second_number(self, first: str) -> bool:
        """`first` is what stands before the second number of a cell, as in `Printed.second_follows`."""
        unit, scale = self.measure
        is_mirrored = bool(self.unit_before and first) or (unit == "%" and first == "count")
        return self.is_secondary or (self.is_bracketed and is_mirrored and not scale)


_WORD = pattern(r"[^\W\d_]{4,}")
_BROADER_KINDS = {
    Kind.MAYBE_SHARES: Kind.SHARES,
    Kind.COUNT_ALONE: Kind.COUNT,
    Kind.SURE_RATIO: Kind.RATIO,
    Kind.PER_THING: Kind.PER_SHARE,
}
SUBJECT_KINDS = frozenset({Kind.SHARES, Kind.COUNT, Kind.PHYSICAL})


def stems(text: str) -> frozenset[str]:
    return frozenset(word.rstrip("s") for word in _WORD.findall(lowered(text[:200])))


def broad_kinds(text: str) -> frozenset[Kind]:
    return frozenset(_BROADER_KINDS.get(kind, kind) for kind in kinds_in(text)) if text else frozenset()


def statement_of(text: str, phrase: Phrase, subject: str = "") -> Statement:
    unit = phrase.measure.unit
    words = f"{subject} {phrase.before} {phrase.after}".strip()
    subjects = broad_kinds(words) & SUBJECT_KINDS
    if unit and not is_currency(unit) and phrase.measure.scale:
        subjects |= broad_kinds(unit) & SUBJECT_KINDS
    currency = unit if is_currency(unit) else next(filter(is_currency, words.replace(",", " ").split()), None)
    if currency:
        subjects |= {Kind.MONEY}
    measure = Measure(unit or currency, phrase.measure.scale) if not phrase.is_unclear else NO_MEASURE
    statement = Statement(text, measure, subjects, is_unclear=phrase.is_unclear, may_be_amount=phrase.may_be_amount)
    return statement._replace(subject=f"{subject} {phrase.before}".strip()) if subject or phrase.before else statement
