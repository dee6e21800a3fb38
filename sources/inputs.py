"""What a Python caller may pass as a page."""

import warnings
from collections.abc import Iterator, Sequence
from io import BufferedIOBase
from itertools import islice
from os import PathLike, fspath
from pathlib import Path
from typing import IO, TypeAlias, cast

from ..page.document import Page
from ..page.loader import PAGE_EXTENSIONS, load_page
from ..page.source import Source
from ..support.errors import KootableError
from ..support.patterns import pattern

PageInput: TypeAlias = "bytes | str | PathLike[str] | IO[bytes] | IO[str] | Source"

_URL = pattern(r"(?i)https?://\S+")
_PATH = pattern(r"(?i)[^\n]*\.(?:x?html?|mht(?:ml)?|eml|md|warc|gz)|(?:[.~]{0,2}/|[a-z]:\\)[^\n]*|[\w.-]+(?:/[\w.-]*)+")


def sources_of(given: PageInput, encoding: str | None, extensions: Sequence[str] = PAGE_EXTENSIONS) -> Iterator[Source]:
    return (source.in_encoding(encoding) for source in _sources(given, extensions))


def only_source(given: PageInput, encoding: str | None, refusal: str) -> Source:
    """For a function that takes one page."""
    sources = list(islice(sources_of(given, encoding), 2))
    if len(sources) != 1:
        raise KootableError(refusal)
    return sources[0]


def _sources(given: PageInput, extensions: Sequence[str]) -> Iterator[Source]:
    """Text and bytes are always HTML, never a name to open, so a server can pass a visitor's text safely."""
    if isinstance(given, Source):
        yield given
    elif isinstance(given, PathLike):
        from .named import path_sources

        yield from _readable(path_sources(fspath(given), Path(given), extensions))
    elif isinstance(given, str | bytes):
        if isinstance(given, str) and len(given) < 2000 and "<" not in given:
            if _URL.fullmatch(given.strip()):
                raise KootableError("a str is read as HTML, and this one is a URL; pass kootable.fetch(url)")
            if _PATH.fullmatch(given.strip()):
                raise KootableError(f"a str is read as HTML; to read a file, pass pathlib.Path({given!r})")
        yield Source(content=given)
    elif hasattr(given, "read"):
        name = str(getattr(given, "name", "<html>"))
        if isinstance(given, BufferedIOBase):
            from .named import stream_sources

            yield from _readable(stream_sources(name, cast("IO[bytes]", given)))
        else:
            yield Source(name, content=given.read())
    else:
        raise TypeError(f"expected HTML as str or bytes, a Path or an open file, not {type(given).__name__}")


def _readable(pages: Iterator[Source | KootableError]) -> Iterator[Source]:
    """What a damaged archive or folder still holds, with a warning for each loss. Nothing at all is an error."""
    losses, is_empty = [], True
    for page in pages:
        if isinstance(page, KootableError):
            losses.append(page)
        else:
            is_empty = False
            yield page
    for loss in losses:
        if is_empty:
            raise loss
        warnings.warn(str(loss), stacklevel=2)


def page_of(source: Source, *, render: bool) -> Page:
    """The page as it is written or, with `render`, as its scripts leave it."""
    if render:
        from .render import rendered

        source = rendered(source)
    return load_page(source)
