"""Parquet and Arrow files."""

from __future__ import annotations

import io
from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING, Any, BinaryIO

from ...convention.model.table import Table
from ..arrow import arrow_rows, arrow_schema
from ..extras import require_extra
from ..remarks import Remarks
from .base import Settings, StreamWriter

if TYPE_CHECKING:
    import pyarrow

    from ..fields import Field
    from ..merging import SpooledMerge


class ArrowWriter(StreamWriter):
    holds_one_table = has_metadata = True

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        require_extra("pyarrow", "arrow")

    def render(self, table: Table, remarks: Remarks) -> bytes:
        fields, file = self.fields(table, remarks), io.BytesIO()
        self._encode(_schema(table, fields, remarks), [fields], file)
        return file.getvalue()

    def render_merged(self, merged: SpooledMerge, remarks: Remarks) -> Callable[[BinaryIO], None]:
        batches = self.flat_batches(merged, remarks)
        return partial(self._encode, _schema(merged.merge.table(), batches.heads(), remarks), batches)

    def _encode(self, schema: pyarrow.Schema, batches: Iterable[list[Field]], file: BinaryIO) -> None:
        with self.encoder(schema, file) as encoder:
            for fields in batches:
                encoder.write_table(arrow_rows(schema, fields))

    def encoder(self, schema: pyarrow.Schema, file: BinaryIO) -> Any:
        return require_extra("pyarrow.ipc", "arrow").new_file(file, schema)

    def write(self, pieces: Iterable[bytes | Callable[[BinaryIO], None]], file: BinaryIO) -> None:
        for piece in pieces:
            if isinstance(piece, bytes):
                file.write(piece)
            else:
                piece(file)


class ParquetWriter(ArrowWriter):
    def encoder(self, schema: pyarrow.Schema, file: BinaryIO) -> Any:
        return require_extra("pyarrow.parquet", "arrow").ParquetWriter(file, schema)


def _schema(table: Table, fields: list[Field], remarks: Remarks) -> pyarrow.Schema:
    schema = arrow_schema(table, fields)
    for field, kind in zip(fields, schema.types, strict=True):
        if field.type != "string" and str(kind) == "string":
            remarks.kept_as_text(field.name, "no Arrow type holds its digits or its time zones")
    return schema
