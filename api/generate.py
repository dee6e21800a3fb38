"""`kootable.generate`."""

import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from os import PathLike, fspath
from pathlib import Path
from typing import Any

from ..convention.model.profiles import PROFILES
from ..convention.model.table import Table
from ..convention.notes.legend import NOTE_KINDS
from ..convention.writing.document import document
from ..convention.writing.escaping import safe_link
from ..convention.writing.markup import Markup
from ..convention.writing.printing import Printer
from ..convention.writing.templates import LOOP, blank_body, jinja_template
from ..formats.readers.amend import marks_in
from ..formats.readers.data import Data, ReadOptions, Series, path_of
from ..formats.readers.read import read_file, read_object
from ..formats.readers.to_table import table_of
from ..sources.source import Source
from ..support.errors import KootableError
from ..support.locales import require_locale

Pairs = Mapping[str, str] | Iterable[tuple[str, str]]


def generate(
    data: Any = None,
    *,
    caption: str | None = None,
    columns: Pairs | None = None,
    types: Mapping[str, str] | None = None,
    notes: Pairs | None = None,
    page: bool = False,
    jinja: bool = False,
    profile: str = "koo",
    lang: str | None = None,
    table: int | str | None = None,
    locale: str | None = None,
    encoding: str | None = None,
    delimiter: str | None = None,
    header_rows: int | None = None,
    stub_columns: int | None = None,
    summary_rows: int | None = None,
) -> str:
    """A compliant HTML table, or with `page` a whole document.

    `data` is a `Path` or an open file (CSV, TSV, XLSX, Parquet, JSON), a pandas or polars frame, an Arrow table, a
    list of dicts, or what `extract` returns. With no data, `columns` maps the names of a blank table to datatypes.
    `notes` maps kinds to texts, or lists such pairs. The other arguments are the options of `kootable generate`.
    What the command would print as a warning is a `UserWarning`.
    """
    messages: list[str] = []
    reading = {"table": table, "locale": locale, "encoding": encoding, "delimiter": delimiter}
    counts = {"header_rows": header_rows, "stub_columns": stub_columns, "summary_rows": summary_rows}
    tables = read_tables(data, columns, types, notes, messages.append, caption=caption, **reading, **counts)
    html = write_html(tables, is_blank=data is None, page=page, jinja=jinja, profile=profile, lang=lang)
    for message in (*messages, *(problem.message for each in tables for problem in each.problems)):
        warnings.warn(message, stacklevel=2)
    return html


def _pairs(given: Pairs | None) -> list[tuple[str, str]]:
    return list(given.items() if isinstance(given, Mapping) else given or ())


def read_tables(
    data: Any,
    columns: Pairs | None,
    types: Mapping[str, str] | None,
    notes: Pairs | None,
    warn: Callable[[str], None],
    **options: Any,
) -> list[Table]:
    """The tables to write. Each has a caption, and a problem for each value that breaks its declared type."""
    named, notes = _pairs(columns), _pairs(notes)
    for kind, _ in notes:
        if kind not in NOTE_KINDS:
            raise KootableError(f"--note {kind}: the kinds of note are {', '.join(NOTE_KINDS)}")
    if len(dict(named)) < len(named):
        raise KootableError("--column: two columns have one name; tell them apart, as in '2024 / Yield'")
    if data is None and not named:
        raise KootableError("give a data file, or a --column NAME=TYPE for each column of a blank table")
    if data is not None and named and options.get("header_rows") != 0:
        raise KootableError("--column is for a blank table, or a file with --header-rows 0; to set a type, use --type")
    types = {name: kind for name, kind in named if kind} | dict(types or {})
    choices = ReadOptions(warn=warn, notes=notes, types=types, names=[name for name, _ in named], **options)
    tables = [_blank_table(choices)] if data is None else _read(data, choices)
    for table in tables:
        if not (table.caption or "").strip():
            which = f"table {table.index}" if len(tables) > 1 else "the table"
            how = "choose it with --table and " * (len(tables) > 1)
            raise KootableError(f"{table.source}: {which} needs a caption; {how}say what it shows with --caption TEXT")
        for message in _doubts(table):
            warn(f"{table.source}: {message}")
    return tables


def _blank_table(choices: ReadOptions) -> Table:
    data = Data("the blank table", [Series(path_of(name), []) for name in choices.names])
    data.stubs = 0
    return table_of(data, choices)


def _read(data: Any, choices: ReadOptions) -> list[Table]:
    if isinstance(data, PathLike):
        data = Source(fspath(data), path=Path(data))
    elif hasattr(data, "read") and not hasattr(data, "columns") and not isinstance(data, Source):
        data = Source(str(getattr(data, "name", "<data>")), content=data.read())
    elif isinstance(data, str) and "\n" not in data.strip() and not data.lstrip().startswith(("[", "{", "<")):
        # Text is never a name to open, so a server can pass a visitor's text safely.
        raise KootableError(f"a str is read as the data itself; to read a file, pass pathlib.Path({data[:200]!r})")
    elif isinstance(data, str | bytes):
        data = Source("<data>", content=data)
    return read_file(data.read(), data.name, choices) if isinstance(data, Source) else read_object(data, choices)


def _doubts(table: Table) -> Iterator[str]:
    legend = Printer(table, None).legend
    marks = sorted({mark for column in table.columns for mark in marks_in(column)})
    if unexplained := [mark for mark in marks if not legend.accounts_for(mark)]:
        yield f"no note explains {', '.join(unexplained[:10])}; add one with --note 'legend={unexplained[0]} TEXT'"
    for position, column in enumerate(table.columns, 1):
        links = (link for annotation in column.body.annotations.values() for link in annotation.links)
        if unsafe := sum(safe_link(link) is None for link in links):
            yield f"column {column.name!r} loses {unsafe} of its links: only http, https, mailto and relative are safe"
        if not column.path:
            yield f"column {position} has no header, so screen readers get {column.name!r}; name it in the data"


def write_html(tables: list[Table], *, is_blank: bool, page: bool, jinja: bool, profile: str, lang: str | None) -> str:
    if profile not in PROFILES:
        raise KootableError(f"unknown profile {profile!r}; use one of {', '.join(PROFILES)}")
    if lang is not None:
        require_locale(lang)
    language = lang.replace("_", "-") if lang else "en" if page else None
    markup = Markup(paper=profile == "paper", language=language, names_language=not page)
    if jinja and len(tables) > 1:
        raise KootableError("--jinja is for one table; choose it with --table")
    body = [LOOP] if jinja else blank_body(tables[0].columns) if is_blank else None
    html = document(tables, markup, body=body) if page else "".join(markup.table(t, body=body) for t in tables)
    return jinja_template(html, tables[0].columns) if jinja else html
