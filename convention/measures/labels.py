"""What row labels state, and columns of units. Brackets hold other things here more often than in a header."""

from collections.abc import Sequence
from itertools import filterfalse, islice

from ...spec.vocabulary import meanings, word_set
from ...support.patterns import pattern
from ...support.phrases import mentions
from .digit_scales import scales_in_digits
from .local_scales import unless_disputed
from .quantities import Kind, kinds_in
from .siblings import Siblings
from .statements import Statement, statements_in
from .symbols import Measure, read_measure, scale_words
from .units import currency_codes, is_currency

# The statements of each text that has any.
Stated = dict[str, tuple[Statement, ...]]

_MAY_STATE = pattern(r"[(\[（【,%％$€£¥×]| x ?10| [ie][nm] |^Percent")
_THOUSAND = pattern(r"(?<![\d.,])000|[x×/] ?1[,.]?000")
_MOST_CURRENCIES = 2
_SAMPLE, _LONGEST_UNIT = 60, 40


def label_statements(labels: Sequence[str], language: str | None) -> Stated:
    joined = "\n".join(labels)
    may_have_scale = ("000" in joined and _THOUSAND.search(joined)) or scale_words(joined, language)
    siblings = Siblings(labels)
    stated = _with_bare_scales(labels, siblings, language) if may_have_scale else {}
    for label in filter(_MAY_STATE.search, set(labels)) if _MAY_STATE.search(joined) else ():
        if found := statements_in(label, language):
            if found[0].is_about_scale and siblings.only_tell_apart(label):
                continue
            is_physical = Kind.PHYSICAL in kinds_in(label)
            kept = tuple(
                each
                for each in found
                if not each.is_doubtful
                or (each.may_be_amount and not each.is_whole)
                or (is_physical and each.measure.unit)
            )
            kept = tuple(_as_in_label(each, label) for each in kept if not _is_name(each))
            stated.update({label: kept} if kept else {})
    # In a list of currencies, `Euro (EUR)` names the row and not the unit of its figures.
    units = {label: each.measure.unit for label, found in stated.items() for each in found if not each.measure.scale}
    codes = {currency_codes(unit) for unit in units.values() if unit and unit.isupper() and is_currency(unit)}
    return {label: found for label, found in stated.items() if len(codes) <= _MOST_CURRENCIES or label not in units}


def _with_bare_scales(labels: Sequence[str], siblings: Siblings, language: str | None) -> Stated:
    """`Sales MEUR` and `Visitors '000` state a scale with no brackets or comma. `The Lost Million` is a name."""
    stated: Stated = {}
    for label in filterfalse(_MAY_STATE.search, set(labels)):
        scales = scale_words(label, language) or (scales_in_digits(label) if "000" in label else ())
        found = statements_in(label, language) if scales else ()
        if len(found) != 1 or found[0].is_doubtful or siblings.only_tell_apart(label):
            continue
        name, word = label[: scales[0].start].rstrip(), label[scales[0].start : scales[0].end]
        unit = found[0].measure.unit
        if is_currency(unit) or (name and unit) or name.endswith((*"-–—:/",)) or word[-1].isdigit():
            stated[label] = found
        elif word.islower():
            stated[label] = (found[0]._replace(is_unclear=found[0].topics.isdisjoint({Kind.MONEY, Kind.COUNT})),)
    return stated


def _as_in_label(statement: Statement, label: str) -> Statement:
    """`Loan (EUR 1,000)` may name the loan by its size."""
    return statement._replace(is_unclear=True) if statement.may_be_amount and label[0] not in "(（" else statement


def _is_name(statement: Statement) -> bool:
    """The label `CAD` names its row, be it a currency or a disease."""
    return statement.text.isupper() and statement.text == statement.measure.unit and not statement.is_bracketed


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
