"""Where twigs stand among their siblings in the page, which include the empty ones that the tag tree leaves out."""

from collections.abc import Sequence

from ...page.dom import Element
from .twigs import Twig


def places_of(siblings: Sequence[Twig]) -> list[int] | None:
    """Each element's number among its siblings, or the column that a cell starts in. None if they are not siblings."""
    places: dict[Element | None, int] = {}
    place = 0
    for element in siblings[0].node.parent or ():
        if type(element) is Element:
            places[element] = place
            span = element.attr("colspan")
            place += int(span) if span and span.isdecimal() and len(span) < 5 else 1
    try:
        return [places[twig.element] for twig in siblings]
    except KeyError:
        return None
