"""A whole page around tables: readable on a phone, in the dark and in print, with no script and nothing to fetch."""

from collections.abc import Sequence

from ...support.locales import is_language
from ..model.table import Table
from .escaping import escape
from .markup import Markup

_RIGHT_TO_LEFT = ("ar", "dv", "fa", "he", "ps", "ur", "yi")
_STYLE = """\
:root { --ink: #1c2128; --soft: #4b535d; --paper: #fff; --band: #f3f5f7; --rule: #d3d8de; --link: #14549c; }
:root { color-scheme: light dark; }
@media screen and (prefers-color-scheme: dark) {
  :root { --ink: #e8ebef; --soft: #b3bbc5; --paper: #14181d; --band: #1f252c; --rule: #3a424c; --link: #8cbcf5; }
}
body { margin: 0; color: var(--ink); background: var(--paper); font: 1rem/1.45 system-ui, sans-serif; }
main { box-sizing: border-box; width: fit-content; max-width: 100%; margin: 0 auto; padding: 2rem 1rem; }
section { position: relative; overflow-x: auto; margin-block-end: 2.5rem; }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; }
section > table { min-width: min(100%, 24rem); }
caption { padding-block-end: .7rem; text-align: start; font-weight: 600; }
h1, h2 { margin: 0; max-width: calc(100vw - 2rem); font-size: 1.35rem; line-height: 1.25; }
th, td { padding: .45rem .85rem; text-align: start; vertical-align: baseline; }
thead { border-block: 2px solid var(--ink); border-block-end-width: 1px; }
thead th { vertical-align: bottom; }
thead th[colspan] { position: relative; text-align: center; }
thead th[colspan]::before { content: ""; position: absolute; inset: auto .6rem 0; border-top: 1px solid var(--soft); }
thead [data-measure]::after { content: " (" attr(data-measure) ")"; }
tbody > tr { border-block-end: 1px solid var(--rule); }
tbody:last-of-type > tr:last-child { border-block-end-color: var(--ink); }
.stub { font-weight: 500; }
.stub[scope=rowgroup] { font-weight: 650; }
.row-summary, .row-summary .stub { font-weight: 650; }
.section, tfoot > tr:has(> .stub) { background: var(--band); font-weight: 650; }
tfoot .stub { font-weight: inherit; }
.number, .moment { text-align: right; }
td.number, td.moment { white-space: nowrap; }
td.number { direction: ltr; }
[data-pad]::after { content: attr(data-pad); white-space: pre; visibility: hidden; }
td.number > sup:last-child { display: inline-block; width: 0; text-align: start; }
a { color: var(--link); text-underline-offset: .15em; }
sup { font-size: .72em; line-height: 0; }
td[class^=column-] { max-width: 0; padding-block: .15rem; color: var(--soft); font-size: .875rem; }
:is(tfoot > tr:first-child, tr:has(> .stub) + tr) > td[class^=column-] { padding-block-start: .7rem; }
td table { font-size: .9em; }
td table thead { border-block-start: 0; }
td table :is(th, td) { padding: .15rem .5rem; }
@media (max-width: 40rem) {
  main { padding-block-start: 1rem; }
  th, td { padding: .4rem .6rem; font-size: .9375rem; }
}
@media print {
  main { padding: 0; }
  section { overflow: visible; }
  th, td { padding: .2rem .5rem; font-size: 10pt; }
  tfoot { display: table-row-group; }
  tr { break-inside: avoid; }
}
"""
# Until it is filled in, a blank table's row would be announced as a header with no name.
_BLANK_STYLE = "tbody > tr:not(:has(> :not(:empty))) { display: none; }\n"


def document(tables: Sequence[Table], markup: Markup, *, body: list[str] | None = None) -> str:
    """Each table scrolls by itself where it is wider than the screen. The first caption is the page's heading."""
    language = markup.language or "en"
    direction = ' dir="rtl"' if is_language(language, *_RIGHT_TO_LEFT) else ""
    style = _STYLE + _BLANK_STYLE if body else _STYLE
    sections = []
    for position, table in enumerate(tables):
        caption, heading = escape(table.caption or ""), "h2" if position else "h1"
        html = markup.table(table, caption=f"<caption><{heading}>{caption}</{heading}></caption>", body=body)
        label = f"{position + 1}. {caption}" if len(tables) > 1 else caption
        sections.append(f'<section aria-label="{label}" tabindex="0">\n{html}</section>\n')
    return (
        f'<!DOCTYPE html>\n<html lang="{escape(language)}"{direction}>\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escape(tables[0].caption or '')}</title>\n<style>\n{style}</style>\n</head>\n"
        f"<body>\n<main>\n{''.join(sections)}</main>\n</body>\n</html>\n"
    )
