"""A page's repeated records as tables, the main one first."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from os import PathLike
from pathlib import Path

from ...convention.model.table import Table
from ...page.document import Page
from ...page.rich import tidy
from ...support.errors import KootableError
from ...support.wording import option
from ..options import Options
from ..table_cells import PageTables
from .containment import nest_by_containment
from .css import outermost, require_selector, shown
from .nodes import TagNode
from .selection import data_regions, selected_regions
from .tabulate import PageRegion, Tabulator
from .tag_tree import tag_tree
from .template import Template


@dataclass(frozen=True)
class MineOptions:
    """What a user may ask of `mine`. `read` says how columns are typed."""

    read: Options
    region: int | None = None
    select: str | None = None
    template: Template | None = None
    is_rendered: bool = False


def mine_options(
    read: Options,
    region: int | None,
    select: str | None,
    template: str | PathLike[str] | None,
    save_template: str | PathLike[str] | None,
    *,
    is_rendered: bool,
) -> MineOptions:
    """The options, checked, with the template loaded."""
    if region is not None and region < 0:
        raise KootableError(f"{option('region', region)}: give an index from 0, which is the page's main region")
    if select is not None:
        require_selector(select, option("select"))
    if template is None:
        return MineOptions(read, region, select, None, is_rendered)
    for name, is_given in (("select", select is not None), ("region", region), ("save_template", save_template)):
        if is_given:
            raise KootableError(
                f"{option('template')} says what to read, so nothing is mined; leave out {option(name)}"
            )
    from .template_file import load_template

    return MineOptions(read, region, select, load_template(Path(template)), is_rendered)


def prepared(page: Page, options: MineOptions) -> Page:
    if options.is_rendered:
        nest_by_containment(page)
    return page


def regions_of(page: Page, options: MineOptions) -> Iterator[PageRegion]:
    tables = PageTables(page, options.read)
    if options.select is None:
        regions = data_regions(tag_tree(page), tables)
    else:
        regions = selected_regions(tag_tree(page, outermost(shown(page, options.select))), tables)
    return (PageRegion(page, region) for region in regions if any(map(_makes_column, chain(*region.records))))


def _makes_column(node: TagNode) -> bool:
    """Zero-width spaces repeat too, but make none."""
    text = node.raw_text()
    return not node.size or any(map(str.isalnum, text)) or any(tidy([text]))


def table_of(region: PageRegion, options: MineOptions) -> Table:
    return Tabulator([region], options.read).tables[0]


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
