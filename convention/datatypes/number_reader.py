"""A column's numbers as printed. Their units and scales are settled later, with the whole table in view."""

from collections.abc import Callable, Container
from decimal import Decimal
from functools import lru_cache

from ...page.rich import SEPARATOR, printed
from ..measures.figures import Printed
from ..measures.names import measure_text
from ..measures.symbols import NO_MEASURE, Measure
from ..measures.units import exact_quotient
from ..model.table import Annotation, Cells, Value
from .affixes import Meaning, meaning_of
from .notation import choose_decimal_mark, keys_read_both_ways, number_cells, signs
from .number_cells import NumberCells
from .number_formats import Affixes, NumberFormat, Part, decimal_marks
from .raw import AmbiguousColumnError, Context, ParsedColumn, RawColumn, Texts

NO_NUMBER = "is not a number"
_NO_NUMERAL = "", slice(0)


def _plain(numerals: list[str], mark: str) -> list[str]:
    """Numerals as Python writes them."""
    joined = SEPARATOR.join(numerals)
    plain = joined.replace(" ", "").replace("'", "").replace("," if mark == "." else ".", "").replace(",", ".")
    return numerals if plain == joined else plain.split(SEPARATOR)


class NumberReader:
    """Decides on a column's few distinct formats, then converts its many cells in one pass."""

    def __init__(self, raw: RawColumn, context: Context) -> None:
        self.raw, self.context = raw, context
        self.cells = number_cells(raw, context)
        self.parsed = ParsedColumn("float", [])
        self.mark = "."
        self._meanings: dict[Affixes, Meaning] = {}
        # Beside `7 1/4`, `3/4` is a number and no count out of a total.
        self._has_proper_fractions = any(map(_has_fraction, self.cells.numbers.values()))
        # Why the cells with each key are no numbers.
        self.faults = self._unreadable(self.cells)

    def meaning(self, affixes: Affixes) -> Meaning:
        if (known := self._meanings.get(affixes)) is None:
            known = self._meanings[affixes] = meaning_of(affixes, self.raw, self.context)
        return known

    def _unreadable(self, cells: NumberCells) -> dict[str, str]:
        return {key: NO_NUMBER for key, form in cells.by_key.items() if form is None or not self._is_readable(form)}

    def _is_readable(self, form: NumberFormat) -> bool:
        if not form.parts and not form.affixes.word:
            return bool(decimal_marks(form.numeral))
        return all(decimal_marks(each.numeral) and self.meaning(each.affixes).measure for each in form.numerals)

    def settle_notation(self) -> None:
        raw, cells = self.raw, self.cells
        try:
            self.mark, evidence = choose_decimal_mark(raw, cells, self.context)
        except AmbiguousColumnError:
            if not raw.declaration:
                raise
            evidence = None
            cause = "may be thousands or a fraction; set the page's `lang`"
            self.faults |= dict.fromkeys(keys_read_both_ways(cells), cause)
        if evidence:
            self.parsed.evidence.append(evidence)
            self.parsed.decimal_mark = self.mark
        self.signs = signs(raw, cells, self.context)
        self.faults = self._notation_faults(cells) | self.faults

    def _notation_faults(self, cells: NumberCells) -> dict[str, str]:
        faults = {}
        for key, form in cells.numbers.items():
            for each in form.numerals:
                if self.mark not in decimal_marks(each.numeral):
                    faults[key] = "has another decimal mark than its column"
                elif each.affixes.sign not in self.signs:
                    faults[key] = "may or may not be negative"
        return faults

    def numerals(self, cells: NumberCells, faults: Container[str]) -> list[str]:
        """Each cell's signed numeral; empty where there is none."""
        numerals, keys = cells.texts.copy(), cells.keys
        cuts = {
            key: (self.signs[form.affixes.sign], form.cut)
            for key, form in cells.numbers.items()
            if form.numeral and key not in faults
        }
        for row in {*cells.affixed_rows, *cells.rows(faults)} if faults else cells.affixed_rows:
            sign, cut = cuts.get(keys[row], _NO_NUMERAL)
            numerals[row] = sign + numerals[row][cut]
        return numerals

    def read_body(self, numerals: list[str]) -> None:
        cells, parsed, faults = self.cells, self.parsed, self.faults
        forms = [form for key, form in cells.numbers.items() if key not in faults]
        are_whole = not any(self.mark in form.numeral or form.affixes.exponent for form in forms)
        declared = self.raw.declaration
        are_whole = are_whole and not (declared and declared.type == "float") and not self._has_proper_fractions
        parsed.type = "integer" if are_whole else "float"
        cast: Callable[[str], Value] = int if are_whole else Decimal
        is_plain = all(not form.numeral.strip("9" if self.mark == "," else "9.") for form in forms)
        plain = numerals if is_plain else _plain(numerals, self.mark)
        parsed.body.values = [*map(cast, plain)] if all(plain) else [cast(each) if each else None for each in plain]
        parsed.faults = {row: faults[cells.keys[row]] for row in cells.rows(faults)}
        if cells.affixed_rows:
            parsed.faults |= self._read_affixes(parsed.body, self.raw.body, cells, faults)
        parsed.printed = [(cells.keys, self._printed(cells, faults))]

    def read_summary(self) -> None:
        """A summary may be a total, a mean or a P-value, so it keeps its printed numbers, or else its text."""
        texts, summary = self.raw.summary, self.parsed.summary
        cells = NumberCells(texts, self.context.legend)
        faults = self._unreadable(cells)
        try:
            if self.parsed.decimal_mark is None:
                self.mark = choose_decimal_mark(self.raw, cells, self.context)[0]
        except AmbiguousColumnError:
            faults |= dict.fromkeys(cells.numbers, NO_NUMBER)
        self.signs = signs(self.raw, cells, self.context) | self.signs
        faults |= self._notation_faults(cells)
        summary.values = [Decimal(each) if each else None for each in _plain(self.numerals(cells, faults), self.mark)]
        unread = {*self._read_affixes(summary, texts, cells, faults), *cells.rows(faults)}
        for row, value in enumerate(summary.values):
            if row in unread:
                summary.values[row] = printed(texts.rich[row])
                summary.annotations.pop(row, None)
            elif self.parsed.type == "integer" and isinstance(value, Decimal) and value.as_tuple().exponent == 0:
                summary.values[row] = int(value)
        self.parsed.printed.append((cells.keys, self._printed(cells, faults)))

    def _printed(self, cells: NumberCells, faults: Container[str]) -> dict[str, Printed]:
        found = {}
        for key, form in cells.numbers.items():
            if key not in faults and (form.is_number or form.parts[0].role == "low" or self._has_proper_fractions):
                numeral = form.numeral or (form.parts[0].numeral if form.parts else "")
                found[key] = _printed(numeral, self.mark, self.meaning(form.affixes).measure, _is_second_open(form))
        return found

    def _read_affixes(self, into: Cells, texts: Texts, cells: NumberCells, faults: Container[str]) -> dict[int, str]:
        """Annotate the cells that hold more than their value. Returns those whose numbers make no sense together."""
        marks, computed = {}, {}
        for key, form in cells.by_key.items():
            if form is None or key in faults or not key:
                continue
            affixes = form.affixes
            found = self.meaning(affixes).marks
            for part in form.parts:
                found += self.meaning(part.affixes).marks if part.role != "high" else ()
            has_more = form.parts or affixes.qualifier or form.fraction is not None
            if has_more or found or affixes.is_rank or not form.numeral:
                marks[key] = found
            if has_more or affixes.exponent:
                computed[key] = form
        keys = cells.keys
        if marks:
            marked = {row: marks[keys[row]] for row in cells.affixed_rows if keys[row] in marks}
            into.annotations = self.context.annotate(texts, marked)
        senseless = {}
        for row in cells.rows(computed):
            if not self._compute(into, row, cells.texts[row], computed[keys[row]]):
                senseless[row] = NO_NUMBER
        return senseless

    def _compute(self, into: Cells, row: int, text: str, form: NumberFormat) -> bool:
        if form.affixes.exponent and form.numeral:
            into.values[row] = Decimal(f"{into.values[row]:f}{form.affixes.exponent}")
        annotation = into.annotations.get(row)
        if annotation is None:
            return True
        annotation.qualifier = form.affixes.qualifier
        parts = {part.role: self._part(text, part) for part in form.parts}
        if "numerator" in parts and not form.numeral and len(parts) == 2 and self._has_proper_fractions:
            parts = {"above": parts["numerator"], "below": parts["denominator"]}
        fraction = form.fraction
        if "above" in parts:
            above, below = parts.pop("above"), parts.pop("below")
            if above >= below:
                return False
            fraction = exact_quotient(int(above), int(below))
        if fraction is not None:
            whole = into.values[row]
            size = (abs(whole) if isinstance(whole, Decimal) else 0) + fraction
            into.values[row] = -size if self.signs[form.affixes.sign] else size
        for role, number in parts.items():
            setattr(annotation, role, number)
        if "secondary" in parts:
            self._name_secondary(annotation, form)
        return _is_in_order(annotation, text, form)

    def _part(self, text: str, part: Part) -> Decimal:
        plain = _plain([text[part.cut]], self.mark)[0]
        return Decimal(self.signs[part.affixes.sign] + plain + part.affixes.exponent)

    def _name_secondary(self, annotation: Annotation, form: NumberFormat) -> None:
        affixes = next(part.affixes for part in form.parts if part.role == "secondary")
        annotation.secondary_unit = measure_text(*(self.meaning(affixes).measure or NO_MEASURE)) or None


@lru_cache(maxsize=4096)
def _printed(numeral: str, mark: str, measure: Measure | None, is_second_open: bool) -> Printed:
    whole, _, fraction = numeral.partition(mark)
    found = Printed(*(measure or NO_MEASURE), len(fraction), whole.count("9"))
    return found._replace(second_follows="measurement" if fraction else "count") if is_second_open else found


def _is_second_open(form: NumberFormat) -> bool:
    """Whether a second number follows with no unit to say what it is."""
    for part in form.parts:
        if part.role == "secondary":
            return not part.affixes.currency and part.affixes.word in ("", "%")
    return False


def _has_fraction(form: NumberFormat) -> bool:
    return form.fraction is not None or (bool(form.parts) and form.parts[0].role == "above")


def _is_in_order(annotation: Annotation, text: str, form: NumberFormat) -> bool:
    """`4420-7` is no range, `555-0142` has a leading zero, and `120/80` is no count out of a total."""
    if annotation.low is not None and annotation.high is not None:
        is_padded = any(text[part.cut][0] == "0" and part.numeral.startswith("99") for part in form.parts)
        return annotation.low <= annotation.high and not is_padded
    if annotation.numerator is not None and annotation.denominator is not None and not form.numeral:
        return annotation.numerator <= annotation.denominator
    return True
