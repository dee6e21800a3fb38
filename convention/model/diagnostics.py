"""What a reader has to tell the user, as data. It is put into words only when it becomes a Problem."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from ...page.rich import printed
from ...support.wording import offers, option

_KEPT_AS_TEXT = "{label} is kept as text: {reason}"
_MESSAGES = {
    # A cell breaks its declared type.
    "misfit": "{reason} ({label} is declared {datatype})",
    # A decimal mark or a day order that only a locale can settle.
    "ambiguous-notation": _KEPT_AS_TEXT,
    "not-a-number": _KEPT_AS_TEXT,
    "kept-as-text": _KEPT_AS_TEXT,
    # Digits that are no quantity, such as postal codes or scores.
    "code": _KEPT_AS_TEXT,
    # A few cells of an undeclared column are not of its type.
    "stray-cells": "{label} {reason}",
    # A cell's text disagrees with the exact value that it states.
    "display-mismatch": "{reason} ({label})",
    "unclear-measure": "{reason}",
}


@dataclass(slots=True)
class Problem:
    """Something that the records do not show. An error means that a value broke its declared type or a schema."""

    line: int
    column: int
    message: str
    severity: Literal["error", "warning"] = "warning"


class Remedy(NamedTuple):
    """The `options` (Python arguments) that settle a diagnostic, and words to follow them."""

    options: tuple[str, ...]
    purpose: str = ""

    def worded(self) -> str:
        """Empty if the running verb lacks one of the options."""
        if not all(map(offers, self.options)):
            return ""
        return f"pass {' and '.join(map(option, self.options))} {self.purpose}".rstrip()


@dataclass(slots=True)
class Diagnostic:
    """Something about the column at position `column`, or about its cell in `row`. Programs go by `code`.

    `cause` is a clause; where there is a `cell`, a rich text, that is its subject.
    """

    code: str
    cause: str
    cell: str | None = None
    row: int | None = None
    remedy: Remedy | None = None
    column: int = 0
    column_name: str = ""
    datatype: str = ""

    @property
    def is_misfit(self) -> bool:
        return self.code == "misfit"

    @property
    def reason(self) -> str:
        return self.cause if self.cell is None else f"{quoted(self.cell)} {self.cause}"

    @property
    def label(self) -> str:
        return f"column {quoted(self.column_name) if self.column_name else self.column + 1}"

    @property
    def message(self) -> str:
        said = _MESSAGES[self.code].format(label=self.label, reason=self.reason, datatype=self.datatype)
        advice = self.remedy and self.remedy.worded()
        return f"{said}; {advice}" if advice else said

    def problem(self, line: int, column: int) -> Problem:
        return Problem(line, column, self.message, "error" if self.is_misfit else "warning")


def quoted(rich: str) -> str:
    text = printed(rich[:200])
    return repr(text if len(text) <= 40 else text[:39] + "…")
