"""Whether a table reads the same after a fix."""

from ...convention.model.table import Annotation, Cells, Column, Table
from ...extractor.tables.mixed_cells import mixed_pairs
from ...extractor.tables.reading import Reading
from ...page.text import NESTED_TABLE


def reads_the_same(old: Reading, new: Reading) -> bool:
    """A fix may add a caption, declare what was inferred and name a note's kind. Nothing else may change."""
    if not old.is_data or not new.is_data:
        return old.is_data == new.is_data and old.grid.texts == new.grid.texts
    before, after = old.table, new.table
    if before.caption not in (None, after.caption) or _frame(before) != _frame(after):
        return False
    nested = _newly_nested(old, new)
    return nested is not None and _columns(old, nested) == _columns(new, nested)


def _frame(table: Table) -> object:
    notes = sorted((note.mark or "", note.text) for note in table.notes)
    return table.orientation, table.height, table.groups, notes


def _columns(reading: Reading, without: set[int]) -> list[object]:
    pairs = zip(reading.typed.sources, reading.typed.columns, strict=True)
    return [_column(column) for source, column in pairs if without.isdisjoint(source.xs)]


def _column(column: Column) -> object:
    measure = column.unit, column.scale
    return column.name, column.path, measure, column.marks, _cells(column.body), _cells(column.summary)


def _cells(cells: Cells) -> object:
    # By their text, 4.50 is not 4.5; by their equality, 4 is not "4". A nested table is compared in its own right.
    values = [True if type(value) is Table else value for value in cells.values]
    # A text alone only repeats the cell, as when its currency sign is not the column's.
    annotations = {row: found for row, found in cells.annotations.items() if found != Annotation(found.text)}
    return values, list(map(str, values)), annotations


def _newly_nested(old: Reading, new: Reading) -> set[int] | None:
    """The columns whose mixed cells have become tables; None if one of those has other titles or values."""
    if len(new.grid.nested) == len(old.grid.nested) or len(new.grid.cells) != len(old.grid.cells):
        return set()
    cells = new.grid.nested.keys() - old.grid.nested.keys()
    for cell in cells:
        inner = new.readings.by_element[new.grid.nested[cell][0]].grid
        titles, values = ([inner.texts[own] for own in row] for row in inner.rows)
        pairs = list(zip(titles, values, strict=True))
        if new.grid.texts[cell] != NESTED_TABLE or pairs != mixed_pairs(old.grid.texts[cell]):
            return None
    columns = zip(new.typed.sources, new.typed.columns, strict=True)
    nested = [source for source, column in columns if column.type == "table" and not cells.isdisjoint(source.cells)]
    return {x for source in nested for x in source.xs}
