"""Bringing a table back to a schema's names, order and units."""

from collections.abc import Iterator
from copy import copy
from decimal import Decimal
from typing import Literal

from ...convention.measures.names import measure_text
from ...convention.measures.units import is_same_currency
from ...convention.model.table import NUMBERS, Cells, Column, Table
from ...convention.reshaping.convert import converted, measured_by_value, with_columns
from .contract import Contract, Expected, Shape
from .describe import is_quantity
from .pairing import folded, header, likely_rename, pair_columns


class Change:
    """A difference from the schema, at the page's `column` and `row` where it has them.

    A harmless change was absorbed. A harmful one leaves no records, and a violation is one value's.
    """

    __slots__ = ("column", "kind", "message", "row")

    def __init__(
        self,
        kind: Literal["harmless", "harmful", "violation"],
        message: str,
        column: int | None = None,
        row: int | None = None,
    ) -> None:
        self.kind, self.message, self.column, self.row = kind, message, column, row


def conform(table: Table, shape: Shape, contract: Contract) -> tuple[Table, list[Change]]:
    """The table as the shape has it, which is of use only if no change is harmful."""
    pairs = pair_columns(shape.columns, table.columns)
    changes = list(_layout_changes(table, shape, pairs))
    columns = []
    for position, expected in enumerate(shape.columns):
        at = pairs.get(position)
        column = (
            _nulls(table, expected) if at is None else _conformed(table.columns[at], expected, at, changes, contract)
        )
        if expected.nested and at is not None:
            column.body = _conform_nested(column, expected.nested, contract, at, changes)
        columns.append(column)
    result = with_columns(table, columns)
    is_constrained = shape.constraints or any(column.constraints for column in shape.columns)
    if is_constrained and not any(change.kind == "harmful" for change in changes):
        from .constraints import violations

        for x, row, message in violations(result, shape, contract):
            changes.append(Change("violation", message, pairs.get(x, 0), row))
    return result, changes


def _layout_changes(table: Table, shape: Shape, pairs: dict[int, int]) -> Iterator[Change]:
    paired = set(pairs.values())
    added = {at: column for at, column in enumerate(table.columns) if at not in paired}
    for position, expected in enumerate(shape.columns):
        if position in pairs:
            continue
        if not expected.required:
            yield Change("harmless", f"the optional column {expected.name!r} is gone, so its values are null")
        elif twins := [at for at, column in added.items() if header(column) == header(expected)]:
            message = f"column {expected.name!r} cannot be told from others with its header, as one came or went"
            yield Change("harmful", f"{message}; write the schema again", twins[0])
        elif (at := likely_rename(expected, added)) is not None:
            rename = added.pop(at)
            message = f"column {header(expected) or expected.name!r} is gone; was it renamed {rename.name!r}?"
            yield Change("harmful", f"{message} If so, change its path in the schema", at)
        else:
            yield Change("harmful", f"column {expected.name!r} is gone; remove it from the schema to go on without it")
    for at, column in added.items():
        yield Change("harmless", f"column {column.name!r} was added; it is not in the schema, so it is left out", at)
    order = [pairs[position] for position in sorted(pairs)]
    if order != sorted(order):
        yield Change("harmless", "the columns were reordered; they are put back in the schema's order")


def _nulls(table: Table, expected: Expected) -> Column:
    summary = len(table.columns[0].summary.values) if table.columns else 0
    return _as_expected(Column([], "string", Cells([None] * table.height), Cells([None] * summary)), expected)


def _as_expected(column: Column, expected: Expected) -> Column:
    result = copy(column)
    result.name, result.path, result.stub = expected.name, expected.path, expected.stub
    result.type, result.unit, result.scale = expected.type, expected.unit, expected.scale
    return result


def _conformed(column: Column, expected: Expected, at: int, changes: list[Change], contract: Contract) -> Column:
    def note(kind: Literal["harmless", "harmful"], message: str) -> None:
        changes.append(Change(kind, f"column {expected.name!r} {message}", at))

    if header(column) != header(expected):
        note("harmless", f"is now headed {header(column)!r}")
    if not column.declared and all(value is None for value in column.body.values):
        return _as_expected(column, expected)  # with no values, it has no type to differ in
    if not _is_same_type(column, expected):
        reason = f" (kept as text: {column.kept_as_text.reason})" if column.kept_as_text else ""
        note("harmful", f"changed type from {expected.type} to {column.type}{reason}")
        return copy(column)
    if expected.own_measures:
        return _retyped(measured_by_value(column), expected)
    if is_same_currency(column.unit, expected.unit):
        column = copy(column)
        column.unit = expected.unit
    old, new = (measure_text(each.unit, each.scale) or "no unit" for each in (expected, column))
    is_same_header = folded(header(column)) == folded(header(expected))
    if old != new and is_same_header and not column.declared and not column.has_own_measures:
        if header(column) != header(expected) and not column.unit and column.scale in (None, expected.scale):
            column = copy(column)  # (KG) is no symbol, but the header still means what it did
            column.unit, column.scale, new = expected.unit, expected.scale, old
        elif folded(old) == folded(new):
            note("harmful", f"went from {old} to {new}, which may be another unit or only another letter case")
            return copy(column)
    result = converted(column, expected.unit, expected.scale)
    is_unchanged = header(column) == header(expected)
    is_read_anew = contract.is_first_version and is_unchanged and not (column.unit and expected.unit)
    if is_read_anew and (result is None or column.measure_in_doubt):
        # Version 1 was written when fewer units and scales were found, and some that were not there.
        note("harmless", f"is not all in {old}, so each value has its own unit and scale; write the schema again")
        unmeasured = copy(expected)
        unmeasured.unit = unmeasured.scale = None
        return _retyped(measured_by_value(column), unmeasured)
    if column.measure_in_doubt and is_quantity(expected):
        note("harmful", f"was in {old}, and its scale is now unclear")
        return copy(column)
    if result is None:
        new = "several measures" if column.has_own_measures else new
        note("harmful", f"changed dimension: it was in {old} and is now in {new}, which does not convert")
        return copy(column)
    if old != new:
        note("harmless", f"is now in {new}; its values are converted back to {old}")
    return _retyped(result, expected)


def _is_same_type(column: Column, expected: Expected) -> bool:
    if column.type in NUMBERS and expected.type in NUMBERS and column.type != expected.type:
        # Measurements that happen to be whole are still measurements.
        is_scaled = is_quantity(expected) or is_quantity(column)
        return is_scaled or (expected.type == "float" and not column.declared)
    return column.type == expected.type


def _retyped(column: Column, expected: Expected) -> Column:
    result = _as_expected(column, expected)
    if column.type == expected.type:
        return result
    numbers = [Decimal(value) if isinstance(value, int | Decimal) else None for value in column.body.values]
    if expected.type == "integer" and all(n is None or n == n.to_integral_value() for n in numbers):
        result.body = Cells([None if n is None else int(n) for n in numbers], column.body.annotations)
    else:
        result.type, result.body = "float", Cells([*numbers], column.body.annotations)
    return result


def _conform_nested(column: Column, shape: Shape, contract: Contract, at: int, changes: list[Change]) -> Cells:
    cells = Cells(list(column.body.values), column.body.annotations)
    told = set()
    for row, value in enumerate(cells.values):
        if isinstance(value, Table):
            cells.values[row], inner = conform(value, shape, contract)
            for change in inner:
                if change.kind == "violation" or change.message not in told:
                    told.add(change.message)
                    changes.append(
                        Change(change.kind, f"in the table under {column.name!r}: {change.message}", at, row)
                    )
    return cells
