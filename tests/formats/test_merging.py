"""`--merge` writes the same whether a table fits in one batch or not, and never mixes measures."""

import sqlite3
import subprocess
import sys
from contextlib import closing, redirect_stderr
from fractions import Fraction
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import kootable
import pyarrow.feather
import pyarrow.parquet
import pytest
from hypothesis import given
from hypothesis import strategies as st
from kootable.cli.main import main
from kootable.formats import merging
from ponds import page


def ordinary(header, *cells, before=""):
    rows = "".join(f"<tr><td>{'abcdefgh'[y]}<td>{cell}" for y, cell in enumerate(cells))
    return f'<html lang="en-US">{before}<table><tr><th>Lot<th>{header}{rows}</table>'


def declared(datatype, *cells, **options):
    return page({"Lot": "stub", "Mass": datatype}, [["a", cell] for cell in cells], **options)


PAGES = [
    ordinary("Mass (kg)", "1", "2"),
    ordinary("Mass (g)", "&lt;250 ± 5", "3–5", "4", "5", before="<h2>Small</h2>"),
    ordinary("Mass (kg millions)", "1.5", "45 (37.5%)"),
    ordinary("Mass", "$5 million", "€4"),
    ordinary("Mass", "—", ""),
    ordinary("Mass", "=1+1", '<a href="https://example.org/">heavy</a>'),
    ordinary("Mass", "March 2021", "5 April 2021"),
    "<table><tr><th>Lot<th>Mass<tr><th colspan=2>Wet<tr><td>a<td>1<tr><td>b<td>2<tr><td>Subtotal<td>3"
    "<tr><th colspan=2>Dry<tr><td>c<td>4</table>",
    declared("integer", "1*", "2", foot=[["Mean", "1.5"]], note="* Wet."),
    declared("integer", "3*", "many", foot=[["Total", "unknown"]], note="* Dry."),
    declared("integer", str(2**53 + 1)),
    declared("integer", str(10**25)),
    declared("float", "0.12345678901234567891", "-2.5"),
    declared("float", "123456.5", "0.000001", "1.5e30"),
    declared("datetime", "2026-01-02T03:04+09:00"),
    declared("datetime", "2026-01-02T03:04+02:00"),
    declared("datetime", "2026-01-02T03:04+02:00", "2026-01-02T03:04"),
    declared("integer"),
]


def content(path):
    if path.suffix == ".db":
        with closing(sqlite3.connect(path)) as database:
            return [*database.iterdump()]
    if path.suffix in (".parquet", ".arrow"):
        found = (pyarrow.parquet if path.suffix == ".parquet" else pyarrow.feather).read_table(path)
        return found.schema.serialize().to_pybytes(), found.to_pylist()
    return path.read_bytes()


@given(
    st.lists(st.sampled_from(PAGES), min_size=2, max_size=6),
    st.sampled_from(["csv", "parquet", "arrow", "db", "jsonl", "json"]),
    st.sampled_from([[], ["--summary", "--links"]]),
)
def test_batches_change_nothing(pages, ending, options):
    with TemporaryDirectory() as folder:
        for number, html in enumerate(pages):
            Path(folder, f"{number}.html").write_text(html, encoding="utf-8")
        results = []
        for cells in (1, merging.BATCH_CELLS):
            path = Path(folder, f"{cells}.{ending}")
            with patch.object(merging, "BATCH_CELLS", cells), redirect_stderr(StringIO()) as said:
                status = main(["extract", folder, "--merge", "--jobs", "1", "-o", str(path), *options])
            results.append((status, sorted(said.getvalue().splitlines()), content(path)))
    assert results[0] == results[1]


# Each measure's dimension and size.
MEASURES = {
    "kg": ("mass", 1000),
    "g": ("mass", 1),
    "USD": ("USD", 1),
    "USD millions": ("USD", 10**6),
    "EUR": ("EUR", 1),
    "EUR thousands": ("EUR", 1000),
    "%": ("%", 1),
}


@given(
    st.lists(
        st.tuples(st.sampled_from([*MEASURES]), st.sampled_from(["header", "cells", "range"])), min_size=1, max_size=5
    )
)
def test_each_merged_number_keeps_its_meaning(drawn):
    """In a header, on each cell beside one in metres, or over a range."""
    tables = []
    for measure, place in drawn:
        unit, _, word = measure.partition(" ")
        stated = f'data-unit="{unit}" data-scale="{MEASURES[measure][1] if word else 1}"'
        html = declared("float", "2", "9")
        if place == "range":
            html = ordinary(f"Mass ({measure})", "2–3", "9", "9", "9")
        elif place == "cells":
            html = html.replace("<td>2", f"<td {stated}>2").replace("<td>9", '<td data-unit="m">9')
        else:
            html = html.replace('<col class="datatype-float"', f'<col class="datatype-float" {stated}')
        tables += kootable.extract(html)
    (merged,) = kootable.merge(tables)
    found = []
    for row in range(merged.height):
        for column in merged.columns:
            note = column.body.annotations.get(row)
            number = column.body.values[row] or (note and note.low)
            unit, scale = column.measure_of(column.body, row)
            if number and unit in MEASURES:
                found.append((MEASURES[unit][0], Fraction(number) * MEASURES[unit][1] * (scale or 1)))
    counts = {"header": (2, 9), "cells": (2,), "range": (2, 9, 9, 9)}
    assert found == [(MEASURES[m][0], number * MEASURES[m][1]) for m, place in drawn for number in counts[place]]


def test_values_in_their_own_units_stand_under_no_other_unit():
    tables = kootable.extract(ordinary("Mass (kg)", "1", "2") + ordinary("Mass", "$5 million", "€4"))
    rows = kootable.merge(tables)[0].to_polars().to_dicts()
    assert [(row["Mass"], row["Mass [unit]"]) for row in rows] == [(1, "kg"), (2, "kg"), (5, "$"), (4, "€")]


def test_titles_that_differ_become_a_column():
    tables = [kootable.extract(ordinary("N", "1", "2", before=f"<h2>{town}</h2>"))[0] for town in ("Aue", "Ulm")]
    assert [*kootable.merge(tables)[0]["title"]] == ["Aue", "Aue", "Ulm", "Ulm"]


class TestPagesThatMayBeReadTwoWays:
    @pytest.fixture(autouse=True)
    def _pages(self, tmp_path):
        html = ordinary("Sown<th>Mass", "{}<td>{}", "05/06/2025<td>3,125")
        (tmp_path / "plain.html").write_text(html.format("28/05/2025", "2,5"))
        (tmp_path / "unclear.html").write_text(html.format("01/06/2025", "2,500"))

    def test_a_schema_keeps_the_decimal_mark_and_the_day_order(self, cli):
        cli("schema", "plain.html", "-o", "s.json")
        done = cli("extract", "plain.html", "unclear.html", "--schema", "s.json", "--merge", "--format", "csv")
        assert done.stdout.splitlines()[2::2] == ["plain.html,b,2025-06-05,3.125", "unclear.html,b,2025-06-05,3.125"]
        assert (done.returncode, done.stderr) == (0, "")

    def test_without_one_merging_draws_a_problem(self, cli):
        done = cli("extract", "plain.html", "unclear.html", "--merge")
        problems = " ".join(problem["message"] for problem in done.json["tables"][0]["problems"])
        for said in (problems, done.stderr):
            assert "'Sown' is read with different orders of day and month in plain.html and unclear.html" in said
            assert "'Mass' is read with different decimal marks" in said


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_memory_does_not_grow_with_the_pages(tmp_path):
    columns = {f"N{x}": "float" for x in range(10)}
    (tmp_path / "p.html").write_text(page(columns, [[f"{y}.{x}" for x in range(10)] for y in range(1000)]))
    code = "import sys; from kootable.cli.main import main; main(sys.argv[1:]); print(open('/proc/self/status').read())"

    def peak(pages):
        argv = [sys.executable, "-c", code, "extract", *["p.html"] * pages, "--merge", "--jobs", "1", "-o", "o.csv"]
        status = subprocess.run(argv, cwd=tmp_path, capture_output=True, text=True).stdout
        assert (tmp_path / "o.csv").read_text().count("\n") == 1000 * pages + 1
        return int(status.partition("VmHWM:")[2].split()[0])

    assert peak(90) < 1.2 * peak(30)
