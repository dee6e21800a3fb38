"""CSV and TSV."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import TYPE_CHECKING

from ...convention.model.table import Table
from ...support.patterns import pattern
from ...support.wording import option
from ..fields import Field
from ..remarks import Remarks
from .base import TextWriter

if TYPE_CHECKING:
    from ..merging import SpooledMerge

_MAY_START_FORMULA = pattern(r"\n[-=+@＝＋－＠\t\r ]")
# A spreadsheet computes nothing from a signed number or from dashes alone.
_HARMLESS = pattern(r"[-+]?[\d.,]++%?|-+|[=+@]|[^-=+@＝＋－＠].*|", re.DOTALL)


def guarded(texts: list[str], remarks: Remarks) -> list[str]:
    """The texts, with an apostrophe before each that a spreadsheet would evaluate."""
    if not _MAY_START_FORMULA.search("\n" + "\n".join(texts)):
        return texts
    safe = [text if _HARMLESS.fullmatch(text.lstrip()) else f"'{text}" for text in texts]
    count = sum(old != new for old, new in zip(texts, safe, strict=True))
    advice = f"{option('formula_guard', False)} leaves it off"
    remarks.add(count, "cell", f"given a leading ' so that no spreadsheet runs a formula; {advice}")
    return safe


def delimited(
    heads: list[Field], batches: Iterable[list[Field]], remarks: Remarks, *, guard: bool, delimiter: str = ","
) -> tuple[list[str], Iterator[str]]:
    """The names as the header row has them, and the text of that row and of each batch."""

    def lines(rows: Iterable[Iterable[str]]) -> str:
        text = io.StringIO()
        csv.writer(text, delimiter=delimiter, lineterminator="\n").writerows(rows)
        return text.getvalue()

    def texts(field: Field) -> list[str]:
        return guarded(field.texts, remarks) if guard and field.type == "string" else field.texts

    names = texts(Field("", "string", [field.name for field in heads]))
    return names, chain([lines([names])], (lines(zip(*map(texts, fields), strict=True)) for fields in batches))


class CsvWriter(TextWriter):
    holds_one_table = True
    delimiter = ","

    def render(self, table: Table, remarks: Remarks) -> str:
        remarks.notes_left_out(table)
        fields = self.fields(table, remarks)
        return "".join(self._texts(fields, [fields], remarks))

    def render_merged(self, merged: "SpooledMerge", remarks: Remarks) -> Iterator[str]:
        remarks.notes_left_out(merged.merge.table())
        batches = self.flat_batches(merged, remarks)
        return self._texts(batches.heads(), batches, remarks)

    def _texts(self, heads: list[Field], batches: Iterable[list[Field]], remarks: Remarks) -> Iterator[str]:
        return delimited(heads, batches, remarks, guard=self.settings.formula_guard, delimiter=self.delimiter)[1]


class TsvWriter(CsvWriter):
    delimiter = "\t"
