"""Strings: the text as printed, less its marks."""

from ...page.rich import RAISE, all_printed, matches_in
from ..model.table import Cells
from ..notes.marks import MAY_BE_MARKED, strip_marks
from .base import Datatype
from .raw import Context, ParsedColumn, RawColumn, Texts


class String(Datatype):
    name = "string"

    def parse(self, text: str) -> str:
        return text

    def read(self, raw: RawColumn, context: Context) -> None:
        return None  # every text is a string, so a column is one only if it is of no other type


def read_strings(raw: RawColumn, context: Context) -> ParsedColumn:
    parsed = ParsedColumn("string", [])
    _fill(parsed.body, raw.body, context)
    if raw.summary.rich:
        _fill(parsed.summary, raw.summary, context)
    return parsed


def _fill(cells: Cells, texts: Texts, context: Context) -> None:
    defined, joined = context.legend.defined, texts.joined
    cells.values = [text or None for text in (all_printed(texts.rich) if "\n" in joined else texts.rich)]
    if given := context.legend.given_signs:
        absent: dict[int, tuple[str, ...]] = {row: () for row, text in enumerate(texts.rich) if text in given}
        cells.values = [None if row in absent else value for row, value in enumerate(cells.values)]
        cells.annotations = context.annotate(texts, absent)
    if RAISE in joined or ((defined or not joined.isascii()) and MAY_BE_MARKED.search(joined)):
        rows = list(dict.fromkeys(position for position, _ in matches_in(joined, MAY_BE_MARKED)))
        stripped = {text: strip_marks(text, defined) for text in set(map(texts.rich.__getitem__, rows))}
        marks = {}
        for row in (row for row in rows if row not in cells.annotations):
            cells.values[row], found = stripped[texts.rich[row]]
            if found:
                marks[row] = found
        cells.annotations |= context.annotate(texts, marks)
