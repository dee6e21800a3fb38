"""Which columns a caption's unit and scale belong to."""

from collections.abc import Sequence

from ...support.patterns import pattern
from ..measures.statements import Measure, header_measure, stated_exception
from ..model.diagnostics import quoted
from ..model.table import NUMBERS, Column
from .raw import RawColumn

_NO_AMOUNT = pattern(
    r"(?i)%|#|\b(?:per|percent\w*|ratio|rate|rank\w*|index|margin|share|number|no|count|employees|staff|age|years?"
    r"|notes?|id|code)\b"
)
_PERIOD = pattern(r"(?i)(?:19|20)\d\d|\b[QH][1-4]\b|total|年|期")
_WORD = pattern(r"[^\W\d_]{4,}")


def apply_heading(heading: str, measure: Measure, raw_columns: Sequence[RawColumn], columns: list[Column]) -> list[int]:
    """Give the measure to the columns that it clearly reaches, and return the positions of those that it may."""
    exempt = _stems(stated_exception(heading) or "") - {"data", "amount", "otherwise"}
    some_rows_are_exempt = bool(exempt) and any(exempt & _stems(text) for text in raw_columns[0].body.rich)
    candidates = [
        position
        for position, (raw, column) in enumerate(zip(raw_columns, columns, strict=True))
        if _has_room_for(measure, raw, column) and not (exempt and exempt & _stems(column.name))
    ]
    unclear = [
        position
        for position in candidates
        if some_rows_are_exempt
        or (len(candidates) > 1 and measure[0] != "%" and _counts_something_else(columns[position]))
    ]
    for position in set(candidates).difference(unclear):
        column = columns[position]
        column.unit, column.scale = column.unit or measure[0], measure[1]
        column.evidence.append(f"the unit or scale comes from {quoted(heading)}")
    for position in unclear:
        columns[position].measure_in_doubt = True
    return unclear


def _stems(text: str) -> set[str]:
    return {word.lower().rstrip("s") for word in _WORD.findall(text[:200])}


def _has_room_for(measure: Measure, raw: RawColumn, column: Column) -> bool:
    declared = raw.declaration
    if column.type not in NUMBERS or column.stub or column.scale:
        return False
    if declared and (declared.scale or declared.unit == ""):
        return False
    if column.unit:
        # A bare $ in the cells is the money that "in millions" speaks of; any other unit is the column's own.
        is_bare_sign = column.unit in ("$", "€", "£", "¥") and not header_measure(column.path)[0]
        return measure[1] is not None and (column.unit == measure[0] or is_bare_sign)
    values = (value for value in column.body.values if value is not None)
    return "," in raw.body.joined or not all(type(value) is int and 1800 <= value <= 2100 for value in values)


def _counts_something_else(column: Column) -> bool:
    header = column.path[-1][:200] if column.path else ""
    return bool(_NO_AMOUNT.search(header)) and not _PERIOD.search(header)
