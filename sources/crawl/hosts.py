"""Politeness to one host: a delay between requests, Retry-After, and a few retries."""

import asyncio
import time
from collections.abc import Callable
from email.utils import mktime_tz, parsedate_tz

from ...support.errors import KootableError
from ..web.client import Client, ConnectionFailedError, Response, TimedOutError

TRIES = 3
MAX_RETRY_AFTER = 300
_FIRST_BACKOFF = 0.5
_TEMPORARY_STATUSES = (408, 429, 500, 502, 503, 504)
_WITHOUT_DELAY = 8  # requests at once
_FAILURES_IN_A_ROW = 3


class HostDownError(KootableError):
    """The host cannot be crawled for now."""


class Host:
    def __init__(self, client: Client, delay: float) -> None:
        self._client, self._delay = client, delay
        self._last = self._paused_until = -float("inf")
        self._failures = self._long_waits = 0

    @property
    def concurrency(self) -> int:
        """How many requests it may be sent at once."""
        return 1 if self._delay else _WITHOUT_DELAY

    def slow_to(self, delay: float) -> bool:
        """Keep at least this delay from now on. Whether that is a change."""
        before, self._delay = self._delay, max(self._delay, delay)
        return self._delay > before

    def seems_down(self) -> bool:
        """True once for each lost connection, or run of failed pages."""
        if self._failures < _FAILURES_IN_A_ROW:
            return False
        self._failures = 0
        return True

    async def get(self, url: str, wanted: Callable[[Response], bool], first: int | None = None) -> Response:
        """The last answer, after retries. The arguments are those of `Client.send`."""
        if self._long_waits >= _FAILURES_IN_A_ROW:
            raise HostDownError(f"{url}: the server keeps asking for a pause of over {MAX_RETRY_AFTER} s; try later")
        tries = 0
        while True:
            backoff = _FIRST_BACKOFF * 2**tries
            tries += 1
            try:
                response = await self._send(url, wanted, first)
            except ConnectionFailedError:
                if tries == TRIES:
                    self._failures = _FAILURES_IN_A_ROW
                    raise
            except TimedOutError:
                self._failures += 1  # not retried: it would likely take as long again
                raise
            else:
                if response.status not in _TEMPORARY_STATUSES:
                    self._failures = self._long_waits = 0
                    return response
                if not self._pause(_retry_after(response)) or tries == TRIES:
                    self._failures += 1
                    return response
            await asyncio.sleep(backoff)

    def _pause(self, seconds: float) -> bool:
        """Hold every request to the host, unless that would be for too long."""
        if seconds > MAX_RETRY_AFTER:
            self._long_waits += 1
            return False
        self._paused_until = max(self._paused_until, time.monotonic() + seconds)
        return True

    async def _send(self, url: str, wanted: Callable[[Response], bool], first: int | None) -> Response:
        while (wait := max(self._last + self._delay, self._paused_until) - time.monotonic()) > 0:
            await asyncio.sleep(wait)
        self._last = time.monotonic()
        try:
            return await self._client.send(url, wanted, first=first)
        finally:
            self._last = time.monotonic()


def _retry_after(response: Response) -> float:
    value = response.headers.get("retry-after", "").strip()
    try:
        date = parsedate_tz(value)
        return mktime_tz(date) - time.time() if date else float(value) if value.isdecimal() else 0
    except (ValueError, OverflowError):
        return 0
