"""How many leading columns label a table's rows."""

from itertools import takewhile

from ...convention.datatypes.declarations import Declaration
from ...convention.notes.legend import MISSING_SIGNS
from ...page.grid import EMPTY, Grid
from ...support.patterns import pattern
from .cell_features import is_amount, is_words
from .roles import Roles

_SAMPLE = 40
_MOST_COLUMNS = 12
_MEASURED = pattern(r"[-−+(<>]*+(?:\d[\d,]*[.,]\d++\)?|\d[\d.,]*+%|[$€£¥] ?\d[\d.,]*+)")


def count_stub_columns(grid: Grid, roles: Roles, declared: list[Declaration | None]) -> tuple[int, str]:
    """The number of grid columns, spacers included, and the evidence."""
    rows = roles.body if len(roles.body) <= _SAMPLE else roles.body[:: len(roles.body) // _SAMPLE]
    columns = [[grid.rows[y][x] for y in rows] for x in range(min(grid.width, _MOST_COLUMNS))]
    by_class = len(list(takewhile(lambda found: found and found.name == "stub", declared[: grid.width])))
    by_tag = len(list(takewhile(lambda cells: _are_headers(grid, cells), columns)))
    if by_class and by_class >= by_tag:
        return by_class, "declared as datatype-stub"
    if by_tag and (by_tag < grid.width or any(declared)):
        return by_tag, "their cells are th"
    if any(declared):
        return 0, "none is declared"
    used = [x for x, cells in enumerate(columns) if _has_own_text(grid, cells, columns[x - 1] if x else [])]
    if len(used) < 2:
        return 0, "there is only one column"
    if not _are_labels(grid, columns[used[0]]):
        return 0, "the first column holds measurements"
    count = 1
    while count < len(used) - 1 and _is_next_level(grid, roles, columns, used, count):
        count += 1
    return used[count - 1] + 1, "they label the rows" if count > 1 else "the first column labels the rows"


def _are_headers(grid: Grid, cells: list[int]) -> bool:
    written = [cell for cell in cells if grid.texts[cell]] or [cell for cell in cells if cell != EMPTY]
    return 2 * sum(map(grid.is_header, written)) > len(written)


def _has_own_text(grid: Grid, cells: list[int], left: list[int]) -> bool:
    return any(grid.texts[cell] and not (left and left[row] == cell) for row, cell in enumerate(cells))


def _are_labels(grid: Grid, cells: list[int]) -> bool:
    texts = [text for cell in cells if (text := grid.texts[cell]) not in MISSING_SIGNS]
    return 2 * sum(len(text) < 30 and _MEASURED.fullmatch(text) is not None for text in texts) <= len(texts)


def _is_next_level(grid: Grid, roles: Roles, columns: list[list[int]], used: list[int], level: int) -> bool:
    """Whether a column subdivides the labels on its left."""
    left, own = columns[used[level - 1]], columns[used[level]]
    texts = [text for cell in own if (text := grid.texts[cell]) not in MISSING_SIGNS]
    if 2 * sum(map(is_words, texts)) <= len(texts):
        return False
    if roles.header:
        heads = grid.rows[roles.header[-1]]
        over_left, over_own = heads[used[level - 1]], heads[used[level]]
        is_headless = not any(grid.texts[grid.rows[y][used[level]]] for y in roles.header)
        if over_left == over_own or is_headless:
            return True
    if 2 * sum(cell == other for cell, other in zip(left, own, strict=True)) in range(1, len(own) + 1):
        return True  # some labels span both columns
    names = [grid.texts[cell] for cell in left if grid.texts[cell]]
    pairs = {(grid.texts[cell], grid.texts[other]) for cell, other in zip(left, own, strict=True)}
    values = [text for x in used[level + 1 :] for cell in columns[x] if (text := grid.texts[cell]) not in MISSING_SIGNS]
    if 2 * sum(map(is_amount, values)) <= len(values) and not _leads_to_groups(grid, roles, used[level]):
        return False
    # Labels that come again need the next column to tell their rows apart.
    if len(set(names)) < len(pairs) and level < 3:
        return True
    return _leads_to_groups(grid, roles, used[level]) and (level == 1 or not is_words(grid.texts[columns[used[0]][-1]]))


def _leads_to_groups(grid: Grid, roles: Roles, x: int) -> bool:
    """Whether column `x` is among the few before the first group of columns in a header of several levels."""
    if len(roles.header) < 2:
        return False
    top = grid.rows[roles.header[0]]
    first_group = next((at for at in range(1, grid.width) if top[at] == top[at - 1]), 0) - 1
    return x < first_group and (
        first_group == x + 1 or (first_group <= 4 and not is_words(grid.texts[grid.rows[roles.body[-1]][0]]))
    )
