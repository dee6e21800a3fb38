"""What a datatype is. To add one, write a subclass and import its module in `registry.py`."""

from collections.abc import Callable
from itertools import compress, count
from typing import Any, ClassVar, Literal, TypeAlias

from ...page.rich import printed
from ..model.table import Cells
from ..notes.marks import MAY_BE_MARKED, peel_marks, with_raised
from .number_formats import missing_marks
from .raw import Context, ParsedColumn, RawColumn, Texts

# The kinds of column that every output format has.
Storage: TypeAlias = Literal["integer", "float", "string", "date", "time", "datetime"]

DATATYPES: dict[str, "Datatype"] = {}


class Datatype:
    """A type of value: how it is read from a cell, printed in one, and stored.

    A subclass that has a `name` is `datatype-NAME` to every verb and format. The least that it needs is `parse`.
    """

    name: ClassVar[str]
    example: ClassVar[str] = ""
    # The classes of its values, by which a data frame's column is known to be of this type.
    value_classes: ClassVar[tuple[type, ...]] = ()
    # What `stored` gives. In JSON the numbers are numbers and the rest are strings.
    storage: ClassVar[Storage] = "string"
    json_schema: ClassVar[dict[str, Any]] = {"type": ["string", "null"]}

    def __init_subclass__(cls) -> None:
        if "name" in vars(cls):
            DATATYPES[cls.name] = cls()

    def parse(self, text: str) -> Any:
        """The value of a cell's text, which has no marks and is no missing sign. Raises ValueError."""
        raise ValueError(text)

    def printed(self, value: Any, decimal_mark: str = ".") -> str:
        """A text that `parse` reads as this value."""
        return str(value)

    def stored(self, value: Any) -> Any:
        return self.printed(value) if self.storage == "string" else value

    def restored(self, stored: Any) -> Any:
        """The value behind what our JSON holds. Raises ValueError."""
        return self.parse(stored) if self.storage == "string" else stored

    def read(self, raw: RawColumn, context: Context) -> ParsedColumn | None:
        """The column as this type; None if it is of another. A type whose cells depend on each other overrides it."""
        parsed = ParsedColumn(self.name, [])
        sample = Texts(raw.body.sample(context.legend.missing_signs, 4))
        if not raw.declaration and len(self._fill(Cells(), sample, context)) == len(sample.rich):
            return None
        parsed.faults = self._fill(parsed.body, raw.body, context)
        for row in self._fill(parsed.summary, raw.summary, context):
            parsed.summary.values[row] = printed(raw.summary.rich[row])
        return parsed

    def _fill(self, cells: Cells, texts: Texts, context: Context) -> dict[int, str]:
        bare = BareCells(texts, context)
        return bare.read_into(cells, lambda text, _: self.parse(text), lambda _: self.misfit_cause)

    @property
    def misfit_cause(self) -> str:
        return f"is not a {self.name}" + f" such as {self.example}" * bool(self.example)


class BareCells:
    """Cells without their marks. Missing values and marks are handled here, so that a datatype sees neither."""

    def __init__(self, texts: Texts, context: Context) -> None:
        self._original, self._context = texts, context
        self.marks: dict[int, tuple[str, ...]] = {}
        if odd := {shape for shape in set(texts.shapes) if "\n" in shape or MAY_BE_MARKED.search(shape)}:
            bare = texts.rich.copy()
            for row in compress(count(), map(odd.__contains__, texts.shapes)):
                core, marks = peel_marks(with_raised(bare[row]), context.legend.defined)
                if core:
                    bare[row] = printed(core)
                if marks:
                    self.marks[row] = marks
            texts = Texts(bare)
        self.texts, self.shapes = texts.western, texts.shapes

    def printed(self, row: int) -> str:
        return printed(self._original.rich[row])

    def read_into(self, cells: Cells, parse: Callable[[str, str], Any], cause: Callable[[str], str]) -> dict[int, str]:
        """Fill `cells` by `parse(text, shape)`, and return `cause(shape)` for each row that it refuses."""
        legend = self._context.legend
        values, faults, marks = [], {}, self.marks.copy()
        for text, shape in zip(self.texts, self.shapes, strict=True):
            try:
                values.append(parse(text, shape))
            except (KeyError, ValueError, ArithmeticError):
                row = len(values)
                values.append(None)
                if missing_marks(text, legend.defined, legend.missing_signs) is None:
                    faults[row] = cause(shape)
                    marks.pop(row, None)
                elif text:
                    marks.setdefault(row, ())
        cells.values, cells.annotations = values, self._context.annotate(self._original, marks)
        return faults
