"""Every format keeps all that a cell says beside its value, and a table's title and groups; merged or not."""

import json
from decimal import Decimal

import frictionless
import kootable
import polars
import pyarrow.feather
import pyarrow.parquet
import pytest
from ponds import PONDS, page
from test_formats import query, sheet_rows, validator

TRIAL = """<html lang=en><h2>Trial results</h2><table>
<tr><th>Arm<th>Count<th>Ratio<th>Rate<th>Age<th>Start<th>Cost<th>A<th>B<th>Dose
<tr><th colspan=10>Adults
<tr><th>One<td>45 (37.5%)<td>1.2 (0.8–1.9)<td>19.4 (6/31)<td>3–5<td>March 2021<td>$5 million<td colspan=2>7<td>&lt;2 ± 1
<tr><th>Two<td>30 (25.0%)<td>1.4 (0.9–2.0)<td>10.0 (3/30)<td>7<td>5 April 2021<td>€4<td>1<td>2<td>3
<tr><th>Subtotal<td>75<td><td><td><td><td><td>8<td>9<td>
<tr><th colspan=10>Children
<tr><th>Three<td>12 (10.0%)<td>1.1 (0.7–1.5)<td>50.0 (1/2)<td>8<td>6 April 2021<td>£3<td>3<td>4<td>5
<tr><th>Four<td>12 (10.0%)<td>1.1 (0.7–1.5)<td>50.0 (1/2)<td>9<td>7 April 2021<td>£3<td>3<td>4<td>6
</table>"""
FIRST_ROW = {
    "Count": {"secondary": 37.5, "secondary_unit": "%"},
    "Ratio": {"low": 0.8, "high": 1.9},
    "Rate": {"numerator": 6, "denominator": 31},
    "Age": {"low": 3, "high": 5, "text": "3–5"},
    "Start": {"precision": "month"},
    "Cost": {"unit": "$", "scale": 1_000_000},
    "B": {"spanned": True},
    "Dose": {"qualifier": "<", "uncertainty": 1},
}


@pytest.fixture(params=["alone", "merged"])
def trial(request):
    tables = kootable.extract(TRIAL)
    return tables[0] if request.param == "alone" else kootable.merge(tables * 2)[0]


def read_back(table, path):
    """The rows, and the title if the format has a place for one."""
    ending = path.suffix[1:]
    if ending in ("pandas", "polars"):
        frame = getattr(table, f"to_{ending}")(summary=True)
        return (frame.to_dict("records"), frame.attrs["title"]) if ending == "pandas" else (frame.to_dicts(), None)
    kootable.write(table, path, summary=True)
    if ending in ("parquet", "arrow"):
        found = (pyarrow.parquet if ending == "parquet" else pyarrow.feather).read_table(path)
        return found.to_pylist(), found.schema.metadata[b"title"].decode()
    if ending == "zip":
        resource = frictionless.Package(str(path)).resources[0]
        return [row.to_dict() for row in resource.read_rows()], resource.title
    if ending == "db":
        names = [row[1] for row in query(path, "PRAGMA table_info(table_0)")]
        rows, title = query(path, "SELECT * FROM table_0"), query(path, "SELECT title FROM kootable_tables")[0][0]
    elif ending == "xlsx":
        (names, *rows), title = sheet_rows(path), next(row[3] for row in sheet_rows(path, 1) if row[1] == "title")
    else:
        return polars.read_csv(path).to_dicts(), None
    return [dict(zip(names, row, strict=True)) for row in rows], title


@pytest.mark.parametrize("ending", ["csv", "parquet", "arrow", "db", "xlsx", "zip", "pandas", "polars"])
def test_flat_formats(trial, tmp_path, ending):
    rows, title = read_back(trial, tmp_path / f"o.{ending}")
    first = {name: float(value) if isinstance(value, Decimal) else value for name, value in rows[0].items()}
    assert {name: {key: first[f"{name} [{key}]"] for key in keys} for name, keys in FIRST_ROW.items()} == FIRST_ROW
    assert (rows[1]["Cost [unit]"], rows[-1]["group"], rows[-1]["Arm"]) == ("€", "Adults", "Subtotal")
    assert title == (None if ending in ("csv", "polars") else "Trial results")


def test_json_and_json_lines(trial, tmp_path):
    for name in ("o.json", "o.jsonl"):
        kootable.write(trial, tmp_path / name, summary=True)
    whole = json.loads((tmp_path / "o.json").read_bytes())
    lines = [*map(json.loads, (tmp_path / "o.jsonl").read_bytes().splitlines())]
    validator("tables.schema.json").validate(whole)
    for line in lines:
        validator("records.schema.json").validate(line)
    (table,) = whole["tables"]
    for rows, title in ((table["records"] + table["summary"], table["title"]), (lines, lines[0]["title"])):
        first = rows[0]["annotations"]
        assert {name: {key: first[name][key] for key in keys} for name, keys in FIRST_ROW.items()} == FIRST_ROW
        assert (rows[-1]["group"], title) == (["Adults"], "Trial results")


def test_the_readable_table(trial, tmp_path):
    kootable.write(trial, tmp_path / "o.txt")
    shown = (tmp_path / "o.txt").read_text("utf-8")
    for text in ("Trial results", "45 (37.5%)", "(0.8 – 1.9)", "(6/31)", "3 – 5", "2021-03 ", "5 $ millions", "<2 ± 1"):
        assert text in shown
    assert shown.splitlines()[-len(trial.summary) - 1] == "Adults"


def test_a_converted_range_is_shown_in_its_new_unit(cli):
    html = "<table><tr><th>Lot<th>Mass (kg)<tr><td>a<td>3–5<tr><td>b<td>7<tr><td>c<td>8</table>"
    assert "3000 – 5000" in cli("extract", "-", "--unit", "Mass (kg)=g", "--format", "table", stdin=html).stdout


def test_a_summary_row_keeps_its_group_where_no_record_has_one():
    (table,) = kootable.extract(PONDS)
    table.summary_groups = [("Spring",)]
    assert table.to_polars(summary=True)["group"].to_list() == [None, None, None, "Spring"]


@pytest.mark.parametrize(
    ("offset", "zone"), [("+05:30", "UTC"), ("-03:30", "UTC"), ("-13:00", "UTC"), ("-03:00", "-03:00")]
)
def test_polars_reads_our_parquet_whatever_the_offset(tmp_path, offset, zone):
    (table,) = kootable.extract(page({"At": "datetime"}, [[f"2026-01-02T03:04{offset}"]]))
    kootable.write(table, tmp_path / "o.parquet")
    assert polars.read_parquet(tmp_path / "o.parquet")["At"].to_list() == [*table["At"]]
    assert pyarrow.parquet.read_schema(tmp_path / "o.parquet").field("At").type.tz == zone


def test_xlsx_counts_a_cell_in_utf16_units(tmp_path):
    kootable.write(kootable.extract(page({"A": "string"}, [["🐟" * 16_383]])), tmp_path / "o.xlsx")
    assert sheet_rows(tmp_path / "o.xlsx")[1] == ["🐟" * 16_383]
    with pytest.raises(kootable.KootableError, match="40,000 characters in a cell"):
        kootable.write(kootable.extract(page({"A": "string"}, [["🐟" * 20_000]])), tmp_path / "o.xlsx")


def test_a_scale_too_large_for_sqlite_gets_one_line(cli, tmp_path):
    html = page({"N": "integer"}, [["1"]]).replace("<col ", f'<col data-scale="{10**20}" ')
    done = cli("extract", "-", "-o", "o.db", stdin=html)
    assert (done.returncode, done.stderr.count("\n"), [*tmp_path.iterdir()]) == (2, 1, [])
    assert "too large for an SQLite integer" in done.stderr


def test_python_callers_are_told_of_arguments_not_flags(tmp_path):
    html = PONDS.replace("Mill", '<a href="https://example.org/">=Mill</a>')
    remarks = " ".join(kootable.write(kootable.extract(html), tmp_path / "o.csv"))
    assert (
        all(name in remarks for name in ("summary=True", "links=True", "formula_guard=False")) and "--" not in remarks
    )
    wide = kootable.extract(page({f"C{x}": "string" for x in range(2001)}, [["x"] * 2001]))
    with pytest.raises(kootable.KootableError, match=r"kootable\.long"):
        kootable.write(wide, tmp_path / "o.db")
