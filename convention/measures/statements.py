"""The unit and scale that a header or caption states in words: `Yield (kg)`, `in millions of USD`."""

import re
from functools import lru_cache

from ... import spec
from ...support.patterns import pattern
from .units import is_currency, is_everyday_unit

# A unit and a scale; either may be None.
Measure = tuple[str | None, int | None]

_BRACKETED = pattern(r"(\w?)[(\[（【]([^()\[\]（）【】]{1,120})[)\]）】]")
_INTRODUCED = pattern(r"(?:, ?| / |\b(?i:in|en|в|dalam) |(?:単位|单位|단위|(?i:\bunits?)) ?[:：] ?)(?=(.{1,60}))")
_FILLER = pattern(
    r"^(?:.{0,20}?(?:単位|单位|단위)|(?i:units?)) ?[:：] ?|\b(?i:in|of|en|de|в|dalam|amounts|figures|all)\b|^[x×] ?"
)
_EXCEPTION = pattern(r"[,;]? (?:except|unless|excluding|other than)\b|, (?=unaudited)", re.I)
_PERCENT_WORDS = {"percent", "per cent", "percentage", "pct", "％", "prozent", "процентах", "процентов"}
_CURRENCY_ABBREVIATIONS = {"k": 10**3, "K": 10**3, "m": 10**6, "M": 10**6, "MM": 10**6, "b": 10**9, "B": 10**9}
_PERCENT_SIGN = pattern(r"^% (?!\d)|(?<=[^\d(]) %$|^Percent(?:age)?\b(?! point)")


@lru_cache(maxsize=4096)
def read_measure(text: str) -> Measure | None:
    """The measure that the whole of `text` names: `kg`, `$ million`, `百万円`."""
    if len(text) > 60:
        return None
    if is_everyday_unit(text) and text not in _PERCENT_WORDS:
        return text, None
    text = " ".join(_FILLER.sub(" ", text).split()).replace("U.S. ", "").replace("US dollars", "dollars")
    if text.lower() in _PERCENT_WORDS:
        return "%", None
    if is_everyday_unit(text):
        return text, None
    lowered = text.lower()
    scales = spec.load("units.json")["scales"]
    has_scale = lowered.startswith(words := tuple(scales)) or lowered.endswith(words)
    for word, scale in scales.items() if has_scale else ():
        if lowered.startswith(word) or lowered.endswith(word):
            rest = (text[len(word) :] if lowered.startswith(word) else text[: -len(word)]).strip(" ,")
            if not rest or (is_everyday_unit(rest) and (rest != "s" or " " in text)):
                return rest or None, scale
    for word, scale in _CURRENCY_ABBREVIATIONS.items():
        if text.endswith(word) and is_currency(currency := text[: -len(word)].strip()):
            return currency, scale
    return None


@lru_cache(maxsize=4096)
def stated_measure(text: str) -> Measure | None:
    """The measure that a header or caption gives in brackets, after a comma or `in`, or as its whole text."""
    text = text[-400:]
    # "Goal(s)" is a plural.
    bracketed = [] if set(text).isdisjoint("([（【") else _BRACKETED.findall(text)
    candidates = [inside for before, inside in reversed(bracketed) if not (before and inside == "s")]
    candidates += [*_INTRODUCED.findall(text.rstrip(".")), *([text] if len(text) > 1 or not text.isalpha() else [])]
    for candidate in candidates:
        if measure := read_measure(_EXCEPTION.split(candidate)[0].strip()):
            return measure
    if "(A)" in text and "current" in text.lower():
        return "A", None
    if "(in)" in text:
        return "in", None
    may_be_share = ("%" in text or text.startswith("Percent")) and "(" not in text
    return ("%", None) if may_be_share and _PERCENT_SIGN.search(text) else None


def header_measure(path: list[str]) -> Measure:
    """The unit and the scale that a column's headers state, the lowest header first."""
    unit = scale = None
    for header in reversed(path):
        measure = stated_measure(header)
        # Alone at the top, a word such as "Min" or "day" is a name sooner than a unit.
        is_name = header in ("day", "hour", "second") or (len(header) < 4 and header.isalpha() and header.istitle())
        if measure and not (is_name and len(path) == 1):
            if unit and measure[0] not in (None, unit):
                break
            unit, scale = unit or measure[0], scale or (measure[1] if unit != "%" else None)
    return unit, scale


def stated_exception(text: str) -> str | None:
    """What a caption exempts from its measure: the end of `in millions, except per share data`."""
    parts = _EXCEPTION.split(text[-400:], maxsplit=1)
    return parts[1].strip(" ).") if len(parts) > 1 and "unaudited" not in parts[1][:10].lower() else None
