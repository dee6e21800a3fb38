"""Columns whose cells hold tables."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...convention.datatypes.declarations import Declaration
from ...convention.model.diagnostics import Diagnostic
from ...convention.model.table import Annotation, Column, Table
from ...convention.notes.legend import MISSING_SIGNS
from ...page.rich import NESTED_TABLE, printed
from .source_columns import SourceColumn

if TYPE_CHECKING:
    from .reading import Reading


def nested_tables(
    reading: Reading, source: SourceColumn, height: int, declaration: Declaration | None
) -> list[Table | None] | None:
    """The table in each of a column's first `height` cells, if it is a column of tables."""
    texts = source.texts[:height]
    if (declaration.type != "table") if declaration else ({*texts, ""} != {NESTED_TABLE, ""}):
        return None
    known, nested = reading.readings.by_element, reading.grid.nested
    inner = [
        known.get(nested[cell][0]) if text == NESTED_TABLE and cell in nested else None
        for cell, text in zip(source.cells, texts, strict=False)
    ]
    if not declaration and not all(each.is_data for each in inner if each):
        return None
    return [each.table if each is not None else None for each in inner]


def hold_tables(column: Column, position: int, tables: list[Table | None], texts: list[str]) -> list[Diagnostic]:
    """Make the tables the column's values. Returns a misfit for each cell that holds something else."""
    column.type, column.unit, column.scale = "table", None, None
    column.body.values, column.body.annotations = [*tables], {}
    column.evidence = ["its cells hold tables"]
    misfits = []
    for row, (table, text) in enumerate(zip(tables, texts, strict=True)):
        if table is None and text:
            column.body.annotations[row] = Annotation(printed(text), misfit=text not in MISSING_SIGNS)
            if text not in MISSING_SIGNS:
                misfits.append(
                    Diagnostic("misfit", "is not one table alone", text, row, None, position, column.name, "table")
                )
    return misfits
