"""Running one job over many pages."""

import gc
import os
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import TypeVar

from ..page.errors import KootableError
from .source import Source

Result = TypeVar("Result")

# Work is counted in bytes of HTML, plus what any page costs however small it is.
_PAGE_WORK = 4_000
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


def each_result(
    job: Callable[[Source], Result], sources: Iterable[Source | KootableError]
) -> Iterator[Result | KootableError]:
    """In this process."""
    for count, source in enumerate(sources):
        # The collector counts Python objects, and cannot see the parser's tree that a small cycle keeps alive.
        if count:
            gc.collect(1)
        yield _attempt(job, source)


def _attempt(job: Callable[[Source], Result], source: Source | KootableError) -> Result | KootableError:
    if isinstance(source, KootableError):
        return source
    try:
        return job(source)
    except KootableError as error:
        return error
    except MemoryError:
        return KootableError(f"{source.name}: ran out of memory; split the page, or lower --jobs")
    except Exception as error:  # a fault of ours must not cost the user the other pages
        return internal_error(source.name, error)


def internal_error(name: str, error: Exception) -> KootableError:
    return KootableError(f"{name}: internal error ({error!r}); please report it with this page")


def work_in(source: Source | KootableError) -> int:
    return _PAGE_WORK + (source.size() if isinstance(source, Source) else 0)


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
