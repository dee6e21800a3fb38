"""What a reader may see in a table that its values do not hold."""

from collections.abc import Iterator

from ...page.aria import number_in
from ...page.dom import Element
from ...page.grid import EMPTY, Grid
from ...page.icons import DOWN
from ...support.wording import counted, offers, option

_SAMPLE = 30


def losses(grid: Grid, body: list[int]) -> Iterator[tuple[Element, str]]:
    """Each with the element where it is."""
    table = grid.element
    if table is grid.page.cut_off_table and grid.cells:
        yield (
            grid.cells[-1],
            "the page ends inside this table, so its last value may be cut short and rows may be missing",
        )
    for attribute, present, noun in (("aria-rowcount", len(grid.rows), "row"), ("aria-colcount", grid.width, "column")):
        stated = number_in(table, attribute) or 0
        if not grid.is_part and (stated > present or table.attr(attribute) == "-1"):
            total = f"of {stated:,}" if stated else "and may lack more"
            yield table, f"the page holds only {counted(present, noun)} {total} ({attribute})"
    if grid.left_out:
        yield from _icons(grid, body)
    yield from _drawn_by_styles(grid, body)
    if grid.signed_by_name:
        yield grid.cells[grid.signed_by_name[0]], "arrows with no label are read as signs, by their class or file names"
    if grid.doubtful_joins:
        advice = f"; try {option('render', True)}, or save the page with its style sheets" if offers("render") else ""
        message = "digits in separate elements are read as one number, but a style sheet that may part them is missing"
        yield grid.cells[grid.doubtful_joins[0]], message + advice


def _drawn_by_styles(grid: Grid, body: list[int]) -> Iterator[tuple[Element, str]]:
    """Columns with no text, in whose cells styles draw unlike things or print an attribute."""
    if len(body) < 2 or all(grid.texts_of(grid.rows[body[0]])):
        return
    rows = [grid.rows[y] for y in body[:_SAMPLE]]
    headed = (x for x in range(grid.width) if body[0] and grid.rows[body[0] - 1][x] != grid.rows[body[0] - 1][x - 1])
    for x in headed:
        if grid.text_at(body[0] - 1, x) and not any(row[x] == EMPTY or grid.texts[row[x]] for row in rows):
            cells = [grid.cells[row[x]] for row in rows]
            drawn = {*map(grid.page.styles.drawing_in, cells)}
            if len(drawn) > 1 or "attr(" in min(drawn):
                yield cells[0], "a style sheet draws what this column shows, which is left out"


def _icons(grid: Grid, body: list[int]) -> Iterator[tuple[Element, str]]:
    """Icons that are the same all down a column, or that stand beside words, only decorate."""
    telling = {cell for cell in grid.left_out if not any(map(str.isalpha, grid.texts[cell][:1]))}
    for cells in grid.columns(body) if telling else ():
        if not (own := [cell for cell in cells if cell in telling]):
            continue
        kinds = {tuple(grid.left_out[cell]) for cell in own}
        is_in_some = len(own) < len(cells) and any(not grid.texts[cell] for cell in own)
        is_fall = any(grid.texts[cell] and icon.direction == DOWN for cell in own for icon in grid.left_out[cell])
        if len(kinds) > 1 or is_in_some or is_fall:
            telling.difference_update(own)
            yield grid.cells[own[0]], f"this column's icons may tell its cells apart, but are left out ({len(own)})"
