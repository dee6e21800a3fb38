"""Strings: the text as printed, less its marks."""

from ...page.text import printed
from ..marks import MARK_CHARACTERS, strip_marks
from ..table import Cells
from .draft import Context, Draft, Texts, Typed


def read(draft: Draft, context: Context) -> Typed:
    typed = Typed("string", [])
    typed.body, typed.summary = _cells(draft.body, context), _cells(draft.summary, context)
    return typed


def _cells(texts: Texts, context: Context) -> Cells:
    cells = Cells([text or None for text in texts.rich])
    joined = texts.joined
    candidates = MARK_CHARACTERS if not joined.isascii() else ("*", "]", ")") if context.legend.explanations else ()
    present = [character for character in ("\n", *candidates) if character in joined]
    for row in {row for character in present for row, text in enumerate(texts.rich) if character in text}:
        rich = texts.rich[row]
        if present == ["\n"]:
            cells.values[row] = printed(rich)
            continue
        cells.values[row], marks = strip_marks(rich, context.legend.explanations)
        if marks:
            cells.annotations[row] = context.annotate(rich, marks)
    cells.annotations = dict(sorted(cells.annotations.items()))
    return cells
