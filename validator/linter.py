"""Linting and fixing one page. The command line and the Python API both come here."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from ..extractor.tables.reading import Readings
from ..page.markdown import is_markdown
from ..page.source import Source
from .engine import check, parse
from .finding import Finding, Severity
from .ignores import apply_ignores
from .linted_page import LintedPage
from .ranges import token_end
from .selected_tables import TableIgnore, without_selected

if TYPE_CHECKING:
    from ..extractor.contracts.contract import Contract
    from .baseline_matching import BaselineEntry
    from .fixer import Fixed


@dataclass(eq=False, repr=False)
class Linter:
    """The settings for one page. `severities` override the rules' own, and `known` is what a baseline records.

    The fixes of the rules in `allowed_unsafe` count as safe.
    """

    profile: str
    rules: frozenset[str]
    severities: Mapping[str, Severity] = field(default_factory=dict)
    schema: Contract | None = None
    known: Sequence[BaselineEntry] = ()
    table_ignores: Sequence[TableIgnore] = ()
    allowed_unsafe: frozenset[str] = frozenset()

    @contextmanager
    def lint(self, source: Source, *, ends: bool = True) -> Iterator[LintedPage]:
        """The page is freed when the block ends; its findings stay valid. Without `ends`, most have none."""
        with parse(source) as readings:
            linted = self._shown(readings, check(readings, self.profile, self.rules, schema=self.schema, ends=ends))
            for finding in linted.findings if ends else ():
                if not finding.end_line:
                    finding.end_line = finding.line
                    finding.end_column = token_end(linted.line(finding.line), finding.column)
            for finding in linted.findings if self.severities or self.allowed_unsafe else ():
                finding.severity = self.severities.get(finding.rule, finding.severity)
                finding.fix = "safe" if finding.fix and finding.rule in self.allowed_unsafe else finding.fix
            yield linted

    def fix(self, source: Source, *, unsafe: bool, only: Callable[[Finding], bool] | None = None) -> Fixed:
        """Fixes what `lint` would show, or `only` some of that."""
        source = replace(source, content=source.read())
        if is_markdown(source, source.content):
            from .markdown_fixer import fix_markdown

            return fix_markdown(self, source, unsafe=unsafe, only=only)
        from .fixer import Fixer

        def is_wanted(finding: Finding) -> bool:
            is_allowed = unsafe or finding.fix == "safe" or finding.rule in self.allowed_unsafe
            return is_allowed and (only is None or only(finding))

        def shown(readings: Readings, findings: list[Finding]) -> list[Finding]:
            return list(filter(is_wanted, self._shown(readings, findings).findings))

        return Fixer(source, self.profile, self.rules, shown).run()

    def _shown(self, readings: Readings, findings: list[Finding]) -> LintedPage:
        findings = apply_ignores(readings, findings, self.rules)
        kept = without_selected(readings, findings, self.table_ignores)
        linted = LintedPage(readings, kept, self.profile, ignored=len(findings) - len(kept))
        if self.known:
            from .baseline_matching import without_known

            linted = without_known(linted, self.known)
        return linted
