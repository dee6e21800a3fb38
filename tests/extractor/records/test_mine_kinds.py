"""Kinds of list that are easily misread: tags, icons, sections, shared values and menus."""

import kootable
import pytest

BIRDS = ["Red kite", "Barn owl", "Grey heron", "Song thrush", "Reed warbler"]
TAGS = [["wet"], ["rare", "night"], ["wet", "rare", "night"], ["rare"], ["wet", "rare"]]


def each(markup, count=5):
    return "".join(markup(number, name) for number, name in enumerate(BIRDS[:count]))


def main_table(body, lang="en"):
    return kootable.mine(f"<html lang={lang}>{body}")[0]


def columns(body, lang="en"):
    return {column.name: [*column] for column in main_table(body, lang).columns}


@pytest.mark.parametrize(
    ("whole", "item"),
    [
        ("<ul>{}</ul>", "<li><a href=/t/{0}>{0}</a>"),
        ("<p>Topics: <meta itemprop=x>{}</p>", "<a class=tag href=/t/{0}>{0}</a> "),
        ("<div>{}</div>", "<span class='chip chip-{0}'>{0}</span>"),
        ("<div>{}</div>", "<span>{0}</span> "),
    ],
)
def test_tags_are_one_column(whole, item):
    found = columns(
        each(lambda n, name: f"<div><h2>{name}</h2>{whole.format(''.join(map(item.format, TAGS[n])))}</div>")
    )
    assert [*found.values()] == [BIRDS, ["; ".join(tags) for tags in TAGS]]


@pytest.mark.parametrize("words", ["", "See also "])
def test_tags_are_one_column_when_each_record_has_as_many(words):
    links = "<a class=tag href=/t/a{0}>a{0}</a> <a class=tag href=/t/b{0}>b{0}</a>"
    found = columns(each(lambda n, name: f"<div><h2>{name}</h2><p>{words}{links.format(n % 3)}</p></div>"))
    assert [*found.values()] == [BIRDS, ["a0; b0", "a1; b1", "a2; b2", "a0; b0", "a1; b1"]]


def test_two_fields_of_one_class_stay_apart():
    teams = "<p><a class=team href=/{0}>{0}</a> <a class=team href=/{1}>{1}</a></p>"
    found = columns(each(lambda n, name: f"<div><h2>{name}</h2>{teams.format(BIRDS[n - 1], BIRDS[n - 2])}</div>"))
    assert [*found.values()][1:3] == [BIRDS[-1:] + BIRDS[:-1], BIRDS[-2:] + BIRDS[:-2]]


def test_titles_that_come_back_stay_one_column():
    records = (f"<li><h3><a href=/{n}>{BIRDS[n % 5]}</a></h3>{'<p>Rare</p>' * (n == 7)}<i>{n} m</i>" for n in range(20))
    found = columns("".join(records))
    assert (found["title"], found["link"]) == (BIRDS * 4, [f"/{n}" for n in range(20)])


@pytest.mark.parametrize(
    "icon",
    [
        "<img src=/{0}.png alt={0}>",
        "<i class='bi bi-{0}'></i>",
        "<svg><title>{0}</title><path d='M{0}'/></svg>",
    ],
)
def test_each_icon_link_has_a_column(icon):
    def links(n):
        report, song = (
            f"<a href=/{n}.{end}>{icon.format(word)}</a>" for word, end in (("report", "pdf"), ("song", "mp3"))
        )
        return report * (n != 1) + song * (n != 3)

    found = columns(each(lambda n, name: f"<div class=item><h4>{name}</h4>{links(n)}</div>"))
    assert found["report link"] == ["/0.pdf", None, "/2.pdf", "/3.pdf", "/4.pdf"]
    assert found["song link"] == ["/0.mp3", "/1.mp3", "/2.mp3", None, "/4.mp3"]


@pytest.mark.parametrize(
    ("section", "item", "counts"),
    [
        (
            "<section><h2>{}</h2><div>{}</div></section>",
            "<div><a href=/{2}/{0}>{1}</a> <i>{0} seen</i></div>",
            (3, 1, 4),
        ),
        (
            "<details open><summary>{}</summary><ul>{}</ul></details>",
            "<li><a href=/{2}/{0}>{1}</a> <i>{0} m</i>",
            (3, 2, 4),
        ),
        (
            "<div><h3>{}</h3>{}</div>",
            "<div class=print><h4>{1} in {2}</h4><p>No. {0}</p><b>${0}.50</b></div>",
            (2, 2, 2),
        ),
        ("<div><h2>{}</h2><ul>{}</ul></div>", "<li><a href=/{2}/{0}.pdf>{1}</a>", (3, 2, 4)),
    ],
)
def test_sections_open_into_their_records(section, item, counts):
    places = dict(zip(("Marsh", "Wood", "Shore"), counts, strict=True))
    items = {place: "".join(item.format(n, BIRDS[n], place) for n in range(count)) for place, count in places.items()}
    table = main_table("".join(section.format(*pair) for pair in items.items()))
    assert [record.group for record in table.records] == [(p,) for p, count in places.items() for _ in range(count)]


@pytest.mark.parametrize(
    "shared", ["<span>Tue</span>", "<span>May 2025</span>", "<span>In stock</span>", "<span class=city>Leeds</span>"]
)
def test_a_value_that_the_records_share_names_no_column(shared):
    found = columns(each(lambda n, name: f"<div><h3>{name}</h3><div>{shared} <span>{n + 1}</span></div></div>"))
    assert found["number"] == [1, 2, 3, 4, 5]
    assert len(found) == 3


@pytest.mark.parametrize(
    ("lang", "buttons"),
    [("en", ("Like", "Share", "Add to cart")), ("de", ("Gefällt mir", "Teilen", "In den Warenkorb"))],
)
def test_buttons_have_no_column(lang, buttons):
    card = "<div><h3>{0}</h3><p>${1}</p><div><span>{2}</span> <span>{3}</span></div><a href=/c?n={1}>{4}</a></div>"
    assert [*columns(each(lambda n, name: card.format(name, n, *buttons)), lang)] == ["title", "price"]


def test_a_record_that_lacks_most_fields_is_kept():
    rest = "<del>$9.00</del><p>Span: 2 m</p><img src=a.png><ul><li>wet<li>rare</ul>"
    card = "<div class=bird><h3><a href=/{0}>{0}</a></h3><p>$1.50</p>{1}</div>"
    assert columns(each(lambda n, name: card.format(name, rest * (n < 4))))["title"] == BIRDS


def test_an_old_price_is_one_column_whatever_stands_beside_it():
    def card(n, name):
        return (
            f"<li><h3>{name}</h3><p>$1</p>{'<p>Rare</p>' * (n != 4)}<del>${n + 5}</del>{'<img src=a.png>' * (n != 3)}"
        )

    assert columns(each(card))["old price"] == [5, 6, 7, 8, 9]


def test_bare_fields_keep_to_their_columns():
    found = columns(
        each(lambda n, name: f"<div><h3>{name}</h3>{'<p>Ann Lee</p>' * (n % 2)}<p>{n + 1} May 2025</p></div>")
    )
    assert found["detail"] == [None, "Ann Lee", None, "Ann Lee", None]
    assert [date.day for date in found["date"]] == [1, 2, 3, 4, 5]


def test_a_long_title_leaves_its_date_alone():
    rest = " and a long account of the rest of the flock that was seen flying over the estuary"
    found = columns(each(lambda n, name: f"<div><b>{name}{rest * (n == 2)}</b><br>2025-03-0{n + 1}</div>"))
    assert [date.day for date in found["date"]] == [1, 2, 3, 4, 5]


@pytest.mark.parametrize(
    "menu", ["<nav><ul>{}</ul></nav>", "<ul class=main-menu>{}</ul>", "<div id=footer><ul>{}</ul></div>"]
)
def test_a_menu_is_not_taken_for_the_records_of_a_page_that_has_one(menu):
    links = "".join(f"<li><a href=/{word}>{word}</a>" for word in ("Home", "About us", "Contact"))
    assert kootable.mine(menu.format(links) + "<div><h3><a href=/p>Red kite</a></h3><p>£4.00</p></div>") == []


def test_a_style_sheet_for_browsers_without_scripts_hides_nothing():
    records = each(lambda n, name: f"<div><h3>{name}</h3><p>${n}.50</p></div>")
    assert (
        columns(f"<noscript><style>.app{{display:none}}</style></noscript><div class=app>{records}</div>")["title"]
        == BIRDS
    )
