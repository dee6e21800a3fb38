"""Total rows that stand among the records."""

from collections.abc import Sequence

from ...convention.model.table import NUMBERS, Column
from ...page.grid import Grid
from ...structure.totals import adds_up, total_labels
from .cell_features import filled, is_set_apart


def labelled_totals(grid: Grid, body: list[int]) -> dict[int, str]:
    """The body rows whose first text names a total or an average, with which: total, average or named."""
    if len(body) < 2 or grid.width < 2:
        return {}
    texts, starts = grid.texts, grid.row_starts
    labels = [texts[starts[y]] or next(filter(None, texts[starts[y] : starts[y + 1]]), "") for y in body]
    return {body[position]: label for position, label in total_labels(labels).items() if filled(grid, body[position])}


def proven_totals(
    grid: Grid, labelled: dict[int, str], records: list[int], summary: list[int], columns: Sequence[Column]
) -> set[int]:
    """Those of the labelled rows that add up, or that close the table and look the part.

    `Total` is also an oil company, and `Total protein` a measurement.
    """
    numeric = [column for column in columns if column.type in NUMBERS and not column.stub]

    def is_proven(y: int, position: int) -> bool:
        closes = y > records[-1] and labelled[y] != "named"
        if labelled[y] == "average":
            return closes
        label = filled(grid, y)[0]
        above = grid.rows[records[-1]][grid.rows[y].index(label)]
        looks_the_part = not numeric or label in grid.spans or is_set_apart(grid, label, above)
        return (closes and looks_the_part) or adds_up(y, position, records, numeric, closes)

    return {y for position, y in enumerate(summary) if y in labelled and is_proven(y, position)}
