"""The tag tree: what a page shows, with a shape for every subtree.

As in a browser, the text and inline elements between two breaks form one *line*, so that records written as
`<a>…</a><br>text<br>` are made of siblings like any others. What shows nothing is left out, and only leaves a `gap`.
"""

from collections.abc import Sequence

from ...convention.datatypes.recognition import is_amount
from ...page.document import Page
from ...page.dom import Element, Node, Text
from ...page.rich import unmarked
from ...page.text import CONTROLS, LINE_BREAKING, STRUCK_OUT, Walker
from .nodes import IMAGE, LETTERS, LINE, LINK, NUMBER, TEXT, WORDS, TagNode

# Comparing the start of two subtrees is enough, and keeps deep pages linear.
_MAX_SHAPE = 120
_FORMATTING = frozenset("b strong i em u font small big tt mark nobr".split())
_MAY_STATE = frozenset({"meta", "link", "span", "div", "i", "p"})
_OTHER = "?"


def tag_tree(page: Page, elements: Sequence[Element] | None = None) -> TagNode:
    """The tree of the whole page, or one whose root has just these elements as its children."""
    builder = _Builder(page)
    walker = Walker(page.hidden, builder, styles=page.styles)
    builder.parts = walker.parts
    children = _lines(walker.walk(page.root)) if elements is None else [n for n in walker.walk(elements) if n.shape]
    return TagNode("html", page.root, None, children, walker.parts, 0, len(walker.parts), *_measures("html", children))


class _Builder:
    """Makes a node of each text and element. Breaks and empty blocks have no shape, and only leave gaps."""

    def __init__(self, page: Page) -> None:
        self._struck = set(page.root.select(STRUCK_OUT))
        self.parts: list[str] = []

    def add_text(self, siblings: list[TagNode], source: Node, text: str) -> None:
        words = text.strip() if type(source) is Text else unmarked(text)
        size = len(" ".join(words.split()) if "  " in words else words)
        shape = NUMBER if size < 28 and not words[:1].isalpha() and is_amount(words) else WORDS
        stop = len(self.parts)
        siblings.append(TagNode(TEXT, source, None, (), self.parts, stop - 1, stop, shape, size, 0, 1))

    def add_element(
        self, siblings: list[TagNode], element: Element, tag: str, start: int, children: list[TagNode]
    ) -> None:
        is_block = tag in LINE_BREAKING
        for child in children:
            if child.is_block:
                if tag in _FORMATTING:
                    siblings += children  # left unclosed, these would nest each record inside the one before
                    return
                is_block, children = True, _lines(children)
                break
        if children and tag not in CONTROLS:
            if children[0].dom is element and (link := element.select_one("a[href]")):
                children, marked = [], children  # a raised mark keeps its link
                self.add_element(children, link, "a", start, marked)
            shape, size, link_size, fields = _measures(tag, children)
        elif (tag == "img" and not _is_spacer(element)) or (tag in _MAY_STATE and stated_value(element)):
            shape, size, link_size, fields = IMAGE if tag == "img" else NUMBER, 0, 0, 1
        elif tag == "a" and _is_icon_link(element):
            shape, size, link_size, fields = LINK + IMAGE, 0, 0, 1
        elif is_block:
            shape, size, link_size, fields = "", 0, 0, 0
        else:
            return
        if tag == "a" and element.attr("href"):
            link_size = size
        parts, classes = self.parts, element.attr("class") or ""
        node = TagNode(tag, element, element, children, parts, start, len(parts), shape, size, link_size, fields)
        node.classes, node.is_block, node.is_struck = classes, is_block, element in self._struck
        siblings.append(node)


def stated_value(element: Element) -> str:
    """What an element with no text says in an attribute, as a row of drawn stars says its rating."""
    if element.attr("itemprop"):
        return element.attr("content") or element.attr("href") or ""
    label = element.attr("aria-label") or element.attr("title") or ""
    return label if label and any(map(str.isdigit, label[:40])) else ""


def _is_icon_link(link: Element) -> bool:
    """Whether a link that shows no text or image leads to another page, and has something for a style sheet to draw."""
    href = link.attr("href") or "#"
    return href[0] != "#" and not href.startswith("javascript:") and (len(link) > 0 or bool(link.attr("class")))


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
    line = TagNode(LINE, first.dom, None, run, first.parts, first.start, run[-1].stop, *_measures(LINE, run))
    line.is_block, line.gap = True, gap
    return line


def _measures(tag: str, children: Sequence[TagNode]) -> tuple[str, int, int, int]:
    """The shape, size, link size and field count of a node with these children."""
    letter = LETTERS.get(tag, _OTHER)
    if len(children) == 1:
        only = children[0]
        return letter + only.shape[:_MAX_SHAPE], only.size, only.link_size, only.field_count
    is_prose = bool(children) and not children[0].is_block and TEXT in [child.tag for child in children]
    shape = last = ""
    size = link_size = fields = 0
    for child in children:
        size += child.size
        link_size += child.link_size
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
    return letter + shape[:_MAX_SHAPE], size, link_size, fields
