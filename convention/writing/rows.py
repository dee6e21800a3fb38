"""The rows of a table: records in their groups, summary rows and notes."""

from collections.abc import Iterable, Sequence
from itertools import compress, count, pairwise
from typing import NamedTuple

from ...page.grid import MAX_ROWSPAN
from ..model.table import Cells, Column, Table
from .boxhead import span
from .cols import cell_attributes, is_numeric
from .escaping import escape, rich_html, safe_link
from .printing import note_text
from .subtotals import subtotal_places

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


def stating(html: str, column: Column, value: str) -> str:
    """A cell's HTML with its exact value. Marks stay outside."""
    words, tag, marks = html.partition("<sup>")
    element, attribute = ("data", "value") if is_numeric(column) else ("time", "datetime")
    return f'<{element} {attribute}="{value}">{words}</{element}>{tag}{marks}'


class Contents(NamedTuple):
    """The HTML inside a column's cells, and the characters that line each number up (none, or one text per cell)."""

    html: list[str]
    paddings: list[str]


def cells(column: Column, part: Cells, contents: Contents) -> list[str]:
    (start, end), html = tags(column), contents.html
    # An empty header would give its row no name.
    found = [f"{start}{content}{end}" if content else "<td></td>" for content in html]
    for row, annotation in part.annotations.items():
        if html[row] and (annotation.unit is not None or annotation.scale or part.values[row] is None):
            own_class, attributes = cell_attributes(column, part.values[row], annotation)
            opening = start[:-1].replace(' class="', f' class="{own_class} ') if own_class else start[:-1]
            found[row] = f"{opening}{attributes}>{html[row]}{end}"
    ends = {padding: f' data-pad="{escape(padding)}">' for padding in set(contents.paddings) if padding}
    for row in compress(count(), contents.paddings):
        found[row] = found[row].replace(">", ends[contents.paddings[row]], 1)
    return found


def _join_spanned(columns: Sequence[Column], grid: list[list[str]]) -> list[int]:
    """A value that spanned columns spans them again. Returns the rows that are now one cell, as sections are."""
    widths: dict[tuple[int, int], int] = {}
    for x in range(len(columns) - 1, 0, -1):
        for y, annotation in columns[x].body.annotations.items():
            if annotation.spanned and grid[x - 1][y] and _repeats(columns[x - 1], columns[x], y):
                widths[x - 1, y], grid[x][y] = widths.pop((x, y), 1) + 1, ""
    for (x, y), width in widths.items():
        grid[x][y] = f"{grid[x][y][:3]}{span('colspan', width)}{grid[x][y][3:]}"
    return [y for (_, y), width in widths.items() if width == len(columns)]


def _repeats(left: Column, column: Column, y: int) -> bool:
    """Whether the cell on the left, with what it declares, can stand for this one too."""
    own, other = column.body.annotations[y], left.body.annotations.get(y)
    if (own.unit, own.scale) != ((other.unit, other.scale) if other else (None, None)):
        return False
    if left.type == column.type:
        return left.body.values[y] == column.body.values[y]
    return own.text == (other.text if other else str(left.body.values[y]))


def _changes(values: Sequence[object]) -> set[int]:
    """The rows at which a run of equal values starts. Empty cells form no run."""
    return {0, *(y for y, (above, here) in enumerate(pairwise(values), 1) if here != above or here == "")}


def tbodies(
    table: Table, contents: list[Contents], subtotals: list[tuple[int, str]], records: Iterable[int]
) -> list[str]:
    """A `tbody` for each section, or else for each run of a repeated stub, whose cell then spans its rows.

    `subtotals` are rows to put after so many records. `records` are those that must not be taken for anything else.
    """
    columns, height = table.columns, table.height
    grid = [cells(column, column.body, each) for column, each in zip(columns, contents, strict=True)]
    groups = table.groups if any(table.groups) else []
    sections = _changes(groups)
    starts = sections | {place for place, _ in subtotals if place < height}
    for x, column in enumerate(columns[:-1]):
        if not column.stub:
            break
        wide = {y + step for y, each in columns[x + 1].body.annotations.items() if each.spanned for step in (0, 1)}
        starts = starts | _changes(contents[x].html) | set(range(0, height, MAX_ROWSPAN)) | wide - {height}
        if len(starts) >= height:
            break
        is_outer = x == 0 and not groups
        if is_outer:
            sections = starts
        _merge(grid[x], sorted(starts), "rowgroup" if is_outer else "row")
    records = {*records, *_join_spanned(columns, grid)}
    rows = [f"    <tr>{row}</tr>" for row in map("".join, zip(*grid, strict=True))]
    for y in records:
        rows[y] = rows[y].replace("<tr>", '<tr class="row-record">', 1)
    for place, row in subtotals if height else ():
        if place:
            rows[place - 1] += f"\n{row}"
    opening = [row for place, row in subtotals if not place]
    lines = ["  <tbody>", *opening, "  </tbody>"] if opening else []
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


def summary_rows(table: Table, contents: list[Contents]) -> tuple[list[tuple[int, str]], list[str]]:
    """The subtotals, each with the number of records above it, and the rows of the footer."""
    grid = [cells(column, column.summary, each) for column, each in zip(table.columns, contents, strict=True)]
    for y, label in enumerate(table.columns[0].summary.values):
        if isinstance(label, str):
            grid[0][y] = f"{_STUB}>{contents[0].html[y]}</th>"
    rows, subtotals = [*map("".join, zip(*grid, strict=True))], []
    for y, place in enumerate(subtotal_places(table)):
        depth = len(table.summary_groups[y]) if table.summary_groups else 0
        around = len(table.groups[place - 1]) if table.groups and place else 0
        sections = f' data-sections="{depth}"' if depth < around else ""
        subtotals.append((place, f'    <tr class="row-summary"{sections}>{rows[y]}</tr>'))
    return subtotals, [f"    <tr>{row}</tr>" for row in rows[len(subtotals) :]]


def tfoot(table: Table, summary: list[str]) -> list[str]:
    lines = summary.copy()
    across = span("colspan", len(table.columns))
    for note, html in zip(table.notes, rich_html([*map(note_text, table.notes)]), strict=True):
        lines.append(f'    <tr><td class="column-{escape(note.kind)}"{across}>{html}</td></tr>')
    return ["  <tfoot>", *lines, "  </tfoot>"] if lines else ["  <tfoot></tfoot>"]
