"""A rule: its check, its fix and its documentation, in one place."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING, Literal, TypeAlias

from ..convention.model.profiles import PROFILES
from ..page.dom import Element
from .context import PageContext, TableContext
from .finding import Safety, Severity
from .unknowns import Aspect

if TYPE_CHECKING:
    from .fixes.editor import Editor

ALL = PROFILES
CONVENTION = ("koo", "paper")
PAPER = ("paper",)

# The element to change, what to tell its author, and which kind of fix the rule has for it.
Violation: TypeAlias = tuple[Element, str, Safety | None]
# A violation that may be in no element or table: its line and column, its message, and the index of its table.
PageViolation: TypeAlias = tuple[tuple[int, int], str, int | None]
Check: TypeAlias = Callable[[TableContext], Iterable[Violation]]
PageCheck: TypeAlias = Callable[[PageContext], Iterable[PageViolation]]
Fix: TypeAlias = "Callable[[Editor, TableContext, list[Element]], None]"
PageFix: TypeAlias = "Callable[[Editor, TableContext, list[tuple[int, int]]], None]"


@dataclass(eq=False, repr=False)
class Rule:
    """`tables` says which tables it looks at, and it skips those in which a template hides one of its `needs`.

    It reports the example `bad`, and not `good`. `summary` and `why` are the first line and the rest of its check's
    docstring. A fix that `reshapes` a table is made before the others, which need to read the result.
    """

    name: str
    severity: Severity
    profiles: tuple[str, ...]
    _: KW_ONLY
    source: str
    bad: str
    good: str
    tables: Literal["any", "data", "not layout", "layout"] = "any"
    needs: tuple[Aspect, ...] = ()
    aria: bool = False
    reshapes: bool = False
    summary: str = ""
    why: str = ""
    check: Check | None = None
    page_check: PageCheck | None = None
    fix: Fix | None = None
    # For a check of the whole page: the fix, which gets lines and columns, and which kind of it a place has.
    page_fix: PageFix | None = None
    fix_at: Callable[[TableContext, tuple[int, int]], Safety | None] | None = None

    @property
    def has_fix(self) -> bool:
        return bool(self.fix or self.page_fix)

    def __call__(self, check: Check) -> Rule:
        """Decorates the check of one table."""
        self.check = check
        return self.described(check.__doc__)

    def on_page(self, check: PageCheck) -> Rule:
        """Decorates a check of the whole page."""
        self.page_check = check
        return self.described(check.__doc__)

    def fixed_by(self, fix: Fix) -> Fix:
        """Decorates the fix, which gets the elements to change. Its docstring is the manual's."""
        self.fix = fix
        return fix

    def described(self, text: str | None) -> Rule:
        if text:
            self.summary, _, self.why = text.partition("\n\n")
        return self

    def applies_to(self, table: TableContext) -> bool:
        if (table.grid.is_aria and not self.aria) or (self.needs and not table.unknown.aspects.isdisjoint(self.needs)):
            return False
        if self.tables == "any":
            return True
        return table.kind != "layout" if self.tables == "not layout" else table.kind == self.tables
