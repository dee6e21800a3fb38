"""Whether `1,350` is safe to read on a page that names no language."""

from functools import cached_property

from ...convention.datatypes.raw import Context
from ...convention.datatypes.recognition import has_price
from ...support.locales import decimal_mark
from ...support.patterns import pattern

_MAYBE_THOUSANDS = pattern(r"\d[.,]\d{3}(?!\d)")
THREE_DECIMALS = pattern(r"(?<![\d.,])[1-9]\d{0,2}\.\d{3}(?![\d.,])")
_SURE_MARK = pattern(r"\d[.,]\d\d?(?![\d.,])")
# A decimal comma, or a unit in Cyrillic.
_COMMA_EVIDENCE = pattern(r"\d,\d\d?(?![\d,])|\d ?[\u0410-\u044f]")


class DecimalMarks:
    """Such a page is read with a decimal point, which will not do if its text seems to use commas."""

    def __init__(self, page_text: str, context: Context) -> None:
        self._page_text, self._context = page_text, context

    def is_in_doubt(self, text: str) -> bool:
        if self._context.locale or self._context.stated_language or not _MAYBE_THOUSANDS.search(text):
            return False
        # Few prices have three decimals.
        return self._seems_to_use_commas or (has_price(text) and THREE_DECIMALS.search(text) is not None)

    def are_unsettled(self, texts: list[str]) -> bool:
        """Whether one of a page's values is in doubt, and no other shows the decimal mark."""
        return any(map(self.is_in_doubt, texts)) and not any(map(_SURE_MARK.search, texts))

    def contradicts(self, text: str, mark: str | None) -> bool:
        """Whether a table read this text with a point that the rest of the page casts doubt on."""
        return mark == "." and self.is_in_doubt(text)

    @cached_property
    def _seems_to_use_commas(self) -> bool:
        return (
            _COMMA_EVIDENCE.search(self._page_text) is not None or decimal_mark(self._context.language or "en") == ","
        )
