"""Choosing between what a page states for machines and what it prints."""

from decimal import Decimal

from ...convention.datatypes.recognition import NUMERAL
from ...convention.model.diagnostics import quoted
from ...support.patterns import pattern
from ..words import words_of
from .choice import Candidate, Choice

_NUMERAL = pattern(NUMERAL)


def reconciled(by_syntax: list[list[Candidate]], shown: Choice, *, is_title: bool) -> Choice:
    """The stated value comes first. Where there are several, the printed one, `shown`, tells which."""
    other = shown.chosen if shown.chosen and shown.chosen.extracted.value is not None else None
    groups = [kept for group in by_syntax if (kept := [each for each in group if _has_value(each, other)])]
    if not groups:
        misfit = next((each for group in by_syntax for each in group if each.extracted.fault), None)
        if misfit is None or shown.disputed or (shown.chosen and not misfit.extracted.measure):
            return shown
        # If the stated price is in another currency, a `$` with no label is hardly the one that is wanted.
        kept_value = None if shown.chosen and shown.chosen.is_unlabelled else shown.chosen
        return Choice(kept_value, misfit, f"in {misfit.source} {misfit.extracted.fault}")
    stated = [each for group in groups for each in group]
    if other and (same := next((each for each in stated if _agree(each, other)), None)):
        chosen = _better_of(same, other)
        return Choice(chosen) if same in groups[0] or groups[0][0].is_coded else _differing(chosen, groups[0][0])
    single = next((group[0] for group in groups if all(_are_same(each, group[0]) for each in group)), None)
    if other and (_outranks(other, single, is_title) if single else not other.is_unlabelled):
        is_comparable = single is None or not (single.is_coded or single.is_about_page)
        return _differing(other, stated[0]) if is_comparable and not shown.disputed else shown
    if single is None:
        return Choice(None, stated[0], f"is one of several values in {stated[0].source}, so none is taken")
    if other and is_title and other.is_unlabelled:
        other = None  # a heading often words a name otherwise
    differing = other or next((group[0] for group in groups if not any(_agree(each, single) for each in group)), None)
    return _differing(single, differing) if differing and not differing.is_coded else Choice(single)


def _has_value(stated: Candidate, shown: Candidate | None) -> bool:
    value = stated.extracted.value
    # A price of 0 is how some shops state that they have none.
    is_free = value == 0 and stated.extracted.is_money
    return value is not None and (not is_free or (shown is not None and shown.extracted.value == 0))


def _are_same(one: Candidate, other: Candidate) -> bool:
    return one.extracted.value == other.extracted.value and one.extracted.agrees_with(other.extracted)


def _agree(stated: Candidate, other: Candidate) -> bool:
    one, another = stated.extracted.value, other.extracted.value
    if not (isinstance(one, str) and isinstance(another, str)):
        return stated.extracted.agrees_with(other.extracted)
    if stated.extracted.is_money:
        return _digits(one) in map(_digits, _NUMERAL.findall(another))
    # Spaces and punctuation aside, one has the words of the other: `K-100` and `K100 (boxed)`, but not `K1000`.
    shorter, longer = sorted((words_of(one), words_of(another)), key=lambda words: len("".join(words)))
    return "".join(shorter) == "".join(longer) or f" {' '.join(shorter)} " in f" {' '.join(longer)} "


def _digits(number: str) -> str:
    """A price that is kept as text has no known decimal mark, so `1299` is compared with `1,299.00` by its digits."""
    return "".join(filter(str.isdigit, number)).rstrip("0")


def _better_of(stated: Candidate, shown: Candidate) -> Candidate:
    """Of two that agree, the printed one has marks and a wording for readers, and the stated one is cut more surely."""
    one, another = stated.extracted.value, shown.extracted.value
    if isinstance(one, str) and isinstance(another, str):
        is_same_text = "".join(words_of(one)) == "".join(words_of(another))
        return shown if is_same_text or stated.is_coded or stated.extracted.is_money else stated
    return stated if stated.extracted.is_money or shown.extracted.warning else shown


def _outranks(shown: Candidate, stated: Candidate, is_title: bool) -> bool:
    """Whether the printed value is the surer of two that differ.

    A stated number is surer, since a page prints many. A stated text is often the site's internal code or name.
    """
    one, another = stated.extracted.value, shown.extracted.value
    if stated.extracted.is_money and isinstance(another, Decimal) and one == 100 * another:
        return True  # stated in cents, as the shop stores it
    is_text = isinstance(one, str)
    return stated.is_preview or (not shown.is_unlabelled and (stated.is_about_page or (is_text and not is_title)))


def _differing(chosen: Candidate, other: Candidate) -> Choice:
    taken = f"{quoted(chosen.text)}, which is taken from {chosen.source}"
    return Choice(chosen, other, f"(from {other.source}) differs from {taken}")
