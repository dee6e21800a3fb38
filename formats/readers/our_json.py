"""The JSON and JSON Lines that `extract` writes, and plain lists of records."""

import json
from decimal import Decimal
from typing import Any, cast

from ...convention.datatypes.registry import DATATYPES
from ...convention.measures.symbols import read_measure
from ...convention.model.table import NUMBER_PARTS, NUMBERS, Annotation, Cells, Column, Note, Table, Value
from ...convention.notes.legend import NOTE_KINDS
from ...support.errors import KootableError
from .data import ReadOptions
from .frames import from_records
from .strict_json import without_repeats
from .to_table import table_of

_REWRITE = "write it again with `kootable extract --format json`"


def read_json(text: str, source: str, options: ReadOptions) -> list[Table] | Table:
    """The tables of our own JSON as they stand, or one table that has been typed as the choices say."""
    documents = _documents(text, source)
    first = documents[0]
    try:
        if isinstance(first, dict) and ("tables" in first or {"columns", "records"} <= first.keys()):
            listed = [table for document in documents for table in document.get("tables", [document])]
            return _Tables(listed, source, options).outermost()
        if isinstance(first, dict) and isinstance(first.get("values"), dict):
            return _from_lines(documents, source, options)
    except KeyError as error:
        raise KootableError(f"{source}: the key {error} is missing; {_REWRITE}") from None
    except (TypeError, ValueError, AttributeError) as error:
        raise KootableError(f"{source}: {error}; correct that, or {_REWRITE}") from None
    if len(documents) == 1 and isinstance(first, dict):
        lists = [value for value in first.values() if isinstance(value, list)]
        if len(lists) != 1:
            raise KootableError(f"{source}: this is neither a list of records nor our own JSON; {_REWRITE}")
        first = lists[0]
    return table_of(from_records(first if len(documents) == 1 else documents, source, options), options)


def _documents(text: str, source: str) -> list[Any]:
    """One JSON document, or one per line."""
    decoder, documents, text = (
        json.JSONDecoder(parse_float=Decimal, object_pairs_hook=without_repeats),
        [],
        text.rstrip(),
    )
    position = 0
    try:
        while position < len(text):
            while text[position].isspace():
                position += 1
            document, position = decoder.raw_decode(text, position)
            documents.append(document)
    except json.JSONDecodeError as error:
        raise KootableError(f"{source}:{error.lineno}:{error.colno}: not valid JSON: {error.msg}; correct it") from None
    except (ValueError, ArithmeticError, RecursionError) as error:
        raise KootableError(f"{source}: not readable as JSON: {error}; correct it") from None
    return documents


def _from_lines(lines: list[dict[str, Any]], source: str, options: ReadOptions) -> Table:
    if len({(line.get("source"), line.get("table")) for line in lines}) > 1:
        raise KootableError(f"{source}: its lines come from several tables; choose one: `kootable extract --table`")
    units, scales = lines[0].get("units", {}), lines[0].get("scales", {})
    facts = {name: {"unit": units.get(name), "scale": scales.get(name)} for name in (*units, *scales)}
    data = from_records([line["values"] for line in lines], source, options, facts)
    if any(line.get("annotations") for line in lines):
        raise KootableError(f"{source}: JSON Lines lack the notes that its annotations need; {_REWRITE}")
    data.groups = [tuple(_strings(line, "group")) for line in lines]
    data.summary_rows = [y for y, line in enumerate(lines) if line.get("summary")]
    return table_of(data, options)


def _typed(holder: dict[str, Any], key: str, kind: Any) -> Any:
    value = holder.get(key)
    if value is not None and (not isinstance(value, kind) or (isinstance(value, bool) and kind is not bool)):
        raise ValueError(f"{key!r} cannot be {json.dumps(value, default=str, ensure_ascii=False):.60}")
    return value


def _strings(holder: dict[str, Any], key: str) -> tuple[str, ...]:
    values = _typed(holder, key, list) or []
    if not all(isinstance(value, str) for value in values):
        raise ValueError(f"{key!r} must be a list of strings")
    return tuple(values)


def _json_type(column: Column) -> Any:
    return list if column.type == "table" else int | Decimal if DATATYPES[column.type].storage in NUMBERS else str


def _note(described: dict[str, Any]) -> Note:
    if described["kind"] not in NOTE_KINDS:
        raise ValueError(f"{described['kind']!r} is no kind of note ({', '.join(NOTE_KINDS)})")
    return Note(described["kind"], _typed(described, "text", str) or "", _typed(described, "mark", str))


def _annotation(described: dict[str, Any]) -> Annotation:
    annotation = Annotation(
        _typed(described, "text", str) or "", _strings(described, "marks"), _strings(described, "notes")
    )
    annotation.links, annotation.scale = _strings(described, "links"), _typed(described, "scale", int)
    for key in ("qualifier", "unit", "secondary_unit", "precision"):
        setattr(annotation, key, _typed(described, key, str))
    for key in ("misfit", "spanned"):
        setattr(annotation, key, bool(_typed(described, key, bool)))
    for key in described.keys() & NUMBER_PARTS:
        if (number := _typed(described, key, int | Decimal)) is not None:
            setattr(annotation, key, Decimal(number))
    if annotation.precision not in (None, "month", "quarter", "year"):
        raise ValueError(f"'precision' cannot be {annotation.precision!r:.40}")
    if annotation.unit and annotation.scale is None:  # 0.1.0 wrote a summary's scale into its unit: `USD millions`
        annotation.unit, annotation.scale = read_measure(annotation.unit) or (annotation.unit, None)
    return annotation


class _Tables:
    def __init__(self, listed: list[dict[str, Any]], source: str, options: ReadOptions) -> None:
        self.listed, self.source, self.options = listed, source, options
        self.nested: set[int] = set()
        self.children: dict[object, list[dict[str, Any]]] = {}
        for table in listed:
            self.children.setdefault((table.get("source"), table.get("parent")), []).append(table)

    def outermost(self) -> list[Table]:
        """The tables, less those that are in another's cells, which are listed after it."""
        return [self._table(table) for table in self.listed if id(table) not in self.nested]

    def _table(self, described: dict[str, Any]) -> Table:
        records = described["records"]
        names = {column["name"] for column in described["columns"]}
        for position, record in enumerate(records, 1):
            if unknown := record["values"].keys() - names:
                raise ValueError(f"record {position} has {min(unknown)!r}, which is not among the columns")
        columns = [self._column(column, described) for column in described["columns"]]
        table = Table(columns, source=self.source, index=_typed(described, "index", int) or 0)
        table.caption, table.id = _typed(described, "caption", str), _typed(described, "id", str)
        table.title = _typed(described, "title", str)
        table.summary_groups = [_strings(row, "group") for row in described.get("summary") or ()]
        table.notes = [*map(_note, described.get("notes") or ())]
        table.groups = [_strings(record, "group") for record in records]
        return table

    def _column(self, described: dict[str, Any], table: dict[str, Any]) -> Column:
        if described["type"] not in DATATYPES:
            raise ValueError(f"{described['type']!r} is no type ({', '.join(DATATYPES)})")
        name = _typed(described, "name", str)
        column = Column([*_strings(described, "path")] if "path" in described else [name], described["type"], name=name)
        column.unit, column.scale = _typed(described, "unit", str), _typed(described, "scale", int)
        column.stub, column.declared = bool(_typed(described, "stub", bool)), bool(described.get("declared"))
        column.marks, column.notes = _strings(described, "marks"), _strings(described, "notes")
        column.body = self._cells(column, table, table["records"], is_summary=False)
        column.summary = self._cells(column, table, table.get("summary") or [], is_summary=True)
        return column

    def _cells(self, column: Column, table: dict[str, Any], records: list[Any], *, is_summary: bool) -> Cells:
        cells, name = Cells(), column.name
        kind = int | Decimal | str if is_summary else _json_type(column)
        for row, record in enumerate(records):
            try:
                cells.values.append(self._value(_typed(record["values"], name, kind), column, table, is_summary))
            except ValueError as error:
                raise ValueError(f"in record {row + 1}, where {name!r} is of type {column.type}: {error}") from None
            if annotation := (record.get("annotations") or {}).get(name):
                cells.annotations[row] = _annotation(annotation)
        return cells

    def _value(self, value: Any, column: Column, table: dict[str, Any], is_summary: bool) -> Value:
        if isinstance(value, list):
            return self._nested(value, table)
        if value is None or (is_summary and (column.type == "table" or not isinstance(value, _json_type(column)))):
            return cast(Value, value)
        if is_summary and isinstance(value, Decimal):
            return value  # a mean of whole numbers keeps its digits
        try:
            return cast(Value, DATATYPES[column.type].restored(value))
        except ValueError:
            if is_summary:  # which may hold words
                return cast(Value, value)
            raise

    def _nested(self, values: list[Any], outer: dict[str, Any]) -> Table | None:
        """A cell holds only values; the nested table's own entry has its caption, types and notes."""
        children = self.children.get((outer.get("source"), outer.get("index")), []) if "index" in outer else []
        alike = [child for child in children if [record["values"] for record in child["records"]] == values]
        if alike:
            child = next((child for child in alike if id(child) not in self.nested), alike[0])
            self.nested.add(id(child))
            return self._table(child)
        inner = ReadOptions(warn=self.options.warn)
        if values:
            self.options.warn(
                f"{self.source}: a nested table is not listed, so its units are lost; extract all the tables"
            )
        return table_of(from_records(values, self.source, inner), inner) if values else None
