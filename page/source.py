"""A page that has been named but not yet parsed."""

import os
from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field, replace
from pathlib import Path
from typing import Self

from ..support.errors import KootableError
from ..support.limits import check_page_size


@dataclass(eq=False, repr=False)
class Source:
    """A file's `path`, or `content` that is already in hand, with all that is known about it from outside.

    `name` stands for it in messages, `encoding` outranks what it declares, and links resolve against `url`.
    """

    name: str = "<html>"
    _: KW_ONLY
    path: Path | None = None
    content: bytes | str = b""
    encoding: str | None = None
    url: str | None = None
    # The Content-Language that it was served with.
    language: str | None = None
    # How much of the run's input lies before this page's end, from 0 to 1.
    progress: float = 1.0
    # For the job, from the process that named the page: a worker elsewhere has neither our folder nor our files.
    context: object = None
    # The folder that the user named, if the page was found in one.
    folder: Path | None = None
    # The style sheets that came in the same file as the page, by address.
    style_sheets: Mapping[str, str] = field(default_factory=dict)
    # Why the content is not the file's own, so that an edit of it must not be written back.
    why_read_only: str | None = None
    # The file's own content, encoding and text, if end tags had to be added to it. Edits are carried back to them.
    as_written: tuple[bytes | str, str | None, str] | None = None

    def __repr__(self) -> str:
        return f"<Source {self.name}>"

    def in_encoding(self, encoding: str | None) -> Self:
        """With the encoding that the user named, if any."""
        return replace(self, encoding=encoding) if encoding else self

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


def unreadable(name: str, error: OSError) -> KootableError:
    if isinstance(error, FileNotFoundError) and name.startswith(("www.", "localhost:")):
        return KootableError(f"{name}: {error.strerror}; a URL starts with https:// or http://")
    return KootableError(f"{name}: {error.strerror or error}; check the path and its permissions")
