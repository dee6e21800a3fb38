"""URLs in one spelling, so that two ways to write an address compare equal."""

import re
from functools import lru_cache
from urllib.parse import quote, urlsplit

from yarl import URL

from ...support.links import joined

MAX_URL_LENGTH = 8000
_ESCAPE = re.compile(r"%([0-9A-Fa-f]{2})?")
_LEFT_AS_WRITTEN = "%/?:@!$&'()*+,;=[]"


def normalised(url: str, base: str = "") -> str | None:
    """The absolute URL by RFC 3986 section 6.2.2, with no login or fragment. None unless it is valid http(s)."""
    before, mark, query = url.strip().partition("#")[0].partition("?")
    try:
        # Browsers read a backslash in the path as a slash.
        parts = urlsplit(joined(base, before.replace("\\", "/") + mark + query))
        if parts.scheme not in ("http", "https") or not parts.hostname:
            return None
        origin = _origin(parts.scheme, parts.netloc.rpartition("@")[2])
        found = origin + _without_dots(escaped(parts.path)) + (f"?{escaped(parts.query)}" if parts.query else "")
    except ValueError:
        return None
    return found if len(found) <= MAX_URL_LENGTH else None


def origin_of(url: str) -> str:
    """The scheme, host and port of a normalised URL."""
    return url[: url.index("/", len("https://"))]


@lru_cache(4096)
def _origin(scheme: str, authority: str) -> str:
    origin = URL(f"{scheme}://{authority}")
    host = origin.raw_host or ""
    if not re.fullmatch(r"[\w.:%-]+", host):
        raise ValueError(host)
    host.encode("idna")  # as the resolver will, which refuses an empty or overlong label
    return str(origin).rstrip("/")


def escaped(text: str) -> str:
    """A path or a query with just the escapes that it needs."""
    return _ESCAPE.sub(_plain_escape, quote(text, _LEFT_AS_WRITTEN, errors="surrogateescape"))


def _plain_escape(match: re.Match[str]) -> str:
    return quote(bytes.fromhex(match[1]), "") if match[1] else "%25"


def _without_dots(path: str) -> str:
    if "/." not in path:
        return path or "/"
    kept: list[str] = []
    for segment in path.split("/")[1:]:
        if segment == "..":
            del kept[-1:]
        elif segment != ".":
            kept.append(segment)
    return "/" + "/".join([*kept, ""] if path.endswith(("/.", "/..")) else kept)
