"""Telling a price from the former one that is printed beside it."""

from functools import lru_cache

from ...page.patterns import pattern
from .tree import Twig

_STRUCK = frozenset({"del", "s", "strike"})
_PRICE = pattern(r"[$€£¥₹₩₽] ?\d|\d ?[$€£¥₹₩₽円원]")
_FORMER = pattern(r"(?<![a-z])(?:old|was|strike\w*|compare|original|line-through)(?![a-z])|[a-z](?:Old|Was|Strike)")
_MAX_PRICE = 24


def is_price(text: str) -> bool:
    return len(text) < _MAX_PRICE and bool(_PRICE.search(text))


def is_struck(twig: Twig) -> bool:
    """Whether all that the twig shows is crossed out, or is marked as a former price."""
    while twig.tag not in _STRUCK:
        if twig.fields > 3:
            return False
        if twig.size < _MAX_PRICE and twig.element is not None and _is_marked(twig.classes, twig.element.attr("style")):
            return (
                is_price(" ".join(twig.node.text.split()))
                or "price" in twig.classes.lower()
                or "line-through" in twig.attr("style")
            )
        if len(twig.kids) != 1:
            return False
        twig = twig.kids[0]
    return True


@lru_cache(1024)
def _is_marked(classes: str, style: str | None) -> bool:
    return bool(_FORMER.search(f"{classes} {style}"))
