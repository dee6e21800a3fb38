"""The ways to cut a parent's children into generalised nodes: runs of adjacent siblings that repeat."""

from collections.abc import Hashable, Iterator, Sequence
from itertools import pairwise

from ...page.text import HEADINGS
from .nodes import NUMBER, WORDS, TagNode
from .similarity import ALIKE, RELATED, distance, kinds, opening, signature

MAX_SIBLINGS = 10
# Where each generalised node starts and ends among the children.
Cut = tuple[tuple[int, int], ...]

_MAX_OPENERS = 6


def cuts(siblings: Sequence[TagNode]) -> list[Cut]:
    if len(siblings) == 2:
        return [((0, 1), (1, 2))]
    shapes = [node.shape for node in siblings]
    signatures = [*map(signature, siblings)]
    # Cards differ only by chance in whether a field begins with a number.
    alike = {shape.replace(NUMBER, WORDS) for shape in set(shapes)}
    if len(alike) == len(set(signatures)) == 1 and signatures[0][1] and siblings[0].field_count > 1:
        shapes = [*alike] * len(shapes)
    is_uniform = len(set(shapes)) == len(set(signatures)) == len({node.gap for node in siblings[1:]}) == 1
    if is_uniform or len(shapes) == len(set(signatures)) < 6:
        return list(_periodic(shapes))
    return list(dict.fromkeys([*_periodic(shapes), *_by_first_sibling(siblings, shapes, signatures)]))


def _periodic(shapes: Sequence[str]) -> Iterator[Cut]:
    """MDR's regions: adjacent generalised nodes of one length, each like the next.

    A longer period is tried only while it is more regular than the shorter ones. Otherwise two neighbouring
    records would pass for one.
    """
    best = 1.0
    for period in range(1, min(MAX_SIBLINGS, len(shapes) // 2) + 1):
        distances = list(map(distance, shapes, shapes[period:]))
        mean = sum(distances) / len(distances)
        if period == 1 or mean < best * 0.8:
            for start, end in _runs(distances, RELATED if period == 1 else ALIKE):
                if end - start >= period:
                    yield from _phases(start, end + period, period)
        best = min(best, mean)
        if not best:
            return


def mean_distance(shapes: Sequence[str], period: int) -> float:
    """How unlike the siblings are that stand this far apart."""
    return sum(map(distance, shapes, shapes[period:])) / (len(shapes) - period)


def _runs(distances: Sequence[float], threshold: float) -> Iterator[tuple[int, int]]:
    breaks = [index for index, apart in enumerate(distances) if apart > threshold]
    return ((before + 1, after) for before, after in pairwise([-1, *breaks, len(distances)]))


def _phases(start: int, end: int, period: int) -> Iterator[Cut]:
    for first in range(start, start + (end - start) % period + 1):
        yield tuple((index, index + period) for index in range(first, end - period + 1, period))


def _by_first_sibling(
    siblings: Sequence[TagNode], shapes: Sequence[str], signatures: Sequence[Hashable]
) -> Iterator[Cut]:
    """Generalised nodes of unequal length, or with other nodes between them, known by the sibling that opens each."""
    loose = kinds(shapes, RELATED)
    features: list[Sequence[Hashable]] = [loose, signatures]
    if len(set(shapes)) > 1:
        features += kinds(shapes, ALIKE), [*map(opening, shapes)]
    openers = dict.fromkeys(starts for feature in features for starts in _places(feature))
    for starts in openers:
        # Where most have followers, the openers alone would be records that lack some of their fields.
        if sum(end - start > 1 for start, end in pairwise(starts)) * 2 < len(starts):
            yield tuple((start, start + 1) for start in starts)
    for gap in {min(node.gap, 3) for node in siblings} - {0}:
        starts = tuple(index for index, node in enumerate(siblings) if node.gap >= gap or not index)
        if len(starts) > 1:
            openers[starts] = None
    for starts in openers:
        followed = [start for start, end in pairwise([*starts, len(shapes)]) if end - start > 1]
        # A follower that only one opener has is no part of a record: an advert, say. A few that resemble their
        # openers are records of their own, such as products that lack a picture.
        are_records = len(followed) * 3 <= len(starts) * 2 and all(
            signatures[start] == signatures[start + 1]
            and (siblings[start].classes or distance(shapes[start], shapes[start + 1]) <= RELATED)
            for start in followed
        )
        if len(followed) > 1 and not are_records:
            yield _with_followers(starts, siblings, loose)


def _places(feature: Sequence[Hashable]) -> list[tuple[int, ...]]:
    """Where each of the commonest values is."""
    places: dict[Hashable, list[int]] = {}
    for index, value in enumerate(feature):
        places.setdefault(value, []).append(index)
    return [tuple(found) for found in sorted(places.values(), key=len, reverse=True)[:_MAX_OPENERS] if len(found) > 1]


def _with_followers(starts: Sequence[int], siblings: Sequence[TagNode], kind_of: Sequence[str]) -> Cut:
    # A heading belongs to what follows it.
    spans = [
        (start, min(end - (end - start > 1 and siblings[end - 1].tag in HEADINGS), start + MAX_SIBLINGS))
        for start, end in pairwise(starts)
    ]
    # Nothing opens after the last node, so it ends where it stops resembling the others.
    usual = {kind for start, end in spans for kind in kind_of[start + 1 : end]}
    lengths = sorted(end - start for start, end in spans)
    end = starts[-1] + 1
    limit = min(len(kind_of), starts[-1] + lengths[len(lengths) * 3 // 4])
    while end < limit and kind_of[end] in usual:
        end += 1
    return (*spans, (starts[-1], end))
