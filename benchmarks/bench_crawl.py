"""Crawling and storing a site on loopback, beside Scrapy. The wall-clock rows need an idle machine."""

import sys
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path

from harness import Result, Unavailable, process, race, usage
from kootable.sources.warc import archive_pages
from sites import crawl_command, elapsed, served, write_site

# Scrapy at its quickest: no logging, no cookies, no link extractor, and pages appended to one file as they are.
_SCRAPY = """
import sys, scrapy
from scrapy.crawler import CrawlerProcess

class Site(scrapy.Spider):
    name, start_urls = "site", [sys.argv[1]]
    seen = set(start_urls)

    def parse(self, response):
        store.write(response.body)
        for link in response.xpath("//a/@href").getall():
            if (url := response.urljoin(link)) not in self.seen:
                self.seen.add(url)
                yield scrapy.Request(url, dont_filter=True)

with open(sys.argv[2], "wb") as store:
    process = CrawlerProcess({
        "TELNETCONSOLE_ENABLED": False, "REMOTE_CONTROL_ENABLED": False, "HTTPPROXY_ENABLED": False,
        "LOG_ENABLED": False, "COOKIES_ENABLED": False, "ROBOTSTXT_OBEY": True,
        "DOWNLOAD_DELAY": 0, "CONCURRENT_REQUESTS_PER_DOMAIN": 16,
    })
    process.crawl(Site)
    process.start()
"""


def measure(folder: Path) -> Iterator[Result]:
    if not find_spec("scrapy"):
        raise Unavailable("Scrapy is missing; run: pip install '.[bench]'")
    for pages, target in ((20, None), (1000, 2)):
        site = write_site(folder / str(pages), pages)
        archive, stored = folder / "site.warc.gz", folder / "scrapy.out"
        with served(site) as url:
            ours, theirs = crawl_command(url, archive), [sys.executable, "-c", _SCRAPY, url, stored]
            name = f"crawl and store {pages:,} pages"
            results = [
                race(f"{name}, wall clock", elapsed(ours), "Scrapy", elapsed(theirs), target),
                race(f"{name}, CPU", process(*ours), "Scrapy", process(*theirs), turns=1),
                Result(f"{name}, memory", usage(ours)[1], "Scrapy", usage(theirs)[1], unit="MB"),
            ]
        size = sum(file.stat().st_size for file in site.iterdir())
        if not size == stored.stat().st_size == sum(page.size() for page in archive_pages("", archive)):
            raise RuntimeError("a crawler did not store every page exactly once")
        yield from results
        yield Result(f"archive of {pages:,} pages", archive.stat().st_size / 1e6, "the pages", size / 1e6, unit="MB")
