"""A column of words that gives the unit or the scale of each row."""

from collections.abc import Sequence
from itertools import islice

from ...spec.vocabulary import meanings, word_set
from ...support.phrases import mentions
from .labels import Stated
from .local_scales import unless_disputed
from .model import Statement
from .statements import statements_in
from .symbols import Measure, read_measure

_SAMPLE, _LONGEST_UNIT = 60, 40


def is_unit_header(header: str) -> bool:
    return len(header) < 20 and mentions(header, "scales.unit_labels")


def without_dittos(texts: Sequence[str]) -> Sequence[str]:
    """Each `do.` or `〃` as the text above it."""
    dittos = word_set("units.ditto")
    if dittos.isdisjoint(texts[:_SAMPLE]):
        return texts
    filled = [*texts]
    for row in range(1, len(filled)):
        if filled[row] in dittos:
            filled[row] = filled[row - 1]
    return filled


def unit_column(header: str, texts: Sequence[str], language: str | None) -> Stated:
    """Nothing, unless this column of words gives the units of its rows."""
    distinct = {*texts[:_SAMPLE]} - {""}
    if not distinct or max(map(len, distinct)) > _LONGEST_UNIT:
        return {}
    is_named = is_unit_header(header)
    if scales := _scale_column(header, texts, distinct, language):
        return scales
    # A column of units shows one soon.
    if not any(statements_in(text, language) for text in islice(filter(None, texts), _SAMPLE if is_named else 4)):
        return {}
    units = sum(
        any(_is_only_measure(text, each, is_named) for each in statements_in(text, language)) for text in distinct
    )
    if 2 * units + is_named <= len(distinct):
        return {}
    stated = {}
    for text in {*texts} - {""}:
        found = tuple(each._replace(is_doubtful=False) for each in statements_in(text, language))
        if found or any(map(str.isalpha, text)):
            # A unit that we do not know still keeps the table's own measure off its row.
            stated[text] = found or (Statement(text, Measure(text.strip("()（）[] "))),)
    return stated


def _scale_column(header: str, texts: Sequence[str], sample: set[str], language: str | None) -> Stated:
    """A column with only scales, some of them short. Beside `bn`, an `m` is a million; `K` and `M` alone may be."""
    letters = meanings("scales.after_currency")
    if not all(text in letters or _word_scale(text, language) for text in sample):
        return {}
    worded = {text for text in sample if _word_scale(text, language)}
    if sample.isdisjoint(letters) and all(len(text) > 3 for text in worded):
        return {}
    words = [*filter(str.islower, worded - word_set("scales.also_units"))]
    if header and not is_unit_header(header) and all(len(word) < 4 for word in words):
        return {}  # `bn` and `mn` are languages too
    is_sure = bool(words)
    if not is_sure and len({letters[text] for text in sample if text in letters and text.isupper()}) < 2:
        return {}
    stated: Stated = {}
    for text in {*texts} - {""}:
        scale = _word_scale(text, language) or unless_disputed(text, int(letters.get(text, 0)), language)
        is_clear = is_sure and bool(scale)
        stated[text] = (Statement(text, Measure(None, scale if is_clear else None), is_unclear=not is_clear),)
    return stated


def _word_scale(text: str, language: str | None) -> int | None:
    measure = read_measure(text, language)
    return measure.scale if measure and not measure.unit else None


def _is_only_measure(text: str, statement: Statement, is_named: bool) -> bool:
    if statement.is_whole:
        return is_named or not (statement.is_doubtful or text.isupper())
    return statement.is_bracketed and text[0] in "(（["
