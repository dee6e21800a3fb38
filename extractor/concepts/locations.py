"""Where a label's value sits: after it on its line, in a table's cell, or in the element beside it."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from ...convention.datatypes.recognition import has_price, is_amount, is_price
from ...page.dom import Element
from ...spec.vocabulary import word_set
from ...support.patterns import pattern
from ..table_cells import PageTables
from ..tables.reading import Reading
from ..words import words_of
from .labels import BRACKETED, CODE, COLON, COUNTED, ELEMENT, WORDS, Label, Labels
from .page_text import FIELD, Box, Span
from .price_names import is_former, starts_other_amount
from .tables import LabelledTable, ValueCell

LONGEST_VALUE = 400
_MOST_LINES = 12
_LEAD = pattern(r"(?:[ :：=]|\.{2,}+|…|[-–—] (?=\S))*+")
_TRAILING = " ,;|•·/([–—-»›"
_BAR = pattern(r" [|•·] ")
# A link in brackets, or with an arrow, offers to do something.
_ACTION = pattern(r"(?:[(\[][^\W\d_].{1,40}[)\]]|.{1,40}[»›→])\W*+")
_PHRASE = pattern(r"[^\W\d_]{2} \w|\w [^\W\d_]{3}")
_ADDRESS_LINE = pattern(r"[\d,]")
_REMARK = pattern(r" [a-z&].{30}")
_LINK_WORDS = pattern(r" [^\W\d_]{3}")
_DIGITS = pattern(r"\d++")
# Where a value stands, as seen from its label.
INLINE, CELL, DEFINITION, SIBLING, STACK = "inline", "cell", "definition", "sibling", "stack"
ABOVE, BEFORE = "above", "before"


class Location(NamedTuple):
    """A value's lines."""

    spans: list[Span]
    layout: str
    cell: ValueCell | None = None


class Locator:
    def __init__(self, labels: Labels, tables: PageTables) -> None:
        self.labels, self.shown, self._tables = labels, labels.shown, tables
        self._labelled_tables: dict[Reading, LabelledTable] = {}

    def locations(self, label: Label) -> list[Location]:
        """One, as a rule; several for a table's column, or a row that compares things."""
        found = self._locations(label)
        return [each for each in found if each.spans and each.spans[-1][1] - each.spans[0][0] <= LONGEST_VALUE]

    def within(self, box: Box) -> Location | None:
        """An element's own text, unless it holds a label or a field."""
        shown = self.shown
        start, end = shown.span(box)
        if (
            end - start > LONGEST_VALUE
            or FIELD in shown.text[start:end]
            or any(map(self.labels.starts_with_label, shown.lines_of(box)))
        ):
            return None
        while start < end and shown.text[start] in " ,;|•·":
            start += 1
        lines = map(shown.line_span, shown.lines_of(box))
        spans = [span for first, last in lines for span in self._trimmed(max(first, start), min(last, end))]
        return Location(spans, INLINE) if spans else None

    def text(self, location: Location) -> str:
        """The value's rich text. The items of a list are joined by commas."""
        text, previous = "", None
        for start, end in location.spans:
            block = self.shown.box_at(start).block
            if previous:
                text += ", " if block is not previous and block.tag in ("li", "dd") and text[-1] != "," else "\n"
            text, previous = text + self.shown.text[start:end], block
        return text.rstrip(",")

    def _locations(self, label: Label) -> Iterator[Location]:
        shown = self.shown
        line_start, line_end = shown.line_span(label.line)
        if label.form == COUNTED:
            digits = _DIGITS.match(shown.text, label.start)
            yield Location([digits.span()] if digits else [], INLINE)
            return
        if label.form == BRACKETED:
            link = shown.box_at(label.start - 2 - (shown.text[label.start - 2] == " ")).link
            yield Location([shown.span(link)] if link else [], BEFORE)
            return
        start = self._past_punctuation(label.after, line_end)
        if start < line_end:
            # In `Item #204`, the sign belongs to the label. In `Colour: #204` it does not.
            start += label.form == WORDS and shown.text[start] == "#"
            yield Location(self._inline(label, start), INLINE)
            return
        own = shown.outermost(line_start, line_end) if label.start - line_start < 3 else None
        cell = next((box for box in islice(label.box.upward(), 8) if box.is_cell), None)
        if own and cell and cell.first >= own.first and cell.stop <= own.stop:
            yield from (in_table := self._in_table(label, cell))
            if in_table or own.is_cell:
                return
        if location := self._stacked(label, own) or self._following(label, own) or self._preceding(label, own):
            yield location

    def _past_punctuation(self, start: int, end: int) -> int:
        lead = _LEAD.match(self.shown.text, start, end)
        return lead.end() if lead else start

    def _inline(self, label: Label, start: int) -> list[Span]:
        shown = self.shown
        line_end = shown.line_span(label.line)[1]
        # A label in an element of its own follows at once, so this one has no value.
        if shown.box_at(start) is not label.box and shown.piece_text(start).endswith(":"):
            return []
        end = self._inline_end(label, start, line_end)
        spans = self._trimmed(start, end)
        holder = shown.box_at(end - 1)
        if spans and end == line_end and label.form == COLON:
            # Plain text runs on after a `br`, as an address does.
            for line in range(label.line + 1, min(label.line + 3, len(shown.lines))):
                first, last = shown.line_span(line)
                piece = shown.piece_at(first)
                is_plain = shown.holder(piece) is holder and piece not in shown.paragraphs and last - first < 50
                runs_on = shown.text[end - 1] == "," or (
                    _PHRASE.search(shown.text, start, end) and _ADDRESS_LINE.search(shown.lines[line])
                )
                if not (is_plain and runs_on) or self._has_label(line) or holder.tag == "pre":
                    break
                if shown.text[end - 1] == ",":
                    spans[-1] = spans[-1][0], end
                spans, end = spans + self._trimmed(first, last), last
        return spans

    def _inline_end(self, label: Label, start: int, end: int) -> int:
        shown = self.shown
        end = min(end, start + LONGEST_VALUE + 1)
        following = self.labels.next_after(start)
        # A value may be made of small labels of its own: "<b>Economy:</b> City: 18 Highway: 25".
        has_parts = following is not None and following.start == start and following.box is not label.box
        while following and following.start < end and not self._ends_value(following, has_parts):
            following = self.labels.next_after(following.start + 1)
        ends = [end, following.start if following else end]
        # An inline element that holds the label and its value ends the value.
        ends.append(next(stop for box in label.box.upward() if (stop := shown.span(box)[1]) > start))
        pieces = range(shown.piece_at(start) + 1, shown.piece_at(end - 1) + 1)
        ends += [shown.starts[piece] for piece in pieces if self._looks_like(label, shown.starts[piece], start)]
        # Bars divide a line's facts; between links they only divide a value's items.
        if not shown.box_at(start).is_link and (bar := _BAR.search(shown.text, start, end)):
            ends.append(bar.start())
        return min(ends)

    def _ends_value(self, following: Label, has_parts: bool) -> bool:
        return following.form in (COLON, ELEMENT) and (bool(following.matches) or not has_parts)

    def _looks_like(self, label: Label, offset: int, value_start: int) -> bool:
        """Whether a text is marked up as the label is and the value is not, which makes it the next label."""
        shown = self.shown
        style = shown.style(label.box)
        is_marked_up = label.box is not label.box.block and shown.span(label.box)[1] <= label.after
        return is_marked_up and shown.style(shown.box_at(offset)) == style != shown.style(shown.box_at(value_start))

    def _has_label(self, line: int) -> bool:
        return any(label.matches or label.form == COLON for label in self.labels.on(line))

    def _trimmed(self, start: int, end: int) -> list[Span]:
        shown = self.shown
        end = min(end, start + LONGEST_VALUE + 50)
        for piece in range(shown.piece_at(start), shown.piece_at(end - 1) + 1):
            if shown.holder(piece).is_link and _is_action(shown.piece_text(shown.starts[piece])):
                end = max(shown.starts[piece], start)
                break
        start = self._past_former_price(start, end)
        end = self._end_of_own_element(start, end)
        text = shown.text[start:end].partition(FIELD)[0]
        if text.count(")") > text.count("("):
            text = text.rpartition(")")[0]
        kept = text.rstrip(_TRAILING) or (text.strip() if text.strip() in ("-", "–", "—") else "")
        return [(start, start + len(kept))] if kept and not kept.endswith(":") else []

    def _past_former_price(self, start: int, end: int) -> int:
        shown = self.shown
        box = shown.outermost(start, end - 1) if start < end else None
        if box and is_former(box) and is_price(shown.text_of(box)) and has_price(shown.text[shown.span(box)[1] : end]):
            return shown.starts[box.stop]
        return start

    def _end_of_own_element(self, start: int, end: int) -> int:
        """Where an amount or a code ends, if what follows it on the line is no part of it."""
        shown = self.shown
        piece = shown.piece_at(start)
        first_end = shown.starts[piece] + len(shown.piece_text(start))
        if first_end >= end:
            return end
        first, following = shown.text[start:first_end], shown.holder(piece + 1)
        if is_amount(first) and _REMARK.match(shown.text, first_end, end):
            return first_end
        if CODE.fullmatch(first) and following.is_link and not shown.holder(piece).is_link:
            return first_end if _LINK_WORDS.match(shown.text, first_end, end) else end
        box = shown.outermost(start, end - 1)
        price_end = shown.span(box)[1] if box else first_end
        is_surcharged = is_price(shown.text[start:price_end]) and starts_other_amount(shown.text[price_end:end])
        return price_end if is_surcharged else end

    def _in_table(self, label: Label, cell: Box) -> list[Location]:
        reading = self._tables.around(cell.element)
        if reading is None or type(cell.element) is not Element:
            return []
        if (number := reading.grid.number_of.get(cell.element)) is None:
            return []
        if reading not in self._labelled_tables:
            self._labelled_tables[reading] = LabelledTable(reading, self.labels)
        cells = self._labelled_tables[reading].value_cells(label, number)
        return [Location(self.lines(self.shown.lines_of(each.box)), CELL, each) for each in cells]

    def lines(self, lines: range) -> list[Span]:
        """The first of these lines, and those after it that look like it, up to the next label."""
        shown = self.shown
        spans: list[Span] = []
        signature = None
        for line in lines[:_MOST_LINES]:
            start, end = shown.line_span(line)
            start = self._past_punctuation(start, end)
            if start == end:
                continue
            block = shown.box_at(start).block
            style = shown.style(block) if block.tag != "li" else 0, shown.box_at(start).is_link
            leading = self.labels.leading(line)
            is_label = self.labels.starts_with_label(line)
            if is_label and (spans or (leading and leading.matches)):
                break
            if spans and (style != signature or block.tag in ("dt", "th") or shown.piece_at(start) in shown.paragraphs):
                break
            if not (trimmed := self._trimmed(start, end)):
                break
            spans, signature = spans + trimmed, style
        return spans

    def _following(self, label: Label, own: Box | None) -> Location | None:
        shown = self.shown
        container = own.parent if own else label.box.block
        line = label.line + 1
        if line < len(shown.lines) and not shown.lines[line].strip(":： ."):
            line += 1
        if container is None or line not in shown.lines_of(container):
            return None
        if own and own.tag == "dt":
            return self._definition(own, container)
        if self.labels.starts_with_label(line):
            return None
        start = shown.line_starts[line]
        value = next(box for box in shown.box_at(start).upward() if container in (box, box.parent))
        is_block = value is not container and value.block is value
        lines = range(line, shown.lines_of(value if is_block else container).stop)[: _MOST_LINES if is_block else 4]
        for later in lines[1:]:
            at = shown.line_starts[later]
            if self._looks_like(label, at, start) or not (is_block or shown.box_at(at).block is value.block):
                return Location(self.lines(range(line, later)), SIBLING)
        return Location(self.lines(lines), SIBLING)

    def _definition(self, term: Box, container: Box) -> Location | None:
        definitions = []
        for place in range(term.place + 1, min(term.place + _MOST_LINES, container.count) + 1):
            box = container.children.get(place)
            if box is None or box.tag == "dt":
                break
            definitions.append(self.shown.lines_of(box))
        if not definitions:
            return None
        return Location(self.lines(range(definitions[0].start, definitions[-1].stop)), DEFINITION)

    def _stacked(self, label: Label, own: Box | None) -> Location | None:
        """Labels in one element and their values in the next, line for line."""
        shown, labels = self.shown, self.labels
        stack = own.parent if own and own.block is own else label.box.block
        if stack is None or stack.parent is None:
            return None
        lines = shown.lines_of(stack)
        if not 1 < len(lines) <= 4 * _MOST_LINES or lines.stop >= len(shown.lines):
            return None
        leading = [labels.leading(line) for line in lines]
        if not all(other and other.after >= shown.line_span(other.line)[1] for other in leading):
            return None
        labelled = [line for line in lines if labels.starts_with_label(line)]
        if not any(line + 1 in labelled for line in labelled):
            return None
        beside = shown.box_at(shown.line_starts[lines.stop]).upward()
        values = next((box for box in beside if box.parent and box.parent.first <= stack.first), None)
        if values is None or len(shown.lines_of(values)) != len(lines) or labels.starts_with_label(lines.stop):
            return Location([], STACK)
        line = label.line + len(lines)
        return Location(self.lines(range(line, line + 1)), STACK)

    def _preceding(self, label: Label, own: Box | None) -> Location | None:
        """A tile with the value above its label."""
        if own is None or own.parent is None or len(lines := self.shown.lines_of(own.parent)) != 2:
            return None
        if own.stop != own.parent.stop or label.form == COLON or self.labels.starts_with_label(lines[0]):
            return None
        return Location(self.lines(lines[:1]), ABOVE)


def _is_action(link: str) -> bool:
    """Whether a link offers to do something, and so is no part of a value."""
    words = words_of(link)
    if words and words[0] in word_set("find.action_verbs" if len(words) > 1 else "find.actions"):
        return len(link) < 50
    return _ACTION.fullmatch(link) is not None
