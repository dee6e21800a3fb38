"""What a `col` says of its column."""

from collections.abc import Iterable

from ... import spec
from ..datatypes.declarations import PREFIX
from ..measures.statements import header_measure, stated_measure
from ..measures.units import declared_symbol
from ..model.table import NUMBERS, Column
from .escaping import escape


def is_numeric(column: Column) -> bool:
    return column.type in NUMBERS


def _unit_class(unit: str | None) -> str | None:
    """The convention's name for a unit, if it has one."""
    if not unit or " " in unit:
        return None
    name = next((name for name, symbol in spec.load("units.json")["names"].items() if symbol == unit), unit)
    return name if declared_symbol(name) == unit else None


def col_attributes(column: Column, headings: Iterable[str] = ()) -> str:
    """`class="datatype-float" data-unit="ft"`, and the like.

    A unit or scale that the header or one of the table's `headings` suggests, but the column lacks, is denied.
    """
    if not is_numeric(column):
        return f'class="{PREFIX}{"stub" if column.stub and column.type == "string" else column.type}"'
    suggested = [header_measure(column.path), *filter(None, map(stated_measure, headings))]
    unit_class = _unit_class(column.unit)
    attributes = f'class="{PREFIX}{escape(unit_class or column.type)}"'
    if not unit_class and (column.unit or any(unit for unit, _ in suggested)):
        attributes += f' data-unit="{escape(column.unit or "")}"'
    if column.scale or any(scale for _, scale in suggested):
        attributes += f' data-scale="{column.scale or 1}"'
    return attributes
