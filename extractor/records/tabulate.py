"""A region as a Table."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from ...convention.datatypes.columns import read_columns
from ...convention.datatypes.raw import Context, RawColumn
from ...convention.model.diagnostics import Problem
from ...convention.model.table import Annotation, Cells, Column, Table
from ...page.document import Page
from ...page.dom import Element
from ...page.text import CELLS, all_printed, printed, tidy
from ..options import Options
from ..table_cells import value_cells
from ..tables.reading import Reading
from .columns import MinedColumn, columns_of
from .data_tables import nodes_of
from .fields import Field, fields_in, fields_of
from .labels import labelled
from .naming import named
from .nodes import IMAGE, TIME, Record, TagNode
from .pruning import pruned
from .region import Region

_MAX_NESTING = 3


class Tabulator:
    """Makes the table of one region."""

    def __init__(self, region: Region, page: Page, options: Options) -> None:
        self._region, self._page, self._options = region, page, options
        self._replies = {record[0] for record, level in zip(region.records, region.levels, strict=False) if level}

    def table(self) -> Table:
        region = self._region
        table = self._read_table(region.reading) if region.reading and region.is_whole_table else self._mined_table()
        table.texts = _texts(region.records, self._replies)
        return table

    def _mined_table(self) -> Table:
        region, records = self._region, self._region.records
        mined = self._aligned(records)
        if region.reading:
            _give_headers(mined, region.reading)
        columns, problems = self._typed(named(mined, len(records)), records)
        if region.levels:
            columns.append(Column(["level"], "integer", Cells([*region.levels])))
        parts = ("a line of text" if node.element is None else f"<{node.tag}>" for node in records[0])
        return Table(
            columns,
            source=self._page.source,
            line=self._position(records[0])[0],
            id=region.parent.attr("id") or None,
            header_rows=int(any(column.header for column in mined)),
            groups=[(text,) if text else () for text in _texts(region.groups)],
            problems=problems,
            evidence=[f"the first record is {' + '.join(parts)}"],
        )

    def _read_table(self, reading: Reading) -> Table:
        """The table as `extract` reads it, then columns for its links, its images and its cells' own fields."""
        table, records = reading.table, self._region.records
        cells = [own[: table.height] for own in value_cells(reading)]
        nodes = nodes_of(self._region.parent, [cell for own in cells for cell in own])
        already_read: list[MinedColumn] = []
        added: list[MinedColumn] = []
        for column, own in zip(table.columns, cells, strict=True):
            slot = {row: nodes[cell] for row, cell in enumerate(own) if nodes[cell].field_count}
            is_split = column.type == "string" and 2 * sum(map(_has_lines, slot.values())) > len(slot)
            if not is_split and all(map(_is_only_text, slot.values())):
                continue
            found = self._columns_of(fields_in(slot))
            is_split = is_split and sum(each.is_text for each in found) > 1
            for each in found:
                if each.is_text and not is_split and not _is_from_attribute(each.field):
                    each.name = column.name
                    already_read.append(each)
                elif each.kind != "alt":
                    each.header = column.name
                    added.append(each)
        by_name = named([*already_read, *pruned(added, table.height)], table.height)
        columns, problems = self._typed({name: each for name, each in by_name.items() if each in added}, records)
        for column in columns:
            column.summary = Cells([None] * table.summary_height)
        return replace(table, columns=table.columns + columns, problems=table.problems + problems, parent=None)

    def _columns_of(self, fields: Sequence[Field]) -> list[MinedColumn]:
        return labelled([column for field in fields for column in columns_of(field, self._page, self._replies)])

    def _aligned(self, records: Sequence[Record]) -> list[MinedColumn]:
        mined = self._columns_of(fields_of(records, self._replies))
        return pruned(mined, len(records)) or mined

    def _typed(
        self, by_name: Mapping[str, MinedColumn], records: Sequence[Record], depth: int = 0
    ) -> tuple[list[Column], list[Problem]]:
        page, options, start = self._page, self._options, _element(records[0])
        texts = {name: [mined.texts.get(row, "") for row in range(len(records))] for name, mined in by_name.items()}
        addresses = [name for name, mined in by_name.items() if mined.is_address]
        raw_columns = [
            RawColumn([name], texts[name], declaration=options.types.get(name))
            for name in by_name
            if name not in addresses
        ]
        language = None if start is None else page.language(start)
        context = Context(language=language, locale=options.locale, guess_language=lambda: page.guessed_language)
        columns, diagnostics = read_columns(raw_columns, context)
        columns += [Column([name], "string", Cells([text or None for text in texts[name]])) for name in addresses]
        listed = {link for mined in by_name.values() if mined.kind == "link" for link in mined.texts.values()}
        for mined, column in zip(by_name.values(), columns, strict=True):
            _attach_links(mined, column, listed)
            if mined.kind == "records" and depth < _MAX_NESTING:
                self._nest(mined, column, depth)
        return columns, [each.problem(*self._position(records[each.row or 0])) for each in diagnostics]

    def _nest(self, mined: MinedColumn, column: Column, depth: int) -> None:
        """Make a column of tables. The items of all records are typed together, so that they agree."""
        runs = {row: [node for node in nodes if node.element is not None] for row, nodes in mined.field.nodes.items()}
        items = [[item] for run in runs.values() for item in run]
        inner, _ = self._typed(named(self._aligned(items), len(items)), items, depth + 1)
        column.type, column.unit, column.scale = "table", None, None
        column.body = Cells([None] * len(column))
        start = 0
        for row, run in runs.items():
            column.body.values[row] = Table([_part(each, start, start + len(run)) for each in inner])
            start += len(run)

    def _position(self, record: Record) -> tuple[int, int]:
        element = _element(record)
        return (1, 1) if element is None else self._page.position(element)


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


def _give_headers(mined: Sequence[MinedColumn], reading: Reading) -> None:
    """Tell each column what the table's reading calls the column that its cell is in."""
    names = {
        cell: column.name
        for column, cells in zip(reading.table.columns, value_cells(reading), strict=True)
        for cell in cells
        if column.path
    }
    for column in mined:
        cell = next((node.element for node in column.field.path[:2] if node.tag in CELLS), None)
        column.header = "" if cell is None else names.get(cell, "")


def _part(column: Column, start: int, end: int) -> Column:
    notes = column.body.annotations
    annotations = {row - start: notes[row] for row in range(start, end) if row in notes}
    return replace(column, body=Cells(column.body.values[start:end], annotations))


def _attach_links(mined: MinedColumn, column: Column, listed: set[str]) -> None:
    """Annotate cells with the links that no column lists."""
    for row, links in mined.links.items():
        if row in mined.texts and not listed.issuperset(links):
            column.body.annotations.setdefault(row, Annotation(printed(mined.texts[row]))).links = links
