"""Choosing among the values that a page offers for one concept."""

from collections.abc import Callable, Container, Hashable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from .evidence import CONVINCING, weight
from .extraction import ExtractedValue
from .model import Concept
from .vocabulary import EXACT

ONE_OF_A_LIST = "is one of several values under the same label, so none is taken"


@dataclass(eq=False)
class Candidate:
    """A value's rich `text`. `position` gives its line and column, which takes too long to do for every candidate."""

    text: str
    position: Callable[[], tuple[int, int]]
    extracted: ExtractedValue
    source: str
    features: Sequence[str] = ()
    # How closely its label names the concept, and how much the model prefers that label.
    closeness: int = EXACT
    preference: int = 0
    # How many of the concept's parents the page puts it under.
    depth: int = 0
    # Candidates of one series are repeats of one label.
    series: Hashable = None
    # Other concepts that it may as well be.
    alternatives: Sequence[Concept] = ()
    is_link: bool = False
    # For a stated value: whether a page would print it otherwise, whether it describes the page as a text,
    # and whether it is only for the preview of a shared link.
    is_coded: bool = False
    is_about_page: bool = False
    is_preview: bool = False
    # Whether only its place on the page speaks for it.
    is_unlabelled: bool = False

    @property
    def strength(self) -> tuple[int, bool, int]:
        return self.depth, not self.extracted.fault, min(weight(self.features), CONVINCING) + 2 * self.closeness


class Choice(NamedTuple):
    """A concept's candidate, if any; and, if there is cause to doubt it, the candidate to point at and why."""

    chosen: Candidate | None
    disputed: Candidate | None = None
    dispute: str = ""


def choose(candidates: list[Candidate], long_series: Container[Hashable]) -> Choice:
    """The best candidate that is not one of a list: the prices of related products are not this page's price."""
    if not candidates:
        return Choice(None)
    ranked = sorted(candidates, key=lambda candidate: (candidate.strength, candidate.preference), reverse=True)
    lists = _series_that_disagree(ranked)
    single = [c for c in ranked if not (c.alternatives or c.series in long_series or (c.series, c.depth) in lists)]
    best = ranked[0]
    if not single or single[0].depth < best.depth or _may_be_of_list(single[0], best):
        if best.alternatives:
            dispute = f"may as well be {best.alternatives[0]}, and no heading tells which; it is left null"
            return Choice(None, best, dispute)
        return Choice(None, best, ONE_OF_A_LIST)
    chosen = single[0]
    for other in single[1:]:
        if other.strength == chosen.strength and not other.extracted.agrees_with(chosen.extracted):
            # Texts differ in wording, and a page's own comes first; but of two numbers, one is wrong.
            if not isinstance(chosen.extracted.value, str) and other.preference == chosen.preference:
                return Choice(None, other, "is one of several values that are labelled alike, so none is taken")
            return Choice(chosen, other, "is labelled as clearly as the value that was taken, and differs from it")
    return Choice(chosen)


def _series_that_disagree(candidates: list[Candidate]) -> set[Hashable]:
    firsts: dict[Hashable, ExtractedValue] = {}
    found: set[Hashable] = set()
    for candidate in candidates:
        key, extracted = (candidate.series, candidate.depth), candidate.extracted
        if not extracted.fault and firsts.setdefault(key, extracted).value != extracted.value:
            found.add(key)
    return found


def _may_be_of_list(candidate: Candidate, best: Candidate) -> bool:
    """Whether a weak label is likely one more item of the list that the best one belongs to."""
    return candidate.strength < best.strength and weight(candidate.features) < CONVINCING
