"""The text that a reader sees.

Flattening markup must not glue `412<sup>1</sup>` into 4121 or `12<br>345` into a number. So a *rich text* keeps
line breaks as newlines and wraps superscripts in RAISE and LOWER; `printed` turns it into an ordinary string.
"""

import re
from collections.abc import Container, Iterable, Iterator, Mapping
from functools import lru_cache

from ..support.patterns import pattern
from .dom import Element, Node, Text

# Control characters that HTML forbids. Being ASCII, they keep Python's string operations on their fast paths.
_BREAK, RAISE, LOWER, NESTED_TABLE = "\x01\x02\x03\x04"
# The parser never leaves a NUL in text, so many texts can be joined by one and worked on in a single pass.
SEPARATOR = "\0"

HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
BLOCKS = frozenset(
    "address article aside blockquote br caption center dd details div dl dt fieldset figcaption figure footer form "
    "h1 h2 h3 h4 h5 h6 header hr legend li main nav ol option p pre section summary table tr ul".split()
)
UNSHOWN = frozenset(
    "script style template head title rt rp annotation iframe noframes noembed noscript datalist".split()
)
_STRUCK = ("s", "del", "strike")
_INLINE_WITH_MEANING = frozenset({"sup", "sub", "img", "input", "select", "button", *_STRUCK})
_NOT_PLAIN = BLOCKS | UNSHOWN | _INLINE_WITH_MEANING

_SET_APART = frozenset({"td", "th", "button", *_STRUCK})
LINKS_IN_PAGE = 'a[href^="#"]'
_CONTROL_REFERENCE = rb"#(?<=&#)[xX]?0*+[1-4](?![0-9a-fA-F]++;|\d)"
_RAISABLE = ("a", "span", "font")
_INVISIBLE = "\u200b\ufeff\u00ad\u200e\u200f\u2060\u202a\u202b\u202c"
_BREAKS = pattern(f"{_BREAK}[ {_BREAK}]*+")
_ODD_SPACES = "\n\t\r\f\xa0\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u2028\u2029\u202f\u205f\u3000"
_RAISED_STYLE = pattern(r"vertical-align\s*:\s*super|(?<![\w-])top\s*:\s*-[\d.]+", re.I)
_LINKED_MARK = pattern(r"[\[(]?(?:\d{1,3}|[a-z]|[*†‡§¶]{1,3})[\])]?")
SUPERSCRIPT_DIGITS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_TO_SUPERSCRIPT = str.maketrans("0123456789+-−–()", SUPERSCRIPT_DIGITS + "⁺⁻⁻⁻⁽⁾")
_TO_SUBSCRIPT = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def clear_control_characters(root: Node, source: bytes | str) -> bool:
    """Replace the page's own RAISE, LOWER and the like, so that they cannot pass for ours. False if it has none."""
    data = source if isinstance(source, bytes) else source.encode(errors="replace")
    if not any(code in data for code in range(1, 5)) and not (b"#" in data and re.search(_CONTROL_REFERENCE, data)):
        return False
    for node in root.descendants:
        if type(node) is Text and not node.data.isprintable():
            node.data = node.data.translate(dict.fromkeys(range(1, 5), "\ufffd"))
    return True


def not_plain(root: Element, by_tag: Mapping[str, list[Element]]) -> list[Element]:
    """Of the elements under `root`, those that make their parent read otherwise than as its bare text content."""
    found = [element for tag in _NOT_PLAIN.intersection(by_tag) for element in by_tag[tag]]
    found += [each for tag in ("span", "font") for each in by_tag.get(tag, ()) if _may_be_raised(each, tag)]
    return found + root.select(LINKS_IN_PAGE) if "a" in by_tag else found


def is_plain(element: Element) -> bool:
    tag = element.tag
    return tag not in _NOT_PLAIN and not (tag in _RAISABLE and _may_be_raised(element, tag))


def _may_be_raised(element: Element, tag: str) -> bool:
    if tag == "a":
        return (element.attr("href") or "")[:1] == "#"
    style = element.attr("style")
    return style is not None and _raises(style)


@lru_cache(maxsize=1024)
def _raises(style: str) -> bool:
    return _RAISED_STYLE.search(style) is not None


def raw_text(node: Iterable[Node], hidden: Container[Element], *, into_tables: bool = True) -> str:
    """The node's rich text before `tidy`. Without `into_tables`, NESTED_TABLE stands for each table in it."""
    return raw_texts([node], hidden, into_tables=into_tables)[0]


def raw_texts(nodes: Iterable[Iterable[Node]], hidden: Container[Element], *, into_tables: bool = True) -> list[str]:
    texts = []
    alts: list[int] = []
    for node in nodes:
        parts: list[str] = []
        _gather(node, hidden, into_tables, parts, alts)
        if alts:
            # A flag beside its country's name says nothing new.
            pictured = {index: parts[index] for index in alts}
            written = "".join(part for index, part in enumerate(parts) if index not in pictured)[:2000].casefold()
            for index, alt in pictured.items():
                parts[index] = "" if alt.casefold() in written else f" {alt} "
            alts.clear()
        texts.append("".join(parts))
    return texts


def _gather(
    node: Iterable[Node], hidden: Container[Element], into_tables: bool, parts: list[str], alts: list[int]
) -> None:
    for child in node:
        if type(child) is Text:
            parts.append(child.data)
            continue
        if type(child) is not Element or (hidden and child in hidden):
            continue
        tag = child.tag
        if tag in BLOCKS:
            parts.append(_BREAK)
            if tag == "table" and not into_tables:
                parts.append(NESTED_TABLE)
            elif tag != "br":
                start = len(parts)
                _gather(child, hidden, into_tables, parts, alts)
                if tag == "pre":
                    parts[start:] = [part.replace("\n", _BREAK) for part in parts[start:]]
                parts.append(_BREAK)
        elif tag == "sup" or (tag in _RAISABLE and _may_be_raised(child, tag) and _is_raised(child, parts)):
            raised = child.text
            if len(raised) > 3:  # long enough for markup to matter
                raised = raw_text(child, hidden).replace(RAISE, "").replace(LOWER, "").replace(_BREAK, " ")
            if raised := raised.strip():
                parts.append(f"{RAISE}{raised}{LOWER}")
        elif tag == "img":
            if alt := (child.attr("alt") or "").strip():
                alts.append(len(parts))
                parts.append(alt)
        elif tag == "sub" and parts and parts[-1][-1:].isdigit():
            parts.append(child.text.translate(_TO_SUBSCRIPT))
        elif tag in ("input", "select"):
            parts.append(f" {_control_text(child)} ")
        elif tag in _SET_APART:  # an old price must not run into the new one
            parts.append(_BREAK if tag in _STRUCK else " ")
            _gather(child, hidden, into_tables, parts, alts)
            parts.append(_BREAK if tag in _STRUCK else " ")
        elif tag not in UNSHOWN:
            _gather(child, hidden, into_tables, parts, alts)


def _is_raised(element: Element, before: list[str]) -> bool:
    label = element.text
    if element.tag != "a":
        return len(label) <= 12
    last = before[-1] if before else ""
    glued = last[-1:].isalnum() or (not label.isalnum() and last != _BREAK and last.strip() != "")
    return glued and bool(_LINKED_MARK.fullmatch(label))


def _control_text(control: Element) -> str:
    if control.tag == "select":
        option = control.select_one("option[selected]") or control.select_one("option")
        return option.text if option else ""
    kind = (control.attr("type") or "").lower()
    if kind in ("checkbox", "radio"):
        return "☑" if control.checked else ""
    return "" if kind in ("hidden", "password", "image", "file") else control.attr("value") or ""


def tidy(texts: list[str]) -> list[str]:
    """Raw texts as rich texts: white space collapsed as a browser collapses it."""
    joined = raw = SEPARATOR.join(texts)
    is_ascii = joined.isascii()
    for character in () if is_ascii else filter(joined.__contains__, _INVISIBLE):
        joined = joined.replace(character, "")
    if any(map(joined.__contains__, _ODD_SPACES[:4] if is_ascii else _ODD_SPACES)) or "  " in joined:
        joined = " ".join(joined.split())
    edges = " "
    if _BREAK in joined:
        joined, edges = _BREAKS.sub("\n", joined.replace(" " + _BREAK, _BREAK)), " \n"
    for edge in edges:
        joined = joined.strip(edge).replace(edge + SEPARATOR, SEPARATOR).replace(SEPARATOR + edge, SEPARATOR)
    return texts if joined == raw else joined.split(SEPARATOR)


def matches_in(joined: str, wanted: re.Pattern[str]) -> Iterator[tuple[int, re.Match[str]]]:
    """Each match in texts joined by SEPARATOR, with the number of separators before it."""
    position = offset = 0
    for match in wanted.finditer(joined):
        position += joined.count(SEPARATOR, offset, offset := match.start())
        yield position, match


def rich_text(node: Iterable[Node], hidden: Container[Element]) -> str:
    return tidy([raw_text(node, hidden)])[0]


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


def visible_text(node: Iterable[Node], hidden: Container[Element]) -> str:
    return printed(rich_text(node, hidden))
