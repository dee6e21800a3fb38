"""What a `col` says of its column, and a cell of its value."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

from ... import spec
from ..datatypes.declarations import PREFIX
from ..datatypes.strays import stands_for_value
from ..measures.footnotes import footnoted_scales
from ..measures.labels import label_statements
from ..measures.model import Statement
from ..measures.prose import statements_in_prose
from ..measures.statements import statements_in
from ..measures.unit_columns import unit_column, without_dittos
from ..measures.units import declared_symbol
from ..model.table import NUMBERS, Annotation, Column, Table, Value
from .escaping import escape


def is_numeric(column: Column) -> bool:
    return column.type in NUMBERS


def value_class(column: Column) -> str:
    """The class by which a column's values and its header are aligned."""
    return "" if column.stub or column.type in ("string", "table") else "number" if is_numeric(column) else "moment"


def _unit_class(unit: str | None) -> str | None:
    """The convention's name for a unit, if it has one."""
    if not unit or " " in unit:
        return None
    name = next((name for name, symbol in spec.load("units.json")["names"].items() if symbol == unit), unit)
    return name if declared_symbol(name) == unit else None


def table_statements(table: Table, language: str | None) -> list[Statement]:
    """All that the table's own words say about units and scales, beyond the headers of its numbers."""
    return list(_table_statements(table, language))


def _table_statements(table: Table, language: str | None) -> Iterator[Statement]:
    yield from statements_in(table.caption or "", language)
    for note in table.notes:
        yield from footnoted_scales([note.text], language) if note.mark else statements_in_prose(note.text, language)
    labels = [label for group in set(table.groups) for label in group]
    first = next((x for x, column in enumerate(table.columns) if is_numeric(column) and not column.stub), None)
    leading = []
    for x, column in enumerate(table.columns):
        if (not is_numeric(column) and (first is None or x < first)) or column.stub:
            yield from (each for header in column.path for each in statements_in(header, language))
        if column.type == "string":
            texts: list[Any] = column.body.values + column.summary.values
            texts = [text or "" for text in texts] if None in texts else texts
            for found in unit_column(column.path[-1] if column.path else "", without_dittos(texts), language).values():
                yield from found
            leading += [texts] if first is None or x < first else []
    # A row's label is read as one text, whatever columns it takes.
    labels += chain(*leading, map(" ".join, zip(*leading, strict=True)) if len(leading) > 1 else ())
    for found in label_statements(labels, language).values():
        yield from found


def col_attributes(
    column: Column, statements: Iterable[Statement] = (), language: str | None = None, *, keeps_integers: bool = False
) -> str:
    """`class="datatype-float" data-unit="ft"`, and the like.

    A unit or scale that its headers or the table's `statements` suggest, but the column lacks, is denied. A unit as
    the datatype makes floats of whole numbers, unless it `keeps_integers`.
    """
    if not is_numeric(column):
        return f'class="{PREFIX}{"stub" if column.stub and column.type == "string" else column.type}"'
    suggested = [*statements, *(each for header in column.path for each in statements_in(header, language))]
    suggested += [each for note in column.notes for each in statements_in_prose(note, language)]
    unit_class = None if keeps_integers and column.type == "integer" else _unit_class(column.unit)
    attributes = f'class="{PREFIX}{escape(unit_class or column.type)}"'
    if not unit_class and (column.unit or any(each.measure.unit for each in suggested)):
        attributes += f' data-unit="{escape(column.unit or "")}"'
    if column.scale or any(each.measure.scale or each.is_unclear for each in suggested):
        attributes += f' data-scale="{column.scale or 1}"'
    return attributes


def cell_attributes(column: Column, value: Value, annotation: Annotation) -> tuple[str, str]:
    """The class and the other attributes by which a cell declares that it is unlike its column."""
    own_class = (
        f"{PREFIX}string" if column.type not in ("string", "table") and stands_for_value(value, annotation) else ""
    )
    attributes = "" if annotation.unit is None else f' data-unit="{escape(annotation.unit)}"'
    return own_class, attributes + ("" if annotation.scale is None else f' data-scale="{annotation.scale}"')
