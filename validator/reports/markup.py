"""Keeping a page's text from acting as markup in a report."""

from ...formats.terminal import inert


def escaped(text: str) -> str:
    """Safe as text or as a double-quoted attribute, in HTML and in XML."""
    if not text.isprintable():
        text = inert(text).replace("\ufffe", "\ufffd").replace("\uffff", "\ufffd")
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace('"', "&quot;")


def in_ascii(markup: str) -> str:
    """With character references, which read the same however a shell or a server recodes the report."""
    return (
        markup
        if markup.isascii()
        else markup.encode(errors="replace").decode().encode("ascii", "xmlcharrefreplace").decode()
    )
