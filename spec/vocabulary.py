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
def _languages() -> dict[str, dict[str, Any]]:
    """English comes first, so that it wins where the order matters."""
    files = sorted(_FOLDER.glob("*.toml"), key=lambda file: (file.stem != "en", file.stem))
    return {file.stem: tomllib.loads(file.read_text("utf-8")) for file in files}


def language_of(tag: str | None) -> str | None:
    """The file that serves a language tag such as `pt-BR` or `deu`; None if there is none."""
    primary = (tag or "").strip().lower().replace("_", "-").partition("-")[0]
    known = _languages()
    return primary if primary in known else next((k for k in known if primary in known[k].get("tags", ())), None)


def _entries(key: str, language: str | None) -> list[Any]:
    section, name = key.split(".")
    known = _languages()
    files = known.values() if language is None else [known[language]]
    return [file[section][name] for file in files if name in file.get(section, ())]


@cache
def words(key: str, language: str | None = None) -> tuple[str, ...]:
    """The list under `section.name` in every language, or in the one that `language_of` gave."""
    return tuple(dict.fromkeys(word for listed in _entries(key, language) for word in listed))


@cache
def word_set(key: str, language: str | None = None) -> frozenset[str]:
    return frozenset(words(key, language))


@cache
def meanings(key: str, language: str | None = None) -> dict[str, Any]:
    """The table under `section.name`. Of every language's, it omits the words on whose meaning they differ."""
    merged: dict[str, Any] = {}
    disputed = set()
    for table in _entries(key, language):
        disputed |= {word for word, meaning in table.items() if merged.setdefault(word, meaning) != meaning}
    return {word: meaning for word, meaning in merged.items() if word not in disputed}


def _needs_boundary(character: str) -> bool:
    return character.isalnum() and not any(low <= character <= high for low, high in _UNSPACED_RANGES)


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
