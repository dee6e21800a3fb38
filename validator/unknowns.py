"""What a template, or a partial of rows, leaves unknown about a table."""

from bisect import bisect_right
from typing import Literal, TypeAlias

from ..page.dom import Element, child_elements
from ..page.extents import attribute_ranges, content_end, end_of, start_of, start_tag
from ..page.grid import Grid
from .templates import Tag, Template

# parts: which of caption, colgroup, thead, tbody and tfoot the table has.
# order: their order and number, the `col` elements included.
# rows: whether it has more rows than we see.
# shape: which columns its cells fall in.
Aspect: TypeAlias = Literal["parts", "order", "rows", "shape"]
_EVERYTHING: tuple[Aspect, ...] = ("parts", "order", "rows", "shape")
_CONTENT = ("td", "th", "caption")
# Each part's children, and where they start.
_Children: TypeAlias = dict[Element, tuple[list[Element], list[int]]]


class Unknowns:
    """`cells` hold template tags, and `has_loose_tags` says that a tag stands between the table's parts."""

    def __init__(self, grid: Grid) -> None:
        self.aspects: set[Aspect] = set()
        self.cells: set[Element] = set()
        self.has_tags = self.has_branches = self.has_loose_tags = False
        # For each start tag with a template tag in it, the attributes concerned; None stands for any.
        self._attributes: dict[Element, set[str | None]] = {}
        page = grid.page
        if grid.element is page.root:
            self.aspects.update(("parts", "order", "rows"))
            if len(grid.rows) < 2 or any(rowspan != 1 for rowspan, _ in grid.spans.values()):
                self.aspects.add("shape")
        if isinstance(page, Template):
            self._read_tags(page, grid)

    def attribute(self, element: Element, name: str) -> bool:
        """Whether the template decides this attribute."""
        names = self._attributes.get(element)
        return names is not None and (name in names or None in names)

    def _read_tags(self, page: Template, grid: Grid) -> None:
        table, size = grid.element, len(page.text)
        start, end = (0, size) if table is page.root else (start_of(table), end_of(table, size))
        tags = page.tags_in(start, end)
        self.has_tags = bool(tags)
        self.has_branches = any(tag.branches for tag in tags)
        if grid.is_aria:
            self.aspects.update(_EVERYTHING if tags else ())
            return
        children: _Children = {}
        enclosing = {tag: _enclosing_part(table, tag.start, size, children) for tag in tags}
        for tag, part in enclosing.items():
            opening = start_tag(part)
            if opening and tag.start < opening[1]:
                self._in_start_tag(tag, part)
            elif part.tag in _CONTENT:
                self.cells.add(part)
            else:
                self._between_parts(tag, part, grid)
            if tag.block and (tag is tag.block[0] or tag.block[0] not in enclosing):
                self._check_block(tag, enclosing)

    def _in_start_tag(self, tag: Tag, element: Element) -> None:
        ranges = attribute_ranges(element).items()
        name = next((name for name, (start, end) in ranges if start + len(name) < tag.start < end), None)
        self._attributes.setdefault(element, set()).add(name)
        if element.tag in ("td", "th") and name in ("colspan", "rowspan", None):
            self.aspects.add("shape")
        elif element.tag in ("col", "colgroup") and name in ("span", None):
            self.aspects.add("order")

    def _between_parts(self, tag: Tag, part: Element, grid: Grid) -> None:
        self.has_loose_tags = True
        if not tag.writes and not tag.branches:
            return
        if part.tag == "tr" or any(rowspan not in (0, 1) for rowspan, _ in grid.spans.values()):
            self.aspects.add("shape")
        is_outermost = part.tag in ("table", "colgroup") or start_tag(part) is None
        if is_outermost:
            self.aspects.add("order")
        if tag.writes:
            self.aspects.update(("parts", "rows") if is_outermost else ("rows",))

    def _check_block(self, tag: Tag, enclosing: dict[Tag, Element]) -> None:
        """A block that opens in one part and closes in another may repeat or drop any tag between."""
        if tag.block[0] not in enclosing or tag.block[-1] not in enclosing:
            self.aspects.update(_EVERYTHING)
        elif len(places := {enclosing[other] for other in tag.block}) == 1:
            return
        elif any(place.tag in (*_CONTENT, "tr") for place in places):
            self.aspects.add("shape")
        self.aspects.add("order")
        self.has_loose_tags = True


def _enclosing_part(part: Element, offset: int, size: int, known: _Children) -> Element:
    """The innermost part of the table whose source holds `offset`."""
    while part.tag not in _CONTENT:
        if part not in known:
            children = child_elements(part)
            known[part] = children, list(map(start_of, children))
        children, starts = known[part]
        before = bisect_right(starts, offset)
        if not before:
            break
        child = children[before - 1]
        if offset >= (end_of(child, size) if child.tag == "col" else content_end(child, size)):
            break
        part = child
    return part
