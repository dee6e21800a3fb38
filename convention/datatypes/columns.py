"""From drafts to typed columns. Tables, mined records, found concepts and data files all come this way."""

from collections.abc import Callable, Sequence

from ..measures.statements import stated_measure
from ..model.diagnostics import Diagnostic, quoted
from ..model.table import NUMBERS, Column
from .raw import AmbiguousColumnError, Context, ParsedColumn, RawColumn
from .registry import DATATYPES
from .scope import apply_heading
from .strings import read_strings


def read_columns(
    raw_columns: Sequence[RawColumn], context: Context, headings: Callable[[], Sequence[str]] = tuple
) -> tuple[list[Column], list[Diagnostic]]:
    """Type each column. `headings` gives the caption and other texts whose unit or scale is the whole table's."""
    context.raw_columns = raw_columns
    columns: list[Column] = []
    diagnostics: list[Diagnostic] = []
    for position, raw in enumerate(raw_columns):
        parsed, ambiguity = _read(raw, context)
        column = Column(raw.path, parsed.type, parsed.body, parsed.summary, unit=parsed.unit, scale=parsed.scale)
        column.stub, column.declared, column.evidence = raw.stub, raw.declaration is not None, parsed.evidence
        column.decimal_mark, column.day_first = parsed.decimal_mark, parsed.day_first
        columns.append(column)
        own = parsed.diagnostics
        if raw.declaration:
            column.evidence.insert(0, f"declared as {raw.declaration.name}")
        elif ambiguity:
            column.kept_as_text = ambiguity.diagnostic
            column.evidence.append(f"kept as text: {ambiguity.diagnostic.reason}")
            own = [ambiguity.diagnostic] if ambiguity.diagnostic.remedy else []
        else:
            column.evidence.insert(
                0, "the cells are words" if parsed.type == "string" else f"every value is a valid {parsed.type}"
            )
        own += [Diagnostic("misfit", cause, raw.body.rich[row], row) for row, cause in sorted(parsed.misfits.items())]
        for diagnostic in own:
            diagnostic.column, diagnostic.column_name = position, column.name
            diagnostic.datatype = raw.declaration.name if raw.declaration else parsed.type
        diagnostics += own
    if any(column.type in NUMBERS for column in columns):
        diagnostics += _heading_doubts(headings(), raw_columns, columns)
    return columns, diagnostics


def _read(raw: RawColumn, context: Context) -> tuple[ParsedColumn, AmbiguousColumnError | None]:
    ambiguity = None
    for datatype in [DATATYPES[raw.declaration.type]] if raw.declaration else DATATYPES.values():
        try:
            if parsed := datatype.read(raw, context):
                return parsed, None
        except AmbiguousColumnError as reason:
            ambiguity = reason.with_traceback(None)
    return read_strings(raw, context), ambiguity


def _heading_doubts(
    headings: Sequence[str], raw_columns: Sequence[RawColumn], columns: list[Column]
) -> list[Diagnostic]:
    for heading in headings:
        if heading and (measure := stated_measure(heading)):
            cause = f"{quoted(heading)} may not reach all of"
            return [
                Diagnostic("unclear-measure", cause, column=at, column_name=columns[at].name)
                for at in apply_heading(heading, measure, raw_columns, columns)
                if not raw_columns[at].declaration
            ]
    return []
