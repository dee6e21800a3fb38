"""The options and the loop shared by every verb that reads pages."""

import argparse
import gc
from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import TypeVar

from ..formats.files import refuse_overwriting
from ..page.document import require_encoding
from ..page.loader import PAGE_EXTENSIONS, normalised_extensions
from ..page.source import Source
from ..sources.jobs import run_job
from ..sources.named import Pages, named_sources
from ..sources.url_filter import pages_matching
from ..support.errors import KootableError
from ..support.wording import command_line_wording, counted, verb_flags
from .console import complain
from .progress import Progress

Result = TypeVar("Result")

# The arguments of any verb that name a file to read, beside the pages.
_OTHER_INPUTS = ("schema", "model", "template", "baseline", "config")


def add_page_arguments(parser: argparse.ArgumentParser, *, count: str | int = "+") -> None:
    parser.add_argument(
        "sources", nargs=count, metavar="SOURCE", help="a file, a folder, a URL, a WARC file, or - for stdin"
    )
    group = parser.add_argument_group("reading pages")
    group.add_argument("--encoding", metavar="NAME", help="read pages in this encoding, whatever they declare")
    group.add_argument(
        "--extensions", metavar="LIST", help="which files a folder means (default: HTML, MHTML and e-mail)"
    )
    group.add_argument("--url", action="append", metavar="REGEX", help="read only pages whose URL holds a match")
    group.add_argument("--jobs", type=int, metavar="N", help="processes to use (default: all cores, for large runs)")
    group.add_argument("--dask", metavar="ADDRESS", help="run on the Dask cluster whose scheduler is at this address")
    add_request_arguments(group)


def add_request_arguments(group: "argparse._ArgumentGroup") -> None:
    group.add_argument("--header", action="append", metavar="'NAME: VALUE'", help="send it to the named URLs' origins")
    group.add_argument("--timeout", type=float, metavar="SECONDS", help="the time a request may take (default: 30)")


def request_headers(lines: Iterable[str] | None) -> dict[str, str]:
    headers: dict[str, str] = {}
    for line in lines or ():
        name, _, value = line.partition(":")
        if not value.strip():  # unquoted, its value would be taken for a source, and printed
            raise KootableError("--header: write it in quotes, as 'Name: value'")
        name, value = name.strip().lower(), value.strip()
        headers[name] = f"{headers[name]}{';' if name == 'cookie' else ','} {value}" if name in headers else value
    return headers


def assignments(pairs: Iterable[str] | None, option: str) -> dict[str, str]:
    """Repeated NAME=VALUE options. The name may hold an equals sign itself."""
    found = {}
    for pair in pairs or ():
        name, equals, value = pair.rpartition("=")
        if not (name and equals and value):
            raise KootableError(f"{option} {pair}: write it as COLUMN=VALUE")
        found[name] = value
    return found


def _on_one_page(flags: Collection[str], job: Callable[[Source], Result], source: Source) -> Result:
    """Runs in this process or in a worker, which must word its messages as this one does."""
    # The command collects rarely, and the collector cannot see how large a tree a small cycle keeps alive.
    gc.collect(1)
    with command_line_wording(flags):
        return job(source)


class PageRun:
    """One job over the pages that the command line names. `failed` counts the sources that were refused."""

    def __init__(self, arguments: argparse.Namespace, extensions: Sequence[str] = PAGE_EXTENSIONS) -> None:
        self.arguments, self.failed = arguments, 0
        if arguments.extensions:
            extensions = normalised_extensions(arguments.extensions.split(","))
        self.extensions = extensions
        self._headers = request_headers(arguments.header)
        if arguments.jobs is not None and arguments.jobs < 1:
            raise KootableError(f"--jobs {arguments.jobs}: give 1 or more, or leave it out to use all cores")
        if arguments.encoding:
            require_encoding(arguments.encoding)  # an unknown name is said once, not for every page
        self._progress: deque[float] = deque()  # for each page that has been handed out, and not yet come back
        self._fatal: KootableError | None = None

    def protect_from(self, output: str | Path | None) -> None:
        refuse_overwriting(output, self.arguments.sources, "this is a page being read", self.extensions)
        for name in _OTHER_INPUTS:
            if file := getattr(self.arguments, name, None):
                refuse_overwriting(output, [file], f"this is the {name} being read")

    def results(
        self, job: Callable[[Source], Result], wanted: Callable[[Source], bool] | None = None
    ) -> Iterator[Result]:
        """The job's result for each page, in order. The job and its result must survive pickling."""
        progress, fraction = Progress(), 0.0
        try:
            for count, result in enumerate(self._run(job, wanted), 1):
                fraction = max(fraction, self._progress.popleft())
                with progress.aside():
                    if isinstance(result, KootableError):
                        self.failed += 1
                        complain(result)
                    else:
                        yield result
                progress.update(fraction, counted(count, "page"))
        finally:
            progress.erase()
        if self._fatal:
            raise self._fatal

    def _run(
        self, job: Callable[[Source], Result], wanted: Callable[[Source], bool] | None
    ) -> Iterator[Result | KootableError]:
        names = self.arguments.sources
        job = partial(_on_one_page, verb_flags() or (), job)
        sources = partial(named_sources, names, self.extensions, self._headers, self.arguments.timeout)
        if self.arguments.dask is None:
            yield from run_job(job, self._chosen(sources(), wanted), self.arguments.jobs)
            return
        from ..sources.batches import in_order
        from ..sources.cluster import Cluster

        with Cluster(self.arguments.dask, job, names) as cluster:
            yield from in_order(cluster, self._chosen(sources(cluster.read_archive), wanted))

    def _chosen(self, sources: Pages, wanted: Callable[[Source], bool] | None) -> Pages:
        if self.arguments.url:
            sources = pages_matching(sources, self.arguments.url)
        try:
            for source in sources:
                if isinstance(source, KootableError):
                    self._progress.append(0.0)
                    yield source
                elif wanted is None or wanted(source):
                    self._progress.append(source.progress)
                    yield source.in_encoding(self.arguments.encoding)
        except KootableError as error:
            self._fatal = error  # raised after the pages before it, however far ahead of them the workers have read
