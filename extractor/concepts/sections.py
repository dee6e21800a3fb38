"""Which whole each line speaks of: the Frequency under Processor is not the one under Memory."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Hashable, Iterator
from itertools import islice

from ...page.text import HEADINGS
from .flow import CELLS
from .labels import Label, Labels
from .model import MAX_MODEL_DEPTH, Concept


class Section:
    """The lines that a heading governs. `wholes` is empty if the model does not know the heading.

    A `flat` heading is just a row among its parts' rows, so where it stops is less sure.
    """

    def __init__(self, heading: Label, stop: int, wholes: frozenset[Concept], flat: bool) -> None:
        self.heading, self.stop, self.wholes, self.flat = heading, stop, wholes, flat
        self.outer: Section | None = None

    def outward(self) -> Iterator[Section]:
        section: Section | None = self
        while section:
            yield section
            section = section.outer


class Sections:
    def __init__(self, labels: Labels) -> None:
        self.labels, self.flow = labels, labels.flow
        self._by_line: list[Section | None] = []
        self._known_lines = [label.line for label in labels.known]
        headings = [label for label in labels.known if self.wholes(label) and label is labels.leading(label.line)]
        self.has_any = bool(headings)
        if headings:
            self._looks = [self._look(line) for line in range(len(self.flow.lines))]
            self._by_line = self._spread(self._sections({self._looks[label.line] for label in headings}))

    def wholes(self, label: Label) -> frozenset[Concept]:
        """The concepts with parts that a label names."""
        subject = self.labels.vocabulary.model.subject
        return frozenset(m.concept for m in label.matches if m.concept.parts and m.concept is not subject)

    def around(self, label: Label) -> list[Section]:
        """The sections that a label lies in, the innermost first."""
        section = self._by_line[label.line] if self._by_line else None
        return list(islice(section.outward(), MAX_MODEL_DEPTH)) if section else []

    def is_listed_in(self, label: Label, section: Section) -> bool:
        """Whether the label looks like the section's first line, and so is not just something that follows it."""
        first = section.heading.line + 1
        return not section.flat and first < len(self._looks) and self._looks[label.line] == self._looks[first]

    def _look(self, line: int) -> Hashable:
        """What a line has in common with the others of its kind."""
        flow = self.flow
        box = flow.box_at(flow.line_starts[line])
        block = box.block
        if block.tag in HEADINGS:
            return block.tag
        siblings = len(block.parent.children) if block.parent else 0
        place = (block.place, siblings) if block.tag in CELLS or (siblings == 2 and block.count < 2) else None
        return flow.style(box), flow.style(block), place, ":" in flow.lines[line].rstrip(":")

    def _sections(self, heading_looks: set[Hashable]) -> list[Section]:
        labels = self.labels
        valued = {
            label.line for label in labels.known if not self.wholes(label) and label is labels.leading(label.line)
        }
        flat_looks = {self._looks[line] for line in valued} - HEADINGS
        sections = []
        # Going up the page, these are the nearest lines below that end a section.
        next_alike: dict[Hashable, int] = {}
        for line in reversed(range(len(self._looks))):
            look = self._looks[line]
            flat = look in flat_looks
            if look in heading_looks and (heading := labels.leading(line)):
                wholes = self.wholes(heading)
                is_unknown_heading = not flat and not heading.matches
                if wholes or is_unknown_heading:
                    enders = [look, *(tag for tag in HEADINGS if look not in HEADINGS or tag < str(look))]
                    stop = min(self._container_stop(heading), *(next_alike.get(e, len(self._looks)) for e in enders))
                    sections.append(Section(heading, stop, wholes, flat))
            if not (flat and line in valued):
                next_alike[look] = line
        return sections[::-1]

    def _container_stop(self, heading: Label) -> int:
        """The end of the element that holds the heading and what it heads."""
        later = bisect_right(self._known_lines, heading.line)
        next_known = self._known_lines[later] if later < len(self._known_lines) else -1
        for box in heading.box.upward():
            lines = self.flow.lines_of(box)
            if lines.start < heading.line or len(lines) > 2 or next_known in lines:
                break
        return lines.stop

    def _spread(self, sections: list[Section]) -> list[Section | None]:
        starting = {section.heading.line: section for section in sections}
        by_line: list[Section | None] = []
        current = None
        for line in range(len(self._looks)):
            while current and current.stop <= line:
                current = current.outer
            if line in starting:
                starting[line].outer, current = current, starting[line]
            by_line.append(current)
        return by_line
