"""`kootable.extract`."""

from collections.abc import Mapping

from ..convention.table import Table
from ..extractor.extract import extract_tables
from ..extractor.options import Options
from ..sources.given import Given, sources_of


def extract(
    source: Given,
    *,
    table: int | str | None = None,
    match: str | None = None,
    all: bool = False,
    hidden: bool = False,
    comments: bool = False,
    locale: str | None = None,
    header_rows: int | None = None,
    stub_columns: int | None = None,
    types: Mapping[str, str] | None = None,
    units: Mapping[str, str] | None = None,
    encoding: str | None = None,
) -> list[Table]:
    """The data tables of a page, with every value typed.

    `source` is HTML as `str` or `bytes`, a `Path`, an open file, or what `fetch` returns. The other arguments are
    the options of `kootable extract`; `types` and `units` map a column's name to a datatype or a unit.
    """
    options = Options(
        table=table,
        match=match,
        all=all,
        hidden=hidden,
        comments=comments,
        locale=locale,
        header_rows=header_rows,
        stub_columns=stub_columns,
        types=types,
        units=units,
    )
    tables = [found for each in sources_of(source) for found in extract_tables(each.page(encoding), options)]
    options.require_columns(column.name for found in tables for column in found.columns)
    return tables
