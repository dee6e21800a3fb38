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


def _from_workbook(folder: Path, count: int) -> Result:
    path = folder / "book.xlsx"
    pandas.read_csv(folder / "20000.csv", thousands=",", parse_dates=["Sown"], nrows=count).to_excel(path, index=False)
    ours = call(partial(kootable.generate, path, caption="Plots"))
    theirs = call(lambda: pandas.read_excel(path).to_html(index=False))
    return race(f"generate() of a workbook, {count:,} × 10", ours, "read_excel and to_html", theirs)


def _displaying(folder: Path, count: int) -> Iterator[Result]:
    """Beside pandas doing the like, and beside a tenth of the input."""

    def markdown(rows: int) -> str:
        lines = [inputs.NAMES, ["---"] * len(inputs.NAMES), *inputs.rows(rows, seed=7)]
        return "".join(f"| {' | '.join(line)} |\n" for line in lines)

    frame = pandas.read_csv(folder / f"{count}.csv", thousands=",", parse_dates=["Sown"])
    frame["Score"] /= 3
    tenth = frame[: count // 10]
    show = {"Mass (kg)": "#,##0.0", "Sown": "d MMM y"}
    formatters = {"Mass (kg)": "{:,.1f}".format, "Sown": "{:%d %b %Y}".format}
    for name, large, small, options, theirs in (
        ("computed floats, as a page", frame, tenth, {"page": True}, {}),
        ("a frame with two patterns", frame, tenth, {"show": show}, {"formatters": formatters}),
        ("Markdown", markdown(count), markdown(count // 10), {}, {}),
    ):
        ours, less = (call(partial(kootable.generate, data, caption="Plots", **options)) for data in (large, small))
        to_html = call(partial(frame.to_html, index=False, **theirs))
        yield race(f"generate() of {name}, {count:,} × 10", ours, "DataFrame.to_html", to_html)
        yield race(f"generate() of {name}, ten times the rows", ours, "a tenth", less, 1 / 15)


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
    yield _from_workbook(folder, 5000)
    yield from _displaying(folder, 20_000)
    yield from _holding(folder, 20, None)
    yield from _holding(folder, 20_000, 1 / 1.5)
