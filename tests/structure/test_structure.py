import kootable
import pytest
from tables import headed, page, read, rows_html, values


def plain(*rows):
    return f"<table>{rows_html(*rows)}</table>"


def names(table):
    return [column.name for column in table.columns]


def test_header_levels_title_and_unit_row_without_th():
    table = read(
        plain(
            "<td colspan=3>Tides at the bar",
            "<td rowspan=3>Day|<td colspan=2>Water",
            "High|Low",
            "(cm)|(cm)",
            "Mon|410|95",
            "Tue|398|110",
        )
    )
    assert (table.caption, table.header_rows, table.stub_columns) == ("Tides at the bar", 4, 1)
    assert names(table) == ["Day", "Water / High / (cm)", "Water / Low / (cm)"]
    assert (table.columns[1].unit, values(table)) == ("cm", [["Mon", 410, 95], ["Tue", 398, 110]])


def test_a_first_row_of_data_stays_a_record():
    assert values(read(plain("Ash|4|2.5", "Elm|6|3.0", "Oak|1|9.5")))[0] == ["Ash", 4, 2.5]


def test_a_bold_first_record_is_no_header():
    rows = ("|<td colspan=2><b>2025</b>", "<b>Sales</b>|<b>$</b>|<b>576</b>", "Costs||100", "Tax||20")
    assert values(read(plain(*rows))) == [["Sales", 576], ["Costs", 100], ["Tax", 20]]


def test_split_cells_of_a_filing():
    rows = ("||<td colspan=3><b>2025</b>", "Sales||$|1,200|", "Loss|||(420|)", "Tax||<td colspan=2>—|")
    table = read(plain("<td colspan=5>(in thousands)", *rows))
    assert values(table) == [["Sales", 1200], ["Loss", -420], ["Tax", None]]
    assert (table.columns[1].unit, table.columns[1].scale) == ("$", 1000)


def test_a_currency_column_with_its_own_header_is_not_joined():
    assert values(read(headed("Shop|Currency|Price", "Ash|$|5", "Elm|€|6"))) == [["Ash", "$", 5], ["Elm", "€", 6]]


def test_sections_repeated_headers_spacers_and_subtotals():
    table = read(
        headed(
            "Crop|Beds",
            "<th colspan=2>North",
            "<th colspan=2>Roots",
            "Beet|2",
            "Leek|3",
            "Total roots|5",
            "|",
            "<th>Crop|<th>Beds",
            "<th colspan=2>Leaves",
            "Kale|7",
            "<td colspan=2>Source: the gardener.",
        )
    )
    assert [(r.group, r["Crop"]) for r in table.records] == [
        (("North", "Roots"), "Beet"),
        (("North", "Roots"), "Leek"),
        (("North", "Leaves"), "Kale"),
    ]
    assert ([r["Beds"] for r in table.summary], table.notes[0].kind) == ([5], "source")


def test_total_is_also_a_name():
    assert len(read(headed("Firm|Wells", "Amber|40", "Birch|31", "Total|22")).records) == 3
    assert len(read(headed("Test|Level", "Urea|5", "Total protein|70", "Albumin|41")).records) == 3


def test_a_summary_keeps_its_printed_numbers_and_words():
    cols = '<col class="datatype-stub"><col class="datatype-integer"><col class="datatype-kg">'
    table = read(
        headed("Plot|Trees|Mass", "A|4|2", before=cols, foot=rows_html("<th>Mean|4.5|900 g", "<th>P|ns|&lt;0.05"))
    )
    assert [list(row.values.values()) for row in table.summary] == [["Mean", 4.5, 900], ["P", "ns", 0.05]]
    assert (table.summary[0].annotations["Mass"].unit, table.problems) == ("g", [])


def test_key_value_sheets_are_turned():
    table = read(plain("<th>Span|120 m|<th>Opened|2 May 1931", "<th>Lanes|4|<th>Toll|none"))
    assert (table.orientation, names(table)) == ("rows", ["Span", "Opened", "Lanes", "Toll"])
    assert [column.type for column in table.columns] == ["integer", "date", "integer", "string"]
    assert values(read(plain("<th>Model|Wren|Lark", "<th>Seats:|2|4"), header_rows=0)) == [["Wren", 2], ["Lark", 4]]


def test_mixed_cells_become_columns():
    table = read(headed("Desk|Size", "Small|Width: 90 cm<br>Depth: 50 cm", "Large|Width: 160 cm<br>Depth: 80 cm"))
    assert (names(table), values(table)[1]) == (["Desk", "Size / Width", "Size / Depth"], ["Large", 160, 80])
    assert read(plain("Name: Wren|Weight: 12 kg", "Name: Lark|Weight: 9 kg")).records[1].values == {
        "Name": "Lark",
        "Weight": 9,
    }


def test_nested_tables_are_values_and_are_listed():
    inner = headed("Side|Length", "Width|90")
    outer, nested = kootable.extract(page(headed("Desk|Size", "Small|@", "Large|").replace("@", inner)))
    assert values(outer) == [["Small", [{"Side": "Width", "Length": 90}]], ["Large", None]]
    assert (nested.index, nested.parent) == (1, 0)


def test_aria_tables():
    cell = '<span role="{}">{}</span>'.format
    rows = [cell("columnheader", "Bird") + cell("columnheader", "Eggs"), cell("cell", "Tern") + cell("cell", "3")]
    table = read(f'<div role="table" aria-label="Nests">{"".join(f"<div role=row>{row}</div>" for row in rows)}</div>')
    assert (table.caption, table.records[0].values) == ("Nests", {"Bird": "Tern", "Eggs": 3})


@pytest.mark.parametrize(
    "html",
    [
        '<table role="none"><caption>C</caption><tr><th>A<th>B<tr><td>1<td>2</table>',
        plain('<a href="/a">News</a>|<a href="/b">Sport</a>', '<a href="/c">Jobs</a>|<a href="/d">Help</a>'),
        plain("<a href=1>Back</a>|<a href=0>Up</a>|<a href=3>Next</a>", "Soil|<a href=/>Home</a>|Seeds"),
        plain("Name|<input>", "Mail|<input>"),
        plain("•|First point", "•|Second point"),
        plain("Only|one row"),
    ],
)
def test_layout_tables_are_listed_only_with_all(html):
    assert kootable.extract(html) == []
    assert [table.kind for table in kootable.extract(html, all=True)] == ["layout"]


def test_figcaption_counts_for_a_table_alone_in_its_figure():
    table = headed("A|B", "x|1")
    assert read(f"<figure>{table}<figcaption>One</figcaption></figure>").caption == "One"
    assert read(f"<figure>{table}{table}<figcaption>Two</figcaption></figure>").caption is None


def test_overrides():
    html = plain("a|b|c", "d|e|f", "g|h|i")
    assert names(read(html, header_rows=2)) == ["a / d", "b / e", "c / f"]
    assert len(read(html, header_rows=0, stub_columns=0).records) == 3
    assert [column.stub for column in read(html, stub_columns=2).columns] == [True, True, False]


def test_hidden_rows_are_counted_and_can_be_included():
    html = headed("Bird|Eggs", "Tern|3").replace("</table>", '<tr style="display:none"><td>Skua<td>2</table>')
    assert (len(read(html).records), "hidden=True" in read(html).problems[0].message) == (1, True)
    assert values(read(html, hidden=True)) == [["Tern", 3], ["Skua", 2]]


def test_hidden_cells_take_no_room_but_a_hidden_header_is_data():
    assert values(read(headed("Bird|Eggs", "Tern|<td hidden>003|3", "Skua|2"))) == [["Tern", 3], ["Skua", 2]]
    assert names(read(plain("<th hidden>Bird|<th><span hidden>Eggs</span>", "Tern|3"))) == ["Bird", "Eggs"]
    html = plain("<th>Bird|<th hidden>Key|<th>Eggs", "Tern|<td hidden>9|3")
    assert (names(read(html)), values(read(html, hidden=True))) == (["Bird", "Eggs"], [["Tern", 9, 3]])


@pytest.mark.parametrize(
    ("style", "expected"),
    [
        ("<style>.k{display:none}</style>", 5),
        ("<style>span{display:inline} td .k{display:none}</style>", 5),
        ("<style>.k{display:none} td .k{display:inline}</style>", 95),
        ("<style>@media print{.k{display:none}}</style>", 95),
        ("<style media=print>.k{display:none}</style>", 95),
        ("<style>@media (max-width:30em){.k{display:none}}</style>", 95),
        ("<style>.k{display:none} @media (min-width:30em){.k{display:inline}}</style>", 95),
        ("<style>@media print{a{color:red}} /* } */ .k::after,.k{display:none}</style>", 5),
    ],
)
def test_what_any_screen_shows_is_visible(style, expected):
    assert values(read(style + headed("Bird|Eggs", "Tern|<span class=k>9</span>5"))) == [["Tern", expected]]


def test_links_resolve_and_a_flag_is_not_said_twice():
    cell = '<img alt="Peru" src="f.png"> <a href="pe.html">Peru</a>'
    record = read('<base href="https://example.org/a/">' + headed("Land|Rank", f"{cell}|1")).records[0]
    assert (record["Land"], record.annotations["Land"].links) == ("Peru", ("https://example.org/a/pe.html",))


def test_row_headers_only_make_a_record_of_each_column():
    assert values(read(plain("<th>Model|Wren|Lark", "<th>Seats|2|4"))) == [["Wren", 2], ["Lark", 4]]


def test_cells_that_each_have_their_own_title_are_one_record():
    table = read(plain("Weight: 12 kg|Height: 3 m", "Colour: red|Age: 4"))
    assert [record.values for record in table.records] == [{"Weight": 12, "Height": 3, "Colour": "red", "Age": 4}]


def test_unit_rows_filter_rows_and_empty_bodies():
    assert read(headed("Crate|Mass", "|kg", "A|1", "B|2")).columns[1].unit == "kg"
    filters = (
        "<table><thead><tr><th>Bird<th>Eggs<tr><td><input><td><select><option>All</select><tbody><tr><td>Tern<td>3"
    )
    assert names(read(filters)) == ["Bird", "Eggs"]
    empty = read(headed("Bird|Eggs", "<td colspan=2>Nothing yet"))
    assert (empty.records, empty.notes[0].text) == ([], "Nothing yet")


def test_a_declared_row_with_only_a_spanned_value_is_a_record():
    table = read('<table><col class="datatype-stub"><tr><th>Plot<th>Crop<tr><td>A<td rowspan=2>Oats<tr><td></table>')
    assert values(table) == [["A", "Oats"], [None, "Oats"]]
