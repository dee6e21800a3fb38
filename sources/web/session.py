"""The HTTP client for code that is not asynchronous."""

import asyncio
from collections.abc import Coroutine, Mapping
from concurrent.futures import Future
from threading import Thread
from typing import Any, Self, TypeVar

from .access import Access
from .client import Client, Response

Result = TypeVar("Result")


class Session:
    """A `Client` on a thread of its own, so that it works where a loop already runs: a notebook, or Playwright."""

    def __init__(self, access: Access) -> None:
        self._access = access

    def __enter__(self) -> Self:
        self._loop = asyncio.new_event_loop()
        self._thread = Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self.client = self.start(self._open()).result()
        return self

    def __exit__(self, *_: object) -> None:
        self.start(self._close()).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def start(self, work: Coroutine[Any, Any, Result]) -> Future[Result]:
        """Begin work on the client's loop. What is unfinished when the session ends is cancelled."""
        return asyncio.run_coroutine_threadsafe(work, self._loop)

    def request(
        self, url: str, *, method: str = "GET", headers: Mapping[str, str] | None = None, body: bytes | None = None
    ) -> Response:
        """The answer after redirects, whatever its status. No answer, or a refused address, is a KootableError."""
        return self.start(self.client.follow(url, method=method, headers=headers, body=body)).result()

    async def _open(self) -> Client:
        return Client(self._access)

    async def _close(self) -> None:
        unfinished = asyncio.all_tasks() - {asyncio.current_task()}
        for task in unfinished:
            task.cancel()
        await asyncio.gather(*unfinished, return_exceptions=True)
        await self.client.close()
