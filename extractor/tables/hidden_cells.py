"""A table as a browser draws it: hidden cells take no room, unless they are only invisible."""

from ...convention.datatypes.declarations import Declaration, declarations
from ...page.grid import EMPTY, Grid


def without_hidden_cells(written: Grid) -> tuple[Grid, list[Declaration | None], int]:
    """The grid without its hidden cells, what its columns declare, and how many hidden cells held text."""
    if not written.hidden:
        return written, declarations(written), 0
    grid, declared, count = _without_cells(written)
    return _with_spans_as_drawn(grid), declared, count


def _with_spans_as_drawn(grid: Grid) -> Grid:
    """A rowspan counts only the rows that are drawn. If that makes a row too long, it was meant to count them all."""
    if all(down == 1 for down, _ in grid.spans.values()):
        return grid
    absent = {*grid.hidden} - grid.page.styles.invisible
    rows = {y for y in grid.rows_in("tbody") if grid.row_elements[y] in absent}
    if not rows:
        return grid
    drawn = grid.changed()
    drawn.absent_rows = rows
    return drawn if drawn.width <= grid.width else grid


def _without_cells(written: Grid) -> tuple[Grid, list[Declaration | None], int]:
    """A hidden `th` stays, as the convention asks, unless its whole column is hidden."""
    declared = declarations(written)
    hidden = {number for element in written.hidden if (number := written.number_of.get(element)) is not None}
    hidden -= {cell for y in written.rows_in("tfoot") if hidden for cell in written.own_cells(y)}  # hidden notes
    invisible = {cell for cell in hidden if written.cells[cell] in written.page.styles.invisible}
    blanked = sum(any(map(str.isalnum, written.cells[cell].text)) for cell in invisible if not written.is_header(cell))
    hidden -= invisible
    left_out = {cell for cell in hidden if not written.is_header(cell)}
    if not left_out:
        return written, declared, blanked
    hidden_columns = set()
    # Only headers and declarations go with a whole column, so other tables are not laid out twice.
    for x, column in enumerate(zip(*written.rows, strict=True)) if declared or left_out != hidden else ():
        own = {cell for cell in column if cell != EMPTY and written.spans.get(cell, (1, 1))[1] == 1}
        if own & left_out and own <= hidden:
            hidden_columns.add(x)
            left_out |= own
    elements = {written.cells[cell] for cell in left_out}
    grid = written.changed(elements)
    if declared and len(declared) > grid.width:
        declared = [declaration for x, declaration in enumerate(declared) if x not in hidden_columns]
    return grid, declared, blanked + sum(bool(element.text.strip()) for element in elements)
