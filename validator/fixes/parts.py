"""Fixes that add parts to a table, or move rows between them."""

from collections.abc import Iterable

from ...convention.writing.escaping import escape, rich_html
from ...page.dom import Element
from ...page.extents import attribute_ranges, start_of, start_tag
from ...page.splice import Piece
from ..context import TableContext, is_blank
from .editor import Editor, Line


def add_caption(editor: Editor, table: TableContext, title: Element | str) -> None:
    """`title` is a text, or the cell of a title row, which the caption replaces."""
    opening: list[Piece] = ["<caption>"]
    content: Piece = escape(" ".join(title.split())) if isinstance(title, str) else editor.content(title)
    if isinstance(title, Element):
        kept = [written for name, written in attribute_ranges(title).items() if name in ("id", "lang", "dir")]
        opening = ["<caption", *(piece for written in kept for piece in (" ", written)), ">"]
        _remove_rows(editor, table, [table.grid.row_of(table.grid.number_of[title])])
    if captions := table.parts("caption"):
        end = editor.content(captions[0])[1]
        editor.replace(end, end, content)
    else:
        editor.insert(table.element, [[*opening, content, "</caption>"]], before=table.grid.children[0])


def _remove_rows(editor: Editor, table: TableContext, rows: list[int]) -> None:
    """A `thead` or `tbody` goes with its last row, unless something else may need it."""
    grid, gone = table.grid, set(rows)
    for group in grid.groups:
        own = [y for y in group.rows if y in gone]
        if own and len(own) == sum(not is_blank(node) for node in group.element) and not group.element.attrs:
            editor.remove(group.element)
        else:
            for y in own:
                editor.remove(grid.row_elements[y])


def add_thead(editor: Editor, table: TableContext, rows: range) -> None:
    """Make a `thead` of the first `rows` of the first `tbody`."""
    group = table.grid.groups[0]
    body, opening = group.element, start_tag(group.element)
    end, line_break = editor.extent(table.grid.row_elements[rows[-1]])[1], editor.line_break(body)
    if opening is None:
        editor.replace(start_of(body), start_of(body), f"<thead>{line_break}")
        editor.replace(end, end, f"{line_break}</thead>")
    elif rows == group.rows:
        editor.rename(body, "thead")
    else:
        editor.replace(*opening, "<thead>")
        editor.replace(end, end, f"{line_break}</thead>{line_break}", opening)


def move_to_footer(editor: Editor, table: TableContext, notes: list[tuple[Element, str]]) -> None:
    """Move the rows of these cells to the end of `tfoot`, and give each cell its class."""
    grid = table.grid
    rows = [grid.row_of(grid.number_of[cell]) for cell, _ in notes]
    moved = []
    for y, (cell, name) in zip(rows, notes, strict=True):
        own = Editor(editor.page)
        own.add_class(cell, name)
        moved.append(own.pieces(*editor.extent(grid.row_elements[y])))
    _remove_rows(editor, table, rows)
    if footers := table.parts("tfoot"):
        editor.insert(footers[0], moved)
    else:
        step = "\t" if start_tag(grid.groups[-1].element) else ""
        lines: list[Line] = ["<tfoot>", *([step, *pieces] for pieces in moved), "</tfoot>"]
        editor.insert(table.element, lines)


def nest_pairs(editor: Editor, cell: Element, caption: str, pairs: Iterable[tuple[str, str]]) -> None:
    """Replace a cell's content by a table of one record. All the texts are rich."""
    titles, values = (rich_html(list(texts)) for texts in zip(*pairs, strict=True))
    head = "".join(f'<th scope="col" class="boxhead">{title}</th>' for title in titles)
    body = "".join(f"<td>{value}</td>" for value in values)
    named = rich_html([caption.replace("\n", " ")])[0]
    parts = f"<caption>{named}</caption><thead><tr>{head}</tr></thead><tbody><tr>{body}</tr></tbody><tfoot></tfoot>"
    editor.replace(*editor.content(cell), f"<table>{parts}</table>")
