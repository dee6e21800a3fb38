"""A crawl that version 0.1.0 left unfinished, when its site went down after six pages."""

import gzip
import shutil
from pathlib import Path

from servers import Site, links, redirect, reply, table

HERE = Path(__file__).parent
# The state holds whole URLs, so the site must be where it was.
PORT = 18618
WORDS = ("crawl", f"http://127.0.0.1:{PORT}/0", "-o", "site.warc.gz", "--delay", "0.001", "--exclude", "private")


def routes():
    pages = {f"/{n}": links(*(f"/{m}" for m in (2 * n + 1, 2 * n + 2) if m < 12)) + table(n) for n in range(12)}
    pages["/0"] += links("/old", "/private", "/logo")
    return pages | {"/old": redirect("/1"), "/logo": reply(type="image/png"), "/robots.txt": reply(type="text/plain")}


def test_it_resumes_with_every_page_once(cli, tmp_path):
    for suffix in ("part", "state"):
        shutil.copy(HERE / f"crawl-{suffix}.bin", tmp_path / f".site.warc.gz.{suffix}")
    with Site(routes(), port=PORT) as site:
        done = cli(*WORDS)
    assert "resuming, with 6 saved already" in done.stderr
    assert (done.returncode, done.stderr.splitlines()[-1]) == (0, "site.warc.gz: 12 saved, 2 skipped, 0 failed")
    assert site.paths == ["/robots.txt", *(f"/{number}" for number in range(6, 12))]
    archive = tmp_path / "site.warc.gz"
    assert [*tmp_path.iterdir()] == [archive] and b"kootable/0.1.0" in gzip.decompress(archive.read_bytes())
    assert [found["records"][0]["values"]["Value"] for found in cli("extract", archive).json["tables"]] == [*range(12)]
