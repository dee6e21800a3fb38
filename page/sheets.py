"""A page's style sheets: its `style` elements, and the sheets that it links to in its own site's folder or file."""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from pathlib import Path
from urllib.parse import unquote

from .css import Sheet, sheet_of
from .dom import Element
from .source import Source

SHEET_ELEMENTS = "style,link[rel~=stylesheet i]"
MAX_SHEET_BYTES = 8 * 2**20
_MOST_LINKED = 100
_HOME_PAGES = ("index.html", "index.htm")
_MOST_LEVELS = 8


class PageSheets:
    """`sheets` are in the order of the cascade. `lacks_some` tells that a linked one could not be read."""

    def __init__(self, elements: list[Element], origin: Source) -> None:
        self._origin, self.lacks_some = origin, False
        self._seen: set[Path | str] = set()
        self.sheets: list[Sheet] = []
        folder = origin.path.absolute().parent if origin.path else None
        for element in elements:
            # A sheet in noscript is for a browser that shows a notice instead of the page.
            if element.closest("noscript,template") or element.matches("[rel~=alternate i],[disabled]"):
                continue
            media = element.attr("media") or ""
            if element.tag == "style":
                self.sheets += self._with_imports(element.text, media, folder)
            else:
                self.sheets += self._linked(element.attr("href") or "", media, folder)

    def _with_imports(self, css: str, media: str, folder: Path | None) -> Iterator[Sheet]:
        sheet = sheet_of(css, media)
        for address, own_media in sheet.imports:
            yield from self._linked(address, own_media.strip() or media, folder)
        yield sheet

    def _linked(self, address: str, media: str, folder: Path | None) -> Iterator[Sheet]:
        if len(self._seen) == _MOST_LINKED:
            self.lacks_some = True
            return
        packed, address = self._origin.style_sheets, address.strip()
        ending = "/" + address.lstrip("./")
        found: Path | str | None = next((name for name in packed if name == address or name.endswith(ending)), None)
        if found is None and folder is not None:
            found = self._file(address, folder)
        if found is None:
            self.lacks_some = True
        elif found not in self._seen:
            self._seen.add(found)
            try:
                css = packed[found] if isinstance(found, str) else _text(found, found.stat().st_mtime_ns)
            except OSError:
                self.lacks_some = True
            else:
                yield from self._with_imports(css, media, found.parent if isinstance(found, Path) else None)

    def _file(self, address: str, folder: Path) -> Path | None:
        name = unquote(address.partition("#")[0].partition("?")[0]).replace("\\", "/")
        if not name or ":" in name or name.startswith("//"):
            return None
        try:
            for base in self._site_folders if name[0] == "/" else [folder]:
                file = base / name.lstrip("/")
                if file.is_file() and file.stat().st_size <= MAX_SHEET_BYTES:
                    file = file.resolve()
                    return file if file.is_relative_to(self._site_folders[-1]) else None
        except (OSError, ValueError):
            pass  # no file can have such a name
        return None

    @cached_property
    def _site_folders(self) -> list[Path]:
        """From the page's folder up to the site's: the highest that has a home page, or that the user named."""
        assert self._origin.path is not None
        folder = self._origin.path.absolute().parent.resolve()
        named = self._origin.folder and self._origin.folder.resolve()
        folders = [folder, *folder.parents[:-1]][:_MOST_LEVELS]
        while len(folders) > 1 and folders[-1] != named and not any((folders[-1] / n).is_file() for n in _HOME_PAGES):
            folders.pop()
        return folders


@lru_cache(maxsize=16)
def _text(file: Path, modified: int) -> str:
    return file.read_text("utf-8-sig", "replace")
