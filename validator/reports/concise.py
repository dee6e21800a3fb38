"""A line for each finding and nothing else, for `grep` and for an editor's list of errors."""

from collections.abc import Iterator

from ..linted_page import LintedPage
from . import BaseReport
from .tally import Tally
from .terminal import Terminal


class Report(BaseReport[str]):
    def page(self, linted: LintedPage) -> str:
        return "".join(map(Terminal(self.colour).heading, linted.findings))

    def document(self, parts: Iterator[str], tally: Tally) -> Iterator[str]:
        return parts
