"""The output side shared by `extract`, `mine` and `find`."""

import argparse
import os
from collections.abc import Callable, Iterator
from itertools import chain, islice
from typing import TYPE_CHECKING, Any, NamedTuple

from ..convention.model.table import Table
from ..formats.output import Output, Part
from ..formats.remarks import Remarks
from ..formats.writers import FORMATS
from ..formats.writers.base import Settings
from ..page.source import Source
from ..support.errors import KootableError
from .console import COULD_NOT_RUN, FINE, PAGES_HAVE_ERRORS, complain, say
from .pages import PageRun
from .problems import Folded, ProblemLog, folded

if TYPE_CHECKING:
    from ..formats.merging import Merges, Packed

_MOST_REMARKS, _MOST_PAGES_HELD = 12, 100


class Found(NamedTuple):
    """A page's tables. `advice` means that nothing was found, and `error` that its table was refused."""

    tables: list[Table]
    advice: str = ""
    error: str = ""
    # The page's URLs, the canonical one first.
    addresses: tuple[str, ...] = ()


def add_output_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("output")
    formats = f"{', '.join(FORMATS)} (default: by -o; else table on a terminal, json in a pipe)"
    group.add_argument("--format", choices=FORMATS, metavar="FORMAT", help=formats)
    group.add_argument("-o", "--output", metavar="PATH", help="a file, or a folder/ for a file per table")
    group.add_argument("--summary", action="store_true", help="add totals and other summary rows below the records")
    group.add_argument("--links", action="store_true", help="add a column for the links of each column that has any")
    group.add_argument("--long", action="store_true", help="one row per value, with its paths, unit and marks")
    group.add_argument("--merge", action="store_true", help="join tables that have the same columns")
    group.add_argument("--no-formula-guard", action="store_true", help="in CSV, leave text such as =1+1 as it is")
    group.add_argument("--explain", action="store_true", help="say on stderr what was decided, and why")


class _PageOutput(NamedTuple):
    """What a page gives to the run: its tables, rendered as `parts` or packed to be merged."""

    source: str
    table_count: int
    names: list[str]
    advice: str
    error: str
    problems: list[Folded]
    explanation: list[str]
    remarks: Remarks
    parts: list[Part]
    to_merge: "list[Packed]"


class _PageJob:
    """Does all that can be done for one page alone, so that the work spreads over processes."""

    def __init__(self, job: Callable[[Source], Found], output: Output, arguments: argparse.Namespace) -> None:
        self.job, self.output = job, output
        self.long, self.merge = arguments.long, arguments.merge
        self.explained_options = [*vars(arguments)] if arguments.explain else []

    def __call__(self, source: Source) -> _PageOutput:
        return self.output_of(self.job(source), source.name)

    def output_of(self, found: Found, source: str = "") -> _PageOutput:
        tables, advice, error, _ = found
        source = source or (tables[0].source if tables else "")
        names = [column.name for table in tables for column in table.columns]
        problems = [line for table in tables if table.problems for line in folded(table)]
        page = _PageOutput(source, len(tables), names, advice, error, problems, [], Remarks(), [], [])
        if self.explained_options:
            from .explain import explanation

            page.explanation.extend(line for table in tables for line in explanation(table, self.explained_options))
        # In long form a nested table's cell may only name it, so there it must be written too.
        chosen = self.output.chosen(tables, with_nested=self.long)
        if self.merge:
            from ..formats.merging import packed

            page.to_merge.extend(map(packed, chosen))
            return page
        if self.long:
            from ..convention.reshaping.long import long

            chosen = map(long, chosen)
        page.parts.extend(self.output.render(table, page.remarks) for table in chosen)
        return page


class _Run:
    """Takes the pages in order, prints their messages, and passes their parts on."""

    def __init__(self, job: _PageJob) -> None:
        self.job = job
        self.log, self.remarks = ProblemLog(), Remarks()
        self.has_tables = self.has_found = False
        self.advice = ""
        self.leftovers = job.output.leftovers()

    def parts(self, pages: Iterator[_PageOutput]) -> Iterator[Part]:
        merges = None
        if self.job.merge:
            from ..formats.merging import Merges

            merges = Merges()
        for page in pages:
            self.has_tables |= page.table_count > 0
            self.has_found |= bool(page.error or (page.table_count and not page.advice))
            self.advice = page.advice
            self.remarks.update(page.remarks)
            if self.leftovers:
                self.leftovers.add_page(page.source)
            if merges is not None:
                merges.add(page.to_merge)
            if page.explanation:
                say("\n".join(page.explanation))
            yield from page.parts
            self.log.add([("error", page.error, 1), *page.problems] if page.error else page.problems)
        if merges is not None:
            yield from self._merged(merges)

    def _merged(self, merges: "Merges") -> Iterator[Part]:
        for merged in merges:
            self.log.add(("warning", f"kootable: warning: {warning}", 1) for warning in merged.merge.warnings)
        if not self.job.long:
            yield from (self.job.output.render_merged(merged, self.remarks) for merged in merges)
        elif tables := [merged.whole() for merged in merges]:
            from ..convention.reshaping.long import long

            yield self.job.output.render(long(tables), self.remarks)


def _checked(pages: Iterator[_PageOutput], check_columns: Callable[[list[str]], None]) -> Iterator[_PageOutput]:
    """Holds the first pages back until they have the columns that the options name, so that a typo writes nothing."""
    names: dict[str, None] = {}
    held = []
    for page in islice(pages, _MOST_PAGES_HELD):
        held.append(page)
        names.update(dict.fromkeys(page.names))
        try:
            check_columns([*names])
        except KootableError:
            continue
        if names:
            yield from chain(held, pages)
            return
    for page in pages:
        yield from held
        held = [page]
        names.update(dict.fromkeys(page.names))
    check_columns([*names])
    yield from held


def write_tables(
    arguments: argparse.Namespace,
    job: Callable[[Source], Any],
    check_columns: Callable[[list[str]], None] | None = None,
    gather: Callable[[Iterator[Any]], Iterator[Found]] | None = None,
    pages: PageRun | None = None,
) -> int:
    """Run `job` over the named pages, write its tables as the options ask, and return the exit status.

    `gather` sees every page's result in this process, and yields what is to be written.
    Without it, `job` gives a Found.
    """
    # pyarrow loads numpy, whose idle threads would spin for longer than a small page takes.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    settings = Settings(summary=arguments.summary, links=arguments.links, formula_guard=not arguments.no_formula_guard)
    output = Output(arguments.output, arguments.format, settings)
    pages, page_job = pages or PageRun(arguments), _PageJob(job, output, arguments)
    pages.protect_from(output.path)
    run = _Run(page_job)
    results = map(page_job.output_of, gather(pages.results(job))) if gather else pages.results(page_job)
    output.write(run.parts(_checked(results, check_columns) if check_columns else results), run.remarks)
    run.log.close()
    _say_remarks((run.leftovers.lines() if run.leftovers else []) + run.remarks.lines())
    if pages.failed:
        return COULD_NOT_RUN
    if not run.has_found:
        complain(f"{'nothing' if run.has_tables else 'no table'} found; {run.advice}")
    if output.path and not run.has_tables:
        complain(f"{output.path} is not written")
    return PAGES_HAVE_ERRORS if run.log.has_errors or not run.has_found else FINE


def _say_remarks(remarks: list[str]) -> None:
    for remark in remarks[:_MOST_REMARKS]:
        complain(remark)
    if len(remarks) > _MOST_REMARKS:
        complain(f"and {len(remarks) - _MOST_REMARKS:,} more remarks like these")
