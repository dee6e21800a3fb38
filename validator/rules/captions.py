"""A data table's caption."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from ...convention.notes.marks import strip_marks
from ...extractor.tables.surroundings import caption_element
from ...page.dom import Element, Text, child_elements
from ...page.extents import start_of
from ...page.rich import NESTED_TABLE
from ...page.text import HEADINGS, UNSHOWN, visible_text
from ..bindings import binding_of
from ..context import TableContext
from ..evidence import is_only_a_link
from ..rule import ALL, Rule, Violation
from ..templates import Template

if TYPE_CHECKING:
    from ..fixes.editor import Editor

_ROWS = "  <tr><th>Crop</th><th>Tonnes</th></tr>\n  <tr><td>Oats</td><td>4</td></tr>\n</table>"
_LONGEST_HEADING = 200


def _title_row(table: TableContext) -> str:
    """The words of a title row, which the extractor takes for the caption."""
    grid, titles = table.reading.grid, table.reading.roles.title
    if not titles or table.unknown.has_tags:
        return ""
    cell = grid.filled[titles[0]][0]
    if NESTED_TABLE in grid.texts[cell] or is_only_a_link(grid.cells[cell]):
        return ""
    return strip_marks(grid.texts[cell], ())[0]


def heading_above(table: TableContext) -> str:
    """The words of a heading that nothing but wrappers and white space parts from the table."""
    node = table.element
    while node.tag not in ("td", "th", "body", "html"):
        for sibling in node.previous_siblings:
            if type(sibling) is Element and sibling.tag in HEADINGS:
                if isinstance(table.page, Template) and table.page.tags_in(start_of(sibling), start_of(table.element)):
                    return ""
                if is_only_a_link(sibling) or (isinstance(table.page, Template) and binding_of(sibling)):
                    return ""
                # The sign that links to a heading is no part of its words.
                signs = {link for link in sibling.select("a") if len(link.text.strip()) == 1}
                text = visible_text(sibling, table.page.hidden | signs if signs else table.page.hidden)
                return text if len(text) <= _LONGEST_HEADING else ""
            if (type(sibling) is Text or (type(sibling) is Element and sibling.tag not in UNSHOWN)) and (
                sibling.text.strip() or (type(sibling) is Element and sibling.tag in ("table", "img", "hr"))
            ):
                return ""
        if type(node.parent) is not Element:
            break
        node = node.parent
    return ""


def _attribute(table: TableContext, name: str) -> str:
    return "" if table.unknown.attribute(table.element, name) else (table.element.attr(name) or "").strip()


def _other_words(table: TableContext) -> str:
    """The words that name a table with no title row."""
    if table.reading.roles.title:
        return ""
    return _attribute(table, "summary") or _attribute(table, "aria-label") or heading_above(table)


@Rule(
    "missing-caption", "error", ALL, tables="data", needs=("parts",), aria=True,
    source="Koo's convention; WCAG technique H39",
    bad=f"<table>\n{_ROWS}",
    good=f"<table>\n  <caption>Harvest</caption>\n{_ROWS}",
)  # fmt: skip
def missing_caption(table: TableContext) -> Iterator[Violation]:
    """A data table has no caption, or an empty one.

    The caption is how screen reader users and programs tell one table from another. A `figcaption` counts for a table
    alone in its `figure`. Under `html`, so does an ARIA label.
    """
    element, captions = table.element, table.parts("caption")
    is_labelled = any((element.attr(name) or "").strip() for name in ("aria-label", "aria-labelledby"))
    if table.comment and table.comment.caption and not table.grid.is_aria and not caption_element(table.grid):
        yield element, "only a comment names this table; write its words in a <caption>", "safe"
        return
    if table.reading.own_caption or (is_labelled and table.profile == "html") or table.unknown.cells & {*captions}:
        return
    if table.grid.is_aria:
        yield element, "this table has no name; add aria-label or aria-labelledby", None
        return
    title = _title_row(table)
    can_fix = (title or _other_words(table)) and "parts" not in table.unknown.aspects
    if captions:
        yield captions[0], "this caption is empty; write what the table shows", "unsafe" if can_fix else None
    else:
        advice = "make its title row a <caption>" if title else "add a <caption> that says what it shows"
        yield element, f"this data table has no caption; {advice}", "unsafe" if can_fix else None


@missing_caption.fixed_by
def _add_caption(editor: Editor, table: TableContext, elements: list[Element]) -> None:
    """Unsafe: takes the words of a title row, else of `summary` or `aria-label`, else of the heading just above, but
    never of a link. The caption is hidden from sight, and the title row or heading stays. Safe where a
    comment declares the caption, which is then shown unless it repeats the heading.
    """
    from ..fixes.parts import add_caption, as_markup

    if table.comment and table.comment.caption:
        is_new = table.comment.caption != heading_above(table)
        add_caption(editor, table, as_markup(table.comment.caption), is_seen=is_new)
    elif title := _title_row(table):
        add_caption(editor, table, as_markup(title), is_seen=False)
    else:
        if _attribute(table, "summary"):
            editor.remove_attribute(table.element, "summary")
        add_caption(editor, table, as_markup(_other_words(table)), is_seen=False)


@Rule(
    "redundant-caption", "warning", ALL, source="HTML Standard, the caption element",
    bad=f"<figure>\n<figcaption>Harvest</figcaption>\n<table>\n  <caption>Harvest</caption>\n{_ROWS}\n</figure>",
    good=f"<figure>\n<figcaption>Harvest</figcaption>\n<table>\n{_ROWS}\n</figure>",
)  # fmt: skip
def redundant_caption(table: TableContext) -> Iterator[Violation]:
    """A table alone in a `figure` has both a `caption` and a `figcaption`.

    Readers meet two titles for one table.
    """
    figure = table.element.parent
    if type(figure) is Element and figure.tag == "figure" and (captions := table.parts("caption")):
        beside = [child.tag for child in child_elements(figure) if child is not table.element]
        if beside == ["figcaption"] and not any(type(node) is Text and node.data.strip() for node in figure):
            yield captions[0], "the <figcaption> names this table already; keep one of the two", None
