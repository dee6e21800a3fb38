"""Every value that a page offers for each concept."""

from collections import Counter
from collections.abc import Hashable, Iterator
from functools import cached_property

from ...convention.datatypes.raw import Context
from ...page.text import HEADINGS, printed
from .blocks import tag_path
from .choice import Candidate, Choice, choose
from .evidence import ENOUGH, NAMED, UNDER_WHOLE, block_signs, is_enough, pair_signs
from .labels import Label, Labels
from .model import Concept
from .names import is_named_after, named_boxes
from .narrow import Narrower
from .sections import Section, Sections
from .values import CELL, Place, Values
from .vocabulary import Match

# A label that recurs this often in one kind of place belongs to a list of other things, whatever its values.
_MOST_REPEATS = 12


class Search:
    """One page, searched for one model."""

    def __init__(self, labels: Labels, context: Context) -> None:
        self.labels, self.flow, self.model = labels, labels.flow, labels.vocabulary.model
        self.values, self.sections, self._narrower = Values(labels), Sections(labels), Narrower(context)
        self._labelled: dict[Concept, list[Candidate]] = {concept: [] for concept in self.model.wanted}
        # The labels that proved real, each with a concept that it names.
        self.proven: dict[Label, Concept] = {}
        self._long_series: set[Hashable] = set()
        for label, series in self._labels():
            for place in self.values.places(label):
                self._consider(label, place, series)

    def choice(self, concept: Concept) -> Choice:
        choice = choose(self._labelled[concept], self._long_series)
        if choice.chosen or choice.doubted:
            return choice
        named = self._named.get(concept, [])
        return Choice(named[0] if len({candidate.narrowed.value for candidate in named}) == 1 else None)

    def _labels(self) -> Iterator[tuple[Label, Hashable]]:
        repeats: Counter[Hashable] = Counter()
        for label in self.labels.known:
            if any(match.concept.has_value for match in label.matches):
                wholes = tuple(section.wholes for section in self.sections.around(label))
                series = label.text.casefold(), self.flow.style(label.box), wholes
                repeats[series] += 1
                if repeats[series] > _MOST_REPEATS:
                    self._long_series.add(series)
                else:
                    yield label, series

    def _consider(self, label: Label, place: Place, series: Hashable) -> None:
        own_signs = pair_signs(label, place, self.labels) | block_signs(label, self.labels)
        standings = {match: standing for match in label.matches if (standing := self._standing(match, label, place))}
        best = max(standings.values(), default=(0, 0))
        matches = [match for match, standing in standings.items() if standing == best]
        signs = own_signs | ({UNDER_WHOLE: 2} if best[0] else {})
        text = self.values.text(place)
        for match in matches:
            concept = match.concept
            if not is_enough(signs, match.closeness):
                continue
            narrowed = self._narrower.narrow(text, concept, label.text, place.unit)
            # A faint label with a value of the wrong kind was no label.
            if narrowed.fault and sum(signs.values()) <= ENOUGH and place.way != CELL:
                continue
            source = f"the label {printed(label.text)!r} at {tag_path(label.box)}"
            candidate = Candidate(text, place.spans[0][0], narrowed, source)
            is_named = is_named_after(self.flow.box_at(candidate.start), concept, self.labels)
            candidate.weigh(match, best[0], signs | ({NAMED: 2} if is_named else {}))
            candidate.series = series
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
            headers = [self.sections.wholes(header) for header in place.headers]
            sections = [section for section in self.sections.around(label) if section.heading is not label]
            if any(named.isdisjoint(wholes) and (wholes or named) for named in headers):
                return None
            if sections and not headers and self._is_foreign(sections[0], label, wholes):
                return None
            said.update(*headers, *(section.wholes for section in sections))
        met = [whole for whole in wholes if whole in said]
        return len(met), len(met) - len(wholes)

    def _is_foreign(self, section: Section, label: Label, wholes: list[Concept]) -> bool:
        if wholes:
            return section.wholes.isdisjoint(wholes)
        # What belongs to the page's subject may stand under any heading, but not among a known part's own labels.
        return bool(section.wholes) and self.sections.is_listed_in(label, section)

    @cached_property
    def _named(self) -> dict[Concept, list[Candidate]]:
        named: dict[Concept, list[Candidate]] = {}
        for box, match, attribute in named_boxes(self.labels):
            concept, lines = match.concept, self.flow.lines_of(box)
            is_part = any(whole is not self.model.subject and whole not in match.wholes for whole in concept.wholes)
            if is_part or len(lines) > 3 or self.flow.is_marginal(box) or len(named.get(concept, ())) > _MOST_REPEATS:
                continue
            place = self.values.within(box)
            if place is None:
                continue
            text = self.values.text(place)
            # An element that prints its own name is, as a rule, a heading or a button.
            is_caption = box.block.tag in HEADINGS or len(text.split()) < 3 or not text.istitle()
            if is_caption and self.labels.vocabulary.mentions(text, concept):
                continue
            narrowed = self._narrower.narrow(text, concept, "")
            if not narrowed.fault:
                candidate = Candidate(text, place.spans[0][0], narrowed, f"{attribute} at {tag_path(box)}")
                named.setdefault(concept, []).append(candidate)
        return named
