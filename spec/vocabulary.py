"""The words of each language, from `languages/TAG.toml`. README.md in that folder describes the keys."""

import re
import tomllib
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

_FOLDER = Path(__file__).parent / "languages"
# Scripts that put no space between words: Thai, kana, Han and their punctuation. Hangul glues its endings on too.
UNSPACED = "\u0e00-\u0e7f\u3000-\u30ff\u3400-\u9fff\uac00-\ud7af\uff00-\uffef"
_UNSPACED_RANGES = [(UNSPACED[at], UNSPACED[at + 2]) for at in range(0, len(UNSPACED), 3)]


@cache
def _sections() -> dict[str, dict[str, str]]:
    """Each language's sections, unparsed, since a run needs few of them. English is first, and so wins ties."""
    files = sorted(_FOLDER.glob("*.toml"), key=lambda file: (file.stem != "en", file.stem))
    parts = {file.stem: re.split(r"\n\[(\w+)\]", "\n" + file.read_text("utf-8")) for file in files}
    return {tag: {"": top, **dict(zip(rest[::2], rest[1::2], strict=True))} for tag, (top, *rest) in parts.items()}


@cache
def _section(language: str, name: str) -> dict[str, Any]:
    text = _sections()[language].get(name, "")
    return tomllib.loads(f"[{name}]{text}")[name] if name else tomllib.loads(text)


@lru_cache(maxsize=256)
def language_of(tag: str | None) -> str | None:
    """The file that serves a language tag such as `pt-BR` or `deu`; None if there is none."""
    primary = (tag or "").strip().lower().replace("_", "-").partition("-")[0]
    if not primary or primary in _sections():
        return primary or None
    return next((language for language in _sections() if primary in _section(language, "").get("tags", ())), None)


def _entries(key: str, language: str | None) -> list[Any]:
    section, name = key.split(".")
    sections = (_section(each, section) for each in ([language] if language else _sections()))
    return [found[name] for found in sections if name in found]


@cache
def words(key: str, language: str | None = None) -> tuple[str, ...]:
    """The list under `section.name` in every language, or in the one that `language_of` gave."""
    return tuple(dict.fromkeys(word for listed in _entries(key, language) for word in listed))


@cache
def word_set(key: str, language: str | None = None) -> frozenset[str]:
    return frozenset(words(key, language))


@cache
def meanings(key: str, language: str | None = None) -> dict[str, str]:
    """What each word means, from a table that lists the words for each meaning.

    Of every language's words, those on whose meaning the languages differ are left out.
    """
    merged: dict[str, str] = {}
    disputed = set()
    for table in _entries(key, language):
        for meaning, listed in table.items():
            disputed |= {word for word in listed if merged.setdefault(word, meaning) != meaning}
    return {word: meaning for word, meaning in merged.items() if word not in disputed}


def is_unspaced(character: str) -> bool:
    return any(low <= character <= high for low, high in _UNSPACED_RANGES)


def _needs_boundary(character: str) -> bool:
    return character.isalnum() and not is_unspaced(character)


def alternatives(listed: Iterable[str]) -> str:
    """A regular expression for any one of these as a whole word. A word that ends in `*` is a stem."""
    forms = []
    for word in sorted(listed, key=len, reverse=True):
        stem = word.removesuffix("*") or word
        start = r"\b" * _needs_boundary(stem[0])
        end = r"\w*" if stem != word else r"\b" * _needs_boundary(stem[-1])
        forms.append(start + re.escape(stem) + end)
    return f"(?:{'|'.join(forms) or '(?!)'})"


@lru_cache(maxsize=512)
def any_word(key: str, language: str | None = None) -> str:
    return alternatives(words(key, language))
