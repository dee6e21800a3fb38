"""What a page's attributes and style sheets do to its text: hide it, raise it, strike it out, set it apart."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property, lru_cache

from turbohtml import SelectorSyntaxError

from ..support.patterns import pattern
from .css import ALWAYS, AT_SOME_WIDTHS, Rule, Sheet, properties, specificity
from .dom import Element, Node, Text, child_elements
from .sheets import SHEET_ELEMENTS, PageSheets
from .source import Source
from .symbol_fonts import FONTS, symbol_font

Properties = dict[str, str]
RAISED, STRUCK, CLIPPED = "raised", "struck", "clipped"

# Each of these picks the rules that one question needs, so that the rest are never parsed.
_HIDING = pattern(r"display\s*+:\s*+none|visibility\s*+:\s*+(?:hidden|collapse)")
_DISPLAY = pattern("display|visibility")
_MARKING = pattern(
    r"super|line-through|clip(?:-path)?\s*+:|relative|-\d{4}|font-family\s*+:[\s\"']*+" + f"(?:{'|'.join(FONTS)})"
)
_MARKS = pattern("vertical-align|text-decoration|clip|position|top|left|bottom|font-family")
_CONTENT = pattern(r"(?<![\w-])content\s*+:\s*+(?:[\"'][^\"']|none)")
_LAYOUT = pattern("display|margin|padding|font-size|float|position|vertical-align")
_PICTURE = pattern(r"url\(|content\s*+:\s*+(?:attr|counter|[\"'][^\"'\s])")
_WEIGHT = pattern("bold|font-weight")

_CONCEALED = pattern(
    r"(?<![\w-])(?:(?:font-size|opacity)\s*+:\s*+0[a-z%]*+\s*+(?:[;!]|$)|left\s*+:\s*+-\d{4}|color\s*+:\s*+transparent)",
    re.I,
)
_MAY_CONCEAL = (
    "span:is([style*='opacity' i],[style*=transparent i],[style*='size:0' i],[style*='size: 0' i],"
    "[style*=':-'],[style*=': -'])"
)
_WHITE = frozenset({"white", "#fff", "#ffffff"})
_MAY_BE_WHITE = (
    "font:is([color=white i],[color^='#fff' i]),"
    "span:is([style^='color:#fff' i],[style^='color: #fff' i],[style^='color:white' i],[style^='color: white' i])"
)
_COLOURS = pattern("color|background")
_DIGITS = pattern(r"[\d.,]+")
_ESCAPE = pattern(r"\\([0-9a-f]{1,5})\s?")
# Only in a cell: a table in a closed dialog is data all the same.
_CLOSED = "td dialog:not([open]),td [popover]"
# A page is often saved without its sheets, and these classes mean the same wherever they are.
_SORT_KEYS = "span.sortkey"
_FOR_SCREEN_READERS = frozenset({"sr-only", "visually-hidden", "visuallyhidden", "screen-reader-text"})
KNOWN_CLASSES = dict.fromkeys(_FOR_SCREEN_READERS, CLIPPED) | {"msupsub": RAISED, "line-through": STRUCK}
# Up to this many selectors are tried on the whole page; more are tried only where their keys are.
_FEW_SELECTORS = 60


class Styles:
    """The cascade, for the few properties that change what a reader reads. With no `root`, only `style` attributes."""

    def __init__(self, root: Node | None = None, origin: Source | None = None) -> None:
        self._root = root
        found = root.select(f"{SHEET_ELEMENTS},math,[hidden],{_CLOSED},{_SORT_KEYS}") if root is not None else []
        self._formulas = [element for element in found if element.tag == "math"]
        self._hidden_by_markup = {element for element in found if element.tag not in ("math", "style", "link")}
        sheets = PageSheets([element for element in found if element.tag in ("style", "link")], origin or Source())
        self.sheets: list[Sheet] = sheets.sheets
        self.lacks_sheets = sheets.lacks_some
        # The hidden elements that still take their room. Finding `hidden` fills it.
        self.invisible: set[Element] = set()
        self._inherited_keys: dict[Node | None, frozenset[str]] = {None: frozenset()}

    @cached_property
    def hidden(self) -> frozenset[Element]:
        """The elements that no screen shows. Their descendants are not listed."""
        root = self._root
        if root is None:
            return frozenset()
        by_rule = self.matching(
            rule for rule in self._rules(_HIDING) if rule.scope == ALWAYS and not rule.pseudo_element
        )
        styled = root.select("[style*=none i][style*=display i],[style*=visibility i]")
        hidden = set()
        for element in self._hidden_by_markup.union(by_rule, (e for e in styled if _may_hide(e.attr("style") or ""))):
            rules = [*self._rules_for(element, _DISPLAY)] if self.sheets else []
            own = _cascade(element, rules)
            is_absent = own.get("display", "none" if element in self._hidden_by_markup else "") == "none"
            if is_absent or own.get("visibility") in ("hidden", "collapse"):
                if any(rule.scope == AT_SOME_WIDTHS and _shows(rule, is_absent) for _, rule in rules):
                    continue
                hidden.add(element)
                if not is_absent:
                    self.invisible.add(element)
        # Other ways to hide a sort key. On a block they are tricks of layout, so only a span counts.
        hidden.update(
            span
            for span in root.select(_MAY_CONCEAL)
            if _conceals(span.attr("style") or "") and len(span) == 1 and type(span[0]) is Text
        )
        hidden.update(filter(self._pads_in_white, root.select(_MAY_BE_WHITE)))
        wrappers, drawings = self._typeset
        return frozenset(hidden - wrappers | drawings)

    def _pads_in_white(self, element: Element) -> bool:
        """Whether it has white digits that touch others, where nothing paints a background or the others' colour."""
        colour = _declared(element.attr("style") or "").get("color") or element.attr("color") or ""
        if colour.lower() not in _WHITE or not _DIGITS.fullmatch(element.text):
            return False
        before, after = (
            side.text if type(side) is Text else "" for side in (element.previous_sibling, element.next_sibling)
        )
        if not (before[-1:].isdigit() or after[:1].isdigit()):
            return False
        around: Node | None = element
        while type(around) is Element:
            own = _cascade(around, [*self._rules_for(around, _COLOURS)])
            backgrounds = own.get("background"), own.get("background-color"), around.attr("bgcolor")
            if any(each and each.lower() not in _WHITE for each in backgrounds) or "background-image" in own:
                return False
            if around != element and own.get("color") in _WHITE:
                return False
            around = around.parent
        return True

    @cached_property
    def _typeset(self) -> tuple[set[Element], set[Element]]:
        """Typesetters hide a formula's MathML beside a drawing of it. These are its wrappers, and those drawings."""
        wrappers, drawings = set(), set()
        for formula in self._formulas:
            around = [formula]
            while len(around) < 4 and type(parent := around[-1].parent) is Element and len(parent) < 8:
                others = [child for child in child_elements(parent) if child != around[-1]]
                if others:
                    if len(others) == 1 and others[0].attr("aria-hidden") == "true":
                        wrappers.update(around)
                        drawings.update(others)
                    break
                around.append(parent)
        return wrappers, drawings

    @cached_property
    def marked(self) -> dict[Element, str]:
        """The elements that a rule marks, as in `mark_in`. CLIPPED ones are shown only to screen readers."""
        rules = (rule for rule in self._rules(_MARKING) if rule.scope == ALWAYS and not rule.pseudo_element)
        found = self.matching(rule for rule in rules if mark_in(rule.declarations))
        marks = ((element, _mark(_cascade(element, self._rules_for(element, _MARKS)))) for element in found)
        return {element: mark for element, mark in marks if mark}

    def begins_note(self, mark: str) -> bool:
        """Whether some line of the page begins with this text raised, as a footnote does."""
        return mark in self._note_marks

    @cached_property
    def _note_marks(self) -> set[str]:
        raised = [*(self._root.select("sup") if self._root else ()), *self.marked]
        return {element.text.strip() for element in raised if _begins_line(element)}

    def wraps_formula(self, element: Element) -> bool:
        return element in self._typeset[0]

    @cached_property
    def generated(self) -> dict[Element, tuple[str, str]]:
        """What `::before` and `::after` print in elements, where that is a sign and so part of a value."""
        rules = (rule for rule in self._rules(_CONTENT) if rule.scope == ALWAYS and rule.pseudo_element)
        found = {}
        for element in self.matching(rule for rule in rules if _sign(_cascade(None, [(0, rule)]))):
            sides = (self._rules_for(element, _CONTENT, side) for side in ("before", "after"))
            before, after = (_sign(_cascade(None, side)) for side in sides)
            if (before or after) and element.closest("td") and not element.closest("a,li,button"):
                found[element] = before, after
        return found

    def layout(self, element: Element) -> Properties:
        """The element's display, margins, padding, position and font size. `display` is `varies` if widths differ."""
        rules = [*self._rules_for(element, _LAYOUT)]
        own = _cascade(element, rules)
        if own.get("display") == "none" or any(_switches_display(rule, rules) for _, rule in rules):
            own["display"] = own["display"] if own.get("display") == "block" else "varies"
        return own

    def drawing_in(self, element: Element) -> str:
        """The declarations, if any, that draw a picture or print a text in an element."""
        rules = (rule for side in ("", "before", "after") for _, rule in self._rules_for(element, _PICTURE, side))
        own = element.attr("style") or ""
        return "".join(rule.declarations for rule in rules if rule.scope == ALWAYS) + own * ("url(" in own)

    @cached_property
    def sets_weights(self) -> bool:
        return any(sheet.rules_with(_WEIGHT) for sheet in self.sheets)

    def is_bold(self, element: Element) -> bool:
        own = _cascade(element, self._rules_for(element, _WEIGHT))
        return own.get("font-weight", "").startswith(("bold", "6", "7", "8", "9")) or "bold" in own.get("font", "")

    def _rules(self, wanted: re.Pattern[str]) -> Iterator[Rule]:
        return (rule for sheet in self.sheets for rule in sheet.rules_with(wanted))

    def _rules_for(self, element: Element, wanted: re.Pattern[str], side: str = "") -> Iterator[tuple[int, Rule]]:
        """The rules that match the element, each with the position of its sheet."""
        keys: frozenset[str] | None = None
        for position, sheet in enumerate(self.sheets):
            if index := sheet.index(wanted):
                keys = keys or self._keys_down_to(element.parent).union(_keys(element), (element.tag, "*"))
                for key in filter(index.__contains__, keys):
                    for rule in index[key]:
                        if rule.pseudo_element == side and _matches(element, rule.selector):
                            yield position, rule

    def _keys_down_to(self, node: Node | None) -> frozenset[str]:
        known, path = self._inherited_keys, []
        while node not in known and node is not None:
            path.append(node)
            node = node.parent
        keys = known[node]
        for each in reversed(path):
            known[each] = keys = keys.union(own) if type(each) is Element and (own := _keys(each)) else keys
        return keys

    def matching(self, rules: Iterable[Rule]) -> set[Element]:
        # Most of a site's rules name a class that this page lacks; trying each on every element would be slow.
        keys = {rule.selector: rule.key for rule in rules if rule.names <= self._names}
        found: set[Element] = set()
        for selector, key in keys.items():
            # A vendor's extension is an error, and selects no element.
            with suppress(SelectorSyntaxError, RecursionError):
                if len(keys) > _FEW_SELECTORS and (key[0] in ".#" or "=" in key):
                    for element in self._by_key.get(key, ()):
                        found.update(element.select(selector), [element] if element.matches(selector) else ())
                elif self._root is not None:
                    found.update(self._root.select(selector))
        return found

    @cached_property
    def _names(self) -> set[str]:
        assert self._root is not None
        return {*" ".join(map(str, self._root.xpath_iter("//@class|//@id"))).split()}

    @cached_property
    def _by_key(self) -> dict[str, list[Element]]:
        assert self._root is not None
        found: dict[str, list[Element]] = {}
        for element in self._root.iter_elements():
            for key in _keys(element):
                found.setdefault(key, []).append(element)
        return found


INLINE_STYLES = Styles()


def _begins_line(element: Element) -> bool:
    before, after = element.previous_sibling, element.next_sibling
    is_first = before is None or not before.text.strip() or before.text.rstrip().endswith((".", ";", ":"))
    return is_first and after is not None and len(after.text.strip()) > 4


def _keys(element: Element) -> list[str]:
    keys = []
    for name in element.attrs:
        value = element.attr(name) or ""
        keys.append(f"{name}={value}")
        if name == "class":
            keys += ["." + each for each in value.split()]
        elif name == "id":
            keys.append("#" + value)
    return keys


def _matches(element: Element, selector: str) -> bool:
    try:
        return element.matches(selector)
    except (SelectorSyntaxError, RecursionError):
        return False


def _cascade(element: Element | None, rules: Iterable[tuple[int, Rule]]) -> Properties:
    """What holds at every width, from these rules and the element's own `style`."""
    if rules == [] and element is not None:
        return {**_declared(element.attr("style") or "")}
    ranked = sorted(
        (specificity(r.selector), sheet, r.order, r.declarations) for sheet, r in rules if r.scope == ALWAYS
    )
    blocks = [properties(block[-1]) for block in ranked]
    if element is not None and (style := element.attr("style")):
        blocks.append(properties(style))
    return {name: value for level in (0, 1) for block in blocks for name, value in block[level].items()}


def _switches_display(rule: Rule, rules: list[tuple[int, Rule]]) -> bool:
    """Whether it shows or hides an element at some widths only."""
    is_conditional = rule.scope == AT_SOME_WIDTHS and "display" in rule.declarations
    return is_conditional and any(_HIDING.search(each.declarations) for _, each in rules)


def _shows(rule: Rule, is_absent: bool) -> bool:
    own = _declared(rule.declarations)
    return own.get("display", "none") != "none" if is_absent else own.get("visibility") == "visible"


def _declared(declarations: str) -> Properties:
    normal, important = properties(declarations)
    return normal | important if important else normal


@lru_cache(maxsize=2048)
def _may_hide(style: str) -> bool:
    return _HIDING.search(style.lower()) is not None


@lru_cache(maxsize=2048)
def _conceals(style: str) -> bool:
    # Transparent letters still show if a background or a shadow is drawn through them.
    return _CONCEALED.search(style) is not None and "-clip" not in style and "shadow" not in style


@lru_cache(maxsize=2048)
def mark_in(declarations: str) -> str | None:
    """RAISED, STRUCK, CLIPPED or a font of symbols, if these declarations make an element so."""
    return _mark(_declared(declarations)) if _MARKING.search(declarations.lower()) else None


def _mark(own: Properties) -> str | None:
    position = own.get("position")
    if "line-through" in own.get("text-decoration", "") + own.get("text-decoration-line", ""):
        return STRUCK
    if position == "absolute":
        is_clipped = own.get("clip", "").startswith("rect") or own.get("clip-path", "").startswith("inset(50")
        return CLIPPED if is_clipped or _conceals(f"left:{own.get('left')}") else None
    is_shifted = position == "relative" and own.get("top", "").startswith("-") and own["top"] not in ("-1px", "-2px")
    if is_shifted or own.get("vertical-align") == "super":
        return RAISED
    return symbol_font(own.get("font-family"))


def _sign(own: Properties) -> str:
    if own.get("display") == "none" or own.get("visibility") == "hidden":
        return ""
    text = _ESCAPE.sub(lambda code: chr(int(code[1], 16)), own.get("content", "").strip("\"'"))
    return text if 0 < len(text.strip()) < 3 and not text.strip("-−+()%‰$€£¥₹▲▼↑↓✓✔✗✘., \xa0") else ""
