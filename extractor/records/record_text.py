"""The text of a page's records, walked once, so that any element's text is a slice of it."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property

from ...page.document import Page
from ...page.dom import Element, Node
from ...page.rich import BREAK, unmarked
from ...page.text import Walker
from .labels import LABEL_EDGES
from .prices import is_price_field

# Where a text starts and stops among the walker's parts.
Span = tuple[int, int]

_BLANK = f"{LABEL_EDGES}{BREAK}\t\r\xa0"
_MOST_PARTS_IN_PRICES = 60


class RecordText:
    """It is its walker's builder. `spans` has every element that the records show."""

    def __init__(self, page: Page) -> None:
        self._walker = Walker(page.hidden, self, styles=page.styles)
        self._parts = self._walker.parts
        self.spans: dict[Element, Span] = {}
        # Records that lie in others, as replies do, in order. Their text is no part of those.
        self._nested: list[Span] = []

    def add_text(self, siblings: object, source: Node, text: str) -> None:
        pass

    def add_element(self, siblings: object, element: Element, tag: str, start: int, children: object) -> None:
        self.spans[element] = start, len(self._parts)

    def add_record(self, nodes: Sequence[Node]) -> Span:
        if walked := [self.spans[node] for node in nodes if type(node) is Element and node in self.spans]:
            self._nested.append((walked[0][0], walked[-1][1]))
            return self._nested[-1]
        start = len(self._parts)
        self._walker.walk(nodes)
        self._parts.append(BREAK)
        return start, len(self._parts) - 1

    def raw(self, span: Span, left_out: Sequence[Element] = ()) -> str:
        """The rich text before `tidy`, with a line break for each nested record and each element that is left out."""
        if not (left_out or self._nested):
            return "".join(self._parts[span[0] : span[1]])
        return self._without(span, sorted([*_starting_in(span, self._nested), *map(self.spans.__getitem__, left_out)]))

    def _without(self, span: Span, omitted: Sequence[Span]) -> str:
        start, stop = span
        kept: list[str] = []
        for inner in omitted:
            if inner != span and span[0] <= inner[0] and inner[1] <= stop:
                kept += *self._parts[start : inner[0]], BREAK
                start = max(start, inner[1])
        return "".join(kept + self._parts[start:stop])

    @cached_property
    def struck(self) -> list[Span]:
        """Once all the records are added."""
        return sorted((run.start, run.stop) for run in self._walker.struck)

    def without_former_price(self, span: Span) -> str | None:
        """The price that stands beside a struck-out one, if that is all that the span says."""
        if span[1] - span[0] > _MOST_PARTS_IN_PRICES or not (struck := _starting_in(span, self.struck)):
            return None
        rest = self._without(span, struck)
        return rest if is_price_field(" ".join(unmarked(rest).split())) else None

    def words_before(self, start: int, limit: int) -> str:
        """The last text before a place and after `limit`, less the signs that set off a label."""
        texts = (self._parts[place].strip(_BLANK) for place in range(start - 1, limit - 1, -1))
        return " ".join(next(filter(None, texts), "").split())


def _starting_in(span: Span, ordered: Sequence[Span]) -> Sequence[Span]:
    return ordered[bisect_left(ordered, (span[0], 0)) : bisect_left(ordered, (span[1], 0))]
