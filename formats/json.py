"""Tables as JSON and JSON Lines. Numbers are written with their printed digits, which `json.dumps` cannot do."""

from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache
from json import JSONEncoder
from json.encoder import encode_basestring
from operator import attrgetter
from typing import Any

from ..convention.datatypes.registry import stored_values
from ..convention.model.table import NUMBER_PARTS, NUMBERS, Annotation, Cells, Column, Table, Value

_dump = JSONEncoder(ensure_ascii=False).encode
_SHARED_KEYS = "marks", "notes", "qualifier", "unit", "scale", "secondary_unit", "precision", "spanned", "misfit"
_NUMBER_KEYS = *NUMBER_PARTS, "line"
_NO_NUMBERS = (None,) * len(_NUMBER_KEYS)
_shared, _numbers = attrgetter(*_SHARED_KEYS), attrgetter(*_NUMBER_KEYS)


def value_json(value: Value) -> str:
    if value is None:
        return "null"
    if isinstance(value, str):
        return encode_basestring(value)
    if isinstance(value, int | Decimal):
        return str(value)
    if isinstance(value, Table):
        return f"[{', '.join(_values_json(value, [column.body for column in value.columns]))}]"
    return f'"{value.isoformat()}"'


def _column_json(column: Column, cells: Cells) -> Iterable[str]:
    values = stored_values(column, cells)
    if cells is column.body and column.type in NUMBERS:
        return ["null" if value is None else str(value) for value in values]
    if cells is column.body and column.type == "string":
        return ["null" if value is None else encode_basestring(value) for value in values]
    return map(value_json, values)


def _values_json(table: Table, part: list[Cells]) -> list[str]:
    template = (
        "{" + ", ".join(encode_basestring(column.name).replace("%", "%%") + ": %s" for column in table.columns) + "}"
    )
    return [template % row for row in zip(*map(_column_json, table.columns, part), strict=True)]


@lru_cache(maxsize=1024, typed=True)
def _members(*values: object) -> str:
    """What many annotations have in common."""
    members = zip(_SHARED_KEYS, values, strict=True)
    return "".join(f', "{key}": {_dump(value)}' for key, value in members if value or value == "")


def _annotation_json(annotation: Annotation) -> str:
    text = f'{{"text": {encode_basestring(annotation.text)}{_members(*_shared(annotation))}'
    if annotation.links:
        text += f', "links": [{", ".join(map(encode_basestring, annotation.links))}]'
    if (numbers := _numbers(annotation)) != _NO_NUMBERS:
        members = zip(_NUMBER_KEYS, numbers, strict=True)
        text += "".join(f', "{key}": {number}' for key, number in members if number is not None)
    return text + "}"


def records_json(table: Table, *, summary: bool = False, prefix: str = "") -> list[str]:
    """Each record, or each summary row, as a JSON object whose members follow `prefix`."""
    part = [column.summary if summary else column.body for column in table.columns]
    if not part or not part[0].values:
        return []
    notes: dict[int, list[str]] = {}
    for column, cells in zip(table.columns, part, strict=True):
        name = encode_basestring(column.name)
        for row, annotation in cells.annotations.items():
            notes.setdefault(row, []).append(f"{name}: {_annotation_json(annotation)}")
    rows = _values_json(table, part)
    for row, annotations in notes.items():
        rows[row] += f', "annotations": {{{", ".join(annotations)}}}'
    for row, group in enumerate(table.summary_groups if summary else table.groups):
        if group:
            rows[row] += f', "group": {_dump(group)}'
    for row, text in enumerate(() if summary else table.texts):
        rows[row] += f', "text": {encode_basestring(text)}'
    return [f'{{{prefix}"values": {row}}}' for row in rows]


def column_facts(column: Column) -> dict[str, Any]:
    facts = {
        "path": column.path,
        "unit": column.unit,
        "scale": column.scale,
        "stub": column.stub,
        "marks": column.marks,
        "notes": column.notes,
    }
    return {key: value for key, value in facts.items() if value}


def describe_column(column: Column) -> dict[str, object]:
    described: dict[str, object] = {"name": column.name, "path": column.path, "type": column.type}
    return described | column_facts(column) | {"declared": column.declared}


def describe_notes(table: Table) -> list[dict[str, str]]:
    return [{"kind": n.kind, **({"mark": n.mark} if n.mark else {}), "text": n.text} for n in table.notes]


def describe(table: Table) -> dict[str, object]:
    """Everything about a table but its rows."""
    names = (
        "source",
        "index",
        "line",
        "id",
        "parent",
        "kind",
        "caption",
        "title",
        "orientation",
        "header_rows",
        "stub_columns",
    )
    return {name: getattr(table, name) for name in names} | {
        "columns": [describe_column(column) for column in table.columns],
        "notes": describe_notes(table),
        "problems": [
            {"line": p.line, "column": p.column, "severity": p.severity, "message": p.message} for p in table.problems
        ],
    }


def table_json(table: Table) -> str:
    def listed(rows: list[str]) -> str:
        return "[\n  " + ",\n  ".join(rows) + "\n ]" if rows else "[]"

    records, summary = listed(records_json(table)), listed(records_json(table, summary=True))
    return f'{_dump(describe(table))[:-1]},\n "records": {records},\n "summary": {summary}}}'


def table_json_lines(table: Table, *, summary: bool = False) -> str:
    """A line per record, or per summary row. Each names its table, and the units and scales of its numbers."""
    head: dict[str, object] = {"source": table.source, "table": table.index}
    if table.title:
        head["title"] = table.title
    for key, attribute in (("units", "unit"), ("scales", "scale")):
        if stated := {column.name: value for column in table.columns if (value := getattr(column, attribute))}:
            head[key] = stated
    prefix = _dump(head)[1:-1] + (', "summary": true, ' if summary else ", ")
    return "\n".join([*records_json(table, summary=summary, prefix=prefix), ""])
