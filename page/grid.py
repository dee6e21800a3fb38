"""The WHATWG table model: which cell covers each slot."""

from bisect import bisect_right
from collections.abc import Container, Mapping, Sequence
from functools import cached_property, lru_cache, partial
from itertools import accumulate, chain, compress, count, pairwise

from .document import TABLES, Page
from .dom import Element, child_elements
from .errors import LimitError
from .limits import MAX_SLOTS, MAX_SPANNED_SLOTS
from .patterns import pattern
from .text import SEPARATOR, not_plain, raw_text, tidy

EMPTY = -1
MAX_COLSPAN, MAX_ROWSPAN = 1000, 65534
_ARIA_CELLS = "[role=cell i],[role=gridcell i],[role=columnheader i],[role=rowheader i]"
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


class RowGroup:
    """A `thead`, `tbody` or `tfoot`, and the grid rows that it holds."""

    __slots__ = ("element", "rows", "tag")

    def __init__(self, element: Element, tag: str, rows: range) -> None:
        self.element, self.tag, self.rows = element, tag, rows


class _FilledCells(dict[int, list[int]]):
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
    what was written. Cells in `without` take no slot. A hidden cell has no text, unless `show_hidden`.
    """

    def __init__(
        self, page: Page, element: Element, without: Container[Element] = (), *, show_hidden: bool = False
    ) -> None:
        self.page, self.element, self._show_hidden = page, element, show_hidden
        self.is_aria = element.tag != "table"
        self.cell_selector = _ARIA_CELLS if self.is_aria else "td,th"
        self.children = [] if self.is_aria else child_elements(element)
        self.row_elements: list[Element] = []
        self.groups: list[RowGroup] = []
        own_cells = self._collect_aria_rows() if self.is_aria else self._collect_rows()
        if without:
            own_cells = [[cell for cell in cells if cell not in without] for cells in own_cells]
        self.cells = list(chain.from_iterable(own_cells))
        # Row y's own cells are numbered from row_starts[y] up to row_starts[y + 1].
        self.row_starts = [0, *accumulate(map(len, own_cells))]
        self.spans = self._written_spans()
        self.overlapping: list[int] = []
        self.width = 0
        self.rows = self._place_cells()

    def _collect_rows(self) -> list[list[Element]]:
        sections = [child for child in self.children if child.tag in ("thead", "tbody", "tfoot")]
        if len(sections) > 1:
            head = next((section for section in sections if section.tag == "thead"), None)
            sections.sort(key=lambda section: (section.tag == "tfoot") - (section is head))
        for section in sections:
            self._add_group(section, section.tag, section.select(":scope>tr"))
        return [row.select(":scope>td,:scope>th") for row in self.row_elements]

    def _collect_aria_rows(self) -> list[list[Element]]:
        rows = [row for row in self.element.select("[role=row i]") if row.closest(TABLES) is self.element]
        self._add_group(self.element, "tbody", rows)
        return [[cell for cell in row.select(_ARIA_CELLS) if cell.closest("[role=row i]") is row] for row in rows]

    def _add_group(self, element: Element, tag: str, rows: list[Element]) -> None:
        start = len(self.row_elements)
        self.row_elements += rows
        self.groups.append(RowGroup(element, tag, range(start, start + len(rows))))

    def _written_spans(self) -> dict[int, tuple[int, int]]:
        """The rowspan and colspan of each cell that spans. A rowspan of 0 reaches the end of its group."""
        down, across = ("aria-rowspan", "aria-colspan") if self.is_aria else ("rowspan", "colspan")
        spanning = self.element.select(f"[{down}],[{across}]")
        spans = (_span(cell.attr(down), cell.attr(across)) for cell in spanning)
        numbered = zip(self._numbers(spanning), spans, strict=True)
        return {number: span for number, span in numbered if span != (1, 1) and number is not None}

    def _place_cells(self) -> list[Sequence[int]]:
        rows: list[Sequence[int]] = [range(start, stop) for start, stop in pairwise(self.row_starts)]
        spanning_rows = set(map(partial(bisect_right, self.row_starts[1:]), self.spans))
        placed: dict[int, list[int]] = {}
        self._spanned = 0
        for group in self.groups if spanning_rows else ():
            for y in group.rows:
                if y in spanning_rows or y in placed:
                    self._place_row(y, group.rows.stop, placed)
        self.width = width = max([self.width, *(len(row) for y, row in enumerate(rows) if y not in placed)])
        if width * len(rows) > MAX_SLOTS:
            raise LimitError(f"{self.page.place(self.element)}: the table has more than {MAX_SLOTS:,} slots, the limit")
        self._charge(max(self._spanned, width * len(rows) - len(self.cells)))
        for y, slots in placed.items():
            rows[y] = slots[:width]
        return [row if len(row) == width else [*row, *[EMPTY] * (width - len(row))] for row in rows]

    def _place_row(self, y: int, group_end: int, placed: dict[int, list[int]]) -> None:
        row, spans = placed.setdefault(y, []), self.spans
        x = start = 0
        for cell in range(self.row_starts[y], self.row_starts[y + 1]):
            while x < len(row) and row[x] != EMPTY:
                x += 1
            start = x + 1
            if cell not in spans:
                row[x:start] = (cell,)
                x = start
                continue
            rowspan, colspan = spans[cell]
            if x < len(row) and max(row[x : x + colspan]) != EMPTY:
                self.overlapping.append(cell)
            for below in range(y, y + rowspan if 0 < rowspan <= group_end - y else group_end):
                slots = placed.setdefault(below, [])
                if (gap := x - len(slots)) >= 0:
                    slots += [EMPTY] * gap + [cell] * colspan if gap else [cell] * colspan
                else:
                    taken = slots[x : x + colspan]
                    taken += [EMPTY] * (colspan - len(taken))
                    slots[x : x + colspan] = [cell if slot == EMPTY else slot for slot in taken]
                self._spanned += colspan + gap if gap > 0 else colspan
                if self._spanned > MAX_SPANNED_SLOTS:
                    self._charge(self._spanned)
            x += colspan
        if start > self.width:
            self.width = start

    def _charge(self, slots: int) -> None:
        page = self.page
        page.spanned_total += slots - page.spanned_slots.get(self.element, 0)
        page.spanned_slots[self.element] = slots
        if page.spanned_total > MAX_SPANNED_SLOTS:
            raise LimitError(
                f"{page.place(self.element)}: spans and short rows add more than {MAX_SPANNED_SLOTS:,} slots to the "
                "page's tables, the limit; check the rowspan and colspan values"
            )

    @cached_property
    def number_of(self) -> dict[Element, int]:
        return dict(zip(self.cells, count()))

    def row_of(self, cell: int) -> int:
        return bisect_right(self.row_starts, cell) - 1

    def own_cells(self, y: int) -> range:
        """The cells that start in row `y`."""
        return range(self.row_starts[y], self.row_starts[y + 1])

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
        return self._numbers([element.closest(selector) for element in elements])

    def _numbers(self, elements: Sequence[Element | None]) -> list[int | None]:
        # By identity, and only for those asked about: indexing every cell of a large table costs twice as much.
        wanted = dict.fromkeys(map(id, elements))
        for number in compress(count(), map(wanted.__contains__, map(id, self.cells))) if wanted else ():
            wanted[id(self.cells[number])] = number
        return list(map(wanted.__getitem__, map(id, elements)))

    @cached_property
    def markup(self) -> list[Element]:
        """Every element in the table but its rows and cells."""
        return self.element.select(":not(td,th,tr,tbody)")

    def inner(self, tag: str) -> list[Element]:
        return [element for element in self.markup if element.tag == tag]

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
                        self._charge(len(found))
        return found

    @cached_property
    def hidden(self) -> list[Element]:
        """The hidden elements inside the table, but not inside a table that it holds."""
        return self.page.hidden_in_tables.get(self.element, [])

    @cached_property
    def texts(self) -> list[str]:
        """Each cell's rich text, then an empty one, so that `texts[EMPTY]` is empty too."""
        texts = [cell.text for cell in self.cells]
        hidden = self.page.hidden
        for number in set(self.cells_holding([*not_plain(self.markup), *self.hidden])):
            if number is None:
                continue
            cell = self.cells[number]
            text = (
                ""
                if cell in hidden and not self._show_hidden and not cell.closest("tfoot")
                else raw_text(cell, hidden, into_tables=False)
            )
            if hidden and self.is_header(number) and not tidy([text])[0]:
                text = raw_text(cell, (), into_tables=False)  # the convention asks for headers hidden by CSS
            texts[number] = text
        texts.append("")
        return tidy(texts)

    @cached_property
    def filled(self) -> Mapping[int, list[int]]:
        """By row, the cells that start in it and have text."""
        return _FilledCells(self.texts, self.row_starts)

    @cached_property
    def all_text(self) -> str:
        return SEPARATOR.join(self.texts)

    @cached_property
    def nested(self) -> dict[int, list[Element]]:
        """The tables directly inside each cell that has any."""
        found: dict[int, list[Element]] = {}
        tables = self.inner("table")
        for table, cell in zip(tables, self.cells_holding(tables), strict=True):
            if cell is not None:
                found.setdefault(cell, []).append(table)
        return found
