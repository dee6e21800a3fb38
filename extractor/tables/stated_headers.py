"""Which headers the markup gives a column or a row, where that is more than their positions tell."""

from itertools import takewhile

from ...page.grid import EMPTY, Grid

_STATING = "[headers],[scope=colgroup i]"


def column_headers(grid: Grid, header: list[int], rows: list[int]) -> list[list[int]]:
    """For each grid column, its cell in each header row."""
    columns = [[grid.rows[y][x] for y in header] for x in range(grid.width)]
    if not header or not rows or not grid.has(_STATING):
        return columns
    for level, y in enumerate(header):
        for x, cell in enumerate(grid.rows[y]):
            if grid.texts[cell] and (grid.cells[cell].attr("scope") or "").lower() == "colgroup":
                for other in _group_of(grid, y, x) if grid.spans.get(cell, (1, 1))[1] == 1 else ():
                    if not grid.texts[columns[other][level]]:
                        columns[other][level] = cell
    ids = {grid.cells[cell].attr("id"): cell for y in header for cell in grid.filled[y]}
    stated = [
        _with_named(grid, own, header, [grid.rows[y][x] for y in rows[:20]], ids) for x, own in enumerate(columns)
    ]
    # An attribute that was copied from cell to cell would give several columns one name.
    return stated if len({*map(tuple, stated)}) >= len({*map(tuple, columns)}) else columns


def _group_of(grid: Grid, y: int, x: int) -> list[int]:
    """The columns of a `colgroup`; with none written, those up to the next text in the row."""
    cols = grid.cols[: grid.width]
    if x < len(cols) and len({group for group, _ in cols}) > 1:
        return [other for other, (group, _) in enumerate(cols) if group is cols[x][0]]
    return [*takewhile(lambda other: not grid.text_at(y, other), range(x + 1, grid.width))]


def _with_named(
    grid: Grid, by_position: list[int], header: list[int], cells: list[int], ids: dict[str | None, int]
) -> list[int]:
    """With the header cells that all of a column's cells name, each in place of the one in its row."""
    naming = (grid.cells[cell].attr("headers") for cell in cells if cell != EMPTY and cell not in grid.spans)
    named = [{ids[name] for name in names.split() if name in ids} for names in naming if names]
    agreed = sorted(set.intersection(*named)) if named else []
    own = [*by_position]
    for cell in agreed:
        if cell not in own and own[level := header.index(grid.row_of(cell))] not in agreed:
            own[level] = cell
    return own


def with_group_headers(grid: Grid, cells: list[int], rows: list[int]) -> list[int]:
    """A column's cells, where each empty one under a `scope="rowgroup"` header in its row group is that header."""
    starts, filled, current = {group.rows.start for group in grid.groups}, [], EMPTY
    for before, y, cell in zip([-1, *rows], rows, cells, strict=False):
        if y < before or not starts.isdisjoint(range(before + 1, y + 1)):
            current = EMPTY
        if grid.texts[cell]:
            current = cell if (grid.cells[cell].attr("scope") or "").lower() == "rowgroup" else EMPTY
        filled.append(cell if current == EMPTY else current)
    return filled
