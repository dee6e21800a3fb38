"""Section rows, which label the records under them."""

from ..convention.datatypes.recognition import is_amount
from ..page.rich import RAISE
from .grid import COLONS, CellGrid


def find_sections(grid: CellGrid, rows: list[int], lone: list[int], is_declared: bool) -> dict[int, bool]:
    """The section rows, each with whether anything sets it off. `lone` are the positions of rows with one text."""
    if is_declared:
        return {rows[position]: True for position in lone if grid.is_one_cell(rows[position])}
    labels = [position for position in lone if grid.is_lone_label(rows[position])]
    sections = {rows[position]: True for position in lone if grid.spans_table(rows[position])}
    sections |= {rows[position]: True for position in labels if _is_set_off(grid, rows[position], rows[position + 1])}
    sections |= {rows[position]: True for position in lone if _heads_group(grid, rows[position])}
    # Label rows that open the body and come again are sections, even with nothing to set them off.
    if len(labels) > 1 and labels[0] == 0 and grid.width > 2 and 2 * len(labels) <= len(rows):
        for position in labels:
            # A date among dates is a record whose values are missing.
            if not all(is_amount(grid.text_at(y, 0)) for y in rows[position : position + 2]):
                sections.setdefault(rows[position], False)
    return dict(sorted(sections.items()))


def _is_set_off(grid: CellGrid, y: int, next_row: int) -> bool:
    cell, below = grid.rows[y][0], grid.rows[next_row][0]
    has_colon = grid.texts[cell].partition(RAISE)[0].rstrip().endswith(COLONS)
    if has_colon and not grid.texts[below].endswith(COLONS):
        return True
    return grid.is_set_apart(cell, below)


def _heads_group(grid: CellGrid, y: int) -> bool:
    cell = grid.only_cell(y)
    return cell is not None and grid.rowspan(cell) == 1 and grid.heads_group(cell)
