"""The options and settings for CI and editors: exit status, stdin, selectors, baselines and allowed fixes."""

import json
import re

import kootable
import pytest
from servers import Site, reply

TABLE = """<table>
<tr><th>Fruit</th><th align="right">Crates</th></tr>
<tr><td>Fig</td><td>2</td></tr>
<tr><td>Plum</td><td>7</td></tr>
</table>
"""
WARNING = ("--select", "obsolete-attribute")


@pytest.fixture
def page(tmp_path):
    (tmp_path / "page.html").write_text(TABLE)
    return tmp_path / "page.html"


def places(done):
    return [(each["file"], each["line"], each["rule"]) for each in done.json["findings"]]


@pytest.mark.parametrize(
    ("options", "status"),
    [
        (WARNING, 0),
        ((*WARNING, "--max-warnings", 1), 0),
        ((*WARNING, "--max-warnings", 0), 1),
        ((*WARNING, "--max-warnings", 0, "--quiet"), 1),
        ((*WARNING, "--max-warnings", 0, "--exit-zero"), 0),
        (("--max-warnings", 99), 1),
        (("--exit-zero",), 0),
        (("--exit-zero", "--diff"), 0),
        (("--exit-zero", "absent.html"), 2),
        (("--max-warnings", -1), 2),
        (("--stdin-filename", "a.html"), 2),
        (("--ignore-tables", "nav >> ["), 2),
    ],
)
def test_exit_status(cli, page, options, status):
    assert cli("lint", page, *options).returncode == status


def test_quiet_reports_errors_only(cli, page):
    assert cli("lint", page, *WARNING, "--quiet").stdout == ""
    report = cli("lint", page, "--quiet").stdout
    assert "missing-caption" in report and "warning" not in report
    assert {each["severity"] for each in cli("lint", page, "--quiet", "--format", "json").json["findings"]} == {"error"}


def test_concise_has_a_line_for_each_finding(cli, page):
    assert cli("lint", page, "--format", "concise").stdout.splitlines() == [*map(repr, kootable.lint(page))]


@pytest.mark.parametrize(
    ("html", "rule", "marked"),
    [
        (
            '<table title="a > b"\n  width="5"><tr><td>x</table>',
            "obsolete-attribute",
            '<table title="a > b"\n  width="5">',
        ),
        (
            "<table><col class=datatype-integer><tr><th>é😀<tr><td>no <b>1</b></td></table>",
            "value-mismatch",
            "<td>no <b>1</b></td>",
        ),
        ("<table><col class=datatype-integer><tr><th>N<tr><td>lots \n<tr><td>1</table>", "value-mismatch", "<td>lots"),
        ("<p><!-- kootable-ignore --> text", "unused-ignore", "<!-- kootable-ignore -->"),
    ],
)
def test_a_finding_has_a_range(html, rule, marked):
    [found] = kootable.lint(html, select=rule)
    starts = [0, *(match.end() for match in re.finditer("\n", html))]
    assert html[starts[found.line - 1] + found.column - 1 : starts[found.end_line - 1] + found.end_column - 1] == marked


def test_stdin_is_treated_as_the_named_file_which_stays_as_it_is(cli, tmp_path):
    (tmp_path / "site").mkdir()
    (tmp_path / "site/kootable.toml").write_text('select = ["missing-scope"]\nexclude = ["old.html"]')
    (tmp_path / "site/a.html").write_text("saved")
    lint = ("lint", "--stdin-filename", "site/a.html")
    assert places(cli(*lint, "-", "--format", "json", stdin=TABLE)) == [("site/a.html", 2, "missing-scope")] * 2
    assert cli(*lint, "--fix", stdin=TABLE).stdout == kootable.fix(TABLE, select="missing-scope")
    assert cli(*lint, "--fix", stdin="").stdout == "" and (tmp_path / "site/a.html").read_text() == "saved"
    excluded = cli("lint", "--stdin-filename", "site/old.html", "--fix", stdin=TABLE)
    assert (excluded.returncode, excluded.stdout) == (0, TABLE)


def test_a_named_stdin_is_fixed_with_the_files_style_sheets(cli, tmp_path):
    (tmp_path / "site.css").write_text("td { color: navy }")
    html = f'<link rel="stylesheet" href="site.css">{TABLE}'
    (tmp_path / "a.html").write_text(html)
    piped = cli("lint", "--stdin-filename", "a.html", "--fix", stdin=html).stdout
    assert (tmp_path / "a.html").read_text() == html
    cli("lint", "a.html", "--fix")
    assert "<thead>" in piped and piped == (tmp_path / "a.html").read_text()


def test_the_configuration_names_the_baseline(cli, page, tmp_path):
    (tmp_path / "kootable.toml").write_text('baseline = "known.json"')
    refused = cli("lint", page, "--format", "json")
    assert (refused.returncode, refused.stdout) == (2, "") and "--write-baseline" in refused.stderr
    cli("lint", page, "--write-baseline", "known.json")
    assert cli("lint", page, cwd=tmp_path.parent).returncode == 0
    assert cli("lint", "--stdin-filename", "page.html", stdin=TABLE).returncode == 0
    assert kootable.lint(page, config=tmp_path / "kootable.toml") == []
    assert cli("lint", page, "--no-baseline").returncode == 1


def test_tables_are_ignored_by_selector(cli, page, tmp_path):
    page.write_text(f"<nav>{TABLE}</nav>{TABLE.replace('<table', '<table class=old')}{TABLE}")
    options = ("--select", "missing-caption,missing-tfoot", "--format", "json")
    assert {line for _, line, _ in places(cli("lint", page, *options, "--ignore-tables", "nav, .old"))} == {11}
    assert {each.line for each in kootable.lint(page, select="missing-caption", ignore_tables="nav table")} == {6, 11}
    (tmp_path / "kootable.toml").write_text('ignore-tables = ["nav"]\n[per-table-ignores]\n".old" = ["missing-tfoot"]')
    left = [(6, "missing-caption"), (11, "missing-caption"), (11, "missing-tfoot")]
    assert [place[1:] for place in places(cli("lint", page, *options))] == left
    assert "Ignored tables have" in cli("lint", page, "--fix").stdout
    assert page.read_text().startswith(f"<nav>{TABLE}</nav>") and "scope=" in page.read_text()


def test_the_configuration_allows_chosen_unsafe_fixes(cli, page, tmp_path):
    page.write_text(f"<h2>Fruit in stock</h2>{TABLE}")
    (tmp_path / "kootable.toml").write_text('allow-unsafe-fixes = ["missing-datatype"]')
    fixes = {each["rule"]: each["fix"] for each in cli("lint", page, "--format", "json").json["findings"]}
    assert (fixes["missing-datatype"], fixes["missing-caption"]) == ("safe", "unsafe")
    cli("lint", page, "--fix")
    assert "datatype-integer" in page.read_text() and "<caption" not in page.read_text()


def test_sarif_stays_within_what_github_takes(cli):
    cells = '<tr><td align="left">1' * 25_010
    page = f"<table><col class=datatype-integer><thead><tr><th>N<tbody>{cells}<tr><td>lots</table>"
    options = ("-", "--select", "obsolete-attribute,value-mismatch", "--format", "sarif")
    done = cli("lint", *options, stdin=page)
    [run] = done.json["runs"]
    assert len(run["results"]) == 25_000 and run["results"][0]["level"] == "error"
    assert "25,000 of 25,011" in done.stderr and "25,000 of 25,011" in json.dumps(run["invocations"])
    assert len(cli("lint", *options, "--unfold", stdin=page).json["runs"][0]["results"]) == 25_011


def test_sarif_gives_a_page_from_the_web_a_relative_location(cli):
    with Site({"/a/b": reply(TABLE)}) as site:
        url = site.url("/a/b")
        [result] = cli("lint", url, *WARNING, "--format", "sarif").json["runs"][0]["results"]
    artifact = result["locations"][0]["physicalLocation"]["artifactLocation"]
    assert re.fullmatch(r"127\.0\.0\.1%3A\d+/a/b", artifact["uri"]) and artifact["description"]["text"] == url
