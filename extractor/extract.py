"""Choosing a page's tables, and saying why when there are none."""

from typing import TYPE_CHECKING

from ..convention.table import Table
from ..page.document import Page
from ..page.errors import KootableError
from ..page.text import printed
from ..page.wording import counted
from .options import Options
from .tables.reading import Reading, Readings

if TYPE_CHECKING:
    from .contracts.contract import Contract


class SchemaMismatchError(KootableError):
    """A table has changed in a way that cannot be absorbed. The message has a line for each change."""


def extract_tables(page: Page, options: Options, contract: "Contract | None" = None) -> list[Table]:
    """The tables that the options choose, or the one that a contract describes."""
    if contract:
        from .contracts.check import held_table

        with Readings(page, options) as readings:
            tables = [held_table(readings, contract)]
    else:
        tables = _chosen_tables(page, options)
    if options.units:
        from ..convention.reshape import with_units

        tables = [with_units(table, options.units) for table in tables]
    return tables


def _chosen_tables(page: Page, options: Options) -> list[Table]:
    with Readings(page, options) as readings:
        tables = [reading.table for reading in readings if is_wanted(reading, reading.index, options)]
    first_index = len(page.tables)
    for comment, lines_before in page.commented() if options.comments else ():
        with Readings(comment, options) as readings:
            wanted = [reading for reading in readings if is_wanted(reading, first_index + reading.index, options)]
            tables += [_moved(reading.table, first_index, lines_before) for reading in wanted]
        first_index += len(comment.tables)
    return tables


def is_wanted(reading: Reading, index: int, options: Options) -> bool:
    if options.table is not None:
        if options.table not in (index, f"#{reading.element.attr('id')}"):
            return False
    elif not (options.all or reading.is_data):
        return False
    if options.match is None:
        return True
    return (
        " ".join(options.match.casefold().split())
        in printed(f"{reading.own_caption}\0{reading.grid.all_text}").casefold()
    )


def _moved(table: Table, tables_before: int, lines_before: int) -> Table:
    """A table from a comment, numbered after the page's own and placed on the page's lines."""
    table.index += tables_before
    table.parent = None if table.parent is None else table.parent + tables_before
    table.line += lines_before
    for problem in table.problems:
        problem.line += lines_before
    return table


def why_no_table(page: Page, options: Options) -> str:
    if not page.content.strip():
        return "the page is empty"
    count = len(page.tables)
    has = f"the page has {counted(count, 'table')}"
    if not options.comments and page.commented():
        return "there are tables inside HTML comments, which --comments reads"
    if count and options.table is not None:
        return f"{has}, but not {options.table}; indexes start at 0"
    if count and options.match is not None:
        return f"{has}, but no {'' if options.all else 'data '}table contains {options.match!r}"
    if count:
        return f"{has} used for layout, which --all lists"
    return "`kootable mine` finds repeated records that are not in a table"
