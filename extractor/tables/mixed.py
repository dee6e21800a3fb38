"""Mixed cells, which hold their own titles beside their values: `Weight: 12 kg`."""

from collections.abc import Iterable
from copy import copy

from ...page.grid import Grid
from ...page.patterns import pattern
from .lanes import Lane

_PAIR = pattern(r"([^\W\d_][^:：\n.!?,]{0,29}?) ?(?:: |：|:(?=\d))(?!//)(\S.{0,79})")
_BETWEEN_PAIRS = pattern(r"\n|[;,] (?=[^\W\d_][^:：;,]{0,29}[:：])")


def mixed_pairs(text: str) -> list[tuple[str, str]]:
    """A rich text's titles and values, if it is nothing but such pairs."""
    if len(text) > 1000 or (":" not in text and "：" not in text):
        return []
    matches = [_PAIR.fullmatch(part) for part in _BETWEEN_PAIRS.split(text)]
    pairs = [(match[1], match[2]) for match in matches if match and len(match[1].split()) <= 4]
    return pairs if len(pairs) == len(matches) == len(dict(pairs)) else []


def split_mixed(lanes: list[Lane], records: int) -> list[Lane]:
    """A column whose cells all have the same titles becomes a column per title."""
    return [part for lane in lanes for part in _split(lane, records)]


def is_sheet_of_pairs(grid: Grid, rows: Iterable[int]) -> bool:
    """Whether every cell has a title of its own, all of them different: one record, however it is laid out."""
    titles = []
    for cell in (cell for y in rows for cell in grid.filled[y]):
        pairs = mixed_pairs(grid.texts[cell])
        titles += [title for title, _ in pairs]
        if not pairs or len(titles) > 300:
            return False
    return 1 < len(titles) == len(set(titles))


def pair_lanes(grid: Grid, rows: list[int]) -> list[Lane]:
    return split_mixed([Lane(grid, (), [cell]) for y in rows for cell in grid.filled[y]], 1)


def _split(lane: Lane, records: int) -> list[Lane]:
    titles = [title for title, _ in mixed_pairs(next(filter(None, lane.texts), ""))]
    # Under a header, one title on one line is more likely a sentence: "Note: see below".
    if (
        lane.declaration
        or not titles
        or (lane.header and (len(titles) < 2 or not lane.xs))
        or any(lane.texts[records:])
    ):
        return [lane]
    cells = [dict(mixed_pairs(text)) for text in lane.texts]
    if any(text and list(pairs) != titles for text, pairs in zip(lane.texts, cells, strict=True)):
        return [lane]
    parts = []
    for title in titles:
        part = copy(lane)
        part.title, part.texts, part.stub = title, [pairs.get(title, "") for pairs in cells], False
        parts.append(part)
    return parts
