"""Fixes that add parts to a table."""

from collections.abc import Iterable

from ...convention.writing.escaping import escape, rich_html
from ...page.dom import Element
from ...page.extents import start_tag
from ..context import TableContext
from .editor import Editor

# A caption that takes no room, and text that only a screen reader reads.
_NO_ROOM = "height: 0; margin: 0; padding: 0; border: 0"
_UNSEEN = "position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); white-space: nowrap"


def add_caption(editor: Editor, table: TableContext, markup: str, *, is_seen: bool) -> None:
    """Words that the page shows already, or never showed, are for screen readers and programs alone."""
    content = markup if is_seen else f'<span style="{_UNSEEN}">{markup}</span>'
    if captions := table.parts("caption"):
        end = editor.content(captions[0])[1]
        editor.replace(end, end, content)
        return
    opening = "<caption>" if is_seen else f'<caption style="{_NO_ROOM}">'
    at = (start_tag(table.element) or (0, 0))[1]
    editor.insert(
        table.element, [f"{opening}{content}</caption>"], before=table.grid.children[0], at=at, part="caption"
    )


def as_markup(text: str) -> str:
    return escape(" ".join(text.split()))


def nest_pairs(editor: Editor, cell: Element, caption: str, pairs: Iterable[tuple[str, str]]) -> None:
    """Replace a cell's content by a table of one record. All the texts are rich."""
    titles, values = (rich_html(list(texts)) for texts in zip(*pairs, strict=True))
    head = "".join(f'<th scope="col" class="boxhead">{title}</th>' for title in titles)
    body = "".join(f"<td>{value}</td>" for value in values)
    named = rich_html([caption.replace("\n", " ")])[0]
    parts = f"<caption>{named}</caption><thead><tr>{head}</tr></thead><tbody><tr>{body}</tr></tbody><tfoot></tfoot>"
    editor.replace(*editor.content(cell), f"<table>{parts}</table>")
