"""For a person at a terminal: each finding with its source line, and a count by rule."""

from collections.abc import Iterator
from functools import cached_property
from unicodedata import combining, east_asian_width

from ...formats.terminal import inert
from ..finding import Finding
from ..linted_page import LintedPage
from . import BaseReport
from .tally import Tally

# Up to this many findings of a rule in a table are all shown. Of more, only so many different messages.
_SHOWN = 3
_LISTED_LINES = 6
# How much of a long line is shown, and how much of that may stand before the pointer.
_WINDOW, _BEFORE = 104, 64
_STYLES = {"error": "1;31", "warning": "1;33", "strong": "1", "faint": "2", "plain": "0"}
_FIXES = {"safe": " --fix mends this", "unsafe": " --fix --unsafe-fixes mends this"}


def one_line(text: str) -> str:
    return text if text.isprintable() else inert(text).replace("\n", "\\n").replace("\t", " ")


class Report(BaseReport):
    def page(self, linted: LintedPage) -> str:
        if not self.fold:
            return "".join(self._finding(linted, found, []) for found in linted.findings)
        folded = _folded(linted.findings)
        shown = (found for found in linted.findings if id(found) in folded)
        return "".join(self._finding(linted, found, folded[id(found)]) for found in shown)

    def document(self, parts: Iterator[str], tally: Tally) -> Iterator[str]:
        yield from parts
        rows = tally.by_rule()
        digits = max((len(f"{count:,}") for *_, count in rows), default=0)
        letters = max((len(rule) for rule, *_ in rows), default=0)
        for rule, severity, count in rows:
            row = f"{count:>{digits},}  {self._styled(f'{severity:7}', severity)}  {rule:{letters}}  "
            yield f"{row}{tally.fixes(rule, severity)}".rstrip() + "\n"
        yield "\n" * bool(rows) + " ".join([self._styled(tally.headline(), "strong"), *tally.remarks()]) + "\n"

    def _styled(self, text: str, style: str) -> str:
        return f"\x1b[{_STYLES[style]}m{text}\x1b[0m" if self.colour and text else text

    def _finding(self, linted: LintedPage, finding: Finding, others: list[Finding]) -> str:
        strong, faint, loud, plain = self._codes[finding.severity]
        before, marked, after = _excerpt(linted.line(finding.line), finding.column - 1)
        number = f"{finding.line:>5}"
        margin = " " * len(number)
        more = f"{margin} {faint}={plain} {_more(finding, others)}\n" if others else ""
        fix = f"{faint}{_FIXES[finding.fix]}{plain}" if finding.fix else ""
        return (
            f"{strong}{one_line(finding.file)}:{finding.line}:{finding.column}:{plain} "
            f"{loud}{finding.severity}:{plain} {one_line(finding.message)} {faint}[{finding.rule}]{plain}\n"
            f"{faint}{number} |{plain} {before}{marked}{after}\n"
            f"{margin} {faint}|{plain} {' ' * _width(before)}{loud}{'^' * (_width(marked) or 1)}{plain}{fix}\n{more}\n"
        )

    @cached_property
    def _codes(self) -> dict[str, list[str]]:
        """For each severity, what starts strong text, faint text and its own colour, and what ends them."""
        return {
            severity: [f"\x1b[{_STYLES[style]}m" * self.colour for style in ("strong", "faint", severity, "plain")]
            for severity in ("error", "warning")
        }


def _folded(findings: list[Finding]) -> dict[int, list[Finding]]:
    """By the `id` of each finding to show, those that are folded into it."""
    groups: dict[tuple[int | None, str], list[Finding]] = {}
    for finding in findings:
        groups.setdefault((finding.table, finding.rule), []).append(finding)
    folded: dict[int, list[Finding]] = {}
    for group in groups.values():
        shown = group
        if len(group) > _SHOWN:
            first_with: dict[str, Finding] = {}
            for finding in group:
                first_with.setdefault(finding.message, finding)
                if len(first_with) == _SHOWN:
                    break
            shown = list(first_with.values())
        folded |= {id(finding): [] for finding in shown}
        folded[id(shown[-1])] = [finding for finding in group if id(finding) not in folded]
    return folded


def _more(finding: Finding, others: list[Finding]) -> str:
    lines = list(dict.fromkeys(other.line for other in others))
    listed = ", ".join(map(str, lines if len(lines) <= _LISTED_LINES else [*lines[:3], "...", lines[-1]]))
    where = "on this page" if finding.table is None else "in this table"
    return f"and {len(others):,} more {finding.rule} {where}, on line{'s' * (len(lines) > 1)} {listed}"


def _excerpt(line: str, start: int) -> tuple[str, str, str]:
    """The line before, at and after the tag at `start`. Only a window is cut out, as a page may be a single line."""
    left = 0 if start <= _BEFORE or len(line) <= _WINDOW else start - _BEFORE // 2
    right = left + _WINDOW
    stop = line.find(">", start, right) + 1 or (right if line.startswith("<", start) else start + 1)
    before = line[left:start].lstrip()
    before = f"...{before}" if left and before else before
    after = line[stop:right] + "..." if len(line) > right else line[stop:].rstrip()
    return one_line(before), one_line(line[start:stop]), one_line(after)


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(0 if combining(character) else 1 + (east_asian_width(character) in "WF") for character in text)
