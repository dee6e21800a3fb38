"""The forms in which findings are printed.

A report renders each page by itself, in whichever process linted it, and then joins those parts. To add one, write a
module here that defines `Report`, and name it in FORMATS.
"""

from __future__ import annotations

from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ..linted_page import LintedPage
    from .tally import Tally

FORMATS = ("text", "json", "sarif", "github", "junit", "html")


class BaseReport:
    """Only a report for a terminal uses `colour` and `fold`."""

    def __init__(self, *, colour: bool, fold: bool) -> None:
        self.colour, self.fold, self._folder = colour, fold, Path.cwd()

    def in_checkout(self, name: str) -> Path:
        """A file's path from the working folder, if it lies there: CI services match findings to files that way."""
        path = Path(name)
        return path.relative_to(self._folder) if path.is_relative_to(self._folder) else path

    def page(self, linted: LintedPage) -> str:
        """One page's part, or nothing."""
        raise NotImplementedError

    def document(self, parts: Iterator[str], tally: Tally) -> Iterator[str]:
        """The whole report, piece by piece. `tally` is complete once `parts` is used up."""
        raise NotImplementedError


def report_for(form: str, *, colour: bool, fold: bool) -> BaseReport:
    report: BaseReport = import_module(f"{__name__}.{form}").Report(colour=colour, fold=fold)
    return report


def comma_separated(parts: Iterator[str]) -> Iterator[str]:
    for position, part in enumerate(parts):
        yield f",\n{part}" if position else f"\n{part}"
