"""The Table: what `extract`, `mine` and `find` return, and what every format writes."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence, ValuesView
from dataclasses import KW_ONLY, dataclass, field
from datetime import date, datetime, time
from decimal import Decimal
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, overload

from .diagnostics import Diagnostic, Problem

if TYPE_CHECKING:
    import pandas
    import polars
    import pyarrow

# The name of a datatype: integer, float, string, date, time, datetime or table.
Type: TypeAlias = str
# A float column holds Decimals, which keep the printed digits: 4.50 is not 4.5.
Value: TypeAlias = "int | Decimal | str | date | time | datetime | Table | None"
NUMBERS = ("integer", "float")
PATH_SEPARATOR = " / "
# The numbers that an annotation may hold. The first three are in the value's own measure.
MEASURED_PARTS = ("uncertainty", "low", "high")
NUMBER_PARTS = (*MEASURED_PARTS, "secondary", "numerator", "denominator")


@dataclass(slots=True, repr=False)
class Annotation:
    """What a cell holds beyond its value. A `misfit` broke its column's type, so its value is None.

    `unit` and `scale` outrank the column's. A `spanned` value repeats the cell on its left.
    """

    text: str
    marks: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    qualifier: str | None = None
    uncertainty: Decimal | None = None
    links: tuple[str, ...] = ()
    unit: str | None = None
    misfit: bool = False
    line: int | None = None  # only from `find`, whose values come from all over the page
    scale: int | None = None
    secondary: Decimal | None = None
    secondary_unit: str | None = None
    low: Decimal | None = None
    high: Decimal | None = None
    numerator: Decimal | None = None
    denominator: Decimal | None = None
    precision: Literal["month", "quarter", "year"] | None = None
    spanned: bool = False

    def __repr__(self) -> str:
        stated = ((name, getattr(self, name)) for name in self.__dataclass_fields__)
        shown = (f"{name}={value!r}" for name, value in stated if value not in (None, ()) and value is not False)
        return f"Annotation({', '.join(shown)})"


@dataclass(slots=True)
class Note:
    """A footnote. `kind` is date, source, description, legend or usage; `text` lacks the `mark` it began with."""

    kind: str
    text: str
    mark: str | None = None


@dataclass(slots=True)
class Cells:
    """A column's values from top to bottom, and the annotations of the few that have any, by row."""

    values: list[Value] = field(default_factory=list)
    annotations: dict[int, Annotation] = field(default_factory=dict)


@dataclass(repr=False)
class Column(Sequence[Any]):
    """A column, and the sequence of its records' values.

    `body` has a value per record and `summary` one per summary row. `marks` and `notes` are its headers'. `evidence`
    says why it has its type and unit.
    """

    path: list[str]
    type: Type = "string"
    body: Cells = field(default_factory=Cells)
    summary: Cells = field(default_factory=Cells)
    _: KW_ONLY
    name: str = ""
    unit: str | None = None
    scale: int | None = None
    stub: bool = False
    declared: bool = False
    marks: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    # A caption's unit or scale may be this column's too, so converting its values would be a guess.
    measure_in_doubt: bool = field(default=False, compare=False)
    # Its values have been multiplied by their scale, which its headers may still state.
    is_rescaled: bool = field(default=False, compare=False)
    evidence: list[str] = field(default_factory=list, compare=False)
    # Why cells that look like another type are strings.
    kept_as_text: Diagnostic | None = field(default=None, compare=False)
    # The notation that the cells were read in, where another would have given other values.
    decimal_mark: str | None = field(default=None, compare=False)
    day_first: bool | None = field(default=None, compare=False)

    def __post_init__(self) -> None:
        self.path = list(self.path)
        self.name = self.name or PATH_SEPARATOR.join(self.path)

    def __len__(self) -> int:
        return len(self.body.values)

    def __getitem__(self, index: int | slice) -> Any:
        return (
            [*map(_native, self.body.values[index])] if isinstance(index, slice) else _native(self.body.values[index])
        )

    def __iter__(self) -> Iterator[Any]:
        return map(_native, self.body.values)

    def measure_of(self, cells: Cells, row: int) -> tuple[str | None, int | None]:
        """The unit and scale of a value in this column's `body` or `summary`."""
        own = cells.annotations.get(row)
        if own is None or (own.unit is None and own.scale is None):
            return self.unit, self.scale
        return own.unit or None, own.scale if own.scale != 1 else None

    @property
    def has_own_measures(self) -> bool:
        """Whether the records' values differ in unit or scale, so that each has its own."""
        return any(each.unit or each.scale for each in self.body.annotations.values())

    def __repr__(self) -> str:
        return f"Column({self.name!r}, {self.type}{f', {self.unit}' if self.unit else ''})"


class _Values(dict[str, Any]):
    """`record.values` is a dict, and `record.values()` is what a Mapping promises."""

    __slots__ = ()

    def __call__(self) -> ValuesView[Any]:
        return self.values()


@dataclass(slots=True, eq=False)
class Record(Mapping[str, Any]):
    """One row: a mapping from each column's name to its value."""

    values: _Values = field()
    annotations: dict[str, Annotation] = field(default_factory=dict)
    group: tuple[str, ...] = ()
    text: str | None = None

    def __getitem__(self, column: str) -> Any:
        return self.values[column]

    def __iter__(self) -> Iterator[str]:
        return iter(self.values)

    def __len__(self) -> int:
        return len(self.values)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Record):  # <0.5 is not 0.5
            return all(getattr(self, name) == getattr(other, name) for name in self.__dataclass_fields__)
        return self.values == dict(other) if isinstance(other, Mapping) else NotImplemented


@dataclass(repr=False)
class Table:
    """Typed columns, with their notes and whatever went wrong in reading them.

    It iterates its records; `table[0]` is a record and `table["Mass"]` a column. `groups` (the section rows above each
    record) and `texts` (each mined record's text) are empty, or have one entry per record, as `summary_groups` has per
    summary row. `title` is the caption, or else the heading over the table. `evidence` says why the
    table was read as it was. Tables are equal if they hold the same, wherever they came from.
    """

    columns: list[Column]
    _: KW_ONLY
    source: str = field(default="<html>", compare=False)
    index: int = field(default=0, compare=False)
    line: int = field(default=1, compare=False)
    caption: str | None = None
    title: str | None = field(default=None, compare=False)
    notes: list[Note] = field(default_factory=list)
    id: str | None = field(default=None, compare=False)
    parent: int | None = field(default=None, compare=False)
    kind: Literal["data", "layout"] = "data"
    orientation: Literal["columns", "rows"] = field(default="columns", compare=False)
    header_rows: int = field(default=0, compare=False)
    stub_columns: int = field(default=0, compare=False)
    groups: list[tuple[str, ...]] = field(default_factory=list)
    summary_groups: list[tuple[str, ...]] = field(default_factory=list)
    texts: list[str] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list, compare=False)
    evidence: list[str] = field(default_factory=list, compare=False)

    def __post_init__(self) -> None:
        for column, name in zip(self.columns, unique_names(column.name for column in self.columns), strict=True):
            column.name = name

    def __len__(self) -> int:
        return self.height

    def __iter__(self) -> Iterator[Record]:
        return iter(self.records)

    def __contains__(self, item: object) -> bool:
        return any(column.name == item for column in self.columns) if isinstance(item, str) else item in self.records

    @overload
    def __getitem__(self, key: str) -> Column: ...
    @overload
    def __getitem__(self, key: int) -> Record: ...
    @overload
    def __getitem__(self, key: slice) -> list[Record]: ...
    def __getitem__(self, key: str | int | slice) -> Column | Record | list[Record]:
        if not isinstance(key, str):
            return self.records[key]
        for column in self.columns:
            if column.name == key:
                return column
        raise KeyError(f"no column is named {key!r}; there are {[column.name for column in self.columns]}")

    @property
    def height(self) -> int:
        """The number of records."""
        return len(self.columns[0].body.values) if self.columns else 0

    @property
    def summary_height(self) -> int:
        return len(self.columns[0].summary.values) if self.columns else 0

    @cached_property
    def records(self) -> list[Record]:
        return self._rows([column.body for column in self.columns], self.groups, self.texts)

    @cached_property
    def summary(self) -> list[Record]:
        """Totals, means and other footer rows, which are no records."""
        return self._rows([column.summary for column in self.columns], self.summary_groups, [])

    def _rows(self, part: list[Cells], groups: list[tuple[str, ...]], texts: list[str]) -> list[Record]:
        names = [column.name for column in self.columns]
        columns = [
            [*map(_native, cells.values)] if column.type in ("float", "integer", "table") else cells.values
            for column, cells in zip(self.columns, part, strict=True)
        ]
        records = [
            Record(_Values(zip(names, row, strict=True)), {}, groups[y] if groups else (), texts[y] if texts else None)
            for y, row in enumerate(zip(*columns, strict=True))
        ]
        for name, cells in zip(names, part, strict=True):
            for y, annotation in cells.annotations.items():
                records[y].annotations[name] = annotation
        return records

    def to_pandas(self, *, summary: bool = False) -> pandas.DataFrame:
        from ...formats import frames

        return frames.to_pandas(self, summary=summary)

    def to_polars(self, *, summary: bool = False) -> polars.DataFrame:
        from ...formats import frames

        return frames.to_polars(self, summary=summary)

    def to_arrow(self, *, summary: bool = False) -> pyarrow.Table:
        from ...formats import frames

        return frames.to_arrow(self, summary=summary)

    def _repr_html_(self) -> str:
        from ..writing.markup import notebook_html

        return notebook_html(self)

    def __repr__(self) -> str:
        return f"<Table {self.caption or self.index!r}: {self.height} records of {[c.name for c in self.columns]}>"


def fits_float(number: Decimal) -> bool:
    """Whether a float would keep every digit."""
    return Decimal(repr(float(number))) == number


def _native(value: Value) -> object:
    if type(value) is Decimal:
        return float(value) if fits_float(value) else value
    return [dict(record.values) for record in value.records] if type(value) is Table else value


def unique_names(names: Iterable[str]) -> list[str]:
    """The names, with a number after each repeat, and a made-up one for each that is empty."""
    wanted = [name or f"Column {position}" for position, name in enumerate(names, 1)]
    taken = set(wanted)
    if len(taken) == len(wanted):
        return wanted
    uses: dict[str, int] = {}
    unique = []
    for name in wanted:
        if name in uses:
            while f"{name} {uses[name]}" in taken:
                uses[name] += 1
            name = f"{name} {uses[name]}"
            taken.add(name)
        uses[name] = 2
        unique.append(name)
    return unique
