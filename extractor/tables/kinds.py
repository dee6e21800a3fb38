"""Data table or layout table."""

from ...convention.declarations import datatype_names
from ...page.grid import Grid
from .looks import filled


def declared_kind(grid: Grid) -> tuple[bool, str] | None:
    """Whether the markup says that the table holds data, and how; None if it is silent."""
    table = grid.element
    role = (table.attr("role") or "").lower().split()[:1]
    if role in (["presentation"], ["none"]):
        return False, f'it has role="{role[0]}"'
    if grid.is_aria or role in (["table"], ["grid"], ["treegrid"]):
        return True, f'it has role="{role[0]}"'
    if any(child.tag == "caption" for child in grid.children):
        return True, "it has a caption"
    if any(datatype_names(element) for pair in set(grid.cols) for element in pair if element is not None):
        return True, "it declares a datatype"
    if any(cell in grid.number_of for cell in table.select("[headers]")):
        return True, "its cells name their headers"
    return None


def inferred_kind(grid: Grid) -> tuple[bool, str]:
    """Whether the content is that of a data table, and why."""
    rows = [y for y in range(min(len(grid.rows), 50)) if len(filled(grid, y)) > 1]
    return len(rows) > 1, "content"
