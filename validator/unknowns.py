"""What a template, or a partial of rows, leaves unknown about a table."""

from bisect import bisect_right
from typing import Literal, TypeAlias

from ..page.dom import Element, child_elements
from ..page.extents import attribute_ranges, content_end, end_of, start_of, start_tag
from ..page.grid import Grid
from .bindings import Binding
from .template_tags import Tag
from .templates import Template

# parts: which of caption, colgroup, thead, tbody and tfoot the table has.
# order: their order and number, the `col` elements included.
# rows: whether it has more rows than we see.
# shape: which columns its cells fall in.
Aspect: TypeAlias = Literal["parts", "order", "rows", "shape"]
_EVERYTHING: tuple[Aspect, ...] = ("parts", "order", "rows", "shape")
_CONTENT = ("td", "th", "caption")
_STEERABLE = (*_CONTENT, "colgroup", "col", "thead", "tbody", "tfoot", "tr")
# Each part's children, and where they start.
_Children: TypeAlias = dict[Element, tuple[list[Element], list[int]]]


class Unknowns:
    """`cells` hold template tags, and `has_loose_tags` says that a tag stands between the table's parts."""

    def __init__(self, grid: Grid) -> None:
        self.aspects: set[Aspect] = set()
        self.cells: set[Element] = set()
        self.has_tags = self.has_branches = self.has_loose_tags = False
        # The parts that an attribute repeats or drops, and those whose content it does.
        self.steered: set[Element] = set()
        # For each start tag with a template tag in it, the attributes concerned; None stands for any.
        self._attributes: dict[Element, set[str | None]] = {}
        page = grid.page
        if grid.element is page.root:
            self.aspects.update(("parts", "order", "rows"))
            if len(grid.rows) < 2 or any(rowspan != 1 for rowspan, _ in grid.spans.values()):
                self.aspects.add("shape")
        if isinstance(page, Template):
            self._read_tags(page, grid)
            for element, binding in page.bindings.get(None if grid.element is page.root else grid.element, {}).items():
                self._read_binding(element, binding, grid)
            if self.has_branches and not all(map(start_tag, grid.row_elements)):
                self.aspects.update(_EVERYTHING)  # a component puts these cells into rows

    def attribute(self, element: Element, name: str) -> bool:
        """Whether the template decides this attribute."""
        names = self._attributes.get(element)
        return names is not None and (name in names or None in names)

    def _read_binding(self, element: Element, binding: Binding, grid: Grid) -> None:
        for name in binding.sets:
            self._set_by_template(element, name)
        if element is grid.element and not (binding.fills or binding.steers_content):
            return
        if element.attr("th:remove") in ("all", "all-but-first"):  # a mock-up, which is never output
            self.aspects.add("shape")
        part = element.closest("td,th,caption") if binding.fills else None
        if part is not None and part.closest("table") in (grid.element, None):
            self.has_tags = True
            self.cells.add(part)
        elif element is grid.element:
            self.has_tags = self.has_branches = self.has_loose_tags = True
            self.aspects.update(_EVERYTHING)
            self.steered.add(element)
        elif binding.fills or (element.tag == "tr" and not child_elements(element)):  # a component's row
            self.has_tags = True
            self.steered.add(element)
            self.aspects.update(("rows", "shape") if element.tag == "tr" else ("rows", "order"))
        if element.tag in _STEERABLE and (binding.steers or (binding.steers_content and element.tag not in _CONTENT)):
            self.has_tags = self.has_branches = True
            self.steered.add(element)
            self._may_repeat_in(element.parent if binding.steers and type(element.parent) is Element else element, grid)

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
        self._set_by_template(element, name)

    def _set_by_template(self, element: Element, name: str | None) -> None:
        self._attributes.setdefault(element, set()).add(name)
        if element.tag in ("td", "th") and name in ("colspan", "rowspan", None):
            self.aspects.add("shape")
        elif element.tag in ("col", "colgroup") and name in ("span", None):
            self.aspects.add("order")

    def _between_parts(self, tag: Tag, part: Element, grid: Grid) -> None:
        self.has_loose_tags = True
        if tag.writes or tag.branches:
            is_outermost = self._may_repeat_in(part, grid)
            if tag.writes:
                self.aspects.update(("parts", "rows") if is_outermost else ("rows",))

    def _may_repeat_in(self, part: Element, grid: Grid) -> bool:
        """Returns whether what is repeated or dropped in `part` may be a whole part of the table."""
        if part.tag == "tr" or any(rowspan not in (0, 1) for rowspan, _ in grid.spans.values()):
            self.aspects.add("shape")
        is_outermost = part.tag in ("table", "colgroup") or start_tag(part) is None
        if is_outermost:
            self.aspects.add("order")
        return is_outermost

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
