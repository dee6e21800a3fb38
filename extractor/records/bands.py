"""Non-contiguous records: a row of names above a row of prices, each record a column of such a *band*."""

from collections.abc import Sequence

from .likeness import ALIKE, distance, template
from .tree import LINE, Record, Twig


def banded_records(rows: Sequence[Twig]) -> list[Record]:
    """The records of rows that form one band, or several alike; none if they do not.

    A band's rows are equally long, and each row's cells are like one another and unlike those of the other rows.
    """
    if rows[0].tag == LINE:
        return []
    bands: list[list[Sequence[Twig]]] = []
    strangers = 0
    for row in rows:
        band = bands[-1] if bands else []
        is_odd_last = bool(bands) and row.tag == "tr" and len(row.kids) == 1
        cells = row.kids if is_odd_last else row.core.kids
        if not (is_odd_last or _is_uniform(cells)):
            strangers += 1
            if strangers * 3 > len(rows):
                return []
        elif band and len(cells) == len(band[0]) and all(cells[0].shape != above[0].shape for above in band[:10]):
            band.append(cells)
        else:
            bands.append([cells])
    bands = [band for band in bands if len(band) == len(bands[0]) > 1 and _are_alike(band, bands[0])]
    if sum(map(len, bands)) * 3 < len(rows) * 2:
        return []
    return [record for band in bands for record in zip(*band, strict=True)]


def _is_uniform(cells: Sequence[Twig]) -> bool:
    if len(cells) < 2 or not cells[0].is_block or cells[0].tag in ("th", LINE) or cells[0].fields > 4:
        return False
    first = cells[0]
    # Two blocks side by side are more often the halves of one record, unless they are table cells.
    return (len(cells) > 2 or first.tag == "td") and all(
        distance(first.shape, cell.shape) < ALIKE and template(cell) == template(first) for cell in cells[1:]
    )


def _are_alike(band: Sequence[Sequence[Twig]], other: Sequence[Sequence[Twig]]) -> bool:
    return all(distance(row[0].shape, twin[0].shape) <= ALIKE for row, twin in zip(band, other, strict=True))
