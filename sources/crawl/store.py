"""The unfinished archive and its journal, which together survive a kill at any moment.

A page goes to the archive first. Then its step goes to the journal, with the archive's new length. Resuming cuts
the archive back to the length in the last step, so a page is either in both or in neither.
"""

import json
import os
import sqlite3
import stat
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import BinaryIO

from ...formats.files import put_in_place
from ...support.errors import KootableError
from .frontier import Entry, Step

_VERSION = 1


class Store:
    """`steps` are those of an earlier run that was cut off. See `opened_store`."""

    def __init__(self, journal: sqlite3.Connection, archive: BinaryIO) -> None:
        self._journal, self._archive = journal, archive
        # After a power cut, the journal can be ahead of the archive.
        journal.execute("DELETE FROM steps WHERE length > ?", (archive.seek(0, os.SEEK_END),))
        rows = journal.execute("SELECT length, step FROM steps ORDER BY rowid").fetchall()
        self.steps = [_step(text) for _, text in rows]
        self._length: int = rows[-1][0] if rows else 0
        archive.truncate(self._length)
        self.has_pages = any(step.is_saved for step in self.steps)

    def start(self, first_record: bytes) -> None:
        if not self._length:
            self._append(first_record)

    def add(self, step: Step, record: bytes) -> None:
        self._append(record)
        self.has_pages |= step.is_saved
        self._journal.execute("INSERT INTO steps VALUES (?, ?)", (self._length, json.dumps(step)))

    def _append(self, record: bytes) -> None:
        self._length += self._archive.write(record)
        self._archive.flush()


@contextmanager
def opened_store(output: Path, identity: object) -> Iterator[Store]:
    """The archive replaces `output` when the block succeeds with any page. If it fails, the pages stay, to resume."""
    target = output.resolve()
    part, state = (target.with_name(f".{target.name}.{suffix}") for suffix in ("part", "state"))
    store = None
    try:
        mode = _writable_mode(output)
        with closing(sqlite3.connect(state, timeout=0, isolation_level=None)) as journal:
            _prepare(journal, state, json.dumps(identity), is_new=not part.exists())
            with part.open("a+b") as archive:
                if mode is not None:
                    part.chmod(mode)
                store = Store(journal, archive)
                yield store
                os.fsync(archive.fileno())
            if store.has_pages:
                put_in_place(part, target)
    except (OSError, sqlite3.Error) as error:
        raise _explained(output, state, error) from error
    finally:
        if store and not (store.has_pages and part.exists()):
            part.unlink(missing_ok=True)
            state.unlink(missing_ok=True)


def _writable_mode(output: Path) -> int | None:
    """Whatever would stop the last step is found before the first request."""
    if not output.name.lower().endswith(".warc.gz"):
        raise KootableError(f"{output}: the archive is gzipped WARC; give it a name that ends in .warc.gz")
    if not output.parent.is_dir():
        raise KootableError(f"{output}: there is no folder {output.parent}; create it, or write elsewhere")
    if not output.exists():
        return None
    mode = output.stat().st_mode
    if not (stat.S_ISREG(mode) and mode & 0o222):
        raise KootableError(f"{output}: this is read-only, or not a file; make it writable, or write elsewhere")
    return stat.S_IMODE(mode)


def _prepare(journal: sqlite3.Connection, state: Path, identity: str, *, is_new: bool) -> None:
    # The exclusive lock keeps a second crawl out, and ends with the process.
    journal.executescript("PRAGMA locking_mode=EXCLUSIVE; PRAGMA synchronous=OFF; PRAGMA journal_mode=WAL;")
    journal.execute("BEGIN EXCLUSIVE")
    (version,) = journal.execute("PRAGMA user_version").fetchone()
    if is_new or not version:
        for table, columns in (("crawl", "identity"), ("steps", "length, step")):
            journal.execute(f"DROP TABLE IF EXISTS {table}")
            journal.execute(f"CREATE TABLE {table} ({columns})")
        journal.execute("INSERT INTO crawl VALUES (?)", (identity,))
        journal.execute(f"PRAGMA user_version={_VERSION}")
    elif version != _VERSION:
        raise KootableError(f"{state}: another version of kootable left this crawl; delete the file to start afresh")
    elif journal.execute("SELECT identity FROM crawl").fetchone() != (identity,):
        raise KootableError(
            f"{state}: this holds an unfinished crawl with other URLs or options; "
            "repeat its command to resume it, or delete the file to start afresh"
        )
    journal.execute("COMMIT")


def _step(text: str) -> Step:
    step = Step(*json.loads(text))
    return step._replace(queued=[Entry(*entry) for entry in step.queued])


def _explained(output: Path, state: Path, error: OSError | sqlite3.Error) -> KootableError:
    code = getattr(error, "sqlite_errorcode", None)
    if code == sqlite3.SQLITE_BUSY:
        return KootableError(f"{output}: another crawl is writing it; wait for that one, or write elsewhere")
    if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
        return KootableError(f"{state}: the crawl's state is damaged; delete the file to start afresh")
    cause = getattr(error, "strerror", None) or error
    return KootableError(f"{output}: could not be written: {cause}; mend that, and the same command resumes")
