"""What markup says that a field is."""

from collections.abc import Sequence
from functools import lru_cache

from ...page.patterns import pattern
from .tree import HEADINGS, Twig

_WORD_START = pattern(r"(?<=[a-z])(?=[A-Z])")
_PARTS = pattern(r"[a-z]+|\d+")
# What classes call a record's fields, on any site.
_FIELD_WORDS = frozenset(
    "title name headline price cost amount currency discount rating score stars reviews votes likes comments views "
    "replies count author user username seller brand vendor company publisher source date time year duration "
    "description desc summary snippet excerpt abstract teaser message body content signature category tag tags genre "
    "status availability stock shipping delivery sku code location address city phone email salary size weight colour "
    "color badge rank url subtitle quote".split()
)
# What they say of looks and layout.
_STYLE_WORDS = frozenset(
    "col row grid flex font border text btn left right center top bottom middle bold small large big normal muted dark "
    "light odd even alt first last active clearfix clear wrap wrapper inner outer container block inline item items "
    "has css icon hidden pull float align truncate uppercase relative absolute rounded shadow nowrap italic underline "
    "line leading tracking info meta label value main table gap space only link cell box card list media".split()
)
# In `product-price`, these only say what the record is.
_RECORD_WORDS = frozenset("product post result entry article listing story job search tile".split())
_PAINT_WORDS = frozenset({"size", "weight", "colour", "color", "body", "content"})


def stated_name(twigs: Sequence[Twig]) -> str:
    """The name that markup for machines gives, the innermost first."""
    for twig in reversed(twigs):
        if (element := twig.element) is not None:
            if (names := element.attr("itemprop")) and names.strip():
                return names.split()[0].rpartition("/")[2]
            if label := element.attr("data-label"):
                return label.strip(" :")
    return ""


def class_name(twigs: Sequence[Twig]) -> str:
    """A name from the classes of the elements around a field, if one says what it is and not how it looks."""
    for words in _class_words(twigs):
        telling = _FIELD_WORDS.intersection(words)
        # In `text-muted-color` or `x-size-large`, these words are about looks.
        if telling and not (telling <= _PAINT_WORDS and (not _STYLE_WORDS.isdisjoint(words) or len(words[0]) < 2)):
            last = max(index for index, word in enumerate(words) if word in telling)
            kept = [word for word in words[max(last - 1, 0) : last + 2] if word in telling or _is_qualifier(word)]
            return " ".join(kept[-2:])
    return ""


def plain_class(twigs: Sequence[Twig]) -> str:
    """The innermost class that reads as a word or two."""
    return next((" ".join(words) for words in _class_words(twigs) if len(words) < 3 and all(map(_is_word, words))), "")


def _class_words(twigs: Sequence[Twig]) -> list[tuple[str, ...]]:
    return [words for twig in reversed(twigs) if twig.classes for words in _words(twig.classes)]


@lru_cache(1024)
def _words(classes: str) -> list[tuple[str, ...]]:
    # In `card__price--sale`, the middle says what this is.
    middles = (name[:60].rpartition("__")[2].partition("--")[0] for name in classes.split()[:8])
    return [words for middle in middles if (words := tuple(_PARTS.findall(_WORD_START.sub("-", middle).lower())))]


def _is_qualifier(word: str) -> bool:
    return _is_word(word) and word not in _RECORD_WORDS


def _is_word(word: str) -> bool:
    return 2 < len(word) < 14 and word not in _STYLE_WORDS and sum(map(word.count, "aeiouy")) * 5 >= len(word)


def role_name(twigs: Sequence[Twig]) -> str:
    """A name from what the elements are."""
    tags = {twig.tag for twig in twigs}
    return "title" if tags & HEADINGS else "date" if "time" in tags else ""
