"""Tables made from tables: in other units."""

from collections.abc import Mapping
from copy import copy
from dataclasses import replace
from decimal import Decimal

from ...support.errors import KootableError
from ...support.globs import for_column
from ...support.wording import option
from ..measures.cells import convert_cell
from ..measures.names import measure_text
from ..measures.symbols import NO_MEASURE, Measure
from ..measures.units import conversion, declared_symbol
from ..model.table import NUMBERS, Annotation, Cells, Column, Table


def converted(column: Column, unit: str | None, scale: int | None = None) -> Column | None:
    """The column in one unit and scale; None if some value measures something else. Summary rows stay as printed."""
    if (column.unit, column.scale) == (unit, scale) and not column.has_own_measures:
        return column
    if column.type not in NUMBERS:
        return None
    result = copy(column)
    result.type, result.unit, result.scale = "float", unit, scale
    result.body = body = Cells(list(column.body.values), dict(column.body.annotations))
    if not column.has_own_measures and conversion(column.unit, unit) is None:
        return None
    for row in _rows_with_numbers(body):
        own_unit, own_scale = column.measure_of(body, row)
        if (to := conversion(own_unit, unit, own_scale or 1, scale or 1)) is None:
            return None
        convert_cell(body, row, to)
        if row in body.annotations:
            body.annotations[row].unit = body.annotations[row].scale = None
    result.summary = _with_own_measures(column, column.summary, Measure(unit, scale))
    printed_in = measure_text(column.unit, column.scale) or "each value's own measure"
    result.evidence = [*column.evidence, f"converted from {printed_in} to {measure_text(unit, scale) or '1'}"]
    return result


def _rows_with_numbers(cells: Cells) -> list[int]:
    ranges = {row for row, annotation in cells.annotations.items() if annotation.low is not None}
    return [row for row, value in enumerate(cells.values) if isinstance(value, int | Decimal) or row in ranges]


def _with_own_measures(column: Column, cells: Cells, shared: Measure) -> Cells:
    """The cells for a column whose measure is `shared`: each value that is in another says so."""
    result = Cells(cells.values, dict(cells.annotations))
    for row in _rows_with_numbers(cells):
        unit, scale = column.measure_of(cells, row)
        if (unit, scale) != shared:
            annotation = cells.annotations.get(row) or Annotation(str(cells.values[row]))
            result.annotations[row] = replace(
                annotation, unit=unit or ("" if shared.unit else None), scale=scale or (1 if shared.scale else None)
            )
        elif row in cells.annotations:
            result.annotations[row] = replace(cells.annotations[row], unit=None, scale=None)
    return result


def measured_by_value(column: Column) -> Column:
    """The column with its unit and scale given to each of its values."""
    result = copy(column)
    result.unit = result.scale = None
    result.body, result.summary = (
        _with_own_measures(column, cells, NO_MEASURE) for cells in (column.body, column.summary)
    )
    return result


def with_scales_applied(table: Table) -> Table:
    """The table with each value multiplied by its scale."""
    return with_columns(table, [*map(_unscaled, table.columns)])


def _unscaled(column: Column) -> Column:
    if column.type == "table":
        result = copy(column)
        result.body = Cells(
            [with_scales_applied(v) if isinstance(v, Table) else v for v in column.body.values], column.body.annotations
        )
        return result
    if column.type not in NUMBERS:
        return column
    result = measured_by_value(column)
    units = set()
    for cells in (result.body, result.summary):
        cells.values = list(cells.values)
        for row in _rows_with_numbers(cells):
            unit, scale = result.measure_of(cells, row)
            units.add(unit)
            if scale and (to := conversion(None, None, scale)):
                was_whole = type(cells.values[row]) is int
                convert_cell(cells, row, to)
                cells.annotations[row].scale = None
                cells.values[row] = int(cells.values[row]) if was_whole else cells.values[row]  # type: ignore[arg-type]
    if len(units) < 2 and not column.measure_in_doubt:
        shared = Measure(units.pop() if units else column.unit)
        for name in ("body", "summary"):
            cells, original = _with_own_measures(result, getattr(result, name), shared), getattr(column, name)
            cells.annotations = {row: each for row, each in cells.annotations.items() if row in original.annotations}
            setattr(result, name, cells)
        result.unit = shared.unit
    result.is_rescaled = True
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
        unit = for_column(units, column.name) if column.type in NUMBERS else units.get(column.name)
        result = column if unit is None else converted(column, declared_symbol(unit) or unit)
        if unit is not None and (result is None or column.measure_in_doubt):
            raise KootableError(f"{table.source}:{table.line}: column {column.name!r} {_why_not_in(column, unit)}")
        columns.append(column if result is None else result)
    return with_columns(table, columns)


def _why_not_in(column: Column, unit: str) -> str:
    if column.measure_in_doubt:
        return f"has a scale that is not settled; give it with {option('scales')}"
    if column.unit:
        return f"is in {column.unit}, which does not convert to {unit}"
    if column.has_own_measures:
        return f"has values that do not convert to {unit}"
    return f"has no unit; give it one with {option('types')}"
