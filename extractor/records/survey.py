"""The possible data regions of a tag tree, worked out as they are needed."""

from collections.abc import Callable, Iterator, Sequence
from heapq import heapify, heappop, heappush

from .bands import banded_records
from .cuts import cuts
from .headers import is_headed
from .likeness import RELATED, distance, shape_of, template
from .ranking import best_possible, score
from .region import Region
from .tree import CELLS, Record, Twig

_MIN_SIZE = 8


class Survey:
    """`parents` gives the way up from each twig that could hold or be a record."""

    def __init__(self, tree: Twig) -> None:
        self.parents: dict[Twig, Twig] = {}
        self._tree = tree
        self._in_chrome: dict[Twig, bool] = {tree: False}
        self._regions: dict[Twig, list[Region]] = {}
        self._holders = [tree]
        for parent in self._holders:
            for kid in parent.kids:
                if kid.fields > 1 and kid.size >= _MIN_SIZE:
                    self.parents[kid] = parent
                    self._holders.append(kid)

    def best_first(self, is_spent: Callable[[Twig], bool]) -> Iterator[Region]:
        """Every possible region by falling score. Most parents are spent before their turn, and are never cut."""
        queue: list[tuple[float, int, int, Twig | Region]] = [
            (-best_possible(parent), number, 0, parent)
            for number, parent in enumerate(self._holders)
            if len(parent.kids) > 2 or (len(parent.kids) == 2 and parent.fields > 3 and parent.kids[0].is_block)
        ]
        heapify(queue)
        while queue:
            _, number, _, entry = heappop(queue)
            if isinstance(entry, Region):
                yield entry
            elif not is_spent(entry):
                for rank, region in enumerate(self.regions(entry)):
                    heappush(queue, (-region.score, number, rank, region))

    def regions(self, parent: Twig) -> list[Region]:
        """The ways to find records among a twig's children, the best first."""
        if parent not in self._regions:
            can_hold = len(parent.kids) > 1 and (parent in self.parents or parent is self._tree)
            self._regions[parent] = _regions(parent, self._is_in_chrome(parent)) if can_hold else []
        return self._regions[parent]

    def cousins(self, twig: Twig) -> list[Twig]:
        """The twigs that are reached from the root by the same tags and classes, in document order."""
        path = []
        while twig in self.parents:
            path.append(twig)
            twig = self.parents[twig]
        found = [twig]
        for step in reversed(path):
            kind = template(step)
            found = [kid for above in found for kid in above.kids if kid.tag == step.tag and template(kid) == kind]
        return found

    def _is_in_chrome(self, twig: Twig) -> bool:
        path = []
        while twig not in self._in_chrome:
            path.append(twig)
            twig = self.parents[twig]
        verdict = self._in_chrome[twig]
        for step in reversed(path):
            verdict = self._in_chrome[step] = verdict or step.is_chrome
        return verdict


def _regions(parent: Twig, in_chrome: bool) -> list[Region]:
    kids = parent.kids
    if not kids[0].is_block:
        # Inline elements are records only when nothing but separators stands between them.
        kids = [kid for kid in kids if kid.element is not None or kid.size > 2]
        if len(kids) < 3 or any(kid.element is None for kid in kids):
            return []
    elif kids[-1].tag in CELLS and any(kid.fields < 2 and not kid.linked for kid in kids):
        return []  # the fields of one row
    elif is_headed(kids):
        kids = kids[1:]
    ways: list[Sequence[Record]]
    if len(banded := banded_records(kids)) > 1:
        ways = [banded]
    else:
        ways = [[kids[start:end] for start, end in cut] for cut in cuts(kids)]
    regions = [Region(parent, records) for records in ways if len(records) > 2 or _is_pair(*records)]
    for region in regions:
        region.score = score(region, in_chrome)
    return sorted(regions, key=lambda region: -region.score)


def _is_pair(one: Record, other: Record) -> bool:
    """Two of anything repeat, so a pair must have several fields each, and a likeness."""
    if (len(one) == 1 and one[0].fields < 2) or (len(other) == 1 and other[0].fields < 2):
        return False
    kind = template(one[0])
    return (bool(kind[1]) and kind == template(other[0])) or distance(shape_of(one), shape_of(other)) <= RELATED
