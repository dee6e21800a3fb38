"""Cutting a line into labels: the texts that may name the value after them."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cached_property

from ...convention.datatypes.recognition import starts_with_number
from ...page.rich import RAISE
from ...spec.vocabulary import word_set, words
from ...support.patterns import pattern
from ..words import folded
from .model import LONGEST_LABEL
from .page_text import FIELD, Box, PageText
from .vocabulary import Matches, Vocabulary

# What sets a label apart from its value.
COLON, LINE, ELEMENT, WORDS, COUNTED = "a colon", "its own line", "its own element", "its wording", "a number before it"
BRACKETED = "brackets, after its value"

_COLON = pattern(r"：|:(?!//)(?!(?<=\d:)\d)")
_DASH = pattern(r" [-–—=] |\.{3,}+|…++|_{3,}+")
_SEPARATOR = pattern(r"[|•·;；，、]|[,.!?/] |\s[-–—] ")
_OPEN_BRACKET = pattern(r"\((?=[^()]*+$)")
_SPACE = pattern(" ")
_LETTER = pattern(r"[^\W\d_]")
_MODIFIER = pattern(r"[^\W\d_]{2,20}+ ")
_BULLETS = " -–—•·*»›>|,;(/"
_COUNT = pattern(r"(?<![\w.,-])(\d{1,9})[ -]([^\W\d_]{2,30}+)")
_IN_BRACKETS = pattern(r"(?<=\S) ?\(([^\d()]{3,30}+)\)")
CODE = pattern(r"(?:[A-Z]++[-./]?\d\d|\d{5})[A-Z\d./-]*+")
_MOST_WORDS = 4


class Label:
    """The text from `start` to `end`. What follows it, past any colon, starts at `after`."""

    __slots__ = ("after", "box", "end", "form", "line", "matches", "start", "text")

    def __init__(self, labels: "Labels", line: int, start: int, end: int, after: int, form: str) -> None:
        shown = labels.shown
        self.line, self.start, self.end, self.after, self.form = line, start, end, after, form
        self.text = shown.text[start:end].partition(RAISE)[0].strip()
        self.matches = labels.vocabulary.matches(self.text)
        self.box: Box = shown.box_at(start)


class Labels:
    """The labels of a page, known to the model or not. A line is cut when it is first asked for."""

    def __init__(self, shown: PageText, vocabulary: Vocabulary) -> None:
        self.shown, self.vocabulary = shown, vocabulary
        self._by_line: dict[int, list[Label]] = {}

    @cached_property
    def known(self) -> list[Label]:
        """The labels that name a concept, in the page's order."""
        search = self.vocabulary.prefilter.search
        lines = (number for number, text in enumerate(folded(self.shown.text).split("\n")) if search(text))
        return [label for line in lines for label in self.on(line) if label.matches]

    def on(self, line: int) -> list[Label]:
        if line not in self._by_line:
            self._by_line[line] = self._cut(line) if 0 <= line < len(self.shown.lines) else []
        return self._by_line[line]

    def leading(self, line: int) -> Label | None:
        """The label that a line starts with."""
        labels = self.on(line)
        return labels[0] if labels and labels[0].start - self.shown.line_starts[line] < 3 else None

    def next_after(self, offset: int) -> Label | None:
        """The first label that starts at or past `offset`, on the same line."""
        labels = self.on(self.shown.line_at(offset))
        index = bisect_left(labels, offset, key=lambda label: label.start)
        return labels[index] if index < len(labels) else None

    def starts_with_label(self, line: int) -> bool:
        """Whether a line starts with what can only be a label."""
        label = self.leading(line)
        return label is not None and (label.form == COLON or (bool(label.matches) and label.form in (LINE, ELEMENT)))

    def _cut(self, line: int) -> list[Label]:
        start, end = self.shown.line_span(line)
        found = list(self._before_colons(line, start, end)) or list(self._after_links(line, start, end))
        if found and found[0].form == BRACKETED:
            return found
        if not found and 0 < end - start <= LONGEST_LABEL and _LETTER.search(self.shown.text, start, end):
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

    def _after_links(self, line: int, start: int, end: int) -> Iterator[Label]:
        """Known labels that say what the link before them is: `Ann Lee (Author)`."""
        shown = self.shown
        for bracket in _IN_BRACKETS.finditer(shown.text, start, end):
            link = shown.box_at(bracket.start() - 1).link
            if link and shown.span(link)[1] == bracket.start():
                label = Label(self, line, *bracket.span(1), bracket.end(), BRACKETED)
                label.matches = _of_type(label.matches, "string")
                if label.matches and not self.vocabulary.prefilter.search(
                    folded(shown.text[start : bracket.start()].rpartition(")")[2])
                ):
                    yield label

    def _set_apart(self, line: int, start: int, end: int) -> Label | None:
        """An unknown label: the element that a line starts with, if more follows."""
        box = self.shown.outermost(start, end - 1)
        if box is None or box.is_link or not _LETTER.search(self.shown.text, *self.shown.span(box)):
            return None
        stop = self.shown.span(box)[1]
        return Label(self, line, start, stop, stop, ELEMENT)

    def _before_colons(self, line: int, start: int, end: int) -> Iterator[Label]:
        floor = start
        for colon in _COLON.finditer(self.shown.text, start, end):
            starts = self._label_starts(floor, colon.start(), is_first=floor == start)
            options = [Label(self, line, at, colon.start(), colon.end(), COLON) for at in starts]
            if floor != start and (adjoining := Label(self, line, floor + 1, *colon.span(), COLON)).matches:
                options.insert(0, adjoining)  # the label before it has no value, or is its heading
            if options:
                yield next((label for label in options if label.matches), options[-1])
                floor = colon.end()

    def _label_starts(self, floor: int, colon: int, *, is_first: bool) -> list[int]:
        """Where the label before a colon may start, the longest first."""
        shown, text = self.shown, self.shown.text
        low = max(floor, colon - LONGEST_LABEL)
        starts = {floor} if is_first and low == floor else set()
        pieces = shown.starts[bisect_right(shown.starts, low) : bisect_left(shown.starts, colon)]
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
            at_words = [at for at in spaces[-_MOST_WORDS:] if text[at].isalpha()]
            after_figures = [at for at in at_words if not text[at - 2].isalpha()]
            starts.update(after_figures[-1:] or [at for at in at_words if text[at].isupper() and not starts][-1:])
        return sorted(at + (text[at] == " ") for at in starts)

    def _unmarked(self, line: int, start: int, end: int, is_value: bool) -> Iterator[Label]:
        """Known labels that have no colon. If the stretch `is_value`, its first words are not one."""
        shown = self.shown
        if not self.vocabulary.prefilter.search(folded(shown.text[start:end])):
            return
        pieces = shown.starts[bisect_right(shown.starts, start) : bisect_left(shown.starts, end)]
        separators = [separator.end() for separator in _SEPARATOR.finditer(shown.text, start, end)]
        done = start + 2 * is_value
        for at in sorted({start, *pieces, *separators}):
            if at >= done and (label := self._starting_at(line, at, end)):
                done = label.after + 2
                yield label
        for count in _COUNT.finditer(shown.text, start, end):
            label = Label(self, line, count.start(), count.end(), count.end(), COUNTED)
            label.text = count[2]
            label.matches = _of_type(self.vocabulary.matches(count[2]), "integer")
            if label.matches:
                yield label

    def _starting_at(self, line: int, start: int, end: int) -> Label | None:
        shown, text = self.shown, self.shown.text
        while start < end and text[start] in _BULLETS:
            start += 1
        limit = min(end, start + LONGEST_LABEL)
        if not self.vocabulary.prefilter.search(folded(text[start:limit])):
            return None
        piece_end = shown.starts[shown.piece_at(start) + 1]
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


def _of_type(matches: Matches, datatype: str) -> Matches:
    return Matches(match for match in matches if match.concept.declaration.type == datatype)


def _is_inside_brackets(text: str) -> bool:
    return text.count(")") > text.count("(") or text.lstrip().startswith("(")


def _runs_into_value(text: str, start: int, space: re.Match[str]) -> bool:
    ahead = text[space.end() : space.end() + 12]
    if starts_with_figure(ahead):
        return True
    return ahead[:1].isupper() and leads_into_value(text[start : space.start()])


def starts_with_figure(text: str) -> bool:
    """Whether a text begins with a number, or with a code such as `K-100`."""
    text = text.lstrip("#№ ")
    return starts_with_number(text) or CODE.match(text) is not None


def leads_into_value(label: str) -> bool:
    """A participle or a preposition needs no colon: "Directed by Ann Lee"."""
    last = label.lower().rpartition(" ")[2]
    return last in word_set("find.prepositions") or last.endswith(words("find.participle_endings"))
