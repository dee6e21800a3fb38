"""The one way from a source to a page. A kind of file that is added here works in every verb."""

import re
from collections.abc import Iterable
from dataclasses import replace

from ..support.errors import KootableError
from ..support.limits import check_page_size
from ..support.patterns import pattern
from .document import Page
from .markdown import MARKDOWN_EXTENSIONS, is_markdown, markdown_page, rough_text
from .source import Source
from .xhtml import with_end_tags

PAGE_EXTENSIONS = (".html", ".htm", ".xhtml", ".mht", ".mhtml", ".eml")

_HEAD = 65_536  # a delivered e-mail has many lines of headers before its type
_START = r"(?:\ufeff|\xef\xbb\xbf)?\s*+"
_LINE = r"[^\r\n]*+(?:\r\n?|\n)"
_MIME = pattern(
    rf"{_START}(?:From {_LINE})?(?:(?!content-type:)[\w-]++:{_LINE}(?:[ \t]{_LINE})*+)*+content-type:\s*+\w++/", re.I
)
_XML = pattern(rf"{_START}<\?xml\s")
_XML_ROOT = rf"{_START}(?:<[?!][^>]*+>\s*+)*+<"
# Files that hold tables, but not as HTML. An HTML parser would find none in them, and no fault.
_OTHER_FORMATS = {
    "a PDF file": "%PDF-",
    "a compressed file": r"\x1f\x8b\x08",
    "an office document or a ZIP file": r"PK\x03\x04",
    "an old office document or an Outlook message": r"\xd0\xcf\x11\xe0",
    "an RTF file": r"\{\\rtf",
    "an XML spreadsheet": rf"{_XML_ROOT}(?:ss:)?Workbook\s",
    "an office document in XML": rf"{_XML_ROOT}(?:office:document|w:wordDocument|w:document|pkg:package)\b",
}
_OTHER_FORMAT = pattern("|".join(f"({start})" for start in _OTHER_FORMATS.values()))


def load_page(source: Source, *, locations: bool = False) -> Page:
    """`locations` records where each tag and attribute starts and ends, which only linting and fixing need."""
    content = source.read()
    head = rough_text(content[:_HEAD])
    # A message's plain text may have a pipe table too.
    if _MIME.match(head) and not source.name.lower().endswith(MARKDOWN_EXTENSIONS):
        from .mime import unpacked

        check_page_size(source.name, len(content))
        source = unpacked(content, source)
        content = source.content
    elif is_markdown(source, content):
        return markdown_page(content, source, locations=locations)
    elif other := _OTHER_FORMAT.match(head):
        kind = [*_OTHER_FORMATS][(other.lastindex or 1) - 1]
        advice = "unpack it" if "compressed" in kind else "save or export it as a web page"
        raise KootableError(f"{source.name}: this is {kind}, not HTML; {advice}")
    page = Page(content, source, locations=locations)
    is_xml = page.is_xhtml or _XML.match(head) is not None
    if is_xml or (page.ends_in_raw_text and "/1999/xhtml" in head):
        closed = with_end_tags(page.text, is_xml=is_xml)
        if len(closed) > len(page.text):
            origin = replace(source, as_written=(content, page.encoding, page.text))
            page = Page(closed, origin, locations=locations)
    return page


def normalised_extensions(names: Iterable[str]) -> list[str]:
    """`HTML`, `.html` and `*.html` all mean `.html`."""
    return ["." + name.strip(" *.").lower() for name in names]
