"""Total rows that stand among the records."""

from bisect import bisect
from collections.abc import Sequence
from decimal import Decimal

from ...convention.table import Column
from ...page.grid import Grid
from ...page.patterns import pattern
from ...page.text import SEPARATOR
from .looks import is_bold, stands_out

_TOTAL = (
    r"(?:grand |sub-? ?)?total[es]?|totaal|sum|summe|somme|suma|gesamt|insgesamt|razem|ogółem|celkem|jumlah|итого|всего"
    r"|[合総小总總]? ?[計计]|[합총소] ?계|계"
)
_AVERAGE = r"average|mean|median|durchschnitt|moyenne|promedio|среднее|平均|평균"
_LABEL = pattern(
    rf"{SEPARATOR}(?:(?P<total>{_TOTAL})|(?P<average>{_AVERAGE})|(?P<named>(?:{_TOTAL})\b[^{SEPARATOR}]{{1,60}}"
    rf"|[^{SEPARATOR}]{{1,40}}(?: total|合計|合计|小計|합계)))[:：*]?(?={SEPARATOR})"
)
_HINTS = (
    "total",
    "sum",
    "somme",
    "gesamt",
    "totaal",
    "razem",
    "ogółem",
    "celkem",
    "jumlah",
    "average",
    "mean",
    "median",
)
_HINTS += ("durchschnitt", "moyenne", "promedio", "итого", "всего", "среднее", "計", "计", "계", "平均", "평균")
_MOST_CHECKED = 2000


def labelled_totals(grid: Grid, body: list[int]) -> dict[int, str]:
    """The body rows whose first text names a total or an average, with which: total, average or named."""
    if len(body) < 2 or grid.width < 2:
        return {}
    texts, starts = grid.texts, grid.row_starts
    labels = [texts[starts[y]] or next(filter(None, texts[starts[y] : starts[y + 1]]), "") for y in body]
    joined = SEPARATOR + SEPARATOR.join(labels).lower() + SEPARATOR
    if not any(hint in joined for hint in _HINTS):
        return {}
    found = {}
    position = offset = 0
    for match in _LABEL.finditer(joined):
        position += joined.count(SEPARATOR, offset, match.start())
        offset = match.start()
        found[body[position]] = match.lastgroup or ""
    # In a table of totals, they are the records.
    return found if 2 * len(found) <= len(body) else {}


def proven_totals(
    grid: Grid, labelled: dict[int, str], records: list[int], summary: list[int], columns: Sequence[Column]
) -> set[int]:
    """Those of the labelled rows that add up, or that close the table and look the part.

    `Total` is also an oil company, and `Total protein` a measurement.
    """
    numeric = [column for column in columns if column.type in ("integer", "float") and not column.stub]
    proven = set()
    for position, y in enumerate(summary):
        if y not in labelled:
            continue
        closes = y > records[-1] and labelled[y] != "named"
        label = next(cell for cell in grid.own_cells(y) if grid.texts[cell])
        above = grid.rows[records[-1]][grid.rows[y].index(label)]
        is_set_off = (stands_out(grid, label) and not stands_out(grid, above)) or (
            is_bold(grid, label) and not is_bold(grid, above)
        )
        if (closes and (labelled[y] == "average" or is_set_off or not numeric or label in grid.spans)) or (
            labelled[y] != "average" and _adds_up(y, position, records, numeric, closes)
        ):
            proven.add(y)
    return proven


def _adds_up(y: int, position: int, records: list[int], columns: list[Column], closes: bool) -> bool:
    split = bisect(records, y)
    for column in columns:
        total, values = column.summary.values[position], column.body.values
        if not isinstance(total, int | Decimal) or not total:
            continue
        exponent = Decimal(total).as_tuple().exponent
        last_digit = Decimal(1).scaleb(exponent) if isinstance(exponent, int) else Decimal(0)
        reach = len(values) if closes or not split else _MOST_CHECKED
        for run in (values[max(split - reach, 0) : split][::-1], values[split : split + reach]):
            running = Decimal(0)
            for count, value in enumerate(run, 1):
                running += value if isinstance(value, int | Decimal) else 0
                # Each figure may have been rounded, but small whole numbers are counts.
                slack = min(last_digit * count / 2 + last_digit / 2, abs(total) / Decimal(100))
                if abs(running - total) <= slack and (count > 1 or len(values) == 1):
                    return True
    return False
