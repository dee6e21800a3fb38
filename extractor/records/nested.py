"""Records within a generalised node: the cells of a grid's row, the items of a section, the replies to a comment."""

from collections.abc import Sequence

from .addresses import links_in
from .candidates import Candidates
from .nodes import IMAGE, LETTERS, LINE, Record, TagNode, first_words, topmost
from .region import Region
from .similarity import ALIKE, RELATED, distance, signature

_MAX_HEADING = 80
_THREADS = ("li", "div", "article", "section", "details")


def inner_records(region: Region, candidates: Candidates) -> Region | None:
    """The records inside the region's, if those are only rows or sections that hold them."""
    if not any(_list_in(record, candidates)[0] for record in region.records[:2]):
        return None
    lists = [_list_in(record, candidates) for record in region.records]
    found = [inner for inner, _ in lists if inner]
    if len(found) * 2 < len(lists):
        return None
    model = max(found, key=lambda inner: len(inner.records))
    first = model.records[0][0]
    is_card = IMAGE in model.shape or first.tag == "td" or LETTERS["h2"] in model.shape
    if len(model.records) < 3 and not is_card:
        return None  # two similar lines of one record
    records: list[Record] = []
    groups: list[Record] = []
    for outer, (inner, heading) in zip(region.records, lists, strict=True):
        if inner and distance(inner.shape, model.shape) <= RELATED:
            members = inner.records
        else:
            members = [[node] for node in topmost(outer, lambda node: is_member(node, model))]
        if not members:
            return None
        records += members
        groups += [heading] * len(members)
    # "Weight: 2 kg" and "Colour: red" look alike too, but their labels come back in every record.
    openings = {(first_words(record), *links_in(record[0].children[:1])) for record in records}
    if len(openings) * 2 <= len(records) and IMAGE not in model.shape:
        return None
    return Region(region.parent, records, groups if any(groups) else [])


def is_member(node: TagNode, region: Region) -> bool:
    """Whether a node outside the region is one more of its records."""
    return signature(node) == signature(region.records[0][0]) and distance(node.shape, region.shape) <= ALIKE


def _list_in(record: Record, candidates: Candidates) -> tuple[Region | None, Record]:
    """The region that is all of a record but for a heading, and that heading."""
    heading: Record = ()
    nodes = record
    while True:
        if len(nodes) == 2 and not heading and _is_heading(nodes[0]):
            heading, nodes = nodes[:1], nodes[1:]
        if len(nodes) != 1:
            return None, heading
        holder = nodes[0]
        nodes = holder.children
        # Whatever holds a list shows at least two records of two fields.
        if holder.field_count < 4:
            is_headed = not heading and len(nodes) == 2 and _is_heading(nodes[0])
            return None, nodes[:1] if is_headed else heading
        if _are_of_a_kind(nodes) and (inner := candidates.best_in(holder)):
            is_headed = not heading and inner.records[0][0] is not nodes[0] and _is_heading(nodes[0])
            rest = holder.size - nodes[0].size * is_headed
            if _is_regular_list(inner) and sum(node.size for each in inner.records for node in each) >= rest * 0.9:
                return inner, nodes[:1] if is_headed else heading


def _are_of_a_kind(nodes: Sequence[TagNode]) -> bool:
    """A cheap sign that the nodes could be a list: some two have one tag."""
    return len({node.tag for node in nodes}) < len(nodes)


def _is_heading(node: TagNode) -> bool:
    return 0 < node.size <= _MAX_HEADING and node.field_count <= 2 and IMAGE not in node.shape


def _is_regular_list(region: Region) -> bool:
    first = region.records[0][0]
    return (
        region.field_count > 1
        and first.tag != LINE
        and all(signature(record[0]) == signature(first) for record in region.records)
        and region.mean_distance <= ALIKE
    )


def with_replies(region: Region) -> Region:
    """The region with the records that are nested in its own, each after the one that holds it."""
    shortest = min(region.shapes, key=len)
    first = region.records[0][0]
    if first.tag not in _THREADS or any(len(record) > 1 for record in region.records) or region.field_count < 2:
        return region
    kind = signature(first)

    def is_reply(node: TagNode, holder: TagNode) -> bool:
        start = min(len(node.shape), len(shortest)) - 1
        return (
            node.tag == first.tag
            and start * 3 > min(len(shortest), 12) * 2 - 3
            and node.shape[:start] == holder.shape[:start]
            and node.field_count < holder.field_count - 1
            and signature(node) == kind
        )

    records: list[Record] = []
    levels: list[int] = []
    groups: list[Record] = []
    for position, record in enumerate(region.records):
        pending = [(record[0], 0)]
        while pending:
            holder, level = pending.pop()
            records.append([holder])
            levels.append(level)
            groups += region.groups[position : position + 1]
            replies = topmost(holder.children[1:], lambda node: is_reply(node, holder))  # noqa: B023  (used at once)
            pending += [(reply, level + 1) for reply in replies][::-1]
    return Region(region.parent, records, groups, levels) if any(levels) else region
