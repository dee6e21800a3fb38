"""The text, JSON, SARIF, GitHub and JUnit reports."""

import json
import re
from collections import Counter
from xml.etree import ElementTree

import jsonschema
import kootable
import pytest


def numbers(*values):
    rows = "".join(f"<tr><td>{value}</td></tr>\n" for value in values)
    return f'<table><col class="datatype-integer">\n<thead><tr><th>N</th></tr></thead>\n{rows}</table>\n'


MISMATCH = ("--select", "value-mismatch")
AWKWARD = "&lt;/x&gt;\x1b[2J%0A{0}[a](b)\uffff\"'"


@pytest.fixture
def prices(project, tmp_path):
    (tmp_path / "prices.html").write_bytes((project / "examples/old-prices.html").read_bytes())
    return kootable.lint(tmp_path / "prices.html")


def test_text_points_at_the_tag_and_says_what_to_write(cli, prices):
    head, source, pointer, *_ = cli("lint", "prices.html", "--select", "unknown-datatype").stdout.splitlines()
    assert head.startswith("prices.html:18:32: error: ") and head.endswith("[unknown-datatype]")
    assert "datatype-integer" in head and "--fix" in pointer
    assert source[pointer.index("^") : pointer.rindex("^") + 1] == '<col class="datatype-interger">'


def test_the_pointer_allows_for_wide_letters_and_tabs(cli):
    page = numbers(1, 2).replace("<tr><td>2", "\t<tr>\t<!--가나--><td>x")
    _, source, pointer, *_ = cli("lint", "-", *MISMATCH, stdin=page).stdout.splitlines()
    assert "\t" not in source and pointer.index("^") == source.index("<td>") + 2


def test_a_minified_page_shows_a_window(cli):
    page = numbers(*range(2000), "many", *range(2000)).replace("\n", "")
    _, source, pointer, *_ = cli("lint", "-", *MISMATCH, stdin=page).stdout.splitlines()
    assert len(source) <= 120 and source[pointer.index("^") :].startswith("<td>many")


def test_folding_is_by_table_and_counts_everything(cli):
    page = numbers(*(f"no {n}" for n in range(50))) + numbers("x", "y")
    folded = cli("lint", "-", *MISMATCH, stdin=page).stdout
    assert folded.count("[value-mismatch]") == 3 + 2
    assert "and 47 more value-mismatch in this table, on lines 6, 7, 8, ..., 52" in folded
    assert cli("lint", "-", *MISMATCH, "--unfold", stdin=page).stdout.count("[value-mismatch]") == 52
    counts = cli("lint", "-", *MISMATCH, "--statistics", stdin=page).stdout
    assert counts == "52  error    value-mismatch\n\n52 errors in 1 page.\n" and folded.endswith(counts)


def test_the_count_by_rule(cli, prices):
    rows = re.findall(r"^ *(\d+)  (?:error|warning) +([a-z-]+)", cli("lint", "prices.html").stdout, re.M)
    assert {rule: int(count) for count, rule in rows} == Counter(finding.rule for finding in prices)


def test_json_fits_its_schema(cli, prices, project):
    schema = json.loads((project / "spec/lint.schema.json").read_text())
    report = cli("lint", "prices.html", "-", "prices.html", "--format", "json").json
    jsonschema.validate(report, schema)
    assert len(report["findings"]) == 2 * len(prices)
    assert cli("lint", "-", "--format", "json").json == {"findings": []}


def test_sarif(cli, prices, tmp_path):
    page = (tmp_path / "prices.html").rename(tmp_path / "é 1.html")
    report = cli("lint", page, "--format", "sarif").json
    [run] = report["runs"]
    assert report["version"] == "2.1.0" and run["invocations"] == [{"executionSuccessful": True}]
    for result, finding in zip(run["results"], prices, strict=True):
        assert run["tool"]["driver"]["rules"][result["ruleIndex"]]["id"] == result["ruleId"] == finding.rule
        assert (result["level"], result["message"]["text"]) == (finding.severity, finding.message)
        assert result["locations"][0]["physicalLocation"] == {
            "artifactLocation": {"uri": "%C3%A9%201.html"},
            "region": {
                "startLine": finding.line,
                "startColumn": finding.column,
                "endLine": finding.end_line,
                "endColumn": finding.end_column,
            },
        }
    [failed] = cli("lint", "missing.html", "--format", "sarif").json["runs"]
    assert (failed["results"], failed["invocations"]) == ([], [{"executionSuccessful": False}])


def test_github(cli, prices):
    report = cli("lint", "prices.html", "--format", "github").stdout
    commands = re.findall(r"^::(\w+) file=prices.html,line=(\d+),col=(\d+),title=([a-z-]+)::.+$", report, re.M)
    assert commands == [(found.severity, str(found.line), str(found.column), found.rule) for found in prices]


def test_junit(cli, prices):
    root = ElementTree.fromstring(cli("lint", "prices.html", "-", "missing.html", "--format", "junit").stdout)
    assert [failure.get("message") for failure in root.iter("failure")] == [
        finding.message for finding in prices if finding.severity == "error"
    ]
    assert (root.get("tests"), root.get("errors")) == (str(len(prices) + 2), "1")
    for suite in (root, *root):
        for attribute, tag in (("tests", "testcase"), ("failures", "failure"), ("errors", "error")):
            assert int(suite.get(attribute)) == len(list(suite.iter(tag)))


def test_page_text_and_file_names_stay_text(cli, tmp_path):
    name = 'a,b:<"\n::error::c.html'
    (tmp_path / name).write_text(numbers(AWKWARD))
    text, github, junit, sarif, listed = (
        cli("lint", name, *MISMATCH, "--format", form).stdout for form in ("text", "github", "junit", "sarif", "json")
    )
    assert "[2J" in text and "\x1b" not in text + github + junit and "\n::" not in github + text
    assert github.startswith('::error file=a%2Cb%3A<"%0A%3A%3Aerror%3A%3Ac.html,line=3,') and "%250A" in github
    assert "</x>" in ElementTree.fromstring(junit).find(".//failure").text
    assert "{{0}}[a] (b)" in json.loads(sarif)["runs"][0]["results"][0]["message"]["text"]
    assert json.loads(listed)["findings"][0]["file"] == name
