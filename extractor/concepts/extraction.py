"""Cutting a value's text down to what its concept's pattern and type ask for. The datatypes then read it."""

import re
from dataclasses import dataclass, replace
from decimal import Decimal

from ...convention.datatypes.columns import read_columns
from ...convention.datatypes.declarations import Declaration
from ...convention.datatypes.raw import Context, RawColumn
from ...convention.measures.statements import stated_measure
from ...convention.measures.symbols import NO_MEASURE, Measure
from ...convention.measures.units import conversion, is_currency, is_same_currency
from ...convention.model.table import NUMBERS, Annotation, Value
from ...page.text import printed
from ...support.patterns import pattern
from .amounts import amounts_in
from .decimal_marks import DecimalMarks
from .model import Concept
from .tables import ValueCell

_ASIDE = pattern(r"\([^()]*+\)|\[[^\[\]]*+\]")
_WORD = pattern(r"[^\s()\[\];|]++")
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
    # The unit and scale that the number was converted from.
    measure: Measure | None = None
    is_from_table: bool = False

    def agrees_with(self, other: "ExtractedValue") -> bool:
        one, another = self.value, other.value
        if isinstance(one, str) and isinstance(another, str):
            return one.casefold() in another.casefold() or another.casefold() in one.casefold()
        if self.measure != other.measure and isinstance(one, Decimal) and isinstance(another, Decimal):
            return abs(one - another) <= _ROUNDING * abs(one)
        return one == another


class ValueExtractor:
    def __init__(self, context: Context, decimal_marks: DecimalMarks) -> None:
        self._context, self._decimal_marks = context, decimal_marks

    def extract(self, rich: str, concept: Concept, label: str = "", cell: ValueCell | None = None) -> ExtractedValue:
        declared, read = concept.declaration, cell and cell.read
        if declared.type != "string" and rich in self._context.legend.missing_signs:
            return ExtractedValue(rich, declared)
        stated = _stated(rich, label, cell) if declared.type in NUMBERS else NO_MEASURE
        if concept.pattern:
            rich, own = _matched(concept.pattern, printed(rich))
            if not rich:
                return ExtractedValue("", declared, fault="does not match its pattern")
            stated = _under(own, stated)
        elif read and read.is_of(declared.type) and not self._decimal_marks.contradicts(rich, read.column.decimal_mark):
            found = ExtractedValue(rich, declared, read.value, read.annotation, is_from_table=True)
            found = converted(found, stated, declared) if declared.type in NUMBERS else found
            if read.column.measure_in_doubt:
                found.warning = "is in a table whose unit or scale may be its own too, and is not applied"
            return found
        if declared.type == "string":
            return ExtractedValue(rich, declared, rich)
        if declared.type in NUMBERS:
            return self._number(rich, declared, stated)
        return self._among_words(rich, declared)

    def _read(self, text: str, declared: Declaration) -> ExtractedValue:
        """The text as its datatype reads or refuses it."""
        (column,), diagnostics = read_columns([RawColumn([], [text], declaration=declared)], self._context)
        fault = next((each.cause for each in diagnostics if each.is_misfit), "")
        return ExtractedValue(text, declared, column.body.values[0], column.body.annotations.get(0), fault)

    def _number(self, rich: str, declared: Declaration, stated: Measure) -> ExtractedValue:
        text = printed(rich)
        everywhere, outside = amounts_in(text), amounts_in(_ASIDE.sub(" ", text))
        own = next((amount.measure for amount in everywhere if amount.has_measure), NO_MEASURE)
        if not (whole := self._read(rich, replace(declared, type="float", unit=own[0] or ""))).fault:
            unit, scale = _under(own, stated)
            return converted(whole, Measure(unit, None if own[1] else scale), declared)
        if not (whole := self._read(rich, declared)).fault:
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
                return ExtractedValue("", declared, fault="holds several numbers, so it needs a pattern")
            if fitting:
                return read[max(fitting, key=lambda amount: amount.measure[0] == declared.unit)]
        return whole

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
    """A number that is in this unit and scale, as the concept's type wants it."""
    if not isinstance(value := found.value, int | Decimal):
        return found
    unit, scale = measure
    wanted = declared.unit or None
    source = unit if unit and wanted and not is_same_currency(unit, wanted) else wanted
    result = replace(found, value=None, measure=measure)
    if (convert := conversion(source, wanted, scale or 1)) is None:
        return replace(result, fault=f"is in {unit}, which does not convert to {wanted}")
    value = Decimal(value) if source == wanted and not scale else convert(value)
    if declared.type == "integer" and value != value.to_integral_value():
        return replace(result, fault="is not a whole number")
    result.value = int(value) if declared.type == "integer" else value
    result.annotation = annotation = replace(found.annotation or Annotation(""), unit=None if wanted else unit)
    if annotation.uncertainty is not None and (source != wanted or scale):
        annotation.uncertainty = convert.difference(annotation.uncertainty)
    if wanted and not unit:
        result.warning = f"has no unit, and is taken to be in {wanted}"
    elif unit and not wanted:
        result.warning = f'is in {unit}, which {declared.name} does not keep; set type = "{unit}"'
    return result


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
