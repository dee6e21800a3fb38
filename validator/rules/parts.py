"""The parts of a table, and their order."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from ...page.dom import Element
from ...page.extents import end_tag, start_tag
from ..context import TableContext
from ..finding import Safety
from ..rule import ALL, CONVENTION, PAPER, Rule, Violation
from .citations import HTML, KOO

if TYPE_CHECKING:
    from ..fixes.editor import Editor

_RANKS = {"caption": 0, "colgroup": 1, "thead": 2, "tbody": 3, "tfoot": 3}
_HEAD = "<tr><th>Crop</th><th>Tonnes</th></tr>"
_ROW = "<tr><td>Oats</td><td>4</td></tr>"
_CAPTION, _THEAD, _TBODY = "<caption>Harvest</caption>", f"<thead>{_HEAD}</thead>", f"<tbody>{_ROW}</tbody>"
_COLS = '<col class="datatype-stub"><col class="datatype-integer">'
_TFOOT = "<tfoot></tfoot>"


def _example(*parts: str) -> str:
    return "\n  ".join(["<table>", *parts]) + "\n</table>"


def if_editable(table: TableContext, fix: Safety, *, moves: bool = False) -> Safety | None:
    """The fix, if the table is closed and no template tag would be moved or end up on the wrong side of a new tag."""
    if moves:
        return fix if table.wrapping.is_possible and not (table.unknown.has_tags or table.wrapping.blocks) else None
    return None if table.unknown.has_loose_tags or end_tag(table.element) is None else fix


def _move(table: TableContext) -> Safety | None:
    return if_editable(table, table.safety_of("groups"), moves=True)


def _ordered_parts(table: TableContext) -> list[Element]:
    """The parts in source order, less those that are one too many."""
    return [
        part
        for part in table.grid.children
        if part.tag in ("colgroup", "tbody") or (part.tag in _RANKS and part is table.parts(part.tag)[0])
    ]


@Rule(
    "duplicate-element", "error", ALL, needs=("order",), source=HTML,
    bad=_example(_CAPTION, _THEAD, _THEAD, _TBODY), good=_example(_CAPTION, _THEAD, _TBODY),
)  # fmt: skip
def duplicate_element(table: TableContext) -> Iterator[Violation]:
    """A table has a second `caption`, `thead` or `tfoot`.

    Only the first counts. A browser draws a second `thead` or `tfoot` as ordinary rows.
    """
    for tag in ("caption", "thead", "tfoot"):
        for part in table.parts(tag)[1:]:
            yield part, f"a table may have one <{tag}>; merge this one into the first", None


@Rule(
    "misordered-element", "error", ALL, needs=("order",), reshapes=True, source=HTML,
    bad=_example(_THEAD, _CAPTION, _TBODY), good=_example(_CAPTION, _THEAD, _TBODY),
)  # fmt: skip
def misordered_element(table: TableContext) -> Iterator[Violation]:
    """The parts are not in the order `caption`, `colgroup`, `thead`, `tbody`, `tfoot`.

    A browser draws them in that order anyway, but programs and keyboards follow the source. `koo` and `paper` also
    accept `tfoot` just before the first `tbody`, where HTML 4 had it.
    """
    if len(table.grid.children) < 2:
        return
    parts, latest = _ordered_parts(table), "caption"
    for part in parts:
        if _RANKS[part.tag] < _RANKS[latest]:
            yield part, f"<{part.tag}> must come before <{latest}>; move it up", _move(table)
        elif _RANKS[part.tag] > _RANKS[latest]:
            latest = part.tag
    body = [part for part in parts if _RANKS[part.tag] == _RANKS["tbody"]]
    for part in body[table.profile != "html" : -1]:
        if part.tag == "tfoot" and table.profile != "paper":  # where tfoot-position has it
            yield part, "<tfoot> must come after the last <tbody>; move it down", _move(table)


@misordered_element.fixed_by
def _reorder(editor: Editor, table: TableContext, elements: list[Element]) -> None:
    """Safe: moves the element to its place."""
    parts = _ordered_parts(table)
    for part in sorted(elements, key=lambda part: _RANKS[part.tag]):
        later = (other for other in parts if _RANKS[other.tag] > _RANKS[part.tag] and other not in elements)
        editor.move(part, table.element, before=next(later, None))


@Rule(
    "missing-colgroup", "error", CONVENTION, tables="data", needs=("order",), source=KOO,
    bad=_example(_COLS, _THEAD, _TBODY), good=_example(f"<colgroup>{_COLS}</colgroup>", _THEAD, _TBODY),
)  # fmt: skip
def missing_colgroup(table: TableContext) -> Iterator[Violation]:
    """The `col` elements are not in a `colgroup` that is written out.

    Browsers add one, but XML tools and simple parsers do not.
    """
    for group in dict.fromkeys(group for group, _ in table.grid.cols):
        if not start_tag(group):
            fix = None if table.page.closes_cols else if_editable(table, "safe")
            yield group, "these <col> elements are in no <colgroup>; put them in one", fix


@missing_colgroup.fixed_by
def _add_colgroup(editor: Editor, table: TableContext, elements: list[Element]) -> None:
    """Safe: writes the tags that a browser implies."""
    for group in elements:
        editor.write_out(group)


def _rows_to_head(table: TableContext) -> range:
    return range(table.reading.roles.header[-1] + 1)


@Rule(
    "missing-thead", "error", CONVENTION, tables="data", needs=("parts",), source=KOO,
    bad=_example(f"<tbody>{_HEAD}{_ROW}</tbody>"), good=_example(_THEAD, _TBODY),
)  # fmt: skip
def missing_thead(table: TableContext) -> Iterator[Violation]:
    """The header rows are not in a `thead`.

    `thead` tells a program exactly where the header ends. A table with no header row draws `missing-header` instead.
    """
    grid, header = table.grid, table.reading.roles.header
    if header and not table.parts("thead") and table.has_header:
        is_marked = all(grid.is_header(cell) or not grid.texts[cell] for y in header for cell in grid.own_cells(y))
        first, fix = grid.groups[0], None
        if first.tag == "tbody" and first.rows and table.wrapping.around(_rows_to_head(table)):
            fix = table.safety_of("rows") if table.comment or (is_marked and not first.element.attrs) else "unsafe"
        rows = "row" if len(header) == 1 else f"{len(header)} rows"
        yield table.element, f"this table has no <thead>; put its header {rows} in one", fix


@missing_thead.fixed_by
def _add_thead(editor: Editor, table: TableContext, elements: list[Element]) -> None:
    """Safe: wraps a header of `th` cells in a `thead`. Unsafe where the header is inferred, where a style sheet selects
    rows by their position or group, or where one that cannot be read might.
    """
    from ..fixes.groups import regrouping

    regrouping(editor, table).head = _rows_to_head(table)


@Rule(
    "missing-tbody", "error", CONVENTION, tables="data", needs=("parts",), source=KOO,
    bad=_example(_THEAD, _ROW), good=_example(_THEAD, _TBODY),
)  # fmt: skip
def missing_tbody(table: TableContext) -> Iterator[Violation]:
    """The records are not in a `tbody` that is written out.

    Browsers add one, but XML tools and simple parsers do not, so the same selector finds different rows.
    """
    bodies = table.parts("tbody")
    if not bodies or not all(map(start_tag, bodies)):
        if bodies:
            implied = [group for group in table.grid.groups if group.tag == "tbody" and not start_tag(group.element)]
            fix: Safety | None = "safe" if all(table.wrapping.around(group.rows) for group in implied) else None
        else:
            fix = None if table.reading.roles.body else if_editable(table, table.safety_of("groups"))
        yield table.element, "this table's <tbody> is not written out; put its records in one", fix


@missing_tbody.fixed_by
def _add_tbody(editor: Editor, table: TableContext, elements: list[Element]) -> None:
    """Safe: writes the tags that a browser implies. A template's loop over rows is wrapped whole."""
    from ..fixes.groups import regrouping

    regrouping(editor, table).writes_bodies = True
    if not table.parts("tbody"):
        footer = next(iter(table.parts("tfoot")), None) if table.profile != "paper" else None
        editor.insert(table.element, ["<tbody></tbody>"], before=footer, part="tbody")


@Rule(
    "missing-tfoot", "error", CONVENTION, tables="data", needs=("parts",), source=KOO,
    bad=_example(_THEAD, _TBODY), good=_example(_THEAD, _TBODY, _TFOOT),
)  # fmt: skip
def missing_tfoot(table: TableContext) -> Iterator[Violation]:
    """A data table has no `tfoot`.

    Totals and notes belong there, apart from the records. An empty one says that there are none.
    """
    if not table.parts("tfoot"):
        # Just before </table>, a new element is in every branch of a template.
        is_editable = end_tag(table.element) and table.element not in table.unknown.steered
        fix = table.safety_of("groups") if is_editable else None
        yield table.element, "this table has no <tfoot>; add one for totals and notes, even if it is empty", fix


@missing_tfoot.fixed_by
def _add_tfoot(editor: Editor, table: TableContext, elements: list[Element]) -> None:
    """Safe: adds an empty `tfoot`. Unsafe where a style sheet would draw it, or selects the last group of rows."""
    from ..fixes.groups import regrouping

    regrouping(editor, table).adds_footer = True


@Rule(
    "tfoot-position", "error", PAPER, tables="data", needs=("order",), reshapes=True, source=KOO,
    bad=_example(_THEAD, _TBODY, _TFOOT), good=_example(_THEAD, _TFOOT, _TBODY),
)  # fmt: skip
def tfoot_position(table: TableContext) -> Iterator[Violation]:
    """The `tfoot` does not stand between `thead` and `tbody`.

    The paper puts it there, as HTML 4 did, so that notes are read before the records. Today's HTML wants it last.
    """
    body = [part for part in _ordered_parts(table) if part.tag in ("tbody", "tfoot")]
    for part in body[1:]:
        if part.tag == "tfoot":
            yield part, "the paper puts <tfoot> before <tbody>; move it up", _move(table)


@tfoot_position.fixed_by
def _raise_tfoot(editor: Editor, table: TableContext, elements: list[Element]) -> None:
    """Safe: moves it before the first `tbody`."""
    editor.move(elements[0], table.element, before=table.parts("tbody")[0])
