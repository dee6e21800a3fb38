"""The output side shared by `extract`, `mine` and `find`."""

import argparse
import sys
from collections.abc import Callable

from ..convention.table import Table
from ..formats.json import table_json
from ..sources.source import Source
from .console import COULD_NOT_RUN, FINE, PAGES_HAVE_ERRORS, complain, say
from .pages import PageRun

# A page's tables, and advice for when there are none.
Found = tuple[list[Table], str]


def add_output_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--format", choices=["json"])


def write_tables(
    arguments: argparse.Namespace,
    job: Callable[[Source], Found],
    check_columns: Callable[[list[str]], None] | None = None,
) -> int:
    """Run `job` over the named pages, write its tables as the options ask, and return the exit status."""
    run = PageRun(arguments)
    tables: list[Table] = []
    advice = ""
    for found, why in run.results(job):
        tables += found
        advice = why
    if check_columns:
        check_columns([column.name for table in tables for column in table.columns])
    sys.stdout.write('{"tables": [\n' + ",\n".join(map(table_json, tables)) + "\n]}\n")
    for table in tables:
        for problem in table.problems:
            say(f"{table.source}:{problem.line}:{problem.column}: {problem.severity}: {problem.message}")
    if run.failed:
        return COULD_NOT_RUN
    if not tables:
        complain(f"no table found; {advice}")
    has_errors = any(problem.severity == "error" for table in tables for problem in table.problems)
    return PAGES_HAVE_ERRORS if has_errors or not tables else FINE
