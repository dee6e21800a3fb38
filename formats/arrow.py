"""Flat fields as an Arrow table, with units and notes as metadata.

Arrays are built from their buffers, because `pyarrow.array` imports pandas, which takes longer than most runs.
"""

from __future__ import annotations

import sys
from array import array
from datetime import UTC, datetime, timedelta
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
    pa = require_extra("pyarrow", "arrow")
    arrays, schema = [], []
    for field in fields:
        kind, buffers = _layout(pa, field)
        has_nulls = len(field.present) < len(field.values)
        validity = pa.py_buffer(_bits([value is not None for value in field.values])) if has_nulls else None
        arrays.append(pa.Array.from_buffers(kind, len(field.values), [validity, *map(pa.py_buffer, buffers)]))
        schema.append(pa.field(field.name, kind, metadata=_metadata(field.facts) or None))
    return pa.Table.from_arrays(arrays, schema=pa.schema(schema, metadata=_metadata(table_facts(table))))


def _metadata(facts: dict[str, Any]) -> dict[str, str]:
    return {key: fact if isinstance(fact, str) else dumps(fact, ensure_ascii=False) for key, fact in facts.items()}


def _bits(flags: list[bool]) -> bytes:
    digits = bytes(flags[::-1]).translate(bytes.maketrans(b"\0\1", b"01"))
    return int(digits or b"0", 2).to_bytes((len(flags) + 7) // 8, "little")


def _layout(pa: Any, field: Field) -> tuple[pyarrow.DataType, list[Any]]:
    """The field's Arrow type and data buffers. The slot of a null holds zero."""
    values = field.values
    match field.storage:
        case "int64":
            return pa.int64(), [array("q", [value or 0 for value in values])]
        case "float64":
            return pa.float64(), [array("d", [float(text or 0) for text in field.texts])]
        case "boolean":
            return pa.bool_(), [_bits(values)]
        case "date":
            first = _EPOCH.toordinal()
            return pa.date32(), [array("i", [value.toordinal() - first if value else 0 for value in values])]
        case "time":
            return pa.time64("us"), [_microseconds([v and datetime.combine(_EPOCH, v) for v in values], _EPOCH)]
        case "datetime":
            return pa.timestamp("us"), [_microseconds(values, _EPOCH)]
        case "instant":
            zone = field.zone().tzname(None).removeprefix("UTC") or "UTC"
            return pa.timestamp("us", zone), [_microseconds(values, _EPOCH.replace(tzinfo=UTC))]
        case "decimal" if (size := field.decimal_size())[0] <= _DECIMAL256_DIGITS:
            kind = pa.decimal128(*size) if size[0] <= _DECIMAL128_DIGITS else pa.decimal256(*size)
            ratios = (Decimal(value or 0).as_integer_ratio() for value in values)
            units = (above * 10 ** size[1] // below for above, below in ratios)
            return kind, [b"".join(unit.to_bytes(kind.byte_width, sys.byteorder, signed=True) for unit in units)]
    encoded = [*map(str.encode, field.texts)]
    return pa.string(), [array("i", accumulate(map(len, encoded), initial=0)), b"".join(encoded)]


def _microseconds(moments: list[Any], epoch: datetime) -> array[int]:
    return array("q", [(moment - epoch) // _MICROSECOND if moment else 0 for moment in moments])
