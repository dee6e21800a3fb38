"""What a rule reports about one place in a page."""

from collections.abc import Iterable
from dataclasses import dataclass
from operator import attrgetter
from typing import Literal, TypeAlias

Severity: TypeAlias = Literal["error", "warning"]
Safety: TypeAlias = Literal["safe", "unsafe"]


# Nothing changes a finding, but a frozen one takes four times as long to make, and a page may have a million.
@dataclass(slots=True, unsafe_hash=True, repr=False)
class Finding:
    """Lines and columns count from 1, and the end is just past the faulty text.

    `fix` is the kind of fix that it has, and `table` the index of its table.
    """

    file: str
    line: int
    column: int
    rule: str
    severity: Severity
    message: str
    fix: Safety | None = None
    table: int | None = None
    end_line: int = 0
    end_column: int = 0

    def __repr__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}: {self.severity}: {self.message} [{self.rule}]"


def in_source_order(findings: Iterable[Finding]) -> list[Finding]:
    return sorted(findings, key=attrgetter("line", "column"))
