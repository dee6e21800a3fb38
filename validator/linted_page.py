"""A page with its findings, and the ways back from a finding to the page."""

from dataclasses import dataclass, replace
from functools import cached_property

from ..extractor.tables.reading import Reading, Readings
from ..page.document import Page
from ..page.dom import Element
from .finding import Finding


@dataclass(eq=False, repr=False)
class LintedPage:
    """`findings` are in source order. `known` counts those that a baseline has taken out.

    `ignored` counts those that selectors have.
    """

    readings: Readings
    findings: list[Finding]
    profile: str
    known: int = 0
    ignored: int = 0

    @property
    def page(self) -> Page:
        return self.readings.page

    def only(self, new: list[Finding]) -> "LintedPage":
        """This page, with its other findings counted as known."""
        return replace(self, findings=new, known=len(self.findings) - len(new))

    @cached_property
    def lines(self) -> list[str]:
        return self.page.markdown.lines if self.page.markdown else self.page.text.split("\n")

    def line(self, number: int) -> str:
        return self.lines[number - 1] if number <= len(self.lines) else ""

    @cached_property
    def by_table(self) -> dict[Reading | None, list[Finding]]:
        """The findings of each table that has any. None stands for the rest of the page."""
        readings: dict[int | None, Reading] = {reading.index: reading for reading in self.readings}
        found: dict[Reading | None, list[Finding]] = {}
        for finding in self.findings:
            found.setdefault(readings.get(finding.table), []).append(finding)
        return found

    @cached_property
    def _elements(self) -> dict[tuple[int, int] | None, Element]:
        if self.page.markdown:  # a row and its first cell may start at one place, and the inner one is kept
            places = ((self.page.position(element), element) for element in self.page.root.select("table,tr,td,th"))
            return {(line, column - 1): element for (line, column), element in places}
        return {element.position: element for element in self.page.root.iter_elements()}

    def element(self, finding: Finding) -> Element | None:
        """The element that starts where the finding points. A stray tag or text has none."""
        return self._elements.get((finding.line, finding.column - 1))
