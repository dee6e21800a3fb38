"""`kootable.crawl`."""

from collections.abc import Iterable, Mapping
from os import PathLike
from pathlib import Path

from ..sources.crawl.crawler import Crawl, run_crawl
from ..sources.crawl.plan import DELAY, MAX_PAGES, Plan
from ..sources.web.access import Access
from ..support.errors import KootableError


def crawl(
    urls: str | Iterable[str],
    output: str | PathLike[str],
    *,
    max_pages: int = MAX_PAGES,
    max_depth: int | None = None,
    max_time: float | None = None,
    delay: float = DELAY,
    include: str | Iterable[str] = (),
    exclude: str | Iterable[str] = (),
    any_site: bool = False,
    sitemaps: bool = True,
    headers: Mapping[str, str] | None = None,
    timeout: float | None = None,
) -> Crawl:
    """Save the sites of `urls` as the WARC archive `output`. The other arguments are those of `kootable crawl`.

    The result counts the pages `saved`, `skipped` and `failed`, and is itself a source for `extract` or `lint`.
    A crawl that saves no page, or that failures leave well short of the archive at `output`, raises KootableError and
    leaves that as it was.
    """
    plan = Plan(
        Access([urls] if isinstance(urls, str) else urls, headers, timeout),
        max_pages=max_pages,
        max_depth=max_depth,
        max_time=max_time,
        delay=delay,
        include=include,
        exclude=exclude,
        any_site=any_site,
        sitemaps=sitemaps,
    )
    done = run_crawl(plan, Path(output))
    if not done.saved:
        cause = next(iter(done.failures.values()), "raise the limits, or start from another URL")
        raise KootableError(f"{done.path}: no page was saved: {cause}")
    return done
