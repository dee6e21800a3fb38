"""The pages in a folder."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from ..page.source import unreadable
from ..support.errors import KootableError

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

_SKIPPED_FOLDERS = ("node_modules", ".git")


def pages_in(folder: Path, extensions: Sequence[str]) -> list[Path | KootableError]:
    """Files with these extensions, sorted, less what git ignores. No symbolic link is followed.

    A subfolder that cannot be listed is an error in its place.
    """
    absolute = folder.resolve()
    root = next((parent for parent in (absolute, *absolute.parents) if (parent / ".git").exists()), absolute)
    inherited = [parent for parent in reversed(absolute.parents) if parent.is_relative_to(root)]
    ignores = [rules for parent in inherited for rules in _ignore_rules(parent)]
    # A folder named on purpose is wanted even if ignored, as a site's build output usually is.
    if any(_is_ignored(f"{above}/", ignores) for above in (absolute, *absolute.parents) if above.is_relative_to(root)):
        ignores = []
    return list(_walk(folder, absolute, tuple(extensions), ignores))


def _ignore_rules(folder: Path) -> list[tuple[str, GitIgnoreSpec]]:
    files = [file for name in (".git/info/exclude", ".gitignore") if (file := folder / name).is_file()]
    if not files:
        return []
    from pathspec import GitIgnoreSpec

    lines = [line for file in files for line in file.read_text("utf-8-sig", "replace").splitlines()]
    return [(f"{folder}{os.sep}", GitIgnoreSpec.from_lines(lines))]


def _is_ignored(path: str, ignores: list[tuple[str, GitIgnoreSpec]]) -> bool:
    verdicts = (
        rules.check_file(path.removeprefix(base)).include for base, rules in reversed(ignores) if path.startswith(base)
    )
    return next((verdict for verdict in verdicts if verdict is not None), False)


def _walk(
    folder: Path, absolute: Path, extensions: tuple[str, ...], ignores: list[tuple[str, GitIgnoreSpec]]
) -> Iterator[Path | KootableError]:
    try:
        with os.scandir(folder) as listing:
            entries = sorted(listing, key=lambda entry: entry.name)
        if any(entry.name in (".git", ".gitignore") for entry in entries):
            ignores = [*ignores, *_ignore_rules(absolute)]
    except OSError as error:
        yield unreadable(str(folder), error)
        return
    for entry in entries:
        where = f"{absolute}{os.sep}{entry.name}"
        if entry.is_dir(follow_symlinks=False):
            if entry.name not in _SKIPPED_FOLDERS and not _is_ignored(f"{where}/", ignores):
                yield from _walk(folder / entry.name, absolute / entry.name, extensions, ignores)
        elif (
            entry.is_file(follow_symlinks=False)
            and entry.name.lower().endswith(extensions)
            and not _is_ignored(where, ignores)
        ):
            yield folder / entry.name
