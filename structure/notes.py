"""The rows at the foot of a table that are notes."""

from ..convention.datatypes.recognition import is_amount
from ..convention.notes.legend import leading_mark, worded_kind
from ..convention.notes.marks import SYMBOLS
from .grid import CellGrid

_SENTENCE_ENDS = (".", "。")


def is_footer_note(grid: CellGrid, y: int) -> bool:
    """Whether a row of the footer is a note, and not a summary."""
    first, *others = grid.filled[y]
    # A class such as "date" may style one cell of a summary row.
    if any(is_amount(grid.texts[cell]) for cell in others):
        return False
    if grid.note_kind(y) or grid.spans_table(y):
        return True
    if not others:
        return grid.rows[y][0] == first and not grid.is_header(first) and not is_amount(grid.texts[first])
    return len(others) == 1 and grid.colspan(others[0]) > 1 and _is_note_label(grid.texts[first])


def start_of_notes(grid: CellGrid, rows: list[int], is_declared: bool) -> int:
    """The position among these rows from which all are notes.

    Notes are lines of text that close the table. One that says it is a note may run on over plain lines below it.
    """
    start = len(rows)
    for position in reversed(range(len(rows))):
        y = rows[position]
        if is_declared:
            if not grid.is_one_cell(y):
                break
            start = position
        elif _is_mark_and_text(grid, y) or (grid.is_lone_label(y) and _reads_as_note(grid, y)):
            start = position
        elif grid.spans_table(y):
            start -= position + 1 == start
        elif not grid.is_lone_label(y):
            break
    return start


def opens_with_mark(text: str) -> bool:
    """Whether a text begins with what can only be a footnote's mark."""
    mark = leading_mark(text)
    return mark is not None and mark[1]


def _is_note_label(text: str) -> bool:
    return opens_with_mark(text + " x") or worded_kind(text + " ") is not None


def _is_mark_and_text(grid: CellGrid, y: int) -> bool:
    """A mark or `Note:` in one cell, and its text in a wide one."""
    cells = grid.filled[y]
    if len(cells) != 2 or grid.width < 3 or 2 * grid.colspan(cells[1]) < grid.width:
        return False
    return len(grid.texts[cells[0]]) < 9 and _is_note_label(grid.texts[cells[0]])


def _reads_as_note(grid: CellGrid, y: int) -> bool:
    text = grid.text_at(y, 0)
    is_sentence = text.count(" ") > 2 or text.endswith(_SENTENCE_ENDS)
    if worded_kind(text):  # so is "Note book"
        return is_sentence or any(sign in ":：©)）" or sign.isdigit() for sign in text[:40])
    if opens_with_mark(text) or text[0] in SYMBOLS + "#":
        return " " in text or (len(text) > 8 and not text[0].isalnum())
    return is_sentence and grid.follows_blank(y)
