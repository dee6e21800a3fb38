"""Edits to a page's source, written the way that the source around them is."""

from bisect import bisect_left
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cached_property
from operator import itemgetter
from typing import Any, NamedTuple, Protocol, TypeVar

from ...convention.writing.escaping import escape
from ...page.document import Page
from ...page.dom import Element, child_elements
from ...page.extents import Range, attribute_ranges, content_end, end_of, end_tag, start_of, start_tag
from ...page.splice import Piece

_SPACE = " \t\n\f"
_DEEPEST_INDENT = 200
# Markup to stand on a line of its own. Each tab that begins it is one more level of indentation.
Line = str | Sequence[Piece]
Edit = tuple[int, int, Sequence[Piece]]
# The order of new markup at one place: an end tag of a cell's content, and then the parts of a table.
_ORDER = {"": 0, "caption": 1, "colgroup": 2, "thead": 3, "tbody": 4, "tfoot": 5}


class _Moved(NamedTuple):
    """A stretch of the source that takes the edits inside it along."""

    start: int
    end: int


class _Deferred(Protocol):
    def write(self, editor: "Editor") -> None: ...


_Plan = TypeVar("_Plan", bound=_Deferred)


def edited(edits: list[Edit], start: int, end: int) -> list[Piece]:
    """A stretch of the source with these edits made. One inside a stretch that another replaces goes with it."""
    edits = sorted(edits, key=itemgetter(0, 1))
    starts = [edit[0] for edit in edits]

    def within(position: int, stop: int, first: int, last: int) -> list[Piece]:
        pieces: list[Piece] = []
        for edit_start, edit_end, new in edits[first:last]:
            if edit_start < position:
                continue
            if position < edit_start:
                pieces.append((position, edit_start))
            for piece in new:
                if isinstance(piece, _Moved):
                    pieces += within(*piece, bisect_left(starts, piece.start + 1), bisect_left(starts, piece.end))
                else:
                    pieces.append(piece)
            position = edit_end
        return [*pieces, (position, stop)]

    return within(start, end, 0, len(edits))


class Editor:
    """Collects edits that do not overlap. Several fixes may change one tag, which is then rewritten once.

    New markup meets the `rules` that are in force.
    """

    def __init__(self, page: Page, rules: Collection[str] = ()) -> None:
        self.page, self.text, self.rules = page, page.text, rules
        self._deferred: dict[type, Any] = {}
        self._edits: list[tuple[int, int, int, Sequence[Piece]]] = []
        self._renamed: dict[Element, str] = {}
        # An attribute's new value, or None to remove it.
        self._attributes: dict[Element, dict[str, str | None]] = {}
        # What is added to a `class` or a `style`, whose own bytes stay.
        self._additions: dict[Element, dict[str, str]] = {}

    def replace(self, start: int, end: int, *pieces: Piece, part: str = "") -> None:
        self._edits.append((start, end, _ORDER[part], pieces))

    def deferred(self, kind: type[_Plan], make: Callable[[], _Plan]) -> _Plan:
        """The one plan of this kind, which several fixes fill in and which is written out last."""
        if kind not in self._deferred:
            self._deferred[kind] = make()
        plan: _Plan = self._deferred[kind]
        return plan

    def edits(self) -> list[Edit]:
        """All the edits, in source order."""
        while self._deferred:
            self._deferred.popitem()[1].write(self)
        for element in {**self._renamed, **self._attributes, **self._additions}:
            self._rewrite_tag(element)
        self._renamed, self._attributes, self._additions = {}, {}, {}
        self._edits.sort(key=lambda edit: edit[:3])
        return [(start, end, pieces) for start, end, _, pieces in self._edits]

    @cached_property
    def void_end(self) -> str:
        """How a tag with no end tag is closed here."""
        return " />" if self.page.is_xhtml or "xhtml" in self.text[:1024].lower() else ">"

    def rename(self, element: Element, tag: str) -> None:
        self._renamed[element] = tag

    def set_attribute(self, element: Element, name: str, value: str | None) -> None:
        self._attributes.setdefault(element, {})[name] = value

    def remove_attribute(self, element: Element, name: str) -> None:
        self.set_attribute(element, name, None)

    def add_class(self, element: Element, name: str) -> None:
        additions = self._additions.setdefault(element, {})
        additions["class"] = " ".join(dict.fromkeys([*additions.get("class", "").split(), name]))

    def add_style(self, element: Element, declarations: str) -> None:
        """They go first, so that the element's own still win."""
        if declarations:
            self._additions.setdefault(element, {})["style"] = declarations

    def _rewrite_tag(self, element: Element) -> None:
        opening = start_tag(element)
        if opening is None:
            return
        values, additions = self._attributes.get(element, {}), self._additions.get(element, {})
        written = attribute_ranges(element) if element.attrs else {}
        new = ""
        for name in {**values, **additions}:
            value, added = values.get(name), additions.get(name)
            if added and name not in values and (element.attr(name) or "").strip():
                self._add_to_value(name, written[name], escape(added))
                continue
            value = f"{value or ''} {added}".strip() if added else value
            if name not in written:
                new += "" if value is None else f' {name}="{escape(value)}"'
            elif value is not None:
                self.replace(*written[name], f'{name}="{escape(value)}"')
            else:
                start, end = written[name]
                self.replace(self.trimmed(start) if self.text[end] in _SPACE + ">" else start, end)
        # Straight after the name, nothing that the tag already holds can swallow new attributes.
        after_name = opening[0] + 1 + len(element.tag)
        if tag := self._renamed.get(element):
            tag = tag.upper() if self.text[opening[0] : after_name].isupper() else tag
            self.replace(opening[0], after_name, f"<{tag}{new}")
            if closing := end_tag(element):
                self.replace(closing[0], closing[0] + 2 + len(element.tag), f"</{tag}")
        elif new:
            self.replace(after_name, after_name, new)

    def _add_to_value(self, name: str, written: Range, added: str) -> None:
        start, end = self.text.index("=", written[0]) + 1, written[1]
        while self.text[start] in _SPACE:
            start += 1
        is_quoted = self.text[start] in "\"'"
        quote = "" if is_quoted else "'" if '"' in self.text[start:end] else '"'
        added, own = added.replace("'", "&#39;"), (start + is_quoted, end - is_quoted)
        pieces: list[Piece] = [own, f" {added}"] if name == "class" else [f"{added}; ", own]
        self.replace(*own, quote, *pieces, quote)

    def trimmed(self, offset: int) -> int:
        """The start of the white space before `offset`."""
        while offset and self.text[offset - 1] in _SPACE:
            offset -= 1
        return offset

    def extent(self, element: Element) -> Range:
        return start_of(element), self.trimmed(end_of(element, len(self.text)))

    def content(self, element: Element) -> Range:
        start = (start_tag(element) or (0, start_of(element)))[1]
        return start, max(start, self.trimmed(content_end(element, len(self.text))))

    def line_break(self, element: Element) -> str:
        """A line end and the element's indentation, if it begins a line; otherwise nothing."""
        return self.line_break_at(start_of(element))

    def line_break_at(self, start: int) -> str:
        before = self.text[max(self.trimmed(start), start - _DEEPEST_INDENT) : start]
        return before[before.rfind("\n") :] if "\n" in before else ""

    def insert(
        self,
        parent: Element,
        lines: Iterable[Line],
        *,
        before: Element | None = None,
        at: int | None = None,
        part: str = "",
    ) -> None:
        """Add children to a part of a table: last, `before` one of those it has, or `at` an offset."""
        position = at or (self.trimmed(start_of(before)) if before else self.content(parent)[1])
        sibling = before or next(reversed(child_elements(parent)), None)
        line_break = self.line_break(sibling) if sibling else ""
        outer = self.line_break(parent) or "\n"
        step = line_break.removeprefix(outer) if line_break.startswith(outer) else ""
        pieces: list[Piece] = []
        for line in lines:
            first, *rest = [line] if isinstance(line, str) else line
            if isinstance(first, str):
                markup = first.lstrip("\t")
                pieces += line_break + step * (len(first) - len(markup)) + markup, *rest
            else:
                pieces += line_break, first, *rest
        self.replace(position, position, *pieces, part=part)

    def remove(self, element: Element) -> None:
        start, end = self.extent(element)
        self.replace(self.trimmed(start), end)

    def move(self, element: Element, parent: Element, *, before: Element | None) -> None:
        self.remove(element)
        closing = "" if self.is_closed(element) else f"</{element.tag}>"
        self.insert(parent, [[_Moved(*self.extent(element)), closing]], before=before)

    def write_out(self, implied: Element) -> None:
        """Add the tags of an element that the parser implied."""
        (start, end), line_break = self.extent(implied), self.line_break(implied)
        self.replace(start, start, f"<{implied.tag}>{line_break}", part=implied.tag)
        if not self.is_closed(implied):
            self.replace(end, end, f"{line_break}</{implied.tag}>")

    def is_closed(self, element: Element) -> bool:
        end, closing = self.extent(element)[1], f"</{element.tag}>"
        # The parser records no end tag for an element whose start tag it implied.
        return end_tag(element) is not None or self.text[end - len(closing) : end].lower() == closing
