"""A grid of cells, whatever it came from."""

from __future__ import annotations

from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from copy import copy
from itertools import compress, count, repeat
from operator import sub
from typing import TypeAlias

from ..page.grid import EMPTY as EMPTY
from ..page.grid import FilledCells

COLONS = (":", "：")
# The rows and the columns that one cell covers.
Merge: TypeAlias = tuple[range, range]


class CellGrid:
    """Numbered cells with rich texts. A source that knows more than texts and spans overrides what it knows.

    `rows[y][x]` is the cell that covers a slot, or EMPTY, whose text is the last of `texts` and is empty. Row y's own
    cells are numbered from `row_starts[y]` up to `row_starts[y + 1]`; `filled[y]` are those of them that have text.
    `spans` has the height and width of each cell that spans.
    """

    # A data file is expected to have a header, though nothing marks it, and what spans is often written just once.
    is_sheet = False
    # The rows that the source itself marks as its header, as its footer, as hidden, and as opening a group of rows.
    head = range(0)
    foot: Collection[int] = ()
    hidden_rows: Collection[int] = ()
    group_starts: Collection[int] = ()

    def __init__(
        self,
        texts: list[str],
        row_starts: list[int],
        rows: list[Sequence[int]],
        spans: Mapping[int, tuple[int, int]],
    ) -> None:
        self.texts, self.row_starts, self.rows, self.spans = texts, row_starts, rows, spans
        self.width = len(rows[0]) if rows else 0
        self.filled: Mapping[int, list[int]] = FilledCells(texts, row_starts)
        # The length of each row's `filled`, which is much quicker to find for all the rows at once.
        self.filled_counts: list[int]
        if texts.index("") == row_starts[-1]:
            self.filled_counts = list(map(sub, row_starts[1:], row_starts))
        else:
            self.filled_counts = list(map(bytes(map(bool, texts)).count, repeat(1), row_starts, row_starts[1:]))

    def is_header(self, cell: int) -> bool:
        """Whether the source marks the cell as a header."""
        return False

    def is_bold(self, cell: int) -> bool:
        return False

    def rows_of_headers(self) -> Collection[int]:
        """The rows that end in several cells which the source marks as headers."""
        return ()

    def is_linked(self, cell: int) -> bool:
        return False

    def heads_group(self, cell: int) -> bool:
        """Whether the source says that the cell heads a group of rows."""
        return False

    def is_control(self, cell: int) -> bool:
        """Whether the cell holds a menu or a search box."""
        return False

    def style(self, y: int) -> Hashable:
        """Equal for rows that are coloured or classed alike; None for a row that has no style of its own."""
        return None

    def note_kind(self, y: int) -> str | None:
        """The kind of note that the source says a row is."""
        return None

    def declared_summaries(self) -> dict[int, int | None]:
        """The summary rows that the source marks among the records, and how many of their sections each is in."""
        return {}

    def declared_roles(self) -> dict[int, str]:
        """The rows that the source says are a `title`, `note`, `section`, row of `units` or `repeated` header."""
        return {}

    def declared_records(self) -> Collection[int]:
        """The rows that the source says are records, whatever their labels."""
        return ()

    @property
    def rows_with_text(self) -> list[int]:
        return list(compress(count(), self.filled_counts))

    def text_at(self, y: int, x: int) -> str:
        return self.texts[self.rows[y][x]]

    def rowspan(self, cell: int) -> int:
        return self.spans[cell][0] if cell in self.spans else 1

    def colspan(self, cell: int) -> int:
        return self.spans[cell][1] if cell in self.spans else 1

    def has_spans_in(self, rows: list[int]) -> bool:
        return any(self.colspan(cell) > 1 for y in rows for cell in self.filled[y])

    def is_label(self, cell: int) -> bool:
        return self.is_header(cell) or self.texts[cell].endswith(COLONS)

    def is_set_apart(self, cell: int, other: int) -> bool:
        """Whether `cell` is a header, or bold, and `other` is not."""
        return (self.is_header(cell) and not self.is_header(other)) or (self.is_bold(cell) and not self.is_bold(other))

    def follows_blank(self, y: int) -> bool:
        return 0 < y < len(self.rows) and not self.filled[y - 1]

    def only_cell(self, y: int) -> int | None:
        """The one cell with text in row `y`, if it starts there and nothing with text reaches down beside it."""
        cells = self.filled[y]
        if len(cells) != 1 or self.width < 2 or any(self.texts[cell] for cell in self.rows[y] if cell != cells[0]):
            return None
        return cells[0]

    def spans_table(self, y: int) -> bool:
        """Whether row `y` is one cell with text, across all or most of the table."""
        cell = self.only_cell(y) if self.spans else None
        return cell is not None and self.rows[y][0] == cell and 2 * self.rows[y].count(cell) > self.width

    def is_one_cell(self, y: int) -> bool:
        """Whether row `y` is one cell with text, across all of the table."""
        return self.spans_table(y) and self.rows[y][0] == self.rows[y][-1]

    def is_lone_label(self, y: int) -> bool:
        """Whether row `y` has a text on the left, and nothing else."""
        cell = self.only_cell(y)
        return cell is not None and self.rows[y][0] == cell and self.rowspan(cell) == 1

    def only_opens_spans(self, y: int) -> bool:
        """Whether row `y` has nothing but labels of the rows under it, so that it takes no room of its own."""
        last = self.rows[y][-1]
        if self.texts[last] or y + 1 == len(self.rows):
            return False
        if last != EMPTY and (y == 0 or not self.is_header(self.filled[y][0])):
            return False
        return all(cell in self.rows[y + 1] for cell in self.filled[y]) and bool(self.filled_counts[y + 1])

    def without_margin(self, rows: list[int]) -> CellGrid:
        """The grid down to the last of these rows, without the empty columns that indent them."""
        margin = 0
        while margin < self.width - 1 and not any(self.text_at(y, margin) for y in rows):
            margin += 1
        if not 0 < margin < self.width - 1:
            return self
        trimmed = copy(self)
        trimmed.rows, trimmed.width = [row[margin:] for row in self.rows[: rows[-1] + 1]], self.width - margin
        return trimmed


class SheetGrid(CellGrid):
    """Columns of texts of one length, as in a data file. `is_bold` is asked for a row and a column."""

    is_sheet = True

    def __init__(
        self,
        columns: Sequence[Sequence[str]],
        merges: Iterable[Merge] = (),
        is_bold: Callable[[int, int], bool] = lambda y, x: False,
    ) -> None:
        width, height = len(columns), len(columns[0])
        texts = [""] * (width * height + 1)
        for x, column in enumerate(columns):
            texts[x:-1:width] = column
        starts = list(range(0, len(texts), width))
        rows: list[Sequence[int]] = [*map(range, starts, starts[1:])]
        spans = {}
        for down, across in merges:
            cell = starts[down.start] + across.start
            spans[cell] = len(down), len(across)
            for y in down:
                rows[y] = [*rows[y][: across.start], *[cell] * len(across), *rows[y][across.stop :]]
        super().__init__(texts, starts, rows, spans)
        self._columns, self._is_bold = columns, is_bold

    def is_bold(self, cell: int) -> bool:
        return self._is_bold(*divmod(cell, len(self._columns)))

    def column_texts(self, x: int, rows: list[int]) -> list[str]:
        if self.spans:
            return [self.text_at(y, x) for y in rows]
        return [*map(self._columns[x].__getitem__, rows)]
