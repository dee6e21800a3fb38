"""The lines above a table's header: titles, the unit of its figures, and details such as the date of an export."""

from itertools import takewhile

from ..convention.datatypes.recognition import starts_with_number
from ..convention.measures.statements import stated_measure
from ..convention.measures.units import is_currency
from ..convention.notes.legend import worded_kind
from ..page.text import printed
from ..spec.vocabulary import words
from .grid import COLONS, CellGrid

MOST_TITLES = 50
_SAMPLE = 50


def count_titles(grid: CellGrid, rows: list[int]) -> int:
    """How many of the first of these rows are no header, should one follow them."""
    leading = rows[: min(len(rows) - 1, MOST_TITLES)]
    return len([*takewhile(lambda y: grid.spans_table(y) or is_unspanned_title(grid, y), leading)])


def is_unspanned_title(grid: CellGrid, y: int) -> bool:
    """Whether row `y` reads as a line of text, though it does not span the table."""
    cells = grid.filled[y]
    if len(cells) > 2:
        return False
    if is_unit_line(grid, y):
        return True
    if y in grid.head or any(map(grid.is_header, cells)):
        return False
    if len(cells) == 2:
        return _is_label_and_text(grid, y)
    return grid.is_lone_label(y) or (grid.is_sheet and grid.width > 2 and grid.follows_blank(y + 2))


def is_unit_line(grid: CellGrid, y: int) -> bool:
    """Whether row `y` says only what the figures are in: `(in millions)`."""
    cells = grid.filled[y]
    if len(cells) != 1 or grid.width < 2 or grid.rowspan(cells[0]) != 1:
        return False
    text = grid.texts[cells[0]]
    return len(text) < 150 and opens_with_unit(text) and bool(stated_measure(printed(text)))


def opens_with_unit(text: str) -> bool:
    """Whether a text begins as a statement of the whole table's unit does."""
    is_sign = not text[:1].isalpha() and is_currency(text[:1])
    return is_sign or text.lower().startswith(("(", "（", *words("headers.unit_openers")))


def _is_label_and_text(grid: CellGrid, y: int) -> bool:
    """`Exported: | 2026-01-31`, above a table. Two texts may also name two groups of columns, or be a key's row."""
    first, second = grid.filled[y]
    if [*grid.rows[y][:2]] != [first, second] or second in grid.spans or grid.rowspan(first) > 1:
        return False
    has_colon = grid.texts[first].endswith(COLONS)
    if grid.width == 2 and not (has_colon and grid.is_sheet):
        return False
    below = [z for z in range(y + 1, min(y + _SAMPLE, len(grid.rows))) if grid.filled_counts[z]]
    if all(grid.text_at(z, 0).endswith(COLONS) for z in below):
        return False
    if has_colon and grid.is_sheet:
        return True
    width = max(grid.filled_counts[z] for z in below)
    if has_colon or any(map(grid.follows_blank, below[:5])):
        return width > 2
    return width > 3 and starts_with_number(grid.texts[second]) and bool(grid.text_at(below[0], 0))


def is_detail(grid: CellGrid, y: int) -> bool:
    """Whether a line above the header says `Source: ...` or `Exported: 2026-01-31`, and so is a note and no title."""
    cells = grid.filled[y]
    if len(cells) > 1:
        return True
    text = grid.texts[cells[0]].removeprefix("# ")
    label, colon, rest = text.partition(": ")
    is_date = starts_with_number(rest) and rest.count(" ") < 3 and len(rest) > 7
    return bool(colon) and len(label) < 20 and (is_date or worded_kind(text) is not None)
