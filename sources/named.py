"""The pages behind a name on the command line."""

import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import IO, TypeAlias

from ..page.loader import PAGE_EXTENSIONS
from ..page.source import Source, unreadable
from ..support.errors import KootableError
from ..support.limits import MAX_PAGE_BYTES
from ..support.patterns import pattern
from ..support.wording import for_caller
from .bodies import ZSTD_MAGICS

# A source that fails is followed by the rest, so its error travels in its place.
Pages: TypeAlias = Iterator[Source | KootableError]
ArchiveReader: TypeAlias = Callable[[str, Path], Pages]

_ARCHIVE_EXTENSIONS = (".warc", ".warc.gz")
_HEAD = 4096
_URL = pattern(r"(?i)\s*+[a-z][a-z\d+.-]++://")


def _read_archive(name: str, path: Path) -> Pages:
    from .warc import archive_pages

    return archive_pages(name, path)


def named_sources(
    names: Sequence[str],
    extensions: Sequence[str] = PAGE_EXTENSIONS,
    headers: Mapping[str, str] | None = None,
    timeout: float | None = None,
    read_archive: ArchiveReader = _read_archive,
) -> Pages:
    """Each name's pages, in order. `headers` and `timeout` are for URLs."""
    for position, name in enumerate(names):
        try:
            if name == "-":
                if sys.stdin is None:
                    raise KootableError("-: the standard input is closed; pipe a page in, or name a file")
                pages = stream_sources(name, sys.stdin.buffer)
            elif not name:
                raise KootableError("a source's name is empty; name a file, a folder or a URL")
            elif "://" in name and _URL.match(name):
                from .web.fetch import fetch_page

                pages = iter([fetch_page(name, headers, timeout)])
            else:
                pages = path_sources(name, Path(name), extensions, read_archive)
            for page in pages:
                if isinstance(page, Source):
                    page.progress = (position + page.progress) / len(names)
                yield page
        except KootableError as error:
            yield error


def path_sources(
    name: str, path: Path, extensions: Sequence[str] = PAGE_EXTENSIONS, read_archive: ArchiveReader = _read_archive
) -> Pages:
    try:
        if path.is_file():
            yield from read_archive(name, path) if is_archive(path) else [Source(name, path=path)]
        elif path.is_dir():
            yield from _folder_sources(name, path, extensions, read_archive)
        else:
            # A pipe or a device can be read only once, and has no size to check.
            with path.open("rb") as file:
                yield from stream_sources(name, file)
    except OSError as error:
        raise unreadable(name, error) from error


def stream_sources(name: str, file: IO[bytes]) -> Pages:
    head = file.read(_HEAD)
    if _starts_archive(head):
        from .warc import stream_pages

        yield from stream_pages(name, file, head)
    else:
        yield Source(name, content=head + file.read(MAX_PAGE_BYTES))


def is_archive(path: Path) -> bool:
    if path.name.lower().endswith(PAGE_EXTENSIONS):
        return False
    if path.name.lower().endswith(_ARCHIVE_EXTENSIONS):
        return True
    try:
        with path.open("rb") as file:
            return _starts_archive(file.read(_HEAD))
    except OSError:
        return False  # reading it as a page will say why


def _starts_archive(head: bytes) -> bool:
    if head.startswith(b"\x1f\x8b"):
        import zlib

        try:
            head = zlib.decompressobj(zlib.MAX_WBITS | 16).decompress(head, _HEAD)
        except zlib.error:
            return False
    return head.startswith((b"WARC/1.", b"WARC/0.", *ZSTD_MAGICS))  # the reader says that zstd is not read


def _folder_sources(name: str, folder: Path, extensions: Sequence[str], read_archive: ArchiveReader) -> Pages:
    from .folders import pages_in

    files = pages_in(folder, extensions)
    if not files:
        advice = for_caller(shell="see --extensions", python="for other files, pass the Path of each")
        raise KootableError(
            f"{name}: the folder has no {', '.join(extensions)} file that git does not ignore; {advice}"
        )
    for position, file in enumerate(files):
        if isinstance(file, KootableError):
            yield file
            continue
        for page in (
            read_archive(str(file), file) if is_archive(file) else [Source(str(file), path=file, folder=folder)]
        ):
            if isinstance(page, Source):
                page.progress = (position + page.progress) / len(files)
            yield page
