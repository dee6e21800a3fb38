"""Whether `1,350` is safe to read on a page that names no language."""

from functools import cached_property

from ...convention.datatypes.raw import Context
from ...support.locales import decimal_mark
from ...support.patterns import pattern

_MAYBE_THOUSANDS = pattern(r"\d[.,]\d{3}(?!\d)")
# A decimal comma, or a unit in Cyrillic.
_COMMA_EVIDENCE = pattern(r"\d,\d\d?(?![\d,])|\d ?[\u0410-\u044f]")


class DecimalMarks:
    """Such a page is read with a decimal point, which will not do if its text seems to use commas."""

    def __init__(self, page_text: str, context: Context) -> None:
        self._page_text, self._context = page_text, context

    def is_in_doubt(self, text: str) -> bool:
        return _MAYBE_THOUSANDS.search(text) is not None and self._seems_to_use_commas

    def contradicts(self, text: str, mark: str | None) -> bool:
        """Whether a table read this text with a point that the rest of the page casts doubt on."""
        return mark == "." and self.is_in_doubt(text)

    @cached_property
    def _seems_to_use_commas(self) -> bool:
        context = self._context
        if context.locale or context.stated_language:
            return False
        return _COMMA_EVIDENCE.search(self._page_text) is not None or decimal_mark(context.language or "en") == ","
