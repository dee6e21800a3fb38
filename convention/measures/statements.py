"""What a header, a label or a line says that figures are in: `Yield (kg)`, `in millions, except per share data`."""

from collections.abc import Sequence
from functools import lru_cache

from ...support.patterns import pattern
from ...support.phrases import mentions
from .brackets import BRACKETED, OPENING, bracketed_statements
from .model import Statement, broad_kinds
from .symbols import NO_MEASURE, Measure
from .unbracketed import unbracketed_statements
from .units import factors

_SPACE_IN_UNIT = pattern(r" (?:(?=[²³⁻])|(?<=[$€£] )(?=/ ?[a-z])|(?<=[$€£] / )(?=[a-z]))")  # `m ²`, `€ / m`
_TIMES_POWER = pattern(r"\w ?[×x·] ?10[\^¹²³⁴-⁹]")
# `Height (cm) ≥ 180` counts those who are so tall.
_THRESHOLD = pattern(r"\) ?[<>≤≥]=? ?\d[\d.,]*+(?:,? \w ?\(%\))?$")
LONGEST = 400


@lru_cache(maxsize=8192)
def statements_in(text: str, language: str | None = None) -> tuple[Statement, ...]:
    """What a header, label or caption states."""
    text = _SPACE_IN_UNIT.sub("", text[-LONGEST:].strip())
    found, outside = [], text
    if OPENING.search(text):
        found = list(bracketed_statements(text, language, is_prose=False))
        outside = BRACKETED.sub(
            lambda match: match[0] if match[1][0].isdigit() and text[match.start() - 1] == "$" else " ", text
        ).strip()
    if outside and not any(each.measure.scale for each in found):
        own = [
            each._replace(is_doubtful=True) if each.may_be_amount else each
            for each in unbracketed_statements(outside, language)
        ]
        if own and found:  # `% (n)`, `Millions (USD)`
            is_physical = factors(found[0].measure.unit or "?")  # `Mn (mg/kg)` is manganese
            own = [
                each for each in own if each.is_about_scale and not (is_physical and each.is_doubtful and each.is_whole)
            ]
            if own and is_physical and _TIMES_POWER.search(outside):
                # To a physicist `D × 10⁶ (cm²/s)` is in millionths, and to others in millions.
                own, found = [Statement(text, NO_MEASURE, is_unclear=True)], []
            elif own and len(found) == 1 and own[0].measure.unit is None:
                own, found = [own[0]._replace(measure=Measure(found[0].measure.unit, own[0].measure.scale))], []
        found += [each._replace(is_whole=False) for each in own] if outside != text else own
    if found and (mentions(text, "quantities.transforms") or _THRESHOLD.search(text)):
        kept = (each for each in found if each.is_about_scale or each.measure.unit == "%")
        return tuple(each._replace(is_unclear=each.is_about_scale) for each in kept)
    if any(each.measure.scale for each in found):
        topics = broad_kinds(outside)
        return tuple(each._replace(topics=topics, text=text, subject=each.subject or outside) for each in found)
    return tuple(each._replace(subject=outside) if each.is_bracketed else each for each in found)


def stated_measure(text: str, language: str | None = None) -> Measure | None:
    """The measure that a header or caption plainly gives."""
    for statement in reversed(statements_in(text, language)):
        if not (statement.is_unclear or statement.is_secondary or (statement.is_doubtful and statement.is_whole)):
            return statement.measure
    return None


def header_measure(path: Sequence[str]) -> Measure:
    """The unit and the scale that a column's headers state, the lowest header first."""
    unit = scale = None
    for measure in filter(None, map(stated_measure, reversed(path))):
        if unit and measure.unit not in (None, unit):
            break
        unit, scale = unit or measure.unit, scale or (measure.scale if unit != "%" else None)
    return Measure(unit, scale)
