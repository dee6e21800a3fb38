"""A page's tables, as the options or a schema ask for them."""

from typing import TYPE_CHECKING

from ..convention.model.table import Table
from ..page.document import Page
from .options import Options
from .selection import wanted_tables
from .tables.reading import Readings

if TYPE_CHECKING:
    from .contracts.contract import Contract


def extract_tables(page: Page, options: Options, contract: "Contract | None" = None) -> list[Table]:
    """The tables that the options choose, or the one that a contract describes."""
    if contract:
        from .contracts.check import held_table

        with Readings(page, options) as readings:
            tables = [held_table(readings, contract)]
    else:
        tables = _chosen_tables(page, options)
    if options.apply_scale:
        from ..convention.reshaping.convert import with_scales_applied

        tables = [*map(with_scales_applied, tables)]
    if options.units:
        from ..convention.reshaping.convert import with_units

        tables = [with_units(table, options.units) for table in tables]
    return tables


def _chosen_tables(page: Page, options: Options) -> list[Table]:
    with Readings(page, options) as readings:
        tables = [reading.table for reading in wanted_tables(readings, options)]
    first_index = readings.count
    for comment, lines_before in page.commented() if options.comments else ():
        with Readings(comment, options) as readings:
            wanted = wanted_tables(readings, options, first_index)
            tables += [_moved(reading.table, first_index, lines_before) for reading in wanted]
        first_index += readings.count
    return tables


def _moved(table: Table, tables_before: int, lines_before: int) -> Table:
    """A table from a comment, numbered after the page's own and placed on the page's lines."""
    table.index += tables_before
    table.parent = None if table.parent is None else table.parent + tables_before
    table.line += lines_before
    for problem in table.problems:
        problem.line += lines_before
    return table
