"""Narrowing a value by its type and pattern; its printed text and line."""

from datetime import date, time

import kootable
import pytest
from hypothesis import given
from hypothesis import strategies as st


def read(text, type, label="Size", lang="en", **settings):
    model = {"size": {"labels": ["size"], "type": type, **settings}}
    (table,) = kootable.find(model, f"<html lang={lang}><dl><dt>{label}<dd>{text}</dl>")
    return table.records[0]["size"], table.records[0].annotations["size"], table.problems


@pytest.mark.parametrize(
    ("text", "type", "value"),
    [
        ("2,2 ГГц", "MHz", 2200),
        ("2200 МГЦ", "MHz", 2200),
        ("2.2GHz", "MHz", 2200),
        ("K9-750 at 2.2 GHz, 4 cores", "MHz", 2200),
        ("2.2 GHz (boost 3 GHz)", "MHz", 2200),
        ("K9 (2.2 GHz)", "MHz", 2200),
        ("8 GB DDR4", "GB", 8),
        ("1 TB SSD", "GB", 1000),
        ("15.6-inch", "in", 15.6),
        ("2 kg / 4.4 lb", "kg", 2),
        ("2 kg in the box", "g", 2000),
        ("-20 °C at night", "degC", -20),
        ("12 m<sup>2</sup>", "m2", 12),
        ("3.2 × 10<sup>4</sup> g", "kg", 32),
        ("412 kg<sup>a</sup>", "kg", 412),
        ('14" IPS', "cm", 35.56),
        ("2 in", "mm", 50.8),
        ("1 1/2 in", "mm", 38.1),
        ("1 h 30 min", "min", 90),
        ("8 GB 2666 MHz", "GB", 8),
        ("$1,299.00 with tax", "USD", 1299),
        ("54 990 руб.", "RUB", 54990),
        ("4 physical", "integer", 4),
        ("4 (8 threads)", "integer", 4),
        ("1.5 million readers", "integer", 1_500_000),
        ("1.2 million", "integer", 1_200_000),
        ("4.2 bn", "float", 4_200_000_000),
        ("$4.2B", "USD", 4_200_000_000),
        ("2.5 million tonnes", "t", 2_500_000),
        ("1万2000円", "JPY", 12_000),
        ("on 3 May 2020, in London", "date", date(2020, 5, 3)),
        ("May 3, 2020 (UK)", "date", date(2020, 5, 3)),
        ("daily at 9:30 pm", "time", time(21, 30)),
        ("n/a", "kg", None),
        ("—", "integer", None),
    ],
)
def test_the_type_narrows_and_converts(text, type, value):
    got, _, problems = read(text, type)
    assert (got, problems) == (value, [])


@pytest.mark.parametrize(
    ("text", "type"),
    [
        ("2.2–3.0 GHz", "MHz"),
        ("2.2 GHz or 3 GHz", "MHz"),
        ("2 x 4 GB", "GB"),
        ("4 GB x2", "GB"),
        ("30 × 20 cm", "mm"),
        ("6 ft 2 in", "cm"),
        ("6'2\"", "cm"),
        ("6' 2\"", "cm"),
        ("1 stone 2 lb", "kg"),
        ("5 kg", "MHz"),
        ("€5", "USD"),
        ("DDR4", "integer"),
        ("2.5", "integer"),
        ("heavy", "kg"),
        ("03/04/2020", "date"),
        ("1 May 2020 to 3 May 2020", "date"),
    ],
)
def test_what_does_not_fit_is_null_and_an_error(text, type):
    value, annotation, problems = read(text, type)
    assert (value, annotation.text, annotation.misfit) == (None, text, True)
    assert [problem.severity for problem in problems] == ["error"]


@pytest.mark.parametrize(("text", "qualifier"), [("up to 3 GHz", "≤"), ("от 3 ГГц", "≥"), ("~3 GHz", "~")])
def test_a_bound_keeps_its_qualifier(text, qualifier):
    value, annotation, _ = read(text, "MHz")
    assert (value, annotation.qualifier, annotation.text) == (3000, qualifier, text)


@pytest.mark.parametrize("label", ["Size, GHz", "Size (GHz)", "Size [ГГц]:"])
def test_the_label_may_hold_the_unit(label):
    assert read("2.2", "MHz", label)[::2] == (2200, [])


def test_a_missing_or_dropped_unit_is_a_warning():
    value, _, (problem,) = read("2200", "MHz")
    assert value == 2200 and "has no unit" in problem.message
    value, annotation, (problem,) = read("8 GB", "integer")
    assert (value, annotation.unit) == (8, "GB") and 'type = "GB"' in problem.message


def test_the_language_settles_the_decimal_mark():
    assert [read("1,350 kg", "kg", lang=lang)[0] for lang in ("en", "ru")] == [1350, 1.35]


def test_with_no_language_the_other_values_settle_it_or_nothing_does(project):
    pages = ["<p>Weight: 1,350 kg", "<p>Вес: 1,350 кг<p>Частота процессора: 2,2 ГГц", "<p>Вес: 1,350 кг"]
    tables = [kootable.find(project / "examples/computer.toml", html)[0] for html in pages]
    assert [table.records[0]["computer / weight"] for table in tables] == [1350, 1.35, None]
    assert "pass locale=" in tables[2].problems[0].message


def test_a_pattern_takes_its_group_and_keeps_the_unit():
    assert read("SO-DIMM DDR4", "string", pattern=r"DDR\d")[0] == "DDR4"
    assert read("30 × 20 cm", "mm", pattern=r"(\d+) ×")[0] == 300
    assert read("2.2–3.0 GHz", "MHz", pattern=r"–([\d.]+)")[0] == 3000
    assert read("2.2 GHz", "MHz", pattern=r"[\d.]+")[0] == 2200
    assert "does not match its pattern" in read("SDRAM", "string", pattern=r"DDR\d")[2][0].message


def test_two_numbers_must_agree():
    model = {"weight": {"labels": ["weight"], "type": "kg"}}
    tables = [kootable.find(model, f"<p>Weight: 2 kg<div>Weight: {other}</div>")[0] for other in ("4.4 lb", "3 kg")]
    assert [(table.records[0]["weight"], len(table.problems)) for table in tables] == [(2, 0), (None, 1)]


def test_a_pattern_never_sees_a_long_text():
    model = {"size": {"labels": ["size"], "pattern": "b"}}
    values = [kootable.find(model, f"<p>Size: {'a' * n}b")[0].records[0]["size"] for n in (100, 100_000)]
    assert values == ["b", None]


def test_a_number_before_a_label_counts_it():
    (table,) = kootable.find({"cores": {"labels": ["ядро"], "type": "integer"}}, "<p>Процессор K9, 8 ядер, 3 ГГц")
    assert table.records[0]["cores"] == 8


@pytest.mark.parametrize(
    "html",
    [
        "<table>\n<tr><td>Size\n<td>\nbig</table>",
        "<p>Colour: red<br>\n<!-- a\nb -->\nSize: big",
        "<p>Size:<span\n  class=value\n  id=a>\n big</span>",
        "<pre>\nColour: red\n\nSize: big</pre>",
        "<p>Colour:\r\nred, Size:\r\n\r\nbig",
    ],
)
def test_a_value_has_its_own_line(html):
    (table,) = kootable.find({"size": {"labels": ["size"]}}, html)
    assert table.records[0].annotations["size"].line == 4


FRAGMENTS = (
    "<table> <tr> <td> <th> <td|rowspan=2> </table> <dl> <dt> <dd> <p> <br> <b> </b> <h2> </h2> <li> "
    "<div> </div> <pre> <sup> </sup> <input> <a|href=#n> Processor Memory Frequency Weight Cores "
    "Type: : ( ) , - 2,2 4 GHz kg | \u200b \n x"
)


@given(st.lists(st.sampled_from(FRAGMENTS.split(" ")), max_size=40))
def test_any_page_gives_one_record_with_the_same_columns(project, fragments):
    model, html = project / "examples/computer.toml", "<p>" + "".join(fragments).replace("|", " ")
    (table,) = kootable.find(model, html)
    assert [column.unit for column in table.columns] == ["MHz", None, "GB", "MHz", None, "kg"]
    (record,) = table.records
    assert all(record.annotations[name].line for name, value in record.values.items() if value is not None)
    assert kootable.find(model.read_text("utf-8") + kootable.find(model, html, suggest=True), html)


def test_deep_nesting_is_survived():
    (table,) = kootable.find({"size": {"labels": ["size"]}}, "<div>" * 200_000 + "Size: big")
    assert table.records[0]["size"] == "big"


@pytest.mark.parametrize(
    ("text", "label", "value"),
    [
        ("$5", "Size (in millions)", 5_000_000),
        ("5", "Size ($ million)", 5_000_000),
        ("$5 billion", "Size (in millions)", 5_000_000_000),
        ("-$5", "Size", -5),
        ("-$5 this year", "Size", -5),
        ("($5)", "Size", -5),
    ],
)
def test_money_keeps_its_sign_and_takes_its_labels_scale(text, label, value):
    assert read(text, "USD", label)[::2] == (value, [])


def test_a_date_that_is_unclear_is_not_passed_over_for_one_that_is_clear():
    value, _, (problem,) = read("03/04/2020 to 5 May 2020", "date")
    assert value is None and "several dates" in problem.message


def in_table(rows, type, lang="en", **settings):
    html = f"<html lang='{lang}'><table>{rows}</table>"
    (table,) = kootable.find({"size": {"labels": ["size"], "type": type, **settings}}, html)
    return table[0]["size"], [problem.severity for problem in table.problems]


@pytest.mark.parametrize(
    ("rows", "type", "value"),
    [
        # Only the other cells of the column show its day order, its decimal mark and its unit.
        ("<tr><th>Lot<th>Due<tr><td>Size<td>03/04/2020<tr><td>Next<td>25/04/2020", "date", date(2020, 4, 3)),
        ("<tr><th>Lot<th>Mass (g)<tr><td>Size<td>1,350<tr><td>Next<td>2,5", "kg", 0.00135),
        ("<tr><th>Item<th colspan=3>2024<tr><td>Cost<td>$<td>10<td><tr><td>Size<td>$<td>(420<td>)", "USD", -420),
        (
            "<tr><th>Item<th>Cost ($ million)"
            "<tr><td>Size<td><b style='text-decoration:line-through'>1</b>2<tr><td>B<td>3",
            "$",
            2e6,
        ),
    ],
)
def test_a_cell_has_the_value_that_its_table_gives_it(rows, type, value):
    assert in_table(rows, type) == (value, [])


def test_a_pattern_keeps_the_scale_of_its_cell():
    rows = "<tr><th>Item<th>Cost ($ million)<tr><td>Size<td>12<tr><td>Next<td>3"
    assert in_table(rows, "$", pattern=r"\d+") == (12_000_000, [])


def test_a_table_does_not_settle_a_decimal_mark_that_the_page_leaves_open():
    assert in_table("<tr><th>Size<td>1,350 кг<tr><th>Цвет<td>серый", "kg", lang="") == (None, ["error"])


def test_bounds_are_converted_with_their_value():
    value, annotation, _ = read("5 kg (3–7)", "g")
    assert (value, annotation.low, annotation.high) == (5000, 3000, 7000)


def test_a_second_number_keeps_its_unit_to_itself():
    value, annotation, problems = read("12 (40%)", "integer")
    assert (value, annotation.unit, annotation.secondary, problems) == (12, None, 40, [])
    assert read("5 (11 lb)", "lb")[0] == 11


def test_a_second_number_with_no_unit_is_left_out_of_a_conversion():
    value, annotation, _ = read("5 kg (2)", "g")
    assert (value, annotation.secondary) == (5000, None)


def test_money_keeps_any_currency():
    found = [read(text, "money") for text in ("€5", "$2 million", "5 kg")]
    assert [(value, annotation.unit) for value, annotation, _ in found] == [(5, "€"), (2e6, "$"), (None, None)]


@pytest.mark.parametrize(
    ("above", "warnings"),
    [
        ("<h2>Results (in millions)</h2>", 1),
        ("<p>All figures in thousands.", 1),
        ("<h2>Results (in millions)</h2><h2>Shop</h2>", 0),
        ("<dl><dt>Sales (in millions)<dd>12</dl>", 0),
    ],
)
def test_a_scale_over_a_list_is_not_passed_over_in_silence(above, warnings):
    (table,) = kootable.find({"fee": {"labels": ["fee"], "type": "USD"}}, f"{above}<dl><dt>Fee<dd>$412</dl>")
    assert (table[0]["fee"], len(table.problems)) == (412, warnings)
