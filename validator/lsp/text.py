"""A document's text, between our lines and columns and the protocol's positions."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from functools import cache
from itertools import accumulate

from lsprotocol import types
from rapidfuzz.distance import Levenshtein

from ...support.patterns import pattern
from ..ranges import Position

# Python's own `splitlines` also breaks at form feeds and the like, which editors do not.
_LINE = pattern(r"[^\r\n]*+(?:\r\n?|\n)|[^\r\n]++")
_NOT_ASCII = pattern(r"[^\0-\x7f]")


class Text:
    """`units` measures a string as the editor does, usually in UTF-16. We count code points, from 1."""

    def __init__(self, source: str, units: Callable[[str], int]) -> None:
        self.source, self.lines, self._units = source, _LINE.findall(source), cache(units)
        self._mark = int(source.startswith("\ufeff"))  # which our columns do not count
        self._wide: dict[int, tuple[list[int], list[int]]] = {}

    def range(self, start: Position, end: Position) -> types.Range:
        return types.Range(self._position(*start), self._position(*end))

    def _position(self, line: int, column: int) -> types.Position:
        return types.Position(line - 1, self._character(line - 1, column - 1 + self._mark * (line == 1)))

    def _character(self, index: int, offset: int) -> int:
        if index >= len(self.lines) or self.lines[index].isascii():
            return offset
        if index not in self._wide:  # kept, since a minified page has all its findings on one line
            found = list(_NOT_ASCII.finditer(self.lines[index]))
            extra = accumulate((self._units(each[0]) - 1 for each in found), initial=0)
            self._wide[index] = [each.start() for each in found], list(extra)
        offsets, extras = self._wide[index]
        return offset + extras[bisect_left(offsets, offset)]

    def place(self, position: types.Position) -> Position:
        index = position.line
        offsets = range(len(self.lines[index]) + 1 if index < len(self.lines) else 1)
        column = bisect_right(offsets, position.character, key=lambda offset: self._character(index, offset))
        return index + 1, column - self._mark * (index == 0)

    def edits_to(self, wanted: str) -> list[types.TextEdit]:
        """Only the lines that differ, so that the cursor and the folds stay where they are."""
        lines = _LINE.findall(wanted)
        return [
            types.TextEdit(types.Range(self._line_start(start), self._line_start(stop)), "".join(lines[first:last]))
            for start, stop, first, last in _changes(self.lines, lines)
        ]

    def _line_start(self, index: int) -> types.Position:
        if index and index == len(self.lines) and not self.source.endswith(("\r", "\n")):
            return types.Position(index - 1, self._character(index - 1, len(self.lines[-1])))
        return types.Position(index, 0)


def _changes(old: list[str], new: list[str]) -> list[tuple[int, int, int, int]]:
    """Each run of old lines and the new ones that replace it. Editors disagree about edits that touch."""
    changes: list[tuple[int, int, int, int]] = []
    for kind, start, stop, first, last in Levenshtein.opcodes(old, new).as_list():
        if kind == "equal":
            continue
        if changes and changes[-1][1] == start:
            start, _, first, _ = changes.pop()
        changes.append((start, stop, first, last))
    return changes
