"""What the plugins share: fixing a built page's declared tables, and tracing what is left back to the source."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from kootable.convention.datatypes.declarations import declaring_comment, parse_comment
from kootable.page.document import Page
from kootable.page.dom import Comment, Element
from kootable.page.loader import load_page
from kootable.page.source import Source
from kootable.validator.finding import Finding
from kootable.validator.linted_page import LintedPage
from kootable.validator.linter import Linter
from kootable.validator.project import Project

# The rules' own advice is about HTML, which these authors do not write.
_IN_SOURCE_TERMS = {
    "missing-caption": 'this table has no caption; add caption="…" to its comment',
    "missing-datatype": 'this table needs a datatype for each column; give them in its comment, as types="…"',
}
_NO_TABLE = "no table follows this comment in the built page; put it just above one, with a blank line on each side"


class Place(NamedTuple):
    """A line of 0 is unknown."""

    file: str
    line: int = 0
    column: int = 0

    def __str__(self) -> str:
        return ":".join(str(part) for part in self if part)


class SourceComment(NamedTuple):
    """The `text` of a declaring comment, and the places of its table's cells, by row."""

    text: str
    place: Place
    rows: Sequence[Sequence[Place]] = ()


class Complaint(NamedTuple):
    place: Place
    message: str
    is_error: bool = True


def has_declarations(html: str) -> bool:
    """A quick test that spares most pages their parsing."""
    return "<!--" in html and any(rest.lstrip()[:8].lower() == "kootable" for rest in html.split("<!--"))


def linter_for(source: Path) -> Linter | None:
    """By the configuration nearest to the source file. None if that excludes it."""
    return Project(find_config=True).linter_for(Source(str(source), path=source))


def publish(
    html: str, destination: Path, linter: Linter, source: Place, comments: Iterable[SourceComment]
) -> tuple[str, list[Complaint]]:
    """The page with its declared tables written out, and what their author has to mend. Other tables stay as built."""
    built = Source(str(destination), path=destination, content=html)
    page = _BuiltPage(load_page(built), source, list(comments))
    complaints = [Complaint(comment.place, _NO_TABLE) for comment in page.unused_comments()]
    if not page.declared:
        return html, complaints
    fixed = linter.fix(built, unsafe=False, only=lambda finding: finding.table in page.declared).content
    assert isinstance(fixed, str)
    with linter.lint(replace(built, content=fixed)) as linted:
        # Row headers come with the types, whose absence has its own finding.
        left = [each for each in linted.findings if each.table in page.declared and each.rule != "stub-not-th"]
    if left:
        # Fixes move rows, so a finding is placed by the page as it was built.
        with linter.lint(built) as linted:
            complaints += page.traced(left, linted)
    return fixed, list(dict.fromkeys(complaints))


@dataclass
class _BuiltPage:
    page: Page
    source: Place
    comments: list[SourceComment]

    @cached_property
    def _written(self) -> dict[Comment, SourceComment]:
        """A comment that a macro or an included file brought in is placed only by the page's source file."""
        waiting: dict[tuple[str, ...], list[SourceComment]] = {}
        for comment in reversed(self.comments):
            waiting.setdefault(tuple(comment.text.split()), []).append(comment)
        return {
            node: same.pop() if (same := waiting.get(tuple(node.data.split()))) else SourceComment("", self.source)
            for node, _ in self.page.comments("kootable")
            if parse_comment(node)
        }

    @cached_property
    def declared(self) -> dict[int | None, Comment]:
        """By the index of the table."""
        comments = enumerate(map(declaring_comment, self.page.tables))
        return {index: comment.node for index, comment in comments if comment}

    def unused_comments(self) -> list[SourceComment]:
        used = set(self.declared.values())
        return [comment for node, comment in self._written.items() if node not in used]

    def traced(self, left: list[Finding], as_built: LintedPage) -> Iterator[Complaint]:
        elements: dict[tuple[int | None, str], list[Element | None]] = {}
        for finding in reversed(as_built.findings):
            elements.setdefault((finding.table, finding.message), []).append(as_built.element(finding))
        grids = [reading.written for reading in as_built.readings]
        for finding in left:
            comment, grid = self._written[self.declared[finding.table]], grids[finding.table or 0]
            element = same.pop() if (same := elements.get((finding.table, finding.message))) else None
            place, cell = comment.place, grid.number_of.get(element) if element is not None else None
            if cell is not None and len(comment.rows) == len(grid.rows):
                y = grid.row_of(cell)
                row, x = comment.rows[y], grid.own_cells(y).index(cell)
                place = row[x] if x < len(row) else place
            message = _IN_SOURCE_TERMS.get(finding.rule, finding.message)
            yield Complaint(place, f"{message} [{finding.rule}]", finding.severity == "error")
