"""Files that appear whole or not at all."""

import os
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from ..support.errors import KootableError


def writable_mode(path: Path) -> int | None:
    """The mode of the file at `path`, or None if there is none. A read-only file is refused."""
    mode = stat.S_IMODE(path.stat().st_mode) if path.exists() else None
    if mode is not None and not mode & 0o222:
        raise KootableError(f"{path}: the file is read-only; make it writable, or write elsewhere")
    return mode


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A temporary path that becomes `path` when the block succeeds. An existing file keeps its mode."""
    if path.exists() and not path.is_file() and not path.is_dir():
        yield path  # a pipe or a device, such as /dev/stdout
        return
    target = path.resolve()
    temporary = target.with_name(f".{target.name[:50]}.{os.urandom(6).hex()}.part")
    try:
        mode = writable_mode(path)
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


def refuse_overwriting(
    output: str | Path | None, inputs: Iterable[str | Path], cause: str, extensions: Iterable[str] = ()
) -> None:
    """Refuse an output that is one of the files being read, or has one of `extensions` in a folder being read."""
    if not (output and Path(output).is_file()):
        return
    target = Path(output).resolve()
    reaching = {target, *target.parents} if target.name.lower().endswith(tuple(extensions)) else {target}
    if any(Path(name).resolve() in reaching for name in inputs):
        raise KootableError(f"{output}: {cause}; write to another file")
