"""What the second number in `12.3 (1.1)` is: an uncertainty if the nearest label says SD or SE, or else a share."""

from functools import lru_cache

from ...support.patterns import pattern
from ...support.phrases import mentions
from ..measures.figures import NumberColumn
from ..measures.rows import Rows
from ..notes.legend import Legend
from .raw import ParsedColumn, RawColumn

_SHARE = pattern(r"[(（] ?[%％] ?[)）]")


def name_second_numbers(raw: RawColumn, parsed: ParsedColumn, column: NumberColumn, rows: Rows, legend: Legend) -> None:
    if not any(form.second_follows for form in column.forms):
        return
    further = [*reversed(raw.path), *raw.header_notes, legend.caption, *legend.unmarked_texts]
    by_column = next(filter(None, map(_meanings, further)), frozenset())
    for row, cell in enumerate(column.cells):
        if not cell or not cell.second_follows:
            continue
        annotation = parsed.annotation(raw, row)
        nearer = [rows.texts[row] if rows.texts else "", *reversed(rows.sections[row])]
        meanings = next(filter(None, map(_meanings, nearer)), by_column)
        if annotation.secondary is None or annotation.secondary_unit:
            continue
        # `Mean (SD) or n (%)` leaves it to the first number: a count is whole.
        is_deviation = "deviation" in meanings and ("share" not in meanings or cell.second_follows == "measurement")
        if is_deviation and annotation.secondary >= 0 and annotation.uncertainty is None:
            annotation.uncertainty, annotation.secondary = annotation.secondary, None
        elif meanings == {"share"} and cell.second_follows == "count":
            annotation.secondary_unit = "%"
        elif column.secondary_unit != "%":
            annotation.secondary_unit = column.secondary_unit


@lru_cache(maxsize=4096)
def _meanings(label: str) -> frozenset[str]:
    is_deviation = "±" not in label and mentions(label[:400], "numbers.deviation")
    return frozenset(["deviation"] * is_deviation + ["share"] * bool(_SHARE.search(label)))
