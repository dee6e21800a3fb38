"""Declaring on `col` elements what the extractor infers."""

import re
from html import unescape

from ...convention.datatypes.declarations import PREFIX, declarations
from ...convention.writing.cols import table_statements
from ...convention.writing.markup import col_attributes
from ...extractor.tables.lines_above import statements_above
from ...page.dom import Element
from ...page.extents import attribute_ranges, start_tag
from ...page.splice import Piece
from ..context import TableContext, is_blank
from .editor import Editor, Line


def declare_columns(editor: Editor, table: TableContext, elements: list[Element]) -> None:
    """`elements` are the `col` and `colgroup` elements that lack a datatype, or the table if it has none."""
    if table.is_typed_by_comment:
        wanted = [f'class="{PREFIX}{each.name}"' for each in declarations(table.grid) if each]
        elements = list(dict.fromkeys(col or group for group, col in table.grid.cols))
    else:
        wanted = column_attributes(table)
        _widen_sections(editor, table)
    if not table.grid.cols:
        lines: list[Line] = [f"\t<col{' ' * bool(markup)}{markup}{editor.void_end}" for markup in wanted]
        first = next(child for child in table.grid.children if child.tag in ("thead", "tbody", "tfoot"))
        editor.insert(table.element, ["<colgroup>", *lines, "</colgroup>"], before=first, part="colgroup")
        return
    covered: dict[Element, list[str]] = {}
    for x, (group, col) in enumerate(table.grid.cols):
        covered.setdefault(group if col is None else col, []).append(wanted[x] if x < len(wanted) else "")
    for element in elements:
        if len(set(covered[element])) == 1:
            _add(editor, element, covered[element][0])
        else:
            _split(editor, element, covered[element])


def column_attributes(table: TableContext) -> list[str]:
    """For each column as written, its `col` attributes; none for a spacer."""
    reading = table.reading
    typed, grid = reading.typed, reading.grid
    language = reading.page.language(reading.element)
    statements = table_statements(reading.table, language)
    statements += [each for line in statements_above(reading.lines_above, language) for each in line]
    drawn = [""] * grid.width
    for source, column in zip(typed.sources, typed.columns, strict=True):
        for x in source.xs:
            drawn[x] = col_attributes(column, statements, language)
    return ["" if x is None else drawn[x] for x in table.drawn_columns]


def _widen_sections(editor: Editor, table: TableContext) -> None:
    """Once datatypes are declared, a label with empty cells beside it is a record of missing values."""
    grid = table.grid
    for y in table.reading.roles.sections:
        label = next(cell for cell in grid.own_cells(y) if grid.texts[cell])
        others = [grid.cells[cell] for cell in grid.own_cells(y) if cell != label]
        is_free = all(table.span(cell)[0] == 1 for cell in grid.rows[y])
        if is_free and all(map(is_blank, others)):
            if table.span(label)[1] < grid.width:
                editor.set_attribute(grid.cells[label], "colspan", str(grid.width))
            for cell in others:
                editor.remove(cell)


def _add(editor: Editor, element: Element, markup: str) -> None:
    for name, value in re.findall(r'([\w-]+)="([^"]*)"', markup):
        if name == "class":
            editor.add_class(element, value)
        else:
            editor.set_attribute(element, name, unescape(value))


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
