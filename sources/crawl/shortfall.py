"""Whether a crawl's failures have cost it so much that it must not replace the archive of an earlier one."""

from collections.abc import Mapping
from pathlib import Path

from ...page.source import Source
from ...support.errors import KootableError
from ...support.wording import counted
from ..warc import archive_pages
from ..web.client import NotFoundError
from .frontier import Entry

# The share of the old archive's size that a crawl needs: where a page in that archive, a seed or a sitemap was
# refused or gave no answer; and where the failures may be the site's usual ones, or pages that it has removed.
_AFTER_AN_OUTAGE, _AFTER_OTHER_FAILURES = 0.95, 0.5


def shortfall(archive: Path, saved: int, max_pages: int, failures: Mapping[Entry, KootableError]) -> str | None:
    """Why the archive is to stay, if it is. A site that has just become smaller has no failures, and replaces it."""
    if not (saved and failures and archive.is_file()):
        return None
    held = {page.url for page in archive_pages(str(archive), archive) if isinstance(page, Source)}
    needed = 0.0
    for entry, error in failures.items():
        is_known, is_gone = entry.url in held or entry.kind == "seed", isinstance(error, NotFoundError)
        if not is_gone and (is_known or entry.kind == "sitemap"):
            needed = _AFTER_AN_OUTAGE
        elif is_known or not is_gone:  # a link that was dead before counts for nothing
            needed = max(needed, _AFTER_OTHER_FAILURES)
    if saved >= needed * min(len(held), max_pages):
        return None
    return (
        f"{archive}: it is kept, since it has {counted(len(held), 'page')} and this crawl only {saved:,}, "
        f"with {len(failures):,} failed. The same command resumes the crawl; to accept fewer pages, "
        "first delete the archive"
    )
