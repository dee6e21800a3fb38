"""From data to compliant HTML: the two steps of `generate`."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from ..convention.model.profiles import PROFILES
from ..convention.model.table import Table
from ..convention.notes.legend import NOTE_KINDS
from ..convention.reshaping.convert import with_columns
from ..convention.writing.document import document
from ..convention.writing.escaping import safe_link
from ..convention.writing.markup import Markup
from ..convention.writing.patterns import pattern_types, with_pattern
from ..convention.writing.printer import Printer
from ..convention.writing.templates import LOOP, blank_body, jinja_template
from ..formats.readers.amend import marks_in
from ..formats.readers.data import Data, ReadOptions, Series, path_of
from ..formats.readers.to_table import require_names, table_of
from ..page.source import Source
from ..structure.totals import total_labels
from ..support.errors import KootableError
from ..support.globs import for_column
from ..support.locales import require_locale
from ..support.wording import option
from .read import read_file, read_object

Pairs = Mapping[str, str] | Iterable[tuple[str, str]]


def _pairs(given: Pairs | None) -> list[tuple[str, str]]:
    return list(given.items() if isinstance(given, Mapping) else given or ())


def read_tables(
    data: Any,
    columns: Pairs | None,
    types: Mapping[str, str] | None,
    notes: Pairs | None,
    warn: Callable[[str], None],
    **reading: Any,
) -> list[Table]:
    """The tables to write. Each has a caption, and a problem for each value that breaks its declared type."""
    named, notes = _pairs(columns), _pairs(notes)
    for kind, _ in notes:
        if kind not in NOTE_KINDS:
            raise KootableError(f"{option('notes')} {kind}: the kinds of note are {', '.join(NOTE_KINDS)}")
    _check_columns(named, has_data=data is not None, has_header=reading.get("header_rows") != 0)
    types = {name: kind for name, kind in named if kind} | dict(types or {})
    options = ReadOptions(warn=warn, notes=notes, types=types, names=[name for name, _ in named], **reading)
    if data is None:
        tables = [_blank_table(options)]
    else:
        tables = read_file(data.read(), data.name, options) if isinstance(data, Source) else read_object(data, options)
    for table in tables:
        if not (table.caption or "").strip():
            which = f"table {table.index}" if len(tables) > 1 else "the table"
            choose = f"choose it with {option('table')} and " if len(tables) > 1 else ""
            advice = f"{choose}say what it shows with {option('caption', 'TEXT')}"
            raise KootableError(f"{table.source}: {which} needs a caption; {advice}")
        for message in _warnings(table):
            warn(f"{table.source}: {message}")
    return tables


def _check_columns(named: list[tuple[str, str]], *, has_data: bool, has_header: bool) -> None:
    if len(dict(named)) < len(named):
        raise KootableError(f"{option('columns')}: two columns have one name; tell them apart, as in '2024 / Yield'")
    if not has_data and not named:
        example = option("columns", {"NAME": "TYPE"})
        raise KootableError(f"give a data file, or a {example} for each column of a blank table")
    if has_data and named and has_header:
        raise KootableError(
            f"{option('columns')} is for a blank table, or a file with {option('header_rows', 0)}; "
            f"to set a type, use {option('types')}"
        )


def _blank_table(options: ReadOptions) -> Table:
    data = Data("the blank table", [Series(path_of(name), []) for name in options.names])
    data.stubs = 0
    return table_of(data, options)


def _warnings(table: Table) -> Iterator[str]:
    legend = Printer(table, None).legend
    marks = sorted({mark for column in table.columns for mark in marks_in(column)})
    if unexplained := [mark for mark in marks if not legend.accounts_for(mark)]:
        example = option("notes", {"legend": f"{unexplained[0]} TEXT"})
        yield f"no note explains {', '.join(unexplained[:10])}; add one with {example}"
    for position, column in enumerate(table.columns, 1):
        links = (link for annotation in column.body.annotations.values() for link in annotation.links)
        if unsafe := sum(safe_link(link) is None for link in links):
            yield f"column {column.name!r} loses {unsafe} of its links: only http, https, mailto and relative are safe"
        if not column.path:
            yield f"column {position} has no header, so screen readers get {column.name!r}; name it in the data"


def _with_patterns(table: Table, show: Mapping[str, str], language: str) -> Table:
    """A glob passes over the columns that its pattern is not for."""
    columns = []
    for column in table.columns:
        pattern = for_column(show, column.name)
        if pattern is not None and column.name not in show and column.type not in pattern_types(pattern):
            pattern = None
        columns.append(column if pattern is None else with_pattern(column, pattern, language))
    return with_columns(table, columns)


def write_html(
    tables: list[Table],
    *,
    is_blank: bool,
    page: bool,
    jinja: bool,
    profile: str,
    lang: str | None,
    show: Mapping[str, str] | None,
) -> str:
    if profile not in PROFILES:
        raise KootableError(f"unknown profile {profile!r}; use one of {', '.join(PROFILES)}")
    if lang is not None:
        require_locale(lang)
    language = lang.replace("_", "-") if lang else None
    markup = Markup(paper=profile == "paper", language=language, is_in_page=page, totals_among=total_labels)
    if show and (jinja or is_blank):
        raise KootableError(f"{option('show')} is for data; a template prints the values that it is given")
    if show:
        require_names(show, [column.name for table in tables for column in table.columns], tables[0].source, "show")
        tables = [_with_patterns(table, show, language or "en") for table in tables]
    if jinja and len(tables) > 1:
        raise KootableError(f"{option('jinja', True)} is for one table; choose it with {option('table')}")
    body = [LOOP] if jinja else blank_body(tables[0].columns) if is_blank else None
    html = document(tables, markup, body=body) if page else "".join(markup.table(t, body=body) for t in tables)
    return jinja_template(html, tables[0].columns) if jinja else html
