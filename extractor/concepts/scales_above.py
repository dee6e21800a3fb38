"""A scale in a heading or line over a list of labels. Outside a table, nothing says which values it is for."""

from ...convention.measures.footnotes import footnoted_scales
from ...convention.model.diagnostics import quoted
from ...page.rich import printed
from ...page.text import HEADINGS
from .page_text import PageText

_MOST_LINES, _LONGEST = 16, 120


def scale_warning(shown: PageText, offset: int) -> str:
    """For the number at this offset of the page's text; empty if no scale stands over it."""
    own = shown.line_at(offset)
    for line in reversed(range(max(own - _MOST_LINES, 0), own)):
        text = shown.lines[line]
        is_heading = shown.box_at(shown.line_starts[line]).block.tag in HEADINGS
        stated = footnoted_scales([printed(text)], None) if len(text) < _LONGEST else ()
        # `Sales (in millions)` is another value's label, unless it is a heading.
        if stated and (is_heading or text[0] in "(（" or not (stated[0].subject or stated[0].is_bracketed)):
            return f"is under {quoted(text)}, whose scale may be its own too, and is not applied"
        if is_heading:
            break
    return ""
