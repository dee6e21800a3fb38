"""Pages that are still templates.

Their tags are masked, at their own length, so that the parser sees plain HTML at the right positions.
"""

import re
from bisect import bisect_left
from functools import cached_property
from itertools import accumulate

from ..page.document import Page
from ..page.dom import Element
from ..page.extents import start_tag
from ..support.errors import KootableError
from ..support.patterns import pattern
from .bindings import SIGNS, Binding, binding_of
from .template_tags import Tag, find_tags

_AS_ONE_WORD = str.maketrans(" \t<>\"'=/&", "\xa0\xa0_______")
_NOT_LINE_END = pattern(r"[^\n]")
_PARTS = ("table", "caption", "colgroup", "col", "thead", "tbody", "tfoot", "tr", "td", "th")
_JSX_FILES = (".jsx", ".tsx", ".js", ".ts", ".astro")
_JSX_LOOP = pattern(r"<t(?:able|body|head|r)\b[^<>]*+>\s*+\{[\w.?]{1,80}\.map\(")
_SELF_CLOSING_FILES = (".vue", ".svelte")
_JSX = "table[classname],tr[key^='{']"
_COMPONENTS = r"[\*ngfor],[\*ngif],[v-for]"
_WRAPPERS = frozenset(
    "ng-container ng-template ng-content th:block c:foreach c:if c:choose c:out jsp:include esi:include".split()
)
_STEERING_TEMPLATE = "[x-for],[x-if],[v-if]"
_HINTS = ",".join([_JSX, *("[" + re.sub(r"[^\w-]", r"\\\g<0>", name) + "]" for name in SIGNS)])
# A page that is put into a layout, whose style sheets are not known.
_HAS_LAYOUT = pattern(r"\A---\n|\{%[\s-]*+extends\b|@extends\b|\{\{[\s-]*+define\b")


class Template(Page):
    """Its tree is that of the masked source, while `content` and `text` are the source as written."""

    def __init__(self, plain: Page, tags: list[Tag]) -> None:
        super().__init__(_masked(plain.text, tags, with_output=True), plain.origin, locations=True)
        self.content, self.encoding, self.text = plain.content, plain.encoding, plain.text
        self.tags, self.markdown = tags, plain.markdown
        self.tag_starts = [tag.start for tag in tags]
        self.is_xhtml = self.is_xhtml or self.source.lower().endswith(_SELF_CLOSING_FILES)

    def without_tags(self) -> str:
        return _masked(self.text, self.tags, with_output=False)

    def tags_in(self, start: int, end: int) -> list[Tag]:
        return self.tags[bisect_left(self.tag_starts, start) : bisect_left(self.tag_starts, end)]

    @cached_property
    def bindings(self) -> dict[Element | None, dict[Element, Binding]]:
        """By table."""
        return _bindings(self)

    @cached_property
    def has_layout(self) -> bool:
        return _HAS_LAYOUT.search(self.text) is not None

    def may_differ(self, elements: list[Element]) -> bool:
        """Whether elements that look alike may come out differently, or not all come out."""
        starts = [tag for element in elements if (tag := start_tag(element))]
        first, last = (bisect_left(self.tag_starts, offset) for offset in (min(starts)[0], max(starts)[1]))
        if bisect_left(self.tag_starts, min(starts)[1]) > first or self._branches[last] > self._branches[first]:
            return True
        around = (node for element in elements[:2] for node in (element, *element.ancestors) if type(node) is Element)
        return any(binding.steers or "id" in binding.sets for binding in filter(None, map(binding_of, around)))

    @cached_property
    def _branches(self) -> list[int]:
        """How many tags that branch come before each tag."""
        return [0, *accumulate(tag.branches for tag in self.tags)]


def as_template(page: Page) -> Page:
    """The page itself, unless it has template tags, or a table with a framework's attributes."""
    name = page.source.lower()
    hints = [hint for table in page.tables if not _is_nested(table) for hint in table.select(_HINTS)]
    hints += [table for table in page.tables if table.matches(_HINTS)]
    if name.endswith(_JSX_FILES) or _is_jsx(page, hints):
        raise KootableError(f"{page.source}: this is JSX or JavaScript, not HTML; lint the pages that it renders")
    # The parser moves these out of their tables.
    wrappers = page.root.iter_elements((*_WRAPPERS, "template"))
    has_wrappers = page.text.startswith("<template>") or any(
        each.tag in _WRAPPERS or each.matches(_STEERING_TEMPLATE) for each in wrappers
    )
    is_component = page.root.select_one(_COMPONENTS) is not None
    has_bindings = bool(hints and _bindings(page))
    tags = find_tags(page.text, name, is_component=is_component, has_wrappers=has_wrappers, has_bindings=has_bindings)
    return Template(page, tags) if tags or has_bindings else page


def _is_nested(table: Element) -> bool:
    return table.parent is not None and table.parent.closest("table") is not None


def _is_jsx(page: Page, hints: list[Element]) -> bool:
    """A whole page is HTML, whatever its scripts hold."""
    if page.markdown or page.source.lower().endswith(_SELF_CLOSING_FILES) or "<!doctype" in page.text[:200].lower():
        return False
    if any(hint.matches(_JSX) for hint in hints):
        return True
    return ".map(" in page.text and "<script" not in page.text and _JSX_LOOP.search(page.text) is not None


def _bindings(page: Page) -> dict[Element | None, dict[Element, Binding]]:
    found: dict[Element | None, dict[Element, Binding]] = {}
    for element in page.root.select("*" if page.is_partial else "table,table *"):
        if element.attrs and (binding := binding_of(element)) and (element.tag in _PARTS or binding.fills):
            found.setdefault(element.closest("table"), {})[element] = binding
    return found


def _masked(text: str, tags: list[Tag], *, with_output: bool) -> str:
    """Tags become white space. `with_output`, those that write something stay, as one word with no markup."""
    parts: list[str] = []
    offset = 0
    for tag in tags:
        source = text[tag.start : tag.end]
        mask = source.translate(_AS_ONE_WORD) if with_output and tag.writes else _NOT_LINE_END.sub(" ", source)
        parts += text[offset : tag.start], mask
        offset = tag.end
    return "".join(parts) + text[offset:]
