"""A page's visible text as one string of lines, and the elements that each stretch of it lies in."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate, islice

from ...page.document import Page
from ...page.dom import Comment, Element, Node, Text
from ...page.text import BLOCKS, RAISE, UNSHOWN, is_plain, raw_text, tidy
from ...support.patterns import pattern

# Stands for a form's field. A label before one asks for a value; it does not give one.
FIELD = "\ufffc"
CELLS = frozenset({"td", "th"})
_CELL_ROLES = frozenset({"cell", "gridcell", "columnheader", "rowheader"})
_LINE_BREAKING = BLOCKS | CELLS
# What is struck out no longer holds.
_SKIPPED = UNSHOWN | {"del", "s", "strike", "svg"}
_RAISABLE = frozenset({"sup", "sub", "a", "span", "font"})
_FIELDS = frozenset({"input", "select", "textarea"})
_MARGINS = frozenset({"nav", "aside", "footer", "navigation", "complementary", "contentinfo"})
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


class Flow:
    """`text` is rich text with a line for each block, cell and `br`. It is made of *pieces*, one per text node."""

    def __init__(self, page: Page, hidden: frozenset[Element]) -> None:
        self.page, self.hidden = page, hidden.union(page.root.select("[style*=line-through i]"))
        self._has_aria_cells = page.root.select_one("[role=row i]") is not None
        self._raw: list[str] = []
        self._gaps: list[str] = []
        self._nodes: list[Node] = []
        self._gap = ""
        self.holders: list[Box] = []
        self.boxes: dict[Node, Box] = {}
        # The pieces that follow an empty line.
        self.paragraphs: set[int] = set()
        self.root = Box(page.root, "", None, 0)
        self._walk(page.root, self.root, False)
        self.root.stop = len(self._raw)
        self._pieces = tidy(self._raw) if self._raw else []
        gaps = [*self._gaps[1:], ""][: len(self._pieces)]
        joined = list(map(str.__add__, self._pieces, gaps))
        self.text = "".join(joined)
        self.starts = [0, *accumulate(map(len, joined))]
        self.lines = self.text.split("\n")
        self.line_starts = [0, *accumulate(len(line) + 1 for line in self.lines)]
        self._styles: dict[tuple[int, str, str], int] = {}
        self._marginal = {0: False}

    def _walk(self, node: Node, box: Box, preformatted: bool) -> None:
        for child in node:
            if type(child) is Text:
                if preformatted:
                    self._add_lines(child, box)
                else:
                    self._add(child.data, child, box)
            elif type(child) is Element:
                box.count += 1
                tag = child.tag
                if tag in _SKIPPED or child in self.hidden:
                    continue
                if breaks := tag in _LINE_BREAKING or (self._has_aria_cells and child.attr("role") in _CELL_ROLES):
                    if tag == "br" and self._gap == "\n":
                        self.paragraphs.add(len(self._raw))
                    self._gap = "\n"
                inner = Box(child, tag, box, len(self._raw))
                if tag in _FIELDS:
                    self._add("" if inner.attr("type").lower() == "hidden" else f" {FIELD} ", child, inner)
                elif tag in _RAISABLE and (shifted := self._shifted_text(child)):
                    self._add(shifted, child, inner)
                else:
                    self._walk(child, inner, preformatted or tag == "pre")
                    if inner.first == len(self._raw) and tag in ("td", "dd"):
                        self._add(raw_text(child, self.hidden) if _is_picture(child) else "", child, inner)
                if inner.first < len(self._raw):
                    inner.stop = len(self._raw)
                    self.boxes[child] = box.children[inner.place] = inner
                if breaks:
                    self._gap = "\n"

    def _add(self, raw: str, node: Node, box: Box) -> None:
        if not self._gap and raw[:1].isspace():
            self._gap = " "
        if raw and not raw.isspace():
            self._raw.append(raw)
            self._gaps.append(self._gap)
            self._nodes.append(node)
            self.holders.append(box)
            self._gap = " " if raw[-1].isspace() else ""

    def _add_lines(self, node: Text, box: Box) -> None:
        for number, line in enumerate(node.data.split("\n")):
            if number:
                self._gap = "\n"
            self._add(line, node, box)

    def _shifted_text(self, element: Element) -> str:
        """The text of a superscript or a subscript, which may depend on the text before it; else empty."""
        if is_plain(element) or element.select_one(":scope>*>*>*") or len(element.text) > 20:
            return ""
        before = [sibling] if type(sibling := element.previous_sibling) is Text else []
        text = raw_text([*before, element], self.hidden)[sum(len(node.data) for node in before) :]
        return text if element.tag == "sub" or RAISE in text else ""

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
            is_margin = self._marginal[number] or box.tag in _MARGINS or role in _MARGINS
            box.style = number = self._numbered(number, box.tag, role)
            self._marginal[number] = is_margin
        return number

    def _numbered(self, *key: *tuple[int, str, str]) -> int:
        return self._styles.setdefault(key, len(self._styles) + 1)

    def is_marginal(self, box: Box) -> bool:
        """Whether the element lies in a menu, a sidebar or a footer."""
        return self._marginal[self._lineage(box)]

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
