"""Answering a rendered page's requests, since the browser may make none itself."""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import quote, unquote, urlsplit

from ..page.source import Source
from ..support.errors import KootableError
from ..support.limits import MAX_PAGE_BYTES

if TYPE_CHECKING:
    from playwright.async_api import Route

    from .web.client import Client

# A saved page is served from here, because a file: page could load any file on the machine.
_SAVED = "https://page.invalid/"
_NO_CONTENT = 204
_UNNEEDED = ("media", "font", "ping", "eventsource")
MAX_FETCHES = 500


class Requests:
    """Gives the page at `address` its HTML, then what the `client` fetches or else the files in the page's folder.

    `pending` counts the requests that await an answer.
    """

    def __init__(self, source: Source, html: str, client: Client | None) -> None:
        self._html: str | None = html
        self._client, self._fetches = client, 0
        self._folder = source.path.resolve().parent if source.path else None
        self.address = source.url or _SAVED + (quote(source.path.name, errors="replace") if source.path else "")
        self.pending = 0

    async def answer(self, route: Route) -> None:
        self.pending += 1
        try:
            await self._answer(route)
        finally:
            self.pending -= 1

    async def _answer(self, route: Route) -> None:
        request = route.request
        if self._html is not None:
            html, self._html = self._html, None
            await route.fulfill(body=html.encode(errors="replace"), content_type="text/html; charset=utf-8")
        elif request.is_navigation_request():
            await route.fulfill(status=_NO_CONTENT)  # so that a redirecting script leaves the page in place
        elif self._client and self._fetches < MAX_FETCHES and request.resource_type not in _UNNEEDED:
            self._fetches += 1
            await _fetch(route, self._client)
        elif file := self._file(request.url):
            await route.fulfill(path=file)
        else:
            await route.abort()

    def _file(self, url: str) -> Path | None:
        """The file that a URL names, if it is in the page's folder or below, and neither hidden nor huge."""
        if self._folder is None or not url.startswith(_SAVED):
            return None
        try:
            file = (self._folder / unquote(urlsplit(url).path).lstrip("/")).resolve()
            is_hidden = any(part.startswith(".") for part in file.relative_to(self._folder).parts)
            is_readable = file.is_file() and os.access(file, os.R_OK) and file.stat().st_size <= MAX_PAGE_BYTES
        except (OSError, RuntimeError, ValueError):
            return None
        return file if is_readable and not is_hidden else None


async def _fetch(route: Route, client: Client) -> None:
    request = route.request
    try:
        response = await client.follow(
            request.url, method=request.method, headers=await request.all_headers(), body=request.post_data_buffer
        )
    except KootableError:
        await route.abort()
        return
    # Where a server is silent, Playwright would let any other site's script read its answer.
    headers = {"access-control-allow-origin": _SAVED, **response.headers}
    await route.fulfill(status=response.status, headers=headers, body=response.body)
