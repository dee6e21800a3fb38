"""A page's repeated records as tables, the main one first."""

from itertools import islice

from ...convention.table import Table
from ...page.document import Page
from ...page.errors import KootableError
from ..options import Options
from .containment import nest_by_containment
from .regions import data_regions
from .tabulate import Tabulator
from .tree import tag_tree


def mine_tables(page: Page, options: Options, region: int | None = None, *, is_rendered: bool = False) -> list[Table]:
    """A table for each region, or only for the one at this index."""
    if region is not None and region < 0:
        raise KootableError(f"--region {region}: give an index from 0, which is the page's main region")
    if is_rendered:
        nest_by_containment(page)
    regions = enumerate(data_regions(tag_tree(page.root, page.hidden)))
    tabulator = Tabulator(page, options)
    wanted = regions if region is None else islice(regions, region, region + 1)
    return [tabulator.table(found, index) for index, found in wanted]
