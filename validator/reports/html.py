"""One self-contained page that draws each table with its findings. It has no script and loads nothing."""

from collections.abc import Iterator
from pathlib import Path

from ...extractor.tables.reading import Reading
from ...support.wording import counted
from ..finding import Finding
from ..linted_page import LintedPage
from ..rules import RULES
from . import BaseReport
from .drawing import Drawing, Pin
from .markup import escaped, in_ascii
from .tally import Tally

# A page is rendered without knowing its place in the run. No escaped text holds this character.
_PAGE_NUMBER = "\0"
_OPEN_MESSAGES, _MESSAGES, _PLACES = 3, 50, 6
# Pages after these start closed, so that a whole site's report opens quickly.
_OPEN_PAGES = 20
_FIXES = {"safe": "--fix", "unsafe": "--fix --unsafe-fixes"}
_POLICY = "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'"
_KEY = (
    '<ul class="key" aria-label="Key to the drawings">'
    + "".join(f'<li class="{role}">{role}</li>' for role in ("header", "stub", "data", "summary", "note"))
    + '<li class="bare"><span class="type">declared</span> <span class="type inferred">inferred?</span></li>'
    '<li class="bare"><span class="pin error">1</span> error <span class="pin warning">2</span> warning</li></ul>'
)


class Report(BaseReport[str]):
    def page(self, linted: LintedPage) -> str:
        found = linted.by_table
        cards = [
            _card(linted, reading, found.get(reading, []))
            for reading in (*linted.readings, None)
            if reading in found or (reading and reading.is_data)
        ]
        if not cards:
            return ""
        name = escaped(linted.page.source)
        return in_ascii(f"<summary><h2>{name}</h2>{_badges(linted.findings)}</summary>\n{''.join(cards)}")

    def document(self, parts: Iterator[str], tally: Tally) -> Iterator[str]:
        pages = sorted(parts, key=lambda part: 'class="findings"' not in part)
        yield (
            '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
            f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">\n'
            '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
            f"<title>Table report: {tally.headline()}</title>\n"
            f"<style>\n{Path(__file__).with_name('report.css').read_text('ascii')}</style>\n</head>\n<body>\n"
            f'<header><p class="brand">kootable lint</p><h1>{tally.headline()}</h1>'
            f"<p>{' '.join([counted(tally.tables, 'table') + ' checked.', *tally.remarks()])}</p></header>\n"
            f"<main>\n{in_ascii(_by_rule(tally))}{_KEY if pages else ''}\n"
        )
        for number, part in enumerate(pages):
            state = " open" if number < _OPEN_PAGES else ""
            yield f'<details class="page"{state}>{part.replace(_PAGE_NUMBER, str(number))}</details>\n'
        yield "</main>\n</body>\n</html>\n"


def _by_rule(tally: Tally) -> str:
    rows = tally.by_rule()
    if not rows:
        return ""
    most = max(count for *_, count in rows)
    body = "".join(
        f'<tr><th scope="row"><code>{rule}</code></th><td class="number">{count:,}'
        f'<span class="track"><span class="bar {severity}" style="width:{count / most:.0%}"></span></span>'
        f"</td><td>{severity}</td><td>{_prose(RULES[rule].summary)}</td>"
        f"<td><code>{tally.fixes(rule, severity)}</code></td></tr>\n"
        for rule, severity, count in rows
    )
    head = "".join(f'<th scope="col">{name}</th>' for name in ("Rule", "Count", "Severity", "Meaning", "Mended by"))
    return (
        '<details class="rules" open><summary><h2>Findings by rule</h2></summary>'
        '<div role="group" tabindex="0" aria-label="Findings by rule">'
        f"<table><thead><tr>{head}</tr></thead><tbody>\n{body}</tbody></table></div></details>\n"
    )


def _badges(findings: list[Finding]) -> str:
    errors = sum(finding.severity == "error" for finding in findings)
    counts = {"error": errors, "warning": len(findings) - errors}
    badges = [f'<span class="badge {kind}">{counted(count, kind)}</span>' for kind, count in counts.items() if count]
    return "".join(badges) or '<span class="badge clean">no findings</span>'


def _card(linted: LintedPage, reading: Reading | None, findings: list[Finding]) -> str:
    groups: dict[str, list[Finding]] = {}
    for finding in findings:
        groups.setdefault(finding.rule, []).append(finding)
    prefix = f"p{_PAGE_NUMBER}-t{reading.index if reading else ''}"
    pins = [Pin(number, f"{prefix}-{rule}", groups[rule][0].severity) for number, rule in enumerate(groups, 1)]
    items = "".join(map(_item, pins, groups.values()))
    listed = f'<ol class="findings">{items}</ol>' if items else ""
    if reading is None:
        return f"<article><header><h3>Outside any table</h3></header>{listed}</article>\n"
    for pin, group in zip(pins, groups.values(), strict=True):
        for finding in group:
            pin.messages.setdefault(linted.element(finding) or reading.element, finding.message)
    drawing = Drawing(reading, pins)
    caption = reading.typed.caption if reading.is_data else None
    title = escaped(caption[:200]) if caption else "Table without a caption" if reading.is_data else "Layout table"
    line = linted.page.position(reading.element)[0]
    return (
        f"<article><header><h3><bdi>{title}</bdi>{drawing.pins_on(reading.element)}</h3>"
        f'<p class="aside">table {reading.index}, line {line}</p>{_badges(findings)}</header>'
        f'<div class="drawing">{drawing.html(f"Table {reading.index} as it is read")}</div>{listed}</article>\n'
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
        f'<li id="{pin.anchor}"><span class="pin {pin.severity}">{pin.number}</span><div><p class="rule">'
        f'<code>{findings[0].rule}</code><span class="aside">{counted(len(findings), pin.severity)}</span>{fix}</p>'
        f"{shown}</div></li>\n"
    )


def _message(findings: list[Finding]) -> str:
    places = ", ".join(f"{finding.line}:{finding.column}" for finding in findings[:_PLACES])
    more = f" and {len(findings) - _PLACES:,} more" if len(findings) > _PLACES else ""
    return f'<p>{escaped(findings[0].message)} <span class="aside">at&nbsp;{places}{more}</span></p>'


def _prose(text: str) -> str:
    """Words with `code` among them."""
    pieces = escaped(text).split("`")
    return "".join(f"<code>{piece}</code>" if position % 2 else piece for position, piece in enumerate(pieces))
