"""The WHATWG table model: which cell covers each slot."""

from bisect import bisect_right
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import compress, count, groupby, takewhile
from operator import attrgetter, methodcaller, not_
from typing import NamedTuple

from ..support.errors import LimitError
from ..support.limits import MAX_SLOTS, MAX_SPANNED_SLOTS
from ..support.patterns import pattern
from . import aria
from .cells import number_cells
from .document import TABLES, Page
from .dom import Element, child_elements
from .icons import DOWN, UP, Icon, signed
from .placement import EMPTY as EMPTY
from .placement import Placement
from .rich import SEPARATOR, tidy
from .text import TABLE_PARTS, Walker, has_texts_apart, not_plain, raw_text

MAX_COLSPAN, MAX_ROWSPAN = 1000, 65534
# A row group's element, its tag, and its rows.
RowSelection = tuple[Element, str, list[Element]]
_LEADING_INTEGER = pattern(r"[ \t\n\f\r]*+\+?0*(?=[0-9])([0-9]{1,9})")


def parse_span(value: str | None) -> int | None:
    """An attribute by HTML's rules for non-negative integers, under which `2px` is 2."""
    if not value:
        return None
    if len(value) < 4 and value.isascii() and value.isdigit():
        return int(value)
    match = _LEADING_INTEGER.match(value)
    return int(match[1]) if match else None


@lru_cache(maxsize=1024)
def _span(rowspan: str | None, colspan: str | None) -> tuple[int, int]:
    rows = parse_span(rowspan)
    return 1 if rows is None else min(rows, MAX_ROWSPAN), min(parse_span(colspan) or 1, MAX_COLSPAN)


class RowGroup(NamedTuple):
    """A `thead`, `tbody` or `tfoot`, and the grid rows that it holds."""

    element: Element
    tag: str
    rows: range


class FilledCells(dict[int, list[int]]):
    """By row, the cells that start in it and have text; a row is looked at when first asked for."""

    def __init__(self, texts: list[str], row_starts: list[int]) -> None:
        self._texts, self._row_starts = texts, row_starts

    def __missing__(self, y: int) -> list[int]:
        start, stop = self._row_starts[y : y + 2]
        self[y] = cells = list(compress(range(start, stop), self._texts[start:stop]))
        return cells


class Grid:
    """A table's slots, in the order a browser draws them: the header group first and footers last.

    A cell is known by its number in `cells`. `rows[y][x]` is the number of the cell that covers a slot, or EMPTY.
    Slots are clipped to the rows of the cell's group and to the last column in which a cell starts; `spans` keeps
    what was written. With a `selection` it has those rows, and not the element's own. Cells in `without` take no slot.
    A hidden cell has no text, unless `show_hidden`.
    """

    def __init__(
        self,
        page: Page,
        element: Element,
        without: Collection[Element] = (),
        *,
        show_hidden: bool = False,
        selection: list[RowSelection] | None = None,
    ) -> None:
        self.page, self.element, self._show_hidden, self._without = page, element, show_hidden, without
        self._selection, self.is_part = selection, selection is not None
        # Found with `texts`: by cell, the icons that its text leaves out; the cells whose digits may stand apart; and
        # those that an arrow with no label made negative.
        self.left_out: dict[int, list[Icon]] = {}
        self.doubtful_joins: list[int] = []
        self.signed_by_name: list[int] = []
        # The rows that a browser draws no box for, and so does not count in a rowspan.
        self.absent_rows: Collection[int] = ()
        self.is_aria = element.tag != "table"
        self.cell_selector = aria.CELLS if self.is_aria else "td,th"
        self.children = [] if self.is_aria else child_elements(element)
        self.row_elements: list[Element] = []
        self.groups: list[RowGroup] = []
        own: Callable[[Element], list[Element]] = methodcaller("select", ":scope>td,:scope>th")
        if self.is_aria:
            rows = aria.AriaRows(element)
            own, selection = rows.cells_of, selection or [(element, "tbody", rows.rows)]
        for group in selection or ():
            self._add_group(*group)
        if not selection:
            self._add_sections()
        cells_of = (lambda row: [cell for cell in own(row) if cell not in without]) if without else own
        # Row y's own cells are numbered from row_starts[y] up to row_starts[y + 1].
        self.cells, self.row_starts = number_cells(self.row_elements, cells_of)

    def changed(self, without: Collection[Element] = (), *, show_hidden: bool = False) -> "Grid":
        """The same rows, without some more cells or with the texts of hidden ones."""
        left_out = {*self._without, *without}
        return Grid(self.page, self.element, left_out, show_hidden=show_hidden, selection=self._selection)

    def with_rows(self, selection: list[RowSelection], without: Collection[Element] = ()) -> "Grid":
        """A grid of some of these rows, or of these and other tables' rows."""
        return Grid(
            self.page, self.element, {*self._without, *without} if without else self._without, selection=selection
        )

    def groups_within(self, rows: range) -> list[RowSelection]:
        first = bisect_right(self.groups, rows.start, key=lambda group: group.rows.stop)
        groups = takewhile(
            lambda group: group.rows.start < rows.stop, map(self.groups.__getitem__, range(first, len(self.groups)))
        )
        return [
            (element, tag, self.row_elements[max(own.start, rows.start) : min(own.stop, rows.stop)])
            for element, tag, own in groups
        ]

    def select(self, selector: str) -> list[Element]:
        """The elements in the table, or in the rows that were selected from it, that match."""
        if not self.is_part or self.is_aria:
            return self.element.select(selector)
        return [element for row in self.row_elements for element in row.select(selector)]

    def has(self, selector: str) -> bool:
        holders = self.row_elements if self.is_part else [self.element]
        return any(holder.select_one(selector) is not None for holder in holders)

    def _add_sections(self) -> None:
        sections = [child for child in self.children if child.tag in ("thead", "tbody", "tfoot")]
        if len(sections) > 1:
            head = next((section for section in sections if section.tag == "thead"), None)
            sections.sort(key=lambda section: (section.tag == "tfoot") - (section is head))
        for section in sections:
            self._add_group(section, section.tag, [row for row in section if type(row) is Element and row.tag == "tr"])

    def _add_group(self, element: Element, tag: str, rows: list[Element]) -> None:
        start = len(self.row_elements)
        self.row_elements += rows
        self.groups.append(RowGroup(element, tag, range(start, start + len(rows))))

    @cached_property
    def spans(self) -> dict[int, tuple[int, int]]:
        """The rowspan and colspan of each cell that spans. A rowspan of 0 reaches the end of its group."""
        down, across = ("aria-rowspan", "aria-colspan") if self.is_aria else ("rowspan", "colspan")
        spanning = self.select(f"[{down}],[{across}]")
        spans = (_span(cell.attr(down), cell.attr(across)) for cell in spanning)
        numbered = zip(self.numbers(spanning), spans, strict=True)
        found = {number: span for number, span in numbered if span != (1, 1) and number is not None}
        return self._past_absent_rows(found) if self.absent_rows else found

    def _past_absent_rows(self, spans: dict[int, tuple[int, int]]) -> dict[int, tuple[int, int]]:
        drawn = [y for y in range(len(self.row_elements)) if y not in self.absent_rows]
        for cell, (down, across) in spans.items():
            if (y := self.row_of(cell)) in self.absent_rows:
                spans[cell] = 1, across
            elif down > 1:
                spans[cell] = drawn[min(bisect_right(drawn, y) + down - 1, len(drawn)) - 1] - y + 1, across
        return spans

    @cached_property
    def _placement(self) -> Placement:
        groups = [group.rows for group in self.groups]
        return Placement(self.row_starts, groups, self.spans, self._stated_columns(), self._check_limits)

    def _stated_columns(self) -> dict[int, int]:
        """The column that `aria-colindex` gives each cell, from 0."""
        if not (self.is_aria or self.element.attr("role") or self.element.attr("aria-colcount")):
            return {}
        stating = self.select("[aria-colindex]")
        indexes = (aria.number_in(cell, "aria-colindex") for cell in stating)
        stated = {
            cell: x - 1
            for cell, x in zip(self.numbers(stating), indexes, strict=True)
            if cell is not None and x and x <= MAX_COLSPAN
        }
        # Where some rows are not numbered, the numbers must start at the first column to mean the same in all.
        first = min(stated.values(), default=0)
        if first and not all(self.row_starts[y] in stated for y in range(len(self.row_elements)) if self.own_cells(y)):
            return {} if 0 in stated else stated
        return {cell: x - first for cell, x in stated.items()}

    @cached_property
    def rows(self) -> list[Sequence[int]]:
        return self._placement.rows

    @cached_property
    def width(self) -> int:
        return self._placement.width

    @property
    def overlapping(self) -> list[int]:
        """The cells that span into a slot which another cell had taken."""
        return self._placement.overlapping

    def _check_limits(self, added: int, total: int = 0) -> None:
        """Refuse a table of too many slots, or a page to whose tables spans and short rows have added too many."""
        page = self.page
        page.spanned_total += added - page.spanned_slots.get(self.element, 0)
        page.spanned_slots[self.element] = added
        if total > MAX_SLOTS:
            raise LimitError(f"{page.place(self.element)}: the table has more than {MAX_SLOTS:,} slots, the limit")
        if page.spanned_total > MAX_SPANNED_SLOTS:
            raise LimitError(
                f"{page.place(self.element)}: spans and short rows add more than {MAX_SPANNED_SLOTS:,} slots to the "
                "page's tables, the limit; check the rowspan and colspan values"
            )

    @cached_property
    def number_of(self) -> dict[Element, int]:
        self.cells = list(self.cells)  # this holds them all anyway
        return dict(zip(self.cells, count()))

    def row_of(self, cell: int) -> int:
        return bisect_right(self.row_starts, cell) - 1

    def own_cells(self, y: int) -> range:
        """The cells that start in row `y`."""
        return range(self.row_starts[y], self.row_starts[y + 1])

    def columns(self, rows: list[int]) -> Iterable[Sequence[int]]:
        """The cells of these rows, column by column."""
        if not rows:
            return [()] * self.width
        start, stop = self.row_starts[rows[0]], self.row_starts[rows[-1] + 1]
        if stop - start == self.width * len(rows) and rows == list(range(rows[0], rows[-1] + 1)):
            return [range(start + x, stop, self.width) for x in range(self.width)]
        return zip(*map(self.rows.__getitem__, rows), strict=True)

    def texts_of(self, cells: Sequence[int]) -> list[str]:
        if isinstance(cells, range):
            return self.texts[cells.start : cells.stop : cells.step]
        return list(map(self.texts.__getitem__, cells))

    def text_at(self, y: int, x: int) -> str:
        return self.texts[self.rows[y][x]]

    def rows_in(self, tag: str) -> list[int]:
        return [y for group in self.groups if group.tag == tag for y in group.rows]

    def is_header(self, cell: int) -> bool:
        if cell == EMPTY:
            return False
        element = self.cells[cell]
        return element.tag == "th" or (element.attr("role") or "").lower() in ("columnheader", "rowheader")

    def cells_holding(self, elements: Sequence[Element]) -> list[int | None]:
        """For each element, the cell that it lies in; None if that is a nested table's, or there is none."""
        selector = self.cell_selector
        return self.numbers([element.closest(selector) for element in elements])

    def numbers(self, elements: Sequence[Element | None]) -> list[int | None]:
        """Each element's number; None for one that is not a cell of this grid."""
        cells, starts = self.cells, self.row_starts
        are_few = len(cells) > 200 and len(elements) <= len(cells) // 4 and len(cells) <= 24 * len(starts)
        if not elements or not are_few or self.is_aria or self._without or self.is_part:
            return [None if element is None else self.number_of.get(element) for element in elements]
        # A few cells are found sooner by looking along their short rows than by indexing them all.
        rows = (self._row_numbers.get(cell.parent) if cell and cell.tag in ("td", "th") else None for cell in elements)
        return [None if y is None else cells.index(cell, starts[y]) for cell, y in zip(elements, rows, strict=True)]

    @cached_property
    def _row_numbers(self) -> dict[object, int]:
        return dict(zip(self.row_elements, count()))

    @cached_property
    def markup(self) -> Mapping[str, list[Element]]:
        """Every element in the table but its rows and cells, by tag."""
        by_tag: dict[str, list[Element]] = {}
        for tag, run in groupby(self.select(":not(td,th,tr,tbody)"), attrgetter("tag")):
            by_tag.setdefault(tag, []).extend(run)
        return by_tag

    @cached_property
    def cols(self) -> list[tuple[Element, Element | None]]:
        """For each column that is declared, its `colgroup` and its `col`."""
        found: list[tuple[Element, Element | None]] = []
        for group in self.children:
            if group.tag == "colgroup":
                own: Sequence[Element | None] = group.select(":scope>col")
                for col in own or [None]:
                    span = min(parse_span((col or group).attr("span")) or 1, MAX_COLSPAN)
                    # The parser ends a colgroup at </col>, which a browser ignores.
                    is_cut_off = found and group.position is None and self.page.closes_cols
                    found += [(found[-1][0] if is_cut_off else group, col)] * span
                    if len(found) > MAX_SPANNED_SLOTS:
                        self._check_limits(len(found))
        return found

    @cached_property
    def hidden(self) -> list[Element]:
        """The hidden elements inside the table, but not inside a table that it holds."""
        return self._own(self.page.hidden_in_tables)

    def _own(self, by_table: Mapping[Element, list[Element]]) -> list[Element]:
        if not by_table or not (self.is_aria or self.is_part):
            return by_table.get(self.element, [])
        tables = dict.fromkeys(row.closest(TABLES) or row for row in self.row_elements)
        found = [element for table in tables for element in by_table.get(table, ())]
        if not found or self.is_aria:
            return found
        inside = {*self.row_elements, *self.select("*"), *(group.element for group in self.groups)}
        return [*filter(inside.__contains__, found)]

    @cached_property
    def texts(self) -> list[str]:
        """Each cell's rich text, then an empty one, so that `texts[EMPTY]` is empty too."""
        hidden, styles = self.page.hidden, self.page.styles
        texts = [cell.text for cell in self.cells]
        special = not_plain(self.markup, styles) + self.hidden + self._own(self.page.signed_in_tables)
        walked = {*self.cells_holding(special)}
        if not self.markup.keys() <= TABLE_PARTS:
            marked_up = self.select(f":is({self.cell_selector}):has(*)")
            pairs = zip(self.numbers(marked_up), marked_up, strict=True)
            walked.update(at for at, cell in pairs if at is not None and at not in walked and has_texts_apart(cell))
        numbers = sorted(number for number in walked if number is not None)
        walker = Walker(hidden, into_tables=False, styles=styles)
        for number in numbers:
            walker.walk_inside(self.cells[number])
            texts[number], icons = walker.take_text()
            if icons:
                self.left_out[number] = icons
            if walker.has_doubtful_join:
                self.doubtful_joins.append(number)
                walker.has_doubtful_join = False
        if self.left_out:
            self._sign_by_names(texts)
        for number in numbers if self.hidden else ():
            cell = self.cells[number]
            if cell in hidden and not self._show_hidden and not cell.closest("tfoot"):
                texts[number] = ""
            if self.is_header(number) and not tidy([texts[number]])[0]:
                texts[number] = raw_text(cell, (), into_tables=False)  # the convention asks for headers hidden by CSS
        texts.append("")
        return tidy(texts)

    def _sign_by_names(self, texts: list[str]) -> None:
        """An arrow with no label may only open a menu. Beside numbers, where some point each way, they are signs."""
        arrows = {
            cell: (direction, text)
            for cell, (icon, *others) in self.left_out.items()
            if not others
            and not self.is_header(cell)
            and (direction := icon.direction)
            and (text := signed(texts[cell], direction))
        }
        if {UP, DOWN} <= {direction for direction, _ in arrows.values()}:
            for cell, (direction, text) in arrows.items():
                if text != texts[cell] and direction == DOWN:
                    self.signed_by_name.append(cell)
                texts[cell] = text
                del self.left_out[cell]

    @cached_property
    def filled(self) -> FilledCells:
        """By row, the cells that start in it and have text."""
        return FilledCells(self.texts, self.row_starts)

    def first_garbled(self) -> int | None:
        """The first cell with a character that could not be decoded."""
        for cell in compress(count(), map(not_, map(str.isascii, self.texts))) if self.page.may_be_garbled else ():
            if "\ufffd" in self.texts[cell]:
                return cell
        return None

    @cached_property
    def all_text(self) -> str:
        return SEPARATOR.join(self.texts)

    @cached_property
    def inner_tables(self) -> list[Element]:
        """At any depth."""
        return self.select("table")

    @cached_property
    def nested(self) -> dict[int, list[Element]]:
        """The tables directly inside each cell that has any."""
        found: dict[int, list[Element]] = {}
        tables = self.inner_tables
        for table, cell in zip(tables, self.cells_holding(tables), strict=True):
            if cell is not None:
                found.setdefault(cell, []).append(table)
        return found
