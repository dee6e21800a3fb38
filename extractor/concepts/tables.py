"""Where a table keeps the value of a label that fills one of its cells: beside it or below it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from ...convention.datatypes.recognition import NUMERAL, is_amount
from ...convention.measures.symbols import Measure
from ...convention.measures.units import is_everyday_unit
from ...convention.model.table import NUMBERS, Annotation, Column, Value
from ...page.dom import Element
from ...page.grid import EMPTY
from ...page.text import STRUCK_OUT
from ...support.patterns import pattern
from ..table_cells import value_cells
from ..tables.reading import Reading
from .labels import COLON, Label, Labels
from .page_text import Box

_NUMERAL = pattern(NUMERAL)
# Two different values are enough to show that a label has no single one.
_MOST_VALUES = 40
_MOST_CELLS = 2000


@dataclass
class TableValue:
    """A cell as the table's reading has it. It is not `usable` if it broke its type, or has a part struck out."""

    column: Column
    value: Value
    annotation: Annotation | None
    measure: Measure
    is_usable: bool

    def is_of(self, datatype: str) -> bool:
        is_same = self.column.type == datatype or (self.column.type in NUMBERS and datatype in NUMBERS)
        # A string is the text as `find` cuts it, and a summary's words are no value of its column.
        return self.is_usable and is_same and not isinstance(self.value, str) and datatype != "string"


@dataclass
class ValueCell:
    """The cell that holds a label's value."""

    box: Box
    # The labels of the cells that head it or its label.
    headers: Sequence[Label]
    read: TableValue | None
    # A unit that has a cell of its own.
    unit: str = ""
    may_be_header: bool = False
    # For a total of the whole table, where the table starts: it belongs to no section after that.
    total_from: int | None = None


class LabelledTable:
    """A table, seen as labels and values. Its reading says which rows are headers, records and totals."""

    def __init__(self, reading: Reading, labels: Labels) -> None:
        self.reading, self.grid, self.labels, self.shown = reading, reading.grid, labels, labels.shown
        self._header = {*reading.roles.header, *reading.roles.repeated} if reading.is_data else set()
        self._slots: dict[int, tuple[int, int]] = {}
        for y, row in enumerate(self.grid.rows):
            for x, cell in enumerate(row):
                self._slots.setdefault(cell, (y, x))
        self._label_rows: dict[int, bool] = {}

    def value_cells(self, label: Label, cell: int) -> list[ValueCell]:
        y, x = self._slots[cell]
        if self._has_values_below(y):
            return self._below(cell, y, x)
        beside = self._beside(cell, y, x)
        if beside or len(self._filled(y)) > 1 or (label.form != COLON and self.grid.width > 1):
            return beside
        return self._below(cell, y, x)[:1]

    def _box(self, cell: int) -> Box | None:
        return None if cell == EMPTY else self.shown.box_of(self.grid.cells[cell])

    def _text(self, cell: int) -> str:
        """The start of a cell's text."""
        start, end = self.shown.span(box) if (box := self._box(cell)) else (0, 0)
        return self.shown.text[start : min(end, start + 100)]

    def _label(self, cell: int) -> Label | None:
        """The cell's label, if it holds nothing else."""
        if box := self._box(cell):
            start, end = self.shown.span(box)
            label = self.labels.leading(self.shown.line_at(start))
            return label if label and label.after >= end else None
        return None

    def _is_label(self, cell: int) -> bool:
        label = self._label(cell)
        return label is not None and (label.form == COLON or bool(label.matches))

    def _is_value_label(self, cell: int) -> bool:
        label = self._label(cell)
        return label is not None and (label.form == COLON or any(not m.concept.parts for m in label.matches))

    def _filled(self, y: int, x: int = 0) -> list[int]:
        cells = dict.fromkeys(self.grid.rows[y][x : x + _MOST_VALUES])
        return [cell for cell in cells if self._text(cell).strip(":： ")]

    def _has_values_below(self, y: int) -> bool:
        if y not in self._label_rows:
            self._label_rows[y] = y + 1 < len(self.grid.rows) and self._is_row_of_labels(y)
        return self._label_rows[y]

    def _is_row_of_labels(self, y: int) -> bool:
        """The reading knows no model, and may take `Author | Ann Lee | Pages | 320` for a header; the labels tell."""
        grid, cells = self.grid, self._filled(y)
        has_amounts = any(is_amount(self._text(cell)) for cell in cells)
        if len(cells) < 2 or (has_amounts and (y not in self._header or len(cells) == 2)):
            return False
        if all(map(grid.is_header, cells)) or grid.row_elements[y].matches("thead>tr"):
            return True
        own = [cell for cell in cells if self._slots[cell][0] == y and grid.spans.get(cell, (1, 1))[0] == 1]
        next_row = next(iter(self._rows_under(y)), y + 1)
        under = [grid.rows[next_row][self._slots[cell][1]] for cell in own if self._is_label(cell)]
        if has_amounts or any(map(self._is_label, under)) or not all(map(self._label, cells)):
            return False
        # Labels with values beside them would leave no two amounts side by side in the next row.
        amounts_below = [is_amount(self._text(cell)) for cell in self._filled(next_row)] if under else []
        if len(cells) > 2 and any(map(all, pairwise(amounts_below))):
            return True
        if y in self._header and any(is_amount(self._text(cell)) for cell in under):
            return True
        # Labels side by side leave no room for values between them.
        return any(self._is_value_label(one) and self._is_value_label(other) for one, other in pairwise(own))

    def _rows_under(self, y: int) -> Sequence[int]:
        """Under a header, only records: sections, totals and notes are not its column's values."""
        if y in self._header:
            return [n for n in self.reading.typed.records if n > y][:_MOST_VALUES]
        return [n for n in range(y + 1, min(y + _MOST_VALUES, len(self.grid.rows))) if not self._is_spacer(n)]

    def _is_spacer(self, y: int) -> bool:
        return len(set(self.grid.rows[y])) == 1 and self.grid.width > 1 and self._box(self.grid.rows[y][0]) is None

    @cached_property
    def _with_parents(self) -> tuple[set[int], set[int]]:
        """The rows and the columns in which a cell names a concept that has parts."""
        slots = [
            self._slots[cell]
            for cell in range(min(len(self.grid.cells), _MOST_CELLS))
            if (label := self._label(cell)) and label.matches.with_parts
        ]
        return {y for y, _ in slots}, {x for _, x in slots}

    def _headers(self, above: list[tuple[int, int]], before: list[tuple[int, int]]) -> list[Label]:
        """The labels in those slots that line up with a parent's name. An unknown one names some other parent."""
        rows, columns = self._with_parents if above or before else ((), ())
        slots = [*((y, x) for y, x in above if y in rows), *((y, x) for y, x in before if x in columns)]
        return [label for y, x in slots if (label := self._label(self.grid.rows[y][x]))]

    def _below(self, cell: int, y: int, x: int) -> list[ValueCell]:
        above = [(n, x) for n in range(max(y - 3, 0), y) if self._has_values_below(n)]
        found = []
        for n in self._rows_under(y):
            under = self.grid.rows[n][x]
            if under == cell:
                continue
            if self._is_label(under) or self._has_values_below(n):
                break
            if box := self._box(under):
                headers = self._headers(above, [(n, m) for m in range(min(x, 2))])
                found.append(ValueCell(box, headers, self._read(under)))
        return found

    def _beside(self, cell: int, y: int, x: int) -> list[ValueCell]:
        rows = self.grid.rows
        # An empty cell on the left continues the one above it.
        upward = range(y, max(y - _MOST_VALUES, -1), -1) if x else ()
        before = [(n, x - 1) for n in upward if self._box(rows[n][x - 1])][:1]
        cells = [other for other in self._filled(y, x) if other != cell]
        unit = next(filter(is_everyday_unit, map(self._text, cells[:2])), "") if len(cells) > 1 else ""
        cells = [other for other in cells if self._text(other) != unit]
        may_be_header = len(self._filled(y)) > 2 and (y in self._header or (y == 0 and not self.reading.is_data))
        table = self.shown.box_of(self.grid.element)
        total_from = self.shown.span(table)[0] if table and self._is_grand_total(y) else None
        found = []
        for other in cells if self._compares else cells[:1]:
            if self._is_label(other) or not (box := self._box(other)):
                break
            above = [(min(self._header, default=0), self._slots[other][1])] if self._compares and y else []
            headers = self._headers(above, before)
            found.append(ValueCell(box, headers, self._read(other), unit, may_be_header, total_from))
        return found

    def _is_grand_total(self, y: int) -> bool:
        summary = self.reading.typed.summary if self.reading.is_data and self.reading.roles.sections else []
        return summary[-1:] == [y] and (len(summary) == 1 or y - 1 in summary)

    @cached_property
    def _compares(self) -> bool:
        """Whether rows have several values, one for each of the things that the table compares."""
        if self.grid.width < 3:
            return False
        for y in range(min(len(self.grid.rows), _MOST_VALUES)):
            shapes = [_NUMERAL.sub("9", self._text(cell)) for cell in self._filled(y)[1:3]]
            if len(shapes) == 2 and shapes[0] == shapes[1] and "9" in shapes[0]:
                return True
        # Parts as column headers, or headers over all but the corner.
        top = min(self._header, default=0)
        return self._has_values_below(top) and (top in self._with_parents[0] or not self._text(self.grid.rows[top][0]))

    @cached_property
    def _positions(self) -> dict[Element, tuple[int, int] | None]:
        """Each cell's column and row in the read table; None for one that gives values to several columns."""
        positions: dict[Element, tuple[int, int] | None] = {}
        for position, cells in enumerate(value_cells(self.reading) if self.reading.is_data else ()):
            own = {cell: (position, row) for row, cell in enumerate(cells)}
            positions |= own | dict.fromkeys(own.keys() & positions.keys())
        return positions

    def _read(self, cell: int) -> TableValue | None:
        element = self.grid.cells[cell]
        if (position := self._positions.get(element)) is None:
            return None
        column, row = self.reading.table.columns[position[0]], position[1]
        cells, row = (column.body, row) if row < len(column) else (column.summary, row - len(column))
        annotation = cells.annotations.get(row)
        is_usable = not (annotation and annotation.misfit) and element.select_one(STRUCK_OUT) is None
        return TableValue(column, cells.values[row], annotation, Measure(*column.measure_of(cells, row)), is_usable)
