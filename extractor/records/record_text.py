"""The text of a page's records, walked once, so that any element's text is a slice of it."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence

from ...page.document import Page
from ...page.dom import Element, Node
from ...page.text import BREAK, Walker, unmarked
from .labels import LABEL_EDGES
from .prices import is_price_field

# Where a text starts and stops among the walker's parts.
Span = tuple[int, int]

_BLANK = f"{LABEL_EDGES}{BREAK}\t\r\xa0"
_LONGEST_PRICES = 60


class RecordText:
    """`spans` has every element that the walked records show."""

    def __init__(self, page: Page) -> None:
        self._walker = Walker(page.hidden, self, styles=page.styles)
        self._parts = self._walker.parts
        self.spans: dict[Element, Span] = {}

    def add_text(self, siblings: object, source: Node, text: str) -> None:
        pass

    def add_element(self, siblings: object, element: Element, tag: str, start: int, children: object) -> None:
        self.spans[element] = start, len(self._parts)

    def walk(self, nodes: Sequence[Node]) -> Span:
        start = len(self._parts)
        self._walker.walk(nodes)
        self._parts.append(BREAK)
        return start, len(self._parts) - 1

    def raw(self, span: Span, omitted: Sequence[Span] = ()) -> str:
        """The rich text before `tidy`, with a line break for each of the sorted `omitted` spans that lies in it."""
        start, stop = span
        if not omitted:
            return "".join(self._parts[start:stop])
        kept: list[str] = []
        for inner in omitted[bisect_left(omitted, (start, 0)) : bisect_left(omitted, (stop, 0))]:
            if inner != span and inner[1] <= stop:
                kept += *self._parts[start : inner[0]], BREAK
                start = max(start, inner[1])
        return "".join(kept + self._parts[start:stop])

    def struck(self) -> list[Span]:
        return sorted((run.start, run.stop) for run in self._walker.struck)

    def without_former_price(self, span: Span, struck: Sequence[Span]) -> str | None:
        """The price that stands beside a struck-out one, if that is all that the span says."""
        if (
            bisect_left(struck, (span[0], 0)) == bisect_left(struck, (span[1], 0))
            or span[1] - span[0] > _LONGEST_PRICES
        ):
            return None
        rest = self.raw(span, struck)
        return rest if is_price_field(" ".join(unmarked(rest).split())) else None

    def words_before(self, start: int, limit: int) -> str:
        """The last text before a place and after `limit`, less the signs that set off a label."""
        texts: Iterable[str] = (self._parts[place].strip(_BLANK) for place in range(start - 1, limit - 1, -1))
        return next(filter(None, texts), "")
