"""Which elements a page's attributes and style sheets hide on every screen."""

import re
from collections.abc import Iterator

from turbohtml import SelectorSyntaxError

from .dom import Element, Node
from .patterns import pattern

_COMMENT = pattern(r"/\*.*?(?:\*/|\Z)|<!--|-->", re.S)
_BRACE = pattern(r"([{}])")
_DISPLAY = pattern(r"(?<![\w-])(display|visibility)\s*+:\s*+([\w-]++)", re.I)
_REQUIRED_NAME = pattern(r"\([^()]*+\)|\[[^\[\]]*+\]|[.#]([\w-]++)(?!\\)")
_TOP_LEVEL_COMMA = pattern(r"(?:[^,(\[]|\([^()]*+\)|\[[^\[\]]*+\]|[(\[])++")
_PLAIN_SCREEN = {"", "all", "screen", "only screen"}


def hidden_elements(root: Node) -> frozenset[Element]:
    hidden = {*root.select("[hidden]"), *root.select("span.sortkey")}  # MediaWiki's sheet, rarely saved, hides these
    rules = [rule for sheet in root.iter_elements("style") for rule in _display_rules(sheet)]
    if any(hides for _, hides, _ in rules):
        hidden |= _hidden_by_rules(root, rules)
    verdicts: dict[str, bool | None] = {}
    for element in root.select("[style*=display i],[style*=visibility i]"):
        style = element.attr("style") or ""
        if style not in verdicts:
            verdicts[style] = _hides(style)
        if verdicts[style]:
            hidden.add(element)
        elif verdicts[style] is False:
            hidden.discard(element)
    if hidden and rules:
        hidden -= _matching(root, [selector for selector, hides, always in rules if not hides and not always])
    return frozenset(hidden)


def _hides(declarations: str) -> bool | None:
    """True if they hide, False if they set a display that shows, None if they do neither."""
    values = {name.lower(): value.lower() for name, value in _DISPLAY.findall(declarations)}
    if values.get("display") == "none" or values.get("visibility") in ("hidden", "collapse"):
        return True
    return False if "display" in values else None


def _display_rules(sheet: Element) -> Iterator[tuple[str, bool, bool]]:
    """Each rule that matters on a screen: its selectors, whether it hides, and whether it holds at every width."""
    css = sheet.text
    if "display" not in css and "visibility" not in css:
        return
    pieces = _BRACE.split(_COMMENT.sub("", css))
    preludes = ["@media " + (sheet.attr("media") or "")]
    for text, brace in zip(pieces[::2], pieces[1::2], strict=False):
        if brace == "{":
            preludes.append(text.rpartition(";")[2].strip())
        elif len(preludes) > 1:
            selectors = preludes.pop()
            hides = _hides(text) if "display" in text or "visibility" in text else None
            if hides is None or len(preludes) > 8 or not all(prelude.startswith("@") for prelude in preludes):
                continue
            media = [prelude[6:].lower().split(",") for prelude in preludes if prelude.startswith("@media")]
            always = all(any(query.strip() in _PLAIN_SCREEN for query in queries) for queries in media)
            on_screen = all(any("print" not in query for query in queries) for queries in media)
            if always or (on_screen and not hides):
                yield selectors, hides, always


def _hidden_by_rules(root: Node, rules: list[tuple[str, bool, bool]]) -> set[Element]:
    hidden = _matching(root, [selector for selector, hides, _ in rules if hides])
    if hidden:
        showing = [selector for selector, hides, always in rules if always and not hides]
        if contested := hidden & _matching(root, showing):
            from turbohtml.cssom import computed_style

            for element in contested:
                style = computed_style(element)
                if style["display"] != "none" and style["visibility"] == "visible":
                    hidden.discard(element)
    return hidden


def _matching(root: Node, selector_lists: list[str]) -> set[Element]:
    if not selector_lists:
        return set()
    # Most of a site's rules name a class that this page lacks; trying each on every element would be slow.
    attributes = root.xpath("//@class|//@id")
    names = set(" ".join(map(str, attributes)).split()) if isinstance(attributes, list) else set()
    names.add("")
    found: set[Element] = set()
    for selector in {part for selectors in selector_lists for part in _TOP_LEVEL_COMMA.findall(selectors)}:
        if names.issuperset(_REQUIRED_NAME.findall(selector)):
            try:
                found.update(root.select(selector))
            except SelectorSyntaxError:
                continue  # a pseudo-element or a vendor's extension: it selects no element
    return found
