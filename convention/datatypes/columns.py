"""From texts to typed columns. Tables, mined records, found concepts and data files all come this way."""

from collections.abc import Sequence
from copy import copy
from decimal import Decimal

from ...support.patterns import pattern
from ..measures.surroundings import Surroundings
from ..model.diagnostics import Diagnostic, Remedy
from ..model.table import Column
from .declared_cells import read_by_declaration
from .exact import check_displays, read_exact
from .measuring import measure_columns
from .ranges import may_hold_pairs
from .raw import AmbiguousColumnError, Context, ParsedColumn, RawColumn, column_names
from .recognition import is_amount, is_date_like
from .registry import DATATYPES
from .strays import reject, settle_strays
from .strings import read_strings

_SHORT_DECIMAL = pattern(r"\d+[.,]\d+\D{1,8}")


def read_columns(
    raw_columns: Sequence[RawColumn], context: Context, surroundings: Surroundings | None = None
) -> tuple[list[Column], list[Diagnostic]]:
    """Type each column, and then give its numbers their units and scales."""
    context.raw_columns = raw_columns
    parsed = [
        read_by_declaration(raw, context, _read, _read_alone) if raw.declarations else _read(raw, context)
        for raw in raw_columns
    ]
    unclear = measure_columns(raw_columns, parsed, context, surroundings or Surroundings())
    columns, diagnostics, names = [], [], column_names(raw_columns)
    for position, (raw, each) in enumerate(zip(raw_columns, parsed, strict=True)):
        _finish(raw, each)
        columns.append(_column(raw, each))
        for diagnostic in sorted(each.diagnostics, key=lambda found: found.row or 0):
            diagnostic.column, diagnostic.column_name = position, names[position]
            diagnostic.datatype = diagnostic.datatype or (raw.declaration.name if raw.declaration else each.type)
            diagnostics.append(diagnostic)
    return columns, diagnostics + unclear


def _read(raw: RawColumn, context: Context) -> ParsedColumn:
    if ranges := _declared_ranges(raw, context):
        return ranges
    refusal = None
    try:
        if raw.exact and (exact := read_exact(raw, context)):
            return exact
    except AmbiguousColumnError as error:
        refusal = error.diagnostic
    for datatype in [DATATYPES[raw.declaration.type]] if raw.declaration else DATATYPES.values():
        try:
            if parsed := datatype.read(raw, context):
                settle_strays(raw, parsed, context)
                return parsed
        except AmbiguousColumnError as error:
            is_more_helpful = error.diagnostic.remedy and error.diagnostic.code != "not-a-number"
            if refusal is None or refusal.code == "not-a-number" or is_more_helpful:
                refusal = error.diagnostic
    parsed = read_strings(raw, context)
    if refusal and not raw.declaration:
        parsed.kept_as_text = refusal
        parsed.evidence.append(f"kept as text: {refusal.reason}")
        if refusal.code == "ambiguous-notation" or raw.exact or _looks_typed(raw, context):
            refusal.remedy = refusal.remedy or Remedy(("types",), "to choose its type")
            parsed.diagnostics.append(refusal)
    return parsed


def _declared_ranges(raw: RawColumn, context: Context) -> ParsedColumn | None:
    """Ranges are strings, so a `col` that declares strings leaves them their parts."""
    declared = raw.declaration
    if not declared or declared.type != "string" or declared.is_option or not may_hold_pairs(raw, context):
        return None
    undeclared = copy(raw)
    undeclared.declaration = None
    ranges = _read(undeclared, context)
    return ranges if ranges.type == "string" and not ranges.kept_as_text else None


def _read_alone(raw: RawColumn, context: Context) -> ParsedColumn:
    parsed = _read(raw, context)
    measure_columns([raw], [parsed], Context(locale=context.locale), Surroundings())
    _finish(raw, parsed)
    return parsed


def _looks_typed(raw: RawColumn, context: Context) -> bool:
    """Whether a reader would take the column for one of numbers or dates, and so should hear why it is text."""
    sample = raw.body.sample(context.legend.missing_signs, 40)
    typed = sum(is_amount(text) or is_date_like(text) or _SHORT_DECIMAL.fullmatch(text) is not None for text in sample)
    return 2 * typed >= len(sample) > 0


def _finish(raw: RawColumn, parsed: ParsedColumn) -> None:
    """What is known only once the numbers are in their column's unit."""
    check_displays(raw, parsed)
    values = parsed.body.values
    if raw.declaration and raw.declaration.type == "integer" and parsed.type == "float" and not raw.declarations:
        parsed.type = "integer"
        for row, value in enumerate(values):
            if isinstance(value, Decimal) and value == value.to_integral_value():
                values[row] = int(value)
            elif value is not None:
                parsed.faults[row] = "is not a whole number"
        summary = parsed.summary.values
        summary[:] = [int(v) if isinstance(v, Decimal) and v.as_tuple().exponent == 0 else v for v in summary]
    reject(raw, parsed, {row: cause for row, cause in parsed.faults.items() if values[row] is not None})


def _column(raw: RawColumn, parsed: ParsedColumn) -> Column:
    column = Column(raw.path, parsed.type, parsed.body, parsed.summary, unit=parsed.unit, scale=parsed.scale)
    column.stub, column.declared = raw.stub, raw.declaration is not None
    column.decimal_mark, column.day_first = parsed.decimal_mark, parsed.day_first
    column.kept_as_text, column.measure_in_doubt = parsed.kept_as_text, parsed.measure_in_doubt
    column.evidence = parsed.evidence
    if raw.declaration:
        column.evidence.insert(0, f"declared as {raw.declaration.name}")
    elif parsed.type != "string":
        column.evidence.insert(0, f"{'most cells are' if parsed.faults else 'every value is'} a valid {parsed.type}")
    elif not column.evidence:
        column.evidence.append("the cells are words")
    for row in raw.spanned:
        cells, at = parsed.cell(row)
        if cells.values[at] is not None:
            parsed.annotation(raw, row).spanned = True
    return column
