"""Values with no printed label, in elements that the page's author named after their concept: `itemprop="price"`."""

from collections.abc import Iterator
from itertools import islice

from ...page.dom import Element
from ...spec.vocabulary import word_set
from ...support.patterns import pattern
from ..words import name_words
from .labels import Labels
from .model import Concept
from .page_text import Box
from .vocabulary import Match, Vocabulary

_ATTRIBUTES = ("itemprop", "property", "id", "class")
# How sites whose class names are generated name elements for their own tests.
_TEST_HOOKS = ("data-test", "data-qa", "data-cy", "data-automation")
_PIECES_AFTER_HEADING = 60
_CAPITAL = pattern(r"(?<=[a-z])(?=[A-Z])")
_SCOPE = pattern(r"__|[:/]")


def named_boxes(labels: Labels) -> Iterator[tuple[Box, Match, str]]:
    """Each visible element whose name is a concept's label, with that attribute as it is written."""
    shown, search = labels.shown, labels.vocabulary.markup_prefilter.search
    for attribute in _ATTRIBUTES:
        found: dict[str, list[Match]] = {}
        for element in shown.page.root.select(f"[{attribute}]"):
            names = element.attr(attribute) or ""
            if names not in found:
                possible = names[:200].split() if search(_CAPITAL.sub(" ", names).lower()) else []
                found[names] = [match for name in possible for match in _matches(name, attribute, labels.vocabulary)]
            if found[names] and (box := shown.box_of(element)):
                yield from ((box, match, f'{attribute}="{names}"') for match in found[names])


def boxes_named_by_data(labels: Labels, heading: Box) -> Iterator[tuple[Box, Match, str]]:
    """The same for `data-testid="sku"` and the like. No selector finds those, so only what follows the heading is."""
    shown = labels.shown
    pieces = range(heading.stop, min(heading.stop + _PIECES_AFTER_HEADING, shown.root.stop))
    for box in dict.fromkeys(map(shown.holder, pieces)):
        for attribute in box.element.attrs if type(box.element) is Element else ():
            if attribute.startswith(_TEST_HOOKS):
                name = box.attr(attribute)[:200]
                yield from ((box, match, f'{attribute}="{name}"') for match in _matches(name, "id", labels.vocabulary))


def is_named_after(box: Box, concept: Concept, labels: Labels) -> bool:
    """Whether an element, or the one around it, is named after the concept."""
    return any(
        match.concept is concept
        for holder in islice(box.upward(), 2)
        for attribute in _ATTRIBUTES
        for name in holder.attr(attribute)[:200].split()
        for match in _matches(name, attribute, labels.vocabulary)
    )


def _matches(name: str, attribute: str, vocabulary: Vocabulary) -> list[Match]:
    # In `card__price`, `og:price` and `Summary_lblPrice`, what comes first is only a scope. In `list_price` it is not.
    name = _SCOPE.split(name)[-1]
    if not name.islower():
        name = name.rpartition("_")[2]
    words = [word for word in name_words(name) if word not in word_set("find.holder_words")]
    is_vague = all(word in word_set("find.vague_names") or word in word_set("find.neutral") for word in words)
    return [] if is_vague and attribute in ("id", "class") else vocabulary.markup_matches(words)
