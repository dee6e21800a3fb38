"""A column's cells as texts that people can read, and that the extractor reads as the same values.

A cell keeps the text that it came with wherever that reads back. Where a text only rounds its value, the exact value
goes with it.
"""

from collections.abc import Callable, Iterator
from datetime import date, datetime, time
from decimal import Decimal
from functools import cached_property
from itertools import count
from operator import attrgetter

from ...page.text import RAISE, SEPARATOR
from ...support.patterns import pattern
from ..datatypes.raw import shape_of
from ..datatypes.strays import stands_for_value
from ..model.table import NUMBER_PARTS, Annotation, Cells, Column, Value
from .cols import is_numeric
from .display import DisplayedColumn, Shown, displayed
from .escaping import unreserved
from .numerals import numerals, with_separators
from .patterns import formatted, refusal
from .printer import Printer
from .printing import printed_values, raised, with_affixes, with_parts, with_raised_marks

_DATES = ("date", "time", "datetime")
# Shapes that read the same wherever the decimal mark is a point.
_PLAIN_NUMBER = pattern(r"(?:-?(?:9++|9{1,3}(?:,999)++)(?:\.9++)?)?")
_ISO_DATE = pattern(r"(?:9999(?:-99){0,2})?[T ]?(?:99:99(?::99(?:\.9++)?)?(?:Z|[-+]99:99)?)?")
_DAY_AND_MONTH = pattern(r"(?<!9)99?[-/.] ?99?[-/.] ?9999")
# On the line, they would keep `6/10 (60%)a` from being read as numbers.
_LETTERS_AFTER_PAIR = pattern(r"(?<=[\d)])[a-z]{1,2}$")
_NOTHING = Annotation("")
_parts = attrgetter(*NUMBER_PARTS, "secondary_unit")
# A way to print the cell in a row.
Form = Callable[[int], str]


def cell_texts(column: Column, printer: Printer, *, are_plain: bool = False) -> tuple[Shown, Shown]:
    """Those of the records, and those of the summary rows. Numbers that `are_plain` get no separators."""
    shown = displayed(column)
    shown.stub |= are_plain
    if shown.typed and not printer.shows_scales(shown):
        shown.typed = None
    texts = _ColumnTexts(shown, printer)
    summary = _CellTexts(texts, column.summary).shown() if column.summary.values else Shown([], {})
    return _CellTexts(texts, column.body).shown(), summary


class _ColumnTexts:
    """What the records and the summary rows have in common. The summary rows are numbered after the records."""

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
            texts = [
                "" if v is None or type(v) is str else formatted(v, column.pattern, printer.language, column.unit)
                for v in values
            ]
        elif is_numeric(column):
            texts, rounded = numerals(column)
            texts = [text.translate(printer.separators) for text in texts] if printer.separators else texts
        elif column.type == "table":
            texts = [value if isinstance(value, str) else "" for value in values]
        else:
            texts = printed_values(column, column.body, printer.mark) + printed_values(
                column, column.summary, printer.mark
            )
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


class _CellTexts:
    def __init__(self, whole: _ColumnTexts, cells: Cells) -> None:
        self.whole, self.cells, self.column, self.printer = whole, cells, whole.column, whole.printer
        self.is_summary = cells is not self.column.body
        self.offset = len(self.column) * self.is_summary
        self.typed, self.is_rebuilt = self.column.typed_texts(cells), bool(self.column.pattern)
        if self.typed and self.column.typed and is_numeric(self.column) and self.column.typed.mark != self.printer.mark:
            self.typed = with_separators(self.typed, self.column.typed.mark, self.printer.separators)

    def shown(self) -> Shown:
        cells = self.cells
        if not cells.values:
            return Shown([], {})
        shown, unsure = self._as_built() if self.typed is None else self._as_typed(self.typed)
        by_measure: dict[tuple[str | None, int | None], list[int]] = {}
        for row in {*unsure, *cells.annotations} if unsure else cells.annotations:
            shown.exact.pop(row, None)
            by_measure.setdefault(self.column.measure_of(cells, row), []).append(row)
        for measure, rows in by_measure.items():
            self._choose(shown, rows, *self.whole.in_measure(measure))
        return shown

    def _as_built(self) -> tuple[Shown, list[int]]:
        """The cells as if none had an annotation, and the rows that must be read back."""
        column, values = self.column, self.cells.values
        texts, rounded = self.whole.bare
        texts = texts[self.offset : self.offset + len(values)]
        if (column.unit or column.scale) and any(affixes := self.whole.in_measure((column.unit, column.scale))[1]):
            texts = [
                t if type(v) is str or not t else with_affixes(t, affixes) for v, t in zip(values, texts, strict=True)
            ]
        exact = {at: self._exact(at) for row in rounded if 0 <= (at := row - self.offset) < len(values)}
        unsure = [row for row, v in enumerate(values) if v is not None and type(v) is not str] if column.pattern else []
        return Shown(texts, exact), unsure

    def _as_typed(self, typed: list[str]) -> tuple[Shown, list[int]]:
        """Cells of one shape read alike, so one of each is read back."""
        column, cells, shown = self.column, self.cells, Shown(list(typed), {})
        if not (is_numeric(column) or column.type in _DATES):
            return shown, []
        shapes = shape_of(SEPARATOR.join(typed)).split(SEPARATOR)
        if column.type in _DATES:
            odd = {shape for shape in set(shapes) if not _ISO_DATE.fullmatch(shape)}
            for row, value in enumerate(cells.values) if odd else ():
                if shapes[row] in odd and isinstance(value, date | time):
                    shown.exact[row] = self._exact(row)
            if any(map(_DAY_AND_MONTH.search, odd)) and self._contradicted(shown):
                # The page's readers would take the day for the month.
                self.typed, self.is_rebuilt = None, True
                return self._as_built()
            return shown, []
        for row in cells.annotations:
            shapes[row] = ""
        is_usual = self.printer.mark == "." and column.typed and column.typed.mark == "."
        odd = {shape for shape in set(shapes) if shape and not (is_usual and _PLAIN_NUMBER.fullmatch(shape))}
        if not odd:
            return shown, []
        rows = [row for shape, row in dict(zip(shapes, count())).items() if shape in odd]
        read, _ = self.printer.read_back.cells(column, Shown([typed[row] for row in rows], {}), summary=self.is_summary)
        misread = {shapes[row] for row, value in zip(rows, read.values, strict=True) if value != cells.values[row]}
        return shown, [row for row, shape in enumerate(shapes) if shape in misread] if misread else []

    def _contradicted(self, shown: Shown) -> set[int]:
        return self.printer.read_back.cells(self.column, shown, summary=self.is_summary)[1]

    def _exact(self, row: int) -> str:
        """As `value` and `datetime` attributes have it."""
        value, precision = self.cells.values[row], self.cells.annotations.get(row, _NOTHING).precision
        if isinstance(value, datetime | time):
            return value.isoformat(timespec="auto" if value.second or value.microsecond else "minutes")
        if isinstance(value, date):
            return value.isoformat()[: {"year": 4, "month": 7}.get(precision or "")]
        return f"{value:f}" if isinstance(value, Decimal) else str(value)

    def _choose(self, shown: Shown, rows: list[int], column: Column, affixes: tuple[str, str]) -> None:
        """Give each row the first form that reads back as its value and annotation."""
        values, annotations = self.cells.values, self.cells.annotations
        own = self.typed or dict(
            zip(rows, unreserved([annotations.get(row, _NOTHING).text for row in rows]), strict=True)
        )

        def marked(row: int) -> str:
            found = annotations.get(row, _NOTHING)
            if type(values[row]) is str and not found.marks and _numbers(found):
                return _LETTERS_AFTER_PAIR.sub(lambda letters: raised([letters[0]]), own[row])
            return with_raised_marks(own[row], found.marks)

        def built(row: int, *, bracketed: bool = False) -> str:
            annotation, text = annotations.get(row, _NOTHING), self.whole.bare[0][self.offset + row]
            text = text and with_parts(values[row], text, annotation, affixes, self.printer.mark)
            return (annotation.qualifier or "") + text + raised(annotation.marks, bracketed=bracketed)

        waiting = []
        for row in rows:
            found = annotations.get(row, _NOTHING)
            if values[row] is None and (found.misfit or (column.type != "string" and stands_for_value(None, found))):
                shown.texts[row] = own[row] if found.misfit else marked(row)
            else:
                waiting.append(row)
        forms: list[Form] = [marked, own.__getitem__, built]
        if self.is_rebuilt:
            forms = [
                lambda row: (
                    marked(row) if values[row] is None or annotations.get(row, _NOTHING).precision else built(row)
                ),
                built,
            ]
        elif column.scale and any(affixes) and not self.typed:
            # The printed text lacks the scale, which its page gave elsewhere.
            forms.insert(0, lambda row: marked(row) if values[row] is None else built(row))
        if waiting and self.typed and self.column.typed and not self.column.typed.may_round:
            waiting = self._try_by_shape(shown, {row: marked(row) for row in waiting}, column)
        for form in forms:
            waiting = waiting and [*self._try(shown, {row: form(row) for row in waiting}, column)]
        for row in waiting:
            shown.texts[row] = built(row, bracketed=True)
        if waiting and self.column.pattern:
            for row in self._try(shown, {row: shown.texts[row] for row in waiting}, column):
                cause = f"it shows {self._exact(row)} as {built(row)!r}, which reads as another value"
                raise refusal(column, self.column.pattern, cause)

    def _try_by_shape(self, shown: Shown, texts: dict[int, str], column: Column) -> list[int]:
        """One typed text stands for all that have its shape and its marks. Returns the rows that do not read back."""
        shapes, annotations = shape_of(SEPARATOR.join(texts.values())).split(SEPARATOR), self.cells.annotations
        kinds = {row: (shape, annotations.get(row, _NOTHING).marks) for row, shape in zip(texts, shapes, strict=False)}
        examples = {kind: row for row, kind in kinds.items()}
        failed = {kinds[row] for row in self._try(shown, {row: texts[row] for row in examples.values()}, column)}
        stated = {kind for kind, row in examples.items() if row in shown.exact}
        for row, kind in kinds.items():
            shown.texts[row] = texts[row]
            if stated and kind in stated and self.cells.values[row] is not None:
                shown.exact[row] = self._exact(row)
        return [row for row, kind in kinds.items() if kind in failed] if failed else []

    def _try(self, shown: Shown, texts: dict[int, str], column: Column) -> Iterator[int]:
        """Take the texts that read back, alone or with their exact values. Yields the other rows."""
        values, read_back = self.cells.values, self.printer.read_back
        read, _ = read_back.cells(column, Shown([*texts.values()], {}), summary=self.is_summary)
        is_chosen = bool(self.typed or self.column.pattern)
        rounding = []
        for at, (row, text) in enumerate(texts.items()):
            if self._is_read(row, read, at):
                shown.texts[row] = text
                if column.type in _DATES and self._is_written_date(row, text):
                    shown.exact[row] = self._exact(row)
            elif text and (
                isinstance(values[row], date | time)
                or (
                    isinstance(values[row], int | Decimal) and (is_chosen or isinstance(read.values[at], int | Decimal))
                )
            ):
                rounding.append(row)
            else:
                yield row
        if rounding:
            stated = Shown([texts[row] for row in rounding], dict(enumerate(map(self._exact, rounding))))
            read, contradicted = read_back.cells(column, stated, summary=self.is_summary)
            for at, row in enumerate(rounding):
                if at not in contradicted and self._is_read(row, read, at):
                    shown.texts[row], shown.exact[row] = texts[row], stated.exact[at]
                else:
                    yield row

    def _is_written_date(self, row: int, text: str) -> bool:
        """HTML has no form for a quarter."""
        is_quarter = self.cells.annotations.get(row, _NOTHING).precision == "quarter"
        shape = shape_of(text.partition(RAISE)[0])
        return isinstance(self.cells.values[row], date | time) and not is_quarter and not _ISO_DATE.fullmatch(shape)

    def _is_read(self, row: int, read: Cells, at: int) -> bool:
        value, meant, found = (
            self.cells.values[row],
            self.cells.annotations.get(row, _NOTHING),
            read.annotations.get(at, _NOTHING),
        )
        if value != read.values[at] or _said(meant) != _said(found):
            return False
        if isinstance(value, str) or _parts(meant) == _parts(found):
            return True
        # Labels say what the second number of `12.3 (1.1)` is, and a typed table keeps them all.
        return bool(self.typed) and _numbers(meant) == _numbers(found)


_said = attrgetter("marks", "qualifier", "misfit", "precision")


def _numbers(annotation: Annotation) -> list[Value]:
    return sorted(number for name in NUMBER_PARTS if (number := getattr(annotation, name)) is not None)
