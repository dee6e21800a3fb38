"""Attributes that HTML has dropped, and ARIA roles that do not fit."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING

from ...page.document import TABLES
from ...page.dom import Element
from ..context import LAYOUT_ROLES, TABLE_ROLES, PageContext, TableContext, role_of
from ..finding import Safety
from ..rule import ALL, PageViolation, Rule, Violation
from ..templates import Template

if TYPE_CHECKING:
    from ..fixes.editor import Editor

_ALIGNMENT = "align char charoff valign"
_OBSOLETE = {
    tag: frozenset(names.split())
    for tags, names in {
        "table": "align background bgcolor border bordercolor cellpadding cellspacing datapagesize frame height rules "
        "summary width",
        "caption": "align",
        "col colgroup": f"{_ALIGNMENT} width",
        "thead tbody tfoot": f"{_ALIGNMENT} background height",
        "tr": f"{_ALIGNMENT} background bgcolor height",
        "th": f"{_ALIGNMENT} axis background bgcolor height nowrap width",
        "td": f"{_ALIGNMENT} abbr axis background bgcolor height nowrap width",
    }.items()
    for tag in tags.split()
}
_WITH_OBSOLETE = ",".join(f"[{name}]" for name in sorted(_OBSOLETE["td"]))
_INSTEAD = {"summary": "a <caption>", "axis": "scope", "abbr": "title"}
_CELL_ROLES = ("cell", "gridcell", "columnheader", "rowheader")
_FITTING_ROLES = {
    **dict.fromkeys(("thead", "tbody", "tfoot"), ("rowgroup", *LAYOUT_ROLES)),
    **dict.fromkeys(("td", "th"), _CELL_ROLES),
    "tr": ("row",),
    "caption": ("caption",),
    "col": (),
    "colgroup": (),
}
_OTHER_ROLES = frozenset(
    "alert alertdialog application article banner blockquote button caption checkbox code combobox complementary "
    "contentinfo definition deletion dialog directory document emphasis feed figure form generic group heading image "
    "img insertion link list listbox listitem log main marquee math menu menubar menuitem menuitemcheckbox "
    "menuitemradio meter navigation note option paragraph progressbar radio radiogroup region row rowgroup scrollbar "
    "search searchbox separator slider spinbutton status strong subscript superscript switch tab tablist tabpanel term "
    "textbox time timer toolbar tooltip tree treeitem".split()
)


@lru_cache(maxsize=1024)
def _obsolete_message(tag: str, names: tuple[str, ...], allows_width: bool) -> str | None:
    obsolete = [name for name in names if name in _OBSOLETE.get(tag, ())]
    if allows_width and tag.startswith("col"):
        obsolete = [name for name in obsolete if name != "width"]
    if not obsolete:
        return None
    instead = " and ".join(dict.fromkeys(_INSTEAD.get(name, "CSS") for name in obsolete))
    return f"{', '.join(obsolete)} on <{tag}> {'is' if len(obsolete) == 1 else 'are'} obsolete; use {instead}"


@Rule(
    "obsolete-attribute", "warning", ALL, source="HTML Standard, obsolete features",
    bad='<table>\n  <tr><td align="right">4</td></tr>\n</table>',
    good='<table>\n  <tr><td style="text-align: right">4</td></tr>\n</table>',
)  # fmt: skip
def obsolete_attribute(table: TableContext) -> Iterator[Violation]:
    """A part of a table has an attribute that HTML has dropped, such as `align`, `cellpadding` or `summary`.

    Browsers still honour most of them, but validators reject them. The `paper` profile accepts `width` on a `col`,
    which the paper asks for.
    """
    allows_width = table.profile == "paper"
    for element in (table.element, *table.select(_WITH_OBSOLETE)):
        message = _obsolete_message(element.tag, tuple(element.attrs), allows_width)
        if message and (element.tag != "table" or element is table.element):
            yield element, message, None


@Rule(
    "invalid-role", "warning", ALL, source="ARIA in HTML; WAI-ARIA, required context and owned elements",
    bad='<table>\n  <tr><th>Crop</th><th>Order</th></tr>\n  <tr><td>Oats</td><td role="button">Buy</td></tr>\n</table>',
    good="<table>\n  <tr><th>Crop</th><th>Order</th></tr>\n"
    "  <tr><td>Oats</td><td><button>Buy</button></td></tr>\n</table>",
)  # fmt: skip
def invalid_role(table: TableContext) -> Iterator[Violation]:
    """A `role` takes a table apart, repeats what the element is, or lacks the roles that belong around or inside it.

    A cell with another role is no longer a cell, so the values after it are announced under the wrong headers.
    `role="table"` is spared when the rows and cells restate their roles too, as CSS that sets `display` needs.
    """
    role = role_of(table.element)
    parts = [part for part in table.select("[role]") if part.tag in _FITTING_ROLES]
    if role and not table.unknown.attribute(table.element, "role"):
        if role == "table" and not any(role_of(part) == "row" for part in parts):
            fix: Safety = "unsafe" if table.facts.styling.selects_by("role") else "safe"
            yield table.element, 'a <table> has role="table" already; remove the attribute', fix
        elif role not in (*TABLE_ROLES, *LAYOUT_ROLES, *_CELL_ROLES, *_OTHER_ROLES) and "-" not in role:
            yield table.element, f'{role[:40]!r} is no ARIA role; remove it, or write "presentation" for layout', None
    for part in parts if role in ("", *TABLE_ROLES) else ():
        own = role_of(part)
        if own and own not in _FITTING_ROLES[part.tag] and not table.unknown.attribute(part, "role"):
            message = f'role="{own[:40]}" takes this <{part.tag}> out of its table; put it on an element in a cell'
            yield part, message, None


@invalid_role.fixed_by
def _remove_role(editor: Editor, table: TableContext, elements: list[Element]) -> None:
    """Safe: removes `role="table"` from a `table`."""
    editor.remove_attribute(table.element, "role")


def _lacks_rows(table: Element) -> bool:
    is_owner = table.attr("aria-owns") is not None
    return not is_owner and table.select_one("*") is not None and not table.select_one("tr,[role=row i],[aria-owns]")


@invalid_role.on_page
def _aria_structure(context: PageContext) -> Iterator[PageViolation]:
    page = context.page
    for element in page.root.select("[role]:not(table,thead,tbody,tfoot,tr,td,th)"):
        role, message = role_of(element), None
        if role in _CELL_ROLES and not element.closest("tr,[role=row i]"):
            # A table with no rows at all has its own finding.
            if (around := element.closest(TABLES)) and around in context.readings.by_element:
                message = f'role="{role}" must be inside an element with role="row"'
        elif role in TABLE_ROLES and _lacks_rows(element) and not isinstance(page, Template):
            message = f'role="{role}" has no rows; put its cells in elements with role="row"'
        if message:
            table = context.table_around(element)
            yield page.position(element), message, table.reading.index if table else None
