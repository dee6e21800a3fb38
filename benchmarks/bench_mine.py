"""`mine`, beside merely parsing the same pages with lxml."""

import sys
from collections.abc import Iterator
from pathlib import Path

import inputs
import kootable
from harness import KOOTABLE, SHARED, Result, Unavailable, call, process, race


def shop(count: int) -> str:
    """A list of products, every seventh with an extra field."""
    products = (
        f'<li class="product"><a href="/p/{number}"><img src="/i/{number}.jpg" alt=""></a>'
        f'<h2><a href="/p/{number}">{row[0]} {row[8]}</a></h2><p class="price">${row[3]}</p>'
        f"{'<p class=badge>New</p>' * (number % 7 == 0)}<p>Sown: {row[7]}</p><p class=brand>{row[9]}</p></li>"
        for number, row in enumerate(inputs.rows(count))
    )
    return inputs.page("<ul>" + "\n".join(products) + "</ul>")


def measure(folder: Path) -> Iterator[Result]:
    try:
        import lxml.html
    except ImportError:
        raise Unavailable("lxml is missing; run `pip install '.[bench]'`") from None
    small, large = shop(1_000), shop(10_000)
    ten_small = call(lambda: [kootable.mine(small) for _ in range(10)])
    yield race("10,000 records, API", call(lambda: kootable.mine(large)), "itself, 10 × 1,000", ten_small, 0.8)
    yield race(
        "10,000 records, API",
        call(lambda: kootable.mine(large)),
        "lxml, parsing",
        call(lambda: lxml.html.fromstring(large)),
    )
    file = folder / "shop.html"
    file.write_text(shop(40), "utf-8")
    parse = process(sys.executable, "-c", "import sys, lxml.html; lxml.html.parse(sys.argv[1])", file)
    yield race("40 records, command", process(KOOTABLE, "mine", file), "lxml, parsing", parse)
    for name, target in (("records", 0.1), ("pages", None)):
        pages = [path.read_bytes() for path in sorted((SHARED / "data" / name).glob("*.htm*"))]
        if not pages:
            raise Unavailable(f"there are no pages in {SHARED / 'data' / name}")
        yield race(
            f"{len(pages)} real pages ({name}), API",
            call(lambda pages=pages: [len(kootable.mine(page)) for page in pages]),
            "lxml, parsing",
            call(lambda pages=pages: [len(lxml.html.fromstring(page)) for page in pages]),
            target,
        )
