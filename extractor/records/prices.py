"""How shops print prices: beside a former one, and with the cents set apart."""

from ...convention.datatypes.recognition import NUMERAL, has_price
from ...support.patterns import pattern
from .markup_names import has_word
from .nodes import TagNode

_IN_PARTS = pattern(rf"(?P<whole>\D{{0,4}}{NUMERAL})(?P<mark>[.,])?\^(?P<cents>\d\d(?!\d)\D{{0,2}})")
_LONGEST = 24


def is_price_field(text: str) -> bool:
    """Whether a text is a price with at most a word or two: `from $5`."""
    return len(text) < _LONGEST and has_price(text)


def is_struck(node: TagNode) -> bool:
    """Whether all that the node shows is crossed out, or is classed as a former price."""
    while not node.is_struck:
        if node.field_count > 3:
            return False
        if node.size < _LONGEST and node.classes and has_word(node.classes, "mine.former_words"):
            return has_price(node.text) or has_word(node.classes, "mine.price_words")
        if len(node.children) != 1:
            return False
        node = node.children[0]
    return True


def price_in_parts(node: TagNode) -> str | None:
    """The price whose cents the node sets apart with no decimal mark, as in `$12<sup>99</sup>`."""
    parts = node.innermost.children if node.size <= _LONGEST else ()
    cents = next((part for part in parts[1:] if part.tag == "sup" or has_word(part.classes, "mine.cents_words")), None)
    if cents is None:
        return None
    match = _IN_PARTS.fullmatch("".join("^" * (part is cents) + part.text for part in parts))
    if not match:
        return None
    mark = match["mark"] or ("," if "." in match["whole"] else ".")
    price = f"{match['whole']}{mark}{match['cents']}"
    return price if has_price(price) else None
