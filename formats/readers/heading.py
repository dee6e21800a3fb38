"""Which rows of a sheet are titles and which are the header. A sheet has no markup to say so."""

from collections.abc import Sequence
from itertools import groupby
from typing import TypeAlias

from ...convention.datatypes.raw import shape_of
from ...convention.measures.statements import read_measure
from ...convention.notes.legend import MISSING_SIGNS
from ...support.patterns import pattern
from .data import path_of

Row: TypeAlias = tuple[str, ...]

_SAMPLE = 50
_MOST_LEVELS = 4
_VALUE = pattern(r"[-−+<>≤≥~($€£¥ ]{0,3}\.?\d")
_YEAR = pattern(r"(?:1[89]|20)\d\d(?:[-–/](?:\d\d){1,2})?")
_WORD = pattern(r"[^\W\d_]{3}")
_DIGITS = pattern("9+")


def filled(row: Row) -> list[int]:
    return [x for x, text in enumerate(row) if text]


def is_value(text: str) -> bool:
    """Whether a text begins as numbers and dates do."""
    return _VALUE.match(text) is not None


def value_columns(rows: Sequence[Row]) -> list[int]:
    columns = ([text for text in texts if text not in MISSING_SIGNS] for texts in zip(*rows[:_SAMPLE], strict=True))
    return [x for x, texts in enumerate(columns) if 2 * sum(map(is_value, texts)) > len(texts)]


def count_title_rows(rows: Sequence[Row], after_blank: Sequence[bool]) -> int:
    """Titles and export details: rows of one text, or of a label and a text, above a wider table."""
    width = max(len(filled(row)) for row in rows[:_SAMPLE])
    count = 0
    for y, row in enumerate(rows[: min(len(rows) - 1, _SAMPLE)]):
        xs = filled(row)
        is_set_apart = any(after_blank[y + 1 : y + 6])
        is_detail = xs == [0, 1] and bool(rows[y + 1][0])
        if is_detail and not row[0].endswith(":"):  # it may also name two groups of columns
            is_detail = (width > 2 and is_set_apart) or (width > 3 and is_value(row[1]))
        is_title = width > 1 and len(xs) == 1 and (xs == [0] or (after_blank[y + 1] and width > 2))
        if not (is_title or is_detail):
            break
        count += 1
    return count


def looks_like_a_record(rows: Sequence[Row]) -> bool:
    """Whether the first row is written like those below it, wherever they hold values."""

    def form(text: str) -> str:
        return _DIGITS.sub("9", shape_of(text)).lstrip("-")

    first, below = rows[0], rows[1:_SAMPLE]
    xs = [x for x in value_columns(below) if first[x]]
    are_years = all(_YEAR.fullmatch(first[x]) for x in xs)
    is_like = all(is_value(first[x]) and form(first[x]) in {form(row[x]) for row in below} for x in xs)
    return bool(first[0]) and is_like and not are_years


def _unit(text: str) -> str | None:
    unit = text.strip("()[]（）")
    return unit if unit and not is_value(unit) and read_measure(unit) else None


def _is_units_row(row: Row) -> bool:
    texts = [text for text in row if text not in MISSING_SIGNS]
    units = sum(_unit(text) is not None for text in texts)
    return units > 0 and 2 * units >= len(texts) and not any(map(is_value, texts))


def _is_name(text: str, below: str) -> bool:
    """Whether a text could head the value below it: `Yield`, `2024`, `2024 yield`."""
    return not is_value(text) or bool(_YEAR.fullmatch(text) or (_WORD.search(text) and not _WORD.search(below)))


def count_header_rows(rows: Sequence[Row]) -> int:
    """One row, and those below it that name the columns of its groups or give their units."""
    count = 1
    while count < min(len(rows) - 1, _MOST_LEVELS):
        above, row, xs = rows[count - 1], rows[count], value_columns(rows[count + 1 :])
        names = {x: row[x] for x in xs if row[x] not in MISSING_SIGNS}
        grouped = [x for x in range(1, len(row)) if row[x] and above[x] in ("", above[x - 1])]
        has_groups = bool(grouped) and not any(row[x] == row[x - 1] for x in grouped)
        are_names = all(_is_name(text, rows[count + 1][x]) for x, text in names.items())
        are_years_below = all(_YEAR.fullmatch(rows[count + 1][x]) for x in xs)
        gives_units = _is_units_row(row) and any(map(_unit, names.values()))
        if not (gives_units or (has_groups and names and are_names and not are_years_below)):
            break
        count += 1
    return count


def header_paths(header: Sequence[Row], *, is_filled: bool) -> list[list[str]]:
    """Each column's levels. Unless the sheet `is_filled`, a group's name stands only over its first column."""
    units = header[-1] if len(header) > 1 and _is_units_row(header[-1]) else None
    levels = [list(row) for row in (header[:-1] if units else header)]
    for y, level in enumerate(() if is_filled else levels[:-1]):
        for x in range(1, len(level)):
            has_same_parent = all(above[x] == above[x - 1] for above in levels[:y])
            if not level[x] and has_same_parent and levels[y + 1][x - 1]:
                level[x] = level[x - 1]
    # A cell merged down the header stands in each of its rows.
    paths = [[part for text, _ in groupby(texts) for part in path_of(text)] for texts in zip(*levels, strict=True)]
    for x in range(1, len(paths)):
        if units and units[x] and not paths[x]:
            paths[x] = list(paths[x - 1])  # one name over the same quantity in two units
    for path, text in zip(paths, units or (), strict=False):
        unit = _unit(text) or text.strip("()[]")
        if unit not in MISSING_SIGNS and not (path and unit in path[-1].replace("(", " ").replace(")", " ").split()):
            path[-1:] = [f"{path[-1]} ({unit})" if path else unit]
    return paths
