"""The rows of a table: records in their groups, summary rows and notes."""

from collections.abc import Iterable, Sequence
from itertools import compress, count, pairwise
from operator import not_
from typing import NamedTuple

from ...page.grid import MAX_ROWSPAN
from ..model.table import Cells, Column, Table
from .boxhead import span
from .cols import cell_attributes, is_numeric, value_class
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
    return f'<td class="{name}">' if (name := value_class(column)) else "<td>", "</td>"


def stating(html: str, column: Column, value: str) -> str:
    """A cell's HTML with its exact value. Marks stay outside."""
    words, tag, marks = html.partition("<sup>")
    element, attribute = ("data", "value") if is_numeric(column) else ("time", "datetime")
    return f'<{element} {attribute}="{value}">{words}</{element}>{tag}{marks}'


class Contents(NamedTuple):
    """The HTML inside a column's cells, and the characters that line each number up (none, or one text per cell)."""

    html: list[str]
    paddings: list[str]


class _CellTags:
    """A column's cells as three lists, which are much quicker to join into rows than to join cell by cell."""

    def __init__(self, column: Column, part: Cells, contents: Contents) -> None:
        (start, end), html = tags(column), contents.html
        self.starts, self.html, self.ends = [start] * len(html), html.copy(), [end] * len(html)
        # An empty header would give its row no name.
        for row in compress(count(), map(not_, html)) if "" in html else ():
            self.starts[row], self.ends[row] = "<td>", "</td>"
        for row, annotation in part.annotations.items():
            if html[row] and (annotation.unit is not None or annotation.scale or part.values[row] is None):
                own_class, attributes = cell_attributes(column, part.values[row], annotation)
                opening = start[:-1].replace(' class="', f' class="{own_class} ') if own_class else start[:-1]
                self.starts[row] = f"{opening}{attributes}>"
        padded = {padding: f' data-pad="{escape(padding)}">' for padding in set(contents.paddings) if padding}
        for row in compress(count(), contents.paddings):
            self.starts[row] = self.starts[row][:-1] + padded[contents.paddings[row]]

    def remove(self, start: int, stop: int) -> None:
        self.starts[start:stop] = self.html[start:stop] = self.ends[start:stop] = [""] * (stop - start)

    def row(self, y: int) -> str:
        return self.starts[y] + self.html[y] + self.ends[y]


def _join_spanned(columns: Sequence[Column], grid: list[_CellTags]) -> list[int]:
    """A value that spanned columns spans them again. Returns the rows that are now one cell, as sections are."""
    widths: dict[tuple[int, int], int] = {}
    for x in range(len(columns) - 1, 0, -1):
        for y, annotation in columns[x].body.annotations.items():
            if not (annotation.spanned and grid[x - 1].html[y] and _repeats(columns[x - 1], columns[x], y)):
                continue
            if len({column.measure_of(column.body, y) for column in columns[x - 1 : x + 1]}) > 1:
                # Under two units, only the number as it was printed is true of both.
                if grid[x].html[y] == annotation.text:
                    grid[x - 1].html[y] = annotation.text
                elif grid[x].html[y] != grid[x - 1].html[y]:
                    continue
            widths[x - 1, y] = widths.pop((x, y), 1) + 1
            grid[x].remove(y, y + 1)
    for (x, y), width in widths.items():
        grid[x].starts[y] = f"{grid[x].starts[y][:-1]}{span('colspan', width)}>"
    return [y for (_, y), width in widths.items() if width == len(columns)]


def _repeats(left: Column, column: Column, y: int) -> bool:
    """Whether the cell on the left, with what it declares, can stand for this one too."""
    own, other = column.body.annotations[y], left.body.annotations.get(y)
    declared = (other.unit, other.scale) if other else (None, None)
    if declared not in ((own.unit, own.scale), column.measure_of(column.body, y)):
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
    grid = [_CellTags(column, column.body, each) for column, each in zip(columns, contents, strict=True)]
    groups = table.groups if any(table.groups) else []
    starts = _merge_stubs(columns, grid, groups, {place for place, _ in subtotals if place < height})
    openings, closings = ["    <tr>"] * height, ["</tr>\n"] * height
    for y in {*records, *_join_spanned(columns, grid)}:
        openings[y] = '    <tr class="row-record">'
    for place, row in subtotals:
        if place:
            closings[place - 1] += f"{row}\n"
    parts = [openings, *(part for each in grid for part in (each.starts, each.html, each.ends)), closings]
    pieces = [""] * (len(parts) * height)
    for at, part in enumerate(parts):
        pieces[at :: len(parts)] = part
    above = [row for place, row in subtotals if not place]
    lines = ["  <tbody>", *above, "  </tbody>"] if above else []
    for start, stop in pairwise([*sorted(starts), height]):
        labels = [_section_row(label, len(columns)) for label in groups[start]] if groups else []
        own = pieces if stop - start == height else pieces[start * len(parts) : stop * len(parts)]
        own.append("  </tbody>")
        lines += ["  <tbody>", *labels, "".join(own)]
    return lines


def _merge_stubs(
    columns: Sequence[Column], grid: list[_CellTags], groups: list[tuple[str, ...]], breaks: set[int]
) -> set[int]:
    """Let repeated stubs span their rows, up to the next section or break. Returns where each `tbody` starts."""
    height, sections = len(columns[0]), _changes(groups)
    starts = sections | breaks | set(range(0, height, MAX_ROWSPAN))
    for x, column in enumerate(columns[:-1]):
        if not column.stub or len(set(grid[x].html)) == height:
            break
        wide = {y + step for y, each in columns[x + 1].body.annotations.items() if each.spanned for step in (0, 1)}
        starts = starts | _changes(grid[x].html) | wide - {height}
        if len(starts) >= height:
            break
        is_outer = x == 0 and not groups
        sections = starts if is_outer else sections
        for start, stop in pairwise([*sorted(starts), height]):
            opening = f'<th scope="{"rowgroup" if is_outer else "row"}" class="stub"{span("rowspan", stop - start)}'
            grid[x].starts[start] = grid[x].starts[start].replace(_STUB, opening, 1)
            grid[x].remove(start + 1, stop)
    return sections


def _section_row(label: str, width: int) -> str:
    return f'    <tr><th scope="rowgroup" class="stub section"{span("colspan", width)}>{escape(label)}</th></tr>'


def summary_rows(table: Table, contents: list[Contents]) -> tuple[list[tuple[int, str]], list[str]]:
    """The subtotals, each with the number of records above it, and the rows of the footer."""
    if not table.summary_height:
        return [], []
    grid = [_CellTags(column, column.summary, each) for column, each in zip(table.columns, contents, strict=True)]
    for y, label in enumerate(table.columns[0].summary.values):
        if isinstance(label, str):
            grid[0].starts[y], grid[0].ends[y] = f"{_STUB}>", "</th>"
    rows, subtotals = ["".join(each.row(y) for each in grid) for y in range(table.summary_height)], []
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
