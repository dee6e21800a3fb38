"""SQLite databases: a table for each, and a catalogue of where they came from, their units and their notes."""

import sqlite3
import time
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ...convention.model.table import Table
from ...support.errors import KootableError
from ...support.wording import for_caller
from ..fields import Field, Storage
from ..files import writable_mode
from ..names import Namer, slug, title
from ..remarks import Remarks
from ..spool import Spool
from .base import Writer
from .sqlite_catalogue import Catalogue, Entry, insert, quoted

if TYPE_CHECKING:
    from ..merging import SpooledMerge

_MAX_COLUMNS, _LONGEST_NAME, _MAX_INTEGER = 2000, 60, 2**63 - 1
_SECONDS_TO_WAIT = 60
_SQL_TYPES = {"int64": "INTEGER", "float64": "REAL", "boolean": "BOOLEAN", "date": "DATE", "time": "TIME"}
_SQL_TYPES |= {"datetime": "DATETIME", "instant": "DATETIME"}

# Some rows of a table, column by column.
_Batch = list[list[Any]]
_Piece = tuple[Entry, Iterable[_Batch]]


class SqliteWriter(Writer):
    def render(self, table: Table, remarks: Remarks) -> _Piece:
        fields = self.fields(table, remarks)
        return _entry(table, fields, remarks), [*_batches(fields, [fields])]

    def render_merged(self, merged: "SpooledMerge", remarks: Remarks) -> _Piece:
        batches = self.flat_batches(merged, remarks)
        heads = batches.heads()
        return _entry(merged.merge.table(), heads, remarks), _batches(heads, batches)

    def save(self, pieces: Iterable[_Piece], path: Path, remarks: Remarks) -> None:
        """The database may be open elsewhere, so it is changed in place, by one transaction.

        That starts only when every page has been read, so that other runs need not wait for long.
        """
        writable_mode(path)
        spool = Spool()
        for entry, batches in pieces:
            spool.append(entry)
            for batch in batches:
                spool.append(batch)
        is_new = not path.exists()
        try:
            with closing(sqlite3.connect(path.absolute(), isolation_level=None)) as database:
                _begin(database)
                _store(database, path, spool, remarks)
                database.execute("COMMIT")
        except sqlite3.Error as error:
            raise KootableError(f"{path}: {error}; it is unchanged, so fix that or write to another file") from error
        finally:
            if is_new and path.exists() and not path.stat().st_size:
                path.unlink()


def _entry(table: Table, fields: list[Field], remarks: Remarks) -> Entry:
    place = f"{table.source}:{table.line}"
    if len(fields) > _MAX_COLUMNS:
        raise KootableError(
            f"{place}: the table has {len(fields):,} columns and SQLite holds {_MAX_COLUMNS:,}; "
            f"{for_caller(shell='add --long', python='pass it through kootable.long')}, or write it as Parquet or CSV"
        )
    name = slug(title(table), "_")[:_LONGEST_NAME].strip("_")
    # A name that needs no quotes is easier to type, and SQLite keeps `sqlite_` for itself.
    name = name if name[:1].isalpha() and not name.startswith("sqlite") else f"table_{name or table.index}"
    notes = [(note.kind, note.mark, note.text) for note in table.notes]
    entry, name_column = Entry(name, table.source, table.index, table.caption, table.title, notes, [], []), Namer(" ")
    for field in fields:
        name, facts = name_column(field.name), field.facts
        if facts.get("scale", 0) > _MAX_INTEGER:
            raise KootableError(
                f"{place}: column {name!r} has the scale {facts['scale']:,}, which is too large for an SQLite integer; "
                "write it as Parquet or CSV"
            )
        if field.storage == "decimal":
            remarks.kept_as_text(name, "SQLite's numbers would lose some of its digits")
        entry.definitions.append(f"{quoted(name)} {_SQL_TYPES.get(field.storage, 'TEXT')}")
        entry.columns.append((name, facts.get("unit"), facts.get("scale"), ",".join(facts.get("marks", ())) or None))
    return entry


def _batches(heads: list[Field], batches: Iterable[list[Field]]) -> Iterator[_Batch]:
    kinds: list[Storage] = [h.storage if h.storage in ("int64", "float64", "boolean") else "string" for h in heads]
    return ([*map(Field.stored, fields, kinds)] for fields in batches if fields)


def _begin(database: sqlite3.Connection) -> None:
    """Wait for another writer, in short turns, since Ctrl-C is not noticed during one."""
    deadline = time.monotonic() + _SECONDS_TO_WAIT
    while True:
        try:
            database.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
        else:
            return


def _store(database: sqlite3.Connection, path: Path, items: Iterable[Entry | _Batch], remarks: Remarks) -> None:
    catalogue, name = Catalogue(database, path, remarks), ""
    for item in items:
        if not isinstance(item, Entry):
            insert(database, name, len(item), zip(*item, strict=True))
        elif item.columns:
            name = catalogue.create(item)
        else:
            remarks.add(1, "table", "with no columns left out")
