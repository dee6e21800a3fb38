"""Finding listed words in a text by looking them up: one regular expression for hundreds of them would be slow."""

import re
from collections.abc import Mapping
from functools import cache, cached_property
from typing import Generic, NamedTuple, TypeVar

from ..spec.vocabulary import UNSPACED, words
from .patterns import pattern

Meaning = TypeVar("Meaning")

# A letter of a script that puts spaces between words. Python's `\w` lacks the vowel signs of India's scripts.
LETTER = rf"(?:[^\W\d_{UNSPACED}]|[\u0900-\u0dff])"
_ASCII_WORD = pattern("[a-z]+")
_WORD = pattern(f"{LETTER}++")


class Found(NamedTuple, Generic[Meaning]):
    start: int
    end: int
    meaning: Meaning


def lowered(text: str) -> str:
    """In lower case, and of the same length."""
    return text.replace("İ", "i").lower()


def _word_pattern(text: str) -> re.Pattern[str]:
    return _ASCII_WORD if text.isascii() else _WORD


def _any_of(texts: list[str]) -> re.Pattern[str]:
    return re.compile("|".join(re.escape(text.removesuffix("*") or text) for text in texts) or "(?!)")


class Phrases(Generic[Meaning]):
    """Lower-case words and phrases, each with its meaning. One that ends in `*` is a stem."""

    def __init__(self, meanings: Mapping[str, Meaning]) -> None:
        self._meanings = meanings
        self._by_first_word: dict[str, list[str]] = {}
        self._others: list[str] = []  # stems, signs, and words of scripts that have no spaces
        for phrase in sorted(meanings, key=len, reverse=True):
            word = _word_pattern(phrase).match(phrase)
            is_whole = word and phrase[word.end() :] != "*"
            (self._by_first_word.setdefault(word[0], []) if word and is_whole else self._others).append(phrase)

    @cached_property
    def _any_other(self) -> re.Pattern[str]:
        return _any_of(self._others)

    @cached_property
    def _any_ascii_other(self) -> re.Pattern[str] | None:
        others = [other for other in self._others if other.isascii()]
        return _any_of(others) if others else None

    def find(self, text: str) -> list[Found[Meaning]]:
        """Each phrase in the text, from left to right. Of those that overlap, the first and longest wins."""
        is_ascii = text.isascii()
        text, word = (text.lower(), _ASCII_WORD) if is_ascii else (lowered(text), _WORD)
        others = self._any_ascii_other if is_ascii else self._any_other
        listed, found = self._by_first_word, []
        if not listed.keys().isdisjoint(word.findall(text)):
            starts = (match for match in word.finditer(text) if match[0] in listed)
            found = [each for match in starts if (each := self._at(text, match.start(), listed[match[0]]))]
        if others and others.search(text):
            found += filter(None, (self._other_at(text, match) for match in others.finditer(text)))
            found.sort(key=lambda each: (each.start, -each.end))
        if len(found) < 2:
            return found
        apart = found[:1]
        for each in found[1:]:
            if each.start >= apart[-1].end:
                apart.append(each)
        return apart

    def _other_at(self, text: str, match: re.Match[str]) -> Found[Meaning] | None:
        start, word = match.start(), _word_pattern(text)
        if not word.match(text, start):
            return Found(start, match.end(), self._meanings[match[0] if match[0] in self._meanings else f"{match[0]}*"])
        return None if start and word.match(text, start - 1) else self._at(text, start, [f"{match[0]}*"])

    def _at(self, text: str, start: int, candidates: list[str]) -> Found[Meaning] | None:
        for phrase in candidates:
            stem = phrase.removesuffix("*")
            if text.startswith(stem, start):
                end = start + len(stem)
                more = _word_pattern(text).match(text, end)
                if stem != phrase:
                    return Found(start, more.end() if more else end, self._meanings[phrase])
                if not more or (not stem[-1].isalpha() and stem[-1].isascii()):
                    return Found(start, end, self._meanings[phrase])
        return None

    def first(self, text: str) -> Meaning | None:
        return next((each.meaning for each in self.find(text)), None)

    def at_start(self, text: str) -> Meaning | None:
        found = self.find(text[:40])
        return found[0].meaning if found and not found[0].start else None


@cache
def phrases(*keys: str) -> Phrases[str]:
    """Every language's words under these keys, each meaning the last part of its key."""
    return Phrases({word: key.partition(".")[2] for key in reversed(keys) for word in words(key)})


def mentions(text: str, *keys: str) -> bool:
    return bool(phrases(*keys).find(text))
