"""The HTTP client behind URL sources, the crawl and rendered pages."""

import errno
import os
import socket
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from importlib.metadata import version
from typing import Any

import aiohttp
from aiohttp.abc import ResolveResult
from yarl import URL

from ...page.source import Source
from ...support.errors import KootableError
from ...support.limits import MAX_PAGE_BYTES
from ...support.wording import option
from ..bodies import charset, check_size, cut_short, decompressed, media_type
from ..logins import without_possible_login
from .access import Access
from .connector import Connector
from .urls import normalised, origin_of

AGENT = "kootable"
MAX_REDIRECTS = 10
_MAX_HEADERS = 2000
_REDIRECTS = (301, 302, 303, 307, 308)
# These describe the bytes on the wire, which the client alone deals with.
_TRANSPORT_HEADERS = {"accept-encoding", "connection", "content-encoding", "content-length", "transfer-encoding"}
_LOGIN_HEADERS = {"authorization", "cookie"}


class PrivateAddressError(KootableError):
    """The address is private, and the user did not name it."""


class ConnectionFailedError(KootableError):
    """A failure that another try may not meet."""


class NotFoundError(KootableError):
    """The server says that there is no such page."""


class TimedOutError(KootableError):
    """The answer was not whole within the time limit."""


class _UnnamedAddressError(OSError):
    pass


@dataclass(eq=False, repr=False, kw_only=True)
class WebSource(Source):
    """A page that was fetched live. Whatever it loads when rendered is held to the same `access`."""

    access: Access | None = None


@dataclass(repr=False)
class Response:
    """`headers` have lower-case names, and a line for each repeat. `body` is decompressed, or empty if not read."""

    url: str
    status: int
    reason: str
    headers: dict[str, str]
    body: bytes = b""

    @property
    def type(self) -> str:
        return media_type(self.headers.get("content-type"))

    @property
    def location(self) -> str | None:
        return self.headers.get("location") if self.status in _REDIRECTS else None

    @property
    def is_ok(self) -> bool:
        """Whether the body is the whole of what was asked for."""
        return self.status in (200, 203)

    def as_source(self, name: str, access: Access | None = None) -> WebSource:
        encoding = charset(self.headers.get("content-type"))
        language = self.headers.get("content-language")
        return WebSource(name, content=self.body, encoding=encoding, url=self.url, language=language, access=access)

    def refusal(self) -> KootableError:
        advice = "check the URL" if self.status < 500 and self.status != 429 else "try again later"
        if self.status in (401, 403):
            advice = f"if it needs a login, name this URL and pass {option('headers')}"
        kind = NotFoundError if self.status in (404, 410) else KootableError
        return kind(f"{self.url}: the server answered {f'{self.status} {self.reason}'.strip()}; {advice}")


class _Resolver(aiohttp.ThreadedResolver):
    def __init__(self, access: Access) -> None:
        super().__init__()
        self._access = access

    async def resolve(
        self, host: str, port: int = 0, family: socket.AddressFamily = socket.AF_INET
    ) -> list[ResolveResult]:
        found = await super().resolve(host, port, family)
        self._access.resolved(host, [result["host"] for result in found])
        return found


class Client:
    """Made inside a running event loop. It keeps no cookies, and uses no proxy, which would hide private addresses."""

    def __init__(self, access: Access) -> None:
        self._access = access
        self._session = aiohttp.ClientSession(
            connector=Connector(limit=0, resolver=_Resolver(access), socket_factory=self._guarded_socket),
            headers={
                "User-Agent": f"{AGENT}/{version('kootable')} (reads HTML tables)",
                "Accept": "text/html,application/xhtml+xml,*/*;q=0.8",
                "Accept-Encoding": "gzip",
            },
            cookie_jar=aiohttp.DummyCookieJar(),
            timeout=aiohttp.ClientTimeout(total=access.timeout),
            auto_decompress=False,
            max_field_size=2**16,
            max_headers=_MAX_HEADERS,
        )

    async def close(self) -> None:
        await self._session.close()

    def _guarded_socket(self, target: tuple[Any, ...]) -> socket.socket:
        # Every connection starts here, with the very address that it will use. A resolver never sees IP literals.
        family, kind, protocol, _, address = target
        if not self._access.allows(address[0]):
            raise _UnnamedAddressError(errno.EACCES, "private address")
        return socket.socket(family, kind, protocol)

    async def send(
        self,
        url: str,
        wanted: Callable[[Response], bool] | None = None,
        *,
        first: int | None = None,
        method: str = "GET",
        headers: Mapping[str, str] | None = None,
        body: bytes | None = None,
    ) -> Response:
        """One request to a normalised URL. `wanted` sees the headers, and decides whether the body is read.

        With `first`, only that many bytes of it are; otherwise a body past the limit is refused.
        """
        sent = {**(headers or {}), **self._access.headers_for(url)}
        try:
            async with self._session.request(
                method, URL(url, encoded=True), headers=sent, data=body, allow_redirects=False
            ) as answer:
                response = Response(url, answer.status, answer.reason or "", _headers_of(answer))
                if response.location is None and method != "HEAD" and (wanted is None or wanted(response)):
                    response.body = await _body_of(url, answer, first)
                return response
        except (aiohttp.ClientError, OSError) as error:
            raise self._explained(url, error) from None

    async def follow(
        self,
        link: str,
        wanted: Callable[[Response], bool] | None = None,
        *,
        method: str = "GET",
        headers: Mapping[str, str] | None = None,
        body: bytes | None = None,
    ) -> Response:
        """The response at the end of a link's redirects. Each hop gets only the login meant for its origin."""
        url = _web_url(link)
        sent = {name.lower(): value for name, value in (headers or {}).items()}
        dropped = {"host", *_TRANSPORT_HEADERS}
        for _ in range(MAX_REDIRECTS + 1):
            sent = {name: value for name, value in sent.items() if name not in dropped}
            response = await self.send(url, wanted, method=method, headers=sent, body=body)
            if response.location is None:
                return response
            url = _web_url(response.location, url)
            if origin_of(url) != origin_of(response.url):
                dropped |= _LOGIN_HEADERS
            if response.status < 307 and method != "HEAD":
                method, body = "GET", None
        raise endless_redirects(_web_url(link))

    def _explained(self, url: str, error: Exception) -> KootableError:
        if isinstance(error, TimeoutError):
            return TimedOutError(f"{url}: no whole answer within {self._access.timeout:g} s; raise {option('timeout')}")
        if isinstance(error, aiohttp.ClientConnectorCertificateError):
            cause = getattr(error.certificate_error, "verify_message", "not trusted").rstrip(".")
            return KootableError(
                f"{url}: the TLS certificate is refused ({cause}); SSL_CERT_FILE can name your own authority"
            )
        if isinstance(error, aiohttp.ClientSSLError):
            return KootableError(f"{url}: the TLS handshake failed; check that the server speaks https")
        if isinstance(error, aiohttp.ClientConnectorDNSError):
            return ConnectionFailedError(f"{url}: the host name was not found; check it, and the network")
        if isinstance(error, aiohttp.ClientConnectorError):
            if isinstance(error.os_error, _UnnamedAddressError):
                return PrivateAddressError(f"{url}: this is a private address; it is fetched only if you name it")
            cause = os.strerror(error.errno) if error.errno else "no address answers"
            return ConnectionFailedError(f"{url}: could not connect ({cause}); check the URL and the server")
        if isinstance(error, aiohttp.InvalidURL):
            return KootableError(f"{url}: the host is not valid; write a name, or an IP address in full")
        if isinstance(error, aiohttp.ClientPayloadError):
            return ConnectionFailedError(*cut_short(url).args)
        # The library's own text is left out, as it can quote headers.
        return ConnectionFailedError(f"{url}: the server broke off, or does not speak HTTP; check it and try again")


def endless_redirects(url: str) -> KootableError:
    return KootableError(f"{url}: it redirects in a loop, or more than {MAX_REDIRECTS} times; check it in a browser")


def _web_url(link: str, redirected_from: str = "") -> str:
    url = normalised(link, redirected_from)
    if url is None:
        place = f"{redirected_from}: it redirects to " if redirected_from else ""
        raise KootableError(f"{place}{without_possible_login(link)[:200]}: only http(s) URLs are fetched")
    return url


def _headers_of(answer: aiohttp.ClientResponse) -> dict[str, str]:
    headers: dict[str, str] = {}
    for name, value in answer.headers.items():
        if (name := name.lower()) not in _TRANSPORT_HEADERS:
            headers[name] = f"{headers[name]}\n{value}" if name in headers and headers[name] != value else value
    return headers


async def _body_of(url: str, answer: aiohttp.ClientResponse, first: int | None) -> bytes:
    check_size(url, 0 if first else answer.content_length or 0)
    body = bytearray()
    while not (first and len(body) > 2 * first) and (block := await answer.content.readany()):
        body += block
        check_size(url, len(body))
    codings = ",".join(answer.headers.getall("Content-Encoding", ()))
    return decompressed(url, bytes(body), codings, first or MAX_PAGE_BYTES, cut=bool(first))
