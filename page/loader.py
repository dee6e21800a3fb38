"""The one way from a source to a page. A kind of file that is added here works in every verb."""

from collections.abc import Iterable

from .document import Page
from .markdown import is_markdown, markdown_page
from .source import Source

PAGE_EXTENSIONS = (".html", ".htm", ".xhtml")


def load_page(source: Source, *, locations: bool = False) -> Page:
    """`locations` records where each tag and attribute starts and ends, which only linting and fixing need."""
    content = source.read()
    if is_markdown(source, content):
        return markdown_page(content, source, locations=locations)
    return Page(content, source, locations=locations)


def normalised_extensions(names: Iterable[str]) -> list[str]:
    """`HTML`, `.html` and `*.html` all mean `.html`."""
    return ["." + name.strip(" *.").lower() for name in names]
