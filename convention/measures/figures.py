"""A table's numbers as they are printed, and what their looks have in common."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

from .quantities import Kind, kinds_in
from .symbols import NO_MEASURE, Measure
from .units import is_currency

_SAMPLE = 200


class Printed(NamedTuple):
    """What a cell's own text says about its number."""

    unit: str | None = None
    scale: int | None = None
    decimals: int = 0
    digits: int = 1  # before the decimal mark
    # Whether a second number with no unit follows in brackets, and whether the first is a count or a measurement.
    second_follows: Literal["", "count", "measurement"] = ""


@dataclass(eq=False)
class NumberColumn:
    """A column of numbers: the distinct `forms` of its cells, and on request the `cells` (None for no number)."""

    path: Sequence[str]
    position: int
    forms: set[Printed]
    list_cells: Callable[[int | None], list[Printed | None]]
    declared: Measure = NO_MEASURE
    # Whether its markup declares its type, so that its cells must be in its unit.
    is_strict: bool = False
    is_stub: bool = False
    holds_years: bool = False
    # Whether `$` or `%` stands in a cell of its own, as in accounts.
    has_signs_apart: bool = False
    # Whether the markup of some cells gives them a scale that their text does not show.
    has_tagged_scale: bool = False
    # The scale that the user gives in place of the page's.
    given_scale: int | None = None
    # The texts of the records, and of the summary rows.
    texts: tuple[Sequence[str], Sequence[str]] = (), ()
    header_notes: Sequence[str] = ()
    # The unit that its header gives to the second number of each cell.
    secondary_unit: str | None = None
    # The texts that gave its numbers their measures.
    sources: dict[str, None] = field(default_factory=dict)

    @cached_property
    def cells(self) -> list[Printed | None]:
        return self.list_cells(None)

    @cached_property
    def kinds(self) -> list[tuple[Kind, ...]]:
        """Those that each header names, the lowest first."""
        return [kinds_in(header) for header in reversed(self.path)]

    def is_headed(self, kind: Kind) -> bool:
        return bool(self.path) and kind in self.kinds[0]

    @cached_property
    def prints_measures(self) -> bool:
        return any(form.unit or form.scale for form in self.forms)

    @cached_property
    def currency(self) -> str | None:
        """The one currency that its cells print. Accounts print it only on the first line and on totals."""
        signs = {form.unit for form in self.forms if form.unit and is_currency(form.unit)}
        return signs.pop() if len(signs) == 1 else None


class Figures:
    """All of a table's columns of numbers. What is printed unlike the rest is often measured unlike it too."""

    def __init__(self, columns: Sequence[NumberColumn]) -> None:
        self.columns = columns

    @cached_property
    def usual_decimals(self) -> int:
        """How many decimals the table's amounts have. Prices and rates have more."""
        cells = (cell for column in self.columns for cell in column.list_cells(_SAMPLE))
        counts = Counter(cell.decimals for cell in cells if cell and cell.unit != "%")
        total = counts.total()
        fewest = min((decimals for decimals, count in counts.items() if 8 * count >= total), default=0)
        # No price or rate is printed as `$7.4` or `1,204.5`, so a row of counts does not make such amounts whole.
        forms = (form for column in self.columns for form in column.forms if form.decimals == 1)
        return fewest or int(any(form.digits > 3 or is_currency(form.unit) for form in forms))

    @cached_property
    def has_cents(self) -> bool:
        return any(form.decimals > 1 and form.unit != "%" for column in self.columns for form in column.forms)

    def holds_counts(self, column: NumberColumn) -> bool:
        """Whether it has whole numbers into the hundreds, beside a column that could be of percentages."""
        are_whole = not any(form.decimals for form in column.forms) and any(form.digits > 2 for form in column.forms)
        return are_whole and any(all(f.decimals and f.digits < 3 for f in other.forms) for other in self.columns)

    @cached_property
    def groups_thousands(self) -> bool:
        return any(form.digits > 3 for column in self.columns if not column.holds_years for form in column.forms)

    @cached_property
    def currency(self) -> str | None:
        signs = {column.currency for column in self.columns} - {None}
        return signs.pop() if len(signs) == 1 else None

    @cached_property
    def without_money(self) -> set[NumberColumn]:
        """The columns that print no currency, even in the rows where others do."""
        plain = [column for column in self.columns if not column.currency]
        if self.currency is None or not plain or len(plain[0].cells) < 2:
            return set()
        signed = (column.cells for column in self.columns if column.currency)
        rows = {row for cells in signed for row, cell in enumerate(cells) if cell and cell.unit == self.currency}
        return {column for column in plain if any((cell := column.cells[row]) and not cell.unit for row in rows)}
