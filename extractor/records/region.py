"""A data region: records from one template."""

from collections.abc import Sequence

from .likeness import distance, shape_of, typical
from .tree import Record, Twig


class Region:
    """Records that were found under `parent`, with their `shapes` and the typical `shape`.

    `groups` has the heading over each record and `levels` how deep each is nested in others, or they are empty.
    """

    __slots__ = ("groups", "header", "levels", "parent", "records", "score", "shape", "shapes")

    def __init__(self, parent: Twig, records: Sequence[Record]) -> None:
        self.parent, self.records = parent, records
        self.shapes = [shape_of(record) for record in records]
        self.shape = typical(self.shapes)
        self.score = 0.0
        self.header: Twig | None = None
        self.groups: list[Record] = []
        self.levels: list[int] = []

    @property
    def unlikeness(self) -> float:
        """The other records' mean distance from the typical one."""
        return sum([distance(shape, self.shape) for shape in self.shapes]) / max(len(self.shapes) - 1, 1)

    @property
    def fields(self) -> int:
        """How many things a typical record shows."""
        counts = sorted([sum([twig.fields for twig in record]) for record in self.records])
        return counts[len(counts) // 2]
