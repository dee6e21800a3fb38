"""A configuration that version 0.1.0 read, with the findings and the baseline that it wrote for the site beside it."""

import json
import shutil
from pathlib import Path

import jsonschema
import pytest

LINT = ("lint", "site", "--format", "json")
KNOWN = ("--baseline", "baseline.json")


@pytest.fixture(autouse=True)
def site(tmp_path):
    shutil.copytree(Path(__file__).parent / "lint", tmp_path, dirs_exist_ok=True)
    return tmp_path / "site"


def places(report):
    return {(each["file"], each["line"], each["column"], each["rule"], each["severity"]) for each in report["findings"]}


def test_the_configuration_gives_the_same_findings(cli, tmp_path):
    assert places(cli(*LINT).json) == places(json.loads((tmp_path / "findings.json").read_text("utf-8")))


def test_the_baseline_hides_them_though_some_cells_now_read_otherwise(cli):
    done = cli("lint", "site", *KNOWN)
    assert done.returncode == 0 and done.stdout.startswith("No new findings") and "no longer there" not in done.stdout


def test_a_new_fault_shows_even_where_an_old_one_was_mended(cli, site):
    page = site / "ferries.html"
    page.write_text(page.read_text("utf-8").replace("4l2", "412").replace("655", "6S5"), "utf-8")
    assert places(cli(*LINT, *KNOWN).json) == {("site/ferries.html", 15, 34, "value-mismatch", "error")}


def test_writing_it_for_one_page_keeps_the_others_hidden(cli, tmp_path, project):
    cli("lint", "site/ferries.html", "--write-baseline", "baseline.json")
    assert cli(*LINT, *KNOWN).json == {"findings": []}
    schema = json.loads((project / "spec/baseline.schema.json").read_text())
    jsonschema.validate(json.loads((tmp_path / "baseline.json").read_text()), schema)
