"""What a language says about numbers and dates."""

from __future__ import annotations

from functools import lru_cache
from itertools import takewhile
from typing import TYPE_CHECKING

from .errors import KootableError
from .phrases import lowered

if TYPE_CHECKING:
    from babel import Locale

# Tags that name no language.
_NO_LANGUAGE = ("und", "mul", "zxx", "mis", "x")
_NOT_OF_WORD = str.maketrans("", "", "0'\u200e\u200f")


@lru_cache(maxsize=256)
def locale_of(tag: str) -> Locale | None:
    subtags = tag.strip()[:60].replace("_", "-").split("-")
    if subtags[0].lower() in _NO_LANGUAGE:
        return None
    from babel import Locale, UnknownLocaleError

    # A subtag of one letter starts an extension, as in en-GB-u-ca-gregory.
    subtags = list(takewhile(lambda subtag: len(subtag) > 1, subtags))
    for length in range(len(subtags), 0, -1):
        try:
            return Locale.parse("_".join(subtags[:length]))
        except (ValueError, UnknownLocaleError):
            continue
    return None


def require_locale(tag: str) -> None:
    if locale_of(tag) is None:
        raise KootableError(f"unknown locale {tag!r}; use a language tag such as de, en-GB or en-US")


def is_language(tag: str | None, *languages: str) -> bool:
    return tag is not None and tag.lower().replace("_", "-").partition("-")[0] in languages


@lru_cache(maxsize=256)
def decimal_mark(tag: str) -> str | None:
    if tag.lower() in ("en", "eng", "en-us", "en-gb"):  # most pages, which then need not load Babel
        return "."
    locale = locale_of(tag)
    return ("," if locale.number_symbols["latn"]["decimal"] == "," else ".") if locale else None


@lru_cache(maxsize=256)
def large_numbers(tag: str | None, width: str) -> dict[str, int]:
    """The language's `long` or `short` words for thousand, million and so on, in lower case. English needs none."""
    locale = locale_of(tag) if tag and not is_language(tag, "en", "eng") else None
    found = {}
    for patterns in locale.compact_decimal_formats.get(width, {}).values() if locale else ():
        for number, form in patterns.items():
            text = form.pattern.partition(";")[0]
            if "0" in text and (word := " ".join(text.translate(_NOT_OF_WORD).split())):
                found[lowered(word)] = int(number) // 10 ** (text.count("0") - 1)
    return found


@lru_cache(maxsize=256)
def day_comes_first(tag: str) -> bool | None:
    """None where the language does not tell: bare English, and languages that put the year first."""
    locale = locale_of(tag)
    if locale is None or (locale.language == "en" and (not locale.territory or tag.lower() == "eng")):
        return None
    order = [letter for letter in locale.date_formats["short"].pattern if letter in "yMd"]
    return None if order[0] == "y" else order[0] == "d"


@lru_cache(maxsize=256)
def month_numbers(tag: str) -> dict[str, int]:
    """The language's month names, in lower case and without full stops."""
    locale = locale_of(tag)
    if locale is None:
        return {}
    return {
        lowered(name).rstrip(".").removeprefix("de "): month
        for context in ("format", "stand-alone")
        for width in ("wide", "abbreviated")
        for month, name in locale.months[context][width].items()
    }


@lru_cache(maxsize=256)
def weekday_names(tag: str) -> frozenset[str]:
    locale = locale_of(tag)
    names = (
        (name for width in ("wide", "abbreviated") for name in locale.days["format"][width].values()) if locale else ()
    )
    return frozenset(lowered(name).rstrip(".") for name in names)
