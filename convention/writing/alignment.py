"""Lining numbers up on their decimal marks, without adding to their text."""

from collections import Counter

from ...page.rich import LOWER, RAISE
from ...support.patterns import pattern
from ..datatypes.raw import Texts

_WHOLE_PARTS = {
    ".": pattern(r"[^9]*+9(?:9|[, '’:\u00a0\u202f](?=99))*+"),
    ",": pattern(r"[^9]*+9(?:9|[. '’:\u00a0\u202f](?=99))*+"),
}
_LONGEST = 24


def paddings(texts: list[str], mark: str) -> list[str]:
    """For each cell, the characters that other cells have after their whole number and it lacks.

    Drawn invisibly after a right-aligned number, they give every tail the same width in any font whose digits are
    equally wide. The list is empty where no cell needs any.
    """
    shapes = Texts(texts).shapes
    tails = {shape: Counter(tail) for shape in set(shapes) if (tail := _tail(shape, mark)) is not None}
    widest: Counter[str] = Counter()
    for counts in tails.values():
        widest |= counts
    if widest.total() > _LONGEST:
        return []
    missing = {shape: "".join(sorted((widest - own).elements())).replace("9", "0") for shape, own in tails.items()}
    return [missing.get(shape, "") for shape in shapes] if any(missing.values()) else []


def _tail(shape: str, mark: str) -> str | None:
    """A closing superscript is left out, since it hangs in the margin."""
    bare = shape.rpartition(RAISE)[0] if shape.endswith(LOWER) else shape
    whole = _WHOLE_PARTS[mark].match(bare)
    return bare[whole.end() :].replace(RAISE, "").replace(LOWER, "") if whole else None
