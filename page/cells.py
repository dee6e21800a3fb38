"""A table's cells, numbered row by row."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, chain
from typing import Any, overload

from .dom import Element

# Holding a cell's element costs over a hundred bytes, a fifth of all that a very long table needs.
_MOST_ROWS_HELD = 50_000


def number_cells(
    rows: list[Element], cells_of: Callable[[Element], list[Element]]
) -> tuple[Sequence[Element], list[int]]:
    """The rows' cells, and where each row starts among them, followed by their count."""
    if len(rows) > _MOST_ROWS_HELD:
        starts = [0, *accumulate(map(len, map(cells_of, rows)))]
        return _FetchedCells(rows, cells_of, starts), starts
    cells: list[Element] = []
    starts = [0]
    for own in map(cells_of, rows):
        cells += own
        starts.append(len(cells))
    return cells, starts


class _FetchedCells(Sequence[Element]):
    """Holds one row's cells at a time."""

    def __init__(self, rows: list[Element], cells_of: Callable[[Element], list[Element]], starts: list[int]) -> None:
        self._rows, self._cells_of, self._starts = rows, cells_of, starts
        self._first = 0
        self._held: list[Element] = []

    def __len__(self) -> int:
        return self._starts[-1]

    def __iter__(self) -> Iterator[Element]:
        return chain.from_iterable(map(self._cells_of, self._rows))

    @overload
    def __getitem__(self, index: int) -> Element: ...
    @overload
    def __getitem__(self, index: slice) -> list[Element]: ...
    def __getitem__(self, index: Any) -> Element | list[Element]:
        number = range(len(self))[index]
        if isinstance(number, range):
            return [self[each] for each in number]
        if not 0 <= number - self._first < len(self._held):
            y = bisect_right(self._starts, number) - 1
            self._first, self._held = self._starts[y], self._cells_of(self._rows[y])
        return self._held[int(number) - self._first]
