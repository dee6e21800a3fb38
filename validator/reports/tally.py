"""The counts that end a report."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from ...support.wording import counted
from ..finding import Safety, Severity
from ..linted_page import LintedPage


@dataclass(eq=False, repr=False)
class Tally:
    """The counts of one page, or of a whole run."""

    findings: Counter[tuple[str, Severity, Safety | None]] = field(default_factory=Counter)  # by rule, severity and fix
    pages: int = 0
    pages_with_findings: int = 0
    tables: int = 0
    known: int = 0  # findings that the baseline hides
    gone: int = 0  # findings that the baseline lists, but that are no longer there
    ignored: int = 0  # findings that selectors hide
    unreported: int = 0  # warnings that are left out on request
    refused: int = 0  # sources that could not be checked
    excluded: int = 0  # pages that the configuration excludes

    @classmethod
    def of(cls, linted: LintedPage) -> "Tally":
        findings = Counter((finding.rule, finding.severity, finding.fix) for finding in linted.findings)
        return cls(findings, 1, int(bool(findings)), len(linted.page.tables), linted.known, ignored=linted.ignored)

    def add(self, other: "Tally") -> None:
        self.findings.update(other.findings)
        self.pages += other.pages
        self.pages_with_findings += other.pages_with_findings
        self.tables += other.tables
        self.known += other.known
        self.gone += other.gone
        self.ignored += other.ignored
        self.unreported += other.unreported

    def count(self, *traits: str) -> int:
        """The findings that have all of these: a rule, a severity, a kind of fix."""
        return sum(count for key, count in self.findings.items() if all(trait in key for trait in traits))

    def by_rule(self) -> list[tuple[str, Severity, int]]:
        """Errors first, then the most frequent."""
        rows = [(rule, severity, self.count(rule, severity)) for rule, severity in {key[:2] for key in self.findings}]
        return sorted(rows, key=lambda row: (row[1], -row[2], row[0]))

    def fixes(self, rule: str, severity: Severity) -> str:
        """How a rule's findings can be fixed."""
        ways = [
            (self.count(rule, severity, fix), how) for fix, how in (("safe", "--fix"), ("unsafe", "--unsafe-fixes"))
        ]
        whole = self.count(rule, severity)
        return ", ".join(how if count == whole else f"{how} ({count:,})" for count, how in ways if count)

    def headline(self) -> str:
        found = [counted(count, severity) for severity in ("error", "warning") if (count := self.count(severity))]
        pages = counted(self.pages, "page")
        if found:
            where = pages if self.pages_with_findings == self.pages else f"{self.pages_with_findings:,} of {pages}"
            return f"{' and '.join(found)} in {where}."
        what = "new " * bool(self.known) + ("errors" if self.unreported else "findings")
        return f"No {what} in {counted(self.tables, 'table')} on {pages}."

    def remarks(self) -> Iterator[str]:
        if mended := what_fixes_mend(self.count("safe"), self.count("unsafe")):
            yield f"{mended}."
        if self.known:
            yield f"The baseline hides {counted(self.known, 'known finding')}."
        if self.gone:
            yield f"The baseline lists {counted(self.gone, 'finding')} no longer there; --write-baseline updates it."
        if self.ignored:
            yield f"Ignored tables have {counted(self.ignored, 'finding')}."
        if self.excluded:
            yield f"The configuration excludes {counted(self.excluded, 'page')}."
        if self.refused:
            yield f"{counted(self.refused, 'source')} could not be checked."


def what_fixes_mend(safe: int, unsafe: int) -> str:
    if safe:
        return f"--fix mends {safe:,}{f', and with --unsafe-fixes {unsafe:,} more' if unsafe else ''}"
    return f"--fix --unsafe-fixes mends {unsafe:,}" if unsafe else ""
