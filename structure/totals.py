"""Total rows: the words that label them, and the sums that prove them."""

from bisect import bisect
from collections.abc import Sequence
from decimal import Decimal

from ..convention.model.table import Column
from ..page.text import SEPARATOR, matches_in
from ..support.patterns import pattern

_TOTAL_WORDS = "total sum summe somme suma gesamt insgesamt totaal razem ogółem celkem jumlah итого всего".split()
_AVERAGE_WORDS = "average mean median durchschnitt moyenne promedio среднее 平均 평균".split()
_TOTAL = rf"(?:grand |sub-? ?)?total[es]?|{'|'.join(_TOTAL_WORDS)}|[合総小总總]? ?[計计]|[합총소]? ?계"
_LABEL = pattern(
    rf"\0(?:(?P<total>{_TOTAL})|(?P<average>{'|'.join(_AVERAGE_WORDS)})"
    rf"|(?P<named>(?:{_TOTAL})\b[^\0]{{1,60}}|[^\0]{{1,40}}(?: total|合計|合计|小計|합계)))[:：*]?(?=\0)"
)
_HINTS = (*_TOTAL_WORDS, *_AVERAGE_WORDS, "計", "计", "계")
# How far a subtotal may reach, so that a table full of them is still checked in linear time.
_MOST_CHECKED = 500


def total_labels(labels: list[str]) -> dict[int, str]:
    """The positions of the row labels that say `total`, `average`, or a `named` total such as "Total assets"."""
    joined = SEPARATOR + SEPARATOR.join(labels).lower() + SEPARATOR
    if not any(map(joined.__contains__, _HINTS)):
        return {}
    found = {position: match.lastgroup or "" for position, match in matches_in(joined, _LABEL)}
    # In a table of totals, they are the records.
    return found if 2 * len(found) <= len(labels) else {}


def adds_up(y: int, position: int, records: list[int], columns: Sequence[Column], closes: bool) -> bool:
    """Whether row `y`, summary row `position` of the columns, is in any of them the sum of the `records` beside it."""
    split = bisect(records, y)
    reach = len(records) if closes or not split else _MOST_CHECKED
    for column in columns:
        total, values = column.summary.values[position], column.body.values
        if not isinstance(total, int | Decimal) or not total:
            continue
        last_digit = Decimal(1).scaleb(int(Decimal(total).as_tuple().exponent))
        most_slack = abs(Decimal(total)) / 100  # each figure may have been rounded, but small counts are exact
        for run in (values[max(split - reach, 0) : split][::-1], values[split : split + reach]):
            left = Decimal(total)
            for count, value in enumerate(run, 1):
                left -= value if isinstance(value, int | Decimal) else 0
                is_close = abs(left) <= most_slack and abs(left) <= last_digit * (count + 1) / 2
                if is_close and (count > 1 or len(values) == 1):
                    return True
    return False
