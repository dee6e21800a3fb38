"""Rebuilding a page from stretches of its own bytes and new text.

The parser counts decoded characters, but decoding loses invalid bytes, the byte order mark and line ends. So an offset
is carried over by the delimiters of markup, which are the same single bytes, in the same order, in every encoding.
"""

import codecs
import re
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from itertools import accumulate
from typing import NamedTuple, TypeAlias

from ..support.patterns import pattern
from .document import Page, decode
from .extents import Range

# New text, or a stretch of `Page.text` that starts and ends beside a delimiter.
Piece: TypeAlias = str | Range

_DELIMITER = pattern(r"(\r\n|[<>\"'=/ \t\n\f\r])")
_LINE_END = pattern(r"\r\n|[\r\n]")
# ISO-2022-JP is the exception: between these escapes, any byte may be part of a character.
_SHIFTED = pattern(r"\x1b(?:\$[@B]|\(I)[^\x1b]*+")
_PYTHON_CODECS = {"shift_jis": "cp932", "euc-kr": "cp949", "windows-874": "cp874", "x-mac-cyrillic": "mac-cyrillic"}


class Original(NamedTuple):
    """What splicing needs of a page, without its tree. `parsed` is `text` with any end tags that the loader added."""

    content: bytes | str
    encoding: str | None
    text: str
    parsed: str

    @classmethod
    def of(cls, page: Page) -> "Original":
        return cls(*page.origin.as_written or (page.content, page.encoding, page.text), page.text)


def spliced(original: Page | Original, pieces: Iterable[Piece]) -> bytes | str:
    """The pieces in the page's own form: its type, encoding and line ends."""
    page = Original.of(original) if isinstance(original, Page) else original
    if len(page.parsed) != len(page.text):
        pieces = _without_added_end_tags(page, pieces)
    content, encoding = page.content, (page.encoding or "").lower()
    if isinstance(content, str):
        return _joined(page.text, content, content, pieces, str)
    if encoding.startswith("utf-16"):
        whole = len(content) // 2 * 2
        source = content[:whole].decode(encoding, "surrogatepass")
        return _joined(page.text, source, source, pieces, str).encode(encoding, "surrogatepass") + content[whole:]
    source = content.decode("latin-1")
    plain = _SHIFTED.sub(lambda match: "x" * len(match[0]), source) if encoding == "iso-2022-jp" else source
    # A page of ASCII alone may be served in any encoding, unless it says that it is UTF-8.
    encode = _encoder(encoding if encoding == "utf-8" or not content.isascii() else "ascii")
    return _joined(page.text, source, plain, pieces, encode).encode("latin-1")


def _without_added_end_tags(page: Original, pieces: Iterable[Piece]) -> list[Piece]:
    """Stretches of `parsed`, where `<a/>` is `<a></a>`, as stretches of `text`."""
    starts, ends, shifts = [], [0], [0]
    for match in re.finditer("/>", page.text):
        if page.parsed[at := match.start() + shifts[-1]] == ">":
            starts.append(at)
            ends.append(page.parsed.index(">", at + 1) + 1)
            shifts.append(ends[-1] - match.end())

    def in_text(offset: int) -> int:
        passed = bisect_left(starts, offset)
        return max(offset, ends[passed]) - shifts[passed]

    return [piece if isinstance(piece, str) else (in_text(piece[0]), in_text(piece[1])) for piece in pieces]


def _joined(text: str, source: str, plain: str, pieces: Iterable[Piece], encode: Callable[[str], str]) -> str:
    in_source = _offset_finder(text, plain)
    parts, position = [], 0
    for piece in pieces:
        if isinstance(piece, tuple):
            start, position = map(in_source, piece)
            parts.append(source[start:position])
        else:
            line_end = "\n" in piece and (_LINE_END.search(source, position) or _LINE_END.search(source))
            parts.append(encode(piece.replace("\n", line_end[0]) if isinstance(line_end, re.Match) else piece))
    # What comes before the text, a byte order mark, stays first.
    return source[: in_source(0)] + "".join(parts)


def _offset_finder(text: str, source: str) -> Callable[[int], int]:
    mark = next((len(mark) for mark in ("\ufeff", "\xef\xbb\xbf") if source.startswith(mark)), 0)
    if len(text) + mark == len(source):
        return mark.__add__  # no character takes less room in the source than in the text
    ours, theirs = (array("q", map(re.Match.start, re.finditer("<", version))) for version in (text, source))
    for starts, first, version in ((ours, 0, text), (theirs, mark, source)):
        starts.insert(0, first)
        starts.append(len(version))

    @lru_cache(maxsize=2)
    def delimiters(at: int) -> list[list[int]]:
        """Where they start and end between one `<` and the next, in the text and in the source."""
        return [
            [*accumulate(map(len, _DELIMITER.split(version[starts[at] : starts[at + 1]])), initial=starts[at])]
            for starts, version in ((ours, text), (theirs, source))
        ]

    def in_source(offset: int) -> int:
        at = min(bisect_right(ours, offset), len(ours) - 1) - 1
        if offset == ours[at] or ours[at + 1] - ours[at] == theirs[at + 1] - theirs[at]:
            return theirs[at] + offset - ours[at]
        in_text, in_bytes = delimiters(at)
        return in_bytes[bisect_left(in_text, offset)]

    return in_source


def _encoder(encoding: str) -> Callable[[str], str]:
    """Gives a text's bytes as Latin-1, with a character reference for whatever the encoding lacks."""

    @cache
    def character(wanted: str) -> str:
        try:
            written = codecs.encode(wanted, _PYTHON_CODECS.get(encoding, encoding))
        except (LookupError, UnicodeError):
            written = b""
        # Python's codecs differ from the web's here and there, and two escapes in a row are an error in ISO-2022-JP.
        is_faithful = written and b"\x1b" not in written and decode(written, encoding) == wanted
        return written.decode("latin-1") if is_faithful else f"&#{ord(wanted)};"

    return lambda text: text if text.isascii() else "".join(c if c.isascii() else character(c) for c in text)
