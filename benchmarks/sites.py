"""A seeded site of linked pages, as files, on a server, or as an archive."""

import random
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from harness import KOOTABLE, Timer, usage
from inputs import ordinary, page, rows


def write_site(folder: Path, pages: int, table_rows: int = 50) -> Path:
    """Each page has a menu of 20 links, 10 links of its own, some prose and a table of ten columns."""
    folder.mkdir()
    draw = random.Random(pages)
    for number in range(pages):
        children = [child for child in range(5 * number + 1, 5 * number + 6) if child < pages]
        menu = "".join(f'<li><a href="/{other}.html">Section {other}</a>' for other in range(min(20, pages)))
        own = "".join(f'<li><a href="{other}.html">More</a>' for other in children + draw.choices(range(pages), k=5))
        data = rows(table_rows, seed=number)
        prose = "".join(f"<p>{row[0]} was sown with {row[8]} by {row[9]} on {row[7]}.</p>" for row in data)
        body = f"<nav><ul>{menu}</ul></nav><main>{prose}{ordinary(data)}<ul>{own}</ul></main>"
        (folder / f"{number}.html").write_text(page(body), "utf-8")
    return folder


@contextmanager
def served(folder: Path) -> Iterator[str]:
    """The URL of the site's first page."""
    argv = [sys.executable, Path(__file__).with_name("loopback.py"), folder]
    with subprocess.Popen(argv, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f"http://127.0.0.1:{int(server.stdout.readline())}/0.html"
        finally:
            server.terminate()


def crawl_command(url: str, archive: Path) -> list[str | Path]:
    return [KOOTABLE, "crawl", url, "-o", archive, "--delay", "0"]


def archived(folder: Path) -> Path:
    archive = folder.with_suffix(".warc.gz")
    with served(folder) as url:
        usage(crawl_command(url, archive))
    return archive


def elapsed(argv: Sequence[str | Path]) -> Timer:
    """Wall-clock seconds, which mean something only on an idle machine."""

    def timer() -> float:
        start = time.perf_counter()
        usage(argv)
        return time.perf_counter() - start

    return timer
