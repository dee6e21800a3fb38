"""What cells and notes hold, read by the extractor's own code."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import takewhile
from typing import TYPE_CHECKING

from ...convention.datatypes.recognition import starts_with_number
from ...convention.notes.legend import NOTE_KINDS, leading_mark, worded_kind
from ...convention.notes.marks import MAY_BE_MARKED
from ...extractor.tables.mixed_cells import mixed_pairs
from ...page.dom import Element, Node, Text
from ...page.grid import Grid
from ...page.rich import printed
from ..context import TableContext
from ..rule import CONVENTION, Rule, Violation
from .citations import KOO
from .parts import if_editable

if TYPE_CHECKING:
    from ..fixes.editor import Editor

_TYPED = (
    '<table>\n  <colgroup><col class="datatype-stub"><col class="datatype-kg"></colgroup>\n'
    "  <thead><tr><th>Crop</th><th>Mass</th></tr></thead>\n"
    "  <tbody><tr><th>Oats</th><td>{}</td></tr></tbody>\n  <tfoot>{}</tfoot>\n</table>"
)
_SIZED = "<table>\n  <tr><th>Crate</th><th>Size</th></tr>\n  <tr><th>Small</th><td>{}</td></tr>\n</table>"
# In words, these three are marks only when a note defines them; after a number they always are.
_MARKS_AFTER_NUMBER = (")", "]", "*")
_FORMATTING = frozenset({"br", "b", "strong", "p", "div", "span"})


@Rule(
    "value-mismatch", "error", CONVENTION, tables="data", needs=("shape", "order"), source=KOO,
    bad=_TYPED.format("4 m", ""), good=_TYPED.format("4 t", ""),
)  # fmt: skip
def value_mismatch(table: TableContext) -> Iterator[Violation]:
    """A cell is not a value of its column's datatype.

    `kootable extract` gives null for it. Cells are read by the same code, so a page that passes extracts in full.
    Missing values, marks, bounds and other units of the same quantity all pass.
    """
    if not (any(table.reading.declared) or table.reading.stated) or _has_unknown_datatype(table):
        return
    typed, seen = table.reading.typed, set(table.unknown.cells)
    for diagnostic in typed.diagnostics:
        if (
            diagnostic.code in ("misfit", "display-mismatch")
            and (element := typed.element_at(diagnostic.column, diagnostic.row)) not in seen
        ):
            seen.add(element)
            yield element, f"{diagnostic.message}; correct the value or the datatype", None


def _has_unknown_datatype(table: TableContext) -> bool:
    holders = table.select("col,colgroup") if table.unknown.has_tags else []
    return any(table.unknown.attribute(holder, name) for holder in holders for name in ("class", "data-unit"))


@Rule(
    "undefined-mark", "warning", CONVENTION, tables="data", needs=("rows", "shape"), source=KOO,
    bad=_TYPED.format("4*", ""),
    good=_TYPED.format("4*", '<tr><td colspan="2" class="column-legend">* Weighed wet.</td></tr>'),
)  # fmt: skip
def undefined_mark(table: TableContext) -> Iterator[Violation]:
    """A value or a header has a footnote mark that nothing explains.

    Readers cannot tell what qualifies the value. A note explains the mark that it begins with or is linked from, and a
    legend or caption may explain letters as a whole.
    """
    reading, unknown = table.reading, table.unknown.cells
    if not any(reading.declared) and not _may_have_marks(reading.grid):
        return
    if any(cell.tag == "caption" or cell.closest("tfoot") for cell in unknown):
        return
    typed, seen = reading.typed, set(unknown)
    for position, column in enumerate(typed.columns):
        marked: list[tuple[int | None, tuple[str, ...]]] = [(None, column.marks)]
        marked += [(row, note.marks) for row, note in column.body.annotations.items()]
        marked += [(typed.height + row, note.marks) for row, note in column.summary.annotations.items()]
        explained = {mark: typed.legend.accounts_for(mark) for mark in {mark for _, marks in marked for mark in marks}}
        for row, marks in marked if not all(explained.values()) else ():
            mark = next((mark for mark in marks if not explained[mark]), None)
            if mark and (element := _marked_element(table, position, row, mark)) not in seen:
                seen.add(element)
                yield element, f"nothing explains the mark {mark!r}; add a note that begins with it to <tfoot>", None


def _may_have_marks(grid: Grid) -> bool:
    """Typing a table is most of the cost of linting it, and few tables have marks."""
    signs = set(MAY_BE_MARKED.findall(grid.all_text))
    if signs.issubset(_MARKS_AFTER_NUMBER):
        return bool(signs) and any(starts_with_number(text) for text in grid.texts if text[-1:] in signs)
    return True


def _marked_element(table: TableContext, column: int, row: int | None, mark: str) -> Element:
    typed, grid = table.reading.typed, table.reading.grid
    headers = typed.sources[column].header[:-1] if row is None else []
    # An upper header's mark reaches every column under it.
    upper = next((cell for cell in headers if mark in grid.texts[cell][-len(mark) - 6 :]), None)
    return typed.element_at(column, row) if upper is None else grid.cells[upper]


def _note_kind(table: TableContext, y: int) -> str:
    text = " ".join(table.grid.texts[cell] for cell in table.grid.filled[y])
    return worded_kind(printed(text)) or ("legend" if leading_mark(text) else "description")


@Rule(
    "missing-note-kind", "error", CONVENTION, tables="data", needs=("shape", "parts"), source=KOO,
    bad=_TYPED.format("4", '<tr><td colspan="2">Source: farm records</td></tr>'),
    good=_TYPED.format("4", '<tr><td colspan="2" class="column-source">Source: farm records</td></tr>'),
)  # fmt: skip
def missing_note_kind(table: TableContext) -> Iterator[Violation]:
    """A note does not name its kind, or stands among the records.

    A note belongs in `tfoot`, with a class on its cell, its row or the `tfoot`: `column-date`, `column-source`,
    `column-description`, `column-legend` or `column-usage`. The `column-` may be left out. A note that has to stay
    above or among the records has `row-note` on its row too.
    """
    grid, notes = table.grid, table.reading.roles.notes
    footer = set(grid.rows_in("tfoot")) if notes else set()
    unnamed = [y for y, kind in notes.items() if kind not in NOTE_KINDS]
    at_end = _notes_at_end(table) if not footer.issuperset(unnamed) else range(0)
    footers = table.parts("tfoot")[:1]
    for y in unnamed:
        row, cells = grid.row_elements[y], grid.filled[y]
        cell = grid.cells[cells[-1]]
        if any(table.unknown.attribute(part, "class") for part in (cell, row, *footers)):
            continue
        wanted = f'class="column-{_note_kind(table, y)}"'
        if y in footer:
            message = f"this note does not name its kind; add {wanted}"
            yield cell, message, None if cell in table.unknown.cells else "unsafe"
        elif not table.unknown.has_tags and not (row.has_class("row-note") and table.reading.cells.note_kind(y)):
            advice = "move it to <tfoot>" if y in at_end else 'give its <tr> class="row-note",'
            yield cell, f"this row is a note; {advice} and add {wanted}", "unsafe"


def _notes_at_end(table: TableContext) -> range:
    """The notes that end the last `tbody`, if they can go into `tfoot` and stay where they are drawn."""
    grid, notes, footers = table.grid, table.reading.roles.notes, table.parts("tfoot")
    group = next((group for group in reversed(grid.groups) if group.tag == "tbody" and group.rows), None)
    if group is None or (footers and (len(footers) > 1 or not if_editable(table, "unsafe", moves=True))):
        return range(0)
    last = takewhile(lambda y: y in notes or not grid.filled[y], reversed(group.rows))
    rows = range(min((y for y in last if y in notes), default=group.rows.stop), group.rows.stop)
    is_last = group.element is table.parts("tbody")[-1]
    return rows if rows and is_last and table.wrapping.around(rows) else range(0)


@missing_note_kind.fixed_by
def _classify_notes(editor: Editor, table: TableContext, elements: list[Element]) -> None:
    """Unsafe: adds the kind that the note's first words suggest. Notes that end the table go into `tfoot`; any other
    stays where it is read.
    """
    from ..fixes.groups import put_in_footer

    grid, at_end = table.grid, _notes_at_end(table)
    footer, rows = set(grid.rows_in("tfoot")), [grid.row_of(grid.number_of[cell]) for cell in elements]
    for cell, y in zip(elements, rows, strict=True):
        if not table.reading.cells.note_kind(y):
            editor.add_class(cell, f"column-{_note_kind(table, y)}")
        if y not in footer and y not in at_end and not grid.row_elements[y].has_class("row-note"):
            editor.add_class(grid.row_elements[y], "row-note")
    if any(y in at_end for y in rows):
        put_in_footer(editor, table, at_end)


@Rule(
    "mixed-cell", "warning", CONVENTION, tables="data", reshapes=True, needs=("shape",), source=KOO,
    bad=_SIZED.format("Width: 40 cm<br>Depth: 30 cm"),
    good=_SIZED.format(
        "\n    <table>\n      <tr><th>Width</th><th>Depth</th></tr>\n"
        "      <tr><td>40 cm</td><td>30 cm</td></tr>\n    </table>\n  "
    ),
)  # fmt: skip
def mixed_cell(table: TableContext) -> Iterator[Violation]:
    """A cell holds several titles, each with its value.

    Such a cell has no one datatype. The convention writes it as a nested table. This rests on inference.
    """
    reading = table.reading
    grid = reading.grid
    if grid.all_text.count(":") + grid.all_text.count("：") < 2:
        return
    mixed = {
        cell
        for cell, text in enumerate(grid.texts)
        if (":" in text or "：" in text) and text.count(":") + text.count("：") > 1 and len(mixed_pairs(text)) > 1
    }
    body = [grid.rows[y] for y in reading.roles.body] if mixed else []
    seen: set[int] = set()
    for x, column in enumerate(zip(*body, strict=True)):
        cells = [cell for cell in dict.fromkeys(column) if grid.texts[cell] and cell not in seen]
        can_nest = mixed.issuperset(cells) and _can_nest(table, x, cells)
        for cell in cells:
            if cell in mixed and grid.cells[cell] not in table.unknown.cells:
                seen.add(cell)
                titles = ", ".join(printed(title) for title, _ in mixed_pairs(grid.texts[cell])[:3])
                message = f"this cell holds titles of its own ({titles}); write it as a nested table"
                yield grid.cells[cell], message, "unsafe" if can_nest else None


def _can_nest(table: TableContext, x: int, cells: list[int]) -> bool:
    """Whether a whole column can become tables, each captioned with its header, with no link or mark lost."""
    reading = table.reading
    grid, header = reading.grid, reading.roles.header
    if table.unknown.has_tags or grid is not table.grid or not header or not grid.texts[grid.rows[header[-1]][x]]:
        return False
    return not any(reading.declared[x : x + 1]) and all(
        grid.cells[cell].tag == "td" and cell not in grid.spans and all(map(_is_plain, grid.cells[cell].descendants))
        for cell in cells
    )


def _is_plain(node: Node) -> bool:
    return type(node) is Text or (type(node) is Element and node.tag in _FORMATTING and not node.attrs)


@mixed_cell.fixed_by
def _nest(editor: Editor, table: TableContext, elements: list[Element]) -> None:
    """Unsafe: where a whole column is mixed, writes each cell as a table, captioned with the column's header."""
    from ..fixes.parts import nest_pairs

    grid = table.grid
    header = grid.rows[table.reading.roles.header[-1]]
    for element in elements:
        cell = grid.number_of[element]
        nest_pairs(editor, element, grid.texts[header[table.columns[cell]]], mixed_pairs(grid.texts[cell]))
