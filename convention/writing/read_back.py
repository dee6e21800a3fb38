"""What the extractor will make of the texts that we are about to write."""

from functools import lru_cache

from ...page.rich import tidy
from ..datatypes.columns import read_columns
from ..datatypes.declarations import Declaration
from ..datatypes.raw import Context, RawColumn
from ..measures.symbols import Measure
from ..model.table import Cells, Column
from ..notes.legend import Legend
from .display import Shown


class ReadBack:
    def __init__(self, legend: Legend, language: str, mark: str) -> None:
        self._legend, self._language, self._mark = legend, language, mark

    def cells(self, column: Column, shown: Shown, *, summary: bool = False) -> tuple[Cells, set[int]]:
        """The texts as cells of this column, and the rows whose text contradicts their exact value."""
        declaration = Declaration(column.type, column.type, column.unit or "", column.scale or 1)
        texts = tidy(shown.texts)
        # This cell stands for the rest of the column, which has our decimal mark.
        witness = [f"0{self._mark}5"] if column.type == "float" or summary else []
        body, foot = (witness, texts) if summary else (texts + witness, [])
        raw, offset = RawColumn(column.path, body, foot, declaration=declaration), len(witness) * summary
        raw.exact = {row + offset: value for row, value in shown.exact.items()}
        (read,), diagnostics = read_columns([raw], Context(self._legend, locale=self._language))
        contradicted = {(each.row or 0) - offset for each in diagnostics if each.code == "display-mismatch"}
        return read.summary if summary else Cells(read.body.values[: len(texts)], read.body.annotations), contradicted


@lru_cache(maxsize=1024)
def printed_measure(text: str, language: str) -> Measure:
    """The unit and scale that a number's own text gives it."""
    raw = RawColumn([], [text], declaration=Declaration("float", "float", is_option=True))
    column = read_columns([raw], Context(locale=language))[0][0]
    return Measure(*column.measure_of(column.body, 0))
