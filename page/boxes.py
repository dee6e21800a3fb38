"""The boxes that a browser drew a rendered page's elements in."""

from .dom import Element

# Holds "left top right bottom" in whole pixels. An inline element that flows with its text has none.
BOX = "data-kootable-box"
Box = tuple[int, int, int, int]


def box_of(element: Element) -> Box | None:
    try:
        left, top, right, bottom = map(int, (element.attr(BOX) or "").split())
    except ValueError:
        return None
    return left, top, right, bottom
