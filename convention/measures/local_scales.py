"""What CLDR knows of scales in the page's language, beyond our own language files."""

from ...support.locales import large_numbers
from ...support.phrases import lowered


def cldr_scale_words(language: str | None) -> dict[str, tuple[int, bool]]:
    """Each word's scale, and whether it is sure. An abbreviation is not: `Mr` is a billion in Turkish."""
    return {
        word: (scale, width == "long")
        for width in ("short", "long")
        for word, scale in large_numbers(language, width).items()
        if len(word.rstrip(".")) > 1
    }


def unless_disputed(word: str, scale: int, language: str | None) -> int:
    """The scale, or 0 if the language gives the word another: `M` is a billion in Indonesian, and may be English."""
    short, word = large_numbers(language, "short"), lowered(word).rstrip(".")
    return scale if short.get(word, short.get(word + ".", scale)) == scale else 0
