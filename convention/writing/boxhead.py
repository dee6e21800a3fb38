"""The `colgroup` and `thead` of a tree of headers."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from ..model.table import Column
from .cols import col_attributes, value_class
from .display import DisplayedColumn
from .escaping import escape, rich_html
from .printer import Printer

# Out of sight, but still read by screen readers.
UNSEEN = 'style="position:absolute;width:1px;height:1px;overflow:hidden;clip-path:inset(50%)"'


def span(name: str, count: int) -> str:
    return f' {name}="{count}"' if count > 1 else ""


def _runs(columns: Sequence[Column], level: int) -> Iterator[list[Column]]:
    """The columns under each header of this level. A column's own header is never shared."""

    def shared(entry: tuple[int, Column]) -> object:
        position, column = entry
        return column.path[: level + 1] if len(column.path) > level + 1 else position

    return ([column for _, column in run] for _, run in groupby(enumerate(columns), shared))


def colgroups(columns: Sequence[Column], printer: Printer, *, widths: bool) -> list[str]:
    """A `colgroup` for each top header that spans, and for each run of columns between those."""
    width = f' style="width:{max(10000 // len(columns), 1) / 100:g}%"' if widths else ""
    lines = []
    for _, runs in groupby(_runs(columns, 0), lambda run: len(run) > 1 and run[0].path[0]):
        cols = (f"    <col {_declaration(column, printer)}{width}>" for run in runs for column in run)
        lines += ["  <colgroup>", *cols, "  </colgroup>"]
    return lines


def _declaration(column: Column, printer: Printer) -> str:
    is_inferred = isinstance(column, DisplayedColumn) and column.is_inferred
    return col_attributes(column, printer.statements, printer.stated_language, keeps_integers=not is_inferred)


def thead(columns: Sequence[Column], printer: Printer) -> list[str]:
    depth = max(len(column.path) for column in columns) or 1
    lines = ["  <thead>"]
    for level in range(depth):
        runs = [run for run in _runs(columns, level) if (len(run[0].path) or 1) > level]
        lines += ["    <tr>", *(f"      {_header(run, level, depth, printer)}" for run in runs), "    </tr>"]
    return [*lines, "  </thead>"]


def _header(run: list[Column], level: int, depth: int, printer: Printer) -> str:
    column = run[0]
    classes = f"boxhead {value_class(column) if len(run) == 1 else ''}".rstrip()
    if len(column.path) > level + 1:
        scope = "colgroup" if level == 0 and len(run) > 1 else "col"
        return f'<th scope="{scope}" class="{classes}"{span("colspan", len(run))}>{escape(column.path[level])}</th>'
    attributes = f'class="{classes}"{span("rowspan", depth - level)}'
    if measure := printer.unshown_measure(column):
        attributes += f' data-measure="{escape(measure)}"'
    if not column.path:
        return f'<th scope="col" {attributes}><span {UNSEEN}>{escape(column.name)}</span></th>'
    return f'<th scope="col" {attributes}>{rich_html([printer.header(column.path[-1], column.marks)])[0]}</th>'
