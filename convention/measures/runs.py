"""Accounts print `$`, `%` or `百万円` only on the first line of a run of figures, and perhaps on its total.

A list of unlike facts looks the same (`Price $10`, `Seats 5`), so the labels must bear such a reading out.
"""

from collections.abc import Iterator, Sequence
from itertools import chain

from ...support.phrases import mentions
from .figures import Figures, NumberColumn, Printed
from .quantities import Kind, is_vague, kinds_in
from .rows import Rows
from .units import is_currency

_MONEY = frozenset({Kind.MONEY, Kind.PER_SHARE, Kind.DILUTION})
_RATES = frozenset({Kind.PERCENT, Kind.RATIO, Kind.SURE_RATIO})
_NO_AMOUNTS = frozenset({Kind.COUNT, Kind.SURE_RATIO, Kind.PERCENT})
_SAMPLE = 60


def holds_money(column: NumberColumn, rows: Rows) -> bool:
    """Whether the currency that some of a column's cells print is that of the others too."""
    is_named = any(Kind.MONEY in kinds_in(header) and not is_vague(header) for header in column.path)
    if is_named or column.has_signs_apart or not rows.texts:
        return True
    if all(form.decimals == 2 for form in column.forms if form.unit != "%"):
        return True
    cells, texts = column.cells, [*chain(*column.texts)]
    order = [row for row in rows.order if cells[row]][-_SAMPLE:]
    # A sheet shows a zero as `$-`.
    signed = {row for row in order if (cell := cells[row]) and is_currency(cell.unit or texts[row][:1])}
    if 3 * len(signed) > 2 * len(order) or (len(signed) > 1 and any(_is_total(rows, row) for row in signed)):
        return True
    bare = [row for row in order if (cell := cells[row]) and not cell.unit]
    return 3 * sum(any(map(_names_money, (rows.texts[row], *rows.sections[row]))) for row in bare) >= len(bare)


def _names_money(label: str) -> bool:
    return not _MONEY.isdisjoint(kinds_in(label))


def _is_total(rows: Rows, row: int) -> bool:
    """Accounts often leave a total without a label."""
    return not rows.texts or not rows.texts[row] or mentions(rows.texts[row], "totals.total", "totals.subtotal")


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
            if continues and not first.decimals:
                continues = _are_rates(column, rows, order[run.start - 1 : run.stop + is_closed])
        else:
            # `$1.2 million` above `950,000` is no such run.
            is_word = first.unit is not None and not first.unit.isascii() and first.unit.isalpha()
            is_alike = all(cell.digits <= first.digits + 1 for cell in bare)
            continues = opens and (is_word or (is_alike and is_currency(first.unit) and holds_money(column, rows)))
        if not continues:
            continue
        members = order[run.start : run.stop]
        is_money = is_currency(first.unit) and rows.texts
        unlike = _no_amounts(members, rows.texts[order[run.start - 1]], rows) if is_money else set()
        for row, cell in zip(members, bare, strict=True):
            if row not in unlike and not rows.has_statement(row):
                cells[row] = cell._replace(unit=first.unit, scale=first.scale)
    return cells


def _no_amounts(run: Sequence[int], opening: str, rows: Rows) -> set[int]:
    """The rows from a count or a ratio, such as `Employees` under `Capital`, up to the next label that names money."""
    unlike_kinds = _NO_AMOUNTS.difference(kinds_in(opening))
    found, is_unlike = set(), False
    for row in run:
        label = rows.texts[row]
        is_unlike = not _names_money(label) and (is_unlike or not unlike_kinds.isdisjoint(kinds_in(label)))
        if is_unlike:
            found.add(row)
    return found


def _are_rates(column: NumberColumn, rows: Rows, run: Sequence[int]) -> bool:
    last = column.cells[run[-1]]
    if column.has_signs_apart or _is_total(rows, run[-1]) or (last and last.unit and last.digits == 3):  # 100%
        return True
    labels = (*column.path, *rows.sections[run[0]], rows.texts[run[1]], rows.texts[run[-1]])
    return any(not _RATES.isdisjoint(kinds_in(label)) for label in labels)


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
