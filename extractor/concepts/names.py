"""Values with no printed label, in elements that the page's author named after their concept: `itemprop="price"`."""

from collections.abc import Iterator

from ...page.dom import Element
from ...page.patterns import pattern
from .flow import Box
from .labels import Labels
from .vocabulary import EXACT, Match
from .words import folded

_ATTRIBUTES = ("itemprop", "property", "id", "class")
_NAME_WORD = pattern(r"[A-Z]?[a-z]++|[A-Z]++(?![a-z])|[A-Z]|\d++")
# Programmers end a name with these to say that the element holds the thing itself.
_HOLDERS = frozenset({"text", "txt", "value", "val", "data", "content"})


def named_boxes(labels: Labels) -> Iterator[tuple[Box, Match, str]]:
    """Each visible element whose name is a concept's label, with that attribute as it is written."""
    flow, search = labels.flow, labels.vocabulary.cue.search
    found: dict[str, list[Match]] = {}
    for attribute in _ATTRIBUTES:
        for element in flow.page.root.select(f"[{attribute}]"):
            names = element.attr(attribute) or ""
            if names not in found:
                words = [_NAME_WORD.findall(name) for name in names[:200].split()]
                found[names] = [m for name in words if search(folded(" ".join(name))) for m in _matches(name, labels)]
            if found[names] and type(element) is Element and (box := flow.boxes.get(element)):
                yield from ((box, match, f'{attribute}="{names}"') for match in found[names])


def _matches(words: list[str], labels: Labels) -> list[Match]:
    if words[-1].lower() in _HOLDERS:
        words = words[:-1]
    matches = labels.vocabulary.matches(" ".join(words))
    return [match for match in matches if match.closeness == EXACT and match.concept.has_value]
