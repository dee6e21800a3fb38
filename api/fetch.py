"""`kootable.fetch`."""

from collections.abc import Mapping

from ..page.source import Source
from ..sources.web.fetch import fetch_page


def fetch(url: str, *, headers: Mapping[str, str] | None = None, timeout: float | None = None) -> Source:
    """Download a page, for `extract`, `lint` or any other function to read.

    `headers` go to this URL's origin only. `timeout` is the seconds that a request may take, 30 by default.
    The result's `url` is the address after redirects, and its `content` the page's bytes.
    """
    return fetch_page(url, headers, timeout)
