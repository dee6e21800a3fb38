"""Weighing the evidence that a text is a real label, and that what sits beside it is its value."""

from collections.abc import Iterable, Sequence

from ...page.text import HEADINGS
from ...spec.vocabulary import any_word
from ...support.patterns import pattern
from .labels import BRACKETED, COLON, COUNTED, ELEMENT, WORDS, Label, Labels, leads_into_value, starts_with_figure
from .locations import CELL, DEFINITION, INLINE, SIBLING, STACK, Location
from .tag_paths import labels_in_block
from .vocabulary import EXACT, SHORTENED

UNDER_PARENT = "it stands under the concept that it is a part of"
NAMED = "the value's element is named after the concept"
HEADS_LIST = "it is the heading of a short list"
ELSEWHERE = "its link lies under another heading than the concept's own"
IN_BLOCK = "other labels of the model lie in its block"
# `--explain` prints the names of the features that speak for a value.
WEIGHTS = {
    "a colon follows it": 3,
    "the value is in its definition": 3,
    "the value is in its table": 2,
    "the value is at the same place in the next element": 2,
    "it leads on to the value": 2,
    UNDER_PARENT: 2,
    NAMED: 2,
    IN_BLOCK: 2,
    "other labels lie in its block": 1,
    "it is set apart from the value": 1,
    "it stands in brackets after a link": 3,
    HEADS_LIST: 3,
    "it is counted": 1,
    "a figure follows it": 1,
    "it fills an element with its value": 1,
    "it lies in a menu, sidebar or footer": -2,
    "the value is as long as prose": -2,
    "it and the value are one link": -2,
    ELSEWHERE: -3,
    # Only without a colon: what menus, headings and sentences have in common with such a label.
    "it is a link": -1,
    "it is a link outside a table": -1,
    "it and the value are links": -3,
    "a list of links follows it": -3,
    "the value looks like one more label": -2,
    "a heading follows it": -3,
    "it is a heading": -1,
    "a sentence runs through it": -3,
    "it is in the middle of a line": -1,
    "the figure is part of the label": -4,
}
# The least weight that makes a value more than a guess.
ENOUGH = 2
# Past this weight, more evidence makes a label no more real.
CONVINCING = 4
_LISTING = pattern(lambda: rf"[,|/&;]| {any_word('find.and')} ")
_LOWER_CASE_WORD = pattern(r"[a-z]++(?![-_]?\d)")
_PROSE = 150
_MOST_ITEMS = 5


def weight(features: Iterable[str]) -> int:
    return sum(map(WEIGHTS.__getitem__, features))


def is_enough(features: Sequence[str], closeness: int) -> bool:
    """The looser a label's wording, the more else must speak for it."""
    is_placed = IN_BLOCK in features or UNDER_PARENT in features
    return weight(features) >= ENOUGH + EXACT - closeness and (closeness != SHORTENED or is_placed)


def block_features(label: Label, labels: Labels) -> list[str]:
    own = label.matches.concepts
    features = []
    for level in labels_in_block(label, labels):
        others = (other.matches for other in level if other.matches is not label.matches)
        if any(match.concept not in own and match.closeness for matches in others for match in matches):
            return [IN_BLOCK]
        if sum(other.form == COLON for other in level) > 1:
            features = ["other labels lie in its block"]
    return features


def pair_features(label: Label, location: Location, labels: Labels) -> list[str]:
    pair = _Pair(label, location, labels)
    features = pair.features() | ({} if pair.has_colon or label.form == BRACKETED else pair.features_without_colon())
    return [name for name, is_present in features.items() if is_present]


class _Pair:
    """A label and its value, as they are marked up."""

    def __init__(self, label: Label, location: Location, labels: Labels) -> None:
        self.label, self.location, self.layout, self.labels = label, location, location.layout, labels
        self.shown = shown = labels.shown
        self.start, self.end = location.spans[0][0], location.spans[-1][1]
        self.value, self.text = shown.box_at(self.start), shown.text[self.start : self.end]
        self.has_colon = label.form == COLON or ":" in shown.text[label.end : min(self.start, label.end + 4)]
        self.is_figure = starts_with_figure(self.text)
        self.is_alike = self.value is not label.box and shown.style(self.value) == shown.style(label.box)
        self.fills_element = _fill_one_element(label, self.end, labels)

    def features(self) -> dict[str, bool]:
        label, layout = self.label, self.layout
        return {
            "a colon follows it": self.has_colon,
            "the value is in its definition": layout == DEFINITION,
            "the value is in its table": layout == CELL,
            "the value is at the same place in the next element": layout == STACK,
            "it is set apart from the value": not self.is_alike and label.form != WORDS and layout in (INLINE, SIBLING),
            "it leads on to the value": layout == INLINE and leads_into_value(label.text),
            "it stands in brackets after a link": label.form == BRACKETED,
            HEADS_LIST: self._heads_short_list(),
            "it and the value are one link": self.has_colon and label.box.link is self.value.link is not None,
            "it is counted": label.form == COUNTED,
            "a figure follows it": self.is_figure,
            "it fills an element with its value": self.fills_element and layout != CELL,
            "it lies in a menu, sidebar or footer": self.shown.is_boilerplate(label.box),
            "the value is as long as prose": len(self.text) > _PROSE,
        }

    def features_without_colon(self) -> dict[str, bool]:
        label, shown, layout, text = self.label, self.shown, self.layout, self.text
        pieces = range(shown.piece_at(self.start), shown.piece_at(self.end - 1) + 1)
        links = sum(shown.holder(piece).is_link for piece in pieces)
        is_link, block = label.box.is_link, label.box.block
        has_words_below = layout == SIBLING and not self.is_figure
        is_numbered = label.form == WORDS and len(text) < 3 and text.isdigit()
        return {
            "it is a link": is_link,
            "it is a link outside a table": is_link and layout != CELL,
            "it and the value are links": is_link and links > 0,
            "a list of links follows it": links > (1 if layout == SIBLING else 3) and not _LISTING.search(text),
            "the value looks like one more label": self._is_one_of_a_kind(),
            "a heading follows it": has_words_below and self.value.block.tag in HEADINGS,
            "it is a heading": has_words_below and block.tag in HEADINGS,
            "a sentence runs through it": label.form in (ELEMENT, WORDS) and _LOWER_CASE_WORD.match(text) is not None,
            "it is in the middle of a line": label.start - shown.line_starts[label.line] > 2 and label.form != COUNTED,
            "the figure is part of the label": is_numbered and block.tag in ("td", "th", "dt"),
        }

    def _heads_short_list(self) -> bool:
        """Several links under a heading are a menu or a filter, and so is one that stays on the site."""
        item = self.value.block
        if self.label.box.block.tag not in HEADINGS or self.layout != SIBLING or item.tag != "li" or not item.parent:
            return False
        items = item.parent.children.values()
        links = [link for each in items if (link := self.shown.holder(each.first).link)]
        is_menu = bool(links) and (len(items) > 1 or "//" not in links[0].attr("href"))
        return len(self.location.spans) == len(items) <= _MOST_ITEMS and not is_menu

    def _is_one_of_a_kind(self) -> bool:
        """Whether label and value seem to be two items of a menu, or two headers of a table."""
        if not self.is_alike or self.is_figure:
            return False
        if cell := self.location.cell:
            is_beside = self.label.box.block.parent is self.value.block.parent
            return is_beside and (cell.may_be_header or self.label.box.tag in ("b", "strong"))
        return self.layout == SIBLING and not self.fills_element and not _alternates(self.label, self.labels)


def _alternates(label: Label, labels: Labels) -> bool:
    """Whether every other line is a label. In a list, that is chance: its items are all of one kind."""
    return label.box.block.tag != "li" and any(map(labels.starts_with_label, (label.line + 2, label.line - 2)))


def _fill_one_element(label: Label, end: int, labels: Labels) -> bool:
    for box in label.box.upward():
        first, last = labels.shown.span(box)
        if last >= end:
            return label.start - first < 3 and last - end < 3
    return False
