"""The forms in which findings are printed.

A report renders each page by itself, in whichever process linted it, and then joins those parts. To add one, write a
module here that defines `Report`, and name it in FORMATS.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, TypeVar

if TYPE_CHECKING:
    from ..linted_page import LintedPage
    from .tally import Tally

FORMATS = ("text", "concise", "json", "sarif", "github", "junit", "html")
Part = TypeVar("Part")


class BaseReport(Generic[Part]):
    """With `fold`, a report may shorten what repeats. `omission` is for stderr, if a data file could not hold all."""

    omission = ""
    # Whether it says where each finding ends, which takes time to work out.
    has_ranges = False

    def __init__(self, *, colour: bool, fold: bool, quiet: bool) -> None:
        self.colour, self.fold, self.quiet, self._folder = colour, fold, quiet, Path.cwd()

    def in_checkout(self, name: str) -> Path:
        """A file's path from the working folder, if it lies there: CI services match findings to files that way."""
        path = Path(name)
        return path.relative_to(self._folder) if path.is_relative_to(self._folder) else path

    def page(self, linted: LintedPage) -> Part | None:
        """One page's part, or nothing. It must survive pickling."""
        raise NotImplementedError

    def document(self, parts: Iterator[Part], tally: Tally) -> Iterator[str]:
        """The whole report, piece by piece. `tally` is complete once `parts` is used up."""
        raise NotImplementedError


def report_for(form: str, *, colour: bool, fold: bool, quiet: bool) -> BaseReport[Any]:
    report: BaseReport[Any] = import_module(f"{__name__}.{form}").Report(colour=colour, fold=fold, quiet=quiet)
    return report


def comma_separated(parts: Iterable[str]) -> Iterator[str]:
    for position, part in enumerate(parts):
        yield f",\n{part}" if position else f"\n{part}"
