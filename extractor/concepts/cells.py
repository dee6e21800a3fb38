"""Where a table keeps the value of a label that fills one of its cells: beside it or below it."""

from functools import cached_property
from itertools import pairwise

from ...convention.measures.units import is_everyday_unit
from ...page.grid import EMPTY, Grid
from ...support.patterns import pattern
from .flow import Box
from .labels import COLON, Label, Labels

_FIGURES = pattern(r"\d[\d.,]*+")
_MOSTLY_FIGURES = pattern(r"\W{0,2}\d[\d\W]*+[^\W\d]{0,4}\W?")
# Two different values are enough to show that a label has no single one.
_MOST_VALUES = 40
_MOST_CELLS = 2000


class Slot:
    """A value's cell, with the labels of the cells that head it or its label, and a unit from a cell of its own."""

    def __init__(self, box: Box, headers: list[Label], unit: str = "") -> None:
        self.box, self.headers, self.unit = box, headers, unit


class Sheet:
    """A table, seen as labels and values."""

    def __init__(self, grid: Grid, labels: Labels) -> None:
        self.grid, self.labels, self.flow = grid, labels, labels.flow
        self._places: dict[int, tuple[int, int]] = {}
        for y, row in enumerate(grid.rows):
            for x, cell in enumerate(row):
                self._places.setdefault(cell, (y, x))
        self._header_rows: dict[int, bool] = {}

    def slots(self, label: Label, cell: int) -> list[Slot]:
        y, x = self._places[cell]
        if self._heads_columns(y):
            return self._below(cell, y, x)
        beside = self._beside(cell, y, x)
        if beside or len(self._filled(y)) > 1 or (label.form != COLON and self.grid.width > 1):
            return beside
        return self._below(cell, y, x)[:1]

    def _box(self, cell: int) -> Box | None:
        return None if cell == EMPTY else self.flow.boxes.get(self.grid.cells[cell])

    def _text(self, cell: int) -> str:
        """The start of a cell's text."""
        start, end = self.flow.span(box) if (box := self._box(cell)) else (0, 0)
        return self.flow.text[start : min(end, start + 100)]

    def _label(self, cell: int) -> Label | None:
        """The cell's label, if it holds nothing else."""
        if box := self._box(cell):
            start, end = self.flow.span(box)
            label = self.labels.leading(self.flow.line_at(start))
            return label if label and label.after >= end else None
        return None

    def _is_label(self, cell: int) -> bool:
        label = self._label(cell)
        return label is not None and (label.form == COLON or bool(label.matches))

    def _filled(self, y: int, x: int = 0) -> list[int]:
        cells = dict.fromkeys(self.grid.rows[y][x : x + _MOST_VALUES])
        return [cell for cell in cells if self._text(cell).strip(":： ")]

    def _heads_columns(self, y: int) -> bool:
        if y not in self._header_rows:
            self._header_rows[y] = y + 1 < len(self.grid.rows) and self._is_header_row(y)
        return self._header_rows[y]

    def _is_header_row(self, y: int) -> bool:
        cells = self._filled(y)
        if len(cells) < 2 or any(_MOSTLY_FIGURES.fullmatch(self._text(cell)) for cell in cells):
            return False
        if all(map(self.grid.is_header, cells)) or self.grid.row_elements[y].matches("thead>tr"):
            return True
        own = [cell for cell in cells if self._places[cell][0] == y and self.grid.spans.get(cell, (1, 1))[0] == 1]
        under = [self.grid.rows[y + 1][self._places[cell][1]] for cell in own if self._is_label(cell)]
        if any(map(self._is_label, under)) or not all(map(self._label, cells)):
            return False
        # Labels side by side leave no room for values between them; nor does a figure name anything.
        return any(self._is_value_label(a) and self._is_value_label(b) for a, b in pairwise(own)) or (
            y == 0 and any(_MOSTLY_FIGURES.fullmatch(self._text(cell)) for cell in under)
        )

    def _is_value_label(self, cell: int) -> bool:
        label = self._label(cell)
        return label is not None and (label.form == COLON or any(not m.concept.parts for m in label.matches))

    @cached_property
    def _with_wholes(self) -> tuple[set[int], set[int]]:
        """The rows and the columns in which a cell names a concept that has parts."""
        places = [
            self._places[cell]
            for cell in range(min(len(self.grid.cells), _MOST_CELLS))
            if (label := self._label(cell)) and any(match.concept.parts for match in label.matches)
        ]
        return {y for y, _ in places}, {x for _, x in places}

    def _headers(self, above: list[tuple[int, int]], before: list[tuple[int, int]]) -> list[Label]:
        """The labels in those slots that line up with a whole's name. An unknown one names some other whole."""
        rows, columns = self._with_wholes if above or before else ((), ())
        slots = [*((y, x) for y, x in above if y in rows), *((y, x) for y, x in before if x in columns)]
        return [label for y, x in slots if (label := self._label(self.grid.rows[y][x]))]

    def _below(self, cell: int, y: int, x: int) -> list[Slot]:
        rows = self.grid.rows
        above = [n for n in range(max(y - 3, 0), y) if self._heads_columns(n)]
        slots = []
        for n in range(y + 1, min(y + _MOST_VALUES, len(rows))):
            under = rows[n][x]
            if under == cell:
                continue
            if self._is_label(under) or self._heads_columns(n):
                break
            if box := self._box(under):
                slots.append(Slot(box, self._headers([(m, x) for m in above], [(n, m) for m in range(min(x, 2))])))
        return slots

    def _beside(self, cell: int, y: int, x: int) -> list[Slot]:
        rows = self.grid.rows
        # An empty cell on the left continues the one above it.
        upward = range(y, max(y - _MOST_VALUES, -1), -1) if x else ()
        before = [(n, x - 1) for n in upward if self._box(rows[n][x - 1])][:1]
        cells = [other for other in self._filled(y, x) if other != cell]
        unit = next((self._text(other) for other in cells[:2] if len(cells) > 1 and self._is_unit(other)), "")
        cells = [other for other in cells if self._text(other) != unit]
        slots = []
        for other in cells if self._compares else cells[:1]:
            if self._is_label(other) or not (box := self._box(other)):
                break
            above = [(0, self._places[other][1])] if self._compares and y else []
            slots.append(Slot(box, self._headers(above, before), unit))
        return slots

    def _is_unit(self, cell: int) -> bool:
        return is_everyday_unit(self._text(cell))

    @cached_property
    def _compares(self) -> bool:
        """Whether rows have several values, one for each of the things that the table compares."""
        for y in range(min(len(self.grid.rows), _MOST_VALUES) if self.grid.width > 2 else 0):
            texts = [self._text(cell) for cell in self._filled(y)]
            shapes = [_FIGURES.sub("9", text) for text in texts[1:3]]
            if len(shapes) == 2 and shapes[0] == shapes[1] and "9" in shapes[0]:
                return True
        if self.grid.width < 3 or not self._heads_columns(0):
            return False
        # Parts as column headers, or headers over all but the corner.
        top = self.grid.rows[0]
        return 0 in self._with_wholes[0] or not self._text(top[0])
