"""The bytes of an archive, plain or gzipped, with the places that reading can start from."""

import io
import zlib
from typing import IO, Any

from .bodies import GZIP_MAGIC, GZIP_WINDOW, ZSTD_MAGICS

_BLOCK = 2**14


class Members(io.RawIOBase):
    """A file, less its gzip layer if it has one. A cut raises EOFError, and damage zlib.error.

    warcio's own reader passes over both in silence, and refuses an archive that was gzipped as a whole.
    """

    def __init__(self, file: IO[bytes], head: bytes = b"") -> None:
        """`head` is what has been read from the file already."""
        self._file = file
        self._unused = head + file.read(_BLOCK)
        self._taken = len(self._unused)
        self._is_gzipped = self._unused.startswith(GZIP_MAGIC)
        self.is_zstd = self._unused.startswith(ZSTD_MAGICS)
        self._inflater = zlib.decompressobj(GZIP_WINDOW)
        self._position = 0
        self._member = (0, 0)  # where the current member starts: in our output, and in the file
        self.verified = 0  # how much of the output has passed its checksum

    def readable(self) -> bool:
        return True

    def tell(self) -> int:
        return self._position

    @property
    def consumed(self) -> int:
        """How many of the file's bytes are behind us."""
        return self._taken - len(self._unused)

    def offset_of(self, position: int) -> int | None:
        """Where in the file to start for the output at this recent position, if it can be reached directly."""
        if not self._is_gzipped:
            return position
        return self._member[1] if self._member[0] == position else None

    def readinto(self, buffer: Any) -> int:
        block = self._inflate(len(buffer)) if self._is_gzipped else self._copy(len(buffer))
        buffer[: len(block)] = block
        self._position += len(block)
        return len(block)

    def _refill(self) -> bytes:
        if not self._unused:
            self._unused = self._file.read(_BLOCK)
            self._taken += len(self._unused)
        return self._unused

    def _copy(self, size: int) -> bytes:
        block, self._unused = self._refill()[:size], self._unused[size:]
        return block

    def _inflate(self, size: int) -> bytes:
        while True:
            compressed = self._refill()
            if self._inflater.eof:
                self.verified = self._position
                if not compressed:
                    return b""
                self._inflater, self._member = zlib.decompressobj(GZIP_WINDOW), (self._position, self.consumed)
            block = self._inflater.decompress(compressed, size)
            self._unused = self._inflater.unused_data if self._inflater.eof else self._inflater.unconsumed_tail
            if block:
                return block
            if not compressed:
                raise EOFError
