"""Values, marks and notes as rich texts."""

from collections.abc import Sequence
from datetime import date
from functools import lru_cache
from typing import Any

from ...page.rich import LOWER, RAISE, printed
from ..datatypes.registry import DATATYPES, datatype_of_values
from ..model.table import Annotation, Cells, Column, Note, Value
from ..notes.marks import is_letter_run
from .escaping import unreserved


def value_text(value: object, mark: str = ".") -> str:
    """A value of any datatype as a cell prints it."""
    if value is None:
        return ""
    datatype = datatype_of_values(frozenset([type(value)]))
    return datatype.printed(value, mark) if datatype else str(value)


def plain_texts(values: list[Any]) -> list[str]:
    """Numbers or dates as Python prints them, and nothing for a null."""
    texts = [*map(str, values)]
    return ["" if text == "None" else text for text in texts] if "None" in texts else texts


def printed_values(column: Column, cells: Cells, mark: str = ".") -> list[str]:
    """The values of a column's body or summary, each as its datatype prints it. A summary may hold words."""
    printed = DATATYPES[column.type].printed
    if column.type == "string":
        return [value if type(value) is str else value_text(value) for value in cells.values]
    if column.type == "date" and cells is column.body:
        return plain_texts(cells.values)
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
    text = with_affixes(text, affixes)
    if annotation.low is not None:
        return f"{text} ({part('low')} – {part('high')})"
    if annotation.numerator is not None:
        return f"{text} ({part('numerator')}/{part('denominator')})"
    if annotation.secondary is not None:
        unit = annotation.secondary_unit or ""
        return f"{text} ({part('secondary')}{' ' * unit[:1].isalpha()}{unit})"
    return text


def with_affixes(number: str, affixes: tuple[str, str]) -> str:
    sign = number[:1] if number.startswith(("-", "+")) else ""
    return f"{sign}{affixes[0]}{number.removeprefix(sign)}{affixes[1]}"


@lru_cache(maxsize=1024)
def _raised_forms(marks: tuple[str, ...]) -> list[tuple[str, str]]:
    """Each way of raising the marks, as printed and as rich text."""
    return [(printed(rich), rich) for rich in (raised(marks), raised(marks, bracketed=True)) if rich]


def with_raised_marks(text: str, marks: tuple[str, ...]) -> str:
    for ending, rich in _raised_forms(marks):
        if text.endswith(ending):
            return text.removesuffix(ending) + rich
    return text
