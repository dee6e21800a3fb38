"""MDR2: nesting a rendered page's elements as their boxes nest, whatever the markup says."""

from ...page.boxes import BOX, Box, box_of
from ...page.document import Page
from ...page.dom import Element
from ...page.text import HEADINGS

# Boxes are indexed by the horizontal strips of the page that they cross.
_STRIP_HEIGHT = 200
# Bounds the search where a page piles many boxes on one spot.
_MAX_CONTAINERS = 200
_TABLE_PARTS = frozenset("caption colgroup col thead tbody tfoot tr td th".split())
# A paragraph's box runs on beneath a picture that floats beside it, so it holds nothing either.
_CANNOT_HOLD = (
    (_TABLE_PARTS - {"td", "th"})
    | HEADINGS
    | frozenset("p img input select textarea button svg canvas video iframe hr table".split())
)


def nest_by_containment(page: Page) -> None:
    """Move each element into the smallest box around it. One that no box holds, as in a carousel, stays."""
    boxes = {element: box for element in page.root.select(f"[{BOX}]") if (box := box_of(element))}
    strips: dict[int, list[Element]] = {}
    for element, (_, top, _, bottom) in sorted(boxes.items(), key=lambda pair: _area(pair[1])):
        if element.tag not in _CANNOT_HOLD:
            for strip in range(top // _STRIP_HEIGHT, min(bottom, top + 50 * _STRIP_HEIGHT) // _STRIP_HEIGHT + 1):
                strips.setdefault(strip, []).append(element)
    moved: dict[Element, list[Element]] = {}
    for element, box in boxes.items():
        if element.tag in _TABLE_PARTS:
            continue
        # The smallest box that holds it; in a page whose markup matches its looks, that is an ancestor's.
        nearby = strips.get(box[1] // _STRIP_HEIGHT, [])[:_MAX_CONTAINERS]
        container = next((other for other in nearby if _holds(boxes[other], box)), None)
        if container is not None and not _is_in_place(element, container, boxes):
            moved.setdefault(container, []).append(element)
    for container, elements in moved.items():
        for element in sorted(elements, key=lambda each: (boxes[each][1], boxes[each][0])):
            if element not in container.ancestors:
                container.append(element)


def _is_in_place(element: Element, container: Element, boxes: dict[Element, Box]) -> bool:
    """Whether the element is in the container already, or in something that fits it as closely."""
    box = boxes[element]
    for ancestor in element.ancestors:
        if type(ancestor) is Element and (around := boxes.get(ancestor)) and (around == box or _holds(around, box)):
            return _area(around) <= _area(boxes[container])
    return False


def _holds(outer: Box, inner: Box) -> bool:
    return (
        outer[0] <= inner[0]
        and outer[1] <= inner[1]
        and outer[2] >= inner[2]
        and outer[3] >= inner[3]
        and outer != inner
    )


def _area(box: Box) -> int:
    return (box[2] - box[0]) * (box[3] - box[1])
