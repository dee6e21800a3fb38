"""`kootable lint`."""

from __future__ import annotations

import argparse
import os
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from ..convention.model.profiles import PROFILES
from ..formats.terminal import allows_colour
from ..page.loader import PAGE_EXTENSIONS
from ..page.source import Source
from ..support.errors import KootableError
from ..support.wording import counted
from ..validator.config import Config, load_config, nearest_config
from ..validator.linter import Linter, LintOptions
from ..validator.reports import FORMATS, report_for
from ..validator.reports.tally import Tally
from .console import COULD_NOT_RUN, FINE, PAGES_HAVE_ERRORS, complain, say
from .lint_job import Change, LintJob, Outcome
from .pages import PageRun, add_page_arguments

if TYPE_CHECKING:
    from ..validator.baseline import Baseline

EXAMPLE = "kootable lint examples/old-prices.html --diff --unsafe-fixes"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("choosing rules").add_argument
    add("--profile", choices=PROFILES, help="koo (default), paper (stricter), or html (without the convention)")
    add("--select", action="append", metavar="RULES", help="run only these rules, separated by commas")
    add("--ignore", action="append", metavar="RULES", help="do not run these rules")
    add("--schema", type=Path, metavar="FILE", help="check tables against a schema from `kootable schema`")
    add("--config", type=Path, metavar="FILE", help="instead of the nearest kootable.toml or pyproject.toml")
    add("--no-config", action="store_true", help="read no configuration")
    add = parser.add_argument_group("fixing").add_argument
    add("--fix", action="store_true", help="mend files in place, or stdin to stdout; text and values stay")
    add("--diff", action="store_true", help="print the fixes as a patch, and change nothing")
    add("--unsafe-fixes", action="store_true", help="add fixes that rest on inference or may change the look")
    add = parser.add_argument_group("adopting").add_argument
    add("--baseline", type=Path, metavar="FILE", help="report only findings that this file does not list")
    add("--write-baseline", type=Path, metavar="FILE", help="list the present findings in this file")
    add = parser.add_argument_group("reporting").add_argument
    add("--format", choices=FORMATS, default="text", metavar="NAME", help=f"{', '.join(FORMATS)} (default: text)")
    add("--statistics", action="store_true", help="print only the count by rule")
    add("--unfold", action="store_true", help="print every finding, however many a table has of one rule")
    add_page_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    _check_combination(arguments)
    return _Run(arguments).finish()


def _check_combination(arguments: argparse.Namespace) -> None:
    for option, is_given in (("--diff", arguments.diff), ("--statistics", arguments.statistics)):
        if is_given and arguments.format != "text":
            raise KootableError(f"{option} and --format {arguments.format} both want stdout; give one of them")
    if arguments.config and arguments.no_config:
        raise KootableError("--config and --no-config contradict each other; give one of them")
    if arguments.diff and arguments.write_baseline:
        raise KootableError("--diff writes nothing; run --write-baseline by itself, or with --fix")
    if arguments.fix and not arguments.diff and "-" in arguments.sources and len(arguments.sources) > 1:
        raise KootableError("--fix prints the page from stdin on stdout; give - as the only source")
    if arguments.unsafe_fixes and not (arguments.fix or arguments.diff):
        complain("--unsafe-fixes changes nothing by itself; add --fix or --diff")


class _Run:
    """Takes each page's outcome in order, and does all the writing."""

    def __init__(self, arguments: argparse.Namespace) -> None:
        self.arguments, self.tally = arguments, Tally()
        self.fixes = self.fixed_pages = 0
        stdout_is_taken = arguments.diff or (arguments.fix and "-" in arguments.sources)
        self.out = sys.stderr if stdout_is_taken else sys.stdout
        colour = self.out.isatty() and allows_colour()
        self.report = report_for(arguments.format, colour=colour, fold=not arguments.unfold)
        self.job = LintJob(arguments, None if arguments.diff or arguments.statistics else self.report)
        self.choices = LintOptions(arguments.profile, arguments.select, arguments.ignore, arguments.schema)
        self._plain_linter = Linter(self.choices, None, None)
        self.named_config = load_config(arguments.config) if arguments.config else None
        self._config = cache(self._find_config)
        self.pages = PageRun(arguments, self._extensions())
        self.baseline: Baseline | None = None
        if file := arguments.write_baseline or arguments.baseline:
            from ..validator.baseline import Baseline

            self.baseline = Baseline(file, to_write=bool(arguments.write_baseline))

    def _find_config(self, folder: Path | None) -> Config | None:
        """For the pages in a folder. Those with none of their own, URLs too, take the working folder's."""
        if self.named_config or self.arguments.no_config:
            return self.named_config
        return (folder and nearest_config(Path(os.path.realpath(folder)))) or nearest_config(Path.cwd())

    def _extensions(self) -> list[str]:
        """Loads the configuration for each source, too, so that a bad one ends the run before any output."""
        found: dict[str, None] = {}
        for name in self.arguments.sources:
            path = Path(name)
            is_folder = os.path.isdir(path)  # noqa: PTH112  (Path.is_dir raises for a name that is too long)
            config = self._config(path if is_folder else path.parent)
            if is_folder:
                found |= dict.fromkeys((config and config.extensions) or PAGE_EXTENSIONS)
        return list(found)

    def finish(self) -> int:
        arguments, tally = self.arguments, self.tally
        if arguments.diff or (self.job.records and arguments.format == "text"):
            list(self._parts())  # there is no report to print
        else:
            self.out.writelines(self.report.document(self._parts(), tally))
            self.out.flush()
        if arguments.fix or arguments.diff:
            say(self._fix_summary())
        if self.baseline and self.job.records and tally.pages:
            self.baseline.write()
            say(f"Recorded {counted(tally.known, 'finding')}; lint with --baseline {self.baseline.file}")
        if tally.refused:
            return COULD_NOT_RUN
        return PAGES_HAVE_ERRORS if tally.count("error") or (arguments.diff and self.fixes) else FINE

    def _wanted(self, source: Source) -> bool:
        """Settles the page's rules here, where the configuration and the baseline are."""
        path = source.path
        config = self._config(path and path.parent)
        if config and path and config.excludes(path):
            self.tally.excluded += 1
            return False
        known = self.baseline.of(source.name, path) if self.baseline and not self.job.records else None
        source.context = Linter(self.choices, config, path, known) if config or known else self._plain_linter
        return True

    def _parts(self) -> Iterator[str]:
        for outcome in self.pages.results(self.job, self._wanted):
            try:
                if outcome.change:
                    self._apply(outcome, outcome.change)
            except KootableError as error:  # its findings are those of a page that was never saved
                complain(error)
                self.tally.refused += 1
                continue
            self.tally.add(outcome.tally)
            if self.baseline and self.job.records:
                self.baseline.record(outcome.name, outcome.path, outcome.entries)
            if outcome.part:
                yield outcome.part
        self.tally.refused += self.pages.failed

    def _apply(self, outcome: Outcome, change: Change) -> None:
        from .lint_fixes import print_diff, save

        for reason in change.refused:
            say(reason)
        if self.arguments.diff:
            print_diff(outcome.name, change)
        elif outcome.path is None:
            sys.stdout.buffer.write(change.after)
        elif change.count:
            save(outcome.path, change)
        self.fixes += change.count
        self.fixed_pages += change.count > 0

    def _fix_summary(self) -> str:
        done = f"{counted(self.fixes, 'finding')} in {counted(self.fixed_pages, 'page')}"
        if not self.arguments.diff:
            return f"Fixed {done}." if self.fixes else "Fixed nothing."
        left = f"{counted(self.tally.count(), 'finding')} would remain"
        return f"Would fix {done}; {left}." if self.fixes else f"Nothing to fix; {left}."
