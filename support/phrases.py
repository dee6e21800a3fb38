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
_HEAD_LENGTH = 3
_ASCII_HEADS = pattern(rf"(?<![a-z])[a-z]{{1,{_HEAD_LENGTH}}}")
_HEADS = pattern(rf"(?<!{LETTER}){LETTER}{{1,{_HEAD_LENGTH}}}")
_LETTERS = pattern(f"{LETTER}*+")


class Found(NamedTuple, Generic[Meaning]):
    start: int
    end: int
    meaning: Meaning


def lowered(text: str) -> str:
    """In lower case, and of the same length."""
    return text.replace("İ", "i").lower()


class Phrases(Generic[Meaning]):
    """Lower-case words and phrases, each with its meaning. One that ends in `*` is a stem."""

    def __init__(self, meanings: Mapping[str, Meaning]) -> None:
        self._meanings = meanings
        self._by_head: dict[str, list[str]] = {}
        self._signs: list[str] = []  # signs, and words of scripts that have no spaces
        for phrase in sorted(meanings, key=len, reverse=True):
            head = (_ASCII_HEADS if phrase.isascii() else _HEADS).match(phrase)
            (self._by_head.setdefault(head[0], []) if head else self._signs).append(phrase)
        self._ascii_signs = [sign for sign in self._signs if sign.isascii()]

    @cached_property
    def _any_sign(self) -> re.Pattern[str]:
        return re.compile("|".join(map(re.escape, self._signs)) or "(?!)")

    def find(self, text: str) -> list[Found[Meaning]]:
        """Each phrase in the text, from left to right. Of those that overlap, the first and longest wins."""
        text, is_ascii = lowered(text), text.isascii()
        heads = _ASCII_HEADS if is_ascii else _HEADS
        found = []
        if not self._by_head.keys().isdisjoint(heads.findall(text)):
            found = [each for head in heads.finditer(text) if (each := self._phrase_at(text, head))]
        if not is_ascii or any(map(text.__contains__, self._ascii_signs)):
            found += [Found(*sign.span(), self._meanings[sign[0]]) for sign in self._any_sign.finditer(text)]
            found.sort(key=lambda each: (each.start, -each.end))
        apart = found[:1]
        for each in found[1:]:
            if each.start >= apart[-1].end:
                apart.append(each)
        return apart

    def _phrase_at(self, text: str, head: re.Match[str]) -> Found[Meaning] | None:
        start = head.start()
        for phrase in self._by_head.get(head[0], ()):
            stem = phrase.removesuffix("*")
            if text.startswith(stem, start):
                end = start + len(stem)
                word_end = letters.end() if (letters := _LETTERS.match(text, end)) else end
                if stem != phrase:
                    return Found(start, word_end, self._meanings[phrase])
                if word_end == end or (not stem[-1].isalpha() and stem[-1].isascii()):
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
