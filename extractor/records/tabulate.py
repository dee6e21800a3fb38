"""Regions as Tables. The regions of several pages are aligned and typed together, so their columns agree."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise
from typing import NamedTuple

from ...convention.model.diagnostics import Problem
from ...convention.model.table import Cells, Column, Table
from ...page.document import Page
from ...page.dom import Element
from ...page.rich import all_printed, tidy
from ...page.text import CELLS
from ..options import Options
from ..table_cells import value_cells
from ..tables.reading import Reading
from .column_types import column_slice, position_of, typed_columns
from .columns import MinedColumn, columns_of
from .data_tables import nodes_of
from .fields import Field, fields_in, fields_of
from .labels import labelled
from .naming import named
from .nodes import IMAGE, TIME, Record, TagNode
from .pruning import pruned
from .region import Region

LEVEL = "level"
_MAX_NESTING = 3


class PageRegion(NamedTuple):
    page: Page
    region: Region


class Tabulator:
    """Makes the `tables` of regions that share a layout, one for each. Rows are numbered through all of them.

    `columns` are the mined ones; a data table's own columns come before them.
    """

    def __init__(self, parts: Sequence[PageRegion], options: Options) -> None:
        self.parts, self.options = parts, options
        regions = [region for _, region in parts]
        self.records = [record for region in regions for record in region.records]
        self.pages = [page for page, region in parts for _ in region.records]
        self._replies = {
            record[0] for each in regions for record, level in zip(each.records, each.levels, strict=False) if level
        }
        self._has_levels = any(region.levels for region in regions)
        self.columns = self._beside_data_table(regions) if regions[0].is_whole_table else self._mined(regions)
        starts = [*zip(self.pages, map(_element, self.records), strict=True)]
        typed, problems = typed_columns(self.columns, starts, options)
        self.tables: list[Table] = []
        bounds = pairwise(accumulate((len(region.records) for region in regions), initial=0))
        for (page, region), (start, end) in zip(parts, bounds, strict=True):
            columns = typed if len(parts) == 1 else [column_slice(column, start, end) for column in typed]
            own_problems = [problem for row, problem in problems if start <= row < end]
            if region.is_whole_table:
                table = extended_table(region.readings[0].table, columns, own_problems)
            else:
                table = self._table(region, columns, own_problems)
                table.source, table.line = page.source, position_of(starts[start])[0]
            table.texts = _texts(region.records, self._replies)
            self.tables.append(table)

    def _table(self, region: Region, columns: list[Column], problems: list[Problem]) -> Table:
        if self._has_levels:
            columns = [*columns, Column([LEVEL], "integer", Cells([*region.levels] or [0] * len(region.records)))]
        tags = ("a line of text" if node.element is None else f"<{node.tag}>" for node in region.records[0])
        return Table(
            columns,
            id=region.parent.attr("id") or None,
            header_rows=int(any(column.header for column in self.columns.values())),
            groups=[tuple(filter(None, _texts([[node] for node in headings]))) for headings in region.groups],
            problems=problems,
            evidence=[f"the first record is {' + '.join(tags)}"],
        )

    def _mined(self, regions: Sequence[Region]) -> dict[str, MinedColumn]:
        mined = self._aligned(self.records, self.pages)
        if readings := [reading for region in regions for reading in region.readings]:
            _give_headers(mined, readings)
        return self._nested(named(mined, len(self.records), max(len(each.records) for each in regions)), self.pages)

    def _beside_data_table(self, regions: Sequence[Region]) -> dict[str, MinedColumn]:
        """Columns for a table's links, its images and its cells' own fields."""
        own_columns = regions[0].readings[0].table.columns
        cells: list[list[TagNode]] = [[] for _ in own_columns]
        for region in regions:
            elements = [own[: len(region.records)] for own in value_cells(region.readings[0])]
            nodes = nodes_of(region.parent, [cell for own in elements for cell in own])
            for gathered, own in zip(cells, elements, strict=True):
                gathered += map(nodes.__getitem__, own)
        already_read: list[MinedColumn] = []
        added: list[MinedColumn] = []
        for column, gathered in zip(own_columns, cells, strict=True):
            slot = {row: cell for row, cell in enumerate(gathered) if cell.field_count}
            is_split = column.type == "string" and 2 * sum(map(_has_lines, slot.values())) > len(slot)
            if not is_split and all(map(_is_only_text, slot.values())):
                continue
            found = self._columns_of(fields_in(slot), self.pages)
            is_split = is_split and sum(each.is_text for each in found) > 1
            for each in found:
                if each.is_text and not is_split and not _is_from_attribute(each.field):
                    each.name = column.name
                    already_read.append(each)
                elif each.kind != "alt":
                    each.header = column.name
                    added.append(each)
        by_name = named([*already_read, *pruned(added, len(self.records))], len(self.records))
        return self._nested({name: each for name, each in by_name.items() if each in added}, self.pages)

    def _columns_of(self, fields: Sequence[Field], pages: Sequence[Page]) -> list[MinedColumn]:
        return labelled([column for field in fields for column in columns_of(field, pages, self._replies)])

    def _aligned(self, records: Sequence[Record], pages: Sequence[Page]) -> list[MinedColumn]:
        mined = self._columns_of(fields_of(records, self._replies), pages)
        return pruned(mined, len(records)) or mined

    def _nested(self, by_name: dict[str, MinedColumn], pages: Sequence[Page], depth: int = 0) -> dict[str, MinedColumn]:
        """Align the items of each column that holds records."""
        for mined in by_name.values():
            if mined.kind == "records" and depth < _MAX_NESTING:
                items = [
                    (row, item) for row in sorted(mined.nodes) for item in mined.nodes[row] if item.element is not None
                ]
                mined.item_rows, mined.items = [row for row, _ in items], [[item] for _, item in items]
                item_pages = [pages[row] for row in mined.item_rows]
                inner = named(self._aligned(mined.items, item_pages), len(items))
                mined.item_columns = mined.inner = self._nested(inner, item_pages, depth + 1)
        return by_name


def extended_table(table: Table, columns: list[Column], problems: list[Problem]) -> Table:
    """A table as `extract` reads it, with more columns."""
    for column in columns:
        column.summary = Cells([None] * table.summary_height)
    # The table's own evidence names options that only `extract` has.
    evidence = ["a data table, read as extract reads it"]
    columns, problems = table.columns + columns, table.problems + problems
    return replace(table, columns=columns, problems=problems, evidence=evidence, parent=None)


def _texts(records: Sequence[Record], omitted: Collection[TagNode] = ()) -> list[str]:
    texts = [" ".join([node.raw_text(omitted) for node in record]) for record in records]
    return all_printed(tidy(texts)) if texts else []


def _element(record: Record) -> Element | None:
    start = record[0].dom
    return start if type(start) is Element else start.parent if type(start.parent) is Element else None


def _has_lines(cell: TagNode) -> bool:
    inner = cell.innermost
    return inner.field_count > 1 and inner.children[0].is_block


def _is_only_text(cell: TagNode) -> bool:
    return cell.size > 0 and not cell.link_size and IMAGE not in cell.shape and TIME not in cell.shape


def _is_from_attribute(field: Field) -> bool:
    return not field.path[-1].size or TIME in field.path[-1].shape


def _give_headers(mined: Sequence[MinedColumn], readings: Sequence[Reading]) -> None:
    """Tell each column what the table's reading calls the column that its cell is in."""
    names: Mapping[Element, str] = {
        cell: column.name
        for reading in readings
        for column, cells in zip(reading.table.columns, value_cells(reading), strict=True)
        for cell in cells
        if column.path
    }
    for column in mined:
        cell = next((node.element for node in column.field.path[:2] if node.tag in CELLS), None)
        column.header = "" if cell is None else names.get(cell, "")
