"""Holding a run's data on disk, so that memory does not grow with the number of pages."""

import os
import pickle
from array import array
from collections.abc import Iterator
from contextlib import suppress
from tempfile import SpooledTemporaryFile, gettempdir
from typing import Any
from weakref import finalize

from ..support.errors import KootableError

_IN_MEMORY = 2**20


class Spool:
    """A list that only grows. Past a megabyte it moves to a nameless file, which no way of ending leaves behind."""

    def __init__(self) -> None:
        self._file = SpooledTemporaryFile(_IN_MEMORY)  # noqa: SIM115
        self._ends = array("q", [0])
        finalize(self, _discard, self._file)

    def __len__(self) -> int:
        return len(self._ends) - 1

    def __getitem__(self, position: int) -> Any:
        self._file.seek(self._ends[position])
        return pickle.loads(self._file.read(self._ends[position + 1] - self._ends[position]))

    def __iter__(self) -> Iterator[Any]:
        return map(self.__getitem__, range(len(self)))

    def append(self, item: object) -> None:
        self.append_pickled(pickle.dumps(item))

    def append_pickled(self, item: bytes) -> None:
        try:
            self._file.seek(0, os.SEEK_END)
            self._file.write(item)
            self._file.flush()
        except OSError as error:
            raise KootableError(
                f"{gettempdir()}: a temporary file could not be written: {error.strerror}; TMPDIR names another folder"
            ) from error
        self._ends.append(self._ends[-1] + len(item))


def _discard(file: "SpooledTemporaryFile[bytes]") -> None:
    with suppress(OSError):  # closing tries again to write what a full disk refused
        file.close()
