"""Rows that say what the figures under them are in, and the further headers that a table may have."""

import kootable
import pytest
from tables import headed, page, read, rows_html

M = 10**6


def measures(table, row):
    return [column.measure_of(column.body, row) for column in table.columns[1:]]


@pytest.mark.parametrize(
    ("unit_row", "expected", "group"),
    [
        ("|(kg)|(km)", [("kg", None), ("km", None)], ()),
        ("|(in millions)|", [(None, M), (None, M)], ()),
        ("|(kg)|", [("kg", None), (None, None)], ()),
        ("Cargo|(kg)|(km)", [("kg", None), ("km", None)], ("Cargo",)),
        ("Cargo|(in millions)|", [(None, M), (None, M)], ("Cargo",)),
        ("Unit|1,000|kg", [(None, 1000), ("kg", None)], ("Unit",)),
    ],
)
def test_a_unit_row_among_the_records_is_for_those_below_it(unit_row, expected, group):
    table = read(headed("Ship|2024|2025", "Tern|3|4", "Gull|5|6", unit_row, "Skua|412|38", "Auk|71|90"))
    assert list(table["Ship"]) == ["Tern", "Gull", "Skua", "Auk"]
    assert (measures(table, 1), measures(table, 2), table[2].group) == ([(None, None)] * 2, expected, group)


def test_one_unit_beside_a_label_is_a_record():
    assert len(read(headed("Ship|Cargo", "Tern|3", "Gull|5", "Weighed in|kg", "Skua|412", "Auk|71"))) == 5


def test_a_line_of_units_over_the_header_is_no_header_row():
    table = read(f"<table>{rows_html('(in millions)||', 'Ship|Cargo|Fuel', 'Tern|3|4', 'Gull|5|6')}</table>")
    assert (table.header_rows, table.caption, measures(table, 0)) == (1, None, [(None, M)] * 2)


def test_a_plain_row_under_the_head_may_name_the_parts_of_its_groups():
    head = "<thead><tr><th>Ship<th colspan=2>Cargo<tbody>"
    table = read(f"<table>{head}{rows_html('|Loaded|Landed', 'Tern|3|4', 'Gull|5|6', 'Auk|7|8')}</table>")
    assert [column.name for column in table.columns] == ["Ship", "Cargo / Loaded", "Cargo / Landed"]


@pytest.mark.parametrize("height", [3, 250])
@pytest.mark.parametrize("names", [("Fuel", "Crew"), ("2024", "2025")])
def test_a_second_header_begins_a_table_however_far_down(height, names):
    records = [f"Ship {number}|{number}.5|{number + 7}.5" for number in range(height)]
    second = "|".join(f"<th>{name}" for name in ("Port", *names))
    tables = kootable.extract(page(headed("Ship|Cargo|Length", *records, second, "Leith|1.5|2.5", "Hull|3.5|4.5")))
    assert [(len(table), table.columns[1].name) for table in tables] == [(height, "Cargo"), (2, names[0])]


def test_a_groups_name_in_a_file_stands_over_its_first_column_only():
    data = "Ship,Cargo,,Fuel,\n,Loaded,Landed,Bought,Burnt\nTern,3,4,5,6\nGull,7,8,9,10\n"
    (table,) = kootable.extract(kootable.generate(data, caption="Voyages"))
    assert [column.name for column in table.columns][2:] == ["Cargo / Landed", "Fuel / Bought", "Fuel / Burnt"]
