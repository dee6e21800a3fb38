"""A column before it is typed, the table around it, and what a reader makes of it."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from sys import intern
from typing import TypeVar

from ...page.rich import RAISE, SEPARATOR, all_printed, printed
from ...support.patterns import pattern
from ..measures.figures import Printed
from ..measures.myriads import with_parts_added
from ..measures.symbols import Measure
from ..model.diagnostics import Diagnostic, Remedy
from ..model.table import PATH_SEPARATOR, Annotation, Cells, Type, Value, unique_names
from ..notes.legend import Legend
from ..notes.marks import with_raised

_T = TypeVar("_T")
_NINES = bytes.maketrans(b"012345678", b"999999999")
# Full-width, Arabic-Indic, Persian, Devanagari, Bengali and Thai digits, and the signs that go with them.
_WESTERN = {zero + digit: str(digit) for zero in (0xFF10, 0x660, 0x6F0, 0x966, 0x9E6, 0xE50) for digit in range(10)}
_WESTERN |= dict(zip(map(ord, "，．％＋＜＞：／￥＄＊٫٬’"), ",.%+<>:/¥$*.''", strict=True))
_WESTERN |= dict.fromkeys(map(ord, "‒﹣"), "–")
_WESTERN[0xFE0F] = ""  # asks for an arrow to be drawn as an emoji
_FOREIGN = pattern(f"[{''.join(map(chr, _WESTERN))}]")
# Medical journals print 1·5. But 2·10³ is a product, and 1·2·3 a list.
_MIDDLE_DOT = pattern(rf"(?<=\d)·(?=\d++(?![·.,]\d))(?<![·.,]\d·)(?<![·.,]\d\d·)(?!10[{RAISE}^]|10[-−]\d(?![\d·]))")


@dataclass(frozen=True, slots=True)
class Declaration:
    """A column's declared type. `name` is the datatype as it should be spelt.

    A `unit` or `scale` of None is not stated, so a header may still give it; "" and 1 state that there is none.
    """

    name: str
    type: Type
    unit: str | None = None
    scale: int | None = None
    # A user's option gives a column its type, but its cells still say what unit they are in.
    is_option: bool = False
    # A comment cannot state a unit such as `$` or `ft`, so the one that all the cells print is taken.
    is_by_comment: bool = False


def shape_of(text: str) -> str:
    """The text with 9 for every digit."""
    return text.encode(errors="replace").translate(_NINES).decode()


class Texts:
    """Rich texts to be read alike.

    A column of thousands of values has few *shapes* (`9,999.99`). Readers parse each shape once, and then only cut
    the digits out of each cell.
    """

    def __init__(self, rich: list[str]) -> None:
        self.rich, self.joined = rich, SEPARATOR.join(rich)

    @cached_property
    def western(self) -> list[str]:
        """The texts with plain ASCII numerals, and with `¹` raised as `<sup>` is."""
        joined = self.joined
        if joined.isascii():
            return self.rich
        western = with_raised(joined.translate(_WESTERN) if _FOREIGN.search(joined) else joined)
        western = with_parts_added(western)
        if "·" in western:
            western = _MIDDLE_DOT.sub(".", western)
        return self.rich if western is joined else western.split(SEPARATOR)

    def sample(self, missing: Container[str], count: int) -> list[str]:
        """Up to `count` of the texts that hold something, from all along the column."""
        spread = self.rich[:: len(self.rich) // (4 * count) + 1]
        filled = [text for text in spread if text not in missing] or [text for text in self.rich if text not in missing]
        return filled[:: (len(filled) - 1) // count + 1] if filled else []

    @cached_property
    def shapes(self) -> list[str]:
        joined = self.joined if self.western is self.rich else SEPARATOR.join(self.western)
        shapes = shape_of(joined).split(SEPARATOR) if self.rich else []
        # In a very long column, one string for each shape saves more memory than it costs time.
        return list(map(intern, shapes)) if len(shapes) > 50_000 else shapes


class RawColumn:
    """A column's header path and rich texts, with whatever was declared about it.

    What single cells state is by row, the summary rows being numbered after the records.
    """

    def __init__(
        self,
        path: Sequence[str],
        texts: list[str],
        summary: list[str] | None = None,
        *,
        declaration: Declaration | None = None,
        stub: bool = False,
    ) -> None:
        self.path, self.declaration, self.stub = list(path), declaration, stub
        self.body, self.summary = Texts(texts), Texts(summary or [])
        self.scale: int | None = None  # the user's, in place of the page's
        # How earlier pages wrote the column, for when its cells do not tell.
        self.decimal_mark: str | None = None
        self.day_first: bool | None = None
        self.header_notes: Sequence[str] = ()
        self.declarations: dict[int, Declaration] = {}
        self.measures: dict[int, Measure] = {}
        self.exact: dict[int, str] = {}
        self.spanned: Sequence[int] = ()
        self.has_signs_apart = False


def column_names(raws: Iterable[RawColumn]) -> list[str]:
    return unique_names(PATH_SEPARATOR.join(raw.path) for raw in raws)


class Context:
    """The table around a column, which settles what the column alone cannot.

    `language` is the page's, and `guess_language` is asked only when there is none. The user's `locale` outranks
    both, and the other columns too.
    """

    def __init__(
        self,
        legend: Legend | None = None,
        language: str | None = None,
        *,
        locale: str | None = None,
        guess_language: Callable[[], str | None] | None = None,
    ) -> None:
        self.legend, self.locale = legend or Legend(), locale
        self.stated_language, self._guess_language = language, guess_language
        self.raw_columns: Sequence[RawColumn] = ()
        self._memory: dict[object, object] = {}

    @cached_property
    def language(self) -> str | None:
        return self.locale or self.stated_language or (self._guess_language() if self._guess_language else None)

    def once(self, key: object, compute: Callable[[], _T]) -> _T:
        """Evidence that several columns may ask for, worked out on first use."""
        if key not in self._memory:
            self._memory[key] = compute()
        return self._memory[key]  # type: ignore[return-value]

    def annotate(self, texts: Texts, marks: dict[int, tuple[str, ...]]) -> dict[int, Annotation]:
        """An annotation for each row in `marks`, with its printed text, its marks and their notes."""
        if not marks:
            return {}
        notes = {each: self.legend.explain(each) for each in set(marks.values())}
        shown = all_printed([*map(texts.rich.__getitem__, marks)])
        return dict(
            zip(marks, map(Annotation, shown, marks.values(), map(notes.__getitem__, marks.values())), strict=True)
        )


class ParsedColumn:
    """A column as a reader has read it. `faults` says, by row, why a cell is not of its type."""

    def __init__(self, type: Type, values: list[Value], evidence: Iterable[str] = ()) -> None:
        self.type = type
        self.body, self.summary = Cells(values), Cells()
        self.evidence = list(evidence)
        self.faults: dict[int, str] = {}
        # Whether a fault with digits is a typo, and no sign that the column holds codes.
        self.tolerates_typos = False
        # For numbers that still need a measure: the body's and the summary's keys, and what each key prints.
        self.printed: list[tuple[Sequence[str], dict[str, Printed]]] = []
        # The displays that do not show their cells' exact values, unless a scale explains them.
        self.unmatched: dict[int, Value] = {}
        self.unit: str | None = None
        self.scale: int | None = None
        self.measure_in_doubt = False
        self.diagnostics: list[Diagnostic] = []
        self.kept_as_text: Diagnostic | None = None
        self.decimal_mark: str | None = None
        self.day_first: bool | None = None

    def cell(self, row: int) -> tuple[Cells, int]:
        """Where a row is, the summary rows being numbered after the records."""
        height = len(self.body.values)
        return (self.body, row) if row < height else (self.summary, row - height)

    def annotation(self, raw: RawColumn, row: int) -> Annotation:
        """A row's annotation, which is made if it has none."""
        cells, at = self.cell(row)
        if at not in cells.annotations:
            cells.annotations[at] = Annotation(printed((raw.body if cells is self.body else raw.summary).rich[at]))
        return cells.annotations[at]


class AmbiguousColumnError(Exception):
    """A column that looks like a type but cannot safely be read as one, so it stays text.

    With a `remedy`, the user hears of it as a problem; without, only `--explain` shows the cause.
    """

    def __init__(
        self, cause: str, remedy: Remedy | None = None, *, cell: str | None = None, row: int = 0, code: str = ""
    ) -> None:
        super().__init__(cause)
        is_notation = remedy is not None and "locale" in remedy.options
        code = code or ("ambiguous-notation" if is_notation else "kept-as-text")
        self.diagnostic = Diagnostic(code, cause, cell, row, remedy)
