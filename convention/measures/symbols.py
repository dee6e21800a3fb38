"""A phrase that names a unit or a scale: `kg`, `$ million`, `en milliers d'euros`, `百万円`, `'000`."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import pairwise
from math import prod
from typing import NamedTuple

from ...page.rich import SUPERSCRIPT_DIGITS
from ...spec.vocabulary import is_unspaced, language_of, meanings, word_set, words
from ...support.patterns import pattern
from ...support.phrases import Found, Phrases, lowered, mentions, phrases
from .digit_scales import ends_in_per, is_counted_in_thousands, is_introduced, scales_in_digits, without_last_currency
from .letter_scales import currency_and_scale, scales_in_letters
from .local_scales import cldr_scale_words, unless_disputed
from .periods import ends_in_figure
from .quantities import Kind, kinds_in
from .units import currency_codes, factors, is_currency, is_everyday_unit


class Measure(NamedTuple):
    unit: str | None = None
    scale: int | None = None

    def completed_by(self, other: "Measure") -> "Measure | None":
        """The unit of one with the scale of the other. None if both have either, or for a percentage."""
        if "%" in (self.unit, other.unit) or (self.unit and other.unit) or (self.scale and other.scale):
            return None
        return Measure(self.unit or other.unit, self.scale or other.scale)


NO_MEASURE = Measure()


class Phrase(NamedTuple):
    """A measure, with the words `before` and `after` it that are no part of it.

    It `is_unclear` if it names several scales, or one that is no whole number. `100 million yen` may be a measure, or
    may be an amount.
    """

    measure: Measure
    before: str = ""
    after: str = ""
    is_introduced: bool = False
    is_unclear: bool = False
    may_be_amount: bool = False

    @property
    def is_exact(self) -> bool:
        return not (self.before or self.after or self.is_unclear)


_POWER_OF_TEN = pattern(r"(?<![\d.,])(?<!\d )10{0,2}(?:[,. ]?000)*+(?![\d^]|[., ]\d)")
# Their languages count in ten thousands, so that translations are "in 100 million yen".
_COUNTED_IN_MYRIADS = frozenset({"JPY", "CNY", "KRW", "TWD"})
_EDGES = " ,;:：、'’"
_SIGN_OF_MEASURE = pattern(rf"[%％/]|000|\b10{{0,2}}[ s]|10[\^⁻{SUPERSCRIPT_DIGITS}]")
# Digits that name no scale, with their signs: most cells of a table.
_BARE_FIGURE = pattern(r"(?!.*000)[-−–+(\s]*+\d[-−–+()\d\s.,:]*+")
_LETTER_THEN_WORD = pattern(r"(MM|[kKmM])( ?)(.+)")
_FILLERS = "scales.introducers", "scales.fillers", "scales.unit_labels"
_LONGEST = 160


@lru_cache(maxsize=64)
def _scale_words(tag: str | None) -> Phrases[tuple[int, bool]]:
    """Each word's scale, and whether it is sure. The short words of another language are not: Spanish `miles`."""
    language = language_of(tag)
    foreign = {} if language else meanings("scales.local")
    sure = meanings("scales.words") | meanings("scales.local", language or "en")
    if language is None:
        sure = {word: scale for word, scale in sure.items() if word in meanings("scales.words")}
    unsure = {word: (int(scale), False) for word, scale in foreign.items()}
    return Phrases(unsure | cldr_scale_words(tag) | {word: (int(scale), True) for word, scale in sure.items()})


@lru_cache(maxsize=64)
def scale_words(text: str, language: str | None) -> Sequence[Found[tuple[int, bool]]]:
    """The scale words of a text, less those that belong to a figure (`5 million`) or a rate (`per million`).

    One that may be a scale or not has the scale 0.
    """
    found = [
        Found(start, end, (unless_disputed(text[start:end], scale, language), is_sure))
        for start, end, (scale, is_sure) in _scale_words(language).find(text)
        if scale
    ]
    if letters := scales_in_letters(text, language):
        taken = {each.start for each in found}
        found = sorted([*found, *(each for each in letters if each.start not in taken)])
    if not found:
        return []
    kept: list[Found[tuple[int, bool]]] = []
    dropped_at = -1
    for each in found:
        before = text[: each.start].rstrip(" -")
        lead = without_last_currency(before)
        if len(before) == dropped_at or before[-1:] == "/" or ends_in_per(before) or ends_in_figure(before):
            dropped_at = each.end
        elif lead[-1:] == "/" and Kind.MONEY not in kinds_in(lead):
            kept.append(each._replace(meaning=(0, True)))  # `Exports/£m` is an amount, and `Jobs/£m` a rate
        elif each not in letters or not ends_in_figure(lead):
            kept.append(each)
    return kept


def is_bare_figure(text: str) -> bool:
    return _BARE_FIGURE.fullmatch(text) is not None


def may_name_measure(text: str, language: str | None) -> bool:
    """A quick look, which spares most labels a closer one: a measure has a scale word or a sign, or ends the text."""
    if _SIGN_OF_MEASURE.search(text):
        return True
    last = text.rstrip(_EDGES + ".").rpartition(" ")[2]
    if (len(last) == len(text) and not (text.isascii() and text.isalpha())) or "," in last or "：" in last:
        return True
    return _may_end_measure(last, language) or bool(scale_words(text, language))


@lru_cache(maxsize=8192)
def _may_end_measure(word: str, language: str | None) -> bool:
    return len(word) < 2 or lowered(word) in _last_words() or bool(read_phrase(word, language) or factors(word))


@cache
def _last_words() -> frozenset[str]:
    """Those of the units and currencies whose names have several words, and the words that may trail any measure."""
    names = [
        *meanings("units.spellings"),
        *meanings("currencies.names"),
        *words("units.other"),
        *words("units.percent"),
    ]
    names += meanings("scales.after_currency")
    names += (word for key in _FILLERS for word in words(key))
    return frozenset(lowered(name).rpartition(" ")[2].rstrip(".") for name in names)


def _trimmed(text: str) -> str:
    """Without the words at either end that carry nothing: `all amounts in`, `of`."""
    text = text.strip(_EDGES)
    fillers = phrases(*_FILLERS).find(text) if text else []
    start, end = 0, len(text)
    for each in fillers:
        if text[start : each.start].strip(_EDGES):
            break
        start = each.end
    for each in reversed(fillers):
        if each.start < start or text[each.end : end].strip(_EDGES):
            break
        end = each.start
    return text[start:end].strip(_EDGES + "." * (start > 0 and not text[start:end].strip(_EDGES + ".")))


def lone_letter(text: str) -> Phrase | None:
    """The scale of a text that has only its letter, and words that carry nothing: `Amounts in M`."""
    bare = _trimmed(text.strip("()（）[]"))
    scale = meanings("scales.after_currency").get(bare.rstrip("."))
    return Phrase(Measure(None, int(scale))) if scale and bare[0] in "kKM" and bare != text else None


def is_lone_scale(text: str) -> bool:
    """Whether a line has only a scale's letter or short form, and words that carry nothing."""
    bare = _trimmed(text.strip("()（）[]"))
    return bool(lone_letter(text)) or (bare.endswith(".") and lowered(bare) in meanings("scales.words"))


def unit_named(text: str, language: str | None = None) -> str | None:
    """The unit that the whole of `text` names."""
    if not text or len(text) > 40:
        return None
    if text == "％" or lowered(text) in word_set("units.percent"):
        return "%"
    if (own := language_of(language)) and text in meanings("units.local", own):
        return meanings("units.local", own)[text]
    if text[-1] == "." and len(text) > 2 and is_everyday_unit(text[:-1]):
        return text[:-1]
    return text if is_everyday_unit(text) else None


def ends_in_unit(name: Sequence[str], language: str | None) -> bool:
    """Whether the last of these words is a unit, or names things counted."""
    last = name[-1].rpartition("-")[2] if name else ""
    is_counted = mentions(last, "scales.counted", "quantities.count")
    return bool(is_counted or unit_named(last, language) or unit_named(last.lower(), language))


def _letter_then_unit(text: str) -> Phrase | None:
    """`m tonnes`, `K units`, `kpcs`. Before a symbol, as in `m s-1`, the letter is a unit itself."""
    match = _LETTER_THEN_WORD.fullmatch(text)
    if not match or text in word_set("units.other"):
        return None
    letter, gap, name = match.groups()
    measure = Measure(unit_named(name), int(meanings("scales.after_currency")[letter]))
    is_counted = is_counted_in_thousands(name)
    if not gap:
        return Phrase(measure) if is_counted and not measure.unit and letter != "m" else None
    if (len(name) > 4 and name.isalpha()) if measure.unit else is_counted:
        return Phrase(measure)
    if is_counted and letter in ("k", "MM"):
        return Phrase(measure)
    # The M of `M bbl` is a thousand to an oil company.
    return Phrase(NO_MEASURE, is_unclear=True) if is_counted and letter == "M" else None


def _after_slash(text: str, language: str | None) -> Phrase | None:
    """Italian accounts are in `€/000` and `€/mln`, but an advertiser pays `$/thousand`."""
    lead, _, rest = text.partition("/")
    opening, _, money = lead.rpartition(" ")
    phrase = read_phrase(rest, language) if is_currency(money) else None
    if not phrase or not phrase.is_exact or phrase.measure.unit or (rest[:1].isdigit() and rest != "000"):
        return None
    is_sure = rest == "000" or rest in word_set("scales.after_slash")
    measure = Measure(money, phrase.measure.scale) if is_sure else NO_MEASURE
    return Phrase(measure, _trimmed(opening), is_introduced=is_introduced(opening), is_unclear=not is_sure)


def _round_amount(text: str, language: str | None) -> Phrase | None:
    """A power of ten with a currency or a scale word, and no other words: `NOK 1 000`, `Unit: 100 million yen`."""
    figure = _POWER_OF_TEN.search(text)
    if not figure or figure[0] == text:
        return None
    lead, tail = text[: figure.start()], text[figure.end() :]
    rest = read_phrase(f"{lead.rstrip()} {tail.lstrip()}", language)
    if not rest or not rest.is_exact or rest.may_be_amount or scale_words(lead, language):
        return None
    unit, scale = rest.measure.unit, 10 ** figure[0].count("0") * (rest.measure.scale or 1)
    opening = lead.rstrip().removesuffix(unit or "").rstrip()
    if scale < 1000 or not (rest.measure.scale or is_currency(unit)):
        return None
    if is_introduced(opening) or opening.rpartition(" ")[2] in ("x", "×"):
        return Phrase(Measure(unit, scale), is_introduced=True)
    is_ten_oku = scale == 10**9 and figure[0] == "10"  # `10億円`, as national accounts write a billion
    is_myriad = (scale in (10**4, 10**8) or is_ten_oku) and currency_codes(unit or "") <= _COUNTED_IN_MYRIADS
    if opening or unit is None or (lead and not lead[0].isalpha() and not (is_myriad and rest.measure.scale)):
        return None  # `$1,000`, unlike `¥100 million`
    is_usual = scale == 1000 or is_myriad
    return Phrase(Measure(unit, scale) if is_usual else NO_MEASURE, is_unclear=not is_usual, may_be_amount=True)


def _unit_beside(text: str, *, is_after: bool, language: str | None) -> tuple[str | None, str]:
    """The unit that stands next to a scale word, and the words beyond it."""
    parts = text.split()
    for count in range(min(len(parts), 3), 0, -1):
        near, far = (parts[:count], parts[count:]) if is_after else (parts[-count:], parts[:-count])
        unit = unit_named(" ".join(near).strip(_EDGES), language)
        if unit and (is_after or not far or is_currency(unit)):
            return unit, _trimmed(" ".join(far))
    return None, text


@lru_cache(maxsize=8192)
def read_phrase(text: str, language: str | None = None) -> Phrase | None:
    """The scale that a phrase mentions, or the unit that is all of it."""
    text = text.strip(_EDGES[:-2])
    if not text or len(text) > _LONGEST or is_bare_figure(text):
        return None
    if phrase := ("1" in text and _round_amount(text, language)) or ("/" in text and _after_slash(text, language)):
        return phrase
    if phrase := _letter_then_unit(text):
        return phrase
    found = scale_words(text, language)
    # `M TL` is millions of lira, though it spells a product of units too.
    named = unit_named(text, language)
    is_unit = named and not (" " in text and currency_and_scale(text, language))
    if is_unit and not (found and found[0].meaning[1] and found[0].end - found[0].start == len(text)):
        return Phrase(Measure(named))
    found = found or scales_in_digits(text)
    if found and (phrase := _scaled_phrase(text, found, language)):
        return phrase._replace(may_be_amount=True) if text == "1000" else phrase  # an account's number, or a time
    bare = _trimmed(text) if " " in text or not text.isascii() else text
    measure = Measure(unit) if bare != text and (unit := unit_named(bare, language)) else None
    if not measure and 1 < len(bare) < 9 and (lettered := currency_and_scale(bare, language)):
        if not lettered[1]:
            return Phrase(NO_MEASURE, is_unclear=True)
        measure = Measure(*lettered)
    return Phrase(measure, is_introduced=bare != text) if measure else None


def _scaled_phrase(text: str, found: Sequence[Found[tuple[int, bool]]], language: str | None) -> Phrase | None:
    lead, tail = text[: found[0].start], text[found[-1].end :]
    # "Thousand million" multiplies, but "thousands or millions" and the buttons "Thousands Millions" offer a choice.
    gaps = [text[one.end : other.start] for one, other in pairwise(found)]
    is_choice = any(_trimmed(gap) or mentions(gap, "scales.conjunctions") for gap in gaps)
    is_choice |= any(not gap.strip() and text[one.end - 1] in "sS" for one, gap in zip(found, gaps, strict=False))
    scale = prod(each.meaning[0] for each in found)
    unit, after = _unit_beside(_trimmed(tail), is_after=True, language=language)
    opening, slash, money = lead.rpartition("/")
    before = _trimmed(f"{opening} {money}" if slash and is_currency(money.strip()) else lead)
    if unit is None or is_currency(unit):
        first, before_unit = _unit_beside(before, is_after=False, language=language)
        if first and (unit is None or is_currency(first)):
            unit, before = unit or first, before_unit
    has_introducer = is_introduced(lead) or bool(unit and is_introduced(lead.rstrip().removesuffix(unit)))
    if not all(each.meaning[1] for each in found) and not (
        is_currency(unit) or (has_introducer and _trimmed(tail) != tail.strip())
    ):
        return None
    # In Chinese, Japanese and Korean, the character for a thousand is in many names and words.
    if is_unspaced(text[found[0].start]) and not has_introducer and (after or not (unit or not before)):
        return None
    if text[found[0].start].isdigit() and not before and is_counted_in_thousands(after):
        after = ""  # `1,000 households` says no more than `thousands`
    is_unclear = is_choice or not scale or lowered(before) in word_set("scales.negations")
    return Phrase(NO_MEASURE if is_unclear else Measure(unit, scale), before, after, has_introducer, is_unclear)


@lru_cache(maxsize=8192)
def read_measure(text: str, language: str | None = None) -> Measure | None:
    """The measure that the whole of `text` names."""
    phrase = read_phrase(text, language) if len(text) <= 60 else None
    return phrase.measure if phrase and phrase.is_exact else None
