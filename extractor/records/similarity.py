"""How alike shapes are, by normalised edit distance."""

from collections.abc import Hashable, Iterable, Sequence
from functools import lru_cache
from operator import itemgetter
from typing import TypeVar

from rapidfuzz.distance.Levenshtein import normalized_distance as distance

from ...convention.datatypes.recognition import is_date_like, is_price
from ...support.patterns import pattern
from .nodes import IMAGE, NUMBER, WORDS, Record, TagNode

__all__ = [
    "ALIKE",
    "RELATED",
    "commonest",
    "distance",
    "kinds",
    "opening",
    "shape_of",
    "shared_start",
    "signature",
    "text_form",
    "typical",
]

# MDR's threshold, under which two nodes come from one template.
ALIKE = 0.3
# Records with optional parts or free text differ by more.
RELATED = 0.5
_MAX_KINDS = 24
_SAMPLE = 7
_Value = TypeVar("_Value", bound=Hashable)
_Sequence = TypeVar("_Sequence", str, list[str])
_COUNT = itemgetter(1)
_OPENING = pattern(f"[^{WORDS}{NUMBER}{IMAGE}]*+.?")
_DIGITS = str.maketrans("", "", "0123456789")


def signature(node: TagNode) -> tuple[str, str]:
    """A node's tag and first class, less the digits of `row1` or `post-4711`."""
    return node.tag, node.classes and _first_class(node.classes)


@lru_cache(1024)
def _first_class(classes: str) -> str:
    return classes.lstrip().partition(" ")[0].translate(_DIGITS)


@lru_cache(1024)
def opening(shape: str) -> str:
    """The tags down to the first thing shown."""
    match = _OPENING.match(shape)
    return match[0] if match else ""


def shared_start(sequences: Sequence[_Sequence]) -> _Sequence:
    """What all the texts, or lists of words, begin with."""
    first = sequences[0]
    differing = (place for place, items in enumerate(zip(*sequences, strict=False)) if len(set(items)) > 1)
    return first[: next(differing, min(map(len, sequences)))]


def text_form(text: str) -> str:
    """What a short text is on its face: `label`, `price` or `date`; otherwise empty."""
    if len(text) > 60:
        return ""
    return "label" if text.endswith((":", "：")) else "price" if is_price(text) else "date" * is_date_like(text)


def commonest(values: Iterable[_Value]) -> list[tuple[_Value, int]]:
    """As `Counter.most_common`, which takes several times as long over a handful of values."""
    counts: dict[_Value, int] = {}
    for value in values:
        counts[value] = counts.get(value, 0) + 1
    return sorted(counts.items(), key=_COUNT, reverse=True)


def shape_of(record: Record) -> str:
    if len(record) == 1:
        return record[0].shape
    shapes = [node.shape for node in record]
    return "".join(shape for shape, before in zip(shapes, ["", *shapes], strict=False) if shape != before)


def typical(shapes: Sequence[str]) -> str:
    """The shape nearest to the others."""
    if len(shapes) < 3 or shapes.count(shapes[0]) * 2 >= len(shapes):
        return shapes[0]
    common = commonest(shapes)[:_SAMPLE]
    if common[0][1] * 2 >= len(shapes):
        return common[0][0]
    return min([(sum([distance(shape, other) * count for other, count in common]), shape) for shape, _ in common])[1]


def kinds(shapes: Sequence[str], threshold: float) -> list[str]:
    """For each shape, the commonest one that is within the threshold of it."""
    representatives: list[str] = []
    kind_of = {}
    for shape, _ in commonest(shapes):
        for representative in representatives:
            if distance(shape, representative) <= threshold:
                kind_of[shape] = representative
                break
        else:
            kind_of[shape] = shape
            if len(representatives) < _MAX_KINDS:
                representatives.append(shape)
    return [kind_of[shape] for shape in shapes]
