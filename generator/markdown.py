"""Markdown tables as data. They are read as `extract` reads them, and keep their cells' texts."""

from bisect import bisect
from copy import copy

from ..convention.model.table import Table
from ..convention.writing.display import DisplayedTable, displayed, keep_typed_texts, with_places
from ..extractor.options import Options
from ..extractor.tables.reading import Reading, Readings
from ..formats.readers.addresses import link_addresses
from ..formats.readers.amend import amended
from ..formats.readers.data import ReadOptions, path_of
from ..formats.readers.to_table import require_names
from ..page.markdown import markdown_page
from ..page.source import Source
from ..support.errors import KootableError


def read_markdown(text: str, source: str, options: ReadOptions) -> list[Table]:
    page = markdown_page(text, Source(source))
    reading = Options(locale=options.locale, header_rows=options.header_rows, stub_columns=options.stub_columns)
    reading.types = options.types
    with Readings(page, reading) as readings:
        tables: list[Table] = [_displayed(each, options.mark) for each in readings]
    if not tables:
        flaws = page.markdown.flaws_in(None) if page.markdown else []
        if flaws:
            raise KootableError(f"{source}:{flaws[0].position[0]}: {flaws[0].message}")
        raise KootableError(f"{source}: there is no table in it; a Markdown table has |---| under its header")
    require_names(options.types, [column.name for table in tables for column in table.columns], source)
    typed = copy(options)
    typed.types = {}
    chosen = amended(tables, typed)
    problems = {table.index: table.problems for table in tables}
    for table in chosen:
        table.problems = [problem for problem in problems[table.index] if problem.severity == "error"]
        for problem in problems[table.index]:
            problem.message = f"{source}:{problem.line}: {problem.message}"
            if problem.severity != "error":
                options.warn(problem.message)
    return chosen


def _displayed(reading: Reading, mark: str) -> DisplayedTable:
    typed = reading.typed
    table = with_places(reading.table, [bisect(typed.records, y) for y in typed.summary])
    columns = [displayed(column) for column in table.columns]
    table.columns = [*columns]
    for column, source in zip(columns, typed.sources, strict=True):
        link_addresses(column)
        column.path = [level for header in column.path for level in path_of(header)]
        column.is_inferred = not column.declared
        if not reading.roles.unit_rows:  # which are not published
            body, summary = source.texts[: typed.height], source.texts[typed.height :]
            keep_typed_texts(column, body, summary, mark, may_round=bool(reading.stated))
    return table
