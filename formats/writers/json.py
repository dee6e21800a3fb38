"""JSON and JSON Lines."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from ...convention.model.table import Table
from ..json import table_json, table_json_lines
from ..remarks import Remarks
from ..terminal import inert_json
from .base import TextWriter

if TYPE_CHECKING:
    from ..merging import SpooledMerge


class JsonWriter(TextWriter):
    def render(self, table: Table, remarks: Remarks) -> str:
        return table_json(table)

    def joined(self, pieces: Iterable[str]) -> Iterator[str]:
        # Nothing is written before the first table is in hand, so that a run refused early prints no half document.
        rest = iter(pieces)
        yield '{"tables": [\n' + next(rest, "")
        for piece in rest:
            yield ",\n" + piece
        yield "\n]}\n"

    def for_terminal(self, text: str) -> str:
        return inert_json(text)


class JsonLinesWriter(TextWriter):
    def render(self, table: Table, remarks: Remarks) -> str:
        if not self.settings.summary:
            remarks.summary_left_out(table)
        remarks.notes_left_out(table)
        return table_json_lines(table) + (table_json_lines(table, summary=True) if self.settings.summary else "")

    def render_merged(self, merged: "SpooledMerge", remarks: Remarks) -> Iterator[str]:
        remarks.notes_left_out(merged.merge.table())
        for table in merged.batches():
            if not self.settings.summary:
                remarks.summary_left_out(table)
            yield table_json_lines(table)
        if self.settings.summary:
            yield from (table_json_lines(table, summary=True) for table in merged.batches())

    def for_terminal(self, text: str) -> str:
        return inert_json(text)
