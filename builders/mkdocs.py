"""The MkDocs plugin `kootable`."""

from collections.abc import Iterator
from pathlib import Path

from kootable.builders.publishing import Complaint, Place, SourceComment, has_declarations, linter_for, publish
from kootable.convention.datatypes.declarations import declaring_comment, parse_comment
from kootable.page import document
from kootable.page.grid import Grid
from kootable.page.markdown import markdown_page
from kootable.page.source import Source
from kootable.support.errors import KootableError
from kootable.support.patterns import pattern
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import BasePlugin, event_priority, get_plugin_logger
from mkdocs.structure.pages import Page

_log = get_plugin_logger("kootable")
# The fixer keeps a table's look by the style sheets, so it has to know the class that a theme's script will add.
_ADDED_BY_SCRIPT = {"readthedocs": "docutils"}
_DECLARED_TABLE = pattern(r"<!--\s*+kootable\s(?:[^-]|-(?!->))*+-->\s*+<table(?=>)")


class KootablePlugin(BasePlugin):  # type: ignore[type-arg, no-untyped-call]  # it has no settings
    @event_priority(50)  # before a minifier drops the comments
    def on_post_page(self, output: str, /, *, page: Page, config: MkDocsConfig) -> str:
        if not has_declarations(output):
            return output
        path = Path(page.file.abs_src_path or Path(config.docs_dir, page.file.src_uri))
        name = str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)
        try:
            if (linter := linter_for(path)) is None:
                return output
            source = markdown_page(page.file.content_string, Source(name))
            destination = Path(page.file.abs_dest_path)
            if added := _ADDED_BY_SCRIPT.get(config.theme.name or ""):
                output = _DECLARED_TABLE.sub(rf'\g<0> class="{added}"', output)
            output, complaints = publish(output, destination, linter, Place(name), _comments(source))
            complaints += _lost_cells(source) if "uneven-rows" in linter.rules else ()
        except KootableError as error:
            complaints = [Complaint(Place(name), str(error))]
        for place, message, is_error in sorted(complaints):
            (_log.warning if is_error else _log.info)("%s: %s", place, message)
        return output


def _comments(page: document.Page) -> Iterator[SourceComment]:
    tables = {comment.node: table for table in page.tables if (comment := declaring_comment(table))}
    for node, position in page.comments("kootable"):
        if node in tables:
            grid = Grid(page, tables[node])
            places = [Place(page.source, *page.position(cell)) for cell in grid.cells]
            rows = [[places[cell] for cell in grid.own_cells(y)] for y in range(len(grid.rows))]
            yield SourceComment(node.data, Place(page.source, *position), rows)
        elif parse_comment(node):
            yield SourceComment(node.data, Place(page.source, *position))


def _lost_cells(page: document.Page) -> Iterator[Complaint]:
    """These leave no trace in the built page."""
    assert page.markdown
    for table in filter(declaring_comment, page.tables):
        for (line, column), message, is_loss in page.markdown.flaws_in(table):
            # Unlike GitHub, MkDocs lets a code span hold a bare pipe.
            if is_loss and not any("|" in code for code in page.markdown.lines[line - 1].split("`")[1::2]):
                yield Complaint(Place(page.source, line, column), f"{message} [uneven-rows]")
