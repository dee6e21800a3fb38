"""Scales written as a letter, amid other words, after a period, or in a label with no brackets."""

import kootable
import pytest
from tables import column, headed, read, second

K, M, B = 1000, 10**6, 10**9
ROWS = "Alder|412", "Birch|388"


def outcome(table, row=0):
    figures = table.columns[1]
    return (*figures.measure_of(figures.body, row), len(table.problems))


@pytest.mark.parametrize(
    ("lang", "header", "unit", "scale"),
    [
        ("en", "FY25 $m", "$", M),
        ("en", "H1 25 £m", "£", M),
        ("en", "31 Dec 25 £m", "£", M),
        ("en", "Q4<br>thousands", None, K),
        ("en", "2024-25<br>'000", None, K),
        ("en", "2025<br>₹ Cr", "₹", 10 * M),
        ("en", "Timber<br>EUR m", "EUR", M),
        ("en", "$M sales", "$", M),
        ("en", "Timber (USD, M)", "USD", M),
        ("en", "Timber (B USD)", "USD", B),
        ("en", "Timber ($M/yr)", "$", M),
        ("en", "Timber (2015 $B)", "$", B),
        ("en", "Timber ($M, FY25)", "$", M),
        ("en", "Sales/£m", "£", M),
        ("en", "Planks (kpcs)", None, K),
        ("en", "Planks (1e6)", None, M),
        ("en", "Units (thousands)", None, K),
        ("en", "Timber (in millions, except saplings)", None, M),
        ("en", "<abbr title='in millions'>Timber</abbr>", None, M),
        ("de", "30.06.2025<br>TEUR", "EUR", K),
        ("de", "GJ 24/25 T€", "€", K),
        ("fr", "CA M€ HT", "€", M),
        ("fr", "Bois en MEUR sauf indication contraire", "EUR", M),
        ("en", "Area<br>km<sup>2</sup>", "km²", None),
        ("en", "Height m", "m", None),
        ("en", "2025 GWh", "GWh", None),
        ("en", "Price € / m", "€/m", None),
    ],
)
def test_a_headers_measure(lang, header, unit, scale):
    assert outcome(read(headed(f"Wood|{header}", *ROWS), lang)) == (unit, scale, 0)


@pytest.mark.parametrize("place", ["<p>{}</p><table>", "<table><caption>{}</caption>"])
@pytest.mark.parametrize(
    ("lang", "text", "scale"),
    [
        ("en", "Amounts in kEUR, except per share data", K),
        ("en", "Values are EURm unless otherwise noted.", M),
        ("en", "Group results $m", M),
        ("en", "£m, year to 31 March", M),
        ("en", "USD in M", M),
        ("en", "In MM of USD except per share", M),
        ("en", "(In K, except EPS)", K),
        ("fr", "Bois (k€ HT)", K),
        ("it", "Dati in €/000", K),
        ("sv", "Omsättning Mkr", M),
    ],
)
def test_a_letter_over_the_table(lang, text, scale, place):
    assert outcome(read(headed("Wood|2025", *ROWS).replace("<table>", place.format(text)), lang))[1:] == (scale, 0)


@pytest.mark.parametrize(
    ("label", "scale"),
    [("Sales MEUR", M), ("Sales EUR m", M), ("Sales million", M), ("Visitors '000", K), ("Logs: thousand tonnes", K)],
)
def test_a_scale_in_a_label_with_no_brackets(label, scale):
    table = read(headed("Item|2025", f"{label}|412", "Mills|38"))
    assert (outcome(table)[1:], outcome(table, 1)) == ((scale, 0), (None, None, 0))


@pytest.mark.parametrize("place", ["label", "header"])
@pytest.mark.parametrize(
    "text",
    [
        "Class M USD",
        "MARS",
        "BAUD",
        "Pump (GSHP)",
        "The KMKD trial",
        "Mrs",
        "USD M2",
        "EUR M&amp;A",
        "Loans of 5 M€",
        "Jobs per €m",
        "Jobs per $ million",
        "Cost per $000 of sales",
        "Clone 1E3",
        "Plan B €",
        "Vitamin K USD",
    ],
)
def test_what_only_looks_like_a_scale(text, place):
    rows = ("Wood|2025", f"{text}|412", *ROWS) if place == "label" else (f"Wood|{text}", *ROWS)
    assert outcome(read(headed(*rows)))[1] is None


@pytest.mark.parametrize(
    ("lang", "header"),
    [("en", "2025 Rm"), ("en", "Oil (M bbl)"), ("en", "Sales M"), ("en", "Jobs/£m"), ("es", "Ventas (M$)")],
)
def test_a_short_form_with_two_meanings_draws_a_warning(lang, header):
    assert outcome(read(headed(f"Wood|{header}", *ROWS), lang)) == (None, None, 1)


def test_the_chosen_option_over_a_table_gives_its_scale():
    menu = "<p>Shown in <select><option>units<option selected>thousands<option>millions</select></p>"
    assert outcome(read(menu + headed("Wood|2025", *ROWS))) == (None, K, 0)


def test_a_scale_in_the_pages_title_draws_a_warning():
    (table,) = kootable.extract(f"<html lang=en><title>Timber (in millions)</title>{headed('Wood|2025', *ROWS)}")
    assert outcome(table) == (None, None, 1)


def test_a_molar_concentration_is_no_million():
    table = column("1.5 M", "10 mM", "5 µM", header="Value")
    assert second(table) == [None, 10, 5] and "1.5 M" in table.problems[0].message


def test_a_longitude_is_not_in_watts():
    assert second(column("1.5 W", "10.2 W", header="Longitude")) == ["1.5 W", "10.2 W"]
    assert second(column("1.5 W", "10.2 W", "4 N", header="Place")) == ["1.5 W", "10.2 W", "4 N"]
    assert column("1.5 W", "10.2 W", header="Power").columns[1].unit == "W"


def test_p_is_pence_only_in_a_column_of_money():
    table = column("12.5p", "20p", header="Dividend")
    assert (second(table), table.columns[1].unit) == ([12.5, 20], "p")
    assert second(column("720p", "1080p", header="Picture")) == ["720p", "1080p"]
    assert second(column("720", "1080p", "400", header="Sales")) == [720, None, 400]


@pytest.mark.parametrize(("cells", "numbers"), [(("1 ton", "500 kg"), [1, 500]), (("5 nm", "12 km"), [5, 12])])
def test_a_symbol_with_two_meanings_is_not_converted(cells, numbers):
    table = column(*cells, header="Size")
    assert (second(table), table.columns[1].unit) == (numbers, None)


@pytest.mark.parametrize(
    ("header", "warnings"),
    [("ln Mass (kg)", 0), ("log10 GDP ($ million)", 1), ("Height (cm) ≥ 180", 0), ("D × 10<sup>6</sup> (cm²/s)", 1)],
)
def test_figures_that_are_not_in_the_measure_that_their_header_names(header, warnings):
    assert outcome(read(headed(f"Wood|{header}", *ROWS))) == (None, None, warnings)


@pytest.mark.parametrize(
    ("caption", "units"), [("Trees by height (cm)", ["cm", None]), ("Sizes of trees (cm)", ["cm", "cm"])]
)
def test_a_captions_unit_is_for_the_column_that_it_names(caption, units):
    table = read(headed("Wood|Height|Girth", "Alder|412|30", "Birch|388|28", caption=caption))
    assert [each.unit for each in table.columns[1:]] == units
