"""`kootable.schema`."""

from collections.abc import Iterable, Mapping
from typing import Any

from ..extractor.contracts.describe import page_schema
from ..extractor.options import Options
from ..sources.inputs import PageInput, only_source, page_of


def schema(
    source: PageInput,
    *,
    table: int | str | None = None,
    match: str | None = None,
    title: str | None = None,
    hidden: bool = False,
    locale: str | None = None,
    header_rows: int | None = None,
    stub_columns: int | None = None,
    types: Mapping[str, str] | None = None,
    scales: Mapping[str, int] | None = None,
    missing: str | Iterable[str] | None = None,
    render: bool = False,
    encoding: str | None = None,
) -> dict[str, Any]:
    """The JSON Schema of a page's one data table, or of the one that `table`, `match` or `title` chooses.

    The arguments are those of `extract`. Pass the result, or a file that holds it, to `extract` or `lint` as `schema`.
    """
    options = Options(
        table=table,
        match=match,
        title=title,
        hidden=hidden,
        locale=locale,
        header_rows=header_rows,
        stub_columns=stub_columns,
        types=types,
        scales=scales,
        missing=missing,
    )
    only = only_source(source, encoding, "a schema describes one table; give one page")
    return page_schema(page_of(only, render=render), options)
