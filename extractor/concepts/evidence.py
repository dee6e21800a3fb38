"""Weighing the signs that a text is a real label and that what sits beside it is its value."""

from ...page.patterns import pattern
from .blocks import peers
from .flow import HEADINGS
from .labels import COLON, COUNTED, ELEMENT, WORDS, Label, Labels, leads_on
from .values import ABOVE, CELL, DEFINITION, INLINE, SIBLING, STACK, Place

# The least weight that makes a value more than a guess.
ENOUGH = 2
IN_BLOCK = "other labels of the model lie in its block"
_FIGURE_FIRST = pattern(r"[^\w\s]{0,2} ?\d")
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


def pair_signs(label: Label, place: Place, labels: Labels) -> Signs:
    flow = labels.flow
    start, end = place.spans[0][0], place.spans[-1][1]
    value = flow.box_at(start)
    has_colon = label.form == COLON or ":" in flow.text[label.end : min(start, label.end + 4)]
    is_figure = bool(_FIGURE_FIRST.match(flow.text, start))
    is_alike = value is not label.box and flow.style(value) == flow.style(label.box)
    is_pair = _fill_one_element(label, end, labels)
    is_lead = leads_on(label.text) and place.way == INLINE
    is_mid_line = label.start - flow.line_starts[label.line] > 2
    signs = {
        "a colon follows it": 3 * has_colon,
        f"the value is {place.way}": {CELL: 2, DEFINITION: 3, STACK: 2, ABOVE: -2}.get(place.way, 0),
        "it is set apart from the value": not is_alike and label.form != WORDS and place.way in (INLINE, SIBLING),
        "it leads on to the value": is_lead,
        "it is counted": label.form == COUNTED,
        "a figure follows it": is_figure,
        "it fills an element with its value": is_pair and place.way != CELL,
        "it lies in a menu, sidebar or footer": -2 * flow.is_marginal(label.box),
        "the value is as long as prose": -2 * (end - start > _PROSE),
    }
    if not has_colon:
        is_sentence = flow.text[start].islower() and flow.text[start].isascii() and label.form in (ELEMENT, WORDS)
        links = sum(flow.box_at(at).is_link for at, _ in place.spans)
        signs |= {
            "it is a link": -(1 + 3 * bool(links) + (place.way != CELL)) * label.box.is_link,
            "a list of links follows it": -3 * (links > 1 and place.way == SIBLING),
            "the value looks like one more label": -2
            * (is_alike and not (is_figure or is_pair) and place.way == SIBLING),
            "a heading follows it": -3 * (value.block.tag in HEADINGS and place.way == SIBLING and not is_figure),
            "it is a heading": -(label.box.block.tag in HEADINGS and place.way == SIBLING and not is_figure),
            "a sentence runs through it": -3 * is_sentence,
            "it is in the middle of a line": -(is_mid_line and label.form != COUNTED),
        }
    return {sign: int(weight) for sign, weight in signs.items() if weight}


def _fill_one_element(label: Label, end: int, labels: Labels) -> bool:
    for box in label.box.upward():
        first, last = labels.flow.span(box)
        if last >= end:
            return label.start - first < 3 and last - end < 3
    return False
