"""How alike tag strings are, by normalised edit distance."""

from collections import Counter
from collections.abc import Sequence

from rapidfuzz.distance.Levenshtein import normalized_distance as distance

from ...page.patterns import pattern
from .tree import IMAGE, NUMBER, WORDS, Record, Twig

__all__ = ["ALIKE", "RELATED", "distance", "kinds", "opening", "shape_of", "template", "typical"]

# MDR's threshold, under which two nodes come from one template.
ALIKE = 0.3
# Records with optional parts or free text differ by more.
RELATED = 0.5
_MAX_KINDS = 24
_SAMPLE = 7
_OPENING = pattern(f"[^{WORDS}{NUMBER}{IMAGE}]*+.?")
_DIGITS = str.maketrans("", "", "0123456789")


def template(twig: Twig) -> tuple[str, str]:
    """A twig's tag and first class, less the digits of `row1` or `post-4711`."""
    classes = twig.attr("class")
    return twig.tag, classes and classes.lstrip().partition(" ")[0].translate(_DIGITS)


def opening(shape: str) -> str:
    """The tags down to the first thing shown."""
    match = _OPENING.match(shape)
    return match[0] if match else ""


def shape_of(record: Record) -> str:
    if len(record) == 1:
        return record[0].shape
    shapes = [twig.shape for twig in record]
    return "".join(shape for shape, before in zip(shapes, ["", *shapes], strict=False) if shape != before)


def typical(shapes: Sequence[str]) -> str:
    """The shape nearest to the others."""
    common = Counter(shapes).most_common(_SAMPLE)
    if common[0][1] * 2 >= len(shapes):
        return common[0][0]
    return min(common, key=lambda pair: sum(distance(pair[0], other) * count for other, count in common))[0]


def kinds(shapes: Sequence[str], threshold: float) -> list[str]:
    """For each shape, the commonest one that is within the threshold of it."""
    leaders: list[str] = []
    kind_of = {}
    for shape, _ in Counter(shapes).most_common():
        kind_of[shape] = kind = next((leader for leader in leaders if distance(shape, leader) <= threshold), shape)
        if kind == shape and len(leaders) < _MAX_KINDS:
            leaders.append(shape)
    return [kind_of[shape] for shape in shapes]
