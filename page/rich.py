"""Rich text: a string that keeps line breaks and superscripts, and the ways to tidy and print it.

Flattening markup must not glue `412<sup>1</sup>` into 4121 or `12<br>345` into a number. So a *rich text* keeps
line breaks as newlines and wraps superscripts in RAISE and LOWER; `printed` turns it into an ordinary string.
"""

import re
from collections.abc import Iterator
from functools import lru_cache

from ..support.patterns import pattern
from .dom import Node, Text

# Control characters that HTML forbids. Being ASCII, they keep Python's string operations on their fast paths.
BREAK, RAISE, LOWER, NESTED_TABLE = "\x01\x02\x03\x04"
TO_SUBSCRIPT = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
# The parser never leaves a NUL in text, so many texts can be joined by one and worked on in a single pass.
SEPARATOR = "\0"
_CONTROL_REFERENCE = rb"#(?<=&#)[xX]?0*+[1-4](?![0-9a-fA-F]++;|\d)"
_INVISIBLE = "\u200b\ufeff\u00ad\u200e\u200f\u2060\u202a\u202b\u202c"
_BREAKS = pattern(f"{BREAK}[ {BREAK}]*+")
_ODD_SPACES = "\n\t\r\f\xa0\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u2028\u2029\u202f\u205f\u3000"
SUPERSCRIPT_DIGITS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_TO_SUPERSCRIPT = str.maketrans("0123456789+-−–()", SUPERSCRIPT_DIGITS + "⁺⁻⁻⁻⁽⁾")


def unmarked(raw: str) -> str:
    """A raw text with a space for each line break, and nothing raised."""
    return raw.replace(RAISE, "").replace(LOWER, "").replace(BREAK, " ")


def clear_control_characters(root: Node, source: bytes | str) -> bool:
    """Replace the page's own RAISE, LOWER and the like, so that they cannot pass for ours. False if it has none."""
    data = source if isinstance(source, bytes) else source.encode(errors="replace")
    if not any(code in data for code in range(1, 5)) and not (b"#" in data and re.search(_CONTROL_REFERENCE, data)):
        return False
    for node in root.descendants:
        if type(node) is Text and not node.data.isprintable():
            node.data = node.data.translate(dict.fromkeys(range(1, 5), "\ufffd"))
    return True


def tidy(texts: list[str]) -> list[str]:
    """Raw texts as rich texts: white space collapsed as a browser collapses it."""
    joined = raw = SEPARATOR.join(texts)
    is_ascii = joined.isascii()
    for character in () if is_ascii else filter(joined.__contains__, _INVISIBLE):
        joined = joined.replace(character, "")
    if any(map(joined.__contains__, _ODD_SPACES[:4] if is_ascii else _ODD_SPACES)) or "  " in joined:
        joined = " ".join(joined.split())
    edges = " "
    if BREAK in joined:
        joined, edges = _BREAKS.sub("\n", joined.replace(" " + BREAK, BREAK)), " \n"
    for edge in edges:
        joined = joined.strip(edge).replace(edge + SEPARATOR, SEPARATOR).replace(SEPARATOR + edge, SEPARATOR)
    return texts if joined == raw else joined.split(SEPARATOR)


def matches_in(joined: str, wanted: re.Pattern[str]) -> Iterator[tuple[int, re.Match[str]]]:
    """Each match in texts joined by SEPARATOR, with the number of separators before it."""
    position = offset = 0
    for match in wanted.finditer(joined):
        position += joined.count(SEPARATOR, offset, offset := match.start())
        yield position, match


def printed(rich: str) -> str:
    """A rich text on one line, with raised numbers as Unicode superscripts."""
    if RAISE in rich:
        parts = rich.replace(LOWER, RAISE).split(RAISE)
        parts[1::2] = map(_superscript, parts[1::2])
        rich = "".join(parts)
    return rich.replace("\n", " ")


def all_printed(rich: list[str]) -> list[str]:
    return printed(SEPARATOR.join(rich)).split(SEPARATOR) if rich else []


@lru_cache(maxsize=1024)
def _superscript(content: str) -> str:
    if not content.strip("0123456789+-−–(), "):
        return content.translate(_TO_SUPERSCRIPT)
    return " " + content if content[0].isdigit() else content  # a digit left on the line would join the number
