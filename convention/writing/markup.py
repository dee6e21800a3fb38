"""A Table as HTML that complies with the convention."""

from copy import copy

from ..model.table import Cells, Column, Table
from .boxhead import UNSEEN, colgroups, thead
from .cols import col_attributes, is_numeric
from .escaping import escape, rich_html
from .printing import Printer, reads_both_ways
from .rows import linked, tbodies, tfoot

__all__ = ["Markup", "col_attributes", "notebook_html"]

_NOTEBOOK_ROWS = 50
_NOTEBOOK_STYLE = (
    "<style>.kootable :is(th,td){text-align:start}.kootable .number{text-align:end}"
    '.kootable [data-measure]::after{content:" (" attr(data-measure) ")";font-weight:normal}</style>'
)


class Markup:
    """Writes tables. `paper` gives Koo's widths and order; `language` sets the decimal mark.

    A table `names_language` unless it goes into a page that does.
    """

    def __init__(self, *, paper: bool = False, language: str | None = None, names_language: bool = True) -> None:
        self.paper, self.language, self.names_language = paper, language, names_language
        self._ids: set[str] = set()

    def table(self, table: Table, *, caption: str | None = None, body: list[str] | None = None) -> str:
        """`caption` and `body` are HTML to stand for the table's own `caption` and `tbody` elements."""
        printer, columns = Printer(table, self.language), table.columns
        records = [printer.texts(column, column.body) for column in columns]
        summary = [printer.texts(column, column.summary) for column in columns]
        _keep_blank_records(columns, records)
        attributes = self._id_attribute(table.id)
        if self.language and self.names_language:
            attributes += f' lang="{escape(self.language)}"'
        elif not self.language and _needs_language(columns, records, summary):
            attributes += ' lang="und"'  # pasted into a German page, 1.250 would read as 1250
        if caption is None:
            caption = f"<caption>{escape(table.caption)}</caption>" if table.caption else ""
        body = body or tbodies(table, [self._contents(c, c.body, t) for c, t in zip(columns, records, strict=True)])
        foot = tfoot(table, [self._contents(c, c.summary, t) for c, t in zip(columns, summary, strict=True)])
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

    def _contents(self, column: Column, cells: Cells, texts: list[str]) -> list[str]:
        contents = rich_html(texts)
        for row, annotation in cells.annotations.items():
            if annotation.links:
                contents[row] = linked(contents[row], annotation.links)
        for row, value in enumerate(cells.values) if column.type == "table" else ():
            if isinstance(value, Table) and value.columns:
                # A nested table that has no caption goes by its column's name, which sighted readers already have.
                caption = None if value.caption else f"<caption {UNSEEN}>{escape(column.name)}</caption>"
                contents[row] = "\n" + self.table(value, caption=caption)
        return contents


def _needs_language(columns: list[Column], records: list[list[str]], summary: list[list[str]]) -> bool:
    numeric = [x for x, column in enumerate(columns) if is_numeric(column)]
    values = [" ".join(records[x]) for x in numeric if not columns[x].stub]
    return reads_both_ways(values, [" ".join(part[x]) for part in (records, summary) for x in numeric])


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
