"""Keeping a page's text from acting as markup in a report."""

from ...convention.writing.escaping import escape
from ...formats.terminal import inert


def escaped(text: str) -> str:
    """Safe in HTML and XML, with control characters spelt out so that the reader can find them."""
    return escape(inert(text))


def in_ascii(markup: str) -> str:
    """With character references, which read the same however a shell or a server recodes the report."""
    return markup.encode("ascii", "xmlcharrefreplace").decode()
