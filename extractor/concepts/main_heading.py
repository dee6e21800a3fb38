"""The heading that names what a page is about."""

from collections.abc import Set
from functools import cached_property, partial

from ...page.rich import printed
from ...support.patterns import pattern
from ..words import words_of
from .choice import Candidate
from .extraction import ValueExtractor
from .model import Concept
from .page_text import FIELD, Box, PageText
from .tag_paths import tag_path

# What stands between a page's name and its site's in a `title`.
_TITLE_SEPARATOR = pattern(r" [-–—:·•»/]+ |: |[|｜]")
_HOME = pattern(r"(?:https?://[^/]++)?/|https?://[^/]++")
_LONGEST = 300
_MOST_HEADINGS = 50


class MainHeading:
    """`box` is the `h1` that the page's `title` repeats, or its only `h1`, or another line that it repeats."""

    def __init__(self, shown: PageText) -> None:
        self._shown = shown
        root = shown.page.root
        title, shared = root.select_one("title:not(svg *)"), root.select_one('meta[property="og:title"]')
        titles = [(title.text if title else "")[:_LONGEST], ((shared and shared.attr("content")) or "")[:_LONGEST]]
        self.title_words = frozenset(words_of(" ".join(titles)))
        # The longest part of a title is, as a rule, the page's own name, and the others are the site's.
        self._titles = [" ".join(max(_TITLE_SEPARATOR.split(each), key=len).split()) for each in titles if each]
        self._names = [frozenset(words_of(each)) for each in self._titles]

    @cached_property
    def box(self) -> Box | None:
        first_rank = self._headings("h1")
        if best := self._most_like_title(first_rank):
            return best
        if len({*map(self.text_of, first_rank)}) == 1:
            return first_rank[0]
        return self._most_like_title(self._headings("h2,h3")) or self._repeating_title()

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(words_of(self.text_of(self.box))) if self.box else frozenset()

    def candidate(self, concept: Concept, extractor: ValueExtractor) -> Candidate | None:
        """The heading as the value of the concept that names the page's subject."""
        if self.box is None or (extracted := extractor.extract(self._shown.text_of(self.box), concept)).fault:
            return None
        position = partial(self._shown.position, self._shown.starts[self.box.first])
        source = f"the main heading at {tag_path(self.box)}"
        return Candidate(self.text_of(self.box), position, extracted, source, is_unlabelled=True)

    def text_of(self, box: Box) -> str:
        start, end = self._shown.span(box)
        return printed(self._shown.text[start : min(end, start + _LONGEST + 1)])

    def likeness(self, words: Set[str]) -> float:
        """How nearly these are the words of the page's name, from 0 to 1."""
        return max(_likeness(words, name) for name in (self.words, *self._names))

    def _headings(self, selector: str) -> list[Box]:
        shown = self._shown
        boxes = filter(None, map(shown.box_of, shown.page.root.select(selector)[:_MOST_HEADINGS]))
        return [
            box
            for box in boxes
            if len(text := self.text_of(box)) <= _LONGEST and FIELD not in text and not self._is_logo(box)
        ]

    def _repeating_title(self) -> Box | None:
        """On a page with no headings, the first line that is the page's name and no link."""
        shown = self._shown
        lines = (shown.lines.index(title) for title in self._titles if title and title in shown.lines)
        boxes = (shown.outermost(*shown.line_span(line)) for line in lines)
        return next((box for box in boxes if box and not (shown.holder(box.first).link or self._is_logo(box))), None)

    def _is_logo(self, box: Box) -> bool:
        """A heading in a menu, or one that leads to the home page, names the site."""
        link = self._shown.holder(box.first).link
        return self._shown.is_boilerplate(box) or (link is not None and _HOME.fullmatch(link.attr("href")) is not None)

    def _most_like_title(self, boxes: list[Box]) -> Box | None:
        def likeness(box: Box) -> float:
            words = frozenset(words_of(self.text_of(box)))
            return max((_likeness(words, name) for name in self._names), default=0)

        best = max(boxes, key=likeness, default=None)
        return best if best and likeness(best) >= 0.5 else None


def _likeness(one: Set[str], other: Set[str]) -> float:
    return 2 * len(one & other) / (len(one) + len(other) or 1)
