"""A statement that names its columns, as `revenue in millions` does, says nothing of the others."""

from collections.abc import Sequence

from ...spec.vocabulary import word_set
from ...support.patterns import pattern
from .figures import NumberColumn
from .model import stems
from .units import is_currency

_ACRONYM = pattern(r"\b[A-Z]{3}\b")


def _words(text: str) -> frozenset[str]:
    return stems(text).union(each.lower() for each in _ACRONYM.findall(text) if not is_currency(each))


def passed_over(columns: Sequence[NumberColumn], subject: str) -> set[NumberColumn]:
    """None, unless the subject is only some columns' headers. A column of money or of a period never is."""
    wanted = _words(subject) - word_set("scales.general_words")
    headers = {column: _words(column.path[-1]) for column in columns if column.path} if wanted else {}
    named = [own for own in headers.values() if own and own <= wanted]
    if not named or frozenset().union(*named) != wanted:
        return set()
    others = (column for column, own in headers.items() if own and own.isdisjoint(wanted) and not column.currency)
    return {column for column in others if not any(map(str.isdigit, column.path[-1]))}


def passed_over_by_unit(columns: Sequence[NumberColumn], subject: str) -> set[NumberColumn]:
    """In `Players by height (cm)` the unit is for the column that the last word names, and for none left unnamed."""
    named = _words(subject)
    others = passed_over(columns, subject.rpartition(" ")[2])
    return {column for column in others if named.isdisjoint(_words(column.path[-1]))}
