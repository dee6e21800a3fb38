"""Every datatype, by name."""

from functools import lru_cache
from typing import Any

from ..model.table import Cells, Column
from .base import DATATYPES as DATATYPES
from .base import Datatype

# Importing a module registers its datatypes, and an undeclared column is tried as each in this order.
from . import numbers, dates, strings, nested  # isort: skip  # noqa: F401


@lru_cache(maxsize=256)
def datatype_of_values(classes: frozenset[type]) -> Datatype | None:
    """The narrowest datatype whose values may be of all these classes."""
    fitting = [each for each in DATATYPES.values() if all(issubclass(kind, each.value_classes) for kind in classes)]
    if not classes or not fitting:
        return None
    # A datetime is also a date, and whole numbers are also floats.
    return min(fitting, key=lambda each: (len(each.value_classes), -len(each.value_classes[0].__mro__)))


def stored_values(column: Column, cells: Cells) -> list[Any]:
    """The values of a column's body or summary as its datatype stores them. A summary's words stay as they are."""
    datatype = DATATYPES[column.type]
    if column.type == "string" or (datatype.storage != "string" and type(datatype).stored is Datatype.stored):
        return cells.values
    return [value if value is None or type(value) is str else datatype.stored(value) for value in cells.values]
