"""Integers and floats."""

from collections.abc import Callable, Container
from decimal import Decimal
from typing import Any, ClassVar

from ...page.text import SEPARATOR, printed
from ..model.diagnostics import Diagnostic, Remedy
from ..model.table import Cells, Value
from .base import Datatype, Storage
from .codes import refuse_codes
from .notation import choose_decimal_mark, keys_read_both_ways, may_hold_numbers, negative_signs, number_cells
from .number_formats import MAX_EXPONENT, Affixes, NumberCells, decimal_marks
from .quantities import Quantity
from .raw import AmbiguousColumnError, Context, ParsedColumn, RawColumn, Texts, shape_of

_NO_NUMERAL = "", slice(0)
_MOST_LEADING_ZEROS = 20
_NO_NUMBER = "is not a number"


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
        """An undeclared column of whole numbers comes back as integers."""
        return _Reader(raw, context).read() if may_hold_numbers(raw, context) else None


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


def _plain(numerals: list[str], mark: str) -> list[str]:
    """Numerals as Python writes them."""
    joined = SEPARATOR.join(numerals)
    plain = joined.replace(" ", "").replace("'", "").replace("," if mark == "." else ".", "").replace(",", ".")
    return numerals if plain == joined else plain.split(SEPARATOR)


class _Reader:
    """Decides on a column's few distinct figures, then converts its many cells in one pass."""

    def __init__(self, raw: RawColumn, context: Context) -> None:
        self.raw, self.context = raw, context
        self.numbers = number_cells(raw, context)
        self.quantity = Quantity(raw, context)
        self.parsed = ParsedColumn("float", [])

    def read(self) -> ParsedColumn:
        raw, numbers, quantity, parsed = self.raw, self.numbers, self.quantity, self.parsed
        faults = self._unreadable(numbers)
        self._refuse_undeclared(faults)
        try:
            self.mark, evidence = choose_decimal_mark(raw, numbers, self.context)
        except AmbiguousColumnError:
            if not raw.declaration:
                raise
            self.mark, evidence = ".", None
            faults |= dict.fromkeys(
                keys_read_both_ways(numbers), "may be thousands or a fraction; set the page's `lang`"
            )
        self.negative = negative_signs(raw, numbers, self.context)
        if not raw.declaration:
            faults |= dict.fromkeys(quantity.learn_from_cells(numbers), "has a unit or scale that other cells lack")
        for key, form in numbers.numbers.items():
            if fault := self._notation_fault(form.numeral, form.affixes) or quantity.fault(form.affixes):
                faults.setdefault(key, fault)
        self._refuse_undeclared(faults)
        parsed.unit, parsed.scale = quantity.unit, quantity.scale
        parsed.evidence = [found for found in (evidence, quantity.evidence) if found]
        parsed.decimal_mark = self.mark if evidence else None
        if quantity.unshared:
            parsed.diagnostics.append(
                Diagnostic("unshared-unit", f"only some rows are in {quantity.unshared}; others count something else")
            )
        self._read_body(faults)
        if raw.summary.rich:
            self._read_summary(mark_is_known=evidence is not None)
        return parsed

    def _unreadable(self, numbers: NumberCells) -> dict[str, str]:
        meaningless = {
            affixes for affixes in numbers.all_affixes if affixes.word and self.quantity.meaning(affixes)[1] is None
        }
        return {
            key: _NO_NUMBER
            for key, form in numbers.by_key.items()
            if form is None or form.affixes in meaningless or not decimal_marks(form.numeral)
        }

    def _refuse_undeclared(self, faults: dict[str, str]) -> None:
        numbers = self.numbers
        if self.raw.declaration or (not faults and numbers.numbers):
            return
        rows = numbers.rows(faults)
        if not rows:
            raise AmbiguousColumnError("no cell holds a value")
        fault = faults[numbers.keys[rows[0]]]
        is_worth_telling = fault != _NO_NUMBER or len(numbers.rows(numbers.numbers.keys() - faults)) >= 3 * len(rows)
        advice = (
            Remedy(("types",), "to read the other cells as numbers") if is_worth_telling and not self.raw.stub else None
        )
        raise AmbiguousColumnError(
            fault, advice, cell=self.raw.body.rich[rows[0]], row=rows[0], code="not-a-number" * (fault == _NO_NUMBER)
        )

    def _notation_fault(self, numeral: str, affixes: Affixes) -> str | None:
        spread = affixes.uncertainty
        if self.mark not in decimal_marks(numeral) or (spread and self.mark not in decimal_marks(shape_of(spread))):
            return "has another decimal mark than its column"
        return None if affixes.sign in ("", "+") or affixes.sign in self.negative else "may or may not be negative"

    def _numerals(self, numbers: NumberCells, faults: Container[str]) -> list[str]:
        """Each cell's signed numeral; empty where there is none."""
        numerals, keys = numbers.texts.copy(), numbers.keys
        cuts = {
            key: ("-" if form.affixes.sign in self.negative else "", form.cut)
            for key, form in numbers.numbers.items()
            if key not in faults
        }
        for row in {*numbers.affixed_rows, *numbers.rows(faults)} if faults else numbers.affixed_rows:
            sign, cut = cuts.get(keys[row], _NO_NUMERAL)
            numerals[row] = sign + numerals[row][cut]
        return numerals

    def _read_body(self, faults: dict[str, str]) -> None:
        numbers, parsed, declared = self.numbers, self.parsed, self.raw.declaration
        numerals = self._numerals(numbers, faults)
        if not declared:
            refuse_codes(self.raw, numbers, numerals, self.mark, self.context)
        are_whole = not any(self.mark in form.numeral for form in numbers.numbers.values()) and not any(
            affixes.exponent or self.quantity.differing(affixes) for affixes in numbers.all_affixes
        )
        parsed.type = declared.type if declared else "integer" if are_whole else "float"
        cast: Callable[[str], Value] = int if are_whole and parsed.type == "integer" else Decimal
        is_plain = all(not form.numeral.strip("9" if self.mark == "," else "9.") for form in numbers.numbers.values())
        plain = numerals if is_plain else _plain(numerals, self.mark)
        parsed.body.values = [*map(cast, plain)] if all(plain) else [cast(each) if each else None for each in plain]
        if numbers.affixed_rows:
            self._apply_affixes(parsed.body, self.raw.body, numbers, faults)
        for row in numbers.rows(faults):
            parsed.reject(row, self.raw.body.rich[row], faults[numbers.keys[row]])
        if parsed.type == "integer" and cast is Decimal:
            self._require_whole_numbers()

    def _apply_affixes(self, cells: Cells, texts: Texts, numbers: NumberCells, faults: Container[str]) -> None:
        """Annotate the cells that hold more than their value, and work out those with an exponent or another unit."""
        quantity = self.quantity
        marks, computed = {}, {}
        for key, form in numbers.by_key.items():
            if form is None or key in faults or not key:
                continue
            affixes = form.affixes
            own, found = quantity.differing(affixes), quantity.meaning(affixes)[0]
            has_extra = own or affixes.qualifier or affixes.uncertainty
            if has_extra or found or not form.numeral or (quantity.unshared and (affixes.currency or affixes.word)):
                marks[key] = found
            if has_extra or affixes.exponent:
                computed[key] = affixes
        keys, rows = numbers.keys, numbers.affixed_rows if marks else ()
        cells.annotations = self.context.annotate(texts, {row: marks[keys[row]] for row in rows if keys[row] in marks})
        for row in numbers.rows(computed):
            self._compute(cells, row, computed[keys[row]])

    def _compute(self, cells: Cells, row: int, affixes: Affixes) -> None:
        if affixes.exponent:
            cells.values[row] = Decimal(f"{cells.values[row]:f}{affixes.exponent}")
        annotation, value = cells.annotations.get(row), cells.values[row]
        if annotation is None or not isinstance(value, int | Decimal):
            return
        annotation.qualifier = affixes.qualifier
        if affixes.uncertainty:
            annotation.uncertainty = Decimal(_plain([affixes.uncertainty], self.mark)[0])
        own = self.quantity.differing(affixes)
        if own and cells is self.parsed.summary:
            annotation.unit = own[0]
        elif own and (convert := self.quantity.conversion_from(own)):
            cells.values[row] = convert(value)
            if annotation.uncertainty is not None:
                annotation.uncertainty = convert.difference(annotation.uncertainty)

    def _require_whole_numbers(self) -> None:
        values = self.parsed.body.values
        for row, value in enumerate(values):
            if isinstance(value, Decimal) and value == value.to_integral_value():
                values[row] = int(value)
            elif value is not None:
                self.parsed.reject(row, self.raw.body.rich[row], "is not a whole number")

    def _read_summary(self, *, mark_is_known: bool) -> None:
        """A summary may be a total, a mean or a P-value, so it keeps its printed numbers, or else its text."""
        texts, cells, quantity = self.raw.summary, self.parsed.summary, self.quantity
        numbers = NumberCells(texts, self.context.legend)
        if not mark_is_known:
            try:
                self.mark = choose_decimal_mark(self.raw, numbers, self.context)[0]
            except AmbiguousColumnError:
                cells.values = [printed(text) or None for text in texts.rich]
                return
        self.negative += negative_signs(self.raw, numbers, self.context)
        faults = set(self._unreadable(numbers))
        for key, form in numbers.numbers.items():
            is_rescaled = quantity.differing(form.affixes) and (quantity.meaning(form.affixes)[1] or (None, None))[1]
            if is_rescaled or self._notation_fault(form.numeral, form.affixes):
                faults.add(key)
        cells.values = [Decimal(each) if each else None for each in _plain(self._numerals(numbers, faults), self.mark)]
        self._apply_affixes(cells, texts, numbers, faults)
        for row, value in enumerate(cells.values):
            if numbers.keys[row] in faults:
                cells.values[row] = printed(texts.rich[row])
            elif self.parsed.type == "integer" and isinstance(value, Decimal) and value.as_tuple().exponent == 0:
                cells.values[row] = int(value)
