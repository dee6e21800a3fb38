"""Flat fields as an Arrow table, with units and notes as metadata.

Arrays are built from their buffers, because `pyarrow.array` imports pandas, which takes longer than most runs.
"""

from __future__ import annotations

import sys
from array import array
from datetime import UTC, datetime, timedelta, timezone
from decimal import Decimal
from itertools import accumulate
from json import dumps
from typing import TYPE_CHECKING, Any

from ..convention.model.table import Table
from .extras import require_extra
from .fields import Field, table_facts

if TYPE_CHECKING:
    import pyarrow

_EPOCH, _MICROSECOND = datetime(1970, 1, 1), timedelta(microseconds=1)
_DECIMAL128_DIGITS, _DECIMAL256_DIGITS = 38, 76


def arrow_table(table: Table, fields: list[Field]) -> pyarrow.Table:
    return arrow_rows(arrow_schema(table, fields), fields)


def arrow_schema(table: Table, fields: list[Field]) -> pyarrow.Schema:
    pa = require_extra("pyarrow", "arrow")
    typed = [pa.field(field.name, _type(pa, field), metadata=_metadata(field.facts) or None) for field in fields]
    return pa.schema(typed, metadata=_metadata(table_facts(table)))


def arrow_rows(schema: pyarrow.Schema, fields: list[Field]) -> pyarrow.Table:
    pa = require_extra("pyarrow", "arrow")
    arrays = []
    for kind, field in zip(schema.types, fields, strict=True):
        has_nulls = len(field.present) < len(field.values)
        validity = pa.py_buffer(_bits([value is not None for value in field.values])) if has_nulls else None
        buffers = map(pa.py_buffer, _buffers(kind, field))
        arrays.append(pa.Array.from_buffers(kind, len(field.values), [validity, *buffers]))
    return pa.Table.from_arrays(arrays, schema=schema)


def _metadata(facts: dict[str, Any]) -> dict[str, str]:
    return {key: fact if isinstance(fact, str) else dumps(fact, ensure_ascii=False) for key, fact in facts.items()}


def _bits(flags: list[bool]) -> bytes:
    digits = bytes(flags[::-1]).translate(bytes.maketrans(b"\0\1", b"01"))
    return int(digits or b"0", 2).to_bytes((len(flags) + 7) // 8, "little")


def _type(pa: Any, field: Field) -> pyarrow.DataType:
    match field.storage:
        case "int64" | "float64" | "boolean" | "date":
            return {"int64": pa.int64, "float64": pa.float64, "boolean": pa.bool_, "date": pa.date32}[field.storage]()
        case "time":
            return pa.time64("us")
        case "datetime":
            return pa.timestamp("us")
        case "instant":
            return pa.timestamp("us", _zone_name(field.zone()))
        case "decimal" if (size := field.decimal_size())[0] <= _DECIMAL256_DIGITS:
            return pa.decimal128(*size) if size[0] <= _DECIMAL128_DIGITS else pa.decimal256(*size)
    return pa.string()


def _zone_name(zone: timezone) -> str:
    """polars reads only the offsets that the tz database has as Etc/GMT zones, so any other is stored as UTC."""
    hours = zone.utcoffset(None) / timedelta(hours=1)
    return f"{int(hours):+03}:00" if hours and hours in range(-12, 15) else "UTC"


def _buffers(kind: pyarrow.DataType, field: Field) -> list[Any]:
    """The data buffers of an array of that type. The slot of a null holds zero."""
    values = field.values
    match str(kind).partition("[")[0].partition("(")[0]:
        case "int64":
            return [array("q", [value or 0 for value in values])]
        case "double":
            return [array("d", [float(text or 0) for text in field.texts])]
        case "bool":
            return [_bits(values)]
        case "date32":
            first = _EPOCH.toordinal()
            return [array("i", [value.toordinal() - first if value else 0 for value in values])]
        case "time64":
            return [_microseconds([v and datetime.combine(_EPOCH, v) for v in values], _EPOCH)]
        case "timestamp":
            return [_microseconds(values, _EPOCH.replace(tzinfo=UTC if kind.tz else None))]
        case "decimal128" | "decimal256":
            ratios = (Decimal(value or 0).as_integer_ratio() for value in values)
            units = (above * 10**kind.scale // below for above, below in ratios)
            return [b"".join(unit.to_bytes(kind.byte_width, sys.byteorder, signed=True) for unit in units)]
    encoded = [*map(str.encode, field.texts)]
    return [array("i", accumulate(map(len, encoded), initial=0)), b"".join(encoded)]


def _microseconds(moments: list[Any], epoch: datetime) -> array[int]:
    return array("q", [(moment - epoch) // _MICROSECOND if moment else 0 for moment in moments])
