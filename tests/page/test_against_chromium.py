"""Our cells' texts and columns are those that Chromium draws."""

import random

from drawn_cells import compare
from kootable.page.loader import load_page
from kootable.page.source import Source
from tables import page

CSS = """
.block {display: block} .gone {display: none} .off {visibility: hidden} td .gone.back {display: inline}
.up {vertical-align: super} .tiny {font-size: 60%} .gap {margin-left: 8px}
.column {display: flex; flex-direction: column}
.reader {position: absolute; clip: rect(0, 0, 0, 0)} @media print {b {display: none}}
"""
CLASSES = ["", "", "block", "gone", "gone back", "off", "up", "tiny", "gap", "reader"]


def cell(chance):
    first, second, third = (chance.randrange(1, 999) for _ in range(3))
    tag, name = chance.choice(["span", "b", "a"]), chance.choice(CLASSES)
    inside = chance.choice(
        [
            f"{first}<{tag} class='{name}'>{second}</{tag}>",
            f"<i>{first}</i><{tag} class='{name}'><u>{second}</u></{tag}> and {third}",
            f"<div class=column><span>{first}</span><span>{second}</span></div>",
            f"{first}<br>{second}<sup>{third}</sup>",
        ]
    )
    attribute = chance.choice([*[""] * 8, "colspan=2", "rowspan=2", "class=gone", "class=off"])
    return f"<td {attribute}>{inside}"


def table(chance):
    rows = (
        f"<tr{chance.choice([*[''] * 6, ' hidden'])}><td>K" + "".join(cell(chance) for _ in range(4)) for _ in range(6)
    )
    return f"<table><thead><tr>{'<th>Name' * 12}<tbody>{''.join(rows)}</table>"


def test_random_tables(browser_page):
    chance = random.Random(14)
    html = page(f"<style>{CSS}</style>" + "<p>Next</p>".join(table(chance) for _ in range(60)))
    verdicts = [*compare(browser_page, load_page(Source(content=html)))]
    assert len(verdicts) > 2000
    assert [verdict for verdict in verdicts if verdict[0] != "same"] == []
