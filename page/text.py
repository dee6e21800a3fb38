"""The text that a reader sees. `Walker` alone decides it, for `extract`, `mine` and `find` alike."""

from collections.abc import Container, Iterable, Mapping
from functools import lru_cache
from itertools import filterfalse
from operator import methodcaller
from typing import Any, Protocol

from ..support.patterns import pattern
from .cents import as_cents, is_currency_symbol, is_named_cents
from .dom import Element, Node, Text
from .icons import Icon, icon_of, is_ligature, write_labels
from .junctions import Junction
from .maths import formula_text
from .rich import BREAK, LOWER, NESTED_TABLE, RAISE, SEPARATOR, TO_SUBSCRIPT, printed, tidy, unmarked
from .styles import CLIPPED, INLINE_STYLES, KNOWN_CLASSES, RAISED, STRUCK, Styles, mark_in
from .symbol_fonts import FONTS, as_drawn, symbol_font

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
_EDGES = dict.fromkeys((*BLOCKS, *_OUTER_BLOCKS), BREAK) | dict.fromkeys((*CELLS, "button"), " ")
# A whole page has a line for each of these.
LINE_BREAKING = BLOCKS | CELLS | _OUTER_BLOCKS
# For these, the tag is not enough: `Walker._examine` looks at the element.
_GAUGES = frozenset({"meter", "progress"})
_EXAMINED = UNSHOWN | CONTROLS | _GAUGES | {"sup", "sub", "img", "svg", "math", "small", *_STRUCK_TAGS}
_NOT_PLAIN = _EXAMINED | {"table", "pre"}
_EDGED = ",".join(sorted({*BLOCKS, "button"}))
_STYLE, _CLASS, _HREF, _FACE = (methodcaller("attr", name) for name in ("style", "class", "href", "face"))
TABLE_PARTS = frozenset({"caption", "thead", "tfoot", "col", "colgroup"})
_LINK_IN_PAGE, _LIGATURE = "link", "ligature"
_LONGEST_RAISED = 100

LINKS_IN_PAGE = 'a[href^="#"]'
# How a text ends and the next begins where, run together, they would read as one word or number.
_ENDS_WORD = "%).,"
_BEGINS_WORD = r"[^\W_]|[-−+(.,$€£]\d"
_TOUCHES = pattern(_BEGINS_WORD)
_JUNCTION = pattern(rf"\0(?<=[\w{_ENDS_WORD}]\0)(?:{_BEGINS_WORD})")
_LINKED_MARK = pattern(r"[\[(]?(?:\d{1,3}|[a-z]|[*†‡§¶]{1,3})[\])]?")


def not_plain(by_tag: Mapping[str, list[Element]], styles: Styles) -> list[Element]:
    """Of these elements, those that read otherwise than as their bare text content, even with no text beside them."""
    found: list[Element] = []
    for tag, elements in by_tag.items():
        if tag in _NOT_PLAIN:
            found += elements
        elif tag not in TABLE_PARTS:
            found += filterfalse(len, elements) if tag != "br" else ()
            # Thousands of elements share a few styles and classes, which are nearly always of no account.
            is_linked_in_page = tag == "a" and any(href[:1] == "#" for href in map(_HREF, elements) if href)
            may_be_marked = is_linked_in_page or styles.marked or any(map(mark_in, {*map(_STYLE, elements)} - {None}))
            may_be_marked = may_be_marked or (tag == "font" and any(map(symbol_font, {*map(_FACE, elements)})))
            suspects = elements if may_be_marked else filter(_CLASS, elements)
            found += (each for each in suspects if _mark_of(each, tag, styles) or _is_blank(each, tag))
    return found


def has_texts_apart(element: Element) -> bool:
    """Whether a reader may see a gap between two of its texts that its bare text content lacks."""
    if len([*element.stripped_strings]) < 2:
        return False
    return _JUNCTION.search(SEPARATOR.join(element.strings)) is not None or element.select_one(_EDGED) is not None


def _is_blank(element: Element, tag: str) -> bool:
    """Editors put a space into an icon's element, so that it is not taken for empty."""
    if tag in ("i", "em", "span") and len(element) == 1 and type(text := element[0]) is Text:
        return text.data.isspace() and element.attr("class") is not None
    return not len(element)


def _mark_of(element: Element, tag: str, styles: Styles) -> str | None:
    """How styles set an inline element apart, or what else makes it worth a closer look."""
    if styles.marked and element in styles.marked:
        return styles.marked[element]
    style, classes = element.attr("style"), element.attr("class")
    return (
        (style and mark_in(style))
        or (classes and _mark_by_class(classes))
        or (_LINK_IN_PAGE if tag == "a" and (element.attr("href") or "")[:1] == "#" else None)
        or (symbol_font(element.attr("face")) if tag == "font" else None)
    )


@lru_cache(maxsize=2048)
def _mark_by_class(classes: str) -> str | None:
    return _LIGATURE if is_ligature(classes) else next(filter(None, map(KNOWN_CLASSES.get, classes.split())), None)


class Builder(Protocol):
    """Makes something of each text and element that is shown, and adds it to what it made of their `siblings`."""

    def add_text(self, siblings: list[Any], source: Node, text: str) -> None:
        """`text` is the walker's last part, and is not blank."""

    def add_element(self, siblings: list[Any], element: Element, tag: str, start: int, children: list[Any]) -> None:
        """The element has ended. Its text is the walker's parts from `start` on."""


class Walker:
    """Gathers the text of what it walks in `parts`, as rich text before `tidy`.

    A picture's part is empty, and it is in `icons` by that part's position. `struck` are the runs of parts that are
    struck out. Without `into_tables`, NESTED_TABLE stands for each table.
    """

    def __init__(
        self,
        hidden: Container[Element],
        builder: Builder | None = None,
        *,
        into_tables: bool = True,
        styles: Styles = INLINE_STYLES,
    ) -> None:
        self._hidden, self._builder, self._into_tables, self._styles = hidden, builder, into_tables, styles
        self.parts: list[str] = []
        self.icons: dict[int, Icon] = {}
        self.struck: list[range] = []
        # Whether digits were joined that a style sheet which we lack may set apart.
        self.has_doubtful_join = False
        # The last text, while nothing but pictures and inline tags has followed it, and it ends as a word does.
        self._open_word: Text | None = None

    def walk(self, nodes: Iterable[Node], is_preformatted: bool = False) -> list[Any]:
        """Returns what the builder made of the nodes."""
        parts, hidden, builder, styles = self.parts, self._hidden, self._builder, self._styles
        generated = styles.generated
        built: list[Any] = []
        for node in nodes:
            if type(node) is Text:
                if is_preformatted:
                    self._add_lines(built, node)
                    continue
                text = node.data
                if self._open_word is not None and parts and _TOUCHES.match(text):
                    text = self._after_junction(self._open_word, node)
                parts.append(text)
                self._open_word = node if (last := text[-1:]).isalnum() or last in _ENDS_WORD else None
                if builder and not text.isspace():
                    builder.add_text(built, node, text)
            elif type(node) is Element and not (hidden and node in hidden):
                tag, own_text, mark = node.tag, None, None
                if edge := _EDGES.get(tag):
                    if tag == "table" and not self._into_tables:
                        own_text = NESTED_TABLE
                    elif not builder and tag in ("div", "p"):
                        mark = _mark_of(node, tag, styles)
                        if mark in FONTS:
                            own_text = self._in_font(node, mark)
                        elif not len(node) and (icon := icon_of(node, tag)) and (icon.label or "icon" in icon.name):
                            self.icons[len(parts)] = icon
                            parts.append("")
                elif (mark := _mark_of(node, tag, styles)) or tag in _EXAMINED or _is_blank(node, tag):
                    edge, own_text = self._examine(node, tag, mark)
                    if edge is None:
                        continue
                start = len(parts)
                if edge:
                    parts.append(edge)
                    self._open_word = None
                if own_text is None and tag != "br":
                    walk = self.walk_inside if generated and node in generated else self.walk
                    children = walk(node, is_preformatted or tag == "pre")
                else:
                    children = []
                    if own_text is not None:
                        self._add(children, node, own_text)
                if edge:
                    parts.append(edge)
                    self._open_word = None
                    if mark == STRUCK or tag in _STRUCK_TAGS:
                        self.struck.append(range(start, len(parts)))
                if builder:
                    builder.add_element(built, node, tag, start, children)
        return built

    def walk_inside(self, element: Element, is_preformatted: bool = False) -> list[Any]:
        """Its children, between any signs that a style sheet prints in it."""
        if element not in self._styles.generated:
            return self.walk(element, is_preformatted)
        (before, after), built = self._styles.generated[element], list[Any]()
        self._add(built, element, before)
        built += self.walk(element, is_preformatted)
        self._add(built, element, after)
        return built

    def take_text(self) -> tuple[str, list[Icon]]:
        """All that has been walked as one value, and the icons that this leaves out. The walker then starts afresh."""
        parts, left_out = self.parts, []
        if self.struck:
            _drop_replaced(parts, self.struck)
            self.struck.clear()
        if self.icons:
            left_out = write_labels(parts, self.icons)
            self.icons.clear()
        text, self._open_word = "".join(parts), None
        parts.clear()
        return text, left_out

    def _add(self, siblings: list[Any], source: Node, text: str) -> None:
        self.parts.append(text)
        if text:
            self._open_word = None
            if self._builder and text.strip():
                self._builder.add_text(siblings, source, text)

    def _add_lines(self, siblings: list[Any], node: Text) -> None:
        for line in node.data.split("\n"):
            self._add(siblings, node, line)
            self.parts.append(BREAK)
        self.parts.pop()

    def _after_junction(self, left: Text, right: Text) -> str:
        """The text on the right, after a break if a reader sees one."""
        text, end = right.data, left.data[-2:]
        are_digits = end.rstrip(".,")[-1:].isdigit() and text[0].isdigit()
        if self._builder and not are_digits:
            return text  # a builder has each text apart, and is spared the cost
        junction = Junction(left, right, self._styles)
        if are_digits and junction.opened:
            is_set_as_cents = any(map(is_named_cents, junction.opened)) or junction.is_smaller()
            if is_set_as_cents and (cents := as_cents(self._tail(), junction.opened[-1], text)):
                return cents
            if len(text) < 4 and junction.is_smaller() and junction.is_at_top():
                return f"{RAISE}{text.strip()}{LOWER}"
        # A decimal mark holds its two sides together, however they are laid out.
        if (are_digits and not end[-1].isdigit()) or (text[0] in ".," and end[-1].isdigit()):
            is_apart = junction.is_line_break() and not junction.is_smaller()
        else:
            is_apart = junction.is_line_break() or (are_digits and (junction.is_gap() or junction.is_smaller()))
            self.has_doubtful_join |= are_digits and not is_apart and junction.may_be_styled_elsewhere()
        if is_apart:
            self.parts.append(BREAK)
        return text

    def _in_font(self, element: Element, font: str) -> str | None:
        """What a font of symbols draws for the element's one text."""
        if len([*element.stripped_strings]) != 1 or element.select_one("[face],[style*=font-family i],sup"):
            return None
        drawn = as_drawn(element.text, font)
        if drawn is None and not self._builder:
            self.icons[len(self.parts)] = Icon("", f"{font} {element.text.strip()}")
        return drawn or ""

    def _tail(self) -> str:
        return "".join(self.parts[-8:])[-60:]

    def _examine(self, element: Element, tag: str, mark: str | None) -> tuple[str | None, str | None]:
        """What stands on each side of the element, or None if it is not shown; and any text that replaces its own."""
        if tag in CONTROLS:
            return " ", _control_text(element)
        if tag in UNSHOWN:
            # We run no scripts, so a page's fallback markup counts. In a cell it would only repeat the value.
            is_fallback = tag == "noscript" and self._builder is not None and element.select_one("*") is not None
            return "" if is_fallback else None, None
        if tag == "math":
            is_after_digit = self._open_word is not None and self._open_word.data[-1:].isdigit()
            return "", " " * is_after_digit + formula_text(element)
        if tag == "svg" and (drawn := " ".join(each.text for each in element.select("text,foreignObject"))):
            return " ", drawn
        if tag in _GAUGES:
            if not self._builder and (value := element.attr("value")):
                self.icons[len(self.parts)] = Icon(value, tag)
            return "", ""
        if tag in ("img", "svg") or mark == _LIGATURE or _is_blank(element, tag):
            if element in self._styles.generated:
                return "", None
            if not self._builder and (icon := icon_of(element, tag)):
                self.icons[len(self.parts)] = icon
            return "", "" if tag == "svg" or mark == _LIGATURE else element.text
        if mark == STRUCK or tag in _STRUCK_TAGS:
            return BREAK, None
        text = element.text
        if mark in FONTS:
            return "", self._in_font(element, mark)
        if mark == CLIPPED:
            if self._builder or self._styles.wraps_formula(element):
                return "", None
            # It is for screen readers, and stands in for a picture or explains what is shown.
            if label := " ".join(text.split()):
                self.icons[len(self.parts)] = Icon(label, "")
            return "", ""
        before = self.parts[-1] if self.parts else ""
        # The two halves of a fraction: 3¹⁄₂.
        if tag == "sup" and text.isdecimal() and (after := element.next_sibling) and after.text[:1] == "⁄":
            return "", " " * before[-1:].isdigit() + text
        if tag == "sub":
            return "", text.translate(TO_SUBSCRIPT) if before[-1:].isdigit() else None
        is_raised = tag == "sup" or (mark is not None and _is_raised(text, mark, before))
        if 1 < len(text) < 12 and (is_raised or tag == "small"):
            # In 7€⁹⁵ the currency stands where the decimal mark would.
            sign = before[-1] if before[-2:-1].isdigit() and is_currency_symbol(before[-1]) else ""
            cents = as_cents(self._tail().removesuffix(sign), element, text + sign)
            if cents and not (is_raised and self._styles.begins_note(text.strip())):
                self.parts[-1] = before.rstrip().removesuffix(sign)
                return "", cents
        if not is_raised or is_currency_symbol(text.strip()):
            return "", None
        if len(text) > 3:  # long enough for markup to matter
            if len(" ".join(text.split())) > _LONGEST_RAISED:
                return " ", None  # small print, or a tag left open
            text = unmarked(raw_text(element, self._hidden))
        elif text[:1] in ".," and text[1:].isdecimal() and before[-1:].isdigit():
            return "", text  # raised decimals
        return "", f"{RAISE}{text.strip()}{LOWER}" if text.strip() else ""


def _drop_replaced(parts: list[str], struck: list[range]) -> None:
    """A struck-out value gives way to its replacement. With none, it is all that the cell says."""
    kept = parts.copy()
    for run in struck:
        kept[run.start : run.stop] = [" "] * len(run)
    whole, rest = "".join(parts), "".join(kept)
    test = str.isdigit if any(map(str.isdigit, whole)) else str.isalnum
    if any(map(test, "".join(rest.replace(LOWER, RAISE).split(RAISE)[::2]))):
        # What is left of one number must not run into the next.
        parts[:] = [BREAK if new != old else old for old, new in zip(parts, kept, strict=True)]
        if sum(any(map(str.isdigit, piece)) for piece in "".join(parts).split(BREAK)) < 2:
            parts[:] = kept


def _is_raised(text: str, mark: str, before: str) -> bool:
    """Whether a styled span, or a link within the page, is set as a superscript."""
    if mark == RAISED:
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


def raw_text(
    node: Iterable[Node], hidden: Container[Element], *, into_tables: bool = True, styles: Styles = INLINE_STYLES
) -> str:
    """The node's rich text before `tidy`. Without `into_tables`, NESTED_TABLE stands for each table in it."""
    walker = Walker(hidden, into_tables=into_tables, styles=styles)
    walker.walk(node)
    return walker.take_text()[0]


def rich_text(node: Iterable[Node], hidden: Container[Element], styles: Styles = INLINE_STYLES) -> str:
    return tidy([raw_text(node, hidden, styles=styles)])[0]


def visible_text(node: Iterable[Node], hidden: Container[Element]) -> str:
    return printed(rich_text(node, hidden))
