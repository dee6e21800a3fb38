"""A fix as a unified diff."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from io import BytesIO
from typing import Any

from rapidfuzz.distance import Levenshtein


class _Alignment(SequenceMatcher[int]):
    """difflib's own matching takes quadratic time when every row of a long table changes."""

    def __init__(self, old: Sequence[bytes], new: Sequence[bytes]) -> None:
        numbers: dict[bytes, int] = {}
        self._sides = [[numbers.setdefault(line, len(numbers)) for line in side] for side in (old, new)]

    def get_opcodes(self) -> list[Any]:
        return Levenshtein.opcodes(*self._sides).as_list()


def unified_diff(name: str, before: bytes, after: bytes) -> bytes:
    """In the page's own bytes and line ends, so that `patch -p0` and `git apply -p0` take it."""
    label = name.encode("utf-8", "surrogateescape") + (b"\t" if " " in name else b"")
    hunks = _hunks(BytesIO(before).readlines(), BytesIO(after).readlines())
    lines = (line if line.endswith(b"\n") else line + b"\n\\ No newline at end of file\n" for line in hunks)
    return b"--- %s\n+++ %s\n%s" % (label, label, b"".join(lines))


def _hunks(old: list[bytes], new: list[bytes]) -> Iterator[bytes]:
    for hunk in _Alignment(old, new).get_grouped_opcodes():
        (_, old_start, _, new_start, _), (_, _, old_stop, _, new_stop) = hunk[0], hunk[-1]
        yield b"@@ -%d,%d +%d,%d @@\n" % (old_start + 1, old_stop - old_start, new_start + 1, new_stop - new_start)
        for change, old_from, old_to, new_from, new_to in hunk:
            yield from ((b" " if change == "equal" else b"-") + line for line in old[old_from:old_to])
            if change != "equal":
                yield from (b"+" + line for line in new[new_from:new_to])
