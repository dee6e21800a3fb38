"""A progress bar on stderr, for a terminal only."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

_FIRST_DRAW, _REDRAW, _WIDTH = 0.5, 0.1, 24
# The bar stands on the line below the cursor, which it leaves in place. So results can share the terminal, even
# those that end in the middle of a line, which a library's live display would overwrite.
_DRAW, _ERASE = "\x1bD\x1b7\r{}\x1b[K\x1b8\x1b[A", "\x1b[J"


class Progress:
    """Nothing shows until a run has lasted half a second, and nothing stays."""

    def __init__(self) -> None:
        self._is_on = sys.stderr.isatty() and os.environ.get("TERM") != "dumb"
        self._start = time.monotonic()
        self._due = self._start + _FIRST_DRAW
        self._line = ""

    def update(self, fraction: float, counts: str) -> None:
        if not self._is_on or (now := time.monotonic()) < self._due:
            return
        self._due = now + _REDRAW
        minutes, seconds = divmod(int(now - self._start), 60)
        line = f"[{'#' * int(fraction * _WIDTH):-<{_WIDTH}}] {fraction:4.0%}  {counts}  {minutes}:{seconds:02}"
        self._line = line[: (os.get_terminal_size(sys.stderr.fileno()).columns or 80) - 1]
        self._write(_DRAW.format(self._line))

    @contextmanager
    def aside(self) -> Iterator[None]:
        """Make way for other output."""
        self.erase()
        yield
        self._write(_DRAW.format(self._line))

    def erase(self) -> None:
        self._write(_ERASE)

    def _write(self, codes: str) -> None:
        if self._line:
            sys.stdout.flush()
            sys.stderr.write(codes)
            sys.stderr.flush()
