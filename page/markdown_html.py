"""Markdown as HTML in which everything stays on its line, so that only columns need a map back to the source."""

from collections.abc import Iterator
from functools import lru_cache
from html import escape
from typing import Any, NamedTuple

from markdown_it.renderer import RendererHTML
from markdown_it.token import Token

from ..support.errors import LimitError
from ..support.patterns import pattern
from ..support.wording import counted
from .markdown_rows import DELIMITER_ROW, cells_of
from .markdown_syntax import MAX_NESTING, parser

_FRONT_MATTER = pattern(
    r"(?s)\A(?:---[ \t]*+\n(?=[\w#\"'{])(.*?)\n(?:---|\.\.\.)|\+\+\+[ \t]*+\n(.*?)\n\+\+\+)[ \t]*+(?=\n|\Z)"
)
_MOST_FILLED_CELLS = 50_000
_LANGUAGE = pattern(r"""(?m)^lang *+[:=] *+["']?([A-Za-z]{2,3}(?:[-_]\w++)*+)["']? *+$""")
_HAS_MARKUP = pattern(r"[\\`*_~\[<&\n]")
_HEADING_ATTRIBUTES = pattern(r"\{(?:: *+)?[#.][^{}]*+\}$")
# GitHub shows these as text. One that is named in a sentence would swallow the rest of the page.
_RAW_TEXT_TAG = pattern(r"(?i)<(title|textarea|style|xmp|iframe|noembed|noframes|script|plaintext)[\s/>]")
_END_TAG = pattern(r"</([a-z]++)")


class Anchor(NamedTuple):
    """From `column` on, a line of the HTML stands for the Markdown from `start` to `end`. Columns count from 0.

    With no `end` the two are the same text.
    """

    column: int
    start: int
    end: int | None


class Flaw(NamedTuple):
    """Something that Markdown drops or makes up without a word."""

    position: tuple[int, int]
    message: str
    is_loss: bool = True


def _inline_tokens(content: str, env: dict[str, Any]) -> list[Token]:
    return parser().parseInline(content, env)[0].children or []


@lru_cache(maxsize=2048)
def _tokens_without_links(content: str) -> list[Token]:
    """These depend on nothing else in the file, and an editor sends the same paragraphs again after each key."""
    return _inline_tokens(content, {})


class Rendering:
    """`anchors` are by line, from 1. `pipe_tables` are the parser's positions of the tables that pipes made.

    `flaws` are by such a position, or under None where no table came about.
    """

    def __init__(self, text: str, name: str) -> None:
        text = text.replace("\0", "\ufffd")
        self.name, self.lines = name, text.split("\n")
        self.anchors: dict[int, list[Anchor]] = {}
        self.pipe_tables: set[tuple[int, int]] = set()
        self.flaws: dict[tuple[int, int] | None, list[Flaw]] = {}
        self._parts: list[str] = []
        self._line, self._column = 1, 0
        self._filled_cells = 0
        self._env: dict[str, Any] = {}
        self._write("<!doctype html>")
        if front := _FRONT_MATTER.match(text):
            text = "\n" * front[0].count("\n") + text[front.end() :]
            if language := _LANGUAGE.search(front[1] or front[2] or ""):
                self._write(f'<html lang="{language[1]}">')
        self._write("<body>")
        tokens: list[Token] = []
        parser().block.parse(text, parser(), self._env, tokens)
        for index, token in enumerate(tokens):
            self._block(token, tokens[index - 1])
        self.html = "".join(self._parts)

    def _write(self, html: str) -> None:
        self._parts.append(html)
        if "\n" in html:
            self._line += html.count("\n")
            self._column = len(html) - html.rfind("\n") - 1
        else:
            self._column += len(html)

    def _go_to(self, index: int) -> None:
        self._write("\n" * (index + 1 - self._line))

    def _anchor(self, start: int, end: int | None) -> None:
        self.anchors.setdefault(self._line, []).append(Anchor(self._column, start, end))

    def _block(self, token: Token, before: Token) -> None:
        if token.map:
            self._go_to(token.map[0])
        if token.level >= MAX_NESTING - 1:
            raise LimitError(f"{self.name}:{self._line}: blocks nest deeper than the limit of {MAX_NESTING}")
        if token.type == "table_open":
            self._table(**token.meta)
        elif token.type == "html_block":
            for number, line in enumerate(token.content.removesuffix("\n").split("\n")):
                self._write("\n" * bool(number))
                self._anchor(len(self.lines[self._line - 1]) - len(line), None)
                self._write(line)
        elif token.type in ("fence", "code_block"):
            self._write("<pre><code>" + "\n" * (token.type == "fence" and bool(token.content)))
            self._write(_as_code(token.content.removesuffix("\n")) + "</code></pre>")
        elif token.type == "inline":
            is_heading = before.type == "heading_open"
            self._text(_HEADING_ATTRIBUTES.sub("", token.content) if is_heading else token.content)
        elif not token.hidden:
            self._write(f"</{token.tag}>" if token.nesting < 0 else f"<{token.tag}{RendererHTML.renderAttrs(token)}>")

    def _text(self, content: str) -> None:
        line = self.lines[self._line - 1]
        start = max(line.rfind(content.partition("\n")[0]), 0)
        self._anchor(start, len(line))
        if "|" in content and (delimiters := DELIMITER_ROW.search(content)) and delimiters.start():
            self._no_table(content[: delimiters.start() - 1], delimiters[0])
        self._inline(content, start)

    def _no_table(self, above: str, delimiters: str) -> None:
        header = above.rpartition("\n")[2]
        if "|" not in header:
            return
        line, named, ruled = self._line + above.count("\n"), len(cells_of(header)), len(cells_of(delimiters))
        if named == ruled:
            cause = "its lines are not indented alike"
        else:
            cause = f"its header has {counted(named, 'cell')} and the line of dashes under it has {ruled}"
        position = line, max(self.lines[line - 1].find(header.strip()), 0) + 1
        message = f"this is shown as text, not as a table, since {cause}; make them agree"
        self.flaws.setdefault(None, []).append(Flaw(position, message))

    def _inline(self, content: str, start: int) -> None:
        """`start` is the content's column in the source."""
        if not _HAS_MARKUP.search(content):
            self._write(content)
            return
        markdown = parser()
        renderer = markdown.renderer
        tokens = _inline_tokens(content, self._env) if "[" in content else _tokens_without_links(content)
        assert isinstance(renderer, RendererHTML)
        closed = {*_END_TAG.findall(content.lower())}
        for token in tokens:
            if token.type in ("softbreak", "hardbreak"):
                self._write("\n" if token.type == "softbreak" else "<br>\n")
                start = 0
            elif token.type == "html_inline":
                if (found := self.lines[self._line - 1].find(token.content, start)) >= 0:
                    self._anchor(found, start := found + len(token.content))
                raw = _RAW_TEXT_TAG.match(token.content)
                is_left_open = raw and raw[1].lower() not in closed
                self._write(escape(token.content) if is_left_open else token.content)
            elif token.type == "code_inline":
                self._write(f"<code>{_as_code(token.content)}</code>")
            else:
                is_text = token.type == "text"
                html = escape(token.content, False) if is_text else renderer.renderInline([token], markdown.options, {})
                self._write(html.replace("\n", " ").replace("\r", " "))

    def _table(self, rows: dict[int, str], styles: list[str | None]) -> None:
        first, width = self._line, len(styles)
        attributes = [f' style="{style}"' if style else "" for style in styles]
        self.pipe_tables.add(table := (first, self._column))
        for index, row in rows.items():
            self._go_to(index)
            is_header, indent, cells = self._line == first, len(self.lines[index]) - len(row), cells_of(row)
            tag, end = "th" if is_header else "td", indent + len(row.rstrip())
            self._anchor(indent, end)
            self._write("<table><thead><tr>" if is_header else "<tbody><tr>" if self._line == first + 2 else "<tr>")
            if len(cells) != width:
                self.flaws.setdefault(table, []).extend(self._uneven_row(cells, indent, width))
                cells += [(end - indent - 1, "")] * (width - len(cells))
            for (start, text), style in zip(cells, attributes, strict=False):
                self._anchor(indent + start, indent + start + (len(text) or 1))
                self._write(f"<{tag}{style}>")
                self._inline(text.replace("\\|", "|"), indent + start)
                self._write(f"</{tag}>")
            self._write("</tr></thead>" if is_header else "</tr>")
        self._write("</tbody></table>" if len(rows) > 1 else "</table>")

    def _uneven_row(self, cells: list[tuple[int, str]], indent: int, width: int) -> Iterator[Flaw]:
        said = f"this row has {counted(len(cells), 'cell')} and the header has {width}"
        if len(cells) < width:
            self._filled_cells += width - len(cells)
            if self._filled_cells > _MOST_FILLED_CELLS:
                limit = f"{_MOST_FILLED_CELLS:,} cells, the limit"
                raise LimitError(f"{self.name}:{self._line}: short rows lack more than {limit}; fill them in")
            advice = "add the missing |" if len(cells) > 1 else "add the missing |, or end the table with a blank line"
            yield Flaw((self._line, indent + 1), f"{said}; {advice}", is_loss=False)
        elif lost := next((cell for cell in cells[width:] if cell[1]), None):
            message = f"{said}, so {lost[1][:40]!r} is left out; add a column, or write \\| for a | inside a cell"
            yield Flaw((self._line, indent + lost[0] + 1), message)


def _as_code(text: str) -> str:
    """With no brace left for the linter to take for a template tag."""
    return escape(text, False).replace("{", "&#123;")
