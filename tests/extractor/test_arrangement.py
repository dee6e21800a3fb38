"""Tables as applications and exports write them."""

import json

import kootable
import pytest
from grids import as_html
from tables import headed, page, read, rows_html, values

HEAD = "<table><thead><tr><th>Mill<th>Sacks<th>Hands</table>"
BODY = f"<table>{rows_html('Upper|40|3', 'Lower|55|4')}</table>"
WHOLE = headed("Mill|Sacks|Hands", "Upper|40|3", "Lower|55|4")
MILLS = (["Mill", "Sacks", "Hands"], [["Upper", 40, 3], ["Lower", 55, 4]])


def shown(body, **options):
    return [([column.name for column in t.columns], values(t)) for t in kootable.extract(page(body), **options)]


@pytest.mark.parametrize(
    "body",
    [
        f"<div><div>{HEAD}</div></div><div class=scroll>\n{BODY}</div>",
        HEAD.replace("</table>", "<th class=gutter></table>") + BODY,
        as_html("**Mill|**Sacks|**Hands") + BODY,
        as_html("Mill|Sacks|Hands") + BODY,
        HEAD + as_html("Upper|40|3") + as_html("Lower|55|4"),
        f"<table><tr><td>{HEAD}<tr><td><div>{BODY}</div></table>",
        HEAD + BODY.replace("<table>", "<table><thead><tr><th><th><th><tbody>"),
        f"<div role=grid>{HEAD}{BODY}</div>",
        HEAD + WHOLE,
        f"{WHOLE}<div aria-hidden=true>{HEAD}</div>",
        HEAD + WHOLE + HEAD,
    ],
)
def test_a_header_in_a_table_of_its_own_belongs_to_the_rows(body):
    assert shown(body) == [MILLS]


@pytest.mark.parametrize(
    "body", [f"{HEAD}<p>No mills.</p>{BODY}", WHOLE + BODY, HEAD + headed("Barn|Bales|Cats", "K|1|2")]
)
def test_neighbours_stay_apart(body):
    assert len(shown(body)) == 2


def test_a_joined_table_keeps_its_footer_and_can_be_held_to_a_schema():
    html = page(HEAD + BODY + as_html("Total|95|7"))
    (table,) = kootable.extract(html, schema=kootable.schema(html))
    assert (values(table), table.summary[0]["Sacks"]) == (MILLS[1], 95)


CARTS = (["Cart", "Wheels", "Load"], [["Dray", 4, 900], ["Gig", 2, 150]])


@pytest.mark.parametrize(
    "sketch",
    [
        "!Mill|!Sacks|!Hands / Upper|40|3 / Lower|55|4 / !Cart|!Wheels|!Load / Dray|4|900 / Gig|2|150",
        "**Mill|**Sacks|**Hands / Upper|40|3 / Lower|55|4 / **Cart|**Wheels|**Load / Dray|4|900 / Gig|2|150",
        "Mill|Sacks|Hands / Upper|40|3 / Lower|55|4 / || / Cart|Wheels|Load / Dray|4|900 / Gig|2|150",
        "Mills|<|< / Mill|Sacks|Hands / Upper|40|3 / Lower|55|4 / "
        "Carts|<|< / Cart|Wheels|Load / Dray|4|900 / Gig|2|150",
    ],
)
def test_stacked_tables_are_parted(sketch):
    assert shown(as_html(sketch)) == [MILLS, CARTS]


def test_no_table_in_an_element_is_lost(cli, tmp_path):
    stacked = as_html("!Mill|!Sacks / Upper|40 / Carts|< / !Cart|!Load|!Wheels / Dray|900|4 / !Horse|!Age / Bess|9")
    (tmp_path / "a.html").write_text(page(stacked + WHOLE))
    tables = kootable.extract(tmp_path / "a.html")
    assert [(table.index, values(table)[0]) for table in tables] == [
        (0, ["Upper", 40]),
        (2, ["Dray", 900, 4]),
        (3, ["Bess", 9]),
        (1, ["Upper", 40, 3]),
    ]
    assert (tables[1].title, kootable.extract(tmp_path / "a.html", table=3)) == ("Carts", [tables[2]])
    assert "2 more tables" in cli("extract", "a.html", "--table", "0").stderr
    assert "Bess" in json.dumps(cli("extract", "a.html", "--format", "json").stdout)
    cli("extract", "a.html", "-o", "out/", "--format", "csv")
    assert len([*(tmp_path / "out").iterdir()]) == 4


def test_a_later_table_in_an_element_has_its_scale_and_notes():
    sketch = "(in thousands)|< / !Mill|!Sales / Upper|$40* / Lower|$8 / !Cart|!Cost / Dray|$9 / Gig|$2 / * Estimated.|<"
    first, later = kootable.extract(page(as_html(sketch)))
    assert (later.columns[1].scale, first[0].annotations["Sales"].notes) == (1000, ("Estimated.",))


@pytest.mark.parametrize(
    "row", ["Middle|shut|shut", "**Middle|**none|**none", "!Total|!n/a|!n/a", "Valley|<|< / Middle|n/a|none"]
)
def test_a_record_of_words_starts_no_table(row):
    assert len(shown(as_html(f"!Mill|!Sacks|!Hands / Upper|40|3 / {row} / Lower|55|4 / Last|5|1"))) == 1


@pytest.mark.parametrize("mark", ["!", "**", ""])
def test_a_header_repeated_for_each_section_names_it(mark):
    header = f"{mark}{{}}|{mark}Sacks|{mark}Hands"
    table = read(as_html(f"{header.format('Water')} / Upper|40|3 / {header.format('Wind')} / Hill|9|1 / Moor|7|2"))
    assert [(record.group, record["Sacks"]) for record in table] == [(("Water",), 40), (("Wind",), 9), (("Wind",), 7)]


@pytest.mark.parametrize(
    "sketch",
    [
        "|!A|!B|!C / !1|Mill|Sacks|Hands / !2|Upper|40|3 / !3|Lower|55|4",
        "|A|B|C|D / 1|Mill|Sacks|Hands| / 2|Upper|40|3| / 4|Lower|55|4| / 5||||",
        "Report:|Output| / Run on:|2031-05-06| / || / Mill|Sacks|Hands / Upper|40|3 / Lower|55|4",
        "Owner|The Guild| / Year|2031| / || / !Mill|!Sacks|!Hands / Upper|40|3 / Lower|55|4",
        "!Owner|The Guild|< / !Year|2031|< / !Mill|!Sacks|!Hands / Upper|40|3 / Lower|55|4",
        "Owner|The Guild| / Clerk|Ann| / **Mill|**Sacks|**Hands / Upper|40|3 / Lower|55|4",
        "||As at 6 May 2031 / Mill|Sacks|Hands / Upper|40|3 / Lower|55|4",
        "|As of 6 May 2031|< / !Mill|!Sacks|!Hands / Upper|40|3 / Lower|55|4",
        "||（2031年5月6日現在） / Mill|Sacks|Hands / Upper|40|3 / Lower|55|4",
    ],
)
def test_what_an_export_sets_around_the_header_is_no_part_of_it(sketch):
    assert shown(as_html(sketch)) == [MILLS]


def test_a_sheet_of_words_is_headed_by_the_row_that_a_class_makes_bold():
    html = as_html("|!A|!B / !1|Mill|Miller / !2|Upper|Ann / !3|Lower|Tom").replace(">Mill", " class=x1>Mill")
    assert shown("<style>.x1 {font-weight: 700}</style>" + html) == [
        (["Mill", "Miller"], [["Upper", "Ann"], ["Lower", "Tom"]])
    ]


@pytest.mark.parametrize(
    "sketch", ["|!A|!B / !1|4|5 / !2|6|7", "|!A|!B|!C / !1|Ann|Tom|Joy / !2|Max|Eve|Sam / !3|Kit|Ray|Lou"]
)
def test_real_letters_and_numbers_stay(sketch):
    assert shown(as_html(sketch))[0][0][1:3] == ["A", "B"]


@pytest.mark.parametrize(
    ("sketch", "names"),
    [
        ("|!Wet|<|!Dry|< / Plot|Sown|Cut|Sown|Cut / K|1|2|3|4 / L|5|6|7|8", ["Plot", "Wet / Sown", "Wet / Cut"]),
        ("Mill|Vale|6 Jun|13 Jun / Upper|East|4|5 / Lower|West|6|7", ["Mill", "Vale", "6 Jun"]),
        ("Mill|2031-06-06|2031-06-13 / Upper|4|5 / Lower|6|7", ["Mill", "2031-06-06", "2031-06-13"]),
        ("Mill|6/6|13/6 / Upper|4|5 / Lower|6|7", ["Mill", "6/6", "13/6"]),
        ("Mill|Nearest town / Upper|Old Bridge / Lower|Ashby / Hill|Long Ford", ["Mill", "Nearest town"]),
        ("Species|Habitat / Otter|River / Hare|Field / Vole|Bank", ["Species", "Habitat"]),
        (
            "|Old mill|New mill / power|water|wind / sacks|40|55 / hands|3|4 / carts|1|2",
            ["Column 1", "Old mill", "New mill"],
        ),
    ],
)
def test_plain_headers(sketch, names):
    assert shown(as_html(sketch))[0][0][:3] == names


SEASONS = ["Plot", "Wet / Sown", "Wet / Cut", "Dry / Sown", "Dry / Cut"]


@pytest.mark.parametrize(
    "top",
    [
        "<tr><td><td><th id=w>Wet<td><th id=d>Dry",
        "<tr><td><th scope=colgroup>Wet<td><th scope=colgroup>Dry<td>",
        "<col><colgroup span=2></colgroup><colgroup><col><col></colgroup>"
        "<tr><td><td><th scope=colgroup>Wet<th scope=colgroup>Dry",
    ],
)
def test_markup_says_which_columns_a_header_covers(top):
    cells = "".join(f"<td headers='{name}'>{n}" for n, name in enumerate(["w a", "w b", "d c", "d e"]))
    names = "<tr><th>Plot<th id=a>Sown<th id=b>Cut<th id=c>Sown<th id=e>Cut"
    assert shown(f"<table>{top}{names}<tr><td>K{cells}<tr><td>L{cells}</table>")[0][0] == SEASONS


def test_a_row_group_header_labels_its_whole_group():
    groups = (f"<tbody>{rows_html(f'<th scope=rowgroup>{name}|Upper|4', '|Lower|5')}" for name in ("Water", "Wind"))
    table = read(f"<table><thead><tr><th>Power<th>Mill<th>Sacks{''.join(groups)}</table>")
    assert list(table["Power"]) == ["Water", "Water", "Wind", "Wind"]


@pytest.mark.parametrize("rest", ["", "<td><td>"])
def test_a_row_header_in_a_row_of_its_own_is_no_record(rest):
    table = read(headed("Power|Mill|Sacks", f"<th rowspan=3>Water{rest}", "Upper|4", "Lower|5"))
    assert values(table) == [["Water", "Upper", 4], ["Water", "Lower", 5]]


def aria(*rows, grid=""):
    def row(index, role, cells):
        own = "".join(f"<div role={role} aria-colindex={x}>{text}</div>" for x, text in cells.items())
        return f"<div role=row aria-rowindex={index}>{own}</div>"

    return f"<div role=grid {grid}>{''.join(row(i, 'gridcell' if i > 1 else 'columnheader', c) for i, c in rows)}</div>"


def test_an_aria_grid_is_put_in_the_order_that_it_states():
    pinned = [(1, {1: "Mill"}), (3, {1: "Lower"}), (2, {1: "Upper"})]
    table = read(aria(*pinned, (1, {2: "Sacks", 3: "Hands"}), (3, {3: 4}), (2, {3: 3, 2: 40}), grid="aria-rowcount=3"))
    assert (values(table), table.problems) == ([["Upper", 40, 3], ["Lower", None, 4]], [])


@pytest.mark.parametrize("stated", ["aria-rowcount=900", "aria-rowcount=-1", "aria-colcount=12"])
def test_rows_or_columns_that_a_grid_only_announces_are_a_problem(stated):
    tables = (
        read(aria((1, {1: "Mill", 2: "Sacks"}), (2, {1: "Upper", 2: 4}), grid=stated)),
        read(WHOLE.replace("<table", f"<table {stated}")),
    )
    assert [stated.partition("=")[0] in table.problems[0].message for table in tables] == [True, True]


def test_an_aria_grid_of_presentation_tables():
    head = "<div role=row>" + "".join(f"<div role=columnheader>{name}</div>" for name in MILLS[0]) + "</div>"
    rows = (rows_html(row).replace("<tr>", "<tr role=row>") for row in ("Upper|40|3", "Lower|<i hidden>9</i>55|4"))
    assert shown(f"<div role=grid>{head}{''.join(f'<table role=none>{row}</table>' for row in rows)}</div>") == [MILLS]


@pytest.mark.parametrize(
    "body",
    [
        f"<table>{rows_html('Age|<input type=number>|years', 'Height|<input>|cm')}</table>",
        "<table><caption>The weir</caption><tr><td><a href=big.jpg><img src=weir.jpg alt=Weir></a></table>",
    ],
)
def test_a_form_or_a_framed_picture_is_layout(body):
    assert shown(body) == []


def test_amounts_that_recur_under_each_label_are_labels_too():
    table = read(as_html("Herb|Dose|Day|< / ^|^|One|Two / Sage|5 mg|1|2 / ^|10 mg|3|4 / Mint|5 mg|5|6"))
    assert table.stub_columns == 2


def test_a_published_sheet_has_row_numbers_and_no_letters():
    rows = "<tr><th>1<td>Mill<td>Sacks<tr><th>2<td>Upper<td>40<tr><th>3<td>Lower<td>55"
    (table,) = kootable.extract(f"<table><thead><tr><th><th><th></thead>{rows}</table>")
    assert [dict(record) for record in table] == [{"Mill": "Upper", "Sacks": 40}, {"Mill": "Lower", "Sacks": 55}]


def test_a_copy_of_the_header_is_no_title():
    head = "<tr><th>Mill<th>Sacks"
    (table,) = kootable.extract(f"<table>{head}</table><table>{head}<tr><td>Upper<td>40<tr><td>Lower<td>55</table>")
    assert table.title is None


def test_dotted_dates_head_columns_of_numbers():
    (table,) = kootable.extract("<table><tr><td>Mill<td>31.03.2024<tr><td>Upper<td>40<tr><td>Lower<td>55<tr></table>")
    assert [column.name for column in table.columns] == ["Mill", "31.03.2024"]


def test_a_date_line_under_the_header_is_a_note():
    rows = "<tr><th>Mill<th>Sacks<tr><td colspan=2>Updated 30 June 2025<tr><td>Upper<td>40<tr><td>Lower<td>55"
    (table,) = kootable.extract(f"<table>{rows}</table>")
    assert [note.text for note in table.notes] == ["Updated 30 June 2025"] and not table.records[0].group
