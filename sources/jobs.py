"""Running one job over many pages."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from ..page.errors import KootableError
from .source import Source

Result = TypeVar("Result")


def run_job(
    job: Callable[[Source], Result], sources: Iterable[Source | KootableError]
) -> Iterator[Result | KootableError]:
    """The job's result for each source, in order. A page that fails yields its error, and the run goes on."""
    for source in sources:
        yield source if isinstance(source, KootableError) else attempt(job, source)


def attempt(job: Callable[[Source], Result], source: Source) -> Result | KootableError:
    try:
        return job(source)
    except KootableError as error:
        return error
    except Exception as error:  # a fault of ours must not cost the user the other pages
        return KootableError(f"{source.name}: internal error ({error!r}); please report it with this page")
