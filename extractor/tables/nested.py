"""Columns whose cells hold tables."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...convention.columns import Doubt
from ...convention.datatypes.draft import quoted
from ...convention.declarations import Declaration
from ...convention.notes import MISSING_SIGNS
from ...convention.table import Annotation, Column, Table
from ...page.text import NESTED_TABLE, printed
from .lanes import Lane

if TYPE_CHECKING:
    from .reading import Reading


def nested_tables(
    reading: Reading, lane: Lane, height: int, declaration: Declaration | None
) -> list[Table | None] | None:
    """The table in each of a lane's first `height` cells, if it is a column of tables."""
    texts = lane.texts[:height]
    if (declaration.type != "table") if declaration else ({*texts, ""} != {NESTED_TABLE, ""}):
        return None
    known, nested = reading.readings.by_element, reading.grid.nested
    inner = [
        known.get(nested[cell][0]) if text == NESTED_TABLE and cell in nested else None
        for cell, text in zip(lane.cells, texts, strict=False)
    ]
    if not declaration and not all(each.is_data for each in inner if each):
        return None
    return [each.table if each else None for each in inner]


def hold_tables(column: Column, position: int, tables: list[Table | None], texts: list[str]) -> list[Doubt]:
    """Make the tables the column's values. Returns a misfit for each cell that holds something else."""
    column.type, column.unit, column.scale = "table", None, None
    column.body.values, column.body.annotations = [*tables], {}
    column.evidence = ["its cells hold tables"]
    doubts = []
    for row, (table, text) in enumerate(zip(tables, texts, strict=True)):
        if table is None and text:
            column.body.annotations[row] = Annotation(printed(text), misfit=text not in MISSING_SIGNS)
            if text not in MISSING_SIGNS:
                message = f"{quoted(text)} is not one table alone (column {quoted(column.name)} is declared table)"
                doubts.append(Doubt(position, row, message, is_misfit=True))
    return doubts
