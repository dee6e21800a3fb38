"""A table's JSON Schema. It applies to each record's `values`; what JSON Schema cannot say is under KEY."""

from typing import Any

from ...convention.datatypes.registry import DATATYPES
from ...convention.model.table import NUMBERS, Column, Table
from ...page.document import Page
from ...support.errors import KootableError
from ...support.wording import option
from ..options import Options
from ..selection import wanted_tables, why_no_table
from ..tables.arrangement import shown_tables
from ..tables.reading import Reading, Readings
from .pairing import has_same_headers

KEY = "x-kootable"
VERSION = 2
DIALECT = "https://json-schema.org/draft/2020-12/schema"
# The choices that change how a table reads, which a schema keeps so that later pages are read alike.
KEPT_OPTIONS = ("hidden", "locale", "header_rows", "stub_columns")


class NoTableError(KootableError):
    """The page has no table to describe."""


def is_quantity(column: Column) -> bool:
    return column.type in NUMBERS and bool(column.unit or column.scale or column.has_own_measures)


def type_keywords(column: Column) -> dict[str, Any]:
    """What the column's type implies. Whole kilograms may come back from grams as fractions."""
    return DATATYPES["float" if is_quantity(column) else column.type].json_schema


def page_schema(page: Page, options: Options) -> dict[str, Any]:
    """The schema of the one table that the options choose."""
    readings = Readings(page, options)
    chosen = _only_table(readings)
    table = chosen.table
    options.require_columns(column.name for column in table.columns)
    facts: dict[str, Any] = {"version": VERSION, "caption": table.caption, "id": table.id, "index": table.index}
    # Should the table vanish, one of these must not be taken for it.
    twins = [
        r.table
        for r in shown_tables(readings)
        if r.index != chosen.index and r.is_data and has_same_headers(r.table, table)
    ]
    if twins:
        facts["lookalikes"] = [{"caption": twin.caption, "id": twin.id, "index": twin.index} for twin in twins]
    kept = {name: value for name in KEPT_OPTIONS if (value := getattr(options, name)) is not None}
    kept |= {"all": not chosen.is_data, "types": {name: declared.name for name, declared in options.types.items()}}
    kept |= {"scales": options.scales, "missing": options.missing}
    if kept := {name: value for name, value in kept.items() if value is not False and value not in ({}, [])}:
        facts["read_with"] = kept
    return {"$schema": DIALECT, **({"title": table.caption} if table.caption else {}), KEY: facts, **_record(table)}


def _only_table(readings: Readings) -> Reading:
    page, options = readings.page, readings.options
    wanted = wanted_tables(readings, options)
    wanted = [reading for reading in wanted if reading.parent not in wanted]
    if not wanted or not wanted[0].table.columns:
        raise NoTableError(f"{page.source}: no table found; {why_no_table(page, options)}")
    if len(wanted) > 1:
        listed = ", ".join(f"{r.index} ({r.table.title or f'line {r.table.line}'})" for r in wanted[:10])
        advice = f"choose one with {option('table')}"
        raise KootableError(f"{page.source}: the page has {len(wanted)} data tables; {advice}: {listed}")
    return wanted[0]


def _record(table: Table) -> dict[str, Any]:
    properties = {column.name: _property(column) for column in table.columns}
    return {"type": "object", "properties": properties, "required": list(properties)}


def _property(column: Column) -> dict[str, Any]:
    optional = {
        "unit": column.unit,
        "scale": column.scale,
        "stub": column.stub,
        "own_measures": column.has_own_measures,
        "decimal_mark": column.decimal_mark,
    }
    facts = {"path": column.path, "type": column.type} | {key: value for key, value in optional.items() if value}
    if column.day_first is not None:
        facts["day_first"] = column.day_first
    described = {
        key: value.copy() if isinstance(value, list) else value for key, value in type_keywords(column).items()
    }
    nested = [_record(value) for value in column.body.values if isinstance(value, Table)]
    if nested and all(other == nested[0] for other in nested):
        described["items"] = nested[0]
    return described | {KEY: facts}
