"""A data region: records from one template."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import repeat

from ..tables.reading import Reading
from .nodes import Record, TagNode
from .similarity import distance, shape_of, typical


@dataclass(eq=False)
class Region:
    """Records found under `parent`, with their `shapes`, the typical `shape`, and their `mean_distance` from it."""

    parent: TagNode
    records: Sequence[Record]
    # The headings over each record, and how deep each is nested in others; or empty.
    groups: list[Record] = field(default_factory=list)
    levels: list[int] = field(default_factory=list)
    # The data tables that the records lie in, and whether they are just the records that one table reads.
    readings: Sequence[Reading] = ()
    is_whole_table: bool = False

    def __post_init__(self) -> None:
        self.shapes = [shape_of(record) for record in self.records]
        self.shape = typical(self.shapes)
        self.mean_distance = sum(map(distance, self.shapes, repeat(self.shape))) / max(len(self.records) - 1, 1)

    @property
    def size(self) -> int:
        return sum(node.size for record in self.records for node in record)

    @property
    def field_count(self) -> int:
        """How many things a typical record shows."""
        counts = sorted([sum([node.field_count for node in record]) for record in self.records])
        return counts[len(counts) // 2]
