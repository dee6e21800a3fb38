"""Flattening a table that comes in batches of rows.

Any batch may add a companion column or need a wider type, so they wait on disk until the last has been seen.
"""

from collections.abc import Iterator
from itertools import chain
from typing import Any

from ..convention.model.table import Column, Table
from .fields import Field
from .flat import Slot, named, slots
from .spool import Spool


class FlatBatches:
    """`flatten` for many tables with the same columns. Their summary rows come after all of their records."""

    def __init__(self, *, summary: bool, links: bool, has_metadata: bool) -> None:
        self._summary, self._links, self._has_metadata = summary, links, has_metadata
        self._columns: list[Column] = []
        self._heads: dict[Slot, Field] = {}
        self._records, self._summaries = Spool(), Spool()

    def add(self, table: Table) -> None:
        # A column's name depends on whether any value has a measure of its own.
        pairs = zip(self._columns or table.columns, table.columns, strict=True)
        self._columns = [new if new.has_own_measures else old for old, new in pairs]
        stored: dict[Slot, list[Any]] = {}
        for slot, field in slots(table, summary=self._summary, links=self._links).items():
            old = self._heads.get(slot, field)
            kind = "float" if old.type == "float" else field.type  # a summary's mean makes integers floats
            deciding = Field("", kind, field.deciding_values() + old.values * (old is not field)).deciding_values()
            self._heads[slot] = Field(field.name, kind, deciding, field.facts)
            # Text is several times quicker to pickle than a Decimal, and is what the writers want.
            stored[slot] = field.stored("string") if field.type == "float" else field.values
        for spool, rows in ((self._records, slice(table.height)), (self._summaries, slice(table.height, None))):
            batch = {slot: values[rows] for slot, values in stored.items()}
            if any(batch.values()):
                spool.append(batch)

    def heads(self) -> list[Field]:
        """Each field with a few of its values, which need the same storage as all of them."""
        return named(self._columns, self._heads, has_metadata=self._has_metadata)

    def __iter__(self) -> Iterator[list[Field]]:
        heads = sorted(self._heads.items())
        for batch in chain(self._records, self._summaries):
            height = len(next(iter(batch.values())))
            yield [
                Field(head.name, head.type, batch.get(slot) or [False if head.type == "boolean" else None] * height)
                for slot, head in heads
            ]
