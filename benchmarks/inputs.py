"""Seeded pages to time."""

import random
from collections.abc import Callable, Iterable
from datetime import date, timedelta

NAMES = ["Plot", "Seeds", "Visits", "Mass (kg)", "Waste (kg)", "Index", "Score", "Sown", "Variety", "Grower"]
DATATYPES = ["stub", "integer", "integer", "kg", "kg", "float", "float", "date", "string", "string"]
_WORDS = ["amber", "birch", "cedar", "delta", "ember", "fjord", "grove", "heath", "islet", "juniper"]


def rows(count: int, seed: int = 1) -> list[list[str]]:
    """Ten columns: a stub, integers with separators, kg, floats, dates and strings."""
    draw = random.Random(seed)
    return [
        [
            f"Plot {number}",
            f"{draw.randrange(10**7):,}",
            f"{draw.randrange(10**4):,}",
            f"{draw.uniform(0, 500):.2f}",
            f"{draw.uniform(0, 20):.1f}",
            f"{draw.uniform(-50, 50):.3f}",
            f"{draw.random():.4f}",
            (date(2000, 1, 1) + timedelta(draw.randrange(9000))).isoformat(),
            draw.choice(_WORDS),
            " ".join(draw.sample(_WORDS, 2)),
        ]
        for number in range(count)
    ]


def page(body: str, head: str = "") -> str:
    return f'<!DOCTYPE html>\n<html lang="en">\n<meta charset="utf-8">\n<title>Plots</title>\n{head}\n{body}\n'


def compliant(data: Iterable[list[str]], notes: str = "") -> str:
    cols = "".join(f'<col class="datatype-{name}">' for name in DATATYPES)
    head = "".join(f'<th scope="col" class="boxhead">{name}</th>' for name in NAMES)
    body = "\n".join(
        f'<tr><th scope="row" class="stub">{stub}</th><td>{"</td><td>".join(rest)}</td></tr>' for stub, *rest in data
    )
    foot = f'<tr><td colspan="10" class="column-legend">{notes}</td></tr>' if notes else ""
    return (
        f"<table>\n<caption>Plots</caption>\n<colgroup>{cols}</colgroup>\n<thead><tr>{head}</tr></thead>\n"
        f"<tbody>\n{body}\n</tbody>\n<tfoot>{foot}</tfoot>\n</table>"
    )


def ordinary(
    data: Iterable[list[str]], names: Iterable[str] = NAMES, cell: Callable[[str], str] = "<td>{}</td>".format
) -> str:
    head = "".join(f"<th>{name}</th>" for name in names)
    body = "\n".join(f"<tr>{''.join(map(cell, row))}</tr>" for row in data)
    return f"<table>\n<tr>{head}</tr>\n{body}\n</table>"


def marked(data: list[list[str]], mark: str) -> list[list[str]]:
    """A mark on every tenth value, in each column in turn."""
    return [[text + mark * (x == y % 10) for x, text in enumerate(row)] for y, row in enumerate(data)]
