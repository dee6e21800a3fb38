"""`kootable.generate`."""

import warnings
from collections.abc import Mapping
from os import PathLike, fspath
from pathlib import Path
from typing import Any

from ..generator.generation import Pairs, read_tables, write_html
from ..page.source import Source
from ..support.errors import KootableError


def generate(
    data: Any = None,
    *,
    caption: str | None = None,
    columns: Pairs | None = None,
    types: Mapping[str, str] | None = None,
    show: Mapping[str, str] | None = None,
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

    `data` is a `Path` or an open file (CSV, TSV, Markdown, XLSX, Parquet, Arrow, JSON), a pandas or polars frame, an
    Arrow table, a list of dicts, or what `extract` returns. With no data, `columns` maps names to datatypes.
    `show` maps columns to CLDR patterns. `notes` maps kinds to texts, or lists such pairs. The other arguments are the
    options of `kootable generate`. What the command would print as a warning is a `UserWarning`.
    """
    messages: list[str] = []
    reading = {"table": table, "locale": locale, "encoding": encoding, "delimiter": delimiter}
    counts = {"header_rows": header_rows, "stub_columns": stub_columns, "summary_rows": summary_rows}
    reading |= {"caption": caption, "lang": lang}
    tables = read_tables(_as_source(data), columns, types, notes, messages.append, **reading, **counts)
    html = write_html(
        tables, is_blank=data is None, page=page, jinja=jinja, profile=profile, lang=lang or locale, show=show
    )
    for message in (*messages, *(problem.message for each in tables for problem in each.problems)):
        warnings.warn(message, stacklevel=2)
    return html


def _as_source(data: Any) -> Any:
    """A file or its content as a Source. Frames, tables and records stay as they are."""
    if isinstance(data, PathLike):
        return Source(fspath(data), path=Path(data))
    if hasattr(data, "read") and not hasattr(data, "columns") and not isinstance(data, Source):
        return Source(str(getattr(data, "name", "<data>")), content=data.read())
    if isinstance(data, str) and "\n" not in data.strip() and not data.lstrip().startswith(("[", "{", "<")):
        # Text is never a name to open, so a server can pass a visitor's text safely.
        raise KootableError(f"a str is read as the data itself; to read a file, pass pathlib.Path({data[:200]!r})")
    return Source("<data>", content=data) if isinstance(data, str | bytes) else data
