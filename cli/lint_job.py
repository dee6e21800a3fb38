"""What `kootable lint` does with one page. It may run on another machine, so it needs no file and writes none."""

from __future__ import annotations

import argparse
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, cast

from ..page.source import Source
from ..support.errors import KootableError
from ..validator.linter import Linter
from ..validator.reports import BaseReport
from ..validator.reports.tally import Tally

if TYPE_CHECKING:
    from ..validator.known import Entry


class Change:
    """A page before and after `count` fixes. `refused` says what the fixer left alone, and why."""

    def __init__(self, before: bytes, after: bytes, count: int, refused: list[str]) -> None:
        self.before, self.after, self.count, self.refused = before, after, count, refused
        self.encoding = "utf-8"


class Outcome:
    """A page's `part` of the report, its counts, and what there is to write for it."""

    def __init__(self, source: Source, part: str, tally: Tally, entries: list[Entry], change: Change | None) -> None:
        self.name, self._path = source.name, source.path and str(source.path)  # a Path is slow to unpickle
        self.part, self.tally, self.entries, self.change = part, tally, entries, change

    @property
    def path(self) -> Path | None:
        return Path(self._path) if self._path else None


class LintJob:
    """Each source comes with its `Linter` as its context."""

    def __init__(self, arguments: argparse.Namespace, report: BaseReport | None) -> None:
        self.report, self.encoding = report, arguments.encoding
        self.fixes, self.unsafe = arguments.fix or arguments.diff, arguments.unsafe_fixes
        self.in_place, self.records = not arguments.diff, bool(arguments.write_baseline)

    def __call__(self, source: Source) -> Outcome:
        linter = cast("Linter", source.context)
        change = self._change(linter, source) if self.fixes else None
        with linter.lint(replace(source, content=change.after) if change else source) as linted:
            entries = []
            if self.records:
                from ..validator.known import entries_of

                entries, linted = entries_of(linted), linted.only([])
            if change:
                change.encoding = linted.page.encoding or change.encoding
            tally = Tally(linted)
            if linter.known:
                listed = sum(rule in linter.rules for entry in linter.known for rule, _ in entry[2])
                tally.gone = listed - linted.known
            return Outcome(source, self.report.page(linted) if self.report else "", tally, entries, change)

    def _change(self, linter: Linter, source: Source) -> Change:
        if self.in_place and source.path is None and source.name != "-":
            raise KootableError(f"{source.name}: only a file can be fixed in place; --diff shows the fixes")
        before = source.read()
        fixed = linter.fix(replace(source, content=before), unsafe=self.unsafe)
        assert isinstance(before, bytes) and isinstance(fixed.content, bytes)  # only the API is given text
        return Change(before, fixed.content, fixed.count, fixed.refused)
