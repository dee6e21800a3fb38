"""One walk over the tag tree that finds every possible data region."""

from collections.abc import Sequence

from .bands import banded_records
from .cuts import cuts
from .headers import is_headed
from .likeness import template
from .ranking import score
from .region import Region
from .tree import CELLS, Record, Twig

_MIN_SIZE = 8


class Survey:
    """`regions` holds each parent's possible regions, the best first.

    `cousins` gives the parents that are reached by the same tags and classes, and `parents` the way up.
    """

    def __init__(self, tree: Twig) -> None:
        self.regions: dict[Twig, list[Region]] = {}
        self.parents: dict[Twig, Twig] = {}
        self.cousins: dict[Twig, list[Twig]] = {}
        paths: dict[tuple[int, tuple[str, str]], list[Twig]] = {}
        pending = [(tree, 0, False)]
        while pending:
            parent, path, in_chrome = pending.pop()
            in_chrome = in_chrome or parent.is_chrome
            self.cousins[parent] = cousins = paths.setdefault((path, template(parent)), [])
            cousins.append(parent)
            if len(parent.kids) > 1 and (regions := _regions(parent, in_chrome)):
                self.regions[parent] = regions
            for kid in parent.kids[::-1]:
                if kid.fields > 1 and kid.size >= _MIN_SIZE:
                    self.parents[kid] = parent
                    pending.append((kid, id(cousins), in_chrome))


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
    regions = [Region(parent, records) for records in ways]
    for region in regions:
        region.score = score(region, in_chrome)
    return sorted(regions, key=lambda region: -region.score)
