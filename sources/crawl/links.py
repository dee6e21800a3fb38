"""Where a page or a sitemap leads."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from xml.etree import ElementTree

from ...page.loader import load_page
from ...support.errors import KootableError
from ...support.links import with_query_encoded
from ..bodies import decompressed
from ..web.client import AGENT, Response
from ..web.urls import normalised, origin_of

MAX_SITEMAP_BYTES = 50 * 2**20  # as sitemaps.org allows
_LINKS = "a[href]:not([rel~=nofollow i]),area[href]:not([rel~=nofollow i]),link[href][rel~=next i]"
_OTHERS = f"frame[src],iframe[src],meta[http-equiv=refresh i],meta[name=robots i],meta[name={AGENT} i]"
_REFRESH = re.compile(r"""(?i)\s*+[\d.]*+\s*+[;,]\s*+(?:url\s*+=\s*+)?["']?([^"']+)""")
_AGENT_PREFIX = re.compile(r"\s*+(?!max-|unavailable_after)([\w-]++)\s*+:")
_NAMES_FILE = re.compile(r"[\w.%~-]++(?:[/?]|$)")


def page_links(response: Response) -> list[str]:
    """The normalised URLs that a page lets us follow, in its order."""
    if _header_forbids(response.headers.get("x-robots-tag", "")):
        return []
    page = load_page(response.as_source(response.url))
    targets = [link.attr("href") or "" for link in page.root.select(_LINKS)]
    for element in page.root.select(_OTHERS):
        content = element.attr("content") or ""
        if element.tag != "meta":
            targets.append(element.attr("src") or "")
        elif element.attr("name") and _says_nofollow(content):
            return []
        elif element.attr("http-equiv") and (refresh := _REFRESH.match(content)):
            targets.append(refresh[1])
    targets = [with_query_encoded(target, page.encoding) for target in targets]
    return absolute_links(targets, normalised(page.resolve("")) or response.url)


def sitemap_links(response: Response) -> tuple[list[str], list[str]] | None:
    """The pages and the further sitemaps that a sitemap lists. None if this is no sitemap."""
    body = decompressed(response.url, response.body, "gzip", MAX_SITEMAP_BYTES).removeprefix(b"\xef\xbb\xbf").strip()
    if body.startswith((b"http://", b"https://")):
        return absolute_links(body.decode(errors="replace").splitlines(), response.url), []
    try:
        root = ElementTree.fromstring(body)
    except (ElementTree.ParseError, ValueError, LookupError):
        return None
    if root.tag.rpartition("}")[2] not in ("urlset", "sitemapindex"):
        return None
    return absolute_links(_locations(root, "url"), response.url), absolute_links(
        _locations(root, "sitemap"), response.url
    )


def no_sitemap(url: str) -> KootableError:
    return KootableError(f"{url}: this is neither an HTML page nor a well-formed sitemap; check the URL")


def _locations(root: ElementTree.Element, tag: str) -> Iterator[str]:
    return (location.text or "" for location in root.iterfind(f"{{*}}{tag}/{{*}}loc"))


def absolute_links(targets: Iterable[str], base: str) -> list[str]:
    # Most links recur on every page. For the cache to hit, each gets no more of the base than it needs.
    root, folder = f"{origin_of(base)}/", f"{base.partition('?')[0].rpartition('/')[0]}/"
    found = []
    for target in dict.fromkeys(target.partition("#")[0] for target in targets):
        is_rooted = target.startswith(("/", "http://", "https://")) and not target.endswith("//")
        found.append(_cached(target, root if is_rooted else folder if _NAMES_FILE.match(target) else base))
    return [url for url in dict.fromkeys(found) if url]


_cached = lru_cache(2**14)(normalised)


def _says_nofollow(directives: str) -> bool:
    return any(
        word in ("nofollow", "none") for word in re.sub(r":\s*+", ":", directives).lower().replace(",", " ").split()
    )


def _header_forbids(lines: str) -> bool:
    for line in lines.lower().splitlines():
        agent = _AGENT_PREFIX.match(line)
        if (agent is None or agent[1] == AGENT) and _says_nofollow(line[agent.end() if agent else 0 :]):
            return True
    return False
