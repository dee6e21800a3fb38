"""`--explain`: what was decided about a table, on what evidence, and how to decide otherwise."""

from collections.abc import Collection, Iterator
from shlex import quote

from ..convention.measures.names import measure_text
from ..convention.model.table import Column, Table
from ..support.wording import counted


def explanation(table: Table, options: Collection[str]) -> Iterator[str]:
    """`options` are those that the verb has, since only they can be offered."""
    caption = f" {title!r}" if (title := table.caption or table.title) else ""
    yield f"{table.source}:{table.line}: table {table.index}{caption}, {counted(table.height, 'record')}"
    yield from (f"  {evidence}" for evidence in table.evidence)
    for column in table.columns:
        measure = measure_text(column.unit, column.scale)
        yield f"  column {column.name!r}: {column.type}{f' in {measure}' * bool(measure)}{', stub' * column.stub}"
        yield from (f"    {evidence}" for evidence in column.evidence)
        if overrides := [text for option, text in _overrides(column) if option in options]:
            yield f"    override: {'; '.join(overrides)}"


def _overrides(column: Column) -> Iterator[tuple[str, str]]:
    yield "type", f"--type {quote(f'{column.name}=TYPE')}"
    if column.unit:
        yield "unit", f"--unit {quote(f'{column.name}=UNIT')} converts it"
    if column.scale or column.measure_in_doubt or column.has_own_measures:
        yield "scale", f"--scale {quote(f'{column.name}=N')}"
    if column.decimal_mark or column.day_first is not None:
        yield "locale", "--locale TAG"
