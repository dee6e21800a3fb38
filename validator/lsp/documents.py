"""One version of an open document: its findings as diagnostics, and its fixes as code actions."""

from collections.abc import Iterator
from operator import attrgetter
from typing import TypedDict

from lsprotocol import types

from ...page.source import Source
from ...support.wording import counted
from ..engine import parse
from ..finding import Finding
from ..linter import Linter
from .hover import describe
from .text import Text

FIX_ALL = f"{types.CodeActionKind.SourceFixAll.value}.kootable"
_SEVERITIES = {"error": types.DiagnosticSeverity.Error, "warning": types.DiagnosticSeverity.Warning}
# Editors slow down, or stop listing, at about this many.
_MOST_DIAGNOSTICS = 1000


class FixRequest(TypedDict):
    """What a code action fixes. With no `table` it is the page, and with no `rule` all that can be fixed.

    Some editors hand it back without the keys whose values are null.
    """

    uri: str
    version: int | None
    table: int | None
    rule: str | None
    unsafe: bool


def notice(message: str, severity: types.DiagnosticSeverity) -> types.Diagnostic:
    """About the document as a whole."""
    start = types.Position(0, 0)
    return types.Diagnostic(types.Range(start, start), message, severity, source="kootable")


class Document:
    def __init__(self, uri: str, version: int | None, source: Source, text: Text, linter: Linter) -> None:
        self.uri, self.version, self.text, self.linter = uri, version, text, linter
        self.source = source
        with linter.lint(self.source) as linted:
            self.findings = linted.findings

    def diagnostics(self) -> list[types.Diagnostic]:
        left_out = len(self.findings) - _MOST_DIAGNOSTICS
        if left_out <= 0:
            return list(map(self._diagnostic, self.findings))
        shown = sorted(self.findings, key=attrgetter("severity"))[:_MOST_DIAGNOSTICS]
        message = f"{counted(left_out, 'more finding')} not shown; `kootable lint --unfold` lists them"
        return [*map(self._diagnostic, shown), notice(message, types.DiagnosticSeverity.Information)]

    def _diagnostic(self, finding: Finding) -> types.Diagnostic:
        place = self.text.range((finding.line, finding.column), (finding.end_line, finding.end_column))
        return types.Diagnostic(place, finding.message, _SEVERITIES[finding.severity], finding.rule, source="kootable")

    def hover(self, position: types.Position) -> types.Hover | None:
        with parse(self.source) as readings:
            found = describe(readings, self.text.place(position))
        if found is None:
            return None
        # Plain text, so that a page's words never act as Markdown.
        return types.Hover(types.MarkupContent(types.MarkupKind.PlainText, found[0]), self.text.range(*found[1:]))

    def quick_fixes(self, selection: types.Range) -> Iterator[types.CodeAction]:
        """One for each rule that has a fix on the selected lines, and one for the whole table."""
        fixable = [finding for finding in self.findings if finding.fix]
        first, last = selection.start.line + 1, selection.end.line + 1
        on_lines = [finding for finding in fixable if finding.line <= last and first <= finding.end_line]
        start, end = self.text.place(selection.start), self.text.place(selection.end)
        under_cursor = [
            each for each in on_lines if (each.line, each.column) <= end and start <= (each.end_line, each.end_column)
        ]
        chosen: dict[tuple[int | None, str, bool], list[Finding]] = {}
        for finding in under_cursor or on_lines:
            chosen.setdefault((finding.table, finding.rule, finding.fix == "unsafe"), []).append(finding)
        for (table, rule, unsafe), findings in chosen.items():
            action = self._action(f"Fix {rule} in this table", types.CodeActionKind.QuickFix, table, rule, unsafe)
            action.diagnostics = list(map(self._diagnostic, findings[:_MOST_DIAGNOSTICS]))
            action.is_preferred = not unsafe
            yield action
        if len(tables := {table for table, _, _ in chosen}) == 1:
            in_table = [finding for finding in fixable if finding.table in tables]
            if len({finding.rule for finding in in_table}) > 1:
                unsafe = any(finding.fix == "unsafe" for finding in in_table)
                yield self._action(
                    "Apply every fix to this table", types.CodeActionKind.QuickFix, tables.pop(), None, unsafe
                )

    def fix_all(self) -> Iterator[types.CodeAction]:
        if any(finding.fix == "safe" for finding in self.findings):
            yield self._action("Apply the safe fixes to every table", FIX_ALL, None, None, False)

    def _action(self, title: str, kind: str, table: int | None, rule: str | None, unsafe: bool) -> types.CodeAction:
        request = FixRequest(uri=self.uri, version=self.version, table=table, rule=rule, unsafe=unsafe)
        return types.CodeAction(title + " (unsafe: check the result)" * unsafe, kind, data=request)

    def fix(self, request: FixRequest) -> tuple[types.WorkspaceEdit | None, list[str]]:
        """The edit, if anything changes, and why the fixer left anything alone."""

        def is_meant(finding: Finding) -> bool:
            return request.get("table") in (None, finding.table) and request.get("rule") in (None, finding.rule)

        fixed = self.linter.fix(self.source, unsafe=request["unsafe"], only=is_meant)
        assert isinstance(fixed.content, str)
        edits = self.text.edits_to(fixed.content)
        return types.WorkspaceEdit(changes={self.uri: edits}) if edits else None, fixed.refused
