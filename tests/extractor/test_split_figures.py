"""Figures that a page sets across several cells."""

import pytest
from tables import annotation, read, rows_html, values


def split(*rows, header="<th colspan=2>Change"):
    body = rows_html(*(f"Lot {letter}|{row}" for letter, row in zip("KLM", rows, strict=False)))
    return read(f"<table><tr><th>Lot{header}{body}</table>")


@pytest.mark.parametrize(
    ("rows", "numbers"),
    [
        (("−|12", "+|3"), [-12, 3]),
        (("-|12", "|3"), [-12, 3]),
        (("▼|12", "▲|3"), [-12, 3]),
        (("<td align=right>12|.5", "<td align=right>3|.25", "7|"), [12.5, 3.25, 7]),
        (("<td class=align-right>12.|5", "<td class=align-right>3.|25"), [12.5, 3.25]),
    ],
)
def test_the_parts_under_one_header_are_one_figure(rows, numbers):
    assert [row[1:] for row in values(split(*rows))] == [[number] for number in numbers]


def test_a_bound_and_an_uncertainty():
    assert annotation(split("&lt;|0.1", "|3"), 0).qualifier == "<"
    assert annotation(split("1.2|±|0.5", "3.4|±|0.25", header="<th colspan=3>Lead"), 1).uncertainty == 0.25


@pytest.mark.parametrize(
    ("rows", "header"),
    [
        (("▲|1", "▼|2", "▼|3"), "<th colspan=2>Place"),
        (("▲|12", "▼|3"), "<th>Trend<th>Points"),
        (("–|12", "–|3"), "<th colspan=2>Cases"),
        (("12|.45", "30|.25"), "<th colspan=2>Hits"),
    ],
)
def test_what_may_be_two_columns_stays_two(rows, header):
    assert len(split(*rows, header=header).columns) == 3
