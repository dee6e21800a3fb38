"""A first run: missing parts in one block, a template's faults folded, and a large site in brief."""

import re

import pytest

BAR = '<nav><table width="100%"><tr><td><a href="a.html">Previous</a></td></tr></table></nav>\n'


def prices(first="Fruit", value="12"):
    return (
        f"<table>\n<tr><th>{first}</th><th>Crates</th><th>Weight (kg)</th></tr>\n"
        f"<tr><td>Apple</td><td>{value}</td><td>40.5</td></tr>\n<tr><td>Pear</td><td>7</td><td>22.0</td></tr>\n</table>\n"
    )


def markup(report):
    return "\n".join(re.findall(r"^ +\+ (.*)", report, re.M))


@pytest.fixture
def site(tmp_path):
    def write(pages):
        for number, html in enumerate(pages):
            (tmp_path / f"{number:03}.html").write_text(html)

    return write


def test_missing_parts_are_one_block_with_the_markup_to_write(cli):
    report = cli("lint", "-", stdin=prices()).stdout
    assert report.count("error:") == 1 and report.startswith("-:1:1: error: this table lacks")
    for rule in re.findall(r"^ *\d+  (?:error|warning) +([a-z-]+)", report, re.M):
        assert f"[{rule}]" in report
    cols = '<col class="datatype-stub"><col class="datatype-integer"><col class="datatype-kg">'
    assert f"<caption>…</caption>\n<colgroup>{cols}</colgroup>\n<thead>" in markup(report)
    plain = markup(cli("lint", "-", "--profile", "html", stdin=prices().replace("th>", "td>")).stdout)
    assert '<th scope="col">Fruit</th>' in plain and "class=" not in plain


def test_a_key_value_table_is_shown_its_row_declarations(cli):
    page = "<table><tr><th>Mass<td>12 kg<tr><th>Made<td>2020-01-02<tr><th>Name<td>Ark</table>"
    shown = markup(cli("lint", "-", stdin=page).stdout)
    assert '<tr class="datatype-date"><th scope="row" class="stub">Made</th>' in shown and "<col" not in shown


def test_markdown_is_shown_no_html(cli):
    report = cli("lint", "--stdin-filename", "a.md", stdin="| Fruit | Crates |\n|---|---|\n| Apple | 12 |\n").stdout
    assert "[missing-datatype]" in report and "| Fruit | Crates |" in report and not markup(report)


def test_what_a_template_repeats_is_shown_once(cli, site):
    site([BAR + prices(f"Fruit {number}") for number in range(4)])
    report = cli("lint", ".").stdout
    assert (
        report.count("[obsolete-attribute]") == 1 and "the same on 3 more pages: 001.html:1, 002.html:1, ..." in report
    )
    assert report.count("datatype-kg") == 4
    assert cli("lint", "000.html", "001.html").stdout.count("[obsolete-attribute]") == 2


def test_a_large_run_leads_with_counts_and_shows_every_rule(cli, site):
    pages = [BAR + prices(f"Fruit {number}") for number in range(60)]
    pages[41] += prices("Nuts") * 3
    pages[59] += prices("Seeds").replace("<td>7", '<td headers="nowhere">7')
    site(pages)
    report, counts = cli("lint", ".").stdout, cli("lint", ".", "--statistics").stdout
    table, _, verdict = counts.partition("\n\n")
    assert report.count("\n") < 300 and report.split("\n\n")[1] == table and report.endswith(verdict)
    assert re.search(r"Worst pages\n.* 041\.html\n.* 059\.html\n", report) and "datatype-kg" in report
    rules = re.findall(r"(?:error|warning) +([a-z-]+)", table)
    assert "broken-headers-reference" in rules and all(f"[{rule}]" in report for rule in rules)
    total = len(cli("lint", ".", "--format", "json").json["findings"])
    assert len(re.findall(r"^\d+\.html:", cli("lint", ".", "--unfold").stdout, re.M)) == total
    assert cli("lint", ".", "--jobs", "2").stdout == report


def test_one_page_is_always_listed_whole(cli):
    report = cli("lint", "-", stdin="".join(prices(f"Fruit {number}") for number in range(40))).stdout
    assert report.count("this table lacks") == 40
