"""The nodes of the tag tree, and their text."""

from __future__ import annotations

from collections.abc import Container, Iterator, Sequence

from ...page.dom import Element, Node, Text
from ...page.text import raw_text

TEXT, LINE = "#text", "#line"
# The letters of a tag string that are not tags.
WORDS, NUMBER = "t", "n"
CELLS = ("td", "th")
_SHAPES_TEXT = ("pre", "sup")
_CHROME_TAGS = frozenset({"nav", "aside", "footer", "header", "menu", "dialog"})
_CHROME_ROLES = frozenset({"navigation", "menu", "menubar", "banner", "contentinfo", "complementary", "tablist"})
LETTERS = {
    tag: chr(0xA1 + number)
    for number, tags in enumerate(
        "a img b,strong i,em span font div p li ul,ol dl dt dd table tbody tr td th h1,h2,h3,h4,h5,h6 article "
        "section blockquote form button time header footer figure pre small #line".split()
    )
    for tag in tags.split(",")
}
LINK, IMAGE, TIME = LETTERS["a"], LETTERS["img"], LETTERS["time"]
_SPACE, _BREAK = Text(" "), Element("br")


class Twig:
    """An element, a text or a line.

    `shape` is its tag string, `size` the length of its text, `linked` how much of that is in links, and `fields`
    how many separate things it shows. `gap` counts the breaks and rules before it, and `is_spaced` says whether
    white space precedes it.
    """

    __slots__ = (
        "classes",
        "element",
        "fields",
        "gap",
        "is_block",
        "is_spaced",
        "kids",
        "linked",
        "node",
        "shape",
        "size",
        "tag",
    )

    def __init__(self, tag: str, node: Node, element: Element | None, kids: Sequence[Twig]) -> None:
        self.tag = tag
        self.node = node
        self.element = element
        self.kids = kids
        self.classes = self.shape = ""
        self.size = self.linked = self.fields = self.gap = 0
        self.is_block = self.is_spaced = False

    def attr(self, name: str) -> str:
        return "" if self.element is None else self.element.attr(name) or ""

    @property
    def is_chrome(self) -> bool:
        """Whether the page itself says that this is not its content."""
        return self.tag in _CHROME_TAGS or self.attr("role") in _CHROME_ROLES

    @property
    def core(self) -> Twig:
        """The twig without the wrappers around it."""
        twig = self
        while len(twig.kids) == 1:
            twig = twig.kids[0]
        return twig


Record = Sequence[Twig]


def walk(twigs: Sequence[Twig]) -> Iterator[Twig]:
    """The twigs and everything in them, in document order."""
    pending = list(twigs[::-1])
    while pending:
        twig = pending.pop()
        yield twig
        pending += twig.kids[::-1]


def first_words(twigs: Sequence[Twig]) -> str:
    twig: Twig | None = None
    while twigs and (twig := next((each for each in twigs if each.size), None)):
        twigs = twig.kids
    return " ".join(twig.node.text.split()) if twig else ""


def text_of(twigs: Sequence[Twig], hidden: Container[Element]) -> str:
    """The raw text of some twigs that follow one another. They themselves count as shown."""
    if len(twigs) == 1:
        inner = twigs[0]
        kids = inner.kids
        while len(kids) == 1 and inner.tag not in _SHAPES_TEXT and kids[0].element not in hidden:
            inner = kids[0]
            kids = inner.kids
        if not kids:
            return inner.node.text if inner.size else ""
        if inner.element is not None and inner.tag not in _SHAPES_TEXT:
            return raw_text(inner.node, hidden)
    return raw_text(_nodes(twigs), hidden)


def _nodes(twigs: Sequence[Twig]) -> list[Node]:
    nodes: list[Node] = []
    for twig in twigs:
        if twig.is_block or twig.is_spaced:
            nodes.append(_BREAK if twig.is_block else _SPACE)
        nodes += _nodes(twig.kids) if twig.element is None and twig.kids else (twig.node,)
    return nodes
