"""What the word after a numeral means: a unit, a scale, footnote marks or nothing."""

from typing import NamedTuple

from ...spec.vocabulary import meanings, word_set
from ..measures.local_scales import unless_disputed
from ..measures.quantities import Kind, is_vague, kinds_in
from ..measures.symbols import NO_MEASURE, Measure, read_measure, read_phrase, unit_named
from ..measures.units import factors, is_currency, is_same_currency, narrower_currency
from ..notes.marks import split_marks
from .notation import letters_of, number_cells, significance_letters
from .number_formats import Affixes
from .raw import Context, RawColumn

_COUNTED = {Kind.MONEY, Kind.COUNT, Kind.SHARES}


class Meaning(NamedTuple):
    """`measure` is None if the word is neither marks nor a measure."""

    marks: tuple[str, ...]
    measure: Measure | None


def meaning_of(affixes: Affixes, raw: RawColumn, context: Context) -> Meaning:
    if not affixes.word:
        return Meaning(affixes.marks, Measure(affixes.currency) if affixes.currency else NO_MEASURE)
    if letters := _letter_marks(affixes, raw, context):
        return Meaning(letters + affixes.marks, Measure(affixes.currency))
    return Meaning(affixes.marks, _measure(affixes, raw, context))


def _letter_marks(affixes: Affixes, raw: RawColumn, context: Context) -> tuple[str, ...]:
    word, legend = affixes.word, context.legend
    if not word.isalpha() or len(word) > 8 or (not affixes.is_glued and read_measure(word)):
        return ()
    letters = split_marks(word, legend.defined)
    if legend.defined.issuperset(letters):
        return letters
    may_show_significance = letters_of(affixes) and (raw.declaration or legend.speaks_of_letters)
    return letters if may_show_significance and not word.strip(significance_letters(context)) else ()


def _measure(affixes: Affixes, raw: RawColumn, context: Context) -> Measure | None:
    word, currency, declared = affixes.word, affixes.currency, raw.declaration
    language = context.locale or context.stated_language
    wanted = declared.unit if declared and not currency else None
    if wanted and (word == wanted or (factors(word) and not letters_of(affixes) and not is_currency(wanted))):
        return Measure(word)
    if (scale := meanings("scales.after_currency").get(word)) and (currency or _abbreviates_scale(word, raw, context)):
        return Measure(currency, int(scale)) if unless_disputed(word, int(scale), language) else None
    if not currency and _is_small_change(word, raw, context):
        return Measure(word)
    is_density = word[0] == "/" and factors(word[1:])  # 449/km²
    if (is_density or word in word_set("numbers.factors")) and not currency:
        return Measure(word)
    phrase = read_phrase(word, language)
    # `2010 constant dollars` names a unit, and is no amount of it.
    if phrase is None or not phrase.is_exact or phrase.is_introduced or (affixes.is_glued and word == "K"):
        return None
    measure = phrase.measure
    if measure.scale and not word[0].isalpha() and not is_currency(word[0]):
        return None
    if currency and measure.unit:
        is_same = is_same_currency(currency, measure.unit)
        return Measure(narrower_currency(currency, measure.unit), measure.scale) if is_same else None
    return Measure(currency or measure.unit, measure.scale)


def _is_small_change(word: str, raw: RawColumn, context: Context) -> bool:
    """`12.5p` is pence in a column of nothing but money. Elsewhere `p` may mark a provisional figure."""
    if word not in word_set("currencies.small_signs"):
        return False
    used = number_cells(raw, context).affixes
    is_named = any(Kind.MONEY in (kinds := kinds_in(header)) or Kind.PER_SHARE in kinds for header in raw.path)
    return all(each.word == word or each.currency for each in used) and (is_named or any(e.currency for e in used))


def _abbreviates_scale(word: str, raw: RawColumn, context: Context) -> bool:
    """`4.2M` is millions of viewers or dollars, and so it is beside `1.3 bn`. Elsewhere it may be a code or a unit."""
    kinds = {kind for header in raw.path if word != "m" or not is_vague(header) for kind in kinds_in(header)}
    if len(word) != 1 or Kind.PHYSICAL in kinds or word in "bT":
        return False
    others = {affixes.word for affixes in number_cells(raw, context).affixes} - {word, ""}
    if any(other[1:] == word and unit_named(other) for other in others):
        return False  # `1.5 M` beside `10 mM`
    if raw.exact or kinds & _COUNTED:
        return True
    has_scale_word = any(len(other) > 1 and (read_measure(other) or NO_MEASURE).scale for other in others)
    # Letters that are all scales, after figures with tenths: `980K` and `1.2M`. A size such as `700M` has `G` too.
    return has_scale_word or (bool(others) and {word, *others} <= {*"kKMB"} and "." in raw.body.joined)
