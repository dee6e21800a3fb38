"""Input past a limit is refused in one line, and hostile input inside the limits is still read."""

import pytest
from kootable.support.limits import MAX_PAGE_BYTES
from tables import column, headed, second

BOMBS = {
    "one table of spans": "<table><caption>C</caption><tr>" + "<td rowspan=0 colspan=1000>x" * 50 + "<tr><td>y" * 5000,
    "many tables of spans": ("<table><caption>C</caption>" + "<tr><td colspan=1000>x<td>y" * 100 + "</table>") * 200,
    "one long row": "<table><caption>C</caption><tr>" + "<td>x" * 5000 + "<tr><td>y" * 5000,
    "cols": "<table><caption>C</caption>" + "<col span=1000>" * 100_000 + "<tr><td>x",
    "nested tables": "<table><tr><td>" * 50_000,
    "nested divs": "<div>" * 200_000 + headed("A|B", "x|1"),
}


@pytest.mark.parametrize("verb", ["extract", "lint"])
@pytest.mark.parametrize("name", BOMBS)
def test_bombs_are_refused_in_one_line(cli, verb, name):
    done = cli(verb, "-", stdin=BOMBS[name])
    refusals = [line for line in done.stderr.splitlines() if "limit" in line]
    assert (done.returncode, len(refusals)) == (2, 1), done.stderr
    assert refusals[0].startswith("kootable: -:1:")


def test_a_page_past_the_size_limit_is_not_read(cli, tmp_path):
    with (tmp_path / "big.html").open("wb") as file:
        file.truncate(MAX_PAGE_BYTES + 1)
    done = cli("extract", "big.html")
    assert (done.returncode, "limit" in done.stderr) == (2, True)


@pytest.mark.parametrize(
    "cell", ["7" * 100_000, "1e999999999", "1," * 500_000 + "1", "(" * 10**6, "5" + "*" * 10**6], ids=len
)
def test_an_enormous_number_stays_text_or_is_a_misfit(cell):
    assert second(column(cell)) == [cell]
    declared = column(cell, datatype="float")
    assert (second(declared), len(declared.problems[0].message) < 200) == ([None], True)


def test_an_enormous_class_declares_nothing():
    assert not column("5", datatype="m/" * 500_000).columns[1].declared
