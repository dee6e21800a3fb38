"""The rows and cells of a table that is built from ARIA roles."""

from .dom import Element

CELLS = "[role=cell i],[role=gridcell i],[role=columnheader i],[role=rowheader i],tr[role=row i]>:is(td,th)"
PRESENTATION = "table:is([role=presentation i],[role=none i])"
# A grid's rows may be laid out by presentation tables, which are no tables of their own.
_OWNERS = f"table:not({PRESENTATION}),[role=table i],[role=grid i],[role=treegrid i]"


def number_in(element: Element, attribute: str) -> int | None:
    value = (element.attr(attribute) or "").strip()
    return int(value) if value.isdecimal() and len(value) < 10 else None


class AriaRows:
    """A grid that scrolls reuses its row elements out of order, and sets its pinned columns in rows of their own."""

    def __init__(self, table: Element) -> None:
        self.rows = [row for row in table.select("[role=row i]") if row.closest(_OWNERS) is table]
        self._pieces: dict[Element, list[Element]] = {}
        indexes = [number_in(row, "aria-rowindex") or 0 for row in self.rows]
        if all(indexes):
            by_index: dict[int, list[Element]] = {}
            for index, row in zip(indexes, self.rows, strict=True):
                by_index.setdefault(index, []).append(row)
            groups = [by_index[index] for index in sorted(by_index)]
            if all(len(group) == 1 or _have_own_columns(group) for group in groups):
                self._pieces = {group[0]: group for group in groups}
                self.rows = [*self._pieces]

    def cells_of(self, row: Element) -> list[Element]:
        cells = [cell for piece in self._pieces.get(row, [row]) for cell in _cells(piece)]
        columns = {cell: number_in(cell, "aria-colindex") or 0 for cell in cells}
        return sorted(cells, key=columns.__getitem__) if all(columns.values()) else cells


def _cells(row: Element) -> list[Element]:
    return [cell for cell in row.select(CELLS) if cell.closest("[role=row i]") is row]


def _have_own_columns(rows: list[Element]) -> bool:
    columns = [number_in(cell, "aria-colindex") for row in rows for cell in _cells(row)]
    return all(columns) and len(set(columns)) == len(columns)
