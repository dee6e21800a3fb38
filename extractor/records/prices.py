"""How shops print prices: beside a former one, and with the cents set apart."""

from functools import lru_cache

from ...support.patterns import pattern
from .twigs import Twig

_STRUCK = frozenset({"del", "s", "strike"})
_PRICE = pattern(r"[$€£¥₹₩₽]\s?\d|\d\s?[$€£¥₹₩₽円원]")
_FORMER = pattern(r"(?<![a-z])(?:old|was|strike\w*|compare|original|line-through)(?![a-z])|[a-z](?:Old|Was|Strike)")
_CENTS = pattern(r"(?i)cents?\b|fraction|decimal")
_IN_PARTS = pattern(r"(?P<whole>\D{0,4}\d+(?:[., ]\d{3})*)(?P<mark>[.,])?\^(?P<cents>\d\d(?!\d)\D{0,2})")
_MAX_PRICE = 24


def has_price(text: str) -> bool:
    return bool(_PRICE.search(text))


def is_price(text: str) -> bool:
    return len(text) < _MAX_PRICE and has_price(text)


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


def price_in_parts(twig: Twig) -> str | None:
    """The price whose cents the twig sets apart with no decimal mark, as in `$12<sup>99</sup>`."""
    if twig.size > _MAX_PRICE or len(twig.shape) < 3 or not twig.kids or len((core := twig.core).kids) < 2:
        return None
    cents = next(
        (kid for kid in core.kids[1:] if kid.tag == "sup" or (kid.classes and _CENTS.search(kid.classes))), None
    )
    if cents is None:
        return None
    text = "".join("^" * (kid is cents) + kid.node.text.strip() for kid in core.kids)
    match = _IN_PARTS.fullmatch(text)
    if not match or not is_price(text):
        return None
    mark = match["mark"] or ("," if "." in match["whole"] else ".")
    return f"{match['whole']}{mark}{match['cents']}"
