"""Regions in data tables. The table's reading, which `extract` gives too, says what each of its rows is."""

from collections.abc import Mapping, Sequence

from ...page.dom import Element
from ..table_cells import PageTables
from ..tables.reading import Reading
from .generalised_nodes import mean_distance
from .nodes import LETTERS, Record, TagNode, topmost
from .noncontiguous import noncontiguous_records
from .region import Region
from .similarity import ALIKE

_MOST_ROWS_IN_RECORD = 4


def headed_table(parent: TagNode, tables: PageTables) -> Reading | None:
    """The data table with column headers whose rows are the node's children."""
    if parent.children[-1].tag != "tr" and parent.children[-1].attr("role") != "row":
        return None
    reading = tables.around(parent.dom)
    if not (reading and reading.is_data and reading.roles.header):
        return None
    # A row of names above a row of prices looks like a header, but each of its columns is a record.
    return None if len(noncontiguous_records(parent.children)) > 1 else reading


def table_region(parent: TagNode, reading: Reading, parents: Mapping[TagNode, TagNode]) -> Region | None:
    """The whole table, if it has records and each of them is one row."""
    table = parent
    while table.element is not reading.element and table in parents:
        table = parents[table]
    elements, roles = reading.grid.row_elements, reading.roles
    rows = nodes_of(table, elements)
    if len(roles.body) < 2 or _has_records_of_several_rows([rows[elements[y]] for y in roles.body], reading):
        return None
    records = [[rows[elements[y]]] for y in reading.typed.records]
    return Region(table, records, readings=[reading], is_whole_table=True) if len(records) > 1 else None


def joined_sections(region: Region, tables: Sequence[TagNode], page_tables: PageTables) -> Region:
    """The rows of all those `tables` that have just the columns of the region's table, if that loses nothing."""
    wanted = _plain_columns(region.readings[0])
    records: list[Record] = []
    readings = []
    for table in tables if wanted and len(tables) > 1 else ():
        reading = page_tables.around(table.dom)
        if reading and reading.element is table.element and _plain_columns(reading) == wanted:
            elements = reading.grid.row_elements
            rows = nodes_of(table, elements)
            records += [[rows[elements[y]]] for y in reading.typed.records]
            readings.append(reading)
    return Region(region.parent, records, readings=readings) if len(readings) > 1 else region


def _plain_columns(reading: Reading) -> list[str] | None:
    """The names of a table's columns; None if it has more than rows could say by themselves, such as totals."""
    table = reading.table
    if table.header_rows != 1 or table.orientation != "columns" or table.summary_height or table.notes:
        return None
    is_measured = any(column.unit or column.scale or column.has_own_measures for column in table.columns)
    has_spans = reading.element.select_one("[rowspan],[colspan]") is not None
    return None if table.groups or table.caption or is_measured or has_spans else [each.name for each in table.columns]


def nodes_of(table: TagNode, elements: Sequence[Element]) -> dict[Element, TagNode]:
    """The node of each of a table's rows or cells. One that shows nothing gets an empty node."""
    wanted = set(elements)
    found = {node.element: node for node in topmost(table.children, lambda node: node.element in wanted, 1)}
    return {
        element: found.get(element) or TagNode(element.tag, element, element, (), table.parts, 0, 0, LETTERS["tr"])
        for element in elements
    }


def _has_records_of_several_rows(body: Sequence[TagNode], reading: Reading) -> bool:
    """Search results and forums lay out a linked title in one row, and what goes with it in the next."""
    if not any(row.link_size for row in body):
        return False
    roles = reading.roles
    # Rows of one cell that follow the records are their summaries, and head no section.
    if 3 * len(roles.sections) > len(body) and (roles.sections[0] > roles.body[0] or len(roles.sections) >= len(body)):
        return True
    shapes = [row.shape for row in body]
    periods = range(2, min(_MOST_ROWS_IN_RECORD, len(shapes) // 2) + 1)
    between_neighbours = mean_distance(shapes, 1)
    return between_neighbours > ALIKE and any(2 * mean_distance(shapes, n) < between_neighbours for n in periods)


def rows_under_header(rows: Sequence[TagNode], reading: Reading) -> list[TagNode] | None:
    """None if a header row's shape comes again below: then the first record, of several rows, was taken for one."""
    header = {reading.grid.row_elements[y] for y in (*reading.roles.title, *reading.roles.header)}
    under = [row for row in rows if row.element not in header]
    shapes = {row.shape for row in under}
    return None if any(row.shape in shapes for row in rows if row.element in header) else under
