"""One self-contained page that draws each table with its findings. It has no script and loads nothing."""

from collections.abc import Hashable, Iterator
from pathlib import Path
from typing import NamedTuple

from ...support.wording import counted
from ..linted_page import LintedPage
from ..rules import RULES
from . import BaseReport
from .cards import PAGE_NUMBER, Card, badges, card
from .markup import escaped, in_ascii
from .repeats import REPEATED
from .tally import Tally

# So that a whole site's report opens quickly: later pages start closed, and past so many characters are not drawn.
_OPEN_PAGES, _DRAWN = 10, 4_000_000
_LINKED_PAGES, _NAMED_PAGES = 500, 3
_POLICY = "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'"
_ERRORS_ONLY = '<label><input type="checkbox" id="errors-only"> Show errors only</label>'
_NOT_DRAWN = '<p class="aside">Not drawn, to keep this report small; <code>--unfold</code> draws every page.</p>'
_KEY = (
    '<ul class="key" aria-label="Key to the drawings">'
    + "".join(f'<li class="{role}">{role}</li>' for role in ("header", "stub", "data", "summary", "note"))
    + '<li class="bare"><span class="type">declared</span> <span class="type inferred">inferred?</span></li>'
    '<li class="bare"><span class="pin error">1</span> error <span class="pin warning">2</span> warning</li></ul>'
)


class Sheet(NamedTuple):
    """One page's part of the report."""

    errors: int
    warnings: int
    name: str
    cards: list[Card]


class Report(BaseReport[Sheet]):
    def page(self, linted: LintedPage) -> Sheet | None:
        found = linted.by_table
        cards = [
            card(linted, reading, found.get(reading, []))
            for reading in (*linted.readings, None)
            if reading in found or (reading and reading.is_data and not self.quiet)
        ]
        cards.sort(key=lambda each: not each.has_errors)
        errors = sum(finding.severity == "error" for finding in linted.findings)
        name = in_ascii(escaped(linted.page.source))
        return Sheet(errors, len(linted.findings) - errors, name, cards) if cards else None

    def document(self, parts: Iterator[Sheet], tally: Tally) -> Iterator[str]:
        sheets = sorted(parts, key=lambda sheet: (-sheet.errors, -sheet.warnings))
        repeated = _repeated(sheets) if self.fold else {}
        sheets = _without_repeats(sheets, repeated)
        has_both = tally.count("error") and tally.count("warning")
        yield (
            '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
            f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">\n'
            '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
            f"<title>Table report: {tally.headline()}</title>\n"
            f"<style>\n{Path(__file__).with_name('report.css').read_text('ascii')}</style>\n</head>\n<body>\n"
            f'<header><p class="brand">kootable lint</p><h1>{tally.headline()}</h1>'
            f"<p>{' '.join([counted(tally.tables, 'table') + ' checked.', *tally.remarks()])}</p>"
            f"{_ERRORS_ONLY if has_both else ''}</header>\n"
            f"<main>\n{_by_rule(tally, _links(sheets, repeated))}{_KEY if sheets else ''}\n"
        )
        drawn = 0
        for number, sheet in enumerate(sheets):
            is_drawn = drawn < _DRAWN or not self.fold
            drawn += sum(len(each.drawing) for each in sheet.cards)
            cards = "".join(_article(each, repeated.get(each.key, []), is_drawn) for each in sheet.cards)
            yield (
                f'<details class="page{" minor" * (not sheet.errors)}"{" open" * (number < _OPEN_PAGES)}>'
                f"<summary><h2>{sheet.name}</h2>{badges(sheet.errors, sheet.warnings)}</summary>\n"
                f"{'' if is_drawn else _NOT_DRAWN}{cards.replace(PAGE_NUMBER, str(number))}</details>\n"
            )
        yield "</main>\n</body>\n</html>\n"


def _repeated(sheets: list[Sheet]) -> dict[Hashable, list[str]]:
    """The pages of each faulty table that a template repeats."""
    pages: dict[Hashable, list[str]] = {}
    for sheet in sheets:
        for key in {each.key for each in sheet.cards if each.rules}:
            pages.setdefault(key, []).append(sheet.name)
    return {key: names for key, names in pages.items() if len(names) >= REPEATED}


def _without_repeats(sheets: list[Sheet], repeated: dict[Hashable, list[str]]) -> list[Sheet]:
    """Each repeated table stays on its first page only."""
    kept, seen = [], set()
    for sheet in sheets:
        if cards := [each for each in sheet.cards if each.key not in seen]:
            kept.append(sheet._replace(cards=cards))
        seen |= {each.key for each in cards if each.key in repeated}
    return kept


def _article(table: Card, pages: list[str], is_drawn: bool) -> str:
    note = ""
    if pages:
        names = ", ".join(pages[1 : 1 + _NAMED_PAGES] + ["&hellip;"] * (len(pages) > 1 + _NAMED_PAGES))
        note = f'<p class="repeats">The same on {len(pages) - 1:,} more pages: {names}</p>'
    kind = "" if table.has_errors else ' class="minor"'
    return f"<article{kind}>{table.header}{table.drawing * is_drawn}{table.findings}{note}</article>\n"


def _links(sheets: list[Sheet], repeated: dict[Hashable, list[str]]) -> dict[str, list[str]]:
    """For each rule, a link to its first finding on each page; the pages that have most come first."""
    found: dict[str, list[tuple[int, str]]] = {}
    for number, sheet in enumerate(sheets):
        for rule in dict.fromkeys(rule for each in sheet.cards for rule in each.rules):
            cards = [each for each in sheet.cards if rule in each.rules]
            count = sum(each.rules[rule][1] for each in cards)
            others = max(len(repeated.get(each.key, [sheet.name])) for each in cards) - 1
            anchor = cards[0].rules[rule][0].replace(PAGE_NUMBER, str(number))
            aside = f"{count:,}" + f", and on {others:,} more pages" * bool(others)
            link = f'<li><a href="#{anchor}">{sheet.name}</a> <span class="aside">{aside}</span></li>'
            found.setdefault(rule, []).append((count + others, link))
    return {rule: [link for _, link in sorted(links, key=lambda link: -link[0])] for rule, links in found.items()}


def _by_rule(tally: Tally, links: dict[str, list[str]]) -> str:
    rows = tally.by_rule()
    if not rows:
        return ""
    most = max(count for *_, count in rows)
    body = "".join(
        f'<tr class="{severity}"><th scope="row"><code>{rule}</code></th><td class="number">{count:,}'
        f'<span class="track"><span class="bar" style="width:{count / most:.0%}"></span></span></td><td>{severity}</td>'
        f"<td>{_rule_links(rule, links.get(rule, []))}</td><td><code>{tally.fixes(rule, severity)}</code></td></tr>\n"
        for rule, severity, count in rows
    )
    head = "".join(
        f'<th scope="col">{name}</th>' for name in ("Rule", "Count", "Severity", "Meaning and pages", "Mended by")
    )
    return (
        '<details class="rules" open><summary><h2>Findings by rule</h2></summary>'
        '<div role="group" tabindex="0" aria-label="Findings by rule">'
        f"<table><thead><tr>{head}</tr></thead><tbody>\n{body}</tbody></table></div></details>\n"
    )


def _rule_links(rule: str, links: list[str]) -> str:
    rest = f"<li>and {counted(len(links) - _LINKED_PAGES, 'more page')}</li>" * (len(links) > _LINKED_PAGES)
    summary = in_ascii(_prose(RULES[rule].summary))
    return f"<details><summary>{summary}</summary><ul>{''.join(links[:_LINKED_PAGES])}{rest}</ul></details>"


def _prose(text: str) -> str:
    """Words with `code` among them."""
    pieces = escaped(text).split("`")
    return "".join(f"<code>{piece}</code>" if position % 2 else piece for position, piece in enumerate(pieces))
