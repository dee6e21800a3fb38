"""A Table as HTML that complies with the convention."""

from collections.abc import Callable, Collection
from copy import copy
from itertools import repeat

from ...page.rich import SEPARATOR
from ...support.patterns import pattern
from ..datatypes.raw import Texts, shape_of
from ..model.table import Cells, Column, Table
from .alignment import paddings
from .boxhead import UNSEEN, colgroups, thead
from .cell_texts import cell_texts
from .cols import col_attributes, is_numeric
from .display import Shown
from .escaping import escape, rich_html
from .printer import Printer
from .rows import Contents, linked, stating, summary_rows, tbodies, tfoot

__all__ = ["Markup", "col_attributes", "notebook_html"]

# Numbers that only a language can settle, by their separator, and those that show which separator groups thousands.
_BOTH_WAYS = {mark: pattern(rf"\{mark}(?<=\d.)(?<!(?<!\d)0.)(?<!\d{{4}}.)\d{{3}}(?![.,]?\d)") for mark in ".,"}
_SURE_MARK = pattern(r"[.,](?<=\d.)(?:\d\d?(?!\d)|\d{4}|\d{3}[.,]\d)")
_NOTEBOOK_ROWS = 50
_NOTEBOOK_STYLE = (
    "<style>.kootable :is(th,td){text-align:start}.kootable .number{text-align:end}"
    '.kootable [data-measure]::after{content:" (" attr(data-measure) ")";font-weight:normal}</style>'
)


class Markup:
    """Writes tables. `paper` gives Koo's widths and order; `language` sets the decimal mark.

    A table `is_in_page` when our own document, with its language and styles, will stand around it. `totals_among`
    gives the positions of the labels that would make a reader take their row for a total.
    """

    def __init__(
        self,
        *,
        paper: bool = False,
        language: str | None = None,
        is_in_page: bool = False,
        totals_among: Callable[[list[str]], Collection[int]] = lambda labels: (),
    ) -> None:
        self.paper, self.language, self.is_in_page, self._totals_among = paper, language, is_in_page, totals_among
        self._ids: set[str] = set()

    def table(self, table: Table, *, caption: str | None = None, body: list[str] | None = None) -> str:
        """`caption` and `body` are HTML to stand for the table's own `caption` and `tbody` elements."""
        printer, columns = Printer(table, self.language), table.columns
        shown = [cell_texts(column, printer) for column in columns]
        _keep_blank_records(columns, [records.texts for records, _ in shown])
        attributes = self._id_attribute(table.id)
        # Our own page is in English unless it is told otherwise.
        is_open = not self.language and not (self.is_in_page and printer.mark == ".")
        if self.language and not self.is_in_page:
            attributes += f' lang="{escape(self.language)}"'
        elif is_open and any(map(_needs_language, columns, shown, repeat(printer.mark))):
            attributes += ' lang="und"'  # pasted into a German page, 1.250 would read as 1250
        if caption is None:
            caption = f"<caption>{escape(table.caption)}</caption>" if table.caption else ""
        contents = [self._contents(column, *each, printer.mark) for column, each in zip(columns, shown, strict=True)]
        subtotals, closing = summary_rows(table, [summary for _, summary in contents])
        # In a table that marks any summary row, no record is taken for one.
        lookalikes = () if table.summary_height else self._like_totals(columns, [records for records, _ in shown])
        body = body or tbodies(table, [records for records, _ in contents], subtotals, lookalikes)
        foot = tfoot(table, closing)
        return "\n".join(
            [
                f"<table{attributes}>",
                *([f"  {caption}"] if caption else []),
                *colgroups(columns, printer, widths=self.paper),
                *thead(columns, printer),
                *(foot + body if self.paper else body + foot),
                "</table>\n",
            ]
        )

    def _id_attribute(self, name: str | None) -> str:
        """Tables from several pages may share an id, which only the first can keep."""
        if not name or name.split() != [name] or name in self._ids:
            return ""
        self._ids.add(name)
        return f' id="{escape(name)}"'

    def _like_totals(self, columns: list[Column], shown: list[Shown]) -> set[int]:
        """The records whose first words, or those after a stub that spans them, name a total."""
        found: set[int] = set()
        for column, (texts, _) in zip(columns, shown, strict=True):
            # Digits make no total, and numbered labels have few shapes.
            if column.type == "string" and self._totals_among([*set(Texts(texts).shapes)]):
                found.update(self._totals_among(texts))
            if "" not in texts and not (column.stub and len(set(texts)) < len(texts)):
                break
        return found

    def _contents(self, column: Column, records: Shown, summary: Shown, mark: str) -> tuple[Contents, Contents]:
        is_aligned = self.is_in_page and is_numeric(column) and not column.stub
        padded, height = paddings(records.texts + summary.texts, mark) if is_aligned else [], len(column)
        return (
            Contents(self._html(column, column.body, records), padded[:height]),
            Contents(self._html(column, column.summary, summary), padded[height:]),
        )

    def _html(self, column: Column, cells: Cells, shown: Shown) -> list[str]:
        contents = rich_html(shown.texts)
        for row, annotation in cells.annotations.items():
            if annotation.links:
                contents[row] = linked(contents[row], annotation.links)
        for row, exact in shown.exact.items():
            contents[row] = stating(contents[row], column, exact)
        for row, value in enumerate(cells.values) if column.type == "table" else ():
            if isinstance(value, Table) and value.columns:
                # A nested table that has no caption goes by its column's name, which sighted readers already have.
                caption = None if value.caption else f"<caption {UNSEEN}>{escape(column.name)}</caption>"
                contents[row] = "\n" + self.table(value, caption=caption)
        return contents


def _needs_language(column: Column, shown: tuple[Shown, Shown], mark: str) -> bool:
    """Whether the language of a page around the table could change the column's numbers."""
    if not is_numeric(column):
        return False
    records, summary = (SEPARATOR.join(part.texts) for part in shown)
    both = records + SEPARATOR + summary
    shapes = shape_of(both)

    def reads_both_ways(separator: str) -> bool:
        has_three = shapes.count(f"{separator}999") > shapes.count(f"{separator}9999")
        return has_three and bool(_BOTH_WAYS[separator].search(both))

    return reads_both_ways(mark) or (reads_both_ways("," if mark == "." else ".") and not _SURE_MARK.search(records))


def _keep_blank_records(columns: list[Column], texts: list[list[str]]) -> None:
    """A blank row is no record, so a record of nulls gets a dash where that means null."""
    x = next((x for x, column in enumerate(columns) if column.type != "string"), None)
    if x is None or any("" not in lane for lane in texts):
        return
    for y, row in enumerate(zip(*texts, strict=True)):
        if not any(row) and all(column.body.values[y] is None for column in columns):
            texts[x][y] = "–"


def notebook_html(table: Table) -> str:
    """The table's first records, for a notebook."""
    if not table.columns:
        return f"<p>{escape(repr(table))}</p>"
    head = copy(table)
    head.id, head.groups, head.columns = None, table.groups[:_NOTEBOOK_ROWS], [*map(copy, table.columns)]
    for column in head.columns:
        annotations = {row: found for row, found in column.body.annotations.items() if row < _NOTEBOOK_ROWS}
        column.body = Cells(column.body.values[:_NOTEBOOK_ROWS], annotations)
    more = f"<p>The first {_NOTEBOOK_ROWS} of {table.height:,} records.</p>" if table.height > head.height else ""
    return f'<div class="kootable">{_NOTEBOOK_STYLE}\n{Markup().table(head)}{more}</div>'
