"""The Sphinx extension `kootable.sphinx`, for reStructuredText and MyST."""

from __future__ import annotations

from collections.abc import Iterator
from importlib.metadata import version
from linecache import getline, getlines
from pathlib import Path
from typing import TYPE_CHECKING

from docutils import nodes
from docutils.utils import get_source_line
from kootable.builders.publishing import Complaint, Place, SourceComment, has_declarations, linter_for, publish
from kootable.support.errors import KootableError
from kootable.support.patterns import pattern
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.util.logging import getLogger

if TYPE_CHECKING:
    from sphinx.application import Sphinx
    from sphinx.util.typing import ExtensionMetadata

_log = getLogger("kootable")
_BUILDERS = ("html", "dirhtml", "singlehtml")
_LONGEST_ROW = 20
_OURS = pattern(r"(?i)\s*+kootable(?:-ignore\b|\s++\w++\s*+=)")
_HTML_COMMENT = pattern(r"(?s)<!--(.*?)-->")


def setup(app: Sphinx) -> ExtensionMetadata:
    pages = _Pages()
    # After the other handlers, which may wrap or move a table.
    app.connect("doctree-resolved", pages.note, priority=900)
    app.connect("build-finished", pages.publish, priority=100)
    return {"version": version("kootable"), "parallel_read_safe": True, "parallel_write_safe": True}


class _Pages:
    """The pages of this build that have declarations. They are fixed last, when the theme's style sheets are there."""

    def __init__(self) -> None:
        self._comments: dict[str, list[SourceComment]] = {}

    def note(self, app: Sphinx, doctree: nodes.document, docname: str) -> None:
        if app.builder.name not in _BUILDERS:
            return
        for comment in list(doctree.findall(nodes.comment)):
            if _OURS.match(comment.astext()):
                raw = nodes.raw("", f"<!-- {comment.astext().replace('>', '&gt;')} -->\n", format="html")
                raw.source, raw.line = comment.source, comment.line
                comment.parent.replace(comment, raw)
        for raw in list(doctree.findall(nodes.raw)):
            if has_declarations(raw.astext()):
                self._comments.setdefault(docname, []).extend(_source_comments(raw))

    def publish(self, app: Sphinx, exception: Exception | None) -> None:
        noted, self._comments = self._comments, {}
        if exception or not isinstance(app.builder, StandaloneHTMLBuilder):
            return
        for docname, comments in noted.items():
            source, built = Path(app.env.doc2path(docname)), Path(app.builder.get_outfilename(docname))
            try:
                if (linter := linter_for(source)) is None:
                    continue
                encoding = app.config.html_output_encoding
                html, complaints = publish(built.read_text(encoding), built, linter, Place(str(source)), comments)
                built.write_text(html, encoding, "xmlcharrefreplace")
            except KootableError as error:
                complaints = [Complaint(Place(str(source)), str(error))]
            for place, message, is_error in sorted(complaints):
                location = f"{place.file}:{place.line or ''}"
                if is_error:
                    _log.warning("%s", message, location=location, type="kootable", subtype="table")
                else:
                    _log.info("%s", message, location=location)


def _source_comments(raw: nodes.raw) -> list[SourceComment]:
    place = _comment_place(raw)
    comments = [SourceComment(text, place) for text in _HTML_COMMENT.findall(raw.astext())]
    table = _table_after(raw)
    if table is None or not comments:
        return comments
    if table.parent is not raw.parent:  # a theme's wrapper, which may repeat the table's ids
        table.parent["ids"] = [name for name in table.parent["ids"] if name not in table["ids"]]
    # Sphinx would write these as empty elements between the comment and its table.
    if len(table["ids"]) > 1:
        raw.parent.insert(raw.parent.index(raw), nodes.target(ids=table["ids"][1:]))
        del table["ids"][1:]
    rows = [row for row in table.findall(nodes.row) if row.parent.parent.parent is table]
    return [*comments[:-1], comments[-1]._replace(rows=list(_row_places(rows, place)))]


def _table_after(raw: nodes.raw) -> nodes.table | None:
    for node in raw.findall(include_self=False, descend=False, siblings=True):
        while isinstance(node, nodes.container) and node.children:  # a theme's wrapper
            node = node[0]
        if not isinstance(node, nodes.Invisible | nodes.raw | nodes.system_message):
            return node if isinstance(node, nodes.table) else None
    return None


def _comment_place(raw: nodes.raw) -> Place:
    """docutils gives a comment the line after it."""
    source, line = get_source_line(raw)
    file = str(source or "")
    found = (number for number in range(line or 0, 0, -1) if "kootable" in getline(file, number).lower())
    return Place(file, next(found, line or 0))


def _row_places(rows: list[nodes.row], comment: Place) -> Iterator[list[Place]]:
    """docutils may be a line out, and counts a `csv-table`'s lines from each cell, so the file decides."""
    lines, last = getlines(comment.file), comment.line
    for row in rows:
        places, first = [], last + 1
        for cell in row.children:
            paragraph = cell.next_node(nodes.paragraph)
            stated = (paragraph.line or 0) if paragraph else 0
            word = next(iter(cell.astext().split()), "")
            likely = (stated, stated - 1) if stated > comment.line else range(first, last + _LONGEST_ROW)
            line = next((n for n in likely if word and 0 < n <= len(lines) and word in lines[n - 1]), None)
            places.append(Place(comment.file, line or max(stated, comment.line)))
            last = line or last
        yield places
