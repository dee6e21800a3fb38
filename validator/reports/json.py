"""Every finding as JSON, as spec/lint.schema.json describes."""

from collections.abc import Iterator
from json.encoder import encode_basestring

from ..linted_page import LintedPage
from . import BaseReport, comma_separated
from .tally import Tally

_FIXES = {"safe": '"safe"', "unsafe": '"unsafe"', None: "null"}


class Report(BaseReport[str]):
    has_ranges = True

    def page(self, linted: LintedPage) -> str:
        file = encode_basestring(linted.page.source)
        return ",\n".join(
            f' {{"file": {file}, "line": {found.line}, "column": {found.column}, '
            f'"end_line": {found.end_line}, "end_column": {found.end_column}, "rule": "{found.rule}", '
            f'"severity": "{found.severity}", "message": {encode_basestring(found.message)}, '
            f'"fix": {_FIXES[found.fix]}}}'
            for found in linted.findings
        )

    def document(self, parts: Iterator[str], tally: Tally) -> Iterator[str]:
        yield '{"findings": ['
        yield from comma_separated(parts)
        yield "\n]}\n" if tally.findings else "]}\n"
