"""Fetching robots.txt, by RFC 9309."""

import asyncio
import time
from collections.abc import Callable

from ...support.errors import KootableError
from ..web.client import AGENT, PrivateAddressError
from ..web.urls import normalised, origin_of
from .hosts import Host, HostDownError
from .robot_rules import RobotRules

_MAX_REDIRECTS = 5
_MAX_BYTES = 8 * 2**20
_MAX_AGE = 24 * 3600


class Robots:
    """Each origin's rules, fetched once however many pages wait for them."""

    def __init__(self, host_for: Callable[[str], Host], say: Callable[[str], None]) -> None:
        self._host_for, self._say = host_for, say
        self._known: dict[str, tuple[float, asyncio.Task[RobotRules | KootableError]]] = {}

    async def rules(self, url: str) -> RobotRules:
        """Raises HostDownError when they cannot be had, which disallows everything."""
        origin, now = origin_of(url), time.monotonic()
        # Reading them again is also how a host that has gone down is told from a few broken pages.
        if origin not in self._known or now > self._known[origin][0] or self._host_for(url).seems_down():
            self._known[origin] = now + _MAX_AGE, asyncio.create_task(self._load(origin))
        rules = await self._known[origin][1]
        if isinstance(rules, PrivateAddressError):
            raise PrivateAddressError(f"{url}: this is a private address; it is fetched only if you name it")
        if isinstance(rules, KootableError):
            raise HostDownError(f"{url}: not fetched, since robots.txt cannot be read: {rules}")
        return rules

    async def _load(self, origin: str) -> RobotRules | KootableError:
        address = f"{origin}/robots.txt"
        try:
            rules = RobotRules((await self._download(address)).decode("utf-8-sig", "replace"), AGENT)
        except KootableError as error:
            return error
        if self._host_for(address).slow_to(rules.delay):
            self._say(f"{address} asks for {rules.delay:g} s between requests")
        return rules

    async def _download(self, url: str) -> bytes:
        """Empty, which allows everything, where the RFC calls the file unavailable."""
        for hops in range(_MAX_REDIRECTS + 1):
            try:
                response = await self._host_for(url).get(url, lambda answer: answer.status < 300, first=_MAX_BYTES)
            except PrivateAddressError as error:
                raise (KootableError(*error.args) if hops else error) from None
            if response.status >= 500 or response.status == 429:
                raise response.refusal()
            target = response.location and normalised(response.location, url)
            if not target:
                body = response.body  # half of a rule would be another rule
                return body if len(body) < _MAX_BYTES else body[: max(map(body.rfind, b"\r\n")) + 1]
            url = target
        return b""
