"""Tables, columns, records and findings behave as Python's own containers and values do."""

import copy
import json
import pickle
from collections.abc import Mapping, Sequence
from decimal import Decimal

import kootable
import pytest

HEAD = '<table><caption>Harvest</caption><colgroup><col class="datatype-stub"><col class="datatype-kg"></colgroup>'
HEAD += "<thead><tr><th>Plot<th>Yield</thead>"
PAGE = f"{HEAD}<tr><th>North<td>4.50<tr><th>River<td>&lt;0.5<tr><th>Hill<td>—<tfoot><tr><th>Total<td>5</table>"


@pytest.fixture
def table():
    return kootable.extract(PAGE)[0]


def test_a_record_is_a_mapping(table):
    record = table[0]
    assert isinstance(record, Mapping) and len(record) == 2
    assert dict(record) == {**record} == {"Plot": "North", "Yield": 4.5}
    assert list(record) == list(record.keys()) == ["Plot", "Yield"]
    assert list(record.values()) == ["North", 4.5] and dict(record.items()) == dict(record)
    assert "Plot" in record and "North" not in record and record.get("Trees", 0) == 0
    with pytest.raises(KeyError):
        record["Trees"]
    with pytest.raises(TypeError):
        record["Plot"] = "South"


def test_a_records_values_are_still_a_dict(table):
    values = table.records[0].values
    assert isinstance(values, dict) and values["Yield"] == 4.5
    assert json.dumps(values) == '{"Plot": "North", "Yield": 4.5}'
    assert repr(values) == "{'Plot': 'North', 'Yield': 4.5}"


def test_a_record_equals_a_dict_of_its_values_but_a_bound_is_not_its_number(table):
    exact = kootable.extract(PAGE.replace("&lt;", ""))[0]
    assert table[1] == {"Plot": "River", "Yield": 0.5} == exact[1]
    assert table[0] == exact[0] and table[1] != exact[1] and table[0] != ["Plot", "Yield"]


def test_a_table_counts_iterates_and_indexes_its_records_without_the_total(table):
    assert len(table) == 3 and list(table) == table.records
    assert [record["Plot"] for record in table] == ["North", "River", "Hill"]
    assert table[-1]["Yield"] is None and table[1:] == table.records[1:]
    assert list(reversed(table)) == table.records[::-1]
    assert table[0] in table and table.summary[0] not in table
    with pytest.raises(IndexError):
        table[3]


def test_a_table_gives_a_column_by_name(table):
    column = table["Yield"]
    assert column is table.columns[1] and isinstance(column, Sequence)
    assert list(column) == [4.5, 0.5, None] and len(column) == 3 and column[:2] == [4.5, 0.5]
    assert type(column[0]) is float and str(column.body.values[0]) == "4.50" == str(Decimal("4.50"))
    assert "Yield" in table and "Mass" not in table
    with pytest.raises(KeyError, match=r"'Mass'.*'Plot', 'Yield'"):
        table["Mass"]


def test_a_table_with_no_records_is_false():
    (empty,) = kootable.extract(f"{HEAD}<tbody></tbody></table>")
    assert not empty and list(empty) == [] and len(empty["Yield"]) == 0


def test_tables_are_equal_wherever_they_came_from(table, tmp_path):
    (tmp_path / "other.html").write_text(f"<table><tr><td></table>\n\n{PAGE}", "utf-8")
    (other,) = kootable.extract(tmp_path / "other.html")
    assert (other.index, other.line) == (1, 3) and other == table


@pytest.mark.parametrize(
    ("old", "new"),
    [("4.50", "4.51"), ("&lt;", "&gt;"), ("-kg", "-g"), ("Harvest", "Crop"), ("Plot", "Field"), (">5<", ">6<")],
)
def test_tables_that_hold_something_else_differ(table, old, new):
    assert kootable.extract(PAGE.replace(old, new)) != [table]


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda thing: pickle.loads(pickle.dumps(thing))])
def test_results_survive_pickling_and_copying(duplicate, project):
    (table,) = kootable.extract(project / "examples/harvest.html")
    assert duplicate(table) == table  # before its records have been made, and after
    record = table[0]
    (broken,) = kootable.extract(PAGE.replace("4.50", "4 m"))
    parts = [table, table["Yield"], record, record.annotations["Yield"], table.notes[0], broken.problems[0]]
    parts += kootable.lint(PAGE)
    assert duplicate(parts) == parts
    assert list(duplicate(record).values()) == list(record.values.values())
    assert (duplicate(table).source, duplicate(table).line) == (table.source, table.line)


def test_findings_compare_and_hash_by_content():
    before, after = kootable.lint(PAGE), kootable.lint(PAGE.replace("</table>", "<tr></table>"))
    assert before and before == kootable.lint(PAGE)
    assert {finding.rule for finding in set(after) - set(before)} == {"empty-row"}
