"""From drafts to typed columns. Tables, mined records, found concepts and data files all come this way."""

import re
from collections.abc import Callable, Sequence

from ..page.patterns import pattern
from .datatypes import moments, numbers, strings
from .datatypes.draft import Context, Draft, Typed, Unsettled, quoted
from .measures import stated_exception, stated_measure
from .table import PATH_SEPARATOR, Column

# Tried in order. Each returns None for a column that is not, or is not declared as, one of its types.
READERS: tuple[Callable[[Draft, Context], Typed | None], ...] = (numbers.read, moments.read)

_NO_AMOUNT = pattern(
    r"%|#|\b(?:per|percent\w*|ratio|rate|rank\w*|index|margin|share|number|no|count|employees|staff|age|years?|notes?|id|code)\b",
    re.I,
)
_PERIOD = pattern(r"(?:19|20)\d\d|\b[QH][1-4]\b|total|年|期", re.I)
_WORD = pattern(r"[^\W\d_]{4,}")


class Doubt:
    """Something to tell the user about a column, or about its cell in `row`. A misfit broke the declared type."""

    __slots__ = ("column", "is_misfit", "message", "row")

    def __init__(self, column: int, row: int | None, message: str, *, is_misfit: bool = False) -> None:
        self.column, self.row, self.message, self.is_misfit = column, row, message, is_misfit


def read_columns(
    drafts: Sequence[Draft], context: Context, headings: Callable[[], Sequence[str]] = tuple
) -> tuple[list[Column], list[Doubt]]:
    """Type each column. `headings` gives the caption and other texts whose unit or scale is the whole table's."""
    context.drafts = drafts
    columns: list[Column] = []
    doubts: list[Doubt] = []
    for position, draft in enumerate(drafts):
        typed, unsettled = _read(draft, context)
        column = Column(draft.path, typed.type, typed.body, typed.summary, unit=typed.unit, scale=typed.scale)
        column.stub, column.declared, column.evidence = draft.stub, draft.declaration is not None, typed.evidence
        columns.append(column)
        if draft.declaration:
            column.evidence.insert(0, f"declared as {draft.declaration.name}")
        elif unsettled:
            column.evidence.append(f"kept as text: {unsettled.reason}")
            if unsettled.advice:
                message = f"{_label(column, position)} is kept as text: {unsettled.reason}; {unsettled.advice}"
                doubts.append(Doubt(position, unsettled.row, message))
        else:
            column.evidence.insert(
                0, "the cells are words" if typed.type == "string" else f"every value is a valid {typed.type}"
            )
        doubts += [Doubt(position, None, f"{_label(column, position)} {doubt}") for doubt in typed.doubts]
        for row, fault in sorted(typed.misfits.items()):
            declared = draft.declaration.name if draft.declaration else typed.type
            message = f"{quoted(draft.body.rich[row])} {fault} ({_label(column, position)} is declared {declared})"
            doubts.append(Doubt(position, row, message, is_misfit=True))
    if any(column.type in ("integer", "float") for column in columns):
        for heading in headings():
            if heading and stated_measure(heading):
                doubts += _apply_heading(heading, drafts, columns)
                break
    return columns, doubts


def _label(column: Column, position: int) -> str:
    return f"column {quoted(column.name) if column.name else position + 1}"


def _read(draft: Draft, context: Context) -> tuple[Typed, Unsettled | None]:
    unsettled = None
    for reader in READERS:
        try:
            if typed := reader(draft, context):
                return typed, None
        except Unsettled as reason:
            unsettled = reason.with_traceback(None)
    return strings.read(draft, context), unsettled


def _holds_years(column: Column) -> bool:
    return all(type(value) is int and 1800 <= value <= 2100 for value in column.body.values if value is not None)


def _apply_heading(heading: str, drafts: Sequence[Draft], columns: list[Column]) -> list[Doubt]:
    """Give a caption's unit and scale to the columns that it clearly reaches."""
    unit, scale = stated_measure(heading) or (None, None)
    exception = stated_exception(heading)
    exempt = {word.lower().rstrip("s") for word in _WORD.findall(exception or "")} - {"data", "amount", "otherwise"}

    def is_exempt(text: str) -> bool:
        return any(word.lower().rstrip("s") in exempt for word in _WORD.findall(text[:200]))

    exempt_rows = exception and any(is_exempt(text) for draft in drafts[:1] for text in draft.body.rich)
    reached, unclear = [], []
    for position, (draft, column) in enumerate(zip(drafts, columns, strict=True)):
        declared = draft.declaration
        if column.type not in ("integer", "float") or column.stub or column.scale or (declared and declared.scale):
            continue
        # A bare $ in the cells is the money that "in millions" speaks of; any other unit is the column's own.
        shares_unit = column.unit in (None, unit) or (
            column.unit in tuple("$€£¥") and not numbers.header_measure(column.path)[0]
        )
        is_bare_year = _holds_years(column) and not any("," in text for text in draft.body.rich)
        if not shares_unit or is_bare_year or (declared and declared.unit == "") or (column.unit and not scale):
            continue
        name = PATH_SEPARATOR.join(column.path)
        if exception and is_exempt(name):
            continue
        is_other_quantity = (
            column.path
            and _NO_AMOUNT.search(column.path[-1][:200])
            and unit != "%"
            and not _PERIOD.search(column.path[-1][:200])
        )
        (unclear if exempt_rows or is_other_quantity else reached).append(position)
    if len(unclear) == 1 and not reached and not exempt_rows:
        reached, unclear = unclear, []
    for position in reached:
        column = columns[position]
        column.unit, column.scale = column.unit or unit, scale
        column.evidence.append(f"the unit or scale comes from {quoted(heading)}")
    return [
        Doubt(
            position,
            None,
            f"{quoted(heading)} may not reach all of {_label(columns[position], position)}, so its unit and scale are not applied",
        )
        for position in unclear
        if not drafts[position].declaration
    ]
