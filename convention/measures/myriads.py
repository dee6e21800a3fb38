"""Chinese, Japanese and Korean write a large number in several parts: `1億2,000万`."""

import re
from itertools import pairwise

from ...spec.vocabulary import is_unspaced, meanings
from ...support.patterns import pattern

_COUNT = r"\d{1,4}(?:,\d{3})?"
_MAY_HAVE_PARTS = pattern(r"\d[^\x00-\u2fff]{1,2} ?\d")


def _scale_word() -> str:
    listed = (word for word in meanings("scales.words") if is_unspaced(word[0]))
    return f"(?:{'|'.join(sorted(listed, key=len, reverse=True))})"


_PART = pattern(lambda: f"({_COUNT})({_scale_word()}?)")
# A last part with no word has three digits or four, since `1万2` is said for 12,000.
_NUMBER = pattern(
    lambda: rf"(?<![\d.,])(?:{_COUNT}{_scale_word()} ?)+(?:{_COUNT}{_scale_word()}|\d?,?\d{{3}})(?![.,]?\d)"
)


def with_parts_added(text: str) -> str:
    """Each such number as a count of its last part's scale: `12000万`."""
    return _NUMBER.sub(_added, text) if _MAY_HAVE_PARTS.search(text) else text


def _added(number: re.Match[str]) -> str:
    found = _PART.findall(number[0])
    parts = [(int(count.replace(",", "")), int(meanings("scales.words").get(word, 1))) for count, word in found]
    if not all(count * scale < larger for (_, larger), (count, scale) in pairwise(parts)):
        return number[0]
    return f"{sum(count * scale for count, scale in parts) // parts[-1][1]}{found[-1][1]}"
