"""Rule names as people type them."""

from collections.abc import Iterable

from ..support.errors import KootableError
from ..support.spelling import did_you_mean
from .rules import RULES


def unknown_rule(name: str) -> str:
    return f"no rule is called {name!r}; {did_you_mean(name, RULES, '`kootable rules` lists them')}"


def rule_names(given: str | Iterable[str], place: str) -> frozenset[str]:
    """The rules in one or more comma-separated lists. `place` says where they were given."""
    names = (given if isinstance(given, str) else ",".join(given)).replace(",", " ").split()
    for name in names:
        if name not in RULES:
            raise KootableError(f"{place}: {unknown_rule(name)}")
    return frozenset(names)
