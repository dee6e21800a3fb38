"""Linting many pages: the job for one page, and the run that gathers the outcomes."""

from __future__ import annotations

from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, cast

from ..formats.files import replacing
from ..page.source import Source
from ..support.errors import KootableError
from ..support.wording import option
from .linter import Linter
from .project import Project
from .reports import BaseReport
from .reports.tally import Tally

if TYPE_CHECKING:
    from .baseline_matching import BaselineEntry


class Change(NamedTuple):
    """A page before and after its fixes. `refused` says what the fixer left alone, and why."""

    before: bytes
    after: bytes
    encoding: str
    fix_count: int
    refused: list[str]

    def save(self, path: Path) -> None:
        with replacing(path) as temporary:
            temporary.write_bytes(self.after)
            if path.read_bytes() not in (self.before, self.after):
                raise KootableError(f"{path}: the file changed while it was being fixed, and is left alone; run again")


class Outcome(NamedTuple):
    """A page's `part` of the report, its counts, and what there is to write for it."""

    name: str
    path: Path | None
    part: str
    tally: Tally
    entries: list[BaselineEntry]
    change: Change | None


@dataclass(eq=False, repr=False)
class LintJob:
    """It may run on another machine, so it writes no file, and each source brings its `Linter` as its context."""

    report: BaseReport | None
    fix: bool
    unsafe: bool
    in_place: bool
    for_baseline: bool

    def __call__(self, source: Source) -> Outcome:
        linter = cast("Linter", source.context)
        if self.fix and self.in_place and source.path is None and source.name != "-":
            raise KootableError(f"{source.name}: only a file can be fixed in place; {option('diff')} shows the fixes")
        before = source.read() if self.fix else b""
        fixed = linter.fix(replace(source, content=before), unsafe=self.unsafe) if self.fix else None
        with linter.lint(replace(source, content=fixed.content) if fixed else source) as linted:
            change, entries = None, []
            if fixed:
                assert isinstance(before, bytes) and isinstance(fixed.content, bytes)  # only the API is given text
                change = Change(before, fixed.content, linted.page.encoding or "utf-8", fixed.fix_count, fixed.refused)
            if self.for_baseline:
                from .baseline_matching import entries_of

                entries, linted = entries_of(linted), linted.only([])
            tally = Tally.of(linted)
            if linter.known:
                listed = sum(rule in linter.rules for entry in linter.known for rule, _ in entry.findings)
                tally.gone = listed - linted.known
            part = self.report.page(linted) if self.report else ""
            return Outcome(source.name, source.path, part, tally, entries, change)


class LintRun:
    """Counts the outcomes and, given a `baseline` file, records their findings for it."""

    def __init__(self, project: Project, baseline: Path | None) -> None:
        self.project, self.tally = project, Tally()
        self.fixes = self.fixed_pages = 0
        self.baseline = None
        if baseline:
            from .baseline import Baseline

            self.baseline = Baseline(baseline, to_write=True)

    def prepare(self, source: Source) -> bool:
        """Gives a page its linter here, where the configuration and the baseline are. False if it is excluded."""
        source.context = self.project.linter_for(source)
        self.tally.excluded += source.context is None
        return source.context is not None

    def add(self, outcome: Outcome) -> None:
        self.tally.add(outcome.tally)
        if outcome.change and outcome.change.fix_count:
            self.fixes += outcome.change.fix_count
            self.fixed_pages += 1
        if self.baseline:
            self.baseline.record(outcome.name, outcome.path, outcome.entries)
