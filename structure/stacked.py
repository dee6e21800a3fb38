"""Where, among a table's records, another table begins under a header of its own."""

from bisect import bisect
from itertools import pairwise

from ..convention.datatypes.recognition import has_year, is_amount, is_year
from ..support.patterns import pattern
from .grid import CellGrid
from .header_features import Candidate
from .judgement import Judgement
from .roles import Roles
from .totals import total_labels

_SAMPLE = 12
_LONG_NUMBER = pattern(r"\d[.,]\d+\W*$")


class _Row(Candidate):
    """A row among the records of a table that has a header, with the rows `before` it."""

    def __init__(self, grid: CellGrid, roles: Roles, at: int) -> None:
        super().__init__(grid, [], roles.body[at], roles.body[at + 1 : at + 1 + _SAMPLE])
        self.data = self.data[:3]  # further down, yet another table may begin
        self.roles, self.before = roles, roles.body[max(at - _SAMPLE, 0) : at]

    def is_marked_among_plain(self) -> bool:
        return self.is_marked(self.y) and not self.is_marked(self.before[-1])

    def is_set_like_header(self) -> bool:
        first = Candidate(self.grid, [], self.roles.header[-1], self.before)
        return (self.is_bold() and first.is_bold()) or (
            self.is_styled_apart() and self.grid.style(self.y) == self.grid.style(first.y)
        )

    def follows_break(self) -> bool:
        return self.before[-1] < self.y - 1 and self.y - 1 not in self.roles.hidden

    def follows_blank(self) -> bool:
        return not all(self.grid.filled_counts[self.before[-1] : self.y])

    def names_several_columns(self) -> bool:
        return bool(self.corner) and self._over_numbers[0] > 1

    def has_words_over_values(self) -> bool:
        return self.has_words_over_numbers()

    def repeats_one_word(self) -> bool:
        """As `n/a | n/a` does. A header of several levels may too, but then it spans."""
        texts = [self.grid.texts[cell] for cell in self.cells]
        return len(set(texts)) < len(texts) and not self.grid.has_spans_in([self.y])

    def lacks_cells(self) -> bool:
        """Whether the next row has values where it has no text."""
        return any(
            self.grid.text_at(self.below[0], x) and not self.grid.texts[cell] for x, cell in enumerate(self.row) if x
        )


STARTS_TABLE = Judgement(
    {
        "its cells are th": (5, _Row.is_marked_among_plain),
        "it is set like the first header": (3, _Row.is_set_like_header),
        "it has words above numbers": (2, _Row.has_words_over_values),
        "a blank row or a title is above it": (1, _Row.follows_break),
        "a blank row is above it": (1, _Row.follows_blank),
        "it names several columns of numbers": (1, _Row.names_several_columns),
        "a text of it comes again below": (-2, _Row.comes_again),
        "it repeats a word": (-2, _Row.repeats_one_word),
        "it leaves columns without a name": (-1, _Row.lacks_cells),
    },
    bias=-3,
)


def table_starts(grid: CellGrid, roles: Roles) -> list[int]:
    """The first row of each further table, which is its title if it has one."""
    body = roles.body
    if not roles.header or len(body) < 3 or grid.width < 2:
        return []
    starts: list[int] = []
    last = 0
    for at in _worded(grid, body):
        y = body[at]
        # The row after a header is its second level or its first record.
        if at > last + bool(starts) and _may_be_header(grid, y) and STARTS_TABLE(_Row(grid, roles, at))[0]:
            above = roles.sections[bisect(roles.sections, body[at - 1]) : bisect(roles.sections, y)]
            starts.append(min([y, *above]))
            last = at
    return starts


def _worded(grid: CellGrid, body: list[int]) -> list[int]:
    """The positions of the rows worth a closer look. A long table is spared one at each row."""
    if len(body) < 200:
        return [*range(1, len(body) - 1)]
    marked = grid.rows_of_headers()
    pairs = enumerate(pairwise(body[:-1]), 1) if marked or body[-1] - body[0] >= len(body) else ()
    return [at for at, (before, y) in pairs if y in marked or y > before + 1]


def _is_figure(text: str) -> bool:
    return not is_year(text) if is_amount(text) else _LONG_NUMBER.search(text) is not None and not has_year(text)


def _may_be_header(grid: CellGrid, y: int) -> bool:
    texts = grid.texts
    last = texts[grid.row_starts[y + 1] - 1]
    if grid.filled_counts[y] < 2 or (is_amount(last) and not is_year(last)):
        return False
    cells = grid.filled[y]
    # Most rows of words are passed over here: nothing sets them off.
    if grid.filled_counts[y - 1] > 1 and not (grid.is_header(cells[-1]) or grid.is_bold(cells[-1])):
        return False
    own = [texts[cell] for cell in cells]
    if any(map(_is_figure, own)) or max(map(len, own)) > 80:
        return False
    is_spanned_from_above = bool(grid.spans) and any(0 <= cell < grid.row_starts[y] for cell in grid.rows[y])
    return not is_spanned_from_above and any(map(str.isalnum, own[-1])) and not total_labels(own[:1])
