"""The lines above a table's header: titles, the unit of its figures, and details such as the date of an export."""

from itertools import takewhile

from ..convention.datatypes.recognition import has_year, is_number, starts_with_number
from ..convention.measures.statements import stated_measure, statements_in
from ..convention.measures.symbols import is_bare_figure
from ..convention.measures.unit_columns import is_unit_header
from ..convention.measures.units import is_currency
from ..convention.notes.legend import worded_kind
from ..page.rich import RAISE, printed
from ..spec.vocabulary import words
from ..support.phrases import mentions
from .grid import COLONS, CellGrid
from .texts import bare_unit, is_nil_amount

MOST_TITLES = 50
_SAMPLE = 50
_MOST_DETAILS = 24


def count_titles(grid: CellGrid, rows: list[int]) -> int:
    """How many of the first of these rows are no header, should one follow them."""
    leading = rows[: min(len(rows) - 1, MOST_TITLES)]
    return len([*takewhile(lambda y: grid.spans_table(y) or is_unspanned_title(grid, y), leading)])


def is_unspanned_title(grid: CellGrid, y: int) -> bool:
    """Whether row `y` reads as a line of text, though it does not span the table."""
    cells = grid.filled[y]
    if len(cells) > 2:
        return _is_labels_and_texts(grid, y) and _precedes_header(grid, y)
    if is_unit_line(grid, y) or _is_date_line(grid, y) or (_is_labels_and_texts(grid, y) and _precedes_header(grid, y)):
        return True
    if y in grid.head or any(map(grid.is_header, cells)):
        return False
    if len(cells) == 2:
        return _is_label_and_text(grid, y)
    return grid.is_lone_label(y) or (grid.is_sheet and grid.width > 2 and grid.follows_blank(y + 2))


def _is_labels_and_texts(grid: CellGrid, y: int) -> bool:
    """`Account | Savings`, or `From: | May | To: | June`."""
    cells = grid.filled[y]
    if len(cells) % 2 or grid.width < 3 or cells[0] != grid.rows[y][0] or y in grid.head:
        return False
    if len(cells) > 2 and not all(grid.texts[cell].endswith(COLONS) for cell in cells[::2]):
        return False
    return grid.rowspan(cells[0]) == 1 and not any(grid.is_header(cell) or grid.is_bold(cell) for cell in cells[1::2])


def _precedes_header(grid: CellGrid, y: int) -> bool:
    """Whether only more such rows lie between it and a header that is set apart, over records as wide as itself."""
    rows = (z for z in range(y + 1, min(y + _MOST_DETAILS, len(grid.rows))) if grid.filled_counts[z])
    header = next((z for z in rows if grid.filled_counts[z] > 1 and not _is_labels_and_texts(grid, z)), None)
    if header is None or len(cells := grid.filled[header]) < 3 or cells[0] != grid.rows[header][0]:
        return False
    records = [grid.filled_counts[z] > 2 for z in rows]
    is_set_apart = all(grid.is_header(cell) or grid.is_bold(cell) for cell in cells)
    return (
        is_set_apart
        and not any(map(is_number, map(grid.texts.__getitem__, cells[:2])))
        and 2 * sum(records) > len(records)
    )


def _is_date_line(grid: CellGrid, y: int) -> bool:
    """Whether row `y` only dates the table: `(As of 31 March 2024)`. Over all the values, a date is their header."""
    cell = grid.only_cell(y)
    if cell is None or grid.rowspan(cell) != 1 or len(text := grid.texts[cell]) > 80 or not any(map(str.isdigit, text)):
        return False
    if grid.is_header(cell) and grid.colspan(cell) > 1 and text[0] not in "(（":
        return False
    if text[0] + text[-1] in ("()", "（）") and has_year(text):
        return True
    is_over_values = grid.rows[y][1] == grid.rows[y][-1] == cell or 2 * grid.colspan(cell) > grid.width + 1
    if is_over_values and not (y + 1 < len(grid.rows) and grid.is_set_apart(grid.rows[y + 1][-1], cell)):
        return False
    return dates_table(text)


def dates_table(text: str) -> bool:
    """Whether a text says when the table was true: `As of 31 March`, `Updated 3 May 2025`."""
    return len(text) <= 80 and (mentions(text, "headers.as_of") or worded_kind(text) == "date")


def is_unit_line(grid: CellGrid, y: int) -> bool:
    """Whether row `y` says only what the figures are in: `(in millions)`."""
    cells = grid.filled[y]
    if len(cells) != 1 or grid.width < 2 or grid.rowspan(cells[0]) != 1:
        return False
    text = grid.texts[cells[0]]
    return len(text) < 150 and opens_with_unit(text) and bool(stated_measure(printed(text)))


def find_unit_rows(grid: CellGrid, rows: list[int]) -> list[int]:
    """The rows that have no figures, and say over their columns what those below are in: `(In thousands)`, `kg`."""
    texts, starts = grid.texts, grid.row_starts
    if not any(map(starts_with_number, texts)):
        return []
    lasts = [texts[starts[y + 1] - 1] for y in rows]
    # A look at each row's last cell spares nearly all of them a closer one.
    worded = {text for text in set(lasts) if not text[-1:].isdigit() and (not text[:1].isdigit() or "000 " in text)}
    stating = {text for text in worded if not text or _states_measure(text)} if len(worded) < _SAMPLE * 20 else {""}
    found = [y for y, last in zip(rows, lasts, strict=True) if last in stating and _is_unit_row(grid, y)]
    found = [y for y in found if not _has_figure(grid, y) or _heads_figures(grid, y, rows)]
    return found if 2 * len(found) <= len(rows) else []


def unit_texts(grid: CellGrid, y: int, columns: list[list[int]]) -> list[str]:
    """What a unit row says over each column, which is given by its slots. A scale that stands alone is for them all."""
    cells = grid.filled[y]
    stating = cells[1:] if len(cells) > 1 and cells[0] == grid.rows[y][0] else cells
    first = printed(grid.texts[stating[0]])
    for_all = first if len(stating) == 1 and (stated := stated_measure(first)) and stated.scale else ""
    over = ((grid.texts[cell] for x in xs if (cell := grid.rows[y][x]) in stating) for xs in columns)
    return [printed(next(texts, for_all)) for texts in over]


def _has_figure(grid: CellGrid, y: int) -> bool:
    """`1,000 t` and `(1,000)` are figures as readily as scales. `(000)` and `(1,000 t)` are not."""
    texts = (grid.texts[cell] for cell in grid.filled[y] if cell != grid.rows[y][0])
    figures = (text for text in texts if "1" in text and RAISE not in text and starts_with_number(text))
    return any(text[0] not in "(（[" or not any(map(str.isalpha, text)) for text in figures)


def _heads_figures(grid: CellGrid, y: int, rows: list[int]) -> bool:
    label = grid.text_at(y, 0)
    has_unit = any(bare_unit(grid.texts[cell]) for cell in grid.filled[y][1:])
    is_across = grid.width > 2 and grid.rows[y][1] == grid.rows[y][-1] and not is_number(grid.text_at(y, 1))
    return (is_unit_header(label) and has_unit) if label else y == rows[0] or is_across


def _states_measure(text: str) -> bool:
    if len(text) > 150 or not (text[0] in "(（[" or len(text) < 30) or is_bare_figure(text) or is_nil_amount(text):
        return False
    found = (each for each in statements_in(printed(text)) if not each.is_doubtful)
    # `(1.2)%` and `(310)百万円` open with a bracket too, but their unit is outside it.
    is_figure = starts_with_number(text)
    return any(each.is_whole or (text[0] in "(（[" and (each.is_bracketed or not is_figure)) for each in found)


def _is_unit_row(grid: CellGrid, y: int) -> bool:
    cells = grid.filled[y]
    if not _states_measure(grid.texts[cells[-1]]):
        return False
    has_label = cells[0] == grid.rows[y][0] and len(cells) > 1
    texts = [grid.texts[cell] for cell in cells[has_label:]]
    if not all(map(_states_measure, texts)) or (all(len(text) == 1 for text in texts) and has_label):
        return False
    is_scaled = any(measure.scale for measure in filter(None, map(stated_measure, map(printed, texts))))
    below = [
        grid.text_at(z, grid.rows[y].index(cells[-1]) + x)
        for z in range(y + 1, min(y + 5, len(grid.rows)))
        for x in range(min(grid.colspan(cells[-1]), grid.width - grid.rows[y].index(cells[-1])))
    ]
    # `Sales | (millions)` with nothing beside it is a record with no values, in a table that has a column of units.
    is_over_numbers = any(map(starts_with_number, below)) or (
        is_scaled and len(cells) == 1 and cells[0] == grid.rows[y][0]
    )
    return is_over_numbers and (is_scaled or not has_label or len(texts) > 1 or texts[0][0] in "(（")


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
    if len(cells) > 1 or _is_date_line(grid, y):
        return True
    text = grid.texts[cells[0]].removeprefix("# ")
    label, colon, rest = text.partition(": ")
    is_date = starts_with_number(rest) and rest.count(" ") < 3 and len(rest) > 7
    return bool(colon) and len(label) < 20 and (is_date or worded_kind(text) is not None)
