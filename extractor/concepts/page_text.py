"""A page's visible text as one string of lines, and the elements that each stretch of it lies in."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate, islice

from ...page.document import Page
from ...page.dom import Comment, Element, Node, Text, child_elements
from ...page.rich import BREAK, tidy
from ...page.styles import STRUCK
from ...page.text import CELLS, CONTROLS, LINE_BREAKING, STRUCK_OUT, Walker, raw_text
from ...support.patterns import pattern

# Stands for a form's field. A label before one asks for a value; it does not give one.
FIELD = "\ufffc"
_CELL_ROLES = frozenset({"cell", "gridcell", "columnheader", "rowheader"})
_BOILERPLATE = frozenset({"nav", "aside", "footer", "navigation", "complementary", "contentinfo"})
_FIRST_WORD = pattern(r"\w{1,20}")
_LINES_IN_A_TAG = 30

Span = tuple[int, int]


class Box:
    """An element that shows text, from piece `first` up to piece `stop`.

    It is child number `place` of its parent's `count` child elements: one step of a tag path.
    """

    def __init__(self, element: Node, parent: Box | None, extent: Span, shown: PageText) -> None:
        self.element, self.parent, (self.first, self.stop), self._shown = element, parent, extent, shown
        self.tag = element.tag if type(element) is Element else ""
        self.block: Box = self if parent is None or self.tag in LINE_BREAKING else parent.block
        self.style = 0

    @cached_property
    def _places(self) -> dict[Node, int]:
        return {child: place for place, child in enumerate(child_elements(self.element), 1)}

    @cached_property
    def children(self) -> dict[int, Box]:
        return {place: box for child, place in self._places.items() if (box := self._shown.box_of(child))}

    @property
    def place(self) -> int:
        return self.parent._places[self.element] if self.parent else 1

    @property
    def count(self) -> int:
        return len(self._places)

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
    def link(self) -> Box | None:
        """The link that it lies in."""
        return next((box for box in islice(self.upward(), 4) if box.tag == "a" and box.attr("href")), None)

    @property
    def is_link(self) -> bool:
        return any(box.tag == "button" or (box.tag == "a" and not box.attr("name")) for box in islice(self.upward(), 4))


class PageText:
    """`text` is rich text with a line for each block, cell and `br`. It is made of *pieces*, one per text node.

    It is its walker's builder. `paragraphs` are the pieces that follow an empty line.
    """

    def __init__(self, page: Page, hidden: frozenset[Element]) -> None:
        # A struck-out value no longer holds.
        struck = [element for element, mark in page.styles.marked.items() if mark == STRUCK]
        self.page, self._hidden = page, hidden.union(struck, page.root.select(STRUCK_OUT))
        self._has_aria_cells = page.root.select_one("[role=row i]") is not None
        # Each piece as it is written, the text or element that it comes from, and the gap before it.
        self._raw: list[str] = []
        self._sources: list[Node] = []
        self._gaps: list[str] = []
        self._extents: dict[Node, Span] = {}
        self.paragraphs: set[int] = set()
        walker = Walker(self._hidden, self, styles=page.styles)
        self._parts, self._parts_seen = walker.parts, 0
        walker.walk(page.root)
        self._pieces = tidy(self._raw) if self._raw else []
        joined = list(map(str.__add__, self._pieces, [*self._gaps[1:], ""]))
        self.text = "".join(joined)
        self.starts = [0, *accumulate(map(len, joined))]
        self.lines = self.text.split("\n")
        self.line_starts = [0, *accumulate(len(line) + 1 for line in self.lines)]
        self.root = Box(page.root, None, (0, len(self._raw)), self)
        self._boxes: dict[Node | None, Box] = {page.root: self.root}
        self._styles: dict[tuple[int, str, str], int] = {}
        self._in_boilerplate = {0: False}

    def add_text(self, siblings: list[int], source: Node, text: str) -> None:
        raw, between = self._raw, "".join(self._parts[self._parts_seen : -1])
        if type(source) is Element and text[0] in ".," and raw and FIELD not in raw[-1]:
            raw[-1] = self._parts[self._parts_seen - 1] or raw[-1]  # in `24€⁹⁹`, the walker has moved the currency
        is_spaced = between or text[0].isspace() or (raw and raw[-1][-1].isspace())
        self._gaps.append("\n" if BREAK in between else " " if is_spaced else "")
        self._parts_seen = len(self._parts)
        self._sources.append(source)
        siblings.append(len(raw))
        raw.append(text)

    def add_element(self, siblings: list[int], element: Element, tag: str, start: int, children: list[int]) -> None:
        """`children` and `siblings` have the first piece of each node that shows text."""
        if tag in CONTROLS and (element.attr("type") or "").lower() != "hidden":
            if not children:
                self.add_text(children, element, FIELD)
            self._raw[-1] = f" {FIELD} "
        elif not children:
            if tag == "br" and BREAK in self._parts[max(self._parts_seen, start - 3) : start]:
                self.paragraphs.add(len(self._raw))
            # An alt text counts only where it is the whole value.
            elif tag in ("td", "dd") and _is_picture(element) and (alt := raw_text(element, self._hidden).strip()):
                self.add_text(children, element, alt)
        if children:
            siblings.append(children[0])
            self._extents[element] = children[0], len(self._raw)
            if tag in LINE_BREAKING or (self._has_aria_cells and element.attr("role") in _CELL_ROLES):
                self._gaps[children[0]] = "\n"
                self._parts.append(BREAK)

    def box_of(self, element: Node | None) -> Box | None:
        """None if it shows no text. A box is made when it is first asked for, since few of a page's ever are."""
        if element not in self._boxes and element is not None and element in self._extents:
            self._boxes[element] = Box(element, self.box_of(element.parent), self._extents[element], self)
        return self._boxes.get(element)

    def holder(self, piece: int) -> Box:
        source = self._sources[piece]
        return self.box_of(source if type(source) is Element else source.parent) or self.root

    def piece_at(self, offset: int) -> int:
        return min(bisect_right(self.starts, offset), len(self._raw)) - 1

    def piece_text(self, offset: int) -> str:
        return self._pieces[self.piece_at(offset)]

    def box_at(self, offset: int) -> Box:
        return self.holder(self.piece_at(offset))

    def line_at(self, offset: int) -> int:
        return bisect_right(self.line_starts, offset) - 1

    def line_span(self, line: int) -> Span:
        return self.line_starts[line], self.line_starts[line + 1] - 1

    def span(self, box: Box) -> Span:
        return self.starts[box.first], self.starts[box.stop - 1] + len(self._pieces[box.stop - 1])

    def text_of(self, box: Box) -> str:
        return self.text[slice(*self.span(box))]

    def length_of(self, box: Box) -> int:
        start, end = self.span(box)
        return end - start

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
            is_boilerplate = self._in_boilerplate[number] or box.tag in _BOILERPLATE or role in _BOILERPLATE
            box.style = number = self._numbered(number, box.tag, role)
            self._in_boilerplate[number] = is_boilerplate
        return number

    def _numbered(self, *key: *tuple[int, str, str]) -> int:
        return self._styles.setdefault(key, len(self._styles) + 1)

    def is_boilerplate(self, box: Box) -> bool:
        """Whether the element lies in a menu, a sidebar or a footer."""
        return self._in_boilerplate[self._lineage(box)]

    def position(self, offset: int) -> tuple[int, int]:
        """The line of the source that a character is on, and the column of the tag before it or else 1."""
        piece = self.piece_at(offset)
        node, raw = self._sources[piece], self._raw[piece]
        word = _FIRST_WORD.search(self.text, offset, offset + 40)
        words_before = len(self.text[self.starts[piece] : offset + 1].split()) - 1
        rest = raw.split(maxsplit=max(words_before, 0))[-1]
        breaks = raw.count("\n", 0, len(raw) - len(rest))
        while piece and self._sources[piece - 1] is node:  # a line of a `pre`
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
