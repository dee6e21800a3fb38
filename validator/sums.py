"""Which rows a total stands for, and whether its figures can be their sums.

A printed table seldom says so. Every plain way of adding it up is tried, and a figure is wrong only if none fits.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property, partial
from itertools import accumulate, pairwise
from typing import NamedTuple

from ..convention.measures.sums import last_digit

# How far up a subtotal's rows are looked for, so that a table full of totals is checked in linear time.
_REACH = 200
_ZERO = Decimal(0)
_STEPS = (1_000_000, 100_000, 10_000, 1000, 100, 10, 5)


@dataclass(eq=False, repr=False)
class Figures:
    """One column's numbers by grid row. A row in neither `values` nor `unknown` is blank, or has a dash."""

    name: str
    values: dict[int, Decimal] = field(default_factory=dict)
    measures: dict[int, tuple[str | None, int | None]] = field(default_factory=dict)
    cells: dict[int, int] = field(default_factory=dict)
    # Rows that stand for some amount but give no plain number, as `<5` and `withheld` do; and rows with a footnote.
    unknown: set[int] = field(default_factory=set)
    explained: set[int] = field(default_factory=set)

    def of(self, rows: Sequence[int]) -> list[Decimal]:
        return [self.values[y] for y in rows if y in self.values]

    def adds_up(self, y: int, rows: Sequence[int]) -> bool:
        parts = self.of(rows)
        return bool(parts) and abs(self.values[y] - sum(parts)) <= self.slack(y, parts)

    def slack(self, y: int, parts: list[Decimal]) -> Decimal:
        """By how much row `y` may miss the sum of these parts, if each figure was rounded as it is printed."""
        numbers = [*parts, self.values[y]]
        rounding = sum(map(_half_digit, numbers), _ZERO)
        # Large figures may have been cut off, as in accounts, or rounded to fives or hundreds, as in a census.
        step = next(
            (step for step in _STEPS if not any(int(number) % step or number != int(number) for number in numbers)), 0
        )
        return max(rounding, min(max(2 * rounding, Decimal(step * len(numbers)) / 2), abs(self.values[y]) / 100))

    def runs(self, y: int, rows: Sequence[int]) -> Iterator[int]:
        """How many of these rows, from the first on, add up to row `y`."""
        left, slack = self.values[y], _half_digit(self.values[y])
        for count, row in enumerate(rows, 1):
            if row in self.values:
                left, slack = left - self.values[row], slack + _half_digit(self.values[row])
                if abs(left) <= slack or abs(left) <= min(2 * slack, abs(self.values[y]) / 100):
                    yield count


def _half_digit(number: Decimal) -> Decimal:
    return last_digit(number) / 2


class Total(NamedTuple):
    """Row `y`, the rows that it stands for, and the columns in which it is and is not their sum."""

    y: int
    parts: list[int]
    right: list[Figures]
    wrong: list[Figures]


def totals_of(rows: list[int], totals: set[int], columns: list[Figures]) -> Iterator[Total]:
    """The `totals` among these rows. Once read, a subtotal takes the place of its rows."""
    pending: list[int] = []
    records = [y for y in rows if y not in totals]
    for at, y in enumerate(rows):
        if y not in totals:
            pending.append(y)
            continue
        stated = [column for column in columns if y in column.values]
        is_last = y > records[-1]
        above = pending[::-1] if is_last else pending[: -_REACH - 1 : -1]
        block = next((count for count, row in enumerate(above) if row in totals), len(above))
        below = rows[at + 1 :] if not at else rows[at + 1 : at + 1 + _REACH]
        choices = [above[:block], above] if above else [[row for row in below if row not in totals]]
        if y == rows[-1]:
            choices = [above, above[:block], records]
        parts = max(choices, key=partial(_agreeing, stated, y))
        runs = {column: list(column.runs(y, above[:_REACH])) for column in stated if not column.adds_up(y, parts)}
        is_guessed = False
        if counts := [count for found in runs.values() for count in found if count > 1]:
            # The last few rows may be its group; but in one column of many they add up by chance.
            run = above[: max(counts, key=counts.count)]
            agreeing = _agreeing(stated, y, run)
            if agreeing > len(stated) - len(runs) and (len(stated) < 3 or 2 * agreeing > len(stated)):
                parts, is_guessed = run, len(runs) == len(stated)
        wrong = [column for column in stated if not column.adds_up(y, parts)]
        right = [column for column in stated if column not in wrong and sum(map(bool, column.of(parts))) > 1]
        wrong = [
            column
            for column in wrong
            if not (y in column.explained or runs.get(column) or any(column.runs(y, below[:_REACH])))
            and not any(column.adds_up(y, choice) for choice in choices)
        ]
        yield Total(y, sorted(parts), [] if is_guessed else right, wrong)
        if parts and max(parts) < y:
            del pending[-len(parts) :]
        pending.append(y)


def _agreeing(columns: list[Figures], y: int, rows: list[int]) -> int:
    return sum(column.adds_up(y, rows) for column in columns)


class Mismatch:
    """A figure that is not the sum of its parts, and what may explain that."""

    def __init__(self, column: Figures, total: Total) -> None:
        self.column, self.rows = column, total.parts
        self.printed, self.parts = column.values[total.y], column.of(total.parts)
        self.measure = column.measures.get(total.y)
        self.sum = sum(self.parts, _ZERO)
        self.excess, self._slack = self.printed - self.sum, column.slack(total.y, self.parts)

    @property
    def can_be_added(self) -> bool:
        column = self.column
        measures = {column.measures.get(y) for y in self.rows if y in column.values} | {self.measure}
        return sum(map(bool, self.parts)) > 1 and len(measures) == 1 and column.unknown.isdisjoint(self.rows)

    @property
    def is_other_statistic(self) -> bool:
        """A mean or a rate lies among its parts, and margins of error add by their squares."""
        if min(self.parts) - _half_digit(self.printed) <= self.printed <= max(self.parts):
            return True
        root = sum((part * part for part in self.parts), _ZERO).sqrt()
        return abs(self.printed - root) <= root / 50

    @property
    def subtracts(self) -> bool:
        """Accounts print what is taken away without a sign: one row, or all from some row on."""
        taken = [*self.parts, *accumulate(reversed(self.parts))]
        return any(abs(self.excess + 2 * amount) <= self._slack for amount in taken)

    @cached_property
    def left_out(self) -> set[int]:
        """The rows without any one of which it would add up."""
        values = self.column.values
        return {y for y in self.rows if y in values and abs(self.excess + values[y]) <= self._slack}

    @property
    def has_inner_totals(self) -> bool:
        """Whether some part is the sum of two or more beside it, as a region is of its towns."""
        rows = [y for y in self.rows if self.column.values.get(y)][:_REACH]
        return self.excess < 0 and any(
            count > 1 and self.column.values[y] <= self._slack - self.excess
            for at, y in enumerate(rows)
            for beside in (rows[at + 1 :], rows[:at][::-1])
            for count in self.column.runs(y, beside)
        )

    @property
    def may_be_ranking(self) -> bool:
        """Whether the parts fall, as in a list of the largest, and the excess could be the rest."""
        return len(self.parts) > 2 and self.excess >= self.parts[-1] and all(a >= b for a, b in pairwise(self.parts))

    @property
    def is_slip(self) -> bool:
        """Whether one digit mistyped, added or dropped, or two swapped, turn the sum into the figure."""
        from rapidfuzz.distance import OSA

        exponent = min(int(number.as_tuple().exponent) for number in (self.printed, self.sum))
        printed, wanted = (f"{number.scaleb(-exponent):f}" for number in (self.printed, self.sum))
        # Two short numbers are often one digit apart by chance.
        is_telling = min(len(printed), len(wanted)) > 2 or printed == wanted[::-1]
        return is_telling and OSA.distance(printed, wanted, score_cutoff=1) == 1

    def is_within(self, share: float) -> bool:
        return abs(self.excess) <= abs(self.sum) * Decimal(share)
