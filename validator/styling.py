"""Which edits of a table its page's style sheets would notice."""

import re
from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import Literal, TypeAlias

from ..page.css import ALWAYS, AT_SOME_WIDTHS, ONE_SELECTOR, Rule, Sheet, selector_rule, style_rules
from ..page.document import Page
from ..page.dom import Element
from ..support.patterns import pattern
from .templates import Template

# rows: putting rows into another group. groups: adding or moving a group that leaves every row in its own.
# scope, class: adding that attribute to a header. th: turning a `td` into a `th`, beyond what its own style can undo.
EditKind: TypeAlias = Literal["rows", "groups", "scope", "class", "th"]
_OF_GROUPS: tuple[EditKind, ...] = ("rows", "groups")

_COMPOUND = pattern(r"([\s>+~]*+)((?:[^\s>+~(\[]++|\((?:[^()]++|\([^()]*+\))*+\)|\[[^\]]*+\])++)")
_PSEUDO = pattern(r"(?<!\\)::?[\w-]++(?:\((?:[^()]++|\([^()]*+\))*+\))?")
_PSEUDO_ELEMENT = pattern(r"::|:before|:after", re.I)
_PARENT = pattern(r"&|^(?=[>+~])")
_TAG = pattern(r"[\w-]*+")
_BY_POSITION = pattern(r":(?:first|last|nth|nth-last|only)-(?:child|of-type)|:has\(", re.I)
_GROUP = pattern(r"(?<![\w.#=\"'-])t(?:head|body|foot)(?![\w-])", re.I)
_CELL = pattern(r"(?<![\w.#=\"'-])t[dh](?![\w-])", re.I)
_HEADER_ATTRIBUTE = pattern(r"\[(scope)\b[^\]]*+\]|\[(class)\]", re.I)
_PART_OF_CLASS = pattern(r"""\[class[*^$|~]?=["']?([\w-]++)""", re.I)
_MAY_NOTICE = pattern(r"\bt(?:head|body|foot|[dh])\b|-child|-of-type|[+~]|:has|\[(?:scope|class\])|>\s*+\*", re.I)
_DRAWS_A_BOX = pattern(r"(?:border|outline)[\w-]*+\s*+:\s*+(?!0|none|collapse|inherit)|(?<!-)height|display|content")
_DYNAMIC = pattern(r":(?:hover|focus|active|target)")
_ANY_GROUP = ":is(thead,tbody,tfoot)"
# A browser shares out a table's spare height among the rows of `tbody` alone, and in a grid each group is an item.
_PLACES_GROUPS = pattern(
    r"(?<![\w-])(?:(?:min-)?height\s*+:\s*+(?!auto|0\s*+(?:[;!]|$))|display\s*+:[ a-z-]*(?:grid|flex))"
)


def compounds(selector: str) -> list[tuple[str, str]]:
    """A selector's compound selectors, each with the combinator before it."""
    return _COMPOUND.findall(selector.strip())


def names_cells(selector: str) -> bool:
    return _CELL.search(selector) is not None


def with_cells_swapped(selector: str) -> str:
    """It matches a `td` exactly if the selector would match it as a `th`."""
    return _CELL.sub(lambda tag: "th" if tag[0].lower() == "td" else "td", selector)


def tag_of(compound: str) -> str:
    return (_TAG.match(compound) or [""])[0].lower()


class Styling:
    """One page's style sheets, as far as they bear on fixes."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self._noticed: dict[EditKind, set[Element | None]] = {}

    @cached_property
    def is_unknown(self) -> bool:
        """Whether a style sheet applies that we cannot read."""
        return self.page.styles.lacks_sheets or (isinstance(self.page, Template) and self.page.has_layout)

    def notices(self, edit: EditKind, element: Element) -> bool:
        """Whether the edit may change how the table, or for `th` the cell, is drawn."""
        if edit == "rows" and self.is_unknown:
            return True
        if edit in _OF_GROUPS and _sets_groups_apart(element):
            return True
        if edit not in self._noticed:
            styles = self.page.styles
            found = styles.matching(rule for sheet in styles.sheets for rule in _probes(sheet).get(edit, ()))
            self._noticed[edit] = {*_cells_around(found)} if edit == "th" else {each.closest("table") for each in found}
        return element in self._noticed[edit]

    def selects_by(self, attribute: str) -> bool:
        return any(f"[{attribute}" in sheet.css for sheet in self.page.styles.sheets)

    def has_rule_for_class(self, name: str) -> bool:
        return any(_has_class(sheet, name) for sheet in self.page.styles.sheets)


def _sets_groups_apart(table: Element) -> bool:
    if (table.attr("rules") or "").lower() == "groups" or table.attr("height"):
        return True
    return _PLACES_GROUPS.search((table.attr("style") or "").lower()) is not None


@lru_cache(maxsize=64)
def _has_class(sheet: Sheet, name: str) -> bool:
    if any(part in name for part in _PART_OF_CLASS.findall(sheet.css)):
        return True
    return f".{name}" in sheet.css and re.search(rf"\.{name}(?![\w-])", sheet.css) is not None


def _cells_around(elements: set[Element]) -> Iterator[Element]:
    for element in elements:
        if element.tag == "tr":
            yield from element.select(":scope>td")
        elif cell := element.closest("td"):
            yield cell


@lru_cache(maxsize=16)
def _probes(sheet: Sheet) -> dict[EditKind, list[Rule]]:
    """For each edit, selectors that match in the tables where some rule may notice it."""
    found: dict[EditKind, dict[str, None]] = {}
    for selectors, declarations, scope in _screen_rules(sheet):
        if _PLACES_GROUPS.search(declarations.lower()):
            for parts in filter(None, map(compounds, ONE_SELECTOR.findall(selectors))):
                if tag_of(parts[-1][1]) in ("", "table") and not _PSEUDO_ELEMENT.search(parts[-1][1]):
                    for edit in _OF_GROUPS:
                        found.setdefault(edit, {})[f"{_relaxed(parts)}:is(table)"] = None
        if _MAY_NOTICE.search(selectors):
            listed = {" ".join(selector.split()) for selector in ONE_SELECTOR.findall(selectors)}
            for selector in filter(_MAY_NOTICE.search, listed):
                for edit, probe in _probes_of(selector, listed, declarations.lower(), scope):
                    found.setdefault(edit, {})[probe] = None
    return {edit: [selector_rule(probe, "", ALWAYS, 0) for probe in probes] for edit, probes in found.items()}


def _screen_rules(sheet: Sheet) -> Iterator[tuple[str, str, int]]:
    """A rule that is nested in another is taken to match under any parent."""
    yield from (rule for rule in sheet.rules if rule[2])
    if not all(scope for *_, scope in sheet.rules):
        # The parser gives no scope to rules for print, nor to nested ones. Only these lack one whatever the media.
        for selectors, declarations, scope in style_rules(sheet.css.replace("print", "screen")):
            if not scope:
                yield _PARENT.sub("*", selectors.strip()), declarations, AT_SOME_WIDTHS


def _probes_of(selector: str, listed: set[str], declarations: str, scope: int) -> Iterator[tuple[EditKind, str]]:
    parts = compounds(selector)
    treats_groups_alike = all(_GROUP.sub(tag, selector) in listed for tag in ("thead", "tbody"))
    tells_cells_apart = with_cells_swapped(selector) not in listed and not _DYNAMIC.search(selector)
    for at, (combinator, compound) in enumerate(parts):
        tag, is_last = tag_of(compound), at == len(parts) - 1
        relaxed = _relaxed(parts[: at + 1])
        for edit in _edits_inside(compound.lower().partition(":has(")[2]):
            yield from ((edit, relaxed), (edit, f"{relaxed} table"))
        if tag not in ("", "thead", "tbody", "tfoot", "tr", "td", "th"):
            continue
        if is_last and compound == "*" and ">" in combinator and _DRAWS_A_BOX.search(declarations):
            yield from ((edit, relaxed + _ANY_GROUP) for edit in _OF_GROUPS)
        follows_sibling = "+" in combinator or "~" in combinator
        if (follows_sibling or _BY_POSITION.search(compound)) and tag not in ("td", "th"):
            yield "rows", f"{relaxed}:is(tr,thead,tbody,tfoot)"
            if tag != "tr" and ("last" in compound or "only" in compound or follows_sibling):
                yield "groups", relaxed + _ANY_GROUP
        if _GROUP.search(compound):
            draws_box = (is_last or not tag) and _DRAWS_A_BOX.search(declarations)
            if tag != "tfoot" and (draws_box or not treats_groups_alike):
                yield "rows", relaxed + (_ANY_GROUP if tag else "")
            if draws_box and "tfoot" in compound.lower():
                yield "groups", relaxed
        for scope_name, _ in _HEADER_ATTRIBUTE.findall(compound):
            yield "scope" if scope_name else "class", f"{relaxed}:is(th,td)"
        if tells_cells_apart and names_cells(compound):
            if "-of-type" in compound or (not is_last and parts[at + 1][0].strip() in ("+", "~")):
                yield "th", _relaxed(parts[:at]) + " tr" if at and tag_of(parts[at - 1][1]) != "tr" else "tr"
            elif not is_last or scope != ALWAYS or re.search(r":(?:before|after|first-l)", compound):
                yield "th", _relaxed(parts)


def _edits_inside(argument: str) -> Iterator[EditKind]:
    """The edits that may change whether `:has()` finds this."""
    if _GROUP.search(argument):
        yield from _OF_GROUPS
    for scope, _ in _HEADER_ATTRIBUTE.findall(argument):
        yield "scope" if scope else "class"


def _relaxed(parts: list[tuple[str, str]]) -> str:
    """A selector that matches wherever these compounds could, whatever the edit does to tags and positions."""
    kept: list[tuple[str, str]] = []
    for combinator, compound in parts:
        if kept and combinator.strip() in ("+", "~"):
            combinator = kept.pop()[0]
        plain = _HEADER_ATTRIBUTE.sub("", _PSEUDO.sub("", compound))
        kept.append((combinator, _CELL.sub(":is(td,th)", _GROUP.sub(_ANY_GROUP, plain)) or "*"))
    return "".join(combinator + compound for combinator, compound in kept)
