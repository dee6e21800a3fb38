"""Leaving out the columns that say nothing, and joining those that are one."""

from collections.abc import Sequence

from ...spec.vocabulary import any_word
from ...support.patterns import pattern
from .columns import MinedColumn
from .markup_names import has_word
from .nodes import descendants

_SEPARATORS = "-–—|·•,;:./()[]>» \n"
_MAX_RARE = 3
_DOCUMENT = pattern(r"(?i)\.(?:pdf|docx?|xlsx?|pptx?|od[tsp]|csv|txt|zip|mp[34])(?:[?#]|$)")
_ACTION = pattern(lambda: rf"(?i)\W*+{any_word('mine.action_words')}(?: [^\W\d]++){{0,3}}\W*+")


def pruned(columns: Sequence[MinedColumn], height: int) -> list[MinedColumn]:
    kept: list[MinedColumn] = []
    for column in columns:
        if _is_decoration(column, height) or _is_button(column):
            continue
        # A column can only repeat one that has its first row, and only complete one that lacks it.
        row = next(iter(column.texts))
        alike = [other for other in kept if other.kind == column.kind]
        if original := next((other for other in alike if row in other.texts and _repeats(column, other)), None):
            original.owner = original.owner or column.owner
        elif same := next((other for other in alike if row not in other.texts and _is_same_field(column, other)), None):
            same.texts |= column.texts
            same.links |= column.links
            same.nodes = {**same.nodes, **{row: column.nodes[row] for row in column.texts}}
            for other in columns:
                other.owner = same if other.owner is column else other.owner
        else:
            kept.append(column)
    written = [column for column in kept if column.kind == "text"]
    kept = [
        column for column in kept if column.kind != "alt" or not any(_repeats_text(column, other) for other in written)
    ]
    return _with_rare_together(kept, height)


def _is_decoration(column: MinedColumn, height: int) -> bool:
    """Separators, icons, and buttons such as "Add to basket". A constant "In stock" is a value."""
    is_blank = not any(text.strip(_SEPARATORS) for text in column.texts.values())
    if is_blank and column.kind == "text" and not column.field.is_in_cell:
        return True
    if column.kind == "records" or column.constant is None:
        return False
    if column.kind != "text":
        # The alt text of a badge that some records wear says something about them.
        return column.kind != "alt" or len(column.texts) == height or not (column.owner and column.owner.constant)
    nodes = list(descendants(next(iter(column.field.nodes.values()))))
    # The same words are a value, such as a brand, only if they always lead to the same page.
    links = set(column.links.values())
    is_action = any(node.tag == "a" for node in nodes) and (len(links) != 1 or "#" in links.pop()[0])
    return not column.name and (is_action or any(node.tag == "button" for node in (*column.field.path[1:], *nodes)))


def _is_button(column: MinedColumn) -> bool:
    """Whether the column is the words or the address of an action that the records offer, such as "Share"."""
    if column.kind == "link":
        if _DOCUMENT.search(next(iter(column.texts.values()))):
            return False  # "Report" may name one
        return _is_button(column.owner) if column.owner else _ACTION.fullmatch(column.word) is not None
    if column.kind != "text" or column.name or (words := column.constant) is None:
        return False
    has_class = any(has_word(node.classes, "mine.button_words") for node in column.field.path[1:][-2:])
    return _ACTION.fullmatch(words) is not None or (has_class and not column.links)


def _repeats(column: MinedColumn, other: MinedColumn) -> bool:
    """A second link to the same place, or a price written once for the eye and once for screen readers."""
    if column.kind != "text":
        return column.texts.items() <= other.texts.items()
    if column.name or column.field.is_in_cell or column.texts.keys() != other.texts.keys():
        return False
    if any(text.replace(" ", "") != other.texts[row].replace(" ", "") for row, text in column.texts.items()):
        return False
    return column.is_struck == other.is_struck and (column.hint == other.hint or column.holds_prices)


def _with_rare_together(columns: list[MinedColumn], height: int) -> list[MinedColumn]:
    """Many texts that few records have make one column, not a wide and empty table."""
    rare = [column for column in columns if _is_rare(column, height)]
    texts = [column for column in rare if column.kind != "alt"]
    if len(texts) <= _MAX_RARE:
        return columns
    other = MinedColumn("text", {}, field=texts[0].field, name="other")
    other.gathered = texts
    for column in texts:
        for row, text in column.texts.items():
            if column.is_address:
                other.links[row] = (*other.links.get(row, ()), text)
            else:
                text = f"{column.name}: {text}" if column.name else text
                other.texts[row] = f"{other.texts[row]}; {text}" if row in other.texts else text
    return [column for column in columns if column not in rare] + [other] * bool(other.texts)


def _is_rare(column: MinedColumn, height: int) -> bool:
    if column.is_struck or column.field.is_in_cell or (column.owner and len(column.owner.texts) * 4 >= height):
        return False
    return len(column.texts) * (15 if column.name else 4) < height


def _repeats_text(alt: MinedColumn, other: MinedColumn) -> bool:
    """Whether an image's alt text only repeats the title beside it."""
    repeats = sum(
        1 for row, text in alt.texts.items() if (said := other.texts.get(row)) and (said in text or text in said)
    )
    return repeats * 2 > len(alt.texts)


def _is_same_field(column: MinedColumn, other: MinedColumn) -> bool:
    """Whether records have one or the other, such as a sale price or a plain one."""
    if column.is_struck != other.is_struck or not column.texts.keys().isdisjoint(other.texts):
        return False
    if column.kind != "text":
        return column.kind != "records" and column.owner is other.owner and column.word == other.word
    if column.name or other.name:
        return column.name == other.name
    if column.field.is_in_cell:
        return False
    if column.hint and column.hint == other.hint:
        return True
    is_in_same_place = column.is_struck or column.field.siblings is other.field.siblings
    return is_in_same_place and column.holds_prices and other.holds_prices
