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


class Unknowns:
    """`cells` hold template tags, and `is_loose` says that a tag stands between the table's parts."""

    def __init__(self, grid: Grid) -> None:
        self.aspects: set[Aspect] = set()
        self.cells: set[Element] = set()
        self.has_tags = self.has_branches = self.is_loose = False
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
        children: dict[Element, tuple[list[Element], list[int]]] = {}
        homes = {tag: _home(table, tag.start, size, children) for tag in tags}
        for tag, home in homes.items():
            opening = start_tag(home)
            if opening and tag.start < opening[1]:
                self._in_start_tag(tag, home)
            elif home.tag in _CONTENT:
                self.cells.add(home)
            else:
                self._between_parts(tag, home, grid)
            if tag.block and (tag is tag.block[0] or tag.block[0] not in homes):
                self._check_block(tag, homes)

    def _in_start_tag(self, tag: Tag, element: Element) -> None:
        ranges = attribute_ranges(element).items()
        name = next((name for name, (start, end) in ranges if start + len(name) < tag.start < end), None)
        self._attributes.setdefault(element, set()).add(name)
        if element.tag in ("td", "th") and name in ("colspan", "rowspan", None):
            self.aspects.add("shape")
        elif element.tag in ("col", "colgroup") and name in ("span", None):
            self.aspects.add("order")

    def _between_parts(self, tag: Tag, home: Element, grid: Grid) -> None:
        self.is_loose = True
        if not tag.writes and not tag.branches:
            return
        if home.tag == "tr" or any(rowspan not in (0, 1) for rowspan, _ in grid.spans.values()):
            self.aspects.add("shape")
        is_outermost = home.tag in ("table", "colgroup") or start_tag(home) is None
        if is_outermost:
            self.aspects.add("order")
        if tag.writes:
            self.aspects.update(("parts", "rows") if is_outermost else ("rows",))

    def _check_block(self, tag: Tag, homes: dict[Tag, Element]) -> None:
        """A block that opens in one part and closes in another may repeat or drop any tag between."""
        if tag.block[0] not in homes or tag.block[-1] not in homes:
            self.aspects.update(_EVERYTHING)
        elif len(places := {homes[other] for other in tag.block}) == 1:
            return
        elif any(place.tag in (*_CONTENT, "tr") for place in places):
            self.aspects.add("shape")
        self.aspects.add("order")
        self.is_loose = True


def _home(part: Element, offset: int, size: int, known: dict[Element, tuple[list[Element], list[int]]]) -> Element:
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
