"""The one flattening behind CSV, TSV, Parquet, XLSX, SQLite, Data Packages and the data frames.

Whatever changes the meaning of a value goes into a companion column beside it, such as `Lead [qualifier]`.
"""

from collections.abc import Iterator
from decimal import Decimal
from json.encoder import encode_basestring
from operator import attrgetter
from typing import Any

from ..convention.datatypes.registry import DATATYPES, stored_values
from ..convention.datatypes.strays import stands_for_value
from ..convention.measures.names import measured_name
from ..convention.model.table import MEASURED_PARTS, PATH_SEPARATOR, Annotation, Column, Table, unique_names
from .fields import Field, FieldType
from .json import column_facts, value_json

# Each companion's role, which is a key of the annotation, and its type.
COMPANIONS: dict[str, FieldType] = {
    "qualifier": "string",
    "uncertainty": "float",
    "unit": "string",
    "scale": "integer",
    "low": "float",
    "high": "float",
    "secondary": "float",
    "secondary_unit": "string",
    "numerator": "float",
    "denominator": "float",
    "precision": "string",
    "spanned": "boolean",
    "marks": "string",
    "text": "string",
    "links": "string",
}


# A field's place: the position of its column, and its own among the column's companions.
Slot = tuple[int, int]


def flatten(table: Table, *, summary: bool = False, links: bool = False, has_metadata: bool = False) -> list[Field]:
    """The table as plain columns of equal height, with unique names.

    `summary` adds the summary rows below the records. Unless the format `has_metadata`, names carry unit and scale.
    """
    return named(table.columns, slots(table, summary=summary, links=links), has_metadata=has_metadata)


def slots(table: Table, *, summary: bool, links: bool) -> dict[Slot, Field]:
    """The fields that the table needs, not yet `named`."""
    extra, end = table.summary_height if summary else 0, len(table.columns)
    fields: dict[Slot, Field] = {}
    if any(table.groups) or any(table.summary_groups[:extra]):
        groups = [*(table.groups or [()] * table.height), *(table.summary_groups or [()] * extra)[:extra]]
        fields[-1, 0] = Field("group", "string", [PATH_SEPARATOR.join(group) or None for group in groups])
    for x, column in enumerate(table.columns):
        field, annotations = _own_field(column, with_summary=bool(extra))
        fields[x, 0] = field
        fields.update(((x, rank), each) for rank, each in _companions(field, annotations, links=links))
    if table.texts:
        fields[end, 0] = Field("text", "string", [*table.texts, *[None] * extra])
    if extra:
        fields[end + 1, 0] = Field("summary", "boolean", [False] * table.height + [True] * extra)
    return fields


def named(columns: list[Column], fields: dict[Slot, Field], *, has_metadata: bool) -> list[Field]:
    """The fields in their order, with their final names."""
    names = unique_names(measured_name(column, always=not has_metadata) for column in columns)
    ordered = [fields[slot] for slot in sorted(fields)]
    for (x, rank), field in fields.items():
        if rank:
            field.name, field.facts["of"] = f"{names[x]} [{field.facts['companion']}]", names[x]
        elif 0 <= x < len(names):
            field.name = names[x]
    # The page's columns keep their names, and ours give way.
    ranked = [*dict.fromkeys([*(fields[x, 0] for x in range(len(names))), *ordered])]
    for field, name in zip(ranked, unique_names(field.name for field in ranked), strict=True):
        field.name = name
    return ordered


def _own_field(column: Column, *, with_summary: bool) -> tuple[Field, dict[int, Annotation]]:
    values = stored_values(column, column.body)
    annotations = column.body.annotations
    kind: FieldType = DATATYPES[column.type].storage
    if column.type == "table":
        values = [None if value is None else _nested_json(value) for value in values]
    if with_summary:
        height, values = len(values), [*values, *stored_values(column, column.summary)]
        annotations = annotations | {height + row: note for row, note in column.summary.annotations.items()}
        for row, value in enumerate(column.summary.values, height):
            if isinstance(value, str) and kind != "string":
                known = annotations.get(row) or Annotation(value)
                values[row] = None
                annotations[row] = Annotation(value, known.marks, links=known.links, misfit=True) if value else known
            elif isinstance(value, Decimal) and kind == "integer":
                kind = "float"  # a mean of whole numbers
    return Field("", kind, values, column_facts(column)), annotations


def _companions(field: Field, annotations: dict[int, Annotation], *, links: bool) -> Iterator[tuple[int, Field]]:
    for rank, (role, kind) in enumerate(COMPANIONS.items() if annotations else (), 1):
        if (links or role != "links") and (found := _companion_values(role, field, annotations)):
            facts = {"companion": role}
            if role in MEASURED_PARTS:
                facts |= {key: value for key, value in field.facts.items() if key in ("unit", "scale")}
            values = [*map(found.get, range(len(field.values)))]
            yield rank, Field("", kind, [*map(bool, values)] if kind == "boolean" else values, facts)


def _companion_values(role: str, field: Field, annotations: dict[int, Annotation]) -> dict[int, Any]:
    if role == "text":
        empty = ((row, each) for row, each in annotations.items() if field.values[row] is None)
        return {row: each.text for row, each in empty if each.misfit or stands_for_value(None, each)}
    values = list(map(attrgetter(role), annotations.values()))
    if values.count(values[0]) == len(values) and (values[0] is None or values[0] is False or values[0] == ()):
        return {}
    found = {
        row: value
        for row, value in zip(annotations, values, strict=True)
        if value or type(value) is Decimal or value == ""
    }
    if role in ("marks", "links"):
        return {row: ("," if role == "marks" else " ").join(value) for row, value in found.items()}
    return found


def _nested_json(table: Table) -> str:
    """A table in a cell, flattened too, so that it keeps its units and qualifiers."""
    members = [[f"{encode_basestring(f.name)}: {value_json(value)}" for value in f.values] for f in flatten(table)]
    return "[" + ", ".join("{" + ", ".join(row) + "}" for row in zip(*members, strict=True)) + "]"
