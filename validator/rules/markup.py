"""Markup that a browser repairs or that HTML forbids, and the checks of a whole page."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from typing import TYPE_CHECKING

from ...page.dom import Element
from ...page.repairs import Repair
from ...support.patterns import pattern
from ..context import PageContext, PageFacts, TableContext
from ..finding import Safety
from ..header_cells import NOT_IN_TH
from ..rule import ALL, PageViolation, Rule, Violation
from ..templates import Template
from .citations import HTML, KOO

if TYPE_CHECKING:
    from ..fixes.editor import Edit, Editor

_PARTS = frozenset("table caption colgroup col thead tbody tfoot tr td th".split())
_MAY_BE_FORBIDDEN = (*NOT_IN_TH, "table", "style")
_THYMELEAF_MENDS = pattern(r"""<[^<>]*?\s(?:data-)?th[:-](?:remove=["']tag|replace|u?text=(?:"[^"]*+"|[^<>"])*?/>)""")


@Rule(
    "broken-markup", "error", ALL, source="HTML Standard, tree construction", reshapes=True,
    bad="<table>\n  <tr><th>Oats</td><td>4</td></tr>\n</table>",
    good="<table>\n  <tr><th>Oats</th><td>4</td></tr>\n</table>",
).on_page  # fmt: skip
def broken_markup(context: PageContext) -> Iterator[PageViolation]:
    """A browser has to repair the table's markup.

    Text or an element between cells, a cell in no row, an end tag that closes nothing, an element left open at the end
    of its cell, a table that is never closed, or table tags outside any table. Parsers differ in how they recover, so
    what people see is not what programs read. End tags that HTML makes optional may be left out. Except in very long
    tables, a message ends with html5lib's name for the parse error.
    """
    page, found = context.page, context.facts.repairs
    tables = {table.element.position: table for table in context.tables} if found else {}
    for repair in found:
        table = tables.get(repair.table)
        if isinstance(page, Template) and _is_mended_by_template(page, context.facts, repair, table):
            continue
        yield (repair.position[0], repair.position[1] + 1), repair.message, table.reading.index if table else None


def _edit_at(table: TableContext, place: tuple[int, int]) -> Edit | None:
    from ..fixes.repairs import repair_edit

    is_plain = table.page.is_editable and not (table.unknown.has_tags or table.page.markdown)
    repair = table.repairs.get((place[0], place[1] - 1)) if is_plain else None
    return repair and repair_edit(table.page.text, table.facts.offset(repair.position), repair)


def _fix_at(table: TableContext, place: tuple[int, int]) -> Safety | None:
    return "safe" if _edit_at(table, place) else None


def _write_repairs(editor: Editor, table: TableContext, places: list[tuple[int, int]]) -> None:
    """Safe: closes an empty `<td/>`, corrects or removes a cell's wrong end tag, and adds a missing `<tr>`."""
    for start, end, pieces in filter(None, (_edit_at(table, place) for place in places)):
        editor.replace(start, end, *pieces)


broken_markup.page_fix, broken_markup.fix_at = _write_repairs, _fix_at


def _is_mended_by_template(page: Template, facts: PageFacts, repair: Repair, table: TableContext | None) -> bool:
    """Thymeleaf drops or closes an element. Another branch or file may hold a tag that seems to be missing."""
    if repair.kind in ("moved", "self-closed") and _THYMELEAF_MENDS.match(page.text, facts.offset(repair.position)):
        return True
    if repair.is_misplaced:
        return False
    if table is None:
        return any(page.text.startswith(("{%", "{{#", "{{>", "<", "@", "{#"), tag.start) for tag in page.tags)
    return table.unknown.has_branches or "rows" in table.unknown.aspects


@Rule(
    "forbidden-content", "error", ALL, source=HTML,
    bad="<table>\n  <tr><th><h3>Crop</h3></th></tr>\n  <tr><td>Oats</td></tr>\n</table>",
    good="<table>\n  <tr><th>Crop</th></tr>\n  <tr><td>Oats</td></tr>\n</table>",
)  # fmt: skip
def forbidden_content(table: TableContext) -> Iterator[Violation]:
    """A `th` holds a heading or a section, a `caption` holds a table, or a `style` stands between rows.

    HTML forbids these. A heading in a header cell also puts every column in the page's outline.
    """
    for element in table.element.iter_elements(_MAY_BE_FORBIDDEN):
        parent = element.parent
        part = parent.closest("td,th,caption,table") if parent else None
        if part is None or not table.owns(element):
            continue
        if part.tag == "th" and element.tag in NOT_IN_TH:
            yield element, f"<{element.tag}> is not allowed in a <th>; use plain text, and style it with CSS", None
        elif (part.tag, element.tag) == ("caption", "table"):
            yield element, "a <caption> may not hold a table; move it out", None
        elif (part.tag, element.tag) == ("table", "style"):
            yield element, "<style> is not allowed between the parts of a table; move it to <head>", None


@Rule(
    "duplicate-id", "error", ALL, source="HTML Standard, the id attribute",
    bad='<table>\n  <tr><th id="crop">Crop</th><th id="crop">Variety</th></tr>\n</table>',
    good='<table>\n  <tr><th id="crop">Crop</th><th id="variety">Variety</th></tr>\n</table>',
).on_page  # fmt: skip
def duplicate_id(context: PageContext) -> Iterator[PageViolation]:
    """A table, or something in a data table, has an `id` that the page uses twice.

    `headers`, links to notes and `--table #ID` reach only the first element with that id.
    """
    page = context.page
    holders = page.root.select("[id]") if context.tables else []
    names = [element.attr("id") for element in holders]
    if len(set(names)) == len(names):
        return
    by_name = defaultdict(list)
    for name, element in zip(names, holders, strict=True):
        by_name[name].append(element)
    for name, elements in by_name.items():
        if name and len(elements) > 1 and not (isinstance(page, Template) and page.may_differ(elements)):
            yield from _repeats(context, name, elements)


def _repeats(context: PageContext, name: str, elements: list[Element]) -> Iterator[PageViolation]:
    ours = [
        (element, table)
        for element in elements
        if (table := context.table_around(element)) and (element.tag in _PARTS or table.kind == "data")
    ]
    for element, table in [pair for pair in ours if pair[0] is not elements[0]] or ours:
        line = context.page.position(elements[element is elements[0]])[0]
        message = f"the id {name[:60]!r} is also used on line {line}; give each element its own"
        yield context.page.position(element), message, table.reading.index


@Rule(
    "schema-mismatch", "error", ALL, source=KOO,
    bad="<table>\n  <tr><th>Crop</th><th>Hectares</th></tr>\n  <tr><td>Oats</td><td>4</td></tr>\n</table>",
    good="<table>\n  <tr><th>Crop</th><th>Tonnes</th></tr>\n  <tr><td>Oats</td><td>4</td></tr>\n</table>",
).on_page  # fmt: skip
def schema_mismatch(context: PageContext) -> Iterator[PageViolation]:
    """A table no longer matches the schema given with `--schema`.

    Programs that read the table rely on its columns, types and units. `kootable schema` records them, as it would for
    the second example here, and this rule then reports each change.
    """
    if context.schema is None:
        return
    from ...extractor.contracts.check import mismatches

    for element, message in mismatches(context.readings, context.schema):
        table = None if element is None else context.table_around(element)
        place = (1, 1) if element is None else context.page.position(element)
        yield place, message, table.reading.index if table else None


# Reported where ignore comments are applied, once the other rules have run.
unused_ignore = Rule(
    "unused-ignore", "warning", ALL, source="kootable",
    bad="<!-- kootable-ignore empty-row -->\n<table><tr><td>Oats</td></tr></table>",
    good="<!-- kootable-ignore empty-row -->\n<table><tr><td>Oats</td></tr><tr></tr></table>",
).described(
    "A `kootable-ignore` comment hides nothing.\n\n"
    "The fault has been mended or the rule's name is misspelt. Left in place, the comment would hide the next fault."
)  # fmt: skip
