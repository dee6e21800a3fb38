"""Whether a table reads the same after a fix."""

from ...convention.model.table import Annotation, Cells, Column, Table
from ...extractor.tables.mixed_cells import mixed_pairs
from ...extractor.tables.reading import Reading
from ...page.rich import NESTED_TABLE, SEPARATOR
from ..context import TableContext


class Snapshot:
    """What a table element reads as, in a form that is small and that outlives its page."""

    def __init__(self, table: TableContext) -> None:
        self._parts = [_ReadingSnapshot(reading) for reading in _readings(table)]

    def matches(self, table: TableContext) -> bool:
        readings = _readings(table)
        return len(readings) == len(self._parts) and all(map(_ReadingSnapshot.matches, self._parts, readings))


def _readings(table: TableContext) -> list[Reading]:
    return table.facts.extracted[table.element] or [table.reading]


class _ReadingSnapshot:
    def __init__(self, reading: Reading) -> None:
        grid = reading.grid
        self._is_data, self._text = reading.is_data, grid.all_text
        self._cell_count, self._nested = len(grid.cells), set(grid.nested)
        if self._is_data:
            self._caption, self._frame = reading.table.caption, _frame(reading.table)
            self._columns = _columns(reading)

    def matches(self, new: Reading) -> bool:
        """A fix may add a caption, declare what was inferred and name a note's kind. Nothing else may change."""
        if not self._is_data or not new.is_data:
            return self._is_data == new.is_data and self._text == new.grid.all_text
        if self._caption not in (None, new.table.caption) or self._frame != _frame(new.table):
            return False
        nested = self._newly_nested(new)
        if nested is None:
            return False
        before, after = (
            [c for xs, c in columns if nested.isdisjoint(xs)] for columns in (self._columns, _columns(new))
        )
        return before == after

    def _newly_nested(self, new: Reading) -> set[int] | None:
        """The columns whose mixed cells have become tables; None if one of those has other titles or values."""
        if len(new.grid.nested) == len(self._nested) or len(new.grid.cells) != self._cell_count:
            return set()
        cells, old_texts = new.grid.nested.keys() - self._nested, self._text.split(SEPARATOR)
        for cell in cells:
            inner = new.readings.by_element[new.grid.nested[cell][0]].grid
            titles, values = ([inner.texts[own] for own in row] for row in inner.rows)
            pairs = list(zip(titles, values, strict=True))
            if new.grid.texts[cell] != NESTED_TABLE or pairs != mixed_pairs(old_texts[cell]):
                return None
        columns = zip(new.typed.sources, new.typed.columns, strict=True)
        nested = [source for source, column in columns if column.type == "table" and not cells.isdisjoint(source.cells)]
        return {x for source in nested for x in source.xs}


def _frame(table: Table) -> object:
    notes = sorted((note.mark or "", note.text) for note in table.notes)
    return table.orientation, table.height, table.groups, table.summary_groups, notes


def _columns(reading: Reading) -> list[tuple[list[int], object]]:
    pairs = zip(reading.typed.sources, reading.typed.columns, strict=True)
    return [(source.xs, _column(column)) for source, column in pairs]


def _column(column: Column) -> object:
    measure = column.unit, column.scale
    return column.name, column.path, measure, column.marks, _cells(column.body), _cells(column.summary)


def _cells(cells: Cells) -> object:
    # By their text, 4.50 is not 4.5, and by their type 4 is not "4". A nested table is compared in its own right.
    texts = SEPARATOR.join(["" if type(value) is Table else str(value) for value in cells.values])
    are_strings = bytes(type(value) is str for value in cells.values)
    # A text alone only repeats the cell, as when its currency sign is not the column's.
    annotations = {row: found for row, found in cells.annotations.items() if found != Annotation(found.text)}
    return texts, are_strings, annotations
