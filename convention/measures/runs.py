"""Accounts print `%` or `百万円` only on the first line of a run of figures, and perhaps on its total."""

from collections.abc import Iterator, Sequence

from .figures import Figures, NumberColumn, Printed
from .rows import Rows
from .units import is_currency


def with_runs_filled(column: NumberColumn, rows: Rows, figures: Figures) -> list[Printed | None]:
    """The column's cells, with the measure that opens each such run given to the rest of it."""
    cells = list(column.cells)
    order = [row for row in rows.order if cells[row]]
    printed = [cell for row in order if (cell := cells[row])]
    for run in _bare_runs(printed):
        first, bare = printed[run.start - 1], printed[run.start : run.stop]
        opens = run.start == 1 or rows.sections[order[run.start - 1]] != rows.sections[order[run.start - 2]]
        if first.unit == "%":
            is_closed = run.stop < len(printed) and printed[run.stop].unit == "%"
            is_alike = all(cell.decimals == first.decimals and cell.digits < 4 for cell in bare)
            is_apart = opens or column.currency is None or first.decimals != figures.usual_decimals
            continues = is_alike and is_apart and (opens or (is_closed and first.decimals > 0))
        else:
            # `$1.2 million` above `950,000` is no such run.
            is_word = first.unit is not None and not first.unit.isascii() and first.unit.isalpha()
            is_alike = all(cell.digits <= first.digits + 1 for cell in bare)
            continues = opens and (is_word or (is_alike and is_currency(first.unit)))
        for at in run if continues else ():
            if not rows.has_statement(order[at]):
                cells[order[at]] = printed[at]._replace(unit=first.unit, scale=first.scale)
    return cells


def _bare_runs(cells: Sequence[Printed]) -> Iterator[range]:
    """The runs of bare numbers that follow one with a scale, or with a unit that is no currency."""
    start = None
    for at, cell in enumerate(cells):
        if cell.unit or cell.scale:
            if start is not None and start < at:
                yield range(start, at)
            start = at + 1 if cell.scale or not is_currency(cell.unit) else None
    if start is not None and start < len(cells):
        yield range(start, len(cells))
