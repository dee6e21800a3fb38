"""The possible data regions of a tag tree, worked out as they are needed."""

from collections.abc import Callable, Iterator, Sequence
from heapq import heapify, heappop, heappush

from ...page.text import CELLS
from ..table_cells import PageTables
from ..tables.reading import Reading
from .data_tables import headed_table, rows_under_header, table_region
from .generalised_nodes import cuts
from .nodes import Record, TagNode
from .noncontiguous import noncontiguous_records
from .ranking import best_possible, score
from .region import Region
from .similarity import RELATED, distance, shape_of, signature

_MIN_SIZE = 8
# A `main` element that shows less is a placeholder, and says nothing about the rest of the page.
_MIN_MAIN = 12


class Candidates:
    """`parents` gives the way up from each node that could hold or be a record."""

    def __init__(self, tree: TagNode, tables: PageTables) -> None:
        self.tables = tables
        self._whole_tables: dict[Reading, Region | None] = {}
        self.parents: dict[TagNode, TagNode] = {}
        self._in_boilerplate: dict[TagNode, bool] = {tree: False}
        self._holders = [tree]
        for parent in self._holders:
            for child in parent.children:
                if child.field_count > 1 and child.size >= _MIN_SIZE:
                    self.parents[child] = parent
                    self._holders.append(child)
        self._main = [node for node in self._holders if node.is_main and node.size >= _MIN_MAIN]

    def best_first(self, is_taken: Callable[[TagNode], bool], is_wanted: Callable[[Region], bool]) -> Iterator[Region]:
        """The wanted regions by falling score. Most parents are taken before their turn, and are never cut."""
        queue: list[tuple[float, int, int, TagNode | Region]] = [
            (-best_possible(parent), number, 0, parent)
            for number, parent in enumerate(self._holders)
            if _may_repeat(parent.children)
        ]
        heapify(queue)
        while queue:
            _, number, _, entry = heappop(queue)
            if isinstance(entry, Region):
                if is_wanted(entry):
                    yield entry
            elif not is_taken(entry):
                for rank, region in enumerate(filter(is_wanted, self._regions(entry))):
                    worth = score(region, self.is_in_boilerplate(entry), self.is_beside_main(entry))
                    heappush(queue, (-worth, number, rank, region))

    def best_in(self, parent: TagNode) -> Region | None:
        """The likeliest way to find records among a node's children."""
        regions = self._regions(parent) if len(parent.children) > 1 and parent in self.parents else []
        return regions[0] if len(regions) == 1 else max(regions, key=score, default=None)

    def whole_table(self, parent: TagNode) -> Region | None:
        """The data table whose rows are the node's children, if each of its records is one row."""
        if not (reading := headed_table(parent, self.tables)):
            return None
        if reading not in self._whole_tables:
            self._whole_tables[reading] = table_region(parent, reading, self.parents)
        return self._whole_tables[reading]

    def _regions(self, parent: TagNode) -> list[Region]:
        if table := self.whole_table(parent):
            return [table]
        reading = headed_table(parent, self.tables)
        if reading and (rows := rows_under_header(parent.children, reading)) is not None:
            return _regions_among(rows, parent, [reading]) if len(rows) > 1 else []
        return _regions_among(parent.children, parent, ())

    def at_same_path(self, node: TagNode) -> list[TagNode]:
        """The nodes that are reached from the root by the same tags and classes, in document order."""
        path = []
        while node in self.parents:
            path.append(signature(node))
            node = self.parents[node]
        found = [node]
        for step in reversed(path):
            found = [child for above in found for child in above.children if signature(child) == step]
        return found

    def is_beside_main(self, node: TagNode) -> bool:
        """Whether the page marks its main content, and the node is neither in it nor around it."""
        return bool(self._main) and all(node.stop <= main.start or node.start >= main.stop for main in self._main)

    def is_in_boilerplate(self, node: TagNode) -> bool:
        path = []
        while node not in self._in_boilerplate:
            path.append(node)
            node = self.parents[node]
        verdict = self._in_boilerplate[node]
        for step in reversed(path):
            verdict = self._in_boilerplate[step] = verdict or step.is_boilerplate
        return verdict


def _may_repeat(children: Sequence[TagNode]) -> bool:
    if len(children) == 2:
        return children[0].is_block and children[0].field_count > 1 and children[1].field_count > 1
    return len(children) > 2


def _regions_among(children: Sequence[TagNode], parent: TagNode, readings: Sequence[Reading]) -> list[Region]:
    if not children[0].is_block:
        # Inline elements are records only when nothing but separators stands between them.
        children = [child for child in children if child.element is not None or child.size > 2]
        if len(children) < 3 or any(child.element is None for child in children):
            return []
    elif children[-1].tag in CELLS and any(child.field_count < 2 and not child.link_size for child in children):
        return []  # the fields of one row
    ways: list[Sequence[Record]]
    if len(noncontiguous := noncontiguous_records(children)) > 1:
        ways = [noncontiguous]
    else:
        ways = [[children[start:end] for start, end in cut] for cut in cuts(children)]
    return [Region(parent, records, readings=readings) for records in ways if len(records) > 2 or _is_pair(*records)]


def _is_pair(one: Record, other: Record) -> bool:
    """Two of anything repeat, so a pair must have several fields each, and be alike."""
    if (len(one) == 1 and one[0].field_count < 2) or (len(other) == 1 and other[0].field_count < 2):
        return False
    kind = signature(one[0])
    return (bool(kind[1]) and kind == signature(other[0])) or distance(shape_of(one), shape_of(other)) <= RELATED
