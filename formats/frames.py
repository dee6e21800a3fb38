"""Data frames. Each needs its own library only."""

from __future__ import annotations

from datetime import UTC
from typing import TYPE_CHECKING, Any

from ..convention.model.table import Table
from .arrow import arrow_table
from .extras import require_extra
from .fields import Field, Storage, table_facts
from .flat import flatten

if TYPE_CHECKING:
    import pandas
    import polars
    import pyarrow

_PANDAS_TYPES = {"int64": "Int64", "float64": "Float64", "string": "string", "boolean": "boolean"}
# Nanoseconds, the default of pandas 2, reach only from 1677 to 2262.
_NUMPY_TYPES = {"date": "datetime64[s]", "datetime": "datetime64[us]"}
_POLARS_DECIMAL_DIGITS = 38


def to_arrow(table: Table, *, summary: bool = False) -> pyarrow.Table:
    return arrow_table(table, flatten(table, summary=summary, has_metadata=True))


def to_pandas(table: Table, *, summary: bool = False) -> pandas.DataFrame:
    """A frame of nullable types. Its names carry the units, since most operations drop `attrs`."""
    pd = require_extra("pandas", "pandas")
    fields = flatten(table, summary=summary)
    frame: pandas.DataFrame = pd.DataFrame({field.name: _pandas_column(pd, field) for field in fields}, copy=False)
    frame.attrs.update(table_facts(table))
    for key, fact in (("units", "unit"), ("scales", "scale")):
        frame.attrs[key] = {field.name: field.facts[fact] for field in fields if fact in field.facts}
    return frame


def _pandas_column(pd: Any, field: Field) -> Any:
    import numpy

    storage = field.storage
    if storage in _NUMPY_TYPES:
        return numpy.array(field.texts, dtype=_NUMPY_TYPES[storage])
    if storage == "instant":
        return pd.array(field.values, dtype=pd.DatetimeTZDtype("us", field.zone()))
    if storage in _PANDAS_TYPES and (storage != "string" or field.type == "string"):
        return pd.array(field.stored(storage), dtype=_PANDAS_TYPES[storage])
    return pd.Series(field.values, dtype=object)


def to_polars(table: Table, *, summary: bool = False) -> polars.DataFrame:
    pl = require_extra("polars", "polars")
    frame: polars.DataFrame = pl.DataFrame([_polars_column(pl, field) for field in flatten(table, summary=summary)])
    return frame


def _polars_column(pl: Any, field: Field) -> Any:
    storage: Storage = field.storage
    if storage == "decimal":
        digits, places = field.decimal_size()
        if digits <= _POLARS_DECIMAL_DIGITS:
            return pl.Series(field.name, field.stored(storage), pl.Decimal(digits, places))
        storage = "string"
    if storage == "instant":  # polars has no fixed offsets
        return pl.Series(field.name, [v and v.astimezone(UTC) for v in field.values], pl.Datetime("us", "UTC"))
    types = {
        "int64": pl.Int64,
        "float64": pl.Float64,
        "string": pl.String,
        "boolean": pl.Boolean,
        "date": pl.Date,
        "time": pl.Time,
        "datetime": pl.Datetime("us"),
    }
    return pl.Series(field.name, field.stored(storage), types[storage])
