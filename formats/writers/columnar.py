"""Parquet and Arrow files."""

from __future__ import annotations

import io
from collections.abc import Iterable
from typing import TYPE_CHECKING, BinaryIO

from ...convention.model.table import Table
from ..arrow import arrow_table
from ..extras import require_extra
from ..remarks import Remarks
from .base import Settings, StreamWriter

if TYPE_CHECKING:
    import pyarrow


class ArrowWriter(StreamWriter):
    holds_one_table = has_metadata = True

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        require_extra("pyarrow", "arrow")

    def render(self, table: Table, remarks: Remarks) -> bytes:
        fields = self.fields(table, remarks)
        data = arrow_table(table, fields)
        for field, kind in zip(fields, data.schema.types, strict=True):
            if field.type != "string" and str(kind) == "string":
                remarks.kept_as_text(field.name, "no Arrow type holds its digits or its time zones")
        file = io.BytesIO()
        self.encode(data, file)
        return file.getvalue()

    def encode(self, data: pyarrow.Table, file: BinaryIO) -> None:
        with require_extra("pyarrow.ipc", "arrow").new_file(file, data.schema) as batches:
            batches.write_table(data)

    def write(self, pieces: Iterable[bytes], file: BinaryIO) -> None:
        file.writelines(pieces)


class ParquetWriter(ArrowWriter):
    def encode(self, data: pyarrow.Table, file: BinaryIO) -> None:
        require_extra("pyarrow.parquet", "arrow").write_table(data, file)
