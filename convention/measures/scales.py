"""Whether a stated scale reaches a number."""

from typing import NamedTuple

from .figures import Figures, NumberColumn, Printed
from .model import Statement
from .quantities import Kind
from .units import is_currency, is_same_currency
from .value_kinds import UNSCALED

# No company has a million million shares.
_MOST_SHARES = 10**12


class Unclear(NamedTuple):
    """No measure, because the scale that `text` speaks of may or may not apply."""

    text: str


# The scale; 1 where the number is known to have none; None where the statement is about something else.
Verdict = int | Unclear | None


def scale_of_unit(statement: Statement, unit: str) -> Verdict:
    """For a number whose unit is known, and is not the one that the statement names."""
    other = statement.measure.unit
    return Unclear(statement.text) if is_currency(unit) and is_currency(other) else None


def scale_for(
    statement: Statement, cell: Printed, kind: Kind | None, column: NumberColumn, figures: Figures, *, is_general: bool
) -> Verdict:
    """A statement `is_general` if it stands over many labels, of which some may name things that it is not for."""
    unclear = Unclear(statement.text)
    if kind in UNSCALED:
        return 1
    if statement.is_unclear or kind == Kind.MAYBE_RATIO:
        return unclear
    if kind is not None:
        return _scale_of_count(statement, cell, Kind.SHARES if kind == Kind.SHARES else Kind.COUNT, figures)
    if (
        is_currency(cell.unit)
        and statement.is_whole
        and statement.text[0] == "1"
        and Kind.MONEY not in statement.subjects
    ):
        return unclear  # it may be the price of 1,000 pieces
    if not is_general:
        return statement.measure.scale
    is_money = bool(cell.unit or column.currency)
    if is_money and statement.subjects and Kind.MONEY not in statement.subjects:
        return None
    if column.holds_years:
        return 1 if column.is_headed(Kind.PERIOD) or figures.groups_thousands else unclear
    if not is_money and any(column.is_headed(each) for each in statement.exceptions & UNSCALED):
        return unclear
    excepts_prices = Kind.PER_SHARE in statement.exceptions
    if cell.decimals == 1 > figures.usual_decimals and cell.digits < 3 and not cell.unit and figures.groups_thousands:
        return unclear  # a rate that we have no word for, among whole amounts
    if cell.decimals > 1 and cell.digits < 4:
        if cell.decimals > figures.usual_decimals:
            return 1 if excepts_prices and is_money else unclear
        if excepts_prices and cell.digits < 3:
            return unclear
    if column in figures.without_money and not column.is_headed(Kind.MONEY):
        return unclear
    return statement.measure.scale


def _scale_of_count(statement: Statement, cell: Printed, kind: Kind, figures: Figures) -> Verdict:
    scale, unclear = statement.measure.scale or 1, Unclear(statement.text)
    if kind in statement.exceptions:
        return 1
    is_for_money = Kind.MONEY in statement.subjects
    if kind in statement.subjects or (not is_for_money and statement.topics & {Kind.SHARES, Kind.COUNT}):
        return scale
    if statement.subjects:
        # Under "dollars in millions, except per share data", shares may be in millions too.
        may_be_scaled = cell.decimals or (statement.exceptions and cell.digits < 6)
        return unclear if kind == Kind.SHARES and is_for_money and may_be_scaled else None
    if kind == Kind.COUNT:
        return unclear if figures.currency else scale
    return unclear if 10**cell.digits * scale > _MOST_SHARES else scale


def is_same_unit(one: str | None, other: str | None) -> bool:
    return one == other or is_same_currency(one, other)
