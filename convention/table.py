"""The Table: what `extract`, `mine` and `find` return, and what every format writes."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from datetime import date, datetime, time
from decimal import Decimal
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from ..page.cached import cached_property

if TYPE_CHECKING:
    import pandas
    import polars
    import pyarrow

Type: TypeAlias = Literal["integer", "float", "string", "date", "time", "datetime", "table"]
# A float column holds Decimals, which keep the printed digits: 4.50 is not 4.5.
Value: TypeAlias = "int | Decimal | str | date | time | datetime | Table | None"
NUMBERS = ("integer", "float")
PATH_SEPARATOR = " / "


class _Fields:
    """Equality and repr by `__slots__`. Dataclasses would cost a tenth of a short run to define."""

    __slots__: tuple[str, ...] = ()

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and all(getattr(self, k) == getattr(other, k) for k in self.__slots__)

    def __repr__(self) -> str:
        shown = (f"{name}={value!r}" for name in self.__slots__ if (value := getattr(self, name)) not in (None, ()))
        return f"{type(self).__name__}({', '.join(shown)})"


class Annotation(_Fields):
    """What a cell holds beyond its value. A `misfit` broke its column's type, so its value is None."""

    __slots__ = ("line", "links", "marks", "misfit", "notes", "qualifier", "text", "uncertainty", "unit")

    def __init__(
        self,
        text: str,
        marks: tuple[str, ...] = (),
        notes: tuple[str, ...] = (),
        qualifier: str | None = None,
        uncertainty: Decimal | None = None,
        links: tuple[str, ...] = (),
        unit: str | None = None,
        misfit: bool = False,
        line: int | None = None,
    ) -> None:
        self.text, self.marks, self.notes = text, marks, notes
        self.qualifier, self.uncertainty = qualifier, uncertainty
        self.links, self.misfit = links, misfit
        self.unit = unit  # only in a summary row, which is never converted to its column's unit
        self.line = line  # only from `find`, whose values come from all over the page


class Note(_Fields):
    """A footnote. `kind` is date, source, description, legend or usage; `text` lacks the `mark` it began with."""

    __slots__ = ("kind", "mark", "text")

    def __init__(self, kind: str, text: str, mark: str | None = None) -> None:
        self.kind, self.text, self.mark = kind, text, mark


class Problem(_Fields):
    """Something that the records do not show. An error means that a value broke its declared type or a schema."""

    __slots__ = ("column", "line", "message", "severity")

    def __init__(self, line: int, column: int, message: str, severity: Literal["error", "warning"] = "warning") -> None:
        self.line, self.column, self.message, self.severity = line, column, message, severity


class Cells(_Fields):
    """A column's values from top to bottom, and the annotations of the few that have any, by row."""

    __slots__ = ("annotations", "values")

    def __init__(self, values: list[Value] | None = None, annotations: dict[int, Annotation] | None = None) -> None:
        self.values = [] if values is None else values
        self.annotations = {} if annotations is None else annotations


class Column:
    """A column: `body` has a value per record and `summary` one per summary row.

    `marks` and `notes` are its headers'. `evidence` says why it has its type and unit.
    """

    def __init__(
        self,
        path: Sequence[str],
        type: Type = "string",
        body: Cells | None = None,
        summary: Cells | None = None,
        *,
        name: str = "",
        unit: str | None = None,
        scale: int | None = None,
        stub: bool = False,
        declared: bool = False,
    ) -> None:
        self.path, self.type = list(path), type
        self.name = name or PATH_SEPARATOR.join(path)
        self.body, self.summary = body or Cells(), summary or Cells()
        self.unit, self.scale, self.stub, self.declared = unit, scale, stub, declared
        self.marks: tuple[str, ...] = ()
        self.notes: tuple[str, ...] = ()
        # A caption's unit or scale may be this column's too, so converting its values would be a guess.
        self.measure_in_doubt = False
        self.evidence: list[str] = []

    def __repr__(self) -> str:
        return f"Column({self.name!r}, {self.type}{f', {self.unit}' if self.unit else ''})"


class Record(_Fields):
    """One row. `record["Mass"]` is short for `record.values["Mass"]`."""

    __slots__ = ("annotations", "group", "text", "values")

    def __init__(
        self, values: dict[str, Any], annotations: dict[str, Annotation], group: tuple[str, ...], text: str | None
    ) -> None:
        self.values, self.annotations, self.group, self.text = values, annotations, group, text

    def __getitem__(self, column: str) -> Any:
        return self.values[column]


class Table:
    """Typed columns, with their notes and whatever went wrong in reading them.

    `groups` (the section rows above each record) and `texts` (each mined record's text) are empty, or have one
    entry per record. `evidence` says why the table was read as it was.
    """

    def __init__(
        self,
        columns: list[Column],
        *,
        source: str = "<html>",
        index: int = 0,
        line: int = 1,
        caption: str | None = None,
        notes: list[Note] | None = None,
    ) -> None:
        self.columns, self.source, self.index, self.line, self.caption = columns, source, index, line, caption
        self.notes = notes or []
        self.id: str | None = None
        self.parent: int | None = None
        self.kind: Literal["data", "layout"] = "data"
        self.orientation: Literal["columns", "rows"] = "columns"
        self.header_rows = 0
        self.stub_columns = 0
        self.groups: list[tuple[str, ...]] = []
        self.texts: list[str] = []
        self.problems: list[Problem] = []
        self.evidence: list[str] = []
        for column, name in zip(columns, unique_names(column.name for column in columns), strict=True):
            column.name = name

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
        return self._rows([column.summary for column in self.columns], [], [])

    def _rows(self, part: list[Cells], groups: list[tuple[str, ...]], texts: list[str]) -> list[Record]:
        names = [column.name for column in self.columns]
        columns = [
            [*map(_native, cells.values)] if column.type in ("float", "integer", "table") else cells.values
            for column, cells in zip(self.columns, part, strict=True)
        ]
        records = [
            Record(dict(zip(names, row, strict=True)), {}, groups[y] if groups else (), texts[y] if texts else None)
            for y, row in enumerate(zip(*columns, strict=True))
        ]
        for name, cells in zip(names, part, strict=True):
            for y, annotation in cells.annotations.items():
                records[y].annotations[name] = annotation
        return records

    def to_pandas(self, *, summary: bool = False) -> pandas.DataFrame:
        from ..formats import frames

        return frames.to_pandas(self, summary=summary)

    def to_polars(self, *, summary: bool = False) -> polars.DataFrame:
        from ..formats import frames

        return frames.to_polars(self, summary=summary)

    def to_arrow(self, *, summary: bool = False) -> pyarrow.Table:
        from ..formats import frames

        return frames.to_arrow(self, summary=summary)

    def _repr_html_(self) -> str:
        from .markup import notebook_html

        return notebook_html(self)

    def __repr__(self) -> str:
        return f"<Table {self.caption or self.index!r}: {self.height} records of {[c.name for c in self.columns]}>"


def fits_float(number: Decimal) -> bool:
    """Whether a float would keep every digit."""
    return Decimal(repr(float(number))) == number


def _native(value: Value) -> object:
    if type(value) is Decimal:
        return float(value) if fits_float(value) else value
    return [record.values for record in value.records] if type(value) is Table else value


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
