"""Words, whatever their letter case, accents and inflection."""

from functools import lru_cache
from unicodedata import normalize

from ...support.patterns import pattern

# Scripts written without spaces: each character counts as a word.
UNSPACED = "\u0e00-\u0e7f\u3040-\u30fa\u30fc-\u30ff\u3400-\u9fff\uac00-\ud7af"
# Indic vowel signs are not letters to `re`, but they are parts of words.
_WORD = pattern(rf"[{UNSPACED}]|\d++|(?:[^\W\d_{UNSPACED}]|[\u0900-\u0dff])++")
_ACCENTS = pattern("[\u0300-\u036f\u064b-\u0652]")
_CYRILLIC_ENDINGS = (
    "а я о е ы и у ю ь і ом ем ои еи ов ев ів ам ям ах ях ью ами ями ия ие ии ию иеи ием ая яя ое ее ыи ые ых их ого "
    "его ому ему ым им ую"
)
_GREEK_ENDINGS = "α ασ εσ η ησ ο οσ ου οι ων ουσ ι"
_LATIN_ENDINGS = "s es e en i"
_ENDINGS = frozenset(f"{_CYRILLIC_ENDINGS} {_GREEK_ENDINGS} {_LATIN_ENDINGS} ات ة ים ות".split())
_PLURALS = (("ies", "y"), ("aux", "au"), ("ern", "er"), ("eln", "el"))
_SHORTEST_STEM = 3
_ARABIC_ARTICLE = "ال"


def folded(text: str) -> str:
    """Lower case, with no accents and no full-width forms. Line ends stay."""
    if text.isascii():
        return text.lower()
    return normalize("NFC", _ACCENTS.sub("", normalize("NFKD", text).casefold())).replace("ı", "i")


def words_of(text: str) -> list[str]:
    return _WORD.findall(folded(text))


@lru_cache(maxsize=8192)
def stems(word: str) -> frozenset[str]:
    """What the word may be without its ending. Two words are forms of one if they share a stem."""
    found = {word, word.removeprefix(_ARABIC_ARTICLE) or word}
    found |= {word[:-n] for n in (1, 2, 3) if word[-n:] in _ENDINGS and len(word) - n >= _SHORTEST_STEM}
    found |= {word.removesuffix(ending) + base for ending, base in _PLURALS if word.endswith(ending)}
    if len(word) > _SHORTEST_STEM and word[-2] in "ео":
        found.add(word[:-2] + word[-1])  # a fleeting vowel: ядер, ядра
    return frozenset(found)
