"""Files that appear whole or not at all."""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ..page.errors import KootableError


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A temporary path that becomes `path` when the block succeeds. An existing file keeps its mode."""
    if path.exists() and not path.is_file() and not path.is_dir():
        yield path  # a pipe or a device, such as /dev/stdout
        return
    target = path.resolve()
    temporary = target.with_name(f".{target.name[:100]}.{os.getpid()}.part")
    try:
        mode = stat.S_IMODE(target.stat().st_mode) if target.exists() else None
        if mode is not None and not mode & 0o222:
            raise KootableError(f"{path}: the file is read-only; make it writable, or write elsewhere")
        temporary.touch(0o666 if mode is None else 0o600, exist_ok=False)
        yield temporary
        if mode is not None:
            temporary.chmod(mode)
        temporary.replace(target)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise KootableError(f"{path}: could not be written: {error.strerror or error}") from error
    finally:
        if temporary.exists():
            temporary.unlink()
