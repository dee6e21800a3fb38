"""Which concepts a short text names."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from ...convention.measures.statements import stated_measure
from ...convention.model.table import NUMBERS
from ...spec import vocabulary
from ...support.patterns import pattern
from ..words import UNSPACED, folded, invariant_start, stems, words_of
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


class Vocabulary:
    """A model's labels, indexed by the stems of their words."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self._labels = {concept: _spellings(concept) for concept in model.concepts}
        self._shared = {concept: _shared_word(concept) for concept in model.concepts}
        self._concepts_by_stem: dict[str, dict[Concept, None]] = {}
        self._words_by_stem: dict[str, set[str]] = {}
        prefilters = set()
        for concept, labels in self._labels.items():
            # The subject's name may qualify a label, as in "Job location"; alone it is no label.
            is_label = concept.has_value or concept is not model.subject
            for label in (*labels, self._shared[concept]):
                if label and is_label:
                    prefilters.add(_prefilter(max(sorted(label), key=len)))
                for word in label:
                    for stem in stems(word):
                        self._words_by_stem.setdefault(stem, set()).add(word)
                        if is_label:
                            self._concepts_by_stem.setdefault(stem, {})[concept] = None
        # Found in any folded text that names a concept, so that most lines of a page need no closer look.
        self.prefilter = re.compile("|".join(sorted(prefilters)))
        self._remembered: dict[str, list[Match]] = {}

    def matches(self, text: str) -> list[Match]:
        if len(text) > LONGEST_LABEL:
            return []
        if text not in self._remembered:
            if len(self._remembered) > _MAX_REMEMBERED:
                self._remembered.clear()
            self._remembered[text] = self._closest(text) if self.prefilter.search(folded(text)) else []
        return self._remembered[text]

    def mentions(self, text: str, concept: Concept) -> bool:
        """Whether one of the concept's labels occurs anywhere in the text."""
        present = set().union(*map(self._forms, words_of(text)))
        return any(label <= present for label in self._labels[concept])

    def _forms(self, word: str) -> set[str]:
        """The labels' words that this one is a form of."""
        return {known for stem in stems(word) for known in self._words_by_stem.get(stem, ())}

    def _closest(self, text: str) -> list[Match]:
        for wording, at_best, has_remark in _wordings(text):
            words = words_of(wording)
            forms = [*map(self._forms, words)]
            concepts = {
                c: None for word in words for s in sorted(stems(word)) for c in self._concepts_by_stem.get(s, ())
            }
            found = [match for concept in concepts if (match := self._match(concept, words, forms, at_best))]
            # A remark may make it another quantity: "Weight (with packaging)".
            found = [m for m in found if not (has_remark and m.concept.declaration.type in NUMBERS)]
            if found:
                # "CPU frequency" is as good a name for a frequency under CPU as for a concept with that very label.
                best = min(max(match.closeness for match in found), PADDED)
                return [match for match in found if match.closeness >= best]
        return []

    def _match(self, concept: Concept, words: list[str], forms: list[set[str]], at_best: int) -> Match | None:
        present = set().union(*forms)
        own = [label for label in self._labels[concept] if label <= present]
        parents = {parent: [label for label in self._labels[parent] if label <= present] for parent in concept.parents}
        used = {word for labels in (own, *parents.values()) for label in labels for word in label}
        named = frozenset(parent for parent, labels in parents.items() if labels)
        others = [word for word, form in zip(words, forms, strict=True) if not form & used]
        if not own:
            shared = self._shared[concept]
            return Match(concept, SHORTENED, 0, named) if shared and shared <= present and len(others) == 1 else None
        if not _neutral_words(concept).issuperset(others):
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
def _folded_words(extra_key: str | None = None) -> frozenset[str]:
    extra = vocabulary.words(extra_key) if extra_key else ()
    return frozenset(words_of(" ".join((*vocabulary.words("find.neutral"), *extra))))


def _spellings(concept: Concept) -> list[frozenset[str]]:
    """Each label as a set of words, in any order, then each as one word: `web site` is `website` too."""
    labels = [words_of(label) for label in concept.labels]
    joined = [["".join(words)] for words in labels if len(words) == 2 and all(map(str.isalpha, words))]
    return list(dict.fromkeys(frozenset(words) for words in (*labels, *joined) if words))


def _shared_word(concept: Concept) -> frozenset[str]:
    """The last word of several labels, which a page may print alone: `date` for `release date` and `pub date`."""
    labels = [words_of(label) for label in concept.labels]
    heads = Counter(words[-1] for words in labels if len(words) > 1 and len(words[-1]) > 2)
    return frozenset(word for word, count in heads.most_common(1) if count > 1 and word not in _folded_words())


def _prefilter(word: str) -> str:
    stem = invariant_start(word)
    if stem.isascii():
        # The look-behind comes second, so that `re` can skip to the first letter.
        return f"{stem[0]}(?<![a-z].){stem[1:]}"
    return re.escape(stem if re.match(f"[{UNSPACED}]", stem) else stem[: max(len(stem) - 1, 2)])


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
