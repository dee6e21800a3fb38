"""Several pages of one site, and `select`."""

import csv

import kootable
import pytest


def listing(numbers, extra=lambda n: ""):
    cards = (
        f"<li class=boat><h3><a href=/b/{n}>Boat {chr(97 + n % 26)}x</a></h3>{extra(n)}<b class=price>${n}.50</b>"
        for n in numbers
    )
    return f"<html lang=en><main><ul>{''.join(cards)}</ul></main>"


def merged(cli, tmp_path, *pages):
    for number, page in enumerate(pages):
        (tmp_path / f"{number:03}.html").write_text(page, "utf-8")
    done = cli("mine", ".", "--merge", "--format", "csv")
    assert done.returncode == 0, done.stderr
    return [*csv.DictReader(done.stdout.splitlines())], done.stderr


def test_a_field_of_one_page_is_null_on_the_others(cli, tmp_path):
    rows, _ = merged(cli, tmp_path, listing(range(3)), listing(range(3, 6), lambda n: "<s>$9.00</s>" * (n == 4)))
    assert [row["old price ($)"] for row in rows] == ["", "", "", "", "9.00", ""]


def test_unlike_fields_of_two_pages_share_no_column():
    pages = (
        listing(range(3), "<div><em>Yard {}</em></div>".format),
        listing(range(3, 6), "<p>Moored at quay {}</p>".format),
    )
    one, other = kootable.mine(pages)
    assert [column.name for column in one.columns] == [column.name for column in other.columns]
    (yard,) = (column.name for column in one.columns if column[0] == "Yard 0")
    assert [*other[yard]] == [None] * 3


def test_a_last_page_of_one_record_is_read_like_the_others(cli, tmp_path):
    rows, _ = merged(cli, tmp_path, listing(range(3)), listing([3]))
    assert [row["price ($)"] for row in rows] == ["0.50", "1.50", "2.50", "3.50"]


def test_a_field_that_first_comes_on_a_late_page_is_kept(cli, tmp_path):
    pages = (
        listing(range(3 * page, 3 * page + 3), lambda n: "<p class=berth>Quay</p>" * (n == 100)) for page in range(40)
    )
    rows, _ = merged(cli, tmp_path, *pages)
    assert [row["price ($)"] for row in rows] == [f"{n}.50" for n in range(120)]
    assert [row["link"] for row in rows if row["berth"]] == ["/b/100"]


def test_merging_unlike_lists_draws_a_warning(cli, tmp_path):
    news = "".join(f"<article><h2>Regatta day {n}</h2><time>2026-05-0{n}</time></article>" for n in range(1, 4))
    rows, said = merged(cli, tmp_path, listing(range(3)), news)
    assert len(rows) == 6 and "unlike those of" in said


@pytest.mark.parametrize(("selector", "count"), [("aside", 2), ("aside li", 2), ("aside li:first-child", 1)])
def test_select_points_at_the_records_or_what_holds_them(selector, count):
    crew = "<aside><ul><li><a href=/ann>Ann Lee</a> <i>skipper</i><li><a href=/bo>Bo Park</a> <i>mate</i></ul></aside>"
    (table,) = kootable.mine(listing(range(9)) + crew, select=selector)
    assert [record["link"] for record in table.records] == ["/ann", "/bo"][:count]


@pytest.mark.parametrize(("selector", "status", "said"), [("li[", 2, "invalid CSS"), (".raft", 1, "matches '.raft'")])
def test_a_selector_that_finds_nothing_is_named(cli, selector, status, said):
    done = cli("mine", "-", "--select", selector, stdin=listing(range(3)))
    assert done.returncode == status and said in done.stderr
