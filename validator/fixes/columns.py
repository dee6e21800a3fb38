"""Declaring on columns, rows and cells what the extractor infers."""

import re
from html import escape, unescape

from ...convention.datatypes.declarations import PREFIX, declarations
from ...convention.model.table import NUMBERS
from ...convention.writing.cols import cell_attributes, col_attributes, table_statements
from ...extractor.tables.lines_above import statements_above
from ...page.dom import Element
from ...page.extents import attribute_ranges, end_tag, start_tag
from ...page.grid import EMPTY
from ...page.splice import Piece
from ..context import TableContext
from .editor import Editor, Line, edited


def declare_columns(editor: Editor, table: TableContext, elements: list[Element]) -> None:
    """`elements` are the `col` and `colgroup` elements that lack a datatype, or the table."""
    if table.is_typed_by_comment:
        wanted = _comment_attributes(table)
        elements = list(dict.fromkeys(col or group for group, col in table.grid.cols))
    else:
        wanted = column_attributes(table)
        _declare_cells(editor, table)
        if not any(table.reading.declared):
            mark_rows(editor, table)
    if not table.grid.cols:
        lines: list[Line] = [f"\t<col{' ' * bool(markup)}{markup}{editor.void_end}" for markup in wanted]
        first = next(child for child in table.grid.children if child.tag in ("thead", "tbody", "tfoot"))
        above = (
            end_tag(table.parts("caption")[0]) if table.grid.children[0].tag == "caption" else start_tag(table.element)
        )
        at = above[1] if above else None
        editor.insert(table.element, ["<colgroup>", *lines, "</colgroup>"], before=first, at=at, part="colgroup")
        return
    covered: dict[Element, list[str]] = {}
    for x, (group, col) in enumerate(table.grid.cols):
        covered.setdefault(group if col is None else col, []).append(wanted[x] if x < len(wanted) else "")
    for element in elements:
        if len(set(covered[element])) == 1:
            _add(editor, element, covered[element][0])
        else:
            _split(editor, element, covered[element])


def _comment_attributes(table: TableContext) -> list[str]:
    """A comment has no way to state a unit that is no datatype, so a `col` gets the one that its cells print."""
    typed = table.reading.typed
    columns = {x: column for source, column in zip(typed.sources, typed.columns, strict=True) for x in source.xs}
    found = []
    for drawn, declaration in zip(table.drawn_columns, filter(None, declarations(table.grid)), strict=False):
        markup = f'class="{PREFIX}{declaration.name}"'
        if not declaration.unit and drawn is not None and (column := columns.get(drawn)):
            markup += f' data-unit="{escape(column.unit)}"' if column.unit else ""
            markup += f' data-scale="{column.scale}"' if column.scale else ""
        found.append(markup)
    return found


def declare_rows(editor: Editor, table: TableContext) -> None:
    """A key-value table has a datatype on each row, and on any value that is unlike the first of its row."""
    grid, stated = table.reading.grid, table.reading.stated
    by_row = row_attributes(table)
    for y, markup in by_row.items():
        if y not in stated.declared_rows:
            _add(editor, grid.row_elements[y], markup)
    for source, markup in zip(table.reading.typed.sources, _attributes(table), strict=True):
        for cell in set(source.cells) - {EMPTY}:
            if markup != by_row.get(grid.row_of(cell), markup) and cell not in stated.declarations:
                _add(editor, grid.cells[cell], markup)
    _declare_cells(editor, table)
    mark_rows(editor, table)


def _attributes(table: TableContext) -> list[str]:
    """For each typed column, what declares it; nothing where the page does not settle that."""
    reading = table.reading
    language, unsettled = reading.page.language(reading.element), table.unsettled
    statements = table_statements(reading.table, language)
    statements += [each for line in statements_above(reading.lines_above, language) for each in line]
    found = []
    for position, column in enumerate(reading.typed.columns):
        if position in unsettled:
            found.append("")
        elif column.type == "string":
            found.append(f'class="{PREFIX}{"stub" if column.stub and table.has_stubs else "string"}"')
        elif column.measure_in_doubt and column.type in NUMBERS and not (column.unit or column.scale):
            found.append(f'class="{PREFIX}{column.type}"')  # to deny a scale would be a guess too
        else:
            found.append(col_attributes(column, statements, language))
    return found


def column_attributes(table: TableContext) -> list[str]:
    """For each column as written, its `col` attributes; none for a spacer, or for one that is not settled."""
    drawn = [""] * table.reading.grid.width
    for source, markup in zip(table.reading.typed.sources, _attributes(table), strict=True):
        for x in source.xs:
            drawn[x] = markup
    return ["" if x is None else drawn[x] for x in table.drawn_columns]


def row_attributes(table: TableContext) -> dict[int, str]:
    """For each row of a key-value table, its attributes; none for one that is not settled."""
    reading, found = table.reading, {}
    for source, markup in reversed(list(zip(reading.typed.sources, _attributes(table), strict=True))):
        if cells := [cell for cell in (*source.cells[:1], *source.header[-1:]) if cell != EMPTY]:
            found[max(map(reading.grid.row_of, cells))] = markup
    return dict(sorted(found.items()))


def _declare_cells(editor: Editor, table: TableContext) -> None:
    """Values with a measure of their own, and words in place of values. What a whole row shares goes on the row."""
    reading = table.reading
    grid, typed, unsettled = reading.grid, reading.typed, table.unsettled
    measures: dict[int, dict[int, str]] = {}
    pairs = [pair for at, pair in enumerate(zip(typed.sources, typed.columns, strict=True)) if at not in unsettled]
    for source, column in pairs:
        for first, part in ((0, column.body), (typed.height, column.summary)) if not column.declared else ():
            for row, annotation in part.annotations.items():
                if (cell := source.cells[first + row]) != EMPTY:
                    own_class, attributes = cell_attributes(column, part.values[row], annotation)
                    if own_class and not first:
                        editor.add_class(grid.cells[cell], own_class)
                    if attributes:
                        measures.setdefault(first + row, {})[cell] = attributes
    numeric = [source for source, column in zip(typed.sources, typed.columns, strict=True) if column.type in NUMBERS]
    for row, by_cell in measures.items():
        valued = {source.cells[row] for source in numeric if source.texts[row]}
        rows = {grid.row_of(cell) for cell in by_cell}
        if not reading.is_transposed and len(rows) == len({*by_cell.values()}) == 1 and valued <= by_cell.keys():
            _add(editor, grid.row_elements[rows.pop()], by_cell.popitem()[1])
        else:
            for cell, attributes in by_cell.items():
                _add(editor, grid.cells[cell], attributes)


def mark_rows(editor: Editor, table: TableContext) -> None:
    """Once datatypes are declared, a row is a record unless its place, its shape or its class says otherwise."""
    reading = table.reading
    roles, cells = reading.roles, reading.cells
    last_heading = max((*roles.header, *roles.title), default=-1)
    marks = {
        "title": roles.title,
        "note": [y for y in roles.notes if y == roles.unit_line or y < last_heading],
        "section": [y for y in roles.sections if not cells.is_one_cell(y) or (not roles.header and y < roles.body[0])],
        "units": roles.unit_rows,
        "repeated": roles.repeated,
        "summary": [y for y in reading.typed.summary if y not in roles.summary] if roles.summary else [],
    }
    for name, rows in marks.items():
        for row in map(reading.grid.row_elements.__getitem__, rows):
            if not row.has_class(f"row-{name}"):
                editor.add_class(row, f"row-{name}")


def _add(editor: Editor, element: Element, markup: str) -> None:
    for name, value in re.findall(r'([\w-]+)="([^"]*)"', markup):
        if name == "class":
            editor.add_class(element, unescape(value))
        elif element.attr(name) is None:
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
        pieces += editor.line_break(element) if position else "", *edited(copy.edits(), start, end)
    editor.replace(start, end, *pieces)
