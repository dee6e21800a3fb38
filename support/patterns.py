"""Regular expressions that compile on first use: compiling them all would outlast a short run."""

import re
from collections.abc import Callable
from typing import cast


class _LazyPattern:
    def __init__(self, source: str | Callable[[], str], flags: int) -> None:
        self._source, self._flags = source, flags

    def __getattr__(self, name: str) -> object:
        source = self._source() if callable(self._source) else self._source
        member = getattr(re.compile(source, self._flags), name)
        setattr(self, name, member)
        return member


def pattern(source: str | Callable[[], str], flags: int = 0) -> re.Pattern[str]:
    """`source` may be a function, for a pattern that is built from a data file."""
    return cast("re.Pattern[str]", _LazyPattern(source, flags))
