"""The files that an earlier run wrote to a folder for a page, and that this run did not write again."""

from pathlib import Path

from ..support.patterns import pattern
from .names import ascii_slug, page_stem

_MOST_NAMED = 20
# After the page come the table's index, and a number if the name was taken.
_NUMBERED = (pattern(r"(.+)-\d+"), pattern(r"(.+)-\d+-(?:[2-9]|[1-9]\d+)"))


class Leftovers:
    """Made before anything is written, and told of each page that is read."""

    def __init__(self, folder: Path, ending: str) -> None:
        self._before = {file: _version(file) for file in folder.glob(f"*{ending}") if file.is_file()}
        self._stems: set[str] = set()

    def add_page(self, source: str) -> None:
        if self._before:
            self._stems |= {stem := page_stem(source), ascii_slug(stem)}

    def lines(self) -> list[str]:
        left = sorted(file for file, old in self._before.items() if self._is_of_a_page(file) and _version(file) == old)
        if not left:
            return []
        more = f" and {len(left) - _MOST_NAMED:,} more" * (len(left) > _MOST_NAMED)
        return [
            f"left from an earlier run, and not written by this one: {', '.join(map(str, left[:_MOST_NAMED]))}{more}"
        ]

    def _is_of_a_page(self, file: Path) -> bool:
        return any((found := form.fullmatch(file.stem)) and found[1] in self._stems for form in _NUMBERED)


def _version(file: Path) -> tuple[int, int] | None:
    try:
        status = file.stat()
    except OSError:
        return None
    return status.st_ino, status.st_mtime_ns
