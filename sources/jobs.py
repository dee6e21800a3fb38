"""Running one job over many pages."""

import os
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import TypeVar

from ..page.source import Source
from ..support.errors import KootableError
from .serial import each_result, work_in

Result = TypeVar("Result")

_WORK_FOR_A_POOL = 1_500_000


def run_job(
    job: Callable[[Source], Result], sources: Iterable[Source | KootableError], jobs: int | None = 1
) -> Iterator[Result | KootableError]:
    """The job's result for each source, in order. A page that fails yields its error, and the run goes on.

    With `jobs` None, all cores are used if there is enough work to pay for starting them.
    """
    sources = iter(sources)
    processes = jobs or _cores()
    first, is_enough = _look_ahead(sources, 0 if jobs else _WORK_FOR_A_POOL) if processes > 1 else ([], False)
    if is_enough:
        from .batches import in_order
        from .pool import Pool

        with Pool(job, processes) as pool:
            yield from in_order(pool, chain(first, sources))
    else:
        yield from each_result(job, chain(first, sources))


def _look_ahead(sources: Iterator[Source | KootableError], enough: int) -> tuple[list[Source | KootableError], bool]:
    first: list[Source | KootableError] = []
    work = 0
    for source in sources:
        first.append(source)
        work += work_in(source)
        if work >= enough and len(first) > 1:
            return first, True
    return first, False


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
