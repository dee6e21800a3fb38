"""A page's repeated records as tables, the main one first."""

from itertools import islice

from ...convention.model.table import Table
from ...page.document import Page
from ...support.errors import KootableError
from ...support.wording import option
from ..options import Options
from ..table_cells import PageTables
from .containment import nest_by_containment
from .selection import data_regions
from .tabulate import Tabulator
from .tag_tree import tag_tree


def mine_tables(page: Page, options: Options, region: int | None = None, *, is_rendered: bool = False) -> list[Table]:
    """A table for each region, or only for the one at this index."""
    if region is not None and region < 0:
        raise KootableError(f"{option('region', region)}: give an index from 0, which is the page's main region")
    if is_rendered:
        nest_by_containment(page)
    regions = data_regions(tag_tree(page), PageTables(page, options))
    tables = (Tabulator(each, page, options).table() for each in regions)
    tables = (table for table in tables if table.columns)  # zero-width spaces repeat too, but make no column
    wanted = list(tables if region is None else islice(tables, region, region + 1))
    for index, table in enumerate(wanted, region or 0):
        table.index = index
    return wanted


def with_nested(tables: list[Table]) -> list[Table]:
    """The tables, then those in their cells, numbered on from them: the long form only names a cell's table."""
    listed = list(tables)
    for holder in listed:
        for column in holder.columns:
            for inner in column.body.values:
                if isinstance(inner, Table):
                    inner.source, inner.line, inner.parent = holder.source, holder.line, holder.index
                    inner.index = listed[-1].index + 1
                    listed.append(inner)
    return listed
