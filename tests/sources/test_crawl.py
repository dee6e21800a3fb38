import gzip
import itertools
import random
import signal
import sqlite3
import subprocess
import sys
import threading
import time
from collections import Counter
from contextlib import closing
from email.utils import formatdate
from urllib.parse import unquote, urlsplit

import kootable
import pyarrow.parquet
import pytest
from servers import Site, bomb, dripping, links, redirect, reply, table
from warcio import ArchiveIterator


@pytest.fixture
def site():
    with Site() as served:
        yield served


@pytest.fixture
def archive(tmp_path):
    return tmp_path / "site.warc.gz"


@pytest.fixture
def crawl(site, archive):
    return lambda seeds=None, **options: kootable.crawl(seeds or site.url(), archive, **{"delay": 0, **options})


def stored(archive):
    """The paths of the archive's pages, as warcio reads it, with every digest checked."""
    with open(archive, "rb") as file:  # noqa: PTH123
        records = ArchiveIterator(file, check_digests="raise")
        urls = [urlsplit(r.rec_headers["WARC-Target-URI"]) for r in records if r.rec_type == "response"]
    return [url.path + (f"?{url.query}" if url.query else "") for url in urls]


def text(body, status=200):
    return reply(body, status, "text/plain")


def in_turn(*answers):
    remaining = itertools.chain(answers, itertools.repeat(answers[-1]))
    return lambda _: next(remaining)


def gaps(site):
    return [later.time - earlier.time for earlier, later in itertools.pairwise(site.requests)]


def calendar(request):
    month = int(request.path.partition("=")[2] or 0)
    return links(f"/?month={month + 1}")


def test_the_command_saves_a_site_that_the_verbs_then_read(cli, site, archive):
    site.routes |= {
        "/": links("a", "gone", "logo", "mailto:a@b.test"),
        "/a": table(5),
        "/logo": reply(type="image/png"),
    }
    done = cli("crawl", site.url(), "-o", archive.name, "--delay", "0")
    assert (done.returncode, done.stdout) == (0, "")
    assert done.stderr.splitlines() == [
        f"kootable: {site.url('/gone')}: the server answered 404 Not Found; check the URL",
        "skipped 1: not HTML",
        "site.warc.gz: 2 saved, 1 skipped, 1 failed",
    ]
    assert list(archive.parent.iterdir()) == [archive]
    assert [found["source"] for found in cli("extract", archive).json["tables"]] == [site.url("/a")]


def test_the_result_is_a_source_and_keeps_the_charset(site, crawl):
    body = gzip.compress(table("Груша").encode("koi8-r"))
    site.routes["/"] = reply(iter([body]), type="text/html; charset=koi8-r", Content_Encoding="gzip")
    assert kootable.extract(crawl())[0].records[0]["Value"] == "Груша"


def test_the_order_is_breadth_first_however_slow_a_page_is(site, crawl):
    site.routes |= {"/": links("a", "b", "c"), "/b": redirect("b2"), "/b2": links("b3"), "/c": links("c1"), "*": "<p>"}
    site.routes["/a"] = lambda _: time.sleep(0.2) or links("a1")
    assert stored(crawl()) == ["/", "/a", "/b2", "/c", "/a1", "/b3", "/c1"]


def test_each_page_is_requested_once_however_it_is_spelt(site, crawl):
    spellings = ["a", "/a#top", "./x/../a", "%61", " a\n", site.url("/a").replace("http", "HTTP"), "old", "", "#", "?"]
    site.routes |= {"/": links(*spellings), "/old": redirect("/a"), "/a": links("/")}
    assert stored(crawl()) == ["/", "/a"]
    assert sorted(site.paths) == ["/", "/a", "/old", "/robots.txt"]


def test_base_href_frames_and_refreshes_are_followed(site, crawl):
    more = """<iframe src=frame></iframe><area href="?q"><meta http-equiv=Refresh content="0; URL='next'">"""
    site.routes |= {"/": '<base href="/docs/index">' + links("a") + more, "*": "<p>"}
    assert stored(crawl()) == ["/", "/docs/a", "/docs/index?q", "/docs/frame", "/docs/next"]


def test_nofollow_is_obeyed_in_each_place_that_it_can_stand(site, crawl):
    site.routes |= {
        "/": links("meta", "header", "ours", "theirs") + '<a rel="external NoFollow" href="no">',
        "/meta": '<meta name="ROBOTS" content="noarchive,nofollow">' + links("no"),
        "/header": reply(links("no"), X_Robots_Tag="none"),
        "/ours": reply(links("no"), X_Robots_Tag="kootable: nofollow"),
        "/theirs": reply(
            '<meta name=robots content="max-image-preview: none">' + links("yes"), X_Robots_Tag="other: nofollow"
        ),
        "*": "<p>",
    }
    assert stored(crawl()) == ["/", "/meta", "/header", "/ours", "/theirs", "/yes"]


def test_the_type_is_decided_before_the_body_is_read(site, crawl):
    site.routes |= {
        "/": links("film.html", "page.pdf", "untyped", "blob"),
        "/film.html": lambda request: dripping(request)._replace(headers={"Content-Type": "video/mp4"}),
        "/page.pdf": "<p>",
        "/untyped": reply(table(), type=None),
        "/blob": reply(b"\0\1\2", type=None),
    }
    done = crawl()
    assert stored(done) == ["/", "/page.pdf", "/untyped"] and (done.skipped, done.failed) == (2, 0)


def test_an_endless_calendar_ends_at_each_limit(site, crawl):
    site.routes |= {"/robots.txt": text(""), "*": calendar}
    done = crawl(max_pages=5)
    assert (len(stored(done)), len(site.requests), done.stopped_by) == (5, 6, "max_pages")
    assert stored(crawl(max_depth=2)) == ["/", "/?month=1", "/?month=2"]
    done = crawl(max_time=1, delay=0.05)
    assert done.stopped_by == "max_time" and len(stored(done)) == done.saved > 0


def test_the_time_limit_keeps_what_arrived_behind_a_slow_page(site, crawl):
    site.routes |= {"/": links("slow", "quick"), "/slow": dripping, "/quick": "<p>"}
    assert stored(crawl(max_time=1.5)) == ["/", "/quick"]


def test_patterns_choose_the_pages(site, crawl):
    site.routes |= {"/": links("docs/a", "docs/old/b", "blog/c"), "*": "<p>"}
    done = crawl(include="/docs/", exclude=["/old/"])
    assert site.paths == ["/robots.txt", "/", "/docs/a"] and done.skipped == 2


def test_other_sites_are_left_alone_unless_asked_for(site, crawl):
    with Site({"*": "<p>"}) as other:
        site.routes |= {"/": links(other.url("/linked"), "away"), "/away": redirect(other.url("/moved"))}
        assert stored(crawl()) == ["/"] and not other.requests
        assert stored(crawl(any_site=True)) == ["/", "/linked", "/moved"]
        with pytest.raises(kootable.KootableError, match="outside the seeds' sites; name that URL"):
            crawl(site.url("/away"))


def test_no_link_or_redirect_reaches_an_unnamed_private_address(site, crawl):
    with Site({"*": "<p>"}, host="127.0.0.2") as unnamed:
        site.routes |= {"/": links(unnamed.url(), "away"), "/away": redirect(unnamed.url("/b"))}
        site.routes["/robots.txt"] = text(f"Sitemap: {unnamed.url('/map.xml')}")
        assert crawl(any_site=True).skip_reasons == {"at a private address that you did not name": 3}
        site.routes["/robots.txt"] = redirect(unnamed.url("/robots.txt"))
        with pytest.raises(kootable.KootableError, match="private address"):
            crawl()
        assert not unnamed.requests


def test_traps_fail_alone(site, crawl):
    site.routes |= {
        "/": links("loop", "ping", "pong", "far/", "slow", "bomb", "file", "fine"),
        "/loop": redirect("/loop"),
        "/ping": redirect("/pong"),
        "/pong": redirect("/ping"),
        "/slow": dripping,
        "/bomb": bomb(),
        "/file": redirect("file:///no/such/page.html"),
        "/fine": "<p>",
        "/robots.txt": text(""),
        "*": lambda request: redirect(request.path + "x"),
    }
    done = crawl(timeout=3)
    assert stored(done) == ["/", "/fine"]
    causes = {"/loop": "loop", "/pong": "loop", "/far/" + "x" * 10: "10 times", "/slow": "3 s", "/bomb": "128 MiB"}
    for path, cause in (causes | {"/file": "only http(s)"}).items():
        assert cause in done.failures[site.url(path)]
    assert done.failed == 6


def test_sitemaps_add_unlinked_pages(site, crawl):
    space = 'xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"'
    maps = "".join(f"<sitemap><loc>{site.url(path)}</loc></sitemap>" for path in ("/a.xml.gz", "/b.txt", "/index.xml"))
    pages = f"<urlset {space}><url><loc><![CDATA[{site.url('/a?x&y')}]]></loc></url></urlset>"
    site.routes |= {
        "/robots.txt": text(f"Sitemap: {site.url('/index.xml')}"),
        "/index.xml": reply(f"<sitemapindex {space}>{maps}</sitemapindex>", type="application/xml"),
        "/a.xml.gz": reply(gzip.compress(pages.encode()), type="application/gzip"),
        "/b.txt": text(site.url("/b")),
        "*": "<p>",
    }
    assert stored(crawl()) == ["/", "/a?x&y", "/b"]
    assert stored(crawl(sitemaps=False)) == stored(crawl(max_depth=0)) == ["/"]
    assert stored(crawl(site.url("/a.xml.gz"), sitemaps=False)) == ["/a?x&y"]


def test_robots_rules_hold_for_links_and_redirects(site, crawl):
    rules = "\ufeffUser-agent: kootable\nDisallow: /private\nAllow: /private/open$\n\nUser-agent: *\nDisallow: /"
    site.routes |= {"/robots.txt": text(rules), "/door": redirect("/private/b"), "*": "<p>"}
    site.routes["/"] = links("private/a", "private/open", "door")
    assert crawl().skip_reasons == {"disallowed by robots.txt": 2}
    assert sorted(site.paths) == ["/", "/door", "/private/open", "/robots.txt"]


@pytest.mark.parametrize("status", [401, 403, 404])
def test_robots_that_are_unavailable_allow_everything(site, crawl, status):
    site.routes |= {"/robots.txt": text("User-agent: *\nDisallow: /", status), "/": "<p>"}
    assert crawl().saved == 1


@pytest.mark.parametrize("route", [text("", 429), text("", 501), dripping])
def test_robots_that_are_unreachable_allow_nothing(site, crawl, route):
    site.routes |= {"/robots.txt": route, "/": "<p>"}
    with pytest.raises(kootable.KootableError, match=r"robots\.txt cannot be read"):
        crawl(timeout=0.5)
    assert "/" not in site.paths


@pytest.mark.parametrize(("hops", "pages"), [(5, ["/"]), (6, ["/", "/a"])])
def test_robots_are_followed_through_five_redirects(site, crawl, hops, pages):
    site.routes |= {f"/{hop}": redirect(f"/{hop + 1}") for hop in range(1, hops)}
    site.routes |= {"/robots.txt": redirect("/1"), f"/{hops}": text("User-agent: *\nDisallow: /a"), "*": links("a")}
    assert stored(crawl()) == pages


def test_the_default_delay_is_a_second(site, archive):
    site.routes["/"] = "<p>"
    kootable.crawl(site.url(), archive)
    assert min(gaps(site)) >= 1


def test_crawl_delay_outranks_a_shorter_delay(site, crawl):
    site.routes |= {"/robots.txt": text("User-agent: *\nCrawl-delay: 0.2"), "*": links("a", "b")}
    assert crawl().saved == 3 and min(gaps(site)) >= 0.2


def test_a_slow_host_does_not_hold_up_another(site, crawl):
    site.routes |= {"/robots.txt": text("User-agent: *\nCrawl-delay: 60"), "*": "<p>"}
    with Site({"*": links("a", "b")}, host="127.0.0.2") as quick:
        assert crawl([site.url(), quick.url()], max_time=1.5).saved == 3


@pytest.mark.parametrize("after", [lambda: "1", lambda: formatdate(time.time() + 2.1, usegmt=True)])
def test_retry_after_is_waited_out(site, crawl, after):
    site.routes["/"] = lambda _: "<p>" if site.paths.count("/") > 1 else reply(status=429, Retry_After=after())
    assert crawl().saved == 1 and gaps(site)[-1] >= 1


def test_retries_are_bounded(site, crawl):
    site.routes |= {
        "/": links("flaky", "cut", "broken", "gone", "tomorrow"),
        "/flaky": in_turn(reply(status=503), "<p>"),
        "/cut": in_turn(reply("<p", Content_Length="9", Connection="close"), "<p>"),
        "/broken": reply(status=500),
        "/tomorrow": reply(status=503, Retry_After="86400"),
    }
    assert stored(crawl()) == ["/", "/flaky", "/cut"]
    assert [site.paths.count(path) for path in ("/broken", "/gone", "/tomorrow")] == [3, 1, 1]


def test_no_login_reaches_the_archive_or_another_origin(cli, site, archive):
    with Site({"*": "<p>"}) as other:
        site.routes["/"] = reply(links(other.url(), "gone"), Set_Cookie="id=s3cret", X_Echo="s3cret")
        url = site.url().replace("//", "//ann:s3cret@")
        done = cli("crawl", url, "-o", archive, "--delay", "0", "--any-site", "--header", "X-Key: s3cret")
    assert {request.headers["X-Key"] for request in site.requests} == {"s3cret"}
    assert other.requests and not any(r.headers["X-Key"] or r.headers["Authorization"] for r in other.requests)
    assert done.returncode == 0 and "s3cret" not in done.stderr + gzip.decompress(archive.read_bytes()).decode()


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--max-pages", "0"], "give 1 or more"),
        (["--delay", "nan"], "give 0 or more"),
        (["--exclude", "*.pdf"], "regular expression"),
        (["-o", "page.html"], ".warc.gz"),
        (["-o", "missing/site.warc.gz"], "no folder"),
    ],
)
def test_bad_options_are_refused_before_any_request(cli, site, words, cause):
    done = cli("crawl", site.url(), "-o", "site.warc.gz", *words)
    assert done.returncode == 2 and cause in done.stderr and not site.requests


def test_a_finished_crawl_starts_afresh_and_a_failed_one_keeps_the_old_archive(cli, site, crawl, archive):
    site.routes |= {"/": links("a"), "*": "<p>"}
    crawl()
    site.routes["/"] = links("b")
    assert stored(crawl()) == ["/", "/b"]
    site.routes["/"] = reply(status=404)
    assert cli("crawl", site.url(), "-o", archive, "--delay", "0").returncode == 2
    assert stored(archive) == ["/", "/b"] and list(archive.parent.iterdir()) == [archive]


def test_a_site_that_goes_down_leaves_the_crawl_to_resume(site, crawl, archive):
    pages = [f"/{number}" for number in range(30)]
    site.routes |= {"/": links(*pages), "/robots.txt": in_turn(text(""), reply(status=503)), "*": reply(status=503)}
    with pytest.raises(kootable.KootableError, match="the same command resumes it"):
        crawl()
    assert not archive.exists()
    site.routes |= {"/robots.txt": text(""), "*": "<p>"}
    assert stored(crawl()) == ["/", *pages] and site.paths.count("/") == 1


def test_a_site_that_goes_before_its_last_page_replaces_no_archive(site, crawl, archive):
    cut = reply("<p", Content_Length="9", Connection="close")
    site.routes |= {"/": links("last"), "/robots.txt": in_turn(text(""), cut), "/last": cut}
    with pytest.raises(kootable.KootableError, match="unfinished"):
        crawl()
    assert not archive.exists()


def test_the_recipe_turns_a_site_into_one_parquet_table(cli, site, archive):
    site.routes |= {"/": links("a", "b"), "/a": table(1), "/b": table(2)}
    assert cli("crawl", site.url(), "-o", archive, "--delay", "0").returncode == 0
    assert site.url("/b") in cli("lint", archive).stdout
    assert cli("extract", archive, "--merge", "-o", "site.parquet").returncode == 0
    merged = pyarrow.parquet.read_table(archive.with_name("site.parquet")).to_pydict()
    assert (merged["Value"], merged["source"][::2]) == ([1, 1, 2, 2], [site.url("/a"), site.url("/b")])


class Tree:
    """A site of 300 pages, and crawls of it that are signalled when a given page is requested."""

    def __init__(self, site, archive):
        self.site, self.words = site, ["crawl", site.url("/0"), "-o", str(archive), "--delay", "0"]
        self.pages = [f"/{number}" for number in range(300)]
        self._page, self._reached = None, threading.Event()
        site.routes |= dict.fromkeys(self.pages, self._answer)

    def _answer(self, request):
        if request.path == self._page:
            self._reached.set()
        number = int(request.path[1:])
        return links("/0", *self.pages[3 * number + 1 : 3 * number + 4]) + table(number)

    def signalled(self, page, number):
        self._page = page
        self._reached.clear()
        child = subprocess.Popen([sys.executable, "-m", "kootable", *self.words], stderr=subprocess.PIPE, text=True)
        assert self._reached.wait(60)
        child.send_signal(number)
        return child


@pytest.fixture
def tree(site, archive):
    return Tree(site, archive)


def test_a_killed_crawl_resumes_with_no_page_lost_or_stored_twice(cli, tree, archive):
    archive.write_bytes(b"the old archive")
    part = archive.with_name(".site.warc.gz.part")
    for page in ("/0", "/40", "/110", "/180"):
        child = tree.signalled(page, signal.SIGKILL)
        child.communicate()
        assert child.returncode == -signal.SIGKILL and archive.read_bytes() == b"the old archive"
        # As if the kill had come in the middle of a record, or a power cut had lost the end of the file.
        part.write_bytes(part.read_bytes()[:-900] if page == "/110" else part.read_bytes() + b"\x1f\x8b\x08half")
    done = cli(*tree.words)
    assert "resuming" in done.stderr and "300 saved, 0 skipped, 0 failed" in done.stderr
    assert stored(archive) == tree.pages and list(archive.parent.iterdir()) == [archive]
    assert Counter(tree.site.paths)["/10"] == 1


def test_ctrl_c_ends_cleanly_and_only_the_same_crawl_resumes(cli, tree, archive):
    child = tree.signalled("/40", signal.SIGINT)
    assert child.communicate()[1] == "kootable: interrupted; the same command resumes the crawl\n"
    assert child.returncode == 130 and not archive.exists()
    assert "unfinished crawl with other URLs or options" in cli(*tree.words, "--exclude", "7").stderr
    for version, message in ((99, "another version"), (1, "300 saved")):
        with closing(sqlite3.connect(archive.with_name(".site.warc.gz.state"))) as state:
            state.execute(f"PRAGMA user_version={version}")
        assert message in cli(*tree.words).stderr


def test_two_crawls_cannot_share_an_archive(cli, tree, archive):
    first = tree.signalled("/40", signal.SIGSTOP)
    try:
        assert "another crawl is writing it" in cli(*tree.words).stderr
    finally:
        first.send_signal(signal.SIGCONT)
        first.communicate()
    assert stored(archive) == tree.pages


def test_a_full_disk_is_reported_and_loses_nothing(cli, tree, archive):
    tree.site.routes["/200"] = table(random.Random(1).randbytes(3_000_000).hex())
    limited = ["sh", "-c", 'ulimit -f 4000; exec "$@"', "sh", sys.executable, "-m", "kootable", *tree.words]
    done = subprocess.run(limited, capture_output=True, text=True)
    assert done.returncode == 2 and "could not be written" in done.stderr and not archive.exists()
    assert "resuming" in cli(*tree.words).stderr and stored(archive) == tree.pages


@pytest.mark.parametrize(("status", "answered"), [(403, 1), (403, 20), (404, 5), (503, 37)])
def test_a_crawl_during_an_outage_keeps_the_archive_and_resumes(cli, site, crawl, archive, status, answered):
    pages = [f"/{number}" for number in range(40)]
    site.routes |= {page: links(*pages[3 * n + 1 : 3 * n + 4]) for n, page in enumerate(pages)}
    site.routes["/robots.txt"], healthy = text(""), dict(site.routes)
    crawl(site.url("/0"))
    before, words = archive.read_bytes(), ("crawl", site.url("/0"), "-o", archive, "--delay", "0")
    site.routes |= dict.fromkeys(pages[answered:], reply(status=status))
    done = cli(*words)
    assert (done.returncode, archive.read_bytes()) == (2, before)
    assert f"it is kept, since it has 40 pages and this crawl only {answered}" in done.stderr
    site.routes |= healthy
    done = cli(*words)
    assert (done.returncode, stored(archive), "resuming" in done.stderr) == (0, pages, True)


def test_the_smaller_crawl_is_accepted_once_the_archive_is_deleted(site, crawl, archive):
    site.routes |= {"/": links("a", "b"), "*": "<p>"}
    crawl()
    site.routes["/b"] = reply(status=403)
    with pytest.raises(kootable.KootableError, match="first delete the archive"):
        crawl()
    archive.unlink()
    assert stored(crawl()) == ["/", "/a"]


def test_a_site_that_has_shrunk_replaces_its_archive_despite_its_usual_failures(site, crawl):
    site.routes |= {
        "/": links("dead", "admin", *"abcdefgh"),
        "/admin": reply(status=403),
        **{f"/{x}": "<p>" for x in "abcdefgh"},
    }
    assert crawl().saved == 9
    del site.routes["/h"]
    assert len(stored(crawl())) == 8
    assert len(stored(crawl(max_pages=3))) == 3
    site.routes["/"] = links("dead")
    assert stored(crawl()) == ["/"]


def test_a_first_crawl_that_mostly_fails_exits_2(cli, site, archive):
    site.routes |= {"/": links("a", "b"), "*": reply(status=403)}
    assert cli("crawl", site.url(), "-o", archive, "--delay", "0").returncode == 2
    assert stored(archive) == ["/"]


@pytest.mark.parametrize(
    ("rules", "allowed"),
    [
        (
            "User-agent: k\nUser-agent: koo\nUser-agent: kootable-x\nAllow: /\nUser-agent: *\nDisallow: /d",
            ["/e.pdf", "/é"],
        ),
        ("User-agent: KooTable/2\rDisallow: /d # no\rUser-agent: *\rDisallow: /", ["/e.pdf", "/é"]),
        ("User-agent: *\nDisallow: /d/\nAllow: /d/index.html\nDisallow: /*.pdf$\nDisallow: /%c3%a9", ["/d/index.html"]),
        ("User-agent: *\nDisallow: /d/\nAllow: /d/\nDisallow: /é\nDisallow: /*e*x", ["/d/", "/e.pdf"]),
        (
            "User-agent: kootable\nDisallow: /d\n\nUser-agent: x\nDisallow: /\nUser-agent: kootable\nDisallow: /e",
            ["/é"],
        ),
        (
            "Disallow: /\nUser-agent: kootable\nDisallow:\nUser-agent: *\nDisallow: /",
            ["/d/", "/d/index.html", "/e.pdf", "/é"],
        ),
        ("User-agent: *\nSitemap: x:\nCrawl-delay: 0\nUser-agent: x\nDisallow: /\nAllow: /$\nAllow: /d/$", ["/d/"]),
        ("User-agent: *\nDisallow: /" + "*x" * 500 + "\nDisallow /d", ["/e.pdf", "/é"]),
    ],
    ids=[
        "whole tokens",
        "case and version",
        "nothing implied",
        "ties",
        "two groups",
        "empty",
        "other records",
        "stars",
    ],
)
def test_robots_rules_follow_rfc_9309(site, crawl, rules, allowed):
    site.routes |= {"/robots.txt": text(rules, 202), "/": links("d/", "d/index.html", "e.pdf", "%C3%A9"), "*": "<p>"}
    assert [*map(unquote, stored(crawl()))] == ["/", *allowed]


@pytest.mark.parametrize("is_gzipped", [False, True])
def test_huge_robots_are_read_up_to_the_limit(site, crawl, is_gzipped):
    start, cut = b"User-agent: *\nDisallow: /a\n#", b"\nDisallow: /b"
    body = start.ljust(8 * 2**20 - len(cut), b"x") + cut + b"cd\n" + b"Disallow: /\n" * 10**6
    robots = reply(gzip.compress(body, 1), Content_Encoding="gzip") if is_gzipped else text(body)
    site.routes |= {"/robots.txt": robots, "*": links("a", "b")}
    assert stored(crawl()) == ["/", "/b"]


def test_a_query_is_sent_in_the_pages_encoding(site, crawl):
    page = links("서울?q=서울&r=똠&s=&#128031;#서").encode("cp949")
    site.routes |= {"/": reply(page, type="text/html; charset=euc-kr"), "*": "<p>"}
    crawl()
    assert site.paths[-1] == "/%EC%84%9C%EC%9A%B8?q=%BC%AD%BF%EF&r=%8Cc&s=%26%23128031%3B"


def test_a_relative_link_keeps_the_empty_segments_of_its_base(site, crawl):
    folder = "/web/2020/http://site.test"
    site.routes |= {f"{folder}/a/": links("b", "../c", "./d//e"), "*": "<p>"}
    assert stored(crawl(site.url(f"{folder}/a/"))) == [folder + path for path in ("/a/", "/a/b", "/c", "/a/d//e")]
