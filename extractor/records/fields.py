"""From aligned records to fields: how far down to split, and where the lists are."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise, takewhile
from operator import attrgetter
from typing import Literal

from ...convention.datatypes.recognition import is_number, is_price
from ...page.text import CELLS
from .alignment import Slot, align
from .captions import captioned_links, lone_link
from .lists import with_lists
from .markup_names import has_word, is_named_as_item
from .nodes import IMAGE, LINE, LIST, TEXT, TagNode, descendants, first_words
from .phrases import phrase_of, phrased
from .prices import is_struck
from .similarity import ALIKE, distance, opening, signature

_MAX_DEPTH = 40
# Past this, the records are whole documents.
_MAX_FIELDS = 150
_MAX_SCATTERED = 12
_PARAGRAPH = 100
_PROSE = frozenset({LINE, TEXT, "p", "blockquote", "pre"})
_PARAGRAPHS = _PROSE | {"div", "ul", "ol", "span"}


@dataclass(eq=False)
class Field:
    """What the records show in one place: the `nodes` of each record that has any."""

    # "list" is a run of like items, "records" one of items with fields of their own, "link" a link around fields.
    kind: Literal["text", "list", "records", "link"]
    nodes: Mapping[int, Sequence[TagNode]]
    # One node from each level that holds this field, the innermost last.
    path: Sequence[TagNode]
    # The slots that it was aligned among. Fields that share them stand side by side.
    siblings: Sequence[Slot] | None

    @property
    def is_in_cell(self) -> bool:
        """Whether the field is the whole of a table cell."""
        return self.path[-1].tag in CELLS


def fields_of(records: Sequence[Sequence[TagNode]], omitted: Collection[TagNode]) -> list[Field]:
    """The records' fields, in order. The `omitted` nodes are records themselves, and no part of those around."""
    if all(len(record) == 1 for record in records):
        # Being records makes them one slot, whatever their tags and classes.
        return _in_slot({row: record[0] for row, record in enumerate(records)}, (), None, omitted, is_record=True)
    whole = dict(enumerate(records))
    slots = align(whole) or _around_prose(whole)
    return [field for slot in slots for field in _in_slot(slot, (), slots, omitted)]


def fields_in(cells: Slot) -> list[Field]:
    """The fields in one column's cells."""
    return _in_slot(cells, (), None, ())


def _in_slot(
    slot: Slot,
    path: Sequence[TagNode],
    siblings: Sequence[Slot] | None,
    omitted: Collection[TagNode],
    *,
    is_record: bool = False,
) -> list[Field]:
    fullest = max(slot.values(), key=attrgetter("field_count"))
    path = (*path, fullest)
    while not omitted and _is_wrapper(slot, fullest):
        slot, fullest = {row: node.children[0] for row, node in slot.items()}, fullest.children[0]
        path = (*path, fullest)
    whole = Field("text", {row: (node,) for row, node in slot.items()}, path, siblings)
    if fullest.tag == LIST:
        return [Field("list", {row: node.children for row, node in slot.items()}, path, siblings)]
    if _is_indivisible(slot, fullest) or len(path) > _MAX_DEPTH:
        return [whole]
    if not is_record and _is_property(fullest):
        return [whole]
    children = _unwrapped(slot)
    if omitted:
        children = {row: [child for child in own if child not in omitted] for row, own in children.items()}
    children = phrased({row: own for row, own in children.items() if own})
    if not children:
        return []
    if is_record:
        slots = (None if _has_paragraphs(children) else align(with_lists(children))) or _around_prose(children)
    elif kind := _list_kind(children):
        return [Field(kind, children, path, siblings)]
    elif _is_prose(children) or _is_body(fullest, children):
        return [whole]
    elif _has_paragraphs(children):
        if len(slots := _around_prose(children)) < 2:
            return [whole]
    elif not (slots := align(with_lists(children)) or []):
        return [whole]
    fields = [Field("link", whole.nodes, path, siblings)] if fullest.tag == "a" else []
    is_only = len(slots) == 1
    for inner in slots:
        fields += _in_slot(inner, path, siblings if is_only else slots, omitted, is_record=is_record and is_only)
    return [whole] if not is_record and _is_scattered(fields, len(slot)) else fields


def _is_indivisible(slot: Slot, fullest: TagNode) -> bool:
    if fullest.field_count < 2 or fullest.tag == TEXT or all(map(_is_one_value, slot.values())):
        return True
    return sum(node.field_count > _MAX_FIELDS for node in slot.values()) * 2 > len(slot)


def _is_wrapper(slot: Slot, fullest: TagNode) -> bool:
    """Whether each node only wraps one block of the same kind, which holds several fields."""
    if fullest.field_count < 2 or len(fullest.children) != 1 or not fullest.children[0].is_block or fullest.tag == "a":
        return False
    kind = signature(fullest.children[0])
    return not fullest.attr("itemprop") and all(
        len(node.children) == 1 and signature(node.children[0]) == kind for node in slot.values()
    )


def _is_property(node: TagNode) -> bool:
    """Whether microdata declares the element to be one value."""
    return bool(node.attr("itemprop")) and node.tag != "a" and not node.dom.select_one("[itemprop],del,s")


def _is_scattered(fields: Sequence[Field], height: int) -> bool:
    """Whether splitting only gave many fields that hardly any records share."""
    return len(fields) > _MAX_SCATTERED and sum(len(field.nodes) * 2 > height for field in fields) * 15 < len(fields)


def _around_prose(children: Mapping[int, Sequence[TagNode]]) -> list[Slot]:
    """Slots for records that share no template but at their ends, as a post's author and date: the rest is one text."""
    shortest = min(map(len, children.values()))

    def is_shared(index: int) -> bool:
        nodes = [own[index] for own in children.values()]
        first = nodes[0]
        has_own_markup = first.tag == LINE and first.children[0].tag != TEXT and first.size < _PARAGRAPH
        is_marked = first.link_size or first.classes or first.tag not in _PROSE or has_own_markup
        return bool(is_marked) and len({(signature(node), opening(node.shape)) for node in nodes}) == 1

    before = [*takewhile(is_shared, range(min(shortest, _MAX_SCATTERED)))]
    after = [*takewhile(is_shared, range(-1, -1 - min(shortest - len(before), _MAX_SCATTERED), -1))][::-1]
    middle = {
        row: phrase_of(rest) for row, own in children.items() if (rest := own[len(before) : len(own) - len(after)])
    }
    ends = [{row: own[index] for row, own in children.items()} for index in (*before, *after)]
    return [slot for slot in (*ends[: len(before)], middle, *ends[len(before) :]) if slot]


def _unwrapped(slot: Slot) -> dict[int, Sequence[TagNode]]:
    """Each node's children, looking through a wrapper that only some records have."""
    children = {row: node.children for row, node in slot.items()}
    lone = [row for row, own in children.items() if len(own) == 1 and own[0].field_count > 1]
    if lone and len(lone) < len(children):
        usual = {_tag_and_classes(child) for own in children.values() if len(own) > 1 for child in own}
        for row in lone if usual else ():
            own = children[row]
            while len(own) == 1 and own[0].field_count > 1 and _tag_and_classes(own[0]) not in usual:
                own = own[0].children
            if any(_tag_and_classes(child) in usual for child in own):
                children[row] = own
    elif lone and len({signature(own[0]) for own in children.values()}) > 1:
        return {
            row: node.innermost.children if node.innermost.is_block else node.children for row, node in slot.items()
        }
    return children


def _tag_and_classes(node: TagNode) -> tuple[str, str]:
    return node.tag, node.classes


def _is_one_value(node: TagNode) -> bool:
    """Whether markup only styles parts of one value, as in `<sup>$</sup>12<small>.99</small>`."""
    if node.field_count < 2:
        return IMAGE not in node.shape
    if node.size > 16 or IMAGE in node.shape:
        return False
    inside = list(descendants([node]))
    texts = [first_words([part]) for part in inside if part.tag == TEXT and not part.children]
    # Dollars and cents with no point between them must not become one number.
    are_apart = any(a[-1].isdigit() and b[0].isdigit() for a, b in pairwise(texts))
    joined = "".join(texts)
    return not are_apart and not any(map(is_struck, inside[1:])) and (is_number(joined) or is_price(joined))


def _list_kind(children: Mapping[int, Sequence[TagNode]]) -> Literal["list", "records"] | None:
    """The kind of field that the children are, if they are like items whose number varies from record to record."""
    is_named = is_named_as_item(next(iter(children.values()))[0])
    if len(set(map(len, children.values()))) < 2 and not is_named:
        return None
    runs = [[node for node in nodes if node.tag != TEXT or node.size > 1] for nodes in children.values()]
    items = [node for run in runs for node in run]
    if (len(set(map(len, runs))) < 2 and not is_named) or max(map(len, runs)) < 2 or any(map(is_struck, items)):
        return None
    first = items[0]
    kind = signature(first)
    is_item = kind[1] or first.tag in ("li", "tr", "a", "img") or (first.tag == "span" and _change_places(runs))
    if (first.tag in _PROSE or first.tag in CELLS or not is_item) and not all(map(lone_link, items)):
        return None
    if first.tag in CELLS or first.tag == "dl" or captioned_links(items):
        return None
    if not all(signature(item) == kind and distance(item.shape, first.shape) <= ALIKE + 0.1 for item in items):
        return None
    # Items whose first words come back in other records are labelled, and so a record's own fields.
    starts = [first_words([item]).replace("：", ":") for item in items]
    if all(item.field_count < 2 for item in items):
        return None if sum(":" in words for words in starts) * 2 > len(items) else "list"
    are_pairs = all(item.field_count == 2 and words[:1].isalpha() for item, words in zip(items, starts, strict=True))
    if all(words.endswith(":") for words in starts) or (are_pairs and len(set(starts)) * 3 <= len(items) * 2):
        return None
    return "records"


def _change_places(runs: Sequence[Sequence[TagNode]]) -> bool:
    """Whether one text opens a run and closes another, as a tag may and a field does not."""
    several = [run for run in runs if len(run) > 1]
    return not {run[0].text for run in several}.isdisjoint(run[-1].text for run in several)


def _is_prose(children: Mapping[int, Sequence[TagNode]]) -> bool:
    """Whether the children are free text, whose paragraphs and links follow no template."""
    lengths = sorted(map(len, children.values()))
    if lengths[0] == lengths[-1]:
        return False
    items = [node for nodes in children.values() for node in nodes]
    size = sum(node.size for node in items)
    flowing = [node for node in items if _flows(node)]
    if size < 40 * len(lengths) or (sum(node.size for node in flowing) * 2 < size and len(flowing) * 2 < len(items)):
        return False
    # A link that opens every record is its title.
    if all(nodes[0].link_size * 2 > nodes[0].size for nodes in children.values()):
        return lengths[-1] - lengths[0] > 5
    return lengths[-1] - lengths[0] > 2 or (lengths[0] == 1 and size > 150 * len(lengths))


def _is_body(holder: TagNode, children: Mapping[int, Sequence[TagNode]]) -> bool:
    """Whether the children are the paragraphs of one text, though their numbers differ too little to show it."""
    quoting = sum(any(node.tag == "blockquote" for node in nodes) for nodes in children.values())
    if not (0 < quoting * 4 < len(children) * 3 or has_word(holder.classes, "mine.prose_words")):
        return False
    items = [node for nodes in children.values() for node in nodes]
    plain = [node for node in items if _is_paragraph(node) and ":" not in first_words([node])[1:20]]
    if len(plain) * 3 < len(items) * 2 or sum(node.size for node in plain) < 40 * len(children):
        return False
    layouts = {tuple([node.shape for node in nodes]) for nodes in children.values()}
    return len(layouts) > 1 and not all(nodes[0].link_size * 2 > nodes[0].size for nodes in children.values())


def _has_paragraphs(children: Mapping[int, Sequence[TagNode]]) -> bool:
    """Whether most of the text is in long paragraphs, of which some records have several more than others."""
    if max(map(len, children.values())) - min(map(len, children.values())) < 2:
        return False
    long = [[node.size for node in own if node.size > _PARAGRAPH and _is_paragraph(node)] for own in children.values()]
    size = sum(node.size for nodes in children.values() for node in nodes)
    return max(map(len, long)) - min(map(len, long)) > 2 and sum(map(sum, long)) * 3 > size * 2


def _is_paragraph(node: TagNode) -> bool:
    return node.tag == "blockquote" or (node.tag in _PARAGRAPHS and not node.classes and node.link_size * 2 < node.size)


def _flows(node: TagNode) -> bool:
    return node.tag == "blockquote" or (node.tag in _PROSE and not node.classes and node.link_size * 2 < node.size)
