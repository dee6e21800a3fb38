"""Figures that stand among scaled amounts and are something else."""

import pytest
from tables import column, headed, read

K, M = 1000, 10**6


def measures(table, row):
    return [each.measure_of(each.body, row) for each in table.columns[1:]]


def among_amounts(row):
    return read(headed("Item|2025", "Revenue|12,450.2", "Costs|9,100.0", row, caption="SEK million"))


@pytest.mark.parametrize(
    "row",
    [
        "Equity ratio|45.1",
        "Return on capital employed|12.1",
        "Ratio of debt to assets|0.4",
        "EBITDA margin|41.2",
        "Net debt/EBITDA|1.8",
        "Unemployment rate|6.2",
        "Average age|41.2",
        "Days sales outstanding|45",
        "Backlog (units)|410",
    ],
)
def test_a_ratio_or_count_that_looks_like_the_amounts_has_no_scale(row):
    table = among_amounts(row)
    assert (measures(table, 2), table.problems) == ([(None, None)], [])


@pytest.mark.parametrize("row", ["Gross margin|41.2", "Fixed rate|12.5", "Return on pension assets|8.1"])
def test_what_may_be_a_rate_or_an_amount_draws_a_warning(row):
    table = among_amounts(row)
    assert (measures(table, 2), len(table.problems)) == ([(None, None)], 1)


@pytest.mark.parametrize(
    "row", ["Gross margin|412.5", "Change in tax rate|12.5", "Rate lock commitments|12.5", "Market share gains|12.5"]
)
def test_an_amount_whose_label_mentions_a_rate_is_scaled(row):
    assert measures(among_amounts(row), 2) == [("SEK", M)]


@pytest.mark.parametrize("header", ["Age", "County code", "Square feet", "Volume (MMBtu)"])
def test_a_column_of_something_else_is_not_in_thousands_of_dollars(header):
    table = read(headed(f"Site|{header}|Rent", "Mill|54|8,204", "Park|61|2,100", caption="Dollars in thousands"))
    assert [scale for _, scale in measures(table, 0)] == [None, K]


def test_a_column_of_shares_of_the_whole():
    table = read(headed("Region|Jobs|Share", "North|412|26.1", "South|1,200|73.9", caption="Jobs (thousands)"))
    assert measures(table, 0) == [(None, K), (None, None)]


@pytest.mark.parametrize(
    ("caption", "header", "expected"),
    [
        ("", "Mean|SD|N", [("km", None), ("km", None), (None, None)]),
        ("", "β|SE|Mean", [(None, None), (None, None), ("km", None)]),
        ("", "IL-1β|Control|Treated", [("km", None)] * 3),
        ("Correlations", "1|2|Mean", [(None, None), (None, None), ("km", None)]),
    ],
)
def test_a_rows_unit_is_not_that_of_its_coefficient_or_sample_size(caption, header, expected):
    rows = "Distance (km)|0.51|0.20|118", "Mass (kg)|0.12|0.04|120"
    assert measures(read(headed(f"Variable|{header}", *rows, caption=caption)), 0) == expected


@pytest.mark.parametrize("text", ["Platelets, ×10<sup>9</sup>/L", "Platelets ×10<sup>9</sup>/L", "Cells, 10⁹/L"])
def test_a_power_of_ten_before_a_rate_is_a_scale(text):
    as_header, as_label = headed(f"Group|{text}", "A|245", "B|251"), headed("Test|A", f"{text}|245", "Age|54")
    assert [measures(read(table), 0)[0][1] for table in (as_header, as_label)] == [10**9] * 2


def test_a_thousand_dollars_in_brackets_is_a_headers_scale_and_may_be_a_labels():
    assert measures(read(headed("Crop|Value ($1,000)", "Oats|412", "Rye|38")), 0) == [("$", K)]
    table = read(headed("Item|2025", "Income ($1,000)|412", "Farms|38"))
    assert (measures(table, 0), len(table.problems)) == ([(None, None)], 1)


@pytest.mark.parametrize(
    ("header", "measure", "warnings"),
    [
        ("Sales (Mn)", (None, M), 0),
        ("Output (mn)", (None, M), 0),
        ("Force (mN)", ("mN", None), 0),
        ("Force (MN)", ("MN", None), 0),
        ("Manganese (Mn)", (None, None), 0),
        ("Minnesota (MN)", (None, None), 0),
        ("Mn (mg/kg)", ("mg/kg", None), 0),
        ("Melting point (K)", ("K", None), 0),
        ("Thickness (mil)", (None, None), 1),
        ("Context (K)", (None, None), 1),
        ("Costs (B)", (None, None), 1),
    ],
)
def test_a_scales_letters_may_be_a_unit_or_a_name(header, measure, warnings):
    table = read(headed(f"Site|{header}", "Mill|54", "Park|61"))
    assert (measures(table, 0), len(table.problems)) == ([measure], warnings)


@pytest.mark.parametrize("names", [("Population (M)", "Population (F)"), ("Costs (B)", "Income (A)")])
def test_capitals_that_tell_headers_or_labels_apart_are_no_scale(names):
    as_headers = read(headed(f"Site|{names[0]}|{names[1]}", "Mill|54|12", "Park|61|14"))
    as_labels = read(headed("Item|2024|2025", f"{names[0]}|54|12", f"{names[1]}|61|14"))
    for table in as_headers, as_labels:
        assert (measures(table, 0), table.problems) == ([(None, None)] * 2, [])


def test_capitals_tell_labels_apart_far_down_a_table():
    rows = (f"Site {n}|54|12" for n in range(100))
    table = read(headed("Item|2024|2025", *rows, "Population (M)|54|12", "Population (F)|61|14"))
    assert (measures(table, 100), table.problems) == ([(None, None)] * 2, [])


def test_a_price_for_a_thousand_pieces_is_not_in_thousands():
    assert measures(read(headed("Item|1000 pcs", "Bolts|$60", "Nuts|$45")), 0)[0][1] is None


def test_a_declared_unit_settles_a_letter_that_may_be_a_scale():
    table = column("54", "61", header="Onset (K)", datatype="K")
    assert (measures(table, 0), table.problems) == ([("K", None)], [])


def test_a_coin_is_the_unit_of_an_amount_per_share():
    table = read(headed("£m|2025", "Revenue|1,450", "Dividend per share (p)|12.5"))
    assert measures(table, 1) == [("p", None)]


def test_a_unit_that_we_do_not_know_keeps_the_tables_scale_off_its_row():
    rows = "Oats|t|412", "Milk|L|38", "Eggs|dozen|71"
    assert measures(read(headed("Product|Unit|2025", *rows, caption="Dollars in thousands")), 2)[1][0] == "dozen"


def test_a_footnote_gives_a_totals_cell_its_scale():
    table = read(headed("Wood|2025", "Alder|412", "Birch|388", foot="<tr><td>Total<td>0.8*") + "<p>* In thousands.")
    total = table.columns[1]
    assert (total.measure_of(total.summary, 0)[1], measures(table, 0)) == (K, [(None, None)])


def test_a_letter_before_an_unknown_word_is_no_scale():
    assert measures(read(headed("Site|M group", "Mill|54", "Park|61")), 0) == [(None, None)]


@pytest.mark.parametrize(
    ("parts", "scale"),
    [
        (("North|3,100", "South|1,100"), M),
        (("of which exports|310", "of which oil|11"), M),
        (("Ships|31", "Ports|9"), None),
    ],
)
def test_a_rows_measure_is_that_of_its_parts(parts, scale):
    table = read(headed("Item|2025", "Revenue ($ millions)|4,200", *parts, "Crew|412"))
    assert [measures(table, row)[0][1] for row in range(4)] == [M, scale, scale, None]


@pytest.mark.parametrize("ditto", ["do.", '"', "〃"])
def test_a_ditto_repeats_the_unit_above(ditto):
    rows = "Wheat|1,000 t|4,200", f"Rye|{ditto}|310", f"Oats|{ditto}|110", "Milk|L|12"
    assert measures(read(headed("Product|Unit|2025", *rows)), 2)[1] == ("t", K)


def test_a_header_that_is_only_a_currency_leaves_the_tables_scale():
    table = read(headed("Item|RMB|US$", "Revenue|4,200|590", "Costs|3,100|430", caption="All amounts in thousands"))
    assert [scale for _, scale in measures(table, 0)] == [K, K]


@pytest.mark.parametrize(
    ("caption", "scales", "warnings"),
    [
        ("Schools (revenue in millions)", [M, None], 1),
        ("Revenue, in millions", [M, None], 1),
        ("Revenue and students (in millions)", [M, M], 0),
        ("Revenue by region (in millions)", [M, M], 0),
    ],
)
def test_a_statement_that_names_its_columns_may_not_be_for_the_others(caption, scales, warnings):
    table = read(headed("State|Revenue|Students", "Ohio|1,204|52", "Iowa|980|66", caption=caption))
    assert ([scale for _, scale in measures(table, 0)], len(table.problems)) == (scales, warnings)


@pytest.mark.parametrize("label", ["Births per 1,000 women", "Index (2020 = 100)"])
def test_a_rate_or_index_with_its_base_has_no_scale(label):
    as_row = headed("Item|2025", "Workers|1,204", f"{label}|102", caption="In thousands")
    as_section = headed("Item|2025", "Workers|1,204", f"<td colspan=2>{label}", "North|102", caption="In thousands")
    assert [measures(read(table), 1) for table in (as_row, as_section)] == [[(None, None)]] * 2


@pytest.mark.parametrize(
    ("headers", "expected", "warnings"),
    [("1,000 t|$1,000", ("$", K), 0), ("Farms|$1,000", (None, None), 1), ("$500|$1,000", (None, None), 0)],
)
def test_a_round_sum_is_a_scale_in_a_row_of_units(headers, expected, warnings):
    table = read(headed(f"Area|{headers}", "North|412|1,100", "South|38|2,200"))
    assert (measures(table, 0)[1], len(table.problems)) == (expected, warnings)


@pytest.mark.parametrize(
    ("label", "scale"),
    [("Visitors, mln people", M), ("Добыча, млрд куб. м", 1000 * M), ("Mill Road, Thousand Oaks", None)],
)
def test_a_scale_after_a_labels_comma(label, scale):
    assert measures(read(headed("Item|2025", f"{label}|412", "Other|38")), 0)[0][1] == scale


def test_a_round_count_across_the_columns_is_a_unit_row():
    rows = "Farms|380|400", "Dairies|38|40", "|<td colspan=2>1,000 head", "Cattle|412|420", "Hogs|38|40"
    table = read(headed("Item|2024|2025", *rows))
    assert (len(table), measures(table, 1), measures(table, 2)) == (4, [(None, None)] * 2, [(None, K)] * 2)


def test_one_character_in_a_labels_brackets():
    rows = "山田商事（株）|4,120", "配当額（円）|35", "発行済株式数（株）|5,000"
    table = read(headed("項目|2025", *rows, caption="（単位：百万円）"), "ja")
    assert [measures(table, row)[0] for row in range(3)] == [("円", M), ("円", None), ("株", None)]
