"""Templates: saving, editing and applying them."""

import json
import tomllib
from datetime import date
from pathlib import Path

import jsonschema
import kootable
import pytest

STORED = Path(__file__).with_name("seeds.toml")
SEEDS = """<html lang=en><base href="https://seeds.example/"><h2>Beans</h2><dl>
<dt class=seed data-code=007><a href=borlotti>Borlotti <small>new</small></a></dt>
<dd><i class="zone zone-4"></i><p>Bush</p><p>Packet: 1,250 g</p><address>Field 2<br>03/04/2026</address>
<em>dry</em> <em>red</em><ul><li><b>Ann</b> 3 left<li><b>Bo</b> 9 left</ul></dd></dl>"""
WORDS = ["Alder", "Birch", "Cedar", "Damson", "Elder", "Fig", "Gorse", "Hazel", "Ivy"]


def shop(*numbers):
    cards = (
        f"<li class=tree data-sku=T{n}><h3><a href=/t/{n}>{WORDS[n]}</a></h3>{'<s>$30.00</s>' * (n == 1)}"
        f"<span class=price>${n + 10}.50</span><p>Height: {n + 1} m</p></li>"
        for n in numbers
    )
    return f"<html lang=en><nav><a href=/>Home</a></nav><main><ul>{''.join(cards)}</ul></main>"


def values(table):
    return {column.name: [*column] for column in table.columns}


@pytest.fixture
def saved(tmp_path):
    kootable.mine(shop(0, 1, 2, 3), save_template=tmp_path / "trees.toml")
    return tmp_path / "trees.toml"


def edit(template, old, new):
    text = template.read_text("utf-8")
    assert old in text
    template.write_text(text.replace(old, new, 1), "utf-8")


def test_a_stored_template_of_version_1_opens():
    (table,) = kootable.mine(SEEDS, template=STORED)
    found = values(table)
    assert found == {
        "variety": ["Borlotti"],
        "code": ["007"],
        "hardiness": [4],
        "mass": [1.25],
        "sown": [date(2026, 4, 3)],
        "old price": [None],
        "tags": ["dry; red"],
        "offers": [[{"seller": "Ann"}, {"seller": "Bo"}]],
        "link": ["https://seeds.example/borlotti"],
    }
    assert (table.records[0].group, table["old price"].unit, table.problems) == (("Beans",), "€", [])


def test_templates_fit_their_schema(saved, project):
    schema = json.loads((project / "spec/template.schema.json").read_text("utf-8"))
    for template in (saved, STORED):
        jsonschema.validate(tomllib.loads(template.read_text("utf-8")), schema)


def each(markup):
    return lambda numbers: "".join(markup.format(n=n, word=WORDS[n]) for n in numbers)


def in_columns(numbers):
    names, prices = each("<td><a href=/{n}><b>{word}</b></a>"), each("<td><i>Grown in bed {n}</i><br><u>${n}.50</u>")
    return f"<table><tr>{names(numbers)}<tr>{prices(numbers)}</table>"


@pytest.mark.parametrize(
    "layout",
    [
        lambda numbers: shop(*numbers),
        each("<h3><a href=/{n}>{word}</a></h3><p class=about>Grown in bed {n}</p><p class=price>${n}.50</p>"),
        each("<div class=row><b>{word}</b><br>2026-03-1{n}<br>{n}1 votes</div>"),
        each("<article><h2>{word}</h2><time datetime=2026-03-1{n}>lately</time><img src=/{n}.jpg></article>"),
        each("<div class=post><b>{word}</b><p>Asks {n}</p><div class=post><b>Ann {n}</b><p>Says {n}</p></div></div>"),
        each("<h2>Bed {n}</h2><ul>" + "<li class=t><a href=/{n}>{word}</a> <i>{n}1 m</i>" * 3 + "</ul>"),
        lambda numbers: "<table><tr><th>Tree<th>Age" + each("<tr><td><a href=/{n}>{word}</a><td>{n}")(numbers),
        in_columns,
    ],
)
def test_a_template_reads_another_page_as_it_would_be_mined(layout, tmp_path):
    first, second = layout(range(5)), layout((8, 1, 6, 7))
    kootable.mine(first, save_template=tmp_path / "t.toml")
    mined, (read,) = kootable.mine(second)[0], kootable.mine(second, template=tmp_path / "t.toml")
    assert len(read) >= 4
    assert values(read) == values(mined)
    assert [(each.group, each.text) for each in read.records] == [(each.group, each.text) for each in mined.records]


def test_a_page_of_one_record_has_the_same_header(cli, saved):
    done = cli("mine", "-", "--template", saved, "--format", "csv", stdin=shop(8))
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.splitlines() == [
        "title,old price ($),price ($),Height (m),link,text",
        "Ivy,,18.50,9,/t/8,Ivy $18.50 Height: 9 m",
    ]


def test_columns_are_renamed_dropped_typed_and_added(saved):
    edit(saved, 'name = "title"', 'name = "tree"')
    blocks = [block for block in saved.read_text("utf-8").split("\n\n") if '"old price"' not in block]
    saved.write_text("\n\n".join([*blocks, '[[columns]]\nname = "sku"\nattribute = "data-sku"']), "utf-8")
    edit(saved, 'label = "Height"\ntype = "float"', 'label = "Height"\ntype = "string"')
    assert values(kootable.mine(shop(1), template=saved)[0]) == {
        "tree": ["Birch"],
        "price": [11.5],
        "Height": ["2 m"],
        "link": ["/t/1"],
        "sku": ["T1"],
    }


def test_a_template_as_windows_saves_it(saved):
    before = values(kootable.mine(shop(1, 2), template=saved)[0])
    saved.write_text(saved.read_text("utf-8"), "utf-8-sig", newline="\r\n")
    assert values(kootable.mine(shop(1, 2), template=saved)[0]) == before
    saved.write_text(saved.read_text("utf-8-sig"), "utf-16")
    with pytest.raises(kootable.KootableError, match="save it as UTF-8"):
        kootable.mine(shop(1, 2), template=saved)


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('selector = "h3"', 'selecter = "h3"', "column 'title': unknown setting 'selecter'; did you mean selector"),
        ('"title"', "“title”", r"line \d+.*straight quotes"),
        ("= true", "= True", "lower case"),
        ("= true", '= "yes"', "required must be true or false"),
        ('"float"', '"number"', "column 'old price': unknown datatype 'number'"),
        ('"h3"', '"//h3"', "column 'title': invalid CSS selector"),
        ('"link"', '"title"', "two columns have this name"),
        ('"h3"', '"h3"\npattern = "("', "not a regular expression"),
        ("version = 1", "version = 2", "needs a newer kootable"),
        ("version = 1", "", "version is missing"),
    ],
)
def test_a_mistake_in_a_template_is_named(saved, old, new, said):
    edit(saved, old, new)
    with pytest.raises(kootable.KootableError, match=f"trees.toml: .*{said}"):
        kootable.mine(shop(1), template=saved)


def test_an_added_column_that_finds_nothing_draws_a_warning(saved):
    saved.write_text(saved.read_text("utf-8") + '[[columns]]\nname = "cost"\nselector = ".prcie"', "utf-8")
    (problem,) = kootable.mine(shop(2, 3), template=saved)[0].problems
    assert "column 'cost' is empty" in problem.message


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [("=tree", "=tile", "no record matches 'li.tree'"), ("=price", "=cost", "none of the 2 records has 'price'")],
)
def test_a_changed_site_is_refused(cli, saved, tmp_path, old, new, said):
    changed = shop(2, 3).replace(old, new)
    with pytest.raises(kootable.SchemaMismatchError, match=said):
        kootable.mine(changed, template=saved)
    done = cli("mine", "-", "--template", saved, "-o", "out.csv", stdin=changed)
    assert done.returncode == 1 and said in done.stderr
    assert not (tmp_path / "out.csv").exists()


def test_a_change_in_some_records_draws_a_warning(saved):
    (table,) = kootable.mine(shop(2, 3).replace("=price", "=cost", 1), template=saved)
    assert [problem.message for problem in table.problems] == ["required column 'price' is empty in 1 of 2 records"]


@pytest.mark.parametrize(
    "price",
    [
        "<span class=price><del>$30.00</del> $12.50</span>",
        "<span class='price old'>$30.00</span><span class=price>$12.50</span>",
    ],
)
def test_a_sale_that_the_template_never_saw_gives_todays_price(saved, price):
    page = shop(2).replace("<span class=price>$12.50</span>", price)
    assert [*kootable.mine(page, template=saved)[0]["price"]] == [12.5]


def test_a_template_is_not_overwritten_by_its_output(cli, saved):
    before = saved.read_bytes()
    for option in ("--template", "--save-template"):
        assert cli("mine", "-", option, saved, "-o", saved, "--format", "csv", stdin=shop(1, 2)).returncode == 2
    assert saved.read_bytes() == before
