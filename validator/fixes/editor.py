"""Edits to a page's source, written the way that the source around them is."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from ...convention.writing.escaping import escape
from ...page.document import Page
from ...page.dom import Element, child_elements
from ...page.extents import Range, attribute_ranges, content_end, end_of, end_tag, start_of, start_tag
from ...page.splice import Piece

_SPACE = " \t\n\f"
_DEEPEST_INDENT = 200
# Markup to stand on a line of its own. Each tab that begins it is one more level of indentation.
Line = str | Sequence[Piece]


class Editor:
    """Collects edits that do not overlap."""

    def __init__(self, page: Page) -> None:
        self.page, self.text = page, page.text
        self._edits: list[tuple[int, int, Sequence[Piece]]] = []

    def replace(self, start: int, end: int, *pieces: Piece) -> None:
        self._edits.append((start, end, pieces))

    def pieces(self, start: int, end: int) -> list[Piece]:
        """A stretch of the source that holds all the edits, with them made."""
        pieces: list[Piece] = []
        for edit_start, edit_end, new in sorted(self._edits, key=lambda edit: edit[:2]):
            if start < edit_start:
                pieces.append((start, edit_start))
            pieces += new
            start = max(start, edit_end)
        return [*pieces, (start, end)]

    @cached_property
    def void_end(self) -> str:
        """How a tag with no end tag is closed here."""
        return " />" if self.page.is_xhtml or "xhtml" in self.text[:1024].lower() else ">"

    def add_attributes(self, element: Element, markup: str) -> None:
        # Straight after the name, nothing that the tag already holds can swallow them.
        position = start_of(element) + 1 + len(element.tag)
        self.replace(position, position, f" {markup}")

    def set_attribute(self, element: Element, name: str, value: str) -> None:
        markup = f'{name}="{escape(value)}"'
        if written := attribute_ranges(element).get(name):
            self.replace(*written, markup)
        else:
            self.add_attributes(element, markup)

    def add_class(self, element: Element, name: str) -> None:
        self.set_attribute(element, "class", f"{element.attr('class') or ''} {name}".strip())

    def remove_attribute(self, element: Element, name: str) -> None:
        start, end = attribute_ranges(element)[name]
        self.replace(self.trimmed(start) if self.text[end] in _SPACE + ">" else start, end)

    def rename(self, element: Element, tag: str) -> None:
        for written, opener in ((start_tag(element), "<"), (end_tag(element), "</")):
            if written:
                start, end = written[0], written[0] + len(opener + element.tag)
                self.replace(start, end, opener + (tag.upper() if self.text[start:end].isupper() else tag))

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
        start = start_of(element)
        before = self.text[max(self.trimmed(start), start - _DEEPEST_INDENT) : start]
        return before[before.rfind("\n") :] if "\n" in before else ""

    def insert(self, parent: Element, lines: Iterable[Line], *, before: Element | None = None) -> None:
        """Add children to a part of a table: last, or `before` one of those it has."""
        position = self.trimmed(start_of(before)) if before else self.content(parent)[1]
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
        self.replace(position, position, *pieces)

    def remove(self, element: Element) -> None:
        start, end = self.extent(element)
        self.replace(self.trimmed(start), end)

    def move(self, element: Element, parent: Element, *, before: Element | None) -> None:
        self.remove(element)
        closing = "" if self._is_closed(element) else f"</{element.tag}>"
        self.insert(parent, [[self.extent(element), closing]], before=before)

    def write_out(self, implied: Element) -> None:
        """Add the tags of an element that the parser implied."""
        (start, end), line_break = self.extent(implied), self.line_break(implied)
        self.replace(start, start, f"<{implied.tag}>{line_break}")
        if not self._is_closed(implied):
            self.replace(end, end, f"{line_break}</{implied.tag}>")

    def _is_closed(self, element: Element) -> bool:
        end, closing = self.extent(element)[1], f"</{element.tag}>"
        # The parser records no end tag for an element whose start tag it implied.
        return end_tag(element) is not None or self.text[end - len(closing) : end].lower() == closing
