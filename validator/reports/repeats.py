"""Telling which findings repeat one another."""

from collections.abc import Hashable
from functools import lru_cache

from ...extractor.tables.reading import Reading
from ...page.dom import Element
from ...support.patterns import pattern

# A fault that stands on this many pages is shown once.
REPEATED = 3
_PARTICULARS = pattern(r"\d++|'[^']*+'|\([^)]*+\)")


@lru_cache(maxsize=1024)
def message_kind(message: str) -> str:
    """A message without its numbers, quotations and asides."""
    return _PARTICULARS.sub("", message)


def table_signature(reading: Reading | None) -> Hashable:
    """Equal for tables that one template wrote. Data tables must have the same first row, too."""
    if reading is None:
        return None
    table, grid = reading.element, reading.written
    parent = (table.parent.tag, table.parent.attr("class")) if type(table.parent) is Element else None
    first_row = tuple(grid.texts[cell] for cell in grid.own_cells(0)) if reading.is_data and grid.rows else ()
    return parent, table.attr("class"), first_row
