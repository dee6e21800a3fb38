"""What ten times the input costs, in CPU time and in memory, and how soon input past a limit is refused."""

import sys
from collections.abc import Callable, Iterator
from pathlib import Path

import inputs
import kootable
from harness import KOOTABLE, Result, call, usage

PEER = "ten runs on a tenth of the input"


def _wide(size: int) -> str:
    data = inputs.rows(size // 10 * 20)
    rows = [[text for row in data[start::20] for text in row] for start in range(20)]
    return inputs.ordinary(rows, (f"{name} {n}" for n in range(size // 10) for name in inputs.NAMES))


def _compound(size: int) -> str:
    rows = ([stub, f"{a} ({c}%)", f"{c} ({e}–{d})", f"{c} ± {d} kg"] for stub, a, _, c, d, e, *_ in inputs.rows(size))
    return inputs.ordinary(rows, ["Plot", "Seeds", "Index", "Mass"])


def _measures_by_row(size: int) -> str:
    kinds = "sales", "earnings per share", "fees (in thousands)", "margin (%)", "shares outstanding"
    rows = ([f"{row[0]} {kinds[at % 5]}", f"${row[3]}", row[2]] for at, row in enumerate(inputs.rows(size)))
    return "<p>(In millions, except per share data)</p>" + inputs.ordinary(rows, ["", "2026", "2025"])


SHAPES: dict[str, tuple[Callable[[int], str], int]] = {
    "rows": (lambda size: inputs.ordinary(inputs.rows(size)), 20_000),
    "columns": (_wide, 2000),
    "tables": (lambda size: "\n".join(inputs.ordinary([row, row]) for row in inputs.rows(size)), 500),
    "compound cells": (_compound, 5000),
    "rows with their own scales": (_measures_by_row, 4000),
    "findings": (lambda size: inputs.compliant([[text + "?" for text in row] for row in inputs.rows(size)]), 4000),
}
BOMBS = {
    "a span bomb": "<table><caption>C</caption><tr>" + "<td rowspan=0 colspan=1000>x" * 1000 + "<tr><td>y" * 65_000,
    "50,000 nested tables": "<table><tr><td>" * 50_000,
    "a table in 200,000 nested divs": "<div>" * 200_000 + inputs.ordinary(inputs.rows(2)),
    "a cell of a megabyte": inputs.compliant([["1, (a) " * 150_000] * 10]),
    "a class of a megabyte": inputs.compliant(inputs.rows(2)).replace("datatype-kg", "datatype-" + "m/" * 500_000),
    "100,000 digits, 1e999999999, m**9**9**9": inputs.compliant([["7" * 100_000, "1e999999999"] * 5]).replace(
        "datatype-kg", "datatype-m**9**9**9"
    ),
}


def _best(argv: list[str | Path]) -> tuple[float, float]:
    return min(usage(argv, statuses=(0, 1, 2)) for _ in range(2))


def _by_template(folder: Path, records: int, columns: int) -> float:
    fields = "".join(f"<p class=f{x}>{x}.5 kg</p>" for x in range(columns))
    html = inputs.page("".join(f"<div class=card><h3>Spade {y}</h3>{fields}</div>" for y in range(records)))
    described = "".join(f'[[columns]]\nname = "{x}"\nselector = "p.f{x}"\n' for x in range(columns))
    template = folder / "template.toml"
    template.write_text(f'version = 1\n[records]\nselector = "div.card"\n{described}')
    timer = call(lambda: kootable.mine(html, template=template))
    return min(timer(), timer())


def templates(folder: Path) -> Iterator[Result]:
    for name, small, large in (("records", (2000, 5), (20_000, 5)), ("columns", (200, 10), (200, 100))):
        few, many = _by_template(folder, *small), _by_template(folder, *large)
        yield Result(f"mine by template, ten times the {name}, time", many, PEER, 10 * few, 0.8)


def measure(folder: Path) -> Iterator[Result]:
    yield from templates(folder)
    file = folder / "page.html"
    for verb in ("extract", "lint"):
        for name, (make, size) in SHAPES.items():
            costs = []
            for count in (10, size, 10 * size):
                file.write_text(inputs.page(make(count)), encoding="utf-8")
                costs.append(_best([KOOTABLE, verb, file]))
            # Less the cost of starting, which would hide the growth.
            for kind, unit, (start, small, large) in zip(
                ("time", "memory"), ("s", "MB"), zip(*costs, strict=True), strict=True
            ):
                yield Result(
                    f"{verb}, ten times the {name}, {kind}", large - start, PEER, 10 * (small - start), 0.8, unit
                )
        for name, html in BOMBS.items():
            file.write_text(html, encoding="utf-8")
            seconds, megabytes = _best([KOOTABLE, verb, file])
            print(f"{verb}, {name}: {megabytes:.0f} MB", file=sys.stderr)
            yield Result(f"{verb}, {name}", seconds, "the bound", 2, 1)
