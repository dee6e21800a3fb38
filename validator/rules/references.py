"""Which cells a header reaches, and the `headers` attribute that names them."""

from collections.abc import Iterator
from functools import cache

from ...page.dom import Element
from ...page.grid import EMPTY
from ..context import TableContext
from ..rule import ALL, Rule, Violation

_NAMED = (
    '<table>\n  <tr><th id="crop">Crop</th><th id="mass">Tonnes</th></tr>\n'
    '  <tr><td headers="{}">Oats</td><td headers="{}">4</td></tr>\n</table>'
)


def _named_headers(table: TableContext) -> dict[int, list[str]]:
    """The ids that each cell names, for the cells that name any."""
    cells = table.grid.cells
    numbers = [] if table.grid.is_aria else table.cells("[headers]")
    return {cell: names for cell in numbers if (names := (cells[cell].attr("headers") or "").split())}


def _cells_by_id(table: TableContext) -> dict[str | None, int]:
    return {table.grid.cells[cell].attr("id"): cell for cell in reversed(table.cells("[id]"))}


def _has_unknown_names(table: TableContext) -> bool:
    unknown = table.unknown
    return unknown.has_tags and any(
        unknown.attribute(cell, "id") or unknown.attribute(cell, "headers") for cell in table.grid.cells
    )


def _in_cycles(links: dict[int, list[int]]) -> set[int]:
    """The cells whose headers lead back to them, or lie between two such loops."""
    for _ in range(2):
        # Peel off the cells that nothing leads to; then, with the links reversed, those that lead nowhere.
        sources: dict[int, list[int]] = {cell: [] for cell in links}
        for cell, targets in links.items():
            for target in targets:
                if target in sources:
                    sources[target].append(cell)
        waiting = {cell: len(found) for cell, found in sources.items()}
        free = [cell for cell, count in waiting.items() if not count]
        for cell in free:
            del sources[cell]
            for target in links[cell]:
                if target in waiting:
                    waiting[target] -= 1
                    if not waiting[target]:
                        free.append(target)
        links = sources
    return set(links)


def _reference_error(table: TableContext, cell: int, names: list[str], by_id: dict[str | None, int]) -> str | None:
    for name in names:
        if by_id.get(name) == cell:
            return f"headers names this cell's own id {name[:60]!r}; remove it"
        if name not in by_id:
            owner: Element | None = table.page.ids.get(name)
            where = f"a <{owner.tag}> that is no cell of this table" if owner else "the id of no element"
            return f"headers names {name[:60]!r}, which is {where}; name the id of a <th> in this table"
    return "headers names one id twice; remove the repeat" if len(set(names)) < len(names) else None


@Rule(
    "broken-headers-reference", "error", ALL, tables="data", needs=("rows",),
    source="HTML Standard, the headers attribute; W3C ACT rule a25f45",
    bad=_NAMED.format("crop", "tonnes"), good=_NAMED.format("crop", "mass"),
)  # fmt: skip
def broken_headers_reference(table: TableContext) -> Iterator[Violation]:
    """`headers` names something that is not another cell of the same table, names it twice, or goes round in a circle.

    `headers` replaces the headers that a cell would otherwise have, so a broken one leaves it with none.
    """
    named = _named_headers(table)
    if not named or table.is_hidden or _has_unknown_names(table):
        return
    by_id = _cells_by_id(table)
    errors = {cell: error for cell, names in named.items() if (error := _reference_error(table, cell, names, by_id))}
    links = {
        cell: [by_id[name] for name in named[cell]] for cell in by_id.values() if cell in named and cell not in errors
    }
    if circle := _in_cycles(links):
        errors[min(circle)] = "the headers of this cell lead back to it; name only the headers above or before it"
    for cell, error in errors.items():
        yield table.grid.cells[cell], error, None


@Rule(
    "wrong-headers", "warning", ALL, tables="data", needs=("rows", "shape"), source="WCAG techniques H43 and F90",
    bad=_NAMED.format("mass", "crop"), good=_NAMED.format("crop", "mass"),
)  # fmt: skip
def wrong_headers(table: TableContext) -> Iterator[Violation]:
    """`headers` names a data cell or another column's header, or leaves out one of the cell's own.

    Screen readers announce exactly what is named. This usually follows from copying a row or moving a column. It is a
    warning, since an irregular table may mean it.
    """
    named = _named_headers(table)
    if not named or _has_unknown_names(table):
        return
    grid, by_id = table.grid, _cells_by_id(table)
    header_rows = table.reading.roles.header

    @cache
    def above(x: int) -> list[int]:
        return [cell for y in header_rows if grid.is_header(cell := grid.rows[y][x]) and grid.texts[cell]]

    @cache
    def before(y: int) -> list[int]:
        return [cell for cell in grid.rows[y][: table.reading.stubs[0]] if grid.is_header(cell) and grid.texts[cell]]

    for cell, names in named.items():
        if _reference_error(table, cell, names, by_id):
            continue
        own = [] if grid.is_header(cell) or not grid.texts[cell] else before(grid.row_of(cell))
        if not grid.is_header(cell) and grid.texts[cell] and table.span(cell)[1] == 1:
            own = [*above(table.columns[cell]), *own]
        targets = [by_id[name] for name in names]
        # A header's own headers are announced with it.
        reached = {*targets, *(by_id.get(name) for target in targets for name in named.get(target, ())[:20])}
        if message := _wrong_target(table, cell, targets) or _left_out(table, own, reached):
            yield grid.cells[cell], message, None


def _label(table: TableContext, cell: int) -> str:
    return repr(" ".join(table.grid.cells[cell].text.split())[:40])


def _wrong_target(table: TableContext, cell: int, targets: list[int]) -> str | None:
    grid, columns = table.grid, table.covered_columns(cell)
    for target in targets:
        if not grid.is_header(target):
            return f"headers names the data cell {_label(table, target)}; write that as <th>, or name a header"
        theirs = table.covered_columns(target)
        is_apart = theirs.stop <= columns.start or columns.stop <= theirs.start
        is_other_column = (
            is_apart and theirs.start >= table.reading.stubs[0] and grid.row_of(target) != grid.row_of(cell)
        )
        if is_other_column and grid.row_of(target) in table.header_rows:
            return f"headers names {_label(table, target)}, which heads another column; name this column's header"
    return None


def _left_out(table: TableContext, own: list[int], reached: set[int | None]) -> str | None:
    missing = next((header for header in own if header not in reached), None)
    if missing is None:
        return None
    name = table.grid.cells[missing].attr("id")
    advice = f"add {name[:60]!r}" if name else "give that an id, and add it"
    return f"headers leaves out this cell's header {_label(table, missing)}; {advice}"


def headers_without_cells(table: TableContext) -> list[int]:
    """The visible headers that no cell falls under or names."""
    grid, named = table.grid, _named_headers(table)
    if not table.headers or not (
        named or table.has_gaps or len(grid.rows) <= len(table.header_rows) or grid.width == 1
    ):
        return []
    by_id = _cells_by_id(table) if named else {}
    if table.is_hidden or _has_unknown_names(table) or any(n not in by_id for names in named.values() for n in names):
        return []  # a broken reference is the cause
    roles = table.reading.roles
    served = {by_id[name] for cell, names in named.items() for name in names if by_id[name] != cell}
    exempt = {*roles.title, *roles.sections, *roles.notes, *roles.repeated, *roles.summary, *roles.hidden}
    rows = [row for y, row in enumerate(grid.rows) if y not in table.header_rows]
    last_header_row = max(roles.header, default=-1)

    def is_reached(cell: int) -> bool:
        return cell != EMPTY and cell not in named

    @cache
    def column_has_cells(x: int) -> bool:
        return any(is_reached(row[x]) for row in rows)

    @cache
    def row_has_cells(y: int) -> bool:
        # If they all name other headers, that is wrong-headers.
        return len({*grid.rows[y]} - {EMPTY}) > 1

    def has_cells(cell: int) -> bool:
        covered = table.rows_of(cell)
        if covered[0] not in table.header_rows:
            return grid.width == 1 or any(map(row_has_cells, covered))
        return covered[-1] < last_header_row or any(map(column_has_cells, table.covered_columns(cell)))

    return [
        cell
        for cell in table.headers
        if cell not in served and grid.row_of(cell) not in exempt and not has_cells(cell) and _is_shown(table, cell)
    ]


def _is_shown(table: TableContext, cell: int) -> bool:
    element, hidden = table.grid.cells[cell], table.page.hidden
    is_hidden = element in hidden or element.parent in hidden or element.closest("[aria-hidden=true i]")
    return bool(table.grid.texts[cell]) and not is_hidden


@Rule(
    "header-without-cells", "error", ALL, tables="data", needs=("rows", "shape"), aria=True,
    source="W3C ACT rule d0f69e",
    bad="<table>\n  <tr><th>Crop</th><th>Tonnes</th></tr>\n  <tr><td>Oats</td></tr>\n</table>",
    good="<table>\n  <tr><th>Crop</th><th>Tonnes</th></tr>\n  <tr><td>Oats</td><td>4</td></tr>\n</table>",
)  # fmt: skip
def header_without_cells(table: TableContext) -> Iterator[Violation]:
    """A header heads no cell.

    Its column or row has been lost, or the cell is no header. A table whose `tbody` is written but still empty is
    spared, since a script or the next export will fill it.
    """
    grid, cells = table.grid, headers_without_cells(table)
    if cells and len(grid.rows) <= len(table.header_rows):
        if not any(not group.rows for group in grid.groups if group.tag == "tbody") and not table.select("template"):
            yield grid.cells[cells[0]], "this table has headers but no data cells; add its rows", None
        return
    for cell in cells:
        yield grid.cells[cell], f"the header {_label(table, cell)} has no cells; add them, or remove it", None
