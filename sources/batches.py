"""Handing pages to workers in batches, and their results back in order. The pool and Dask share this."""

import gc
import pickle
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import Any, Protocol, TypeAlias

from ..page.source import Source
from ..support.errors import KootableError
from .serial import each_result, work_in

Batch: TypeAlias = list[Source | KootableError]
# Each page's result, still pickled: compact while it waits for its turn, and opaque to Dask.
Answers: TypeAlias = list[bytes | KootableError]

_BATCH_WORK = 500_000
_BATCHES_AHEAD = 4  # for each worker: enough to ride out a slow page, and the bound on memory


class Workers(Protocol):
    count: int

    def submit(self, batch: Batch) -> Any:
        """Start on a batch, and return a ticket for it."""

    def collect(self, ticket: Any) -> Answers | None:
        """Wait for a batch's answers. None if its worker died."""


def run_batch(job: Callable[[Source], object], batch: Batch) -> Answers:
    """What a worker does."""
    answers = list(each_result(lambda page: pickle.dumps(job(page)), batch))
    gc.collect(1)  # as between pages, since a large page is a batch by itself
    return answers


def in_order(workers: Workers, sources: Iterable[Source | KootableError]) -> Iterator[Any]:
    running: deque[tuple[Batch, Any]] = deque()
    for batch in _batches(sources, workers.count):
        running.append((batch, workers.submit(batch)))
        while len(running) >= workers.count * _BATCHES_AHEAD:
            yield from _results(workers, *running.popleft())
    while running:
        yield from _results(workers, *running.popleft())


def _results(workers: Workers, batch: Batch, ticket: Any) -> Iterator[Any]:
    answers = workers.collect(ticket)
    for answer in _one_by_one(workers, batch) if answers is None else answers:
        yield pickle.loads(answer) if isinstance(answer, bytes) else answer


def _one_by_one(workers: Workers, batch: Batch) -> Iterator[bytes | KootableError]:
    """After a death, find the page to blame. There is none if the worker was killed from outside."""
    for source in batch:
        if isinstance(source, KootableError):
            yield source
        else:
            yield from workers.collect(workers.submit([source])) or [
                KootableError(f"{source.name}: its worker died twice, perhaps out of memory; try the page alone")
            ]


def _batches(sources: Iterable[Source | KootableError], workers: int) -> Iterator[Batch]:
    """Single pages at first, so that a few slow ones are shared out too, then enough to dwarf the hand-over."""
    batch: Batch = []
    work = 0
    for count, source in enumerate(sources):
        batch.append(source)
        work += work_in(source)
        if work >= _BATCH_WORK or len(batch) > count // (workers * _BATCHES_AHEAD):
            yield batch
            batch, work = [], 0
    if batch:
        yield batch
