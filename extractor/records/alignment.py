"""Partial tree alignment, one level at a time: which children of each record are the same field."""

from collections import Counter
from collections.abc import Mapping, Sequence

from ...page.dom import child_elements
from ...page.text import HEADINGS
from .likeness import distance, template
from .places import places_of
from .prices import is_struck
from .twigs import CELLS, TEXT, Twig

# One field's twig in each record that has it, by the record's number.
Slot = dict[int, Twig]
# What a twig is matched by: its tag, itemprop, label, classes and tag string.
Key = tuple[str, str, str, frozenset[str], str]

MAX_SLOTS = 60
_MAX_LABEL = 40
_STRUCK = "\0"


def align(children: Mapping[int, Sequence[Twig]]) -> list[Slot] | None:
    """The slots that the records' children fall into, in order; None if they share no template."""
    longest = max(children.values(), key=len)
    if longest[0].tag in CELLS and (slots := _by_place(children)):
        return slots
    if len(longest) == 1 and all(twigs[0].tag == longest[0].tag for twigs in children.values()):
        # An only child is the same field whatever its class, as in striped rows.
        return [{row: twigs[0] for row, twigs in children.items()}]
    kinds = [*map(template, longest)]
    is_one_layout = all([*map(template, twigs)] == kinds for twigs in children.values())
    if len(longest) > MAX_SLOTS:
        return None
    labels = {} if is_one_layout and len(set(kinds)) == len(kinds) else _labels(children)
    if is_one_layout and all(
        len({labels.get(twig) for twig in column}) == 1 for column in zip(*children.values(), strict=True)
    ):
        return [{row: twigs[index] for row, twigs in children.items()} for index in range(len(longest))]
    if not labels and all(twig.element is not None for twig in longest) and (slots := _by_place(children)):
        return slots
    return _grown(children, labels)


def _grown(children: Mapping[int, Sequence[Twig]], labels: Mapping[Twig, str]) -> list[Slot] | None:
    rows_by_keys: dict[tuple[Key, ...], list[int]] = {}
    for row, twigs in children.items():
        rows_by_keys.setdefault(tuple([_key(twig, labels.get(twig, "")) for twig in twigs]), []).append(row)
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


def _by_place(children: Mapping[int, Sequence[Twig]]) -> list[Slot] | None:
    """Slots for the cells of rows, or for a template whose unused elements stay in place, empty."""
    parents = {twigs[0].node.parent for twigs in children.values()}
    if len(parents) < len(children):
        return None
    if not all(twigs[0].tag in CELLS for twigs in children.values()):
        layouts = {tuple([(each.tag, each.attr("class")) for each in child_elements(p)]) for p in parents if p}
        if len(layouts) > 1:
            return None
    slots: dict[int, Slot] = {}
    for row, twigs in children.items():
        if (places := places_of(twigs)) is None:
            return None
        for twig, place in zip(twigs, places, strict=True):
            slots.setdefault(place, {})[row] = twig
    return [slots[place] for place in sorted(slots)]


def _labels(children: Mapping[int, Sequence[Twig]]) -> dict[Twig, str]:
    """The label that each twig begins with or follows. It tells apart siblings that look the same."""
    found: dict[Twig, str] = {}
    for twigs in children.values():
        following = ""
        for twig in twigs:
            if label := _label(twig, twigs):
                found[twig] = label
                following = f"{label}:" if twig.fields == 1 and twig.size <= len(label) + 2 else ""
            elif following:
                found[twig], following = following, following if twig.tag == "dd" else ""
    # A title with a colon in it, or the author's name above a post, seldom comes back.
    uses = Counter(found.values())
    if sum(count for count in uses.values() if count > 1) * 2 <= len(found):
        return {}
    return {twig: label for twig, label in found.items() if uses[label] > 1 or twig.size < 2 * _MAX_LABEL}


def _label(twig: Twig, siblings: Sequence[Twig]) -> str:
    first = twig
    while first.kids and first.tag != "a":
        first = first.kids[0]
    if first.tag != TEXT or twig.tag in HEADINGS:
        return ""
    words = first.node.text.strip()[:_MAX_LABEL]
    label, colon, rest = words.replace("：", ":").partition(":")
    if colon and label[:1].isalpha() and not rest.startswith("/") and not label[-1].isdigit():
        return label
    # A row such as <li><span>Weight</span><span>2 kg</span></li>, among others like it.
    is_pair = twig.fields == 2 == len(twig.kids) and twig.is_block and words[0].isalpha() and not twig.linked
    if (is_pair or twig.tag == "dt") and len(siblings) > 1:
        kind = template(twig), twig.fields
        return words if sum((template(other), other.fields) == kind for other in siblings) > 1 else ""
    return ""


def _key(twig: Twig, label: str) -> Key:
    label = _STRUCK if is_struck(twig) else label
    return twig.tag, twig.attr("itemprop"), label, frozenset(twig.classes.split()), twig.shape[:24]


def _likeness(one: Key, other: Key) -> float:
    """0 for twigs that cannot be the same field."""
    if one[:3] != other[:3]:
        return 0
    if one[3] and other[3] and not one[1] and not one[2] and one[3].isdisjoint(other[3]):
        return 0
    shared_classes = len(one[3] & other[3]) / len(one[3] | other[3]) if one[3] != other[3] else 1
    return 2 + 2 * shared_classes - 1.5 * distance(one[4], other[4])


def _matches(seed: Sequence[Key], keys: Sequence[Key]) -> list[int | None]:
    """Each key's place in the seed under the best matching that keeps their order. Ties go to the earlier place."""
    if not seed:
        return [None] * len(keys)
    best = [[0.0] * (len(seed) + 1) for _ in range(len(keys) + 1)]
    weights = [[_likeness(key, other) for other in seed] for key in keys]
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
