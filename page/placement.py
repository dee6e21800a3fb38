"""The WHATWG algorithm that gives each cell its slots."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain, compress, count, repeat

from ..support.limits import MAX_SPANNED_SLOTS

EMPTY = -1


class Placement:
    """Numbered cells, laid out in `rows` of `width` slots. A row that no span touches stays a range.

    `columns` are where some cells say that they start.
    `check_limits(added, total)` is told how many slots spans add, and may raise before they are made.
    """

    def __init__(
        self,
        row_starts: list[int],
        groups: list[range],
        spans: dict[int, tuple[int, int]],
        columns: dict[int, int],
        check_limits: Callable[[int, int], None],
    ) -> None:
        self._row_starts, self._spans, self._columns = row_starts, spans, columns
        self._placed: dict[int, list[int]] = {}
        self._added = self.width = 0
        self.overlapping: list[int] = []
        spanning_rows = set(map(partial(bisect_right, row_starts[1:]), (*spans, *columns)))
        are_side_by_side = not columns and all(down == 1 for down, _ in spans.values())
        for group in groups if spanning_rows else ():
            for y in group:
                if are_side_by_side and y in spanning_rows:
                    self._widen_row(y, check_limits)
                elif y in spanning_rows or y in self._placed:
                    self._place_row(y, group.stop, check_limits)
        rows: list[Sequence[int]] = [*map(range, row_starts, row_starts[1:])]
        # A placed row reaches at least as far as it has cells.
        self.width = width = max(self.width, max(map(len, rows), default=0))
        check_limits(max(self._added, width * len(rows) - row_starts[-1]), width * len(rows))
        for y, slots in self._placed.items():
            rows[y] = slots[:width]
        for y in compress(count(), map(width.__ne__, map(len, rows))):
            rows[y] = [*rows[y], *[EMPTY] * (width - len(rows[y]))]
        self.rows = rows

    def _widen_row(self, y: int, check_limits: Callable[[int, int], None]) -> None:
        """Where no cell spans rows, each starts where the one before it ends."""
        cells, spans = range(self._row_starts[y], self._row_starts[y + 1]), self._spans
        widths = [spans[cell][1] if cell in spans else 1 for cell in cells]
        self._added += sum(widths) - widths.count(1)
        if self._added > MAX_SPANNED_SLOTS:
            check_limits(self._added, 0)
        self._placed[y] = row = [*chain.from_iterable(map(repeat, cells, widths))]
        self.width = max(self.width, len(row) - widths[-1] + 1)

    def _place_row(self, y: int, group_end: int, check_limits: Callable[[int, int], None]) -> None:
        placed, spans = self._placed, self._spans
        row = placed.setdefault(y, [])
        x = reach = 0
        for cell in range(self._row_starts[y], self._row_starts[y + 1]):
            if self._columns and self._columns.get(cell, 0) > x:
                x = self._columns[cell]
                row += [EMPTY] * (x - len(row))
            while x < len(row) and row[x] != EMPTY:
                x += 1
            reach = x + 1
            if cell not in spans:
                row[x:reach] = (cell,)
                x = reach
                continue
            rowspan, colspan = spans[cell]
            if x < len(row) and max(row[x : x + colspan]) != EMPTY:
                self.overlapping.append(cell)
            for below in range(y, y + rowspan if 0 < rowspan <= group_end - y else group_end):
                slots = placed.setdefault(below, [])
                if (gap := x - len(slots)) >= 0:
                    slots += [EMPTY] * gap + [cell] * colspan if gap else [cell] * colspan
                else:
                    taken = slots[x : x + colspan]
                    taken += [EMPTY] * (colspan - len(taken))
                    slots[x : x + colspan] = [cell if slot == EMPTY else slot for slot in taken]
                self._added += colspan + gap if gap > 0 else colspan
                if self._added > MAX_SPANNED_SLOTS:
                    check_limits(self._added, 0)
            x += colspan
        self.width = max(self.width, reach)
