"""Whether figures, each of which may have been rounded, add up to another."""

from collections.abc import Iterable, Iterator
from decimal import Decimal

from ..model.table import Value


def last_digit(number: int | Decimal) -> Decimal:
    return Decimal(1).scaleb(int(Decimal(number).as_tuple().exponent))


def runs_adding_up(total: Value, values: Iterable[Value]) -> Iterator[int]:
    """The lengths of the opening runs of `values` whose sum is `total`."""
    if not isinstance(total, int | Decimal) or not total:
        return
    step, left = last_digit(total), Decimal(total)
    most_slack = abs(left) / 100  # small counts are exact
    for count, value in enumerate(values, 1):
        left -= value if isinstance(value, int | Decimal) else 0
        if abs(left) <= most_slack and abs(left) <= step * (count + 1) / 2:
            yield count
