"""What row labels state. Brackets hold other things here more often than in a header."""

from collections.abc import Sequence
from itertools import filterfalse

from ...support.patterns import pattern
from .digit_scales import scales_in_digits
from .model import Statement
from .quantities import Kind, kinds_in
from .siblings import Siblings
from .statements import statements_in
from .symbols import scale_words
from .units import currency_codes, is_currency

# The statements of each text that has any.
Stated = dict[str, tuple[Statement, ...]]

_MAY_STATE = pattern(r"[(\[（【,%％$€£¥×]| x ?10| [ie][nm] |^Percent")
_THOUSAND = pattern(r"(?<![\d.,])000|[x×/] ?1[,.]?000")
_MOST_CURRENCIES = 2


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
