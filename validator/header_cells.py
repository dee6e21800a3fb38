"""What a header cell's place calls for: its scope and its class, and a `th` for a `td`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable
from functools import cache
from typing import TYPE_CHECKING

from ..page.dom import Element
from ..page.text import HEADINGS
from .context import TableContext
from .finding import Safety

if TYPE_CHECKING:
    from .fixes.editor import Editor

NOT_IN_TH = (*HEADINGS, "hgroup", "header", "footer", "article", "aside", "nav", "section")
# Any class passes, so one that the page's style sheets use gives way to the next.
_CLASSES = {"col": ("boxhead", "column-header", "koo-top"), "row": ("stub", "row-header", "koo-side")}


def scope_finder(table: TableContext) -> Callable[[int], str]:
    """Gives the scope that a header cell's place calls for."""
    grid, reading = table.grid, table.reading
    sections, summary = set(reading.roles.sections), set(reading.roles.summary)
    sections_in = Counter(table.group_ends[y] for y in sections)

    @cache
    def of_row(y: int) -> str:
        if y in table.header_rows:
            return "col"
        if y in sections:
            # A rowgroup header reaches past any later section in its tbody; a column header stops at the next like it.
            if sections_in[table.group_ends[y]] == 1:
                return "rowgroup"
            return "col" if reading.cells.spans_table(y) else "row"
        own = grid.own_cells(y)
        is_header_row = len(own) > 1 and grid.is_header(own[-1]) and all(map(grid.is_header, own))
        heads_data = y + 1 < table.group_ends[y] and not all(map(grid.is_header, grid.own_cells(y + 1)))
        return "col" if is_header_row and heads_data and y not in summary and len(own) > reading.stubs[0] else "row"

    return lambda cell: of_row(grid.row_of(cell))


def class_finder(table: TableContext) -> Callable[[int], str]:
    scope_of, sections = scope_finder(table), set(table.reading.roles.sections)

    @cache
    def free(scope: str) -> str:
        names = _CLASSES[scope]
        return next((name for name in names if not table.facts.styling.has_rule_for_class(name)), names[-1])

    return lambda cell: free("col" if scope_of(cell) == "col" and table.grid.row_of(cell) not in sections else "row")


def fix_to_th(table: TableContext, cell: Element) -> Safety | None:
    """The fix that a `td` has, if it can become a `th`."""
    unknown = table.unknown
    if cell.tag != "td" or unknown.has_branches or next(cell.iter_elements(NOT_IN_TH), None) is not None:
        return None
    return None if unknown.attribute(cell, "style") else "safe" if table.is_typed_by_comment else "unsafe"


def make_th(editor: Editor, table: TableContext, cells: Iterable[Element], scope: str | None = None) -> None:
    """Each `td` becomes a `th` that has its scope and class, and looks as it did."""
    scope_of, class_of = scope_finder(table), class_finder(table)
    styles, number_of = table.facts.cell_styles, table.grid.number_of
    for cell in cells:
        editor.rename(cell, "th")
        wanted = scope or scope_of(number_of[cell])
        is_written = (cell.attr("scope") or "").lower() == wanted or table.unknown.attribute(cell, "scope")
        if not is_written and ("missing-scope" in editor.rules or cell.attr("scope") is not None):
            editor.set_attribute(cell, "scope", wanted)
        has_class = (cell.attr("class") or "").strip() or table.unknown.attribute(cell, "class")
        if "missing-header-class" in editor.rules and not has_class:
            editor.add_class(cell, class_of(number_of[cell]))
        editor.add_style(cell, styles.as_td(cell, table.element))
