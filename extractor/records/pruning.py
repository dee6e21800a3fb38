"""Leaving out the columns that say nothing, and joining those that are one."""

from collections.abc import Sequence

from .lanes import Lane
from .twigs import walk

_SEPARATORS = "-–—|·•,;:./()[]>» \n"
_MAX_RARE = 3


def pruned(lanes: Sequence[Lane], height: int) -> list[Lane]:
    kept: list[Lane] = []
    for lane in lanes:
        if _is_decoration(lane, height):
            continue
        # A lane can only repeat one that has its first row, and only complete one that lacks it.
        row = next(iter(lane.texts))
        peers = [other for other in kept if other.kind == lane.kind]
        if original := next((other for other in peers if row in other.texts and _repeats(lane, other)), None):
            original.owner = original.owner or lane.owner
        elif twin := next((other for other in peers if row not in other.texts and _is_same_field(lane, other)), None):
            twin.texts |= lane.texts
            twin.links |= lane.links
            for other in lanes:
                other.owner = twin if other.owner is lane else other.owner
        else:
            kept.append(lane)
    written = [lane for lane in kept if lane.kind == "text"]
    kept = [lane for lane in kept if lane.kind != "alt" or not any(_is_echo(lane, other) for other in written)]
    return _with_rare_together(kept, height)


def _is_decoration(lane: Lane, height: int) -> bool:
    """Separators, icons, and buttons such as "Add to basket". A constant "In stock" is a value."""
    if (
        lane.kind == "text"
        and not lane.field.is_in_cell
        and not any(text.strip(_SEPARATORS) for text in lane.texts.values())
    ):
        return True
    if lane.kind == "records" or lane.constant is None:
        return False
    if lane.kind != "text":
        # The alt text of a badge that some records wear says something about them.
        return lane.kind != "alt" or len(lane.texts) == height or not (lane.owner and lane.owner.constant)
    twigs = list(walk(next(iter(lane.field.parts.values()))))
    # The same words are a value, such as a brand, only if they always lead to the same page.
    links = set(lane.links.values())
    is_action = any(twig.tag == "a" for twig in twigs) and (len(links) != 1 or "#" in links.pop()[0])
    return not lane.name and (is_action or any(twig.tag == "button" for twig in (*lane.field.trail[1:], *twigs)))


def _repeats(lane: Lane, other: Lane) -> bool:
    """A second link to the same place, or a price written once for the eye and once for screen readers."""
    if lane.kind != "text":
        return lane.texts.items() <= other.texts.items()
    if lane.name or lane.texts.keys() != other.texts.keys():
        return False
    for row, text in lane.texts.items():
        if text.replace(" ", "") != other.texts[row].replace(" ", ""):
            return False
    return (
        not lane.field.is_in_cell
        and lane.is_struck == other.is_struck
        and (lane.hint == other.hint or lane.holds_prices)
    )


def _with_rare_together(lanes: list[Lane], height: int) -> list[Lane]:
    """Many texts that few records have make one column, not a wide and empty table."""
    rare = [lane for lane in lanes if len(lane.texts) * (15 if lane.name else 4) < height and not lane.is_struck]
    rare = [
        lane
        for lane in rare
        if not lane.field.is_in_cell and (lane.owner is None or len(lane.owner.texts) * 4 < height)
    ]
    texts = [lane for lane in rare if lane.kind != "alt"]
    if len(texts) <= _MAX_RARE:
        return lanes
    other = Lane("text", texts[0].field, {})
    other.name = "other"
    for lane in texts:
        for row, text in lane.texts.items():
            if lane.is_address:
                other.links[row] = (*other.links.get(row, ()), text)
            else:
                text = f"{lane.name}: {text}" if lane.name else text
                other.texts[row] = f"{other.texts[row]}; {text}" if row in other.texts else text
    return [lane for lane in lanes if lane not in rare] + [other] * bool(other.texts)


def _is_echo(alt: Lane, other: Lane) -> bool:
    """Whether an image's alt text only repeats the title beside it."""
    echoes = sum(
        1 for row, text in alt.texts.items() if (said := other.texts.get(row)) and (said in text or text in said)
    )
    return echoes * 2 > len(alt.texts)


def _is_same_field(lane: Lane, other: Lane) -> bool:
    """Whether records have one or the other, such as a sale price or a plain one."""
    if lane.is_struck != other.is_struck or not lane.texts.keys().isdisjoint(other.texts):
        return False
    if lane.kind != "text":
        return lane.kind != "records" and lane.owner is other.owner
    if lane.name or other.name:
        return lane.name == other.name
    if lane.field.is_in_cell:
        return False
    if lane.hint and lane.hint == other.hint:
        return True
    return lane.field.line is other.field.line and lane.holds_prices and other.holds_prices
