"""A data region: records from one template."""

from collections.abc import Sequence
from itertools import repeat

from .likeness import distance, shape_of, typical
from .twigs import Record, Twig


class Region:
    """Records that were found under `parent`, with their `shapes`, the typical `shape`, and their mean
    distance from it, `unlikeness`.

    `groups` has the heading over each record and `levels` how deep each is nested in others, or they are empty.
    """

    __slots__ = ("groups", "header", "levels", "parent", "records", "shape", "shapes", "unlikeness")

    def __init__(self, parent: Twig, records: Sequence[Record]) -> None:
        self.parent, self.records = parent, records
        self.shapes = [shape_of(record) for record in records]
        self.shape = typical(self.shapes)
        self.unlikeness = sum(map(distance, self.shapes, repeat(self.shape))) / max(len(records) - 1, 1)
        self.header: Twig | None = None
        self.groups: list[Record] = []
        self.levels: list[int] = []

    @property
    def fields(self) -> int:
        """How many things a typical record shows."""
        counts = sorted([sum([twig.fields for twig in record]) for record in self.records])
        return counts[len(counts) // 2]
