"""Workers on a Dask cluster."""

import logging
import pickle
import time
import warnings
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from copy import copy
from pathlib import Path
from typing import Any, Self

from ..formats.extras import require_extra
from ..page.source import Source
from ..support.errors import KootableError
from ..support.wording import option
from .batches import Batch, PickledResults, run_batch
from .logins import without_possible_login
from .named import Pages, is_archive
from .warc import archive_pages

_SECONDS_TO_CONNECT = 10
_SECONDS_WITHOUT_WORKERS = 60


class Cluster:
    """Workers read WARC files for themselves; any other page is sent to them."""

    def __init__(self, address: str, job: Callable[[Source], object], names: Sequence[str]) -> None:
        self._dask = require_extra("distributed", "dask")
        self._address, self._place = address, option("dask", without_possible_login(address))
        self._job = pickle.dumps(job)
        self._unlisted = deque(name for name in names if Path(name).is_file() and is_archive(Path(name)))
        self._listings: deque[tuple[str, Any]] = deque()

    def __enter__(self) -> Self:
        logging.disable()  # Dask logs a traceback for each failure that we report in a line
        warnings.filterwarnings("ignore", "Sending large graph")
        # A client that failed to start would otherwise hang in its finaliser, and then print a traceback.
        client = type("Client", (self._dask.Client,), {"__del__": lambda _: None})
        try:
            self._client = client(self._address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
        except (OSError, ValueError, RuntimeError):
            raise KootableError(f"{self._place}: no scheduler answers; give its address as tcp://host:port") from None
        self._count_threads()
        return self

    def __exit__(self, *_: object) -> None:
        with suppress(OSError):  # the scheduler has gone
            self._client.close(timeout=2)

    def submit(self, batch: Batch) -> Any:
        return self._start(_run_packed, self._job, pickle.dumps([_portable(source) for source in batch]))

    def collect(self, ticket: Any) -> PickledResults | None:
        results: PickledResults | None = self._result(ticket)
        return results

    def read_archive(self, name: str, path: Path) -> Pages:
        """A worker lists the archive's pages, which all workers then share. The next archives are listed meanwhile."""
        while self._unlisted and len(self._listings) < self.count:
            ahead = self._unlisted.popleft()
            self._listings.append((ahead, self._start(_listing, ahead, Path(ahead).absolute())))
        if self._listings and self._listings[0][0] == name:
            _, future = self._listings.popleft()
        else:
            future = self._start(_listing, name, path.absolute())
        listing = self._result(future)
        if listing is None:
            advice = f"try the archive without {option('dask')}"
            yield KootableError(f"{name}: its workers died, perhaps out of memory; {advice}")
        else:
            yield from pickle.loads(listing)

    def _count_threads(self) -> int:
        threads: int = sum(self._client.nthreads().values())
        self.count = max(threads, 2)
        return threads

    def _start(self, function: Callable[..., object], *arguments: object) -> Any:
        try:
            return self._client.submit(function, *arguments, pure=False)
        except Exception as error:
            raise self._failure(error) from None

    def _result(self, future: Any) -> Any:
        deadline = time.monotonic() + _SECONDS_WITHOUT_WORKERS
        try:
            while time.monotonic() < deadline:
                with suppress(TimeoutError):
                    return future.result(timeout=1)
                if self._count_threads():
                    deadline = time.monotonic() + _SECONDS_WITHOUT_WORKERS
        except self._dask.KilledWorker:
            return None
        except (Exception, self._dask.CancelledError) as error:
            raise self._failure(error) from None
        raise KootableError(f"{self._place}: the cluster has had no worker for a minute; start one with `dask worker`")

    def _failure(self, error: BaseException) -> KootableError:
        return KootableError(
            f"{self._place}: the cluster failed ({type(error).__name__}); "
            "check that the scheduler runs, and that it and the workers have this version of kootable"
        )


def _portable(source: Source | KootableError) -> Source | KootableError:
    """A file with its bytes, since a worker has neither our folder nor, perhaps, our disk."""
    if isinstance(source, KootableError) or source.path is None:
        return source
    sent = copy(source)
    try:
        sent.content, sent.path = source.read(), source.path.absolute()
    except KootableError as error:
        return error
    if not sent.content:
        sent.path = None
    return sent


def _run_packed(job: bytes, batch: bytes) -> PickledResults:
    return run_batch(pickle.loads(job), pickle.loads(batch))


def _listing(name: str, path: Path) -> bytes:
    if not path.exists():
        return pickle.dumps([KootableError(f"{name}: a worker has no {path}; put it on a disk that the workers share")])
    return pickle.dumps(list(archive_pages(name, path, by_place=True)))
