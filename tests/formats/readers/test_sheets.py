"""What a data file's rows are taken for, where a page would differ: it has a header, and may lack spans."""

import kootable
import pytest
from grids import read_as

pytestmark = [pytest.mark.parametrize("form", ["csv", "xlsx"]), pytest.mark.filterwarnings("error")]


def names(table):
    return [column.name for column in table.columns]


@pytest.mark.parametrize(
    ("sketch", "expected"),
    [
        ("Bird|Call / Tern|harsh / Skua|low", ["Bird", "Call"]),
        ("Bird|Call", ["Bird", "Call"]),
        ("Bird / Tern / Skua", ["Bird"]),
        ("Bird|Q1|Q2 / Tern|a1|b2 / Skua|a3|b4", ["Bird", "Q1", "Q2"]),
        ("Name|1931|2004 / Bob|1940|2011", ["Name", "1931", "2004"]),
        ("Size|10|25 / Nuts|1.5|3.5 / Bolts|2.5|4.5", ["Size", "10", "25"]),
        ("**Bird|Call / **Tern|harsh / **Skua|low", ["Bird", "Call"]),
        ("Site|Eggs|Chicks / |NaN|NaN / Moor|15|4 / Ledge|3|1", ["Site", "Eggs", "Chicks"]),
        ("Site|Mass (kg)|Depth / |kg|[m] / Cliff|12|3", ["Site", "Mass (kg)", "Depth (m)"]),
        ("Site|Depth| / |m|ft / Cliff|3|10", ["Site", "Depth (m)", "Depth (ft)"]),
        ("Site name|Mass|Depth / ^|kg|m / Cliff|12|3", ["Site name", "Mass (kg)", "Depth (m)"]),
        ("Site|Open| / |from|to / Cliff|30 April 2007|4 August 2007", ["Site", "Open / from", "Open / to"]),
        (
            "Site|Terns||Auks| / |old|young|old|young / |kg|g|kg|g / Cliff|1|2|3|4",
            ["Site", "Terns / old (kg)", "Terns / young (g)", "Auks / old (kg)", "Auks / young (g)"],
        ),
        ("|Nests| / || / Site|Eggs|Chicks / Cliff|1|2", ["Site", "Eggs", "Chicks"]),
        ("Printed:|2026-01-31 / Bird|Call / Tern|harsh", ["Bird", "Call"]),
        ("Nests|| / |Site|Eggs / |Cliff|1 / |Moor|2", ["Site", "Eggs"]),
    ],
)
def test_the_header(form, sketch, expected):
    assert names(read_as(form, sketch)) == expected


@pytest.mark.parametrize(
    ("sketch", "line"),
    [
        ("Tern|3 / Skua|-12", 1),
        ("Tern|3|Cliff / Skua|2|Moor", 1),
        ("2026-01-01|dry / 2026-01-02|wet", 1),
        ("Ann|2026-01-01 / Bob|2026-01-02", 1),
        ("Ann|2024|2010|5 / Bob|130|140|6", 1),
        ("Ash|1|2|3|4 / Elm|5|9|7|2", 1),
        ("5 / 6 / 7", 1),
        ("Nests| / | / Tern|3 / Skua|2", 3),
        ("Span:|long / Toll:|none / Deck:|oak", 1),
    ],
)
def test_a_first_row_of_data_is_refused(form, sketch, line):
    with pytest.raises(kootable.KootableError, match=f":{line}: this row looks like data"):
        read_as(form, sketch)


def test_header_rows_counts_every_line_above_the_records(form):
    table = read_as(form, "(in thousands)| / Sales| / Size|10 / Nuts|12 / Bolts|15", header_rows=3, caption=None)
    assert (table.caption, names(table), table.columns[1].scale, len(table)) == ("Sales", ["Size", "10"], 1000, 2)


def test_sections_that_nothing_sets_off_are_named(form):
    with pytest.warns(UserWarning, match=":2: .*read as sections"):
        read_as(form, "Crop|Beds|Rows / Fruit|| / Fig|2|3 / Roots|| / Beet|4|5")
    assert len(read_as(form, "Crop|Beds|Rows / Fruit|-| / Fig|2|3 / Roots|| / Beet|4|5")) == 4


def test_a_group_name_runs_on_only_under_its_own_parent(form):
    table = read_as(form, "Site|Terns||Auks / |old|| / |hens|cocks|hens / Cliff|1|2|3", header_rows=3)
    assert names(table) == ["Site", "Terns / old / hens", "Terns / old / cocks", "Auks / hens"]


def test_a_unit_under_a_single_name_is_named_as_a_header_row(form):
    with pytest.warns(UserWarning, match=":2: .*header_rows=1"):
        assert names(read_as(form, "Mass / kg / 12 / 15")) == ["Mass (kg)"]
