"""The nodes of the tag tree."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field

from ...page.dom import Element, Node
from ...page.grid import parse_span
from ...page.rich import unmarked

TEXT, LINE, LIST = "#text", "#line", "#list"
# A shape has a letter for each tag, and these for texts.
WORDS, NUMBER = "t", "n"
LETTERS = {
    tag: chr(0xA1 + number)
    for number, tags in enumerate(
        "a img b,strong i,em span font div p li ul,ol dl dt dd table tbody tr td th h1,h2,h3,h4,h5,h6 article "
        "section blockquote form button time header footer figure pre small #line".split()
    )
    for tag in tags.split(",")
}
LINK, IMAGE, TIME = LETTERS["a"], LETTERS["img"], LETTERS["time"]
_BOILERPLATE_TAGS = frozenset({"nav", "aside", "footer", "header", "menu", "dialog"})
_BOILERPLATE_ROLES = frozenset({"navigation", "menu", "menubar", "banner", "contentinfo", "complementary", "tablist"})


@dataclass(slots=True, eq=False)
class TagNode:
    """An element, a text, or a line of texts and inline elements."""

    tag: str
    # Where it starts in the page. `element` is the same, or None for a text or a line.
    dom: Node
    element: Element | None
    children: Sequence[TagNode]
    # Its text is `parts[start:stop]`, of the whole page's parts.
    parts: list[str] = field(repr=False)
    start: int
    stop: int
    # MDR's tag string: a letter for each tag and text in it.
    shape: str = ""
    # The length of its text, and of the part that is in links.
    size: int = 0
    link_size: int = 0
    # How many separate things it shows.
    field_count: int = 0
    classes: str = ""
    is_block: bool = False
    is_struck: bool = False
    # The number of empty lines and rules before it.
    gap: int = 0

    def attr(self, name: str) -> str:
        return "" if self.element is None else self.element.attr(name) or ""

    @property
    def text(self) -> str:
        """Its text with no markup, for judging it by; `raw_text` gives values."""
        return unmarked("".join(self.parts[self.start : self.stop])).strip()

    def raw_text(self, omitted: Collection[TagNode] = ()) -> str:
        """Its rich text before `tidy`, less that of the `omitted` descendants."""
        if not omitted:
            inner = self.innermost  # which leaves out a form's field beside a lone value
            return "".join(self.parts[inner.start : inner.stop])
        kept: list[str] = []
        start = self.start
        for node in topmost(self.children, omitted.__contains__):
            kept += *self.parts[start : node.start], " "
            start = node.stop
        return "".join(kept + self.parts[start : self.stop])

    @property
    def is_boilerplate(self) -> bool:
        """Whether the page itself says that this is not its content."""
        return self.tag in _BOILERPLATE_TAGS or self.attr("role") in _BOILERPLATE_ROLES

    @property
    def is_main(self) -> bool:
        return self.tag == "main" or (self.tag in ("div", "section") and self.attr("role") == "main")

    @property
    def innermost(self) -> TagNode:
        """The node without the wrappers around it."""
        node = self
        while len(node.children) == 1:
            node = node.children[0]
        return node


Record = Sequence[TagNode]


def descendants(nodes: Sequence[TagNode]) -> Iterator[TagNode]:
    """The nodes and everything in them, in document order."""
    pending = list(nodes[::-1])
    while pending:
        node = pending.pop()
        yield node
        pending += node.children[::-1]


def topmost(nodes: Sequence[TagNode], is_wanted: Callable[[TagNode], bool], least_fields: int = 2) -> Iterator[TagNode]:
    """Among the nodes and their descendants, the wanted ones that lie in no other, in document order."""
    pending = list(nodes[::-1])
    while pending:
        node = pending.pop()
        if node.field_count < least_fields:
            continue
        if is_wanted(node):
            yield node
        else:
            pending += node.children[::-1]


def first_words(nodes: Sequence[TagNode]) -> str:
    node: TagNode | None = None
    while nodes and (node := next((each for each in nodes if each.size), None)):
        nodes = node.children
    return " ".join(node.text.split()) if node else ""


def places_of(siblings: Sequence[TagNode]) -> list[int] | None:
    """Each element's number among its siblings, empty ones included, or the column that a cell starts in.

    None if they are not siblings in the page.
    """
    places: dict[Element | None, int] = {}
    place = 0
    for element in siblings[0].dom.parent or ():
        if type(element) is Element:
            places[element] = place
            place += parse_span(element.attr("colspan")) or 1
    try:
        return [places[node.element] for node in siblings]
    except KeyError:
        return None
