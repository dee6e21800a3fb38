"""The digits and separators of numbers that come with no display of their own."""

from collections.abc import Sequence
from decimal import Decimal
from itertools import islice, pairwise
from typing import Any

from ...page.rich import SEPARATOR
from ...support.locales import locale_of
from ...support.patterns import pattern
from ...support.phrases import mentions
from ..datatypes.raw import shape_of
from ..datatypes.registry import DATATYPES
from .display import DisplayedColumn
from .printing import plain_texts

# More digits than anyone measures or types: they come from arithmetic.
_COMPUTED = pattern(r"(?<![\d.])(?:[1-9]\d*+\.\d{8}|0\.(?=\d{8})0*+\d{7}|\d\.\d{6,}+[eE])")
_IN_NUMBER = pattern(r"(?<![^\W\d])[.,](?=\d)")
_GROUPED = pattern(r"(?<![\d.,])[1-9]\d{0,2},\d{3}(?!\d)")
_SAMPLE = 50
_MOST_PADDED = 4
_MOST_DECIMALS = 6
_SIGNIFICANT = 3
# A float's last digits hold the error of its arithmetic.
_SURE_DIGITS = 12
_LARGEST_WRITTEN_OUT = 15
_LARGEST_EXPONENT = 99


def is_computed(numerals: str) -> bool:
    return bool(_COMPUTED.search(numerals))


def separators(language: str | None, mark: str) -> dict[int, str]:
    """What takes the place of Python's comma and point."""
    if mark == ".":
        return {}
    locale = locale_of(language) if language else None
    return {ord("."): mark, ord(","): locale.number_symbols["latn"]["group"] if locale else "."}


def with_separators(texts: list[str], mark: str, wanted: dict[int, str]) -> list[str]:
    """Texts whose decimal mark is `mark`, with the `wanted` separators."""
    group = "," if mark == "." else "."
    swaps = {mark: ".".translate(wanted), group: ",".translate(wanted)}
    return _IN_NUMBER.sub(lambda found: swaps[found[0]], SEPARATOR.join(texts)).split(SEPARATOR)[: len(texts)]


def numerals(column: DisplayedColumn) -> tuple[list[str], list[int]]:
    """The numbers of the records and then of the summary rows, as Python writes them, and the rows that are rounded.

    Large quantities get separators. Floats get the same number of decimals.
    """
    values: list[Any] = column.body.values + column.summary.values
    texts = plain_texts(column.body.values)
    texts += [str(value) if isinstance(value, int | Decimal) else "" for value in column.summary.values]
    joined = SEPARATOR + SEPARATOR.join(texts)
    shapes = shape_of(joined)
    is_large = f"{SEPARATOR}99999" in shapes or "-99999" in shapes
    # The cells that kept their printed texts may show that the page used separators.
    was_grouped = any(_GROUPED.search(each.text) for each in islice(column.body.annotations.values(), _SAMPLE))
    comma = "," if (was_grouped and not column.stub) or (is_large and _is_quantity(column, texts)) else ""
    if column.holds_floats and ("E" in shapes or ".99999999" in shapes) and is_computed(joined):
        return _rounded(values, texts, comma)
    if "E" in shapes:
        printed = DATATYPES["float"].printed
        return [printed(value) if "E" in text else text for value, text in zip(values, texts, strict=True)], []
    form = comma
    if column.holds_floats and "." + "9" * (_MOST_PADDED + 1) not in shapes:
        decimals = next((count for count in range(_MOST_PADDED, 1, -1) if "." + "9" * count in shapes), 0)
        decimals = decimals or int(joined.count(".0") < joined.count("."))
        if not comma:
            return _padded(texts, decimals), []
        form += f".{decimals}f"
    return [text and format(value, form) for value, text in zip(values, texts, strict=True)] if form else texts, []


def _is_quantity(column: DisplayedColumn, texts: list[str]) -> bool:
    """Whole numbers with no unit may be codes, which are named so or are all of one length."""
    if column.stub:
        return False
    if column.type == "float" or column.unit or column.scale or column.has_own_measures:
        return True
    is_named = mentions(column.path[-1] if column.path else "", "codes.headers", "codes.names")
    return not is_named and any(len(one) != len(other) for one, other in pairwise(filter(None, texts)))


def _padded(texts: list[str], decimals: int) -> list[str]:
    if not decimals:
        return [text.removesuffix(".0") for text in texts]
    point, form = slice(-decimals - 1, -decimals), f".{decimals}f"
    return [text if text[point] == "." or not text else format(Decimal(text), form) for text in texts]


def _rounded(values: list[Any], texts: list[str], comma: str) -> tuple[list[str], list[int]]:
    numbers = {row: Decimal(values[row]) for row, text in enumerate(texts) if text}
    decimals, rounded = _decimals([*numbers.values()]), []
    for row, number in numbers.items():
        power = number.adjusted() if number else 0
        if abs(power) <= _LARGEST_EXPONENT:
            is_lost = number and not -decimals <= power < _LARGEST_WRITTEN_OUT
            texts[row] = format(number, f".{_SIGNIFICANT - 1}E" if is_lost else f"{comma}.{decimals}f")
            if Decimal(texts[row].replace(",", "")) != number:
                rounded.append(row)
    return texts, rounded


def _decimals(numbers: Sequence[Decimal]) -> int:
    """Those that are left without the errors of arithmetic, or else enough for all but the smallest numbers."""
    needed = 0
    for number in numbers:
        needed = max(needed, -int(Decimal(f"{number:.{_SURE_DIGITS}g}").normalize().as_tuple().exponent))
        if needed > _MOST_PADDED:
            powers = sorted(each.adjusted() for each in numbers if each)
            written = [power for power in powers if power >= -_MOST_DECIMALS] or [0]
            return min(max(_SIGNIFICANT - 1 - written[len(written) // 4], 2), _MOST_DECIMALS)
    return needed
