"""`kootable lint`."""

import argparse
import sys
from collections.abc import Iterator
from pathlib import Path

from ..convention.model.profiles import PROFILES
from ..formats.terminal import allows_colour, inert
from ..page.document import decode
from ..support.errors import KootableError, require_counts
from ..support.wording import counted
from ..validator.project import Project
from ..validator.reports import FORMATS, report_for
from ..validator.run import Change, LintJob, LintRun, Outcome
from .console import COULD_NOT_RUN, FINE, PAGES_HAVE_ERRORS, complain, say
from .pages import PageRun, add_page_arguments

EXAMPLE = "kootable lint examples/old-prices.html --diff --unsafe-fixes"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("choosing rules").add_argument
    add("--profile", choices=PROFILES, help="koo (default), paper (stricter), or html (without the convention)")
    add("--select", action="append", metavar="RULES", help="run only these rules, separated by commas")
    add("--ignore", action="append", metavar="RULES", help="do not run these rules")
    add("--ignore-tables", action="append", metavar="CSS", help="skip the tables that match, or lie in a match")
    add("--schema", type=Path, metavar="FILE", help="check tables against a schema from `kootable schema`")
    add("--config", type=Path, metavar="FILE", help="instead of the nearest kootable.toml or pyproject.toml")
    add("--no-config", action="store_true", help="read no configuration")
    add = parser.add_argument_group("fixing").add_argument
    add("--fix", action="store_true", help="mend files in place, or stdin to stdout; text and values stay")
    add("--diff", action="store_true", help="print the fixes as a patch, and change nothing")
    add("--unsafe-fixes", action="store_true", help="add fixes that rest on inference or may change the look")
    add = parser.add_argument_group("adopting").add_argument
    add("--baseline", type=Path, metavar="FILE", help="report only findings that this file does not list")
    add("--no-baseline", action="store_true", help="do not use the configuration's baseline")
    add("--write-baseline", type=Path, metavar="FILE", help="list the present findings in this file")
    add = parser.add_argument_group("reporting").add_argument
    add("--format", choices=FORMATS, default="text", metavar="NAME", help=f"{', '.join(FORMATS)} (default: text)")
    add("--statistics", action="store_true", help="print only the count by rule")
    add("--unfold", action="store_true", help="print every finding, however often it repeats")
    add("--quiet", action="store_true", help="report errors only")
    add("--max-warnings", type=int, metavar="N", help="exit 1 if there are more warnings than this")
    add("--exit-zero", action="store_true", help="exit 0 whatever is found")
    add("--stdin-filename", metavar="FILE", help="treat the page on stdin as this file, which is not read or written")
    add_page_arguments(parser, count="*")


def run(arguments: argparse.Namespace) -> int:
    if arguments.stdin_filename and not arguments.sources:
        arguments.sources = ["-"]
    _check_combination(arguments)
    stdout_is_taken = arguments.diff or (arguments.fix and "-" in arguments.sources)
    out = sys.stderr if stdout_is_taken else sys.stdout
    report = report_for(
        arguments.format, colour=out.isatty() and allows_colour(), fold=not arguments.unfold, quiet=arguments.quiet
    )
    job = LintJob(
        report=None if arguments.diff or arguments.statistics else report,
        fix=arguments.fix or arguments.diff,
        unsafe=arguments.unsafe_fixes,
        in_place=not arguments.diff,
        for_baseline=bool(arguments.write_baseline),
        errors_only=arguments.quiet,
        stdin_name=arguments.stdin_filename or "-",
    )
    project = Project(
        arguments.profile,
        arguments.select,
        arguments.ignore,
        ignore_tables=arguments.ignore_tables,
        schema=arguments.schema,
        config=arguments.config,
        baseline=arguments.baseline,
        use_baseline=not (arguments.write_baseline or arguments.no_baseline),
        find_config=not arguments.no_config,
    )
    pages = PageRun(
        arguments, project.extensions_for(job.stdin_name if name == "-" else name for name in arguments.sources)
    )
    lint = LintRun(project, arguments.write_baseline, job.stdin_name)
    parts, tally = _report_parts(pages, job, lint), lint.tally
    if arguments.diff or (lint.baseline and arguments.format == "text"):
        list(parts)  # there is no report to print
    else:
        out.writelines(report.document(parts, tally))
        out.flush()
        if report.omission:
            say(report.omission)
    if job.fix:
        say(_fix_summary(lint, is_done=job.in_place))
    if lint.baseline and tally.pages:
        lint.baseline.write()
        say(f"Recorded {counted(tally.known, 'finding')}; lint with --baseline {lint.baseline.file}")
    warnings = tally.count("warning") + tally.unreported
    if has_too_many := arguments.max_warnings is not None and warnings > arguments.max_warnings:
        say(f"Found {counted(warnings, 'warning')}, and --max-warnings allows {arguments.max_warnings:,}.")
    if tally.refused:
        return COULD_NOT_RUN
    fails = has_too_many or tally.count("error") or (arguments.diff and lint.fixes)
    return PAGES_HAVE_ERRORS if fails and not arguments.exit_zero else FINE


def _check_combination(arguments: argparse.Namespace) -> None:
    if not arguments.sources:
        raise KootableError("name a SOURCE: a file, a folder, a URL, or - for stdin; see `kootable lint --help`")
    if arguments.stdin_filename and "-" not in arguments.sources:
        raise KootableError("--stdin-filename names the page on stdin; give - as a source, or no source")
    if arguments.baseline and arguments.no_baseline:
        raise KootableError("--baseline and --no-baseline contradict each other; give one of them")
    require_counts(max_warnings=arguments.max_warnings)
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


def _report_parts(pages: PageRun, job: LintJob, lint: LintRun) -> Iterator[object]:
    for outcome in pages.results(job, lint.prepare):
        try:
            if outcome.change:
                _write_change(outcome, outcome.change, in_place=job.in_place)
        except KootableError as error:  # its findings are those of a page that was never saved
            complain(error)
            lint.tally.refused += 1
            continue
        lint.add(outcome)
        if outcome.part:
            yield outcome.part
    lint.tally.refused += pages.failed


def _write_change(outcome: Outcome, change: Change, *, in_place: bool) -> None:
    for reason in change.refused:
        say(reason)
    if in_place and outcome.path is None:
        sys.stdout.buffer.write(change.after)
    elif change.fix_count and in_place and outcome.path:
        change.save(outcome.path)
    elif change.fix_count:
        _print_diff(outcome.name, change)


def _print_diff(name: str, change: Change) -> None:
    from ..validator.patches import unified_diff

    # No patch program reads UTF-16, so that diff too is for a person.
    if sys.stdout.isatty() or change.encoding.lower().startswith("utf-16"):
        before, after = (decode(side, change.encoding).encode() for side in (change.before, change.after))
        sys.stdout.write(inert(unified_diff(name, before, after).decode(errors="replace").replace("\r\n", "\n")))
    else:
        sys.stdout.buffer.write(unified_diff(name, change.before, change.after))
    sys.stdout.flush()


def _fix_summary(lint: LintRun, *, is_done: bool) -> str:
    fixes = f"{counted(lint.fixes, 'finding')} in {counted(lint.fixed_pages, 'page')}"
    if is_done:
        return f"Fixed {fixes}." if lint.fixes else "Fixed nothing."
    left = f"{counted(lint.tally.count(), 'finding')} would remain"
    return f"Would fix {fixes}; {left}." if lint.fixes else f"Nothing to fix; {left}."
