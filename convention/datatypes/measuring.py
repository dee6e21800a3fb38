"""Giving a table's numbers their units and scales."""

from collections.abc import Sequence
from decimal import Decimal
from itertools import chain, islice
from typing import cast

from ...page.rich import printed
from ...support.phrases import mentions
from ..measures.figures import NumberColumn, Printed
from ..measures.model import Statement
from ..measures.resolution import Resolver
from ..measures.rows import Rows, WordColumn
from ..measures.statements import statements_in
from ..measures.surroundings import Surroundings
from ..measures.symbols import Measure
from ..model.diagnostics import Diagnostic, Remedy, quoted
from .footnoted_scales import place_footnoted_scales
from .measured_column import give_measures
from .raw import Context, ParsedColumn, RawColumn, column_names
from .recognition import YEARS, is_number
from .second_numbers import name_second_numbers

_MOST_NAMED = 12
_YEAR_FORMS = {Printed(digits=4)}


def measure_columns(
    raws: Sequence[RawColumn], parsed: Sequence[ParsedColumn], context: Context, surroundings: Surroundings
) -> list[Diagnostic]:
    """Returns a warning for each statement whose scale may or may not apply."""
    if not any(each.printed for each in parsed):
        return []
    language = context.locale or context.stated_language
    unplaced = place_footnoted_scales(raws, parsed, context.legend, surroundings, language)
    columns = [_number_column(raw, parsed[at], at) for at, raw in enumerate(raws) if parsed[at].printed]
    is_open = any(None in column.declared for column in columns)
    has_labels = is_open or any(form.second_follows for column in columns for form in column.forms)
    # What a nested table says of its own figures is no label of its row.
    nested = {at for at, raw in enumerate(raws) if raw.declaration and raw.declaration.type == "table"}
    labels = [at for at, each in enumerate(parsed) if has_labels and each.type == "string" and at not in nested]
    words = {at: _words(raws[at], parsed[at]) for at in labels}
    first = min((column.position for column in columns if not column.is_stub), default=0)
    if first and parsed[first].faults:
        surroundings.unit_rows = _rows_of_words(raws, parsed, first) | surroundings.unit_rows
    rows = Rows(words, columns, surroundings, language)
    rows.pass_on_to_parts(parsed[first].body.values + parsed[first].summary.values)
    corner = [header for raw in raws[:first] for header in raw.path]
    whole = surroundings.statements(corner, [*unplaced, *context.legend.unmarked_texts], language) if is_open else []
    whole = [statements for statements in whole if not _is_only_rounding(statements[0], parsed)]
    is_silent = not whole and not rows.state_anything and is_open
    if is_silent and not any(statements_in(text, language) for column in columns for text in column.path):
        # What is said of all tables is said of their money, and this one may hold something else.
        has_money = any(column.currency for column in columns)
        stated = [each._replace(is_unclear=each.is_unclear or not has_money) for each in surroundings.page_wide()]
        is_declared = all(column.is_strict for column in columns)
        whole += [stated] if stated and not (is_declared and stated[0].is_unclear) else []
    resolver = Resolver(columns, rows, whole, surroundings, language)
    unclear: dict[str, list[int]] = {}
    for column, outcome in zip(columns, resolver.measures(), strict=True):
        at = column.position
        usual = resolver.bare(column) if column.prints_measures else None
        for text in give_measures(raws[at], parsed[at], column, outcome, usual):
            unclear.setdefault(text, []).append(at)
        name_second_numbers(raws[at], parsed[at], column, rows, context.legend)
    return [_warning(text, positions, raws) for text, positions in unclear.items()]


def _is_only_rounding(statement: Statement, parsed: Sequence[ParsedColumn]) -> bool:
    """`Rounded to the nearest thousand` states no scale for figures that print their zeros."""
    if not (statement.is_unclear and mentions(statement.text, "scales.rounding")):
        return False
    columns = ([value for value in each.body.values if isinstance(value, int | Decimal)] for each in parsed)
    return any(any(numbers) and all(number == int(number) // 100 * 100 for number in numbers) for numbers in columns)


def _rows_of_words(raws: Sequence[RawColumn], parsed: Sequence[ParsedColumn], first: int) -> dict[int, Sequence[str]]:
    """Rows with no label and words over the figures, which may name a unit that we do not know."""
    found: dict[int, Sequence[str]] = {}
    for row in parsed[first].faults:
        is_unlabelled = not raws[first - 1].body.rich[row] and not is_number(raws[first].body.rich[row])
        if is_unlabelled and all(each.body.values[row] is None for each in parsed if each.printed):
            found[row] = [printed(raw.body.rich[row]) for raw in raws]
    return found


def _words(raw: RawColumn, parsed: ParsedColumn) -> WordColumn:
    values = cast("list[str | None]", parsed.body.values + parsed.summary.values)
    return raw.path[-1] if raw.path else "", [value or "" for value in values]


def _number_column(raw: RawColumn, parsed: ParsedColumn, position: int) -> NumberColumn:
    def cells(most: int | None) -> list[Printed | None]:
        found = [*islice(chain(*(map(by_key.get, keys) for keys, by_key in parsed.printed)), most)]
        for row in filter(len(found).__gt__, parsed.faults):
            found[row] = None
        for row, (unit, scale) in raw.measures.items():
            if row < len(found) and (cell := found[row]):
                found[row] = cell._replace(unit=cell.unit if unit is None else unit, scale=scale or cell.scale)
        return found

    forms = {form for _, by_key in parsed.printed for form in by_key.values()}
    column = NumberColumn(raw.path, position, forms, cells, is_stub=raw.stub, given_scale=raw.scale)
    column.header_notes, column.texts = raw.header_notes, (raw.body.rich, raw.summary.rich)
    column.has_signs_apart = raw.has_signs_apart
    if raw.measures:
        column.has_tagged_scale = any((scale or 1) > 1 for _, scale in raw.measures.values())
        column.forms = {cell for cell in column.cells if cell}
    if declared := raw.declaration:
        measures = {(form.unit, form.scale) for form in column.forms if form}
        takes_unit = declared.is_by_comment and not declared.unit and len(measures) == 1 and any(*measures)
        column.declared = Measure(declared.unit, declared.scale)
        column.is_strict = not (declared.is_option or takes_unit)
    if forms == _YEAR_FORMS and not any(separator in raw.body.joined for separator in ",. '"):
        column.holds_years = all(value is None or value in YEARS for value in parsed.body.values)
    return column


def _warning(text: str, positions: list[int], raws: Sequence[RawColumn]) -> Diagnostic:
    names = [*map(column_names(raws).__getitem__, positions)]
    listed = ", ".join(map(quoted, names[:_MOST_NAMED])) + " and others" * (len(names) > _MOST_NAMED)
    cause = f"some values under {listed} have no unit or scale, since {quoted(text)} may or may not be for them"
    return Diagnostic("unclear-measure", cause, remedy=Remedy(("scales",), "to settle it"), column=positions[0])
