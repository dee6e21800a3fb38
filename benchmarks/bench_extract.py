"""`extract` beside pandas.read_html, through Python and as a whole process."""

import sys
from collections.abc import Iterator
from contextlib import suppress
from io import BytesIO
from pathlib import Path

import inputs
import kootable
import pandas
from harness import KOOTABLE, SHARED, Result, Unavailable, call, process, race, usage

PEER = "pandas.read_html"
READ_HTML = """
import pandas, sys
for name in sys.argv[1:]:
    try: pandas.read_html(name, flavor="lxml")
    except (ValueError, IndexError): pass
"""
MANUALS = {"PostgreSQL": "postgresql-doc-15/html", "Python": "python3.11/html/library", "SQLite": "sqlite3"}


def with_pandas(pages: list[bytes]) -> None:
    for page in pages:
        with suppress(ValueError, IndexError):  # no table, or one that it cannot read
            pandas.read_html(BytesIO(page), flavor="lxml")


def both_ways(name: str, files: list[Path], target: float) -> Iterator[Result]:
    pages = [file.read_bytes() for file in files]
    ours = call(lambda: [kootable.extract(page) for page in pages])
    yield race(f"{name}, API", ours, PEER, call(lambda: with_pandas(pages)), target)
    command = process(KOOTABLE, "extract", "--jobs", "1", *files)
    yield race(f"{name}, process", command, PEER, process(sys.executable, "-c", READ_HTML, *files), 2, turns=2)


def made_up_pages() -> Iterator[tuple[str, str, float]]:
    data = inputs.rows(20_000)
    few = data[:5000]
    yield "compliant 20,000 × 10", inputs.compliant(data), 5
    yield "the same, * on every tenth value", inputs.compliant(inputs.marked(data, "*"), "* Dry."), 4
    yield (
        "the same, <sup> on every tenth value",
        inputs.compliant(inputs.marked(data, "<sup>1</sup>"), "<sup>1</sup> Dry."),
        4,
    )
    yield "undeclared 20,000 × 10", inputs.ordinary(data), 4
    wide = [[text for row in data[start : start + 200] for text in row] for start in range(0, 10_000, 200)]
    yield "50 × 2,000", inputs.ordinary(wide, (f"{name} {n}" for n in range(200) for name in inputs.NAMES)), 2
    yield "a link in every cell", inputs.ordinary(few, cell='<td><a href="/p/{0}">{0}</a></td>'.format), 2
    yield "a mark in every cell", inputs.ordinary(few, cell="<td>{}<sup>†</sup></td>".format), 2
    styled = '<td style="border:none;padding:0"><p class="n"><span style="font-size:9pt">{}</span></p></td>'
    yield "styled cells", inputs.ordinary(few, cell=styled.format), 2
    spans = "".join(
        f'<tr><td rowspan="2">{a[0]}<td colspan="2">{a[1]}<td rowspan="2">{a[3]}<td>{a[7]}'
        f"<tr><td>{b[1]}<td>{b[2]}<td>{b[7]}"
        for a, b in zip(data[::2], data[1::2], strict=True)
    )
    yield "spans in every row", f"<table><tr><th>Plot<th>Seeds<th>Visits<th>Mass<th>Sown{spans}</table>", 2
    tiny = (inputs.ordinary([row[:3] for row in data[n : n + 3]], inputs.NAMES[:3]) for n in range(0, 9000, 3))
    yield "3,000 tiny tables", "\n".join(tiny), 2
    sheet = "".join(
        f".c{n} .d{n} > a {{ display: {'none' if n % 9 else 'block'}; color: #123 }}\n" for n in range(10_000)
    )
    yield "a 10,000-rule style sheet", f"<style>{sheet}</style>{inputs.ordinary(data[:2000])}", 2


def measure(folder: Path) -> Iterator[Result]:
    file = folder / "page.html"
    for name, table, target in made_up_pages():
        file.write_text(inputs.page(table), encoding="utf-8")
        yield from both_ways(name, [file], target)

    file.write_text(inputs.page(inputs.ordinary(inputs.rows(200_000))), encoding="utf-8")
    ours = usage(
        [sys.executable, "-c", "import kootable, pathlib, sys; kootable.extract(pathlib.Path(sys.argv[1]))", file]
    )
    theirs = usage([sys.executable, "-c", READ_HTML, file])
    yield Result("200,000 × 10, peak memory", ours[1], PEER, theirs[1], 1, "MB")
    yield Result("200,000 × 10, API process", ours[0], PEER, theirs[0], 2)

    for name, path in MANUALS.items():
        files = sorted(Path("/usr/share/doc", path).glob("*.html"))
        if not files:
            raise Unavailable("install Debian's postgresql-doc-15, python3.11-doc and sqlite3-doc")
        yield from both_ways(f"the {name} manual", files, 2)

    if not SHARED.is_dir():
        raise Unavailable("the labelled sets are not beside the checkout")
    yield from both_ways("126 real pages", sorted((SHARED / "data/pages").glob("*.html")), 4)
    yield from both_ways("588 tables of filings and papers", sorted((SHARED / "data/values").glob("*.html")), 3)
    paper = SHARED / "data/koo/paper-table.html"
    for verb in ("extract", "lint"):
        theirs_timer = process(sys.executable, "-c", READ_HTML, paper)
        yield race(
            f"the paper's table, {verb} process", process(KOOTABLE, verb, paper), PEER, theirs_timer, 5, turns=15
        )
