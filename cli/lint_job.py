"""What `kootable lint` does with one page. It may run in another process, so it reads but never writes."""

from __future__ import annotations

import argparse
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from ..page.errors import KootableError
from ..sources.source import Source
from ..validator.config import Config, load_config, nearest_config
from ..validator.linter import Choices, Linter
from ..validator.reports import BaseReport
from ..validator.reports.tally import Tally

if TYPE_CHECKING:
    from ..validator.baseline import Baseline
    from ..validator.known import Entry


class Change:
    """A page before and after `count` fixes. `refused` says what the fixer left alone, and why."""

    def __init__(self, before: bytes, after: bytes, count: int, refused: list[str]) -> None:
        self.before, self.after, self.count, self.refused = before, after, count, refused
        self.encoding = "utf-8"


class Outcome:
    """A page's `part` of the report, its counts, and what there is to write for it."""

    def __init__(self, source: Source, part: str, tally: Tally, entries: list[Entry], change: Change | None) -> None:
        self.name, self.path = source.name, source.path
        self.part, self.tally, self.entries, self.change = part, tally, entries, change


# Each process reads these files once, which is cheaper than sending them along with every page.
_named_config = cache(load_config)


@cache
def _baseline(file: Path) -> Baseline:
    from ..validator.baseline import Baseline

    return Baseline(file)


class LintJob:
    def __init__(self, arguments: argparse.Namespace, report: BaseReport | None) -> None:
        self.arguments, self.report = arguments, report
        self.choices = Choices(arguments.profile, arguments.select, arguments.ignore, arguments.schema)
        self.baseline: Path | None = None if arguments.write_baseline else arguments.baseline
        if self.baseline:
            _baseline(self.baseline)  # a bad file ends the run now, not once per page

    def config(self, folder: Path | None) -> Config | None:
        """For the pages in a folder. Those with none of their own, URLs too, take the working folder's."""
        if self.arguments.config:
            return _named_config(self.arguments.config)
        if self.arguments.no_config:
            return None
        return (folder and nearest_config(folder.resolve())) or nearest_config(Path.cwd())

    def excludes(self, source: Source) -> bool:
        config = source.path and self.config(source.path.parent)
        return bool(config and source.path and config.excludes(source.path))

    def __call__(self, source: Source) -> Outcome:
        arguments, name, path = self.arguments, source.name, source.path
        known = _baseline(self.baseline).of(name, path) if self.baseline else []
        linter = Linter(self.choices, self.config(path and path.parent), path, known)
        change = self._change(linter, source) if arguments.fix or arguments.diff else None
        content = change.after if change else source.read()
        with linter.lint(content, name, arguments.encoding or source.encoding, source.url) as linted:
            entries = []
            if arguments.write_baseline:
                from ..validator.known import entries_of

                entries, linted = entries_of(linted), linted.only([])
            if change:
                change.encoding = linted.page.encoding or change.encoding
            tally = Tally(linted)
            if known:
                tally.gone = sum(rule in linter.rules for entry in known for rule, _ in entry[2]) - linted.known
            return Outcome(source, self.report.page(linted) if self.report else "", tally, entries, change)

    def _change(self, linter: Linter, source: Source) -> Change:
        arguments = self.arguments
        if not (arguments.diff or source.name == "-" or (source.path and source.path.is_file())):
            raise KootableError(f"{source.name}: only a file can be fixed in place; --diff shows the fixes")
        before = source.read()
        fixed = linter.fix(before, source.name, arguments.encoding or source.encoding, unsafe=arguments.unsafe_fixes)
        assert isinstance(before, bytes) and isinstance(fixed.content, bytes)  # only the API is given text
        return Change(before, fixed.content, fixed.count, fixed.refused)
