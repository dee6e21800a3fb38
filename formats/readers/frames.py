"""Data whose values have types already: pandas and polars frames, Arrow tables, Parquet, and lists of records."""

import io
import json
from collections.abc import Mapping, Sequence
from datetime import datetime, time
from decimal import Decimal
from operator import ne
from typing import Any

from ...convention.datatypes.declarations import Declaration, parse_scale
from ...convention.datatypes.registry import datatype_of_values
from ...convention.model.table import Note
from ...convention.writing.numerals import is_computed
from ...convention.writing.printing import plain_texts, raised, value_text
from ...support.errors import KootableError, LimitError
from ...support.limits import MAX_SLOTS
from ..extras import require_extra
from .data import Data, ReadOptions, Series, cleaned, path_of

_FRAME = "the frame"


def series_of(name: object, values: list[Any], options: ReadOptions, facts: Mapping[str, Any] | None = None) -> Series:
    """A column of Python values. `facts` may give its path, marks, unit and scale."""
    facts = facts or {}
    levels = facts.get("path") or (name if isinstance(name, tuple) else [name])
    path = [part for level in cleaned([_plain_text(level, ".") for level in levels]) for part in path_of(level)]
    if path and facts.get("marks"):
        path[-1] += raised(facts["marks"], bracketed=True)
    kinds = set(map(type, values))
    if any(issubclass(kind, float | Decimal) for kind in kinds) and any(map(ne, values, values)):
        values = [value if value == value else None for value in values]  # NaN
        kinds = set(map(type, values))
    kinds.discard(type(None))
    if kinds and all(issubclass(kind, list | dict) for kind in kinds) and all(map(_holds_records, values)):
        series = Series(path, [""] * len(values))
        series.nested = {y: from_records(_as_list(v), _FRAME, options) for y, v in enumerate(values) if v}
        return series
    datatype = datatype_of_values(frozenset(kinds))
    kind = datatype.name if datatype else None
    if kind == "datetime" and all(v is None or (v.time() == time() and v.tzinfo is None) for v in values):
        kind, values = "date", [value and value.date() for value in values]  # pandas has no type for dates
    if kind is None or bool in kinds:
        return Series(path, cleaned([_plain_text(value, options.mark) for value in values]))
    if kind == "date" or (kinds <= {int, float} and options.mark == "."):
        texts = plain_texts(values)
    else:
        texts = [value_text(value, options.mark) for value in values]
    series = Series(path, texts, Declaration(kind, kind, facts.get("unit"), parse_scale(str(facts.get("scale")))))
    series.holds_floats = kind == "float" and (Decimal not in kinds or is_computed(" ".join(map(str, values))))
    return series


def _plain_text(value: object, mark: str) -> str:
    if type(value) is str:
        return value
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, list):
        return "; ".join(_plain_text(item, mark) for item in value)
    if isinstance(value, datetime) and value.time() == time() and value.tzinfo is None:
        return value.date().isoformat()
    return value.decode(errors="backslashreplace") if isinstance(value, bytes) else value_text(value, mark)


def _as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _holds_records(value: Any) -> bool:
    return not value or all(isinstance(item, dict) and item for item in _as_list(value))


def from_records(
    records: Sequence[Any], source: str, options: ReadOptions, facts: Mapping[str, Any] | None = None
) -> Data:
    """A list of dicts. `facts` has those of each column, by name."""
    for position, record in enumerate(records, 1):
        if not isinstance(record, Mapping):
            raise KootableError(f"{source}: record {position} is no object of names and values; make it one")
    names = dict.fromkeys(name for record in records for name in record)
    _check_size(source, len(records) * len(names))
    return Data(source, [series_of(n, [r.get(n) for r in records], options, (facts or {}).get(n)) for n in names])


def _check_size(source: str, cells: int) -> None:
    if cells > MAX_SLOTS:
        raise LimitError(f"{source}: the table has more than {MAX_SLOTS:,} cells, the limit; split it")


def from_pandas(frame: Any, options: ReadOptions) -> Data:
    frame = frame.to_frame() if frame.ndim == 1 else frame
    index, units, scales = frame.index, frame.attrs.get("units", {}), frame.attrs.get("scales", {})
    is_numbering = index.names == [None] and index.dtype.kind == "i" and sorted(index) == list(range(len(index)))
    levels = [] if is_numbering else [index.get_level_values(level) for level in range(index.nlevels)]
    columns = [series_of(level.name, _pandas_values(level.to_series()), options) for level in levels]
    for name, column in frame.items():
        facts = {"unit": units.get(name), "scale": scales.get(name)}
        columns.append(series_of(name, _pandas_values(column), options, facts))
    data = _described(Data(_FRAME, columns), frame.attrs)
    data.stubs = len(levels) or None
    return data


def _pandas_values(column: Any) -> list[Any]:
    if column.dtype.kind == "M" and hasattr(column.dtype, "char") and not hasattr(column.dtype, "tz"):
        # NumPy makes dates many times faster than pandas makes timestamps.
        moments = column.to_numpy()
        if ((days := moments.astype("datetime64[D]")) == moments).all():
            return list(days.tolist())
    values = column.tolist()
    if (gaps := column.array.isna()).any():
        values = [None if gap else value for value, gap in zip(values, gaps.tolist(), strict=True)]
        # A gap turns a column of whole numbers into floats.
        if column.dtype == "float64" and all(v is None or (v.is_integer() and abs(v) < 2**53) for v in values):
            return [None if value is None else int(value) for value in values]
    if column.dtype.kind == "f" and column.dtype.itemsize < 8:
        return _single_precision(values, column.astype(str).tolist())
    # A column of objects may hold NumPy's own scalars.
    return [v.item() if hasattr(v, "item") else v for v in values] if column.dtype == object else values


def _single_precision(values: list[Any], texts: list[str]) -> list[Any]:
    """The digits that a 32-bit float was given: 4.6, and not 4.599999904632568."""
    return [None if value is None else float(text) for value, text in zip(values, texts, strict=True)]


def from_polars(frame: Any, options: ReadOptions) -> Data:
    columns = []
    for column in frame.get_columns():
        values = column.to_list()
        if str(column.dtype) == "Float32":
            values = _single_precision(values, column.cast(str).to_list())
        columns.append(series_of(column.name, values, options))
    return Data(_FRAME, columns)


def from_arrow(table: Any, options: ReadOptions, source: str = _FRAME) -> Data:
    columns = []
    stubs = 0
    for field, column in zip(table.schema, table.columns, strict=True):
        values, facts = column.to_pylist(), _metadata(field.metadata)
        if str(field.type) == "float":
            values = _single_precision(values, column.cast("string").to_pylist())
        stubs += "stub" in facts
        columns.append(series_of(field.name, values, options, facts))
    facts = _metadata(table.schema.metadata)
    # pandas stores a frame's index after its columns.
    index = [name for name in facts.get("pandas", {}).get("index_columns", ()) if name in table.column_names]
    labels = [columns[table.column_names.index(name)] for name in index]
    for label in labels:
        label.path = [level for level in label.path if not level.startswith("__index_level_")]
    data = _described(Data(source, [*labels, *(column for column in columns if column not in labels)]), facts)
    data.stubs = len(labels) or stubs or None
    return data


def read_columnar(content: bytes, source: str, options: ReadOptions) -> Data:
    """A Parquet file, or an Arrow file."""
    kind = "Parquet" if content.startswith(b"PAR1") else "Arrow"
    library = require_extra("pyarrow.parquet" if kind == "Parquet" else "pyarrow.ipc", "arrow")
    try:
        if kind == "Parquet":
            file = library.ParquetFile(io.BytesIO(content))
            _check_size(source, file.metadata.num_rows * file.metadata.num_columns)
            return from_arrow(file.read(), options, source)
        table = library.open_file(io.BytesIO(content)).read_all()
        _check_size(source, table.num_rows * table.num_columns)
        return from_arrow(table, options, source)
    except (OSError, ValueError, NotImplementedError) as error:
        raise KootableError(f"{source}: this is no readable {kind} file ({error}); write it again") from None


def _metadata(metadata: Mapping[bytes, bytes] | None) -> dict[str, Any]:
    facts = {key.decode(errors="replace"): text.decode(errors="replace") for key, text in (metadata or {}).items()}
    listed = {key for key in ("path", "marks", "notes", "pandas") if facts.get(key, "").startswith(("[", "{"))}
    return facts | {key: json.loads(facts[key]) for key in listed}


def _described(data: Data, facts: Mapping[str, Any]) -> Data:
    """With the caption and notes that our own writers store beside the rows."""
    data.caption = cleaned([str(facts.get("caption") or "")])[0]
    notes = [note for note in _as_list(facts.get("notes")) if isinstance(note, dict) and "text" in note]
    data.notes = [Note(note.get("kind", ""), cleaned([str(note["text"])])[0], note.get("mark")) for note in notes]
    return data
