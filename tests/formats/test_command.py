"""Choosing a format and a place, and what stderr says."""

import io
import subprocess
import sys

import pyarrow.parquet
import pytest
from ponds import PONDS, page

OTHER = page({"Bird": "stub", "Count": "integer"}, [["Rook", "4"]], caption="Birds")


@pytest.fixture
def two(tmp_path):
    (tmp_path / "two.html").write_text(PONDS + OTHER, encoding="utf-8")
    return "two.html"


@pytest.mark.parametrize("options", [["--format", "csv"], ["-o", "out.parquet"], ["-o", "out.tsv", "--merge"]])
def test_several_tables_for_one_file_are_listed(cli, two, tmp_path, options):
    done = cli("extract", two, *options)
    assert (done.returncode, done.stdout, len([*tmp_path.iterdir()])) == (2, "", 1)
    assert all(
        text in done.stderr for text in ("table 0", "Ponds", "table 1", "Birds", "--table", "--merge", "FOLDER/")
    )


@pytest.mark.parametrize(("options", "ending"), [([], "csv"), (["--format", "xlsx"], "xlsx")])
def test_a_folder_gets_a_file_each(cli, two, tmp_path, options, ending):
    done = cli("extract", two, "-o", "new/out/", *options)
    assert sorted(path.name for path in (tmp_path / "new/out").iterdir()) == [f"two-0.{ending}", f"two-1.{ending}"]
    assert "2 files written" in done.stderr


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["-o", "out.dat"], "the name gives no format; add --format"),
        (["-o", "nowhere/out.csv"], "there is no folder nowhere"),
        (["--format", "sqlite"], "add -o out.sqlite"),
        (["--format", "datapackage"], "add -o out/"),
        (["--format", "yaml"], "invalid choice"),
        (["--format", "json", "-o", "two.html"], "this is a page being read"),
        (["--format", "json", "-o", "two.html/"], "two.html"),
        (["--type", "Cuont=float"], "no table has a column named 'Cuont'"),
        (["--type", "Cuont=float", "-o", "out/"], "no table has a column named 'Cuont'"),
    ],
)
def test_a_slip_gets_one_line_and_writes_nothing(cli, two, tmp_path, options, message):
    done = cli("extract", two, *options)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert message in done.stderr
    assert [path.read_text("utf-8") for path in tmp_path.iterdir()] == [PONDS + OTHER]


def test_a_column_named_in_an_option_may_be_on_a_late_page(cli, tmp_path):
    for number in range(120):
        (tmp_path / f"{number:03}.html").write_text(OTHER if number < 110 else PONDS, encoding="utf-8")
    done = cli("extract", ".", "--unit", "Lead=g")
    assert (done.returncode, len(done.json["tables"])) == (0, 120)
    assert cli("extract", ".", "--unit", "Laed=g", "-o", "out.json").returncode == 2
    assert not (tmp_path / "out.json").exists()


def test_parquet_goes_down_a_pipe(project):
    argv = [sys.executable, "-m", "kootable", "extract", "-", "--format", "parquet"]
    piped = subprocess.run(argv, input=PONDS.encode(), capture_output=True).stdout
    assert pyarrow.parquet.read_table(io.BytesIO(piped)).num_rows == 3


def test_a_closed_pipe_ends_quietly(tmp_path):
    (tmp_path / "p.html").write_text(page({"N": "integer"}, [["1"]] * 20_000))
    argv = [sys.executable, "-m", "kootable", "extract", "p.html", "p.html", "--format", "jsonl"]
    with subprocess.Popen(argv, cwd=tmp_path, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as child:
        child.stdout.readline()
        child.stdout.close()
        assert (child.stderr.read(), child.wait()) == (b"", 141)


def test_problems_are_folded(cli, tmp_path):
    bad = page({"N": "integer"}, [[f"x{number}"] for number in range(500)])
    done = cli("extract", "-", stdin=bad)
    assert (done.returncode, len(done.json["tables"][0]["problems"]), done.stderr.count("\n")) == (1, 500, 4)
    assert "and 497 more" in done.stderr
    done = cli("extract", "-", stdin=bad * 20)
    assert done.stderr.count("\n") == 31
    assert f"{10_000 - 7 * 500 - 2:,} more errors not shown" in done.stderr


def test_explain_goes_to_stderr_with_the_overrides(cli):
    source = "<table><tr><th>Town<th>Rain (mm)<tr><td>Aue<td>3,8<tr><td>Ulm<td>12,25</table>"
    done = cli("extract", "-", "--explain", stdin=source)
    assert done.stdout == cli("extract", "-", stdin=source).stdout
    expected = (
        "--header-rows",
        "column 'Rain (mm)': float in mm",
        "decimal mark",
        "--type 'Rain (mm)=TYPE'",
        "--locale",
    )
    assert all(text in done.stderr for text in expected), done.stderr


@pytest.mark.parametrize(
    ("format", "unwanted"),
    [("json", ["csv", "rich", "sqlite3", "shutil", "kootable.formats.flat"]), ("parquet", ["pandas", "rich"])],
)
def test_a_format_loads_only_what_it_needs(cli, format, unwanted):
    done = cli("extract", "-", "--format", format, stdin=OTHER, env={"PYTHONPROFILEIMPORTTIME": "1"})
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "kootable.formats.output" in loaded
    assert loaded.isdisjoint(unwanted)
