"""Every value that a page offers for each concept."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from functools import cached_property, partial

from ...convention.datatypes.raw import Context
from ...page.document import Page
from ...page.rich import printed
from ...page.structured_data import StructuredData
from ...page.text import HEADINGS
from ..options import Options
from ..table_cells import PageTables
from .choice import ONE_OF_A_LIST, Candidate, Choice, choose
from .decimal_marks import DecimalMarks
from .evidence import (
    ELSEWHERE,
    ENOUGH,
    HEADS_LIST,
    NAMED,
    UNDER_PARENT,
    block_features,
    is_enough,
    pair_features,
    weight,
)
from .extraction import ExtractedValue, ValueExtractor
from .labels import Label, Labels
from .locations import Location, Locator
from .main_heading import MainHeading
from .markup_names import boxes_named_by_data, is_named_after, named_boxes
from .model import Concept
from .own_items import OwnItems
from .page_text import Box, PageText
from .prices import Prices, is_no_price
from .reconcile import reconciled
from .scales_above import scale_warning
from .sections import Section, Sections
from .selected import selected
from .stated import stated_candidates
from .tag_paths import tag_path
from .vocabulary import Match, Vocabulary

# A label that recurs this often in one kind of place belongs to a list of other things, whatever its values.
_MOST_REPEATS = 12
_REDUCED = "seems to be a sale price, and is not taken; to take it, add its label to the model, before the others"


class Search:
    """One page, searched for one model."""

    def __init__(self, page: Page, vocabulary: Vocabulary, options: Options) -> None:
        self.page, self.model, self._options = page, vocabulary.model, options
        self.shown = PageText(page, frozenset() if options.hidden else page.hidden)
        self.labels = Labels(self.shown, vocabulary)
        self.locator, self.sections = Locator(self.labels, PageTables(page, options)), Sections(self.labels)
        context = self.context()
        self.decimal_marks = DecimalMarks(self.shown.text, context)
        self._extractor = ValueExtractor(context, self.decimal_marks)
        self._labelled: dict[Concept, list[Candidate]] = {concept: [] for concept in self.model.wanted}
        # The labels that proved real, each with a concept that it names.
        self.proven: dict[Label, Concept] = {}
        self._long_series: set[Hashable] = set()
        for label, series in self._labels():
            for location in self.locator.locations(label):
                self._consider(label, location, series)
        self._prefer_own_sections()

    def context(self) -> Context:
        page, body = self.page, self.page.root.select_one("body")
        language = page.language(body) if body else None
        return Context(None, language, locale=self._options.locale, guess_language=lambda: page.guessed_language)

    def choice(self, concept: Concept) -> Choice:
        """By the concept's selector; or else what the page states, checked against what it prints."""
        if concept.selector:
            choice = selected(concept, self.shown, self._extractor)
            if choice.chosen or choice.disputed or not concept.has_labels:
                return choice
        shown = self._printed(concept)
        stated = self._stated.get(concept)
        return reconciled(stated, shown, is_title=concept is self.model.title) if stated else shown

    def _printed(self, concept: Concept) -> Choice:
        """By a label; or else by the name of its element, or by its place on the page."""
        choice = choose(self._labelled[concept], self._long_series)
        if concept is self.model.price and self._prices and _leaves_open(choice):
            named = (box for box, match, _ in self._named_boxes if match.concept is concept)
            prominent = self._prices.prominent(concept, named, self._extractor)
            return prominent if prominent.chosen or not (choice.chosen or choice.disputed) else choice
        is_labelled_price = concept is self.model.price and not choice.disputed
        if choice.chosen and is_labelled_price and self._prices:
            reduced = self._prices.reduction(choice.chosen, concept, self._extractor)
            return Choice(choice.chosen, reduced, _REDUCED) if reduced else choice
        if choice.chosen or choice.disputed:
            return choice
        named_values = self._named.get(concept, [])
        if len({candidate.extracted.value for candidate in named_values}) == 1:
            return Choice(named_values[0])
        return Choice(self._heading.candidate(concept, self._extractor) if concept is self.model.title else None)

    @cached_property
    def structured_data(self) -> StructuredData:
        return StructuredData(self.page)

    @cached_property
    def _stated(self) -> dict[Concept, list[list[Candidate]]]:
        data = self.structured_data
        if not data.items:
            return {}
        items = OwnItems(self.model, self.shown, self._heading).among(data.items)
        return stated_candidates(data, items, self.labels.vocabulary, self._extractor)

    @cached_property
    def _heading(self) -> MainHeading:
        return MainHeading(self.shown)

    @cached_property
    def _prices(self) -> Prices | None:
        return Prices(self.shown, self._heading.box) if self._heading.box else None

    @cached_property
    def _named_boxes(self) -> list[tuple[Box, Match, str]]:
        heading = self._heading.box
        return [*named_boxes(self.labels), *(boxes_named_by_data(self.labels, heading) if heading else ())]

    def _labels(self) -> Iterator[tuple[Label, Hashable]]:
        repeats: Counter[Hashable] = Counter()
        for label in self.labels.known:
            if any(match.concept.has_value for match in label.matches):
                parents = tuple(section.parents for section in self.sections.around(label))
                series = label.text.casefold(), self.shown.style(label.box), parents
                repeats[series] += 1
                if repeats[series] > _MOST_REPEATS:
                    self._long_series.add(series)
                else:
                    yield label, series

    def _consider(self, label: Label, location: Location, series: Hashable) -> None:
        depths = {
            match: depth for match in self._possible(label, location) if (depth := self._depth(match, label, location))
        }
        depth = max(depths.values(), default=(0, 0))
        matches = [match for match in depths if depths[match] == depth]
        features = pair_features(label, location, self.labels) + block_features(label, self.labels)
        features += [UNDER_PARENT] if depth[0] else []
        text, start, cell = self.locator.text(location), location.spans[0][0], location.cell
        for match in matches:
            concept = match.concept
            if not is_enough(features, match.closeness):
                continue
            if concept is self.model.price and self._is_price_of_other_item(label, start):
                continue
            extracted = self._extractor.extract(text, concept, label.text, cell)
            if concept is self.model.price and not concept.pattern and is_no_price(printed(text)):
                extracted = ExtractedValue("", concept.declaration, fault="names another amount than the price")
            # A weak label with a value of the wrong kind was no label.
            if extracted.fault and weight(features) <= ENOUGH and not cell:
                continue
            if extracted.measure and not (extracted.measure.scale or (cell and cell.read)):
                extracted.scale_in_doubt = scale_warning(self.shown, start)
            is_named = is_named_after(self.shown.box_at(start), concept, self.labels)
            candidate = Candidate(
                text,
                partial(self.shown.position, start),
                extracted,
                f"the label {printed(label.text)!r} at {tag_path(label.box)}",
                features=features + ([NAMED] if is_named else []),
                closeness=match.closeness,
                preference=match.preference,
                depth=depth[0],
                series=series,
                is_link=self.shown.box_at(start).is_link,
                alternatives=[other.concept for other in matches if other.concept.parents != concept.parents],
            )
            self._labelled[concept].append(candidate)
            self.proven[label] = concept

    def _possible(self, label: Label, location: Location) -> Sequence[Match]:
        """The label's matches, less those that `_depth` would find to be under another parent."""
        if location.cell and (location.cell.headers or location.cell.total_from is not None):
            return label.matches
        section = next((each for each in self.sections.around(label) if each.heading is not label), None)
        return label.matches.under(section.parents) if section else label.matches

    def _is_price_of_other_item(self, label: Label, start: int) -> bool:
        # A label that is a link of its own leads to an explanation, and not to another item.
        is_explained = label.box.link not in (None, self.shown.box_at(start).link)
        return not is_explained and self._prices is not None and self._prices.is_of_other_item(label.box)

    def _prefer_own_sections(self) -> None:
        """Where a concept has a heading of its own, a link that is labelled alike under another is about that other."""
        for candidates in self._labelled.values():
            if any(HEADS_LIST in candidate.features for candidate in candidates):
                for candidate in candidates:
                    if candidate.is_link and HEADS_LIST not in candidate.features:
                        candidate.features = [*candidate.features, ELSEWHERE]

    def _depth(self, match: Match, label: Label, location: Location) -> tuple[int, int] | None:
        """How many of the concept's parents the page puts the label under, and minus how many it leaves unsaid.

        None if the page puts it under something else.
        """
        concept, cell = match.concept, location.cell
        if not concept.has_value:
            return None
        parents = [parent for parent in concept.parents if parent is not self.model.subject]
        said = set(match.parents)
        if not (parents and parents[0] in said):
            headers = [self.sections.parents(header) for header in cell.headers] if cell else []
            sections = [section for section in self.sections.around(label) if section.heading is not label]
            if cell and cell.total_from is not None:
                sections = [section for section in sections if section.heading.start < cell.total_from]
            if any(named.isdisjoint(parents) and (parents or named) for named in headers):
                return None
            if sections and not headers and self._is_foreign(sections[0], label, parents):
                return None
            said.update(*headers, *(section.parents for section in sections))
        met = sum(parent in said for parent in parents)
        return met, met - len(parents)

    def _is_foreign(self, section: Section, label: Label, parents: list[Concept]) -> bool:
        if parents:
            return section.parents.isdisjoint(parents)
        # What belongs to the page's subject may stand under any heading, but not among a known part's own labels.
        return bool(section.parents) and self.sections.is_listed_in(label, section)

    @cached_property
    def _named(self) -> dict[Concept, list[Candidate]]:
        named: dict[Concept, list[Candidate]] = {}
        for box, match, attribute in self._named_boxes:
            concept, lines = match.concept, self.shown.lines_of(box)
            is_part = not match.parents.issuperset(set(concept.parents) - {self.model.subject})
            is_one_of_many = len(named.get(concept, ())) > _MOST_REPEATS
            if is_part or is_one_of_many or len(lines) > 3 or self.shown.is_boilerplate(box):
                continue
            if (location := self.locator.within(box)) is None:
                continue
            text = self.locator.text(location)
            # An element that prints its own name is, as a rule, a heading or a button.
            is_caption = box.block.tag in HEADINGS or len(text.split()) < 3 or not text.istitle()
            if is_caption and self.labels.vocabulary.mentions(text, concept):
                continue
            extracted = self._extractor.extract(text, concept)
            if not extracted.fault:
                position = partial(self.shown.position, location.spans[0][0])
                candidate = Candidate(text, position, extracted, f"{attribute} at {tag_path(box)}")
                named.setdefault(concept, []).append(candidate)
        return named


def _leaves_open(choice: Choice) -> bool:
    """Whether the labels gave nothing, a list of other things' values, or a misfit under what may be no label."""
    if choice.chosen:
        return bool(choice.chosen.extracted.fault) and weight(choice.chosen.features) <= ENOUGH
    return choice.dispute in ("", ONE_OF_A_LIST)
