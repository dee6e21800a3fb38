"""The value of a concept that says, with a `selector`, where it is."""

from functools import partial

from ...page.dom import Element
from ...page.text import rich_text
from .choice import Candidate, Choice
from .extraction import ValueExtractor
from .locations import LONGEST_VALUE
from .model import Concept
from .page_text import PageText

_URL_ATTRIBUTES = frozenset({"href", "src", "action", "poster", "cite"})
_MOST_ELEMENTS = 200


def selected(concept: Concept, shown: PageText, extractor: ValueExtractor) -> Choice:
    """The elements that a selector matches must agree. Hidden ones count only if no other matches."""
    page = shown.page
    elements = page.root.select(concept.selector)[:_MOST_ELEMENTS]
    if not concept.attribute:
        elements = [element for element in elements if shown.box_of(element)] or elements
    found = []
    for element in elements:
        if text := _text(element, concept.attribute, shown):
            is_whole = concept.declaration.type == "string" and not concept.pattern
            text = text if is_whole else text[:LONGEST_VALUE]
            extracted = extractor.extract_stated(text, concept, "", is_exact=bool(concept.attribute))
            found.append(Candidate(text, partial(page.position, element), extracted, f"selector {concept.selector!r}"))
    fitting = [each for each in found if not each.extracted.fault] or found
    for other in fitting[1:]:
        if other.extracted.value != fitting[0].extracted.value:
            return Choice(None, other, "is one of several values that the selector matches, so none is taken")
    return Choice(fitting[0] if fitting else None)


def _text(element: Element, attribute: str, shown: PageText) -> str:
    if attribute:
        text = " ".join((element.attr(attribute) or "").split())
        return shown.page.resolve(text) if text and attribute in _URL_ATTRIBUTES else text
    if box := shown.box_of(element):
        return shown.text_of(box)
    return rich_text(element, shown.page.hidden, shown.page.styles)
