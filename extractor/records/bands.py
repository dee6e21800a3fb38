"""Non-contiguous records: a row of names above a row of prices, each record a column of such a *band*."""

from collections.abc import Sequence

from .cuts import K
from .likeness import ALIKE, distance, template
from .places import places_of
from .twigs import LINE, Record, Twig

# A row's cells by their places.
Row = dict[int, Twig]


def banded_records(rows: Sequence[Twig]) -> list[Record]:
    """The records of rows that form one band, or several alike; none if they do not.

    A band's rows line up, and each row's cells are like one another and unlike those of the other rows.
    """
    if rows[0].tag == LINE:
        return []
    bands: list[list[Row]] = []
    strangers = 0
    for row in rows:
        # The last band may be down to one record.
        is_odd_last = bool(bands) and row.tag == "tr" and len(row.kids) == 1
        cells = row.kids if is_odd_last else row.core.kids
        if (is_odd_last or _is_uniform(cells)) and (places := places_of(cells)):
            placed = dict(zip(places, cells, strict=True))
            if not (bands and _continues(bands[-1], placed)):
                bands.append([])
            bands[-1].append(placed)
        elif (strangers := strangers + 1) * 3 > len(rows):
            return []
    bands = [band for band in bands if len(band) == len(bands[0]) > 1 and _are_alike(band, bands[0])]
    if sum(map(len, bands)) * 3 < len(rows) * 2:
        return []
    return [[row[place] for row in band if place in row] for band in bands for place in sorted(set().union(*band))]


def _continues(band: Sequence[Row], row: Row) -> bool:
    # A cell or so may be empty, but the rows must mostly line up.
    lines_up = len(row.keys() & band[0].keys()) * 3 > len(row.keys() | band[0].keys()) * 2
    return lines_up and len(band) < K and all(_shape(row) != _shape(above) for above in band)


def _shape(row: Row) -> str:
    return next(iter(row.values())).shape


def _is_uniform(cells: Sequence[Twig]) -> bool:
    if len(cells) < 2 or not cells[0].is_block or cells[0].tag in ("th", LINE) or cells[0].fields > 4:
        return False
    first = cells[0]
    # Two blocks side by side are more often the halves of one record, unless they are table cells.
    return (len(cells) > 2 or first.tag == "td") and all(
        distance(first.shape, cell.shape) < ALIKE and template(cell) == template(first) for cell in cells[1:]
    )


def _are_alike(band: Sequence[Row], other: Sequence[Row]) -> bool:
    return all(distance(_shape(row), _shape(twin)) <= ALIKE for row, twin in zip(band, other, strict=True))
