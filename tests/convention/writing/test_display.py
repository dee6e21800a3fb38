"""What `generate` shows, and that the exact values come back from it."""

import random
import re
from datetime import date, datetime
from decimal import Decimal
from html import unescape

import kootable
import pandas
import pytest


def published(data, **options):
    """The HTML, which must lint clean, the texts of its last column, and that column as it is extracted."""
    html = kootable.generate(data, caption="Harvest", **options)
    table = kootable.extract(html)[0]
    assert kootable.lint(html) == table.problems == []
    rows = re.findall(r"<tr[^>]*><th scope=\"row\".*<td[^>]*>(.*)</td></tr>", html)
    return html, [unescape(re.sub("<[^>]+>", "", row)) for row in rows], table.columns[-1]


def csv_of(*cells, header="Amount"):
    return f"Item,{header}\n" + "".join(f'Item {name},"{cell}"\n' for name, cell in zip("KLMNOP", cells, strict=False))


def records_of(*values, header="Amount"):
    return [{"Item": f"Item {name}", header: value} for name, value in zip("KLMNOP", values, strict=False)]


@pytest.mark.parametrize("page", [False, True])
@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["$12,450,000.50", "$300.00"], [12450000.5, 300]),
        (["1,204", "86,000"], [1204, 86000]),
        (["+3.2", "−1.5", "0.0"], [3.2, -1.5, 0]),
        (["£1,250", "(£43,000)"], [1250, -43000]),
        (["1.204,5 €", "7,25 €"], [1204.5, 7.25]),
        (["12 500", "1 250 000"], [12500, 1250000]),
        (["7 1/4", "¾"], [7.25, 0.75]),
        (["3:35.1", "3:41.0"], [215.1, 221]),
        (["45 (37.5%)", "9 (7.5%)"], [45, 9]),
        (["3 March 2021", "July 14, 2019"], [date(2021, 3, 3), date(2019, 7, 14)]),
        (["13/02/2026", "01/02/2026"], [date(2026, 2, 13), date(2026, 2, 1)]),
    ],
)
def test_cells_are_shown_as_they_were_typed(cells, expected, page):
    _, texts, column = published(csv_of(*cells), page=page)
    assert (texts, list(column)) == (cells, expected)


def test_a_total_keeps_its_currency():
    data = 'Region,Budget\nAlder,"$1,200.50"\nBirch,$300.00\nTotal,"$1,500.50"\n'
    html, texts, _ = published(data)
    assert texts == ["$1,200.50", "$300.00", "$1,500.50"]
    assert published(kootable.extract(html))[1][-1] == "$1500.50"


def test_separators_follow_the_language_that_is_asked_for():
    assert published(csv_of("1,204.5", "<.001", "n/a"), lang="de")[1] == ["1.204,5", "<,001", "n/a"]
    html, texts, column = published("Item;Amount\nK;1.204\nL;2,5\n", locale="de")
    assert ('lang="de"' in html, texts, list(column)) == (True, ["1.204", "2,5"], [1204, 2.5])


def test_a_date_that_the_pages_readers_would_misread_is_written_out():
    data = csv_of("01/02/2026", "03/04/2026")
    assert published(data, locale="en-GB")[1] == ["01/02/2026", "03/04/2026"]
    assert published(data, locale="en-GB", lang="en-US")[1] == ["2026-02-01", "2026-04-03"]


@pytest.mark.parametrize("cells", [["1,000", "2,000"], ["1.250", "2.125", "3.500", "4.750", "2.5"]])
def test_a_german_page_around_a_fragment_changes_no_value(cells):
    html, _, column = published(csv_of(*cells))
    assert list(kootable.extract(f'<html lang="de">{html}')[0].columns[-1]) == list(column)


def test_a_scale_from_a_title_that_is_replaced_moves_into_the_cells():
    data = f"Sales (USD thousands),\n{csv_of(5, 7)}"
    assert ">5</td>" in kootable.generate(data)
    assert published(data)[1] == ["5 thousand USD", "7 thousand USD"]


@pytest.mark.parametrize(
    ("values", "texts"),
    [
        ([0.1 + 0.2, 1 / 3], ["0.300", "0.333"]),
        ([0.1 + 0.2, 1.25], ["0.30", "1.25"]),
        ([4.5, 12450000.25], ["4.50", "12,450,000.25"]),
        ([2e6 / 3, -100 / 7], ["666,666.67", "-14.29"]),
        ([3.0, 4.0], ["3", "4"]),
        ([51.507351, -0.127758], ["51.507351", "-0.127758"]),
        ([2 / 3, 1e-9 / 3, 1e20 / 3], ["0.667", "3.33E-10", "3.33E+19"]),
        ([1204300, 86000], ["1,204,300", "86,000"]),
        ([10115, 80331], ["10115", "80331"]),
    ],
)
def test_a_frames_numbers_get_a_display_and_lose_nothing(values, texts):
    _, shown, column = published(pandas.DataFrame(records_of(*values)))
    assert (shown, list(column)) == (texts, values)


@pytest.mark.parametrize("seed", range(25))
def test_any_floats_come_back_exactly(seed):
    draw = random.Random(seed)
    size, places = 10.0 ** draw.choice([-120, -9, -3, 0, 2, 7, 18, 120]), draw.choice([0, 2, 5, 200])
    values = [round(draw.uniform(-1, 1) * size * draw.choice([0, 1, 1, 1000]), places) for _ in range(5)]
    show = {"Amount": "#,##0.0"} if seed % 3 == 0 and 1e-20 < size < 1e20 else None
    assert list(published(records_of(*values), lang=draw.choice([None, "de", "fr", "de-CH"]), show=show)[2]) == values


@pytest.mark.parametrize(
    ("value", "pattern", "lang", "markup"),
    [
        (Decimal("1234.567"), "#,##0.00", None, '<data value="1234.567">1,234.57</data>'),
        (Decimal("1234.5"), "#,##0.00", "de", ">1.234,50<"),
        (12345678, "#,##,##0", "en-IN", ">1,23,45,678<"),
        (-43000, "£#,##0;(£#,##0)", None, ">(£43,000)<"),
        (3, "+0.0;-0.0", None, ">+3.0<"),
        (Decimal("-0.004"), "0.0", None, '<data value="-0.004">0.0</data>'),
        (Decimal("123456"), "0.00E0", None, '<data value="123456">1.23E5</data>'),
        (date(2026, 3, 5), "d MMM y", None, '<time datetime="2026-03-05">5 Mar 2026</time>'),
        (date(2026, 3, 5), "d. MMMM y", "de", '<time datetime="2026-03-05">5. März 2026</time>'),
        (date(2026, 3, 5), "MMMM y", "fr", '<time datetime="2026-03-05">mars 2026</time>'),
        (date(2026, 3, 5), "dd/MM/yy", None, '<time datetime="2026-03-05">05/03/26</time>'),
        (datetime(2026, 3, 5, 14, 7, 9), "d MMM, HH:mm", None, '<time datetime="2026-03-05T14:07:09">5 Mar, 14:07<'),
    ],
)
def test_a_pattern_sets_the_display_and_the_value_stays_exact(value, pattern, lang, markup):
    html, _, column = published(records_of(value), show={"Amount": pattern}, lang=lang)
    assert markup in html and column.body.values == [value]
    assert markup in kootable.generate(kootable.extract(html), lang=lang) or "value=" not in markup


def test_a_pattern_leaves_units_marks_and_totals_in_place(cli):
    data = "Item,Cost,Sold,Name\nK,$1200.456*,2026-01-02,x\nL,<$5,2026-01-03,y\nTotal,$1205.456,,\n"
    done = cli("generate", "-", "--caption=C", "--note=legend=* Net.", "--show", "*=#,##0.00", stdin=data)
    assert (done.returncode, done.stderr) == (0, "")
    for markup in ('<data value="1200.456">$1,200.46</data><sup>*</sup>', ">&lt;$5.00<", ">$1,205.46<", ">2026-01-02<"):
        assert markup in done.stdout


def test_a_percent_pattern_multiplies_only_a_share():
    _, texts, column = published(records_of(0.1255, 0.5), show={"Amount": "0.0%"})
    assert (texts, list(column), column.unit) == (["12.6%", "50.0%"], [12.55, 50], "%")
    assert published(csv_of(12.5, header="Share (%)"), show={"Share*": "0.0%"})[1] == ["12.5%"]


@pytest.mark.parametrize(
    ("value", "pattern", "message"),
    [
        (5, "d MMM y", "holds numbers"),
        (5, "{:,.2f}", "holds numbers"),
        (5, "#,##0,,", "holds numbers"),
        (5, "0.0' million'", "not in the column's unit or scale"),
        (5, "¤0", "no currency"),
        ("$5", "€0", "not in the column's unit"),
        (-5, "0;0", "reads as another value"),
        ("pear", "0.0", "type is string"),
        (date(2026, 3, 5), "#,##0", "holds dates"),
        (date(2026, 3, 5), "dd/mm/y", "M is the month"),
        (date(2026, 3, 5), "YYYY-MM-dd", "write y"),
        (date(2026, 3, 5), "%d %b %Y", "no field 'b'"),
    ],
)
def test_a_pattern_that_would_mislead_is_refused(value, pattern, message):
    with pytest.raises(kootable.KootableError, match=f"show=.*{message}"):
        published(records_of(value), show={"Amount": pattern})


def test_show_names_the_column_that_it_means(cli):
    done = cli("generate", "-", "--caption", "C", "--show", "Amont=0.0", stdin=csv_of(1))
    assert done.returncode == 2 and "--show names 'Amont'" in done.stderr and "'Amount'" in done.stderr


def test_a_unit_in_the_header_is_not_repeated_in_the_cells():
    head = "<tr><th>Crew<th>Worked<th>Wage<tr><th><th>hours<th>dollars"
    table = kootable.extract(f"<table>{head}<tr><td>Day<td>7.5<td>21.5<tr><td>Night<td>6.5<td>24.5</table>")[0]
    html = published(table)[0]
    assert table.columns[1].unit == "hours" and ">7.5<" in html and 'class="boxhead number">Worked<' in html


def test_an_infinite_float_is_published_as_a_word():
    with pytest.warns(UserWarning, match="row 2: column 'Amount' has cells that are published as text: 'inf', '-inf'"):
        _, texts, column = published(records_of(1.5, float("inf"), float("-inf")))
    assert (texts, list(column)) == (["1.5", "inf", "-inf"], [1.5, None, None])


def test_addresses_are_links():
    cells = ["https://example.org/a?b=1&c", "www.example.org", "jo@example.org", "see example.org", "javascript:x"]
    _, texts, column = published(csv_of(*cells))
    links = [each.links for each in column.body.annotations.values()]
    assert (texts, links) == (cells, [(cells[0],), ("https://www.example.org",), ("mailto:jo@example.org",)])
