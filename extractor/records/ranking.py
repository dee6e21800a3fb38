"""How likely a region is to be a page's main content, and its records to be cut in the right places."""

from collections.abc import Hashable, Sequence
from math import log

from ...convention.datatypes.recognition import has_price
from .nodes import IMAGE, NUMBER, Record, TagNode
from .region import Region
from .similarity import commonest, opening, signature

_MENU_ENTRY = 24
_LONGEST_PRODUCT = 400

# The weights were fitted to labelled pages and rounded, but for the last four.
WEIGHTS = {
    "text": 1.5,
    "records": 1.0,
    "structure": 0.8,
    "pictured": 0.5,
    "share of parent": 1.3,
    "linked": 1.0,
    "opens with link": 1.9,
    "same opening": 1.7,
    "same template": 0.6,
    "mean distance": -1.9,
    "uneven sizes": -1.1,
    "link text": -0.8,
    "one field": -1.1,
    "siblings": -1.2,
    "cut across a gap": -0.5,
    "products": 1.5,
    "menu": -3.0,
    "boilerplate": -2.0,
    "beside main": -4.0,
}
_MOST_FOR_REGULARITY = sum(WEIGHTS[name] for name in ("share of parent", "same opening", "same template"))
_MAX_STRUCTURE = 60


def score(region: Region, in_boilerplate: bool = False, is_beside_main: bool = False) -> float:
    found = features(region) | {"boilerplate": in_boilerplate, "beside main": is_beside_main}
    return sum([WEIGHTS[name] * value for name, value in found.items()])


def best_possible(parent: TagNode) -> float:
    """A score that no region among the parent's children can beat, unless its records are non-contiguous."""
    return (
        WEIGHTS["text"] * log(parent.size + 1)
        + WEIGHTS["records"] * log(len(parent.children))
        + WEIGHTS["structure"] * log(min(len(parent.shape) + 1, _MAX_STRUCTURE))
        + _MOST_FOR_REGULARITY
        + (
            WEIGHTS["pictured"] + WEIGHTS["products"]
            if IMAGE in parent.shape or len(parent.shape) > _MAX_STRUCTURE
            else 0
        )
        + (WEIGHTS["linked"] + WEIGHTS["opens with link"] if parent.link_size else 0)
    )


def features(region: Region) -> dict[str, float]:
    """Logarithms of amounts, and shares from 0 to 1."""
    records, count = region.records, len(region.records)
    sizes = []
    link_text = linked = opens_with_link = one_field = all_fields = siblings = across_gap = 0
    for record in records:
        first = record[0]
        size, links, fields, gap = first.size, first.link_size, first.field_count, 0
        for node in record[1:]:
            size += node.size
            links += node.link_size
            fields += node.field_count
            gap = max(gap, node.gap)
        sizes.append(size)
        link_text += links
        linked += links > 0
        opens_with_link += first.link_size > 0
        all_fields += fields
        one_field += fields < 2
        siblings += len(record)
        across_gap += bool(gap) and gap >= first.gap and record is not records[0]
    total, usual = sum(sizes) + 1, sorted(sizes)[(count - 1) // 2]
    # Pictures on a few records count for all, so that leaving out those that lack one gains nothing.
    is_pictured = sum([IMAGE in shape for shape in region.shapes]) * 3 > count
    is_priced = NUMBER in region.shape and _shows_price(records[count // 2])
    # Short links with nothing beside them, or only a count, as in a shop's filters.
    entries = all_fields if link_text > 0.9 * total else count if all_fields <= 2 * count else 0
    is_menu = total < _MENU_ENTRY * entries and not (is_pictured or is_priced)
    return {
        # One huge member, as among a layout's header, content and footer, must not carry the rest.
        "text": log(sum([min(size, 3 * usual) for size in sizes]) + 1),
        "records": log(count),
        "structure": log(min(len(region.shape), _MAX_STRUCTURE)),
        "pictured": is_pictured,
        "share of parent": total / (region.parent.size + 1),
        "linked": 0 if is_menu else linked / count,
        "opens with link": 0 if is_menu else opens_with_link / count,
        "same opening": _agreement([*map(opening, region.shapes)]),
        "same template": _agreement([signature(record[0]) for record in records]),
        "mean distance": region.mean_distance,
        "uneven sizes": sum([abs(log((size + 5) / (usual + 5))) for size in sizes]) / count,
        "link text": link_text / total,
        "one field": one_field / count,
        "siblings": log(siblings / count),
        "cut across a gap": across_gap / (count - 1),
        "products": is_pictured and is_priced,
        "menu": is_menu,
    }


def _shows_price(record: Record) -> bool:
    return sum([node.size for node in record]) < _LONGEST_PRODUCT and any(has_price(node.text) for node in record)


def _agreement(values: Sequence[Hashable]) -> float:
    return 1.0 if len(set(values)) == 1 else (commonest(values)[0][1] - 1) / (len(values) - 1)
