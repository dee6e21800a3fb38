"""Making one column of many tables agree in type, unit and scale.

What cannot be converted, such as dollars and euros, or numbers and words, is kept apart, so that no column ever
holds two kinds of value. Everything is decided from the columns' few shapes, so their values need not be in memory.
"""

from collections.abc import Callable, Iterator
from copy import copy
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from ..measures.names import bare_name, measure_text
from ..measures.statements import header_measure
from ..measures.symbols import NO_MEASURE, Measure
from ..measures.units import conversion, terminates
from ..model.diagnostics import Remedy
from ..model.table import NUMBER_PARTS, NUMBERS, Annotation, Cells, Column, Type
from ..notes.legend import MISSING_SIGNS
from .convert import converted, measured_by_value

_NOTATIONS = {"decimal_mark": "decimal marks", "day_first": "orders of day and month"}


class Shape(NamedTuple):
    """All that decides how a column merges. `stated` is the measure that its headers state."""

    type: Type
    measure: Measure
    stated: Measure
    measure_in_doubt: bool
    has_own_measures: bool
    has_zone: bool
    is_blank: bool


def shape_of(column: Column) -> Shape:
    return Shape(
        column.type,
        Measure(column.unit, column.scale),
        header_measure(column.path),
        column.measure_in_doubt,
        column.has_own_measures,
        column.type in ("time", "datetime") and any(getattr(value, "tzinfo", None) for value in column.body.values),
        _is_blank(column),
    )


def _is_blank(column: Column) -> bool:
    """Whether the column has no value and no range, and so no type or unit to speak of."""
    return (
        column.type != "table"
        and all(value is None or value in MISSING_SIGNS for value in column.body.values)
        and not any(map(_holds_numbers, column.body.annotations.values()))
    )


def _holds_numbers(annotation: Annotation) -> bool:
    return any(getattr(annotation, part) is not None for part in NUMBER_PARTS)


def without_cells(column: Column) -> Column:
    empty = copy(column)
    empty.body, empty.summary = Cells(), Cells()
    return empty


@dataclass
class MergedColumn:
    """A column with no cells yet, and how to adapt a column of each shape that goes into it."""

    head: Column
    adapters: dict[Shape, Callable[[Column], Column]]


@dataclass
class _Seen:
    """The columns of one shape: the first of them, where it is from, and what they all say."""

    first: Column
    source: str
    marks: dict[str, None]
    notes: dict[str, None]
    declared: bool = True


class Reconciler:
    """Is shown one column of every table, and then says which merged columns they make."""

    def __init__(self) -> None:
        self._seen: dict[Shape, _Seen] = {}
        self._notations: dict[str, dict[object, str]] = {notation: {} for notation in _NOTATIONS}

    def add(self, column: Column, shape: Shape, source: str) -> None:
        if (seen := self._seen.get(shape)) is None:
            seen = self._seen[shape] = _Seen(without_cells(column), source, {}, {})
        seen.declared &= column.declared
        if column.marks or column.notes:
            seen.marks |= dict.fromkeys(column.marks)
            seen.notes |= dict.fromkeys(column.notes)
        for notation, sources in self._notations.items():
            if (used := getattr(column, notation)) is not None:
                sources.setdefault(used, source)

    def merged(self, warnings: list[str]) -> list[MergedColumn]:
        """One column, or one for each kind of value."""
        name = next(iter(self._seen.values())).first.name
        filled = [shape for shape in self._seen if not shape.is_blank] or [*self._seen]
        blank = [shape for shape in self._seen if shape not in filled]
        kinds = _kinds(filled)
        if len(kinds) == 2 and _are_codes(filled):
            place = next(self._seen[shape].source for shape in filled if shape.type == "string")
            warnings.append(f"column {name!r} is kept as text, as it is in {place}")
            columns = [self._as_text(filled)]
        else:
            # A blank column of numbers may still have a summary, in a unit of its own.
            kinds[0] += [shape for shape in blank if shape.type in NUMBERS and _are_alike(kinds[0][0], shape)]
            columns = [*map(self._in_one_measure, kinds)]
        for shape in blank:
            columns[0].adapters.setdefault(shape, partial(_blank_like, columns[0].head))
        for column in columns:
            self._describe(column)
        if len(columns) > 1:
            for column in columns:
                column.head.name = _name_apart(column.head)
                column.head.path = [column.head.name]
            places = (
                f"{c.head.name!r} from {self._seen[kind[0]].source}" for c, kind in zip(columns, kinds, strict=True)
            )
            warnings.append(f"column {name!r} differs in type or unit, so it is split: {', '.join(places)}")
        warnings += self._notation_warnings(name)
        return columns

    def _as_text(self, shapes: list[Shape]) -> MergedColumn:
        head = copy(self._seen[shapes[0]].first)
        head.type = "string"
        return MergedColumn(head, dict.fromkeys(shapes, _codes_as_text))

    def _in_one_measure(self, shapes: list[Shape]) -> MergedColumn:
        adapt: Callable[[Column], Column]
        if any(shape.has_own_measures for shape in shapes):
            head, adapt = measured_by_value(self._seen[shapes[0]].first), measured_by_value
            head.measure_in_doubt = any(shape.measure_in_doubt for shape in shapes)
            if len({shape.stated for shape in shapes}) > 1:  # grams must not stand under `Mass (kg)`
                head.name = bare_name(head)
        else:
            target = _common_measure([*dict.fromkeys(shape.measure for shape in shapes)])
            # A column that needs no conversion lends its name.
            head = copy(self._seen[next(shape for shape in shapes if shape.measure == target)].first)
            adapt = partial(_converted, target)
            if any(shape.measure != target for shape in shapes):
                head.type = "float"
        if len({shape.type for shape in shapes}) > 1:
            head.type = "float"
        return MergedColumn(head, dict.fromkeys(shapes, adapt))

    def _describe(self, column: MergedColumn) -> None:
        seen = [self._seen[shape] for shape in column.adapters]
        filled = [self._seen[shape] for shape in column.adapters if not shape.is_blank]
        column.head.declared = all(each.declared for each in filled or seen)
        column.head.marks = tuple(dict.fromkeys(mark for each in seen for mark in each.marks))
        column.head.notes = tuple(dict.fromkeys(note for each in seen for note in each.notes))

    def _notation_warnings(self, name: str) -> Iterator[str]:
        """Pages of one site seldom differ in how they write numbers and dates, so one may have been misread."""
        for notation, sources in self._notations.items():
            if len(sources) > 1:
                one, other, *_ = sources.values()
                remedy = Remedy(("locale",), "if they write alike").worded()
                advice = f"; {remedy}" if remedy else ""
                yield f"column {name!r} is read with different {_NOTATIONS[notation]} in {one} and {other}{advice}"


def _kinds(shapes: list[Shape]) -> list[list[Shape]]:
    kinds: list[list[Shape]] = []
    for shape in shapes:
        kind = next((kind for kind in kinds if _are_alike(kind[0], shape)), None)
        if kind is None:
            kinds.append(kind := [])
        kind.append(shape)
    return kinds


def _are_alike(one: Shape, other: Shape) -> bool:
    if one.type in NUMBERS and other.type in NUMBERS:
        if one.has_own_measures or other.has_own_measures:
            return True
        if one.measure_in_doubt or other.measure_in_doubt:  # converting would take a missing scale for 1
            return (one.measure, one.measure_in_doubt) == (other.measure, other.measure_in_doubt)
        return conversion(one.measure.unit, other.measure.unit) is not None
    # Text under `Price (USD)` must not join text under `Price (EUR)`, though neither column has a unit.
    return all(getattr(one, name) == getattr(other, name) for name in ("type", "has_zone", "stated", "measure"))


def _are_codes(shapes: list[Shape]) -> bool:
    """Bare integers beside strings are codes that happened to look like numbers on some pages: 10115 and 01067."""
    return (
        {shape.type for shape in shapes} == {"integer", "string"}
        and all(shape.measure == NO_MEASURE and not shape.has_own_measures for shape in shapes)
        and len({shape.stated for shape in shapes}) == 1
    )


def _common_measure(measures: list[Measure]) -> Measure:
    """The first that all convert to exactly: minutes, rather than thirds of hours."""

    def is_exact(target: Measure) -> bool:
        ways = (conversion(unit, target.unit, scale or 1, target.scale or 1) for unit, scale in measures)
        return all(way and terminates(way.factor) for way in ways)

    return measures[0] if len(measures) == 1 else next(filter(is_exact, measures), measures[0])


def _name_apart(column: Column) -> str:
    if column.measure_in_doubt:
        return f"{column.name} (as printed)"
    if measure := measure_text(column.unit, column.scale):
        return f"{bare_name(column)} ({measure})"
    return f"{column.name} ({'text' if column.type == 'string' else column.type})"


def _converted(target: Measure, column: Column) -> Column:
    result = converted(column, *target)
    assert result is not None, "only columns that convert are alike"
    return result


def _codes_as_text(column: Column) -> Column:
    if column.type == "string":
        return column
    return Column(column.path, "string", _printed(column.body), _printed(column.summary))


def _printed(cells: Cells) -> Cells:
    text = Cells([None if value is None else str(value) for value in cells.values])
    for row, note in cells.annotations.items():
        if note.qualifier or note.unit or note.precision or cells.values[row] is None or _holds_numbers(note):
            text.values[row] = note.text
        text.annotations[row] = Annotation(note.text, note.marks, note.notes, links=note.links, spanned=note.spanned)
    return text


def _blank_like(head: Column, column: Column) -> Column:
    if head.type == column.type == "string":
        return column
    signs = {row: Annotation(str(sign)) for row, sign in enumerate(column.body.values) if sign}
    body = Cells([None] * len(column.body.values), signs | column.body.annotations)
    return Column(head.path, head.type, body, _printed(column.summary))
