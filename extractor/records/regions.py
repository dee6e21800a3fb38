"""Choosing a page's data regions among the possible ones, the main one first."""

from collections.abc import Iterator

from .headers import header_of
from .inner import is_member, opened, unthreaded
from .likeness import ALIKE, distance
from .region import Region
from .survey import Survey
from .twigs import Record, Twig

# Looking for strays costs a pass over a region's cousins, which only the leading regions are worth.
_GATHERING_REGIONS = 5
_MIN_SIZE = 24


class _Taken:
    """The twigs of the regions chosen so far. No other region may lie inside them, or around them."""

    def __init__(self, survey: Survey) -> None:
        self._parents = survey.parents
        self.inside: set[Twig] = set()
        self._around: set[Twig] = set()

    def add(self, region: Region) -> None:
        pending = [twig for record in region.records for twig in record]
        for twig in {region.parent, *map(self._parents.get, pending)}:
            while twig is not None and twig not in self._around:
                self._around.add(twig)
                twig = self._parents.get(twig)
        for member in pending:
            if member.fields > 1:
                pending += member.kids
        self.inside.update(pending)

    def is_free(self, record: Record) -> bool:
        return self.inside.isdisjoint(record) and self._around.isdisjoint(record)


def data_regions(tree: Twig) -> Iterator[Region]:
    """Regions that do not overlap. An outer one beats those inside its records, since it holds more."""
    survey = Survey(tree)
    taken = _Taken(survey)
    count = 0

    def is_wanted(region: Region) -> bool:
        return not count or (_is_plain(region) and all(map(taken.is_free, region.records)))

    for region in survey.best_first(taken.inside.__contains__, is_wanted):
        if count < _GATHERING_REGIONS:
            region = _with_strays(region, survey, taken)
        while (inner := opened(region, survey)) and len(inner.records) > len(region.records):
            region = inner
        region = unthreaded(region)
        region.header = header_of(region.parent, survey.parents)
        taken.add(region)
        count += 1
        yield region


def _is_plain(region: Region) -> bool:
    """Past the best region, only what plainly repeats is worth a table: any two links or layout blocks are akin."""
    if len(region.records) == 2:
        return region.unlikeness <= ALIKE / 2 and region.fields > 2
    if region.unlikeness > ALIKE:
        return False
    return len(region.records) > 5 or sum(twig.size for record in region.records for twig in record) > _MIN_SIZE


def _with_strays(region: Region, survey: Survey, taken: _Taken) -> Region:
    """The region with the like records under its parent's cousins: a list's other parts, or a grid's odd last one."""
    if region.fields < 2 or len(cousins := survey.cousins(region.parent)) == 1:
        return region
    records: list[Record] = []
    for parent in cousins:
        if parent is region.parent:
            records += region.records
            continue
        other = survey.best_in(parent)
        if other and distance(other.shape, region.shape) <= ALIKE:
            found = other.records
        else:
            found = [[kid] for kid in parent.kids if is_member(kid, region)]
        records += filter(taken.is_free, found)
    return Region(region.parent, records)
