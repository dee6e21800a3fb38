"""Which parent concept each line speaks of: the Frequency under Processor is not the one under Memory."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from itertools import islice

from ...page.text import CELLS, HEADINGS
from .labels import Label, Labels
from .model import MAX_MODEL_DEPTH, Concept


@dataclass(eq=False)
class Section:
    """The lines that a heading governs, up to line `stop`. It has no `parents` if the model lacks the heading."""

    heading: Label
    stop: int
    parents: frozenset[Concept]
    # The heading is just a row among its parts' rows, so where it stops is less sure.
    is_flat: bool
    outer: Section | None = None

    def outward(self) -> Iterator[Section]:
        section: Section | None = self
        while section:
            yield section
            section = section.outer


class Sections:
    def __init__(self, labels: Labels) -> None:
        self.labels, self.shown = labels, labels.shown
        self._by_line: list[Section | None] = []
        self._known_lines = [label.line for label in labels.known]
        headings = [label for label in labels.known if self.parents(label) and label is labels.leading(label.line)]
        self.has_any = bool(headings)
        if headings:
            self._signatures = [self._signature(line) for line in range(len(self.shown.lines))]
            sections = self._sections({self._signatures[label.line] for label in headings})
            self._by_line = self._innermost_by_line(sections)

    def parents(self, label: Label) -> frozenset[Concept]:
        """The concepts with parts that a label names."""
        return label.matches.with_parts - {self.labels.vocabulary.model.subject}

    def around(self, label: Label) -> list[Section]:
        """The sections that a label lies in, the innermost first."""
        section = self._by_line[label.line] if self._by_line else None
        return list(islice(section.outward(), MAX_MODEL_DEPTH)) if section else []

    def is_listed_in(self, label: Label, section: Section) -> bool:
        """Whether the label looks like the section's first line, and so is not just something that follows it."""
        first = section.heading.line + 1
        if section.is_flat or first >= len(self._signatures):
            return False
        return self._signatures[label.line] == self._signatures[first]

    def _signature(self, line: int) -> Hashable:
        """What a line has in common with the others of its kind."""
        shown = self.shown
        box = shown.box_at(shown.line_starts[line])
        block = box.block
        if block.tag in HEADINGS:
            return block.tag
        siblings = len(block.parent.children) if block.parent else 0
        place = (block.place, siblings) if block.tag in CELLS or (siblings == 2 and block.count < 2) else None
        return shown.style(box), shown.style(block), place, ":" in shown.lines[line].rstrip(":")

    def _sections(self, heading_signatures: set[Hashable]) -> list[Section]:
        labels = self.labels
        valued = {
            label.line for label in labels.known if not self.parents(label) and label is labels.leading(label.line)
        }
        flat_signatures = {self._signatures[line] for line in valued} - HEADINGS
        sections = []
        # Going up the page, these are the nearest lines below that end a section.
        next_alike: dict[Hashable, int] = {}
        for line in reversed(range(len(self._signatures))):
            signature = self._signatures[line]
            is_flat = signature in flat_signatures
            heading = labels.leading(line) if signature in heading_signatures else None
            if heading and (self.parents(heading) or not (is_flat or heading.matches)):
                higher = (tag for tag in HEADINGS if signature not in HEADINGS or tag < str(signature))
                stops = (next_alike[each] for each in (signature, *higher) if each in next_alike)
                stop = min([self._container_stop(heading), *stops])
                sections.append(Section(heading, stop, self.parents(heading), is_flat))
            if not (is_flat and line in valued):
                next_alike[signature] = line
        return sections[::-1]

    def _container_stop(self, heading: Label) -> int:
        """The end of the element that holds the heading and what it heads."""
        later = bisect_right(self._known_lines, heading.line)
        next_known = self._known_lines[later] if later < len(self._known_lines) else -1
        for box in heading.box.upward():
            lines = self.shown.lines_of(box)
            if lines.start < heading.line or len(lines) > 2 or next_known in lines:
                break
        return lines.stop

    def _innermost_by_line(self, sections: list[Section]) -> list[Section | None]:
        starting = {section.heading.line: section for section in sections}
        by_line: list[Section | None] = []
        current = None
        for line in range(len(self._signatures)):
            while current and current.stop <= line:
                current = current.outer
            if line in starting:
                starting[line].outer, current = current, starting[line]
            by_line.append(current)
        return by_line
