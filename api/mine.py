"""`kootable.mine`."""

from collections.abc import Mapping

from ..convention.model.table import Table
from ..extractor.options import Options
from ..extractor.records.mine import mine_tables
from ..sources.inputs import PageInput, page_of, sources_of


def mine(
    source: PageInput,
    *,
    region: int | None = None,
    render: bool = False,
    locale: str | None = None,
    types: Mapping[str, str] | None = None,
    encoding: str | None = None,
) -> list[Table]:
    """The repeated records of a page: a typed table for each region, the main one first.

    `source` is HTML as `str` or `bytes`, a `Path`, an open file, or what `fetch` returns. The other arguments are
    the options of `kootable mine`; `types` maps a column's name to a datatype.
    """
    options = Options(locale=locale, types=types)
    pages = (page_of(each, render=render) for each in sources_of(source, encoding))
    tables = [table for page in pages for table in mine_tables(page, options, region, is_rendered=render)]
    options.require_columns(column.name for table in tables for column in table.columns)
    return tables
