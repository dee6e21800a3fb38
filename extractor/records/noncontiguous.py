"""Non-contiguous records: a row of names above a row of prices, each record a column of such a group of rows."""

from collections.abc import Sequence

from .generalised_nodes import MAX_SIBLINGS
from .nodes import LINE, Record, TagNode, places_of
from .similarity import ALIKE, distance, signature

# A row's cells by their places.
Row = dict[int, TagNode]


def noncontiguous_records(rows: Sequence[TagNode]) -> list[Record]:
    """The records of rows that form one group, or several alike; none if they do not.

    A group's rows line up, and each row's cells are like one another and unlike those of the other rows.
    """
    if rows[0].tag == LINE:
        return []
    groups: list[list[Row]] = []
    other_rows = 0
    for row in rows:
        # The last group may be down to one record.
        is_odd_last = bool(groups) and row.tag == "tr" and len(row.children) == 1
        cells = row.children if is_odd_last else row.innermost.children
        if (is_odd_last or _is_uniform(cells)) and (places := places_of(cells)):
            placed = dict(zip(places, cells, strict=True))
            if not (groups and _continues(groups[-1], placed)):
                groups.append([])
            groups[-1].append(placed)
        elif (other_rows := other_rows + 1) * 3 > len(rows):
            return []
    groups = [group for group in groups if len(group) == len(groups[0]) > 1 and _are_alike(group, groups[0])]
    if sum(map(len, groups)) * 3 < len(rows) * 2:
        return []
    return [[row[place] for row in group if place in row] for group in groups for place in sorted(set().union(*group))]


def _continues(group: Sequence[Row], row: Row) -> bool:
    # A cell or so may be empty, but the rows must mostly line up.
    lines_up = len(row.keys() & group[0].keys()) * 3 > len(row.keys() | group[0].keys()) * 2
    return lines_up and len(group) < MAX_SIBLINGS and all(_shape(row) != _shape(above) for above in group)


def _shape(row: Row) -> str:
    return next(iter(row.values())).shape


def _is_uniform(cells: Sequence[TagNode]) -> bool:
    if len(cells) < 2 or not cells[0].is_block or cells[0].tag in ("th", LINE) or cells[0].field_count > 4:
        return False
    first = cells[0]
    # Two blocks side by side are more often the halves of one record, unless they are table cells.
    return (len(cells) > 2 or first.tag == "td") and all(
        distance(first.shape, cell.shape) < ALIKE and signature(cell) == signature(first) for cell in cells[1:]
    )


def _are_alike(group: Sequence[Row], other: Sequence[Row]) -> bool:
    return all(
        distance(_shape(row), _shape(counterpart)) <= ALIKE for row, counterpart in zip(group, other, strict=True)
    )
