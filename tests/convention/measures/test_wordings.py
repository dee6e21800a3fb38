"""The many ways in which pages word a scale, and the texts that only look like one."""

import kootable
import pytest
from babel import Locale
from tables import headed, page, read

K, M = 1000, 10**6
NEAR = "above", "caption", "header"
ROWS = "Alder|412", "Birch|388", "Cedar|71"


def placed(text, place):
    header = {"corner": f"{text}|2025", "header": f"Wood|{text}", "brackets": f"Wood|Sales ({text})"}.get(place)
    foot = f'<tr><td colspan="2">{text}' * (place == "foot")
    table = headed(header or "Wood|2025", *ROWS, caption=text * (place == "caption"), foot=foot)
    return {"above": f"<p>{text}</p>{table}", "below": f"{table}<p>{text}</p>"}.get(place, table)


def measure(table, row=0, position=1):
    column = table.columns[position]
    return column.measure_of(column.body, row)


@pytest.mark.parametrize("place", ["above", "below", "foot", "caption", "corner", "header", "brackets"])
@pytest.mark.parametrize(
    ("lang", "text", "scale"),
    [
        ("en", "Amounts in NOK 1000", K),
        ("en", "Unit: JPY 100 million", 100 * M),
        ("en", "Unit: 10,000 yuan", 10 * K),
        ("en", "in hundreds of thousands", 100 * K),
        ("en", "Billions of chained 2017 dollars", 1000 * M),
        ("en", "thousand persons", K),
        ("en", "RM'000", K),
        ("en", "US$ MM", M),
        ("en", "Rs Cr", 10 * M),
        ("en", "m tonnes", M),
        ("en", "Unit: 10,000 persons", 10 * K),
        ("en", "1,000 households", K),
        ("en", "10 000 t", 10 * K),
        ("en", "100,000s", 100 * K),
        ("en", "K units", K),
        ("de", "1 000 Personen", K),
        ("it", "€/000", K),
        ("it", "Euro/mln", M),
        ("nl", "x € 1.000", K),
        ("pl", "w tys. zł", K),
        ("es", "Datos en miles", K),
        ("fi", "milj. euroa", M),
        ("da", "i mio. kr.", M),
        ("nb", "Beløp i 1000 kr", K),
    ],
)
def test_a_scale_is_read_wherever_it_stands(lang, text, scale, place):
    table = read(placed(text, place), lang)
    assert (measure(table)[1], table.problems) == (scale, [])


@pytest.mark.parametrize("place", ["above", "below", "foot"])
def test_a_scale_in_a_note_of_several_sentences(place):
    assert measure(read(placed("Note: values are in 000s. Source: a survey.", place)))[1] == K


@pytest.mark.parametrize(("text", "scale"), [("NOK 1 000", K), ("100 million yen", 100 * M), ("10億円", 1000 * M)])
def test_a_round_sum_is_a_scale_only_where_it_can_be_nothing_else(text, scale):
    assert [measure(read(placed(text, place)))[1] for place in ("corner", "brackets")] == [scale, scale]
    for place in ("above", "caption", "header"):
        table = read(placed(text, place))
        assert measure(table) == (None, None) and text in table.problems[0].message
    facts = read(headed("Fact|2024|2025", f"Capital|{text}|{text}", "Employees|120|130", "Shops|12|14"))
    assert (len(facts), measure(facts, 1), measure(facts, 2)) == (3, (None, None), (None, None))


@pytest.mark.parametrize("place", NEAR)
@pytest.mark.parametrize(
    "text", ["Millions of people travel by train", "Thousands flee floods", "Billion-dollar storms", "Prize: $1,000"]
)
def test_a_headline_gives_no_scale(text, place):
    assert measure(read(placed(text, place)))[1] is None


@pytest.mark.parametrize(
    ("rows", "units"),
    [
        (["Price|$10", "Seats|5", "Projects|3"], ["$", None, None]),
        (["Seats|5", "Projects|3", "Price|$10"], [None, None, "$"]),
        (["Saving|5%", "Doors|5", "Seats|4", "Deposit|20%"], ["%", None, None, "%"]),
        (["Length|12 m", "Mass|3.4 t", "Crew|4", "Cost|£2.1m"], ["m", "t", None, "£"]),
        (["資本金|12億円", "従業員数|120", "純利益|3"], ["円", None, "円"]),
        (["Sales|$12 million", "Costs|8", "Employees|12", "Profit|4"], ["$", "$", None, "$"]),
        (["Sales|$900", "Costs|500", "Profit|400"], ["$"] * 3),
        (["Alder|$900", "Birch|500", "Cedar|100", "Elm|70", "Total of all woods|$2,570"], ["$"] * 5),
        (["Alder|45%", "Birch|30", "Cedar|25", "All woods|100%"], ["%"] * 4),
    ],
)
def test_one_sign_is_for_a_whole_column_only_in_accounts(rows, units):
    table = read(headed("Line|Value", *rows))
    assert [measure(table, row)[0] for row in range(len(table))] == units


def test_what_a_table_of_millions_spares():
    rows = "Turnover|4,210", "Costs|3,698", "Profit|512", "Dividend per share (pence)|12.5", "ROE|8.2", "Churn|31.5"
    table = read(headed("Line|2025", *rows, caption="Summary (£m)"))
    assert [measure(table, row) for row in range(2, 6)] == [("£", M), ("pence", None), (None, None), (None, None)]
    assert "Summary (£m)" in table.problems[0].message


def test_a_caption_in_percent_spares_a_column_of_counts():
    table = read(headed("Party|Seats|2024", "Oak|120|41.2", "Elm|30|12.5", caption="Share of the vote (%)"))
    assert [column.unit for column in table.columns] == [None, None, "%"]


@pytest.mark.parametrize("header", ["Median [min, max]", "Mean (min/max)"])
def test_the_ends_of_a_range_are_no_unit(header):
    assert measure(read(placed(header, "header"))) == (None, None)


def test_a_letter_under_a_vague_header_may_be_a_unit_or_a_scale():
    table = read(placed("Total (m)", "header"))
    assert measure(table) == (None, None) and "may or may not" in table.problems[0].message


@pytest.mark.parametrize(
    ("header", "expected"),
    [
        ("Sales in K", (None, K)),
        ("Sales, K", (None, K)),
        ("Temperature in K", ("K", None)),
        ("Tonnes (m)", ("tonnes", M)),
        ("Flock in 100s", (None, 100)),
        ("100s", (None, None)),
        ("Metformin (1000 mg)", (None, None)),
        ("1000 rpm", (None, None)),
        ("10,000 m", (None, None)),
    ],
)
def test_a_letter_or_a_round_figure_is_a_scale_only_of_what_is_counted_so(header, expected):
    table = read(placed(header, "header"))
    assert (measure(table), table.problems) == (expected, [])


@pytest.mark.parametrize("headers", ["100|1,000|10,000", "500 kg|1000 kg|2500 kg", "10²|10³|10⁴"])
def test_a_round_figure_in_a_series_of_headers_is_no_scale(headers):
    table = read(headed(f"Size|{headers}", "Small|3.2|4.1|5.0", "Large|1.1|2.2|3.3"))
    assert [column.scale for column in table.columns] == [None] * 4


def test_a_round_figure_in_a_series_of_labels_is_no_scale():
    table = read(headed("Pack|Sold", "Sack (25 kg)|412", "Pallet (1000 kg)|38"))
    assert measure(table, 1) == (None, None)


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("in K", "above"),
        ("Note: figures are in M.", "below"),
        ("thou.", "above"),
        ("MN", "above"),
        ("1000", "caption"),
        ("Trusted by thousands", "caption"),
        ("Multiply by 1,000 for the true number.", "below"),
        ("Rounded to the nearest thousand.", "below"),
        ("Last three digits omitted", "above"),
        ("Add 000 to all figures.", "below"),
        ("Values divided by 1000", "above"),
        ("Table 2. Output, current LCU millions", "above"),
        ("Table 2. Output, 100 million yuan", "above"),
        ("Note: figures in constant 2015 US$ millions.", "below"),
        ("×100", "brackets"),
        ("00s", "brackets"),
        ("1,000 ewes", "brackets"),
        ("Rm", "brackets"),
        ("Millions of euros at end of period", "above"),
        ("Thousands of jobs at risk", "caption"),
        ("Billions of dollars wasted", "caption"),
        *((text, place) for text in ("Offices (Thousand Oaks)", "Flock (Thousand Lambs)") for place in NEAR),
        *(("売上高、10億円", place) for place in NEAR),
        ("売上高（10億円）", "above"),
    ],
)
def test_a_scale_that_cannot_be_followed_draws_a_warning(text, place):
    table = read(placed(text, place))
    assert (measure(table), len(table.problems)) == ((None, None), 1)


@pytest.mark.parametrize("line", ["We removed 12,000 trees.", "Accounts are shown by their last three digits."])
def test_zeros_or_digits_in_a_remark_are_no_scale(line):
    table = read(headed("Wood|4 × 100 (kg)", "Alder|412", "Birch|38") + f"<p>{line}")
    assert (measure(table), table.problems) == (("kg", None), [])


@pytest.mark.parametrize(("lang", "label"), [("de", "Besucher, Tsd. Personen"), ("sv", "Besökare (1 000-tal)")])
def test_a_label_counts_in_thousands(lang, label):
    assert measure(read(headed("Item|2025", f"{label}|412", "Birke|38"), lang)) == (None, 1000)


def test_a_label_states_its_scale_however_far_down_it_is():
    rows = (f"The plot of land numbered {n}|54" for n in range(400))
    assert measure(read(headed("Item|2025", *rows, "Sales MEUR|45")), 400) == ("EUR", M)


@pytest.mark.parametrize(
    ("lang", "line", "scale"),
    [
        ("en", "Flock (thousand lambs)", 1000),
        ("en", "Million barrels per day", M),
        ("en", "Thousand metric tons of CO2 equivalent", 1000),
        ("en", "[Millions of chained (2017) dollars]", M),
        ("en", "Table 3. Coal output (Thousand Short Tons)", 1000),
        ("en", "Freight, million tonne-km", M),
        ("en", "Thousands of jobs, not seasonally adjusted", 1000),
        ("en", "Quadrillion Btu", 10**15),
        ("en", "(constant 2015 US$ millions)", M),
        ("en", "(x1000 head)", 1000),
        ("en", "(1,000 short tons)", 1000),
        ("en", "(¥100 million)", 10**8),
        ("en", "Grants ($100 million)", None),
        ("en", "The first year (1,500 trials)", None),
        ("fr", "Milliers de tonnes par an", 1000),
        ("el", "Ποσά σε χιλ. €", 1000),
        ("he", 'באלפי ש"ח', 1000),
        ("tr", "(M TL)", M),
        ("hu", "(ezer Ft)", 1000),
        ("ro", "(milioane lei)", M),
        ("th", "หน่วย: ล้านบาท", M),
        ("en", "Millions of dollars at current prices", M),
        ("en", "Billions of dollars seasonally adjusted at annual rates", 1000 * M),
        ("en", "Thousand Mile Trail", None),
        ("en", "Millions of people could not be reached.", None),
    ],
)
def test_a_line_above_states_a_scale_in_its_own_words(lang, line, scale):
    table = read(f"<p>{line}</p>" + headed("Wood|2025", "Alder|412", "Birch|38"), lang)
    assert (measure(table)[1], table.problems) == (scale, [])


@pytest.mark.parametrize(
    ("lang", "caption"),
    [("id", "Laba (Rp M)"), ("tr", "Gelir (B TL)"), ("sv", "(tn kr)"), ("en", "Million dollar homes")],
)
def test_a_scale_that_may_mean_something_else_draws_a_warning(lang, caption):
    table = read(headed("Wood|2025", "Alder|412", "Birch|38", caption=caption), lang)
    assert (measure(table), len(table.problems)) == ((None, None), 1)


@pytest.mark.parametrize("lang", ["ar", "cs", "el", "fi", "hu", "lt", "pl", "ru", "sk", "uk"])
def test_every_form_that_cldr_gives_a_large_number_is_a_scale(lang):
    for patterns in Locale.parse(lang).compact_decimal_formats["long"].values():
        for number in {"1000", "1000000", "1000000000"} & patterns.keys():
            word = patterns[number].pattern.strip("0 ")
            table = read(headed(f"Wood|2025 ({word} €)", "Alder|412", "Birch|38"), lang)
            assert measure(table) == ("€", int(number)), word


def test_rounding_is_no_scale_where_the_zeros_are_printed():
    table = read(headed("Wood|Mass (kg)", "Alder|412,000", "Birch|38,000") + "<p>Rounded to the nearest thousand.")
    assert (measure(table), table.problems) == (("kg", None), [])


@pytest.mark.parametrize(
    ("caption", "header", "rows", "scales"),
    [
        ("Timber*", "Wood|2025", ROWS, [M, M, M]),
        ("", "Wood*|2025", ROWS, [M, M, M]),
        ("", "Wood|Sales ($)*", ROWS, [M, M, M]),
        ("", "Wood|2025", ("Alder*|412", *ROWS[1:]), [M, None, None]),
        ("", "Wood|2025", ("Alder|412*", *ROWS[1:]), [M, None, None]),
        ("In thousands", "Wood|2025", ("Alder*|412", *ROWS[1:]), [M, K, K]),
        ("In thousands", "Wood|2025", ("<td colspan=2>Soft", *ROWS[:2], "<td colspan=2>Hard*", ROWS[2]), [K, K, M]),
    ],
)
def test_a_footnotes_scale_is_for_what_has_its_mark(caption, header, rows, scales):
    table = read(headed(header, *rows, caption=caption) + "<p>* In millions.")
    assert [measure(table, row)[1] for row in range(3)] == scales


@pytest.mark.parametrize(
    "note", ["Includes fees as follows (in thousands):", "Includes (in thousands) $1,250 of fees."]
)
@pytest.mark.parametrize(("header", "label"), [("2025*", "Alder"), ("2025", "Alder*")])
def test_a_footnotes_scale_for_its_own_figures_stays_there(note, header, label):
    table = read(headed(f"Wood|{header}", f"{label}|412", *ROWS[1:], caption="In millions") + f"<p>* {note}")
    assert measure(table)[1] == M


@pytest.mark.parametrize(
    ("cell", "value"),
    [("(1,000)", -1000), ("(1.2)%", -1.2), ("(5) bps", -5), ("(—)%", None), ("$(1,000)", -1000)],
)
def test_a_row_of_negative_figures_is_no_row_of_units(cell, value):
    table = read(headed("Item|2025|2024", "Sales|4,120|3,980", f"Fees|{cell}|{cell}", "Costs|860|700", "Tax|86|70"))
    assert (list(table["2025"]), measure(table, 2)[1], table.problems) == ([4120, value, 860, 86], None, [])
    assert measure(table, 2)[0] in (None, "$")


def test_a_thousand_in_brackets_under_the_header_is_a_scale():
    assert measure(read(headed("Item|2025|2024", "|(1,000)|(1,000)", "Sales|412|398", "Costs|86|70"))) == (None, K)


@pytest.mark.parametrize(
    "row",
    [
        "Fees|1,000|",
        "Fees|1,000|1,000,000|",
        "Fees|$|1,000|",
        "2027|1000|",
        "Ore|1,000 t|",
        "Units|1,000|",
        "Fees|（1,000）|",
    ],
)
def test_a_round_figure_before_an_empty_cell_is_no_unit(row):
    table = read(headed("Item|2025|2024|", "Sales|4,120|3,980|", row, "Costs|860|700|", "Tax|86|70|"))
    assert (len(table), measure(table, 2)[1]) == (4, None)


def test_a_negative_figure_with_its_scale_is_no_row_of_units():
    assert len(read(headed("項目|2025", "製品|4,120百万円", "評価損|(31)百万円", "原材料|860百万円"), "ja")) == 3


def test_a_row_of_counts_does_not_make_rates_of_amounts_with_tenths():
    rows = "Revenue|1,204.5", "Gross margin|412.5", "Net income|88.1", "Employees|4,120"
    assert measure(read(headed("Item|2025", *rows, caption="Dollars in millions")), 1)[1] == M


def test_options_under_a_heading_of_dilution_are_shares():
    rows = "Net income|$791", "Shares outstanding|1,330.5", "<td colspan=2>Dilutive securities", "Stock options|1.2"
    assert measure(read(headed("Item|2025", *rows, caption="In millions")), 2) == ("shares", M)


def test_a_column_that_a_statement_may_except_is_not_scaled_on_a_guess():
    table = read(headed("Asset|Cost|Useful life", "Rail|19,283|46", "Ties|12,358|34", caption="Millions, except lives"))
    assert [measure(table, 0, position)[1] for position in (1, 2)] == [M, None]


@pytest.mark.parametrize(
    "around",
    [
        "<p>Financials in thousands USD. The year ends in May.</p>{}",
        "<p>Annual data | Thousands of euros</p>{}",
        "{}<p>Source: a survey.<p>Totals may not add up.<p>Values are in thousands.",
        "{}<h3>Notes</h3><ol><li>Provisional.<li>All figures are in thousands.</ol>",
    ],
)
def test_a_scale_among_other_remarks(around):
    table = read(around.format(headed("Wood|2025", *ROWS)))
    assert (measure(table)[1], table.problems) == (K, [])


@pytest.mark.parametrize(
    "attribute", ["summary='Sales in thousands'", "title='In thousands'", "aria-describedby=u", "aria-labelledby=u"]
)
def test_a_scale_in_the_tables_description(attribute):
    table = headed("Wood|2025", *ROWS).replace("<table", f"<table {attribute}")
    assert measure(read(f"{table}<h2>Method</h2><p id=u>Amounts are in thousands."))[1] == K


@pytest.mark.parametrize(
    ("opening", "heading", "warnings"),
    [
        ("<h1>Results (in millions)</h1>", "h2", 1),
        ("<h1>Results</h1><p>All figures in thousands of euros.", "h2", 1),
        ("<p>All amounts on this page are in millions.", "h2", 1),
        ("<h2>Results (in millions)</h2>", "h2", 0),
        ("<h2>Results</h2><p>(in millions)", "h3", 0),
    ],
)
def test_a_scale_that_may_reach_a_later_table_draws_a_warning(opening, heading, warnings):
    wood = headed("Wood|2025", *ROWS)
    table = read(f"{opening}{wood}<{heading}>Elsewhere</{heading}>{wood}", table=1)
    assert (measure(table), len(table.problems)) == ((None, None), warnings)


def test_a_declared_scale_outranks_a_footnotes():
    cols = '<colgroup><col class="datatype-stub"><col class="datatype-integer" data-scale="1"></colgroup>'
    assert measure(read(headed("Wood|2025", "Alder|412*", "Birch|38", before=cols) + "<p>* In millions.")) == (
        None,
        None,
    )


@pytest.mark.parametrize(
    ("row", "expected", "warnings"),
    [
        ("Cost per ounce|1,210", (None, None), 1),
        ("Revenue per available room|141.20", ("$", None), 0),
        ("Income per books|1,210", ("$", M), 0),
        ("Branches|412", (None, None), 1),
        ("Wells drilled|31", (None, None), 1),
        ("Aircraft in fleet|210", (None, None), 1),
        ("Cost of goods shipped|1,210", ("$", M), 0),
        ("Goods shipped|$1,210", ("$", M), 0),
        ("Fee (whole dollars)|4,100", ("$", None), 0),
        ("Salary (not in millions)|410,000", (None, None), 1),
    ],
)
def test_a_row_that_a_table_of_millions_may_not_reach(row, expected, warnings):
    table = read(headed("Item|2025", "Revenue|$4,210", "Costs|3,105", row, caption="(in millions)"))
    assert (measure(table, 2), len(table.problems)) == (expected, warnings)


def test_things_produced_take_the_scale_of_a_table_with_no_money():
    table = read(headed("Item|2025", "Cars produced|4,210", "Cars shipped|3,105", caption="(in millions)"))
    assert (measure(table), table.problems) == ((None, M), [])


def test_a_statement_that_names_a_column_by_its_acronym_passes_over_the_others():
    caption = "Lands (population in thousands, GDP in $ billions)"
    table = read(headed("Land|Population|Area|GDP", "Ayr|4,210|41,200|512", "Bree|3,105|38,000|300", caption=caption))
    assert [measure(table, 0, at) for at in (1, 2, 3)] == [(None, K), (None, None), ("$", 1000 * M)]


@pytest.mark.parametrize(
    ("around", "expected"),
    [
        ("<p>In millions of USD</p>" + "<div>" * 7 + "{}", (M, 0)),
        ("<table><tr><td>(in millions)<tr><td>{}</table>", (M, 0)),
        ("<section><header><h2>Sales</h2><p>$ million</header><section>{}</section></section>", (M, 0)),
        ("<article><aside>All figures in $ million.</aside>{}</article>", (M, 0)),
        ("<form><select><option selected>Millions<option>Billions</select></form>{}", (None, 1)),
        ("<div><button>Millions</button><button>Billions</button></div>{}", (None, 1)),
        ("<section><p>(in millions)</p><table><tr><th>A<th>B<tr><td>1<td>2</table></section><section>{}", (None, 0)),
    ],
)
def test_a_scale_in_the_panel_around_a_table(around, expected):
    table = kootable.extract(page(around.format(headed("Wood|2025", "Alder|$412", "Birch|$388"))))[-1]
    assert (measure(table)[1], len(table.problems)) == expected


def test_a_column_of_units_beside_a_column_of_scales():
    table = read(headed("Item|Units|Scale|2024", "Output|U.S. dollars|Billions|1.2", "Grain|tonnes|Millions|30"))
    assert [measure(table, row, 3) for row in (0, 1)] == [("U.S. dollars", 1000 * M), ("tonnes", M)]


def test_a_currencys_full_stop_ends_no_sentence():
    table = read(placed("Omsætning, 1.000 kr.", "above"), "da")
    assert (measure(table), len(table.problems)) == ((None, None), 1)


@pytest.mark.parametrize("place", ["caption", "header", "brackets"])
def test_a_unit_label_after_other_words(place):
    assert measure(read(placed("名目 単位：10億円", place), "ja"))[1] == 1000 * M
    assert measure(read(placed("Price per unit: NOK 1,000", place)))[1] is None


@pytest.mark.parametrize(
    ("header", "shorts", "scales", "warns"),
    [
        ("", "bn m k", [1000 * M, M, K], False),
        ("Unit", "million m billion", [M, M, 1000 * M], False),
        ("", "B M K", [None] * 3, True),
        ("Language", "bn mn th", [None] * 3, False),
        ("Unit", "mm mm m", [None] * 3, False),
        ("", "S M L", [None] * 3, False),
    ],
)
def test_a_column_of_short_scales(header, shorts, scales, warns):
    table = read(headed(f"Wood|2025|{header}", *map("|".join, zip(ROWS, shorts.split(), strict=True))))
    assert ([measure(table, row)[1] for row in range(3)], bool(table.problems)) == (scales, warns)
