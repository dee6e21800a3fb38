"""Running a job on pages in this process, where one page's failure must not stop the rest."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from ..page.source import Source
from ..support.errors import KootableError
from ..support.wording import option

Result = TypeVar("Result")

# Work is counted in bytes of HTML, plus what any page costs however small it is.
_PAGE_WORK = 4_000


def each_result(
    job: Callable[[Source], Result], sources: Iterable[Source | KootableError]
) -> Iterator[Result | KootableError]:
    return (_attempt(job, source) for source in sources)


def _attempt(job: Callable[[Source], Result], source: Source | KootableError) -> Result | KootableError:
    if isinstance(source, KootableError):
        return source
    try:
        return job(source)
    except KootableError as error:
        return error
    except MemoryError:
        return KootableError(f"{source.name}: ran out of memory; split the page, or lower {option('jobs')}")
    except Exception as error:  # a bug of ours must not cost the user the other pages
        return internal_error(source.name, error)


def internal_error(name: str, error: Exception) -> KootableError:
    return KootableError(f"{name}: internal error ({error!r}); please report it with this page")


def work_in(source: Source | KootableError) -> int:
    return _PAGE_WORK + (source.size() if isinstance(source, Source) else 0)
