"""Fetching one entry. A visit changes nothing in the crawl, so many can run at once."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field

from ...support.errors import KootableError
from ..bodies import HTML_TYPES, looks_like_html
from ..logins import without_possible_login
from ..serial import internal_error
from ..web.client import Client, ConnectionFailedError, PrivateAddressError, Response
from ..web.urls import normalised
from .frontier import Entry
from .hosts import Host
from .links import absolute_links, no_sitemap, page_links, sitemap_links
from .plan import Plan, host_of
from .records import Records
from .robots import Robots

_SITEMAP_TYPES = ("application/xml", "text/xml", "text/plain", "application/gzip", "application/x-gzip")


@dataclass(slots=True)
class Visit:
    """A page's `record` and links, a sitemap's links, a redirect, or the reason for a skip."""

    record: bytes = b""
    pages: list[str] = field(default_factory=list)
    sitemaps: list[str] = field(default_factory=list)
    moved_to: str | None = None
    skipped: str | None = None


class Visitor:
    def __init__(self, plan: Plan, client: Client, say: Callable[[str], None]) -> None:
        self._plan, self._client = plan, client
        self._hosts: dict[str, Host] = {}
        self._robots = Robots(lambda url: self.host(host_of(url)), say)
        self.records = Records()

    def host(self, name: str) -> Host:
        if name not in self._hosts:
            self._hosts[name] = Host(self._client, self._plan.delay)
        return self._hosts[name]

    async def visit(self, entry: Entry) -> Visit | KootableError:
        try:
            rules = await self._robots.rules(entry.url)
            if not rules.allows(entry.url):
                return Visit(skipped="disallowed by robots.txt")
            visit = self._read(entry, await self._get(entry))
            if entry.kind == "seed" and visit.record and self._plan.sitemaps:
                visit.sitemaps = absolute_links(rules.sitemaps, entry.url)
            return visit
        except PrivateAddressError:
            return Visit(skipped="at a private address that you did not name")
        except KootableError as error:
            return error
        except Exception as error:  # or one odd page would stop the crawl, and every attempt to resume it
            return internal_error(entry.url, error)

    async def _get(self, entry: Entry) -> Response:
        try:
            return await self.host(host_of(entry.url)).get(entry.url, lambda answer: _is_wanted(entry, answer))
        except ConnectionFailedError:
            await self._robots.rules(entry.url)  # raises in its place if the whole host has gone
            raise

    def _read(self, entry: Entry, response: Response) -> Visit:
        if response.location is not None:
            if target := normalised(response.location, entry.url):
                return Visit(moved_to=target)
            shown = without_possible_login(response.location)[:200]
            raise KootableError(f"{entry.url}: it redirects to {shown}; only http(s) URLs are fetched")
        if not response.is_ok:
            raise response.refusal()
        is_html = response.type in HTML_TYPES or (not response.type and looks_like_html(response.body))
        if is_html and entry.kind != "sitemap":
            visit = Visit(self.records.response(response))
            with suppress(KootableError):  # a page that cannot be parsed is kept; the verb that reads it will say why
                visit.pages = page_links(response)
            return visit
        if entry.kind == "page" or not response.body:
            return Visit(skipped="not HTML")
        if listed := sitemap_links(response):
            return Visit(pages=listed[0], sitemaps=listed[1])
        raise no_sitemap(entry.url)


def _is_wanted(entry: Entry, response: Response) -> bool:
    """Decided from the headers, so that a film is never downloaded."""
    if entry.kind == "sitemap" or (entry.kind == "seed" and response.type in _SITEMAP_TYPES):
        return response.is_ok
    return response.is_ok and response.type in ("", *HTML_TYPES)
