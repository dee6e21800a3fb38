"""Cents that are set small or raised, with no decimal mark before them."""

import unicodedata
from functools import cache, lru_cache

from .. import spec
from ..spec.vocabulary import word_set, words
from ..support.locales import decimal_mark
from ..support.patterns import pattern
from .dom import Element

_WHOLE = pattern(r"(?<![\d.,])(\d{1,3}(?:([.,'’ \xa0\u202f])\d{3})++|\d++)([.,]?)\s*+\Z")
_WORD = pattern(r"[a-z]+|[A-Z][a-z]*")
_FIRST_SIGN = pattern(r"\s*+([^\W\d_]++|\S)")
_LAST_SIGN = pattern(r"([^\W\d_]++|\S)\.?[\s\x01]*+\Z")


def is_named_cents(element: Element) -> bool:
    return _names_cents(element.attr("class") or "")


@lru_cache(maxsize=256)
def _names_cents(classes: str) -> bool:
    return not word_set("mine.cents_words").isdisjoint(map(str.lower, _WORD.findall(classes)))


def as_cents(before: str, element: Element, text: str) -> str | None:
    """The element's `text` with the decimal mark that it lacks, if it is the cents of the price that ends `before`."""
    digits = text.strip()
    if len(digits) < 2 or not digits[:2].isdecimal() or not (whole := _WHOLE.search(before)):
        return None
    rest = digits[2:].strip()
    if (rest and not _is_currency(rest)) or element.select_one("a") or element.closest('a[href^="#"]:not([href="#"])'):
        return None
    if not (rest or is_named_cents(element)):
        signs = _LAST_SIGN.search(before, 0, whole.start()), _FIRST_SIGN.match(_text_after(element))
        if not any(sign and _is_currency(sign[1]) for sign in signs):
            return None
    if whole[3]:
        return digits
    if whole[2] in (".", ","):
        return ("," if whole[2] == "." else ".") + digits
    carrier = element.closest("[lang]")
    return ((carrier and decimal_mark(carrier.attr("lang") or "en")) or ".") + digits


def _text_after(element: Element) -> str:
    following = (node.text for node, _ in zip(element.next_siblings, range(3), strict=False))
    parent = element.parent
    text = "".join(following)[:20]
    if text.strip() or type(parent) is not Element or parent.tag not in ("span", "b", "strong"):
        return text
    return _text_after(parent)


def is_currency_symbol(text: str) -> bool:
    return len(text) == 1 and unicodedata.category(text) == "Sc"


def _is_currency(sign: str) -> bool:
    return is_currency_symbol(sign[0]) or sign.lower() in _currency_words()


@cache
def _currency_words() -> frozenset[str]:
    named = (*spec.load("units.json")["common_currencies"], *words("currencies.signs"))
    return frozenset(word.lower().rstrip(".") for word in named)
