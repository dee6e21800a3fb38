"""Where a label's value sits: after it on its line, in a table's cell, or in the element beside it."""

from collections.abc import Iterator
from itertools import islice

from ...page.document import TABLES
from ...page.dom import Element
from ...page.grid import Grid
from ...support.patterns import pattern
from .cells import Sheet
from .flow import FIELD, Box, Span
from .labels import COLON, COUNTED, ELEMENT, Label, Labels

LONGEST_VALUE = 400
_MOST_LINES = 12
_LEAD = pattern(r"(?:[ :：=]|\.{2,}+|…|[-–—] (?=\S))*+")
_TRAILING = " ,;|•·/([–—-»›"
_BAR = pattern(r" [|•·] ")
# A link that offers to do something is no part of a value.
_ACTION = pattern(
    r"(?i)(?:[(\[][^\W\d_].{1,40}[)\]]|.{1,40}[»›→]|more|map|map it|edit|details|directions|подробнее|ещё|еще"
    r"|(?:see|view|show|read|learn|get|find|search|browse|click|add|check) [^.]{1,40})\W*+$"
)
_PHRASE = pattern(r"[^\W\d_]{2} \w|\w [^\W\d_]{3}")
_PLACE = pattern(r"[\d,]")
_AMOUNT = pattern(r"[^\w\s]\d[\d.,]*+|\d[\d.,]*+ ?[^\d\s]{1,4}")
_REMARK = pattern(r" [a-z&].{30}")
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

    def within(self, box: Box) -> Place | None:
        """An element's own text, unless it holds a label or a field."""
        flow = self.flow
        start, end = flow.span(box)
        if (
            end - start > LONGEST_VALUE
            or FIELD in flow.text[start:end]
            or any(map(self.labels.is_sure, flow.lines_of(box)))
        ):
            return None
        while start < end and flow.text[start] in " ,;|•·":
            start += 1
        lines = map(flow.line_span, flow.lines_of(box))
        spans = [span for first, last in lines for span in self._trimmed(max(first, start), min(last, end))]
        return Place(spans, INLINE) if spans else None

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
        cell = next((box for box in islice(label.box.upward(), 8) if box.is_cell), None)
        if own and cell and cell.first >= own.first and cell.stop <= own.stop:
            yield from (in_table := self._in_table(label, cell))
            if in_table or own.is_cell:
                return
        if place := self._stacked(label, own) or self._following(label, own) or self._preceding(label, own):
            yield place

    def _past_punctuation(self, start: int, end: int) -> int:
        lead = _LEAD.match(self.flow.text, start, end)
        return lead.end() if lead else start

    def _inline(self, label: Label, start: int) -> list[Span]:
        flow = self.flow
        line_end = flow.line_span(label.line)[1]
        # A label in an element of its own follows at once, so this one has no value.
        if flow.box_at(start) is not label.box and flow.piece_text(start).endswith(":"):
            return []
        end = self._inline_end(label, start, line_end)
        spans = self._trimmed(start, end)
        holder = flow.box_at(end - 1)
        if spans and end == line_end and label.form == COLON:
            # Plain text runs on after a `br`, as an address does.
            for line in range(label.line + 1, min(label.line + 3, len(flow.lines))):
                first, last = flow.line_span(line)
                piece = flow.piece_at(first)
                is_plain = flow.holders[piece] is holder and piece not in flow.paragraphs and last - first < 50
                runs_on = flow.text[end - 1] == "," or (
                    _PHRASE.search(flow.text, start, end) and _PLACE.search(flow.lines[line])
                )
                if not (is_plain and runs_on) or self._has_label(line) or holder.tag == "pre":
                    break
                if flow.text[end - 1] == ",":
                    spans[-1] = spans[-1][0], end
                spans, end = spans + self._trimmed(first, last), last
        return spans

    def _inline_end(self, label: Label, start: int, end: int) -> int:
        flow = self.flow
        end = min(end, start + LONGEST_VALUE + 1)
        following = self.labels.next_after(start)
        # A value may be made of small labels of its own: "<b>Economy:</b> City: 18 Highway: 25".
        has_parts = following is not None and following.start == start and following.box is not label.box
        while following and following.start < end and not self._ends_value(following, has_parts):
            following = self.labels.next_after(following.start + 1)
        ends = [end, following.start if following else end]
        # An inline element that holds the label and its value ends the value.
        ends.append(next(stop for box in label.box.upward() if (stop := flow.span(box)[1]) > start))
        pieces = range(flow.piece_at(start) + 1, flow.piece_at(end - 1) + 1)
        ends += [flow.starts[piece] for piece in pieces if self._looks_like(label, flow.starts[piece], start)]
        # Bars divide a line's facts; between links they only divide a value's items.
        if not flow.box_at(start).is_link and (bar := _BAR.search(flow.text, start, end)):
            ends.append(bar.start())
        return min(ends)

    def _ends_value(self, following: Label, has_parts: bool) -> bool:
        return following.form in (COLON, ELEMENT) and (bool(following.matches) or not has_parts)

    def _looks_like(self, label: Label, offset: int, value_start: int) -> bool:
        """Whether a text is marked up as the label is and the value is not, which makes it the next label."""
        flow = self.flow
        style = flow.style(label.box)
        is_dressed = label.box is not label.box.block and flow.span(label.box)[1] <= label.after
        return is_dressed and flow.style(flow.box_at(offset)) == style != flow.style(flow.box_at(value_start))

    def _has_label(self, line: int) -> bool:
        return any(label.matches or label.form == COLON for label in self.labels.on(line))

    def _trimmed(self, start: int, end: int) -> list[Span]:
        flow = self.flow
        end = min(end, start + LONGEST_VALUE + 50)
        for piece in range(flow.piece_at(start), flow.piece_at(end - 1) + 1):
            if flow.holders[piece].is_link and _ACTION.match(flow.text, flow.starts[piece], flow.starts[piece + 1]):
                end = max(flow.starts[piece], start)
                break
        # An amount in an element of its own is the value; the sentence after it is not.
        first = flow.piece_text(start)
        if _AMOUNT.fullmatch(first) and _REMARK.match(flow.text, start + len(first), end):
            end = start + len(first)
        text = flow.text[start:end].partition(FIELD)[0]
        if text.count(")") > text.count("("):
            text = text.rpartition(")")[0]
        kept = text.rstrip(_TRAILING) or (text.strip() if text.strip() in ("-", "–", "—") else "")
        return [(start, start + len(kept))] if kept and not kept.endswith(":") else []

    def _in_table(self, label: Label, cell: Box) -> list[Place]:
        table = cell.element.closest(TABLES)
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
            if (leading and leading.matches and self.labels.is_sure(line)) or (block.tag in ("dt", "th") and spans):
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
        is_block = value is not container and value.block is value
        lines = range(line, flow.lines_of(value if is_block else container).stop)[: _MOST_LINES if is_block else 4]
        for later in lines[1:]:
            at = flow.line_starts[later]
            if self._looks_like(label, at, start) or not (is_block or flow.box_at(at).block is value.block):
                return Place(self.lines(range(line, later)), SIBLING)
        return Place(self.lines(lines), SIBLING)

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

    def _preceding(self, label: Label, own: Box | None) -> Place | None:
        """A tile with the value above its label."""
        if own is None or own.parent is None or len(lines := self.flow.lines_of(own.parent)) != 2:
            return None
        if own.stop != own.parent.stop or label.form == COLON or self.labels.is_sure(lines[0]):
            return None
        return Place(self.lines(lines[:1]), ABOVE)
