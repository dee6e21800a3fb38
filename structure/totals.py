"""Total rows that stand among the records: the words that label them, and the sums that prove them."""

from bisect import bisect
from collections.abc import Sequence
from decimal import Decimal
from functools import cache
from typing import Literal, TypeAlias

from ..convention.measures.sums import last_digit, runs_adding_up
from ..convention.model.table import NUMBERS, Column
from ..page.rich import SEPARATOR
from ..spec.vocabulary import words
from .grid import CellGrid

# A `named` total is one such as "Total assets". The word for a `mean` is also an ordinary label, such as "Media".
Label: TypeAlias = Literal["total", "subtotal", "average", "mean", "named"]
_WORDED: tuple[Label, ...] = ("total", "subtotal", "average", "mean")
_LONGEST_LABEL = 70
# How far a subtotal may reach, so that a table full of them is still checked in linear time.
_MOST_CHECKED = 500


def labelled_totals(grid: CellGrid, body: list[int]) -> dict[int, Label]:
    """The body rows whose first text names a total or an average."""
    if len(body) < 2 or grid.width < 2:
        return {}
    texts, starts = grid.texts, grid.row_starts
    firsts = [texts[starts[y]] or next(filter(None, texts[starts[y] : starts[y + 1]]), "") for y in body]
    found = {body[at]: label for at, label in total_labels(firsts).items()}
    # In a table of totals, they are the records.
    return found if 2 * len(found) <= len(body) else {}


def total_labels(texts: list[str]) -> dict[int, Label]:
    """The texts that name a total or an average, by position."""
    joined = _squeezed(SEPARATOR.join(texts))
    found: dict[int, Label] = {}
    # Most tables have none of the words, and are spared a look at each row.
    if present := [*filter(joined.__contains__, _labels())]:
        for at, (text, squeezed) in enumerate(zip(texts, joined.split(SEPARATOR), strict=True)):
            if any(map(squeezed.__contains__, present)) and (label := _label_of(text)):
                found[at] = label
    return found


def is_plain_total(grid: CellGrid, y: int) -> bool:
    """Whether a row is labelled just `Total`, and not as a subtotal or the total of something."""
    return _label_of(grid.texts[grid.filled[y][0]]) == "total"


def _squeezed(text: str) -> str:
    """`Sub-total` and `合 計` as the language files have them."""
    return text.lower().replace(" ", "").replace("-", "")


@cache
def _labels() -> dict[str, Label]:
    return {_squeezed(word): label for label in reversed(_WORDED) for word in words(f"totals.{label}")}


def _label_of(text: str) -> Label | None:
    if len(text) > _LONGEST_LABEL:
        return None
    text = text.lower().rstrip(":：*")
    if label := _labels().get(_squeezed(text)):
        return label
    for word in (*words("totals.total"), *words("totals.subtotal")):
        opens = text.startswith(word) and not text[len(word)].isalnum()
        # Scripts without capitals need no space before the word; but one character is too often part of another.
        closes = text.endswith(word) and len(word) > 1 and not text[-len(word) - 1].islower()
        if opens or closes:
            return "named"
    return None


def proven_totals(
    grid: CellGrid, labelled: dict[int, Label], records: list[int], summary: list[int], columns: Sequence[Column]
) -> set[int]:
    """Those of the labelled rows that add up, or that close the table and look the part.

    `columns` hold the values of the grid rows `records` and `summary`. `Total` is also an oil company, and `Total
    protein` a measurement.
    """
    numeric = [column for column in columns if column.type in NUMBERS and not column.stub]

    def is_proven(y: int, position: int) -> bool:
        closes = y > records[-1] and labelled[y] != "named"
        if labelled[y] == "average":
            return closes
        if labelled[y] == "mean":
            return closes and any(_is_mean(column, position) for column in numeric)
        label = grid.filled[y][0]
        above = grid.rows[records[-1]][grid.rows[y].index(label)]
        looks_the_part = not numeric or label in grid.spans or grid.is_set_apart(label, above)
        return (closes and looks_the_part) or _adds_up(y, position, records, numeric, closes)

    return {y for position, y in enumerate(summary) if y in labelled and is_proven(y, position)}


def doubtful_totals(labelled: dict[int, Label], proven: set[int]) -> list[int]:
    """The rows that plainly say they are totals, and are kept as records."""
    return [y for y, label in labelled.items() if label in ("total", "subtotal") and y not in proven]


def _is_mean(column: Column, position: int) -> bool:
    mean = column.summary.values[position]
    values = [value for value in column.body.values if isinstance(value, int | Decimal)]
    if not isinstance(mean, int | Decimal) or len(set(values)) < 2:
        return False
    return 2 * abs(Decimal(sum(values)) / len(values) - mean) <= last_digit(mean)


def _adds_up(y: int, position: int, records: list[int], columns: Sequence[Column], closes: bool) -> bool:
    """Whether row `y`, summary row `position` of the columns, is in any of them the sum of the `records` beside it."""
    split = bisect(records, y)
    reach = len(records) if closes or not split else _MOST_CHECKED
    for column in columns:
        total, values = column.summary.values[position], column.body.values
        for run in (values[max(split - reach, 0) : split][::-1], values[split : split + reach]):
            if any(count > 1 or len(values) == 1 for count in runs_adding_up(total, run)):
                return True
    return False
