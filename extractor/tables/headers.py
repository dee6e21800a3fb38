"""How many rows head a table that has no `thead`."""

import re
from collections.abc import Sequence
from copy import copy
from itertools import pairwise, takewhile

from ...convention.measures.statements import stated_measure
from ...convention.notes.legend import MISSING_SIGNS
from ...page.grid import EMPTY, Grid
from ...page.text import printed
from ...support.patterns import pattern
from .cell_features import (
    colspan,
    filled,
    is_amount,
    is_bold,
    is_set_apart,
    is_unit_line,
    is_words,
    is_year,
    spans_table,
)

_MOST_ROWS = 8
_SAMPLE = 24
_WIDEST_SAMPLE = 60
# Parts of a number that accounts set in cells of their own.
_SIGNS = frozenset("$€£¥)")
_PLAIN_NUMBER = pattern(r"[-−($]*+[\d.,]++[)%]?")
# Words that say what a column holds, and are hardly ever a value.
_COLUMN_WORD = pattern(
    r"^(?:name|item|key|term|type|field|option|parameter|property|value|description|meaning|definition|details|remarks?"
    r"|comments?|role|title|status|category|country|capital|city|location|address|language|author|purpose|function"
    r"|action|result|example|explanation|answer|wert|beschreibung|bedeutung|valeur|valor|descripción|название|наименование|значение|описание)$"
    r"|(?:名称|项目|項目|事项|区分|内容|摘要|说明|説明|备注|備考|释义|关系|항목|구분|내용|설명)$",
    re.I,
)


def count_header_rows(grid: Grid, rows: list[int]) -> tuple[int, str]:
    """How many of the non-blank `rows` are titles and headers, and on what evidence."""
    rows = rows[: _MOST_ROWS + _SAMPLE]
    if len(rows) < 2 or grid.width < 2:
        is_header = bool(rows) and _is_marked(grid, rows[0]) and not (len(rows) > 1 and _is_marked(grid, rows[1]))
        return (1, "its cells are th") if is_header else (0, "no row looks like a header")
    grid = _without_margin(grid, rows)
    titles = len(list(takewhile(lambda y: spans_table(grid, y) or is_unit_line(grid, y), rows[:-1][:3])))
    evidence = _heads_columns(grid, rows[titles], rows[titles + 1 :])
    if evidence is None:
        is_title = titles and spans_table(grid, rows[0])
        return (1, "a title row") if is_title else (0, "the first row is like the others")
    count = titles + 1
    while count < min(len(rows) - 1, _MOST_ROWS) and _continues(
        grid, rows[titles:count], rows[count], rows[count + 1 :]
    ):
        count += 1
    return count, evidence


def _without_margin(grid: Grid, rows: list[int]) -> Grid:
    """The top of the grid without the empty columns that indent it."""
    margin = min(next((x for x, cell in enumerate(grid.rows[y]) if grid.texts[cell]), grid.width) for y in rows)
    if not 0 < margin < grid.width - 1:
        return grid
    trimmed = copy(grid)
    trimmed.rows, trimmed.width = [row[margin:] for row in grid.rows[: rows[-1] + 1]], grid.width - margin
    return trimmed


def _beside_corner(grid: Grid, y: int) -> list[int]:
    """The row's own cells with text, less the one in the first column."""
    cells = filled(grid, y)
    return cells[1:_WIDEST_SAMPLE] if cells and cells[0] == grid.rows[y][0] else cells[:_WIDEST_SAMPLE]


def _has_values(grid: Grid, cells: list[int]) -> bool:
    texts = [text for cell in cells if (text := grid.texts[cell]) not in _SIGNS]
    return 2 * sum(_is_value(text) or text in MISSING_SIGNS for text in texts) > len(texts)


def _is_marked(grid: Grid, y: int) -> bool:
    return all(map(grid.is_header, _beside_corner(grid, y) or filled(grid, y)))


def _is_bold(grid: Grid, y: int) -> bool:
    cells = _beside_corner(grid, y)[:8]
    return bool(cells) and 4 * sum(is_bold(grid, cell) for cell in cells) >= 3 * len(cells)


def _is_unit(text: str) -> bool:
    return len(text) < 40 and not text[0].isdigit() and stated_measure(printed(text)) is not None


def is_unit_row(grid: Grid, y: int) -> bool:
    """Whether row `y` has no label, and only units."""
    cells = filled(grid, y)
    return cells[0] != grid.rows[y][0] and all(_is_unit(grid.texts[cell]) for cell in cells[:_WIDEST_SAMPLE])


def _is_value(text: str) -> bool:
    return is_amount(text) and not is_year(text)


def _compare(grid: Grid, y: int, below: list[int]) -> tuple[int, int, int]:
    """Among the columns of numbers beside the first: how many have a label in row `y`, and how many a number too.

    The third count is of the other columns that have text in the row.
    """
    labels = numbers = others = 0
    texts, row = grid.texts, grid.rows[y]
    for cell in _beside_corner(grid, y):
        x = row.index(cell)
        slots = range(x, min(x + colspan(grid, cell), grid.width, x + 4))
        under = [
            t
            for z in below[-12:]
            for at in slots
            if (t := texts[grid.rows[z][at]]) not in MISSING_SIGNS and len(t) > 1 - t.isdigit()
        ]
        amounts = [text for text in under if is_amount(text)]
        if under and 3 * len(amounts) >= 2 * len(under):
            is_label = not is_amount(texts[cell]) or (is_year(texts[cell]) and not all(map(is_year, amounts)))
            labels += is_label and texts[cell] not in MISSING_SIGNS
            numbers += not is_label
        else:
            others += 1
    return labels, numbers, others


def _heads_columns(grid: Grid, y: int, below: list[int]) -> str | None:
    """Why row `y` is a header of the rows below it; None if it is one of them."""
    cells, texts = filled(grid, y), grid.texts
    data = [z for z in below if len(filled(grid, z)) > 1] or below
    if _is_marked(grid, y) and _beside_corner(grid, y) and not (data and all(_is_marked(grid, z) for z in data)):
        return "its cells are th"
    if not below:
        return None
    if _is_bold(grid, y) and not all(_is_bold(grid, z) for z in data[-4:]):
        return "its cells are bold"
    corner = grid.rows[y][0]
    has_keys = all(texts[grid.rows[z][0]].endswith((":", "：")) for z in (y, data[0]))
    if has_keys or cells == [corner]:
        return None
    if corner == grid.rows[below[0]][0] and _divides_groups(grid, grid.rows[y], grid.rows[below[0]]):
        return "it groups the columns of the next row"
    labels, numbers, _ = _compare(grid, y, data)
    if grid.is_header(corner) and texts[corner]:
        return None  # the author marked row headers, and no others
    if (
        grid.width == 2
        and all(is_set_apart(grid, *grid.rows[z]) for z in (y, *data[:3]))
        and not _all_numbers(grid, data)
    ):
        return None
    if not texts[corner] and any(texts[grid.rows[z][0]] for z in data) and _beside_corner(grid, y):
        return "it leaves the corner above the row labels empty"
    if labels > numbers and (grid.width > 2 or _all_amounts(grid, data)):
        return "it has words above columns of numbers"
    if is_words(texts[corner]) and len(cells) > 2 and all(is_year(texts[cell]) for cell in cells[1:]):
        return "its cells are years"
    if len(cells) > 1 and _is_styled_apart(grid, y, data) and not _comes_again(grid, y, data):
        return "it is styled unlike the rows below"
    if numbers > labels:
        return "its numbers are a scale" if is_words(texts[corner]) and _is_scale(grid, y) else None
    if _resembles(grid, y, data):
        return None
    if len(cells) > 2:
        return "it is the first row, and has only short labels"
    # Two columns of words are as often keys and values, with no header at all.
    return "it names the two columns" if len(cells) == 2 and _names_columns(grid, y, data) else None


def _names_columns(grid: Grid, y: int, below: list[int]) -> bool:
    first, last = (grid.texts[cell] for cell in filled(grid, y))
    if _COLUMN_WORD.search(last) and (_COLUMN_WORD.search(first) or len(last) < 12):
        return True
    if len(below) < 3:
        return False
    keys, values = ([grid.texts[filled(grid, z)[at]] for z in below] for at in (0, -1))
    if not any(map(str.isdigit, first)) and all(key[0].isdigit() for key in keys):
        return True
    is_category = 3 * len(set(values)) <= 2 * len(values)
    return (
        len(last) < 16
        and not any(map(str.isdigit, last))
        and (is_category or min(map(len, values)) > 2 * len(last) + 4)
    )


def _all_amounts(grid: Grid, rows: list[int]) -> bool:
    return not any(is_words(grid.texts[grid.rows[y][-1]]) for y in rows)


def _all_numbers(grid: Grid, rows: list[int]) -> bool:
    return len(rows) > 2 and all(_PLAIN_NUMBER.fullmatch(grid.texts[grid.rows[y][-1]]) for y in rows)


def _style(grid: Grid, y: int) -> tuple[str | None, ...]:
    row, cell = grid.row_elements[y], grid.cells[filled(grid, y)[-1]]
    styles = (element.attr("style") or "" for element in (row, cell))
    backgrounds = (style.partition("background")[2].partition(";")[0] for style in styles)
    return (row.attr("bgcolor"), cell.attr("bgcolor"), row.attr("class"), cell.attr("class"), *backgrounds)


def _is_styled_apart(grid: Grid, y: int, below: list[int]) -> bool:
    styles = [_style(grid, z) for z in below[:6]]
    own = _style(grid, y)
    # Rows that are all styled differently, or striped, say nothing.
    return (
        len(below) > 1
        and any(own)
        and own not in styles
        and len(set(styles)) < max(len(styles), 2)
        and "first" not in str(own)
    )


def _is_scale(grid: Grid, y: int) -> bool:
    """Whether the row counts up in even steps, as hours, days or grades do."""
    texts = [grid.texts[cell] for cell in _beside_corner(grid, y)]
    numbers = [int(text) for text in texts if text.isascii() and text.isdigit() and len(text) < 6]
    steps = {after - before for before, after in pairwise(numbers)}
    return len(numbers) > 3 and len(steps) == 1 and min(steps) > 0


def _comes_again(grid: Grid, y: int, below: list[int]) -> bool:
    """Whether one of the row's texts recurs in its own column, as a header's would not."""
    texts = grid.texts
    own = [texts[cell] for cell in grid.rows[y]]
    others = [row for row in map(grid.rows.__getitem__, below) if [texts[cell] for cell in row] != own]
    return any(
        texts[cell] and any(row[x] != cell and texts[row[x]] == texts[cell] for row in others)
        for x, cell in enumerate(grid.rows[y][:_WIDEST_SAMPLE])
    )


def _resembles(grid: Grid, y: int, below: list[int]) -> bool:
    """Whether a row of words gives itself away as a record."""
    texts, row = grid.texts, grid.rows[y]
    if any(len(texts[cell]) > 70 for cell in row) or _is_value(texts[row[0]]):
        return True
    if _comes_again(grid, y, below):
        return True
    with_digits = [sum(any(map(str.isdigit, texts[cell])) for cell in filled(grid, z)) for z in (y, below[0])]
    if 2 * min(with_digits) > len(filled(grid, y)):
        return True
    if is_bold(grid, row[0]) and all(is_bold(grid, grid.rows[z][0]) for z in below[:3]):
        return True

    def linked(z: int) -> list[bool]:
        return [cell != EMPTY and grid.cells[cell].select_one("a[href]") is not None for cell in grid.rows[z][:8]]

    return any(linked(y)) and linked(y) == linked(below[0])


def _continues(grid: Grid, header: list[int], y: int, below: list[int]) -> bool:
    """Whether row `y` is a further level of the header."""
    texts, above, row = grid.texts, grid.rows[header[-1]], grid.rows[y]
    cells = _beside_corner(grid, y)
    if not cells or spans_table(grid, y):
        return False
    if len(cells) == 1 and row[0] != above[0] and row[1] == row[-1] and not _is_unit(texts[cells[0]]):
        return False  # a section label over the values
    data = [z for z in below if len(filled(grid, z)) > 1] or below
    has_values = _has_values(grid, cells)
    corner = texts[row[0]] if row[0] != above[0] else ""
    if any(cell == over and texts[cell] for cell, over in zip(row, above, strict=True)) or (
        row[0] == above[0] != EMPTY
    ):
        return not (has_values and corner) and (len(cells) > 1 or not corner)
    if _is_marked(grid, header[-1]) and not all(_is_marked(grid, z) for z in data):
        if _is_marked(grid, y):
            return not (has_values and corner) or _divides_groups(grid, above, row)
        return is_unit_row(grid, y)
    is_alike = _is_bold(grid, y) and not all(_is_bold(grid, z) for z in data[-4:])
    if has_values:
        has_no_label = not corner and any(texts[grid.rows[z][0]] for z in data)
        are_ranges = is_alike and not any(_PLAIN_NUMBER.fullmatch(texts[cell]) for cell in cells)
        return (has_no_label and is_alike) or ((has_no_label or are_ranges) and _divides_groups(grid, above, row))
    labels, numbers, others = _compare(grid, y, data)
    if _is_bold(grid, header[-1]) and not is_alike and corner:
        return _divides_groups(grid, above, row) and labels > others
    if _divides_groups(grid, above, row):
        return is_alike or numbers == 0 or labels > numbers
    is_open = not corner or not any(texts[grid.rows[z][0]] for z in header)
    return (is_alike and numbers == 0) or (is_open and labels > numbers + others)


def _divides_groups(grid: Grid, above: Sequence[int], row: Sequence[int]) -> bool:
    """Whether a header above, other than the corner, spans several of this row's texts."""
    under: dict[int, set[int]] = {}
    for over, cell in zip(above, row, strict=True):
        if over in grid.spans and over != above[0] and grid.texts[over] and grid.texts[cell] not in MISSING_SIGNS:
            under.setdefault(over, set()).add(cell)
    return any(len(cells) > 1 for cells in under.values())
