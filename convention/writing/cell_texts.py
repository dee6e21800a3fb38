"""A column's cells as texts that people can read, and that the extractor reads as the same values.

A cell keeps the text that it came with wherever that reads back. Where a text only rounds its value, the exact value
goes with it.
"""

from collections.abc import Callable, Iterator
from datetime import date, datetime, time
from decimal import Decimal
from functools import partial
from itertools import count
from operator import attrgetter

from ...page.rich import RAISE, SEPARATOR, printed
from ...support.patterns import pattern
from ..datatypes.raw import shape_of
from ..datatypes.strays import stands_for_value
from ..measures.symbols import NO_MEASURE
from ..model.table import NUMBER_PARTS, Annotation, Cells, Column, Value
from ..notes.marks import SYMBOLS
from .built_texts import BuiltTexts
from .cols import is_numeric
from .display import Shown, displayed
from .escaping import unreserved
from .numerals import with_separators
from .patterns import refusal
from .printer import Printer
from .printing import raised, with_affixes, with_parts, with_raised_marks
from .read_back import printed_measure

_DATES = ("date", "time", "datetime")
# Shapes that read the same wherever the decimal mark is a point.
_PLAIN_NUMBER = pattern(r"(?:-?(?:9++|9{1,3}(?:,999)++)(?:\.9++)?)?")
_ISO_DATE = pattern(r"(?:9999(?:-99){0,2})?[T ]?(?:99:99(?::99(?:\.9++)?)?(?:Z|[-+]99:99)?)?")
_DAY_AND_MONTH = pattern(r"(?<!9)99?[-/.] ?99?[-/.] ?9999")
# On the line, they would keep `6/10 (60%)a` from being read as numbers.
_LETTERS_AFTER_PAIR = pattern(r"(?<=[\d)])[a-z]{1,2}$")
_NOTHING = Annotation("")
_said = attrgetter("marks", "qualifier", "misfit", "precision")
_parts = attrgetter(*NUMBER_PARTS, "secondary_unit")
# A way to print the cell in a row.
Form = Callable[[int], str]


def cell_texts(column: Column, printer: Printer, *, are_plain: bool = False) -> tuple[Shown, Shown]:
    """Those of the records, and those of the summary rows. Numbers that `are_plain` get no separators."""
    shown = displayed(column)
    shown.stub |= are_plain
    if shown.typed and is_numeric(shown) and not printer.shows_scales(shown):
        shown.typed = None
    texts = BuiltTexts(shown, printer)
    summary = _CellTexts(texts, column.summary).shown() if column.summary.values else Shown([], {})
    return _CellTexts(texts, column.body).shown(), summary


class _CellTexts:
    def __init__(self, built: BuiltTexts, cells: Cells) -> None:
        self.built, self.cells, self.column, self.printer = built, cells, built.column, built.printer
        self.is_summary = cells is not self.column.body
        self.offset = len(self.column) * self.is_summary
        self.typed, self.is_rebuilt = self.column.typed_texts(cells), bool(self.column.pattern)
        if self.typed and self.column.typed and is_numeric(self.column) and self.column.typed.mark != self.printer.mark:
            swapped = with_separators(self.typed, self.column.typed.mark, self.printer.separators)
            self.typed = [text if self._has_number(row) else self.typed[row] for row, text in enumerate(swapped)]

    def _has_number(self, row: int) -> bool:
        value = self.cells.values[row]
        return bool(_numbers(self._annotation(row))) if value is None else isinstance(value, int | Decimal)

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
            self._choose(shown, rows, *self.built.in_measure(measure))
        return shown

    def _as_built(self) -> tuple[Shown, list[int]]:
        """The cells as if none had an annotation, and the rows that must be read back."""
        column, values = self.column, self.cells.values
        texts, rounded = self.built.bare
        texts = texts[self.offset : self.offset + len(values)]
        if (column.unit or column.scale) and any(affixes := self.built.in_measure((column.unit, column.scale))[1]):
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
        odd = {shape for shape in set(shapes) if shape and not self._is_plain(shape, ())}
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
        value, precision = self.cells.values[row], self._annotation(row).precision
        if isinstance(value, datetime | time):
            if not value.microsecond:
                return value.isoformat(timespec="seconds" if value.second else "minutes")
            return value.isoformat(timespec="microseconds" if value.microsecond % 1000 else "milliseconds")
        if isinstance(value, date):
            return value.isoformat()[: {"year": 4, "month": 7}.get(precision or "")]
        return f"{value:f}" if isinstance(value, Decimal) else str(value)

    def _annotation(self, row: int) -> Annotation:
        return self.cells.annotations.get(row, _NOTHING)

    def _own_text(self, row: int) -> str:
        return self.typed[row] if self.typed else unreserved([self._annotation(row).text])[0]

    def _marked_text(self, row: int) -> str:
        """Its own text, with its marks raised."""
        found, text = self._annotation(row), self._own_text(row)
        if not found.marks and type(self.cells.values[row]) is str and _numbers(found):
            return _LETTERS_AFTER_PAIR.sub(lambda letters: raised([letters[0]]), text)
        return with_raised_marks(text, found.marks)

    def _built_text(self, affixes: tuple[str, str], row: int, *, bracketed: bool = False) -> str:
        found, text = self._annotation(row), self.built.bare[0][self.offset + row]
        text = text and with_parts(self.cells.values[row], text, found, affixes, self.printer.mark)
        return (found.qualifier or "") + text + raised(found.marks, bracketed=bracketed)

    def _forms(self, column: Column, affixes: tuple[str, str]) -> list[Form]:
        """The ways to print a cell, the best first."""
        built = partial(self._built_text, affixes)

        def rebuilt(row: int) -> str:
            keeps_text = self.cells.values[row] is None or self._annotation(row).precision
            return self._marked_text(row) if keeps_text else built(row)

        def with_measure(row: int) -> str:
            """Its page may have given the unit or scale in a line that is not published."""
            own = printed_measure(shape_of(self._own_text(row)), self.printer.language)
            lacks_one = (unseen.unit and not own.unit) or (unseen.scale and not own.scale)
            return rebuilt(row) if lacks_one else self._marked_text(row)

        if self.is_rebuilt:
            return [rebuilt, built]
        unseen = self.printer.unseen_measure(column) if any(affixes) and not self.typed else NO_MEASURE
        return [with_measure, self._own_text, built] if any(unseen) else [self._marked_text, self._own_text, built]

    def _choose(self, shown: Shown, rows: list[int], column: Column, affixes: tuple[str, str]) -> None:
        """Give each row the first form that reads back as its value and annotation."""
        waiting = []
        for row in rows:
            found = self._annotation(row) if self.cells.values[row] is None else None
            if found and found.misfit:
                shown.texts[row] = self._own_text(row)
            elif found and column.type != "string" and stands_for_value(None, found):
                shown.texts[row] = self._marked_text(row)
            else:
                waiting.append(row)
        if waiting and self.typed and self.column.typed and not self.column.typed.may_round:
            waiting = self._try_by_shape(shown, {row: self._marked_text(row) for row in waiting}, column)
        for form in self._forms(column, affixes):
            waiting = waiting and [*self._try(shown, {row: form(row) for row in waiting}, column)]
        last = {row: self._built_text(affixes, row, bracketed=True) for row in waiting}
        for row in [*self._try(shown, last, column)] if last else ():
            if self.column.pattern:
                cause = f"it shows {self._exact(row)} as {printed(last[row])!r}, which reads as another value"
                raise refusal(column, self.column.pattern, cause)
            shown.texts[row] = last[row]

    def _try_by_shape(self, shown: Shown, texts: dict[int, str], column: Column) -> list[int]:
        """One typed text stands for all that have its shape and its marks. Returns the rows that do not read back."""
        shapes, annotations = shape_of(SEPARATOR.join(texts.values())).split(SEPARATOR), self.cells.annotations
        kinds = {row: (shape, annotations.get(row, _NOTHING).marks) for row, shape in zip(texts, shapes, strict=False)}
        examples = {kind: row for row, kind in kinds.items()}
        unsure = {row: texts[row] for kind, row in examples.items() if not self._is_plain(*kind)}
        failed = {kinds[row] for row in self._try(shown, unsure, column)} if unsure else set()
        stated = {kind for kind, row in examples.items() if row in shown.exact}
        for row, kind in kinds.items():
            shown.texts[row] = texts[row]
            if stated and kind in stated and self.cells.values[row] is not None:
                shown.exact[row] = self._exact(row)
        return [row for row, kind in kinds.items() if kind in failed] if failed else []

    def _is_plain(self, shape: str, marks: tuple[str, ...]) -> bool:
        """Whether a typed shape, with no marks or a raised symbol such as `*`, reads the same in any table."""
        bare = shape.removesuffix(raised(marks))
        if RAISE in bare or (marks and (bare == shape or "".join(marks).strip(SYMBOLS))):
            return False
        if is_numeric(self.column):
            is_usual = self.printer.mark == "." and self.column.typed and self.column.typed.mark == "."
            return bool(is_usual and _PLAIN_NUMBER.fullmatch(bare))
        return self.column.type == "string" or (self.column.type in _DATES and bool(_ISO_DATE.fullmatch(bare)))

    def _try(self, shown: Shown, texts: dict[int, str], column: Column) -> Iterator[int]:
        """Take the texts that read back, alone or with their exact values. Yields the other rows."""
        values, read_back = self.cells.values, self.printer.read_back
        read, _ = read_back.cells(column, Shown([*texts.values()], {}), summary=self.is_summary)
        rounding = []
        for at, (row, text) in enumerate(texts.items()):
            if self._is_read(row, read, at):
                shown.texts[row] = text
                if column.type in _DATES and self._is_written_date(row, text):
                    shown.exact[row] = self._exact(row)
            elif text and self._may_display(values[row], read.values[at]):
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

    def _may_display(self, value: Value, read: Value) -> bool:
        """A text that is no number may show one only if the user chose it, as with a workbook's dash for zero."""
        if isinstance(value, int | Decimal):
            return bool(self.typed or self.column.pattern) or isinstance(read, int | Decimal)
        return isinstance(value, date | time)

    def _is_written_date(self, row: int, text: str) -> bool:
        """HTML has no form for a quarter."""
        is_quarter = self._annotation(row).precision == "quarter"
        shape = shape_of(text.partition(RAISE)[0])
        return isinstance(self.cells.values[row], date | time) and not is_quarter and not _ISO_DATE.fullmatch(shape)

    def _is_read(self, row: int, read: Cells, at: int) -> bool:
        value, meant, found = self.cells.values[row], self._annotation(row), read.annotations.get(at, _NOTHING)
        if value != read.values[at] or _said(meant) != _said(found):
            return False
        if isinstance(value, str) or _parts(meant) == _parts(found):
            return True
        # Labels say what the second number of `12.3 (1.1)` is, and a typed table keeps them all.
        return bool(self.typed) and _numbers(meant) == _numbers(found)


def _numbers(annotation: Annotation) -> list[Value]:
    return sorted(number for name in NUMBER_PARTS if (number := getattr(annotation, name)) is not None)
