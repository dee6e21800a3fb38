"""Putting rows into a `thead`, a `tbody` or a `tfoot` where they stand."""

from dataclasses import dataclass, field
from itertools import pairwise

from ...page.dom import Element
from ...page.extents import attribute_ranges, end_tag, start_tag
from ...page.grid import RowGroup
from ...page.splice import Piece
from ..context import TableContext, is_blank
from .editor import Editor


@dataclass(eq=False, repr=False)
class Regrouping:
    """What the fixes of one round ask of a table's row groups. One `tbody` may be split for several of them."""

    table: TableContext
    head: range = range(0)
    foot: range = range(0)
    writes_bodies: bool = False
    adds_footer: bool = False
    # Rows that go to the top of the `tfoot` that the table has, where they are drawn already.
    to_footer: list[Element] = field(default_factory=list)

    def write(self, editor: Editor) -> None:
        table, footers = self.table, self.table.parts("tfoot")
        for group in table.grid.groups:
            if group.tag == "tbody" and (parts := self._parts(group)):
                (self._split_written if start_tag(group.element) else self._split_implied)(editor, group, parts)
        if self.to_footer:
            first = next(filter(lambda node: type(node) is Element, footers[0]), None)
            for row in self.to_footer:
                editor.move(row, footers[0], before=first if type(first) is Element else None)
        elif self.foot and footers:
            editor.remove(footers[0])
        elif self.adds_footer and not self.foot:
            editor.insert(table.element, ["<tfoot></tfoot>"], part="tfoot")

    def _parts(self, group: RowGroup) -> list[tuple[str, range]]:
        head, foot = (rows if rows and rows[0] in group.rows else range(0) for rows in (self.head, self.foot))
        body = range(head.stop if head else group.rows.start, foot.start if foot else group.rows.stop)
        return [(tag, rows) for tag, rows in (("thead", head), ("tbody", body), ("tfoot", foot)) if rows]

    def _split_implied(self, editor: Editor, group: RowGroup, parts: list[tuple[str, range]]) -> None:
        line_break = editor.line_break(group.element)
        for tag, rows in parts:
            if (tag != "tbody" or self.writes_bodies) and (around := self.table.wrapping.around(rows)):
                start, end = around
                editor.replace(start, start, f"<{tag}>{editor.line_break_at(start) or line_break}", part=tag)
                if tag != "tbody" or rows.stop != group.rows.stop or not editor.is_closed(group.element):
                    editor.replace(end, end, f"{line_break}</{tag}>")

    def _split_written(self, editor: Editor, group: RowGroup, parts: list[tuple[str, range]]) -> None:
        body, line_break = group.element, editor.line_break(group.element)
        opening, closing = start_tag(body), end_tag(body)
        if len(parts) == 1 or opening is None:
            if parts[0][0] != "tbody":
                editor.rename(body, parts[0][0])
            return
        # The new groups are drawn as the old one was; only its id stays with the records.
        copied: list[Piece] = [p for name, at in attribute_ranges(body).items() if name != "id" for p in (" ", at)]
        tags: dict[str, list[Piece]] = {"tbody": [opening], "tfoot": ["<tfoot", *copied, ">"]}
        if parts[0][0] == "thead":
            editor.replace(*opening, "<thead", *copied, ">")
        for (tag, rows), (following, next_rows) in pairwise(parts):
            if tag == "thead" and (around := self.table.wrapping.around(rows)):
                at = around[1]
            elif around := self.table.wrapping.around(next_rows):
                at = editor.trimmed(around[0])
            editor.replace(at, at, f"{line_break}</{tag}>{line_break}", *tags[following])
        if parts[-1][0] == "tfoot" and closing:
            editor.replace(*closing, "</tfoot>")


def regrouping(editor: Editor, table: TableContext) -> Regrouping:
    return editor.deferred(Regrouping, lambda: Regrouping(table))


def put_in_footer(editor: Editor, table: TableContext, rows: range) -> None:
    """`rows` end the table's last `tbody`."""
    footers, wanted = table.parts("tfoot"), regrouping(editor, table)
    if not footers or (not footers[0].attrs and all(map(is_blank, footers[0]))):
        wanted.foot = rows
    else:
        wanted.to_footer = table.grid.row_elements[rows.start : rows.stop]
