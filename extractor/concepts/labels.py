"""Cutting a line into labels: the texts that may name the value after them."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cached_property

from ...page.text import RAISE
from ...support.patterns import pattern
from .flow import FIELD, Box, Flow
from .model import LONGEST_LABEL
from .vocabulary import Match, Vocabulary
from .words import folded

# What sets a label apart from its value.
COLON, LINE, ELEMENT, WORDS, COUNTED = "a colon", "its own line", "its own element", "its wording", "a number before it"

_COLON = pattern(r"：|:(?!//)(?!(?<=\d:)\d)")
_DASH = pattern(r" [-–—=] |\.{3,}+|…++|_{3,}+")
_SEPARATOR = pattern(r"[|•·;；，、]|[,.!?/] |\s[-–—] ")
_OPEN_BRACKET = pattern(r"\((?=[^()]*+$)")
_SPACE = pattern(" ")
_LETTER = pattern(r"[^\W\d_]")
_MODIFIER = pattern(r"[^\W\d_]{2,20}+ ")
_BULLETS = " -–—•·*»›>|,;(/"
_NUMBER_AHEAD = pattern(r"[#№] ?\d|[(+~<>≈]?[$€£¥₽]? ?\d")
_COUNT = pattern(r"(?<![\w.,-])(\d{1,9})[ -]([^\W\d_]{2,30}+)")
# A participle or a preposition runs straight into its value: "Directed by Ann Lee".
_LEADS_ON = pattern(r"(?i)(?:\bby|ed|\bon|\bvon|\bpar|\bpor)$")
_MOST_WORDS = 4


class Label:
    """The text from `start` to `end`. What follows it, past any colon, starts at `after`."""

    __slots__ = ("after", "box", "end", "form", "line", "matches", "start", "text")

    def __init__(self, labels: "Labels", line: int, start: int, end: int, after: int, form: str) -> None:
        flow = labels.flow
        self.line, self.start, self.end, self.after, self.form = line, start, end, after, form
        self.text = flow.text[start:end].partition(RAISE)[0].strip()
        self.matches: list[Match] = labels.vocabulary.matches(self.text)
        self.box: Box = flow.box_at(start)


class Labels:
    """The labels of a page, known to the model or not. A line is cut when it is first asked for."""

    def __init__(self, flow: Flow, vocabulary: Vocabulary) -> None:
        self.flow, self.vocabulary = flow, vocabulary
        self._by_line: dict[int, list[Label]] = {}

    @cached_property
    def known(self) -> list[Label]:
        """The labels that name a concept, in the page's order."""
        search = self.vocabulary.cue.search
        lines = (number for number, text in enumerate(folded(self.flow.text).split("\n")) if search(text))
        return [label for line in lines for label in self.on(line) if label.matches]

    def on(self, line: int) -> list[Label]:
        if line not in self._by_line:
            self._by_line[line] = self._cut(line) if 0 <= line < len(self.flow.lines) else []
        return self._by_line[line]

    def leading(self, line: int) -> Label | None:
        """The label that a line starts with."""
        labels = self.on(line)
        return labels[0] if labels and labels[0].start - self.flow.line_starts[line] < 3 else None

    def next_after(self, offset: int) -> Label | None:
        """The first label that starts at or past `offset`, on the same line."""
        labels = self.on(self.flow.line_at(offset))
        index = bisect_left(labels, offset, key=lambda label: label.start)
        return labels[index] if index < len(labels) else None

    def is_sure(self, line: int) -> bool:
        """Whether a line starts with what can only be a label."""
        label = self.leading(line)
        return label is not None and (label.form == COLON or (bool(label.matches) and label.form in (LINE, ELEMENT)))

    def _cut(self, line: int) -> list[Label]:
        start, end = self.flow.line_span(line)
        found = list(self._before_colons(line, start, end))
        if not found and 0 < end - start <= LONGEST_LABEL and _LETTER.search(self.flow.text, start, end):
            whole = Label(self, line, start, end, end, LINE)
            if whole.matches:
                return [] if FIELD in whole.text else [whole]
            return list(self._unmarked(line, start, end, False)) or [self._set_apart(line, start, end) or whole]
        stretches = zip(
            [start, *(label.after for label in found)], [*(label.start for label in found), end], strict=True
        )
        for first, last in list(stretches):
            found += self._unmarked(line, first, last, first != start)
        return sorted(found, key=lambda label: label.start)

    def _set_apart(self, line: int, start: int, end: int) -> Label | None:
        """An unknown label: the element that a line starts with, if more follows."""
        box = self.flow.outermost(start, end - 1)
        if box is None or box.is_link or not _LETTER.search(self.flow.text, *self.flow.span(box)):
            return None
        stop = self.flow.span(box)[1]
        return Label(self, line, start, stop, stop, ELEMENT)

    def _before_colons(self, line: int, start: int, end: int) -> Iterator[Label]:
        floor = start
        for colon in _COLON.finditer(self.flow.text, start, end):
            starts = self._label_starts(floor, colon.start(), is_first=floor == start)
            options = [Label(self, line, at, colon.start(), colon.end(), COLON) for at in starts]
            if floor != start and (adjoining := Label(self, line, floor + 1, *colon.span(), COLON)).matches:
                options.insert(0, adjoining)  # the label before it has no value, or is its heading
            if options:
                yield next((label for label in options if label.matches), options[-1])
                floor = colon.end()

    def _label_starts(self, floor: int, colon: int, *, is_first: bool) -> list[int]:
        """Where the label before a colon may start, the longest first."""
        flow, text = self.flow, self.flow.text
        low = max(floor, colon - LONGEST_LABEL)
        starts = {floor} if is_first and low == floor else set()
        pieces = flow.starts[bisect_right(flow.starts, low) : bisect_left(flow.starts, colon)]
        starts.update(at for at in pieces if not (is_first and _MODIFIER.fullmatch(text, floor, at)))
        for separator in _SEPARATOR.finditer(text, low, colon):
            # "Processor, frequency:" and "Max. weight:" are one label each.
            if not is_first or separator[0] not in (", ", ". ", "/ ", " - ") or separator.start() - floor > 20:
                starts.add(separator.end())
        starts.update(bracket.end() for bracket in _OPEN_BRACKET.finditer(text, low, colon))
        starts = {at for at in starts if _LETTER.search(text, at, colon) and not _is_inside_brackets(text[at:colon])}
        if not is_first:
            # The value before it ends with its last figure, or else the label starts with its capital.
            spaces = [space.end() for space in _SPACE.finditer(text, max([low + 1, *starts]), colon - 1)]
            words = [at for at in spaces[-_MOST_WORDS:] if text[at].isalpha()]
            after_figures = [at for at in words if not text[at - 2].isalpha()]
            starts.update(after_figures[-1:] or [at for at in words if text[at].isupper() and not starts][-1:])
        return sorted(at + (text[at] == " ") for at in starts)

    def _unmarked(self, line: int, start: int, end: int, is_value: bool) -> Iterator[Label]:
        """Known labels that have no colon. If the stretch `is_value`, its first words are not one."""
        flow = self.flow
        if not self.vocabulary.cue.search(folded(flow.text[start:end])):
            return
        pieces = flow.starts[bisect_right(flow.starts, start) : bisect_left(flow.starts, end)]
        separators = [separator.end() for separator in _SEPARATOR.finditer(flow.text, start, end)]
        done = start + 2 * is_value
        for at in sorted({start, *pieces, *separators}):
            if at >= done and (label := self._starting_at(line, at, end)):
                done = label.after + 2
                yield label
        for count in _COUNT.finditer(flow.text, start, end):
            label = Label(self, line, count.start(), count.end(), count.end(), COUNTED)
            label.text = count[2]
            label.matches = [m for m in self.vocabulary.matches(count[2]) if m.concept.declaration.type == "integer"]
            if label.matches:
                yield label

    def _starting_at(self, line: int, start: int, end: int) -> Label | None:
        flow, text = self.flow, self.flow.text
        while start < end and text[start] in _BULLETS:
            start += 1
        limit = min(end, start + LONGEST_LABEL)
        if not self.vocabulary.cue.search(folded(text[start:limit])):
            return None
        piece_end = flow.starts[flow.piece_at(start) + 1]
        dash = _DASH.search(text, start, limit)
        if dash and (label := Label(self, line, start, dash.start(), dash.end(), ELEMENT)).matches:
            return label
        if piece_end < limit and (label := Label(self, line, start, piece_end, piece_end, ELEMENT)).matches:
            return label
        for space in reversed(list(_SPACE.finditer(text, start, limit))[:_MOST_WORDS]):
            if _runs_into_value(text, start, space):
                label = Label(self, line, start, space.start(), space.end(), WORDS)
                if label.matches:
                    return label
        return None


def _is_inside_brackets(text: str) -> bool:
    return text.count(")") > text.count("(") or text.lstrip().startswith("(")


def _runs_into_value(text: str, start: int, space: re.Match[str]) -> bool:
    ahead = space.end()
    if _NUMBER_AHEAD.match(text, ahead):
        return True
    return text[ahead : ahead + 1].isupper() and leads_on(text[start : space.start()])


def leads_on(label: str) -> bool:
    return bool(_LEADS_ON.search(label))
