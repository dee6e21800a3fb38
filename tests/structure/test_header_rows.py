"""Which rows head a table that has no `thead`, and the evidence that `--explain` gives."""

import kootable
import pytest
from grids import FORMS, as_html, first_column, read_as
from tables import read, rows_html, values

LONG = "a remark that runs on for far longer than anyone would let the name of a column run"


def heading(table):
    count, _, why = table.evidence[1].partition(" header rows: ")
    return int(count), why.rpartition(" (")[0]


@pytest.mark.parametrize(
    ("sketch", "why"),
    [
        ("!Bird|!Call / Tern|harsh / Skua|low", "its cells are th"),
        ("!Bird / Tern / Skua", "its cells are th"),
        ("!Bird|!Call", "its cells are th"),
        ("!|!Call / !Tern|harsh / !Skua|low", "its cells are th"),
        ("**Bird|**Call / Tern|harsh / Skua|low", "its cells are bold"),
        ("Size|**10|**25|**70 / Nuts|12|31|8 / Bolts|15|22|4", "its cells are bold"),
        ("Size|**10|**25|**70|**80|99 / Nuts|12|31|8|2|1 / Bolts|15|22|4|3|7", "its cells are bold"),
        ("**Bird|**Call / Tern|harsh / **Skua|**low", "its cells are bold"),
        ("|Call / Tern|harsh / Skua|low", "it leaves the corner above the row labels empty"),
        ("|10|25 / Nuts|12|31 / Bolts|15|22", "it leaves the corner above the row labels empty"),
        ("Hour|1|2|3|4 / Tern|7|3|9|5 / Skua|2|8|6|1", "its numbers are a scale"),
        ("Bird|Eggs / Tern|3 / Skua|2", "it has words above columns of numbers"),
        ("Bird|Eggs / Tern|3", "it has words above columns of numbers"),
        ("Bird|2024 / Tern|3 / Skua|2", "it has words above columns of numbers"),
        ("Bird|Eggs|Site / Tern|3|Cliff / Skua|few|Moor / Auk|1|Ledge", "it has words above columns of numbers"),
        ("Bird|Eggs / Tern|3 / Skua|– / Auk|n/a", "it has words above columns of numbers"),
        ("**Bird|Eggs / **Tern|3 / **Skua|2 / **Auk|1", "it has words above columns of numbers"),
        ("Club|2023|2024 / Ash|Div 1|Div 2 / Elm|Div 3|Div 1", "its cells are years"),
        ("Bird|Call|Site / Tern|harsh|Cliff / Skua|low|Moor", "it is the first row, and has only short labels"),
        (
            "Bird|Call|Site / Tern|harsh|Cliff / Bird|Call|Site / Skua|low|Moor",
            "it is the first row, and has only short labels",
        ),
        ("Option|Description / fast|Skips checks / safe|Runs them", "it names the two columns"),
        ("Schalter|Bedeutung / schnell|Prüft nichts / sicher|Prüft alles", "it names the two columns"),
        ("項目|主な内容 / 沿革|創業 / 事業|製造", "it names the two columns"),
        ("Step|What to do there / 1|Dig / 2|Sow / 3|Wait", "it has a word above numbered rows"),
        ("Bird|Ringed / Tern|yes / Skua|no / Auk|yes", "it has a short word above long texts or categories"),
        (
            "Bird|Call / Tern|a harsh falling cry / Skua|a low nasal bark / Auk|a deep rolling growl",
            "it has a short word above long texts or categories",
        ),
    ],
)
def test_one_header_row_and_its_evidence(sketch, why):
    assert heading(read_as("html", sketch)) == (1, why)


@pytest.mark.parametrize(
    "sketch",
    [
        "Tern|harsh / Skua|low / Auk|deep",
        "Tern|3|2.5 / Skua|2|3.0",
        "Tern|3|Cliff / Skua|2.5|Moor",
        "Tern|3|Cliff",
        "Ann|1931|2004 / Bob|1940|2011",
        "Ash|1|2|3 / Elm|5|9|7",
        "Ash|4|3|2|1 / Elm|5|9|7|2",
        "Ash|1|2|3|5 / Elm|5|9|7|2",
        "Ash|2|2|2|2 / Elm|5|9|7|3",
        "5|1|2|3|4 / 8|5|9|7|2",
        "**Tern|**harsh / **Skua|**low",
        "Tern|**3|**4|8|6 / Skua|2|1|7|9",
        "!Tern|!harsh / !Skua|!low",
        "!Model|Wren|Lark / !Seats|2|4",
        "Model:|Wren|Lark / Seats:|2|4",
        "**Office|Harbour board / **Opened|2017-12-18 / **Closed|2018-03-18 / **Sold|2019-04-01",
        "**Colour|red / **Doors|4",
        "Colour|red / Doors|4 / Seats|5 / Wheels|4 / Trim|oak",
        "Tern|harsh|Cliff / Skua|low|Cliff",
        "**Tern|harsh|Cliff / **Skua|low|Moor",
        f"Tern|{LONG}|Cliff / Skua|low|Moor",
        "1|Tern|Cliff / 2|Skua|Moor",
        "Tern|B12|C7 / Skua|B40|C9",
        "<a href=t>Tern</a>|harsh|Cliff / <a href=s>Skua</a>|low|Moor",
        "Colour|Country blue and green / Trim|oak",
        "Maker|General Ironworks / Wood|oak / Trim|oak / Lid|oak",
        "Bolt|M8 / Wood|oak / Trim|oak / Lid|oak",
        "Pier 1|north / 2|south / 3|east / 4|west",
        "Tern||| / Skua|2|3|4 / Auk|1|5|7",
    ],
)
def test_a_first_row_that_is_no_header(sketch):
    assert read_as("html", sketch).header_rows == 0


@pytest.mark.parametrize("price", ["$12.50", "₹12.50", "₩12.50", "12.50 zł"])
def test_any_currency_shows_the_header_above_it(price):
    assert read_as("html", f"Fruit|Price / Fig|{price} / Date|{price.replace('12', '9')}").header_rows == 1


@pytest.mark.parametrize(
    ("top", "others", "count"),
    [
        ("<tr bgcolor=gray><td>Bird<td>Call", ["<tr>"] * 2, 1),
        ("<tr class=top><td>Bird<td>Call", ["<tr class=a>", "<tr class=b>", "<tr class=a>"], 1),
        ("<tr><td>Bird<td class=top>Call", ["<tr>"] * 2, 1),
        ('<tr><td>Bird<td style="background:gray;padding:0">Call', ["<tr>"] * 2, 1),
        ('<tr style="font-weight:700"><td>Bird<td>Call', ["<tr>"] * 2, 1),
        ("<tr class=a><td>Bird<td>Call", ["<tr class=b>", "<tr class=a>", "<tr class=b>"], 0),
        ("<tr class=r0><td>Bird<td>Call", ["<tr class=r1>", "<tr class=r2>"], 0),
        ("<tr class=first><td>Bird<td>Call", ["<tr>"] * 2, 0),
        ("<tr><td>Bird<td>Call", ["<tr class=a>"] * 2, 0),
        ("<tr class=top><td>Bird<td>call A", ["<tr>"] * 2, 0),
        ("<tr><td>Bird<td><b>A</b> call, seldom heard", ["<tr>"] * 2, 0),
    ],
)
def test_a_row_styled_unlike_the_others(top, others, count):
    rows = "".join(f"{row}<td>bird {letter}<td>call {letter}" for row, letter in zip(others, "ABC", strict=False))
    assert read(f"<table>{top}{rows}</table>").header_rows == count


@pytest.mark.parametrize(
    ("sketch", "count"),
    [
        ("Site|Birds|< / ^|10|25 / Cliff|12|31 / Moor|15|22", 2),
        ("Site|Mass|Birds|< / |^|10|25 / Cliff|3|12|31 / Moor|4|15|22", 2),
        ("|Birds|< / Site|Terns|Skuas / Cliff|12|31 / Moor|15|22", 2),
        ("Site|Calls|< / |Terns|Skuas / Cliff|harsh|low / Moor|thin|deep", 2),
        ("Site|Week|< / |1|2 / Cliff|12|31 / Moor|15|22", 2),
        ("|**Men|< / **Age|**65–74|**75+ / Seen|28|23 / Missed|35|43", 2),
        ("Site|Birds| / |Terns|Skuas / Cliff|12|31 / Moor|15|22", 2),
        ("Site|Mass / |kg / Cliff|12 / Moor|15", 2),
        ("Site|Mass|Keeper / |(kg)| / Cliff|12|Ann / Moor|15|Bob", 2),
        ("Site|Mass|Depth / Unit|kg|m / Cliff|12|3 / Moor|15|4", 2),
        ("**Site|**Call|**Plumage / **name|**heard|**seen / Cliff|harsh|grey / Moor|low|brown", 2),
        ("Site|Eggs|Chicks / |laid|fledged / Cliff|12|3 / Moor|15|4", 2),
        ("|Eggs|Chicks / Site|laid|fledged / Cliff|12|3 / Moor|15|4", 2),
        ("!Site|!Birds|< / !|!10|!25 / Cliff|12|31", 2),
        ("!Site|!Birds|< / !Age|!10|!25 / Cliff|12|31", 2),
        ("!Site|!Birds|< / ^|Terns|Skuas / Cliff|12|31", 2),
        ("!Site|!Mass / |kg / Cliff|12", 2),
        ("Site|Birds|<|<|< / ^|Terns|<|Skuas|< / ^|old|young|old|young / Cliff|1|2|3|4", 3),
        ("Site|Eggs|Chicks / Cliff|none|none / Moor|15|4 / Ledge|3|1", 1),
        ("Site|Eggs|Chicks / |12|3 / Moor|15|4", 1),
        ("Site|Eggs|Chicks / **Cliff|**12|**3 / Moor|15|4", 1),
        ("Site|Eggs|Chicks / **Cliff|**12 (4)|**3 (1) / Moor|15 (2)|4 (2)", 1),
        ("Site|Eggs|Chicks / |Spring|< / Cliff|12|3 / Moor|15|4", 1),
        ("Site|Eggs|Chicks / **Spring|<|< / Cliff|12|3 / Moor|15|4", 1),
        ("Race|Gold|<|Silver|< / Sprint|Ann|10.6|Bob|10.9 / Mile|Cy|240.1|Di|244.0", 1),
        ("|2025|< / Tools|2,704|million / Vans|94| / Sheds|17|", 1),
        ("|2025|< / Yield|1.1|% / Spread|29.2|% / Life|5.8|", 1),
        ("|Calls|< / Cliff|harsh|low / Moor|harsh|deep", 1),
        ("**Site|**Calls|< / Cliff|harsh|low / Moor|thin|deep", 1),
        ("Party|<|Name|Votes / |**Reds|**Ann|**169 / |Blues|Bob|53 / Turnout|<|<|222", 1),
        ("!Site|!Eggs|!Chicks / !Cliff|!12|!3 / Moor|15|4", 1),
        ("!Site|!Eggs|!Chicks / !|!Spring|< / Cliff|12|3", 1),
        ("!Site|!Eggs|!Chicks / |laid|fledged / Cliff|12|3", 1),
    ],
)
def test_further_levels(sketch, count):
    assert read_as("html", sketch).header_rows == count


def test_a_header_that_groups_the_next_row_needs_no_other_sign():
    table = read_as("html", "Site|Calls|< / ^|Terns|Skuas / Cliff|harsh|low")
    assert heading(table) == (2, "it groups the columns of the next row")


def test_empty_columns_that_indent_a_table_are_no_corner():
    assert read_as("html", "||Tern|3|2.5 / ||Skua|2|3.0").header_rows == 0
    assert (
        read_as("html", "Birds|<|<|< / |Site|Eggs|Chicks / |Cliff|none|none / |Moor|1|4 / |Ledge|3|1").header_rows == 2
    )
    assert read_as("html", "||Call / |Tern|harsh / |Skua|low").header_rows == 1


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(
    "top",
    ["Tides|<|<", "Tides||", "Tides|| / ||", "Exported:|2026-01-31| / Tides||", "Source: the harbour|<|< / Tides|<|<"],
)
def test_the_title_is_the_caption_and_details_are_notes(form, top):
    options = {} if form == "html" else {"caption": None}
    table = read_as(form, f"{top} / Day|High|Low / Mon|410|95 / Tue|398|110", **options)
    assert (table.caption, table.columns[0].name, len(table), len(table.notes)) == ("Tides", "Day", 2, ":" in top)


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(
    ("top", "note"),
    [
        ("Account|Workshop|| / |||", "Account Workshop"),
        ("Printed|2026-01-31||", "Printed 2026-01-31"),
        ("Printed: 2026-01-31|||", "Printed: 2026-01-31"),
    ],
)
def test_details_above_a_wider_table(form, top, note):
    table = read_as(form, f"{top} / Day|High|Low|Wind / Mon|410|95|3 / Tue|398|110|5")
    assert ([note.text for note in table.notes], table.columns[0].name) == ([note], "Day")


@pytest.mark.parametrize("title", ["Tides: 1 bar", "Tides: spring and neap", "Tides at the harbour bar: 2026-01-31"])
def test_a_title_may_have_a_colon(title):
    assert read_as("html", f"{title}|< / Day|High / Mon|410").caption == title


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(
    "top", ["|(in thousands)|", "In thousands||", "Sales|| / (in thousands)||", "Sales|| / Figures in thousands||"]
)
def test_a_line_above_the_header_gives_the_scale(form, top):
    table = read_as(form, f"{top} / Shop|2025|2026 / Ash|1|2 / Elm|3|4")
    assert [(column.name, column.scale) for column in table.columns] == [("Shop", None), ("2025", 1000), ("2026", 1000)]


@pytest.mark.parametrize("form", FORMS)
def test_the_corner_gives_the_scale(form):
    assert read_as(form, "(in millions)|2025|2026 / Ash|1|2 / Elm|3|4").columns[1].scale == 10**6


def test_a_title_over_records_is_the_only_header_row():
    table = read_as("html", "Nests|<|< / Tern|3|2.5 / Skua|2|3.0")
    assert (table.caption, heading(table), first_column(table)) == ("Nests", (1, "a title row"), ["Tern", "Skua"])


def test_a_marked_header_with_one_label_is_no_title():
    table = read_as("html", "!Site|| / !|!Eggs|!Chicks / Cliff|1|2", header_rows=2)
    assert (table.caption, table.columns[0].name) == (None, "Site")


@pytest.mark.parametrize(
    ("head", "body", "count"),
    [
        (["<td colspan=2>Nests"], ["Bird|Eggs", "Tern|3"], 2),
        (["Bird|Eggs", "Tern|3", "Skua|2", "Auk|1"], [], 1),
        (["Bird|Eggs", "kind|laid", "name|count"], [], 3),
        (["Bird|Mass"], ["|kg"], 1),
        (["Tern|3"], ["Skua|2"], 1),
    ],
)
def test_thead_is_believed_unless_it_holds_only_a_title_or_all_the_rows(head, body, count):
    assert read(f"<table><thead>{rows_html(*head)}<tbody>{rows_html(*body)}</table>", all=True).header_rows == count


def test_a_table_that_is_all_footer_has_records():
    assert values(read(f"<table><tfoot>{rows_html('Bird|Eggs', 'Tern|3')}</table>")) == [["Tern", 3]]


def test_evidence_names_the_callers_options(cli):
    html = as_html("Bird|Eggs / Tern|3")
    assert "(header_rows=)" in kootable.extract(html)[0].evidence[1]
    done = cli("extract", "-", "--explain", stdin=html)
    assert "it has words above columns of numbers (--header-rows)" in done.stdout + done.stderr


@pytest.mark.parametrize("nil", ["<td>$<td>—", "<td colspan=2>$—", "<td colspan=2>—%", "<td colspan=2>—百万円"])
def test_a_first_record_of_nil_amounts_is_no_header(nil):
    header = "<tr><td><td colspan=2><b>Gains</b><td colspan=2><b>Pensions</b>"
    rows = "".join(f"<tr><td>{label}<td><td>{n}<td><td>{n + 7}" for label, n in [("Added", 412), ("Moved", 38)])
    (table,) = kootable.extract(f"<table>{header}<tr><td>Opening balance{nil}{nil}{rows}</table>")
    assert (table.header_rows, list(table["Gains"])) == (1, [None, 412, 38])
