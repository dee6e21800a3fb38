"""Cutting a value's text down to what its concept's pattern and type ask for. The datatypes then read it."""

import re
from dataclasses import dataclass, replace
from decimal import Decimal

from ...convention.datatypes.columns import read_columns
from ...convention.datatypes.declarations import Declaration
from ...convention.datatypes.raw import Context, RawColumn
from ...convention.measures.cells import convert_cell
from ...convention.measures.statements import stated_measure
from ...convention.measures.symbols import NO_MEASURE, Measure, unit_named
from ...convention.measures.units import conversion, is_currency, is_same_currency, narrower_currency
from ...convention.model.table import NUMBERS, Annotation, Cells, Value
from ...page.rich import printed
from ...support.patterns import pattern
from .amounts import amounts_in, plain_amounts
from .decimal_marks import THREE_DECIMALS, DecimalMarks
from .model import MONEY, Concept
from .tables import TableValue, ValueCell

_ASIDE = pattern(r"\([^()]*+\)|\[[^\[\]]*+\]")
_WORD = pattern(r"[^\s()\[\];|]++")
_EXACT_NUMBER = pattern(r"(≥?)(-?\d{1,40}(?:\.\d{1,40})?)")
_DATE_AND_TIME = pattern(r"(\d{4}-\d\d-\d\d)[T ]\d\d:[-+:.\dZ ]++")
_SEVERAL_NUMBERS = "holds several numbers, so it needs a pattern"
_MOST_WORDS_IN_VALUE = 7
# How far a quantity and its rounded conversion may differ: 2 kg / 4.4 lb.
_ROUNDING = Decimal("0.03")


@dataclass
class ExtractedValue:
    """A value with its annotation, or the `fault` that denies it one."""

    # The part of the page's text that gives the value, and what it is read as.
    text: str
    declaration: Declaration
    value: Value = None
    annotation: Annotation | None = None
    fault: str = ""
    warning: str = ""
    # A warning that a scale which the page states may be its own.
    scale_in_doubt: str = ""
    # The unit and scale that the number was converted from.
    measure: Measure | None = None
    # It needs no second reading beside the page's other values, since a table or the markup settles its notation.
    is_final: bool = False
    # Its notation is a machine's, and says nothing of the page's.
    is_from_markup: bool = False

    @property
    def is_money(self) -> bool:
        return self.measure is not None and is_currency(self.measure.unit)

    def agrees_with(self, other: "ExtractedValue") -> bool:
        one, another = self.value, other.value
        if isinstance(one, str) and isinstance(another, str):
            return one.casefold() in another.casefold() or another.casefold() in one.casefold()
        if self.is_money or other.is_money:
            units = [each.measure.unit for each in (self, other) if each.measure and each.measure.unit]
            return one == another and is_same_currency(units[0], units[-1])
        if self.measure != other.measure and isinstance(one, Decimal) and isinstance(another, Decimal):
            return abs(one - another) <= _ROUNDING * abs(one)
        return one == another


class ValueExtractor:
    def __init__(self, context: Context, decimal_marks: DecimalMarks) -> None:
        self._context, self._decimal_marks = context, decimal_marks

    def extract(self, rich: str, concept: Concept, label: str = "", cell: ValueCell | None = None) -> ExtractedValue:
        stated = _stated(rich, label, cell) if concept.declaration.type in NUMBERS else NO_MEASURE
        return self._extract(rich, concept, stated, cell.read if cell else None)

    def _extract(self, rich: str, concept: Concept, stated: Measure, read: TableValue | None) -> ExtractedValue:
        declared = concept.declaration
        if declared.type != "string" and rich in self._context.legend.missing_signs:
            return ExtractedValue(rich, declared)
        if concept.pattern:
            rich, own = _matched(concept.pattern, printed(rich))
            if not rich:
                return ExtractedValue("", declared, fault="does not match its pattern")
            stated = _under(own, stated)
        elif read and read.is_of(declared.type) and not self._decimal_marks.contradicts(rich, read.column.decimal_mark):
            found = ExtractedValue(rich, declared, read.value, read.annotation, is_final=True)
            found = converted(found, stated, declared) if declared.type in NUMBERS else found
            if read.column.measure_in_doubt:
                found.scale_in_doubt = "is in a table whose unit or scale may be its own too, and is not applied"
            return found
        if declared.type == "string":
            return ExtractedValue(rich, declared, rich)
        if declared.type in NUMBERS:
            return self._number(plain_amounts(rich), declared, stated)
        return self._among_words(rich, declared)

    def extract_stated(self, text: str, concept: Concept, unit: str, *, is_exact: bool) -> ExtractedValue:
        """A value from markup, in the `unit` that the markup gives it. One that `is_exact` has a decimal point."""
        declared = concept.declaration
        measure = Measure(unit_named(unit) or unit) if unit else NO_MEASURE
        if declared.type == "string" and not concept.pattern:
            value = text if not unit or is_currency(unit) else f"{text} {unit}"
            return ExtractedValue(value, declared, printed(value), measure=measure, is_final=True)
        if declared.type == "date" and (moment := _DATE_AND_TIME.fullmatch(text)):
            text = moment[1]
        number = (
            _EXACT_NUMBER.fullmatch(text) if is_exact and declared.type in NUMBERS and not concept.pattern else None
        )
        # Few prices have three decimals, so `1.299` is as the page prints it, whatever the markup promises.
        if number and not (is_currency(measure.unit) and THREE_DECIMALS.fullmatch(number[2])):
            annotation = Annotation("", qualifier=number[1] or None)
            found = converted(
                ExtractedValue(text, declared, Decimal(number[2]), annotation, is_final=True, is_from_markup=True),
                measure,
                declared,
            )
        else:
            found = self._extract(text, concept, measure if declared.type in NUMBERS else NO_MEASURE, None)
            if found.measure and is_same_currency(found.measure.unit, measure.unit) and measure.unit:
                currency = narrower_currency(found.measure.unit or "", measure.unit)
                found.measure = found.measure._replace(unit=currency)
        if is_currency(measure.unit) and not declared.unit:
            found.warning = ""  # markup keeps the currency apart too, so a model may well ask for the bare number
        return found

    def _read(self, text: str, declared: Declaration) -> ExtractedValue:
        """The text as its datatype reads or refuses it."""
        (column,), diagnostics = read_columns([RawColumn([], [text], declaration=declared)], self._context)
        fault = next((each.cause for each in diagnostics if each.is_misfit), "")
        if fault and declared.type in NUMBERS and self._decimal_marks.is_in_doubt(text):
            # The page's other values may yet show its decimal mark, when they are all read together.
            (column,), diagnostics = read_columns([RawColumn([], [text], declaration=declared)], Context(locale="en"))
            fault = fault if any(each.is_misfit for each in diagnostics) else ""
        return ExtractedValue(text, declared, column.body.values[0], column.body.annotations.get(0), fault)

    def _number(self, rich: str, declared: Declaration, stated: Measure) -> ExtractedValue:
        text = printed(rich)
        everywhere, outside = amounts_in(text), amounts_in(_ASIDE.sub(" ", text))
        own = next((amount.measure for amount in outside or everywhere if amount.has_measure), NO_MEASURE)
        # In `5 (11 lb)`, only the second number is known to be a weight.
        is_aside_surer = declared.unit and not any((*own, *stated)) and any(each.has_measure for each in everywhere)
        whole = self._read(rich, replace(declared, type="float", unit=own.unit or "", scale=own.scale or 1))
        if not (whole.fault or is_aside_surer):
            return converted(whole, _under(own, stated), declared)
        if not (whole := self._read(rich, declared)).fault and not is_aside_surer:
            return whole
        bare = replace(declared, type="float", unit="")
        for amounts in (outside, everywhere):
            may_be_bare = not declared.unit or (any(stated) and amounts is outside and len(amounts) == 1)
            read = {
                amount: converted(self._read(amount.qualified_number, bare), _under(amount.measure, stated), declared)
                for amount in amounts
                if not amount.is_code and (amount.has_measure or may_be_bare)
            }
            fitting = [amount for amount in read if not (read[amount].fault and declared.unit)]
            if any(amount.is_joined or not _are_one(read[amount], read[fitting[0]], declared) for amount in fitting):
                return ExtractedValue("", declared, fault=_SEVERAL_NUMBERS)
            if fitting:
                return read[max(fitting, key=lambda amount: amount.measure[0] == declared.unit)]
        return whole if whole.fault else ExtractedValue("", declared, fault=_SEVERAL_NUMBERS)

    def _among_words(self, rich: str, declared: Declaration) -> ExtractedValue:
        """The value in a phrase such as `on 3 May 2020, in London`: the longest run of words that its type reads."""
        if not (whole := self._read(rich, declared)).fault:
            return whole
        text = printed(rich)
        words = list(_WORD.finditer(text))
        runs = {
            (first, last): text[words[first].start() : words[last].end()].rstrip(",.")
            for first in range(len(words))
            for last in reversed(range(first, min(first + _MOST_WORDS_IN_VALUE, len(words))))
        }
        readable = self._readable([*runs.values()], declared)
        found, covered = [], -1
        for (first, last), run in runs.items():
            if first > covered and run in readable:
                found.append(self._read(run, declared))
                covered = last
        if any(other.value != found[0].value for other in found):
            return ExtractedValue("", declared, fault=f"holds several {declared.name}s, so it needs a pattern")
        return found[0] if found else whole

    def _readable(self, texts: list[str], declared: Declaration) -> set[str]:
        """The texts that are values of the type, even if only a locale could say which."""
        readable = set()
        for context in (self._context, Context(locale="en-US")):
            (column,), _ = read_columns([RawColumn([], texts, declaration=declared)], context)
            readable |= {text for text, value in zip(texts, column.body.values, strict=True) if value is not None}
        return readable


def converted(found: ExtractedValue, measure: Measure, declared: Declaration) -> ExtractedValue:
    """A number that is in this unit and scale, as the concept's type wants it. So are its bounds and uncertainty."""
    annotation = found.annotation or Annotation("")
    if not isinstance(found.value, int | Decimal):
        is_range = annotation.low is not None and not found.fault
        return replace(found, annotation=None, fault=_SEVERAL_NUMBERS) if is_range else found
    unit, scale = measure.unit, annotation.scale or measure.scale
    wanted = declared.unit or None
    source = unit if unit and wanted and not is_same_currency(unit, wanted) else wanted
    result = replace(found, value=None, annotation=None, measure=measure)
    if (convert := conversion(source, wanted, scale or 1)) is None:
        return replace(result, fault=f"is in {unit}, which does not convert to {wanted}")
    if declared.name == MONEY and unit and not is_currency(unit):
        return replace(result, fault=f"is in {unit}, which is no currency")
    cell = Cells([found.value], {0: replace(annotation, unit=None if wanted else unit, scale=None)})
    if source != wanted or scale:
        # A fraction's terms, and a second number with no unit of its own, are true only of the number as printed.
        second = annotation.secondary if annotation.secondary_unit else None
        cell.annotations[0] = replace(cell.annotations[0], secondary=second, numerator=None, denominator=None)
        convert_cell(cell, 0, convert)
    if isinstance(value := cell.values[0], int | Decimal):
        if declared.type == "integer" and value != int(value):
            return replace(result, fault="is not a whole number")
        result.value = int(value) if declared.type == "integer" else Decimal(value)
    result.annotation, result.warning = cell.annotations[0], _unit_warning(unit, declared)
    return result


def _unit_warning(unit: str | None, declared: Declaration) -> str:
    if declared.name == MONEY:
        return "" if unit else "has no currency"
    if declared.unit:
        return "" if unit else f"has no unit, and is taken to be in {declared.unit}"
    better = MONEY if is_currency(unit) else unit
    return f'is in {unit}, which {declared.name} does not keep; set type = "{better}"' if unit else ""


def _are_one(one: ExtractedValue, other: ExtractedValue, declared: Declaration) -> bool:
    """Whether two amounts are one quantity, perhaps in two units."""
    return one.agrees_with(other) if declared.unit else (one.text, one.measure) == (other.text, other.measure)


def _under(own: Measure, stated: Measure) -> Measure:
    """A value's measure under a label or header that states one: `$5` is in its millions, but `500 g` is 500 g."""
    unit, scale = own
    takes_scale = unit is None or unit == stated[0] or is_currency(unit)
    return Measure(unit or stated.unit, scale or (stated.scale if takes_scale else None))


def _stated(rich: str, label: str, cell: ValueCell | None) -> Measure:
    """The unit and scale that the page gives a value: in a cell beside it, in its label, or for its table's column."""
    near = stated_measure(label) or NO_MEASURE
    if cell and cell.unit:
        near = Measure(cell.unit)
    elif near[0] == label:
        near = NO_MEASURE  # a label such as "Minutes"
    if cell is None or cell.read is None:
        return near
    unit, scale = cell.read.measure
    if unit and (unit in rich or any(amount.has_measure for amount in amounts_in(printed(rich)))):
        return cell.read.measure
    return Measure(near.unit or unit, near.scale or (scale if unit is None or near.unit in (None, unit) else None))


def _matched(wanted: re.Pattern[str], text: str) -> tuple[str, Measure]:
    """The pattern's first group, or else all that it matches; and the measure that goes with that in the text."""
    match = wanted.search(text)
    if not match:
        return "", NO_MEASURE
    group = next((number for number, part in enumerate(match.groups(), 1) if part is not None), 0)
    later = [amount for amount in amounts_in(text) if amount.end > match.start(group)]
    measures = (amount.measure for amount in later if amount.has_measure or not amount.is_joined)
    return match[group].strip(), next(measures, NO_MEASURE)
