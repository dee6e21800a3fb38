"""Linting and fixing one page. The command line and the Python API both come here."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from ..extractor.tables.reading import Readings
from ..page.source import Source
from .engine import check, parse
from .finding import Finding, Severity
from .ignores import apply_ignores
from .linted_page import LintedPage

if TYPE_CHECKING:
    from ..extractor.contracts.contract import Contract
    from .baseline_matching import BaselineEntry
    from .fixer import Fixed


@dataclass(eq=False, repr=False)
class Linter:
    """The settings for one page. `severities` override the rules' own, and `known` is what a baseline records."""

    profile: str
    rules: frozenset[str]
    severities: Mapping[str, Severity]
    schema: Contract | None
    known: list[BaselineEntry]

    @contextmanager
    def lint(self, source: Source) -> Iterator[LintedPage]:
        """The page is freed when the block ends; its findings stay valid."""
        with parse(source) as readings:
            linted = self._shown(readings, check(readings, self.profile, self.rules, schema=self.schema))
            if self.severities:
                linted.findings = list(map(self._with_severity, linted.findings))
            yield linted

    def fix(self, source: Source, *, unsafe: bool) -> Fixed:
        """Fixes only what `lint` would show."""
        from .fixer import Fixer

        def shown(readings: Readings, findings: list[Finding]) -> list[Finding]:
            return self._shown(readings, findings).findings

        return Fixer(source, self.profile, self.rules, shown, unsafe=unsafe).run()

    def _with_severity(self, finding: Finding) -> Finding:
        severity = self.severities.get(finding.rule)
        return replace(finding, severity=severity) if severity else finding

    def _shown(self, readings: Readings, findings: list[Finding]) -> LintedPage:
        linted = LintedPage(readings, apply_ignores(readings, findings, self.rules))
        if not self.known:
            return linted
        from .baseline_matching import without_known

        return without_known(linted, self.known)
