"""Strings: the text as printed, less its marks."""

from ...page.text import RAISE, all_printed, matches_in
from ..marks import MAY_BE_MARKED, strip_marks
from ..table import Cells
from .draft import Context, Draft, Texts, Typed


def read(draft: Draft, context: Context) -> Typed:
    typed = Typed("string", [])
    _fill(typed.body, draft.body, context)
    if draft.summary.rich:
        _fill(typed.summary, draft.summary, context)
    return typed


def _fill(cells: Cells, texts: Texts, context: Context) -> None:
    defined, joined = context.legend.defined, texts.joined
    cells.values = [text or None for text in (all_printed(texts.rich) if "\n" in joined else texts.rich)]
    if RAISE in joined or ((defined or not joined.isascii()) and MAY_BE_MARKED.search(joined)):
        rows = list(dict.fromkeys(position for position, _ in matches_in(joined, MAY_BE_MARKED)))
        stripped = {text: strip_marks(text, defined) for text in set(map(texts.rich.__getitem__, rows))}
        marks = {}
        for row in rows:
            cells.values[row], found = stripped[texts.rich[row]]
            if found:
                marks[row] = found
        cells.annotations = context.annotate(texts, marks)
