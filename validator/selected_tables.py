"""Ignoring tables by CSS selector, for pages that a generator writes and that can hold no comment."""

from collections.abc import Collection, Iterable

from ..extractor.tables.reading import Readings
from ..page.document import Page
from ..support.errors import KootableError
from .finding import Finding

# A selector, and the rules not to run on its tables; with none, all rules.
TableIgnore = tuple[str, frozenset[str]]


def table_ignore(selector: str, rules: frozenset[str], place: str) -> TableIgnore:
    """`place` says where the selector was given."""
    try:
        Page("").root.select(selector)
    except ValueError as error:
        raise KootableError(f"{place}: {error}; write one such as 'nav table' or '.calendar'") from None
    return selector, rules


def whole_table_ignores(selectors: str | Iterable[str], place: str) -> list[TableIgnore]:
    return [
        table_ignore(each, frozenset(), place) for each in ([selectors] if isinstance(selectors, str) else selectors)
    ]


def without_selected(readings: Readings, findings: list[Finding], ignores: Collection[TableIgnore]) -> list[Finding]:
    """Less the findings in each table that a selector matches, or that lies in something that it matches."""
    for selector, rules in ignores if findings else ():
        if tables := {reading.index for reading in readings if reading.element.closest(selector) is not None}:
            findings = [each for each in findings if each.table not in tables or (rules and each.rule not in rules)]
    return findings
