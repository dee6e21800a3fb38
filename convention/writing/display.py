"""What a source or a user says about the look of a table, which a Table itself does not hold."""

from dataclasses import dataclass, field, fields
from typing import NamedTuple

from ..model.table import Cells, Column, Table


class Typed(NamedTuple):
    """A column's rich texts as its source shows them, and the decimal mark that they have."""

    body: list[str]
    summary: list[str]
    mark: str
    may_round: bool


@dataclass(repr=False)
class DisplayedColumn(Column):
    """A CLDR `pattern` outranks the `typed` texts. The digits of a column that `holds_floats` were never chosen.

    A column whose type `is_inferred` may be declared by its unit alone, though its numbers are whole.
    """

    typed: Typed | None = None
    pattern: str | None = None
    holds_floats: bool = False
    is_inferred: bool = False

    def typed_texts(self, cells: Cells) -> list[str] | None:
        if self.typed is None or self.pattern:
            return None
        return self.typed.body if cells is self.body else self.typed.summary


@dataclass(repr=False)
class DisplayedTable(Table):
    """`summary_places` has, for each summary row, how many records stood above it."""

    summary_places: list[int] = field(default_factory=list)


class Shown(NamedTuple):
    """Cells' rich texts, and by row the exact value of each whose text does not give it."""

    texts: list[str]
    exact: dict[int, str]


def with_places(table: Table, places: list[int]) -> DisplayedTable:
    return DisplayedTable(**{each.name: getattr(table, each.name) for each in fields(Table)}, summary_places=places)


def keep_typed_texts(
    column: DisplayedColumn, body: list[str], summary: list[str], mark: str, *, may_round: bool
) -> None:
    """`mark` is the source's usual decimal mark."""
    if column.type != "table":
        column.typed = Typed(body, summary, column.decimal_mark or mark, may_round)


def displayed(column: Column) -> DisplayedColumn:
    """A copy that shares its cells."""
    result = object.__new__(DisplayedColumn)
    vars(result).update(vars(column))
    return result
