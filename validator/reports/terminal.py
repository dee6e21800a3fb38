"""How a finding, its source line and the counts look in a terminal."""

from collections.abc import Iterable
from unicodedata import combining, east_asian_width

from ...formats.terminal import inert
from ..finding import Finding
from ..ranges import token_end
from .tally import Tally

# How much of a long line is shown, and how much of that may stand before the pointer.
_WINDOW, _BEFORE = 104, 64
_STYLES = {"error": "1;31", "warning": "1;33", "strong": "1", "faint": "2", "added": "32"}


def one_line(text: str) -> str:
    return text if text.isprintable() else inert(text).replace("\n", "\\n").replace("\t", " ")


class Terminal:
    def __init__(self, colour: bool) -> None:
        self.colour = colour

    def styled(self, text: str, style: str) -> str:
        return f"\x1b[{_STYLES[style]}m{text}\x1b[0m" if self.colour and text else text

    def heading(self, finding: Finding) -> str:
        """The finding on one line, as editors and other programs expect it."""
        place, severity = f"{one_line(finding.file)}:{finding.line}:{finding.column}:", f"{finding.severity}:"
        if self.colour:
            place, severity = self.styled(place, "strong"), self.styled(severity, finding.severity)
        return f"{place} {severity} {self.message(finding)}\n"

    def message(self, finding: Finding) -> str:
        return one_line(finding.message) + self.styled(f" [{finding.rule}]" if finding.rule else "", "faint")

    def excerpt(self, finding: Finding, line: str, remark: str) -> str:
        """The finding's source line, and under it a pointer with a remark."""
        if finding.end_line:
            stop = finding.end_column - 1 if finding.end_line == finding.line else len(line)
        else:
            stop = token_end(line, finding.column) - 1
        before, marked, after = _window(line, finding.column - 1, stop)
        number = f"{finding.line:>5} |"
        margin, pointer = "|".rjust(len(number)), "^" * (_width(marked) or 1)
        if self.colour:
            number, margin, remark = (self.styled(text, "faint") for text in (number, margin, remark))
            pointer = self.styled(pointer, finding.severity)
        return f"{number} {before}{marked}{after}\n{margin} {' ' * _width(before)}{pointer}{remark and ' '}{remark}\n"

    def note(self, text: str, sign: str = "=") -> str:
        """A line under an excerpt."""
        return f"      {self.styled(sign, 'faint')} {text}\n"

    def added(self, markup: Iterable[str]) -> str:
        return "".join(self.note(self.styled(one_line(line), "added"), "+") for line in markup)

    def counts(self, tally: Tally) -> str:
        """A line for each rule."""
        rows = tally.by_rule()
        digits = max((len(f"{count:,}") for *_, count in rows), default=0)
        letters = max((len(rule) for rule, *_ in rows), default=0)
        lines = (
            f"{count:>{digits},}  {self.styled(f'{severity:7}', severity)}  {rule:{letters}}  "
            + tally.fixes(rule, severity)
            for rule, severity, count in rows
        )
        return "".join(f"{line.rstrip()}\n" for line in lines)

    def verdict(self, tally: Tally) -> str:
        return " ".join([self.styled(tally.headline(), "strong"), *tally.remarks()]) + "\n"

    def summary(self, tally: Tally) -> str:
        return self.counts(tally) + "\n" * bool(tally.findings) + self.verdict(tally)


def _window(line: str, start: int, stop: int) -> tuple[str, str, str]:
    """The line before, in and after a range. Only a window is cut out, as a page may be a single line."""
    left = 0 if start <= _BEFORE or len(line) <= _WINDOW else start - _BEFORE // 2
    right = left + _WINDOW
    stop = min(max(stop, start + 1), right)
    before = line[left:start].lstrip()
    before = f"...{before}" if left and before else before
    after = line[stop:right] + "..." if len(line) > right else line[stop:].rstrip()
    return one_line(before), one_line(line[start:stop]), one_line(after)


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(0 if combining(character) else 1 + (east_asian_width(character) in "WF") for character in text)
