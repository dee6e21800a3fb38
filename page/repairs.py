"""The repairs that a browser has to make to table markup.

The parser makes them in silence, so a quick scan of its tokens finds the candidates, and html5lib, which is exact but
slow, confirms and names them. One mistake upsets everything after it; only the first is reported.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import zip_longest
from typing import Literal, NamedTuple

from turbohtml import Token, TokenType, tokenize

from ..support.patterns import pattern
from .document import Page
from .dom import Element

Position = tuple[int, int]
# The repairs that can be told apart without their message. `moved` content is taken out of the table.
Kind = Literal["", "moved", "self-closed", "wrong-end", "stray-end", "no-row"]

_SECTIONS = ("thead", "tbody", "tfoot")
_CELLS = ("td", "th")
_PARENTS = {
    **dict.fromkeys(("caption", "colgroup", *_SECTIONS), ("table",)),
    "col": ("colgroup", "table"),
    "tr": (*_SECTIONS, "table"),
    **dict.fromkeys(_CELLS, ("tr", *_SECTIONS, "table")),
}
_TABLE_TAGS = frozenset({"table", *_PARENTS})
_HOLDS_CONTENT = frozenset({*_CELLS, "caption"})
_ANYWHERE = frozenset({"script", "style", "template"})
# Elements that have no end tag, or may leave it out.
_NEVER_OPEN = frozenset(
    "area base basefont bgsound br embed frame hr image img input keygen link meta param source track wbr "
    "p li dd dt option optgroup rb rp rt rtc html head body".split()
)
_CLOSE_OTHERS = frozenset("form template h1 h2 h3 h4 h5 h6".split())
_TABLE_TAG = pattern(r"<(?=/?[tTcC])/?(?i:t(?:[dhr]|able|head|body|foot)|c(?:aption|ol|olgroup))[\s/>]")
_SELF_CLOSED = pattern(r"<(?!(?:br|col|img|hr)\b)[^<>]*+(?<=/)>", re.I)
_DEEPEST_MATCH = 64
# html5lib would cost more than all the rules together on a longer table, so there the scan is trusted.
_LONGEST_CONFIRMED = 30_000


class Repair(NamedTuple):
    """`position` and that of its `table` are as the parser gives them: lines from 1, columns from 0."""

    position: Position
    message: str
    table: Position | None
    # Misplaced content is wrong whatever surrounds it; the other repairs depend on how tags pair up.
    is_misplaced: bool
    is_text: bool
    kind: Kind = ""


def repairs(page: Page, text: str, *, confirm: bool = True) -> list[Repair]:
    """`text` is the page's, or a copy with stretches blanked out. The page must have been parsed with `locations`."""
    found = []
    for piece, origin in [(text, (1, 0))] if page.is_partial else _pieces(page, text):
        if _TABLE_TAG.search(piece):
            scan = _Scan(origin, page.is_xhtml, is_partial=page.is_partial)
            candidates = scan.run(piece)
            is_confirmable = confirm and len(piece) <= _LONGEST_CONFIRMED
            found += scan.confirmed(piece) if candidates and is_confirmable else candidates
    return found


def _pieces(page: Page, text: str) -> Iterator[tuple[str, Position]]:
    """The outermost closed tables that may have been repaired, and the stretches between tables."""
    offset, origin = 0, (1, 0)
    for table in page.tables:
        location = table.source_location
        if table.tag == "table" and location and location.end_tag and location.start_tag.start_offset >= offset:
            start, end = location.start_tag, location.end_tag
            if table.parent and table.parent.closest("table") is None:
                yield text[offset : start.start_offset], origin
                source = text[start.start_offset : end.end_offset]
                if not _is_as_written(table, source):
                    yield source, (start.start_line, start.start_col)
                offset, origin = end.end_offset, (end.end_line, end.end_col)
    yield text[offset:], origin


def _is_as_written(table: Element, source: str) -> bool:
    """Whether the tree prints as its source, so that nothing was added, dropped or moved. Most tables do."""
    printed = table.to_source()
    if "tbody" not in source:
        printed = printed.replace("<tbody>", "").replace("</tbody>", "")
    if printed.replace("&nbsp;", "\xa0") != source.replace("&nbsp;", "\xa0").replace("&#160;", "\xa0"):
        return False
    # These errors leave no trace in print.
    return next(table.iter_elements(("form", "input")), None) is None and not (
        "/>" in source and _SELF_CLOSED.search(source)
    )


class _Scan:
    """`parts` are the open parts of the innermost table, and `inner` the other elements open in the last of them."""

    def __init__(self, origin: Position, is_xhtml: bool, *, is_partial: bool = False) -> None:
        self.origin, self.is_xhtml, self.is_partial = origin, is_xhtml, is_partial
        self.found: list[Repair] = []
        self._last_candidate = 1, 0
        self.parts = ["table"] if is_partial else []
        self.inner: list[Token] = []
        self.table: Token | None = None
        self.outer: list[tuple[list[str], list[Token], Token | None]] = []
        # Elements whose end tags are still to come.
        self.already_reported: set[str | None] = set()
        # Whether the run of misplaced content, or of tags outside a table, has been reported.
        self.in_run = False

    def run(self, text: str) -> list[Repair]:
        start_tag = TokenType.START_TAG
        tokens = tokenize(text, capture_attributes=False)
        parts, inner = self.parts, self.inner
        # The branches that nearly every token takes are written out here, to save a call each.
        for token in tokens:
            tag = token.tag
            if tag is None:
                if not inner and parts and parts[-1] not in _HOLDS_CONTENT:
                    self._between_cells(token)
            elif token.type is start_tag:
                if tag not in _TABLE_TAGS:
                    if tag == "template":
                        _skip_template(tokens)
                    elif parts:
                        self._open_content(token, tag)
                elif tag in _CELLS and parts and parts[-1] == "tr" and not (self.in_run or inner or token.self_closing):
                    parts.append(tag)
                else:
                    self._open_part(token, tag)
                    parts, inner = self.parts, self.inner
            elif inner and inner[-1].tag == tag:
                inner.pop()
            elif not inner and len(parts) > 1 and parts[-1] == tag:
                parts.pop()
            elif tag in _TABLE_TAGS:
                self._close_part(token, tag)
                parts, inner = self.parts, self.inner
            elif parts:
                self._close_content(token, tag)
        for table in (self.table, *(table for _, _, table in self.outer)):
            if table:
                self.table = table
                self._report(table, "this table is never closed; add </table>")
        return self.found

    def confirmed(self, text: str) -> list[Repair]:
        """The candidates that html5lib has to repair too, with its name for the error where that is beyond doubt."""
        from .parse_errors import tree_errors

        candidates = sorted(self.found, key=lambda repair: repair.position)
        errors = tree_errors(text, self._last_candidate, in_table=self.is_partial)
        ends = [self._on_page(*position) for position, _ in errors]
        confirmed = []
        for repair, following in zip_longest(candidates, candidates[1:]):
            at = bisect_right(ends, repair.position)
            # html5lib moves text out of a table without an error.
            if repair.is_text:
                confirmed.append(repair)
            elif at < len(errors):
                if following is None or ends[at] <= following.position:
                    repair = repair._replace(message=f"{repair.message} ({errors[at][1]})")
                confirmed.append(repair)
        return confirmed

    def _open_part(self, token: Token, tag: str) -> None:
        parts = self.parts
        if tag == "table":
            self._open_table(token)
        elif not parts:
            self._outside_table(token, f"<{tag}>")
        else:
            if self.inner:
                self._close_inner()
            parents = _PARENTS[tag]
            while parts[-1] not in parents:
                parts.pop()
            self.in_run = False
            if parts[-1] != "tr" and tag != "caption":
                self._imply_parents(token, tag)
            if tag != "col":
                parts.append(tag)
                if token.self_closing:
                    self._self_closed(token)

    def _imply_parents(self, token: Token, tag: str) -> None:
        if self.parts[-1] == "table" and tag in ("col", "tr", *_CELLS):
            self.parts.append("colgroup" if tag == "col" else "tbody")
        if tag in _CELLS:
            self.parts.append("tr")
            if self.table:
                self._report(token, f"this <{tag}> is in no row; put <tr> before it", kind="no-row")

    def _open_table(self, token: Token) -> None:
        if self.parts and self.parts[-1] not in _HOLDS_CONTENT:
            self._report(token, "this table starts between the cells of another, which ends that one; add </table> "
                "before it, or put it in a <td>")  # fmt: skip
        elif self.parts:
            self.outer.append((self.parts, self.inner, self.table))
        self.parts, self.inner, self.table, self.in_run = ["table"], [], token, False

    def _close_part(self, token: Token, tag: str) -> None:
        parts = self.parts
        if not parts:
            self._outside_table(token, f"</{tag}>")
        elif tag in parts:
            self._close_inner()
            del parts[parts.index(tag) :]
            if tag == "table":
                self.parts, self.inner, self.table = self.outer.pop() if self.outer else ([], [], None)
            self.in_run = False
        elif tag in _CELLS and parts[-1] in _CELLS:
            message = f"</{tag}> does not close the <{parts[-1]}> before it; write </{parts[-1]}>"
            self._report(token, message, True, kind="wrong-end")
        elif self.table and tag not in self.already_reported and not (tag == "col" and self.is_xhtml):
            self._report(
                token, f"</{tag}> has no <{tag}> to close; remove it", kind="" if tag == "col" else "stray-end"
            )

    def _outside_table(self, token: Token, written: str) -> None:
        if not self.in_run and not self.is_partial:
            self._report(token, f"{written} is outside any table, so a browser drops it; check <table> and </table>")
        self.in_run = True

    def _open_content(self, token: Token, tag: str) -> None:
        if self.parts[-1] == "colgroup" and tag == "script":
            self.parts.pop()
        part = self.parts[-1]
        if part not in _HOLDS_CONTENT and not self.inner and tag not in _ANYWHERE:
            if tag == "form":
                self._report(token, f"<form> cannot stand in <{part}>; put it around the table or in a cell", True)
                self.already_reported.add(tag)
                return
            self._misplaced(f"<{tag}>", token.line, token.col, tag)
        if tag in _NEVER_OPEN:
            return
        if not token.self_closing:
            self.inner.append(token)
        elif tag not in ("svg", "math") and all(
            around.tag not in ("svg", "math") for around in self.inner[-_DEEPEST_MATCH:]
        ):
            self._self_closed(token)

    def _self_closed(self, token: Token) -> None:
        if not self.is_xhtml:
            tag = token.tag
            self._report(
                token, f"in HTML, <{tag}/> does not close itself; write <{tag}></{tag}>", True, kind="self-closed"
            )
            self.already_reported.add(tag)

    def _close_content(self, token: Token, tag: str) -> None:
        inner = self.inner
        for depth in range(len(inner) - 1, max(len(inner) - _DEEPEST_MATCH, 0) - 1, -1):
            if inner[depth].tag == tag:
                del inner[depth]
                return
        if tag not in _NEVER_OPEN and tag not in self.already_reported:
            # Elsewhere, and for these tags, a browser may find something to close all the same.
            is_ignored = self.parts[-1] in _HOLDS_CONTENT and len(inner) <= _DEEPEST_MATCH and tag not in _CLOSE_OTHERS
            message = f"</{tag}> has no <{tag}> to close in this part of the table; remove it"
            self._report(token, message, kind="stray-end" if is_ignored else "")

    def _close_inner(self) -> None:
        if self.inner and self.parts[-1] in _HOLDS_CONTENT:
            tag = self.inner[0].tag
            self._report(self.inner[0], f"this <{tag}> is still open when its <{self.parts[-1]}> ends; add </{tag}>")
        self.already_reported.update(token.tag for token in self.inner)
        self.inner.clear()

    def _between_cells(self, token: Token) -> None:
        text = token.data or ""
        if (words := text.lstrip(" \t\n\f\r")) and token.type is TokenType.TEXT:
            before = text[: len(text) - len(words)].split("\n")
            column = len(before[-1]) + (token.col if len(before) == 1 else 0)
            self._misplaced(f"the text {words.strip(' ')[:20]!r}", token.line + len(before) - 1, column, None)

    def _misplaced(self, what: str, line: int, column: int, tag: str | None) -> None:
        if not self.in_run:
            # A browser leaves a hidden input where it is.
            effect = "" if tag == "input" else ", so a browser moves it above the table"
            message = f"{what} is in <{self.parts[-1]}> but in no cell{effect}; put it in a cell or outside the table"
            self._add(line, column, message, True, "moved" if effect else "", is_text=tag is None)
        self.in_run = True

    def _report(self, token: Token, message: str, is_misplaced: bool = False, *, kind: Kind = "") -> None:
        self._add(token.line, token.col, message, is_misplaced, kind)

    def _add(
        self, line: int, column: int, message: str, is_misplaced: bool, kind: Kind, *, is_text: bool = False
    ) -> None:
        table = self._on_page(self.table.line, self.table.col) if self.table else None
        self._last_candidate = max(self._last_candidate, (line, column))
        self.found.append(Repair(self._on_page(line, column), message, table, is_misplaced, is_text, kind))

    def _on_page(self, line: int, column: int) -> Position:
        return self.origin[0] + line - 1, column + (self.origin[1] if line == 1 else 0)


def _skip_template(tokens: Iterator[Token]) -> None:
    """Anything may stand in a `template`, rows without a table too."""
    depth = 1
    for token in tokens:
        if token.tag == "template":
            depth += 1 if token.type is TokenType.START_TAG else -1
            if not depth:
                return
