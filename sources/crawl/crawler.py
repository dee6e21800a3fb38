"""The crawl's loop: take URLs from the queue, visit them, and record each result."""

import asyncio
from collections import Counter, deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from ...support.errors import KootableError
from ..web.client import MAX_REDIRECTS, Client, NotFoundError, endless_redirects
from ..web.session import Session
from ..web.urls import origin_of
from .frontier import Entry, Frontier, Step
from .hosts import HostDownError
from .plan import Plan
from .shortfall import shortfall
from .store import Store, opened_store
from .visits import Visit, Visitor

_MAX_HOSTS = 32  # at once
_MAX_SITEMAPS = 1000
_Pending = tuple[Entry, asyncio.Task[Visit | KootableError]]


@dataclass
class Crawl:
    """A crawl's counts. As a path it is the archive, so it can be passed to `extract` or `lint`."""

    path: Path
    saved: int = 0
    skipped: int = 0
    failed: int = 0
    dead_links: int = 0  # of the failed, those that the server says are not there
    waiting: int = 0  # URLs in the queue, which at the end a limit has left there
    stopped_by: str | None = None  # "max_pages" or "max_time"
    skip_reasons: Counter[str] = field(default_factory=Counter)
    failures: dict[str, str] = field(default_factory=dict, repr=False)  # each URL's message
    failed_seeds: list[str] = field(default_factory=list)

    def __fspath__(self) -> str:
        return str(self.path)


def run_crawl(
    plan: Plan,
    output: Path,
    say: Callable[[str], None] = lambda _: None,
    show: Callable[[Crawl], None] = lambda _: None,
) -> Crawl:
    """Crawl into `output`, which is left as it was if no page is saved or failures cost too many.

    `show` gets the counts as they change.
    """

    async def crawl(client: Client) -> Crawl:
        with opened_store(output, plan.identity()) as store:
            return await _Crawler(plan, Visitor(plan, client, say), store, Crawl(output), say, show).run()

    with Session(plan.access) as session:
        return session.start(crawl(session.client)).result()


class _Crawler:
    """A host's visits overlap, but are recorded in the queue's order, so that the crawl stays breadth first."""

    def __init__(
        self,
        plan: Plan,
        visitor: Visitor,
        store: Store,
        tally: Crawl,
        say: Callable[[str], None],
        show: Callable[[Crawl], None],
    ) -> None:
        self._plan, self._visitor, self._store, self._tally = plan, visitor, store, tally
        self._say, self._show = say, show
        self._frontier = Frontier(plan.access.urls, store.steps)
        self._pending: dict[str, deque[_Pending]] = {}
        self._running = 0
        self._any_done = asyncio.Event()
        self._outage: HostDownError | None = None
        self._failures: dict[Entry, KootableError] = {}

    async def run(self) -> Crawl:
        tally = self._tally
        self._store.start(self._visitor.records.info(tally.path.name))
        if self._store.steps:
            self._say(f"{tally.path}: resuming, with {self._frontier.saved:,} saved already")
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(self._plan.max_time):
                    await self._work()
            self._record_finished()
        finally:
            for pending in self._pending.values():
                for _, task in pending:
                    task.cancel()
        if self._outage:
            raise KootableError(f"{self._outage}. The crawl is unfinished; the same command resumes it")
        self._count()
        if reason := shortfall(tally.path, tally.saved, self._plan.max_pages, self._failures):
            raise KootableError(reason)
        tally.dead_links = sum(isinstance(error, NotFoundError) for error in self._failures.values())
        if tally.waiting:
            tally.stopped_by = "max_pages" if tally.saved >= self._plan.max_pages else "max_time"
        tally.skip_reasons = Counter(self._frontier.skipped.values())
        return tally

    async def _work(self) -> None:
        while self._fill():
            await self._any_done.wait()
            self._any_done.clear()
            for host, pending in list(self._pending.items()):
                while pending and pending[0][1].done():
                    entry, task = pending.popleft()
                    self._record(entry, task.result())
                    if self._frontier.is_redirect_next(host, entry):
                        pending.appendleft(self._start(host))
                if not pending:
                    del self._pending[host]
            self._count()
            self._show(self._tally)

    def _record_finished(self) -> None:
        """When time is up, keep what has arrived behind a page that is still awaited."""
        for pending in self._pending.values():
            for entry, task in pending:
                if task.done() and not task.cancelled():
                    self._record(entry, task.result())

    def _fill(self) -> bool:
        """Start what may be started, but no more than the page limit could use. Whether anything is under way."""
        queues = self._frontier.queues
        idle = (host for host in queues if host not in self._pending)
        for host in [*self._pending, *islice(idle, _MAX_HOSTS - len(self._pending))]:
            room = self._visitor.host(host).concurrency - len(self._pending.get(host, ()))
            room = min(room, len(queues.get(host, ())), self._plan.max_pages - self._frontier.saved - self._running)
            for _ in range(room):
                self._pending.setdefault(host, deque()).append(self._start(host))
        return self._running > 0

    def _start(self, host: str) -> _Pending:
        entry = self._frontier.take(host)
        task = asyncio.create_task(self._visitor.visit(entry))
        task.add_done_callback(lambda _: self._any_done.set())
        self._running += 1
        return entry, task

    def _record(self, entry: Entry, visit: Visit | KootableError) -> None:
        self._running -= 1
        try:
            if isinstance(visit, KootableError):
                raise visit
            step = self._redirected(entry, visit.moved_to) if visit.moved_to else self._arrived(entry, visit)
        except KootableError as error:
            self._fail(entry, error)
        else:
            self._store.add(step, visit.record)
            self._frontier.apply(step)

    def _arrived(self, entry: Entry, visit: Visit) -> Step:
        if visit.skipped and entry.kind == "seed":
            raise KootableError(f"{entry.url}: not saved, since it is {visit.skipped}; start from another URL")
        step = Step(entry.url, bool(visit.record), [], {entry.url: visit.skipped} if visit.skipped else {})
        # What a sitemap lists is one link from a seed.
        depth = entry.depth + 1 if visit.record else 1
        sitemaps = set(visit.sitemaps)
        for url in visit.pages:
            if url not in self._frontier.seen and url not in sitemaps:
                self._enqueue(step, Entry(url, depth, "page"))
        for url in visit.sitemaps[: max(_MAX_SITEMAPS - self._frontier.sitemaps, 0)]:
            if url not in self._frontier.seen:
                self._enqueue(step, Entry(url, 1, "sitemap"))
        return step

    def _redirected(self, entry: Entry, target: str) -> Step:
        """The target is a new entry, so that it meets every check that a link meets."""
        if entry.hops >= MAX_REDIRECTS or self._frontier.closes_loop(entry.url, target):
            raise endless_redirects(entry.url)
        step = Step(entry.url, False, [], {}, target)
        if target not in self._frontier.seen:
            skip_reason = self._enqueue(step, entry._replace(url=target, hops=entry.hops + 1))
            if skip_reason and entry.kind == "seed":
                raise KootableError(f"{entry.url}: it redirects to {target}, {skip_reason}; name that URL to crawl it")
        return step

    def _enqueue(self, step: Step, entry: Entry) -> str | None:
        skip_reason = self._plan.skip_reason(entry.url, entry.depth, is_page=entry.kind == "page")
        if skip_reason is None:
            step.queued.append(entry)
        elif entry.url not in self._frontier.skipped:
            step.skipped[entry.url] = skip_reason
        return skip_reason

    def _fail(self, entry: Entry, error: KootableError) -> None:
        """A failure is no step, so a resumed crawl tries the URL again."""
        was_up = self._frontier.saved_from[origin_of(entry.url)] > 0
        if isinstance(error, HostDownError) and was_up and self._plan.is_seeds_site(entry.url):
            self._outage = self._outage or error  # half a site must not replace the old archive
            return
        self._failures[entry] = type(error)(*error.args)  # without its traceback, which holds the response
        self._tally.failures[entry.url] = str(error)
        if entry.kind == "seed":
            self._tally.failed_seeds.append(entry.url)
        self._say(str(error))

    def _count(self) -> None:
        tally, frontier = self._tally, self._frontier
        tally.saved, tally.skipped, tally.failed = frontier.saved, len(frontier.skipped), len(tally.failures)
        tally.waiting = frontier.waiting + self._running
