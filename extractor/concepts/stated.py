"""The values that a page states for machines, matched to the model's concepts."""

from collections.abc import Iterator
from functools import partial

from ...page.structured_data import JSON_LD, OPEN_GRAPH, SYNTAXES, Item, StructuredData
from ...spec.vocabulary import word_set
from ..words import name_words, words_of
from .choice import Candidate
from .extraction import ValueExtractor
from .locations import LONGEST_VALUE
from .model import Concept
from .own_items import is_document
from .properties import Property, properties_of
from .vocabulary import EXACT, Vocabulary

# A product with more variants than this has shown by then whether they agree.
_MOST_VALUES = 200


def stated_candidates(
    data: StructuredData, items: list[Item], vocabulary: Vocabulary, extractor: ValueExtractor
) -> dict[Concept, list[list[Candidate]]]:
    """For each concept, and each syntax that states it, the values of the property that names it best."""
    best: dict[Concept, dict[str, tuple[tuple[int, ...], dict[Property, Item]]]] = {}
    for item in items:
        for values in properties_of(item):
            for concept, rank in _concepts(values[0], item, vocabulary):
                by_syntax = best.setdefault(concept, {})
                if item.syntax not in by_syntax or rank > by_syntax[item.syntax][0]:
                    by_syntax[item.syntax] = rank, {}
                best_rank, found = by_syntax[item.syntax]
                if rank == best_rank and len(found) < _MOST_VALUES:
                    found.update(dict.fromkeys(_as_values_of(concept, values, item), item))
    return {
        concept: [
            [_candidate(value, item, concept, data, extractor) for value, item in by_syntax[syntax][1].items()]
            for syntax in SYNTAXES
            if syntax in by_syntax
        ]
        for concept, by_syntax in best.items()
    }


def _concepts(value: Property, item: Item, vocabulary: Vocabulary) -> Iterator[tuple[Concept, tuple[int, ...]]]:
    """Each concept that a property gives a value to, and how well its name and its place fit."""
    model, words = vocabulary.model, name_words(value.name)
    name = " ".join(words)
    if name in word_set("find.title_names") and not value.path:
        # OpenGraph's title is written to be shared, and often has the site's name too.
        if item.syntax == OPEN_GRAPH:
            return
        if model.title:
            yield model.title, (0, EXACT + 1)
    for match in vocabulary.markup_matches(words):
        concept = match.concept
        # A `url` or a `type` may be about anything, unless the model asks for it by that very name.
        if name in word_set("find.vague_names") and words not in map(words_of, (concept.path[-1], concept.labels[0])):
            continue
        parents = [parent for parent in concept.parents if parent is not model.subject]
        named = {step: vocabulary.parts_named(step) for step in (*value.path, *item.types)}
        is_under_parent = not parents or parents[0] in match.parents.union(*named.values())
        if is_under_parent and all(not named[owner].isdisjoint(parents) for owner in value.owners):
            yield concept, (-len(value.path), match.closeness, match.preference)


def _as_values_of(concept: Concept, values: list[Property], item: Item) -> list[Property]:
    """Several authors are one text, as a printed list of them is.

    A text that microdata repeats stays several values, since it may be from a related item that lacks its own scope.
    """
    values = list(dict.fromkeys(values))
    if len(values) > 1 and concept.declaration.type == "string" and (item.syntax == JSON_LD or values[0].is_name):
        return [values[0]._replace(text=", ".join(value.text for value in values))]
    return values


def _candidate(
    value: Property, item: Item, concept: Concept, data: StructuredData, extractor: ValueExtractor
) -> Candidate:
    # A long description is a value, but a pattern or a datatype never runs on so much.
    is_whole = concept.declaration.type == "string" and not concept.pattern
    text = value.text if is_whole else value.text[:LONGEST_VALUE]
    extracted = extractor.extract_stated(text, concept, value.unit, is_exact=value.is_exact)
    source = f"{item.syntax} at {'.'.join((*item.types[:1], *value.path, value.name))}"
    shown = text if not value.unit or value.unit in text else f"{text} {value.unit}"
    position = partial(data.position, item.syntax, value.name, value.text)
    return Candidate(
        shown,
        position,
        extracted,
        source,
        is_coded=value.is_coded,
        is_about_page=is_document(item),
        is_preview=item.syntax == OPEN_GRAPH,
    )
