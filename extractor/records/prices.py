"""How shops print prices: with a word or two, and beside a former one."""

from ...convention.datatypes.recognition import has_price
from .markup_names import has_word
from .nodes import TagNode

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
