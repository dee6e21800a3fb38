"""Joining the tables that have the same columns.

A `Merge` is first shown every table, for which it needs no rows. Then it joins them, all at once or a few at a time.
"""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

from ..measures.names import bare_name
from ..model.diagnostics import Problem
from ..model.table import NUMBERS, Cells, Column, Note, Table, Value, unique_names
from .convert import with_columns
from .reconcile import MergedColumn, Reconciler, Shape, shape_of, without_cells

_ORIGIN_TYPES = {"source": "string", "table": "integer", "caption": "string", "title": "string"}
# A merged table has each of these only if its parts agree.
_SHARED = ("id", "caption", "title", "kind", "orientation", "header_rows", "stub_columns")
# A row's value in each of the origin columns.
_Origin = tuple[Value, ...]


class OriginColumn(Column):
    """A column that says which table a row came from."""


class Member(NamedTuple):
    """A table to merge. `columns` and `shapes` are by what makes a column the same in another table."""

    table: Table
    columns: dict[Hashable, Column]
    shapes: dict[Hashable, Shape]
    origins: list[_Origin]
    height: int

    @property
    def key(self) -> Hashable:
        """The same for the tables that merge."""
        return self.table.kind, frozenset(self.columns)

    def without_rows(self) -> "Member":
        table = with_columns(self.table, [])
        table.groups, table.summary_groups, table.texts, table.problems, table.evidence = [], [], [], [], []
        return self._replace(table=table, columns={key: without_cells(each) for key, each in self.columns.items()})


def member(table: Table) -> Member:
    """A column is known by its name less its unit, and with no header to go by, by its type."""
    own = own_columns(table)
    names = [*map(bare_name, own)]
    uses = Counter(names)
    columns: dict[Hashable, Column] = {
        (name if uses[name] == 1 else column.name, uses[name], None if column.path else column.type in NUMBERS): column
        for name, column in zip(names, own, strict=True)
    }
    shapes = {key: shape_of(column) for key, column in columns.items()}
    return Member(table, columns, shapes, _distinct_origins(table), table.height)


def merge(tables: Iterable[Table]) -> list[Table]:
    """One table for each set of tables with the same columns, in any order, with a `source` column added."""
    alike: dict[Hashable, list[Member]] = {}
    for each in map(member, tables):
        alike.setdefault(each.key, []).append(each)
    return [Merge(members).table(members) for members in alike.values()]


class Merge:
    """Tables with the same `Member.key`. None may be added once the result has been asked for."""

    def __init__(self, members: Iterable[Member] = ()) -> None:
        self.height = 0
        self._reconcilers: dict[Hashable, Reconciler] = {}
        self._origins, self._common = _Origins(), _Common()
        for each in members:
            self.add(each)

    def add(self, member: Member) -> None:
        self._reconcilers = self._reconcilers or {key: Reconciler() for key in member.columns}
        for key, column in member.columns.items():
            self._reconcilers[key].add(column, member.shapes[key], member.table.source)
        self._origins.add(member.origins)
        self._common.add(member.table)
        self.height += member.height

    @cached_property
    def _result(self) -> tuple[list[tuple[Hashable, MergedColumn]], list[str]]:
        warnings: list[str] = []
        return [(key, column) for key, each in self._reconcilers.items() for column in each.merged(warnings)], warnings

    @property
    def warnings(self) -> list[str]:
        """What merging adds to the problems of the tables."""
        return self._result[1]

    def table(self, members: Sequence[Member] = ()) -> Table:
        """The merged table, with the rows and problems of these members only."""
        tables = [each.table for each in members]
        columns = [_stacked(key, column, members) for key, column in self._result[0]]
        merged = self._common.table(tables, columns, self._origins.columns(tables))
        merged.problems += [Problem(merged.line, 1, warning) for warning in self.warnings]
        return merged


def _stacked(key: Hashable, merged: MergedColumn, members: Sequence[Member]) -> Column:
    column = without_cells(merged.head)
    for each in members:
        if adapt := merged.adapters.get(each.shapes[key]):
            share = adapt(each.columns[key])
            body, summary = share.body, share.summary
            if (share.type, column.type) == ("integer", "float"):
                body = Cells(
                    [Decimal(value) if type(value) is int else value for value in body.values], body.annotations
                )
        else:
            body, summary = Cells([None] * each.height), Cells([None] * each.table.summary_height)
        append_cells(column.body, body)
        append_cells(column.summary, summary)
    return column


def append_cells(cells: Cells, more: Cells) -> None:
    if more.annotations:
        start = len(cells.values)
        cells.annotations.update({start + row: note for row, note in more.annotations.items()})
    cells.values += more.values


def own_columns(table: Table) -> list[Column]:
    return [column for column in table.columns if not isinstance(column, OriginColumn)]


def _origin_values(table: Table, part: str) -> dict[str, list[Value]]:
    """The values of each origin column, for the table's `body` or `summary`."""
    height = table.height if part == "body" else table.summary_height
    own: tuple[Value, ...] = table.source, table.index, table.caption, table.title or table.caption
    # A table that was merged before knows better than its own source does.
    known = {c.path[0]: getattr(c, part).values for c in table.columns if isinstance(c, OriginColumn)}
    if "caption" in known:
        known.setdefault("title", known["caption"])
    return {name: known.get(name) or [value] * height for name, value in zip(_ORIGIN_TYPES, own, strict=True)}


def _distinct_origins(table: Table) -> list[_Origin]:
    return [*dict.fromkeys(zip(*_origin_values(table, "body").values(), strict=True))]


class _Origins:
    """Each row gets its source; its table's index if a source has several, and its caption and title if they differ."""

    def __init__(self) -> None:
        self._index_in: dict[Hashable, Value] = {}
        self._first: _Origin = ()
        self._differ: set[str] = set()
        self._title_is_caption = True

    def add(self, origins: Iterable[_Origin]) -> None:
        for source, index, caption, title in origins:
            self._first = self._first or (caption, title)
            firsts = self._index_in.setdefault(str(source), index), *self._first
            given = zip(("table", "caption", "title"), (index, caption, title), firsts, strict=True)
            self._differ.update(name for name, value, first in given if value != first)
            self._title_is_caption &= title == caption

    def columns(self, tables: Sequence[Table]) -> list[Column]:
        wanted = {"source", *self._differ} - ({"title"} if self._title_is_caption else set())
        columns: list[Column] = [OriginColumn([name], type) for name, type in _ORIGIN_TYPES.items() if name in wanted]
        for table in tables:
            body, summary = _origin_values(table, "body"), _origin_values(table, "summary")
            for column in columns:
                column.body.values += body[column.name]
                column.summary.values += summary[column.name]
        return columns


def origin_columns(tables: Sequence[Table]) -> list[Column]:
    origins = _Origins()
    for table in tables:
        origins.add(_distinct_origins(table))
    return origins.columns(tables)


class _Common:
    """What the tables say about themselves: the first one's place, what all agree on, and their notes."""

    def __init__(self) -> None:
        self._source, self._index, self._line = "", 0, 1
        self._agreed: dict[str, object] | None = None
        self._note_sources: dict[tuple[str, str, str | None], dict[str, None]] = {}

    def add(self, table: Table) -> None:
        if self._agreed is None:
            self._source, self._index, self._line = table.source, table.index, table.line
            self._agreed = {name: getattr(table, name) for name in _SHARED}
        self._agreed = {name: value for name, value in self._agreed.items() if getattr(table, name) == value}
        for note in table.notes:
            sources = self._note_sources.setdefault((note.kind, note.text, note.mark), {})
            if note.mark:
                sources[table.source] = None

    @cached_property
    def _notes(self) -> list[Note]:
        """Each note once. Where a mark has several meanings, each names the sources that give it."""
        meanings = Counter(mark for _, _, mark in self._note_sources)
        return [
            Note(kind, f"{text} ({', '.join(where)})" if mark and meanings[mark] > 1 else text, mark)
            for (kind, text, mark), where in self._note_sources.items()
        ]

    def table(self, tables: Sequence[Table], columns: list[Column], origins: list[Column]) -> Table:
        names = unique_names(column.name for column in (*columns, *origins))  # the page's own `source` keeps its name
        for column, name in zip((*columns, *origins), names, strict=True):
            column.name = name
        table = Table([*origins, *columns], source=self._source, index=self._index, line=self._line, notes=self._notes)
        for name, value in (self._agreed or {}).items():
            setattr(table, name, value)
        if any(other.groups for other in tables):
            table.groups = [group for other in tables for group in other.groups or [()] * other.height]
        if any(other.summary_groups for other in tables):
            table.summary_groups = [
                group for other in tables for group in other.summary_groups or [()] * other.summary_height
            ]
        if any(other.texts for other in tables):
            table.texts = [text for other in tables for text in other.texts or [""] * other.height]
        for other in tables:
            place = "" if other.source == self._source else f"in {other.source}: "
            table.problems += [Problem(p.line, p.column, place + p.message, p.severity) for p in other.problems]
        return table


def joined(tables: Sequence[Table], columns: list[Column], origins: list[Column]) -> Table:
    """A table of these columns, with the groups, texts, notes and problems of all the tables."""
    common = _Common()
    for table in tables:
        common.add(table)
    return common.table(tables, columns, origins)
