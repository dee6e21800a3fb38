"""Handing pages to workers in batches, and their results back in order. The pool and Dask share this."""

import pickle
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import Any, Protocol, TypeAlias

from ..page.source import Source
from ..support.errors import KootableError
from .serial import each_result, work_in

Batch: TypeAlias = list[Source | KootableError]
# Each page's result, still pickled: compact while it waits for its turn, and opaque to Dask.
PickledResults: TypeAlias = list[bytes | KootableError]

_BATCH_WORK = 500_000
_BATCHES_AHEAD = 4  # for each worker: so that a slow page holds up no other, yet memory is bounded


class Workers(Protocol):
    count: int

    def submit(self, batch: Batch) -> Any:
        """Start on a batch, and return a ticket for it."""

    def collect(self, ticket: Any) -> PickledResults | None:
        """Wait for a batch's results. None if its worker died."""


def run_batch(job: Callable[[Source], object], batch: Batch) -> PickledResults:
    """What a worker does."""
    return list(each_result(lambda page: pickle.dumps(job(page)), batch))


def in_order(workers: Workers, sources: Iterable[Source | KootableError]) -> Iterator[Any]:
    running: deque[tuple[Batch, Any]] = deque()
    for batch in _batches(sources, workers.count):
        running.append((batch, workers.submit(batch)))
        while len(running) >= workers.count * _BATCHES_AHEAD:
            yield from _results(workers, *running.popleft())
    while running:
        yield from _results(workers, *running.popleft())


def _results(workers: Workers, batch: Batch, ticket: Any) -> Iterator[Any]:
    results = workers.collect(ticket)
    for result in _one_by_one(workers, batch) if results is None else results:
        yield pickle.loads(result) if isinstance(result, bytes) else result


def _one_by_one(workers: Workers, batch: Batch) -> Iterator[bytes | KootableError]:
    """After a worker has died, find the page that caused it. There is none if the worker was killed from outside."""
    for source in batch:
        if isinstance(source, KootableError):
            yield source
        else:
            yield from workers.collect(workers.submit([source])) or [
                KootableError(f"{source.name}: its worker died twice, perhaps out of memory; try the page alone")
            ]


def _batches(sources: Iterable[Source | KootableError], workers: int) -> Iterator[Batch]:
    """Single pages at first, so that a few slow ones are shared out too, then enough to outweigh the sending."""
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
