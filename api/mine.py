"""`kootable.mine`."""

from collections.abc import Mapping

from ..convention.model.table import Table
from ..extractor.options import Options
from ..extractor.records.mine import mine_tables
from ..sources.given import PageInput, page_of, sources_of
from ..sources.source import Source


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
    tables = [table for each in sources_of(source) for table in mine_source(options, region, render, encoding, each)]
    options.require_columns(column.name for table in tables for column in table.columns)
    return tables


def mine_source(
    options: Options, region: int | None, render: bool, encoding: str | None, source: Source
) -> list[Table]:
    return mine_tables(page_of(source, encoding, render=render), options, region, is_rendered=render)
