"""Workflow commands, which GitHub Actions shows beside the lines of a pull request."""

from collections.abc import Iterator

from ...formats.terminal import inert
from ..linted_page import LintedPage
from . import BaseReport
from .tally import Tally
from .terminal import Terminal


def _data(words: str) -> str:
    return inert(words).replace("%", "%25").replace("\n", "%0A")


class Report(BaseReport[str]):
    """It ends with the text report's count by rule, since GitHub shows only the first few annotations."""

    def page(self, linted: LintedPage) -> str:
        return "".join(self._commands(linted))

    def document(self, parts: Iterator[str], tally: Tally) -> Iterator[str]:
        yield from parts
        yield Terminal(self.colour).summary(tally)

    def _commands(self, linted: LintedPage) -> Iterator[str]:
        name = _data(linted.page.source if linted.page.url else self.in_checkout(linted.page.source).as_posix())
        file = name.replace(":", "%3A").replace(",", "%2C")
        for found in linted.findings:
            # The job's log shows the message alone, so it repeats the place.
            yield (
                f"::{found.severity} file={file},line={found.line},col={found.column},title={found.rule}::"
                f"{name}:{found.line}:{found.column}: {_data(found.message)} [{found.rule}]\n"
            )
