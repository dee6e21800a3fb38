"""JUnit XML: a suite per page, in which each error is a failed test and each warning a passed one with output."""

from collections.abc import Iterator

from ...support.wording import counted
from ..finding import Finding
from ..linted_page import LintedPage
from . import BaseReport
from .markup import escaped, in_ascii
from .tally import Tally


class Report(BaseReport[str]):
    def page(self, linted: LintedPage) -> str:
        file = escaped(linted.page.source)
        cases = [_case(file, found) for found in linted.findings]
        cases = cases or [f'  <testcase classname="{file}" name="tables" file="{file}"/>\n']
        failures = sum(found.severity == "error" for found in linted.findings)
        head = f' <testsuite name="{file}" tests="{len(cases)}" failures="{failures}" errors="0" skipped="0">\n'
        return in_ascii(f"{head}{''.join(cases)} </testsuite>\n")

    def document(self, parts: Iterator[str], tally: Tally) -> Iterator[str]:
        suites = list(parts)
        errors = int(tally.refused > 0)
        tests = tally.count() + tally.pages - tally.pages_with_findings + errors
        yield '<?xml version="1.0" encoding="UTF-8"?>\n'
        yield f'<testsuites name="kootable" tests="{tests}" failures="{tally.count("error")}" errors="{errors}">\n'
        yield from suites
        if errors:
            yield (
                ' <testsuite name="kootable" tests="1" failures="0" errors="1" skipped="0">\n'
                '  <testcase classname="kootable" name="sources">'
                f'<error message="{counted(tally.refused, "source")} could not be checked; see the log"/></testcase>\n'
                " </testsuite>\n"
            )
        yield "</testsuites>\n"


def _case(file: str, found: Finding) -> str:
    message, place = escaped(found.message), f"{found.line}:{found.column}"
    if found.severity == "error":
        body = f'<failure type="{found.rule}" message="{message}">{file}:{place}: {message}</failure>'
    else:
        body = f"<system-out>{file}:{place}: warning: {message}</system-out>"
    identity = f'classname="{file}" name="{found.rule} at {place}" file="{file}" line="{found.line}"'
    return f"  <testcase {identity}>{body}</testcase>\n"
