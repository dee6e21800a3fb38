"""A page, parsed as a browser parses it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property, partial
from itertools import islice
from typing import TYPE_CHECKING

import turbohtml

from ..support.errors import KootableError, LimitError
from ..support.limits import MAX_DEPTH, MAX_SLOTS, MAX_TABLE_NESTING, check_page_size
from ..support.links import joined, with_query_encoded
from ..support.patterns import pattern
from ..support.wording import option
from .aria import PRESENTATION
from .dom import Comment, Element, Node
from .rich import clear_control_characters
from .source import Source
from .styles import Styles

if TYPE_CHECKING:
    from .markdown import Markdown

TABLES = "table,[role=table i],[role=grid i],[role=treegrid i]"
_ARIA_ROWS = f"[role=row i]:not(tr),{PRESENTATION}>*>[role=row i]"
# Rows with no table around them, perhaps after comments and template tags.
_PARTIAL = pattern(r"(?:\s++|<!--.*?-->|\{[%{#].*?[%}#]\}+)*+<(?:t[rdh]|thead|tbody|tfoot)[\s>]", re.I | re.S)
_WORD = pattern(r"[^\W\d_]++")
_TABLE_END = pattern(r"</(?:table|body|html)", re.I)
_RAW_TEXT = frozenset({"script", "style", "title", "textarea", "iframe", "xmp", "plaintext"})
_BYTE_ORDER_MARKS_16 = (b"\xff\xfe", b"\xfe\xff")


class Page:
    """One HTML document or fragment: the `content` that `load_page` found in the source `origin`."""

    # What the page was rendered from, if it was.
    markdown: "Markdown | None" = None

    def __init__(self, content: bytes | str, origin: Source | None = None, *, locations: bool = False) -> None:
        self.content, self.origin = content, origin or Source()
        self.source, self.url = self.origin.name, self.origin.url
        self.is_xhtml = self.source.lower().endswith((".xhtml", ".xht"))
        self.why_read_only = self.origin.why_read_only
        self.is_editable = self.why_read_only is None
        check_page_size(self.source, len(content))
        _check_cell_count(self.source, content)
        document = self._parse(locations)
        # We look inside <noscript> for tables, but an iframe left open there must not swallow the rest of the page.
        if any("</noscript" in inside.text.lower() for inside in document.select("noscript")):
            document = self._parse(locations, scripting=True)
        self.encoding = document.encoding
        self._last_bytes = content[-4096:]
        self.root: Node = document
        self.is_partial = bool(_PARTIAL.match(self._as_text(content[:4096])))
        if self.is_partial:
            self.root = turbohtml.parse_fragment(self.text, "table", source_locations=locations)
        self.may_be_garbled = clear_control_characters(self.root, content) or not content.isascii()
        # What spans have added to this page's grids, so that many small span bombs meet the limit too.
        self.spanned_slots: dict[Element, int] = {}
        self.spanned_total = 0

    def _parse(self, locations: bool, *, scripting: bool = False) -> turbohtml.Document:
        content, encoding = self.content, self.origin.encoding
        parse = partial(turbohtml.parse, source_locations=locations, scripting=scripting)
        if isinstance(content, str):
            # Half a surrogate pair is no character, and no output format could hold it.
            whole = (
                content if content.isascii() else content.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
            )
            return parse(whole.removeprefix("\ufeff"))
        if not encoding and content.count(0, 0, 1024) > 2 and not content.startswith(_BYTE_ORDER_MARKS_16):
            advice = f"if it is UTF-16 text, pass {option('encoding', 'utf-16le')}"
            raise KootableError(f"{self.source}: this is a binary file, not HTML; {advice}")
        label = encoding or ("utf-8" if _saved_as_utf8(content) else None)
        try:
            return parse(content, encoding=label, detect_encoding=True)
        except LookupError:
            raise KootableError(f"unknown encoding {encoding!r}; use a web encoding's name, such as utf-8") from None

    @cached_property
    def text(self) -> str:
        """The source as the parser counts lines and offsets in it: no byte order mark, and LF line ends."""
        return self._as_text(self.content)

    def _as_text(self, content: bytes | str) -> str:
        text = content if isinstance(content, str) else decode(content, self.encoding or "utf-8")
        text = text.removeprefix("\ufeff")
        return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text

    @cached_property
    def tables(self) -> list[Element]:
        """Every table, ARIA tables too, in document order."""
        found = [self.root] if type(self.root) is Element else []
        has_aria_rows = self.root.select_one("[role=row i]") is not None
        for table in self.root.select(TABLES if has_aria_rows else "table"):
            around = [node.tag for node in table.ancestors if type(node) is Element]
            if around.count("table") >= MAX_TABLE_NESTING:
                raise LimitError(f"{self.place(table)}: tables nest deeper than the limit of {MAX_TABLE_NESTING}")
            if len(around) > MAX_DEPTH:
                raise LimitError(f"{self.place(table)}: elements nest deeper than the limit of {MAX_DEPTH}")
            if "template" not in around and (table.tag == "table" or table.select_one(_ARIA_ROWS)):
                found.append(table)
        if not found or (len(found[0]) < 4 and found[0].select_one("tr") is None):
            self._check_for_unread_tables()
        return found

    def _check_for_unread_tables(self) -> None:
        """A file that plainly holds tables must not pass for one that has none."""
        if self.ends_in_raw_text and (holder := self._last_element) and "</table>" in holder.text.lower():
            raise KootableError(
                f"{self.place(holder)}: <{holder.tag}> is never closed, so the tables after it are only its text; "
                f"add </{holder.tag}>"
            )
        if self.root.select_one("tgroup") and self.root.select_one("entry"):
            raise KootableError(f"{self.source}: this is DocBook or DITA, not HTML; read the pages built from it")
        if self.root.select_one("meta[name='Excel Workbook Frameset']") and (
            sheet := self.root.select_one("frame[src]")
        ):
            raise KootableError(f"{self.source}: the workbook's sheets are in other files; read {sheet.attr('src')}")

    @cached_property
    def _last_element(self) -> Element | None:
        """The element in which the page ends."""
        node, last = self.root, None
        while len(node) and type(inner := node[-1]) is Element:
            # The parser adds an empty body to a page that ends in its head.
            is_added = inner.tag == "body" and not len(inner) and inner.position is None
            node = last = (inner.parent or inner).select_one("head") or inner if is_added else inner
        return last

    @property
    def ends_in_raw_text(self) -> bool:
        """Whether an element such as `script` was left open, and has swallowed the rest of the page."""
        last = self._last_element
        return last is not None and last.tag in _RAW_TEXT and f"</{last.tag}" not in self._tail

    @cached_property
    def _tail(self) -> str:
        return self._as_text(self._last_bytes).lower()

    @cached_property
    def cut_off_table(self) -> Element | None:
        """The table inside which the page ends, as one does whose download was interrupted."""
        last = self._last_element
        if last is None or self.is_partial or (table := last.closest(TABLES)) is None:
            return None
        tail = self._tail.rstrip()
        if table.tag == "table":
            return None if _TABLE_END.search(tail, max(tail.rfind("<t"), 0)) else table
        return None if tail.endswith(">") and tail.rpartition("<")[2].startswith("/") else table

    @cached_property
    def styles(self) -> Styles:
        return Styles(self.root, self.origin)

    @cached_property
    def hidden(self) -> frozenset[Element]:
        """The elements that no screen shows. Their descendants are not listed."""
        return self.styles.hidden

    @cached_property
    def hidden_in_tables(self) -> dict[Element, list[Element]]:
        """The hidden elements, by the nearest table around them."""
        return self._by_table(self.hidden)

    @cached_property
    def signed_in_tables(self) -> dict[Element, list[Element]]:
        """Likewise, the elements in which a style sheet prints a sign."""
        return self._by_table(self.styles.generated)

    def _by_table(self, elements: Iterable[Element]) -> dict[Element, list[Element]]:
        found: dict[Element, list[Element]] = {}
        tables = set(self.tables)
        for element in elements:
            table: Element | None = element
            while table is not None:
                table = table.parent.closest(TABLES) if table.parent else None
                if table in tables:
                    found.setdefault(table, []).append(element)
                    break
        return found

    @cached_property
    def closes_cols(self) -> bool:
        return "</col>" in self.text.lower()

    @cached_property
    def ids(self) -> dict[str, Element]:
        """What each link fragment leads to."""
        targets = reversed(self.root.select("[id],a[name]"))
        return {element.attr("id") or element.attr("name") or "": element for element in targets}

    @cached_property
    def _base(self) -> str:
        base = self.root.select_one("base[href]")
        return _joined(self.url or "", (base.attr("href") or "") if base else "")

    def resolve(self, link: str) -> str:
        """A link as an absolute URL, where the page's address is known."""
        return _joined(self._base, with_query_encoded(link.strip(), self.encoding)) if self._base else link.strip()

    def language(self, element: Element) -> str | None:
        carrier = element.closest("[lang],[xml\\:lang]")
        return ((carrier.attr("lang") or carrier.attr("xml:lang")) if carrier else None) or self._content_language

    @cached_property
    def _content_language(self) -> str | None:
        """From a `meta` element or the HTTP header. A list of languages names none."""
        meta = self.root.select_one("meta[http-equiv=content-language i][content]")
        stated = ((meta and meta.attr("content")) or self.origin.language or "").strip()
        return stated if stated and "," not in stated else None

    @cached_property
    def guessed_language(self) -> str | None:
        """The language of the page's prose, when there is enough of it to be sure."""
        from turbohtml.detect import detect_language

        texts = islice((self.root.select_one("body") or self.root).stripped_strings, 1000)
        prose = " ".join(text for text in texts if "{" not in text)  # scripts and styles have braces
        words = _WORD.findall(prose[:15_000])
        guess = detect_language(" ".join(words))
        # Languages that are confused within another script, such as Russian and Bulgarian, write numbers alike.
        is_sure = guess.confidence > 0.8 or guess.script != "Latin"
        is_enough = len(words) >= 12 or (guess.script != "Latin" and sum(map(len, words)) >= 12)
        return guess.language if is_enough and is_sure else None

    def comments(self, marker: str) -> Iterator[tuple[Comment, tuple[int, int]]]:
        """The comments that hold this lower-case text, each with its line and column, which the parser omits."""
        offset, line, line_start = 0, 1, 0
        for node in self.root.descendants:
            if type(node) is Comment and marker in node.data.lower():
                if (start := self.text.find(f"<!--{node.data}", offset)) >= 0:
                    line += self.text.count("\n", offset, start)
                    line_start = max(line_start, self.text.rfind("\n", offset, start) + 1)
                    offset = start + 1
                yield node, self.in_file(line, max(offset - line_start, 1))

    def commented(self) -> list[tuple["Page", int]]:
        """Each comment that holds a table, as a page, with the number of lines before it."""
        origin = replace(self.origin, url=self._base)
        return [(Page(comment.data, origin), line - 1) for comment, (line, _) in self.comments("<table")]

    def position(self, element: Element) -> tuple[int, int]:
        """Line and column, from 1. An element that the parser implied stands where its content starts."""
        found = element.position
        if found is None:
            nearby = (*element.iter_elements(), *element.ancestors)
            found = next((node.position for node in nearby if node.position), None) or (1, 0)
        return self.in_file(found[0], found[1] + 1)

    def in_file(self, line: int, column: int) -> tuple[int, int]:
        """A place in `text` as a place in the file."""
        return self.markdown.position(line, column) if self.markdown else (line, column)

    def place(self, element: Element) -> str:
        line, column = self.position(element)
        return f"{self.source}:{line}:{column}"


def _check_cell_count(name: str, content: bytes | str) -> None:
    """Refuse a table of too many cells before the parser spends gigabytes on it."""
    if len(content) <= len("<td>") * MAX_SLOTS:
        return
    data = (content if isinstance(content, bytes) else content.encode(errors="replace")).lower()
    start = data.find(b"<table")
    while start >= 0:
        following = data.find(b"<table", start + 1)
        end = len(data) if following < 0 else following
        if sum(data.count(tag, start, end) for tag in (b"<td", b"<th")) - data.count(b"<thead", start, end) > MAX_SLOTS:
            line, column = data.count(b"\n", 0, start) + 1, start - data.rfind(b"\n", 0, start)
            raise LimitError(f"{name}:{line}:{column}: the table has more than {MAX_SLOTS:,} slots, the limit")
        start = following


def require_encoding(name: str) -> None:
    Page(b"", Source(encoding=name))


def decode(content: bytes, encoding: str) -> str:
    """Bytes as text, exactly as the parser decodes them."""
    if encoding == "UTF-8" or (encoding == "windows-1252" and content.isascii()):
        return content.decode(errors="replace")
    import turbohtml.detect  # noqa: F401  (registers the codecs)

    return content.decode(f"whatwg-{encoding}", "replace")


def _saved_as_utf8(content: bytes) -> bool:
    # Browsers save pages as UTF-8 and leave the old <meta charset> in them. Other encodings never pass for UTF-8.
    try:
        return not content.isascii() and bool(content.decode())
    except UnicodeDecodeError:
        return False


def _joined(base: str, link: str) -> str:
    try:
        return joined(base, link)
    except ValueError:
        return link
