"""The tag tree: what a page shows, with a shape for every subtree.

As in a browser, the text and inline elements between two breaks form one *line*, so that records written as
`<a>…</a><br>text<br>` are made of siblings like any others. What shows nothing is left out, and only leaves a `gap`.
"""

from collections.abc import Sequence

from ...convention.datatypes.recognition import is_amount
from ...page.document import Page
from ...page.dom import Element, Node
from ...page.text import BLOCK, CELL, CONTROL, STRUCK_OUT, Walker, unmarked
from .nodes import IMAGE, LETTERS, LINE, NUMBER, TEXT, WORDS, TagNode

# Comparing the start of two subtrees is enough, and keeps deep pages linear.
_MAX_SHAPE = 120
_FORMATTING = frozenset("b strong i em u font small big tt mark nobr".split())
_MAY_STATE = frozenset({"meta", "link", "span", "div", "i", "p"})
_OTHER = "?"


def tag_tree(page: Page) -> TagNode:
    return _Builder(page).tree()


class _Builder:
    """Listens to the walker, and makes each element's node when it ends."""

    def __init__(self, page: Page) -> None:
        self._page, self._struck = page, set(page.root.select(STRUCK_OUT))
        self._parts: list[str] = []
        # The open element's children so far. Breaks and empty blocks are among them, with no shape.
        self._children: list[TagNode] = []
        self._has_blocks = False
        # The same for each element around it, with the part at which its open child starts.
        self._outer: list[tuple[list[TagNode], bool, int]] = []

    def tree(self) -> TagNode:
        walker = Walker(self._page.hidden, self)
        self._parts = parts = walker.parts
        walker.walk(self._page.root)
        for index in walker.alts:
            parts[index] = ""  # an alt text gets a column of its own
        return _measured(TagNode("html", self._page.root, None, _lines(self._children), parts, 0, len(parts)))

    def text(self, node: Node, data: str, is_preformatted: bool = False) -> None:
        if words := data.strip():
            size = len(" ".join(words.split()) if "  " in words else words)
            shape = NUMBER if size < 28 and not words[0].isalpha() and is_amount(words) else WORDS
            stop = len(self._parts)
            self._children.append(TagNode(TEXT, node, None, (), self._parts, stop - 1, stop, shape, size, 0, 1))

    def enter(self, element: Element, tag: str, display: str) -> None:
        self._outer.append((self._children, self._has_blocks, len(self._parts)))
        self._children, self._has_blocks = [], False

    def leave(self, element: Element, tag: str, display: str, own_text: str | None) -> None:
        children, holds_blocks, parts = self._children, self._has_blocks, self._parts
        siblings, has_blocks, start = self._outer.pop()
        if own_text and tag != "img" and display != CONTROL:
            children = self._replaced_children(element, own_text, start)
        is_block = holds_blocks or display in (BLOCK, CELL)
        self._children, self._has_blocks = siblings, has_blocks or is_block
        if holds_blocks and tag in _FORMATTING:
            siblings += children  # left unclosed, these would nest each record inside the one before
            return
        node = TagNode(tag, element, element, _lines(children) if holds_blocks else children, parts, start, len(parts))
        if node.children:
            _measured(node)
        elif (tag == "img" and not _is_spacer(element)) or (tag in _MAY_STATE and stated_value(element)):
            node.shape, node.field_count = IMAGE if tag == "img" else NUMBER, 1
        elif not is_block:
            return
        node.is_block, node.is_struck, node.classes = is_block, element in self._struck, element.attr("class") or ""
        siblings.append(node)

    def _replaced_children(self, element: Element, own_text: str, start: int) -> list[TagNode]:
        """The text that an element shows in place of its children, in the link that it holds, if any."""
        self.text(element, unmarked(own_text))
        for text in self._children:
            text.start = start
            if (link := element.select_one("a[href]")) is not None:
                return [_measured(TagNode("a", link, link, [text], text.parts, start, text.stop))]
        return self._children


def stated_value(element: Element) -> str:
    """What an element with no text says in an attribute, as a row of drawn stars says its rating."""
    if element.attr("itemprop"):
        return element.attr("content") or element.attr("href") or ""
    label = element.attr("aria-label") or element.attr("title") or ""
    return label if label and any(map(str.isdigit, label[:40])) else ""


def _is_spacer(image: Element) -> bool:
    return image.attr("width") in ("0", "1", "2") or image.attr("height") in ("0", "1", "2")


def _lines(children: Sequence[TagNode]) -> list[TagNode]:
    """The blocks that show something, and a line for each run of inline nodes between them."""
    units: list[TagNode] = []
    run: list[TagNode] = []
    gap = 0
    for child in children:
        if not child.is_block:
            run.append(child)
            continue
        ends_line = bool(run)
        if run:
            units.append(line_of(run, gap))
            run, gap = [], 0
        if child.shape:
            child.gap, gap = gap, 0
            units.append(child)
        elif child.tag != "br" or not ends_line:
            gap += 1
    return [*units, line_of(run, gap)] if run else units


def line_of(run: Sequence[TagNode], gap: int = 0) -> TagNode:
    first = run[0]
    line = TagNode(LINE, first.dom, None, run, first.parts, first.start, run[-1].stop)
    line.is_block, line.gap = True, gap
    return _measured(line)


def _measured(node: TagNode) -> TagNode:
    """The node, with its shape and sizes worked out from its children's."""
    children = node.children
    if len(children) == 1:
        only = children[0]
        shape, size, linked, fields = only.shape, only.size, only.link_size, only.field_count
    else:
        shape, size, linked, fields = _sum(children)
    node.shape = LETTERS.get(node.tag, _OTHER) + shape[:_MAX_SHAPE]
    node.size = size
    node.field_count = fields
    node.link_size = size if node.tag == "a" and node.attr("href") else linked
    return node


def _sum(children: Sequence[TagNode]) -> tuple[str, int, int, int]:
    is_prose = bool(children) and not children[0].is_block and TEXT in [child.tag for child in children]
    shape = last = ""
    size = linked = fields = 0
    for child in children:
        size += child.size
        linked += child.link_size
        part = child.shape
        if is_prose and child.size and not child.link_size:
            # Highlighted search terms and emphasis say nothing about a record's structure.
            part = WORDS if shape else part[-1]
            fields += part != last
        else:
            fields += child.field_count
        # A repeat counts once, so that records with lists of different lengths look alike.
        if part != last and len(shape) < _MAX_SHAPE:
            shape += part
        last = part
    return shape, size, linked, fields
