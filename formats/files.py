"""Files that appear whole or not at all."""

import errno
import os
import signal
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ..support.errors import KootableError

_DESCRIPTOR_FOLDERS = ("/dev/fd", "/proc/self/fd")
_MOST_LINKS = 40


def writable_mode(path: Path) -> int | None:
    """The mode of the file at `path`, or None if there is none. A read-only file is refused."""
    mode = stat.S_IMODE(path.stat().st_mode) if path.exists() else None
    if mode is not None and not mode & 0o222:
        raise KootableError(f"{path}: the file is read-only; make it writable, or write elsewhere")
    return mode


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A temporary path whose content goes to `path` when the block succeeds. See `put_in_place`."""
    try:
        if path.exists() and not path.is_file() and not path.is_dir():
            yield path  # a pipe or a device
        elif (descriptor := _descriptor_named(path)) is not None:
            yield from _through_descriptor(descriptor)
        else:
            yield from _through_neighbour(path)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise KootableError(f"{path}: could not be written: {error.strerror or error}") from error


def _descriptor_named(path: Path) -> int | None:
    """1 for /dev/stdout. The shell has opened its file, perhaps to append, so it is not ours to replace."""
    for _ in range(_MOST_LINKS):
        if path.name.isdecimal() and os.path.realpath(path.parent) in map(os.path.realpath, _DESCRIPTOR_FOLDERS):
            return int(path.name)
        if not path.is_symlink():
            break
        path = path.parent / path.readlink()
    return None


def _through_descriptor(descriptor: int) -> Iterator[Path]:
    from shutil import copyfileobj
    from tempfile import NamedTemporaryFile

    with NamedTemporaryFile() as temporary, os.fdopen(descriptor, "wb", closefd=False) as file:
        yield Path(temporary.name)
        copyfileobj(temporary, file)


def _through_neighbour(path: Path) -> Iterator[Path]:
    target = Path(os.path.realpath(path))
    temporary = target.with_name(f".{target.name[:50]}.{os.urandom(6).hex()}.part")
    try:
        temporary.touch(0o666 if writable_mode(path) is None else 0o600, exist_ok=False)
        yield temporary
        put_in_place(temporary, target)
    finally:
        with suppress(OSError):
            temporary.unlink()


def put_in_place(finished: Path, target: Path) -> None:
    """Give `target` the content of its neighbour, which goes. It keeps its mode, owner, attributes and hard links."""
    if not target.is_file() or (target.stat().st_nlink == 1 and _copy_metadata(target, finished)):
        finished.replace(target)
    else:
        _overwrite(target, finished)
        finished.unlink()


def _copy_metadata(old: Path, new: Path) -> bool:
    """Whether we were allowed to copy all of it."""
    status = old.stat()
    if os.name != "posix":
        new.chmod(stat.S_IMODE(status.st_mode))
        return True
    # By descriptor, or the folder's owner could swap in a link and have root give away another file.
    descriptor = os.open(new, os.O_RDONLY | os.O_NOFOLLOW)
    try:
        ours = os.fstat(descriptor)
        if (ours.st_uid, ours.st_gid) != (status.st_uid, status.st_gid):
            os.fchown(descriptor, status.st_uid, status.st_gid)
        wanted, inherited = _attributes(old), _attributes(descriptor)
        for name in inherited.keys() - wanted.keys():
            os.removexattr(descriptor, name)
        for name, value in wanted.items() - inherited.items():
            os.setxattr(descriptor, name, value)
        os.fchmod(descriptor, stat.S_IMODE(status.st_mode))
    except OSError:
        return False
    finally:
        os.close(descriptor)
    return True


def _attributes(file: Path | int) -> dict[str, bytes]:
    """The extended attributes, among which Linux keeps access lists."""
    try:
        return {name: os.getxattr(file, name) for name in os.listxattr(file)} if hasattr(os, "listxattr") else {}
    except OSError as error:
        if error.errno != errno.ENOTSUP:
            raise
        return {}


def _overwrite(target: Path, finished: Path) -> None:
    """The part past the old end is written first, so that a full disk is met while the old content is still whole."""
    from shutil import copyfileobj

    with _uninterrupted(), finished.open("rb") as new:
        size = target.stat().st_size
        try:
            with target.open("ab") as file:
                new.seek(size)
                copyfileobj(new, file)
        except OSError:
            with suppress(OSError):
                os.truncate(target, size)
            raise
        with target.open("r+b") as file:
            new.seek(0)
            copyfileobj(new, file)
            file.truncate()


@contextmanager
def _uninterrupted() -> Iterator[None]:
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT, signal.SIGTERM, signal.SIGHUP})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def refuse_overwriting(
    output: str | Path | None, inputs: Iterable[str | Path], cause: str, extensions: Iterable[str] = ()
) -> None:
    """Refuse an output that is one of the files being read, or has one of `extensions` in a folder being read."""
    if not (output and Path(output).is_file()):
        return
    target = Path(output).resolve()
    reaching = [target, *target.parents] if target.name.lower().endswith(tuple(extensions)) else [target]
    if not {*map(_identity, reaching)}.isdisjoint(filter(None, map(_identity, inputs))):
        raise KootableError(f"{output}: {cause}; write to another file")


def _identity(name: str | Path) -> tuple[int, int] | None:
    """The same for every name of a file. `-` is whatever the shell opened as the standard input."""
    try:
        status = os.fstat(0) if name == "-" else Path(name).stat()
    except (OSError, ValueError):
        return None
    return status.st_dev, status.st_ino
