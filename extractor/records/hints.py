"""What markup says that a field is."""

from collections.abc import Sequence
from functools import lru_cache

from ...page.text import HEADINGS
from ...support.patterns import pattern
from .twigs import Twig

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


@lru_cache(1024)
def class_names(class_lists: tuple[str, ...]) -> tuple[str, str]:
    """From the classes around a field, the innermost last: a name that says what it is, and any plain word."""
    names = [words for classes in reversed(class_lists) for words in _words(classes)]
    plain = (" ".join(words) for words in names if len(words) < 3 and all(map(_is_word, words)))
    return next(filter(None, map(_field_name, names)), ""), next(plain, "")


def _field_name(words: Sequence[str]) -> str:
    telling = _FIELD_WORDS.intersection(words)
    # In `text-muted-color` or `x-size-large`, these words are about looks.
    if not telling or (telling <= _PAINT_WORDS and (not _STYLE_WORDS.isdisjoint(words) or len(words[0]) < 2)):
        return ""
    last = max(index for index, word in enumerate(words) if word in telling)
    kept = [word for word in words[max(last - 1, 0) : last + 2] if word in telling or _is_qualifier(word)]
    return " ".join(kept[-2:])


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
