"""The words, in a page's text and in its class names, that tell a price from other amounts of money."""

from functools import lru_cache
from itertools import chain

from ...spec.vocabulary import any_word, word_set
from ...support.patterns import pattern
from ..words import name_words
from .page_text import Box

_OTHER_AMOUNT = pattern(lambda: rf"(?i){any_word('find.other_amounts')}")
_REGULAR = pattern(lambda: rf"(?i){any_word('find.regular_words')}")
_REDUCED = pattern(lambda: rf"(?i){any_word('find.current_names')}(?: {any_word('find.price_names')})?[ :!]*+")
_RATE = pattern(lambda: rf"(?i)[ *(]*+(?:/ ?(?:\d++ ?)?[^\W\d]|{any_word('find.rate_words')})")
_NET = pattern(lambda: rf"(?i)[ *(]*+{any_word('find.before_tax')}")
_DIFFERENCE = pattern(lambda: rf"(?i) ?{any_word('find.differences')}(?!:? ?[-−\d])")
_ADDED = pattern(r" ?\+ ?\S")


def names_other_amount(text: str) -> bool:
    """Whether a text speaks of a former price, a saving, a total, or the cost of shipping."""
    return _OTHER_AMOUNT.search(text) is not None


def starts_other_amount(text: str) -> bool:
    """Whether the text after a price adds another amount to it, or compares it with one."""
    return _ADDED.match(text) is not None or _OTHER_AMOUNT.match(text.lstrip(" (,")) is not None


def starts_difference(text: str) -> bool:
    """Whether the text after an amount makes it a part of the price, or a reduction: `off`, `deposit`."""
    return _DIFFERENCE.match(text) is not None


def names_regular_price(text: str) -> bool:
    return _REGULAR.search(text) is not None


def names_reduced_price(text: str) -> bool:
    return _REDUCED.fullmatch(text) is not None


def starts_rate(text: str) -> bool:
    """Whether the text after an amount makes it one for each month or kilogram."""
    return _RATE.match(text) is not None


def starts_before_tax(text: str) -> bool:
    return _NET.match(text) is not None


def is_former(box: Box) -> bool:
    return has_name(box, "mine.former_words")


def has_name(box: Box, key: str) -> bool:
    return has_word(f"{box.attr('class')[:200]} {box.attr('id')[:200]}", key)


@lru_cache(maxsize=4096)
def has_word(names: str, key: str) -> bool:
    """Whether these names have one of the listed words, by itself or joined to the word for a price: `oldprice`."""
    # `has-discount` and `with-list-price` speak of what stands beside the element.
    own = (words for words in map(name_words, names.split()) if words and words[0] not in word_set("mine.state_words"))
    words = [*chain.from_iterable(own)]
    for price in word_set("find.price_names"):
        joined = [word for word in words if word.startswith(price) or word.endswith(price)]
        words += [part for word in joined for part in (price, word.replace(price, ""))]
    return not word_set(key).isdisjoint(words)
