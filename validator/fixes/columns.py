"""Declaring on `col` elements what the extractor infers."""

from ...convention.declarations import PREFIX
from ...convention.markup import col_attributes
from ...extractor.tables.surroundings import measure_above
from ...page.dom import Element
from ...page.extents import attribute_ranges, start_tag
from ...page.grid import EMPTY
from ...page.splice import Piece
from ..subject import Subject
from .editor import Editor, Line

_TEXT = f'class="{PREFIX}string"'


def declare_columns(editor: Editor, table: Subject, elements: list[Element]) -> None:
    """`elements` are the `col` and `colgroup` elements that lack a datatype, or the table if it has none."""
    wanted = _attributes_by_column(table)
    if not table.grid.cols:
        lines: list[Line] = [f"\t<col{' ' * bool(markup)}{markup}{editor.void_end}" for markup in wanted]
        first = next(child for child in table.grid.children if child.tag in ("thead", "tbody", "tfoot"))
        editor.insert(table.element, ["<colgroup>", *lines, "</colgroup>"], before=first)
        return
    covered: dict[Element, list[str]] = {}
    for x, (group, col) in enumerate(table.grid.cols):
        covered.setdefault(group if col is None else col, []).append(wanted[x] if x < len(wanted) else "")
    for element in elements:
        if len(set(covered[element])) == 1:
            _add(editor, element, covered[element][0])
        else:
            _split(editor, element, covered[element])


def _attributes_by_column(table: Subject) -> list[str]:
    """For each column as written, its `col` attributes; none for a spacer."""
    reading = table.reading
    typed, grid = reading.typed, reading.grid
    headings = [typed.caption or "", measure_above(grid) or ""]
    drawn = [""] * grid.width
    for lane, column in zip(typed.lanes, typed.columns, strict=True):
        for x in lane.xs:
            drawn[x] = col_attributes(column, headings)
    if grid.width == table.grid.width:
        return drawn
    # Hidden columns are not read, and shift the others.
    written = [_TEXT] * table.grid.width
    for x, markup in enumerate(drawn):
        own = (cell for row in grid.rows if (cell := row[x]) != EMPTY and cell not in grid.spans)
        if (cell := next(own, None)) is not None:
            written[table.columns[table.grid.number_of[grid.cells[cell]]]] = markup
    return written


def _add(editor: Editor, element: Element, markup: str) -> None:
    if markup and element.attr("class") is not None:
        _, name, markup = markup.split('"', 2)
        editor.add_class(element, name)
    if markup:
        editor.add_attributes(element, markup.strip())


def _split(editor: Editor, element: Element, wanted: list[str]) -> None:
    """One `col` for each column that the element spans."""
    if element.tag == "colgroup":
        editor.remove_attribute(element, "span")
        editor.insert(element, [f"<col{' ' * bool(markup)}{markup}{editor.void_end}" for markup in wanted])
        return
    start, end = start_tag(element) or (0, 0)
    pieces: list[Piece] = []
    for position, markup in enumerate(wanted):
        copy = Editor(editor.page)
        _add(copy, element, markup)
        for name in {"span", "id" if position else "span"} & attribute_ranges(element).keys():
            copy.remove_attribute(element, name)
        pieces += editor.line_break(element) if position else "", *copy.pieces(start, end)
    editor.replace(start, end, *pieces)
