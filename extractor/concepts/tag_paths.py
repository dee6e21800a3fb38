"""Tag paths, and the blocks of labels that they reveal.

A step of a path is a tag, its place among its siblings and their number: `tr[2/5]`. Labels whose paths agree but for
one place lie in one block, as the rows of a sheet do.
"""

from collections.abc import Iterator
from itertools import islice

from .labels import COLON, Label, Labels
from .page_text import Box

_LEVELS = 6
NEAR = 6


def tag_path(box: Box) -> str:
    """The last steps of the path to an element."""
    steps = [f"{step.tag}[{step.place}/{step.parent.count}]" for step in islice(box.upward(), _LEVELS) if step.parent]
    return "/".join(reversed(steps))


def labels_in_block(label: Label, labels: Labels, reach: int = NEAR) -> Iterator[list[Label]]:
    """For each step of the label's path, from the last: the labels whose paths differ only in that step's place."""
    shown = labels.shown
    # Labels that only `br` or punctuation divide have the very same path.
    lines = range(label.line - reach, label.line + reach + 1)
    beside = (other for line in lines for other in labels.on(line)[: 4 * reach])
    yield [other for other in beside if other.box is label.box and other is not label and other.form == COLON]
    below: list[Box] = []
    for step in islice(label.box.upward(), _LEVELS):
        if step.parent is None:
            return
        found = []
        for place in range(max(step.place - 2 * reach, 1), min(step.place + 2 * reach, step.parent.count) + 1):
            sibling = step.parent.children.get(place)
            if sibling and sibling is not step and sibling.tag == step.tag and (box := _descend(sibling, below)):
                other = labels.next_after(shown.starts[box.first])
                if other and other.box is box:
                    found.append(other)
        yield found
        below.insert(0, step)


def _descend(box: Box, steps: list[Box]) -> Box | None:
    for step in steps:
        child = box.children.get(step.place)
        if child is None or child.tag != step.tag:
            return None
        # Within a line, the number of siblings only tells how the value is marked up.
        if step.parent and box.count != step.parent.count and step.block is step:
            return None
        box = child
    return box
