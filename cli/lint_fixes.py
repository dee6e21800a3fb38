"""Where a fixed page goes: over its file, or to stdout as a patch."""

import sys
from pathlib import Path

from ..formats.files import replacing
from ..formats.terminal import inert
from ..page.document import decode
from ..support.errors import KootableError
from .lint_job import Change


def save(path: Path, change: Change) -> None:
    with replacing(path) as temporary:
        temporary.write_bytes(change.after)
        if path.read_bytes() not in (change.before, change.after):
            raise KootableError(f"{path}: the file changed while it was being fixed, and is left alone; run again")


def print_diff(name: str, change: Change) -> None:
    if not change.count:
        return
    from ..validator.patches import unified_diff

    # No patch program reads UTF-16, so that diff too is for a person.
    if sys.stdout.isatty() or change.encoding.lower().startswith("utf-16"):
        before, after = (decode(side, change.encoding).encode() for side in (change.before, change.after))
        sys.stdout.write(inert(unified_diff(name, before, after).decode(errors="replace").replace("\r\n", "\n")))
    else:
        sys.stdout.buffer.write(unified_diff(name, change.before, change.after))
    sys.stdout.flush()
