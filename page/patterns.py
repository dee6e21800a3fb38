"""Regular expressions that compile on first use: compiling them all would outlast a short run."""

import re
from typing import cast


class _LazyPattern:
    def __init__(self, source: str, flags: int) -> None:
        self._arguments = source, flags

    def __getattr__(self, name: str) -> object:
        member = getattr(re.compile(*self._arguments), name)
        setattr(self, name, member)
        return member


def pattern(source: str, flags: int = 0) -> re.Pattern[str]:
    return cast("re.Pattern[str]", _LazyPattern(source, flags))
