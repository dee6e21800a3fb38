"""What a schema holds a page to."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from ...convention.datatypes.declarations import Declaration
from ...convention.datatypes.registry import DATATYPES
from ...convention.model.table import Column, unique_names
from ..options import Options
from .describe import KEPT_OPTIONS, KEY, type_keywords

# Keywords that constrain nothing.
_REMARKS = {KEY, "$schema", "$id", "$comment", "$defs", "title", "description", "examples", "default", "deprecated"}
_OPTION_TYPES = dict(zip(KEPT_OPTIONS, (bool, str, int, int), strict=True)) | {
    "all": bool,
    "types": dict,
    "scales": dict,
    "missing": list,
}


class Number(Decimal):
    """An exact number that shows in jsonschema's messages as it is written."""

    def __repr__(self) -> str:
        return str(self)


class Expected(Column):
    """A column as the schema has it, with the `constraints` that the user added and the shape of `nested` tables."""

    required = True
    nested: "Shape | None" = None
    own_measures = False
    constraints: dict[str, Any]

    @property
    def has_own_measures(self) -> bool:
        return self.own_measures


class Shape:
    """The columns of a record, in the order of `required`, and the constraints on a record as a whole."""

    def __init__(self, schema: Mapping[str, Any]) -> None:
        properties = _field(schema, "properties", dict)
        required = _names(schema, "required")
        if not properties:
            raise ValueError("it has no properties")
        if unknown := [name for name in required if name not in properties]:
            raise ValueError(f"{unknown[0]!r} is in required but not in properties")
        self.columns = [_expected(name, properties[name]) for name in dict.fromkeys([*required, *properties])]
        for column in self.columns:
            column.required = column.name in required
        self.constraints = _added(schema, {"type": "object", "properties": properties, "required": required})

    @property
    def is_constrained(self) -> bool:
        return bool(self.constraints) or any(
            column.constraints or (column.nested and column.nested.is_constrained) for column in self.columns
        )


class Identity:
    """What tells a table from others on its page."""

    def __init__(self, facts: Mapping[str, Any]) -> None:
        self.caption: str | None = _field(facts, "caption", str)
        self.id: str | None = _field(facts, "id", str)
        self.index: int = _field(facts, "index", int) or 0


class Contract:
    """What a page is held to. `name` is the schema's file, for messages."""

    def __init__(self, schema: Mapping[str, Any], name: str) -> None:
        self.schema, self.name = schema, name
        facts = schema[KEY]
        self.shape, self.identity = Shape(schema), Identity(facts)
        self.lookalikes = [*map(Identity, _field(facts, "lookalikes", list) or ())]
        kept = _field(facts, "read_with", dict) or {}
        read_with = {
            key: value for key, kind in _OPTION_TYPES.items() if (value := _field(kept, key, kind)) is not None
        }
        if not all(isinstance(datatype, str) for datatype in read_with.get("types", {}).values()):
            raise ValueError("each of read_with's types must be a string")
        read_with["missing"] = _names(kept, "missing")
        self.options = Options(**read_with)
        self.is_first_version = facts["version"] == 1
        headers = unique_names(Column(column.path).name for column in self.shape.columns)
        for header, column in zip(headers, self.shape.columns, strict=True):
            self.options.notations[header] = column.decimal_mark, column.day_first
            # Version 1 was written when fewer columns had a type. Those that it has as text stay so.
            if self.is_first_version and column.type == "string":
                self.options.types.setdefault(header, Declaration("string", "string", is_option=True))


def _field(holder: object, key: str, kind: type) -> Any:
    if not isinstance(holder, Mapping):
        raise ValueError(f"{holder!r:.40} stands where an object with {key!r} belongs")
    value = holder.get(key)
    if value is not None and not isinstance(value, kind):
        raise ValueError(f"{key!r} cannot be {value!r:.40}")
    return value


def _names(holder: object, key: str) -> list[str]:
    names = _field(holder, key, list) or []
    if not all(isinstance(name, str) for name in names):
        raise ValueError(f"{key!r} must be a list of strings")
    return names


def _added(schema: Mapping[str, Any], own: Mapping[str, Any]) -> dict[str, Any]:
    """The keywords that the user has added or changed. The rest hold by the way that columns are typed."""
    added = {key: value for key, value in schema.items() if key not in _REMARKS and own.get(key, ...) != value}
    if "properties" in own and added.keys() & {"additionalProperties", "unevaluatedProperties"}:
        added["properties"] = dict.fromkeys(own["properties"], True)
    return added


def _expected(name: str, schema: Mapping[str, Any]) -> Expected:
    facts = _field(schema, KEY, dict)
    if not facts or facts.get("type") not in DATATYPES:
        raise ValueError(f"the property {name!r} needs {KEY!r} with a path and a type ({', '.join(DATATYPES)})")
    unit, scale = _field(facts, "unit", str), _field(facts, "scale", int)
    if scale is not None and scale < 1:
        raise ValueError(f"'scale' cannot be {scale}")
    column = Expected(_names(facts, "path"), facts["type"], name=name, unit=unit or None)
    column.scale, column.stub = scale if scale != 1 else None, bool(_field(facts, "stub", bool))
    column.own_measures = bool(_field(facts, "own_measures", bool))
    column.decimal_mark, column.day_first = _field(facts, "decimal_mark", str), _field(facts, "day_first", bool)
    if column.decimal_mark not in (None, ".", ","):
        raise ValueError(f"'decimal_mark' cannot be {column.decimal_mark!r:.40}")
    own = type_keywords(column)
    if column.type == "table" and _field(_field(schema, "items", dict) or {}, "properties", dict):
        column.nested, own = Shape(schema["items"]), own | {"items": schema["items"]}
    column.constraints = _added(schema, own)
    return column
