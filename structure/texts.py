"""Questions about cells' texts that several judgements ask."""

from collections.abc import Callable, Collection

from ..convention.datatypes.number_formats import missing_marks
from ..convention.datatypes.recognition import MINUS_SIGNS, is_amount, starts_with_number
from ..convention.measures.symbols import read_measure
from ..convention.notes.legend import MISSING_SIGNS


def is_words(text: str) -> bool:
    return text not in MISSING_SIGNS and not is_amount(text) and any(map(str.isalnum, text))


def is_nil_amount(text: str) -> bool:
    """Whether a text is a dash with a unit, as accounts print nothing: `$—`, `—%`."""
    has_dash = len(text) < 12 and text not in MISSING_SIGNS and any(dash in text for dash in MINUS_SIGNS + "—―")
    return has_dash and missing_marks(text, frozenset(), MISSING_SIGNS) is not None


def mostly(test: Callable[[str], bool], texts: Collection[str]) -> bool:
    return 2 * sum(map(test, texts)) > len(texts)


def bare_unit(text: str) -> str | None:
    """The unit or scale that is all of a text, less its brackets."""
    unit = text.strip("()[]（）")
    return unit if unit and not starts_with_number(unit) and read_measure(unit) else None


def mostly_units(texts: Collection[str]) -> bool:
    """Whether no text is a number, and at least half are units."""
    written = [text for text in texts if text not in MISSING_SIGNS]
    return not any(map(starts_with_number, written)) and 0 < len(written) <= 2 * sum(map(bool, map(bare_unit, written)))
