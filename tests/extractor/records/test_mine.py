"""Finding regions and records: each case of MDR, and the ranking."""

import kootable
import pytest
from hypothesis import given
from hypothesis import strategies as st

FRUITS = ["Apple", "Pear", "Quince", "Medlar", "Damson", "Cherry", "Apricot", "Walnut"]
NAMES = FRUITS[:4]


def each(template, names=NAMES, between=""):
    return between.join(template.format(name=name, price=f"${10 + FRUITS.index(name)}.50") for name in names)


def texts(html, region=0):
    return [record.text for record in kootable.mine(html)[region].records]


def priced(names=NAMES):
    return [each("{name} {price}", [name]) for name in names]


CARD = '<div class="card"><h3><a href="/{name}">{name}</a></h3><p>{price}</p></div>'
CELL = '<td><a href="/{name}">{name}</a><br>{price}</td>'
MENU = "<ul>" + "".join(f'<li><a href="/{n}">Department {n}</a></li>' for n in range(25)) + "</ul>"


def test_one_sibling_is_one_record():
    assert texts(each(CARD)) == priced()


@pytest.mark.parametrize(
    "html",
    [
        f"<dl>{each('<dt><a href=/{name}>{name}</a><dd>{price}')}</dl>",
        f"<table>{each('<tr><td><a href=/{name}>{name}</a><tr><td>{price}')}</table>",
        each("<h3>{name}</h3><p>{price}</p>"),
        each("<a href=/{name}>{name}</a><br>{price}", between="<br><br>"),
        each("<font size=2><a href=/{name}>{name}</a><br>{price}<hr>"),
        each("<div class=name>{name}</div><div class=cost>{price}</div>"),
    ],
)
def test_several_siblings_are_one_record(html):
    assert texts(html) == priced()


def test_a_generalised_node_of_ten_siblings():
    rest = "".join(f"<{tag}>{tag}</{tag}>" for tag in "p div pre address section blockquote article figure".split())
    assert len(texts(each("<h3>{name}</h3>" + rest + "<ul><li>{price}</ul>"))) == 4


def test_records_of_unequal_length():
    html = "<h1>Stock</h1><dl>" + "".join(
        f"<dt><a href=/{name}>{name}</a>" + "<dd>Sweet and keeps well" + "<dd><i>New this year</i>" * (number % 3 == 1)
        for number, name in enumerate(FRUITS)
    )
    assert [text.split()[0] for text in texts(html)] == FRUITS
    assert texts(html)[7].endswith("New this year")


def test_the_smallest_generalised_node_wins():
    striped = "".join(each(CARD, [name]).replace("card", ["odd", "even"][n % 2]) for n, name in enumerate(FRUITS))
    assert texts(striped) == priced(FRUITS)


def test_an_outer_region_beats_those_inside_it():
    html = each("<div><h3>{name}</h3><p>{price}</p><ul><li>Sweet<li>Hardy<li>Early<li>Self-fertile</ul></div>")
    (table,) = kootable.mine(html)
    assert [record["title"] for record in table.records] == NAMES


@pytest.mark.parametrize("count", [6, 7, 8])
@pytest.mark.parametrize(
    ("whole", "row", "cell"), [("<table>{}</table>", "<tr>{}</tr>", CELL), ("{}", "<div>{}</div>", CARD)]
)
def test_records_within_a_row_and_the_odd_last_one(whole, row, cell, count):
    rows = [row.format(each(cell, FRUITS[:count][start : start + 3])) for start in range(0, count, 3)]
    assert texts(whole.format("".join(rows))) == priced(FRUITS[:count])


def test_the_odd_last_record_is_in_no_region():
    assert texts(f"<table><tr>{each(CELL, FRUITS[:2])}<tr>{each(CELL, FRUITS[2:3])}<td></table>") == priced(FRUITS[:3])


def test_the_row_of_a_data_table_is_one_record():
    html = f"<table><tr><th>Tree<th>Pot<th>Bare root{each('<tr><td>{name}<td>{price}<td>{price}')}</table>"
    (table,) = kootable.mine(html)
    assert table.records[1].values == {"Tree": "Pear", "Pot": 11.5, "Bare root": 11.5}
    assert table.height == 4


def band(names):
    return f"<tr>{each('<td><a href=/{name}>{name}</a>', names)}<tr>{each('<td>{price}', names)}"


@pytest.mark.parametrize("count", [6, 7, 8])
def test_non_contiguous_records_in_one_region(count):
    bands = [band(FRUITS[:count][start : start + 3]) for start in range(0, count, 3)]
    assert texts(f"<table>{''.join(bands)}</table>") == priced(FRUITS[:count])


def test_non_contiguous_records_in_adjacent_regions():
    (table,) = kootable.mine(f"<table>{band(NAMES)}</table>")
    assert [(record["title"], record["price"]) for record in table.records][1] == ("Pear", 11.5)
    assert texts(f"<div>{each('<div><b>{name}</b></div>')}</div><div>{each('<div>{price}</div>')}</div>") == priced()


def test_non_contiguous_records_in_a_table_each():
    assert texts(f"<table>{band(FRUITS[:4])}</table><table>{band(FRUITS[4:])}</table>") == priced(FRUITS)


def test_a_band_with_an_empty_cell_never_shifts_a_price():
    html = f"<table>{band(FRUITS[:4]).replace('$11.50', '')}{band(FRUITS[4:])}</table>"
    assert texts(html) == ["Apple $10.50", "Pear", *priced(FRUITS[2:])]


def test_nested_records_make_a_column_of_tables(cli):
    def product(name, sizes):
        offers = "".join(f"<li><span class=size>{size} L</span> <span class=price>${size * 3}</span>" for size in sizes)
        return (
            f"<div><h3><a href=/{name}>{name}</a></h3><p>A hardy tree.</p><p>Sent in March.</p><ul>{offers}</ul></div>"
        )

    html = product("Apple", [5, 10]) + product("Pear", [5]) + product("Quince", [3, 7, 12])
    in_long_form = cli("mine", "-", "--long", stdin=html).json["tables"]
    assert [(each["index"], each["parent"]) for each in in_long_form] == [(0, None), (1, 0), (2, 0), (3, 0)]
    (table,) = kootable.mine(html)
    assert [len(record["items"]) for record in table.records] == [2, 1, 3]
    assert table.records[0]["items"] == [{"size": 5, "price": 15}, {"size": 10, "price": 30}]


def test_replies_are_records_of_their_own():
    def comment(name, *replies):
        thread = f"<ul>{''.join(replies)}</ul>" if replies else ""
        return (
            f"<li class=comment><a class=author href=/{name}>{name}</a><p>{name} has something to say.</p>{thread}</li>"
        )

    html = f"<ul>{comment('Ann', comment('Bo', comment('Cy')), comment('Di'))}{comment('Ed')}{comment('Flo')}</ul>"
    (table,) = kootable.mine(html)
    assert [(record["author"], record["level"]) for record in table.records] == [
        *zip(["Ann", "Bo", "Cy", "Di", "Ed", "Flo"], [0, 1, 2, 1, 0, 0], strict=True)
    ]
    assert table.records[0].text == "Ann Ann has something to say."


def test_sections_become_groups():
    html = f"<section><h2>Pome</h2>{each(CARD)}</section><section><h2>Stone</h2>{each(CARD, FRUITS[4:7])}</section>"
    (table,) = kootable.mine(html)
    assert [record.text for record in table.records] == priced(FRUITS[:7])
    assert table.groups == [("Pome",)] * 4 + [("Stone",)] * 3


@pytest.mark.parametrize("bare", [{0}, {7}, {1, 5}, {2, 3, 6}, {0, 2, 3, 5, 6}])
@pytest.mark.parametrize("card", [CARD, CARD.replace(' class="card"', "")])
def test_records_that_lack_a_picture_are_neither_glued_nor_lost(bare, card):
    pictured = card.replace("<h3>", "<a href=/{name}><img src={name}.png></a><h3>")
    assert texts("".join(each(card if n in bare else pictured, [name]) for n, name in enumerate(FRUITS))) == priced(
        FRUITS
    )


def test_an_advert_among_the_records_is_left_out():
    advert = "<table><tr><td><img src=ad.png><td><b>Buy more</b></table>"
    assert texts(each(CARD) + advert + each(CARD, FRUITS[4:])) == priced(FRUITS)


@pytest.mark.parametrize("wrapper", ["<nav>{}</nav>", "<div>{}</div>"])
def test_the_main_content_outranks_a_longer_menu(wrapper):
    tables = kootable.mine(wrapper.format(MENU) + f"<div>{each(CARD)}</div>")
    assert [(table.index, table.height) for table in tables] == [(0, 4), (1, 25)]


@pytest.mark.parametrize(
    "entry", ["<a href=/{0}>Brand number {0}</a> ({0})", "<label><input> Brand number {0}</label>"]
)
def test_a_few_products_outrank_many_filters(entry):
    filters = "".join(f"<li>{entry.format(number)}" for number in range(40))
    tiles = each("<div><img src={name}.png><div>{name}</div><div>{price}</div></div>", FRUITS[:6])
    assert texts(f"<ul>{filters}</ul><div>{tiles}</div>") == priced(FRUITS[:6])


def test_hidden_records_and_text_are_left_out():
    html = each(CARD).replace("</p>", "<span hidden>99</span></p>") + f"<div hidden>{each(CARD, FRUITS)}</div>"
    assert texts(html) == priced()


def test_what_a_page_offers_without_scripts_is_read():
    assert texts(f"<body><noscript>{each(CARD)}</noscript>") == priced()


def test_very_deep_and_very_long_pages():
    assert kootable.mine("<div>" * 200_000 + "x") == []
    assert kootable.mine("<div>word" * 5_000)[0].height > 4000
    assert kootable.mine("<ul><li><a href=/>name</a> <b>3</b>" * 2_000)
    (table,) = kootable.mine("".join(CARD.format(name=f"Tree{n}", price=f"${n}") for n in range(10_000)))
    assert table.height == 10_000 and table.records[-1]["price"] == 9999


PIECES = (
    "<div> </div> <p> <li> <ul> </ul> <table> <tr> <td> <th> </table> <br> <hr> <b> </b> <a\thref=/x> </a> <dl> <dt> "
    "<dd> <img\tsrc=i.png> <span\tclass=price> </span> <del> <h2> </h2> <sup> <time\tdatetime=2020-01-01> <pre> "
    "<meta\titemprop=sku\tcontent=7> <i\ttitle=5></i> word Label: $5 12 (3) , \u200b \xa0"
).split(" ")
soup = st.lists(st.sampled_from([*PIECES, " "]), max_size=14).map("".join)


@given(st.lists(soup, min_size=1, max_size=4), st.lists(st.integers(0, 3), max_size=12), soup)
def test_any_markup_gives_whole_tables(variants, order, common):
    for table in kootable.mine("<body>" + "".join(common + variants[n % len(variants)] for n in order)):
        assert len(table.records) == len(table.texts) == table.height > 1


def test_the_command_writes_the_main_region_as_csv(cli, project, tmp_path):
    assert cli("mine", project / "examples/shop.html", "-o", "products.csv").returncode == 0
    lines = (tmp_path / "products.csv").read_text("utf-8-sig").splitlines()
    assert lines[0] == "title,summary,price ($),old price ($),Weight (kg),reviews,tags,link,image,text"
    assert len(lines) == 5


def test_the_command_lists_every_region_as_json(cli, project):
    tables = cli("mine", project / "examples/shop.html").json["tables"]
    assert [len(table["records"]) for table in tables] == [4, 6]
    assert tables[1]["records"][0]["text"] == "Home"
    (menu,) = cli("mine", project / "examples/shop.html", "--region", "1").json["tables"]
    assert menu == tables[1]


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [([], 1, "pass --render"), (["--region", "3"], 1, "no region 3"), (["--region", "-1"], 2, "from 0")],
)
def test_the_command_says_why_it_found_nothing(cli, words, status, message):
    done = cli("mine", "-", *words, stdin="<p>Hello")
    assert done.returncode == status and message in done.stderr
