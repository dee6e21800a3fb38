"""Holding a page to a contract, for `extract --schema` and `lint --schema`."""

from collections.abc import Iterator
from copy import copy

from ...convention.model.diagnostics import Problem
from ...convention.model.table import Table
from ...page.dom import Element
from ...support.errors import SchemaMismatchError
from ..options import Options
from ..selection import wanted_tables
from ..tables.reading import Reading, Readings
from .conform import Change, conform
from .contract import Contract
from .describe import KEPT_OPTIONS
from .locate import locate
from .pairing import folded


def mismatches(readings: Readings, contract: Contract) -> list[tuple[Element | None, str]]:
    """The harmful changes and broken constraints, each at its cell or table; at None if the table is gone."""
    reading = _find(readings, contract)
    if isinstance(reading, str):
        return [(None, reading)]
    _, changes = conform(reading.table, contract.shape, contract)
    return [(_element(reading, change), change.message) for change in changes if change.kind != "harmless"]


def held_table(readings: Readings, contract: Contract) -> Table:
    """The contract's table in the contract's terms, with what changed among its problems."""
    page = readings.page
    reading = _find(readings, contract)
    if isinstance(reading, str):
        raise SchemaMismatchError(f"{page.source}: error: {reading}")
    table, changes = conform(reading.table, contract.shape, contract)
    harmful = [f"{page.place(_element(reading, c))}: error: {c.message}" for c in changes if c.kind == "harmful"]
    if harmful:
        raise SchemaMismatchError("\n".join(harmful))
    problems = [
        Problem(*page.position(_element(reading, c)), c.message, "warning" if c.kind == "harmless" else "error")
        for c in (*_moves(table, contract), *changes)
    ]
    table.problems = sorted([*table.problems, *problems], key=lambda problem: (problem.line, problem.column))
    return table


def _find(readings: Readings, contract: Contract) -> Reading | str:
    readings = Readings(readings.page, _with_kept(readings.options, contract.options))
    candidates = wanted_tables(readings, readings.options)
    if readings.options.table is not None and candidates:
        return candidates[0]
    return locate(candidates, contract)


def _with_kept(given: Options, kept: Options) -> Options:
    """The options that the schema was written with, unless this run gives others."""
    options = copy(given)
    for name in (*KEPT_OPTIONS, "all"):
        if getattr(given, name) is None or getattr(given, name) is False:
            setattr(options, name, getattr(kept, name))
    options.types = kept.types | given.types
    options.scales, options.missing = kept.scales | given.scales, [*kept.missing, *given.missing]
    options.notations = kept.notations
    return options


def _moves(table: Table, contract: Contract) -> Iterator[Change]:
    was = contract.identity
    if table.index != was.index:
        yield Change("harmless", f"the table moved on the page, from index {was.index} to {table.index}")
    if folded(table.caption) != folded(was.caption):
        yield Change("harmless", f"the caption changed from {was.caption or ''!r} to {table.caption or ''!r}")


def _element(reading: Reading, change: Change) -> Element:
    return reading.element if change.column is None else reading.typed.element_at(change.column, change.row)
