"""A page that has been named but not yet read."""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING

from ..page.document import Page
from ..support.errors import KootableError
from ..support.limits import check_page_size

if TYPE_CHECKING:
    from .web.access import Access


class Source:
    """Either a file's `path`, or `content` already in hand, with the `encoding` and `url` that came with it.

    A page fetched from a URL has the `access` that its further requests are held to.
    """

    # How much of the run's input lies before this page's end, from 0 to 1.
    reached = 1.0
    # For the job, from the process that named the page: a worker elsewhere has neither our folder nor our files.
    context: object = None

    def __init__(
        self,
        name: str,
        *,
        path: Path | None = None,
        content: bytes | str = b"",
        encoding: str | None = None,
        url: str | None = None,
        access: Access | None = None,
    ) -> None:
        self.name, self.path, self.content, self.encoding, self.url = name, path, content, encoding, url
        self.access = access

    def __repr__(self) -> str:
        return f"<Source {self.name}>"

    def size(self) -> int:
        """A measure of the work in the page. Why a file cannot be read is for `read` to say."""
        try:
            return self.path.stat().st_size if self.path else len(self.content)
        except OSError:
            return 0

    def read(self) -> bytes | str:
        if self.path is None or self.content:
            return self.content
        try:
            with self.path.open("rb", buffering=0) as file:
                check_page_size(self.name, os.fstat(file.fileno()).st_size)
                return file.readall()
        except OSError as error:
            raise unreadable(self.name, error) from error

    def page(self, encoding: str | None = None, *, locations: bool = False) -> Page:
        return Page(self.read(), self.name, encoding=encoding or self.encoding, url=self.url, locations=locations)


def unreadable(name: str, error: OSError) -> KootableError:
    if isinstance(error, FileNotFoundError) and name.startswith(("www.", "localhost:")):
        return KootableError(f"{name}: {error.strerror}; a URL starts with https:// or http://")
    return KootableError(f"{name}: {error.strerror or error}; check the path and its permissions")
