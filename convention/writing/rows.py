"""The rows of a table: records in their groups, summary rows and notes."""

from collections.abc import Sequence
from itertools import pairwise

from ...page.grid import MAX_ROWSPAN
from ..model.table import Cells, Column, Table
from .boxhead import span
from .cols import cell_attributes, is_numeric
from .escaping import escape, rich_html, safe_link
from .printing import note_text

_STUB = '<th scope="row" class="stub"'
# A link with no words of its own is drawn, so that it adds nothing to the cell's text.
_ARROW = (
    '<svg width="14" height="14" viewBox="0 0 14 14" aria-hidden="true">'
    '<path d="M3 11l8-8M5 3h6v6" fill="none" stroke="currentColor"/></svg>'
)


def linked(html: str, links: Sequence[str]) -> str:
    """A cell's HTML with its safe links. The first takes the cell's words."""
    targets = [target for link in links if (target := safe_link(link))]
    words, tag, marks = html.partition("<sup>")
    if targets and words:
        html = f'<a href="{targets.pop(0)}">{words}</a>{tag}{marks}'
    return html + "".join(f'<a href="{target}" aria-label="{target}">{_ARROW}</a>' for target in targets)


def tags(column: Column) -> tuple[str, str]:
    if column.stub:
        return f"{_STUB}>", "</th>"
    if column.type in ("string", "table"):
        return "<td>", "</td>"
    return f'<td class="{"number" if is_numeric(column) else "moment"}">', "</td>"


def cells(column: Column, part: Cells, contents: list[str]) -> list[str]:
    start, end = tags(column)
    # An empty header would give its row no name.
    found = [f"{start}{content}{end}" if content else "<td></td>" for content in contents]
    for row, annotation in part.annotations.items():
        if contents[row] and (annotation.unit is not None or annotation.scale or part.values[row] is None):
            own_class, attributes = cell_attributes(column, part.values[row], annotation)
            opening = start[:-1].replace(' class="', f' class="{own_class} ') if own_class else start[:-1]
            found[row] = f"{opening}{attributes}>{contents[row]}{end}"
    return found


def _join_spanned(columns: Sequence[Column], grid: list[list[str]]) -> None:
    """A value that spanned columns spans them again."""
    widths: dict[tuple[int, int], int] = {}
    for x in range(len(columns) - 1, 0, -1):
        for y, annotation in columns[x].body.annotations.items():
            is_alike = columns[x - 1].body.values[y] == columns[x].body.values[y] and x > 1
            if annotation.spanned and is_alike and grid[x - 1][y].startswith("<td"):
                widths[x - 1, y], grid[x][y] = widths.pop((x, y), 1) + 1, ""
    for (x, y), width in widths.items():
        grid[x][y] = f"<td{span('colspan', width)}{grid[x][y][3:]}"


def _changes(values: Sequence[object]) -> set[int]:
    """The rows at which a run of equal values starts. Empty cells form no run."""
    return {0, *(y for y, (above, here) in enumerate(pairwise(values), 1) if here != above or here == "")}


def tbodies(table: Table, contents: list[list[str]]) -> list[str]:
    """A `tbody` for each section, or else for each run of a repeated stub, whose cell then spans its rows."""
    columns, height = table.columns, table.height
    grid = [cells(column, column.body, texts) for column, texts in zip(columns, contents, strict=True)]
    _join_spanned(columns, grid)
    groups = table.groups if any(table.groups) else []
    starts = sections = _changes(groups)
    for x, column in enumerate(columns[:-1]):
        if not column.stub:
            break
        starts = starts | _changes(contents[x]) | set(range(0, height, MAX_ROWSPAN))
        if len(starts) >= height:
            break
        is_outer = x == 0 and not groups
        if is_outer:
            sections = starts
        _merge(grid[x], sorted(starts), "rowgroup" if is_outer else "row")
    rows = [f"    <tr>{row}</tr>" for row in map("".join, zip(*grid, strict=True))]
    lines = []
    for start, stop in pairwise([*sorted(sections), height]):
        labels = [_section_row(label, len(columns)) for label in groups[start]] if groups else []
        lines += ["  <tbody>", *labels, *rows[start:stop], "  </tbody>"]
    return lines


def _merge(stubs: list[str], starts: list[int], scope: str) -> None:
    for start, stop in pairwise([*starts, len(stubs)]):
        opening = f'<th scope="{scope}" class="stub"{span("rowspan", stop - start)}'
        stubs[start:stop] = [stubs[start].replace(_STUB, opening, 1), *[""] * (stop - start - 1)]


def _section_row(label: str, width: int) -> str:
    return f'    <tr><th scope="rowgroup" class="stub section"{span("colspan", width)}>{escape(label)}</th></tr>'


def tfoot(table: Table, contents: list[list[str]]) -> list[str]:
    grid = [cells(column, column.summary, texts) for column, texts in zip(table.columns, contents, strict=True)]
    for y, label in enumerate(table.columns[0].summary.values):
        if isinstance(label, str):
            grid[0][y] = f"{_STUB}>{contents[0][y]}</th>"
    lines = [f"    <tr>{''.join(row)}</tr>" for row in zip(*grid, strict=True)]
    across = span("colspan", len(table.columns))
    for note, html in zip(table.notes, rich_html([*map(note_text, table.notes)]), strict=True):
        lines.append(f'    <tr><td class="column-{escape(note.kind)}"{across}>{html}</td></tr>')
    return ["  <tfoot>", *lines, "  </tfoot>"] if lines else ["  <tfoot></tfoot>"]
