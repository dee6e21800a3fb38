"""`<!-- kootable-ignore RULE, RULE: reason -->` comments, each of which covers the next table."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from ..extractor.tables.reading import Reading, Readings
from ..page.document import TABLES
from ..page.dom import Comment, Element
from ..support.patterns import pattern
from .finding import Finding, in_source_order
from .rule_names import unknown_rule
from .rules import RULES

UNUSED = "unused-ignore"
_KEYWORD = "kootable-ignore"
_COMMENT = pattern(rf"\s*+{_KEYWORD}(?![\w-]):?+((?:[\s,]++|\w[\w-]*+)*+)")


@dataclass(eq=False, repr=False)
class Ignore:
    """One comment. With no `rules` it covers them all."""

    rules: list[str]
    position: tuple[int, int]
    table: Reading | None = None
    used: set[str] = field(default_factory=set)


def apply_ignores(readings: Readings, findings: list[Finding], enabled: Collection[str]) -> list[Finding]:
    """The findings that no comment covers, and an `unused-ignore` for each comment that does less than it says."""
    if _KEYWORD not in readings.page.text:
        return findings
    ignores = list(_ignores(readings))
    covering = _by_table(readings, ignores)
    kept = [finding for finding in findings if not _is_covered(finding, covering.get(finding.table, []))]
    for ignore in ignores if UNUSED in enabled else ():
        if message := _why_unused(ignore, enabled):
            table = ignore.table.index if ignore.table else None
            kept.append(
                Finding(readings.page.source, *ignore.position, UNUSED, RULES[UNUSED].severity, message, None, table)
            )
    return in_source_order(kept)


def _ignores(readings: Readings) -> Iterator[Ignore]:
    page = readings.page
    places = dict(page.comments(_KEYWORD))
    # Comments wait for the next table at their own level, so one inside a table never reaches a table further down.
    waiting: dict[Element | None, list[Ignore]] = {}
    for node in page.root.descendants:
        if type(node) is Comment and (match := _COMMENT.match(node.data)):
            ignore = Ignore(match[1].replace(",", " ").split(), places[node])
            if page.is_partial and node.parent is page.root:
                ignore.table = next(iter(readings))  # a partial of rows has no <table> to stand before
            else:
                waiting.setdefault(node.parent.closest(TABLES) if node.parent else None, []).append(ignore)
            yield ignore
        elif waiting and type(node) is Element and (reading := readings.by_element.get(node)):
            for ignore in waiting.pop(reading.parent.element if reading.parent else None, ()):
                ignore.table = reading


def _by_table(readings: Readings, ignores: list[Ignore]) -> dict[int | None, list[Ignore]]:
    """The comments that cover each table: its own, and those of the tables around it."""
    covering: dict[int | None, list[Ignore]] = {}
    for ignore in ignores:
        if ignore.table:
            covering.setdefault(ignore.table.index, []).append(ignore)
    for reading in readings:
        if reading.parent and reading.parent.index in covering:
            covering.setdefault(reading.index, []).extend(covering[reading.parent.index])
    return covering


def _is_covered(finding: Finding, ignores: list[Ignore]) -> bool:
    for ignore in ignores:
        if not ignore.rules or finding.rule in ignore.rules:
            ignore.used.add(finding.rule)
            return True
    return False


def _why_unused(ignore: Ignore, enabled: Collection[str]) -> str | None:
    if unknown := [name for name in ignore.rules if name not in RULES]:
        return unknown_rule(unknown[0])
    if ignore.table is None:
        return "no table follows this comment; put it just before the <table> that it is meant for"
    if not ignore.rules:
        return None if ignore.used else "the next table has no finding to ignore; remove this comment"
    # A rule that did not run cannot show whether the comment is needed.
    idle = [name for name in ignore.rules if name in enabled and name not in ignore.used]
    if not idle or UNUSED in ignore.rules:
        return None
    what = "this comment" if len(idle) == len(ignore.rules) else "that from this comment"
    return f"the next table has no {' or '.join(idle)} finding; remove {what}"
