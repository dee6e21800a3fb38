"""Selecting by CSS, among the elements that a page shows."""

from collections.abc import Sequence

from ...page.document import Page
from ...page.dom import Element, Node, SelectorSyntaxError
from ...page.text import UNSHOWN
from ...support.errors import KootableError

_UNSHOWN = UNSHOWN - {"noscript"}


def require_selector(selector: str, place: str) -> None:
    try:
        Element("p").matches(selector)
    except SelectorSyntaxError as error:
        raise KootableError(f"{place}: {error}") from None


def shown(page: Page, selector: str) -> list[Element]:
    """The matches that are not hidden, nor inside anything that is."""
    hidden, verdicts = page.hidden, dict[Node | None, bool]()

    def is_shown(element: Element) -> bool:
        if (parent := element.parent) not in verdicts:
            around = (node for node in element.ancestors if type(node) is Element)
            verdicts[parent] = not any(node in hidden or node.tag in _UNSHOWN for node in around)
        return verdicts[parent] and element not in hidden

    return [*filter(is_shown, page.root.select(selector))]


def outermost(elements: Sequence[Element]) -> list[Element]:
    """Those that lie in none of the others."""
    others = set(elements)
    return [element for element in elements if others.isdisjoint(element.ancestors)]


def common_ancestor(first: Node, last: Node) -> Node:
    around = set(last.ancestors)
    return next(node for node in first.ancestors if node in around)
