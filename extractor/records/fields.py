"""From aligned records to fields: how far down to split, and where the lists are."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from itertools import pairwise, takewhile
from operator import attrgetter

from ...page.dom import Element
from ...support.patterns import pattern
from .alignment import Slot, align
from .likeness import ALIKE, distance, opening, template
from .phrases import phrase_of, phrased
from .prices import is_struck, price_in_parts
from .twigs import CELLS, IMAGE, LINE, TEXT, Twig, first_words, walk

_MAX_DEPTH = 40
# Past this, the records are whole documents.
_MAX_FIELDS = 150
_MAX_SCATTERED = 12
_AMOUNT = pattern(r"[^\w\s]{0,3} ?\d[\d.,]*+ ?[^\w\s]{0,2}")
_PROSE = frozenset({LINE, TEXT, "p", "blockquote", "pre"})


class Field:
    """What each record shows in one place.

    `kind` is "text"; "list" for a run of like items; "records" for a run of items with fields of their own; or
    "link" for a link around other fields. `trail` is one twig from each level that holds this field, the innermost
    last. Fields with the same `line` are siblings.
    """

    def __init__(self, kind: str, parts: Mapping[int, Sequence[Twig]], trail: Sequence[Twig], line: object) -> None:
        self.kind, self.parts, self.trail, self.line = kind, parts, trail, line

    @property
    def is_in_cell(self) -> bool:
        """Whether the field is the whole of a table cell."""
        return self.trail[-1].tag in CELLS


def fields_of(records: Sequence[Sequence[Twig]], omitted: Collection[Element]) -> list[Field]:
    """The records' fields, in order. The `omitted` elements are records themselves, and no part of those around."""
    if all(len(record) == 1 for record in records):
        # Being records makes them one slot, whatever their tags and classes.
        return _in_slot({row: record[0] for row, record in enumerate(records)}, (), None, omitted, is_record=True)
    whole = dict(enumerate(records))
    slots = align(whole) or _around_prose(whole)
    return [field for slot in slots for field in _in_slot(slot, (), slots, omitted)]


def _in_slot(
    slot: Slot, trail: Sequence[Twig], line: object, omitted: Collection[Element], *, is_record: bool = False
) -> list[Field]:
    fullest = max(slot.values(), key=attrgetter("fields"))
    trail = (*trail, fullest)
    while not omitted and _is_wrapper(slot, fullest):
        slot, fullest = {row: twig.kids[0] for row, twig in slot.items()}, fullest.kids[0]
        trail = (*trail, fullest)
    whole = Field("text", {row: (twig,) for row, twig in slot.items()}, trail, line)
    if fullest.fields < 2 or fullest.tag == TEXT or len(trail) > _MAX_DEPTH or all(map(_is_one_value, slot.values())):
        return [whole]
    if fullest.fields > _MAX_FIELDS and sum(twig.fields > _MAX_FIELDS for twig in slot.values()) * 2 > len(slot):
        return [whole]
    if not is_record and _is_property(fullest):
        return [whole]
    kids = _unwrapped(slot)
    if omitted:
        kids = {row: [kid for kid in own if kid.element not in omitted] for row, own in kids.items()}
    children = phrased({row: own for row, own in kids.items() if own})
    if not children:
        return []
    if is_record:
        slots = align(children) or _around_prose(children)
    elif kind := _list_kind(children):
        return [Field(kind, children, trail, line)]
    elif _is_prose(children) or not (slots := align(children) or []):
        return [whole]
    fields = [Field("link", whole.parts, trail, line)] if fullest.tag == "a" else []
    is_only = len(slots) == 1
    for inner in slots:
        fields += _in_slot(inner, trail, line if is_only else slots, omitted, is_record=is_record and is_only)
    return [whole] if not is_record and _is_scattered(fields, len(slot)) else fields


def _is_wrapper(slot: Slot, fullest: Twig) -> bool:
    """Whether each twig only wraps one block of the same kind, which holds several fields."""
    if fullest.fields < 2 or len(fullest.kids) != 1 or not fullest.kids[0].is_block or fullest.tag == "a":
        return False
    kind = template(fullest.kids[0])
    return not fullest.attr("itemprop") and all(
        len(twig.kids) == 1 and template(twig.kids[0]) == kind for twig in slot.values()
    )


def _is_property(twig: Twig) -> bool:
    """Whether microdata declares the element to be one value."""
    return bool(twig.attr("itemprop")) and twig.tag != "a" and not twig.node.select_one("[itemprop],del,s")


def _is_scattered(fields: Sequence[Field], height: int) -> bool:
    """Whether splitting only gave many fields that hardly any records share."""
    return len(fields) > _MAX_SCATTERED and sum(len(field.parts) * 2 > height for field in fields) * 15 < len(fields)


def _around_prose(children: Mapping[int, Sequence[Twig]]) -> list[Slot]:
    """Slots for records that share no template but at their ends, as a post's author and date: the rest is one text."""
    shortest = min(map(len, children.values()))

    def is_shared(index: int) -> bool:
        twigs = [own[index] for own in children.values()]
        is_marked = twigs[0].linked or twigs[0].classes or twigs[0].tag not in _PROSE
        return bool(is_marked) and len({(template(twig), opening(twig.shape)) for twig in twigs}) == 1

    before = [*takewhile(is_shared, range(min(shortest, _MAX_SCATTERED)))]
    after = [*takewhile(is_shared, range(-1, -1 - min(shortest - len(before), _MAX_SCATTERED), -1))][::-1]
    middle = {
        row: phrase_of(rest) for row, own in children.items() if (rest := own[len(before) : len(own) - len(after)])
    }
    ends = [{row: own[index] for row, own in children.items()} for index in (*before, *after)]
    return [slot for slot in (*ends[: len(before)], middle, *ends[len(before) :]) if slot]


def _unwrapped(slot: Slot) -> dict[int, Sequence[Twig]]:
    """Each twig's children, looking through a wrapper that only some records have."""
    children = {row: twig.kids for row, twig in slot.items()}
    lone = [row for row, kids in children.items() if len(kids) == 1 and kids[0].fields > 1]
    if lone and len(lone) < len(children):
        usual = {_look(kid) for kids in children.values() if len(kids) > 1 for kid in kids}
        for row in lone if usual else ():
            kids = children[row]
            while len(kids) == 1 and kids[0].fields > 1 and _look(kids[0]) not in usual:
                kids = kids[0].kids
            if any(_look(kid) in usual for kid in kids):
                children[row] = kids
    elif lone and len({template(kids[0]) for kids in children.values()}) > 1:
        return {row: twig.core.kids if twig.core.is_block else twig.kids for row, twig in slot.items()}
    return children


def _look(twig: Twig) -> tuple[str, str]:
    return twig.tag, twig.classes


def _is_one_value(twig: Twig) -> bool:
    """Whether markup only styles parts of one value, as in `<sup>$</sup>12<small>.99</small>`."""
    if twig.fields < 2:
        return IMAGE not in twig.shape
    if twig.size > 16 or IMAGE in twig.shape:
        return False
    if price_in_parts(twig):
        return True
    inside = list(walk([twig]))
    texts = [first_words([part]) for part in inside if part.tag == TEXT and not part.kids]
    # Dollars and cents with no point between them must not become one number.
    are_apart = any(a[-1].isdigit() and b[0].isdigit() for a, b in pairwise(texts))
    return not are_apart and not any(map(is_struck, inside[1:])) and bool(_AMOUNT.fullmatch("".join(texts)))


def _list_kind(children: Mapping[int, Sequence[Twig]]) -> str | None:
    """The kind of field that the children are, if they are like items whose number varies from record to record."""
    if len(set(map(len, children.values()))) < 2:
        return None
    runs = [[twig for twig in twigs if twig.tag != TEXT or twig.size > 1] for twigs in children.values()]
    items = [twig for run in runs for twig in run]
    if len(set(map(len, runs))) < 2 or max(map(len, runs)) < 2:
        return None
    first = items[0]
    if any(map(is_struck, items)):
        return None
    kind = template(first)
    if first.tag in _PROSE or first.tag in CELLS or not (kind[1] or first.tag in ("li", "tr", "a", "img")):
        return None
    if not all(template(item) == kind and distance(item.shape, first.shape) <= ALIKE + 0.1 for item in items):
        return None
    # Items whose first words come back in other records are labelled, and so a record's own fields.
    starts = [first_words([item]).replace("：", ":") for item in items]
    if all(item.fields < 2 for item in items):
        return None if sum(":" in words for words in starts) * 2 > len(items) else "list"
    are_pairs = all(item.fields == 2 and words[:1].isalpha() for item, words in zip(items, starts, strict=True))
    if all(words.endswith(":") for words in starts) or (are_pairs and len(set(starts)) * 3 <= len(items) * 2):
        return None
    return "records"


def _is_prose(children: Mapping[int, Sequence[Twig]]) -> bool:
    """Whether the children are free text, whose paragraphs and links follow no template."""
    lengths = sorted(map(len, children.values()))
    if lengths[0] == lengths[-1]:
        return False
    items = [twig for twigs in children.values() for twig in twigs]
    size = sum(twig.size for twig in items)
    flowing = [twig for twig in items if _flows(twig)]
    if size < 40 * len(lengths) or (sum(twig.size for twig in flowing) * 2 < size and len(flowing) * 2 < len(items)):
        return False
    # A link that opens every record is its title.
    if all(twigs[0].linked * 2 > twigs[0].size for twigs in children.values()):
        return lengths[-1] - lengths[0] > 5
    return lengths[-1] - lengths[0] > 2 or (lengths[0] == 1 and size > 150 * len(lengths))


def _flows(twig: Twig) -> bool:
    return twig.tag == "blockquote" or (twig.tag in _PROSE and not twig.classes and twig.linked * 2 < twig.size)
