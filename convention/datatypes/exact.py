"""Cells that state their exact value, in `<data value>` or `<time datetime>`. Their text is only a display."""

from copy import copy
from datetime import date, datetime, time
from decimal import Decimal
from typing import Any

from ...support.patterns import pattern
from ..measures.figures import Printed
from ..model.diagnostics import Diagnostic
from ..model.table import NUMBERS, Annotation
from .raw import Context, Declaration, ParsedColumn, RawColumn
from .registry import DATATYPES
from .strays import settle_strays

_NUMBER = pattern(r"[-+]?(?:\d{1,200}(?:\.\d{1,200})?|\.\d{1,200})(?:[eE][-+]?\d{1,2})?")


def read_exact(raw: RawColumn, context: Context) -> ParsedColumn | None:
    """None where the stated values are no numbers or dates, or are only the codes of words."""
    stated = _stated_values(raw)
    texts = raw.body.rich + raw.summary.rich
    shows_digits = any(character.isdigit() for row in raw.exact for character in texts[row])
    if stated is None or (stated.type in NUMBERS and not (raw.declaration or shows_digits)):
        return None
    shown = copy(raw)
    shown.declaration = raw.declaration or Declaration(stated.type, stated.type, is_option=True)
    parsed = DATATYPES[shown.declaration.type].read(shown, context)
    parsed = parsed or ParsedColumn(stated.type, [None] * len(raw.body.rich))
    forms = [by_key.get(key) for keys, by_key in parsed.printed for key in keys] or [None] * len(texts)
    for at, row in enumerate(raw.exact):
        value = stated.body.values[at]
        if at in stated.faults:
            continue
        cells, place = parsed.cell(row)
        display = None if parsed.faults.pop(row, None) and row < len(raw.body.rich) else cells.values[place]
        annotation = parsed.annotation(raw, row)
        if isinstance(value, int | Decimal):
            form = forms[row] or Printed()
            factor = next((f for f in _factors(form) if _rounds_to(value, display, f)), None) if parsed.printed else 1
            if factor is None:
                parsed.unmatched[row] = display
            value = value * 100 if factor == Decimal("0.01") else value
            forms[row] = form._replace(scale=None) if factor != 1 or not form.scale else form
        elif not _shows(display, annotation, value):
            parsed.diagnostics.append(_mismatch(raw, row))
        if not isinstance(value, int | Decimal):
            own = stated.body.annotations.get(at)
            annotation.precision = own.precision if own else None
        cells.values[place] = value
    if parsed.printed:
        parsed.printed = [([str(form) for form in forms], {str(form): form for form in forms if form})]
        _settle_type(raw, parsed)
    parsed.tolerates_typos = True
    settle_strays(raw, parsed, context)
    parsed.evidence.append("cells state their exact values")
    return parsed


def _stated_values(raw: RawColumn) -> ParsedColumn | None:
    """They are written as HTML writes numbers and dates."""
    values = list(raw.exact.values())
    declared = raw.declaration.type if raw.declaration else None
    if declared in (None, *NUMBERS) and all(map(_NUMBER.fullmatch, values)):
        return ParsedColumn("float", [*map(Decimal, values)])
    for name in [declared] if declared else DATATYPES:
        if name not in (*NUMBERS, "string", "table"):
            parsed = DATATYPES[name].read(RawColumn([], values, declaration=Declaration(name, name)), Context())
            if parsed and not parsed.faults:
                return parsed
    return None


def _factors(form: Printed) -> list[int | Decimal]:
    """By what a display may have been divided: `1.25M` shows 1250300, and `12%` may show 0.12."""
    return [*([form.scale] if form.scale else []), 1, *([Decimal("0.01")] if form.unit == "%" else [])]


def _rounds_to(value: int | Decimal, display: Any, factor: int | Decimal) -> bool:
    if not isinstance(display, int | Decimal):
        return True
    last_digit = Decimal(1).scaleb(int(Decimal(display).as_tuple().exponent))
    return abs(Decimal(value) / factor - display) < last_digit


def _shows(display: Any, annotation: Annotation, value: Any) -> bool:
    if not isinstance(display, date | time) or not isinstance(value, date | time):
        return display is None or display == value or isinstance(display, str)
    if isinstance(display, datetime | time) and isinstance(value, datetime | time):
        # A display is often in local time, and without seconds.
        shown, stated = (each.replace(second=0, microsecond=0, tzinfo=None) for each in (display, value))
        return bool(value.tzinfo) or shown == stated
    if not isinstance(display, date) or not isinstance(value, date):
        return False
    months = {"year": 12, "quarter": 3, "month": 1}.get(annotation.precision or "")
    if months is None:
        return display == value
    return 0 <= (value.year - display.year) * 12 + value.month - display.month < months


def _settle_type(raw: RawColumn, parsed: ParsedColumn) -> None:
    values = parsed.body.values
    are_whole = all(not isinstance(value, Decimal) or value.as_tuple().exponent == 0 for value in values)
    parsed.type = "integer" if are_whole and not (raw.declaration and raw.declaration.type == "float") else "float"
    cast = int if parsed.type == "integer" else Decimal
    values[:] = [cast(value) if isinstance(value, int | Decimal) else value for value in values]


def check_displays(raw: RawColumn, parsed: ParsedColumn) -> None:
    """Once scales are known: under `in millions`, the display 1.2 may show 1234567."""
    for row, display in parsed.unmatched.items():
        cells, place = parsed.cell(row)
        value, scale = cells.values[place], cells.annotations[place].scale or parsed.scale
        if isinstance(value, int | Decimal) and scale and _rounds_to(value, display, scale):
            parsed.type, cells.values[place] = "float", Decimal(value) / scale
            parsed.body.values = [Decimal(each) if type(each) is int else each for each in parsed.body.values]
        else:
            parsed.diagnostics.append(_mismatch(raw, row))


def _mismatch(raw: RawColumn, row: int) -> Diagnostic:
    text = (raw.body.rich + raw.summary.rich)[row]
    return Diagnostic(
        "display-mismatch", f"does not show the value that its cell states, {raw.exact[row]!r:.60}", text, row
    )
