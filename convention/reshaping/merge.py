"""Joining the tables that have the same columns."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from copy import copy
from decimal import Decimal

from ..measures.names import bare_name, measure_text
from ..model.diagnostics import Problem, Remedy
from ..model.table import NUMBERS, Cells, Column, Note, Table, unique_names
from .reconcile import Shares, reconciled


class OriginColumn(Column):
    """A column that says which table a row came from."""


def merge(tables: Iterable[Table]) -> list[Table]:
    """One table for each set of tables with the same columns, in any order, with a `source` column added."""
    return [merged for merged, _ in merge_with_warnings(tables)]


def merge_with_warnings(tables: Iterable[Table]) -> list[tuple[Table, list[str]]]:
    """Each merged table, and what merging it added to the problems of its parts."""
    alike: dict[Hashable, list[tuple[Table, dict[Hashable, Column]]]] = {}
    for table in tables:
        keyed = _keyed(table)
        alike.setdefault((table.kind, frozenset(keyed)), []).append((table, keyed))
    return [_merged([table for table, _ in group], [keyed for _, keyed in group]) for group in alike.values()]


def _keyed(table: Table) -> dict[Hashable, Column]:
    """The columns by what makes them the same: the name less its unit, and with no header to go by, the type."""
    columns = own_columns(table)
    names = [*map(bare_name, columns)]
    uses = Counter(names)
    return {
        (name if uses[name] == 1 else column.name, uses[name], None if column.path else column.type in NUMBERS): column
        for name, column in zip(names, columns, strict=True)
    }


def _merged(tables: list[Table], keyed: list[dict[Hashable, Column]]) -> tuple[Table, list[str]]:
    columns: list[Column] = []
    warnings: list[str] = []
    for key, named in keyed[0].items():
        kinds = reconciled([each[key] for each in keyed], tables, warnings)
        stacked = [_stacked(shares, tables) for shares in kinds]
        if len(stacked) > 1:
            for column in stacked:
                column.name = _name_apart(column)
                column.path = [column.name]
            places = (f"{c.name!r} from {tables[min(s)].source}" for c, s in zip(stacked, kinds, strict=True))
            warnings.append(f"column {named.name!r} differs in type or unit, so it is split: {', '.join(places)}")
        warnings += _notation_warnings([each[key] for each in keyed], tables)
        columns += stacked
    merged = joined(tables, columns, origin_columns(tables))
    merged.problems += [Problem(merged.line, 1, warning) for warning in warnings]
    return merged, warnings


def _notation_warnings(columns: Sequence[Column], tables: Sequence[Table]) -> Iterator[str]:
    """Pages of one site seldom differ in how they write numbers and dates, so one of them may have been misread."""
    for notation, what in (("decimal_mark", "decimal marks"), ("day_first", "orders of day and month")):
        read = {getattr(column, notation): table.source for column, table in zip(columns, tables, strict=True)}
        read.pop(None, None)
        if len(read) > 1:
            one, other = read.values()
            remedy = Remedy(("locale",), "if they write alike").worded()
            yield (
                f"column {columns[0].name!r} is read with different {what} in {one} and {other}"
                + f"; {remedy}" * bool(remedy)
            )


def _name_apart(column: Column) -> str:
    if column.measure_in_doubt:
        return f"{column.name} (as printed)"
    if measure := measure_text(column.unit, column.scale):
        return f"{bare_name(column)} ({measure})"
    return f"{column.name} ({'text' if column.type == 'string' else column.type})"


def origin_columns(tables: Sequence[Table]) -> list[Column]:
    """Each row's source; its table's index if a source has several, and its caption and title if they differ."""
    source, index = OriginColumn(["source"]), OriginColumn(["table"], "integer")
    caption, title = OriginColumn(["caption"]), OriginColumn(["title"])
    for table in tables:
        # A table that was merged before knows better than its own source does.
        known = {column.path[0]: column for column in table.columns if isinstance(column, OriginColumn)}
        own = table.source, table.index, table.caption, table.title or table.caption
        for column, value in zip((source, index, caption, title), own, strict=True):
            earlier = known.get(column.path[0], known.get("caption") if column is title else None)
            column.body.values += earlier.body.values if earlier is not None else [value] * table.height
            column.summary.values += earlier.summary.values if earlier is not None else [value] * table.summary_height
    has_several = len({*zip(source.body.values, index.body.values, strict=True)}) > len({*source.body.values})
    has_titles = len({*title.body.values}) > 1 and title.body.values != caption.body.values
    return [source, *[index] * has_several, *[caption] * (len({*caption.body.values}) > 1), *[title] * has_titles]


def own_columns(table: Table) -> list[Column]:
    return [column for column in table.columns if not isinstance(column, OriginColumn)]


def joined(tables: Sequence[Table], columns: list[Column], origins: list[Column]) -> Table:
    """A table of these columns, with the groups, texts, notes and problems of all the tables."""
    first = tables[0]
    names = unique_names(column.name for column in (*columns, *origins))  # the page's own `source` keeps its name
    for column, name in zip((*columns, *origins), names, strict=True):
        column.name = name
    table = Table([*origins, *columns], source=first.source, index=first.index, line=first.line, notes=_notes(tables))
    for name in ("id", "caption", "title", "kind", "orientation", "header_rows", "stub_columns"):
        if all(getattr(other, name) == getattr(first, name) for other in tables):
            setattr(table, name, getattr(first, name))
    if any(other.groups for other in tables):
        table.groups = [group for other in tables for group in other.groups or [()] * other.height]
    if any(other.summary_groups for other in tables):
        table.summary_groups = [
            group for other in tables for group in other.summary_groups or [()] * other.summary_height
        ]
    if any(other.texts for other in tables):
        table.texts = [text for other in tables for text in other.texts or [""] * other.height]
    for other in tables:
        place = "" if other.source == first.source else f"in {other.source}: "
        table.problems += [Problem(p.line, p.column, place + p.message, p.severity) for p in other.problems]
    return table


def _notes(tables: Sequence[Table]) -> list[Note]:
    """Each note once. Where a mark has several meanings, each names the sources that give it."""
    sources: dict[tuple[str, str, str | None], dict[str, None]] = {}
    for table in tables:
        for note in table.notes:
            sources.setdefault((note.kind, note.text, note.mark), {})[table.source] = None
    meanings = Counter(mark for _, _, mark in sources)
    return [
        Note(kind, f"{text} ({', '.join(where)})" if mark and meanings[mark] > 1 else text, mark)
        for (kind, text, mark), where in sources.items()
    ]


def _stacked(shares: Shares, tables: Sequence[Table]) -> Column:
    column = copy(next(iter(shares.values())))
    column.body, column.summary = Cells(), Cells()
    for position, table in enumerate(tables):
        share = shares.get(position)
        append_cells(column.body, share.body if share is not None else Cells([None] * table.height))
        append_cells(column.summary, share.summary if share is not None else Cells([None] * table.summary_height))
    if len({share.type for share in shares.values()}) > 1:
        column.type = "float"
        column.body.values = [Decimal(value) if type(value) is int else value for value in column.body.values]
    column.declared = all(share.declared for share in shares.values())
    column.marks = tuple(dict.fromkeys(mark for share in shares.values() for mark in share.marks))
    column.notes = tuple(dict.fromkeys(note for share in shares.values() for note in share.notes))
    return column


def append_cells(cells: Cells, more: Cells) -> None:
    cells.annotations.update({len(cells.values) + row: note for row, note in more.annotations.items()})
    cells.values += more.values
