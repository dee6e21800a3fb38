"""Cutting a value's text down to what its concept's pattern and type ask for. The datatypes then read it."""

import re
from decimal import Decimal

from ... import spec
from ...convention.datatypes.columns import read_columns
from ...convention.datatypes.date_formats import date_format
from ...convention.datatypes.declarations import Declaration
from ...convention.datatypes.raw import Context, RawColumn, shape_of
from ...convention.measures.statements import read_measure, stated_measure
from ...convention.model.table import NUMBERS, Value
from ...convention.notes.legend import MISSING_SIGNS
from ...page.text import printed
from ...support.patterns import pattern
from .amounts import Amount, amounts_in
from .model import Concept

_ASIDE = pattern(r"\([^()]*+\)|\[[^\[\]]*+\]")
_TOKEN = pattern(r"[^\s()\[\];|]++")
_NO_UNIT = Declaration("float", "float", "", 1)
_FIGURES = pattern(r"[\d., ]++")
_MOST_DATE_WORDS = 7
# How far a quantity and its rounded conversion may differ: 2 kg / 4.4 lb.
_ROUNDING = Decimal("0.03")


class Narrowed:
    """A text and its value, or the `fault` that denies it one. `doubt` is worth a warning; `unit` was left out."""

    def __init__(self, text: str, fault: str = "", value: Value = None) -> None:
        self.text, self.fault, self.value = text, fault, value
        self.doubt = ""
        self.unit: str | None = None

    def agrees_with(self, other: "Narrowed") -> bool:
        one, another = self.value, other.value
        if isinstance(one, str) and isinstance(another, str):
            return one.casefold() in another.casefold() or another.casefold() in one.casefold()
        is_converted = _FIGURES.sub("", self.text) != _FIGURES.sub("", other.text)
        if is_converted and isinstance(one, Decimal) and isinstance(another, Decimal):
            return abs(one - another) <= _ROUNDING * abs(one)
        return one == another


class Narrower:
    def __init__(self, context: Context) -> None:
        self._context = context

    def narrow(self, rich: str, concept: Concept, label: str, unit: str = "") -> Narrowed:
        """`unit` is one that is printed apart from the value; failing that, the `label` may state one."""
        declared = concept.declaration
        if declared.type != "string" and rich in MISSING_SIGNS:
            return Narrowed(rich)
        if concept.pattern:
            rich, own_unit = _matched(concept.pattern, printed(rich))
            if not rich:
                return Narrowed("", "does not match its pattern")
            unit = own_unit or unit
        if declared.type == "string":
            return Narrowed(rich, value=rich)
        if declared.type in NUMBERS:
            return self._number(rich, declared, unit or _stated_unit(label))
        return self._moment(printed(rich), declared)

    def _checked(self, text: str, declared: Declaration) -> Narrowed:
        """The text as its datatype reads or refuses it."""
        columns, doubts = read_columns([RawColumn(["value"], [text], declaration=declared)], self._context)
        reasons = (doubt.cause for doubt in doubts if doubt.is_misfit)
        return Narrowed(text, next(reasons, "").strip(), columns[0].body.values[0])

    def _number(self, rich: str, declared: Declaration, stated: str) -> Narrowed:
        text = printed(rich)
        whole = self._checked(rich, declared)
        everywhere, outside = amounts_in(text), amounts_in(_ASIDE.sub(" ", text))
        if not whole.fault:
            has_unit = bool(self._checked(rich, _NO_UNIT).fault)
            return whole if has_unit or not everywhere else self._bare(rich, declared, stated)
        if stated and len(outside) == 1 and not (outside[0].measure or outside[0].is_joined or outside[0].is_code):
            return self._bare(str(outside[0]), declared, stated)
        for amounts in (outside, everywhere):
            if declared.unit:
                fitting = [a for a in amounts if a.measure and not self._checked(str(a), declared).fault]
            else:
                fitting = [amount for amount in amounts if not amount.is_code]
            if any(amount.is_joined for amount in fitting) or not self._agree(fitting, declared):
                return Narrowed("", "holds several numbers, so it needs a pattern")
            if fitting:
                return self._chosen(next((a for a in fitting if a.unit == declared.unit), fitting[0]), declared)
        return whole

    def _agree(self, amounts: list[Amount], declared: Declaration) -> bool:
        """Whether the amounts are one quantity, perhaps in several units."""
        if not declared.unit:
            return len(set(map(str, amounts))) < 2
        readings = [self._checked(str(amount), declared) for amount in amounts]
        return all(readings[0].agrees_with(other) for other in readings)

    def _chosen(self, amount: Amount, declared: Declaration) -> Narrowed:
        unit, scale = read_measure(amount.unit) or (amount.unit, None)
        unit = amount.currency or unit
        if declared.unit or not unit:
            return self._checked(str(amount), declared)
        if scale:
            return Narrowed("", f"has a scale and a unit, so its type must be a unit such as {unit}")
        number = self._checked(amount.qualifier + amount.number, declared)
        number.doubt, number.unit = f'is in {unit}, which {declared.name} does not keep; set type = "{unit}"', unit
        return number

    def _bare(self, text: str, declared: Declaration, stated: str) -> Narrowed:
        if not stated:
            number = self._checked(text, declared)
            number.doubt = f"has no unit, and is taken to be in {declared.unit}" if declared.unit else ""
            return number
        amounts = amounts_in(f"{printed(text)} {stated}")
        if len(amounts) == 1 and amounts[0].unit:
            return self._chosen(amounts[0], declared)
        return self._checked(f"{text} {stated}", declared)

    def _moment(self, text: str, declared: Declaration) -> Narrowed:
        tokens = list(_TOKEN.finditer(text))
        found: list[str] = []
        start = 0
        while start < len(tokens):
            for end in range(min(start + _MOST_DATE_WORDS, len(tokens)), start, -1):
                part = text[tokens[start].start() : tokens[end - 1].end()].rstrip(",.")
                first, _, rest = part.partition(" ")
                # "on 3 May 2020" is as much a date without its first word.
                if self._is_moment(part, declared) and not (first.isalpha() and self._is_moment(rest, declared)):
                    found.append(part)
                    start = end - 1
                    break
            start += 1
        if len(set(found)) > 1:
            return Narrowed("", f"holds several {declared.type}s, so it needs a pattern")
        return self._checked(found[0] if found else text, declared)

    def _is_moment(self, text: str, declared: Declaration) -> bool:
        layout = date_format(shape_of(text), lambda: self._context.language, declared=True)
        return layout is not None and layout.type == declared.type


def _matched(wanted: re.Pattern[str], text: str) -> tuple[str, str]:
    """The pattern's first group, or else all that it matches; and the unit that goes with that in the text."""
    match = wanted.search(text)
    if not match:
        return "", ""
    group = next((number for number, part in enumerate(match.groups(), 1) if part is not None), 0)
    later = (amount for amount in amounts_in(text) if amount.end > match.start(group))
    return match[group].strip(), next(
        (amount.measure for amount in later if amount.measure or not amount.is_joined), ""
    )


def _stated_unit(label: str) -> str:
    """The unit and scale of `Weight, kg` or `Sales (million USD)`, as they would follow a number."""
    unit, scale = stated_measure(label) or (None, None)
    scales = spec.load("units.json")["scales"]
    word = next((word for word, size in scales.items() if size == scale), "")
    return "" if unit == label else f"{word} {unit or ''}".strip()
