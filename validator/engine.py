"""Running the rules over a page."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from operator import attrgetter
from typing import TYPE_CHECKING

from ..extractor.tables.reading import Readings
from ..page.document import Page
from ..page.dom import Element
from .finding import Finding
from .rule import Rule
from .rules import RULES
from .subject import Site, Subject
from .templates import as_template

if TYPE_CHECKING:
    from ..extractor.contracts.contract import Contract


def parse(content: bytes | str, name: str, *, encoding: str | None = None, url: str | None = None) -> Readings:
    """A page as the rules need it: with the place of every tag, and any template tags masked."""
    return Readings(as_template(Page(content, name, encoding=encoding, url=url, locations=True)))


def check(readings: Readings, profile: str, rules: Collection[str], *, schema: Contract | None = None) -> list[Finding]:
    """The findings of the named rules, in source order."""
    site = Site(readings, profile, schema)
    source = site.page.source
    findings = []
    for rule in RULES.values():
        if rule.name not in rules:
            continue
        if rule.check:
            for table in site.tables:
                if rule.applies_to(table):
                    findings += [finding for _, finding in table_findings(rule, table)]
        if rule.page_check:
            for (line, column), message, index in rule.page_check(site):
                findings.append(Finding(source, line, column, rule.name, rule.severity, message, None, index))
    findings.sort(key=attrgetter("line", "column"))
    return findings


def table_findings(rule: Rule, table: Subject) -> Iterator[tuple[Element, Finding]]:
    """Each finding of a rule that applies to the table, with its element."""
    page = table.page
    for element, message, fix in rule.check(table) if rule.check else ():
        line, column = page.position(element)
        yield element, Finding(page.source, line, column, rule.name, rule.severity, message, fix, table.reading.index)
