"""Running the rules over a page."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from typing import TYPE_CHECKING

from ..extractor.tables.reading import Readings
from ..page.dom import Element
from ..page.loader import load_page
from ..page.source import Source
from .context import PageContext, TableContext
from .finding import Finding, in_source_order
from .ranges import ABOUT_CONTENT, element_end
from .rule import Rule
from .rules import RULES
from .templates import as_template

if TYPE_CHECKING:
    from ..extractor.contracts.contract import Contract


def parse(source: Source) -> Readings:
    """A page as the rules need it: with the place of every tag, and any template tags masked."""
    return Readings(as_template(load_page(source, locations=True)))


def check(
    readings: Readings, profile: str, rules: Collection[str], *, schema: Contract | None = None, ends: bool = True
) -> list[Finding]:
    """The findings of the named rules, in source order. Without `ends`, one that is about a tag gets no end."""
    ends = ends or readings.page.markdown is not None
    findings = []
    for element, finding in element_findings(PageContext(readings, profile, schema), rules):
        if element is not None and (ends or finding.rule in ABOUT_CONTENT):
            finding.end_line, finding.end_column = element_end(readings.page, element, finding.rule)
        findings.append(finding)
    return in_source_order(findings)


def _rules_for(context: PageContext) -> dict[str, Rule]:
    if not context.page.markdown:
        return RULES
    from .markdown_rules import markdown_rules

    return markdown_rules()


def element_findings(context: PageContext, rules: Collection[str]) -> Iterator[tuple[Element | None, Finding]]:
    """Each finding, rule by rule, with the element that its fix would change."""
    source, position = context.page.source, context.page.position
    # With no template or ARIA table on the page, rules for one kind of table all get the same ones.
    is_plain = not any(table.unknown.aspects or table.grid.is_aria for table in context.tables)
    by_kind: dict[str, list[TableContext]] = {}
    for name, rule in _rules_for(context).items():
        if name not in rules:
            continue
        if rule.check:
            if not is_plain or rule.tables not in by_kind:
                by_kind[rule.tables] = list(filter(rule.applies_to, context.tables))
            for table in by_kind[rule.tables]:
                for element, message, fix in rule.check(table):
                    line, column = position(element)
                    fix = fix if context.page.is_editable else None
                    yield element, Finding(source, line, column, name, rule.severity, message, fix, table.reading.index)
        if rule.page_check:
            for (line, column), message, index in rule.page_check(context):
                fix = rule.fix_at(context.tables[index], (line, column)) if rule.fix_at and index is not None else None
                yield None, Finding(source, line, column, name, rule.severity, message, fix, index)
