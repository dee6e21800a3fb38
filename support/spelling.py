"""Suggestions for a misspelt name."""

from collections.abc import Iterable


def closest(word: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    """The known word that is most like this one, if their similarity, from 0 to 1, reaches `cutoff`."""
    from difflib import get_close_matches

    return next(iter(get_close_matches(word, known, 1, cutoff)), None)


def did_you_mean(word: str, known: Iterable[str], otherwise: str) -> str:
    """Advice for a word that is not among these lower-case names."""
    meant = closest(word.lower(), known)
    return f"did you mean {meant}?" if meant else otherwise
