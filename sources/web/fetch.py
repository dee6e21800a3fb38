"""The page at a URL."""

from collections.abc import Mapping

from ...page.source import Source
from ...support.errors import KootableError
from ..bodies import GZIP_MAGIC, HTML_TYPES
from ..logins import without_login
from .access import Access
from .client import Response
from .session import Session

# File hosts and object stores serve HTML under any of these.
_POSSIBLE_TYPES = {*HTML_TYPES, "", "text/plain", "text/xml", "application/xml"}
_POSSIBLE_TYPES |= {"application/octet-stream", "binary/octet-stream"}


def fetch_page(url: str, headers: Mapping[str, str] | None = None, timeout: float | None = None) -> Source:
    access = Access([url], headers, timeout)
    name = without_login(url)
    if access.urls[0].endswith((".warc", ".warc.gz")):
        raise KootableError(f"{name}: an archive is not read from a URL; download it, or pipe it to `-`")
    with Session(access) as session:
        response = session.start(session.client.follow(url, _may_be_page)).result()
    if not response.is_ok:
        raise response.refusal()
    if not _may_be_page(response) or response.body.startswith((GZIP_MAGIC, b"%PDF-")):
        raise KootableError(f"{name}: this is {response.type or 'a binary file'}, not HTML; name a web page")
    return response.as_source(name, access)


def _may_be_page(response: Response) -> bool:
    return response.is_ok and response.type in _POSSIBLE_TYPES
