"""Mixed cells, which hold their own titles beside their values: `Weight: 12 kg`."""

from collections.abc import Iterable
from copy import copy

from ...page.grid import Grid
from ...support.patterns import pattern
from .source_columns import SourceColumn

_PAIR = pattern(r"([^\W\d_][^:：\n.!?,]{0,29}?) ?(?:: |：|:(?=\d))(?!//)(\S.{0,79})")
_BETWEEN_PAIRS = pattern(r"\n|[;,] (?=[^\W\d_][^:：;,]{0,29}[:：])")


def mixed_pairs(text: str) -> list[tuple[str, str]]:
    """A rich text's titles and values, if it is nothing but such pairs."""
    if len(text) > 1000 or (":" not in text and "：" not in text):
        return []
    matches = [_PAIR.fullmatch(part) for part in _BETWEEN_PAIRS.split(text)]
    pairs = [(match[1], match[2]) for match in matches if match and len(match[1].split()) <= 4]
    return pairs if len(pairs) == len(matches) == len(dict(pairs)) else []


def split_mixed(sources: list[SourceColumn], records: int) -> list[SourceColumn]:
    """A column whose cells all have the same titles becomes a column per title."""
    return [part for source in sources for part in _split(source, records)]


def is_sheet_of_pairs(grid: Grid, rows: Iterable[int]) -> bool:
    """Whether every cell has a title of its own, all of them different: one record, however it is laid out."""
    titles = []
    for cell in (cell for y in rows for cell in grid.filled[y]):
        pairs = mixed_pairs(grid.texts[cell])
        titles += [title for title, _ in pairs]
        if not pairs or len(titles) > 300:
            return False
    return 1 < len(titles) == len(set(titles))


def pair_columns(grid: Grid, rows: list[int]) -> list[SourceColumn]:
    return split_mixed([SourceColumn(grid, (), [cell]) for y in rows for cell in grid.filled[y]], 1)


def _split(source: SourceColumn, records: int) -> list[SourceColumn]:
    titles = [title for title, _ in mixed_pairs(next(filter(None, source.texts), ""))]
    # Under a header, one title on one line is more likely a sentence: "Note: see below".
    if (
        source.declaration
        or not titles
        or (source.header and (len(titles) < 2 or not source.xs))
        or any(source.texts[records:])
    ):
        return [source]
    cells = [dict(mixed_pairs(text)) for text in source.texts]
    if any(text and list(pairs) != titles for text, pairs in zip(source.texts, cells, strict=True)):
        return [source]
    parts = []
    for title in titles:
        part = copy(source)
        part.title, part.texts, part.stub = title, [pairs.get(title, "") for pairs in cells], False
        parts.append(part)
    return parts
