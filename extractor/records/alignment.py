"""Partial tree alignment, one level at a time: which children of each record are the same field."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import chain

from ...page.dom import child_elements
from ...page.text import CELLS, HEADINGS
from .captions import captioned_links
from .nodes import LIST, TEXT, TagNode, places_of
from .prices import is_struck
from .similarity import commonest, distance, signature, text_form

# One field's node in each record that has it, by the record's number.
Slot = dict[int, TagNode]
# What a node is matched by: its tag, itemprop, label, classes and shape, and for a bare text its form and length.
Key = tuple[str, str, str, frozenset[str], str, str, int]

MAX_SLOTS = 60
_MAX_LABEL = 40
_STRUCK = "\0"


def align(children: Mapping[int, Sequence[TagNode]]) -> list[Slot] | None:
    """The slots that the records' children fall into, in order; None if they share no template."""
    longest = max(children.values(), key=len)
    if longest[0].tag in CELLS and (slots := _by_place(children)):
        return slots
    if len(longest) == 1 and all(nodes[0].tag == longest[0].tag for nodes in children.values()):
        # An only child is the same field whatever its class, as in striped rows.
        return [{row: nodes[0] for row, nodes in children.items()}]
    kinds = [*map(signature, longest)]
    is_one_layout = all([*map(signature, nodes)] == kinds for nodes in children.values())
    if len(longest) > MAX_SLOTS:
        return None
    labels = {} if is_one_layout and len(set(kinds)) == len(kinds) else _labels(children)
    if is_one_layout and all(
        len({labels.get(node) for node in column}) == 1 for column in zip(*children.values(), strict=True)
    ):
        return [{row: nodes[index] for row, nodes in children.items()} for index in range(len(longest))]
    if not labels and all(node.element is not None for node in longest) and (slots := _by_place(children)):
        return slots
    return _grown(children, labels)


def _grown(children: Mapping[int, Sequence[TagNode]], labels: Mapping[TagNode, str]) -> list[Slot] | None:
    rows_by_keys: dict[tuple[Key, ...], list[int]] = {}
    for row, nodes in children.items():
        rows_by_keys.setdefault(tuple([_key(node, labels.get(node, "")) for node in nodes]), []).append(row)
    # The seed is the fullest record. Another's extra children join it where their place is certain; if it is
    # not, that record waits until the rest have grown the seed.
    seed: list[tuple[Key, Slot]] = []
    waiting = sorted(rows_by_keys, key=len, reverse=True)
    for is_last_turn in (False, True):
        postponed = []
        for keys in waiting:
            matches = _matches([key for key, _ in seed], keys)
            if not is_last_turn and not _is_certain(matches, len(seed)):
                postponed.append(keys)
                continue
            for index, slot in enumerate(_grow(seed, keys, matches)):
                slot.update({row: children[row][index] for row in rows_by_keys[keys]})
            if len(seed) > MAX_SLOTS:
                return None
        waiting = postponed
    return [slot for _, slot in seed]


def _by_place(children: Mapping[int, Sequence[TagNode]]) -> list[Slot] | None:
    """Slots for the cells of rows, or for a template whose unused elements stay in place, empty."""
    parents = {nodes[0].dom.parent for nodes in children.values()}
    if len(parents) < len(children):
        return None
    if not all(nodes[0].tag in CELLS for nodes in children.values()):
        layouts = {tuple([(each.tag, each.attr("class")) for each in child_elements(p)]) for p in parents if p}
        if len(layouts) > 1:
            return None
    slots: dict[int, Slot] = {}
    for row, nodes in children.items():
        if (places := places_of(nodes)) is None:
            return None
        for node, place in zip(nodes, places, strict=True):
            slots.setdefault(place, {})[row] = node
    return [slots[place] for place in sorted(slots)]


def _labels(children: Mapping[int, Sequence[TagNode]]) -> dict[TagNode, str]:
    """The label that each node begins with or follows. It tells apart siblings that look the same."""
    found: dict[TagNode, str] = {}
    for nodes in children.values():
        following = ""
        for node in nodes:
            if label := _label(node, nodes):
                found[node] = label
                following = f"{label}:" if node.field_count == 1 and node.size <= len(label) + 2 else ""
            elif following:
                found[node], following = following, following if node.tag == "dd" else ""
    if found:
        # Words before a colon are no label in a classed field that mostly has none, such as a message.
        kinds = Counter(signature(node) for node in chain(*children.values()) if node.classes and node not in found)
        labelled = Counter(map(signature, found))
        found = {node: label for node, label in found.items() if labelled[signature(node)] > kinds[signature(node)]}
    # A title with a colon in it, or the author's name above a post, seldom comes back.
    uses = Counter(found.values())
    if sum(count for count in uses.values() if count > 1) * 2 <= len(found):
        found = {}
    captions = captioned_links(chain(*children.values()))
    if captions:
        # Words tell links apart only if a record has two of the kind. Otherwise they are titles that come back.
        counts = (commonest([signature(node) for node in nodes if node in captions]) for nodes in children.values())
        side_by_side = {kind for own in counts for kind, count in own if count > 1}
        captions = {node: text for node, text in captions.items() if not node.size or signature(node) in side_by_side}
    return captions | {node: label for node, label in found.items() if uses[label] > 1 or node.size < 2 * _MAX_LABEL}


def _label(node: TagNode, siblings: Sequence[TagNode]) -> str:
    first = node
    while first.children and first.tag != "a":
        first = first.children[0]
    if first.tag != TEXT or node.tag in HEADINGS:
        return ""
    words = first.text[:_MAX_LABEL]
    label, colon, rest = words.replace("：", ":").partition(":")
    if colon and label[:1].isalpha() and not rest.startswith("/") and not label[-1].isdigit():
        return label
    # A row such as <li><span>Weight</span><span>2 kg</span></li>, among others like it.
    is_pair = (
        node.field_count == 2 == len(node.children) and node.is_block and words[0].isalpha() and not node.link_size
    )
    if (is_pair or node.tag == "dt") and len(siblings) > 1:
        kind = signature(node), node.field_count
        return words if sum((signature(other), other.field_count) == kind for other in siblings) > 1 else ""
    return ""


def _key(node: TagNode, label: str) -> Key:
    label = _STRUCK if is_struck(node) else label
    is_bare = node.field_count == 1 and not node.classes and not label
    form, length = (text_form(node.text), node.size.bit_length() // 2) if is_bare else ("", 0)
    tag = node.tag if node.tag != LIST else f"{LIST} {node.children[0].tag}"
    return tag, node.attr("itemprop"), label, frozenset(node.classes.split()), node.shape[:24], form, length


@lru_cache(4096)
def _similarity(one: Key, other: Key) -> float:
    """0 for nodes that cannot be the same field."""
    if one[:3] != other[:3]:
        return 0
    if one[3] and other[3] and not one[1] and not one[2] and one[3].isdisjoint(other[3]):
        return 0
    shared_classes = len(one[3] & other[3]) / len(one[3] | other[3]) if one[3] != other[3] else 1
    unlike_content = (one[5] != other[5]) + min(abs(one[6] - other[6]), 3) / 8
    return 2 + 2 * shared_classes - 1.5 * distance(one[4], other[4]) - 0.3 * unlike_content


def _matches(seed: Sequence[Key], keys: Sequence[Key]) -> list[int | None]:
    """Each key's place in the seed under the best matching that keeps their order. Ties go to the earlier place."""
    if not seed:
        return [None] * len(keys)
    best = [[0.0] * (len(seed) + 1) for _ in range(len(keys) + 1)]
    weights = [[key[0] == other[0] and _similarity(key, other) for other in seed] for key in keys]
    for y in reversed(range(len(keys))):
        row, below = best[y], best[y + 1]
        for x in reversed(range(len(seed))):
            row[x] = max(row[x + 1], below[x], below[x + 1] + weights[y][x])
    matches: list[int | None] = [None] * len(keys)
    y = x = 0
    while y < len(keys) and x < len(seed):
        if weights[y][x] and best[y][x] == best[y + 1][x + 1] + weights[y][x]:
            matches[y] = x
            y, x = y + 1, x + 1
        elif best[y][x] == best[y][x + 1]:
            x += 1
        else:
            y += 1
    return matches


def _is_certain(matches: Sequence[int | None], seed_length: int) -> bool:
    """Whether every unmatched run lies between neighbours in the seed."""
    last, is_inserting = -1, False
    for match in (*matches, seed_length):
        if match is None:
            is_inserting = True
        elif is_inserting and match != last + 1:
            return False
        else:
            last, is_inserting = match, False
    return True


def _grow(seed: list[tuple[Key, Slot]], keys: Sequence[Key], matches: Sequence[int | None]) -> list[Slot]:
    """Insert the unmatched keys in the seed, and return every key's slot."""
    slots: list[Slot] = []
    place = inserted = 0
    for key, match in zip(keys, matches, strict=True):
        if match is None:
            seed.insert(place, (key, {}))
            inserted += 1
        else:
            place = match + inserted
        slots.append(seed[place][1])
        place += 1
    return slots
