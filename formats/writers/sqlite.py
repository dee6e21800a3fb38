"""SQLite databases: a table for each, and a catalogue of where they came from, their units and their notes."""

import sqlite3
from collections.abc import Iterable
from contextlib import closing, nullcontext
from pathlib import Path
from typing import Any

from ...convention.model.table import Table
from ...support.errors import KootableError
from ..files import replacing, writable_mode
from ..names import Namer, slug, title
from ..remarks import Remarks
from .base import Writer

_MAX_COLUMNS, _LONGEST_NAME = 2000, 60
_SQL_TYPES = {"int64": "INTEGER", "float64": "REAL", "boolean": "BOOLEAN", "date": "DATE", "time": "TIME"}
_SQL_TYPES |= {"datetime": "DATETIME", "instant": "DATETIME"}
_CATALOGUE = {
    "kootable_tables": "table_name TEXT PRIMARY KEY, source TEXT, table_index INTEGER, caption TEXT",
    "kootable_columns": "table_name TEXT, column_name TEXT, unit TEXT, scale INTEGER, marks TEXT",
    "kootable_notes": "table_name TEXT, kind TEXT, mark TEXT, text TEXT",
}


class _Piece:
    def __init__(self, table: Table) -> None:
        name = slug(title(table), "_")[:_LONGEST_NAME].strip("_")
        # A name that needs no quotes is easier to type, and SQLite keeps `sqlite_` for itself.
        self.name = name if name[:1].isalpha() and not name.startswith("sqlite") else f"table_{name or table.index}"
        self.origin = table.source, table.index, table.caption
        self.notes = [(note.kind, note.mark, note.text) for note in table.notes]
        self.definitions: list[str] = []
        self.facts: list[tuple[Any, ...]] = []
        self.columns: list[list[Any]] = []


class SqliteWriter(Writer):
    def render(self, table: Table, remarks: Remarks) -> _Piece:
        piece, name_column = _Piece(table), Namer(" ")
        fields = self.fields(table, remarks)
        if len(fields) > _MAX_COLUMNS:
            raise KootableError(
                f"{table.source}:{table.line}: the table has {len(fields):,} columns and SQLite holds "
                f"{_MAX_COLUMNS:,}; add --long, or write it as Parquet or CSV"
            )
        for field in fields:
            name, storage, facts = name_column(field.name), field.storage, field.facts
            if storage == "decimal":
                remarks.kept_as_text(name, "SQLite's numbers would lose some of its digits")
            piece.definitions.append(f"{_quoted(name)} {_SQL_TYPES.get(storage, 'TEXT')}")
            piece.facts.append((name, facts.get("unit"), facts.get("scale"), ",".join(facts.get("marks", ())) or None))
            piece.columns.append(field.stored(storage if storage in ("int64", "float64", "boolean") else "string"))
        return piece

    def save(self, pieces: Iterable[_Piece], path: Path, remarks: Remarks) -> None:
        # A database that exists may be open elsewhere, so it is changed in place, by one transaction.
        place = replacing(path) if writable_mode(path) is None else nullcontext(path)
        try:
            with place as file, closing(sqlite3.connect(file.absolute(), isolation_level=None)) as database:
                database.execute("BEGIN IMMEDIATE")
                _store(database, pieces, remarks)
                database.execute("COMMIT")
        except sqlite3.Error as error:
            raise KootableError(f"{path}: {error}; it is unchanged, so mend that or write to another file") from error


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def _store(database: sqlite3.Connection, pieces: Iterable[_Piece], remarks: Remarks) -> None:
    for name, definition in _CATALOGUE.items():
        database.execute(f"CREATE TABLE IF NOT EXISTS {name} ({definition})")
        database.execute(f"CREATE INDEX IF NOT EXISTS {name}_by_table ON {name} (table_name)")
    name_table = Namer("_", (name for (name,) in database.execute("SELECT name FROM sqlite_master")))
    earlier = _earlier_copies(database)
    for piece in pieces:
        if not piece.columns:
            remarks.add(1, "table", "with no columns left out")
            continue
        if name := earlier.pop(piece.origin, ""):
            database.execute(f"DROP TABLE {_quoted(name)}")
            remarks.add(1, "table", "replaced, which an earlier run had written from the same page")
        name = name or name_table(piece.name)
        database.execute(f"CREATE TABLE {_quoted(name)} ({', '.join(piece.definitions)})")
        _insert(database, name, len(piece.columns), zip(*piece.columns, strict=True))
        entries: tuple[Iterable[Iterable[object]], ...] = [piece.origin], piece.facts, piece.notes
        for catalogue, rows in zip(_CATALOGUE, entries, strict=True):
            database.execute(f"DELETE FROM {catalogue} WHERE table_name = ?", [name])
            _insert(database, catalogue, _CATALOGUE[catalogue].count(",") + 1, [(name, *row) for row in rows])


def _earlier_copies(database: sqlite3.Connection) -> dict[tuple[Any, ...], str]:
    """The tables that we may replace, by origin: those that we wrote from a named page, with their columns unchanged.

    So no caption can cost the user a table of their own.
    """
    listed = database.execute(
        """SELECT * FROM kootable_tables AS ours WHERE source != '-' AND source NOT LIKE '<%>'
        AND (SELECT group_concat(name) FROM pragma_table_info(ours.table_name))
          = (SELECT group_concat(column_name) FROM kootable_columns WHERE table_name = ours.table_name)"""
    )
    return {(*origin,): name for name, *origin in listed}


def _insert(database: sqlite3.Connection, name: str, width: int, rows: Iterable[tuple[Any, ...]]) -> None:
    database.executemany(f"INSERT INTO {_quoted(name)} VALUES ({', '.join('?' * width)})", rows)
