"""The copy of its column's header that a page puts into each cell, for screens too narrow to show the header row."""

from itertools import product

from ...page.grid import EMPTY, Grid
from ...page.text import TABLE_PARTS

_AFTER_LABEL = ":： \n"
_HEADER_ROWS = 3


def drop_header_copies(grid: Grid) -> None:
    """Take them out of the grid's texts. A value may begin with its header's word, but not in every row and column."""
    rows, texts = grid.rows, grid.texts
    if len(rows) < 2 or grid.markup.keys() <= {*TABLE_PARTS, "a", "br", "sup"}:
        return
    for y in range(min(_HEADER_ROWS, len(rows) - 1)):
        # A look at four cells spares nearly all tables a closer one.
        probes = product((rows[y + 1], rows[(y + len(rows) + 1) // 2]), (-1, grid.width // 2))
        if not any(_begins_with(texts[row[x]], texts[rows[y][x]]) for row, x in probes):
            continue
        if found := [copies for x in range(grid.width) if (copies := _copies(grid, y, x))]:
            rests = {cell: texts[cell][length:] for copies in found for cell, length in copies.items()}
            is_marked = all(map(grid.is_header, grid.filled[y])) or y in grid.rows_in("thead")
            is_glued = not all(rest[:1] == " " for rest in rests.values())
            if (len(found) > 1 or is_glued) if is_marked else (y == 0 and len(found) == grid.width > 1):
                for cell, rest in rests.items():
                    texts[cell] = rest.lstrip(_AFTER_LABEL)
                grid.filled.clear()
                return


def _begins_with(text: str, header: str) -> bool:
    return bool(header) and text[:1].lower() == header[0].lower() and text.lower().startswith(_label(header))


def _label(header: str) -> str:
    return header.replace("\n", " ").rstrip(_AFTER_LABEL).lower()


def _copies(grid: Grid, y: int, x: int) -> dict[int, int]:
    """The length of the copy in each cell of a column, if nearly all of them have one in an element of its own."""
    header = grid.rows[y][x]
    label = _label(grid.texts[header])
    if not label or not any(_has_copy(grid, row[x], label) for row in grid.rows[y + 1 : y + 9] if row[x] != header):
        return {}
    cells = {row[x] for row in grid.rows[y + 1 :]} - {header, EMPTY}
    own = [cell for cell in cells if grid.texts[cell] and grid.spans.get(cell, (1, 1))[1] == 1]
    copies = {cell: len(label) for cell in own if _has_copy(grid, cell, label)}
    has_values = any(_label(grid.texts[cell]) != label for cell in copies)
    return copies if has_values and 3 * len(copies) >= 2 * len(own) else {}


def _has_copy(grid: Grid, cell: int, label: str) -> bool:
    if not grid.texts[cell].lower().startswith(label):
        return False
    element = grid.cells[cell]
    return _label(" ".join(next(element.stripped_strings, "").split())) == label and element.select_one("*") is not None
