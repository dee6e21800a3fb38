"""One fault in one element."""

from typing import Literal, TypeAlias

Severity: TypeAlias = Literal["error", "warning"]
Safety: TypeAlias = Literal["safe", "unsafe"]


class Finding:
    """Lines and columns count from 1. `table` is the index of the table that it is in, and `fix` says whether
    `--fix` (safe) or only `--unsafe-fixes` can mend it.
    """

    __slots__ = ("column", "file", "fix", "line", "message", "rule", "severity", "table")

    def __init__(
        self,
        file: str,
        line: int,
        column: int,
        rule: str,
        severity: Severity,
        message: str,
        fix: Safety | None = None,
        table: int | None = None,
    ) -> None:
        self.file, self.line, self.column, self.rule = file, line, column, rule
        self.severity, self.message, self.fix, self.table = severity, message, fix, table

    def __repr__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}: {self.severity}: {self.message} [{self.rule}]"
