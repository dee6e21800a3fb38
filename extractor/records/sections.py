"""Sections: the headings over parts of a list, and blocks that only hold such parts."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain

from ...page.text import HEADINGS
from .addresses import links_in
from .nodes import IMAGE, LETTERS, Record, TagNode
from .region import Region
from .similarity import ALIKE

_LONGEST_HEADING = 80
_LISTS = frozenset({"ul", "ol"})


def heading_rank(node: TagNode) -> int | None:
    """1 for `h1`, and 7 for a line that is only bold; None for what is no heading."""
    if not 0 < node.size <= _LONGEST_HEADING or node.field_count > 2 or IMAGE in node.shape or not node.is_block:
        return None
    while node.tag not in HEADINGS and node.tag not in ("b", "strong"):
        if len(node.children) != 1:
            return None
        node = node.children[0]
    return int(node.tag[1]) if node.tag in HEADINGS else None if node.link_size else 7


def listed_items(region: Region) -> Region | None:
    """The items of the lists in the region's records, if those are only layout around headed lists of links."""
    if not any(LETTERS["li"] in shape[1:] for shape in region.shapes):
        return None
    items: list[TagNode] = []
    holders = 0
    for record in region.records:
        blocks = [*_blocks(record)]
        lists = [block for block in blocks if block.tag in _LISTS]
        others = [block for block in blocks if block.tag not in _LISTS]
        # A record has more to show than its list: a link, a picture or a line of its own.
        if any(block.link_size or IMAGE in block.shape for block in others):
            return None
        if lists and not (others and all(map(heading_rank, others))):
            return None
        holders += bool(lists)
        items += chain.from_iterable(block.children for block in lists)
    addresses = {link for item in items for link in links_in([item])[:1]}
    if (
        holders * 2 < len(region.records)
        or len(items) < 2 * len(region.records)
        or len(addresses) * 10 < len(items) * 9
    ):
        return None
    inner = Region(region.parent, [[item] for item in items])
    return inner if inner.mean_distance <= ALIKE else None


def _blocks(nodes: Sequence[TagNode]) -> Iterator[TagNode]:
    """Lists, and the blocks around them that hold no others."""
    for node in nodes:
        if node.tag not in _LISTS and node.field_count > 1 and node.children[0].is_block:
            yield from _blocks(node.children)
        else:
            yield node


def with_headings(region: Region, parents: Mapping[TagNode, TagNode]) -> Region:
    """The region with each record's headings as its group, if it lies under several."""
    if region.groups:
        return region
    first, last = region.records[0][0], region.records[-1][-1]
    holder = region.parent
    while (holder.start > first.start or holder.stop < last.stop) and holder in parents:
        holder = parents[holder]
    members = {node: number for number, record in enumerate(region.records) for node in record}
    groups: list[Record] = [()] * len(region.records)

    def visit(nodes: Sequence[TagNode], above: list[tuple[int, TagNode]]) -> None:
        for node in nodes:
            if node in members:
                groups[members[node]] = [heading for _, heading in above]
            elif node.start >= last.stop:
                return
            elif rank := heading_rank(node):
                above = [*(pair for pair in above if pair[0] < rank), (rank, node)]
            elif node.stop > first.start and node.children:
                visit(node.children, above)

    visit(holder.children, [])
    if not all(groups) or len({group[-1] for group in groups}) < 2:
        return region
    # A heading over all the records is the list's title.
    shared = set(groups[0]).intersection(*groups)
    return replace(region, groups=[[heading for heading in group if heading not in shared] for group in groups])
