"""Where a new `thead`, `tbody` or `tfoot` may open and close, so that it cuts through nothing."""

import re
from bisect import bisect_left
from collections.abc import Iterator

from ..page.extents import Range, content_end, end_of, end_tag, start_of, start_tag
from ..page.grid import Grid
from ..support.patterns import pattern
from .templates import Template
from .unknowns import Unknowns

_COMMENT = pattern(r"<!--((?:(?!-->|<!--).)*+)-->|<!\[(endif)\]>", re.S | re.I)
# `/loop`, `END row`, `TemplateEndRepeat`, `[endif]`, `stop`, and the `*/` of Thymeleaf.
_CLOSES = pattern(r"^[\s#<!\[{%]*+(?:/(?!\*)|\*/)|(?<![A-Za-z])(?:end|END|stop|STOP)|End|Stop")
_TABLE_TAG = pattern(r"<t[a-z]++[\s>]")
_WORD = pattern(r"[^\W_]{3,}")
_MOST_SEARCHED = 20


class Wrapping:
    """`blocks` are the stretches of a table's source that may be repeated or dropped, in order and apart."""

    def __init__(self, grid: Grid, unknown: Unknowns, *, has_misplaced_content: bool) -> None:
        self.grid, self.unknown, self.text = grid, unknown, grid.page.text
        table, size = grid.element, len(self.text)
        self.start, self.end = (start_tag(table) or (0, 0))[1], content_end(table, size)
        self.is_possible = not has_misplaced_content and end_tag(table) is not None and table not in unknown.steered
        self.blocks = _merged([*self._template_blocks(), *self._comment_pairs()]) if self.is_possible else []

    def _template_blocks(self) -> Iterator[Range]:
        page = self.grid.page
        tags = page.tags_in(self.start, self.end) if isinstance(page, Template) else []
        # A tag in a block that began before the table, or ends after it, reaches beyond every row on that side.
        yield from ((tag.block[0].start, tag.block[-1].end) for tag in tags if len(tag.block) > 1)
        if code := [tag for tag in tags if tag.is_code]:
            yield code[0].start, code[-1].end

    def _comment_pairs(self) -> Iterator[Range]:
        """An unknown template language may pair comments. A script may write the start of what another ends."""
        opened: list[tuple[int, set[str]]] = []
        scripts = set(self.grid.element.select(":scope>script,:scope>*>script,:scope>*>tr>script"))
        if scripts:
            yield min(map(start_of, scripts)), max(end_of(script, self.end) for script in scripts)
        if self.text.find("<!", self.start, self.end) < 0:
            return
        for match in _COMMENT.finditer(self.text, self.start, self.end):
            comment = (match[1] or match[2] or "").removeprefix("/*/")
            if not comment or _TABLE_TAG.search(comment):  # rows that are commented out
                continue
            words = {*_WORD.findall(comment[:200].lower())}
            if not _CLOSES.search(comment[:200]):
                opened.append((match.start(), words))
            elif opened:
                recent = range(len(opened) - 1, max(len(opened) - _MOST_SEARCHED, 0) - 1, -1)
                at = max(recent, key=lambda at: len(opened[at][1] & words))
                yield opened[at][0], match.end()
                del opened[at:]

    def is_clear(self, offset: int) -> bool:
        return self.is_possible and self._block_at(offset) is None

    def _block_at(self, offset: int) -> Range | None:
        at = bisect_left(self.blocks, (offset,))
        return self.blocks[at - 1] if at and offset < self.blocks[at - 1][1] else None

    def around(self, rows: range) -> Range | None:
        """The source of these rows of one group, with every block that they are in; None if that holds more."""
        grid = self.grid
        group = next(group for group in grid.groups if rows[0] in group.rows)
        if not self.is_possible or rows[-1] not in group.rows:
            return None
        is_whole = rows == group.rows
        if not is_whole and (group.element in self.unknown.steered or self._is_cut(rows, group.rows)):
            return None
        start, end = start_of(grid.row_elements[rows[0]]), self._row_end(rows[-1])
        start, end = (self._block_at(start) or (start, end))[0], (self._block_at(end) or (start, end))[1]
        if not self.blocks:
            return start, end
        children = grid.children
        at = children.index(group.element)
        if rows[0] > group.rows[0]:
            earliest = self._row_end(rows[0] - 1)
        elif opening := start_tag(group.element):
            earliest = opening[1]
        else:
            closing = end_tag(children[at - 1]) if at else (0, self.start)
            earliest = closing[1] if closing else start_of(group.element)
        is_last = rows[-1] == group.rows[-1]
        latest = content_end(group.element, self.end) if is_last else start_of(grid.row_elements[rows[-1] + 1])
        return (start, end) if earliest <= start and end <= latest else None

    def _is_cut(self, rows: range, group: range) -> bool:
        """Whether a cell spans across either end of the rows, or an `else` row would be parted from its `if`."""
        grid = self.grid
        for y in {rows.start, rows.stop} - {group.start, group.stop}:
            if grid.spans and any(0 <= cell < grid.row_starts[y] for cell in grid.rows[y]):
                return True
            if grid.row_elements[y - 1 if y == rows.stop else y] in self.unknown.steered:
                return True
        return False

    def _row_end(self, y: int) -> int:
        end = end_of(self.grid.row_elements[y], self.end)
        while self.text[end - 1] in " \t\n\f":
            end -= 1
        return end


def _merged(ranges: list[Range]) -> list[Range]:
    merged: list[Range] = []
    for start, end in sorted(ranges):
        if merged and start < merged[-1][1]:
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        else:
            merged.append((start, end))
    return merged
