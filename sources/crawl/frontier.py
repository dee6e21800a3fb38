"""The crawl's queues and counts. They change only by steps, so replaying the steps restores them."""

from collections import Counter, deque
from typing import Literal, NamedTuple

from ..web.urls import origin_of
from .plan import host_of


class Entry(NamedTuple):
    """A URL to fetch. `hops` counts the redirects that led to it."""

    url: str
    depth: int
    kind: Literal["seed", "page", "sitemap"]
    hops: int = 0


class Step(NamedTuple):
    """What came of a URL: the entries that it adds, and the URLs that are skipped, each with its reason."""

    url: str
    is_saved: bool
    queued: list[Entry]
    skipped: dict[str, str]
    moved_to: str | None = None


class Frontier:
    """A first-in first-out queue for each host, so that waiting for one host never holds up another."""

    def __init__(self, seeds: list[str], steps: list[Step]) -> None:
        self.queues: dict[str, deque[Entry]] = {}
        self.seen: set[str] = set()
        self.saved_from: Counter[str] = Counter()
        self.skipped: dict[str, str] = {}
        self.saved = self.waiting = self.sitemaps = 0
        self._moved: dict[str, str] = {}
        done = {step.url for step in steps}
        self._add([Entry(url, 0, "seed") for url in dict.fromkeys(seeds)], done)
        for step in steps:
            self.apply(step, done)

    def take(self, host: str) -> Entry:
        entry = self.queues[host].popleft()
        if not self.queues[host]:
            del self.queues[host]
        self.waiting -= 1
        return entry

    def is_redirect_next(self, host: str, entry: Entry) -> bool:
        """Whether the host's queue starts with the URL that `entry` redirected to."""
        return host in self.queues and self.queues[host][0].url == self._moved.get(entry.url)

    def apply(self, step: Step, done: set[str] | None = None) -> None:
        if step.is_saved:
            self.saved += 1
            self.saved_from[origin_of(step.url)] += 1
        if step.moved_to:
            self._moved[step.url] = step.moved_to
        self.skipped.update(step.skipped)
        self._add(step.queued, done or set())

    def closes_loop(self, url: str, target: str) -> bool:
        """Whether a redirect from `url` to `target` leads back to it. No loop is ever recorded, so this ends."""
        while target != url and target in self._moved:
            target = self._moved[target]
        return target == url

    def _add(self, entries: list[Entry], done: set[str]) -> None:
        for entry in entries:
            self.seen.add(entry.url)
            self.skipped.pop(entry.url, None)
            self.sitemaps += entry.kind == "sitemap"
            if entry.url not in done:
                queue = self.queues.setdefault(host_of(entry.url), deque())
                # A redirect's target takes the turn of the URL that led to it.
                (queue.appendleft if entry.hops else queue.append)(entry)
                self.waiting += 1
