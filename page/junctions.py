"""Where two texts touch with only tags between them: whether a reader sees one word or number, or two."""

from functools import cached_property
from itertools import islice, takewhile

from ..support.patterns import pattern
from .dom import Element, Node, Text
from .styles import Properties, Styles

_BLOCKS = frozenset("block flex grid table list-item table-row table-cell flow-root".split())
_BOXES = frozenset("flex inline-flex grid inline-grid".split())
_SMALL_WORDS = ("smaller", "x-small", "xx-small")
_LENGTH = pattern(r"(\d*\.?\d+)(px|pt|r?em|%|ch|ex)")
_PIXELS = {"px": 1.0, "pt": 4 / 3, "em": 16.0, "rem": 16.0, "%": 0.16, "ch": 8.0, "ex": 8.0}
_DEEPEST = 8


class Junction:
    """Between the text nodes `left` and `right`, the elements `closed` have ended and those `opened` have begun."""

    def __init__(self, left: Node, right: Text, styles: Styles) -> None:
        self._styles = styles
        self.closed, self.opened = _up_to_common_ancestor(left, right)
        self._last: Node = self.closed[-1] if self.closed else left
        self._first: Node = self.opened[-1] if self.opened else right

    @cached_property
    def _before(self) -> list[Properties]:
        return [*map(self._styles.layout, self.closed)]

    @cached_property
    def _after(self) -> list[Properties]:
        return [*map(self._styles.layout, self.opened)]

    @cached_property
    def _between(self) -> list[Element]:
        nodes = takewhile(lambda node: node != self._first, islice(self._last.next_siblings, 4))
        return [node for node in nodes if type(node) is Element and node not in self._styles.hidden]

    def is_line_break(self) -> bool:
        own = (*self._before, *self._after, *map(self._styles.layout, self._between))
        # Texts that both show at some widths only are two forms of one value.
        if all(any(each.get("display") == "varies" for each in side) for side in (self._before, self._after)):
            return True
        return any(each.get("display") in _BLOCKS or each.get("float") in ("left", "right") for each in own)

    def is_gap(self) -> bool:
        """Whether digits on the two sides stand apart, though on one line."""
        parent = self._first.parent
        return (
            any(element.attr("class") or element.tag in ("img", "svg") for element in self._between)
            or any(_has_space(own, "right") for own in self._before)
            or any(_has_space(own, "left") for own in self._after)
            or any(_is_moved(own) for own in (*self._before, *self._after))
            or (type(parent) is Element and self._styles.layout(parent).get("display") in _BOXES)
        )

    def is_smaller(self) -> bool:
        """Whether the right side is in plainly smaller type."""
        # A size in pixels says nothing beside one that is inherited, and so unknown.
        are_fixed = [
            any(own.get("font-size", "").endswith(("px", "pt")) for own in side) for side in (self._before, self._after)
        ]
        is_known = are_fixed[0] == are_fixed[1] or (are_fixed[1] and _size(self.opened, self._after) < 10)
        return is_known and _size(self.opened, self._after) <= 0.86 * _size(self.closed, self._before)

    def is_at_top(self) -> bool:
        return any(own.get("vertical-align") in ("top", "text-top") for own in self._after)

    def may_be_styled_elsewhere(self) -> bool:
        """Whether a style sheet that we lack may set the sides apart."""
        return self._styles.lacks_sheets and any(element.attr("class") for element in (*self.closed, *self.opened))


def _up_to_common_ancestor(left: Node, right: Node) -> tuple[list[Element], list[Element]]:
    """The elements around each node but not around the other, from the innermost."""
    sides: tuple[list[Element], list[Element]] = [], []
    nodes = [left, right]
    for step in range(2 * _DEEPEST):
        own, other = sides[step % 2], sides[1 - step % 2]
        if type(parent := nodes[step % 2].parent) is Element:
            if parent in other:
                del other[other.index(parent) :]
                break
            own.append(parent)
            nodes[step % 2] = parent
    return sides


def _pixels(length: str) -> float:
    return float(found[1]) * _PIXELS[found[2]] if (found := _LENGTH.match(length)) else 0


def _is_moved(own: Properties) -> bool:
    return own.get("position") == "absolute" or own.get("vertical-align") in ("sub", "super")


def _has_space(own: Properties, side: str) -> bool:
    for kind in ("margin", "padding"):
        sides = own.get(kind, "").split() or [""]
        across = sides[3 if side == "left" and len(sides) > 3 else min(len(sides) - 1, 1)]
        logical = own.get(f"{kind}-inline-{'start' if side == 'left' else 'end'}") or own.get(f"{kind}-inline")
        length = own.get(f"{kind}-{side}") or logical or across
        # A thin space, which is given in ems, is how groups of digits are set.
        is_thin = length.endswith("em") and not length.endswith("rem") and _pixels(length) <= 4
        if length.startswith(("auto", "calc", "var")) or (_pixels(length) >= 2 and not is_thin):
            return True
    return False


def _size(elements: list[Element], styles: list[Properties]) -> float:
    """Roughly, in pixels. The elements run from the innermost."""
    size = 16.0
    for element, own in zip(reversed(elements), reversed(styles), strict=True):
        stated = own.get("font-size", "")
        if pixels := _pixels(stated):
            size = size * pixels / 16 if stated.endswith(("%", "em")) and not stated.endswith("rem") else pixels
        elif stated in _SMALL_WORDS or element.tag == "small" or (element.attr("size") or "").startswith(("-", "1")):
            size /= 1.2
        elif element.tag == "big" or stated == "larger":
            size *= 1.2
    return size
