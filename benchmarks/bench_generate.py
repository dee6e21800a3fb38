"""`generate` beside `DataFrame.to_html`, and `extract --schema` beside plain extraction."""

import csv
import json
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import inputs
import kootable
import pandas
from harness import KOOTABLE, Result, call, process, race

_PANDAS = "import pandas, sys; print(pandas.read_csv(sys.argv[1], thousands=',').to_html(index=False))"


def _write_csv(path: Path, rows: list[list[str]]) -> Path:
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([inputs.NAMES, *rows])
    return path


def _generating(folder: Path, count: int, target: float | None) -> Iterator[Result]:
    rows = inputs.rows(count, seed=7)
    path = _write_csv(folder / f"{count}.csv", rows)
    marked = _write_csv(folder / f"{count}-marked.csv", inputs.marked(rows, "*"))
    frame = pandas.read_csv(path, thousands=",", parse_dates=["Sown"])
    table = kootable.extract(inputs.compliant(rows))[0]
    to_html = call(partial(frame.to_html, index=False))
    for name, data, notes in (
        ("a frame", frame, None),
        ("a Table", table, None),
        ("a CSV file", path, None),
        ("a CSV file, every tenth value marked", marked, {"legend": "* Estimated."}),
    ):
        ours = call(partial(kootable.generate, data, caption="Plots", notes=notes))
        yield race(f"generate() of {name}, {count:,} × 10", ours, "DataFrame.to_html", to_html, target)
    ours = process(KOOTABLE, "generate", path, "--caption", "Plots")
    theirs = process(sys.executable, "-c", _PANDAS, path)
    yield race(f"kootable generate, {count:,} × 10", ours, "read_csv and to_html", theirs, target)


def _holding(folder: Path, count: int, target: float | None) -> Iterator[Result]:
    page, stored = folder / f"{count}.html", folder / f"{count}.schema.json"
    page.write_text(kootable.generate(folder / f"{count}.csv", caption="Plots", page=True), encoding="utf-8")
    schema = kootable.schema(page)
    stored.write_text(json.dumps(schema))
    ours, plain = call(partial(kootable.extract, page, schema=stored)), call(partial(kootable.extract, page))
    yield race(f"extract(schema=), {count:,} × 10", ours, "extract()", plain, target, turns=5)
    command = KOOTABLE, "extract", page, "--format", "json"
    held = process(*command, "--schema", stored)
    yield race(f"extract --schema, {count:,} × 10", held, "extract", process(*command), target, turns=5)
    schema["properties"]["Mass (kg)"]["minimum"] = 0
    ours = call(partial(kootable.extract, page, schema=schema))
    yield race(f"extract(schema=) with a minimum, {count:,} × 10", ours, "extract()", plain)


def measure(folder: Path) -> Iterator[Result]:
    yield from _generating(folder, 20, None)
    yield from _generating(folder, 20_000, 3)
    yield from _holding(folder, 20, None)
    yield from _holding(folder, 20_000, 1 / 1.5)
