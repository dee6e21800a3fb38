"""Where the source text ends that a finding points at."""

from ..page.document import Page
from ..page.dom import Element
from ..support.patterns import pattern

Position = tuple[int, int]
# These are about what a cell holds. Any other finding is about a start tag, and a layout cell may hold a whole page.
ABOUT_CONTENT = frozenset({"value-mismatch", "wrong-total", "undefined-mark", "mixed-cell"})
_TAG_OR_TEXT = pattern(r"<[^>]*+>?|[^<]*[^<\s]")
_LONGEST = 2000


def element_end(page: Page, element: Element, rule: str) -> Position:
    """Where a finding of this rule ends."""
    return _in_file(page, _end_in_html(page, element, is_whole=rule in ABOUT_CONTENT))


def content_end(page: Page, element: Element) -> Position:
    return _in_file(page, _end_in_html(page, element, is_whole=True))


def _in_file(page: Page, end: Position) -> Position:
    return page.markdown.end_position(*end) if page.markdown else end


def _end_in_html(page: Page, element: Element, *, is_whole: bool) -> Position:
    """Just past the start tag, or the whole cell. An element that the parser implied takes the tag it stands at."""
    location = element.source_location
    if location is None:
        nearby = (*element.iter_elements(), *element.ancestors)
        written = next((node for node in nearby if type(node) is Element and node.source_location), None)
        return _end_in_html(page, written, is_whole=False) if written else (1, 2)
    tag = location.start_tag
    if not is_whole or element.tag not in ("td", "th"):
        return tag.end_line, tag.end_col + 1
    if location.end_tag:
        return location.end_tag.end_line, location.end_tag.end_col + 1
    text = page.text[tag.end_offset : tag.end_offset + _LONGEST].partition("<")[0].partition("\n")[0]
    return tag.end_line, tag.end_col + 1 + len(text.rstrip())


def token_end(line: str, column: int) -> int:
    """The column just past the tag, comment or text that starts here."""
    found = _TAG_OR_TEXT.match(line, column - 1, column + _LONGEST)
    return found.end() + 1 if found else column + 1
