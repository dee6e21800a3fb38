"""The pages behind a name on the command line."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from ..page.errors import KootableError
from ..page.limits import MAX_PAGE_BYTES
from .source import Source

PAGE_EXTENSIONS = (".html", ".htm", ".xhtml")


def named_sources(
    names: Iterable[str], extensions: Sequence[str] = PAGE_EXTENSIONS
) -> Iterator[Source | KootableError]:
    """Each name's pages, in order. A name that fails yields its error, so that the rest still run."""
    for name in names:
        try:
            if name == "-":
                yield Source(name, content=sys.stdin.buffer.read(MAX_PAGE_BYTES + 1))
            else:
                yield from path_sources(name, Path(name), extensions)
        except KootableError as error:
            yield error


def path_sources(name: str, path: Path, extensions: Sequence[str] = PAGE_EXTENSIONS) -> Iterator[Source]:
    if not path.is_dir():
        yield Source(name, path=path)
        return
    from .folders import pages_in

    files = pages_in(path, extensions)
    if not files:
        raise KootableError(f"{name}: the folder has no {', '.join(extensions)} file that git does not ignore")
    for file in files:
        yield Source(str(file), path=file)
