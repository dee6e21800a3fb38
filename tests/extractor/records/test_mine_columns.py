"""Aligning mined records into named, typed columns."""

from datetime import date

import kootable
import pytest

NAMES = ["Apple", "Pear", "Quince"]


def mined(*bodies, **options):
    """The main table of a list with a record for each body, and its values by column."""
    items = (f"<li><h3>{name}</h3>{body}</li>" for name, body in zip(NAMES, bodies, strict=True))
    table = kootable.mine(f"<html lang=en><base href='https://shop.example/a/'><ul>{''.join(items)}</ul>", **options)[0]
    assert [record["title"] for record in table.records] == NAMES
    return table, {c.name: [record[c.name] for record in table.records] for c in table.columns if c.name != "title"}


def columns(template, values=(1, 2, 3)):
    return mined(*map(template.format, values))[1]


@pytest.mark.parametrize(
    ("template", "name"),
    [
        ("<p class=x itemprop=ratingValue>{}</p>", "ratingValue"),
        ("<p>Height: {}</p>", "Height"),
        ("<p><b>Height:</b> {}</p>", "Height"),
        ("<p>Высота: <b>{}</b></p>", "Высота"),
        ("<p>高さ：{}</p>", "高さ"),
        ("<dl><dt>Height<dd>{}</dl>", "Height"),
        ("<table><tr><th>Height<td>{}</table>", "Height"),
        ("<div><span>Height</span> <span>{}</span></div>", "Height"),
        ("<p class='mt-2 text-sm product-card__rating--large'>{}</p>", "rating"),
        ("<p class=rootstock>{}</p>", "rootstock"),
        ("<p class='col-md-4 css-1x9k2'>{}</p>", "number"),
        ("<p>${}</p>", "price"),
        ("<p>{} votes</p>", "votes"),
        ("<p class=reviews>({})</p>", "reviews"),
        ("<meta itemprop=position content={}>", "position"),
        ("<span class=rating aria-label='{} out of 5'><svg></svg></span>", "rating (out of 5)"),
    ],
)
def test_names(template, name):
    assert columns(template) == {name: [1, 2, 3]}


def test_a_missing_field_leaves_a_gap_and_shifts_nothing():
    _, found = mined(
        "<p class=brand>Acme</p><p class=price>$1</p>",
        "<p class=price>$2</p><p class=stock>Low</p>",
        "<p class=brand>Brill</p><p class=stock>High</p>",
    )
    assert found == {"brand": ["Acme", None, "Brill"], "price": [1, 2, None], "stock": [None, "Low", "High"]}


@pytest.mark.parametrize(
    ("whole", "row"),
    [
        ("<ul>{}</ul>", "<li>{}: {}</li>"),
        ("<ul>{}</ul>", "<li><b>{}:</b> {}</li>"),
        ("<ul>{}</ul>", "<li><span>{}</span> <span>{}</span></li>"),
        ("<dl>{}</dl>", "<dt>{}<dd>{}"),
        ("<table>{}</table>", "<tr><th>{}<td>{}"),
        ("<p>{}</p>", "{}: {}<br>"),
    ],
)
def test_labels_align_fields_that_look_the_same(whole, row):
    records = [{"Age": 1, "Height": 10}, {"Height": 20, "Spread": 200}, {"Age": 3, "Height": 30, "Spread": 300}]
    _, found = mined(*(whole.format("".join(row.format(*pair) for pair in record.items())) for record in records))
    assert found == {"Age": [1, None, 3], "Height": [10, 20, 30], "Spread": [None, 200, 300]}


def test_an_empty_element_keeps_the_place_of_its_field():
    _, found = mined("<p>1</p><p>10</p>", "<p></p><p>20</p>", "<p>3</p><p>30</p>")
    assert found == {"number": [1, None, 3], "number 2": [10, 20, 30]}


def test_an_empty_cell_keeps_its_column():
    html = "<table><thead><tr><th>Tree<th>Age<th>Height<tbody><tr><td>Apple<td>1<td>10<tr><td>Pear<td><td>20"
    (table,) = kootable.mine(html + "<tr><td>Quince<td>3<td>30</table>")
    assert table.records[1].values == {"Tree": "Pear", "Age": None, "Height": 20}


@pytest.mark.parametrize(
    "sale",
    [
        "<del>$9</del> <ins>$2</ins>",
        "<s>$9</s> $2",
        "<span class=price-old>$9</span> <span class=price-new>$2</span>",
        "<span style='text-decoration: line-through'>$9</span> <span>$2</span>",
    ],
)
@pytest.mark.parametrize("plain", ["${}", "<span>${}</span>"])
def test_a_struck_price_never_passes_for_the_price(sale, plain):
    _, found = mined(*(f"<p class=price>{price}</p>" for price in (plain.format(1), sale, plain.format(3))))
    assert found == {"price": [1, 2, 3], "old price": [None, 9, None]}


def test_a_price_in_styled_parts_is_one_number():
    table, found = mined(*(f"<p><span>$</span><b>{n}</b><small>.99</small></p>" for n in (1, 2, 3)))
    assert found == {"price": [1.99, 2.99, 3.99]} and table.columns[1].unit == "$"


@pytest.mark.parametrize(
    "price",
    [
        "${}<sup>99</sup>",
        "<sup>$</sup><span>{}</span><sup>99</sup>",
        "<b>{},</b><sup>99</sup> €",
        "<span>${}</span><span class=price-cents>99</span>",
    ],
)
def test_cents_that_are_set_apart(price):
    assert columns(f"<p>{price}</p>") == {"price": [1.99, 2.99, 3.99]}


def test_dollars_and_cents_with_no_point_are_never_glued():
    values = [value for column in columns("<p><span>${}</span><span>99</span></p>").values() for value in column]
    assert 199 not in values and "$199" not in values


def test_a_scale_is_not_taken_for_a_name():
    table, _ = mined(*(f"<p class=views>{n} million</p>" for n in (1, 2, 3)))
    assert (table.columns[1].name, table.columns[1].scale) == ("views", 1_000_000)


def test_links_and_lazy_images_are_absolute_columns():
    table, found = mined(*(f"<a href={n}.html><img src='data:,' data-src=/{n}.jpg alt={n}></a>" for n in NAMES))
    assert found == {
        "link": [f"https://shop.example/a/{name}.html" for name in NAMES],
        "image": [f"https://shop.example/{name}.jpg" for name in NAMES],
    }
    assert table.texts == NAMES


def test_a_card_that_is_one_link():
    (table,) = kootable.mine("".join(f"<a href=/{n}><h3>{n}</h3><p>${len(n)}</p></a>" for n in NAMES))
    assert table.records[1].values == {"title": "Pear", "price": 4, "link": "/Pear"}


def test_buttons_are_dropped_but_a_constant_value_is_kept():
    assert columns("<p class=stock>In stock</p> | <button>Buy</button>") == {"stock": ["In stock"] * 3}


def test_a_list_of_tags_is_one_column():
    tags = [["red"], ["green", "tall"], ["gold", "small", "late"]]
    table, found = mined(*(f"<p class=tags>{' '.join(f'<a href=/{t}>{t}</a>' for t in own)}</p>" for own in tags))
    assert found == {"tags": ["red", "green; tall", "gold; small; late"]}
    assert table.records[1].annotations["tags"].links == ("https://shop.example/green", "https://shop.example/tall")


def test_highlights_and_paragraphs_do_not_split_text():
    words = "Prune in winter, when the tree is dormant and its shape is easy to see."
    bodies = [f"<p>{words.replace('tree', '<b>tree</b>')}</p>" * count for count in (1, 5, 2)]
    _, found = mined(*(f"<div class=message>{body}</div>" for body in bodies))
    assert found == {"message": [" ".join([words] * count) for count in (1, 5, 2)]}


def test_a_text_cut_short_is_read_from_its_tooltip():
    found = columns("<p class=brand title='Nursery {0} and Sons'>Nursery {0}…</p>")
    assert found["brand"][0] == "Nursery 1 and Sons"


def test_a_time_element_gives_its_date():
    assert columns("<time datetime=2026-03-0{}>last week</time>") == {"date": [date(2026, 3, n) for n in (1, 2, 3)]}


def test_locale_and_declared_types():
    bodies = [f"<p class=size>{n}.500</p>" for n in (1, 2, 3)]
    assert mined(*bodies, locale="de")[1] == {"size": [1500, 2500, 3500]}
    table, found = mined(*bodies[:2], "<p class=size>big</p>", types={"size": "float"})
    assert found == {"size": [1.5, 2.5, None]} and table.problems[0].severity == "error"
    with pytest.raises(kootable.KootableError, match="no table has a column named 'mass'"):
        mined(*bodies, types={"mass": "kg"})
