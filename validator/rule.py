"""A rule: its check, its fix and its documentation, in one place."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Literal, TypeAlias

from ..convention.model.profiles import PROFILES
from ..page.dom import Element
from .finding import Safety, Severity
from .subject import Site, Subject
from .unknowns import Aspect

if TYPE_CHECKING:
    from .fixes.editor import Editor

ALL = PROFILES
CONVENTION = ("koo", "paper")
PAPER = ("paper",)

# The element to change, what to tell its author, and which kind of fix the rule has for it.
Fault: TypeAlias = tuple[Element, str, Safety | None]
# A fault that may be in no element or table: its line and column, its message, and the index of its table.
PageFault: TypeAlias = tuple[tuple[int, int], str, int | None]
Check: TypeAlias = Callable[[Subject], Iterable[Fault]]
PageCheck: TypeAlias = Callable[[Site], Iterable[PageFault]]
Mend: TypeAlias = "Callable[[Editor, Subject, list[Element]], None]"


class Rule:
    """`tables` says which tables it looks at, and it skips those in which a template hides one of its `needs`.

    `summary` and `why` are the first line and the rest of its check's docstring. `bad` draws it and `good` does not.
    """

    def __init__(
        self,
        name: str,
        severity: Severity,
        profiles: tuple[str, ...],
        *,
        source: str,
        bad: str,
        good: str,
        tables: Literal["any", "data", "not layout", "layout"] = "any",
        needs: tuple[Aspect, ...] = (),
        aria: bool = False,
    ) -> None:
        self.name, self.severity, self.profiles = name, severity, profiles
        self.source, self.bad, self.good = source, bad, good
        self.tables, self.needs, self.aria = tables, needs, aria
        self.summary = self.why = self.fix = ""
        self.check: Check | None = None
        self.page_check: PageCheck | None = None
        self.mend: Mend | None = None

    def __call__(self, check: Check) -> Rule:
        """Decorates the check of one table."""
        self.check = check
        return self.described(check.__doc__)

    def on_page(self, check: PageCheck) -> Rule:
        """Decorates a check of the whole page."""
        self.page_check = check
        return self.described(check.__doc__)

    def mended_by(self, mend: Mend) -> Mend:
        """Decorates the fix, which gets the elements to mend. Its docstring is the manual's."""
        self.mend, self.fix = mend, mend.__doc__ or ""
        return mend

    def described(self, text: str | None) -> Rule:
        if text:
            self.summary, _, self.why = text.partition("\n\n")
        return self

    def applies_to(self, table: Subject) -> bool:
        if (table.grid.is_aria and not self.aria) or (self.needs and not table.unknown.aspects.isdisjoint(self.needs)):
            return False
        if self.tables == "any":
            return True
        return table.kind != "layout" if self.tables == "not layout" else table.kind == self.tables
