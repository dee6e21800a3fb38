"""A page and a table as the rules see them: the extractor's reading, and the facts that several rules share."""

from __future__ import annotations

from functools import cached_property
from itertools import accumulate
from typing import TYPE_CHECKING, Literal

from ..convention.datatypes.declarations import DeclaringComment, datatype_carrier, declaring_comment
from ..extractor.tables.arrangement import shown_tables
from ..extractor.tables.kinds import declared_kind
from ..extractor.tables.reading import Reading, Readings
from ..page.dom import Element, Node, Text
from ..page.grid import EMPTY, Grid
from ..page.repairs import Position, Repair, repairs
from .evidence import has_header, has_stubs, unsettled_columns
from .finding import Safety
from .styling import EditKind, Styling
from .templates import Template
from .unknowns import Unknowns
from .wrapping import Wrapping

if TYPE_CHECKING:
    from ..extractor.contracts.contract import Contract
    from .cell_styles import CellStyles

LAYOUT_ROLES = ("presentation", "none")
TABLE_ROLES = ("table", "grid", "treegrid")
_BLANK_WRAPPERS = frozenset("td th br p div span font b i strong em".split())


def role_of(element: Element) -> str:
    """The first word of its `role`; any others are fallbacks."""
    role = element.attr("role")
    return next(iter(role.lower().split()), "") if role else ""


def is_blank(node: Node) -> bool:
    """Whether a node is white space, or a cell with nothing that a fix could lose by removing it."""
    return all(
        not inner.data.strip()
        if type(inner) is Text
        else type(inner) is Element and inner.tag in _BLANK_WRAPPERS and inner.attr("id") is None
        for inner in (node, *node.descendants)
    )


class PageFacts:
    """What is worked out once for all of a page's tables. The fixer only counts repairs, and confirms none."""

    def __init__(self, readings: Readings, *, confirms_repairs: bool = False) -> None:
        self.readings, self.page, self.confirms_repairs = readings, readings.page, confirms_repairs

    @cached_property
    def extracted(self) -> dict[Element, list[Reading]]:
        """What `extract` makes of each table element: it splits stacked tables, and joins a header to its rows."""
        found: dict[Element, list[Reading]] = {reading.element: [] for reading in self.readings}
        for reading in shown_tables(self.readings):
            found[reading.element].append(reading)
        return found

    @cached_property
    def repairs(self) -> list[Repair]:
        text = self.page.without_tags() if isinstance(self.page, Template) else self.page.text
        return repairs(self.page, text, confirm=self.confirms_repairs)

    @cached_property
    def repairs_by_table(self) -> dict[Position | None, dict[Position, Repair]]:
        found: dict[Position | None, dict[Position, Repair]] = {}
        for repair in self.repairs:
            found.setdefault(repair.table, {})[repair.position] = repair
        return found

    def offset(self, position: Position) -> int:
        return self._line_starts[position[0] - 1] + position[1]

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *accumulate(len(line) + 1 for line in self.page.text.split("\n"))]

    @cached_property
    def styling(self) -> Styling:
        return Styling(self.page)

    @cached_property
    def cell_styles(self) -> CellStyles:
        from .cell_styles import CellStyles

        return CellStyles(self.page)


class PageContext:
    """One page under one profile."""

    def __init__(
        self, readings: Readings, profile: str, schema: Contract | None = None, *, confirms_repairs: bool = True
    ) -> None:
        self.readings, self.page, self.schema = readings, readings.page, schema
        self.facts = PageFacts(readings, confirms_repairs=confirms_repairs)
        self.tables = [TableContext(reading, profile, self.facts) for reading in readings]

    def table_around(self, element: Element) -> TableContext | None:
        for node in (element, *element.ancestors):
            if type(node) is Element and (reading := self.readings.by_element.get(node)):
                return self.tables[reading.index]
        return None


class TableContext:
    """One table. Cell numbers are those of `grid`, which is the table as written."""

    def __init__(self, reading: Reading, profile: str, facts: PageFacts | None = None) -> None:
        self.reading, self.profile, self.facts = reading, profile, facts or PageFacts(reading.readings)
        self.page, self.element, self.grid = reading.page, reading.element, reading.written
        self.unknown = Unknowns(self.grid)
        self._has_tables = self.element.select_one("table") is not None

    def select(self, selector: str) -> list[Element]:
        """The matching elements in this table, less those of the tables inside it."""
        found = self.element.select(selector)
        if found and self._has_tables:
            return [element for element in found if self.owns(element)]
        return found

    def owns(self, element: Element) -> bool:
        """Whether an element inside the table is in none of its nested tables."""
        around = element.parent.closest("table") if element.parent else None
        return around is None or around is self.element  # no selector matches the table implied around a partial

    def cells(self, selector: str) -> list[int]:
        """The table's own cells that match."""
        found = self.element.select(selector)
        return [number for number in self.grid.numbers(found) if number is not None] if found else []

    def parts(self, tag: str) -> list[Element]:
        return self._parts.get(tag, [])

    @cached_property
    def _parts(self) -> dict[str, list[Element]]:
        found: dict[str, list[Element]] = {}
        for child in self.grid.children:
            found.setdefault(child.tag, []).append(child)
        return found

    @property
    def repairs(self) -> dict[Position, Repair]:
        return self.facts.repairs_by_table.get(self.element.position, {})

    @property
    def is_rearranged(self) -> bool:
        """Whether `extract` reads this element as several tables, or as a part of one."""
        return self.facts.extracted[self.element] != [self.reading]

    @cached_property
    def wrapping(self) -> Wrapping:
        is_misplaced = any(repair.kind == "moved" for repair in self.repairs.values())
        return Wrapping(self.grid, self.unknown, has_misplaced_content=is_misplaced)

    def safety_of(self, edit: EditKind) -> Safety:
        """An edit that a style sheet may notice is unsafe, unless the author has asked for it by comment."""
        return "unsafe" if self.facts.styling.notices(edit, self.element) and not self.comment else "safe"

    @cached_property
    def has_header(self) -> bool:
        return has_header(self.reading)

    @cached_property
    def has_stubs(self) -> bool:
        return has_stubs(self.reading)

    @cached_property
    def unsettled(self) -> dict[int, str]:
        return unsettled_columns(self.reading)

    @cached_property
    def comment(self) -> DeclaringComment | None:
        """The comment by which the author has asked for the convention's markup."""
        return declaring_comment(self.element)

    @property
    def declaring(self) -> list[Element]:
        """The rows and cells that declare a datatype, a unit or a scale."""
        return self.reading.readings.declaring.get(self.element, [])

    @cached_property
    def is_typed_by_comment(self) -> bool:
        """Whether the columns' datatypes are in a comment, and on no `col`."""
        has_types = bool(self.comment and self.comment.types)
        return has_types and not any(datatype_carrier(*pair) for pair in set(self.grid.cols))

    @cached_property
    def kind(self) -> Literal["data", "layout"] | None:
        """None where it is neither, or cannot be told."""
        role = role_of(self.element)
        if role in LAYOUT_ROLES:
            return "layout"
        if not self.grid.cells or (role and role not in TABLE_ROLES) or self.unknown.attribute(self.element, "role"):
            return None
        if (self.unknown.has_tags or self.element is self.page.root) and not declared_kind(self.grid):
            # Placeholders and a loop's one row say little about the content.
            is_whole = self.element is not self.page.root
            may_be_data = self.reading.is_data or not is_whole or self.unknown.has_loose_tags
            return "data" if self.headers and may_be_data else None
        return "data" if self.reading.is_data else "layout"

    @cached_property
    def headers(self) -> list[int]:
        """The cells that assistive technology takes for headers."""
        return self.cells("th:not([role=cell i],[role=gridcell i]),[role=columnheader i],[role=rowheader i]")

    @cached_property
    def header_rows(self) -> frozenset[int]:
        """The rows that head columns: by the reading, by `thead`, or by holding nothing but headers at the top."""
        grid, roles = self.grid, self.reading.roles
        rows = {*roles.title, *roles.header, *roles.repeated}
        if self.element is self.page.root:
            # The first row of a partial need not be the first of its table.
            rows = {y for y in rows if all(grid.is_header(cell) or not grid.texts[cell] for cell in grid.own_cells(y))}
        head = grid.rows_in("thead")
        if len(head) < len(grid.rows) or not roles.body:
            rows.update(head)
        for y in range(len(grid.rows)):
            if y not in rows and (y in roles.sections[:1] or not all(map(grid.is_header, grid.own_cells(y)))):
                break
            if not roles.header or y < roles.header[-1]:
                rows.add(y)
        return frozenset(rows)

    @cached_property
    def columns(self) -> list[int]:
        """The column in which each cell starts."""
        return first_columns(self.grid)

    @cached_property
    def drawn_columns(self) -> list[int | None]:
        """For each column, its place in the grid that a browser draws; None if it is hidden."""
        written, drawn = self.grid, self.reading.grid
        if drawn.width == written.width:
            return list(range(written.width))
        is_drawn: dict[int, bool] = {}
        for cell, x in enumerate(self.columns):
            if self.span(cell)[1] == 1:
                is_drawn[x] = is_drawn.get(x) or written.cells[cell] in drawn.number_of
        places = iter(range(drawn.width))
        return [next(places, None) if is_drawn.get(x, True) else None for x in range(written.width)]

    def span(self, cell: int) -> tuple[int, int]:
        return self.grid.spans.get(cell, (1, 1))

    def covered_columns(self, cell: int) -> range:
        x = self.columns[cell]
        return range(x, min(x + self.span(cell)[1], self.grid.width))

    def rows_of(self, cell: int) -> range:
        y = self.grid.row_of(cell)
        if cell not in self.grid.spans:
            return range(y, y + 1)
        end = self.group_ends[y]
        return range(y, min(y + (self.span(cell)[0] or end), end))

    @cached_property
    def group_ends(self) -> list[int]:
        """For each row, the row after the last of its group."""
        return [group.rows.stop for group in self.grid.groups for _ in group.rows]

    @cached_property
    def has_gaps(self) -> bool:
        grid = self.grid
        if not grid.spans:
            return len(grid.cells) != grid.width * len(grid.rows)
        return any(EMPTY in row for row in grid.rows)

    @cached_property
    def is_hidden(self) -> bool:
        """Whether no screen shows the table, or no screen reader reads it."""
        hidden = self.page.hidden
        around = (self.element, *self.element.ancestors) if hidden else ()
        return self.element.closest("[aria-hidden=true i]") is not None or not hidden.isdisjoint(around)


def first_columns(grid: Grid) -> list[int]:
    columns: list[int] = []
    backwards = range(grid.width - 1, -1, -1)
    for y, row in enumerate(grid.rows):
        own = grid.own_cells(y)
        if not grid.spans or row == own:
            columns += range(len(own))
        else:
            columns += map(dict(zip(reversed(row), backwards, strict=True)).__getitem__, own)
    return columns
