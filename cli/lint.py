"""`kootable lint`."""

import argparse
import json
from functools import partial

from ..sources.source import Source
from ..validator.engine import check, parse
from ..validator.finding import Finding
from ..validator.rules import RULES
from .console import COULD_NOT_RUN, FINE, PAGES_HAVE_ERRORS
from .pages import PageRun, add_page_arguments

EXAMPLE = "kootable lint examples/harvest.html"
_FIELDS = ("file", "line", "column", "rule", "severity", "message", "fix")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--profile", choices=("koo", "paper", "html"), default="koo")
    parser.add_argument("--select", default="")
    parser.add_argument("--ignore", default="")
    parser.add_argument("--format", choices=("text", "json"), default="text")
    add_page_arguments(parser)


def _lint(profile: str, rules: frozenset[str], encoding: str | None, source: Source) -> list[Finding]:
    return check(
        parse(source.read(), source.name, encoding=encoding or source.encoding, url=source.url), profile, rules
    )


def run(arguments: argparse.Namespace) -> int:
    in_profile = [name for name, rule in RULES.items() if arguments.profile in rule.profiles]
    rules = frozenset(arguments.select.split(",") if arguments.select else in_profile) - {*arguments.ignore.split(",")}
    pages = PageRun(arguments)
    job = partial(_lint, arguments.profile, rules, arguments.encoding)
    findings = [finding for found in pages.results(job) for finding in found]
    if arguments.format == "json":
        print(json.dumps({"findings": [{key: getattr(finding, key) for key in _FIELDS} for finding in findings]}))
    else:
        print(*findings, sep="\n")
    if pages.failed:
        return COULD_NOT_RUN
    return PAGES_HAVE_ERRORS if any(finding.severity == "error" for finding in findings) else FINE
