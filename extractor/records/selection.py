"""Choosing a page's data regions among the possible ones, the main one first."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice

from ...page.dom import Element
from ..table_cells import PageTables
from .candidates import Candidates
from .data_tables import joined_sections
from .markup_names import has_word
from .nested import inner_records, is_member, with_replies
from .nodes import LETTERS, Record, TagNode, descendants, topmost
from .ranking import features
from .region import Region
from .sections import listed_items, with_headings
from .similarity import ALIKE, distance, signature

# Looking for a region's other parts costs a pass over the page, which only the leading regions are worth.
_EXTENDED_REGIONS = 5
_MIN_SIZE = 24
_CONTAINERS = frozenset({"ul", "ol", "dl", "table", "tbody"})
_RECORD_TAGS = frozenset({"li", "tr", "a"})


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


def data_regions(tree: TagNode, tables: PageTables, *, is_selected: bool = False) -> Iterator[Region]:
    """Regions that do not overlap. An outer one beats those inside its records, since it holds more."""
    candidates = Candidates(tree, tables)
    taken = _Taken(candidates)
    count = 0

    def is_wanted(region: Region) -> bool:
        return not count or (_clearly_repeats(region) and all(map(taken.is_free, region.records)))

    for region in candidates.best_first(taken.inside.__contains__, is_wanted):
        if region.is_whole_table:
            if count < _EXTENDED_REGIONS:
                region = _with_like_tables(region, candidates, taken)
        else:
            if _only_holds_tables(region, candidates):
                continue
            if not (count or is_selected) and _is_navigation(region, candidates):
                return
            if count < _EXTENDED_REGIONS:
                region = _extended(_with_sparse_siblings(region, taken), candidates, taken)
            outer, region = region, _opened(region, candidates)
            taken.add(outer)
        taken.add(region)
        count += 1
        yield region


def selected_regions(tree: TagNode, tables: PageTables) -> Iterator[Region]:
    """The regions that a user points at with the tree's children: they are the records, or hold them."""
    chosen = tree.children
    candidates = Candidates(tree, tables)
    if len(chosen) > 1 and chosen[0].tag not in _CONTAINERS:
        yield _opened(Region(tree, [[node] for node in chosen]), candidates)
        return
    is_one_record = len(chosen) == 1 and chosen[0].tag in _RECORD_TAGS
    regions = iter(()) if is_one_record else data_regions(tree, tables, is_selected=True)
    if best := next(regions, None):
        yield from chain([best], regions)
    elif chosen:
        items = [item for node in chosen for item in (node.children if node.tag in ("ul", "ol") else [node])]
        yield Region(tree, [[item] for item in items])


def _opened(region: Region, candidates: Candidates) -> Region:
    """The region with its rows and sections opened into the records in them, and those into their replies."""
    while (inner := inner_records(region, candidates)) and len(inner.records) > len(region.records):
        region = inner
    return with_replies(with_headings(listed_items(region) or region, candidates.parents))


def _is_navigation(region: Region, candidates: Candidates) -> bool:
    """Whether the region is a menu by the page's own account. If nothing beats it, the page has no records."""
    parent = region.parent
    is_aside = candidates.is_in_boilerplate(parent) or candidates.is_beside_main(parent)
    around = [node for node in islice((parent.dom, *parent.dom.ancestors), 3) if type(node) is Element]
    names = " ".join(f"{each.attr('class') or ''} {each.attr('id') or ''}" for each in around if each.tag != "body")
    return (is_aside or has_word(names, "mine.menu_words")) and bool(features(region)["menu"])


def _with_like_tables(region: Region, candidates: Candidates, taken: _Taken) -> Region:
    """A data table with the others that have its columns, if each is a section under its own heading."""
    tables = [table for table in candidates.at_same_path(region.parent) if taken.is_free([table])]
    joined = joined_sections(region, tables, candidates.tables)
    if joined is not region and (joined := with_headings(joined, candidates.parents)).groups:
        return joined
    return region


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


def _with_sparse_siblings(region: Region, taken: _Taken) -> Region:
    """The region with the siblings of its records' class that lack too many fields to have the same shape."""
    members = {node for record in region.records for node in record}
    kinds = {*map(signature, members)}
    siblings = region.parent.children
    if len(members) == len(siblings) or len(members) > len(region.records) or len(kinds) > 1:
        return region
    ((tag, first_class),) = kinds
    if not (first_class or tag in ("li", "article")) or not members.issubset(siblings):
        return region
    parts = {*map(signature, descendants([*members]))}
    is_linked = all(node.link_size for node in members)

    def is_record(node: TagNode) -> bool:
        is_alike = signature(node) in kinds and node.field_count > 1 and bool(node.link_size) >= is_linked
        return is_alike and taken.is_free([node]) and parts.issuperset(map(signature, descendants([node])))

    return replace(region, records=[[node] for node in siblings if node in members or is_record(node)])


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
