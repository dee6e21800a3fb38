"""`find` beside merely parsing the same pages with lxml, and beside itself on a tenth of the page."""

import sys
from collections.abc import Callable, Iterator
from itertools import islice, product
from pathlib import Path

import kootable
from harness import KOOTABLE, SHARED, Result, Timer, Unavailable, call, process, race
from inputs import ordinary, page, rows

EXAMPLES = Path(__file__).resolve().parents[1] / "examples"
MODEL = EXAMPLES / "computer.toml"
PARSE = "import sys, lxml.html; [lxml.html.parse(name) for name in sys.argv[1:]]"
# Ten times the input may cost about ten times as much: up to twelve.
ABOUT_LINEAR = 10 / 12

GROWING: dict[str, Callable[[int], str]] = {
    "table rows": lambda count: ordinary(rows(count)) + "<p>Weight: 2 kg",
    "labelled sections": lambda count: "".join(
        f"<h2>Processor</h2><dl><dt>Frequency<dd>{n} MHz<dt>Part {n}<dd>x</dl>" for n in range(count)
    ),
    "labels on one line": lambda count: "<p>" + "".join(f"<b>Weight:</b> {n} kg, " for n in range(count)),
    "related cards": lambda count: (
        "<h1>Stool</h1><p class=price>$5</p><ul>"
        + "".join(f"<li><a href=/{n}>Shelf {n}</a> <span class=price>${n}</span>" for n in range(count))
    ),
    "stated items": lambda count: (
        "<h1>Stool 7</h1>"
        + "".join(
            f"<div itemscope itemtype=Product><b itemprop=name>Stool {n}</b>"
            f"<i itemprop=price content={n}>${n}</i></div>"
            for n in range(count)
        )
    ),
    "nested divs": lambda count: "<div>" * (10 * count) + "Weight: 2 kg",
}


PRODUCT = (
    MODEL.read_text("utf-8")
    + '[computer.name]\nlabels = ["name"]\n[computer.price]\nlabels = ["price"]\ntype = "money"\n'
)


def finding(pages: list[bytes] | list[str], model: str | Path = MODEL) -> Timer:
    return call(lambda: [kootable.find(model, html) for html in pages])


def many_concepts(count: int, times: int) -> Timer:
    """A model whose labels share a word, made ready and run on a page that has them all."""
    names = ["".join(letters) for letters in islice(product("bcdfghklmnpr", repeat=4), count)]
    model = {name: {"labels": [f"{name} measurement"], "type": "kg"} for name in names}
    html = page("".join(f"<p>{name} measurement: 2 kg" for name in names))
    return call(lambda: [kootable.find(model, html) for _ in range(times)])


def measure(folder: Path) -> Iterator[Result]:
    try:
        from lxml.html import fromstring
    except ImportError:
        raise Unavailable("lxml is missing; run pip install '.[bench]'") from None

    def parsing(pages: list[bytes]) -> Timer:
        return call(lambda: [fromstring(html) for html in pages])

    def command(name: str, *files: Path) -> Result:
        ours = process(KOOTABLE, "find", MODEL, *files, "--jobs", "1")
        return race(name, ours, "lxml, parsing only", process(sys.executable, "-c", PARSE, *files))

    sheet = EXAMPLES / "computer-ru.html"
    yield command("command, one specification sheet", sheet)
    sheets = [sheet.read_bytes()] * 100
    yield race("API, 100 specification sheets", finding(sheets), "lxml, parsing only", parsing(sheets))
    for name, build in GROWING.items():
        tenths = finding([page(build(2_000))] * 10, PRODUCT)
        large = finding([page(build(20_000))], PRODUCT)
        yield race(f"API, ten times the {name}", large, "ten pages of a tenth", tenths, ABOUT_LINEAR)
    yield race(
        "API, ten times the concepts",
        many_concepts(2_000, 1),
        "ten models of a tenth",
        many_concepts(200, 10),
        ABOUT_LINEAR,
    )
    files = sorted((SHARED / "data/pages").glob("*.htm*"))
    if not files:
        raise Unavailable(f"there are no real pages in {SHARED / 'data/pages'}")
    real = [file.read_bytes() for file in files]
    yield race(f"API, {len(real)} real pages", finding(real), "lxml, parsing only", parsing(real))
    yield command(f"command, {len(real)} real pages", *files)
    products = SHARED / "data/products"
    shop = [file.read_bytes() for file in sorted(products.glob("*.html"))]
    ours = finding(shop, products / "product.toml")
    yield race(f"API, {len(shop)} product pages", ours, "lxml, parsing only", parsing(shop))
