"""The links in a table's cells."""

from itertools import compress, count

from ...convention.table import Annotation, Column
from ...page.dom import Element
from ...page.grid import Grid
from ...page.text import all_printed
from .lanes import Lane


def attach_links(grid: Grid, links: list[Element], lanes: list[Lane], columns: list[Column]) -> None:
    """Put each link's address in the annotation of the value that it stands in."""
    by_cell: dict[int, list[str]] = {}
    resolve = grid.page.resolve
    for link, cell in zip(links, grid.cells_holding(links), strict=True):
        href = link.attr("href")
        if cell is not None and href and href != "#" and href[:11] != "javascript:":
            by_cell.setdefault(cell, []).append(resolve(href))
    for lane, column in zip(lanes, columns, strict=True) if by_cell else ():
        rows = list(compress(count(), map(by_cell.__contains__, lane.cells)))
        height, annotations = len(column.body.values), column.body.annotations
        for row, text in zip(rows, all_printed([*map(lane.texts.__getitem__, rows)]), strict=True):
            addresses = tuple(by_cell[lane.cells[row]])
            if row >= height:
                row, annotations = row - height, column.summary.annotations
            if row in annotations:
                annotations[row].links = addresses
            else:
                annotations[row] = Annotation(text, (), (), None, None, addresses)
