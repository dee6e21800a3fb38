"""One table in the HTML report: its drawing, and its findings by rule."""

from collections.abc import Hashable
from typing import NamedTuple
from zlib import crc32

from ...extractor.tables.reading import Reading
from ...support.wording import counted
from ..finding import Finding
from ..linted_page import LintedPage
from .drawing import Drawing, Pin
from .markup import escaped, in_ascii
from .repeats import table_signature

# A card is made without knowing its page's place in the report. No escaped text holds this character.
PAGE_NUMBER = "\0"
_OPEN_MESSAGES, _MESSAGES, _PLACES = 3, 50, 6
_FIXES = {"safe": "--fix", "unsafe": "--fix --unsafe-fixes"}


class Card(NamedTuple):
    """Cards on different pages have the same `key` if one template made them. `rules` has anchors and counts."""

    header: str
    drawing: str
    findings: str
    rules: dict[str, tuple[str, int]]
    has_errors: bool
    key: Hashable


def badges(errors: int, warnings: int) -> str:
    counts = {"error": errors, "warning": warnings}
    found = [f'<span class="badge {kind}">{counted(count, kind)}</span>' for kind, count in counts.items() if count]
    return "".join(found) or '<span class="badge clean">no findings</span>'


def card(linted: LintedPage, reading: Reading | None, findings: list[Finding]) -> Card:
    groups: dict[str, list[Finding]] = {}
    for finding in findings:
        groups.setdefault(finding.rule, []).append(finding)
    prefix = f"p{PAGE_NUMBER}-t{reading.index if reading else ''}"
    pins = [Pin(number, f"{prefix}-{rule}", groups[rule][0].severity) for number, rule in enumerate(groups, 1)]
    items = "".join(map(_item, pins, groups.values()))
    errors = sum(finding.severity == "error" for finding in findings)
    header, drawn = "<h3>Outside any table</h3>", ""
    if reading:
        for pin, group in zip(pins, groups.values(), strict=True):
            for finding in group:
                pin.messages.setdefault(linted.element(finding) or reading.element, finding.message)
        drawing = Drawing(reading, pins)
        caption = reading.typed.caption if reading.is_data else None
        title = escaped(caption[:200]) if caption else "Table without a caption" if reading.is_data else "Layout table"
        header = (
            f"<h3><bdi>{title}</bdi>{drawing.pins_on(reading.element)}</h3>"
            f'<p class="aside">table {reading.index}, line {linted.page.position(reading.element)[0]}</p>'
        )
        drawn = f'<div class="drawing">{drawing.html(f"Table {reading.index} as it is read")}</div>'
    # Data tables differ in what their drawings are for, so only copies of one are the same.
    content = crc32(reading.grid.all_text.encode(errors="replace")) if reading and reading.is_data else None
    return Card(
        in_ascii(f"<header>{header}{badges(errors, len(findings) - errors)}</header>"),
        in_ascii(drawn),
        in_ascii(f'<ol class="findings">{items}</ol>' if items else ""),
        {rule: (pin.anchor, len(group)) for pin, (rule, group) in zip(pins, groups.items(), strict=True)},
        bool(errors),
        (table_signature(reading), content, frozenset((finding.rule, finding.message) for finding in findings)),
    )


def _item(pin: Pin, findings: list[Finding]) -> str:
    """One rule's findings in one table: each different message, with its places."""
    by_message: dict[str, list[Finding]] = {}
    for finding in findings:
        by_message.setdefault(finding.message, []).append(finding)
    groups = list(by_message.values())
    lines = [_message(group) for group in groups[:_MESSAGES]]
    if left := sum(map(len, groups[_MESSAGES:])):
        lines.append(f'<p class="aside">and {left:,} more, which <code>--format json</code> lists</p>')
    shown = "".join(lines[:_OPEN_MESSAGES])
    if rest := sum(map(len, groups[_OPEN_MESSAGES:])):
        shown += f"<details><summary>{rest:,} more</summary>{''.join(lines[_OPEN_MESSAGES:])}</details>"
    fixes = {finding.fix for finding in findings}
    fix = "".join(f'<code class="fix">{option}</code>' for kind, option in _FIXES.items() if kind in fixes)
    return (
        f'<li id="{pin.anchor}" class="{pin.severity}"><span class="pin {pin.severity}">{pin.number}</span>'
        '<div><p class="rule">'
        f'<code>{findings[0].rule}</code><span class="aside">{counted(len(findings), pin.severity)}</span>{fix}</p>'
        f"{shown}</div></li>\n"
    )


def _message(findings: list[Finding]) -> str:
    places = ", ".join(f"{finding.line}:{finding.column}" for finding in findings[:_PLACES])
    more = f" and {len(findings) - _PLACES:,} more" if len(findings) > _PLACES else ""
    return f'<p>{escaped(findings[0].message)} <span class="aside">at&nbsp;{places}{more}</span></p>'
