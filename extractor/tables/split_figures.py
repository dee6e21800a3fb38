"""Figures that a page sets across two cells, to align them: `$ | (420 | )`, `− | 12`, `12 | .5`, `1.2 | ± 0.1`."""

from collections.abc import Sequence
from itertools import pairwise

from ...convention.measures.units import is_currency
from ...page.dom import Element
from ...page.rich import LOWER, RAISE
from ...support.patterns import pattern

_CLOSERS = frozenset({")", "%", ")%", "%)", ") %", "% )"})
_SIGNS = frozenset("−+<>≤≥~≈△▲▼↑↓")
_DASHES = frozenset("-–")
_STARTS_FIGURE = pattern(r"[$€£¥]?\.?\d")
_AT_DECIMAL_MARK = pattern(r"[-−+(]?\d[\d,]*+(?:\|\.|\.\|)\d++[)%*]*+")


def is_accounts_sign(first: str, second: str) -> bool:
    """Whether one of two texts is a currency, a closing bracket or a mark, which has no meaning alone."""
    return is_currency(first) or second in _CLOSERS or (second[0] == RAISE and second[-1] == LOWER)


def are_parts_of_figures(firsts: Sequence[str], seconds: Sequence[str], first_cell: Element) -> bool:
    """For two columns under one header. `first_cell` is any on the left that has a text."""
    pairs = [(first, second) for first, second in zip(firsts, seconds, strict=True) if first and second]
    if all(first[-1] == "±" or second[0] == "±" for first, second in pairs):
        return True
    if all(_AT_DECIMAL_MARK.fullmatch(f"{first}|{second}") for first, second in pairs):
        return any("right" in (first_cell.attr(name) or "").lower() for name in ("align", "style", "class"))
    signs = {*firsts} - {""}
    # Dashes alone may be a column of missing values.
    are_signs = signs <= _SIGNS | _DASHES and (not signs <= _DASHES or not all(firsts))
    return are_signs and all(_STARTS_FIGURE.match(second) for _, second in pairs) and not _are_ranks(seconds)


def _are_ranks(texts: Sequence[str]) -> bool:
    """An arrow beside a rank tells of its change, and is no sign of it."""
    are_whole = len(texts) > 1 and all(text.isdecimal() and len(text) < 6 for text in texts)
    return are_whole and all(0 <= int(after) - int(before) <= 2 for before, after in pairwise(texts))
