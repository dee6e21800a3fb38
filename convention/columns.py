"""From drafts to typed columns. Tables, mined records, found concepts and data files all come this way."""

from collections.abc import Callable, Sequence

from .datatypes import moments, numbers, strings
from .datatypes.draft import Context, Draft, Typed, Unsettled, quoted
from .measures import stated_measure
from .reach import apply_heading
from .table import NUMBERS, Column

# Tried in order. Each returns None for a column that is not, or is not declared as, one of its types.
READERS: tuple[Callable[[Draft, Context], Typed | None], ...] = (numbers.read, moments.read)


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
    if any(column.type in NUMBERS for column in columns):
        doubts += _heading_doubts(headings(), drafts, columns)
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


def _heading_doubts(headings: Sequence[str], drafts: Sequence[Draft], columns: list[Column]) -> list[Doubt]:
    for heading in headings:
        if heading and (measure := stated_measure(heading)):
            consequence = "so its unit and scale are not applied"
            return [
                Doubt(at, None, f"{quoted(heading)} may not reach all of {_label(columns[at], at)}, {consequence}")
                for at in apply_heading(heading, measure, drafts, columns)
                if not drafts[at].declaration
            ]
    return []
