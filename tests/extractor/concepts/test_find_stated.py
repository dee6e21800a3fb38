"""JSON-LD, microdata and OpenGraph; selectors; and names and prices with no label."""

import json
from datetime import date

import kootable
import pytest
from hypothesis import given
from hypothesis import strategies as st

MODEL = {
    "product": {
        "name": {"labels": ["name"]},
        "price": {"labels": ["price"], "type": "money"},
        "sku": {"labels": ["SKU", "item"]},
        "brand": {"labels": ["brand"]},
        "weight": {"labels": ["weight"], "type": "g"},
        "availability": {"labels": ["availability"]},
    }
}
HEADING = "<h1>Brass lamp</h1>"


def table_of(body, model=MODEL, lang="en"):
    return kootable.find(model, f"<html lang='{lang}'><title>Brass lamp | Lights</title>{body}")[0]


def read(body, model=MODEL, lang="en"):
    """The values that were found, by their concepts' names, and the messages."""
    table = table_of(body, model, lang)
    values = {column.path[-1]: column[0] for column in table.columns if column[0] is not None}
    return values, [problem.message for problem in table.problems]


def script(*items):
    return "".join(f"<script type='application/ld+json'>{json.dumps(item)}</script>" for item in items)


def product(name="Brass lamp", price="40.50", **more):
    return {"@type": "Product", "name": name, "offers": {"price": price, "priceCurrency": "CAD"}, **more}


def test_json_ld_gives_typed_values_with_their_currency_and_line():
    item = product(
        sku=70,
        brand={"@type": "Brand", "name": "Glow &amp; Co"},
        weight={"value": 1.25, "unitCode": "KGM"},
    )
    item["offers"]["availability"] = "https://schema.org/InStock"
    body = f"\n\n{script(item)}{HEADING}<p>$40.50"
    values = {"name": "Brass lamp", "price": 40.5, "sku": "70", "brand": "Glow & Co", "weight": 1250}
    assert read(body) == ({**values, "availability": "InStock"}, [])
    annotation = table_of(body).records[0].annotations["product / price"]
    assert (annotation.unit, annotation.line) == ("CAD", 3)


@pytest.mark.parametrize(
    "markup",
    [
        script(
            {"@graph": [{**product(), "offers": {"@id": "#o"}}, {"@id": "#o", "price": 40.5, "priceCurrency": "CAD"}]}
        ),
        script({"@type": "WebPage", "mainEntity": product()}),
        script(product("Brass lamp shade", "9"), product(), product("Desk", "70")),
        script(product(isRelatedTo=product("Desk", "70")), {"@type": "Organization", "name": "Lights", "brand": "L"}),
        script(product("Lampe", url="/p/1"), product("Bureau", "70", url="/p/2")) + "<link rel=canonical href=/p/1>",
        script({**product(), "offers": {"lowPrice": 40.5, "highPrice": 40.5, "priceCurrency": "CAD"}}),
        "<p itemscope itemtype=https://schema.org/Product><i itemprop=offers itemscope>"
        "<meta itemprop=priceCurrency content=CAD><b itemprop=price content=40.50>forty and a half</b>",
        "<meta property=product:price:amount content=50><meta property=product:sale_price:amount content=40.50>"
        "<meta property=product:sale_price:currency content=CAD>",
        "<meta property=og:price:amount content=40.50><meta property=og:price:currency content=CAD>",
    ],
)
def test_the_pages_own_item_is_read(markup):
    values, messages = read(HEADING + markup)
    assert (values["price"], "brand" in values, messages) == (40.5, False, [])


@pytest.mark.parametrize(
    "markup",
    [
        script(product("Steel desk")),
        script(product("Brass lamp shade")) + "<a href=/shade>Brass lamp shade</a>",
        script(product("Brass bell"), product("Brass hook")),
        script({"@type": "ItemList", "itemListElement": [product()]}),
        script(product(price="0")),
        script({"@type": "Article", "headline": "Brass lamp", "brand": "The editors"}),
    ],
)
def test_what_is_stated_of_other_things_is_not_taken(markup):
    assert read(HEADING + markup) == ({"name": "Brass lamp"}, [])


def test_a_stated_number_has_a_point_and_a_printed_one_the_pages_mark():
    stated = script(product(price="1.299", weight={"value": "1.250", "unitText": "kg"}))
    values, _ = read(HEADING + stated, lang="de")
    assert (values["price"], values["weight"]) == (1299, 1250)
    microdata = "<p itemscope itemtype=Product><b itemprop=weight>1.250 g</b>"
    assert read(HEADING + microdata, lang="de")[0]["weight"] == 1250


@pytest.mark.parametrize("printed", ["<p>Price: $45.00", "<p class=price>$45.00"])
def test_a_stated_price_that_differs_from_the_printed_one_is_a_problem(printed):
    values, (message,) = read(script(product()) + HEADING + printed)
    assert values["price"] == 40.5 and "'$45.00'" in message and "JSON-LD" in message


def test_a_labelled_code_beats_a_stated_one_with_a_warning():
    values, (message,) = read(script(product(sku="BL-100")) + HEADING + "<p>SKU: BL-1000")
    assert values["sku"] == "BL-1000" and "'BL-100'" in message


def test_of_several_offers_the_printed_one_is_taken_or_none():
    variants = script({**product(), "offers": [{"price": price, "priceCurrency": "USD"} for price in (40, 55)]})
    assert read(variants + HEADING + "<p class=price>$55.00") == ({"name": "Brass lamp", "price": 55}, [])
    values, (message,) = read(variants + HEADING)
    assert "price" not in values and "one of several" in message


def test_a_stated_currency_that_is_not_the_models_is_not_converted():
    model = {"price": {"labels": ["price"], "type": "USD"}}
    values, (message,) = read(script(product()) + HEADING + "<p class=price>$40.50", model)
    assert values == {} and "CAD" in message


def test_a_nested_item_belongs_to_its_parent_concept():
    model = {
        "job": {
            "posted": {"labels": ["date posted"], "type": "date"},
            "phone": {"labels": ["phone"]},
            "company": {"labels": ["company", "hiring organization"], "email": {"labels": ["email"]}},
        }
    }
    company = {"name": "Lights", "telephone": "555 0100", "email": "jobs@lights.example"}
    job = {
        "@type": "JobPosting",
        "title": "Brass lamp",
        "datePosted": "2024-05-03T09:00Z",
        "hiringOrganization": company,
    }
    assert read(script(job), model) == ({"posted": date(2024, 5, 3), "email": "jobs@lights.example"}, [])


def test_a_price_that_is_kept_as_text_is_the_printed_one():
    body = script(product(price="1299")) + HEADING + "<p>Price: $1,299.00"
    assert read(body, {"price": {"labels": ["price"]}}) == ({"price": "$1,299.00"}, [])


def test_several_names_are_a_list_and_repeated_codes_are_not():
    assert read(HEADING + script(product(brand=[{"name": "Glow"}, {"name": "Lux"}])))[0]["brand"] == "Glow, Lux"
    codes = "<p itemscope itemtype=Product><meta itemprop=sku content=A1><meta itemprop=sku content=B2>"
    values, (message,) = read(HEADING + codes)
    assert "sku" not in values and "one of several" in message


def test_broken_json_is_named():
    _, (message,) = read(HEADING + "<script type=application/ld+json>{'name': 1,}</script>")
    assert "not valid JSON" in message


_KEYS = st.sampled_from("@id @type @graph @value name url offers price priceCurrency sku brand weight value".split())
_SCALARS = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | st.text()
_JSON = st.recursive(
    _SCALARS | st.sampled_from(["Product", "Brass lamp", "#a", "\ud800\x02", "http://["]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(_KEYS, inner, max_size=5),
)


@given(st.dictionaries(_KEYS, _JSON))
def test_any_json_gives_one_record_that_can_be_written(properties):
    table = table_of(script({**product(), **properties}).replace("</script><", "") + HEADING)
    assert len(table) == 1 and repr(table.records[0].values).encode()


@given(st.decimals("0.01", "9999999", places=2), st.sampled_from(["en", "de", "fr", ""]))
def test_a_stated_price_is_the_same_in_any_language(price, lang):
    assert read(script(product(price=str(price))) + HEADING, lang=lang)[0]["price"] == float(price)


def card(number):
    return f"<li><a href=/p/{number}>Other {number}</a> <span class=price>${number}.00</span>"


@pytest.mark.parametrize(
    "body",
    [
        "<p>$40.50",
        "<p>$40<sup>50</sup>",
        "<div class=price><span>$</span><span>40</span><span class=cents>50</span></div>",
        "<p><span class=old-price>$60.00</span> <span class=price>$40.50</span><p>Save <b>$19.50</b>",
        "<style>.x{text-decoration:line-through}</style><p><span class=x>$60.00</span> <span>$40.50</span>",
        "<p class=price>$40.50<p>Shipping: <span class=price>$4.00</span>",
        f"<p class=price>$40.50<ul>{card(31)}{card(32)}</ul>",
        "<p>Price: <span class=was>$60.00</span> <span>$40.50</span>",
        "<dl><dt>Price<dd><b>$40.50</b> + $4.00 delivery</dl>",
    ],
)
def test_the_heading_and_the_one_prominent_price(body):
    assert read(HEADING + body) == ({"name": "Brass lamp", "price": 40.5}, [])


@pytest.mark.parametrize(
    "body",
    [
        "<p>Sold out<section><h2>With a shade</h2><p class=price>$70.00</section>",
        f"<p>Sold out<ul>{card(31)}{card(31)}</ul>",
        "<div class=related><p class=price>$31.00</div>",
        "<p>Free delivery on all orders of more than <b>$50.00</b>",
        "<div class='item total'><span>Basket</span> <span>$0.00</span></div>",
    ],
)
def test_no_price_is_guessed(body):
    assert read(HEADING + body) == ({"name": "Brass lamp"}, [])


@pytest.mark.parametrize(("body", "lang"), [("<p class=price>$40.50<p class=price>$45.00", "en"), ("<p>$3.499", "")])
def test_an_unclear_price_is_null_and_a_problem(body, lang):
    values, messages = read(HEADING + body, lang=lang)
    assert "price" not in values and len(messages) == 1


def test_the_sites_own_heading_is_no_name():
    assert read("<h1><a href=/>Lights</a></h1><h2>Brass lamp</h2>")[0] == {"name": "Brass lamp"}
    assert read("<h1>Sign in</h1><h1>Our shops</h1>")[0] == {}


def test_a_selector_and_an_attribute_say_where_a_value_is():
    model = {
        "stock": {"selector": "#stock b", "type": "integer"},
        "rating": {"selector": ".stars", "attribute": "data-value", "type": "float"},
        "photo": {"selector": "img", "attribute": "src"},
        "stars": {"selector": ".stars", "attribute": "class", "pattern": r"of-(\d)", "type": "integer"},
        "colour": {"selector": ".colour", "labels": ["Farbe"]},
        "size": {"selector": ".size"},
    }
    body = (
        "<base href=https://lights.example/a/><p id=stock>Noch <b>1.200 Stück</b><img src=b.png>"
        "<i class='stars of-5' data-value=4.125></i><p>Farbe: rot<p>Size: L"
    )
    values = {"stock": 1200, "rating": 4.125, "photo": "https://lights.example/a/b.png", "stars": 5, "colour": "rot"}
    assert read(body, model, "de")[0] == values


def test_a_selector_that_matches_different_values_gives_none():
    values, (message,) = read("<p class=a>1<p class=a>2", {"a": {"selector": ".a"}})
    assert values == {} and "several" in message


@pytest.mark.parametrize(
    ("concept", "said"),
    [({"selector": "a["}, "selector"), ({"labels": ["a"], "attribute": "id"}, "no selector"), ({"selector": 1}, "CSS")],
)
def test_a_bad_selector_is_refused_with_its_concept(concept, said):
    with pytest.raises(kootable.KootableError, match=rf"\[size\].*{said}"):
        kootable.find({"size": concept}, "<p>")


@pytest.mark.parametrize(
    ("body", "value"),
    [
        ("<p>Designer: AB-120 <a href=/fit>Will it fit?</a>", "AB-120"),
        ("<p>Designer: 12 <a href=/m>Mill Lane</a>", "12 Mill Lane"),
        ("<p><a href=/a>Ann Lee</a> (Designer)", "Ann Lee"),
        ("<h3>Designer</h3><ul><li>Ann Lee<li>Bo Ek</ul><h3>More</h3>", "Ann Lee, Bo Ek"),
        ("<h3>Designer</h3><ul><li><a href=/a>Ann Lee</a><li><a href=/b>Bo Ek</a></ul>", None),
        ("<p><a href=/join>Designer: sell your work here</a><ul><li><b>Designer:</b> Ann Lee</ul>", "Ann Lee"),
        (
            "<h2>Shade</h2><p>Designer: <a href=//b.example>Bo Ek</a>"
            "<h2>Designer</h2><ul><li><a href=//a.example>Ann Lee</a></ul>",
            "Ann Lee",
        ),
        ("<h1>Brass lamp</h1><p><span data-testid=designer>Ann Lee</span>", "Ann Lee"),
        (
            "<table><tr><td colspan=2><td colspan=2>Sales<tr><td>Year<td>Designer<td>Home<td>Abroad<tr><td colspan=4>"
            "<tr><td>2020<td>Ann Lee<td>5<td>6<tr><td>2021<td>Bo Ek<td>7<td>8</table>",
            None,
        ),
    ],
)
def test_a_value_is_told_from_its_neighbours(body, value):
    assert table_of(body, {"designer": {"labels": ["designer"]}}).records[0]["designer"] == value


def test_a_line_break_inside_a_json_string_is_forgiven():
    block = '{"@type": "Product", "name": "Brass lamp", "description": "Tall\nand thin", "sku": "BL-9"}'
    values, messages = read(f'<script type="application/ld+json">{block}</script>{HEADING}')
    assert (values["sku"], messages) == ("BL-9", [])
