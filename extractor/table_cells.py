"""For `mine` and `find`, which come upon a table's cells in the page: what the table's reading makes of them."""

from functools import cached_property

from ..page.document import TABLES, Page
from ..page.dom import Element, Node
from ..support.errors import LimitError
from .options import Options
from .tables.reading import Reading, Readings


class PageTables:
    """A page's tables, none of which is read until it is met."""

    def __init__(self, page: Page, options: Options) -> None:
        self._page, self._options = page, options

    def around(self, node: Node) -> Reading | None:
        """The reading of the nearest table that is or holds the node."""
        table = node.closest(TABLES)
        return None if table is None else self._readings.get(table)

    @cached_property
    def _readings(self) -> dict[Element, Reading]:
        try:
            return Readings(self._page, self._options).by_element
        except LimitError:
            return {}  # tables that nest so deep are a layout with tags left open, whose text is still worth reading


def value_cells(reading: Reading) -> list[list[Element]]:
    """For each column of the read table, the cell behind each value: the records', then the summary rows'."""
    table, cell_at = reading.table, reading.typed.element_at
    rows = range(table.height + table.summary_height)
    return [[cell_at(position, row) for row in rows] for position in range(len(table.columns))]
