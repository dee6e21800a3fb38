"""Inline styles by which new markup looks like what it replaces."""

from ...page.dom import Element
from ..context import TableContext


def style_as_td(table: TableContext, cell: Element) -> str:
    """The declarations with which a `td` that becomes a `th` is drawn as before."""
    return "font-weight: inherit" + ("" if cell.attr("align") else "; text-align: inherit")
