"""Merging a run's tables while their rows wait on disk."""

import pickle
from array import array
from collections.abc import Hashable, Iterator
from typing import NamedTuple

from ..convention.model.table import Table
from ..convention.reshaping.merge import Member, Merge, member
from .spool import Spool

BATCH_CELLS = 100_000
# A table costs as much memory as this many rows, however few it has.
_TABLE_ROWS = 8


class Packed(NamedTuple):
    """A table as a worker hands it over, so that the main process need not unpickle its rows to put them by."""

    outline: Member
    pickled: bytes
    cells: int


def packed(table: Table) -> Packed:
    whole = member(table)
    rows = table.height + table.summary_height + _TABLE_ROWS
    return Packed(whole.without_rows(), pickle.dumps(whole), rows * len(table.columns))


class SpooledMerge:
    """The tables of one set of columns."""

    def __init__(self, spool: Spool) -> None:
        self.merge, self._spool = Merge(), spool
        # Each batch's positions in the spool.
        self._batches: list[array[int]] = []
        self._room = 0

    def add(self, table: Packed) -> None:
        self.merge.add(table.outline)
        if self._room <= 0:
            self._batches.append(array("q"))
            self._room = BATCH_CELLS
        self._room -= table.cells
        self._batches[-1].append(len(self._spool))
        self._spool.append_pickled(table.pickled)

    @property
    def is_one_batch(self) -> bool:
        return len(self._batches) == 1

    def whole(self) -> Table:
        return self.merge.table([self._spool[position] for batch in self._batches for position in batch])

    def batches(self) -> Iterator[Table]:
        """The merged table in pieces, which have the same columns and notes."""
        return (self.merge.table([self._spool[position] for position in batch]) for batch in self._batches)


class Merges:
    """Sorts tables by their columns."""

    def __init__(self) -> None:
        self._spool = Spool()
        self._by_key: dict[Hashable, SpooledMerge] = {}

    def __iter__(self) -> Iterator[SpooledMerge]:
        return iter(self._by_key.values())

    def add(self, tables: list[Packed]) -> None:
        for table in tables:
            if (key := table.outline.key) not in self._by_key:
                self._by_key[key] = SpooledMerge(self._spool)
            self._by_key[key].add(table)
