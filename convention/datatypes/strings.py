"""Strings: the text as printed, less its marks."""

from itertools import compress, count

from ...page.text import RAISE, SEPARATOR, printed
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
    defined = context.legend.defined
    cells.values = values = [text or None for text in texts.rich]
    if not (RAISE in texts.joined or ((defined or not texts.joined.isascii()) and MAY_BE_MARKED.search(texts.joined))):
        if "\n" in texts.joined:
            cells.values = [text or None for text in printed(texts.joined).split(SEPARATOR)]
        return
    read_texts: dict[str, tuple[str, tuple[str, ...]]] = {}
    for row in compress(count(), map(MAY_BE_MARKED.search, texts.rich)):
        rich = texts.rich[row]
        if rich not in read_texts:
            read_texts[rich] = strip_marks(rich, defined)
        values[row], marks = read_texts[rich]
        if marks:
            cells.annotations[row] = context.annotate(rich, marks)
    if "\n" in texts.joined:
        cells.values = [printed(value) if isinstance(value, str) else None for value in values]
