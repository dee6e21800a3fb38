"""Where tables go and in which format: one stream, one file, or a file each in a folder."""

import os
import sys
from collections.abc import Iterable, Iterator
from copy import copy
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from ..convention.model.table import Table
from ..support.errors import KootableError
from ..support.wording import counted, for_caller, offers, option
from .leftovers import Leftovers
from .names import Namer, file_stem
from .remarks import Remarks
from .terminal import allows_colour
from .writers import FORMATS, format_of, writer_for
from .writers.base import Settings, StreamWriter, TextWriter

if TYPE_CHECKING:
    from .merging import SpooledMerge

_MOST_LISTED = 12


class Part(NamedTuple):
    """One table's `piece` of the output, with a `stem` for a file of its own and a line that describes it."""

    stem: str
    description: str
    piece: Any


class Output:
    """A destination, checked before any page is read. `render` may run in any process; `write` runs once."""

    def __init__(self, target: str | os.PathLike[str] | None, format: str | None, settings: Settings) -> None:
        given = "-" if target is None else os.fspath(target)
        self.path = None if given == "-" else Path(given)
        self.is_terminal = self.path is None and sys.stdout.isatty()
        is_folder = self.path is not None and (given.endswith(("/", os.sep)) or self.path.is_dir())
        self.format = format or self._implied_format(is_folder)
        if self.format not in FORMATS:
            raise KootableError(f"unknown format {format!r}; use one of {', '.join(FORMATS)}")
        if self.is_terminal:
            _fit_to_terminal(settings)
        self.writer = writer_for(self.format, settings)
        self.is_file_each = is_folder and not self.writer.fills_folder
        self.holds_one_table = self.writer.holds_one_table and not is_folder
        if self.path is None and not isinstance(self.writer, TextWriter if self.is_terminal else StreamWriter):
            example = "out/" if self.writer.fills_folder else f"out{FORMATS[self.format][1][0]}"
            advice = for_caller(shell=f"add -o {example}", python=f"pass a path such as {example!r}")
            raise KootableError(f"{option('format', self.format)} needs a place to write to; {advice}")
        if self.path and not (is_folder or self.writer.fills_folder or self.path.parent.is_dir()):
            raise KootableError(f"{given}: there is no folder {self.path.parent}; create it, or write elsewhere")

    def _implied_format(self, is_folder: bool) -> str:
        if self.path is None:
            return "table" if self.is_terminal else "json"
        if implied := "csv" if is_folder else format_of(self.path.name):
            return implied
        endings = ", ".join(ends[0] for _, ends in FORMATS.values())
        raise KootableError(
            f"{self.path}: the name gives no format; add {option('format')}, or end it in {endings}, or / for a folder"
        )

    def leftovers(self) -> Leftovers | None:
        """Call it before `write`. None unless each table gets a file."""
        if self.path is None:
            return None
        files = (self.path, FORMATS[self.format][1][0]) if self.is_file_each else self.writer.table_files(self.path)
        return files and Leftovers(*files)

    def chosen(self, tables: Iterable[Table], *, with_nested: bool = False) -> Iterator[Table]:
        """The tables to write. Where only one fits, those that lie in its cells are written there alone."""
        if self.holds_one_table and not with_nested:
            tables = [*tables]
            cells = chain.from_iterable(c.body.values for table in tables for c in table.columns if c.type == "table")
            held = {(cell.source, cell.index) for cell in cells if isinstance(cell, Table)}
            tables = [table for table in tables if (table.source, table.index) not in held]
        return map(_with_writable_source, tables)

    def render(self, table: Table, remarks: Remarks) -> Part:
        return Part(
            file_stem(table) if self.is_file_each else "",
            _described(table, table.height) if self.holds_one_table else "",
            self.writer.render(table, remarks),
        )

    def render_merged(self, merged: "SpooledMerge", remarks: Remarks) -> Part:
        if merged.is_one_batch:
            return self.render(merged.whole(), remarks)
        head = merged.merge.table()
        return Part(file_stem(head), _described(head, merged.merge.height), self.writer.render_merged(merged, remarks))

    def write(self, parts: Iterable[Part], remarks: Remarks) -> None:
        """Write the parts as they come. With none, no file is made or changed."""
        rest = iter(parts)
        first = [*islice(rest, _MOST_LISTED + 1 if self.holds_one_table else 1)]
        if len(first) > 1:
            raise KootableError(self._too_many(first))
        parts = chain(first, rest)
        pieces = (part.piece for part in parts)
        if self.path is None:
            if first or isinstance(self.writer, TextWriter):
                self._print(pieces)
        elif first and self.is_file_each:
            self.path.mkdir(parents=True, exist_ok=True)
            name_file, ending = Namer("-"), FORMATS[self.format][1][0]
            for stem, _, piece in parts:
                self.writer.save([piece], self.path / (name_file(stem) + ending), remarks)
                remarks.add(1, "file", f"written to {self.path}")
        elif first:
            self.writer.save(pieces, self.path, remarks)

    def _print(self, pieces: Iterator[Any]) -> None:
        if isinstance(self.writer, TextWriter):
            for text in self.writer.joined(pieces):
                sys.stdout.write(self.writer.for_terminal(text) if self.is_terminal else text)
        elif isinstance(self.writer, StreamWriter):
            self.writer.write(pieces, sys.stdout.buffer)
        sys.stdout.flush()

    def _too_many(self, parts: list[Part]) -> str:
        count = f"more than {_MOST_LISTED}" if len(parts) > _MOST_LISTED else len(parts)
        listed = "".join(f"\n  {part.description}" for part in parts[:_MOST_LISTED])
        choose = for_caller(shell="choose one with --table or --match, " * offers("match"), python="pass one, ")
        merge = for_caller(shell="--merge", python="kootable.merge")
        folder = for_caller(shell="-o FOLDER/", python="a path that ends in /")
        return (
            f"{self.format} holds one table, but there are {count}:{listed}\n"
            f"{choose}join those with the same columns with {merge}, write a file each with {folder}, "
            "or use json, xlsx, sqlite or datapackage"
        )


def _with_writable_source(table: Table) -> Table:
    """A file's name may not be UTF-8, which no format holds."""
    if not table.source.isprintable():
        table = copy(table)
        table.source = table.source.encode(errors="backslashreplace").decode()
    return table


def _described(table: Table, height: int) -> str:
    about = table.caption or ", ".join(column.name for column in table.columns[:10])
    size = f"{counted(height, 'record')}, {counted(len(table.columns), 'column')}"
    return (
        f"{table.source}:{table.line}: table {table.index} ({size}): {about if len(about) <= 60 else about[:59] + '…'}"
    )


def _fit_to_terminal(settings: Settings) -> None:
    from shutil import get_terminal_size

    settings.width = get_terminal_size().columns
    settings.has_colour = allows_colour()
    settings.has_unicode = (sys.stdout.encoding or "").lower().startswith("utf")


def write(
    tables: Table | Iterable[Table],
    path: str | os.PathLike[str],
    format: str | None = None,
    *,
    summary: bool = False,
    links: bool = False,
    formula_guard: bool = True,
) -> list[str]:
    """Write tables to a file or folder, as `-o` does, and return remarks on what the format could not hold."""
    output = Output(path, format, Settings(summary=summary, links=links, formula_guard=formula_guard))
    chosen, remarks = output.chosen([tables] if isinstance(tables, Table) else tables), Remarks()
    first = next(chosen, None)
    if first is None:
        raise KootableError(f"{path}: there is no table to write")
    leftovers = output.leftovers()

    def parts() -> Iterator[Part]:
        for table in chain([first], chosen):
            if leftovers:
                leftovers.add_page(table.source)
            yield output.render(table, remarks)

    output.write(parts(), remarks)
    return (leftovers.lines() if leftovers else []) + remarks.lines()
