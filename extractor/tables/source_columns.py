"""The cells that make up each column of the result, wherever the page has put them."""

from collections.abc import Sequence

from ...convention.datatypes.declarations import Declaration
from ...convention.measures.units import is_currency
from ...page.grid import EMPTY, Grid
from ...page.rich import RAISE
from .html_grid import HtmlGrid
from .split_figures import are_parts_of_figures, is_accounts_sign
from .stated_headers import column_headers, with_group_headers


class SourceColumn:
    """One column of the result: its header cells, and a cell for each record and then for each summary row.

    `xs` are the grid columns that it draws on; a turned table's columns run along rows and have none.
    """

    def __init__(self, grid: Grid, header: Sequence[int], cells: Sequence[int], xs: Sequence[int] = ()) -> None:
        self.header = [cell for cell in dict.fromkeys(header) if grid.texts[cell]]
        self.cells, self.xs = cells, list(xs)
        self.last_cells = cells  # those of the last of `xs`
        self.texts = grid.texts_of(cells)
        self.declaration: Declaration | None = None
        self.stub = False
        self.has_signs_apart = False  # as accounts set `$` and `%`, in cells of their own
        self.spanned: Sequence[int] = ()  # the rows in which it repeats the cell on its left
        # The title that each cell held beside its value, as in "Weight: 12 kg".
        self.title: str | None = None


def source_columns(
    grid: Grid, header: list[int], rows: list[int], declared: list[Declaration | None]
) -> list[SourceColumn]:
    """The grid's columns, less spacers, and with figures that are split across cells put together again."""
    sources: list[SourceColumn] = []
    waiting: list[SourceColumn] = []
    headers = column_headers(grid, header, rows)
    for x, cells in enumerate(grid.columns(rows)):
        if x < 2 and not all(grid.texts_of(cells[:20])) and grid.has("[scope=rowgroup i]"):
            cells = with_group_headers(grid, [*cells], rows)
        source = SourceColumn(grid, headers[x], cells, [x])
        source.declaration = declared[x] if x < len(declared) else None
        if source.declaration or any(source.texts):
            if sources and _belong_together(grid, sources[-1], source):
                _join(sources[-1], source)
            else:
                sources.append(source)
        elif source.header:
            waiting.append(source)
    # A column with no values is kept only for a header that no other column has.
    shown = {cell for source in sources for cell in source.header}
    for source in waiting:
        if source.header[-1] not in shown:
            shown.update(source.header)
            sources.append(source)
    return sorted(sources, key=lambda source: source.xs[0]) if waiting else sources


def _belong_together(grid: Grid, left: SourceColumn, right: SourceColumn) -> bool:
    if left.header and right.header and left.header[-1] not in right.header and right.header[-1] not in left.header:
        return False
    shared = False
    for before, after, first, second in zip(left.cells, right.cells, left.texts, right.texts, strict=True):
        if first and second:
            if before != after and not is_accounts_sign(first, second):
                is_one_column = bool(left.header) and left.header == right.header
                return is_one_column and are_parts_of_figures(left.texts, right.texts, grid.cells[before])
            shared = True
    return shared or (bool(left.header) and left.header == right.header and not right.declaration)


def _join(left: SourceColumn, right: SourceColumn) -> None:
    cells = list(left.cells)
    for row, (cell, text) in enumerate(zip(right.cells, right.texts, strict=True)):
        if text and cell not in (cells[row], left.last_cells[row]):
            if not left.texts[row] or is_currency(left.texts[row]):
                cells[row] = cell
            left.has_signs_apart |= (
                bool(left.texts[row]) and text[0] != RAISE and is_accounts_sign(left.texts[row], text)
            )
            left.texts[row] += text
    left.cells, left.last_cells = cells, right.cells
    left.xs += right.xs
    left.header = sorted({*left.header, *right.header})
    left.declaration = left.declaration or right.declaration


def transposed_columns(
    grid: HtmlGrid, rows: list[int], groups: list[tuple[int, ...]], stubs: int
) -> list[SourceColumn]:
    """A column for each key of a key-value sheet."""
    pairs = _label_value_pairs(grid, rows) if stubs == 1 else None
    if pairs is not None:
        return [
            SourceColumn(grid.table, [*(groups[position] if groups else ()), label], [value])
            for position, row in enumerate(pairs)
            for label, value in row
        ]
    distinct = dict.fromkeys(zip(*(grid.rows[y][stubs:] for y in rows), strict=True))
    records = [cells for cells in distinct if any(grid.texts[cell] for cell in cells)] or [(EMPTY,) * len(rows)]
    return [
        SourceColumn(
            grid.table,
            [*(groups[position] if groups else ()), *grid.rows[y][:stubs]],
            [cells[position] for cells in records],
        )
        for position, y in enumerate(rows)
    ]


def _label_value_pairs(grid: HtmlGrid, rows: list[int]) -> list[list[tuple[int, int]]] | None:
    """Each row's keys and values, if the sheet sets several pairs side by side."""
    found = []
    for y in rows:
        cells = [cell for cell in dict.fromkeys(grid.rows[y]) if cell != EMPTY]
        pairs: list[tuple[int, int]] = []
        while cells:
            label = cells.pop(0)
            if not grid.texts[label]:
                continue
            if (pairs and not grid.is_label(label)) or (cells and grid.texts[cells[0]] and grid.is_label(cells[0])):
                return None
            pairs.append((label, cells.pop(0) if cells else EMPTY))
        found.append(pairs)
    return found if any(len(pairs) > 1 for pairs in found) else None
