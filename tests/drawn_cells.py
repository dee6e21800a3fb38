"""Our cells' texts and columns beside what Chromium draws."""

import re
from collections import Counter, defaultdict
from pathlib import Path

from kootable.extractor.tables.reading import Readings
from kootable.page.grid import EMPTY

SCRIPT = Path(__file__).with_suffix(".js").read_text("utf-8")


def compare(tab, page):
    """Yields a verdict, our text, Chromium's and the place, for each cell of each data table that Chromium draws."""
    tab.route("**/*", lambda route: route.abort())
    tab.set_content(page.text, wait_until="domcontentloaded")
    drawn_tables = dict(zip(page.root.select("table"), tab.evaluate(SCRIPT), strict=True))
    for reading in Readings(page):
        drawn = drawn_tables.get(reading.element)
        if drawn and any(drawn) and reading.is_data:
            yield from _compare_table(
                reading, dict(zip(reading.element.select(":scope>*>tr>:is(td,th)"), drawn, strict=True))
            )


def _compare_table(reading, drawn):
    grid, left_out = reading.grid, reading.cells.hidden_rows
    column_of = {
        cell: row.index(cell)
        for y, row in enumerate(grid.rows)
        if y not in left_out
        for cell in grid.own_cells(y)
        if cell in row
    }
    lefts = defaultdict(Counter)
    for cell, x in column_of.items():
        if cell != EMPTY and (box := drawn[grid.cells[cell]]):
            lefts[x][box[0]] += 1
    for element, box in drawn.items():
        cell = grid.number_of.get(element)
        ours, theirs = (grid.texts[cell] if cell in column_of else ""), box[1] if box else ""
        if box and cell in column_of and ours and abs(lefts[column_of[cell]].most_common(1)[0][0] - box[0]) > 3:
            verdict = "in another column"
        else:
            verdict = _verdict(ours, theirs)
        yield verdict, ours, " ".join(theirs.split()), reading.page.place(element)


def _verdict(ours, theirs):
    own, drawn = (re.findall(r"\d+", text) for text in (ours, theirs))
    letters, drawn_letters = (re.sub(r"[\W\d_]", "", text) for text in (ours, theirs))
    if own != drawn:
        if "".join(own) == "".join(drawn):
            return "digits joined" if len(own) < len(drawn) else "digits parted"
        return "more digits" if len("".join(own)) > len("".join(drawn)) else "fewer digits"
    if letters != drawn_letters:
        return "more letters" if len(letters) > len(drawn_letters) else "fewer letters"
    return "same"
