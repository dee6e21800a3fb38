"""Data tables among a page's records."""

import kootable
from tables import headed, page, rows_html

TREES = ["Apple", "Pear", "Quince", "Medlar"]


def test_spans_and_levels_of_headers_are_read_as_extract_reads_them():
    head = rows_html("<th rowspan=2>Plot|<th rowspan=2>Tree|<th colspan=2>Yield (kg)", "<th>2024|<th>2025")
    html = page(f"<table>{head}{rows_html('<td rowspan=2>North|Apple|1|2', 'Pear|3|4', 'South|Quince|5|6')}</table>")
    (mined,), (extracted,) = kootable.mine(html), kootable.extract(html)
    assert mined.columns == extracted.columns
    assert mined[1]["Yield (kg) / 2025"] == 4 and mined[1].text == "Pear 3 4"


def test_links_images_and_lines_of_a_cell_follow_the_tables_own_columns():
    row = "<a href=/{0}>{0}</a><br><span class=summary>Crops in {1} years</span>|<img src={0}.png>|3"
    rows = (row.format(tree, len(tree)) for tree in TREES)
    (table,) = kootable.mine(headed("Tree|Photo|Age", *rows, foot="<tr><td>Total<td><td>12"))
    assert dict(table[0]) == {
        "Tree": "Apple Crops in 5 years",
        "Photo": None,
        "Age": 3,
        "Tree title": "Apple",
        "Tree summary": "Crops in 5 years",
        "link": "/Apple",
        "image": "Apple.png",
    }
    assert (table.summary[0]["Age"], table.summary[0]["link"]) == (12, None)


def test_tables_in_like_sections_keep_their_own_units():
    rows = [f"{tree}|{len(tree)}" for tree in TREES]
    html = "".join(f"<section><h2>Plot</h2>{headed(f'Tree|Yield ({unit})', *rows)}</section>" for unit in "gtL")
    assert {table.columns[1].unit: len(table) for table in kootable.mine(html)} == {"g": 4, "t": 4, "L": 4}


def test_a_record_of_two_rows_stays_one_record_under_its_headers():
    rows = (f"<a href=/{tree}>{tree}</a>|{len(tree)}<tr><td colspan=2><i>A hardy {tree}</i>" for tree in TREES)
    (table,) = kootable.mine(headed("Tree|Age", *rows))
    assert [(record["Tree"], record["Age"], record.text) for record in table][1] == ("Pear", 4, "Pear 4 A hardy Pear")
    assert len(table) == 4


def test_tables_that_nest_past_the_limit_are_still_mined():
    html = "<table><tr><td>" * 70 + headed("Tree|Age", *(f"{tree}|{len(tree)}" for tree in TREES))
    assert [record.text for record in kootable.mine(html)[0]][-1] == "Medlar 6"
