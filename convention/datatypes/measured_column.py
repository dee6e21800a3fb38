"""A unit and scale belong to a column if they are true of all its values, and otherwise to each value."""

from collections import Counter
from decimal import Decimal
from functools import reduce

from ..measures.cells import convert_cell
from ..measures.figures import NumberColumn
from ..measures.names import measure_text
from ..measures.resolution import Outcome
from ..measures.scales import Unclear
from ..measures.symbols import NO_MEASURE, Measure
from ..measures.units import Conversion, conversion, currency_codes, is_currency, narrower_currency
from ..model.diagnostics import quoted
from .raw import ParsedColumn, RawColumn

_MOST_NAMED = 8


def give_measures(
    raw: RawColumn,
    parsed: ParsedColumn,
    column: NumberColumn,
    outcome: Outcome | list[Outcome | None],
    usual: Outcome | None,
) -> set[str]:
    """`usual` is the measure of a bare number, where some cells print their own. Returns the unclear statements."""
    parsed.evidence += [f"a unit or scale comes from {quoted(text)}" for text in column.sources]
    if isinstance(outcome, Measure):
        is_other = isinstance(usual, Measure) and not _is_same(outcome, usual)
        if isinstance(usual, Measure) and not (usual.scale or column.is_strict):
            is_other = not _is_same(Measure(outcome.unit), usual)  # `$5 million` throughout is 5, in millions
        if not (is_other and isinstance(usual, Measure) and (column.is_strict or _conversion(outcome, usual))):
            parsed.unit, parsed.scale = outcome
            return set()
    outcomes = outcome if isinstance(outcome, list) else [cell and outcome for cell in column.cells]
    unclear = {each.text for each in set(outcomes) if isinstance(each, Unclear)}
    measures = _with_one_name_for_money([NO_MEASURE if isinstance(each, Unclear) else each for each in outcomes])
    rows = {row: measure for row, measure in enumerate(measures) if measure}
    targets = [usual] if isinstance(usual, Measure) else []
    if column.is_strict and targets:
        _refuse_other_units(raw, parsed, column, rows, targets[0])
    in_body = Counter(measure for row, measure in rows.items() if row < len(parsed.body.values))
    targets += [measure for measure, _ in (in_body or Counter(rows.values())).most_common(1)]
    parsed.measure_in_doubt = bool(unclear)
    if unclear or not any(_give_to_column(raw, parsed, column, rows, target) for target in targets):
        _give_to_values(raw, parsed, rows)
    parsed.evidence += [f"{quoted(text)} may or may not give some values their scale" for text in sorted(unclear)]
    return unclear


def _is_same(one: Measure, other: Measure) -> bool:
    """`$` is the same as `USD`, but says less."""
    if one.scale != other.scale or one.unit == other.unit:
        return one == other
    return currency_codes(one.unit or "") >= currency_codes(other.unit or "") > frozenset()


def _conversion(one: Measure, other: Measure) -> Conversion | None:
    return conversion(one.unit, other.unit, one.scale or 1, other.scale or 1) if one.unit and other.unit else None


def _with_one_name_for_money(measures: list[Measure | None]) -> list[Measure | None]:
    """`$` beside `USD` is USD, unless `MXN` is there too."""
    units = {each.unit for each in set(measures) if each and each.unit and is_currency(each.unit)}
    if len(units) < 2:
        return measures
    narrowest = reduce(narrower_currency, sorted(units))
    if not all(currency_codes(unit) >= currency_codes(narrowest) for unit in units):
        return measures
    return [each._replace(unit=narrowest) if each and each.unit in units else each for each in measures]


def _prints_other(raw: RawColumn, column: NumberColumn, row: int, target: Measure) -> bool:
    """Whether it is the cell's own text that sets it apart: `500 g` among kilograms."""
    cell = column.cells[row]
    if cell is None or row in raw.measures:
        return False
    return bool(cell.scale or (cell.unit and not _is_same(Measure(cell.unit), Measure(target.unit))))


def _refuse_other_units(
    raw: RawColumn, parsed: ParsedColumn, column: NumberColumn, rows: dict[int, Measure], target: Measure
) -> None:
    others = {
        measure for measure in set(rows.values()) if not _is_same(measure, target) and not _conversion(measure, target)
    }
    for row in [row for row, measure in rows.items() if measure in others and row < len(parsed.body.values)]:
        if _prints_other(raw, column, row, target) and rows[row].unit:
            unit = rows.pop(row).unit
            has_none = "has a unit, but its column has none"
            parsed.faults[row] = f"is in {unit}, which does not convert to {target.unit}" if target.unit else has_none


def _give_to_column(
    raw: RawColumn, parsed: ParsedColumn, column: NumberColumn, rows: dict[int, Measure], target: Measure
) -> bool:
    """False if some value cannot be brought to `target`. A summary keeps its printed number, and names its measure."""
    height = len(parsed.body.values)
    others = {measure for measure in set(rows.values()) if not _is_same(measure, target)}
    differing = [(row, measure) for row, measure in rows.items() if measure in others]
    if not all(row >= height or _prints_other(raw, column, row, target) for row, _ in differing):
        return False
    if not column.is_strict and others and _may_be_misread({each.unit for each in (target, *others)}):
        return False
    ways = {measure: _conversion(measure, target) for measure in others}
    for row, measure in differing:
        if row < height and not ways[measure]:
            return False
        is_harmless = ways[measure] or (measure == NO_MEASURE and not target.scale)
        if row >= height and not (column.is_strict or is_harmless):
            return False
    parsed.unit, parsed.scale = target
    for row, measure in differing:
        annotation = parsed.annotation(raw, row)
        if row >= height:
            annotation.unit = measure.unit or ("" if target.unit else None)
            annotation.scale = measure.scale or (1 if target.scale else None)
        elif way := ways[measure]:
            convert_cell(parsed.body, row, way)
    if differing and differing[0][0] < height and parsed.type == "integer":
        parsed.type = "float"
        parsed.body.values = [Decimal(value) if type(value) is int else value for value in parsed.body.values]
    return True


def _may_be_misread(units: set[str | None]) -> bool:
    """Unless it is declared, a `ton` may be a short or a long one. Beside `km`, `nm` are nautical miles."""
    return "ton" in units or ("nm" in units and not units.isdisjoint(("km", "mi")))


def _give_to_values(raw: RawColumn, parsed: ParsedColumn, rows: dict[int, Measure]) -> None:
    for row, measure in rows.items():
        if measure != NO_MEASURE:
            annotation = parsed.annotation(raw, row)
            annotation.unit, annotation.scale = measure
    if stated := [measure_text(*each) for each in dict.fromkeys(rows.values()) if each != NO_MEASURE]:
        parsed.evidence.append(f"each value has its own measure: {', '.join(stated[:_MOST_NAMED])}")
