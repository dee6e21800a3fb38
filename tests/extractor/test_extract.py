"""`extract` as a command and as a function: its inputs, its choices and its errors."""

import io
import subprocess
import sys

import kootable
import pytest
from tables import headed, page, values

BIRDS = headed("Bird|Eggs", "Tern|3", caption="Nests").replace("<table>", '<table id="nests">')
FISH = headed("Fish|Catch", "Cod|40")


def test_the_example_page(cli, project):
    done = cli("extract", project / "examples/harvest.html")
    (table,) = done.json["tables"]
    assert (done.returncode, done.stderr, table["line"], table["id"]) == (0, "", 5, "harvest")
    assert [list(record["values"].values()) for record in table["records"]] == [
        ["North", 1204, 412.5, "2026-09-03"],
        ["River", 860, 1200, "2026-09-11"],
        ["Nursery", 35, 0.5, None],
    ]
    assert table["records"][0]["annotations"] == {
        "Yield": {"text": "412.50¹", "marks": ["1"], "notes": ["Weighed wet."]}
    }


def test_every_kind_of_source(tmp_path):
    file = tmp_path / "p.html"
    file.write_text(BIRDS)
    for source in (BIRDS, BIRDS.encode(), file, io.StringIO(BIRDS), io.BytesIO(BIRDS.encode())):
        assert values(kootable.extract(source)[0]) == [["Tern", 3]]


@pytest.mark.parametrize(("text", "advice"), [("site/page.html", "Path"), ("https://example.org/", "fetch")])
def test_a_str_is_never_opened(text, advice):
    with pytest.raises(kootable.KootableError, match=advice):
        kootable.extract(text)


@pytest.mark.parametrize(
    ("word", "declared", "saved"),
    [
        ("Москва", "windows-1251", "cp1251"),
        ("東京都", "shift_jis", "shift_jis"),
        ("서울", "euc-kr", "euc-kr"),
        ("Åsa’s", "iso-8859-1", "cp1252"),
        ("東京都", "shift_jis", "utf-8"),
        ("Åsa", "windows-1252", "utf-8-sig"),
        ("Łąka", "utf-8", "utf-16"),
    ],
)
def test_encodings(word, declared, saved):
    html = f'<meta charset="{declared}">\r\n' + headed("Town|Farms", f"{word}|2")
    assert values(kootable.extract(html.encode(saved))[0]) == [[word, 2]]


def test_lost_characters_are_reported_and_encoding_restores_them():
    data = page(headed("Town|Farms", "Åsa|2")).encode("cp1252")
    assert "encoding=" in kootable.extract(data)[0].problems[0].message
    assert values(kootable.extract(data, encoding="cp1252")[0]) == [["Åsa", 2]]


def test_a_fragment_of_rows():
    assert values(kootable.extract(b"<!-- rows -->\n<tr><th>Bird<th>Eggs<tr><td>Tern<td>3")[0]) == [["Tern", 3]]


def test_an_iframe_left_open_in_noscript_hides_nothing():
    assert len(kootable.extract("<body><noscript><iframe src=x /></noscript>" + FISH)) == 1


@pytest.mark.parametrize(
    ("options", "indexes"),
    [
        ({}, [0, 1]),
        ({"table": 1}, [1]),
        ({"table": "#nests"}, [0]),
        ({"match": "COD"}, [1]),
        ({"comments": True}, [0, 1, 2]),
    ],
)
def test_choosing_tables(options, indexes):
    assert [table.index for table in kootable.extract(f"{BIRDS}{FISH}\n<!--{FISH}-->", **options)] == indexes


def test_a_table_in_a_comment_has_the_pages_line():
    assert kootable.extract(f"<p>\n\n<!--\n{FISH}-->", comments=True)[0].line == 4


@pytest.mark.parametrize(
    ("html", "advice"),
    [(f"<!--{FISH}-->", "--comments"), ("<table><tr><td>Menu</table>", "--all"), ("<p>Soil", "mine"), ("", "empty")],
)
def test_no_table_points_to_what_would_help(cli, html, advice):
    done = cli("extract", "-", stdin=html)
    assert (done.returncode, advice in done.stderr) == (1, True)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--format", "doc"], "invalid choice"),
        (["--locale", "zz"], "unknown locale"),
        (["--encoding", "runes"], "unknown encoding"),
        (["--type", "Eggs=interger"], "did you mean integer"),
        (["--type", "Egs=float"], "no table has a column named 'Egs'"),
        (["--type", "Eggs"], "COLUMN=VALUE"),
        (["--table", "nests"], "'#nests'"),
        (["--header-rows", "-1"], "from 0"),
    ],
)
def test_a_bad_option_gets_one_line(cli, words, cause):
    done = cli("extract", "-", *words, stdin=BIRDS)
    assert (done.returncode, done.stderr.count("\n"), cause in done.stderr) == (2, 1, True), done.stderr


@pytest.mark.parametrize("verb", ["extract", "lint"])
def test_a_plain_run_loads_no_heavy_library(project, verb):
    argv = [sys.executable, "-X", "importtime", "-m", "kootable", verb, project / "examples/harvest.html"]
    lines = subprocess.run(argv, capture_output=True, text=True, check=True).stderr.splitlines()
    loaded = {line.rpartition("|")[2].strip().partition(".")[0] for line in lines if line.startswith("import time")}
    at_start = subprocess.run([*argv[:3], "-c", "pass"], capture_output=True, text=True, check=True).stderr
    libraries = {name for name in loaded - sys.stdlib_module_names if name not in at_start}
    assert libraries - {"org", "kootable"} == {"turbohtml"}  # the standard library looks for Jython's `org`
    assert not loaded & {"asyncio", "multiprocessing", "sqlite3", "csv"}


def test_a_table_is_found_by_its_title(cli):
    titles = "Income", "Income by region", "Stock"
    page = "".join(f"<h2>{title}</h2>" + headed("Line|2026", "Other income|4", "Fees|5") for title in titles)
    found = {word: [table.index for table in kootable.extract(page, title=word)] for word in ("INCOME", "region")}
    assert found == {"INCOME": [0], "region": [1]}
    assert [table.title for table in kootable.extract(page, match="income")] == [*titles]
    assert [line.split()[:2] for line in cli("extract", "-", "--list", stdin=page).stdout.splitlines()] == [
        ["0", "Income"],
        ["1", "Income"],
        ["2", "Stock"],
    ]
    assert "no title contains 'fees'" in cli("extract", "-", "--title", "fees", stdin=page).stderr


def test_a_pages_control_characters_cannot_pass_for_markup():
    table = kootable.extract(headed("Bird|Eggs", "Tern|4&#2;1&#3;"))[0]
    assert values(table) == [["Tern", "4\ufffd1\ufffd"]] and table.problems


def test_a_mark_or_bracket_that_spans_columns_is_joined_once():
    rows = "<tr><td>Oats<td>(412<td colspan=2>)<tr><td>Rye<td>$38<td colspan=2><sup>1</sup><tr><td>Hay<td>7<td><td>"
    (table,) = kootable.extract(f"<table><tr><th>Crop<th colspan=3>Gain{rows}</table>")
    assert (list(table["Gain"]), table[1].annotations["Gain"].marks) == ([-412, 38, 7], ("1",))


def test_accounts_with_more_headings_than_figures_are_data():
    headings = "".join(f"<tr><td>{line}<td>" for line in ("Mill Ltd", "Cash flows", "Unaudited", "Operations:"))
    (table,) = kootable.extract(
        f"<table lang=en>{headings}<tr><td>Sales<td>9,215{headings}<tr><td>Tax<td>(160)</table>"
    )
    assert [value for value in table.columns[1] if value] == [9215, -160]
