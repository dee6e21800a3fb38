"""Values with no printed label, in elements that the page's author named after their concept: `itemprop="price"`."""

from collections.abc import Iterator
from itertools import islice

from ...spec.vocabulary import word_set
from ...support.patterns import pattern
from .labels import Labels
from .model import Concept
from .page_text import Box
from .vocabulary import SHORTENED, Match

_ATTRIBUTES = ("itemprop", "property", "id", "class")
_NAME_WORD = pattern(r"[A-Z]?[a-z]++|[A-Z]++(?![a-z])|[A-Z]|\d++")
_CAPITAL = pattern(r"(?<=[a-z])(?=[A-Z])")
_SCOPE = pattern(r"__|[:/]")


def named_boxes(labels: Labels) -> Iterator[tuple[Box, Match, str]]:
    """Each visible element whose name is a concept's label, with that attribute as it is written."""
    shown, search = labels.shown, labels.vocabulary.prefilter.search
    for attribute in _ATTRIBUTES:
        found: dict[str, list[Match]] = {}
        for element in shown.page.root.select(f"[{attribute}]"):
            names = element.attr(attribute) or ""
            if names not in found:
                possible = names[:200].split() if search(_CAPITAL.sub(" ", names).lower()) else []
                found[names] = [match for name in possible for match in _matches(name, attribute, labels)]
            if found[names] and (box := shown.box_of(element)):
                yield from ((box, match, f'{attribute}="{names}"') for match in found[names])


def is_named_after(box: Box, concept: Concept, labels: Labels) -> bool:
    """Whether an element, or the one around it, is named after the concept."""
    return any(
        match.concept is concept
        for holder in islice(box.upward(), 2)
        for attribute in _ATTRIBUTES
        for name in holder.attr(attribute)[:200].split()
        for match in _matches(name, attribute, labels)
    )


def _matches(name: str, attribute: str, labels: Labels) -> list[Match]:
    # In `card__price`, `og:price` and `Summary_lblPrice`, what comes first is only a scope. In `list_price` it is not.
    name = _SCOPE.split(name)[-1]
    if not name.islower():
        name = name.rpartition("_")[2]
    words = [word for word in _NAME_WORD.findall(name) if word.lower() not in word_set("find.holder_words")]
    if attribute in ("id", "class") and word_set("find.vague_names").issuperset(word.lower() for word in words):
        return []
    matches = labels.vocabulary.matches(" ".join(words))
    return [match for match in matches if match.closeness > SHORTENED and match.concept.has_value]
