"""Attributes by which Angular, Vue, Alpine, Thymeleaf and Knockout fill, repeat or change an element."""

from functools import lru_cache
from typing import NamedTuple

from ..page.dom import Element
from ..support.patterns import pattern

# Any page that has such attributes on its tables has one of these, which are quick to select.
SIGNS = (
    "th:text th:utext th:each th:if th:replace th:insert th:include data-th-text data-th-each tal:content tal:repeat "
    "v-for v-if v-text v-html v-t :colspan :for x-text *ngfor *ngif [innerhtml] [textcontent] [attr.colspan] mat-table "
    "ng-repeat data-ng-repeat ng-bind data-bind repeat.for"
).split()
_PREFIX = r"(?:data-)?(?:th[:-]|[vx]-|ng-|tal:)"
_FILLS = pattern(
    rf"{_PREFIX}(?:u?text|html|t|content|insert|include|replace|bind(?:-html|-template)?|translate)"
    r"|\[(?:innerhtml|innertext|textcontent|translate)\]|data-i18n"
)
_STEERS = pattern(
    rf"\*.+|repeat\.for|:for|{_PREFIX}(?:each|for|repeat[\w-]*|if|unless|else|else-if|case|switch-when|remove|replace)"
)
_SETS = pattern(
    r"(?:(?:[vx]-bind)?:|(?:data-)?(?:th[:-]|ng-attr-)|ng-|\[(?:attr\.|ng)?)([a-z-]+?)(?:append)?(?:[.\]].*)?"
)
_SETS_ANY = ("v-bind", "x-bind", "th:attr", "data-th-attr")
_KNOCKOUT_KEY = pattern(r"([\w-]++)['\"]?\s*+:")


class Binding(NamedTuple):
    """It `fills` the element, `steers` whether and how often it is output, and `sets` attributes; None is any."""

    fills: bool
    steers: bool
    sets: frozenset[str | None]
    # Knockout repeats or drops what is inside the element.
    steers_content: bool


def binding_of(element: Element) -> Binding | None:
    return _binding(tuple(element.attrs), element.attr("data-bind"))


@lru_cache(maxsize=1024)
def _binding(names: tuple[str, ...], knockout: str | None) -> Binding | None:
    keys = set(_KNOCKOUT_KEY.findall(knockout or ""))
    sets: set[str | None] = {
        None if name in _SETS_ANY else found[1] for name in names if (found := _SETS.fullmatch(name))
    }
    sets |= {None for name in names if name in _SETS_ANY} | {"class" if key == "css" else key for key in keys}
    binding = Binding(
        any(map(_FILLS.fullmatch, names)) or not keys.isdisjoint(("text", "html", "template", "component")),
        any(map(_STEERS.fullmatch, names)),
        frozenset(sets),
        not keys.isdisjoint(("foreach", "if", "ifnot", "with")),
    )
    return binding if any(binding) else None
