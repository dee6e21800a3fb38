from decimal import Decimal
from fractions import Fraction

import kootable
import pytest
from kootable import spec
from kootable.convention.measures.units import registry
from tables import annotation, column, headed, read, second, values


@pytest.mark.parametrize(
    ("datatype", "symbol", "cell", "value"),
    [
        ("kg", "kg", "500 g", 0.5),
        ("kg", "kg", "5lb", 2.26796185),
        ("Kg", "kg", "2 t", 2000),
        ("ton", "t", "850 kg", 0.85),
        ("Mg", "Mg", "1 kg", 0.001),
        ("hour", "h", "90 min", 1.5),
        ("ms", "ms", "2 s", 2000),
        ("degC", "°C", "300 K", 26.85),
        ("degC", "°C", "212 °F", 100),
        ("degC", "°C", "21℃", 21),
        ("m/s", "m/s", "36 km/h", 10),
        ("m/s2", "m/s2", "981 cm/s²", 9.81),
        ("ha", "ha", "2 km<sup>2</sup>", 200),
        ("kg/ha", "kg/ha", "1 g/m²", 10),
        ("kWh", "kWh", "3.6 MJ", 1),
        ("percent", "%", "12.05%", 12.05),
        ("USD", "USD", "$1,200", 1200),
        ("RUB", "RUB", "54 990 ₽", 54990),
    ],
)
def test_a_cells_unit_is_converted_exactly(datatype, symbol, cell, value):
    table = column(cell, datatype=datatype)
    assert (table.columns[1].type, table.columns[1].unit, second(table), table.problems) == (
        "float",
        symbol,
        [value],
        [],
    )


@pytest.mark.parametrize(
    ("datatype", "cell"),
    [
        ("kg", "5 m"),
        ("percent", "30°"),
        ("Sv", "2 Gy"),
        ("Hz", "60 rpm"),
        ("USD", "€5"),
        ("float", "5 kg"),
    ],
)
def test_another_kind_of_quantity_is_a_misfit(datatype, cell):
    table = column(cell, datatype=datatype)
    assert second(table) == [None]
    assert [problem.severity for problem in table.problems] == ["error"]


def test_an_uncertainty_converts_as_a_difference():
    assert annotation(column("300 ± 2 K", datatype="degC"), 0).uncertainty == Decimal(2)


@pytest.mark.parametrize("datatype", ["MG", "ft", "m**9**9**9", "interger"])
def test_an_unknown_or_ambiguous_datatype_declares_nothing(datatype):
    assert not column("5", datatype=datatype).columns[1].declared


@pytest.mark.parametrize(
    ("header", "unit", "scale"),
    [
        ("Dose [µg/mL]", "µg/mL", None),
        ("Mass, kg", "kg", None),
        ("Area (km<sup>2</sup>)", "km²", None),
        ("Share in percent", "%", None),
        ("Sales ($ million)", "$", 10**6),
        ("Sales (£m)", "£", 10**6),
        ("People ('000)", None, 1000),
        ("売上（百万円）", "円", 10**6),
        ("Выручка, млн руб.", "руб", 10**6),
        ("Goal(s)", None, None),
        ("Patients (N)", None, None),
        ("Load (B3)", None, None),
        ("Cases (per million)", None, None),
    ],
)
def test_measures_in_headers(header, unit, scale):
    found = column("5", "6", header=header).columns[1]
    assert (found.unit, found.scale) == (unit, scale)


def test_mixed_units_of_one_kind_are_converted_to_the_commonest():
    table = column("250mg", "1g", "500mg")
    assert (table.columns[1].unit, second(table), annotation(table, 1).text) == ("mg", [250, 1000, 500], "1g")


def test_declared_unit_and_scale():
    cols = '<col class="datatype-stub"><col class="datatype-float" data-unit="ft" data-scale="1000">'
    table = read(headed("Peak|Height", "Tor|1.5", "Fell|304.8 m", before=cols))
    assert (table.columns[1].unit, table.columns[1].scale, second(table)) == ("ft", 1000, [1.5, 1])


def test_a_caption_reaches_amounts_only():
    html = headed(
        "Firm|Founded|Sales|Margin (%)|Employees",
        "Ash|1990|1,200|12|40",
        "Elm|2004|310|9|15",
        caption="Results (in millions of EUR)",
    )
    table = read(html)
    measures = [(each.unit, each.scale) for each in table.columns]
    assert measures == [(None, None), (None, None), ("EUR", 10**6), ("%", None), (None, None)]


def test_share_counts_do_not_take_their_columns_currency():
    table = read(headed("Line|2025", "Revenue|$1,200", "Costs|700", "Average shares|5,000"))
    assert (table.columns[1].unit, second(table), annotation(table, 0).text) == (None, [1200, 700, 5000], "$1,200")


def test_unit_option_converts_records_but_not_summaries():
    table = read(headed("Crate|Mass (kg)", "A|1.5", "B|2", foot="<tr><th>Total<td>3.5"), units={"Mass (kg)": "g"})
    assert values(table) == [["A", 1500], ["B", 2000]]
    assert (table.summary[0]["Mass (kg)"], table.summary[0].annotations["Mass (kg)"].unit) == (3.5, "kg")
    with pytest.raises(kootable.KootableError, match="does not convert to m"):
        column("5 kg", units={"Amount": "m"})


def test_the_listed_sizes_agree_with_pint():
    atoms = spec.load("units.json")["atoms"].values()
    bases = {}
    for atom in (atom for atom in atoms if atom["size"]):
        base = bases.setdefault(atom["kind"], atom)
        ratio = registry().Quantity(Fraction(1), atom["pint"]).to(base["pint"]).magnitude
        assert ratio == Fraction(atom["size"]) / Fraction(base["size"]), atom
    assert all(atom["pint"] in registry() for atom in atoms)
