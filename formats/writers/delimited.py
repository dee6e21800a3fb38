"""CSV and TSV."""

import csv
import io
import re

from ...convention.model.table import Table
from ...support.patterns import pattern
from ...support.wording import option
from ..fields import Field
from ..remarks import Remarks
from .base import TextWriter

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


def delimited(fields: list[Field], remarks: Remarks, *, guard: bool, delimiter: str = ",") -> tuple[list[str], str]:
    """The names as the header row has them, and the whole text."""
    names = [field.name for field in fields]
    names = guarded(names, remarks) if guard else names
    columns = [guarded(field.texts, remarks) if guard and field.type == "string" else field.texts for field in fields]
    text = io.StringIO()
    rows = csv.writer(text, delimiter=delimiter, lineterminator="\n")
    rows.writerow(names)
    rows.writerows(zip(*columns, strict=True))
    return names, text.getvalue()


class CsvWriter(TextWriter):
    holds_one_table = True
    delimiter = ","

    def render(self, table: Table, remarks: Remarks) -> str:
        remarks.notes_left_out(table)
        fields = self.fields(table, remarks)
        return delimited(fields, remarks, guard=self.settings.formula_guard, delimiter=self.delimiter)[1]


class TsvWriter(CsvWriter):
    delimiter = "\t"
