"""Which elements a page's attributes and style sheets hide on every screen."""

import re
from collections.abc import Iterator
from functools import lru_cache

from turbohtml import SelectorSyntaxError

from ..support.patterns import pattern
from .dom import Element, Node, Text

_COMMENT = pattern(r"/\*.*?(?:\*/|\Z)", re.S)
_DISPLAY = pattern(r"(?<![\w-])(display|visibility)\s*+:\s*+([\w-]++)", re.I)
_REQUIRED_NAME = pattern(r"\([^()]*+\)|\[[^\[\]]*+\]|[.#]([\w-]++)(?!\\)")
_ONE_SELECTOR = pattern(r"(?:[^,(\[]++|\([^()]*+\)|\[[^\[\]]*+\]|[(\[])++")
_FIRST_NAME = pattern(r"\s*+\w*+[.#]([\w-]++)[^,\\]*+$")
_CONCEALED = pattern(r"(?<![\w-])(?:(?:font-size|opacity)\s*+:\s*+0[a-z%]*+\s*+(?:[;!]|$)|left\s*+:\s*+-\d{4})", re.I)
_PLAIN_SCREEN = {"", "all", "screen", "only screen"}
# Where a block of rules applies.
_NOWHERE, _AT_SOME_WIDTHS, _ALWAYS = range(3)


def hidden_elements(root: Node) -> frozenset[Element]:
    hidden = {*root.select("[hidden]"), *root.select("span.sortkey")}  # MediaWiki's sheet, rarely saved, hides these
    rules = _Rules(root)
    hidden |= rules.hidden()
    for element in root.select("[style*=display i],[style*=visibility i]"):
        hides = _hides(element.attr("style") or "")
        if hides:
            hidden.add(element)
        elif hides is False:
            hidden.discard(element)
    # Other ways to hide a sort key. On a block they are tricks of layout, so only a span counts.
    hidden.update(
        span
        for span in root.select("span[style]")
        if _conceals(span.attr("style") or "") and len(span) == 1 and type(span[0]) is Text
    )
    return frozenset(hidden and hidden - rules.matching(rules.showing_at_some_widths))


@lru_cache(maxsize=2048)
def _hides(declarations: str) -> bool | None:
    """True if they hide, False if they set a display that shows, None if they do neither."""
    lowered = declarations.lower()
    if "display" not in lowered and "visibility" not in lowered:
        return None
    values = dict(_DISPLAY.findall(lowered))
    if values.get("display") == "none" or values.get("visibility") in ("hidden", "collapse"):
        return True
    return False if "display" in values else None


@lru_cache(maxsize=2048)
def _conceals(declarations: str) -> bool:
    return _CONCEALED.search(declarations) is not None


def _media_scope(media: str) -> int:
    queries = [query.strip() for query in media.lower().split(",")]
    if not _PLAIN_SCREEN.isdisjoint(queries):
        return _ALWAYS
    return _NOWHERE if all("print" in query for query in queries) else _AT_SOME_WIDTHS


def _style_rules(sheet: Element) -> Iterator[tuple[str, str, int]]:
    """The selectors, declarations and scope of each rule that sets display or visibility."""
    css = sheet.text
    if "display" not in css and "visibility" not in css:
        return
    scopes = [_media_scope(sheet.attr("media") or "")]
    for block in _COMMENT.sub("", css).replace("<!--", "").replace("-->", "").split("}"):
        *preludes, declarations = block.split("{")
        if not preludes:
            del scopes[max(len(scopes) - 1, 1) :]
            continue
        for prelude in preludes[:-1]:
            name = prelude.rpartition(";")[2].strip()
            own = _media_scope(name[6:]) if name.startswith("@media") else _ALWAYS if name.startswith("@") else _NOWHERE
            scopes.append(min(own, scopes[-1]))
        if scopes[-1] and ("display" in declarations or "visibility" in declarations):
            yield preludes[-1].rpartition(";")[2], declarations, scopes[-1]


class _Rules:
    """The selector lists of a page's style sheets, by what they do."""

    def __init__(self, root: Node) -> None:
        self._root = root
        self._names: set[str] = set()
        self.hiding: list[str] = []
        self.showing: list[str] = []
        self.showing_at_some_widths: list[str] = []
        # A sheet in <noscript> hides the content only to ask for scripts, which nearly every reader has.
        for sheet in root.select("style:not(noscript style)"):
            for selectors, declarations, scope in _style_rules(sheet):
                hides = _hides(declarations)
                if hides and scope == _ALWAYS:
                    self.hiding.append(selectors)
                elif hides is False:
                    (self.showing if scope == _ALWAYS else self.showing_at_some_widths).append(selectors)

    def hidden(self) -> set[Element]:
        hidden = self.matching(self.hiding)
        if contested := hidden and hidden & self.matching(self.showing):
            from turbohtml.cssom import computed_style

            for element in contested:
                style = computed_style(element)
                if style["display"] != "none" and style["visibility"] == "visible":
                    hidden.discard(element)
        return hidden

    def matching(self, selector_lists: list[str]) -> set[Element]:
        # Most of a site's rules name a class that this page lacks; trying each on every element would be slow.
        if selector_lists and not self._names:
            self._names = {"", *" ".join(map(str, self._root.xpath_iter("//@class|//@id"))).split()}
        names = self._names
        found: set[Element] = set()
        for selectors in set(selector_lists):
            if (first := _FIRST_NAME.match(selectors)) and first[1] not in names:
                continue
            for selector in _ONE_SELECTOR.findall(selectors):
                if names.issuperset(_REQUIRED_NAME.findall(selector)):
                    try:
                        found.update(self._root.select(selector))
                    except SelectorSyntaxError:
                        continue  # a pseudo-element or a vendor's extension: it selects no element
        return found
