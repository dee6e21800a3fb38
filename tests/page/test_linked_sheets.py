"""Style sheets that a page links to, and the cascade."""

import kootable
import pytest
from tables import headed, page, read, second

TABLE = headed("Lot|Bales", "K|<span class=key>0007</span>12", "L|30")
HIDE = ".key {display: none}"


def site(folder, href, files):
    for name, text in {"site/docs/page.html": page(f"<link rel=stylesheet href='{href}'>{TABLE}"), **files}.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")
    return folder / "site/docs/page.html"


@pytest.mark.parametrize(
    ("href", "files"),
    [
        ("page%20files/a.css?v=2", {"site/docs/page files/a.css": "\ufeff" + HIDE}),
        ("../css/a.css", {"site/css/a.css": HIDE, "site/index.html": ""}),
        ("/css/a.css", {"site/css/a.css": HIDE, "site/index.html": ""}),
        ("a.css", {"site/docs/a.css": "@import url('b/b.css');", "site/docs/b/b.css": "@import '../a.css';" + HIDE}),
    ],
)
def test_a_sheet_in_the_sites_folder_counts(tmp_path, href, files):
    assert second(kootable.extract(site(tmp_path, href, files))[0]) == [12, 30]


def test_the_folder_that_is_named_is_the_site(tmp_path):
    site(tmp_path, "../a.css", {"site/a.css": HIDE})
    assert second(kootable.extract(tmp_path / "site")[0]) == [12, 30]


@pytest.mark.parametrize("href", ["../../a.css", "link.css", "{}/a.css", "file://{}/a.css"])
def test_a_sheet_outside_it_is_not_read(tmp_path, href):
    file = site(tmp_path, href.format(tmp_path), {"a.css": HIDE, "site/index.html": ""})
    (file.parent / "link.css").symlink_to(tmp_path / "a.css")
    (table,) = kootable.extract(file)
    assert second(table)[0] != 12
    assert any("style sheet" in problem.message for problem in table.problems)


def test_html_passed_as_text_reads_no_file(tmp_path, monkeypatch):
    file = site(tmp_path, "a.css", {"site/docs/a.css": HIDE})
    monkeypatch.chdir(file.parent)
    assert [second(kootable.extract(given)[0])[0] == 12 for given in (file, file.read_text())] == [True, False]


@pytest.mark.parametrize(
    ("css", "is_hidden"),
    [
        ("td .key {display: none} .key {display: inline}", True),
        (".key {display: none} td .key {display: inline}", False),
        (".key {display: none !important} td span.key {display: inline}", True),
        (".key {display: none} @media (max-width: 30em) {.key {display: inline}}", False),
        ("@media print {.key {display: none}}", False),
        (".key::before {display: none}", False),
        (".key:-odd-thing, .key {display: none}", True),
        (
            "".join(f"tr[data-id='x{n}'], #r{n} td {{display: none}}" for n in range(80)) + "td > .key {display: none}",
            True,
        ),
    ],
)
def test_the_cascade(css, is_hidden):
    assert (second(read(f"<style>{css}</style>{TABLE}"))[0] == 12) == is_hidden
