"""Tables made from tables: in other units."""

from collections.abc import Mapping
from copy import copy
from decimal import Decimal

from ...support.errors import KootableError
from ...support.wording import option
from ..measures.names import measure_text
from ..measures.units import conversion, declared_symbol
from ..model.table import NUMBERS, Annotation, Cells, Column, Table


def converted(column: Column, unit: str | None, scale: int | None = None) -> Column | None:
    """The column in another unit and scale; None if that measures something else. Summary rows stay as printed."""
    if (column.unit, column.scale) == (unit, scale):
        return column
    to = conversion(column.unit, unit, column.scale or 1, scale or 1) if column.type in NUMBERS else None
    if to is None:
        return None
    result = copy(column)
    result.type, result.unit, result.scale = "float", unit, scale
    result.body = Cells([to(value) if isinstance(value, int | Decimal) else None for value in column.body.values])
    for row, annotation in column.body.annotations.items():
        result.body.annotations[row] = annotation = copy(annotation)
        if annotation.uncertainty is not None:
            annotation.uncertainty = to.difference(annotation.uncertainty)
    result.summary = Cells(column.summary.values, dict(column.summary.annotations))
    printed_in = measure_text(column.unit, column.scale) or "1"
    result.evidence = [*column.evidence, f"converted from {printed_in} to {measure_text(unit, scale) or '1'}"]
    for row, value in enumerate(column.summary.values):
        if isinstance(value, int | Decimal):
            result.summary.annotations[row] = annotation = copy(
                column.summary.annotations.get(row, Annotation(str(value)))
            )
            annotation.unit = annotation.unit or printed_in
    return result


def with_columns(table: Table, columns: list[Column]) -> Table:
    """A table like this one, with other columns."""
    result = copy(table)
    result.columns = columns
    for cached in ("records", "summary"):
        vars(result).pop(cached, None)
    return result


def with_units(table: Table, units: Mapping[str, str]) -> Table:
    """The table with each named column converted to its unit."""
    columns = []
    for column in table.columns:
        unit = units.get(column.name)
        result = column if unit is None else converted(column, declared_symbol(unit) or unit)
        if result is None:
            cause = (
                f"is in {column.unit}, which does not convert to {unit}"
                if column.unit
                else f"has no unit; give it one with {option('types')}"
            )
            raise KootableError(f"{table.source}:{table.line}: column {column.name!r} {cause}")
        columns.append(result)
    return with_columns(table, columns)
