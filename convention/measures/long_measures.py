"""A scale with a unit of several words, as statistics print it over a table: `Million barrels per day`."""

from itertools import takewhile

from ...spec.vocabulary import is_unspaced, word_set
from ...support.phrases import lowered, mentions
from .brackets import BRACKETED
from .model import Statement, statement_of
from .symbols import NO_MEASURE, Measure, Phrase, ends_in_unit, read_phrase, scale_words, unit_named

_LONGEST_LINE, _MOST_WORDS = 200, 4


def long_measures(line: str, language: str | None) -> list[Statement]:
    """That of the brackets which close the line, or else of a part between commas. It must open with its scale."""
    if len(line) > _LONGEST_LINE or not scale_words(line, language):
        return []
    closing = next((each for each in BRACKETED.finditer(line) if each.end() == len(line)), None)
    parts = [closing[1].strip()] if closing else [] if line.endswith(".") else line.split(", ")
    stated = (_opened_by_scale(part, line, language, is_bracketed=bool(closing)) for part in parts)
    return [*filter(None, stated)][:1]


def _opened_by_scale(part: str, line: str, language: str | None, *, is_bracketed: bool) -> Statement | None:
    scales = scale_words(part, language)
    if not scales or scales[0].start or not scales[0].meaning[1] or is_unspaced(part[0]):
        return None
    scale, rest = scales[0].meaning[0], BRACKETED.sub("", part[scales[0].end :]).partition(",")[0].strip()
    words = rest.split()
    is_joined = bool(words) and lowered(words[0]) in word_set("scales.fillers")  # by `of`
    is_one_word = is_bracketed and part[0].islower() and len(words) == 1  # `(thousand lambs)`
    # `Thousands of hours of work` may be a headline.
    ends = word_set("scales.per") | (word_set("scales.fillers") if is_bracketed or not is_joined else set())
    name = [*takewhile(lambda word: lowered(word) not in ends, words[is_joined:])]
    if mentions(rest, "scales.bases") and (phrase := read_phrase(part, language)) and phrase.measure.unit:
        return statement_of(part, phrase)
    if scale and len(scales) == 1 and (is_one_word or (len(name) <= _MOST_WORDS and ends_in_unit(name, language))):
        return statement_of(part, Phrase(Measure(unit_named(rest, language), scale), after=rest))
    may_state = is_bracketed or (part == line and (line[0].islower() or (is_joined and len(name) < _MOST_WORDS)))
    return Statement(part, NO_MEASURE, is_unclear=True) if may_state else None


def may_be_headline(title: str, language: str | None) -> bool:
    """Whether it opens with a scale and goes on past its unit: `Thousands of jobs at risk`."""
    is_all_words = title[:1].isupper() and title.count(" ") > 2 and title.replace(" ", "").isalpha()
    phrase = read_phrase(title, language) if is_all_words else None
    if not phrase or phrase.is_exact or mentions(title, "scales.exceptions"):
        return False
    found = _opened_by_scale(title, title, language, is_bracketed=False)
    return found is not None and found.is_unclear
