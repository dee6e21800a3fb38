"""The links in a table's cells."""

from itertools import compress, count

from ...convention.model.table import Annotation, Column
from ...page.dom import Element
from ...page.grid import Grid
from ...page.rich import all_printed
from .source_columns import SourceColumn


def attach_links(grid: Grid, links: list[Element], sources: list[SourceColumn], columns: list[Column]) -> None:
    """Put each link's address in the annotation of the value that it stands in."""
    by_cell: dict[int, tuple[str, ...]] = {}
    resolve = grid.page.resolve
    for cell, link in zip(grid.cells_holding(links), links, strict=True):
        href = link.attr("href")
        if href and cell is not None and href != "#" and not href.startswith("javascript:"):
            by_cell[cell] = (*by_cell[cell], resolve(href)) if cell in by_cell else (resolve(href),)
    for source, column in zip(sources, columns, strict=True):
        found = list(map(by_cell.get, source.cells))
        rows = list(compress(count(), found))
        height, annotations = len(column.body.values), column.body.annotations
        for row, text, own in zip(
            rows, all_printed([*compress(source.texts, found)]), filter(None, found), strict=True
        ):
            if row >= height:
                row, annotations = row - height, column.summary.annotations
            if row in annotations:
                annotations[row].links = own
            else:
                annotations[row] = Annotation(text, (), (), None, None, own)
