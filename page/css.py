"""Style sheets as lists of rules. Selectors are left to the HTML parser's library, which matches them."""

import re
from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

from ..support.patterns import pattern

# Where a block of rules applies.
NOWHERE, AT_SOME_WIDTHS, ALWAYS = range(3)
ONE_SELECTOR = pattern(r"(?:[^,(\[]++|\([^()]*+\)|\[[^\[\]]*+\]|[(\[])++")

_COMMENT = pattern(r"/\*.*?(?:\*/|\Z)", re.S)
_IMPORT = pattern(r"""@import\s*+(?:url\(\s*+)?["']?([^"')\s;]++)["']?\s*+\)?([^;{}]*+);""", re.I)
_DECLARATION = pattern(r"""(?<![\w-])([\w-]++)\s*+:\s*+((?:[^;"'!]++|"[^"]*+"|'[^']*+')*+)(!\s*+important)?""")
_PSEUDO_ELEMENT = pattern(r"::?(before|after)$", re.I)
_NAME = r"(?:[\w-]++|\\\W)++"
# An argument list, an attribute with any exact value, a class or an id, a combinator.
_SELECTOR_PART = pattern(
    rf"""\([^()]*+\)|\[(?:([\w-]++)=["']?([^\]"'\\]*+)["']?\]|[^\[\]]*+\])|([.#]{_NAME})(?!\\)|([\s>+~]++)"""
)
_LAST_TAG = pattern(r"(?:^|[\s>+~])([a-zA-Z][\w-]*+)[^\s>+~()\[\]]*+$")
_SPECIFIC = pattern(
    r":where\([^()]*+\)|(#)[\w-]++|(\[[^\]]*+\]|\.[\w-]++|:(?!not|is|has)[\w-]++)|:\w++|([a-zA-Z][\w-]*+)"
)
_PLAIN_SCREEN = {"", "all", "screen", "only screen"}


class Rule(NamedTuple):
    """One selector of a rule. `pseudo_element` is `before`, `after` or empty, and is no part of `selector`.

    `key` is a `.class`, an `#id` or an `attribute=value` that a matching element or one of its ancestors must have;
    or else the element's tag, or `*`. `names` are all the classes and ids that the page must have.
    """

    selector: str
    pseudo_element: str
    key: str
    names: frozenset[str]
    declarations: str
    scope: int
    order: int


class Sheet:
    """A style sheet. A site's pages share theirs, so `sheet_of` keeps the last few."""

    def __init__(self, css: str, media: str = "") -> None:
        self.css, self.media = css, media
        self._chosen: dict[re.Pattern[str], list[Rule]] = {}
        self._indexes: dict[re.Pattern[str], dict[str, list[Rule]]] = {}

    @cached_property
    def rules(self) -> list[tuple[str, str, int]]:
        return [*style_rules(self.css, self.media)]

    @cached_property
    def imports(self) -> list[tuple[str, str]]:
        """The address and the media of each sheet that it imports."""
        return _IMPORT.findall(_COMMENT.sub("", self.css)) if "@import" in self.css else []

    def rules_with(self, wanted: re.Pattern[str]) -> list[Rule]:
        """The rules in whose declarations, in lower case, the pattern is found."""
        if wanted not in self._chosen:
            self._chosen[wanted] = [
                selector_rule(selector.strip(), declarations, scope, order)
                for order, (selectors, declarations, scope) in enumerate(self.rules)
                if scope and wanted.search(declarations.lower())
                for selector in ONE_SELECTOR.findall(selectors)
            ]
        return self._chosen[wanted]

    def index(self, wanted: re.Pattern[str]) -> dict[str, list[Rule]]:
        """The same rules by their keys."""
        if wanted not in self._indexes:
            index: dict[str, list[Rule]] = {}
            for rule in self.rules_with(wanted):
                index.setdefault(rule.key, []).append(rule)
            self._indexes[wanted] = index
        return self._indexes[wanted]


sheet_of = lru_cache(maxsize=16)(Sheet)


def style_rules(css: str, media: str = "") -> Iterator[tuple[str, str, int]]:
    """The selectors, declarations and scope of each rule."""
    scopes = [_media_scope(media)]
    css = _COMMENT.sub("", css)
    for wrapper in ("<!--", "-->", "<![CDATA[", "]]>"):
        css = css.replace(wrapper, "")
    for block in css.split("}"):
        *preludes, declarations = block.split("{")
        if not preludes:
            del scopes[max(len(scopes) - 1, 1) :]
            continue
        for prelude in preludes[:-1]:
            name = prelude.rpartition(";")[2].strip()
            own = _media_scope(name[6:]) if name.startswith("@media") else ALWAYS if name.startswith("@") else NOWHERE
            scopes.append(min(own, scopes[-1], AT_SOME_WIDTHS if name.startswith("@container") else ALWAYS))
        yield preludes[-1].rpartition(";")[2], declarations, scopes[-1]


def _media_scope(media: str) -> int:
    queries = [query.strip() for query in media.lower().split(",")]
    if not _PLAIN_SCREEN.isdisjoint(queries):
        return ALWAYS
    return NOWHERE if all("print" in query for query in queries) else AT_SOME_WIDTHS


def selector_rule(selector: str, declarations: str, scope: int, order: int) -> Rule:
    pseudo_element = ""
    if ":" in selector and (found := _PSEUDO_ELEMENT.search(selector)):
        pseudo_element, selector = found[1].lower(), selector[: found.start()]
        selector += "*" if selector[-1:] in " >" else ""
    keys: list[str] = []
    names = []
    for attribute, value, name, combinator in _SELECTOR_PART.findall(selector):
        if name:
            keys.append(name.replace("\\", ""))
            names.append(keys[-1][1:])
        elif attribute:
            keys.append(f"{attribute.lower()}={value}")
        elif "+" in combinator or "~" in combinator:
            keys.clear()  # what came before is a sibling's
    if keys:
        key = min(reversed(keys), key=lambda each: each[0] == ".")  # a class is the least rare
    else:
        key = tag[1].lower() if (tag := _LAST_TAG.search(selector)) else "*"
    return Rule(selector, pseudo_element, key, frozenset(names), declarations, scope, order)


@lru_cache(maxsize=2048)
def specificity(selector: str) -> tuple[int, ...]:
    return tuple(sum(map(bool, kind)) for kind in zip(("", "", ""), *_SPECIFIC.findall(selector), strict=True))


@lru_cache(maxsize=4096)
def properties(declarations: str) -> tuple[dict[str, str], dict[str, str]]:
    """The normal declarations and the important ones, in lower case."""
    found: tuple[dict[str, str], dict[str, str]] = {}, {}
    for name, value, important in _DECLARATION.findall(declarations.lower()):
        found[bool(important)][name] = value.strip()
    return found
