"""The pages in a WARC archive."""

import io
import logging
import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import IO, Any

from warcio.exceptions import ArchiveLoadFailed
from warcio.recordloader import ArcWarcRecordLoader

from ..page.source import Source, unreadable
from ..support.errors import KootableError
from ..support.limits import MAX_PAGE_BYTES
from ..support.patterns import pattern
from ..support.wording import counted
from .bodies import HTML_TYPES, charset, check_size, cut_short, decompressed, looks_like_html, media_type
from .logins import without_login
from .members import Members

_MAX_HEADER_BYTES = 2**20
_BLOCK = 2**16
_SUCCESSES = ("200", "203")
_CHUNK_SIZE = pattern(r"([0-9A-Fa-f]{1,15})[ \t]*+(?:;[^\n]*)?\r?\n")
logging.getLogger("warcio").addHandler(logging.NullHandler())  # or it prints URLs, passwords and all


@dataclass(eq=False, repr=False, kw_only=True)
class ArchivedPage(Source):
    """A page of `length` bytes that another process can read for itself, from its `offset` in the `archive`."""

    archive: Path
    offset: int
    length: int

    def size(self) -> int:
        return self.length

    def read(self) -> bytes | str:
        if self.content:
            return self.content
        try:
            with self.archive.open("rb") as file:
                file.seek(self.offset)
                page = next(_Reader(str(self.archive), file).pages())
        except OSError as error:
            raise unreadable(str(self.archive), error) from error
        if isinstance(page, KootableError) or page.name != self.name:
            raise KootableError(f"{self.name}: {self.archive} changed while it was being read; run again")
        return page.content


def stream_pages(name: str, file: IO[bytes], head: bytes = b"") -> Iterator[Source | KootableError]:
    """Each HTML page, or the reason why it cannot be trusted. Damage ends the archive with an error of its own."""
    for page in _Reader(name, file, head).pages():
        if isinstance(page, Source):
            page.progress = 0.0  # a stream's length is unknown
        yield page


def archive_pages(name: str, path: Path, *, by_place: bool = False) -> Iterator[Source | KootableError]:
    """As `stream_pages`. With `by_place`, a page holds its place in the file instead of its bytes, if it can."""
    try:
        size = path.stat().st_size
        with path.open("rb") as file:
            reader = _Reader(name, file, originals=_Originals(name, path))
            for page in reader.pages():
                if isinstance(page, Source):
                    page.progress = reader.members.consumed / max(size, 1)
                    if by_place and reader.offset is not None:
                        fields: dict[str, Any] = vars(page) | {"content": b""}
                        page = ArchivedPage(**fields, archive=path, offset=reader.offset, length=page.size())
                yield page
    except OSError as error:
        yield unreadable(name, error)


class _Originals:
    """Finds the record whose body a revisit record repeats. The archive is indexed when the first is asked for."""

    def __init__(self, name: str, path: Path) -> None:
        self._name, self._path = name, path

    @cached_property
    def _offsets(self) -> dict[str, int]:
        with self._path.open("rb") as file:
            return dict(_Reader(self._name, file).keys())

    def page(self, revisit: Any) -> Source | None:
        header = revisit.rec_headers.get_header
        keys = (
            header("WARC-Refers-To"),
            header("WARC-Payload-Digest"),
            f"{header('WARC-Refers-To-Target-URI')} {header('WARC-Refers-To-Date')}",
        )
        offset = next((self._offsets[key] for key in keys if key in self._offsets), None)
        if offset is None:
            return None
        with self._path.open("rb") as file:
            file.seek(offset)
            page = next(_Reader(self._name, file).pages())
        return page if isinstance(page, Source) else None


class _Reader:
    def __init__(self, name: str, file: IO[bytes], head: bytes = b"", originals: _Originals | None = None) -> None:
        self._originals, self._unread_revisits = originals, 0
        self._name, self.members = name, Members(file, head)
        self._stream = io.BufferedReader(self.members, _BLOCK)
        self._loader = ArcWarcRecordLoader(verify_http=False)
        self._header_budget = _MAX_HEADER_BYTES
        self.read = self._stream.read
        self.offset: int | None = None  # of the page last yielded

    def readline(self, size: int = _MAX_HEADER_BYTES) -> bytes:
        """For warcio, which would read a header of any length."""
        line = self._stream.readline(min(size, _MAX_HEADER_BYTES))
        self._header_budget -= len(line)
        if self._header_budget < 0:
            raise ArchiveLoadFailed("endless header")
        return line

    def pages(self) -> Iterator[Source | KootableError]:
        if self.members.is_zstd:
            yield KootableError(f"{self._name}: it is compressed with zstd, which is not read; decompress it first")
            return
        # A page is held back until the next record starts, by when its length and its checksum have been checked.
        held: Source | KootableError | None = None
        count = end = 0
        try:
            while first_line := self._first_line():
                offset = self.members.offset_of(self._stream.tell() - len(first_line))
                if held:
                    yield held
                    count, held = count + 1, None
                record, held = self._record(first_line)
                self.offset, end = None if record.rec_type == "revisit" else offset, self._stream.tell()
            damage = ""
        except EOFError:
            damage = "truncated"
        except (zlib.error, ArchiveLoadFailed):
            damage = "damaged"
        if held and (damage != "damaged" or self.members.verified >= end):
            yield held
            count += 1
        if self._unread_revisits:
            yield KootableError(
                f"{self._name}: {counted(self._unread_revisits, 'page')} not read: a revisit record only refers to an "
                "earlier copy, which was not found. With cat, join the archive that has it and this one in a file"
            )
        if damage:
            pages = counted(count, "page")
            yield KootableError(f"{self._name}: the archive is {damage} after {pages}; get it again for the rest")
        elif not (count or self._unread_revisits):
            yield KootableError(f"{self._name}: the archive holds no HTML page; name a WARC file of web responses")

    def keys(self) -> Iterator[tuple[str, int]]:
        """Each way in which a revisit record may refer to a page, with the page's offset."""
        with suppress(EOFError, zlib.error, ArchiveLoadFailed):  # `pages` reports damage
            while first_line := self._first_line():
                offset = self.members.offset_of(self._stream.tell() - len(first_line))
                record, page = self._record(first_line)
                if offset is not None and isinstance(page, Source):
                    header = record.rec_headers.get_header
                    capture = f"{header('WARC-Target-URI')} {header('WARC-Date')}"
                    keys = header("WARC-Record-ID"), header("WARC-Payload-Digest"), capture
                    yield from ((key, offset) for key in keys if key)

    def _first_line(self) -> bytes:
        self._header_budget = _MAX_HEADER_BYTES
        while (line := self.readline()).isspace():
            pass
        return line

    def _record(self, first_line: bytes) -> tuple[Any, Source | KootableError | None]:
        if b"WARC/1.0\r\n".startswith(first_line) and not first_line.endswith(b"\n"):
            raise EOFError
        record = self._loader.parse_record_stream(self, first_line, "warc", no_record_parse=True)
        if not record.length and not self._stream.peek(1):
            raise EOFError
        if record.length is None:
            raise ArchiveLoadFailed("no length")
        page: Source | KootableError | None
        try:
            page = self._page(record)
        except KootableError as error:
            page = KootableError(f"{self._name}: {error}")
        while record.raw_stream.read(_BLOCK):
            pass
        if record.raw_stream.limit:
            raise EOFError
        if self.readline().strip():
            raise ArchiveLoadFailed("wrong length")
        return record, page

    def _page(self, record: Any) -> Source | None:
        url = record.rec_headers.get_header("WARC-Target-URI", "")
        if record.rec_type == "resource":
            headers = self._loader.default_http_headers(None, record.content_type)
        elif record.rec_type == "response":
            headers = self._final_headers(record, url)
        elif record.rec_type == "revisit":
            return self._revisited(record, url)
        else:
            return None
        if not headers or headers.get_statuscode() not in _SUCCESSES:
            return None
        content_type = headers.get_header("Content-Type")
        if media_type(content_type) not in ("", *HTML_TYPES):
            return None
        url = without_login(url)
        body = _body(url, record, headers)
        if not media_type(content_type) and not looks_like_html(body):
            return None
        return Source(
            url, content=body, encoding=charset(content_type), url=url, language=headers.get_header("Content-Language")
        )

    def _final_headers(self, record: Any, url: str) -> Any:
        """Those after any interim answers, such as 103 Early Hints."""
        while True:
            stream = record.raw_stream
            headers = self._loader.load_http_headers("response", url.lower(), stream, stream.limit)
            if not (headers and headers.get_statuscode().startswith("1")):
                return headers

    def _revisited(self, record: Any, url: str) -> Source | None:
        """The earlier copy, under this record's URL. The record's own HTTP headers are optional."""
        headers = self._final_headers(record, url)
        if headers and not (
            headers.get_statuscode() in (*_SUCCESSES, "304")
            and media_type(headers.get_header("Content-Type")) in ("", *HTML_TYPES)
        ):
            return None
        original = self._originals.page(record) if self._originals else None
        self._unread_revisits += original is None
        return original and replace(original, name=without_login(url), url=without_login(url))


def _body(url: str, record: Any, headers: Any) -> bytes:
    if record.rec_headers.get_header("WARC-Truncated") or record.rec_headers.get_header("WARC-Segment-Number"):
        raise cut_short(url)
    check_size(url, record.raw_stream.limit)
    body = record.raw_stream.read(MAX_PAGE_BYTES)
    length = headers.get_header("Content-Length", "")
    if "chunked" in headers.get_header("Transfer-Encoding", "").lower():
        body = _unchunked(url, body)
    elif length.isdecimal() and len(body) < float(length) and not headers.get_header("Content-Encoding"):
        raise cut_short(url)
    return decompressed(url, body, headers.get_header("Content-Encoding"))


def _unchunked(url: str, body: bytes) -> bytes:
    stream, whole = io.BytesIO(body), bytearray()
    while found := _CHUNK_SIZE.fullmatch(stream.readline(1024).decode("latin-1")):
        size = int(found[1], 16)
        if size == 0:
            return bytes(whole)
        whole += stream.read(size)
        if stream.readline(2).strip():
            break
    if whole:
        raise cut_short(url)
    return body  # some archivers store the joined body under the original header
