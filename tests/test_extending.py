"""A datatype is one class and a language is one file: nothing else has to change for either."""

import json
import os
import sqlite3
import subprocess
import sys
import zipfile

import openpyxl
import pyarrow.feather
import pyarrow.parquet
import pytest
from kootable.formats.writers import FORMATS

COLOUR = """
from typing import NamedTuple

from .base import Datatype


class Rgb(NamedTuple):
    code: int


class Colour(Datatype):
    name = "colour"
    example = "rgb:ff8000"
    value_classes = (Rgb,)

    def parse(self, text):
        if not text.lower().startswith("rgb:"):
            raise ValueError(text)
        return Rgb(int(text[4:], 16))

    def printed(self, value, decimal_mark="."):
        return f"rgb:{value.code:06x}"
"""
LANGUAGE = """
[totals]
total = ["zomma"]

[missing]
signs = ["nixo"]

[scales]
words.1000000 = ["grandi"]
"""
PAGE = """<!DOCTYPE html><html lang="qaa"><title>Paints</title>
<table><caption>Paints</caption><thead><tr><th>Paint<th>Shade<th>Sold (grandi EUR)<tbody>
<tr><th>Rust<td>RGB:B7410E<sup>1</sup><td>12
<tr><th>Moss<td>rgb:8A9A5B<td>30
<tr><th>Clear<td>nixo<td>5
<tr><th>Zomma<td><td>47
</table><p><sup>1</sup> When dry."""
SHADES = ["rgb:b7410e", "rgb:8a9a5b", None]


@pytest.fixture(scope="module")
def extended(checkout_copy, tmp_path_factory):
    """Runs a copy of kootable that has the two new files."""
    folder = tmp_path_factory.mktemp("extended")
    package = checkout_copy(folder / "kootable")
    (package / "convention/datatypes/colours.py").write_text(COLOUR)
    with (package / "convention/datatypes/registry.py").open("a") as registry:
        registry.write("from . import colours\n")
    (package / "spec/languages/qaa.toml").write_text(LANGUAGE)
    (folder / "paints.html").write_text(PAGE)

    def run(*words, status=0):
        argv = [sys.executable, "-m", "kootable", *words]
        environment = {**os.environ, "PYTHONPATH": str(folder)}
        done = subprocess.run(argv, cwd=folder, env=environment, capture_output=True, text=True)
        assert done.returncode == status, done.stderr
        return done.stdout

    run.folder = folder
    return run


def assert_is_the_paints(output):
    table = json.loads(output)["tables"][0]
    _, shade, sold = table["columns"]
    assert (shade["type"], sold["unit"], sold["scale"]) == ("colour", "EUR", 10**6)
    assert [record["values"]["Shade"] for record in table["records"]] == SHADES
    assert table["records"][0]["annotations"]["Shade"]["notes"] == ["When dry."]
    assert [row["values"][sold["name"]] for row in table["summary"]] == [47]


@pytest.mark.parametrize("verb", ["extract", "mine"])
def test_tables_are_read_with_them(extended, verb):
    assert_is_the_paints(extended(verb, "paints.html", "--format", "json"))


def test_find_reads_the_type(extended):
    (extended.folder / "model.toml").write_text('[paint]\n[paint.shade]\nlabels = ["Shade"]\ntype = "colour"\n')
    (extended.folder / "one.html").write_text("<p>Shade: RGB:B7410E</p>")
    table = json.loads(extended("find", "model.toml", "one.html", "--format", "json"))["tables"][0]
    assert SHADES[0] in table["records"][0]["values"].values()


def test_a_schema_holds_the_type(extended):
    extended("schema", "paints.html", "-o", "schema.json")
    assert_is_the_paints(extended("extract", "paints.html", "--schema", "schema.json", "--format", "json"))


@pytest.mark.parametrize("data", ["paints.json", "paints.csv"])
def test_generate_writes_what_lint_accepts_and_extract_reads_back(extended, data):
    extended("extract", "paints.html", "-o", data, "--summary")
    notes = ["--note", "legend=1 When dry."] if data.endswith("csv") else []
    extended("generate", data, "--caption", "Paints", *notes, "-o", "again.html")
    extended("lint", "again.html")
    assert 'class="datatype-colour"' in (extended.folder / "again.html").read_text()
    assert_is_the_paints(extended("extract", "again.html", "--format", "json"))


def test_the_fixer_declares_the_type_and_lint_checks_it(extended):
    page = extended.folder / "fixed.html"
    page.write_text(PAGE)
    extended("lint", "--fix", "--unsafe-fixes", "fixed.html")
    assert "datatype-colour" in page.read_text()
    page.write_text(page.read_text().replace("rgb:8A9A5B", "green"))
    assert "'green' is not a colour such as rgb:ff8000" in extended("lint", "fixed.html", status=1)


def contents(file, format):
    if format in ("parquet", "arrow"):
        return str((pyarrow.parquet if format == "parquet" else pyarrow.feather).read_table(file).to_pydict())
    if format == "xlsx":
        return str(list(openpyxl.load_workbook(file).worksheets[0].values))
    if format == "sqlite":
        return "".join(sqlite3.connect(file).iterdump())
    if format == "datapackage":
        archive = zipfile.ZipFile(file)
        return "".join(archive.read(name).decode() for name in archive.namelist())
    return file.read_text()


@pytest.mark.parametrize("format", FORMATS)
def test_every_format_stores_the_values(extended, format):
    name = "out" + FORMATS[format][1][-1]
    extended("extract", "paints.html", "--format", format, "-o", name)
    stored = contents(extended.folder / name, format)
    assert SHADES[0] in stored and SHADES[1] in stored
