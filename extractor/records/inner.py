"""Records within a generalised node: the cells of a grid's row, the items of a section, the replies to a comment."""

from collections.abc import Callable, Iterator, Sequence

from .likeness import ALIKE, RELATED, distance, template
from .region import Region
from .survey import Survey
from .twigs import IMAGE, LINE, Record, Twig, first_words

_MAX_HEADING = 80
_THREADS = ("li", "div", "article", "section", "details")


def opened(region: Region, survey: Survey) -> Region | None:
    """The records inside the region's, if those are only rows or sections that hold them."""
    if not any(_list_in(record, survey)[0] for record in region.records[:2]):
        return None
    lists = [_list_in(record, survey) for record in region.records]
    found = [inner for inner, _ in lists if inner]
    if len(found) * 2 < len(lists):
        return None
    model = max(found, key=lambda inner: len(inner.records))
    if len(model.records) < 3 and IMAGE not in model.shape and model.records[0][0].tag != "td":
        return None  # two similar lines of one record
    records: list[Record] = []
    groups: list[Record] = []
    for outer, (inner, heading) in zip(region.records, lists, strict=True):
        if inner and distance(inner.shape, model.shape) <= RELATED:
            members = inner.records
        else:
            members = [[twig] for twig in _topmost(outer, lambda twig: is_member(twig, model))]
        if not members:
            return None
        records += members
        groups += [heading] * len(members)
    # "Weight: 2 kg" and "Colour: red" look alike too, but their labels come back in every record.
    if len({first_words(record) for record in records}) * 2 <= len(records) and IMAGE not in model.shape:
        return None
    whole = Region(region.parent, records)
    whole.groups = groups if any(groups) else []
    return whole


def is_member(twig: Twig, region: Region) -> bool:
    """Whether a twig outside the region is one more of its records."""
    return template(twig) == template(region.records[0][0]) and distance(twig.shape, region.shape) <= ALIKE


def _list_in(record: Record, survey: Survey) -> tuple[Region | None, Record]:
    """The region that is all of a record but for a heading, and that heading."""
    heading: Record = ()
    twigs = record
    while True:
        if len(twigs) == 2 and not heading and _is_heading(twigs[0]):
            heading, twigs = twigs[:1], twigs[1:]
        if len(twigs) != 1:
            return None, heading
        holder = twigs[0]
        twigs = holder.kids
        # Whatever holds a list shows at least two records of two fields.
        if holder.fields < 4:
            return None, heading
        if _are_of_a_kind(twigs) and (inner := survey.best_in(holder)):
            is_headed = not heading and inner.records[0][0] is not twigs[0] and _is_heading(twigs[0])
            rest = holder.size - twigs[0].size * is_headed
            if _is_plain_list(inner) and sum(twig.size for each in inner.records for twig in each) >= rest * 0.9:
                return inner, twigs[:1] if is_headed else heading


def _are_of_a_kind(twigs: Sequence[Twig]) -> bool:
    """A cheap sign that the twigs could be a list: some two have one tag."""
    return len({twig.tag for twig in twigs}) < len(twigs)


def _is_heading(twig: Twig) -> bool:
    return 0 < twig.size <= _MAX_HEADING and twig.fields <= 2 and IMAGE not in twig.shape


def _is_plain_list(region: Region) -> bool:
    first = region.records[0][0]
    return (
        region.fields > 1
        and first.tag != LINE
        and all(template(record[0]) == template(first) for record in region.records)
        and region.unlikeness <= ALIKE
    )


def _topmost(twigs: Sequence[Twig], is_wanted: Callable[[Twig], bool]) -> Iterator[Twig]:
    pending = list(twigs[::-1])
    while pending:
        twig = pending.pop()
        if twig.fields > 1:
            if is_wanted(twig):
                yield twig
            else:
                pending += twig.kids[::-1]


def unthreaded(region: Region) -> Region:
    """The region with the records that are nested in its own, each after the one that holds it."""
    shortest = min(region.shapes, key=len)
    first = region.records[0][0]
    if first.tag not in _THREADS or any(len(record) > 1 for record in region.records) or region.fields < 2:
        return region
    kind = template(first)

    def is_reply(twig: Twig, holder: Twig) -> bool:
        start = min(len(twig.shape), len(shortest)) - 1
        return (
            twig.tag == first.tag
            and start * 3 > min(len(shortest), 12) * 2 - 3
            and twig.shape[:start] == holder.shape[:start]
            and twig.fields < holder.fields - 1
            and template(twig) == kind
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
            replies = _topmost(holder.kids[1:], lambda twig: is_reply(twig, holder))  # noqa: B023  (used at once)
            pending += [(reply, level + 1) for reply in replies][::-1]
    if not any(levels):
        return region
    whole = Region(region.parent, records)
    whole.levels, whole.groups = levels, groups
    return whole
