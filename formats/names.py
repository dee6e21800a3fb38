"""Names for files, sheets and database tables, made safe from whatever a page says."""

from collections.abc import Iterable

from ..convention.model.table import Table
from ..support.patterns import pattern

_WORD = pattern(r"[^\W_]+")
_PAGE_ENDING = pattern(r"^https?://|\.x?html?$")
# Few enough that letters of four bytes each fit a file name of 255.
_LONGEST_FILE_STEM = 55


def slug(text: str, joiner: str = "-") -> str:
    """The letters and digits of `text`, in lower case: no path, quote, dot or control character."""
    return joiner.join(_WORD.findall(text[:1000].lower()))


def ascii_slug(text: str) -> str:
    return slug(text.encode("ascii", "replace").decode())


def page_stem(source: str) -> str:
    return slug(_PAGE_ENDING.sub("", source[-500:]))[-_LONGEST_FILE_STEM:].lstrip("-") or "table"


def file_stem(table: Table) -> str:
    """`reports-harvest-0` for the first table of `reports/harvest.html`, whatever its caption becomes."""
    return f"{page_stem(table.source)}-{table.index}"


def title(table: Table) -> str:
    return table.caption or table.id or f"Table {table.index}"


class Namer:
    """Hands out names that differ in more than letter case, as file systems, sheets and SQL want."""

    def __init__(self, joiner: str, taken: Iterable[str] = (), longest: int | None = None) -> None:
        self.joiner, self.longest = joiner, longest
        self._uses = {name.casefold(): 1 for name in taken}

    def __call__(self, wanted: str) -> str:
        name = wanted = wanted[: self.longest].rstrip()
        key = wanted.casefold()
        while name.casefold() in self._uses:
            self._uses[key] += 1
            ending = f"{self.joiner}{self._uses[key]}"
            name = wanted[: self.longest and self.longest - len(ending)] + ending
        self._uses[name.casefold()] = 1
        return name
