"""The one reading of a table, which extract, lint and fix all use."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from functools import cached_property

from ...convention.datatypes.declarations import Declaration, declarations
from ...convention.model.diagnostics import Problem
from ...convention.model.table import Table
from ...convention.notes.marks import strip_marks
from ...page.document import Page
from ...page.dom import Element
from ...page.grid import Grid, RowSelection
from ...structure.orientation import is_key_value
from ...structure.roles import Roles, find_roles
from ...structure.stubs import count_stub_columns
from ...structure.totals import doubtful_totals, labelled_totals, proven_totals
from ...support.wording import counted, offers, option
from ..options import Options
from .header_copies import drop_header_copies
from .hidden_cells import without_hidden_cells
from .html_grid import HtmlGrid
from .kinds import declared_kind, inferred_kind, kind_by_shape
from .lines_above import Line, lines_above, title_in
from .losses import losses
from .mixed_cells import is_sheet_of_pairs
from .page_statements import PageStatements
from .stated_cells import DECLARING, StatedCells, XbrlUnits
from .surroundings import caption_text
from .typed_table import TypedTable


class Readings:
    """A page's tables, each read when first asked for.

    Use it in a `with` block, whose end breaks the readings' reference cycles, so that the page is freed at once.
    """

    def __init__(self, page: Page, options: Options | None = None) -> None:
        self.page, self.options = page, options or Options()
        self.by_element = {element: Reading(self, element, index) for index, element in enumerate(page.tables)}
        # How many tables have been numbered, and the readings of those that are no one element.
        self.count = len(self.by_element)
        self.rearranged: list[Reading] = []

    @cached_property
    def declaring(self) -> dict[Element | None, list[Element]]:
        """The rows and cells that declare something, by their table."""
        found: dict[Element | None, list[Element]] = {}
        for element in self.page.root.select(DECLARING):
            if element.tag in ("tr", "td", "th"):
                found.setdefault(element.closest("table"), []).append(element)
        return found

    @cached_property
    def xbrl_units(self) -> XbrlUnits:
        return XbrlUnits(self.page)

    @cached_property
    def statements(self) -> PageStatements:
        return PageStatements(self.page, self.options.locale)

    def __enter__(self) -> Readings:
        return self

    def __exit__(self, *_: object) -> None:
        for reading in (*self.by_element.values(), *self.rearranged):
            vars(reading).clear()
        self.by_element.clear()
        self.rearranged.clear()

    def __iter__(self) -> Iterator[Reading]:
        return iter(self.by_element.values())


class Reading:
    """One table, from grid to roles to source columns to typed columns. Each step runs on first use.

    `written` is the grid as the markup has it and `grid` as a browser draws it. They have the same rows, and are
    the same object unless some `td` or row is hidden. `cells` is `grid` as `structure/` sees it; its cell numbers
    are those of `roles` and `typed`.
    """

    # Where one element holds several tables: for the first, how many follow; for the others, the reading of them all.
    further_parts = 0
    first_part: Reading | None = None
    _is_headed = False

    def __init__(self, readings: Readings, element: Element, index: int) -> None:
        self.readings, self.element, self.index = readings, element, index
        self.page, self.options = readings.page, readings.options

    def with_rows(
        self, selection: list[RowSelection], without: Collection[Element] = (), *, is_headed: bool = False
    ) -> Reading:
        """The data table that these rows make, in this one's place. One that `is_headed` surely has a header."""
        other = Reading(self.readings, self.element, self.index)
        other.written, other._is_headed = self.written.with_rows(selection, without), is_headed
        other.kind = self.kind if self.is_data else (True, "the table before it is its header")
        other.own_caption = self.own_caption
        if self.written.is_part:
            other.lines_above = self.lines_above
        self.readings.rearranged.append(other)
        return other

    @cached_property
    def written(self) -> Grid:
        return Grid(self.page, self.element)

    @cached_property
    def _without_hidden(self) -> tuple[Grid, list[Declaration | None], int]:
        if self.options.hidden:
            return self.written.changed(show_hidden=True), declarations(self.written), 0
        return without_hidden_cells(self.written)

    @cached_property
    def grid(self) -> Grid:
        return self._without_hidden[0]

    @cached_property
    def cells(self) -> HtmlGrid:
        drop_header_copies(self.grid)
        return HtmlGrid(self.grid, with_hidden=self.options.hidden)

    @property
    def declared(self) -> list[Declaration | None]:
        """What is declared for each grid column; it may be shorter or longer than the grid is wide."""
        return self._without_hidden[1]

    @cached_property
    def kind(self) -> tuple[bool, str]:
        """Whether this is a data table, and why."""
        return declared_kind(self.written) or kind_by_shape(self.written) or inferred_kind(self.grid)

    @property
    def is_data(self) -> bool:
        return self.kind[0]

    @cached_property
    def parent(self) -> Reading | None:
        known = self.readings.by_element
        return next((known[node] for node in self.element.ancestors if type(node) is Element and node in known), None)

    @cached_property
    def own_caption(self) -> str:
        return caption_text(self.written)

    @cached_property
    def lines_above(self) -> list[Line]:
        return lines_above(self.element, self.page)

    @cached_property
    def stated(self) -> StatedCells:
        return StatedCells(self.grid, self.readings.declaring.get(self.element, ()), self.readings.xbrl_units)

    @cached_property
    def is_declared_by_rows(self) -> bool:
        """Whether this is a key-value table that complies: it has no `thead`, and each row a header and a datatype."""
        if self.element not in self.readings.declaring or not self.stated.declared_rows:
            return False
        grid, others = self.grid, {*self.cells.foot, *self.cells.declared_roles(), *self.cells.hidden_rows}
        if not others.issuperset(self.cells.head):
            return False
        rows = [y for y in self.cells.rows_with_text if y not in others and len(grid.own_cells(y)) > 1]
        return all(y in self.stated.declared_rows and grid.is_header(grid.rows[y][0]) for y in rows)

    @cached_property
    def roles(self) -> Roles:
        """Total rows among the records are still in `roles.body`; `typed` tells them apart."""
        return find_roles(
            self.cells,
            has_caption=bool(self.own_caption),
            is_headed=self._is_headed,
            is_declared=any(self.declared) or self.is_declared_by_rows,
            header_rows=0
            if self.options.header_rows is None and self.is_declared_by_rows
            else self.options.header_rows,
        )

    @cached_property
    def stubs(self) -> tuple[int, str]:
        """How many grid columns label the rows, and why."""
        if self.options.stub_columns is not None:
            return min(self.options.stub_columns, self.grid.width), option("stub_columns", self.options.stub_columns)
        if self.is_sheet_of_pairs:
            return 0, "each cell has its own title"
        return count_stub_columns(self.cells, self.roles, self.declared)

    @cached_property
    def is_sheet_of_pairs(self) -> bool:
        return not (self.roles.header or any(self.declared) or self.is_declared_by_rows) and is_sheet_of_pairs(
            self.grid, self.roles.body
        )

    @cached_property
    def is_transposed(self) -> bool:
        if self.roles.header or any(self.declared):
            return False
        if self.is_declared_by_rows or (self.options.header_rows == 0 and self.options.stub_columns):
            return 0 < self.stubs[0] < self.grid.width
        return self.is_sheet_of_pairs or is_key_value(self.cells, self.roles.body, self.stubs[0])

    @cached_property
    def typed(self) -> TypedTable:
        roles = self.roles
        # A compliant table with a summary in its footer has said which rows are totals.
        is_settled = self.is_transposed or (any(self.declared) and roles.summary)
        labelled = {} if is_settled else labelled_totals(self.cells, roles.body)
        for y in self.cells.declared_records() if labelled and any(self.declared) else ():
            labelled.pop(y, None)
        typed = TypedTable(self, set(labelled))
        if labelled:
            proven = proven_totals(self.cells, labelled, typed.records, typed.summary, typed.columns)
            if len(proven) < len(labelled):
                typed = TypedTable(self, proven)
            typed.doubtful_totals = doubtful_totals(labelled, proven)
        return typed

    @cached_property
    def table(self) -> Table:
        typed = self.typed
        table = Table(
            typed.columns,
            source=self.page.source,
            index=self.index,
            line=self.page.position(self.grid.row_elements[0] if self.first_part else self.element)[0],
            caption=typed.caption,
            notes=typed.legend.notes(),
        )
        table.id = self.element.attr("id") or None
        table.parent = self.parent.index if self.parent else None
        table.kind = "data" if self.is_data else "layout"
        table.orientation = "rows" if self.is_transposed else "columns"
        table.header_rows = self.roles.header_rows
        table.stub_columns = self._printed_columns(self.stubs[0])
        table.groups = typed.groups[: typed.height]
        table.summary_groups = typed.groups[typed.height :] if any(typed.groups[typed.height :]) else []
        table.title = table.caption or strip_marks(title_in(self.lines_above) or "", ())[0] or None
        if self.first_part and self.roles.title:
            table.title = strip_marks(self.grid.texts[self.grid.filled[self.roles.title[0]][0]], ())[0]
        table.problems = self._problems()
        table.evidence = self._evidence(table)
        return table

    def _evidence(self, table: Table) -> list[str]:
        evidence = [
            f"a {table.kind} table: {self.kind[1]} ({option('all', True)} and {option('table')} read any table)",
            f"{table.header_rows} header rows: {self.roles.header_evidence} ({option('header_rows')})",
            f"{table.stub_columns} stub columns: {self.stubs[1]} ({option('stub_columns')})",
        ]
        if self.is_transposed:
            evidence.append(f"turned, since it has row headers only ({option('stub_columns', 0)} leaves it as printed)")
        return evidence

    def _printed_columns(self, count: int) -> int:
        """How many of the first `count` grid columns a reader sees: those in which some cell starts."""
        rows = [self.grid.rows[y] for y in (*self.roles.header, *self.roles.body[:50])]
        return sum(x == 0 or any(row[x] != row[x - 1] for row in rows) for x in range(count))

    def _problems(self) -> list[Problem]:
        grid, typed = self.grid, self.typed

        def problem(element: Element, message: str) -> Problem:
            return Problem(*self.page.position(element), message)

        problems = [d.problem(*self.page.position(typed.element_at(d.column, d.row))) for d in typed.diagnostics]
        if self.page.markdown:
            problems += [Problem(*loss.position, loss.message) for loss in self.page.markdown.losses(self.element)]
        problems += [problem(*loss) for loss in losses(grid, self.roles.body)]
        if self.further_parts and isinstance(self.options.table, int):
            more = counted(self.further_parts, "more table")
            problems.append(problem(self.element, f"this element holds {more}, numbered after the page's own"))
        if hidden := self.roles.hidden:
            message = f"{counted(len(hidden), 'hidden row')} {'is' if len(hidden) == 1 else 'are'} left out"
            problems.append(problem(grid.row_elements[hidden[0]], message + _to_include_hidden()))
        if cells := self._without_hidden[2]:
            problems.append(problem(self.element, f"hidden cells are left out ({cells}){_to_include_hidden()}"))
        for y in typed.doubtful_totals if not any(self.declared) else ():
            message = "this row is kept as a record: it is labelled as a total but does not add up"
            problems.append(problem(grid.row_elements[y], message))
        if (cell := grid.first_garbled()) is not None:
            message = f"some characters are lost (\ufffd) when read as {self.page.encoding or 'given'}"
            problems.append(problem(grid.cells[cell], f"{message}; try {option('encoding')}"))
        return sorted(problems, key=lambda found: (found.line, found.column))


def _to_include_hidden() -> str:
    return f"; {option('hidden', True)} includes them" if offers("hidden") else ""
