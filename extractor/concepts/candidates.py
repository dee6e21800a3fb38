"""Every value that a page offers for each concept, and the choice among them."""

from collections.abc import Hashable, Iterator
from functools import cached_property

from ...convention.datatypes.draft import Context
from ...page.text import printed
from .blocks import tag_path
from .evidence import ENOUGH, IN_BLOCK, Signs, block_signs, pair_signs
from .labels import Label, Labels
from .model import Concept
from .names import named_boxes
from .narrow import Narrowed, Narrower
from .sections import Sections
from .values import LONGEST_VALUE, Place, Values
from .vocabulary import EXACT, SHORTENED, Match

# A label that recurs this often in one kind of place belongs to a list of other things, whatever its values.
_MOST_REPEATS = 12


class Candidate:
    """A value's rich `text`, from offset `start`. Candidates of one `series` are repeats of one label."""

    def __init__(self, text: str, start: int, narrowed: Narrowed, source: str, signs: Signs, series: Hashable) -> None:
        self.text, self.start, self.narrowed = text, start, narrowed
        self.source, self.signs, self.series = source, signs, series
        self.merit: tuple[int, ...] = ()
        # The other concepts that the label may as well name.
        self.rivals: list[Concept] = []


class Choice:
    """A concept's candidate, if any; and, if there is cause to doubt it, the candidate to point at and why."""

    def __init__(self, chosen: Candidate | None, doubted: Candidate | None = None, doubt: str = "") -> None:
        self.chosen, self.doubted, self.doubt = chosen, doubted, doubt


class Search:
    """One page, searched for one model."""

    def __init__(self, labels: Labels, context: Context) -> None:
        self.labels, self.flow, self.model = labels, labels.flow, labels.vocabulary.model
        self.values, self.sections, self._narrower = Values(labels), Sections(labels), Narrower(context)
        self._labelled: dict[Concept, list[Candidate]] = {concept: [] for concept in self.model.wanted}
        # The labels that proved real, each with a concept that it names.
        self.proven: dict[Label, Concept] = {}
        for label, series in self._labels():
            for place in self.values.places(label):
                self._consider(label, place, series)

    def choose(self, concept: Concept) -> Choice:
        choice = _best(self._labelled[concept])
        if choice.chosen or choice.doubted:
            return choice
        named = self._named.get(concept, [])
        return Choice(named[0] if len({candidate.narrowed.text for candidate in named}) == 1 else None)

    def _labels(self) -> Iterator[tuple[Label, Hashable]]:
        seen: dict[Hashable, int] = {}
        for label in self.labels.known:
            if any(match.concept.has_value for match in label.matches):
                wholes = tuple(section.wholes for section in self.sections.around(label)[:3])
                series = label.text.casefold(), self.flow.style(label.box), wholes
                seen[series] = seen.get(series, 0) + 1
                if seen[series] <= _MOST_REPEATS:
                    yield label, series

    def _consider(self, label: Label, place: Place, series: Hashable) -> None:
        signs = pair_signs(label, place, self.labels) | block_signs(label, self.labels)
        standings = {m: standing for m in label.matches if (standing := self._standing(m, label, place))}
        best = max(standings.values(), default=None)
        matches = [match for match, standing in standings.items() if standing == best]
        text = self.values.text(place)
        for match in matches:
            concept, depth = match.concept, standings[match][0]
            own = signs | ({f"it is under {concept.wholes[0].path[-1]}": 2} if depth else {})
            weight = sum(own.values())
            if weight < ENOUGH + EXACT - match.closeness or (
                match.closeness == SHORTENED and IN_BLOCK not in own and not depth
            ):
                continue
            narrowed = self._narrower.narrow(text, concept, label.text, place.unit)
            if narrowed.fault and weight <= ENOUGH:
                continue
            source = f"the label {printed(label.text)!r} at {tag_path(label.box)}"
            candidate = Candidate(text, place.spans[0][0], narrowed, source, own, series)
            candidate.merit = depth, not narrowed.fault, min(weight, 4) + 2 * match.closeness, match.rank
            candidate.rivals = [other.concept for other in matches if other.concept.wholes != concept.wholes]
            self._labelled[concept].append(candidate)
            self.proven[label] = concept

    def _standing(self, match: Match, label: Label, place: Place) -> tuple[int, int] | None:
        """How deep the nearest whole is that the page puts the label under, and how many it leaves unsaid.

        None if the page puts it under something else.
        """
        concept = match.concept
        if not concept.has_value:
            return None
        wholes = [whole for whole in concept.wholes if whole is not self.model.subject]
        said = set(match.wholes)
        if not (wholes and wholes[0] in said):
            headers = [found for header in place.headers if (found := self.sections.wholes(header))]
            if wholes and any(found.isdisjoint(wholes) for found in headers):
                return None
            said.update(*headers)
            sections = [section for section in self.sections.around(label) if section.heading is not label]
            if sections and not headers and sections[0].wholes.isdisjoint(wholes):
                if wholes or (sections[0].wholes and self.sections.is_listed_in(label, sections[0])):
                    return None
            said.update(*(section.wholes for section in sections))
        met = [whole for whole in wholes if whole in said]
        return len(met), len(met) - len(wholes)

    @cached_property
    def _named(self) -> dict[Concept, list[Candidate]]:
        named: dict[Concept, list[Candidate]] = {}
        for box, match, attribute in named_boxes(self.labels):
            concept, (start, end) = match.concept, self.flow.span(box)
            lines = self.flow.lines_of(box)
            is_part = any(whole is not self.model.subject and whole not in match.wholes for whole in concept.wholes)
            if is_part or end - start > LONGEST_VALUE or len(lines) > 3 or self.flow.is_marginal(box):
                continue
            if len(named.get(concept, ())) > _MOST_REPEATS or any(map(self.labels.is_sure, lines)):
                continue
            text = self.flow.text[start:end]
            narrowed = self._narrower.narrow(text, concept, "")
            if not narrowed.fault:
                candidate = Candidate(text, start, narrowed, f"{attribute} at {tag_path(box)}", {}, attribute)
                named.setdefault(concept, []).append(candidate)
        return named


def _best(candidates: list[Candidate]) -> Choice:
    texts: dict[Hashable, set[str]] = {}
    for candidate in candidates:
        if not candidate.narrowed.fault:
            texts.setdefault((candidate.series, candidate.merit[0]), set()).add(candidate.narrowed.text)
    ranked = sorted(candidates, key=lambda candidate: candidate.merit, reverse=True)
    single = [c for c in ranked if len(texts.get((c.series, c.merit[0]), ())) < 2 and not c.rivals]
    if not ranked:
        return Choice(None)
    if not single or single[0].merit[0] < ranked[0].merit[0]:
        first = ranked[0]
        if first.rivals:
            return Choice(None, first, f"may as well be {first.rivals[0]}, and no heading tells which; it is left null")
        return Choice(None, first, "is one of several values under the same label, so none is taken")
    chosen = single[0]
    for other in single[1:]:
        if other.merit == chosen.merit and other.narrowed.text != chosen.narrowed.text:
            return Choice(chosen, other, "is labelled just as clearly as the earlier value that was taken")
    return Choice(chosen)
