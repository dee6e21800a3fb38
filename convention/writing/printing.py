"""Values as the rich texts that read back as those values."""

from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import replace
from datetime import date
from functools import cached_property, lru_cache
from typing import Any

from ...page.text import LOWER, RAISE, printed
from ...spec.vocabulary import meanings
from ...support.locales import decimal_mark
from ...support.patterns import pattern
from ..datatypes.columns import read_columns
from ..datatypes.declarations import Declaration
from ..datatypes.raw import Context, RawColumn
from ..datatypes.registry import DATATYPES, datatype_of_values
from ..datatypes.strays import stands_for_value
from ..measures.statements import Statement, header_measure, stated_measure
from ..measures.units import is_currency
from ..model.table import NUMBER_PARTS, Annotation, Cells, Column, Note, Table, Value
from ..notes.legend import Legend
from ..notes.marks import is_letter_run, strip_marks
from .cols import is_numeric, table_statements
from .escaping import unreserved

_SURE_FRACTION = pattern(r"\.(?:\d\d?(?!\d)|\d{4})")
_THREE_DECIMALS = pattern(r"(?<!\d)[1-9]\d{0,2}\.\d{3}(?!\d)")


def value_text(value: object, mark: str = ".") -> str:
    """A value of any datatype as a cell prints it."""
    if value is None:
        return ""
    datatype = datatype_of_values(frozenset([type(value)]))
    return datatype.printed(value, mark) if datatype else str(value)


def printed_values(column: Column, cells: Cells, mark: str = ".") -> list[str]:
    """The values of a column's body or summary, each as its datatype prints it. A summary may hold words."""
    printed = DATATYPES[column.type].printed
    return ["" if v is None else v if type(v) is str else printed(v, mark) for v in cells.values]


def raised(marks: Sequence[str], *, bracketed: bool = False) -> str:
    """Marks as one superscript. In brackets, they cannot be taken for an exponent or a part of a word."""
    if not marks:
        return ""
    if bracketed:
        return RAISE + "".join(f"[{mark}]" for mark in marks) + LOWER
    run = "".join(marks)
    return RAISE + (run if len(run) == len(marks) and is_letter_run(run) else ",".join(marks)) + LOWER


def note_text(note: Note) -> str:
    text = unreserved([note.text])[0]
    return f"{raised([note.mark])} {text}" if note.mark else text


def reads_both_ways(body: list[str], rest: list[str]) -> bool:
    """Whether only the page's language could tell that the points in a table's numbers do not group thousands."""
    joined = " ".join(body)
    return not _SURE_FRACTION.search(joined) and bool(_THREE_DECIMALS.search(" ".join([joined, *rest])))


class Printer:
    """Prints one table's cells, with the decimal mark of `language`."""

    def __init__(self, table: Table, language: str | None) -> None:
        self.language = language or "en"
        self.mark = decimal_mark(self.language) or "."
        self.headings = [table.caption or "", *(text for c in table.columns if c.stub for text in c.path)]
        self._table = table
        self.legend = Legend(table.caption or "")
        for note in table.notes:
            self.legend.add(note_text(note), note.kind)

    @cached_property
    def statements(self) -> list[Statement]:
        return table_statements(self._table, self.language)

    def header(self, text: str, marks: tuple[str, ...]) -> str:
        text = unreserved([text])[0]
        is_read = not marks or strip_marks(text + raised(marks), self.legend.explanations) == (text, marks)
        return text + raised(marks, bracketed=not is_read)

    def unshown_measure(self, column: Column) -> str:
        """The column's unit and scale, if readers would find them in neither the headings nor the cells."""
        return "" if self._affixes(column) else self._unstated(column)

    def _unstated(self, column: Column) -> str:
        stated = [header_measure(column.path), *filter(None, map(stated_measure, self.headings))]
        unit = None if any(unit == column.unit for unit, _ in stated) else column.unit
        scale = None if any(scale == column.scale for _, scale in stated) else column.scale
        words = (word for word, size in meanings("scales.words", "en").items() if int(size) == scale)
        return " ".join(filter(None, [next(words, f"× {scale}") if scale else None, unit]))

    def _affixes(self, column: Column) -> tuple[str, str] | None:
        """What stands before and after each number, so that `$5 million` is not published as `5`."""
        words, unit = self._unstated(column), column.unit or ""
        is_sign = unit == "%" or (is_currency(unit) and not unit[-1].isalpha())
        if not words or (column.declared and not is_sign):
            return None
        affixes = "", words if words == "%" else f" {words}"
        if is_sign and unit != "%" and words.endswith(unit):
            affixes = unit, f" {words.removesuffix(unit)}".rstrip()
        return affixes if self._read(column, ["1".join(affixes)]) == Cells([1]) else None

    def texts(self, column: Column, cells: Cells) -> list[str]:
        """A rich text for each of a column's body or summary cells."""
        values: list[Any] = cells.values
        is_body = cells is column.body
        if is_numeric(column) and any(each.unit is not None or each.scale for each in cells.annotations.values()):
            return self._by_measure(column, cells)
        if is_body and is_numeric(column):
            texts = ["" if value is None else str(value) for value in values]
            if self.mark != "." or "E" in "".join(texts):
                texts = [value_text(value, self.mark) for value in values]
        elif column.type == "table":
            texts = [value if isinstance(value, str) else "" for value in values]
        else:
            texts = printed_values(column, cells, self.mark)
        texts = unreserved(texts)
        affixes = self._affixes(column) if is_body and is_numeric(column) else None
        if cells.annotations:
            annotated = self._annotated(column, cells, texts, affixes or ("", ""))
        if affixes:
            texts = [text and _with_affixes(text, affixes) for text in texts]
        for row in cells.annotations:
            texts[row] = annotated[row]
        return texts

    def _by_measure(self, column: Column, cells: Cells) -> list[str]:
        """The values in each measure are printed as a column in that measure would print them."""
        rows_in: dict[tuple[str | None, int | None], list[int]] = {}
        for row in range(len(cells.values)):
            rows_in.setdefault(column.measure_of(cells, row), []).append(row)
        texts = [""] * len(cells.values)
        for measure, rows in rows_in.items():
            own = ((at, cells.annotations.get(row)) for at, row in enumerate(rows))
            annotations = {at: replace(each, unit=None, scale=None) for at, each in own if each}
            part, alike = Cells([cells.values[row] for row in rows], annotations), copy(column)
            alike.unit, alike.scale = measure
            alike.declared = False
            alike.body, alike.summary = (part, Cells()) if cells is column.body else (Cells(), part)
            for row, text in zip(rows, self.texts(alike, part), strict=True):
                texts[row] = text
        return texts

    def _annotated(self, column: Column, cells: Cells, plain: list[str], affixes: tuple[str, str]) -> dict[int, str]:
        """Each annotated cell as it was printed, where that still reads the same, and otherwise built anew."""

        shown = dict(zip(cells.annotations, unreserved([a.text for a in cells.annotations.values()]), strict=True))

        def built(row: int, annotation: Annotation, *, bracketed: bool = False) -> str:
            text = plain[row] and with_parts(cells.values[row], plain[row], annotation, affixes, self.mark)
            return (annotation.qualifier or "") + text + raised(annotation.marks, bracketed=bracketed)

        forms: list[Callable[[int, Annotation], str]] = [
            lambda row, annotation: _with_raised_marks(shown[row], annotation.marks),
            lambda row, _: shown[row],
            built,
        ]
        if column.scale and any(affixes):
            forms.insert(0, built)  # the printed text lacks the scale, which the page gave elsewhere
        chosen = {
            row: shown[row]
            for row, found in cells.annotations.items()
            if found.misfit or (column.type != "string" and stands_for_value(cells.values[row], found))
        }
        waiting = {row: found for row, found in cells.annotations.items() if row not in chosen}
        for form in forms:
            texts = [form(row, annotation) for row, annotation in waiting.items()]
            read = self._read(column, texts, summary=cells is column.summary)
            for position, (row, annotation) in enumerate(list(waiting.items())):
                meant = _meaning(cells.values[row], annotation)
                if _meaning(read.values[position], read.annotations.get(position)) == meant:
                    chosen[row] = texts[position]
                    del waiting[row]
            if not waiting:
                break
        return chosen | {row: built(row, annotation, bracketed=True) for row, annotation in waiting.items()}

    def _read(self, column: Column, texts: list[str], *, summary: bool = False) -> Cells:
        """The texts as the extractor will read them in this column."""
        declaration = Declaration(column.type, column.type, column.unit or "", column.scale or 1)
        # This cell stands for the rest of the column, which has our decimal mark.
        witness = [f"0{self.mark}5"] if column.type == "float" or summary else []
        body, foot = (witness, texts) if summary else (texts + witness, [])
        context = Context(self.legend, locale=self.language)
        read = read_columns([RawColumn(column.path, body, foot, declaration=declaration)], context)[0][0]
        return read.summary if summary else Cells(read.body.values[: len(texts)], read.body.annotations)


def with_parts(value: Value, text: str, annotation: Annotation, affixes: tuple[str, str], mark: str = ".") -> str:
    """A value's text with the other numbers that its cell holds."""

    def part(name: str) -> str:
        return value_text(getattr(annotation, name), mark)

    if isinstance(value, str):
        return text
    if isinstance(value, date) and annotation.precision:
        periods = {"year": "", "month": f"-{value.month:02}", "quarter": f" Q{(value.month + 2) // 3}"}
        return f"{value.year:04}{periods[annotation.precision]}"
    if annotation.uncertainty is not None:
        text += f" ± {part('uncertainty')}"
    text = _with_affixes(text, affixes)
    if annotation.low is not None:
        return f"{text} ({part('low')} – {part('high')})"
    if annotation.numerator is not None:
        return f"{text} ({part('numerator')}/{part('denominator')})"
    if annotation.secondary is not None:
        unit = annotation.secondary_unit or ""
        return f"{text} ({part('secondary')}{' ' * unit[:1].isalpha()}{unit})"
    return text


def _with_affixes(number: str, affixes: tuple[str, str]) -> str:
    sign = "-" if number.startswith("-") else ""
    return f"{sign}{affixes[0]}{number.removeprefix(sign)}{affixes[1]}"


@lru_cache(maxsize=1024)
def _raised_forms(marks: tuple[str, ...]) -> list[tuple[str, str]]:
    """Each way of raising the marks, as printed and as rich text."""
    return [(printed(rich), rich) for rich in (raised(marks), raised(marks, bracketed=True)) if rich]


def _with_raised_marks(text: str, marks: tuple[str, ...]) -> str:
    for ending, rich in _raised_forms(marks):
        if text.endswith(ending):
            return text.removesuffix(ending) + rich
    return text


def _meaning(value: Value, annotation: Annotation | None) -> tuple[object, ...]:
    found = annotation or Annotation("")
    parts = (getattr(found, name) for name in NUMBER_PARTS) if not isinstance(value, str) else ()
    return value, found.marks, found.qualifier, found.misfit, found.precision, found.secondary_unit, *parts
