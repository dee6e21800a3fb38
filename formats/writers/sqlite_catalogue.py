"""The tables that say what we have written to a database, and so which of its tables a later run may replace."""

import os
import sqlite3
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from ..names import Namer
from ..remarks import Remarks

_TABLES = {
    "kootable_tables": "table_name TEXT PRIMARY KEY, source TEXT, table_index INTEGER, caption TEXT",
    "kootable_columns": "table_name TEXT, column_name TEXT, unit TEXT, scale INTEGER, marks TEXT",
    "kootable_notes": "table_name TEXT, kind TEXT, mark TEXT, text TEXT",
}
# Version 0.1 wrote kootable_tables without these.
_LATER_COLUMNS = ("title", "location")
# Only a table that we wrote from a named page, with its columns unchanged. So no caption can cost the user their own.
_REPLACEABLE = """
    SELECT table_name, location, source, table_index, caption,
        (SELECT name FROM pragma_table_info(ours.table_name) WHERE cid = 0)
    FROM kootable_tables AS ours WHERE source != '-' AND source NOT LIKE '<%>'
    AND (SELECT group_concat(name) FROM pragma_table_info(ours.table_name))
      = (SELECT group_concat(column_name) FROM kootable_columns WHERE table_name = ours.table_name)"""


class Entry(NamedTuple):
    """All about a table but its rows. `notes` and `columns` are its rows in the catalogue."""

    wanted_name: str
    source: str
    table_index: int
    caption: str | None
    title: str | None
    notes: list[tuple[Any, ...]]
    columns: list[tuple[Any, ...]]
    definitions: list[str]


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def insert(database: sqlite3.Connection, table: str, width: int, rows: Iterable[tuple[Any, ...]]) -> None:
    database.executemany(f"INSERT INTO {quoted(table)} VALUES ({', '.join('?' * width)})", rows)


def _is_merged(first_column: str) -> bool:
    """A merged table goes by its first page, but neither it nor that page's own table may replace the other."""
    return first_column == "source"


class Catalogue:
    def __init__(self, database: sqlite3.Connection, path: Path, remarks: Remarks) -> None:
        self._database, self._folder, self._remarks = database, path.resolve().parent, remarks
        for name, definition in _TABLES.items():
            database.execute(f"CREATE TABLE IF NOT EXISTS {name} ({definition})")
            database.execute(f"CREATE INDEX IF NOT EXISTS {name}_by_table ON {name} (table_name)")
        present = {name for (name,) in database.execute("SELECT name FROM pragma_table_info('kootable_tables')")}
        for name in _LATER_COLUMNS:
            if name not in present:
                database.execute(f"ALTER TABLE kootable_tables ADD COLUMN {name} TEXT")
        self._name_table = Namer("_", (name for (name,) in database.execute("SELECT name FROM sqlite_master")))
        self._by_location: dict[tuple[Any, ...], str] = {}
        self._by_source: dict[tuple[Any, ...], str] = {}
        for name, location, source, index, caption, first in database.execute(_REPLACEABLE):
            known, page = (self._by_source, source) if location is None else (self._by_location, location)
            known[page, index, caption, _is_merged(first)] = name

    def create(self, entry: Entry) -> str:
        """Make the table, in place of its earlier copy if there is one, and return its name."""
        location = self._location(entry.source)
        name = self._vacated(entry, location) or self._name_table(entry.wanted_name)
        self._database.execute(f"CREATE TABLE {quoted(name)} ({', '.join(entry.definitions)})")
        for table in _TABLES:
            self._database.execute(f"DELETE FROM {table} WHERE table_name = ?", [name])
        self._database.execute(
            "INSERT INTO kootable_tables (table_name, source, table_index, caption, title, location) "
            "VALUES (?, ?, ?, ?, ?, ?)",
            [name, entry.source, entry.table_index, entry.caption, entry.title, location],
        )
        for table, rows in (("kootable_columns", entry.columns), ("kootable_notes", entry.notes)):
            insert(self._database, table, _TABLES[table].count(",") + 1, [(name, *row) for row in rows])
        return name

    def _location(self, source: str) -> str:
        """A file's path from the database's folder, which is the same whichever folder the run was started in."""
        if "://" in source or source == "-" or source.startswith("<"):
            return source
        path = Path(source).parent.resolve() / Path(source).name
        with suppress(ValueError):  # it is on another drive
            path = Path(os.path.relpath(path, self._folder))
        return path.as_posix().encode(errors="backslashreplace").decode()

    def _vacated(self, entry: Entry, location: str) -> str | None:
        rest = entry.table_index, entry.caption, _is_merged(entry.columns[0][0])
        name = self._by_location.pop((location, *rest), None)
        if name is None:
            name = self._by_source.pop((entry.source, *rest), None)
            if name and not (
                Path(entry.source).is_absolute() or location in (entry.source, Path(entry.source).as_posix())
            ):
                self._set_aside(name)
                return name
        if name:
            self._database.execute(f"DROP TABLE {quoted(name)}")
            self._remarks.add(1, "table", "replaced, which an earlier run had written from the same page")
        return name

    def _set_aside(self, name: str) -> None:
        """Version 0.1 kept no location, so its table may be from another folder's page of the same name."""
        aside = self._name_table(f"{name}_old")
        self._database.execute("PRAGMA legacy_alter_table = ON")  # or the user's views would follow it
        self._database.execute(f"ALTER TABLE {quoted(name)} RENAME TO {quoted(aside)}")
        for table in _TABLES:
            self._database.execute(f"DELETE FROM {table} WHERE table_name = ?", [aside])
            self._database.execute(f"UPDATE {table} SET table_name = ? WHERE table_name = ?", [aside, name])
        self._database.execute("UPDATE kootable_tables SET location = '' WHERE table_name = ?", [aside])
        self._remarks.add(1, "table", "renamed to end in _old, since version 0.1 did not record the folder of its page")
