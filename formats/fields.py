"""A column of a flat table, and the narrowest machine type that holds all of it exactly."""

from datetime import UTC, timezone
from decimal import Decimal
from functools import cached_property
from itertools import islice
from typing import Any, Literal, TypeAlias

from ..convention.model.table import NUMBERS, Table, fits_float
from .json import describe_notes

FieldType: TypeAlias = Literal["integer", "float", "string", "date", "time", "datetime", "boolean"]
# `decimal` is for numbers that 64 bits do not hold, `instant` for datetimes with a zone, and `string` for the rest.
Storage: TypeAlias = Literal["int64", "float64", "decimal", "string", "date", "time", "datetime", "instant", "boolean"]

# Every number of this many digits survives a float.
FLOAT_DIGITS = 15


class Field:
    """`facts` describe the table's column behind the field; a companion's say whose it is."""

    def __init__(self, name: str, type: FieldType, values: list[Any], facts: dict[str, Any] | None = None) -> None:
        self.name, self.type, self.values, self.facts = name, type, values, facts or {}

    @cached_property
    def present(self) -> list[Any]:
        return [value for value in self.values if value is not None]

    @cached_property
    def texts(self) -> list[str]:
        """Each value as text, with all its digits or in ISO 8601; empty for a null."""
        if self.type == "string":
            return [value or "" for value in self.values]
        if self.type == "boolean":
            return ["true" if value else "false" for value in self.values]
        if self.type in NUMBERS:
            return ["" if value is None else str(value) for value in self.values]
        return ["" if value is None else value.isoformat() for value in self.values]

    @cached_property
    def is_short(self) -> bool:
        """Whether the numbers are plainly within a float's digits and range, which spares checking each."""
        return max(map(len, self.texts), default=0) <= FLOAT_DIGITS and "E" not in "".join(self.texts)

    @cached_property
    def storage(self) -> Storage:
        if self.type == "integer":
            fits = min(self.present, default=0) >= -(2**63) and max(self.present, default=0) < 2**63
            return "int64" if fits else "decimal"
        if self.type == "float":
            return "float64" if self.is_short or all(map(fits_float, map(Decimal, self.present))) else "decimal"
        if self.type in ("time", "datetime") and (zoned := sum(value.tzinfo is not None for value in self.present)):
            return "instant" if self.type == "datetime" and zoned == len(self.present) else "string"
        return self.type

    def stored(self, storage: Storage) -> list[Any]:
        """The values as the Python objects that go with `storage`."""
        if storage == "float64":
            return [float(text) if text else None for text in self.texts]
        if storage == "decimal":
            return [Decimal(text) if text else None for text in self.texts]
        if storage == "string" and self.type != "string":
            return [text or None for text in self.texts]
        return self.values

    def deciding_values(self) -> list[Any]:
        """A few of the values, which need the same storage, decimal size and zone as all of them."""
        present = self.present
        if self.type in ("time", "datetime"):
            return [*{value.utcoffset(): value for value in present}.values()]
        if self.type not in NUMBERS or not present:
            return []
        few = [min(present), max(present)]
        if self.type == "float" and self.is_short:
            few.append(Decimal(max(filter(None, self.texts), key=lambda text: len(text.partition(".")[2]))))
        elif self.type == "float":
            few.append(min(map(Decimal, present), key=lambda number: int(number.as_tuple().exponent)))
        if not self.is_short:
            few += islice((number for number in present if not fits_float(Decimal(number))), 1)
        return few

    def decimal_size(self) -> tuple[int, int]:
        """The digits in all, and those after the point, of a fixed-point type that holds every number."""
        numbers = [*map(Decimal, self.present)]
        places = max(0, *(-int(number.as_tuple().exponent) for number in numbers))
        return max(1, *(number.adjusted() + 1 for number in numbers)) + places, places

    def zone(self) -> timezone:
        """The offset that the instants share, or else UTC."""
        offsets = {value.utcoffset() for value in self.present}
        return timezone(offsets.pop()) if len(offsets) == 1 else UTC


def table_facts(table: Table) -> dict[str, Any]:
    """What a format with room for metadata keeps beside the rows."""
    facts = {"source": table.source, "index": table.index, "caption": table.caption, "notes": describe_notes(table)}
    facts["title"] = table.title if table.title != table.caption else None
    return {key: value for key, value in facts.items() if value or key == "index"}
