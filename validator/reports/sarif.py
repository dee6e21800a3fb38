"""SARIF 2.1.0, which code scanning services and editors read."""

from collections.abc import Iterator
from itertools import chain
from json import dumps
from json.encoder import encode_basestring_ascii
from operator import itemgetter
from urllib.parse import quote

from ..finding import Severity
from ..linted_page import LintedPage
from ..rules import RULES
from . import BaseReport, comma_separated
from .tally import Tally

_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
_INDEXES = {name: index for index, name in enumerate(RULES)}
# GitHub code scanning refuses a run with more.
_MOST_RESULTS = 25_000
# A finding's severity, and its JSON.
_Result = tuple[Severity, str]


class Report(BaseReport[list[_Result]]):
    has_ranges = True

    def page(self, linted: LintedPage) -> list[_Result]:
        artifact = dumps(self._artifact(linted.page.source))
        return [
            (
                found.severity,
                f' {{"ruleId": "{found.rule}", "ruleIndex": {_INDEXES[found.rule]}, "level": "{found.severity}", '
                f'"message": {{"text": {encode_basestring_ascii(_as_text(found.message))}}}, '
                f'"locations": [{{"physicalLocation": {{"artifactLocation": {artifact}, '
                f'"region": {{"startLine": {found.line}, "startColumn": {found.column}, '
                f'"endLine": {found.end_line}, "endColumn": {found.end_column}}}}}}}]}}',
            )
            for found in linted.findings
        ]

    def document(self, parts: Iterator[list[_Result]], tally: Tally) -> Iterator[str]:
        yield f'{{"$schema": "{_SCHEMA}", "version": "2.1.0", "runs": [{{\n"tool": {dumps({"driver": _driver()})},\n'
        yield '"columnKind": "unicodeCodePoints", "results": ['
        results = chain.from_iterable(parts)
        yield from comma_separated(text for _, text in (_capped(results) if self.fold else results))
        invocation: dict[str, object] = {"executionSuccessful": not tally.refused}
        if self.fold and tally.count() > _MOST_RESULTS:
            self.omission = (
                f"The SARIF report has {_MOST_RESULTS:,} of {tally.count():,} findings, errors first, "
                "since GitHub refuses more; --unfold writes them all."
            )
            invocation["toolExecutionNotifications"] = [{"level": "warning", "message": {"text": self.omission}}]
        yield f'\n], "invocations": {dumps([invocation])}}}]}}\n'

    def _artifact(self, name: str) -> dict[str, object]:
        """GitHub takes only the locations of files, so a page from the web goes by its host and path."""
        if "://" in name:
            steps = (step for step in name.partition("://")[2].split("/") if step.strip("."))
            return {"uri": quote("/".join(steps), errors="replace"), "description": {"text": _as_text(name)}}
        path = self.in_checkout(name)
        return {"uri": path.as_uri() if path.is_absolute() else quote(path.as_posix(), errors="surrogateescape")}


def _capped(results: Iterator[_Result]) -> list[_Result]:
    """All the results in their order or, if there are too many, errors first."""
    kept: list[_Result] = []
    counts = {"error": 0, "warning": 0}
    for result in results:
        counts[result[0]] += 1
        if counts[result[0]] <= _MOST_RESULTS:
            kept.append(result)
    return kept if sum(counts.values()) <= _MOST_RESULTS else sorted(kept, key=itemgetter(0))[:_MOST_RESULTS]


def _driver() -> dict[str, object]:
    from importlib.metadata import version

    rules = [
        {
            "id": name,
            "shortDescription": {"text": rule.summary},
            "fullDescription": {"text": rule.summary},
            "help": {"text": f"{rule.summary} `kootable rules {name}` explains it, with examples."},
            "defaultConfiguration": {"level": rule.severity},
        }
        for name, rule in RULES.items()
    ]
    return {"name": "kootable", "version": version("kootable"), "rules": rules}


def _as_text(message: str) -> str:
    # In a SARIF message, braces make a placeholder and `[text](target)` a link.
    return message.replace("{", "{{").replace("}", "}}").replace("](", "] (")
