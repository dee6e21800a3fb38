"""The options and the loop shared by every verb that reads pages."""

import argparse
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

from ..page.errors import KootableError
from ..sources.jobs import run_job
from ..sources.named import PAGE_EXTENSIONS, named_sources
from ..sources.source import Source
from .console import complain

Result = TypeVar("Result")


def add_page_arguments(parser: argparse.ArgumentParser, *, count: str | int = "+") -> None:
    parser.add_argument(
        "sources", nargs=count, metavar="SOURCE", help="a file, a folder, a URL, a WARC file, or - for stdin"
    )
    group = parser.add_argument_group("reading pages")
    group.add_argument("--encoding", metavar="NAME", help="read pages in this encoding, whatever they declare")
    group.add_argument("--extensions", metavar="LIST", help="which files a folder means (default: html,htm,xhtml)")
    group.add_argument("--jobs", type=int, metavar="N", help="processes to use (default: all cores, for large runs)")


def assignments(pairs: Iterable[str] | None, option: str) -> dict[str, str]:
    """Repeated NAME=VALUE options. The name may hold an equals sign itself."""
    found = {}
    for pair in pairs or ():
        name, equals, value = pair.rpartition("=")
        if not (name and equals and value):
            raise KootableError(f"{option} {pair}: write it as COLUMN=VALUE")
        found[name] = value
    return found


class PageRun:
    """One job over the pages that the command line names. `failed` counts the sources that were refused."""

    def __init__(self, arguments: argparse.Namespace, extensions: Sequence[str] = PAGE_EXTENSIONS) -> None:
        self.arguments, self.failed = arguments, 0
        if arguments.extensions:
            extensions = ["." + name.strip(" .").lower() for name in arguments.extensions.split(",")]
        self.extensions = extensions

    def results(
        self, job: Callable[[Source], Result], wanted: Callable[[Source], bool] | None = None
    ) -> Iterator[Result]:
        """The job's result for each page, in order. The job and its result must survive pickling."""
        sources = named_sources(self.arguments.sources, self.extensions)
        if wanted:
            sources = (source for source in sources if isinstance(source, KootableError) or wanted(source))
        for result in run_job(job, sources):
            if isinstance(result, KootableError):
                self.failed += 1
                complain(result)
            else:
                yield result
