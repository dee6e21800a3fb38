"""Cells that hold more than one number, or something else than their column's type."""

from datetime import date
from decimal import Decimal

import pytest
from tables import annotation, column, headed, read, second

PARTS = "uncertainty low high secondary secondary_unit numerator denominator qualifier precision".split()


def parts(table, row=0):
    found = {name: getattr(annotation(table, row), name, None) for name in PARTS}
    return {
        name: float(part) if isinstance(part, Decimal) else part for name, part in found.items() if part is not None
    }


@pytest.mark.parametrize(
    ("header", "cell", "value", "expected"),
    [
        ("Cases", "52 (40.5%)", 52, {"secondary": 40.5, "secondary_unit": "%"}),
        ("Cases, n (%)", "52 (40.5)", 52, {"secondary": 40.5, "secondary_unit": "%"}),
        ("Area", "8.5 km² (3.3 sq mi)", 8.5, {"secondary": 3.3, "secondary_unit": "sq mi"}),
        ("Votes", "402(-9)", 402, {"secondary": -9}),
        ("Age, mean (SD)", "41.5 (2.5)", 41.5, {"uncertainty": 2.5}),
        ("Mean (SD) or n (%)", "41.5 (2.5)", 41.5, {"uncertainty": 2.5}),
        ("Age", "41.5 (SE 2.5)", 41.5, {"uncertainty": 2.5}),
        ("Age", "41.5 (± 2.5)", 41.5, {"uncertainty": 2.5}),
        ("Odds", "1.5 (0.75–2.25)", 1.5, {"low": 0.75, "high": 2.25}),
        ("Odds", "1.5 [0.75, 2.25]", 1.5, {"low": 0.75, "high": 2.25}),
        ("Odds", "1.5 (95% CI: 0.75 to 2.25)", 1.5, {"low": 0.75, "high": 2.25}),
        ("Change", "−1.5 (−2.5 to −0.5)", -1.5, {"low": -2.5, "high": -0.5}),
        ("Rate", "12.5 (2/16)", 12.5, {"numerator": 2, "denominator": 16}),
        ("Dose", "≦ 4", 4, {"qualifier": "≤"}),
        ("Dose", "≧ 4", 4, {"qualifier": "≥"}),
        ("Dose", "&lt;= 4", 4, {"qualifier": "≤"}),
        ("Dose", "&gt;= 4", 4, {"qualifier": "≥"}),
        ("Dose", "⩽4", 4, {"qualifier": "≤"}),
        ("Dose", "⩾4", 4, {"qualifier": "≥"}),
        ("Dose", "≈4", 4, {"qualifier": "~"}),
        ("Dose", "ca. 4", 4, {"qualifier": "~"}),
        ("Age", "65+", 65, {"qualifier": "≥"}),
        ("Size", "6 3/4", 6.75, {}),
        ("Size", "−6 3/4", -6.75, {}),
        ("Size", "2½", 2.5, {}),
        ("Size", "¼", 0.25, {}),
        ("Balance", "31.50-", -31.5, {}),
        ("Change", "▼2.5", -2.5, {}),
        ("Change", "2.5 ↓", -2.5, {}),
        ("Change", "↑2.5", 2.5, {}),
        ("Change", "2.5 ▲", 2.5, {}),
        ("Change", "▲2.5", 2.5, {}),
        ("Place", "4.", 4, {}),
        ("Place", "4th", 4, {}),
        ("Place", "#4", 4, {}),
    ],
)
def test_the_first_number_is_the_value_and_the_others_are_annotated(header, cell, value, expected):
    table = column(cell, cell, header=header)
    assert (second(table), parts(table), table.problems) == ([value] * 2, expected, [])


def test_a_range_or_a_count_out_of_a_total_among_numbers_is_null():
    table = column("12", "3–5", "7", "4/15", "9", "11")
    assert second(table) == [12, None, 7, None, 9, 11]
    assert [parts(table, 1), parts(table, 3)] == [{"low": 3, "high": 5}, {"numerator": 4, "denominator": 15}]


def test_a_column_of_ranges_stays_text_and_gains_its_ends():
    table = column("1.5–2.5", "3–5")
    assert (second(table), parts(table)) == (["1.5–2.5", "3–5"], {"low": 1.5, "high": 2.5})


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("Season", ["2019–20", "2020–21"]),
        ("Held", ["1999–2003", "2004–2011"]),
        ("Other", ["1–3", "2–2"]),
        ("Other", ["1–3", "4–2"]),
        ("Other", ["1st–3rd", "2nd–4th"]),
        ("Other", ["12–034", "15–067"]),
        ("Game", ["1–3", "4–2"]),
        ("Score", ["1–3", "0–2"]),
        ("Desk", ["555-1234", "555-4321"]),
        ("Pressure", ["120/80", "135/90"]),
    ],
)
def test_scores_seasons_and_codes_have_no_parts(header, cells):
    table = column(*cells, header=header)
    assert (second(table), parts(table), parts(table, 1)) == (cells, {}, {})


def test_an_interval_alone_in_brackets_has_its_ends():
    assert parts(column("[0.5, 1.5]", "[1.5, 2.5]")) == {"low": 0.5, "high": 1.5}


@pytest.mark.parametrize("cell", ["−(4.5)", "+−4.5", "4.5 kg ± 2 g", "4.5<br>kg<br>net", "4.5 (CI 2)", "5 4/3"])
def test_a_cell_that_reads_two_ways_has_no_value(cell):
    assert second(column("1.5", "2.5", cell))[2] is None


def test_a_missing_sign_may_have_its_columns_currency_unit_or_marks():
    table = column("$5", "$ —", "— %", "※1 —<sup>a</sup>", "$6", note="※1 Shut. <sup>a</sup> Late.")
    assert (second(table), annotation(table, 3).marks, table.problems) == ([5, None, None, None, 6], ("※1", "a"), [])


def test_a_few_words_are_null_with_one_warning_until_they_are_called_missing():
    cells = "12", "DNF", "14", "15", "DSQ", "17"
    table = column(*cells)
    assert (second(table), annotation(table, 1).text) == ([12, None, 14, 15, None, 17], "DNF")
    assert [("'DNF', 'DSQ'" in each.message, each.severity) for each in table.problems] == [(True, "warning")]
    assert not column(*cells, missing=["DNF", "DSQ"]).problems


def test_a_warning_names_a_repeated_header_as_the_options_do():
    table = read(headed("Plot|Yield|Yield", "A|1|4", "B|2|lost", "C|3|6"))
    assert ["'Yield 2'" in problem.message for problem in table.problems] == [True]


def test_a_remark_with_digits_counts_as_a_word():
    assert second(column("80", "not held in 2020", "78", "82", header="GP")) == [80, None, 78, 82]


def test_a_density_keeps_its_unit():
    table = column("449.5/km<sup>2</sup>", "57/km²")
    assert (second(table), table.columns[1].unit) == ([449.5, 57], "/km²")


def test_more_than_a_third_of_words_keep_the_column_text():
    cells = ["12", "DNF", "14", "DSQ", "17"]
    assert second(column(*cells)) == cells


def test_a_stub_has_a_type_only_if_every_cell_fits():
    table = read(headed("Year|Crop", *(f"<th>{year}|Oats" for year in ("2021", "2022", "2023", "Later"))))
    assert table.columns[0].type == "string"


def test_a_typo_is_null_only_among_quantities():
    assert second(column("4.5", "4..5", "3.1", "2.2")) == [4.5, None, 3.1, 2.2]
    codes = column("5108", "5108B", "5110", "5111", header="Room")
    assert second(codes) == ["5108", "5108B", "5110", "5111"] and "5108B" in codes.problems[0].message


def test_one_stray_comma_does_not_turn_thousands_into_decimals():
    assert second(column("1,204", "2,300", "4,100", "9,000", "12,34")) == [1204, 2300, 4100, 9000, None]


@pytest.mark.parametrize(
    ("header", "cells", "seconds"),
    [
        ("Time", ["3:41.5", "58.25"], [221.5, 58.25]),
        ("Duration", ["1:02:03", "59:12"], [3723, 3552]),
        ("Wait", ["2 h 15 min", "45 min"], [8100, 2700]),
        ("Duration (h:mm)", ["1:30", "2:15"], [5400, 8100]),
        ("Duration (mm:ss)", ["1:30", "2:15"], [90, 135]),
    ],
)
def test_times_taken_are_seconds(header, cells, seconds):
    table = column(*cells, header=header)
    assert (second(table), table.columns[1].unit, annotation(table, 0).text) == (seconds, "s", cells[0])


def test_minutes_or_hours_is_never_guessed():
    table = column("1:30", "2:15", header="Duration")
    assert second(table) == ["1:30", "2:15"] and "minute or hour" in table.problems[0].message
    assert second(column("1:30", "2:15", header="Duration", types={"Duration": "hour"})) == [1.5, 2.25]


@pytest.mark.parametrize("cells", [["09:00-17:00", "10:00-16:00"], ["3:75.1", "4:80.0"], ["3:41.5", "+0:02.1"]])
def test_what_only_looks_like_a_time_stays_text(cells):
    assert second(column(*cells, header="Time")) == cells


@pytest.mark.parametrize(
    ("lang", "cell", "day", "precision"),
    [
        ("en", "June 2024", date(2024, 6, 1), "month"),
        ("en", "2024-06", date(2024, 6, 1), "month"),
        ("en", "06/2024", date(2024, 6, 1), "month"),
        ("en", "2024 Q3", date(2024, 7, 1), "quarter"),
        ("en", "Q4 2024", date(2024, 10, 1), "quarter"),
        ("de", "2. Quartal 2024", date(2024, 4, 1), "quarter"),
        ("ja", "2024年第2四半期", date(2024, 4, 1), "quarter"),
        ("ja", "令和6年6月", date(2024, 6, 1), "month"),
        ("ja", "令和元年5月2日", date(2019, 5, 2), None),
        ("ja", "平成31年4月30日", date(2019, 4, 30), None),
        ("ja", "昭和64年1月7日", date(1989, 1, 7), None),
        ("vi", "5 tháng 10, 2024", date(2024, 10, 5), None),
    ],
)
def test_a_period_is_its_first_day(lang, cell, day, precision):
    table = column(cell, header="When", lang=lang)
    assert (second(table), parts(table).get("precision")) == ([day], precision)


def test_a_year_among_fuller_dates_is_a_date():
    table = column("3 May 2020", "2021", "4 June 2022", "Present", header="Left")
    assert second(table) == [date(2020, 5, 3), date(2021, 1, 1), date(2022, 6, 4), None]
    assert parts(table, 1) == {"precision": "year"}


@pytest.mark.parametrize(("lang", "cell"), [("th", "15/03/2567"), ("fa", "1402/07/15"), ("en", "2009-10")])
def test_other_calendars_and_seasons_are_not_misread(lang, cell):
    assert second(column(cell, header="When", lang=lang)) == [cell]


def test_conversion_reaches_the_bounds_and_the_uncertainty_but_not_the_second_number():
    table = column("1.5 (1.0–2.0)", "2 ± 0.5", "3 (25%)", header="Mass (kg)", units={"Mass*": "g"})
    assert second(table) == [1500, 2000, 3000]
    expected = [{"low": 1000, "high": 2000}, {"uncertainty": 500}, {"secondary": 25, "secondary_unit": "%"}]
    assert [parts(table, row) for row in range(3)] == expected


def test_no_clock_shows_more_than_24_hours():
    assert second(column("26:10:05", "03:00:00", header="Time")) == [94205, 10800]
    assert column("26:10:05", header="Time").columns[1].type == "integer"
