"""Options that name a column, or several by a glob."""

from collections.abc import Iterable, Mapping
from fnmatch import fnmatchcase
from typing import TypeVar

Given = TypeVar("Given")


def _matches(name: str, glob: str) -> bool:
    # Names often hold brackets, so only `*` and `?` are special.
    return name == glob or (("*" in glob or "?" in glob) and fnmatchcase(name, glob.replace("[", "[[]")))


def for_column(given: Mapping[str, Given], name: str) -> Given | None:
    """What is given for this very name, or else for the last glob that matches it."""
    if not given or name in given:
        return given.get(name)
    return next((given[glob] for glob in reversed(list(given)) if _matches(name, glob)), None)


def unmatched(globs: Iterable[str], names: Iterable[str]) -> list[str]:
    known = set(names)
    return [glob for glob in globs if glob not in known and not any(_matches(name, glob) for name in known)]
