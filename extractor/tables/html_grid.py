"""A table element as a grid of cells: what its tags, attributes and styles tell of its structure."""

from collections.abc import Hashable
from functools import cached_property

from ...convention.notes.legend import declared_kind
from ...page.dom import Element, child_elements
from ...page.grid import EMPTY, Grid
from ...structure.grid import CellGrid

_BOLD = 'b,strong,h1,h2,h3,h4,h5,h6,[style*="bold" i],[style*="weight:7"],[style*="weight: 7"]'
_ROW_ROLES = ("title", "note", "section", "units", "repeated")
_SHORT = 50


class HtmlGrid(CellGrid):
    """The cells have the numbers that they have in `table`."""

    def __init__(self, table: Grid, *, with_hidden: bool = False) -> None:
        super().__init__(table.texts, table.row_starts, table.rows, table.spans)
        self.table, self.filled = table, table.filled
        # One search of a short table costs less than a look at each cell.
        is_short = len(table.rows) < _SHORT
        self._may_be_bold = (
            not is_short
            or table.has(_BOLD)
            or (table.is_part and any(row.matches(_BOLD) for row in table.row_elements))
        )
        groups = table.groups
        if groups and groups[0].tag == "thead":
            self.head = groups[0].rows
        if len(groups) > 1 or (groups and groups[0].tag == "tfoot"):
            self.foot = set(table.rows_in("tfoot"))
            self.group_starts = {group.rows.start for group in groups}
        if table.hidden and not with_hidden:
            self.hidden_rows = _hidden_rows(table)

    def is_header(self, cell: int) -> bool:
        return self.table.is_header(cell)

    def is_bold(self, cell: int) -> bool:
        if cell == EMPTY:
            return False
        element, styles = self.table.cells[cell], self.table.page.styles
        if self._may_be_bold and is_bold(element, len(self.texts[cell])):
            return True
        # Spreadsheets and word processors set bold type by a class.
        return styles.sets_weights and any(map(styles.is_bold, _classed_around(element)))

    def rows_of_headers(self) -> set[int]:
        cells = self.table.numbers(self.table.select("th+th:last-child"))
        return {self.table.row_of(cell) for cell in cells if cell is not None}

    def is_linked(self, cell: int) -> bool:
        return cell != EMPTY and "a" in self.table.markup and self.table.cells[cell].select_one("a[href]") is not None

    def heads_group(self, cell: int) -> bool:
        return self.table.cells[cell].attr("scope") in ("rowgroup", "colgroup")

    def is_control(self, cell: int) -> bool:
        return self.table.cells[cell].select_one("select,input") is not None

    def style(self, y: int) -> Hashable:
        style: list[str | None] = []
        for element in (self.table.row_elements[y], self.table.cells[self.filled[y][-1]]):
            background = (element.attr("style") or "").partition("background")[2].partition(";")[0]
            style += [element.attr("bgcolor"), element.attr("class"), background]
        # A class such as "first" is for the corners of a box, whatever the row holds.
        return tuple(style) if any(style) and "first" not in str(style) else None

    def note_kind(self, y: int) -> str | None:
        row = self.table.row_elements[y]
        cells = map(self.table.cells.__getitem__, self.filled[y])
        return next(filter(None, map(declared_kind, (*cells, row, row.closest("tfoot") or row))), None)

    def declared_summaries(self) -> dict[int, int | None]:
        depths = {y: row.attr("data-sections") or "" for y, row in self._rows_of_class("row-summary").items()}
        return {y: int(depth[:3]) if depth.isdecimal() else None for y, depth in depths.items()}

    def declared_roles(self) -> dict[int, str]:
        return {y: role for role in _ROW_ROLES for y in self._rows_of_class(f"row-{role}")}

    def declared_records(self) -> set[int]:
        return set(self._rows_of_class("row-record"))

    def _rows_of_class(self, name: str) -> dict[int, Element]:
        return {y: row for y, row in self._classed_rows.items() if row.has_class(name)}

    @cached_property
    def _classed_rows(self) -> dict[int, Element]:
        found = set(self.table.element.select("tr[class*=row-]"))
        return {y: row for y, row in enumerate(self.table.row_elements) if row in found} if found else {}


def is_bold(element: Element, length: int) -> bool:
    """Whether a cell or a line, whose text is this long, is set in bold."""
    if element.matches(_BOLD) or (type(element.parent) is Element and element.parent.matches(_BOLD)):
        return True
    # A bold word in a plain sentence does not count.
    bold = element.select_one(_BOLD)
    return bold is not None and 3 * len(bold.text.strip()) >= length


def _classed_around(cell: Element) -> list[Element]:
    """Of a cell, its row, and the wrappers of all its text, those that have a class."""
    found = [cell.parent, cell]
    while len(found) < 5 and len(inner := child_elements(cell)) == 1 and inner[0].text.strip() == cell.text.strip():
        found.append(cell := inner[0])
    return [element for element in found if type(element) is Element and element.attr("class")]


def _hidden_rows(table: Grid) -> set[int]:
    hidden = table.page.hidden
    return {
        y
        for group in table.groups
        if group.tag == "tbody"
        for y in group.rows
        if table.row_elements[y] in hidden or (group.element in hidden and not table.is_aria)
        # A header row hidden by CSS is still the header.
        if y or not all(map(table.is_header, table.own_cells(y)))
    }
