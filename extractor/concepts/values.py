"""Where a label's value sits: after it on its line, in a table's cell, or in the element beside it."""

from collections.abc import Iterator
from itertools import islice

from ...page.dom import Element
from ...page.grid import Grid
from ...page.patterns import pattern
from .cells import Sheet
from .flow import CELLS, FIELD, Box, Span
from .labels import COLON, COUNTED, ELEMENT, LINE, Label, Labels

LONGEST_VALUE = 400
_MOST_LINES = 12
_LEAD = pattern(r"(?:[ :：=]|\.{2,}+|…|[-–—] (?=\S))*+")
_TRAILING = " ,;|•·/(–—-»›"
_DIGITS = pattern(r"\d++")
# How a value was reached.
INLINE, CELL, DEFINITION, SIBLING, STACK, ABOVE = (
    "after it",
    "in its table",
    "in its definition",
    "in the next element",
    "at the same place in the next element",
    "in the element before",
)


class Place:
    """A value's lines. `headers` are other known labels that head it; `unit` is printed apart from it."""

    def __init__(self, spans: list[Span], way: str, headers: list[Label] | None = None, unit: str = "") -> None:
        self.spans, self.way, self.headers, self.unit = spans, way, headers or [], unit


class Values:
    def __init__(self, labels: Labels) -> None:
        self.labels, self.flow = labels, labels.flow
        self._sheets: dict[Element, Sheet] = {}

    def places(self, label: Label) -> list[Place]:
        """One place, as a rule; several for a table's column, or a row that compares things."""
        return [
            place
            for place in self._places(label)
            if place.spans and place.spans[-1][1] - place.spans[0][0] <= LONGEST_VALUE
        ]

    def text(self, place: Place) -> str:
        """The value's rich text. The items of a list are joined by commas."""
        text, previous = "", None
        for start, end in place.spans:
            block = self.flow.box_at(start).block
            if previous:
                text += ", " if block is not previous and block.tag in ("li", "dd") and text[-1] != "," else "\n"
            text, previous = text + self.flow.text[start:end], block
        return text.rstrip(",")

    def _places(self, label: Label) -> Iterator[Place]:
        flow = self.flow
        line_start, line_end = flow.line_span(label.line)
        if label.form == COUNTED:
            digits = _DIGITS.match(flow.text, label.start)
            yield Place([digits.span()] if digits else [], INLINE)
            return
        start = self._past_punctuation(label.after, line_end)
        if start < line_end:
            yield Place(self._inline(label, start), INLINE)
            return
        own = flow.outermost(line_start, line_end) if label.start - line_start < 3 else None
        cell = next((box for box in islice(label.box.upward(), 8) if box.tag in CELLS), None)
        if (
            own
            and cell
            and cell.first >= own.first
            and cell.stop <= own.stop
            and (in_table := self._in_table(label, cell))
        ):
            yield from in_table
        elif own and own.tag in CELLS:
            return
        elif place := self._stacked(label, own) or self._following(label, own) or self._preceding(own):
            yield place

    def _past_punctuation(self, start: int, end: int) -> int:
        lead = _LEAD.match(self.flow.text, start, end)
        return lead.end() if lead else start

    def _inline(self, label: Label, start: int) -> list[Span]:
        flow = self.flow
        line_end = flow.line_span(label.line)[1]
        following = self.labels.next_after(start)
        while following and following.form not in (COLON, ELEMENT):
            following = self.labels.next_after(following.start + 1)
        end = following.start if following else line_end
        # An inline element that holds the label and its value ends the value.
        for box in label.box.upward():
            if (box_end := flow.span(box)[1]) > start:
                end = min(end, box_end)
                break
        spans = self._trimmed(start, end)
        holder = flow.box_at(end - 1)
        if spans and end == line_end and label.form == COLON:
            # Plain text runs on after a `br`, as an address does.
            for line in range(label.line + 1, min(label.line + 3, len(flow.lines))):
                first, last = flow.line_span(line)
                piece = flow.piece_at(first)
                is_plain = flow.holders[piece] is holder and piece not in flow.paragraphs and last - first < 50
                if not is_plain or self._has_label(line) or holder.tag == "pre":
                    break
                spans += self._trimmed(first, last)
        return spans

    def _has_label(self, line: int) -> bool:
        return any(label.matches or label.form == COLON for label in self.labels.on(line))

    def _trimmed(self, start: int, end: int) -> list[Span]:
        text = self.flow.text[start : min(end, start + LONGEST_VALUE + 50)].partition(FIELD)[0]
        if text.count(")") > text.count("("):
            text = text.rpartition(")")[0]
        kept = text.rstrip(_TRAILING) or (text.strip() if text.strip() in ("-", "–", "—") else "")
        return [(start, start + len(kept))] if kept else []

    def _in_table(self, label: Label, cell: Box) -> list[Place]:
        table = cell.element.closest("table")
        if table is None or type(cell.element) is not Element:
            return []
        if table not in self._sheets:
            self._sheets[table] = Sheet(Grid(self.flow.page, table), self.labels)
        sheet = self._sheets[table]
        number = sheet.grid.number_of.get(cell.element)
        slots = [] if number is None else sheet.slots(label, number)
        return [Place(self.lines(self.flow.lines_of(slot.box)), CELL, slot.headers, slot.unit) for slot in slots]

    def lines(self, lines: range) -> list[Span]:
        """The first of these lines, and those after it that look like it, up to the next label."""
        flow = self.flow
        spans: list[Span] = []
        look = None
        for line in lines[:_MOST_LINES]:
            start, end = flow.line_span(line)
            start = self._past_punctuation(start, end)
            if start == end:
                continue
            block = flow.box_at(start).block
            style = flow.style(block) if block.tag != "li" else 0, flow.box_at(start).is_link
            leading = self.labels.leading(line)
            if (leading and leading.matches and self.labels.is_sure(line)) or block.tag in ("dt", "th") and spans:
                break
            if spans and (style != look or self.labels.is_sure(line) or flow.piece_at(start) in flow.paragraphs):
                break
            if not (trimmed := self._trimmed(start, end)):
                break
            spans, look = spans + trimmed, style
        return spans

    def _following(self, label: Label, own: Box | None) -> Place | None:
        flow = self.flow
        container = own.parent if own else label.box.block
        line = label.line + 1
        if line < len(flow.lines) and not flow.lines[line].strip(":： ."):
            line += 1
        if container is None or line not in flow.lines_of(container):
            return None
        if own and own.tag == "dt":
            return self._definition(own, container)
        if self.labels.is_sure(line):
            return None
        start = flow.line_starts[line]
        value = next(box for box in flow.box_at(start).upward() if container in (box, box.parent))
        if value is not container and value.block is value:
            last = flow.lines_of(value).stop
        else:
            last = min(line + 4, flow.lines_of(container).stop)
            last = next(
                (n for n in range(line + 1, last) if flow.box_at(flow.line_starts[n]).block is not value.block), last
            )
        return Place(self.lines(range(line, last)), SIBLING)

    def _definition(self, term: Box, container: Box) -> Place | None:
        definitions = []
        for place in range(term.place + 1, min(term.place + _MOST_LINES, container.count) + 1):
            box = container.children.get(place)
            if box is None or box.tag == "dt":
                break
            definitions.append(self.flow.lines_of(box))
        return Place(self.lines(range(definitions[0].start, definitions[-1].stop)), DEFINITION) if definitions else None

    def _stacked(self, label: Label, own: Box | None) -> Place | None:
        """Labels in one element and their values in the next, line for line."""
        flow, labels = self.flow, self.labels
        stack = own.parent if own and own.block is own else label.box.block
        if stack is None or stack.parent is None:
            return None
        lines = flow.lines_of(stack)
        if not 1 < len(lines) <= 4 * _MOST_LINES or lines.stop >= len(flow.lines):
            return None
        leading = [labels.leading(line) for line in lines]
        if not all(other and other.after >= flow.line_span(other.line)[1] for other in leading):
            return None
        sure = [line for line in lines if labels.is_sure(line)]
        if not any(line + 1 in sure for line in sure):
            return None
        beside = flow.box_at(flow.line_starts[lines.stop]).upward()
        values = next((box for box in beside if box.parent and box.parent.first <= stack.first), None)
        if values is None or len(flow.lines_of(values)) != len(lines) or labels.is_sure(lines.stop):
            return Place([], STACK)
        line = label.line + len(lines)
        return Place(self.lines(range(line, line + 1)), STACK)

    def _preceding(self, own: Box | None) -> Place | None:
        """A tile with the value above its label."""
        if own is None or own.parent is None or len(lines := self.flow.lines_of(own.parent)) != 2:
            return None
        is_last = own.stop == own.parent.stop
        return Place(self.lines(lines[:1]), ABOVE) if is_last and not self.labels.is_sure(lines[0]) else None
