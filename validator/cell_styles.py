"""The inline style with which a `td` that becomes a `th` looks as it did."""

from collections.abc import Iterator
from functools import lru_cache

from ..page.css import ALWAYS, Rule, Sheet, properties, specificity
from ..page.document import Page
from ..page.dom import Element
from ..support.patterns import pattern
from .styling import compounds, names_cells, tag_of, with_cells_swapped

_ANYTHING = pattern(":")
_SCOPE = pattern(r"\[scope\b[^\]]*+\]")
# What a browser's own style sheet sets for a `th`.
_OF_TH = ("font-weight", "text-align")
_BY_ATTRIBUTE = {"text-align": "align", "vertical-align": "valign", "width": "width", "height": "height"}
_INHERITED = ("font", "text-align", "color", "vertical-align")
# A rule with its place in the cascade.
_Ranked = tuple[tuple[int, ...], int, int, str]


def _family(name: str) -> str:
    """Shorthands and their parts override each other, so they are restated together."""
    return name if name.startswith(("text-", "--")) else name.lstrip("-").partition("-")[0]


@lru_cache(maxsize=16)
def _cell_rules(sheet: Sheet) -> list[tuple[Rule, Rule]]:
    """The rules that may match a cell, each with one that matches a `td` if the first would match it as a `th`."""
    found = []
    for rule in sheet.rules_with(_ANYTHING):
        *before, (combinator, last) = compounds(rule.selector) or [("", "html")]
        if rule.scope == ALWAYS and not rule.pseudo_element and tag_of(last) in ("", "td", "th"):
            swapped = "".join(map("".join, before)) + combinator + with_cells_swapped(_SCOPE.sub("", last) or "*")
            found.append((rule, rule._replace(selector=swapped, key="*") if names_cells(last) else rule))
    return found


class CellStyles:
    """The rules that match each `td` of a page, and those that would match it as a `th`."""

    def __init__(self, page: Page) -> None:
        self._as_td: dict[Element, list[_Ranked]] = {}
        self._as_th: dict[Element, list[_Ranked]] = {}
        self._known: dict[object, str] = {}
        for position, sheet in enumerate(page.styles.sheets):
            for rule, swapped in _cell_rules(sheet):
                if (matched := page.styles.matching([rule])) or swapped is not rule:
                    ranked = specificity(rule.selector), position, rule.order, rule.declarations
                    as_th = matched if swapped is rule else page.styles.matching([swapped])
                    for cells, rules in ((matched, self._as_td), (as_th, self._as_th)):
                        for cell in cells:
                            if cell.tag == "td":
                                rules.setdefault(cell, []).append(ranked)

    def as_td(self, cell: Element, table: Element) -> str:
        """The declarations with which a `td` that becomes a `th` is drawn as before."""
        as_td, as_th = self._as_td.get(cell, []), self._as_th.get(cell, [])
        key = *as_td, None, *as_th, table, str(cell.attrs) if cell.attrs else ""
        if key not in self._known:
            self._known[key] = "; ".join(_restated(cell, table, sorted(as_td), sorted(as_th)))
        return self._known[key]


def _declared(rules: list[_Ranked], important: bool) -> Iterator[tuple[str, str]]:
    for *_, declarations in rules:
        for name, value in properties(declarations)[important].items():
            at = declarations.lower().find(value)
            yield name, " ".join(declarations[at : at + len(value)].split())


def _restated(cell: Element, table: Element, as_td: list[_Ranked], as_th: list[_Ranked]) -> Iterator[str]:
    """Undo what only a `th` gets, and then repeat all that the `td` had of the same families."""
    td_rules, th_rules = ({rule[1:3] for rule in rules} for rules in (as_td, as_th))
    gained, lost = [r for r in as_th if r[1:3] not in td_rules], [r for r in as_td if r[1:3] not in th_rules]
    own, own_important = properties(cell.attr("style") or "")
    normal, important = [*_declared(as_td, False)], [*_declared(as_td, True)]
    forced = {_family(name) for name, _ in (*_declared(gained, True), *important)}
    undone = dict.fromkeys(name for level in (False, True) for name, _ in _declared(gained, level))
    families = {_family(name) for name in undone} | {
        _family(n) for level in (False, True) for n, _ in _declared(lost, level)
    }
    stated = {*own, *own_important, *(name for name, _ in (*normal, *important))}
    stated |= {"font-weight"} if "font" in stated else set()
    stated |= {"text-align"} if cell.attr("align") else set()
    style = {name: _default(name, cell, table) for name in (*(n for n in _OF_TH if n not in stated), *undone)}
    for name, value in (*normal, *own.items(), *important):
        if _family(name) in families and "url(" not in value.lower():
            style.pop(name, None)
            style[name] = value
    for name, value in style.items():
        if _family(name) in forced:
            yield f"{name}: {value} !important"
        elif name not in own:
            yield f"{name}: {value}"


def _default(name: str, cell: Element, table: Element) -> str:
    """What a `td` has where no rule speaks: by the attributes of old HTML, or else by the browser's own sheet."""
    if name in _BY_ATTRIBUTE and (value := (cell.attr(_BY_ATTRIBUTE[name]) or "").strip()).rstrip("%").isalnum():
        return value + "px" * value.isdecimal()
    if name.startswith("padding"):
        padding = (table.attr("cellpadding") or "").strip()
        return f"{padding if padding.isdecimal() else 1}px"
    if name in ("background", "background-color") and (colour := (cell.attr("bgcolor") or "").lstrip("#")).isalnum():
        return "#" * all(digit in "0123456789abcdef" for digit in colour.lower()) + colour
    if name.startswith("border") and table.attr("border") not in (None, "0") and "radius" not in name:
        return {"width": "1px", "style": "inset", "color": "inherit"}.get(name.rpartition("-")[2], "1px inset")
    if name == "white-space" and cell.attr("nowrap") is not None:
        return "nowrap"
    return "inherit" if name.startswith(_INHERITED) else "revert"
