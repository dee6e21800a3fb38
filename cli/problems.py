"""Problems on stderr, folded so that thousands of them do not bury the first."""

from collections import Counter
from collections.abc import Iterable

from ..convention.model.table import Table
from ..support.patterns import pattern
from ..support.wording import counted
from .console import say

_MOST_ALIKE, _MOST_OF_A_SEVERITY = 3, 30
_LEADING_QUOTE = pattern(r"""^(?:'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+")""")
# A severity, a line to print, and how many problems the line stands for.
Folded = tuple[str, str, int]


def folded(table: Table) -> list[Folded]:
    """The table's problems. Of those that differ only in the cell that they quote, the first few and a count."""
    lines: list[Folded] = []
    seen: Counter[tuple[str, str]] = Counter()
    for problem in table.problems:
        seen[kind := (problem.severity, _LEADING_QUOTE.sub("", problem.message))] += 1
        if seen[kind] <= _MOST_ALIKE:
            place = f"{table.source}:{problem.line}:{problem.column}"
            lines.append((problem.severity, f"{place}: {problem.severity}: {problem.message}", 1))
    for (severity, cause), count in seen.items():
        if (more := count - _MOST_ALIKE) > 0:
            lines.append((severity, f"{table.source}:{table.line}: {severity}: and {more:,} more like: …{cause}", more))
    return lines


class ProblemLog:
    """Prints the first lines of each severity, so that warnings cannot crowd out errors, and counts the rest."""

    def __init__(self) -> None:
        self._lines: Counter[str] = Counter()
        self._unshown: Counter[str] = Counter()

    @property
    def has_errors(self) -> bool:
        return self._lines["error"] > 0

    def add(self, lines: Iterable[Folded]) -> None:
        for severity, line, count in lines:
            self._lines[severity] += 1
            if self._lines[severity] <= _MOST_OF_A_SEVERITY:
                say(line)
            else:
                self._unshown[severity] += count

    def close(self) -> None:
        if self._unshown:
            rest = " and ".join(counted(count, f"more {severity}") for severity, count in sorted(self._unshown.items()))
            say(f"kootable: {rest} not shown; --format json lists every problem")
