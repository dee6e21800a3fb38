"""Weighing the signs that a text is a real label and that what sits beside it is its value."""

from ...page.text import HEADINGS
from ...support.patterns import pattern
from .blocks import peers
from .labels import COLON, COUNTED, ELEMENT, WORDS, Label, Labels, leads_on
from .values import CELL, DEFINITION, INLINE, SIBLING, STACK, Place
from .vocabulary import EXACT, SHORTENED

# The least weight that makes a value more than a guess.
ENOUGH = 2
# Past this weight, more signs make a label no more real.
CONVINCING = 4
UNDER_WHOLE = "it stands under the concept that it is a part of"
NAMED = "the value's element is named after the concept"
IN_BLOCK = "other labels of the model lie in its block"
_FIGURE_FIRST = pattern(r"[^\w\s]{0,2} ?\d")
_LISTING = pattern(r"[,|/&;]| and ")
_PROSE = 150

# Each sign, and its weight.
Signs = dict[str, int]


def block_signs(label: Label, labels: Labels) -> Signs:
    own = {match.concept for match in label.matches}
    signs = {}
    for level in peers(label, labels):
        if any(match.concept not in own and match.closeness for other in level for match in other.matches):
            return {IN_BLOCK: 2}
        if sum(other.form == COLON for other in level) > 1:
            signs = {"other labels lie in its block": 1}
    return signs


def is_enough(signs: Signs, closeness: int) -> bool:
    """The looser a label's wording, the more else must speak for it."""
    is_placed = IN_BLOCK in signs or UNDER_WHOLE in signs
    return sum(signs.values()) >= ENOUGH + EXACT - closeness and (closeness != SHORTENED or is_placed)


def pair_signs(label: Label, place: Place, labels: Labels) -> Signs:
    pair = _Pair(label, place, labels)
    signs = pair.signs() | ({} if pair.has_colon else pair.doubts())
    return {sign: int(weight) for sign, weight in signs.items() if weight}


class _Pair:
    """A label and its value, as they are marked up."""

    def __init__(self, label: Label, place: Place, labels: Labels) -> None:
        self.label, self.way, self.labels = label, place.way, labels
        self.flow = flow = labels.flow
        self.start, self.end = place.spans[0][0], place.spans[-1][1]
        self.value = flow.box_at(self.start)
        self.has_colon = label.form == COLON or ":" in flow.text[label.end : min(self.start, label.end + 4)]
        self.is_figure = bool(_FIGURE_FIRST.match(flow.text, self.start))
        self.is_alike = self.value is not label.box and flow.style(self.value) == flow.style(label.box)
        self.fills_element = _fill_one_element(label, self.end, labels)

    def signs(self) -> Signs:
        label, way = self.label, self.way
        return {
            "a colon follows it": 3 * self.has_colon,
            f"the value is {way}": {CELL: 2, DEFINITION: 3, STACK: 2}.get(way, 0),
            "it is set apart from the value": not self.is_alike and label.form != WORDS and way in (INLINE, SIBLING),
            "it leads on to the value": 2 * (way == INLINE and leads_on(label.text)),
            "it is counted": label.form == COUNTED,
            "a figure follows it": self.is_figure,
            "it fills an element with its value": self.fills_element and way != CELL,
            "it lies in a menu, sidebar or footer": -2 * self.flow.is_marginal(label.box),
            "the value is as long as prose": -2 * (self.end - self.start > _PROSE),
        }

    def doubts(self) -> Signs:
        """What menus, headings and sentences have in common with a label that has no colon."""
        label, flow, way = self.label, self.flow, self.way
        text = flow.text[self.start : self.end]
        links = sum(box.is_link for box in flow.holders[flow.piece_at(self.start) : flow.piece_at(self.end - 1) + 1])
        words_below = way == SIBLING and not self.is_figure
        block = label.box.block
        is_numbered = label.form == WORDS and len(text) < 3 and text.isdigit() and block.tag in ("td", "th", "dt")
        return {
            "it is a link": -(1 + 3 * bool(links) + (way != CELL)) * label.box.is_link,
            "a list of links follows it": -3 * (links > (1 if way == SIBLING else 3) and not _LISTING.search(text)),
            "the value looks like one more label": -2 * self._is_one_of_a_kind(),
            "a heading follows it": -3 * (words_below and self.value.block.tag in HEADINGS),
            "it is a heading": -(words_below and block.tag in HEADINGS),
            "a sentence runs through it": -3 * (label.form in (ELEMENT, WORDS) and "a" <= text[0] <= "z"),
            "it is in the middle of a line": -(
                label.start - flow.line_starts[label.line] > 2 and label.form != COUNTED
            ),
            "the figure is part of the label": -4 * is_numbered,
        }

    def _is_one_of_a_kind(self) -> bool:
        """Whether label and value seem to be two items of a menu, or two headers of a table."""
        if not self.is_alike or self.is_figure:
            return False
        if self.way == CELL:
            row = self.label.box.block.parent
            is_header_row = row is not None and row.place == 1 and len(row.children) > 2
            return row is self.value.block.parent and (is_header_row or self.label.box.tag in ("b", "strong"))
        return self.way == SIBLING and not self.fills_element and not _alternates(self.label, self.labels)


def _alternates(label: Label, labels: Labels) -> bool:
    """Whether every other line is a label. In a list, that is chance: its items are all of one kind."""
    return label.box.block.tag != "li" and (labels.is_sure(label.line + 2) or labels.is_sure(label.line - 2))


def _fill_one_element(label: Label, end: int, labels: Labels) -> bool:
    for box in label.box.upward():
        first, last = labels.flow.span(box)
        if last >= end:
            return label.start - first < 3 and last - end < 3
    return False
