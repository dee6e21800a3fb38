"""Which of the items that a page states is the page's own, and not a related product or the site's publisher."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from urllib.parse import unquote, urlsplit

from ...page.structured_data import OPEN_GRAPH, Item, canonical_url
from ...spec.vocabulary import word_set
from ..words import name_words, words_of
from .main_heading import MainHeading
from .model import Model
from .page_text import PageText

# schema.org's types for the parts of a site, and the endings of its types for a page as a text.
_SITE_PARTS = frozenset(
    "website breadcrumblist breadcrumb itemlist listitem sitenavigationelement wpheader wpfooter wpsidebar".split()
)
_DOCUMENTS = ("article", "blogposting", "page")
_NAMES = ("name", "headline", "title")
# How like the page's name an item's must be, if nothing else speaks for it; and if it is the only one of its type.
_SAME_NAME, _SIMILAR_NAME = 0.8, 0.5


def is_document(item: Item) -> bool:
    """Whether an item describes the page as a text: its `author` wrote the page, not the book that it is about."""
    return bool(item.types) and all(name.lower().endswith(_DOCUMENTS) for name in item.types)


class OwnItems:
    def __init__(self, model: Model, shown: PageText, heading: MainHeading) -> None:
        self._model, self._shown, self._heading = model, shown, heading
        self._subject_words = (
            {word for label in model.subject.labels for word in words_of(label)} if model.subject else set()
        )

    def among(self, outermost: list[Item]) -> list[Item]:
        """In each syntax, the items that are most surely the page's. There are several where a product has variants."""
        items = [item for item in _with_main_entities(outermost) if self._may_be_own(item)]
        # OpenGraph speaks of nothing but its page.
        own = [item for item in items if item.syntax == OPEN_GRAPH]
        names = {(item.syntax, *item.types, _name(item).casefold()) for item in items if _name(item)}
        counts = Counter(name[:-1] for name in names)
        ranks = {
            item: rank
            for item in items
            if item.syntax != OPEN_GRAPH and (rank := self._rank(item, counts[item.syntax, *item.types]))
        }
        has_wanted_type = any(rank[0] for rank in ranks.values())
        best: dict[str, tuple[bool, bool, float]] = {}
        for item, rank in ranks.items():
            best[item.syntax] = max(rank, best.get(item.syntax, rank))
        return [item for item, rank in ranks.items() if rank == best[item.syntax] and rank[0] >= has_wanted_type] + own

    def _may_be_own(self, item: Item) -> bool:
        if is_document(item):
            return not self._subject_words or not self._subject_words.isdisjoint(word_set("find.document_names"))
        return _SITE_PARTS.isdisjoint(name.lower() for name in item.types)

    def _rank(self, item: Item, names_of_its_type: int) -> tuple[bool, bool, float] | None:
        """Whether it is of a wanted type, whether it has the page's URL, and how like the page's its name is."""
        name, is_wanted = _name(item), self._is_of_wanted_type(item)
        words = frozenset(words_of(name))
        likeness = self._heading.likeness(words)
        paths = {self._path(holder.text("url")) for holder in (item, *item.nested("offers"))} - {""}
        is_here = not paths.isdisjoint(self._own_paths)
        is_elsewhere = bool(paths and self._own_paths) and not is_here
        rank = is_wanted, is_here, likeness
        if is_here or likeness == 1:
            return rank
        page_words = self._heading.words | self._heading.title_words
        is_only_one = is_wanted and names_of_its_type <= bool(name)
        if not (words and page_words):
            return rank if is_only_one and not is_elsewhere else None
        is_in_title = is_only_one and words <= page_words
        if is_elsewhere:
            is_near_enough = is_in_title and likeness >= _SAME_NAME
        else:
            is_similar = is_only_one and (likeness >= _SIMILAR_NAME or self._has_heading_in_description(item))
            is_near_enough = is_similar or is_in_title or likeness >= _SAME_NAME
        # A page links to its related items, and has no cause to link to itself.
        return rank if is_near_enough and (is_in_title or not self._is_link_text(name)) else None

    def _is_of_wanted_type(self, item: Item) -> bool:
        if self._model.price and not {"offers", "price", "hasVariant"}.isdisjoint(item.properties):
            return True
        return any(self._subject_words.intersection(name_words(name)) for name in item.types)

    def _is_link_text(self, name: str) -> bool:
        start = self._shown.text.find(name)
        return start >= 0 and self._shown.box_at(start).link is not None

    def _has_heading_in_description(self, item: Item) -> bool:
        heading = self._heading.box
        return heading is not None and self._heading.text_of(heading) in item.text("description")

    @cached_property
    def _own_paths(self) -> set[str]:
        page = self._shown.page
        return {self._path(url or "") for url in (page.url, canonical_url(page))} - {""}

    def _path(self, url: str) -> str:
        """The part of a URL that tells a site's pages apart. It is empty for the home page, which any item may name."""
        try:
            parts = urlsplit(self._shown.page.resolve(url) if url else "")
        except ValueError:
            return ""
        return unquote(parts.path).strip("/") + (f"?{parts.query}" if "." in parts.path[-5:] and parts.query else "")


def _with_main_entities(items: list[Item]) -> Iterator[Item]:
    return iter(dict.fromkeys(each for item in items for each in (item, *item.nested("mainEntity"))))


def _name(item: Item) -> str:
    return next(filter(None, map(item.text, _NAMES)), "")[:300]
