"""Whether a table with no column headers is a key-value sheet, to be turned so that its keys name columns."""

from ..convention.datatypes.recognition import is_amount
from .grid import CellGrid
from .texts import is_words

# A longer sheet is a list of names and values; one record with that many columns would help no one.
_MOST_KEYS = 300


def is_key_value(grid: CellGrid, body: list[int], stubs: int) -> bool:
    if not body or not 0 < stubs < grid.width or len(body) > _MOST_KEYS:
        return False
    keys = [grid.rows[y][0] for y in body]
    labels = [cell for cell in keys if grid.texts[cell]]
    if 4 * len(labels) < 3 * len(keys):
        return False
    if 4 * sum(grid.is_label(cell) or grid.is_bold(cell) for cell in labels) >= 3 * len(labels):
        return True
    # Plain names beside values of one kind are a list; beside values of several kinds, they are keys.
    names = [grid.texts[cell] for cell in labels]
    kinds = {is_amount(text) for y in body if (text := grid.text_at(y, -1))}
    is_pair = all(len(set(grid.rows[y])) == 2 for y in body)
    return is_pair and len(kinds) == 2 and len(set(names)) == len(names) and all(map(is_words, names))
