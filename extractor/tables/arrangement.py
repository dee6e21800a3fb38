"""The tables that a reader sees, where they are not the page's table elements one for one.

Applications set a header and its rows in separate elements, and copy the header so that it stays in view. Exports
stack several tables in one element, and frame a sheet with its letters and row numbers. Lint judges elements, so only
extraction comes through here.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice, pairwise
from string import ascii_uppercase

from ...page.dom import Element, Node, Text
from ...page.grid import EMPTY, Grid
from ...page.text import UNSHOWN
from ...structure.headers import has_plain_header
from ...structure.stacked import table_starts
from .reading import Reading, Readings

_MOST_HEADER_ROWS = 4
_MOST_WRAPPERS = 6
_MOST_NODES = 40


def shown_tables(readings: Readings, only: int = -1) -> Iterator[Reading]:
    """In page order. The further tables in an element are numbered after the page's own.

    With `only`, the number of one of the page's own, the other elements are not read.
    """
    options, own = readings.options, [*readings]
    is_inferred = options.header_rows is None
    joined, absorbed = _joined(readings, own) if len(own) > 1 else ({}, set())
    readings.count = len(own)
    for written in [own[only]] if 0 <= only < len(own) else own:
        reading = joined.get(written, written)
        if written in absorbed:
            if options.table is not None:
                yield reading
        elif is_inferred and reading.is_data and not any(reading.declared):
            yield from _unstacked(_without_sheet_frame(reading))
        else:
            yield reading


def _joined(readings: Readings, own: list[Reading]) -> tuple[dict[Reading, Reading], set[Reading]]:
    """What some tables become with their neighbours' rows, and the tables that are only a part or a copy of another."""
    joined: dict[Reading, Reading] = {}
    absorbed: set[Reading] = set()
    for at, head in enumerate(own):
        if head in absorbed or not _may_be_header(head.written):
            continue
        following = _table_beside(head, after=True)
        for neighbour in (following, _table_beside(head, after=False) if at else None):
            if neighbour and _is_copy(head, joined.get(neighbour, neighbour)):
                absorbed.add(head)
        if head in absorbed or following is None or not _continues(head, following):
            continue
        bodies = [following]
        while (more := _table_beside(bodies[-1], after=True)) and _continues(head, more):
            bodies.append(more)
        groups = [(head.element, "thead" if _is_marked(head.written) else "tbody", head.written.row_elements)]
        for grid in (body.written for body in bodies):
            groups += [(g.element, g.tag, grid.row_elements[g.rows.start : g.rows.stop]) for g in grid.groups]
        whole = following.with_rows([group for group in groups if group[1] != "thead" or group[0] is head.element])
        if whole.roles.header and whole.roles.body:
            whole.own_caption, whole.lines_above = head.own_caption or following.own_caption, head.lines_above
            joined[following] = whole
            absorbed.update((head, *bodies[1:]))
    return joined, absorbed


def _is_marked(grid: Grid) -> bool:
    """Whether the markup says that all the rows are headers."""
    if len(grid.rows_in("thead")) == len(grid.row_elements):
        return True
    return all(grid.is_header(at) or not cell.text.strip() for at, cell in enumerate(grid.cells))


def _may_be_header(grid: Grid) -> bool:
    height = len(grid.row_elements)
    if not 0 < height <= _MOST_HEADER_ROWS or len(grid.cells) < 2:
        return False
    if _is_marked(grid):
        return not grid.has("table") and bool(grid.element.text.strip())
    # Plain cells must each have a short name, and none a link.
    return height == 1 and not grid.has("table,a[href]") and all(0 < len(c.text.strip()) < 60 for c in grid.cells[1:])


def _table_beside(reading: Reading, *, after: bool) -> Reading | None:
    """The table next to this one, if nothing but wrappers lies between them."""
    node: Node = reading.element
    for _ in range(_MOST_WRAPPERS):
        found = _first_shown(node.next_siblings if after else node.previous_siblings, reading.readings, after)
        if found is not None:
            return reading.readings.by_element.get(found) if type(found) is Element else None
        if type(parent := node.parent) is not Element or parent.tag == "body":
            break
        if parent.tag in ("td", "th") and parent.parent and len(parent.parent.select(":scope>*")) > 1:
            break  # side by side
        node = parent
    return None


def _first_shown(nodes: Iterator[Node], readings: Readings, after: bool, depth: int = 0) -> Node | None:
    """The first text or table among these nodes. A table that only wraps another is looked into."""
    for node in islice(nodes, _MOST_NODES):
        if type(node) is Text and node.data.strip():
            return node
        if type(node) is Element and node.tag not in UNSHOWN and node not in readings.page.hidden:
            if node in readings.by_element or node.tag == "hr" or depth > 2 * _MOST_WRAPPERS:
                return node
            inside = iter(node) if after else reversed(node.children)
            if found := _first_shown(inside, readings, after, depth + 1):
                return found
    return None


def _texts(grid: Grid, rows: range | list[int]) -> list[str]:
    return [grid.texts[cell] for y in rows for cell in grid.filled[y]]


def _is_copy(head: Reading, other: Reading) -> bool:
    if not _is_marked(head.written) or not other.is_data:
        return False
    is_whole = bool(other.roles.body) or not _may_be_header(other.written) or other.index < head.index
    return is_whole and _texts(head.grid, range(len(head.grid.rows))) == _texts(other.grid, other.roles.header) != []


def _continues(head: Reading, body: Reading) -> bool:
    """Whether a table has the rows for which another, which has none, is the header."""
    if not _is_marked(head.written) and body.written.row_starts[1:2] != head.written.row_starts[1:2]:
        return False
    top, grid = head.grid, body.grid
    # A header may have one more cell, with no text, above the scroll bar.
    has_gutter = top.width == grid.width + 1 and not any(top.texts[row[-1]] for row in top.rows)
    if not (top.width == grid.width or has_gutter) or top.is_aria or grid.is_aria or any(body.declared):
        return False
    cells, rows = body.cells, body.cells.rows_with_text
    if not rows or (body.own_caption and head.own_caption) or any(y in cells.head for y in rows):
        return False
    if all(map(grid.is_header, grid.filled[rows[0]])):
        return False
    if _is_marked(head.written):
        return not has_plain_header(cells, rows)
    if not body.is_data or body.roles.header:
        return False
    both = body.with_rows([(head.element, "tbody", [*top.row_elements, *grid.row_elements[:12]])]).cells
    return has_plain_header(both, both.rows_with_text)


def _without_sheet_frame(reading: Reading) -> Reading:
    """Without a spreadsheet's column letters and row numbers, if the table inside them has a header of its own."""
    grid = reading.grid
    if len(grid.rows) < 3 or grid.width < 3 or grid.text_at(0, 1) not in ("A", "") or grid.text_at(0, 0):
        return reading
    letters = _texts(grid, [0])[: len(ascii_uppercase)]
    # A published sheet keeps the cells of its letters, but empty.
    if not letters and not all(map(grid.is_header, (*grid.own_cells(0), grid.rows[1][0]))):
        return reading
    numbers = [text for row in grid.rows[1:] if (text := grid.texts[row[0]])]
    is_numbered = all(text.isdecimal() and len(text) < 8 for text in numbers) and numbers[:1] == ["1"]
    # A hidden row or column leaves a gap.
    if not is_numbered or any(int(a) >= int(b) for a, b in pairwise(numbers)):
        return reading
    are_letters = len(letters) > 1 and letters[0] == "A" and all(text.isupper() and len(text) < 3 for text in letters)
    if letters and not (are_letters and letters[1] <= "D"):
        return reading
    margin = {grid.cells[row[0]] for row in grid.rows if row[0] != EMPTY}
    inner = reading.with_rows([(reading.element, "tbody", grid.row_elements[1:])], margin)
    # A table may really be headed A, B, C. It is then no export, and its rows are all alike.
    if has_plain_header(inner.cells, inner.cells.rows_with_text):
        return inner
    return inner if not letters or (inner.roles.header and reading.element.has_class("waffle")) else reading


def _unstacked(reading: Reading) -> Iterator[Reading]:
    roles, grid = reading.roles, reading.grid
    starts = table_starts(reading.cells, roles)
    if not starts:
        yield reading
        return
    notes = [y for y in roles.notes if y > roles.body[-1]][:50]
    for start, stop in pairwise([0, *starts, len(grid.rows)]):
        groups = grid.groups_within(range(start, stop))
        if stop < len(grid.rows) and notes:  # they explain the marks of every part
            groups.append((reading.element, "tfoot", [grid.row_elements[y] for y in notes]))
        part = reading.with_rows(groups, is_headed=start > 0)
        if start:
            part.index, part.first_part = reading.readings.count, reading
            reading.readings.count += 1
        else:
            part.further_parts = len(starts)
        yield part
