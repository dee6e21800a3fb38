"""How many leading columns label a table's rows."""

from collections.abc import Sequence
from itertools import pairwise, takewhile

from ..convention.datatypes.declarations import Declaration
from ..convention.datatypes.recognition import is_amount, is_measurement, is_number, is_year
from ..convention.measures.statements import header_measure
from ..convention.notes.legend import MISSING_SIGNS
from ..page.rich import printed
from .grid import EMPTY, CellGrid
from .judgement import Judgement
from .roles import Roles
from .texts import is_words, mostly

_SAMPLE = 40
_MOST_COLUMNS = 12


class _Candidate:
    """The column at `level` among the `columns` that have text, each a sample of its cells by its place in the grid."""

    def __init__(self, grid: CellGrid, roles: Roles, columns: dict[int, list[int]], level: int) -> None:
        self.grid, self.header, self.level = grid, roles.header, level
        self.xs, self.columns = [*columns], [*columns.values()]
        self.x, self.texts = self.xs[level], self._texts(level)

    def _texts(self, level: int) -> list[str]:
        return [text for cell in self.columns[level] if (text := self.grid.texts[cell]) not in MISSING_SIGNS]

    def holds_measurements(self) -> bool:
        return mostly(lambda text: not text[0].isalpha() and is_measurement(text), self.texts)

    def holds_counts(self) -> bool:
        """Numbers that are no years, and that come again out of order or have a unit."""
        texts = self.texts
        if not all(map(is_number, texts)) or all(map(is_year, texts)):
            return False
        is_ranking = texts == sorted(texts, key=lambda text: (len(text), text))
        has_unit = any(header_measure([printed(self.grid.text_at(y, self.x)) for y in self.header]))
        return has_unit or (len(set(texts)) < len(texts) and not is_ranking)

    def holds_labels(self) -> bool:
        return mostly(lambda text: is_words(text) or is_year(text), self.texts) or self._holds_classes()

    def _holds_classes(self) -> bool:
        """Amounts such as `100 m` or `5 mg` that come again under each label on their left, which spans them."""
        left = self.columns[self.level - 1]
        are_amounts = all(text[-1].isalpha() for text in self.texts)
        return are_amounts and len(set(self.texts)) < len(self.texts) and len(set(left)) < len(left)

    def shares_header(self) -> bool:
        lowest = self.grid.rows[self.header[-1]] if self.header else None
        return lowest is not None and lowest[self.x] == lowest[self.xs[self.level - 1]]

    def lacks_header(self) -> bool:
        return bool(self.header) and not any(self.grid.text_at(y, self.x) for y in self.header)

    def shares_labels(self) -> bool:
        left, own = self.columns[self.level - 1 : self.level + 1]
        return 0 < 2 * sum(cell == other for cell, other in zip(left, own, strict=True)) <= len(own)

    def tells_rows_apart(self) -> bool:
        """Whether rows that have the same labels on its left differ in it. An empty label is the one above."""
        labels = [_filled_down([self.grid.texts[cell] for cell in cells]) for cells in self.columns[: self.level + 1]]
        return len({*zip(*labels[:-1], strict=True)}) < len({*zip(*labels, strict=True)})

    def precedes_numbers(self) -> bool:
        after = range(self.level + 1, len(self.columns))
        texts = [text for level in after for text in self._texts(level)]
        return 2 * sum(map(is_amount, texts)) >= len(texts) > 0

    def precedes_groups(self) -> bool:
        """Whether it is among the few before the first group of columns, in a header of several levels."""
        top = self.grid.rows[self.header[0]][:6] if len(self.header) > 1 else ()
        return self.x < next((x for x, (cell, after) in enumerate(pairwise(top)) if cell == after), 0)

    def is_deep(self) -> bool:
        return self.level > 2


# Whether the first column labels the rows.
IS_STUB = Judgement(
    {
        "the first column holds measurements": (-1, _Candidate.holds_measurements),
        "the first column holds counts": (-1, _Candidate.holds_counts),
    },
    bias=1,
    otherwise="the first column labels the rows",
)
# Whether the column beside a stub is a further level of it. The weights were chosen against labelled tables.
IS_FURTHER_STUB = Judgement(
    {
        "one header spans them": (5, _Candidate.shares_header),
        "the last has no header of its own": (5, _Candidate.lacks_header),
        "some labels span them": (4, _Candidate.shares_labels),
        "it takes them all to tell the rows apart": (3, _Candidate.tells_rows_apart),
        "they precede the groups of columns": (3, _Candidate.precedes_groups),
        "numbers follow them": (2, _Candidate.precedes_numbers),
        "three columns label the rows already": (-1, _Candidate.is_deep),
    },
    bias=-4,
)


def count_stub_columns(
    grid: CellGrid, roles: Roles, declared: Sequence[Declaration | None] = (), xs: Sequence[int] | None = None
) -> tuple[int, str]:
    """The number of grid columns, spacers included, and the evidence. With `xs`, only those columns are looked at."""
    rows = [grid.rows[y] for y in _sample(roles.body)]
    columns = {x: [row[x] for row in rows] for x in (xs or range(grid.width))[:_MOST_COLUMNS]}
    by_class = len([*takewhile(lambda found: found and found.name == "stub", declared[: grid.width])])
    by_tag = len([*takewhile(lambda cells: _are_headers(grid, cells), columns.values())])
    if by_class and by_class < by_tag and not xs:  # a row header may span into the values beside it
        own = [cell for left, cell in zip(columns[by_class - 1], columns[by_class], strict=True) if cell != left]
        by_tag = by_tag if _are_headers(grid, own) else by_class
    if by_class and by_class >= by_tag:
        return by_class, "declared as datatype-stub"
    if by_tag and (by_tag < grid.width or any(declared)):
        return by_tag, "their cells are th"
    if any(declared):
        return 0, "none is declared"
    used = {x: cells for x, cells in columns.items() if _has_own_text(grid, cells, columns.get(x - 1))}
    if len(used) < 2:
        return 0, "there is only one column"
    is_stub, evidence = IS_STUB(_Candidate(grid, roles, used, 0))
    if not is_stub:
        return 0, evidence
    xs = [*used]
    last = xs[0]
    for level in range(1, len(xs) - 1):
        column = _Candidate(grid, roles, used, level)
        is_stub, why = IS_FURTHER_STUB(column) if column.holds_labels() else (False, "")
        if not is_stub:
            break
        last, evidence = column.x, why
    return last + 1, evidence


def _filled_down(texts: list[str]) -> list[str]:
    above = ""
    return [above := text or above for text in texts]


def _sample(rows: list[int]) -> list[int]:
    """Runs of rows from all over a long table: only neighbours show that labels repeat."""
    if len(rows) <= 2 * _SAMPLE:
        return rows
    return [y for start in range(0, len(rows), len(rows) // 4 + 1) for y in rows[start : start + _SAMPLE // 4]]


def _are_headers(grid: CellGrid, cells: list[int]) -> bool:
    written = [cell for cell in cells if grid.texts[cell]] or [cell for cell in cells if cell != EMPTY]
    return 2 * sum(map(grid.is_header, written)) > len(written)


def _has_own_text(grid: CellGrid, cells: list[int], left: list[int] | None) -> bool:
    return any(grid.texts[cell] and not (left and left[row] == cell) for row, cell in enumerate(cells))
