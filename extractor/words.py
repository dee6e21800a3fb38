"""Words, whatever their letter case, accents and inflection."""

from functools import lru_cache
from unicodedata import normalize

from ..spec.vocabulary import meanings, word_set, words
from ..support.patterns import pattern

# Scripts written without spaces: each character counts as a word.
UNSPACED = "\u0e00-\u0e7f\u3040-\u30fa\u30fc-\u30ff\u3400-\u9fff\uac00-\ud7af"
# Indic vowel signs are not letters to `re`, but they are parts of words.
_WORD = pattern(rf"[{UNSPACED}]|\d++|(?:[^\W\d_{UNSPACED}]|[\u0900-\u0dff])++")
_ACCENTS = pattern("[\u0300-\u036f\u064b-\u0652]")
_INNER_CAPITAL = pattern("(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")
_SHORTEST_STEM = 3


def folded(text: str) -> str:
    """Lower case, with no accents and no full-width forms. Line ends stay."""
    if text.isascii():
        return text.lower()
    return normalize("NFC", _ACCENTS.sub("", normalize("NFKD", text).casefold())).replace("ı", "i")


def words_of(text: str) -> list[str]:
    return _WORD.findall(folded(text))


def name_words(name: str) -> list[str]:
    """The words of a name in markup, such as `oldPrice`, `productID` or `old-price`."""
    return words_of(_INNER_CAPITAL.sub(" ", name))


@lru_cache(maxsize=8192)
def stems(word: str) -> frozenset[str]:
    """What the word may be without its ending. Two words are forms of one if they share a stem."""
    found = {word, *(word.removeprefix(article) or word for article in words("inflection.articles"))}
    endings = word_set("inflection.endings")
    found |= {word[:-n] for n in (1, 2, 3) if word[-n:] in endings and len(word) - n >= _SHORTEST_STEM}
    plurals = meanings("inflection.plurals")
    found |= {word.removesuffix(ending) + singular for ending, singular in plurals.items() if word.endswith(ending)}
    if len(word) > _SHORTEST_STEM and word[-2] in word_set("inflection.fleeting_vowels"):
        found.add(word[:-2] + word[-1])
    return frozenset(found)


def invariant_start(word: str) -> str:
    """What all forms of the word begin with: `batter` for battery and batteries."""
    stem = min(sorted(stems(word)), key=len)
    for ending, singular in meanings("inflection.plurals").items():
        if not ending.startswith(singular):
            stem = stem.removesuffix(singular) or stem
    return stem
