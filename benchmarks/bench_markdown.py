"""Markdown as a source, beside rendering it and reading the HTML with pandas; and what ten times the input costs."""

import sys
from collections.abc import Callable, Iterator
from io import StringIO
from pathlib import Path

import inputs
import kootable
from harness import KOOTABLE, Result, call, process, race

PEER = "markdown-it-py, then pandas.read_html"
_PEER_CODE = (
    "import io, sys, pandas, markdown_it; text = open(sys.argv[1], encoding='utf-8').read(); "
    "pandas.read_html(io.StringIO(markdown_it.MarkdownIt('js-default').render(text)))"
)


def table(rows: list[list[str]]) -> str:
    lines = (inputs.NAMES, ["---"] * len(inputs.NAMES), *rows)
    return "".join(f"| {' | '.join(cells)} |\n" for cells in lines)


def _footnotes(size: int) -> str:
    rows = [[*row[:-1], f"{row[-1]}[^{n}]"] for n, row in enumerate(inputs.rows(size))]
    return table(rows) + "".join(f"\n[^{n}]: Note {n}.\n" for n in range(size))


SHAPES: dict[str, tuple[Callable[[int], str], int]] = {
    "rows": (lambda size: table(inputs.rows(size)), 2000),
    "tables": (lambda size: "".join(f"## Part\n\n{table([row, row])}\n" for row in inputs.rows(size)), 100),
    "footnotes": (_footnotes, 300),
    "columns": (lambda size: "".join(f"|{cell * size}\n" for cell in ("N|", "-|", "<b>1</b>|", "2|")), 300),
    "prose": (lambda size: "Some *words*, a [link](a.md)\nand `code`.\n\n" * size + table(inputs.rows(2)), 1000),
}


def measure(folder: Path) -> Iterator[Result]:
    import pandas
    from markdown_it import MarkdownIt

    file = folder / "page.md"

    def peer() -> object:
        return pandas.read_html(StringIO(MarkdownIt("js-default").render(file.read_text("utf-8"))))

    for size in (20, 5000):
        file.write_text(table(inputs.rows(size)), "utf-8")
        yield race(f"extract(), {size:,} rows", call(lambda: kootable.extract(file)), PEER, call(peer))
        theirs = process(sys.executable, "-c", _PEER_CODE, file)
        yield race(f"kootable extract, {size:,} rows", process(KOOTABLE, "extract", file), PEER, theirs)
    verbs = {"lint": call(lambda: kootable.lint(file)), "fix": call(lambda: kootable.fix(file, unsafe=True))}
    for name, (make, size) in SHAPES.items():
        for verb, timer in verbs.items():
            costs = []
            for count in (size, 10 * size):
                file.write_text(make(count), "utf-8")
                costs.append(min(timer(), timer()))
            yield Result(f"{verb}, ten times the {name}", costs[1], "ten runs on a tenth", 10 * costs[0], 0.8)
