"""A column's cells, grouped by how they are written, so that each way is parsed once."""

from collections.abc import Container
from functools import lru_cache
from itertools import compress, count

from ...page.rich import LOWER, RAISE
from ...support.patterns import pattern
from ..notes.legend import Legend
from .number_formats import LONGEST, Affixes, NumberFormat, is_numeral, missing_marks, number_format
from .raw import Texts, shape_of

# Starts a key that has real digits, to keep it apart from a shape that happens to be all nines.
_REAL = "\0"
# Where a digit's own value matters: in a superscript or a mark, a power of ten, an exponent or a unit.
_SIGNIFICANT = (
    rf"(?:(?<![9.,])99)?{RAISE}[^{LOWER}]*+|\[9{{1,3}}\]|※ ?9+"
    r"|[×x·*⋅] ?99(?:\^[-−+]?9+|[-−–]99?)?|(?<=9)[eE][-−+]?9+|(?<=[^\W\d_])\^?-?9(?![9.,])"
)
_SIGNIFICANT_DIGITS = pattern(_SIGNIFICANT)
_WITH_NUMBERED_NOTES = pattern(rf"{_SIGNIFICANT}|(?<=.)[(（]99?[)）]")


class NumberCells:
    """`by_key[keys[row]]` is a cell's format, or None for what is no number.

    A cell's key is its shape, with real digits wherever they matter. `numbers` has the formats that hold a value.
    """

    def __init__(self, texts: Texts, legend: Legend) -> None:
        self.texts, self.keys, self.joined = texts.western, texts.shapes, texts.joined
        distinct = set(self.keys)
        affixed = {shape for shape in distinct if shape and not _is_bare(shape)}
        real = {shape: spans for shape in affixed if (spans := _real_spans(shape, legend.has_numbered_marks))}
        for shape in distinct.intersection(map(shape_of, legend.numeric_missing_signs)):
            real[shape] = ((0, len(shape)),)
        # The rows of the cells that may be more than a bare numeral, and are not empty.
        self.affixed_rows = self.rows(affixed | real.keys())
        if real:
            self._restore_digits(real)
            distinct = set(self.keys)
        self.by_key = {key: _format(key, legend.defined, legend.missing_signs) for key in distinct}
        self.numbers = {key: form for key, form in self.by_key.items() if form and (form.is_number or form.parts)}
        self.affixes = {form.affixes for form in self.numbers.values()}

    def _restore_digits(self, real: dict[str, tuple[tuple[int, int], ...]]) -> None:
        self.keys = keys = self.keys.copy()
        for row in self.affixed_rows:
            if spans := real.get(key := keys[row]):
                text = self.texts[row]
                for start, end in spans:
                    key = key[:start] + text[start:end] + key[end:]
                keys[row] = _REAL + key

    def rows(self, keys: Container[str]) -> list[int]:
        return list(compress(count(), map(keys.__contains__, self.keys))) if keys else []


_is_bare = lru_cache(maxsize=8192)(is_numeral)


@lru_cache(maxsize=8192)
def _real_spans(shape: str, has_numbered_marks: bool) -> tuple[tuple[int, int], ...]:
    significant = _WITH_NUMBERED_NOTES if has_numbered_marks else _SIGNIFICANT_DIGITS
    found = significant.finditer(shape) if "9" in shape and len(shape) <= LONGEST else ()
    return tuple(match.span() for match in found if "9" in match[0])


@lru_cache(maxsize=8192)
def _format(key: str, defined: frozenset[str], missing: frozenset[str]) -> NumberFormat | None:
    text = key.removeprefix(_REAL)
    if text in missing and (text != key or "9" not in text):
        return NumberFormat()
    if form := number_format(text, defined):
        return form
    marks = missing_marks(text, defined, missing) if text != key or text not in missing else None
    return None if marks is None else NumberFormat(affixes=Affixes(marks=marks))
