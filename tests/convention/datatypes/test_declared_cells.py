"""What rows, cells and comments declare, and the exact values that cells state."""

from datetime import date

import kootable
import pytest
from tables import annotation, column, headed, read, second


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        ('<data value="1250300">1.25M</data>', 1250300),
        ('<data value="0.3125">0.31</data>', 0.3125),
        ('<time datetime="2024-06-05">5 June</time>', date(2024, 6, 5)),
        ('<time datetime="2024-06-05">June 2024</time>', date(2024, 6, 5)),
    ],
)
def test_a_stated_value_outranks_its_display(cell, value):
    table = column(cell)
    assert (second(table), table.problems, table.columns[1].scale) == ([value], [], None)
    assert annotation(table, 0).text in cell


@pytest.mark.parametrize("cell", ['<data value="12.5">21.5</data>', '<time datetime="2024-06-05">6 May 2024</time>'])
def test_a_display_that_disagrees_is_a_problem(cell):
    assert ["does not show" in problem.message for problem in column(cell).problems] == [True]


def test_a_stated_value_is_not_scaled_twice():
    table = column('<data value="1250000">1.3</data>', header="Sales (millions)")
    assert (second(table), table.columns[1].scale, table.problems) == ([1.25], 10**6, [])


def test_the_code_of_a_word_is_no_value():
    assert second(column('<data value="398">Ketchup</data>')) == ["Ketchup"]


def test_the_nearest_declaration_wins():
    cols = '<col class="datatype-stub"><col class="datatype-float" data-unit="EUR" data-scale="1000">'
    rows = '<tr><th>Sales<td>12<tr data-scale="1"><th>Price<td>2.5<tr data-scale="1"><th>Mass<td class="datatype-kg">4'
    found = read(f"<table>{cols}<tr><th>Line<th>2025{rows}</table>").columns[1]
    assert [found.measure_of(found.body, row) for row in range(3)] == [("EUR", 1000), ("EUR", None), ("kg", None)]


def test_a_key_value_table_declares_by_row():
    rows = ("string", "Code", "0042"), ("kg", "Mass", "500 g"), ("date", "Made", "2024-06-05")
    html = "".join(f'<tr class="datatype-{name}"><th scope="row">{key}<td>{text}' for name, key, text in rows)
    table = read(f"<table><caption>Crate</caption>{html}</table>")
    assert dict(table[0]) == {"Code": "0042", "Mass": 0.5, "Made": date(2024, 6, 5)}


def test_a_comment_declares_the_next_table_only():
    html = headed("Plot|Code|Yield", "North|12|500 g")
    comment = '<!-- kootable caption="Harvest" types="stub string kg" -->'
    declared, other = read(comment + html), read(comment + html + html, table=1)
    assert (declared.caption, [*declared[0].values.values()]) == ("Harvest", ["North", "12", 0.5])
    assert kootable.extract(comment + html)[0].caption == "Harvest"
    assert (other.caption, other[0]["Code"]) == (None, 12)


def test_a_stated_share_is_in_its_displays_percent():
    table = column('<data value="0.125">12.5%</data>', '<data value="12.5">12.5%</data>')
    assert (second(table), table.columns[1].unit, table.problems) == ([12.5, 12.5], "%", [])


@pytest.mark.parametrize(("display", "problems"), [("2024-06-05 09:30", 0), ("2024-06-05 19:30", 1)])
def test_a_display_may_leave_out_the_seconds(display, problems):
    assert len(column(f'<time datetime="2024-06-05T09:30:15">{display}</time>').problems) == problems


def test_cells_that_declare_themselves_keep_their_rows_beside_a_summary():
    cols = '<col class="datatype-stub"><col class="datatype-float" data-unit="kg">'
    rows = (
        "A|1.5",
        'B|<td class="datatype-string">lost',
        'C|<td class="datatype-integer" data-unit="" data-scale="100">4',
    )
    table = read(headed("Crate|Load", *rows, before=cols, foot="<tr><th>Total<td>7.5<tr><th>Mean<td>2.5"))
    found = table.columns[1]
    assert (second(table), found.summary.values, annotation(table, 1).text) == ([1.5, None, 4], [7.5, 2.5], "lost")
    assert [found.measure_of(found.body, row) for row in (0, 2)] == [("kg", None), (None, 100)]


def test_rows_of_unlike_types_make_a_column_of_strings():
    rows = '<tr class="datatype-date"><th>Made<td>2024-06-05<tr class="datatype-integer"><th>Count<td>many'
    table = read(f"<table><thead><tr><th>Key<th>Value<tbody>{rows}</table>")
    assert second(table) == ["2024-06-05", "many"]
    assert ["'many'" in problem.message for problem in table.problems] == [True]


def test_a_comment_may_declare_types_alone():
    assert read('<!-- kootable types="stub string" -->' + headed("Plot|Code", "North|12"))[0]["Code"] == "12"
