"""Linting many pages: the job for one page, and the run that gathers the outcomes."""

from __future__ import annotations

from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from ..convention.model.profiles import PROFILES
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
    part: Any
    tally: Tally
    entries: list[BaselineEntry]
    change: Change | None


@dataclass(eq=False, repr=False)
class LintJob:
    """It may run on another machine, so it writes no file, and each source brings its `Linter` as its context.

    The page from standard input goes by `stdin_name`.
    """

    report: BaseReport[Any] | None
    fix: bool
    unsafe: bool
    in_place: bool
    for_baseline: bool
    errors_only: bool
    stdin_name: str

    def __call__(self, source: Source) -> Outcome:
        linter = cast("Linter", source.context)
        if self.fix and self.in_place and source.path is None and source.name != self.stdin_name:
            raise KootableError(f"{source.name}: only a file can be fixed in place; {option('diff')} shows the fixes")
        before = source.read() if self.fix else b""
        fixed = linter.fix(replace(source, content=before), unsafe=self.unsafe) if self.fix else None
        ends = self.report is not None and self.report.has_ranges
        with linter.lint(replace(source, content=fixed.content) if fixed else source, ends=ends) as linted:
            change, entries = None, []
            if fixed:
                assert isinstance(before, bytes) and isinstance(fixed.content, bytes)  # only the API is given text
                change = Change(before, fixed.content, linted.page.encoding or "utf-8", fixed.fix_count, fixed.refused)
            if self.for_baseline:
                from .baseline_matching import entries_of

                entries, linted = entries_of(linted), linted.only([])
            found = len(linted.findings)
            if self.errors_only:
                linted = replace(linted, findings=[each for each in linted.findings if each.severity == "error"])
            tally = Tally.of(linted)
            tally.unreported = found - len(linted.findings)
            if linter.known:
                listed = sum(rule in linter.rules for entry in linter.known for rule, _ in entry.findings)
                tally.gone = listed - linted.known
            part = self.report.page(linted) if self.report else None
            path = None if source.name == self.stdin_name else source.path
            return Outcome(source.name, path, part, tally, entries, change)


class LintRun:
    """Counts the outcomes and, given a `baseline` file, records their findings for it.

    The page from standard input is treated as the file `stdin_name`, unless that is `-`.
    """

    def __init__(self, project: Project, baseline: Path | None, stdin_name: str) -> None:
        self.project, self.tally, self.stdin_name = project, Tally(), stdin_name
        self.fixes = self.fixed_pages = 0
        self.baseline = None
        if baseline:
            from .baseline import Baseline

            self.baseline = Baseline(baseline, to_write=True)

    def prepare(self, source: Source) -> bool:
        """Gives a page its linter here, where the configuration and the baseline are. False if it is excluded."""
        is_stdin = source.name == "-"
        if is_stdin and self.stdin_name != "-":
            # The path leads to the page's style sheets. With no content, it would be read instead.
            source.name, source.path = self.stdin_name, Path(self.stdin_name) if source.content else None
        linter = self.project.linter_for(source, self._path(source.name, source.path))
        self.tally.excluded += linter is None
        # With --fix, an editor replaces its text with our output, so an excluded page must still pass through.
        source.context = linter or (Linter(PROFILES[0], frozenset()) if is_stdin else None)
        return source.context is not None

    def _path(self, name: str, path: Path | None) -> Path | None:
        return Path(name) if name == self.stdin_name != "-" else path

    def add(self, outcome: Outcome) -> None:
        self.tally.add(outcome.tally)
        if outcome.change and outcome.change.fix_count:
            self.fixes += outcome.change.fix_count
            self.fixed_pages += 1
        if self.baseline:
            self.baseline.record(outcome.name, self._path(outcome.name, outcome.path), outcome.entries)
