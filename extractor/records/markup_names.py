"""What markup says that a field is."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import takewhile

from ...page.text import HEADINGS
from ...spec.vocabulary import meanings, word_set
from ...support.patterns import pattern
from ..words import name_words
from .nodes import TagNode
from .similarity import shared_start

_ORIGIN = pattern(r"^[a-z:]*+//[^/]*+")


def stated_name(nodes: Sequence[TagNode]) -> str:
    """The name that markup for machines gives, the innermost first."""
    for node in reversed(nodes):
        if (element := node.element) is not None:
            if (names := element.attr("itemprop")) and names.strip():
                return names.split()[0].rpartition("/")[2]
            if label := element.attr("data-label"):
                return label.strip(" :")
    return ""


@lru_cache(1024)
def class_names(class_lists: tuple[str, ...]) -> tuple[str, str]:
    """From the classes around a field, the innermost last: a name that says what it is, and any plain word."""
    names = [words for classes in reversed(class_lists) for words in _words(classes)]
    plain = (" ".join(words) for words in names if len(words) < 3 and all(map(_is_word, words)))
    return next(filter(None, map(_field_name, names)), ""), next(plain, "")


def _field_name(words: Sequence[str]) -> str:
    field_words = word_set("mine.field_words").intersection(words)
    # In `text-muted-color` or `x-size-large`, these words are about looks.
    is_style = not word_set("mine.style_words").isdisjoint(words) or len(words[0]) < 2
    if not field_words or (is_style and field_words <= word_set("mine.field_or_style_words")):
        return ""
    last = max(index for index, word in enumerate(words) if word in field_words)
    kept = [word for word in words[max(last - 1, 0) : last + 2] if word in field_words or _is_qualifier(word)]
    return " ".join(kept[-2:])


def _words(classes: str) -> list[list[str]]:
    # In `card__price--sale`, the middle says what this is.
    middles = (name[:60].rpartition("__")[2].partition("--")[0] for name in classes.split()[:8])
    return [words for middle in middles if (words := name_words(middle))]


def _is_qualifier(word: str) -> bool:
    return _is_word(word) and word not in word_set("mine.record_words")


def _is_word(word: str) -> bool:
    """Whether it is neither about looks nor made up by a build tool, whose names have few vowels."""
    has_vowels = sum(map(word.count, "aeiouy")) * 5 >= len(word)
    return 2 < len(word) < 14 and has_vowels and word not in word_set("mine.style_words")


def is_named_as_item(node: TagNode) -> bool:
    """Whether markup calls the node one of a list, as `class="tag"` does."""
    return not meanings("mine.list_names").keys().isdisjoint((*node.classes.split(), node.attr("rel")))


def icon_name(links: Sequence[TagNode], class_name: str) -> str:
    """From the words that all the links' tooltips or alt texts begin with, or else from a class or the icon's file."""
    described = [link.dom.select_one("[alt],[title],[aria-label]") for link in links]
    for name in ("aria-label", "title", "alt"):
        pairs = zip(links, described, strict=True)
        texts = [link.attr(name) or ("" if inner is None else inner.attr(name) or "") for link, inner in pairs]
        shared = shared_start([text.split() for text in texts])
        if words := [*takewhile(str.isalpha, shared)][:3]:
            # "agenda of" is cut off from what followed it.
            return " ".join(words if len(words) == len(texts[0].split()) else words[:1])
    if (title := links[0].dom.select_one("svg title")) is not None:
        return " ".join(title.text.split()[:3])
    icon = links[0].dom.select_one("[src],[class]")
    file = "" if icon is None else (icon.attr("src") or "").partition("?")[0].rpartition("/")[2].partition(".")[0]
    classes = f"{links[0].classes} {'' if icon is None else icon.attr('class') or ''}"
    return class_name or " ".join([word for word in dict.fromkeys(name_words(file or classes)) if _is_word(word)][-2:])


@lru_cache(1024)
def has_word(classes: str, key: str) -> bool:
    """Whether class names have a word of the vocabulary's list `key`."""
    return not word_set(key).isdisjoint(name_words(classes))


def address_name(links: Sequence[str]) -> str:
    """What the paths of all the links call the pages that they lead to, as in `/author/ann`."""
    shared = _ORIGIN.sub("", shared_start(links)) if links else ""
    named = [word for word in name_words(shared) if word in word_set("mine.field_words")]
    return named[-1] if named and len(set(links)) > 1 else ""


def role_name(nodes: Sequence[TagNode]) -> str:
    """A name from what the elements are."""
    tags = {node.tag for node in nodes}
    return "title" if tags & HEADINGS else "date" if "time" in tags else ""
