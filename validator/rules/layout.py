"""Tables that only arrange a page."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from ...page.dom import Element
from ..context import LAYOUT_ROLES, TableContext, role_of
from ..evidence import may_be_filled_later
from ..rule import ALL, Rule, Violation

if TYPE_CHECKING:
    from ..fixes.editor import Editor

_LABELS = ("summary", "aria-label", "aria-labelledby", "aria-describedby")


def _semantics(table: TableContext) -> list[str]:
    """The markup in a table that only a data table should have."""
    found = [name for name in _LABELS if (table.element.attr(name) or "").strip()]
    for element in table.select("caption,th,td[headers],td[scope]"):
        found.append(f"<{element.tag}>" if element.tag != "td" else "scope" if element.attr("scope") else "headers")
    return list(dict.fromkeys(found))


@Rule(
    "layout-with-semantics", "error", ALL, tables="layout", source="WCAG technique F46",
    bad='<table role="presentation">\n  <tr><th>Menu</th><td>Welcome</td></tr>\n</table>',
    good='<table role="presentation">\n  <tr><td>Menu</td><td>Welcome</td></tr>\n</table>',
)  # fmt: skip
def layout_with_semantics(table: TableContext) -> Iterator[Violation]:
    """A table marked as layout has a caption, headers, a summary or an ARIA label.

    The markup says two opposite things. An ARIA label even makes browsers ignore the role.
    """
    role = role_of(table.element)
    if role in LAYOUT_ROLES and (found := _semantics(table)):
        message = (
            f'this table has role="{role}" but also {", ".join(found)}; remove those, or the role if it holds data'
        )
        yield table.element, message, None


@Rule(
    "unmarked-layout", "warning", ALL, tables="layout", source="WCAG technique F46; ARIA in HTML",
    bad='<table>\n  <tr><td><a href="/">Home</a></td><td><a href="/crops">Crops</a></td></tr>\n</table>',
    good='<table role="presentation">\n  <tr><td><a href="/">Home</a></td><td><a href="/crops">Crops</a></td></tr>\n'
    "</table>",
)  # fmt: skip
def unmarked_layout(table: TableContext) -> Iterator[Violation]:
    """A table seems to arrange the page, but does not say so.

    Screen readers announce its rows and columns as if they meant something. This rests on inference: if the table does
    hold data, give it a caption. A table that looks as if a script will fill it is spared.
    """
    if not role_of(table.element) and not may_be_filled_later(table.reading):
        found = _semantics(table)
        advice = f'add role="presentation"{" and remove " + ", ".join(found) if found else ""}'
        message = (
            f"this looks like a layout table ({table.reading.kind[1]}); {advice}, or add a <caption> if it is data"
        )
        yield table.element, message, None if found else "unsafe"


@unmarked_layout.fixed_by
def _mark_layout(editor: Editor, table: TableContext, elements: list[Element]) -> None:
    """Unsafe: adds `role="presentation"`, unless the table has headers or a summary, which a person must judge."""
    editor.set_attribute(table.element, "role", "presentation")
