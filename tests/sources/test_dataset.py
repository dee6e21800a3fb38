"""From a crawl to one file: --url, --skip-empty, --distinct and --join."""

import csv

import kootable
import pytest
from servers import Site

MODEL = (
    "[tea.name]\nlabels = ['name']\n[tea.code]\nlabels = ['code']\n[tea.price]\nlabels = ['price']\ntype = 'money'\n"
)
TEAS = ["Assam", "Sencha", "Oolong", "Rooibos"]


def detail(number, canonical=None):
    return (
        f"<html lang=en><link rel=canonical href={canonical or f'/tea/{number}'}><h1>{TEAS[number]}</h1>"
        f"<p class=price>{'€$'[number % 2]}{number + 3}.50<p>Code: 00{number}"
        f"<p><a href=/tea/0?from={number}>Try also</a>"
    )


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    cards = "".join(
        f"<li class=tea><h2><a href=/tea/{number}>{name}</a></h2><p class=note>A fine tea, lot {number}"
        for number, name in enumerate(TEAS)
    )
    routes = {"/shelf": f"<h1>Teas</h1><ul>{cards}</ul><a href=/about>About</a>", "/about": "<h1>About us</h1>"}
    routes["*"] = lambda request: detail(int(request.path[5]))
    routes["/robots.txt"] = ""
    path = tmp_path_factory.mktemp("crawl") / "site.warc.gz"
    with Site(routes) as site:
        kootable.crawl(site.origin + "/shelf", path, delay=0)
    return path


@pytest.fixture(autouse=True)
def model(tmp_path):
    (tmp_path / "tea.toml").write_text(MODEL)


def rows(done):
    return list(csv.DictReader(done.stdout.splitlines()))


def test_each_page_with_values_counts_once(cli, archive):
    words = "find", "tea.toml", archive, "--merge", "--format", "csv"
    assert len(rows(cli(*words))) == 10
    found = rows(cli(*words, "--skip-empty", "--distinct"))
    assert sorted((row["tea / code"], row["tea / price [unit]"]) for row in found) == [
        ("000", "€"),
        ("001", "$"),
        ("002", "€"),
        ("003", "$"),
    ]
    assert len(kootable.find(MODEL, archive, skip_empty=True, distinct=True)) == 4


def test_pages_that_differ_are_kept_whatever_their_canonical_url(tmp_path):
    for number in (0, 1):
        (tmp_path / f"{number}.html").write_text(detail(number, "https://tea.example/"), "utf-8")
    assert len(kootable.find(MODEL, tmp_path, distinct=True)) == 2


@pytest.mark.parametrize("listing", ["list.json", "list.csv"])
def test_details_join_the_mined_list(cli, archive, listing):
    assert cli("mine", archive, "--url", "/shelf", "--merge", "-o", listing).returncode == 0
    done = cli("find", "tea.toml", archive, "--url", "/tea/", "--join", listing, "--format", "csv", "--jobs", "2")
    assert (done.returncode, done.stderr) == (0, "")
    assert [(row["title"], row["tea / code"]) for row in rows(done)] == [
        (name, f"00{n}") for n, name in enumerate(TEAS)
    ]


def test_a_join_says_what_has_no_partner(cli, tmp_path):
    for number in (0, 1):
        (tmp_path / f"{number}.html").write_text(detail(number), "utf-8")
    (tmp_path / "list.csv").write_text("name,link\nAssam,0.html#top\nGone,9.html\n")
    done = cli("find", "tea.toml", "0.html", "1.html", "--join", "list.csv", "--format", "csv")
    assert [row["tea / code"] for row in rows(done)] == ["000", ""]
    assert "no page was read for 1 row" in done.stderr and "such as 1.html" in done.stderr


def test_what_cannot_be_chosen_or_joined_is_refused(cli, archive, tmp_path):
    (tmp_path / "list.csv").write_text("name,lot\nAssam,1\n")
    for words, said in [
        (("--url", "/coffee/"), "matches none of 10 pages"),
        (("--url", "("), "regular expression"),
        (("--join", "list.csv"), "no column links"),
        (("--join", "list.csv", "-o", "list.csv"), "the list to join"),
    ]:
        done = cli("find", "tea.toml", archive, *words)
        assert done.returncode == 2 and said in done.stderr
