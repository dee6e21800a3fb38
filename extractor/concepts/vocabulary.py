"""Which concepts a short text names."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from itertools import chain
from typing import NamedTuple

from ...convention.measures.statements import stated_measure
from ...convention.model.table import NUMBERS
from ...spec import vocabulary
from ...support.patterns import pattern
from ..words import UNSPACED, folded, invariant_start, name_words, stems, words_of
from .model import LONGEST_LABEL, Concept, Model

# How closely a text names a concept: by the word that its labels share, with other words around a label, or exactly.
SHORTENED, PADDED, EXACT = range(3)
_BRACKETED = pattern(r"[(\[（]([^()\[\]（）]*+)[)\]）]")
_MAX_REMEMBERED = 50_000


class Match(NamedTuple):
    """`parents` are those that the text names too, as "CPU frequency" does. `preference` orders a concept's labels."""

    concept: Concept
    closeness: int
    preference: int
    parents: frozenset[Concept]


class Matches(tuple[Match, ...]):
    """The concepts that one text names. They may be many, as when every part has a `size`, so each view is kept."""

    @cached_property
    def concepts(self) -> frozenset[Concept]:
        return frozenset(match.concept for match in self)

    @cached_property
    def with_parts(self) -> frozenset[Concept]:
        return frozenset(concept for concept in self.concepts if concept.parts)

    @cached_property
    def _by_parent(self) -> dict[Concept | None, list[Match]]:
        """Under None are the matches that need no parent to be in sight."""
        found: dict[Concept | None, list[Match]] = {}
        for match in self:
            parents = [parent for parent in match.concept.parents if not parent.is_subject]
            for parent in parents if parents and parents[0] not in match.parents else [None]:
                found.setdefault(parent, []).append(match)
        return found

    def under(self, parents: Iterable[Concept]) -> list[Match]:
        """Those that may stand under a heading for these parents."""
        return list(dict.fromkeys(match for parent in (None, *parents) for match in self._by_parent.get(parent, ())))


NO_MATCHES = Matches()


class Vocabulary:
    """A model's labels, indexed by the stems of their words."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self._order = {concept: place for place, concept in enumerate(model.concepts)}
        self._labels = {concept: _spellings(concept) for concept in model.concepts}
        self._words_by_stem: dict[str, set[str]] = {}
        for word in {word for labels in self._labels.values() for label in labels for word in label}:
            for stem in stems(word):
                self._words_by_stem.setdefault(stem, set()).add(word)
        # The concepts whose label, or whose parent's, has each word.
        self._by_word: dict[str, set[Concept]] = {}
        self._by_shared_word: dict[str, list[Concept]] = {}
        self._parent_words = {word for each in model.concepts if each.parts for word in chain(*self._labels[each])}
        starts: set[str] = set()
        for concept, labels in self._labels.items():
            # The subject's name may qualify a label, as in "Job location"; alone it is no label.
            # Nor is the name of a concept that has only a selector.
            if concept.has_labels or not (concept.selector or (concept.is_subject and not concept.has_value)):
                for word in chain(*labels, *(label for parent in concept.parents for label in self._labels[parent])):
                    self._by_word.setdefault(word, set()).add(concept)
                starts.update(_start_of(max(sorted(label), key=len)) for label in labels)
                if shared := _shared_word(concept):
                    self._by_shared_word.setdefault(shared, []).append(concept)
                    starts.add(_start_of(shared))
        # Found in any folded text that names a concept, so that most lines of a page need no closer look.
        self.prefilter = _prefilter(starts)
        self._starts = starts
        self._remembered: dict[str, Matches] = {}

    def matches(self, text: str) -> Matches:
        if len(text) > LONGEST_LABEL:
            return NO_MATCHES
        if text not in self._remembered:
            if len(self._remembered) > _MAX_REMEMBERED:
                self._remembered.clear()
            self._remembered[text] = Matches(self._closest(text)) if self.prefilter.search(folded(text)) else NO_MATCHES
        return self._remembered[text]

    def mentions(self, text: str, concept: Concept) -> bool:
        """Whether one of the concept's labels occurs anywhere in the text."""
        present = set().union(*map(self._forms, words_of(text)))
        return any(label <= present for label in self._labels[concept])

    def _forms(self, word: str) -> set[str]:
        """The labels' words that this one is a form of."""
        return {known for stem in stems(word) for known in self._words_by_stem.get(stem, ())}

    def markup_matches(self, words: list[str]) -> list[Match]:
        """The concepts with a value that a name in markup stands for, by a label or by their own name."""
        name = " ".join(words)
        names = filter(None, (name, vocabulary.meanings("find.markup_names").get(name)))
        found = [m for each in names for m in self.matches(each) if m.closeness > SHORTENED and m.concept.has_value]
        return found or [Match(concept, PADDED, 0, frozenset()) for concept in self._by_name.get(name, ())]

    @cached_property
    def markup_prefilter(self) -> re.Pattern[str]:
        """Found in the lower-case words of any name that `markup_matches` knows."""
        synonyms = (name for name, label in vocabulary.meanings("find.markup_names").items() if self.matches(label))
        return _prefilter(self._starts | {max(name.split(), key=len) for name in (*synonyms, *self._by_name) if name})

    @cached_property
    def _by_name(self) -> dict[str, list[Concept]]:
        found: dict[str, list[Concept]] = {}
        for concept in self.model.wanted:
            if concept.has_labels:
                found.setdefault(" ".join(words_of(concept.path[-1])), []).append(concept)
        return found

    def parts_named(self, name: str) -> frozenset[Concept]:
        """The concepts with parts that a name in markup stands for."""
        return self.matches(" ".join(name_words(name))).with_parts

    def _closest(self, text: str) -> list[Match]:
        for wording, at_best, has_remark in _wordings(text):
            words = words_of(wording)
            forms = [*map(self._forms, words)]
            present = set().union(*forms)
            found = self._fitting(self._possible(words, forms), words, forms, at_best, has_remark)
            if not found and sum(self._parent_words.isdisjoint(form) for form in forms) <= 1:
                sharing = {concept for word in present for concept in self._by_shared_word.get(word, ())}
                found = self._fitting(sharing, words, forms, SHORTENED, has_remark)
            if found:
                return found
        return []

    def _possible(self, words: list[str], forms: list[set[str]]) -> set[Concept]:
        """A concept must account for each word that is not neutral, so only those with the rarest need a look."""
        needed = [form for word, form in zip(words, forms, strict=True) if word not in _ever_neutral()]
        by_word = self._by_word
        rarest = min(needed, key=lambda form: sum(len(by_word.get(word, ())) for word in form), default=None)
        return {concept for word in (chain(*forms) if rarest is None else rarest) for concept in by_word.get(word, ())}

    def _fitting(
        self, concepts: set[Concept], words: list[str], forms: list[set[str]], at_best: int, has_remark: bool
    ) -> list[Match]:
        # A remark may make it another quantity: "Weight (with packaging)".
        possible = (each for each in concepts if not (has_remark and each.declaration.type in NUMBERS))
        matches = (self._match(each, words, forms, at_best) for each in sorted(possible, key=self._order.__getitem__))
        return list(filter(None, matches))

    def _match(self, concept: Concept, words: list[str], forms: list[set[str]], at_best: int) -> Match | None:
        present = set().union(*forms)
        own = [label for label in self._labels[concept] if label <= present]
        parents = {parent: [label for label in self._labels[parent] if label <= present] for parent in concept.parents}
        used = {word for labels in (own, *parents.values()) for label in labels for word in label}
        named = frozenset(parent for parent, labels in parents.items() if labels)
        others = [word for word, form in zip(words, forms, strict=True) if not form & used]
        if at_best == SHORTENED:
            return Match(concept, SHORTENED, 0, named) if not own and len(others) == 1 else None
        if not own or not _neutral_words(concept).issuperset(others):
            return None
        label = max(own, key=len)
        # "Our price" says more than "price"; otherwise the model's order decides.
        preference = 100 * (len(own) > 1) - self._labels[concept].index(label)
        return Match(concept, PADDED if others else at_best, preference, named)


def _neutral_words(concept: Concept) -> frozenset[str]:
    """The words that leave a label's meaning alone. Any other may change it: a shipping weight is not the weight."""
    by_type = {"integer": "find.neutral_in_count", "string": "find.neutral_in_text"}
    return _folded_words("find.neutral_in_heading" if concept.parts else by_type.get(concept.declaration.type))


@cache
def _ever_neutral() -> frozenset[str]:
    return frozenset().union(*(_folded_words(f"find.neutral_in_{kind}") for kind in ("count", "text", "heading")))


@cache
def _folded_words(extra_key: str | None = None) -> frozenset[str]:
    extra = vocabulary.words(extra_key) if extra_key else ()
    return frozenset(words_of(" ".join((*vocabulary.words("find.neutral"), *extra))))


def _spellings(concept: Concept) -> list[frozenset[str]]:
    """Each label as a set of words, in any order, then each as one word: `web site` is `website` too."""
    labels = [words_of(label) for label in concept.labels]
    joined = [["".join(words)] for words in labels if len(words) == 2 and all(map(str.isalpha, words))]
    return list(dict.fromkeys(frozenset(words) for words in (*labels, *joined) if words))


def _shared_word(concept: Concept) -> str:
    """The last word of several labels, which a page may print alone: `date` for `release date` and `pub date`."""
    labels = [words_of(label) for label in concept.labels]
    heads = Counter(words[-1] for words in labels if len(words) > 1 and len(words[-1]) > 2)
    return next((word for word, count in heads.most_common(1) if count > 1 and word not in _folded_words()), "")


def _start_of(word: str) -> str:
    """What every form of a word begins with."""
    stem = invariant_start(word)
    return stem if stem.isascii() or re.match(f"[{UNSPACED}]", stem) else stem[: max(len(stem) - 1, 2)]


def _prefilter(starts: set[str]) -> re.Pattern[str]:
    return re.compile(_any_of(starts, is_first=True) if starts else "(?!)")


def _any_of(starts: Iterable[str], *, is_first: bool = False) -> str:
    """A regular expression for any of these, shaped as a trie, so that its speed does not depend on their number."""
    rests: dict[str, set[str]] = {}
    for start in starts:
        if not start:
            return ""
        rests.setdefault(start[0], set()).add(start[1:])
    # The look-behind comes second, so that `re` can skip to the first letter.
    branches = (
        re.escape(letter) + "(?<![a-z].)" * (is_first and letter.isascii()) + _any_of(rest)
        for letter, rest in sorted(rests.items())
    )
    return "|".join(branches) if is_first or len(rests) == 1 else f"(?:{'|'.join(branches)})"


def _wordings(text: str) -> Iterator[tuple[str, int, bool]]:
    """What may be the label in a text, how close that is at best, and whether a remark had to be left out.

    The text comes first; then it without its unit or remark; then an abbreviation alone: `Retail price (MSRP)`.
    """
    yield text, EXACT, False
    asides = _BRACKETED.findall(text)
    bare = _BRACKETED.sub(" ", text)
    remarks = [aside for aside in asides if not stated_measure(f"({aside})")]
    if "," in bare and stated_measure(bare):
        yield bare.rpartition(",")[0], PADDED if remarks else EXACT, bool(remarks)
    if asides and not any(remark[:1].isdigit() and len(remark) > 1 for remark in remarks):
        yield bare, PADDED if remarks else EXACT, not all(remark.isdigit() for remark in remarks)
    if asides and text.endswith(")") and (asides[-1].isupper() or len(asides[-1]) < 5):
        yield asides[-1], PADDED, False
