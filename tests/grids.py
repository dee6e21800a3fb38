"""One table as HTML, CSV or XLSX, from a sketch.

A sketch is rows parted by ` / `, and cells by `|`. A cell of `<` or `^` is covered by the one on its left or above it.
`**` before a text makes it bold, and `!` makes it a `th`.
"""

import csv
import io

import kootable
from tables import read


def _cells(sketch):
    """Each cell's row, column, text, height and width."""
    rows = [row.split("|") for row in sketch.split(" / ")]
    for y, row in enumerate(rows):
        for x, text in enumerate(row):
            if text not in ("<", "^"):
                below = [other[x] if x < len(other) else "" for other in rows[y + 1 :]]
                yield y, x, text, 1 + _run(below, "^"), 1 + _run(row[x + 1 :], "<")


def _run(texts, sign):
    return next((count for count, text in enumerate(texts) if text != sign), len(texts))


def as_html(sketch):
    rows = {}
    for y, _, text, height, width in _cells(sketch):
        tag, text = ("th", text[1:]) if text.startswith("!") else ("td", text)
        text = f"<b>{text[2:]}</b>" if text.startswith("**") else text
        rows[y] = rows.get(y, "<tr>") + f"<{tag} rowspan={height} colspan={width}>{text}"
    return f"<table>{''.join(rows.values())}</table>"


def as_csv(sketch):
    file = io.StringIO()
    rows = (row.replace("**", "").split("|") for row in sketch.split(" / "))
    csv.writer(file).writerows(["" if text in ("<", "^") else text for text in row] for row in rows)
    return file.getvalue().encode()


def as_xlsx(sketch):
    from openpyxl import Workbook
    from openpyxl.styles import Font

    book, file = Workbook(), io.BytesIO()
    for y, x, text, height, width in _cells(sketch):
        book.active.cell(y + 1, x + 1, text.removeprefix("**") or None).font = Font(b=text.startswith("**"))
        if height * width > 1:
            book.active.merge_cells(None, y + 1, x + 1, y + height, x + width)
    book.save(file)
    return file.getvalue()


FORMS = ("html", "csv", "xlsx")


def read_as(form, sketch, **options):
    """What `extract` makes of the page, or of the table that `generate` writes for the file."""
    if form == "html":
        return read(as_html(sketch), all=True, **options)
    data = as_csv(sketch) if form == "csv" else as_xlsx(sketch)
    return kootable.extract(kootable.generate(data, **{"caption": "T", **options}))[0]


def first_column(records):
    return [next(iter(record.values.values())) for record in records]
