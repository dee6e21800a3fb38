"""Small pages for tests."""

import kootable


def page(body, lang="en"):
    return f'<!DOCTYPE html><html{f" lang={lang}" if lang else ""}><meta charset="utf-8"><title>T</title>{body}'


def rows_html(*rows):
    """Each row is cells split by `|`; a cell that starts with `<td` or `<th` brings its own tag."""
    cells = ([c if c.startswith(("<td", "<th")) else f"<td>{c}" for c in row.split("|")] for row in rows)
    return "".join(f"<tr>{''.join(row)}" for row in cells)


def headed(header, *rows, caption="", before="", foot=""):
    head = "".join(f"<th>{name}" for name in header.split("|"))
    caption = caption and f"<caption>{caption}</caption>"
    foot = foot and f"<tfoot>{foot}</tfoot>"
    return f"<table>{caption}{before}<thead><tr>{head}<tbody>{rows_html(*rows)}{foot}</table>"


def read(body, lang="en", **options):
    return kootable.extract(page(body, lang), **options)[0]


def values(table):
    return [list(record.values.values()) for record in table.records]


def column(*cells, header="Amount", datatype=None, lang="en", note="", caption="", **options):
    """A table of these cells beside a stub; the column under test is the second."""
    cols = f'<colgroup><col class="datatype-stub"><col class="datatype-{datatype}"></colgroup>' if datatype else ""
    foot = note and f'<tr><td colspan="2">{note}'
    rows = (f"Item {letter}|{cell}" for letter, cell in zip("KLMNOPQRSTUVWXYZ", cells, strict=False))
    return read(headed(f"Item|{header}", *rows, caption=caption, before=cols, foot=foot), lang, **options)


def second(table):
    return [row[1] for row in values(table)]


def annotation(table, row):
    return table.records[row].annotations.get(table.columns[1].name)
