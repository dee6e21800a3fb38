"""Choosing a page's data regions among the possible ones, the main one first."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from ..table_cells import PageTables
from .candidates import Candidates
from .nested import inner_records, is_member, with_replies
from .nodes import LETTERS, Record, TagNode, topmost
from .region import Region
from .similarity import ALIKE, distance

# Looking for a region's other parts costs a pass over the page, which only the leading regions are worth.
_EXTENDED_REGIONS = 5
_MIN_SIZE = 24


class _Taken:
    """The nodes of the regions chosen so far. No other region may lie inside them, or around them."""

    def __init__(self, candidates: Candidates) -> None:
        self._parents = candidates.parents
        self.inside: set[TagNode] = set()
        self._around: set[TagNode] = set()

    def add(self, region: Region) -> None:
        pending = [region.parent] if region.is_whole_table else [*chain(*region.records)]
        for node in {region.parent, *map(self._parents.get, pending)}:
            while node is not None and node not in self._around:
                self._around.add(node)
                node = self._parents.get(node)
        for member in pending:
            if member.field_count > 1:
                pending += member.children
        self.inside.update(pending)

    def is_free(self, record: Record) -> bool:
        return self.inside.isdisjoint(record) and self._around.isdisjoint(record)


def data_regions(tree: TagNode, tables: PageTables) -> Iterator[Region]:
    """Regions that do not overlap. An outer one beats those inside its records, since it holds more."""
    candidates = Candidates(tree, tables)
    taken = _Taken(candidates)
    count = 0

    def is_wanted(region: Region) -> bool:
        return not count or (_clearly_repeats(region) and all(map(taken.is_free, region.records)))

    for region in candidates.best_first(taken.inside.__contains__, is_wanted):
        if not region.is_whole_table:
            if _only_holds_tables(region, candidates):
                continue
            if count < _EXTENDED_REGIONS:
                region = _extended(region, candidates, taken)
            while (inner := inner_records(region, candidates)) and len(inner.records) > len(region.records):
                region = inner
            region = with_replies(region)
        taken.add(region)
        count += 1
        yield region


def _clearly_repeats(region: Region) -> bool:
    """Past the best region, no other is worth a table: any two links or layout blocks are somewhat alike."""
    if region.is_whole_table:
        return True
    if len(region.records) == 2:
        return region.mean_distance <= ALIKE / 2 and region.field_count > 2
    return region.mean_distance <= ALIKE and (len(region.records) > 5 or region.size > _MIN_SIZE)


def _only_holds_tables(region: Region, candidates: Candidates) -> bool:
    """Whether the records are mostly data tables, which are better given each with its own headers and units."""
    if LETTERS["tr"] not in "".join(region.shapes):
        return False
    holders = topmost([*chain(*region.records)], lambda node: node.children[-1].tag == "tr")
    tables = {candidates.whole_table(holder) for holder in holders if holder in candidates.parents}
    size = sum(table.parent.size for table in tables if table and table.mean_distance <= ALIKE)
    return 4 * size > 3 * region.size


def _extended(region: Region, candidates: Candidates, taken: _Taken) -> Region:
    """The region with the like records elsewhere on its tag path: a list's other parts, or a grid's odd last one."""
    if region.field_count < 2 or len(parents := candidates.at_same_path(region.parent)) == 1:
        return region
    records: list[Record] = []
    for parent in parents:
        if parent is region.parent:
            records += region.records
            continue
        other = candidates.best_in(parent)
        if other and other.is_whole_table and not parent.link_size:
            continue  # figures keep their own headers, while linked results may be a list's first part
        if other and distance(other.shape, region.shape) <= ALIKE:
            found = other.records
        else:
            found = [[child] for child in parent.children if is_member(child, region)]
        records += filter(taken.is_free, found)
    return replace(region, records=records)
