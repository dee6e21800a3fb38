"""A column's texts made from its values alone."""

from functools import cached_property

from ..model.table import Column
from .cols import is_numeric
from .display import DisplayedColumn, displayed
from .escaping import unreserved
from .numerals import numerals
from .patterns import formatter
from .printer import Printer
from .printing import printed_values


class BuiltTexts:
    """The summary rows are numbered after the records."""

    def __init__(self, column: DisplayedColumn, printer: Printer) -> None:
        self.column, self.printer = column, printer
        self._measured: dict[object, tuple[Column, tuple[str, str]]] = {}

    @cached_property
    def bare(self) -> tuple[list[str], list[int]]:
        """Each value alone, and the rows whose floats are rounded."""
        column, printer = self.column, self.printer
        values = column.body.values + column.summary.values
        rounded: list[int] = []
        if column.pattern:
            shown = formatter(column.pattern, printer.language, column.unit)
            texts = ["" if value is None or type(value) is str else shown(value) for value in values]
        elif is_numeric(column):
            texts, rounded = numerals(column)
            texts = [text.translate(printer.separators) for text in texts] if printer.separators else texts
        elif column.type == "table":
            texts = [value if isinstance(value, str) else "" for value in values]
        else:
            texts = printed_values(column, column.body, printer.mark)
            texts += printed_values(column, column.summary, printer.mark)
        for row, value in enumerate(column.summary.values, len(column)):
            if type(value) is str:
                texts[row] = value
        is_text = column.type in ("string", "table") or column.summary.values
        return unreserved(texts) if is_text or column.pattern else texts, rounded

    def in_measure(self, measure: tuple[str | None, int | None]) -> tuple[Column, tuple[str, str]]:
        """The column as it would be in this measure, and the affixes of its numbers."""
        if measure not in self._measured:
            alike = displayed(self.column)
            alike.declared = alike.declared and measure == (alike.unit, alike.scale)
            (alike.unit, alike.scale), alike.typed = measure, None
            self._measured[measure] = alike, self.printer.affixes(alike) or ("", "")
        return self._measured[measure]
