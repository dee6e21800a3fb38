"""Each format, read back by the library that its users would open it with."""

import csv
import io
import json
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import UTC, date, datetime, time, timedelta, timezone
from decimal import Decimal

import frictionless
import kootable
import openpyxl
import pandas
import polars
import pyarrow
import pyarrow.feather
import pyarrow.parquet
import pytest
from hypothesis import given
from hypothesis import strategies as st
from jsonschema import Draft202012Validator
from kootable import spec, write
from kootable.convention.model.table import Cells, Column, Table
from ponds import PONDS, page
from referencing import Registry, Resource

NAMES = ["Pond", "Newts", "Lead (mg)", "Lead (mg) [qualifier]", "Lead (mg) [uncertainty]", "Lead (mg) [marks]", "Seen"]
ROWS = [
    ["Mill", 1204, 4.5, None, None, "*", date(2026, 5, 1)],
    ["Quarry, old", None, 0.1, "<", None, None, None],
    ["Žabník", 7, 7.2, None, 0.3, None, date(2026, 5, 3)],
]
SEOUL = timezone(timedelta(hours=9))
# Each is a datatype, two cells, and the values that must come back.
AWKWARD = {
    "past 2^53": ("integer", ["9007199254740993", "1"], [2**53 + 1, 1]),
    "past int64": ("integer", [str(10**25 + 1), "-1"], [10**25 + 1, -1]),
    "past decimal128": ("integer", [str(10**50 + 1), "1"], [10**50 + 1, 1]),
    "past decimal256": ("integer", [str(10**90 + 1), "1"], [10**90 + 1, 1]),
    "past a float": ("float", ["0.12345678901234567891", "-2.5"], [Decimal("0.12345678901234567891"), Decimal("-2.5")]),
    "17 digits": ("float", ["0.30000000000000004", "2.5"], [Decimal("0.30000000000000004"), Decimal("2.5")]),
    "old dates": ("date", ["1492-10-12", "1900-02-28"], [date(1492, 10, 12), date(1900, 2, 28)]),
    "times": ("time", ["00:00", "23:59:59"], [time(0), time(23, 59, 59)]),
    "zoned times": ("time", ["09:30+09:00", "10:00Z"], [time(9, 30, tzinfo=SEOUL), time(10, tzinfo=UTC)]),
    "datetimes": (
        "datetime",
        ["2026-01-02 03:04:05.000006", "1600-01-01 00:00"],
        [datetime(2026, 1, 2, 3, 4, 5, 6), datetime(1600, 1, 1)],
    ),
    "one zone": (
        "datetime",
        ["2026-01-02T03:04+09:00", "2026-07-01T00:00+09:00"],
        [datetime(2026, 1, 2, 3, 4, tzinfo=SEOUL), datetime(2026, 7, 1, tzinfo=SEOUL)],
    ),
    "two zones": (
        "datetime",
        ["2026-01-02T03:04+09:00", "2026-07-01T00:00Z"],
        [datetime(2026, 1, 2, 3, 4, tzinfo=SEOUL), datetime(2026, 7, 1, tzinfo=UTC)],
    ),
    "a zone and none": (
        "datetime",
        ["2026-01-02T03:04+09:00", "2026-07-01T00:00"],
        [datetime(2026, 1, 2, 3, 4, tzinfo=SEOUL), datetime(2026, 7, 1)],
    ),
}


@pytest.fixture
def ponds(tmp_path):
    (tmp_path / "ponds.html").write_text(PONDS, encoding="utf-8")
    return "ponds.html"


def query(path, sql):
    with closing(sqlite3.connect(path)) as database:
        return [list(row) for row in database.execute(sql)]


def sheet_rows(path, position=0):
    return [list(row) for row in openpyxl.load_workbook(path).worksheets[position].values]


def validator(name):
    tables = Resource.from_contents(spec.load("tables.schema.json"))
    Draft202012Validator.check_schema(spec.load(name))
    return Draft202012Validator(spec.load(name), registry=tables @ Registry())


def test_json_keeps_printed_digits_and_fits_its_schema(cli, ponds):
    done = cli("extract", ponds)
    assert '"Lead": 4.50' in done.stdout
    assert (done.returncode, done.stderr) == (0, "")
    validator("tables.schema.json").validate(done.json)
    broken = done.json
    broken["tables"][0]["records"][0]["annotations"]["Lead"]["marks"] = "*"
    assert not validator("tables.schema.json").is_valid(broken)


@pytest.mark.parametrize("options", [[], ["--all"], ["--long"], ["--merge"], ["--merge", "--long"]])
def test_json_of_the_examples_fits_the_schemas(cli, project, options):
    validator("tables.schema.json").validate(cli("extract", project / "examples", *options).json)
    lines = cli("extract", project / "examples", "--format", "jsonl", "--summary", *options).stdout.splitlines()
    assert lines
    check = validator("records.schema.json")
    for line in lines:
        check.validate(json.loads(line))


@pytest.mark.parametrize("verb", [["mine"], ["find", "examples/computer.toml"]])
def test_json_of_the_other_verbs_fits_the_schema(cli, project, verb):
    found = cli(*verb, "examples", cwd=project).json
    assert found["tables"]
    validator("tables.schema.json").validate(found)


def test_json_lines(cli, ponds):
    done = cli("extract", ponds, "--format", "jsonl")
    frame = pandas.read_json(io.StringIO(done.stdout), lines=True)
    assert [values["Pond"] for values in frame["values"]] == [row[0] for row in ROWS]
    assert frame["units"][0] == {"Lead": "mg"}
    assert "1 summary row left out; --summary adds them" in done.stderr
    last = json.loads(cli("extract", ponds, "--format", "jsonl", "--summary").stdout.splitlines()[-1])
    assert (last["summary"], last["values"]["Newts"]) == (True, 605.5)


@pytest.mark.parametrize(("name", "separator"), [("out.csv", ","), ("OUT.TSV", "\t")])
def test_csv_and_tsv(cli, ponds, tmp_path, name, separator):
    done = cli("extract", ponds, "-o", name)
    frame = polars.read_csv(tmp_path / name, separator=separator, try_parse_dates=True)
    assert (frame.columns, [*map(list, frame.rows())]) == (NAMES, ROWS)
    assert pandas.read_csv(tmp_path / name, sep=separator, dtype=str)["Lead (mg)"][0] == "4.50"
    assert (done.returncode, done.stdout) == (0, "")
    assert "1 note left out" in done.stderr


@pytest.mark.parametrize(
    ("name", "read"), [("out.parquet", pyarrow.parquet.read_table), ("out.arrow", pyarrow.feather.read_table)]
)
def test_parquet_and_arrow(cli, ponds, tmp_path, name, read):
    cli("extract", ponds, "-o", name)
    table = read(tmp_path / name)
    assert table.column_names == [name.replace(" (mg)", "") for name in NAMES]
    assert [list(row.values()) for row in table.to_pylist()] == ROWS
    assert [*map(str, table.schema.types[:3])] == ["string", "int64", "double"]
    assert table.field("Lead").metadata[b"unit"] == table.field("Lead [uncertainty]").metadata[b"unit"] == b"mg"
    assert json.loads(table.schema.metadata[b"notes"]) == [{"kind": "legend", "mark": "*", "text": "After rain."}]


def test_xlsx(cli, ponds, tmp_path):
    cli("extract", ponds, "-o", "out.xlsx")
    book = openpyxl.load_workbook(tmp_path / "out.xlsx")
    assert book.sheetnames == ["Ponds", "Notes"]
    dated = [[*row[:-1], row[-1] and datetime.combine(row[-1], time())] for row in ROWS]
    assert sheet_rows(tmp_path / "out.xlsx") == [NAMES, *dated]
    assert ["Ponds", "legend", "*", "After rain."] in sheet_rows(tmp_path / "out.xlsx", 1)


def test_sqlite(cli, ponds, tmp_path):
    cli("extract", ponds, "-o", "out.db")
    path = tmp_path / "out.db"
    assert query(path, "SELECT * FROM ponds") == [[*row[:-1], row[-1] and str(row[-1])] for row in ROWS]
    assert [row[1] for row in query(path, "PRAGMA table_info(ponds)")] == NAMES
    assert query(path, 'SELECT typeof(Newts), typeof("Lead (mg)") FROM ponds')[0] == ["integer", "real"]
    assert query(path, "SELECT * FROM kootable_notes") == [["ponds", "legend", "*", "After rain."]]


@pytest.mark.parametrize(
    ("options", "made"),
    [
        (["-o", "out", "--format", "datapackage"], "out/datapackage.json"),
        (["-o", "out/datapackage.json"], "out/datapackage.json"),
        (["-o", "out.zip"], "out.zip"),
    ],
)
def test_data_package(cli, ponds, tmp_path, monkeypatch, options, made):
    odd = page({"=A": "string", "표": "integer"}, [["-x; 'y'", "1"], ["", "—"]], caption="표")
    (tmp_path / "표.html").write_text(odd + odd, encoding="utf-8")
    cli("extract", ponds, "표.html", *options)
    command = [sys.executable, "-m", "frictionless", "validate", "--json", made]
    report = json.loads(subprocess.run(command, cwd=tmp_path, capture_output=True).stdout)
    assert report["valid"], report
    assert [task["stats"]["rows"] for task in report["tasks"]] == [3, 2, 2]
    monkeypatch.chdir(tmp_path)
    resource = frictionless.Package(made).resources[0]
    exact = [[Decimal(str(value)) if isinstance(value, float) else value for value in row] for row in ROWS]
    assert [row.to_list() for row in resource.read_rows()] == exact
    assert resource.schema.get_field("Lead").custom["unit"] == "mg"


def test_data_frames():
    table = kootable.extract(PONDS)[0]
    frame = table.to_pandas()
    assert [*frame.columns] == NAMES
    assert [*map(str, frame.dtypes)][:3] == ["string", "Int64", "Float64"]
    assert frame["Newts"].tolist() == [1204, pandas.NA, 7]
    assert frame["Seen"].dt.day.tolist()[::2] == [1, 3]
    assert frame.attrs["units"]["Lead (mg)"] == "mg"
    assert [*map(list, table.to_polars().rows())] == ROWS
    assert [list(row.values()) for row in table.to_arrow().to_pylist()] == ROWS


def test_summary_rows_are_flagged_and_keep_their_text():
    frame = kootable.extract(PONDS)[0].to_polars(summary=True)
    assert frame["summary"].to_list() == [False, False, False, True]
    assert frame["Newts"].to_list() == [1204, None, 7, 605.5]
    assert frame.row(-1, named=True)["Lead (mg)"] is None
    assert frame.row(-1, named=True)["Lead (mg) [text]"] == "not tested"


@pytest.mark.parametrize(
    ("method", "blocked", "needs"),
    [
        ("to_pandas", "pyarrow polars", "pandas"),
        ("to_polars", "pyarrow pandas numpy", "polars"),
        ("to_arrow", "pandas polars", "arrow"),
    ],
)
def test_a_frame_needs_its_own_library_only(method, blocked, needs):
    def run(missing):
        code = f"""import sys
class Blocker:
    def find_spec(name, *_):
        if name in {missing.split()}: raise ModuleNotFoundError(name=name)
sys.meta_path.insert(0, Blocker); import kootable
try: print(len(kootable.extract({PONDS!r})[0].{method}()))
except kootable.KootableError as error: print(error)"""
        return subprocess.run([sys.executable, "-P", "-c", code], capture_output=True, text=True).stdout

    assert run(blocked) == "3\n"
    assert f"pip install '.[{needs}]'" in run("pyarrow pandas polars")


def back_from(format, table, folder):
    """The second column, as the format's usual reader gives it."""
    if format in ("pandas", "polars"):
        return getattr(table, f"to_{format}")()["V"].to_list()
    path = folder / f"out.{format}"
    write(table, path)
    if format == "zip":
        return [row["V"] for row in frictionless.Package(str(path)).resources[0].read_rows()]
    if format == "parquet":
        return pyarrow.parquet.read_table(path)["V"].to_pylist()
    if format == "json":
        records = json.loads(path.read_text("utf-8"), parse_float=Decimal)["tables"][0]["records"]
        return [record["values"]["V"] for record in records]
    if format == "db":
        return [value for (value,) in query(path, "SELECT V FROM t")]
    rows = sheet_rows(path) if format == "xlsx" else [*csv.reader(io.StringIO(path.read_text("utf-8")))]
    return [row[1] for row in rows[1:]]


def as_kind_of(expected, found):
    if isinstance(expected, int | Decimal):
        return Decimal(str(found))
    if isinstance(found, str):
        return type(expected).fromisoformat(found)
    return found.date() if type(expected) is date and isinstance(found, datetime) else found


@pytest.mark.parametrize("format", ["json", "csv", "parquet", "xlsx", "db", "zip", "pandas", "polars"])
@pytest.mark.parametrize("case", AWKWARD)
def test_no_digit_or_zone_is_lost(tmp_path, format, case):
    datatype, cells, expected = AWKWARD[case]
    table = kootable.extract(page({"K": "stub", "V": datatype}, [["a", cells[0]], ["b", cells[1]], ["c", ""]]))[0]
    *found, missing = back_from(format, table, tmp_path)
    assert [*map(as_kind_of, expected, found)] == expected
    assert pandas.isna(missing) or missing == ""


def test_a_column_written_as_text_is_named(tmp_path):
    table = kootable.extract(page({"Serial": "integer"}, [[str(10**90 + 1)]]))
    for name in ("out.xlsx", "out.db", "out.parquet"):
        assert "'Serial' written as text" in write(table, tmp_path / name)[0]


_ZONES = st.sampled_from([UTC, SEOUL, timezone(-timedelta(hours=3, minutes=30))])
_VALUES = {
    "integer": st.integers(-(10**70), 10**70) | st.integers(-(2**63), 2**63),
    "float": st.decimals(-(10**20), 10**20, places=3) | st.decimals(-99, 99, places=2),
    "string": st.text(min_size=1),
    "date": st.dates(),
    "time": st.times(),
    "datetime": st.datetimes(),
}


@given(st.sampled_from([*_VALUES]).flatmap(lambda kind: st.tuples(st.just(kind), st.lists(st.none() | _VALUES[kind]))))
def test_arrow_arrays_are_sound_and_exact(drawn):
    kind, values = drawn
    arrow = Table([Column(["V"], kind, Cells(values))]).to_arrow()
    arrow.validate(full=True)
    assert [Decimal(repr(v)) if isinstance(v, float) else v for v in arrow["V"].to_pylist()] == values


@given(st.lists(st.datetimes(datetime(1800, 1, 1), datetime(2900, 1, 1), timezones=_ZONES), min_size=1))
def test_instants_are_the_same_in_every_frame(values):
    table = Table([Column(["V"], "datetime", Cells(values))])
    assert table.to_arrow()["V"].to_pylist() == table.to_polars()["V"].to_list() == values
    assert table.to_pandas()["V"].tolist() == values


def flat(html, **options):
    return kootable.extract(html, **options)[0].to_polars().to_dicts()


def test_a_misfit_keeps_its_text():
    rows = flat(page({"N": "integer"}, [["1"], ["many"]]))
    assert rows == [{"N": 1, "N [text]": None}, {"N": None, "N [text]": "many"}]


def test_the_pages_names_outrank_ours():
    head = {"Dose": "float", "Dose [qualifier]": "string", "group": "string"}
    table = kootable.extract(page(head, [["&lt;0.1", "theirs", "g"]]))[0]
    table.groups = [("Birds", "Waders")]
    assert table.to_polars().to_dicts() == [
        {
            "group 2": "Birds / Waders",
            "Dose": 0.1,
            "Dose [qualifier] 2": "<",
            "Dose [qualifier]": "theirs",
            "group": "g",
        }
    ]


@pytest.mark.parametrize(
    ("header", "caption", "name"),
    [
        ("Mass (kg)", "T", "Mass (kg)"),
        ("Mass, kg", "T", "Mass, kg"),
        ("Sales", "Trade (in millions of USD)", "Sales (USD millions)"),
        ("Sales (USD)", "Trade (in millions of USD)", "Sales (USD millions)"),
        ("Sales ($ million)", "T", "Sales ($ million)"),
    ],
)
def test_names_gain_only_the_measure_that_they_lack(header, caption, name):
    html = f"<table><caption>{caption}</caption><tr><th>Firm<th>{header}<tr><td>Ash<td>1.5<tr><td>Elm<td>2.5</table>"
    assert [*flat(html)[0]] == ["Firm", name]


def test_a_converted_column_is_never_named_for_its_old_unit():
    html = page({"Mass (kg)": "kg"}, [["1.5"]], foot=[["1.5"]])
    table = kootable.extract(html, units={"Mass (kg)": "g"})[0]
    assert table.to_arrow().to_pylist() == [{"Mass (g)": 1500}]
    assert table.to_polars(summary=True).rows() == [(1500, None, False), (1.5, "kg", True)]


def test_a_nested_table_is_json_in_its_cell(cli):
    inner = page({"Dose": "mg"}, [["&lt;2"]], caption="Inner")
    done = cli("extract", "-", "--format", "csv", stdin=page({"Trial": "stub", "Arms": "table"}, [["A", inner]]))
    (row,) = csv.DictReader(io.StringIO(done.stdout))
    assert json.loads(row["Arms"]) == [{"Dose (mg)": 2, "Dose (mg) [qualifier]": "<"}]


def test_links_are_named_or_added(cli):
    html = page({"Site": "string"}, [['<a href="https://example.org/a">A</a>']])
    assert "1 link left out; --links" in cli("extract", "-", "--format", "csv", stdin=html).stderr
    assert (
        cli("extract", "-", "--format", "csv", "--links", stdin=html).stdout
        == "Site,Site [links]\nA,https://example.org/a\n"
    )


@pytest.mark.parametrize("name", ["o.txt", "o.json", "o.jsonl", "o.csv", "o.parquet", "o.xlsx", "o.db", "o.zip"])
def test_tables_without_rows_or_columns(tmp_path, name):
    (headers_only,) = kootable.extract(page({"A": "integer", "B": "date"}, []))
    for table in (headers_only, Table([])):
        write(table, tmp_path / name, summary=True)
        assert (tmp_path / name).exists()
    assert headers_only.to_pandas().shape == headers_only.to_polars().shape == (0, 2)


def test_the_sample_reads_without_a_problem():
    (table,) = kootable.extract(PONDS)
    assert (table.height, len(table.summary), table.problems) == (3, 1, [])
