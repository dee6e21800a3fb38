"""A few letters in brackets, which may be a unit, a scale or a name: `Height (m)`, `Viewers (m)`, `Wins (W)`."""

from collections.abc import Iterable
from typing import NamedTuple

from ...spec.vocabulary import is_unspaced, meanings, word_set
from ...support.patterns import pattern
from ...support.phrases import lowered, mentions
from .letter_scales import may_be_initial_and_scale
from .local_scales import unless_disputed
from .quantities import Kind, is_vague, kinds_in
from .symbols import NO_MEASURE, Measure, read_measure, unit_named
from .units import factors, is_currency, is_wordlike_currency

_INITIAL = pattern(r"\b[^\W\d_]")
_CAPITAL = pattern(r"\(([A-Z])\)")
_COUNTS = frozenset({Kind.COUNT, Kind.SHARES})
_AMOUNTS = _COUNTS | {Kind.MONEY, Kind.MAYBE_SHARES}


class Letters(NamedTuple):
    """What the letters say. The two doubts are those of a `Statement`."""

    measure: Measure = NO_MEASURE
    is_unclear: bool = False
    is_doubtful: bool = False


_MAY_BE_SCALE = Letters(is_unclear=True, is_doubtful=True)


def read_letters(letters: str, before: str, language: str | None) -> Letters | None:
    """None if they name no measure. `before` is the text that they follow."""
    kinds, named = kinds_in(before), read_measure(letters, language)
    if named and named.scale:
        return _short_scale(letters, before, named)
    if Kind.PHYSICAL in kinds:
        is_initial = letters == before[:1] and not mentions(before, "units.spelt_out")
        is_unit = not is_initial and (named or (letters in ("in", "A", "N") and factors(letters)))
        return Letters(named or Measure(letters)) if is_unit else None
    scale = int(meanings("scales.after_currency").get(letters, 0)) if letters != "b" else 0  # `b` is a footnote's mark
    name = lowered(before.strip())
    if scale and not unless_disputed(letters, scale, language):
        return Letters(is_unclear=True) if not _AMOUNTS.isdisjoint(kinds) else _MAY_BE_SCALE
    if scale and name in word_set("scales.counted"):  # `Tonnes (m)`
        return Letters(Measure(unit_named(name), scale))
    if scale and not _AMOUNTS.isdisjoint(kinds):
        # `Total (m)` may be a length, and `Costs (B)` a line to refer to.
        return Letters(Measure(None, scale), is_unclear=letters == "B" or (letters in "mT" and is_vague(name)))
    is_like_money = letters[0].isupper() and letters[1:] in ("m", "bn") and Kind.MONEY in kinds and not is_vague(name)
    if is_like_money or (may_be_initial_and_scale(letters) and not named):
        return Letters(is_unclear=True)
    if letters == "in" or (Kind.PER_SHARE in kinds and letters in word_set("currencies.small_signs")):
        return Letters(Measure(letters))
    if _are_initials(letters, before) or (is_wordlike_currency(letters) and Kind.MONEY not in kinds):
        return None
    if letters in ("K", "M", "B") and len(name) > 3:
        return _MAY_BE_SCALE
    # `（円）` is plain, but `（株）` follows a company's name as often as a number of shares.
    is_plain = is_unspaced(letters) and (is_currency(letters) or not _COUNTS.isdisjoint(kinds))
    return named and Letters(named, is_doubtful=letters.isupper() or (len(letters) == 1 and not is_plain))


def _short_scale(letters: str, before: str, named: Measure) -> Letters | None:
    """`Sales (mn)` are millions. `Force (mN)`, `Manganese (Mn)` and `Thickness (mil)` are not."""
    kinds = kinds_in(before)
    if named.unit or not before.strip() or not _AMOUNTS.isdisjoint(kinds):
        return Letters(named)
    if Kind.PHYSICAL in kinds and not letters.islower() and factors(letters):
        return Letters(Measure(letters))
    if Kind.PHYSICAL in kinds and letters in word_set("scales.also_units"):
        return Letters(is_unclear=True)
    if letters.islower() or not letters.isascii() or (len(letters) > 2 and letters.istitle()):
        return Letters(named)
    return None if letters[0] == before[:1] else _MAY_BE_SCALE


def _are_initials(letters: str, before: str) -> bool:
    return letters.isupper() and letters in "".join(_INITIAL.findall(before)).upper()


def is_one_of_lettered(text: str, others: Iterable[str]) -> bool:
    """Whether a capital in brackets only tells a text from others: `Staff (M)` beside `Staff (F)`."""
    if not _CAPITAL.search(text) or Kind.PHYSICAL in kinds_in(text):
        return False
    beside = (match for other in others if other != text for match in _CAPITAL.finditer(other))
    return any(each[1] not in "KMB" and Kind.PHYSICAL not in kinds_in(each.string) for each in beside)
