"""A product's price among its rivals, and in the notations of shops."""

import kootable
import pytest

MODEL = {"product": {"price": {"labels": ["price"], "type": "money"}, "sku": {"labels": ["SKU", "item"]}}}


def found(body, lang="en"):
    (table,) = kootable.find(MODEL, f"<html lang={lang}><title>Wax jacket</title><h1>Wax jacket</h1>{body}")
    return table.columns[0][0], [problem.message for problem in table.problems], table


@pytest.mark.parametrize(
    ("lang", "body"),
    [
        ("en", "<p><span class=price>$3.50</span>/mo</p><p><b>$42.00</b>"),
        ("it", "<p><strong>€ 42,00</strong><p><span class=price>€ 84,00</span> al kg"),
        ("en", "<p><span class=price>£35.00</span> ex VAT<p><span class=price>£42.00</span> inc VAT"),
        ("de", "<p class='price with-list-price'>42,00 €*</p><span class=list-price>50,00 €*</span>"),
        ("pt", "<p>De <span class=price>R$ 50,00</span><p>Por <span class=price>R$ 42,00</span>"),
        ("ja", "<p class=price>通常価格：<span>￥50</span><p class=price><span>￥42</span>"),
        ("en", "<p class=price>$42</p><label><input type=checkbox>Gift box <span class=price>$5</span></label>"),
        ("fr", "<p>42,00 €<p>ou 3 x <span class=price>14,00 €</span>"),
        (
            "en",
            "<p class=price>$42<p>List Price: <span class=price><span>$50</span> <span class=price>$50</span></span>",
        ),
        ("en", "<p class=regular-price><span class=price>$42</span> per kg"),
    ],
)
def test_the_price_outranks_rates_options_and_regular_prices(lang, body):
    assert found(body, lang)[:2] == (42, [])


@pytest.mark.parametrize("body", ["<p>I paid <b>$30</b> and it leaked.", "<p>Get a <b>$25</b> gift card today"])
def test_an_amount_in_a_sentence_is_no_price(body):
    assert found(body)[:2] == (None, [])


@pytest.mark.parametrize(
    ("lang", "printed", "value", "currency"),
    [
        ("de", "149,- €", 149, "€"),
        ("de", "8,90 €*", 8.9, "€"),
        ("de-CH", "CHF 1’149.–", 1149, "CHF"),
        ("fr", "24€99", 24.99, "€"),
        ("fr", "24€<sup>99</sup>", 24.99, "€"),
        ("id", "Rp125.000", 125000, "Rp"),
        ("ja", "2,750円（税込）", 2750, "円"),
        ("en", "<span>£20.00</span> – <span>£35.00</span>", 20, "£"),
    ],
)
def test_notations(lang, printed, value, currency):
    price, problems, table = found(f"<p class=price>{printed}</p>", lang)
    assert (price, table.columns[0].body.annotations[0].unit, problems) == (value, currency, [])


@pytest.mark.parametrize("words", ["Sale:", "Now", "Your price:"])
def test_a_sale_price_under_the_labelled_one_draws_a_warning(words):
    price, (problem,), _ = found(f"<p>Price: $50.00<p>{words} $42.00")
    assert price == 50 and "'$42.00' seems to be a sale price" in problem


def test_a_price_that_is_stated_in_cents_gives_way_to_the_printed_one():
    stated = '{"@type": "Product", "name": "Wax jacket", "offers": {"price": 4200, "priceCurrency": "USD"}}'
    price, (problem,), _ = found(f"<p class=price>$42.00</p><script type=application/ld+json>{stated}</script>")
    assert price == 42 and "differs" in problem


def test_an_accessory_on_another_page_is_not_the_pages_item():
    stated = '{"@type": "Product", "name": "Wax jacket liner", "url": "/liner", "offers": {"price": 9}}'
    body = f"<link rel=canonical href=/jacket><p class=price>$42</p><script type=application/ld+json>{stated}</script>"
    assert found(body)[:2] == (42, [])


@pytest.mark.parametrize(
    ("body", "code"),
    [("<p>Item #20431", "20431"), ("<p><b>SKU</b> <span>wax_13</span>", "wax_13"), ("<p>SKU: #204", "#204")],
)
def test_codes(body, code):
    assert found(body)[2].columns[1][0] == code


@pytest.mark.parametrize("text", ["$20 off", "Save $20", "was $20", "$20 deposit", "call us. Shipping $20"])
def test_another_amount_after_the_label_is_no_price(text):
    price, (problem,), _ = found(f"<p>Price: {text}")
    assert price is None and "another amount" in problem


@pytest.mark.parametrize("text", ["$42 with free shipping", "$42 (save 10%)", "<b>$42</b> Discount: 10%"])
def test_words_about_another_amount_leave_the_price(text):
    assert found(f"<p>Price: {text}")[:2] == (42, [])
