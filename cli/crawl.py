"""`kootable crawl`."""

import argparse
from pathlib import Path

from ..sources.crawl.crawler import Crawl, run_crawl
from ..sources.crawl.plan import DELAY, MAX_PAGES, Plan
from ..sources.web.access import Access
from .console import COULD_NOT_RUN, FINE, complain, say
from .pages import add_request_arguments, request_headers
from .progress import Progress

EXAMPLE = "kootable crawl http://localhost:8000/ -o site.warc.gz --delay 0"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("urls", nargs="+", metavar="URL", help="a page or a sitemap to start from")
    parser.add_argument("-o", "--output", required=True, type=Path, metavar="FILE.warc.gz", help="the archive to write")
    group = parser.add_argument_group("limits")
    group.add_argument("--max-pages", type=int, metavar="N", help=f"pages to save (default: {MAX_PAGES})")
    group.add_argument("--max-depth", type=int, metavar="N", help="links to follow in a row; 0 saves the seeds only")
    group.add_argument("--max-time", type=float, metavar="SECONDS", help="stop after this long, and keep what is saved")
    group = parser.add_argument_group("choosing pages")
    group.add_argument("--include", action="append", metavar="REGEX", help="follow only URLs that hold a match")
    group.add_argument("--exclude", action="append", metavar="REGEX", help="follow no URL that holds a match")
    group.add_argument("--any-site", action="store_true", help="follow links out of the seeds' sites too")
    group.add_argument("--no-sitemaps", action="store_true", help="leave out the sitemaps that robots.txt names")
    group = parser.add_argument_group("requests")
    group.add_argument(
        "--delay", type=float, metavar="SECONDS", help=f"per host (default: {DELAY:g}); 0 is for your own server"
    )
    add_request_arguments(group)


def run(arguments: argparse.Namespace) -> int:
    plan = Plan(
        Access(arguments.urls, request_headers(arguments.header), arguments.timeout),
        **{name: getattr(arguments, name) for name in ("max_pages", "max_depth", "max_time", "delay", "any_site")},
        include=arguments.include or (),
        exclude=arguments.exclude or (),
        sitemaps=not arguments.no_sitemaps,
    )
    done = _crawl_with_progress(plan, arguments.output)
    for reason, count in done.skip_reasons.most_common():
        say(f"skipped {count:,}: {reason}")
    if done.stopped_by:
        say(f"stopped by --{done.stopped_by.replace('_', '-')}, with {done.waiting:,} still queued; raise it for more")
    say(f"{done.path}: {_counts(done)}{'' if done.saved else '; nothing was written'}")
    has_mostly_failed = done.failed - done.dead_links > done.saved
    return COULD_NOT_RUN if not done.saved or done.failed_seeds or has_mostly_failed else FINE


def _crawl_with_progress(plan: Plan, output: Path) -> Crawl:
    progress = Progress()

    def report(message: str) -> None:
        with progress.aside():
            complain(message)

    def show(crawl: Crawl) -> None:
        expected = min(plan.max_pages, crawl.saved + crawl.waiting)
        progress.update(crawl.saved / max(expected, crawl.saved, 1), _counts(crawl))

    try:
        return run_crawl(plan, output, report, show)
    except KeyboardInterrupt:
        report("interrupted; the same command resumes the crawl")
        raise
    finally:
        progress.erase()


def _counts(crawl: Crawl) -> str:
    return f"{crawl.saved:,} saved, {crawl.skipped:,} skipped, {crawl.failed:,} failed"
