"""The row that heads a region of table rows."""

from collections.abc import Mapping, Sequence

from .twigs import NUMBER, Twig


def is_headed(rows: Sequence[Twig]) -> bool:
    """Whether the first row names the columns of the others."""
    return rows[0].tag == "tr" and _is_header(rows[0]) and not any(map(_is_header, rows[1:5]))


def header_of(body: Twig, parents: Mapping[Twig, Twig]) -> Twig | None:
    """The row that names the columns of a table's body."""
    if is_headed(body.kids):
        return body.kids[0]
    head = next((part for part in parents[body].kids[:2] if part.tag == "thead"), None) if body in parents else None
    return head.kids[-1] if head else None


def _is_header(row: Twig) -> bool:
    return len(row.kids) > 1 and all(cell.tag == "th" or _is_bold_label(cell) for cell in row.kids)


def _is_bold_label(cell: Twig) -> bool:
    bold = cell.node.select_one("b,strong") if cell.element is not None else None
    return (
        bold is not None
        and cell.size <= 40
        and NUMBER not in cell.shape
        and bold.text.split() == cell.node.text.split()
    )
