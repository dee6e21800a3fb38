"""The file of findings that a project has accepted for now, so that only new ones fail."""

import json
import os
from collections import Counter
from pathlib import Path
from typing import Any

from ..formats.files import replacing
from ..support.errors import KootableError
from ..support.wording import for_caller
from .baseline_matching import BaselineEntry

_FORMAT, _VERSION = "kootable-baseline", 1


class Baseline:
    """The entries of each page, by its URL or its path from `file`, so that any working folder and checkout agree."""

    def __init__(self, file: Path, *, to_write: bool = False) -> None:
        self.file, self._folder = file, file.resolve().parent
        is_new = to_write and not (file.is_file() and file.stat().st_size)
        self._pages = {} if is_new else _read(file)
        self._recorded: dict[str, Counter[BaselineEntry]] = {}

    def _key(self, name: str, path: Path | None) -> str:
        return Path(os.path.relpath(path.resolve(), self._folder)).as_posix() if path else name

    def of(self, name: str, path: Path | None) -> list[BaselineEntry]:
        return self._pages.get(self._key(name, path), [])

    def record(self, name: str, path: Path | None, entries: list[BaselineEntry]) -> None:
        recorded = self._recorded.setdefault(self._key(name, path), Counter())
        recorded |= Counter(entries)  # a page may be named twice, or archived twice

    def write(self) -> None:
        """Sorted, with a line per table, so that it merges well. Pages that this run left out keep their entries."""
        pages = {page: old for page, old in self._pages.items() if "://" in page or (self._folder / page).exists()}
        pages |= {page: list(entries.elements()) for page, entries in self._recorded.items()}
        listed = ",".join(
            f"\n {json.dumps(page)}: [\n  " + ",\n  ".join(map(_entry_json, sorted(entries))) + "\n ]"
            for page, entries in sorted(pages.items())
            if entries
        )
        with replacing(self.file) as temporary:
            temporary.write_bytes(f'{{"{_FORMAT}": {_VERSION}, "pages": {{{listed}\n}}}}\n'.encode())


def _read(file: Path) -> dict[str, list[BaselineEntry]]:
    writer = for_caller(shell="--write-baseline", python="`kootable lint --write-baseline`")
    try:
        document = json.loads(file.read_bytes())
        if document[_FORMAT] != _VERSION:
            raise KootableError(
                f"{file}: the baseline has format {document[_FORMAT]!r}, and this kootable reads {_VERSION}; "
                f"upgrade kootable, or delete the file and write it again with {writer}"
            )
        return {page: [*map(_entry, tables)] for page, tables in document["pages"].items()}
    except OSError as error:
        raise KootableError(f"{file}: {error.strerror}; check the path, or create it with {writer}") from error
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        place = f"{file}:{error.lineno}" if isinstance(error, json.JSONDecodeError) else file
        raise KootableError(
            f"{place}: this is not a kootable baseline, or a damaged one; "
            f"name another file, or delete it and write it again with {writer}"
        ) from None


def _entry(table: dict[str, Any]) -> BaselineEntry:
    bytes.fromhex(" ".join([table["headers"], table["labels"], *table["findings"].values()]))  # raises if damaged
    findings = ((rule, key) for rule, keys in table["findings"].items() for key in keys.split())
    return BaselineEntry(table["headers"], table["labels"], tuple(sorted(findings)), int(table.get("reading", 1)))


def _entry_json(entry: BaselineEntry) -> str:
    keys: dict[str, list[str]] = {}
    for rule, key in entry.findings:
        keys.setdefault(rule, []).append(key)
    findings = {rule: " ".join(found) for rule, found in keys.items()}
    return json.dumps(
        {"headers": entry.headers, "labels": entry.labels, "findings": findings, "reading": entry.reading}
    )
