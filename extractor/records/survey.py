"""The possible data regions of a tag tree, worked out as they are needed."""

from collections.abc import Callable, Iterator, Sequence
from heapq import heapify, heappop, heappush

from .bands import banded_records
from .cuts import cuts
from .headers import is_headed
from .likeness import RELATED, distance, shape_of, template
from .ranking import best_possible, score
from .region import Region
from .twigs import CELLS, Record, Twig

_MIN_SIZE = 8


class Survey:
    """`parents` gives the way up from each twig that could hold or be a record."""

    def __init__(self, tree: Twig) -> None:
        self.parents: dict[Twig, Twig] = {}
        self._in_chrome: dict[Twig, bool] = {tree: False}
        self._holders = [tree]
        for parent in self._holders:
            for kid in parent.kids:
                if kid.fields > 1 and kid.size >= _MIN_SIZE:
                    self.parents[kid] = parent
                    self._holders.append(kid)

    def best_first(self, is_spent: Callable[[Twig], bool], is_wanted: Callable[[Region], bool]) -> Iterator[Region]:
        """The wanted regions by falling score. Most parents are spent before their turn, and are never cut."""
        queue: list[tuple[float, int, int, Twig | Region]] = [
            (-best_possible(parent), number, 0, parent)
            for number, parent in enumerate(self._holders)
            if len(parent.kids) > 1 and _may_repeat(parent.kids)
        ]
        heapify(queue)
        while queue:
            _, number, _, entry = heappop(queue)
            if isinstance(entry, Region):
                if is_wanted(entry):
                    yield entry
            elif not is_spent(entry):
                for rank, region in enumerate(filter(is_wanted, _regions(entry))):
                    heappush(queue, (-score(region, self._is_in_chrome(entry)), number, rank, region))

    def best_in(self, parent: Twig) -> Region | None:
        """The likeliest way to find records among a twig's children."""
        regions = _regions(parent) if len(parent.kids) > 1 and parent in self.parents else []
        return regions[0] if len(regions) == 1 else max(regions, key=lambda each: score(each, False), default=None)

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


def _may_repeat(kids: Sequence[Twig]) -> bool:
    return len(kids) > 2 or (kids[0].is_block and kids[0].fields > 1 and kids[1].fields > 1)


def _regions(parent: Twig) -> list[Region]:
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
    return [Region(parent, records) for records in ways if len(records) > 2 or _is_pair(*records)]


def _is_pair(one: Record, other: Record) -> bool:
    """Two of anything repeat, so a pair must have several fields each, and a likeness."""
    if (len(one) == 1 and one[0].fields < 2) or (len(other) == 1 and other[0].fields < 2):
        return False
    kind = template(one[0])
    return (bool(kind[1]) and kind == template(other[0])) or distance(shape_of(one), shape_of(other)) <= RELATED
