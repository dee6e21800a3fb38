"""A value's unit and scale, from wherever the page states them."""

import pytest
from tables import column, headed, read, second

M, K = 10**6, 1000


def measures(table, position=1):
    found = table.columns[position]
    return [found.measure_of(found.body, row) for row in range(len(table))]


def statement(*rows, above="", caption="", header="Line|2025", foot="", lang="en", **options):
    foot = foot and f'<tr><td colspan="{header.count("|") + 1}">{foot}'
    return read(above + headed(header, *rows, caption=caption, foot=foot), lang, **options)


ACCOUNTS = "Sales|$4,210", "Costs|3,050", "Profit|1,160"


@pytest.mark.parametrize(
    "place",
    [
        {"caption": "Results (in millions)"},
        {"caption": "Results, millions of dollars"},
        {"above": "<p>(In millions)</p>"},
        {"above": "<h2>Results</h2><p>(Dollars in millions)</p><p>(Unaudited)</p>"},
        {"above": "<p>The table shows our results for the year (in millions):</p>"},
        {"above": "<p>All amounts are in millions.</p>"},
        {"header": "(in millions)|2025"},
        {"header": "Line|2025 ($m)"},
        {"header": "Line|2025 (× 10<sup>6</sup>)"},
        {"foot": "Note: amounts in millions."},
    ],
    ids=str,
)
def test_a_scale_is_found_wherever_it_stands(place):
    table = statement(*ACCOUNTS, **place)
    assert (table.columns[1].scale, table.problems) == (M, [])
    assert table.columns[1].unit.lower() in ("$", "dollars")


@pytest.mark.parametrize(
    "above",
    [
        "<p>We sold 3 million crates last year.</p>",
        "<p>Cases per million people are given in the appendix.</p>",
        "<h2>Thousand Oaks branch</h2>",
    ],
)
def test_a_scale_word_that_is_about_something_else_scales_nothing(above):
    assert {scale for _, scale in measures(statement(*ACCOUNTS, above=above))} == {None}


def test_the_nearest_statement_wins():
    rows = "Sales|$4,210", "Fees (in thousands)|$310", "Loans|$2.1 billion"
    table = statement(*rows, caption="Results (in millions)")
    assert [value * scale for value, (_, scale) in zip(second(table), measures(table), strict=True)] == [
        4210 * M,
        310 * K,
        2100 * M,
    ]
    assert (table.columns[1].unit, table.columns[1].scale) == (None, None)


@pytest.mark.parametrize(
    ("words", "shares"),
    [
        ("In millions, except per share data", M),
        ("In millions, except share and per share data", None),
        ("Dollars in millions, shares in thousands, except per share amounts", K),
        ("In millions, except shares, which are in thousands, and per share data", K),
    ],
)
def test_exceptions_are_obeyed(words, shares):
    rows = *ACCOUNTS, "Earnings per share|$1.25", "Margin|27.5%", "Weighted average shares outstanding|928"
    table = statement(*rows, above=f"<p>({words})</p>")
    assert [scale for _, scale in measures(table)] == [M, M, M, None, None, shares]
    assert [unit for unit, _ in measures(table)][3:] == ["$", "%", "shares"]
    assert not table.problems


def test_rows_under_a_per_share_heading_are_per_share():
    rows = *ACCOUNTS, "Earnings per share:|", "Basic|$1.25", "Diluted|1.22"
    table = statement(*rows, above="<p>(In thousands)</p>")
    assert measures(table)[-3:] == [("$", K), ("$", None), ("$", None)]


def test_an_amount_is_not_taken_for_the_rate_or_price_that_its_label_mentions():
    rows = "Interest rate swaps|$4,210", "Dividends ($0.10 per share)|3,050", "Share-based pay|1,160"
    assert statement(*rows, caption="Outlay (in thousands)").columns[1].scale == K


def test_percentages_and_years_in_other_columns_are_not_scaled():
    rows = "Mill|1998|$4,210|12.5", "Dock|2004|3,050|9.1"
    table = statement(*rows, header="Site|Year opened|Sales|Growth (%)", caption="Sites (in millions)")
    assert [(each.unit, each.scale) for each in table.columns[1:]] == [(None, None), ("$", M), ("%", None)]


@pytest.mark.parametrize("words", ["In thousands or millions", "In thousands and billions"])
def test_an_unclear_scale_gives_no_unit_and_a_warning_whose_remedy_works(words):
    table = statement(*ACCOUNTS, above=f"<p>({words})</p>")
    assert set(measures(table)) == {(None, None)}
    assert ["scales=" in problem.message for problem in table.problems] == [True]
    settled = statement(*ACCOUNTS, above=f"<p>({words})</p>", scales={"20*": K})
    assert (set(measures(settled)), settled.problems) == ({("$", K)}, [])


def test_a_figure_with_cents_among_whole_millions_is_not_scaled_on_a_guess():
    table = statement(*ACCOUNTS, *ACCOUNTS, *ACCOUNTS, "Yardstick|0.35", caption="Results (in millions)")
    assert measures(table)[-2:] == [("$", M), (None, None)] and len(table.problems) == 1


def test_a_whole_amount_per_share_is_not_scaled_on_a_guess():
    table = statement(*ACCOUNTS, "Dividend per share|$2", caption="Results (in millions, except per share data)")
    assert measures(table)[-2:] == [("$", M), (None, None)] and len(table.problems) == 1


def test_a_rows_label_gives_its_unit():
    table = statement("Mass (kg)|12.5", "Height (cm)|40", "Humidity (%)|61", "Legs|4", header="Property|Value")
    assert measures(table) == [("kg", None), ("cm", None), ("%", None), (None, None)]


@pytest.mark.parametrize(
    ("label", "cell", "unit"),
    [
        ("Smokers, n (%)", "12 (15.0)", None),
        ("Smokers (%)", "12 (15.0)", None),
        ("Smokers (%)", "15.0 (1.2)", "%"),
        ("Height in ft (m)", "1,046 (319)", "ft"),
    ],
)
def test_a_label_that_mirrors_its_cells_gives_each_number_its_own_unit(label, cell, unit):
    assert measures(statement(f"{label}|{cell}", "Legs|4", header="Property|Value"))[0] == (unit, None)
    assert column(cell, cell, header=label).columns[1].unit == unit


def test_a_column_of_units_gives_each_row_its_own():
    rows = "Coal|kt|420", "Gas|GWh|77", "Sales|EUR million|12"
    assert measures(statement(*rows, header="Good|Unit|2025"), 2) == [("kt", None), ("GWh", None), ("EUR", M)]


def test_a_section_gives_its_rows_a_measure():
    rows = '<td colspan="2">Output (t)', "Oats|12", "Rye|30", '<td colspan="2">Area (ha)', "Oats|4", "Rye|9"
    assert [unit for unit, _ in measures(statement(*rows))] == ["t", "t", "ha", "ha"]


@pytest.mark.parametrize("cell", ["—", "about an hour"])
def test_a_row_with_no_number_is_no_section(cell):
    rows = f"Time (min)|{cell}", "Laps|4", "Stops|2", "Falls|1"
    assert set(measures(statement(*rows))) == {(None, None)}


@pytest.mark.parametrize("words", ["odds", "2010 constant groats"])
def test_a_unit_row_that_we_cannot_read_ends_the_unit_above_it(words):
    table = statement("Oats|12.5", "Rye|30.5", f"|{words}", "Oats|1.5", "Rye|2.5", header="Crop|percent")
    found = {value: unit for value, (unit, _) in zip(second(table), measures(table), strict=True) if value}
    assert found == {12.5: "%", 30.5: "%", 1.5: None, 2.5: None}


@pytest.mark.parametrize("label", ["Mill (Duluth, MN)", "CAD [n (%)]", "Flint, mi"])
def test_an_abbreviation_in_a_label_is_no_measure(label):
    assert set(measures(statement(f"{label}|1,200", "Dock|700"))) == {(None, None)}


def test_a_column_of_percent_signs_is_for_the_column_before_it():
    table = statement("Cash|1,200|19.9|%", "Stock|700|4.5|%", header="Line|2025|Change|")
    assert [each.unit for each in table.columns[1:3]] == [None, "%"]


def test_a_price_is_not_in_its_rows_unit():
    table = statement("Flour (kg)|25|1.20", "Milk (mL)|10|0.95", header="Good|Quantity|Price ($)")
    assert [measures(table, 1), measures(table, 2)] == [[("kg", None), ("mL", None)], [("$", None)] * 2]
    assert set(measures(statement("Flour (kg)|1.20", "Milk (mL)|0.95", header="Good|Price"))) == {(None, None)}


def test_initials_in_brackets_are_no_currency():
    assert set(measures(statement("Coronary artery disease (CAD)|12", "Asthma|7"))) == {(None, None)}


def test_a_list_of_currencies_names_rows_and_not_units():
    rows = "Euro (EUR)|1.08", "Yen (JPY)|0.0064", "Pound (GBP)|1.27"
    assert set(measures(statement(*rows, header="Currency|Rate"))) == {(None, None)}


def test_a_percent_sign_on_the_first_line_is_for_its_run():
    rows = "Statutory rate|21.0%", "State taxes|3.4", "Credits|1.2", "Effective rate|25.6%"
    assert {unit for unit, _ in measures(statement(*rows))} == {"%"}


@pytest.mark.parametrize(
    "header", ["GF", "GB", "H1", "Wins (W)", "Min", "PA", "Total (T)", "us", "Вт", "ч", "B1", "pT1"]
)
def test_letters_that_name_a_column_are_no_unit(header):
    assert column("5", "6", header=header).columns[1].unit is None


@pytest.mark.parametrize(
    ("header", "measure"),
    [
        ("Height (m)", ("m", None)),
        ("Viewers (m)", (None, M)),
        ("Power (W)", ("W", None)),
        ("Price (KES)", ("KES", None)),
        ("Sales, MSEK", ("SEK", M)),
        ("Sales (k€)", ("€", K)),
        ("Output (1,000 t)", ("t", K)),
        ("Debt (thousand million EUR)", ("EUR", 10**9)),
        ("Rate (per 1,000)", (None, None)),
        ("5 mg/day (n = 96)", (None, None)),
        ("2024 £m", ("£", M)),
        ("Density (kg/m <sup>3</sup> )", ("kg/m³", None)),
    ],
)
def test_a_header_is_read_by_what_it_names(header, measure):
    assert measures(column("5", "6", header=header)) == [measure] * 2


@pytest.mark.parametrize(
    ("lang", "header", "scale"),
    [
        ("en", "Debt (billion EUR)", 10**9),
        ("de", "Schulden (Billion EUR)", 10**12),
        ("de", "Umsatz in Mrd. EUR", 10**9),
        ("fr", "Ventes (en milliers d'euros)", K),
        ("es", "Población (miles)", K),
        ("en", "Distance (miles)", None),
        ("pt", "Receita (R$ milhões)", M),
        ("pl", "Przychody (tys. zł)", K),
        ("tr", "Gelir (milyar TL)", 10**9),
        ("hi", "आय (करोड़ ₹)", 10**7),
        ("ko", "매출 (단위: 백만원)", M),
        ("zh", "收入（亿元）", 10**8),
        ("ru", "Выручка, млрд руб.", 10**9),
    ],
)
def test_scale_words_belong_to_their_language(lang, header, scale):
    assert column("5", "6", header=header, lang=lang).columns[1].scale == scale


def test_unlike_currencies_are_kept_by_value():
    table = column("$5", "€6")
    assert (second(table), table.columns[1].unit, measures(table)) == ([5, 6], None, [("$", None), ("€", None)])


def test_a_sign_beside_its_code_is_that_currency():
    assert column("$5", "USD 6").columns[1].unit == "USD"
    assert column("$5", "USD 6", "MXN 7").columns[1].unit is None


def test_apply_scale_multiplies_each_value_by_its_own_scale():
    rows = "Sales|$4,210 ± 5", "Earnings per share|$1.25"
    table = statement(*rows, caption="Results (in millions, except per share data)", apply_scale=True)
    assert (second(table), measures(table)) == ([4210 * M, 1.25], [("$", None)] * 2)
    assert table[0].annotations[table.columns[1].name].uncertainty == 5 * M


def test_inline_xbrl_states_scale_and_unit_but_not_the_sign():
    units = '<div hidden><xbrli:unit id="u"><xbrli:measure>iso4217:USD</xbrli:measure></xbrli:unit></div>'
    tag = '<ix:nonFraction unitRef="u" scale="{}"{}>{}</ix:nonFraction>'.format
    table = statement(f"Loss|{tag(3, ' sign=-', '4,210')}", f"Fees|{tag(6, '', '12')}", above=units)
    assert (second(table), measures(table)) == ([4210, 12], [("USD", K), ("USD", M)])


def test_a_total_in_another_scale_keeps_its_number_and_names_its_measure():
    table = read(headed("Line|Sales ($ million)", "A|600", "B|900", foot="<tr><th>Total<td>$1.5 billion"))
    found = table.columns[1]
    assert (found.scale, found.summary.values, found.measure_of(found.summary, 0)) == (M, [1.5], ("$", 10**9))


def test_a_cell_with_its_own_scale_is_brought_to_the_headers():
    table = column("600", "$1.25 billion", "7", header="Sales ($ million)")
    found = table.columns[1]
    assert (second(table), found.type, found.scale) == ([600, 1250, 7], "float", M)
    assert second(column("2 t", "3 t", header="Mass (kg)")) == [2000, 3000]


def test_what_the_page_says_of_all_tables_yields_to_a_header():
    above = "<p>(Tabular amounts in millions)</p><p>Sales rose.</p>" + headed("A|B", "x|y", "z|w") + "<p>So:</p>"
    assert statement(*ACCOUNTS, above=above, table=1).columns[1].scale == M
    assert statement(*ACCOUNTS, above=above, table=1, header="Line|2025 (USD)").columns[1].scale is None
