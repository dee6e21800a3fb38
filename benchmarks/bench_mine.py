"""`mine`, beside merely parsing the same pages with lxml; and a template, beside mining."""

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


def by_template(folder: Path) -> Iterator[Result]:
    """Applying a template should cost at most half of mining the same pages, for their main region alone."""
    menu = "".join(f'<li><a href="/c/{number}">Department {number}</a>' for number in range(60))
    html = shop(40).replace("<ul>", f"<nav><ul>{menu}</ul></nav><ul>", 1)
    site, template = folder / "listing", folder / "listing.toml"
    site.mkdir()
    for number in range(300):
        (site / f"{number}.html").write_text(html.replace("/p/", f"/p/{number}-"), "utf-8")
    kootable.mine(site / "0.html", save_template=template)
    applied, mined = call(lambda: kootable.mine(site, template=template)), call(lambda: kootable.mine(site, region=0))
    yield race("template, 300 pages, API", applied, "mining them", mined, 2)
    for name, pages, target in (("300 pages", site, 2), ("one page", site / "0.html", None)):
        command = KOOTABLE, "mine", pages, "--jobs", "1", "--merge", "--format", "csv"
        applied = process(*command, "--template", template)
        yield race(f"template, {name}, command", applied, "mining them", process(*command), target)


def real_pages_by_template(folder: Path) -> Result:
    files = sorted((SHARED / "data/records").glob("*.htm*"))
    pages = {folder / f"{file.name}.toml": file.read_bytes() for file in files}
    pages = {path: page for path, page in pages.items() if kootable.mine(page, region=0, save_template=path)}
    applied = call(lambda: [len(kootable.mine(page, template=path)) for path, page in pages.items()])
    mined = call(lambda: [len(kootable.mine(page)) for page in pages.values()])
    return race(f"templates, {len(pages)} real pages with one each, API", applied, "mining them", mined, 2)


def real_site_by_template(folder: Path) -> Result:
    """Each forum has two pages, so they are copied."""
    files = sorted((SHARED / "data/sites").glob("*.html"))
    ours = theirs = 0.0
    for pair in [*zip(files[::2], files[1::2], strict=True)][::6]:
        site = folder / pair[0].stem
        site.mkdir()
        for number in range(100):
            (site / f"{number}.html").write_bytes(pair[number % 2].read_bytes())
        kootable.mine(pair, region=0, save_template=(template := folder / f"{site.name}.toml"))
        command = KOOTABLE, "mine", site, "--jobs", "1", "--merge", "--format", "csv"
        timed = race("", process(*command, "--template", template), "", process(*command))
        ours, theirs = ours + timed.ours, theirs + timed.theirs
    return Result("template, 100 pages of every sixth real forum, command", ours, "mining them", theirs, 2)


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
    yield from by_template(folder)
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
    yield real_pages_by_template(folder)
    yield real_site_by_template(folder)
