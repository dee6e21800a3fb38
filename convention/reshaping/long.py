"""Long, or tidy, form: a row for each value."""

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from datetime import date, time
from decimal import Decimal
from typing import Any

from ..measures.names import measure_text, measured_name
from ..model.table import NUMBER_PARTS, NUMBERS, PATH_SEPARATOR, Annotation, Cells, Column, Table, Type
from ..writing.printing import value_text
from .convert import with_columns
from .merge import OriginColumn, append_cells, joined, origin_columns, own_columns


def long(tables: Table | Iterable[Table]) -> Table:
    """One row per value, with its record's number, row path, column path, unit, scale and marks.

    `value` has one type. Where the columns differ, it takes the numbers and `text` takes the rest.
    Several tables are stacked, with a `source` column.
    """
    listed = [tables] if isinstance(tables, Table) else [*tables]
    types = {column.type for table in listed for column in _roles(table)[2]}
    numbers = types.intersection(NUMBERS)
    kind: Type = "float" if len(numbers) > 1 else next(iter(numbers or (types if len(types) == 1 else ())), "string")
    parts = [_long(table, kind, has_text=bool(numbers and types - numbers)) for table in listed]
    return parts[0] if isinstance(tables, Table) else _stacked(parts)


def _roles(table: Table) -> tuple[list[Column], list[Column], list[Column]]:
    """The columns that say where rows came from, those that label them, and those that hold values."""
    origins: list[Column] = [column for column in table.columns if isinstance(column, OriginColumn)]
    rest = own_columns(table)
    # Measurements are values, even where they also tell the rows apart.
    labels = [column for column in rest if column.stub and not _holds_measurements(column)]
    values = [column for column in rest if all(column is not label for label in labels)]
    return (origins, labels, values) if values else (origins, [], rest)


def _holds_measurements(column: Column) -> bool:
    return (
        column.type in NUMBERS
        and not column.declared
        and bool(column.type == "float" or column.unit or column.scale or column.has_own_measures)
    )


def _long(table: Table, kind: Type, *, has_text: bool) -> Table:
    origins, stubs, measured = _roles(table)
    types: dict[str, Type] = {"record": "integer", "row": "string", "column": "string", "value": kind}
    types |= {"text": "string"} if has_text else {}
    types |= {"unit": "string", "scale": "integer", "marks": "string"}
    columns = [OriginColumn(origin.path, origin.type) for origin in origins]
    result = with_columns(table, [*columns, *(Column([name], types[name]) for name in types)])
    result.groups, result.summary_groups, result.texts = [], [], []
    for part in ("body", "summary") if measured else ():
        by_column = [_cells_for(column, part, kind) for column in measured]
        labels = _row_labels(
            stubs, table.groups if part == "body" else table.summary_groups, part, len(by_column[0]["value"].values)
        )
        shared = {origin.path[0]: getattr(origin, part) for origin in origins} | labels
        for column in result.columns:
            each = [shared.get(column.name) or cells[column.name] for cells in by_column]
            setattr(column, part, _interleaved(each))
    return result


def _interleaved(each: Sequence[Cells]) -> Cells:
    """The first row of every column, then the second, and so on."""
    step = len(each)
    result = Cells([None] * (step * len(each[0].values)))
    for x, cells in enumerate(each):
        result.values[x::step] = cells.values
        result.annotations.update({y * step + x: annotation for y, annotation in cells.annotations.items()})
    return result


def _cells_for(column: Column, part: str, kind: Type) -> dict[str, Cells]:
    """What one column gives to each column of the long table."""
    cells: Cells = getattr(column, part)
    height, name = len(cells.values), measured_name(column, always=False)
    found = {
        "column": Cells([name] * height),
        "value": Cells([None] * height),
        "text": Cells([None] * height),
        "unit": Cells([column.unit] * height),
        "scale": Cells([column.scale] * height),
        "marks": Cells([None] * height),
    }
    if column.marks:
        found["column"].annotations = dict.fromkeys(range(height), Annotation(name, column.marks, column.notes))
    home = found["text" if kind in NUMBERS and column.type not in NUMBERS else "value"]
    if kind == "float" and column.type == "integer":
        home.values = [Decimal(value) if type(value) is int else value for value in cells.values]
    elif column.type == kind or column.type in (*NUMBERS, "string"):
        home.values = cells.values
    else:
        home.values = [*map(_text, cells.values)]
    for row, annotation in cells.annotations.items():
        home.annotations[row] = rest = copy(annotation)
        found["marks"].values[row], rest.marks = ",".join(annotation.marks) or None, ()
        found["unit"].values[row], found["scale"].values[row] = column.measure_of(cells, row)
        rest.unit = rest.scale = None
    return found


def _text(value: Any) -> str | None:
    if isinstance(value, Table):
        return f"(table {value.index})"
    if isinstance(value, date | time):
        return value.isoformat()
    return value if value is None or isinstance(value, str) else value_text(value)


def _row_labels(stubs: list[Column], groups: list[tuple[str, ...]], part: str, height: int) -> dict[str, Cells]:
    paths = zip(groups or [()] * height, *(_labels(stub, getattr(stub, part)) for stub in stubs), strict=True)
    rows = Cells([PATH_SEPARATOR.join(filter(None, (*group, *labels))) or None for group, *labels in paths])
    for stub in stubs:
        for row, own in getattr(stub, part).annotations.items():
            whole = rows.annotations.setdefault(row, Annotation(str(rows.values[row] or "")))
            whole.marks, whole.notes = whole.marks + own.marks, whole.notes + own.notes
            whole.links += own.links
    return {"record": Cells([*range(1, height + 1)] if part == "body" else [None] * height), "row": rows}


def _labels(stub: Column, cells: Cells) -> Iterator[str | None]:
    measure = measure_text(stub.unit, stub.scale)
    for row, value in enumerate(cells.values):
        note = cells.annotations.get(row)
        has_parts = note and any(getattr(note, part) is not None for part in NUMBER_PARTS)
        if note and (note.qualifier or note.misfit or note.unit or note.precision or has_parts):
            yield note.text  # the age group <5 is not 5
        else:
            yield f"{value} {measure}" if measure and isinstance(value, int | Decimal) else _text(value)


def _stacked(parts: list[Table]) -> Table:
    if not parts:
        return Table([])
    own = [*map(own_columns, parts)]
    columns = [Column(column.path, column.type) for column in own[0]]
    for shares in own:
        for column, share in zip(columns, shares, strict=True):
            append_cells(column.body, share.body)
            append_cells(column.summary, share.summary)
    return joined(parts, columns, origin_columns(parts))
