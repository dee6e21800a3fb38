"""A page's visible text as one string of lines, and the elements that each stretch of it lies in."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate, islice

from ...page.document import Page
from ...page.dom import Comment, Element, Node, Text
from ...page.text import BLOCK, BLOCKS, CELL, CELLS, CONTROL, IMAGE, INLINE, STRUCK_OUT, Walker, raw_text, tidy
from ...support.patterns import pattern

# Stands for a form's field. A label before one asks for a value; it does not give one.
FIELD = "\ufffc"
_CELL_ROLES = frozenset({"cell", "gridcell", "columnheader", "rowheader"})
_LINE_BREAKING = BLOCKS | CELLS
_BOILERPLATE = frozenset({"nav", "aside", "footer", "navigation", "complementary", "contentinfo"})
_FIRST_WORD = pattern(r"\w{1,20}")
_LINES_IN_A_TAG = 30

Span = tuple[int, int]


class Box:
    """An element that shows text, from piece `first` up to piece `stop`.

    It is child number `place` of its parent's `count` child elements: one step of a tag path.
    """

    __slots__ = ("children", "count", "element", "first", "parent", "place", "stop", "style", "tag")

    def __init__(self, element: Node, tag: str, parent: Box | None, first: int) -> None:
        self.element, self.tag, self.parent, self.first, self.stop = element, tag, parent, first, first
        self.count: int = 0
        self.place = parent.count if parent else 1
        self.style = 0
        self.children: dict[int, Box] = {}

    def upward(self) -> Iterator[Box]:
        box: Box | None = self
        while box:
            yield box
            box = box.parent

    def attr(self, name: str) -> str:
        return (self.element.attr(name) or "") if type(self.element) is Element else ""

    @property
    def is_cell(self) -> bool:
        return self.tag in CELLS or self.attr("role") in _CELL_ROLES

    @property
    def block(self) -> Box:
        return next((box for box in self.upward() if box.tag in _LINE_BREAKING), self)

    @property
    def is_link(self) -> bool:
        return any(box.tag == "button" or (box.tag == "a" and not box.attr("name")) for box in islice(self.upward(), 4))


class _Builder:
    """Listens to the walker. It keeps each text that is not blank as a piece, with the gap before it."""

    def __init__(self, page: Page, hidden: frozenset[Element]) -> None:
        self._hidden = hidden
        self._has_aria_cells = page.root.select_one("[role=row i]") is not None
        self.raw: list[str] = []
        self.gaps: list[str] = []
        self.nodes: list[Node] = []
        self.holders: list[Box] = []
        self.boxes: dict[Node, Box] = {}
        self.paragraphs: set[int] = set()
        self._gap = ""
        self.root = self._box = Box(page.root, "", None, 0)

    def text(self, node: Node, data: str, is_preformatted: bool = False) -> None:
        if is_preformatted:
            for number, line in enumerate(data.split("\n")):
                self._gap = "\n" if number else self._gap
                self.text(node, line)
        elif data.isspace():
            self._gap = self._gap or " "
        elif data:
            self.raw.append(data)
            self.gaps.append(self._gap or (" " if data[0].isspace() else ""))
            self.nodes.append(node)
            self.holders.append(self._box)
            self._gap = " " if data[-1].isspace() else ""

    def enter(self, element: Element, tag: str, display: str) -> None:
        if tag == "br" and self._gap == "\n":
            self.paragraphs.add(len(self.raw))
        if display != INLINE or self._has_aria_cells:
            self._set_apart(element, display)
        self._box.count += 1
        self._box = Box(element, tag, self._box, len(self.raw))

    def leave(self, element: Element, tag: str, display: str, own_text: str | None) -> None:
        box = self._box
        if display == CONTROL:
            self.text(element, "" if box.attr("type").lower() == "hidden" else FIELD)
        elif own_text and display != IMAGE:
            self.text(element, own_text)
        elif tag in ("td", "dd") and box.first == len(self.raw) and _is_picture(element):
            self.text(element, raw_text(element, self._hidden))  # an alt text counts only where it is the whole value
        self._box = box.parent or box
        if box.first < len(self.raw):
            box.stop = len(self.raw)
            self.boxes[element] = self._box.children[box.place] = box
        if display != INLINE or self._has_aria_cells:
            self._set_apart(element, display)

    def _set_apart(self, element: Element, display: str) -> None:
        if display in (BLOCK, CELL) or (self._has_aria_cells and element.attr("role") in _CELL_ROLES):
            self._gap = "\n"
        elif display not in (INLINE, IMAGE):
            self._gap = self._gap or " "


class PageText:
    """`text` is rich text with a line for each block, cell and `br`. It is made of *pieces*, one per text node.

    `holders` has the element around each piece, and `paragraphs` the pieces that follow an empty line.
    """

    def __init__(self, page: Page, hidden: frozenset[Element]) -> None:
        hidden = hidden.union(page.root.select(STRUCK_OUT))  # what is struck out no longer holds
        built = _Builder(page, hidden)
        Walker(hidden, built).walk(page.root)
        self.page, self.root, self.boxes = page, built.root, built.boxes
        self.holders, self.paragraphs, self._raw, self._nodes = built.holders, built.paragraphs, built.raw, built.nodes
        self.root.stop = len(self._raw)
        self._pieces = tidy(self._raw) if self._raw else []
        joined = list(map(str.__add__, self._pieces, [*built.gaps[1:], ""]))
        self.text = "".join(joined)
        self.starts = [0, *accumulate(map(len, joined))]
        self.lines = self.text.split("\n")
        self.line_starts = [0, *accumulate(len(line) + 1 for line in self.lines)]
        self._styles: dict[tuple[int, str, str], int] = {}
        self._in_boilerplate = {0: False}

    def piece_at(self, offset: int) -> int:
        return min(bisect_right(self.starts, offset), len(self.holders)) - 1

    def piece_text(self, offset: int) -> str:
        return self._pieces[self.piece_at(offset)]

    def box_at(self, offset: int) -> Box:
        return self.holders[self.piece_at(offset)]

    def line_at(self, offset: int) -> int:
        return bisect_right(self.line_starts, offset) - 1

    def line_span(self, line: int) -> Span:
        return self.line_starts[line], self.line_starts[line + 1] - 1

    def span(self, box: Box) -> Span:
        return self.starts[box.first], self.starts[box.stop - 1] + len(self._pieces[box.stop - 1])

    def lines_of(self, box: Box) -> range:
        start, end = self.span(box)
        return range(self.line_at(start), self.line_at(end) + 1)

    def outermost(self, start: int, end: int) -> Box | None:
        """The largest element that starts at `start` and holds nothing past `end`."""
        found = None
        for box in self.box_at(start).upward():
            first, last = self.span(box)
            if first < start or last > end or box is self.root:
                break
            found = box
        return found

    def style(self, box: Box) -> int:
        """A number shared by elements that have the same tags all the way up, and the same class."""
        return self._numbered(self._lineage(box), "", box.attr("class"))

    def _lineage(self, box: Box) -> int:
        unnumbered = []
        while box.parent and not box.style:
            unnumbered.append(box)
            box = box.parent
        number = box.style
        for box in reversed(unnumbered):
            role = box.attr("role")
            is_margin = self._in_boilerplate[number] or box.tag in _BOILERPLATE or role in _BOILERPLATE
            box.style = number = self._numbered(number, box.tag, role)
            self._in_boilerplate[number] = is_margin
        return number

    def _numbered(self, *key: *tuple[int, str, str]) -> int:
        return self._styles.setdefault(key, len(self._styles) + 1)

    def is_boilerplate(self, box: Box) -> bool:
        """Whether the element lies in a menu, a sidebar or a footer."""
        return self._in_boilerplate[self._lineage(box)]

    def position(self, offset: int) -> tuple[int, int]:
        """The line of the source that a character is on, and the column of the tag before it or else 1."""
        piece = self.piece_at(offset)
        node, raw = self._nodes[piece], self._raw[piece]
        word = _FIRST_WORD.search(self.text, offset, offset + 40)
        words_before = len(self.text[self.starts[piece] : offset + 1].split()) - 1
        rest = raw.split(maxsplit=max(words_before, 0))[-1]
        breaks = raw.count("\n", 0, len(raw) - len(rest))
        while piece and self._nodes[piece - 1] is node:  # a line of a `pre`
            piece, breaks = piece - 1, breaks + 1
        (line, column), more = _tag_before(node)
        # The tree does not tell of line ends inside tags, so the source has the last word.
        first = line + breaks + more
        nearby = self._source_lines[first - 1 : first + _LINES_IN_A_TAG]
        found = first + next((n for n, text in enumerate(nearby) if word and word[0] in text), 0)
        return found, column + 1 if found == line else 1

    @cached_property
    def _source_lines(self) -> list[str]:
        return self.page.text.split("\n")


def _is_picture(cell: Element) -> bool:
    return cell.select_one("img[alt]") is not None and cell.select_one("td,dd") is None


def _tag_before(node: Node) -> tuple[tuple[int, int], int]:
    """The position of the last start tag before a node, and the line ends in the text between them."""
    breaks = 0
    while not node.position:
        if (before := node.previous_sibling) is not None:
            while type(before) is Element and (children := before.children):
                before = children[-1]
            breaks += before.data.count("\n") if isinstance(before, Text | Comment) else 0
        elif (before := node.parent) is None:
            return (1, 0), breaks
        node = before
    return node.position, breaks
