"""JSON and JSON Lines."""

from collections.abc import Iterable, Iterator

from ...convention.model.table import Table
from ..json import table_json, table_json_lines
from ..remarks import Remarks
from ..terminal import inert_json
from .base import TextWriter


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
        return "\n".join([*table_json_lines(table, summary=self.settings.summary), ""])

    def for_terminal(self, text: str) -> str:
        return inert_json(text)
