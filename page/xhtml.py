"""XHTML whose elements close themselves, which an HTML parser would leave open.

The end tags are written out. An XML parser would do too, but it refuses `&nbsp;` and keeps no line numbers.
"""

import re

from ..support.patterns import pattern

# HTML reads these alike whether or not they close themselves. The last line is SVG's and MathML's.
_HARMLESS = (
    "area base br col embed hr img input link meta param source track wbr frame td th tr colgroup "
    "path rect circle ellipse line polyline polygon use stop image g defs svg mspace mrow mi mo none mprescripts"
).split()
_RAW_TEXT = "script|style|title|textarea|iframe"
_ATTRIBUTES = r"""(?:\s(?:[^<>"'/]++|/(?!>)|"[^"<]*+"|'[^'<]*+')*+)?"""
_SELF_CLOSED = pattern(rf"<(?!(?:{'|'.join(_HARMLESS)})[\s/])([a-z][\w:.-]*+)({_ATTRIBUTES})/>", re.I)
_SELF_CLOSED_RAW_TEXT = pattern(rf"<({_RAW_TEXT})({_ATTRIBUTES})/>(?![^<]*+</\1)", re.I)


def with_end_tags(text: str, *, is_xml: bool) -> str:
    """Of a page that only claims XHTML's namespace, just the tags that would swallow the rest of it are closed."""
    # Nearly always, all that close themselves are harmless. Their ends are much quicker to find than their starts.
    tags = {piece[piece.rfind("<") :] for piece in text.split("/>")[:-1]}
    if not any(_SELF_CLOSED.match(tag + "/>") for tag in tags):
        return text
    return (_SELF_CLOSED if is_xml else _SELF_CLOSED_RAW_TEXT).sub(r"<\1\2></\1>", text)
