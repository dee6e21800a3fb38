"""HTTP bodies, live or archived: their type, their charset and their compression."""

import zlib

from ..page.document import require_encoding
from ..support.errors import KootableError, LimitError
from ..support.limits import MAX_PAGE_BYTES
from ..support.patterns import pattern

HTML_TYPES = ("text/html", "application/xhtml+xml")
GZIP_MAGIC = b"\x1f\x8b"
# A frame, or the dictionary that a .warc.zst may start with.
ZSTD_MAGICS = (b"\x28\xb5\x2f\xfd", b"\x5d\x2a\x4d\x18")
GZIP_WINDOW = zlib.MAX_WBITS | 16
_CHARSET = pattern(r"""(?i);\s*+charset\s*+=\s*+["']?([\w.:-]+)""")
_HTML_START = pattern(r"(?i)(?:\xef\xbb\xbf)?\s*+<(?:!doctype html|!--|html|head|body|title|meta|table|div|h1|p|a)\b")
_BLOCK = 2**14  # inflates to 16 MiB at most


def media_type(content_type: str | None) -> str:
    return (content_type or "").rpartition("\n")[2].partition(";")[0].partition(",")[0].strip().lower()


def charset(content_type: str | None) -> str | None:
    """The declared encoding. As in a browser, one that does not exist counts as none."""
    found = _CHARSET.search(content_type or "")
    if found is None:
        return None
    try:
        require_encoding(found[1])
    except KootableError:
        return None
    return found[1]


def looks_like_html(body: bytes) -> bool:
    """For a body that came with no type."""
    return bool(_HTML_START.match(body[:1024].decode("latin-1")))


def check_size(url: str, size: int, limit: int = MAX_PAGE_BYTES) -> None:
    if size > limit:
        raise LimitError(f"{url}: the body is larger than the limit of {limit >> 20} MiB, once decompressed")


def cut_short(url: str) -> KootableError:
    return KootableError(f"{url}: the page is cut short, so its last values cannot be trusted; fetch it again")


def decompressed(
    url: str, body: bytes, codings: str | None, limit: int = MAX_PAGE_BYTES, *, cut: bool = False
) -> bytes:
    """Undo a Content-Encoding, stopping as soon as the result passes the limit. It is then refused, or `cut` there."""
    for coding in reversed((codings or "").lower().replace(",", " ").split()[:4] if body else ()):
        if coding in ("gzip", "x-gzip"):
            # Some archivers store the decoded body under the original header.
            body = _inflated(url, body, GZIP_WINDOW, limit) if body.startswith(GZIP_MAGIC) else body
        elif coding == "deflate":
            has_header = body[0] & 15 == 8 and int.from_bytes(body[:2]) % 31 == 0
            body = _inflated(url, body, zlib.MAX_WBITS if has_header else -zlib.MAX_WBITS, limit)
        elif coding == "br":
            body = _unbrotlied(url, body, limit)
        elif coding in ("zstd", "compress", "x-compress", "dcb", "dcz"):
            raise KootableError(f"{url}: the body is compressed with {coding}; only gzip, deflate and br are read")
        if not cut:
            check_size(url, len(body), limit)
    return body[:limit] if cut else body


def _inflated(url: str, body: bytes, window: int, limit: int) -> bytes:
    whole = bytearray()
    start = 0
    while True:  # once for each gzip member; anything else after the first is padding
        inflater = zlib.decompressobj(window)
        while not inflater.eof:
            block = body[start : start + _BLOCK]
            if not block:
                raise cut_short(url)
            try:
                whole += inflater.decompress(block)
            except zlib.error:
                raise _damaged(url) from None
            if len(whole) > limit:
                return bytes(whole)
            start += len(block) - len(inflater.unused_data)
        if not body.startswith(GZIP_MAGIC, start):
            return bytes(whole)


def _unbrotlied(url: str, body: bytes, limit: int) -> bytes:
    import brotli

    inflater = brotli.Decompressor()
    try:
        whole: bytes = inflater.process(body, output_buffer_limit=limit + 1)
    except brotli.error:
        raise _damaged(url) from None
    if len(whole) <= limit and not inflater.is_finished():
        raise cut_short(url)
    return whole


def _damaged(url: str) -> KootableError:
    return KootableError(f"{url}: the body does not decompress as its Content-Encoding says; fetch it again")
