"""Integers and floats."""

from decimal import Decimal
from typing import Any, ClassVar

from .base import Datatype, Storage
from .codes import refuse_codes, shows_quantity
from .durations import read_durations
from .notation import may_hold_numbers
from .number_formats import MAX_EXPONENT
from .number_reader import NumberReader
from .ranges import as_ranges, refuse_scores
from .raw import Context, ParsedColumn, RawColumn
from .strays import require_majority

_MOST_LEADING_ZEROS = 20


class Float(Datatype):
    """Its values are Decimals, which keep the printed digits."""

    name = "float"
    storage: ClassVar[Storage] = "float"
    value_classes: ClassVar[tuple[type, ...]] = int, float, Decimal
    json_schema = {"type": ["number", "null"]}

    def printed(self, value: Any, decimal_mark: str = ".") -> str:
        text = str(value)
        # Python would write 0.0000001 as 1E-7.
        if "E-" in text and isinstance(value, Decimal) and value.adjusted() >= -_MOST_LEADING_ZEROS:
            text = f"{value:f}"
        return text.replace(".", decimal_mark)

    def restored(self, stored: Any) -> Any:
        return Decimal(stored)

    def read(self, raw: RawColumn, context: Context) -> ParsedColumn | None:
        """An undeclared column of whole numbers comes back as integers, and one of ranges as strings."""
        if not may_hold_numbers(raw, context):
            return None
        return read_durations(raw, context) or _read_numbers(raw, context)


class Integer(Float):
    name = "integer"
    storage = "integer"
    value_classes = (int,)
    json_schema = {"type": ["integer", "null"]}

    def restored(self, stored: Any) -> Any:
        if isinstance(stored, Decimal) and (stored != stored.to_integral_value() or stored.adjusted() > MAX_EXPONENT):
            raise ValueError(f"{stored} is no whole number")
        return int(stored)

    def read(self, raw: RawColumn, context: Context) -> ParsedColumn | None:
        return super().read(raw, context) if raw.declaration else None


def _read_numbers(raw: RawColumn, context: Context) -> ParsedColumn | None:
    reader = NumberReader(raw, context)
    cells, parsed = reader.cells, reader.parsed
    has_ranges = any(not form.is_number for form in cells.numbers.values())
    if not raw.declaration:
        if not cells.numbers.keys() - reader.faults:
            if not reader.faults:
                return None
            has_ranges = False
        if reader.faults and not has_ranges:
            require_majority(raw, {row: reader.faults[cells.keys[row]] for row in cells.rows(reader.faults)}, context)
    reader.settle_notation()
    numerals = reader.numerals(cells, reader.faults)
    if not raw.declaration:
        refuse_codes(raw, reader, numerals, context)
    reader.read_body(numerals)
    if has_ranges:
        if raw.declaration:
            rows = cells.rows({key for key, form in cells.numbers.items() if not form.is_number})
            parsed.faults |= {row: "is not one number" for row in rows if parsed.body.values[row] is None}
        else:
            refuse_scores(raw, parsed)
            if ranges := as_ranges(raw, parsed, context):
                return ranges
    if parsed.faults and not raw.declaration:
        parsed.tolerates_typos = shows_quantity(raw, reader)
    if raw.summary.rich:
        reader.read_summary()
    return parsed
