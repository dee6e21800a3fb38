"""Which numbers a statement of unit or scale reaches."""

import kootable
import pytest
from tables import column, headed, read, second

M, K = 10**6, 1000
NONE = None, None
ACCOUNTS = "Sales|$4,210", "Costs|3,050", "Profit|1,160"


def measures(*rows, header="Line|2025", above="", position=1, lang="en", **options):
    found = read(f"<p>{above}</p>" + headed(header, *rows), lang, **options).columns[position]
    return [found.measure_of(found.body, row) for row in range(len(found))]


@pytest.mark.parametrize(
    ("above", "row", "expected"),
    [
        ("(In millions)", "Margin|27.5%", ("%", None)),
        ("(In millions)", "Interest rate|4.25", NONE),
        ("(In millions)", "Interest rate|$425", ("$", M)),
        ("(In millions)", "Share price|$42.50", ("$", None)),
        ("(In millions)", "Number of employees|425", NONE),
        ("(In millions)", "Diluted shares|425", ("shares", M)),
        ("(In millions)", "Options exercised|425", ("$", M)),
        ("(In millions)", "Output (t)|425", ("t", None)),
        ("(In millions)", "Output|425 t", ("t", None)),
        ("(Millions of dollars)", "Output|425 t", ("t", None)),
        ("(Millions of dollars)", "Loan|€425", NONE),
        ("(Dollars in millions)", "Shares outstanding|425", ("shares", None)),
        ("(Dollars in millions, except per share data)", "Shares outstanding|425", NONE),
        ("(In millions, except headcount, in thousands)", "Headcount|425", (None, K)),
        ("(In millions, except rent)", "Rent|425", ("$", None)),
        ("(Shares in thousands)", "Fees|$425", ("$", None)),
    ],
)
def test_a_tables_scale_spares_what_it_is_not_for(above, row, expected):
    assert measures(*ACCOUNTS, *ACCOUNTS, *ACCOUNTS, row, above=above)[-1] == expected


def test_basic_and_diluted_go_on_from_the_row_above():
    rows = "Earnings per share, basic|$1.25", "Diluted|1.22"
    assert measures(*ACCOUNTS, *rows, above="(In millions)")[-2:] == [("$", None)] * 2


def test_a_header_that_lists_two_measures_gives_each_row_its_own():
    assert measures("Sales|4,210", "Margin|27.5", header="Line|2025 (EUR million, %)") == [("EUR", M), ("%", None)]


def test_a_header_with_two_units_may_head_records_of_two_rows():
    rows = "Oats|12", "Oats|4", "Rye|30", "Rye|9"
    assert [unit for unit, _ in measures(*rows, header="Crop|Harvest (t) (ha)")] == ["t", "ha", "t", "ha"]


def test_a_row_of_counts_under_a_header_of_percentages_has_no_unit():
    assert measures("Men|48.5", "Women|51.5", "n|1,204", header="Group|Share (%)") == [("%", None)] * 2 + [NONE]


def test_a_column_of_changes_is_not_in_its_rows_unit():
    rows = "Oats (t)|12|4.5", "Milk (mL)|30|1.5"
    assert measures(*rows, header="Good|2025|Change (%)", position=2) == [("%", None)] * 2


def test_a_bare_sign_leaves_the_tables_scale_and_a_code_in_brackets_stops_it():
    assert measures("Sales|4,210", header="Line|2025 $", above="(In millions)") == [("$", M)]
    rows = "Sales|4,210|12", "Costs|3,050|9"
    assert measures(*rows, header="Line|2025|Fee (USD)", above="(In millions)", position=2) == [("USD", None)] * 2


def test_a_scale_that_no_column_takes_is_for_those_with_units():
    assert measures("Sales|4,210", "Costs|3,050", header="Line|Sum (USD)", above="(In millions)")[0] == ("USD", M)


def test_a_scale_given_by_the_user_spares_percentages_and_prices():
    rows = *ACCOUNTS, "Earnings per share|$1.25", "Margin|27.5%"
    assert [scale for _, scale in measures(*rows, scales={"2025": K})] == [K, K, K, None, None]


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["1,200百万円", "340", "56"], [("円", M)] * 3),
        (["$1.2 million", "950,000", "870,000"], [("$", M), NONE, NONE]),
        (["$4.50", "3.20", "0.75"], [("$", None)] * 3),
        (["$500", "12.5%", "3.5", "16.0%"], [("$", None)] + [("%", None)] * 3),
        (["500", "12.5%", "3.5", "700"], [NONE, ("%", None), NONE, NONE]),
    ],
)
def test_a_measure_on_the_first_line_is_for_the_lines_like_it(cells, expected):
    assert measures(*(f"Line {letter}|{cell}" for letter, cell in zip("KLMN", cells, strict=False))) == expected


@pytest.mark.parametrize(
    ("header", "lang", "expected"),
    [
        ("Sales (USD, thousands)", "en", ("USD", K)),
        ("Sales (thousands, USD)", "en", ("USD", K)),
        ("Sales in $1,000", "en", ("$", K)),
        ("Sales ($000)", "en", ("$", K)),
        ("Sales (1,000s)", "en", (None, K)),
        ("Sales 2024 millions", "en", (None, M)),
        ("Sales $", "en", ("$", None)),
        ("Sales in millions", None, (None, M)),
        ("Cases per 1,000", "en", NONE),
        ("Cases (/1,000)", "en", NONE),
        ("Over 5 million", "en", NONE),
        ("Thousand Oaks", "en", NONE),
        ("Width (in)", "en", ("in", None)),
        ("Current (A)", "en", ("A", None)),
        ("Servers (PHP)", "en", NONE),
        ("Area (acres)", "en", ("acres", None)),
        ("Rent ($/month)", "en", ("$/month", None)),
        ("Durée (mn)", "fr", ("min", None)),
        ("千葉県", "ja", NONE),
    ],
)
def test_what_a_header_states(header, lang, expected):
    assert measures("Ash|5", "Elm|6", header=f"Line|{header}", lang=lang)[0] == expected


def test_letters_under_a_physical_name_are_its_unit():
    html = "<table><tr><th rowspan=2>Disk<th>{}<tr><th>GB<tr><th>Ash<td>5<tr><th>Elm<td>6</table>".format
    assert [read(html(name)).columns[1].unit for name in ("Capacity", "Medals")] == ["GB", None]


def test_the_corners_unit_is_the_labels_own_unless_it_stands_alone():
    assert measures("Low|5", "High|6", header="Dose (mg)|Deaths")[0] == NONE
    assert measures("Low|5", "High|6", header="(mg)|Intake")[0] == ("mg", None)


@pytest.mark.parametrize(("cell", "unit"), [("5 mL/L", "mg/kg"), ("5 kg", "m"), ("5 kg/m", "kg/s")])
def test_units_of_unlike_kinds_never_convert(cell, unit):
    with pytest.raises(kootable.KootableError, match="does not convert"):
        column(cell, units={"Amount": unit})


def test_a_frequency_is_a_rate():
    assert second(column("2 kHz", units={"Amount": "1/s"})) == [2000]


@pytest.mark.parametrize(
    ("header", "options", "name"),
    [
        ("Mass (kg)", {}, "Mass (kg)"),
        ("Mass (kg)", {"units": {"Mass*": "g"}}, "Mass (g)"),
        ("Sales ($ million)", {"apply_scale": True}, "Sales ($)"),
        ("Sales", {"scales": {"Sales": K}}, "Sales (thousands)"),
    ],
)
def test_a_flat_name_says_what_its_numbers_are_in(header, options, name):
    assert column("5", "6", header=header, **options).to_pandas().columns[1] == name


def test_the_second_number_takes_the_unit_that_its_header_mirrors():
    table = column("1,046 (319)", "984 (300)", header="Height ft (m)")
    assert (table.columns[1].unit, table[0].annotations["Height ft (m)"].secondary_unit) == ("ft", "m")
