"""What a footnote says of the figures that its mark stands by: `* In thousands.`"""

from collections.abc import Iterable

from ...support.patterns import pattern
from .model import Statement
from .prose import statements_in_prose

# "Includes (in thousands) $1,200 of interest" and "... as follows (in thousands):" speak of the note's own figures.
_HAS_OWN_FIGURES = pattern(r"[:：]$|(?:[$€£¥] ?|\d[,.])(?!'?1?[,.]?000)\d")


def footnoted(notes: Iterable[str], language: str | None) -> tuple[Statement, ...]:
    found = ((note, each) for note in notes for each in statements_in_prose(note, language))
    return tuple(each for note, each in found if not _HAS_OWN_FIGURES.search(note))


def footnoted_scales(notes: Iterable[str], language: str | None) -> tuple[Statement, ...]:
    return tuple(each for each in footnoted(notes, language) if each.is_about_scale)
