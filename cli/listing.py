"""`extract --list`: a line for each table, to choose one by."""

import argparse
from collections.abc import Callable
from functools import partial

from ..convention.model.table import Table
from ..formats.terminal import inert
from ..page.source import Source
from ..support.errors import KootableError
from .console import COULD_NOT_RUN, FINE, PAGES_HAVE_ERRORS, complain
from .pages import PageRun
from .tables import Found

_COLUMNS_SHOWN, _LONGEST_NAME, _LONGEST_TITLE = 4, 30, 80


def _shortened(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def _line(table: Table) -> str:
    names = [_shortened(column.name, _LONGEST_NAME) for column in table.columns[:_COLUMNS_SHOWN]]
    names += ["…"] * (len(table.columns) > _COLUMNS_SHOWN)
    title = _shortened(table.title or "(no title)", _LONGEST_TITLE)
    return inert(f"{table.index:>3}  {title}  [{len(table):,} × {len(table.columns):,}]  {' | '.join(names)}")


def _listing(job: Callable[[Source], Found], source: Source) -> tuple[str, list[str], str]:
    found = job(source)
    return source.name, [*map(_line, found.tables)], found.error or found.advice


def list_tables(arguments: argparse.Namespace, job: Callable[[Source], Found]) -> int:
    """Where there may be several pages, each line starts with its page."""
    if arguments.output or arguments.format:
        raise KootableError("--list prints a line for each table, so leave out -o and --format")
    pages = PageRun(arguments)
    has_found, advice = False, ""
    for name, lines, advice in pages.results(partial(_listing, job)):  # noqa: B007
        page = "" if arguments.sources == [name] or arguments.sources == ["-"] else f"{inert(name)}: "
        has_found |= bool(lines)
        for line in lines:
            print(page + line)
    if pages.failed:
        return COULD_NOT_RUN
    if not has_found:
        complain(f"no table found; {advice}")
    return FINE if has_found else PAGES_HAVE_ERRORS
