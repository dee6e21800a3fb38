"""Choosing among the values that a page offers for one concept."""

from collections.abc import Container, Hashable

from .evidence import CONVINCING, Signs
from .model import Concept
from .narrow import Narrowed
from .vocabulary import Match


class Candidate:
    """A value's rich `text`, from offset `start`. Candidates of one `series` are repeats of one label."""

    def __init__(self, text: str, start: int, narrowed: Narrowed, source: str) -> None:
        self.text, self.start, self.narrowed, self.source = text, start, narrowed, source
        self.signs: Signs = {}
        self.series: Hashable = None
        self.merit: tuple[int, ...] = ()
        # How many of the concept's wholes the page puts it under, and the other concepts that it may as well be.
        self.depth = 0
        self.rivals: list[Concept] = []

    def weigh(self, match: Match, depth: int, signs: Signs) -> None:
        self.depth, self.signs = depth, signs
        strength = min(sum(signs.values()), CONVINCING) + 2 * match.closeness
        self.merit = depth, not self.narrowed.fault, strength, match.rank


class Choice:
    """A concept's candidate, if any; and, if there is cause to doubt it, the candidate to point at and why."""

    def __init__(self, chosen: Candidate | None, doubted: Candidate | None = None, doubt: str = "") -> None:
        self.chosen, self.doubted, self.doubt = chosen, doubted, doubt


def choose(candidates: list[Candidate], long_series: Container[Hashable]) -> Choice:
    """The best candidate that is not one of a list: the prices of related products are not this page's price."""
    if not candidates:
        return Choice(None)
    ranked = sorted(candidates, key=lambda candidate: candidate.merit, reverse=True)
    lists = _series_that_disagree(ranked)
    single = [c for c in ranked if not (c.rivals or c.series in long_series or (c.series, c.depth) in lists)]
    best = ranked[0]
    if not single or single[0].depth < best.depth or _is_outshone(single[0], best):
        if best.rivals:
            return Choice(None, best, f"may as well be {best.rivals[0]}, and no heading tells which; it is left null")
        return Choice(None, best, "is one of several values under the same label, so none is taken")
    chosen = single[0]
    for other in single[1:]:
        if other.merit[:3] == chosen.merit[:3] and not other.narrowed.agrees_with(chosen.narrowed):
            # Texts differ in wording, and a page's own comes first; but of two numbers, one is wrong.
            if not isinstance(chosen.narrowed.value, str) and other.merit == chosen.merit:
                return Choice(None, other, "is one of several values that are labelled alike, so none is taken")
            return Choice(chosen, other, "is labelled as clearly as the value that was taken, and differs from it")
    return Choice(chosen)


def _series_that_disagree(candidates: list[Candidate]) -> set[Hashable]:
    firsts: dict[Hashable, Narrowed] = {}
    found: set[Hashable] = set()
    for candidate in candidates:
        key = candidate.series, candidate.depth
        if (
            not candidate.narrowed.fault
            and firsts.setdefault(key, candidate.narrowed).value != candidate.narrowed.value
        ):
            found.add(key)
    return found


def _is_outshone(candidate: Candidate, best: Candidate) -> bool:
    """Whether a faint label is likely just a stray from the list that the best one belongs to."""
    return candidate.merit[:3] < best.merit[:3] and sum(candidate.signs.values()) < CONVINCING
