"""What the user has allowed: which private addresses may be reached, and which origins get their headers."""

import re
from base64 import b64encode
from collections.abc import Iterable, Mapping
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from urllib.parse import unquote_to_bytes, urlsplit

from ...support.errors import KootableError
from ...support.wording import for_caller, option
from ..logins import without_possible_login
from .urls import normalised, origin_of

TIMEOUT = 30.0
_HEADER_NAME = re.compile(r"[\w!#$%&'*+.^`|~-]+", re.ASCII)
_NAT64 = ip_network("64:ff9b::/96")


class Access:
    """The URLs that the user named, with their headers and time limit. It survives pickling."""

    def __init__(
        self, urls: Iterable[str] = (), headers: Mapping[str, str] | None = None, timeout: float | None = None
    ) -> None:
        self.timeout = TIMEOUT if timeout is None else timeout
        if not 0 < self.timeout < float("inf"):
            raise KootableError(f"{option('timeout', timeout)}: give a number of seconds above 0")
        self.urls: list[str] = []
        self._headers: dict[str, dict[str, str]] = {}
        self._unresolved: set[str] = set()
        self._addresses: set[IPv4Address | IPv6Address] = set()
        checked = _checked(headers or {})
        for url in urls:
            self._name(url, checked)

    def _name(self, given: str, headers: dict[str, str]) -> None:
        url = normalised(given)
        if url is None:
            raise KootableError(
                f"{without_possible_login(given)}: this is not a valid http(s) URL; write it as https://host/path"
            )
        self.urls.append(url)
        self._headers.setdefault(origin_of(url), {}).update(_login(given) | headers)
        host = urlsplit(url).hostname or ""
        self._unresolved.add(host)
        with suppress(ValueError):
            self._addresses.add(_unwrapped(host))

    def headers_for(self, url: str) -> dict[str, str]:
        return self._headers.get(origin_of(url), {})

    def resolved(self, host: str, addresses: Iterable[str]) -> None:
        """A named host stands for the addresses of its first look-up, so it cannot be rebound to others later."""
        if host in self._unresolved:
            self._unresolved.remove(host)
            self._addresses.update(map(_unwrapped, addresses))

    def allows(self, address: str) -> bool:
        return _unwrapped(address) in self._addresses or is_public(address)


def is_public(address: str) -> bool:
    found = _unwrapped(address)
    if isinstance(found, IPv6Address):
        if found in _NAT64:
            found = IPv4Address(found.packed[-4:])
        elif found.is_site_local:
            return False
        else:
            found = found.sixtofour or found
    return found.is_global and not (found.is_multicast or found.is_reserved)


def _unwrapped(address: str) -> IPv4Address | IPv6Address:
    found = ip_address(address)
    return (found.ipv4_mapped or found) if isinstance(found, IPv6Address) else found


def _login(url: str) -> dict[str, str]:
    parts = urlsplit(url.strip())
    if not (parts.username or parts.password):
        return {}
    secret = unquote_to_bytes(f"{parts.username}:{parts.password or ''}")
    return {"authorization": f"Basic {b64encode(secret).decode()}"}


def _checked(headers: Mapping[str, str]) -> dict[str, str]:
    for name, value in headers.items():
        # Neither is repeated in the message: a typing mistake can put the secret in either.
        if not (_HEADER_NAME.fullmatch(name) and value.strip().replace("\t", " ").isprintable()):
            form = for_caller(shell="'Name: value'", python="{'Name': 'value'}")
            raise KootableError(f"{option('headers')}: write it on one line, as {form}")
    return {name.lower(): value.strip() for name, value in headers.items()}
