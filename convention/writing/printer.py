"""What the cells of one table share: its language, its notes, and the measures that its headings state."""

from functools import cached_property
from itertools import chain

from ...spec.vocabulary import meanings
from ...support.locales import decimal_mark
from ..measures.model import Statement
from ..measures.statements import header_measure, stated_measure, statements_in
from ..measures.symbols import NO_MEASURE, Measure
from ..measures.units import is_currency, is_same_currency
from ..model.table import Cells, Column, Table
from ..notes.legend import Legend
from ..notes.marks import strip_marks
from .cols import is_numeric, table_statements
from .display import DisplayedColumn, Shown, displayed
from .escaping import unreserved
from .numerals import separators
from .patterns import formatter
from .printing import note_text, raised
from .read_back import ReadBack, printed_measure

_SAMPLE = 200


class Printer:
    """With no `language`, numbers have the decimal mark that they were typed with."""

    def __init__(self, table: Table, language: str | None) -> None:
        typed = (c.typed.mark for c in table.columns if isinstance(c, DisplayedColumn) and c.typed and c.decimal_mark)
        self.mark = (decimal_mark(language) if language else next(typed, None)) or "."
        self.language, self.stated_language = language or "en", language
        self.separators = separators(language, self.mark)
        self.headings = [table.caption or "", *(text for c in table.columns if c.stub for text in c.path)]
        self._table = table
        self.legend = Legend(table.caption or "")
        for note in table.notes:
            self.legend.add(note_text(note), note.kind)
        self.read_back = ReadBack(self.legend, language or ("de" if self.mark == "," else "en"), self.mark)

    @cached_property
    def statements(self) -> list[Statement]:
        return table_statements(self._table, self.stated_language)

    def header(self, text: str, marks: tuple[str, ...]) -> str:
        text = unreserved([text])[0]
        is_read = not marks or strip_marks(text + raised(marks), self.legend.explanations) == (text, marks)
        return text + raised(marks, bracketed=not is_read)

    def unshown_measure(self, column: Column) -> str:
        """The column's unit and scale, if readers would find them in neither the headings nor the cells."""
        if not (column.unit or column.scale):
            return ""
        column = displayed(column)
        if column.typed_texts(column.body) is None or not self.shows_scales(column):
            return "" if self.affixes(column) else self._unstated(column)
        return self._unstated(column) if column.declared or self.unseen_measure(column).unit else ""

    def unseen_measure(self, column: Column) -> Measure:
        """Those of the column's unit and scale that none of the table's headers, labels and notes states."""
        in_headers = (each for header in column.path for each in statements_in(header, self.stated_language))
        stated = [each.measure for each in chain(in_headers, self.statements)]
        has_unit = any(unit == column.unit or is_same_currency(unit, column.unit) for unit, _ in stated)
        has_scale = any(scale == column.scale for _, scale in stated)
        return Measure(None if has_unit else column.unit, None if has_scale else column.scale)

    def shows_scales(self, column: DisplayedColumn) -> bool:
        """Whether a reader of its typed texts would see each scale. The line that stated one may not be published."""
        samples = {column.scale: ""} if column.scale and not self._printed(column).scale else {}
        for cells in (column.body, column.summary):
            texts = column.typed_texts(cells)
            samples |= {each.scale: texts[row] for row, each in cells.annotations.items() if each.scale and texts}
        return all(
            scale == 1
            or (text and printed_measure(text, self.language).scale == scale)
            or not self.unseen_measure(Column(column.path, scale=scale)).scale
            for scale, text in samples.items()
        )

    def _unstated(self, column: DisplayedColumn) -> str:
        if not (column.unit or column.scale):
            return ""
        printed = self._printed(column)
        stated = [header_measure(column.path), *filter(None, map(stated_measure, self.headings)), printed]
        # A word such as `hours` is a unit only under another header.
        stated += (each.measure for header in column.path[1:] for each in statements_in(header, self.stated_language))
        is_said = is_same_currency(printed.unit, column.unit)
        unit = None if is_said or any(unit == column.unit for unit, _ in stated) else column.unit
        scale = None if any(scale == column.scale for _, scale in stated) else column.scale
        words = (word for word, size in meanings("scales.words", "en").items() if int(size) == scale)
        return " ".join(filter(None, [next(words, f"× {scale}") if scale else None, unit]))

    def _printed(self, column: DisplayedColumn) -> Measure:
        """What its pattern, or the texts that it was typed in, print beside the numbers."""
        if column.pattern:
            return printed_measure(formatter(column.pattern, self.language, column.unit)(1), self.language)
        sample = max(column.typed.body[:_SAMPLE], key=len, default="") if column.typed else ""
        return printed_measure(sample, self.language) if sample else NO_MEASURE

    def affixes(self, column: DisplayedColumn) -> tuple[str, str] | None:
        """What stands before and after each number, so that `$5 million` is not published as `5`."""
        if not is_numeric(column):
            return None
        words, unit = self._unstated(column), column.unit or ""
        is_sign = unit == "%" or (is_currency(unit) and not unit[-1].isalpha())
        if not words or (column.declared and not is_sign):
            return None
        affixes = "", words if words == "%" else f" {words}"
        if is_sign and unit != "%" and words.endswith(unit):
            affixes = unit, f" {words.removesuffix(unit)}".rstrip()
        return affixes if self.read_back.cells(column, Shown(["1".join(affixes)], {}))[0] == Cells([1]) else None
