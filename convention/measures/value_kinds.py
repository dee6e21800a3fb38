"""What kind of quantity a number is: the first that its labels name and its looks bear out.

`Interest rate swaps` is an amount and `Interest rate` is not; only the figures beside them tell.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from .figures import Figures, NumberColumn, Printed
from .quantities import Kind
from .rows import RowLabel
from .units import is_currency

# How near a label or a statement is to a cell. Headers count up from the lowest.
ROW, SECTION, HEADER, TABLE = 0, 1, 2, 100
# A scale for amounts never reaches these.
UNSCALED = frozenset({Kind.PER_SHARE, Kind.PERCENT, Kind.RATIO, Kind.PERIOD, Kind.STATISTIC})


class _Looks(NamedTuple):
    is_money: bool  # it prints a currency
    is_finer: bool  # it has more decimals than the table's amounts
    is_small: bool  # it is under a thousand
    in_money_column: bool
    is_apart: bool  # its column prints no currency where the others do
    could_be_price: bool
    could_be_rate: bool  # it is under a hundred, and has decimals or is in a table with no money


def value_kinds(cell: Printed, row: RowLabel, column: NumberColumn, figures: Figures) -> Mapping[int, Kind]:
    """By the nearness of the label that names each."""
    labels = (row.kinds, row.section_kinds, *column.kinds)
    if not any(labels):
        return {}
    is_finer = cell.decimals > figures.usual_decimals
    # "Income used for earnings per share" is no amount per share, and is printed unlike them. Yen have no cents.
    could_be_price = cell.decimals > 1 if figures.has_cents else is_finer or figures.currency not in ("$", "€", "£")
    looks = _Looks(
        is_currency(cell.unit),
        is_finer,
        cell.digits < 4,
        bool(column.currency),
        column in figures.without_money,
        could_be_price,
        cell.digits < 3 and (cell.decimals > 0 or not figures.currency),
    )
    return _first_borne_out(labels, looks)


@lru_cache(maxsize=8192)
def _first_borne_out(labels: tuple[tuple[Kind, ...], ...], looks: _Looks) -> Mapping[int, Kind]:
    found = {}
    for nearness, kinds in enumerate(labels):
        if kind := next(filter(None, (_borne_out(kind, kinds, nearness, looks) for kind in kinds)), None):
            found[nearness] = kind
    return found


def _borne_out(kind: Kind, beside: Sequence[Kind], nearness: int, looks: _Looks) -> Kind | None:
    """`beside` has all the kinds that the same label names."""
    is_header, names_money = nearness >= HEADER, Kind.MONEY in beside
    if kind == Kind.PER_SHARE:
        return kind if looks.could_be_price or nearness == HEADER else None
    if kind == Kind.PER_THING or (kind == Kind.RATIO and looks.is_money):
        return Kind.PER_SHARE if looks.is_finer and looks.is_small else None
    if looks.is_money:
        return None
    match kind:
        case Kind.SHARES | Kind.COUNT_ALONE:
            fits = not (nearness > HEADER and looks.in_money_column)
        case Kind.MAYBE_SHARES if is_header:
            fits = not looks.in_money_column and not names_money
        case Kind.MAYBE_SHARES:
            fits = (looks.is_apart or Kind.DILUTION in beside) and not names_money
        case Kind.COUNT:
            is_plain = not looks.in_money_column or (nearness == ROW and beside[0] == kind)
            fits = is_plain and nearness != SECTION and not names_money
        case Kind.PERCENT:
            fits = looks.is_small and (looks.is_finer or not looks.in_money_column)
        case Kind.SURE_RATIO:
            # Under the heading `Equity ratio` may stand the amounts that it is worked out from.
            kind, fits = Kind.RATIO if nearness in (ROW, HEADER) else Kind.MAYBE_RATIO, looks.is_small
        case Kind.MAYBE_RATIO:
            fits = looks.could_be_rate and nearness in (ROW, HEADER) and Kind.SHARES not in beside
        case Kind.RATIO if Kind.SHARES in beside:
            fits = False
        case Kind.PERIOD if nearness not in (ROW, HEADER):
            fits = False
        case Kind.RATIO | Kind.PERIOD:
            fits = (looks.is_finer and looks.is_small) or (is_header and looks.is_apart and not names_money)
        case _:
            fits = kind == Kind.STATISTIC and nearness in (ROW, HEADER)
    return (Kind.SHARES if kind == Kind.MAYBE_SHARES else kind) if fits else None


def likeliest(kinds: Mapping[int, Kind]) -> Kind | None:
    """A price per share is one even in a row about shares. Otherwise the nearest label wins."""
    if len(kinds) < 2:
        return next(iter(kinds.values()), None)
    own = (kind for nearness, kind in kinds.items() if kind in UNSCALED and (nearness != SECTION or ROW not in kinds))
    return next(own, next(iter(kinds.values()), None))
