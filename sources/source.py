"""A page that has been named but not yet read."""

from pathlib import Path

from ..page.document import Page
from ..page.errors import KootableError
from ..page.limits import check_page_size


class Source:
    """Either a file's `path`, or `content` already in hand, with the `encoding` and `url` that came with it."""

    def __init__(
        self,
        name: str,
        *,
        path: Path | None = None,
        content: bytes | str = b"",
        encoding: str | None = None,
        url: str | None = None,
    ) -> None:
        self.name, self.path, self.content, self.encoding, self.url = name, path, content, encoding, url

    def read(self) -> bytes | str:
        if self.path is None:
            return self.content
        try:
            check_page_size(self.name, self.path.stat().st_size)
            return self.path.read_bytes()
        except OSError as error:
            raise KootableError(f"{self.name}: {error.strerror}; check the path and its permissions") from error

    def page(self, encoding: str | None = None, *, locations: bool = False) -> Page:
        return Page(self.read(), self.name, encoding=encoding or self.encoding, url=self.url, locations=locations)
