"""A Markdown file as a page, and the way back from the page to the file's own lines and columns."""

from __future__ import annotations

from bisect import bisect_right
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from operator import itemgetter
from typing import TYPE_CHECKING

from ..support.patterns import pattern
from .document import Page
from .dom import Element
from .markdown_rows import DELIMITER_ROW
from .source import Source

if TYPE_CHECKING:
    from .markdown_html import Anchor, Flaw

MARKDOWN_EXTENSIONS = (".md", ".markdown", ".mdx", ".qmd", ".rmd")
_STRUCTURE = pattern(r"(?i)<(?:!doctype|html|body|div|p|pre|table|t[rdh]|[uod]l|h[1-6]|script|textarea)[\s>]")
_WHOLE_PAGE = pattern(r"(?i)\s*+<(?:!doctype\s|html[\s>])")


def is_markdown(source: Source, content: bytes | str) -> bool:
    """By its name; but a code host's page about a file has that name too, and is HTML.

    Text from a pipe or a program has no telling name. It is Markdown if it has a pipe table and no HTML structure.
    """
    name = (source.name.partition("#")[0].partition("?")[0] if source.url else source.name).lower()
    if name.endswith(MARKDOWN_EXTENSIONS):
        return bool(source.path) or not _WHOLE_PAGE.match(rough_text(content[:1024]))
    if name.endswith(("htm", "html")) or _STRUCTURE.search(rough_text(content[:1024])):
        return False
    text = rough_text(content)
    return not _STRUCTURE.search(text) and bool(DELIMITER_ROW.search(text.replace("\r", "\n")))


def rough_text(content: bytes | str) -> str:
    """Good enough to tell what kind of file it is: its ASCII is right."""
    if isinstance(content, str):
        return content
    return content.decode("utf-16" if content.startswith((BOM_UTF16_LE, BOM_UTF16_BE)) else "latin-1", "replace")


def markdown_page(content: bytes | str, source: Source, *, locations: bool = False) -> Page:
    """Its tree and `text` are the HTML, while `content` and `encoding` are the file's."""
    markdown = Markdown(Page(content, source))
    page = Page(markdown.html, source, locations=locations)
    page.text, page.content, page.encoding = page.text, content, markdown.file.encoding
    page.markdown = markdown
    markdown.find_tables(page)
    return page


class Markdown:
    """What a page was rendered from. `file.text` is the Markdown, and `lines` are its lines.

    The HTML has the same lines. Lines and columns count from 1 in both.
    """

    def __init__(self, file: Page) -> None:
        from .markdown_html import Rendering

        self.file = file
        self._rendering = Rendering(file.text, file.source)
        self.html, self.lines, self._flaws = self._rendering.html, self._rendering.lines, self._rendering.flaws
        self._first_table: tuple[int, int] | None = None

    def find_tables(self, page: Page) -> None:
        from .markdown_html import Flaw

        shown = [table.position for table in page.tables]
        self._first_table = next(iter(shown), None)
        for line, column in sorted(self._rendering.pipe_tables.difference(shown)):
            message = "this table is not shown, since an HTML tag or comment above it is left open; close that"
            self._flaws.setdefault(None, []).append(Flaw(self.position(line, column + 1), message))

    def is_pipe_table(self, table: Element) -> bool:
        """Whether it is written with pipes, and not in HTML."""
        return table.position in self._rendering.pipe_tables

    def flaws_in(self, table: Element | None) -> list[Flaw]:
        """Under None are the tables that did not become tables."""
        return self._flaws.get(table.position or (0, 0) if table is not None else None, [])

    def losses(self, table: Element) -> list[Flaw]:
        """What is written but not read. The page's first table also tells of the tables that are lost whole."""
        lost_tables = self.flaws_in(None) if table.position == self._first_table else []
        return [flaw for flaw in self.flaws_in(table) if flaw.is_loss] + lost_tables

    def position(self, line: int, column: int) -> tuple[int, int]:
        """Where the Markdown starts that the HTML has at this place."""
        anchor = self._anchor(line, column)
        if anchor is None:
            return line, 1
        column = anchor.start + (column - anchor.column if anchor.end is None else 1)
        return line, max(min(column, len(self.lines[line - 1]) + 1), 1)

    def end_position(self, line: int, column: int) -> tuple[int, int]:
        """Just past the Markdown that the HTML has just before this place: a cell's text, a row, or a raw tag."""
        anchor = self._anchor(line, column - 1)
        if anchor is None:
            return line, len(self.lines[line - 1]) + 1
        return self.position(line, column) if anchor.end is None else (line, anchor.end + 1)

    def _anchor(self, line: int, column: int) -> Anchor | None:
        anchors = self._rendering.anchors.get(line)
        return anchors[max(bisect_right(anchors, column - 1, key=itemgetter(0)) - 1, 0)] if anchors else None
