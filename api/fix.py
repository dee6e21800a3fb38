"""`kootable.fix`."""

from collections.abc import Iterable
from os import PathLike
from typing import IO, overload

from ..page.source import Source
from ..sources.inputs import PageInput, only_source
from ..validator.project import Project


@overload
def fix(
    source: str | IO[str],
    *,
    unsafe: bool = False,
    profile: str | None = None,
    select: str | Iterable[str] | None = None,
    ignore: str | Iterable[str] | None = None,
    config: str | PathLike[str] | None = None,
    encoding: str | None = None,
) -> str: ...


@overload
def fix(
    source: bytes | PathLike[str] | IO[bytes] | Source,
    *,
    unsafe: bool = False,
    profile: str | None = None,
    select: str | Iterable[str] | None = None,
    ignore: str | Iterable[str] | None = None,
    config: str | PathLike[str] | None = None,
    encoding: str | None = None,
) -> bytes: ...


def fix(
    source: PageInput,
    *,
    unsafe: bool = False,
    profile: str | None = None,
    select: str | Iterable[str] | None = None,
    ignore: str | Iterable[str] | None = None,
    config: str | PathLike[str] | None = None,
    encoding: str | None = None,
) -> bytes | str:
    """One page with its tables fixed: `str` for text, and otherwise `bytes` in the page's encoding.

    No file is written. `unsafe` adds the fixes that rest on inference or may change the look; the other arguments
    are those of `lint`. A table whose values would read differently afterwards is left as it is.
    """
    project = Project(profile, select, ignore, config=config)
    page = only_source(source, encoding, "fix returns one page, not a folder or an archive; call it for each page")
    linter = project.linter_for(page)
    return linter.fix(page, unsafe=unsafe).content if linter else page.read()
