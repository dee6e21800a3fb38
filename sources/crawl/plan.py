"""What a crawl is asked to do, and so which URLs belong to it."""

from collections.abc import Iterable
from functools import lru_cache
from math import inf
from urllib.parse import urlsplit

from ...support.errors import KootableError
from ...support.wording import option
from ..url_filter import url_patterns
from ..web.access import Access
from ..web.urls import origin_of

MAX_PAGES = 10_000
DELAY = 1.0


class Plan:
    """The seeds are `access.urls`. `include` and `exclude` are regular expressions, searched for in each URL."""

    def __init__(
        self,
        access: Access,
        *,
        max_pages: int | None = None,
        max_depth: int | None = None,
        max_time: float | None = None,
        delay: float | None = None,
        include: Iterable[str] = (),
        exclude: Iterable[str] = (),
        any_site: bool = False,
        sitemaps: bool = True,
    ) -> None:
        if not access.urls:
            raise KootableError("name at least one URL to start the crawl from")
        least = {"max_pages": 1, "max_depth": 0, "max_time": 0, "delay": 0}
        for name, value in zip(least, (max_pages, max_depth, max_time, delay), strict=True):
            if value is not None and not least[name] <= value < inf:
                raise KootableError(f"{option(name, value)}: give {least[name]} or more")
        self.access, self.max_depth, self.max_time, self.sitemaps = access, max_depth, max_time, sitemaps
        self.max_pages = MAX_PAGES if max_pages is None else max_pages
        self.delay = DELAY if delay is None else delay
        self._include, self._exclude = url_patterns("include", include), url_patterns("exclude", exclude)
        self._any_site = any_site
        self._sites = {_site(origin_of(url)) for url in access.urls}

    def identity(self) -> list[object]:
        """What must not change for a crawl to resume: the choices that decide which pages it finds."""
        patterns = [[pattern.pattern for pattern in group] for group in (self._include, self._exclude)]
        return [self.access.urls, *patterns, self.max_depth, self._any_site, self.sitemaps]

    def is_seeds_site(self, url: str) -> bool:
        return _site(origin_of(url)) in self._sites

    def skip_reason(self, url: str, depth: int, *, is_page: bool) -> str | None:
        """Why the URL is not to be fetched. `include` narrows pages only, so that seeds and sitemaps lead to them."""
        if not (self._any_site or self.is_seeds_site(url)):
            return "outside the seeds' sites"
        if any(pattern.search(url) for pattern in self._exclude):
            return f"matched by {option('exclude')}"
        if is_page and self._include and not any(pattern.search(url) for pattern in self._include):
            return f"not matched by {option('include')}"
        if self.max_depth is not None and depth > self.max_depth:
            return f"deeper than {option('max_depth')}"
        return None


def host_of(url: str) -> str:
    return _site(origin_of(url))[0]


@lru_cache(4096)
def _site(origin: str) -> tuple[str, int | None]:
    """http and https, with www. or without, are one site. Another port is another site."""
    parts = urlsplit(origin)
    return (parts.hostname or "").removeprefix("www.").rstrip("."), parts.port
