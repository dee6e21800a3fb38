"""What every writer does: render each table by itself, in any process, and then join the pieces in order."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

from ...convention.model.table import Table
from ..files import replacing
from ..remarks import Remarks
from ..terminal import inert

if TYPE_CHECKING:
    from ..fields import Field
    from ..flat_batches import FlatBatches
    from ..merging import SpooledMerge


class Settings:
    """The user's choices, and for a readable table, what the screen can show. A `width` of None is no limit."""

    def __init__(self, *, summary: bool = False, links: bool = False, formula_guard: bool = True) -> None:
        self.summary, self.links, self.formula_guard = summary, links, formula_guard
        self.width: int | None = None
        self.has_colour, self.has_unicode = False, True


class Writer(ABC):
    holds_one_table = False
    has_metadata = False
    # Whether a folder is this format's natural home, and not a place for a file per table.
    fills_folder = False

    def __init__(self, settings: Settings) -> None:
        self.settings = settings

    @abstractmethod
    def render(self, table: Table, remarks: Remarks) -> Any:
        """The table's piece of the output, which must survive pickling."""

    def render_merged(self, merged: SpooledMerge, remarks: Remarks) -> Any:
        """The piece for a large merged table, in the main process. A format may read its rows only as it saves them."""
        return self.render(merged.whole(), remarks)

    @abstractmethod
    def save(self, pieces: Iterable[Any], path: Path, remarks: Remarks) -> None:
        """Write the pieces to `path`, whole or not at all."""

    def table_files(self, path: Path) -> tuple[Path, str] | None:
        """The folder and the ending of the files, if saving to `path` makes one for each table."""
        return None

    def fields(self, table: Table, remarks: Remarks) -> list[Field]:
        """The table flattened as the user asked, with a remark on what that leaves out."""
        from ..flat import flatten

        self._remark_on(table, remarks)
        return flatten(table, summary=self.settings.summary, links=self.settings.links, has_metadata=self.has_metadata)

    def flat_batches(self, merged: SpooledMerge, remarks: Remarks) -> FlatBatches:
        """As `fields`, with only a batch of rows in memory."""
        from ..flat_batches import FlatBatches

        flat = FlatBatches(summary=self.settings.summary, links=self.settings.links, has_metadata=self.has_metadata)
        for table in merged.batches():
            self._remark_on(table, remarks)
            flat.add(table)
        return flat

    def _remark_on(self, table: Table, remarks: Remarks) -> None:
        if not self.settings.summary:
            remarks.summary_left_out(table)
        if not self.settings.links:
            remarks.links_left_out(table)


class StreamWriter(Writer):
    """A format that can also go to a pipe."""

    @abstractmethod
    def write(self, pieces: Iterable[Any], file: BinaryIO) -> None: ...

    def save(self, pieces: Iterable[Any], path: Path, remarks: Remarks) -> None:
        with replacing(path) as temporary, temporary.open("wb") as file:
            self.write(pieces, file)


class TextWriter(StreamWriter):
    """A format that can also go to a terminal. A piece is text, or for a merged table an iterator of texts."""

    def joined(self, pieces: Iterable[str]) -> Iterator[str]:
        for piece in pieces:
            yield from [piece] if isinstance(piece, str) else piece

    def for_terminal(self, text: str) -> str:
        return inert(text)

    def write(self, pieces: Iterable[str], file: BinaryIO) -> None:
        for text in self.joined(pieces):
            file.write(text.encode(errors="backslashreplace"))
