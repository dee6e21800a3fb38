"""`kootable.extract`."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from ..convention.model.table import Table
from ..extractor.extract import extract_tables
from ..extractor.options import Options
from ..sources.inputs import PageInput, page_of, sources_of

if TYPE_CHECKING:
    from ..extractor.contracts.loading import SchemaGiven


def extract(
    source: PageInput,
    *,
    table: int | str | None = None,
    match: str | None = None,
    title: str | None = None,
    all: bool = False,
    hidden: bool = False,
    comments: bool = False,
    locale: str | None = None,
    header_rows: int | None = None,
    stub_columns: int | None = None,
    types: Mapping[str, str] | None = None,
    units: Mapping[str, str] | None = None,
    scales: Mapping[str, int] | None = None,
    missing: str | Iterable[str] | None = None,
    apply_scale: bool = False,
    schema: "SchemaGiven | None" = None,
    render: bool = False,
    encoding: str | None = None,
) -> list[Table]:
    """The data tables of a page, with every value typed.

    `source` is HTML as `str` or `bytes`, a `Path`, an open file, or what `fetch` returns. The other arguments are
    the options of `kootable extract`; `types`, `units` and `scales` go by a column's name, or by a glob. With a
    `schema` (its path, or what `kootable.schema` returns), a harmful change to the table raises KootableError.
    """
    options = Options(
        table=table,
        match=match,
        title=title,
        all=all,
        hidden=hidden,
        comments=comments,
        locale=locale,
        header_rows=header_rows,
        stub_columns=stub_columns,
        types=types,
        units=units,
        scales=scales,
        missing=missing,
        apply_scale=apply_scale,
    )
    contract = None
    if schema is not None:
        from ..extractor.contracts.loading import load_contract

        contract = load_contract(schema)
    pages = (page_of(each, render=render) for each in sources_of(source, encoding))
    tables = [found for page in pages for found in extract_tables(page, options, contract)]
    options.require_columns(column.name for found in tables for column in found.columns)
    return tables
