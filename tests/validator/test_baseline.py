import json
import shutil

import jsonschema
import kootable
import pytest


def table(rows, head=("Fruit", "Crates"), datatype="integer"):
    body = "".join(f"  <tr><th>{label}</th><td>{value}</td></tr>\n" for label, value in rows.items())
    return (
        f'<table>\n <colgroup><col class="datatype-stub"><col class="datatype-{datatype}"></colgroup>\n'
        f" <thead><tr><th>{head[0]}</th><th>{head[1]}</th></tr></thead>\n <tbody>\n{body} </tbody>\n</table>\n"
    )


ROWS = {"Apple": "12", "Pear": "lots", "Plum": "3"}
FRUIT = table(ROWS)
NUTS = table({"Hazel": "some", "Pecan": "4"})
RECORDED = """{"kootable-baseline": 1, "pages": {
 "page.html": [
  {"headers": "61cafd93 baf88540", "labels": "66b89383 68efff54 cacf72ac",
   "findings": {"missing-caption": "9afd92e4", "value-mismatch": "43b1dc52"}}
 ]
}}
"""


@pytest.fixture
def new_after(cli, tmp_path):
    """The findings that are new when a recorded page is changed."""

    def run(before, after, **options):
        page = tmp_path / "page.html"
        page.write_text(before)
        assert cli("lint", page, "--write-baseline", "known.json").returncode == 0
        page.write_text(after)
        return kootable.lint(page, baseline=tmp_path / "known.json", **options)

    return run


@pytest.mark.parametrize(
    "after",
    [
        FRUIT + NUTS,
        "<h1>Stock</h1>\n\n" + NUTS + "<p>Between</p>\n" + FRUIT,
        (FRUIT + NUTS).replace("\n", "").replace("  ", ""),
        (FRUIT + NUTS).replace("\n", "\r\n\t").replace("<td>", "<td>\n"),
        table({"Plum": "99", "Pear": "lots", "Apple": "1"}) + NUTS,
        (FRUIT + NUTS).replace("<table>", '<table class="wide">').replace("<th>", '<th scope="col">', 2),
        NUTS,
    ],
    ids=["same", "moved", "minified", "reindented", "values-and-order", "partly-fixed", "one-removed"],
)
def test_old_findings_stay_hidden(new_after, after):
    assert kootable.lint(after) and new_after(FRUIT + NUTS, after) == []


@pytest.mark.parametrize("rows", [{"Fig": "5", **ROWS}, {**ROWS, "Fig": "5"}])
def test_a_new_row_shows_its_own_findings_only(new_after, rows):
    after = table(rows)
    lines = {after.splitlines()[finding.line - 1] for finding in new_after(FRUIT, after)}
    assert lines == {"  <tr><th>Fig</th><td>5</td></tr>"}


@pytest.mark.parametrize("change", [{"Pear": "few"}, {"Pear": "8", "Plum": "lots"}])
def test_a_new_fault_that_replaces_an_old_one_shows(new_after, change):
    assert [finding.rule for finding in new_after(FRUIT, table(ROWS | change))] == ["value-mismatch"]


def test_a_different_misspelling_shows(new_after):
    before, after = (table({"Apple": "1", "Pear": "2"}, datatype=name) for name in ("interger", "flaot"))
    assert [finding.rule for finding in new_after(before, after)] == ["unknown-datatype"]


@pytest.mark.parametrize("other", [NUTS, table(ROWS, head=("Tree", "Age"))], ids=["other-rows", "other-headers"])
def test_another_table_does_not_inherit_the_excuse(new_after, other):
    mended = FRUIT.replace("<table>", "<table><caption>Fruit</caption>")
    assert [finding.table for finding in new_after(FRUIT, mended + other, select="missing-caption")] == [1]


def test_a_copy_of_a_faulty_table_shows(new_after):
    assert len(new_after(FRUIT, FRUIT + FRUIT)) == len(kootable.lint(FRUIT))


def test_it_works_from_any_folder_and_checkout(cli, tmp_path, project):
    (tmp_path / "one/site").mkdir(parents=True)
    (tmp_path / "one/site/é.html").write_text(FRUIT + "<td>stray")
    cli("lint", tmp_path / "one/site", "--write-baseline", "one/known.json")
    written = (tmp_path / "one/known.json").read_text()
    jsonschema.validate(json.loads(written), json.loads((project / "spec/baseline.schema.json").read_text()))
    assert list(json.loads(written)["pages"]) == ["site/é.html"] and "Apple" not in written
    shutil.move(tmp_path / "one", tmp_path / "two")
    done = cli("lint", ".", "--baseline", "../known.json", cwd=tmp_path / "two/site")
    assert done.returncode == 0 and done.stdout.startswith("No new findings")


def test_writing_for_some_pages_keeps_the_others(cli, tmp_path):
    for name in "abcd":
        (tmp_path / f"{name}.html").write_text(FRUIT)
    cli("lint", ".", "--write-baseline", "known.json")
    (tmp_path / "c.html").unlink()
    (tmp_path / "d.html").write_text("<p>No table any more")
    assert "no longer there" in cli("lint", "d.html", "--baseline", "known.json").stdout
    cli("lint", "a.html", "d.html", "--write-baseline", "known.json")
    assert list(json.loads((tmp_path / "known.json").read_text())["pages"]) == ["a.html", "b.html"]


def test_fix_mends_only_new_findings(cli, tmp_path):
    page = tmp_path / "page.html"
    page.write_text(FRUIT)
    cli("lint", page, "--write-baseline", "known.json")
    page.write_text(FRUIT + NUTS)
    cli("lint", page, "--baseline", "known.json", "--fix")
    assert page.read_text() == FRUIT + kootable.fix(NUTS) != FRUIT + NUTS


@pytest.mark.parametrize("option", ["--baseline", "--write-baseline"])
@pytest.mark.parametrize(
    ("content", "words"),
    [
        ('{"kootable-baseline": 2, "pages": {}}', "has format 2"),
        ('{"kootable-baseline": 1, "pages": {\n<<<<<<< HEAD\n', "known.json:2:"),
        ('{"kootable-baseline": 1, "pages": {"a": [{"findings": 3}]}}', "not a kootable baseline"),
        ('{"kootable-baseline": 1, "pages": {"a": [{"headers": "?", "labels": "", "findings": {}}]}}', "damaged"),
        (FRUIT, "not a kootable baseline"),
    ],
    ids=["newer", "merge-conflict", "wrong-shape", "edited", "a-page"],
)
def test_another_file_is_neither_trusted_nor_overwritten(cli, tmp_path, option, content, words):
    (tmp_path / "known.json").write_text(content)
    done = cli("lint", "-", option, "known.json", stdin=FRUIT)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1) and words in done.stderr
    assert (tmp_path / "known.json").read_text() == content


def test_each_of_many_changed_tables_finds_its_own_record(new_after):
    def page(numbers, extra):
        return "".join(table({"Apple": "1", f"Kind {n}": "2", **extra}) for n in numbers)

    found = new_after(page(range(60), {}), page(reversed(range(60)), {"Fig": "3"}), select="missing-scope")
    assert [finding.table for finding in found] == list(range(60))


def test_the_file_format_is_stable(tmp_path):
    """A change to the keys would show every recorded finding as new, so it needs a new format version."""
    (tmp_path / "known.json").write_text(RECORDED)
    (tmp_path / "page.html").write_text(FRUIT)
    assert kootable.lint(tmp_path, select="missing-caption,value-mismatch", baseline=tmp_path / "known.json") == []


def test_safe_fixes_bring_no_old_finding_back(new_after):
    note = '<tfoot><tr><th colspan="2">Source: the market office.</th></tr></tfoot></table>'
    twins = FRUIT + FRUIT.replace("<table>", "<table><caption>Fruit</caption>") + NUTS.replace("</table>", note)
    for before in (twins, FRUIT.replace("<table>", "<table><caption>Fruit</caption>") + FRUIT):
        assert kootable.fix(before) != before and new_after(before, kootable.fix(before)) == []
