"""Making one column of many tables agree in type, unit and scale.

What cannot be converted, such as dollars and euros, or numbers and words, is kept apart, so that no column ever
holds two kinds of value.
"""

from copy import copy

from ..measures.statements import header_measure
from ..measures.units import conversion, terminates
from ..model.table import NUMBER_PARTS, NUMBERS, Annotation, Cells, Column, Table
from ..notes.legend import MISSING_SIGNS
from .convert import converted, measured_by_value

# A merged column as each table has it, by the table's position. A table may have no share in it.
Shares = dict[int, Column]


def _is_blank(column: Column) -> bool:
    """Whether the column has no value, and so no type or unit to speak of."""
    return column.type != "table" and all(value is None or value in MISSING_SIGNS for value in column.body.values)


def reconciled(columns: list[Column], tables: list[Table], warnings: list[str]) -> list[Shares]:
    """One column of every table, sorted into kinds that each have one type, unit and scale."""
    kinds: list[Shares] = []
    blank = {position: column for position, column in enumerate(columns) if _is_blank(column)}
    for position, column in enumerate(columns):
        if position not in blank or len(blank) == len(columns):
            kind = next((kind for kind in kinds if _are_alike(next(iter(kind.values())), column)), None)
            if kind is None:
                kinds.append(kind := {})
            kind[position] = column
    if len(kinds) == 2 and (as_text := _codes_as_text(kinds[0] | kinds[1])):
        place = next(tables[position].source for position in as_text if columns[position].type == "string")
        warnings.append(f"column {columns[0].name!r} is kept as text, as it is in {place}")
        kinds = [as_text]
    model = next(iter(kinds[0].values()))
    for position, column in blank.items() if len(blank) < len(columns) else ():
        kinds[0][position] = _blank_like(model, column)
    return [*map(_in_one_measure, kinds)]


def _are_alike(one: Column, other: Column) -> bool:
    if one.type in NUMBERS and other.type in NUMBERS:
        if one.has_own_measures or other.has_own_measures:
            return True
        if one.measure_in_doubt or other.measure_in_doubt:  # converting would take a missing scale for 1
            return (one.unit, one.scale, one.measure_in_doubt) == (other.unit, other.scale, other.measure_in_doubt)
        return conversion(one.unit, other.unit) is not None
    return one.type == other.type and _has_zone(one) == _has_zone(other) and _state_one_measure(one, other)


def _state_one_measure(*columns: Column) -> bool:
    """Text under `Price (USD)` must not join text under `Price (EUR)`, though neither column has a unit."""
    return len({header_measure(column.path) for column in columns}) == 1


def _has_zone(column: Column) -> bool:
    return column.type in ("time", "datetime") and any(getattr(value, "tzinfo", None) for value in column.body.values)


def _codes_as_text(shares: Shares) -> Shares | None:
    """Bare integers beside strings are codes that happened to look like numbers on some pages: 10115 and 01067."""
    kinds = {
        (column.type, column.unit or column.scale or column.has_own_measures or None) for column in shares.values()
    }
    if kinds != {("integer", None), ("string", None)} or not _state_one_measure(*shares.values()):
        return None
    as_text = {}
    for position, column in shares.items():
        as_text[position] = text = copy(column)
        if column.type == "integer":
            text.type, text.body, text.summary = "string", _printed(column.body), _printed(column.summary)
    return as_text


def _printed(cells: Cells) -> Cells:
    text = Cells([None if value is None else str(value) for value in cells.values])
    for row, annotation in cells.annotations.items():
        if (
            annotation.qualifier
            or annotation.unit
            or cells.values[row] is None
            or any(getattr(annotation, part) is not None for part in NUMBER_PARTS)
        ):
            text.values[row] = annotation.text
        text.annotations[row] = Annotation(annotation.text, annotation.marks, annotation.notes, links=annotation.links)
    return text


def _blank_like(model: Column, column: Column) -> Column:
    if model.type == column.type == "string":
        return column
    if column.type in NUMBERS and model.type in NUMBERS and _are_alike(model, column):
        return column
    blank = copy(model)
    blank.marks, blank.notes, blank.body = column.marks, column.notes, Cells([None] * len(column.body.values))
    blank.body.annotations = {row: Annotation(str(sign)) for row, sign in enumerate(column.body.values) if sign}
    blank.body.annotations |= column.body.annotations
    blank.summary = _printed(column.summary)
    return blank


def _in_one_measure(shares: Shares) -> Shares:
    """The columns in the first of their measures that all convert to exactly: minutes, rather than thirds of hours."""
    if any(column.has_own_measures for column in shares.values()):
        return {position: measured_by_value(column) for position, column in shares.items()}
    measures = [*dict.fromkeys((column.unit, column.scale) for column in shares.values())]
    if len(measures) == 1:
        return shares

    def is_exact(unit: str | None, scale: int | None) -> bool:
        ways = (conversion(own, unit, own_scale or 1, scale or 1) for own, own_scale in measures)
        return all(way and terminates(way.factor) for way in ways)

    target = next((measure for measure in measures if is_exact(*measure)), measures[0])
    result = {position: converted(column, *target) for position, column in shares.items()}
    # The columns that needed no conversion come first, to lend the merged column their name.
    order = sorted(shares, key=lambda position: result[position] is not shares[position])
    return {position: column for position in order if (column := result[position]) is not None}
