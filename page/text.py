"""The text that a reader sees. `Walker` alone decides it, for `extract`, `mine` and `find` alike.

Flattening markup must not glue `412<sup>1</sup>` into 4121 or `12<br>345` into a number. So a *rich text* keeps
line breaks as newlines and wraps superscripts in RAISE and LOWER; `printed` turns it into an ordinary string.
"""

import re
from collections.abc import Container, Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Any, Protocol

from ..support.patterns import pattern
from .dom import Element, Node, Text

# Control characters that HTML forbids. Being ASCII, they keep Python's string operations on their fast paths.
BREAK, RAISE, LOWER, NESTED_TABLE = "\x01\x02\x03\x04"
# The parser never leaves a NUL in text, so many texts can be joined by one and worked on in a single pass.
SEPARATOR = "\0"

HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
BLOCKS = HEADINGS.union(
    "address article aside blockquote br caption center dd details dir div dl dt fieldset figcaption figure footer "
    "form header hgroup hr legend li main menu nav ol option p pre section summary table tr ul".split()
)
UNSHOWN = frozenset(
    "script style template head title rt rp annotation iframe noframes noembed noscript datalist video audio".split()
)
CELLS = frozenset({"td", "th"})
_STRUCK_TAGS = ("s", "del", "strike")
STRUCK_OUT = f"{','.join(_STRUCK_TAGS)},[style*=line-through i]"

CONTROLS = frozenset({"input", "select", "textarea"})
# What stands on each side of these elements. An old price must not run into the new one.
_OUTER_BLOCKS = frozenset({"html", "body", "thead", "tbody", "tfoot"})
_EDGES = dict.fromkeys((*BLOCKS, *_OUTER_BLOCKS, *_STRUCK_TAGS), BREAK) | dict.fromkeys((*CELLS, "button"), " ")
# A whole page has a line for each of these.
LINE_BREAKING = BLOCKS | CELLS | _OUTER_BLOCKS
# For these, the tag is not enough: `Walker._examine` looks at the element.
_EXAMINED = UNSHOWN | CONTROLS | {"sup", "sub", "img", "svg"}
_NOT_PLAIN = (_EXAMINED | _EDGES.keys()) - CELLS - _OUTER_BLOCKS
# These are plain but for a few, which an attribute gives away.
_SELDOM_EXAMINED = frozenset({"a", "span", "font"})
_LONGEST_RAISED = 100

LINKS_IN_PAGE = 'a[href^="#"]'
_CONTROL_REFERENCE = rb"#(?<=&#)[xX]?0*+[1-4](?![0-9a-fA-F]++;|\d)"
_INVISIBLE = "\u200b\ufeff\u00ad\u200e\u200f\u2060\u202a\u202b\u202c"
_BREAKS = pattern(f"{BREAK}[ {BREAK}]*+")
_ODD_SPACES = "\n\t\r\f\xa0\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u2028\u2029\u202f\u205f\u3000"
_MEANINGFUL_STYLE = pattern(r"vertical-align\s*:\s*super|(?<![\w-])top\s*:\s*-[\d.]+|line-through", re.I)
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
    found += [each for tag in ("span", "font") for each in by_tag.get(tag, ()) if _may_be_special(each, tag)]
    return found + root.select(LINKS_IN_PAGE) if "a" in by_tag else found


def _may_be_special(element: Element, tag: str) -> bool:
    if tag == "a":
        return (element.attr("href") or "")[:1] == "#"
    style = element.attr("style")
    return style is not None and _is_meaningful(style)


@lru_cache(maxsize=1024)
def _is_meaningful(style: str) -> bool:
    return _MEANINGFUL_STYLE.search(style) is not None


class Builder(Protocol):
    """Makes something of each text and element that is shown, and adds it to what it made of their `siblings`."""

    def add_text(self, siblings: list[Any], source: Node, text: str) -> None:
        """`text` is the walker's last part, and is not blank."""

    def add_element(self, siblings: list[Any], element: Element, tag: str, start: int, children: list[Any]) -> None:
        """The element has ended. Its text is the walker's parts from `start` on."""


class Walker:
    """Gathers the text of what it walks in `parts`, as rich text before `tidy`.

    An image's part is empty, and its alt text is in `alts`. Without `into_tables`, NESTED_TABLE stands for each table.
    """

    def __init__(self, hidden: Container[Element], builder: Builder | None = None, *, into_tables: bool = True) -> None:
        self._hidden, self._builder, self._into_tables = hidden, builder, into_tables
        self.parts: list[str] = []
        self.alts: dict[int, str] = {}

    def walk(self, nodes: Iterable[Node], is_preformatted: bool = False) -> list[Any]:
        """Returns what the builder made of the nodes."""
        parts, hidden, builder = self.parts, self._hidden, self._builder
        built: list[Any] = []
        for node in nodes:
            if type(node) is Text:
                if is_preformatted:
                    self._add_lines(built, node)
                    continue
                parts.append(text := node.data)
                if builder and not text.isspace():
                    builder.add_text(built, node, text)
            elif type(node) is Element and not (hidden and node in hidden):
                tag, own_text = node.tag, None
                if edge := _EDGES.get(tag):
                    if tag == "table" and not self._into_tables:
                        own_text = NESTED_TABLE
                elif tag in _EXAMINED or (tag in _SELDOM_EXAMINED and _may_be_special(node, tag)):
                    edge, own_text = self._examine(node, tag)
                    if edge is None:
                        continue
                start = len(parts)
                if edge:
                    parts.append(edge)
                if own_text is None and tag != "br":
                    children = self.walk(node, is_preformatted or tag == "pre")
                else:
                    children = []
                    if own_text is not None:
                        self._add(children, node, own_text)
                if edge:
                    parts.append(edge)
                if builder:
                    builder.add_element(built, node, tag, start, children)
        return built

    def _add(self, siblings: list[Any], source: Node, text: str) -> None:
        self.parts.append(text)
        if self._builder and text.strip():
            self._builder.add_text(siblings, source, text)

    def _add_lines(self, siblings: list[Any], node: Text) -> None:
        for line in node.data.split("\n"):
            self._add(siblings, node, line)
            self.parts.append(BREAK)
        self.parts.pop()

    def _examine(self, element: Element, tag: str) -> tuple[str | None, str | None]:
        """What stands on each side of the element, or None if it is not shown; and any text that replaces its own."""
        if tag == "img":
            if alt := (element.attr("alt") or "").strip():
                self.alts[len(self.parts)] = alt
            return "", ""
        if tag in CONTROLS:
            return " ", _control_text(element)
        if tag == "svg":
            drawn = " ".join(each.text for each in element.select("text,foreignObject"))
            return " " if drawn else "", drawn
        if tag in UNSHOWN:
            # We run no scripts, so a page's fallback markup counts. In a cell it would only repeat the value.
            is_fallback = tag == "noscript" and self._builder is not None and element.select_one("*") is not None
            return "" if is_fallback else None, None
        before = self.parts[-1] if self.parts else ""
        if tag == "sub":
            return "", element.text.translate(_TO_SUBSCRIPT) if before[-1:].isdigit() else None
        if tag != "sup" and "line-through" in (element.attr("style") or "").lower():
            return BREAK, None
        text = element.text
        if tag != "sup" and not _is_raised(text, tag, before):
            return "", None
        if len(text) > 3:  # long enough for markup to matter
            if len(" ".join(text.split())) > _LONGEST_RAISED:
                return " ", None  # small print, or a tag left open
            text = unmarked(raw_text(element, self._hidden))
        return "", f"{RAISE}{text.strip()}{LOWER}" if text.strip() else ""


def _is_raised(text: str, tag: str, before: str) -> bool:
    """Whether a styled span, or a link within the page, is set as a superscript."""
    if tag != "a":
        return len(text) <= 12
    is_attached = before[-1:].isalnum() or (not text.isalnum() and before != BREAK and before.strip() != "")
    return is_attached and bool(_LINKED_MARK.fullmatch(text))


def _control_text(control: Element) -> str:
    if control.tag == "textarea":
        return control.text
    if control.tag == "select":
        option = control.select_one("option[selected]") or control.select_one("option")
        return option.text if option else ""
    kind = (control.attr("type") or "").lower()
    if kind in ("checkbox", "radio"):
        return "☑" if control.checked else ""
    return "" if kind in ("hidden", "password", "image", "file") else control.attr("value") or ""


def raw_text(node: Iterable[Node], hidden: Container[Element], *, into_tables: bool = True) -> str:
    """The node's rich text before `tidy`. Without `into_tables`, NESTED_TABLE stands for each table in it."""
    return raw_texts([node], hidden, into_tables=into_tables)[0]


def raw_texts(nodes: Iterable[Iterable[Node]], hidden: Container[Element], *, into_tables: bool = True) -> list[str]:
    walker = Walker(hidden, into_tables=into_tables)
    parts, alts, texts = walker.parts, walker.alts, []
    for node in nodes:
        walker.walk(node)
        if alts:
            # A flag beside its country's name says nothing new.
            written = "".join(parts)[:2000].casefold()
            for index, alt in alts.items():
                parts[index] = "" if alt.casefold() in written else f" {alt} "
            alts.clear()
        texts.append("".join(parts))
        parts.clear()
    return texts


def unmarked(raw: str) -> str:
    """A raw text with a space for each line break, and nothing raised."""
    return raw.replace(RAISE, "").replace(LOWER, "").replace(BREAK, " ")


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
