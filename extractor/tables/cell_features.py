"""What cells look like to a reader who has not yet decided what they mean."""

from functools import lru_cache

from ...convention.measures.statements import stated_measure
from ...convention.notes.legend import MISSING_SIGNS
from ...page.grid import EMPTY, Grid
from ...page.text import printed
from ...support.patterns import pattern

_AMOUNT = pattern(
    r"[<>≤≥~≈±(（\[$€£¥￥+\-−–△▲ ]{0,4}(?:[\d.,，．]*+(?<=\d)|[\d,]++\.)"
    r"(?:[\d\s.,:%％‰/±×+\-−–~～;()（）\[\]*†‡\x02\x03]|to\b)*+"
    r"(?:[^\W\d]{1,3}|[°℃][CF]?)?[\W\d]*+"
)
_YEAR = pattern(r"(?:FY ?)?(?:1[89]|20)\d\d(?: ?(?:[-–/]|to) ?(?:\d\d){1,2})?[年년]?[度末]?(?:\W.{0,4})?")
_BOLD = 'b,strong,h1,h2,h3,h4,h5,h6,[style*="bold" i],[style*="weight:7"],[style*="weight: 7"]'


@lru_cache(maxsize=16384)
def _is_amount(text: str) -> bool:
    return _AMOUNT.fullmatch(text) is not None


def is_amount(text: str) -> bool:
    """Whether a text is mostly a number: `12`, `(4.5%)`, `3 ± 1`, `20 kg`."""
    return len(text) < 60 and not text[:1].isalpha() and (text.replace(".", "", 1).isdecimal() or _is_amount(text))


def is_year(text: str) -> bool:
    return len(text) < 20 and _YEAR.fullmatch(text) is not None


def is_words(text: str) -> bool:
    return text not in MISSING_SIGNS and not is_amount(text) and any(map(str.isalnum, text))


def filled(grid: Grid, y: int) -> list[int]:
    """The cells that start in row `y` and have text."""
    return grid.filled[y]


def colspan(grid: Grid, cell: int) -> int:
    return grid.spans[cell][1] if cell in grid.spans else 1


def is_bold(grid: Grid, cell: int) -> bool:
    if cell == EMPTY:
        return False
    element = grid.cells[cell]
    if element.matches(_BOLD) or (type(element.parent) is type(element) and element.parent.matches(_BOLD)):
        return True
    # A bold word in a plain sentence does not count.
    bold = element.select_one(_BOLD)
    return bold is not None and 3 * len(bold.text.strip()) >= len(grid.texts[cell])


def is_set_apart(grid: Grid, cell: int, other: int) -> bool:
    """Whether `cell` is a `th`, or bold, and `other` is not."""
    return (grid.is_header(cell) and not grid.is_header(other)) or (is_bold(grid, cell) and not is_bold(grid, other))


def spans_table(grid: Grid, y: int) -> bool:
    """Whether row `y` is one cell with text, across all or nearly all of the table."""
    cells = filled(grid, y)
    if len(cells) != 1 or grid.width < 2:
        return False
    row = grid.rows[y]
    covered = row.count(cells[0])
    is_alone = not any(grid.texts[cell] for cell in row if cell != cells[0])
    return is_alone and covered > 1 and (covered == grid.width or (row[0] == cells[0] and 2 * covered > grid.width))


def is_unit_line(grid: Grid, y: int) -> bool:
    """Whether row `y` says only what the figures are in: `(in millions)`."""
    cells = filled(grid, y)
    if len(cells) != 1 or grid.spans.get(cells[0], (1, 1))[0] != 1:
        return False
    text = grid.texts[cells[0]]
    return (
        len(text) < 150 and text.startswith(("(", "（", "単位", "单位", "단위")) and bool(stated_measure(printed(text)))
    )
