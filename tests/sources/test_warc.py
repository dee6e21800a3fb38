import gzip
import pickle
import random
import shutil
import subprocess
import warnings

import kootable
import pytest
from kootable.sources.warc import archive_pages
from servers import Site, bomb, links, reply, table


def record(block, url="http://site.test/", kind="response", more=""):
    head = f"WARC/1.0\r\nWARC-Type: {kind}\r\nWARC-Target-URI: {url}\r\n{more}Content-Length: {len(block)}\r\n\r\n"
    return head.encode() + block + b"\r\n\r\n"


def response(body, headers="Content-Type: text/html", status="200 OK", **options):
    body = body.encode() if isinstance(body, str) else body
    return record(f"HTTP/1.1 {status}\r\n{headers}\r\n\r\n".encode() + body, **options)


def chunked(body):
    return b"".join(b"%X;x=y\r\n%s\r\n" % (len(part), part) for part in (body[:20], body[20:], b""))


def numbered(count):
    return [response(table(1000 + number), url=f"http://site.test/{number}") for number in range(count)]


PACKINGS = {
    "plain": b"".join,
    "by record": lambda records: b"".join(map(gzip.compress, records)),
    "whole": lambda records: gzip.compress(b"".join(records)),
}


@pytest.fixture
def archive(tmp_path):
    return tmp_path / "pages.warc.gz"


def values(done):
    return [found["records"][1]["values"]["Value"] for found in done.json["tables"]]


def read(archive):
    """The values that Python gets, and whether it was told of a loss."""
    with warnings.catch_warnings(record=True) as said:
        warnings.simplefilter("always")
        try:
            return [found.records[1]["Value"] for found in kootable.extract(archive)], bool(said)
        except kootable.KootableError:
            return [], True


@pytest.mark.parametrize("packing", PACKINGS)
def test_an_archive_is_known_by_its_content_in_a_file_or_a_pipe(cli, tmp_path, packing):
    file = tmp_path / "download"
    file.write_bytes(PACKINGS[packing](numbered(3)))
    done = cli("extract", file, "-", stdin=file.read_bytes())
    assert done.returncode == 0 and values(done) == [1000, 1001, 1002] * 2
    assert done.json["tables"][1]["source"] == "http://site.test/1"
    with file.open("rb") as opened:
        assert len(kootable.extract(opened)) == 3


def test_bodies_are_decoded_and_what_is_no_page_is_passed_over(cli, archive):
    html = "Content-Type: text/html\r\n"
    records = [
        record(b"software: test", kind="warcinfo"),
        record(b"GET / HTTP/1.1\r\n\r\n", kind="request"),
        record(b"site.test. 60 IN A 10.0.0.1", url="dns:site.test"),
        response(table(0), status="404 Not Found"),
        response(table(0), "Content-Type: image/png"),
        response(b"\0\1", "Server: untyped"),
        response("", "Content-Type: image/png", kind="revisit"),
        response(chunked(table(1).encode()), html + "Transfer-Encoding: Chunked"),
        response(
            chunked(gzip.compress(table(2).encode())), html + "Transfer-Encoding: chunked\r\nContent-Encoding: gzip"
        ),
        # Common Crawl stores bodies decoded, and renames the headers that say otherwise. Other archivers leave them.
        response(table(3), html + "X-Crawler-Content-Encoding: gzip\r\nX-Crawler-Transfer-Encoding: chunked"),
        response(table(4), html + "Content-Encoding: gzip\r\nTransfer-Encoding: chunked"),
        response(table(5), "Server: untyped"),
        record(table(6).encode(), kind="resource", more=html),
        response(
            table("Груша").encode("cp1251"), "content-type: TEXT/HTML;charset=cp1251", url="<http://u:s3cret@a.test/ b>"
        ),
    ]
    archive.write_bytes(PACKINGS["by record"](records))
    done = cli("extract", archive)
    assert (done.returncode, done.stderr, values(done)) == (0, "", [1, 2, 3, 4, 5, 6, "Груша"])
    assert done.json["tables"][-1]["source"] == "http://a.test/%20b"


def test_wget_s_archive_is_read(cli, tmp_path, require):
    require(shutil.which("wget"), "wget is not on PATH")
    routes = {"/": links("a"), "/a": lambda _: reply(iter([table('<a href="b">7</a>').encode()]))}
    with Site(routes) as site:
        subprocess.run(["wget", "-qr", "--no-proxy", "--warc-file=wget", site.url()], cwd=tmp_path, check=False)
    (found,) = cli("extract", "wget.warc.gz").json["tables"]
    assert found["source"] == site.url("/a")
    assert found["records"][0]["annotations"]["Value"]["links"] == [site.url("/b")]


def test_a_page_that_is_cut_or_too_large_is_refused_alone(cli, archive):
    html, cut = "Content-Type: text/html\r\n", table(12345)[:-10]
    records = [
        response(cut, more="WARC-Truncated: length\r\n"),
        response(cut, html + "Content-Length: 500"),
        response(chunked(table(12345).encode())[:-17], html + "Transfer-Encoding: chunked"),
        response(bomb().body, html + "Content-Encoding: gzip"),
        *numbered(1),
    ]
    archive.write_bytes(PACKINGS["by record"](records))
    done = cli("extract", archive)
    assert (done.returncode, values(done)) == (2, [1000])
    assert done.stderr.count("cut short") == 3 and "limit of 128 MiB" in done.stderr


def test_a_truncated_archive_yields_what_it_holds_and_says_so(cli, archive):
    archive.write_bytes(PACKINGS["by record"](numbered(3))[:-40])
    done = cli("extract", archive)
    assert (done.returncode, values(done)) == (2, [1000, 1001])
    assert "pages.warc.gz: the archive is truncated after 2 pages" in done.stderr


@pytest.mark.parametrize("packing", PACKINGS)
def test_no_cut_gives_a_wrong_value_or_goes_unsaid(archive, packing):
    pack, records = PACKINGS[packing], numbered(3)
    whole = pack(records)
    ends = [len(pack(records[:count])) for count in (1, 2, 3)]
    # A cut between two records leaves a sound archive.
    sound = {end - blank for end in ends for blank in range(5 if packing == "plain" else 1)}
    for cut in range(len(whole)):
        archive.write_bytes(whole[:cut])
        found, is_said = read(archive)
        assert found == [1000, 1001, 1002][: len(found)] and (is_said or cut in sound), cut
        assert packing == "whole" or len(found) >= sum(end <= cut for end in ends), cut


def test_no_damage_gives_a_wrong_value_or_goes_unsaid(archive):
    draw = random.Random(1)
    whole = b"".join(gzip.compress(each, compresslevel=0) for each in numbered(3))
    for _ in range(300):
        damaged = bytearray(whole)
        damaged[draw.randrange(len(whole))] ^= 1 << draw.randrange(8)
        archive.write_bytes(damaged)
        found, is_said = read(archive)
        assert found == [1000, 1001, 1002][: len(found)] and (is_said or len(found) == 3)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "no HTML page"),
        (table().encode(), "damaged"),
        (response(table(12345)).replace(b"Length: 1", b"Length: "), "damaged"),
        (b"WARC/1.0\r\n" + b"A: b\r\n" * 10**6, "damaged"),
    ],
    ids=["empty", "html", "wrong length", "endless header"],
)
def test_what_is_no_archive_is_an_error(archive, content, cause):
    archive.write_bytes(content)
    with pytest.raises(kootable.KootableError, match=cause):
        kootable.extract(archive)


@pytest.mark.parametrize("packing", PACKINGS)
def test_a_page_can_be_read_again_from_its_place(archive, packing):
    archive.write_bytes(PACKINGS[packing](numbered(400)))
    pages = pickle.loads(pickle.dumps(list(archive_pages("pages", archive, by_place=True))))
    assert [page.read() for page in pages] == [table(1000 + number).encode() for number in range(400)]
    assert packing == "whole" or not any(page.content for page in pages)


def test_interim_answers_are_passed_over(archive):
    hints = b"HTTP/1.1 100 Continue\r\n\r\nHTTP/1.1 103 Early Hints\r\nLink: </a.css>\r\n\r\n"
    archive.write_bytes(record(hints + b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n" + table(7).encode()))
    assert read(archive) == ([7], False)


@pytest.mark.parametrize("packing", ["plain", "by record"])
def test_a_revisit_record_gives_the_page_that_it_refers_to(cli, archive, packing):
    named = "WARC-Record-ID: <urn:x:1>\r\nWARC-Payload-Digest: sha1:AB\r\nWARC-Date: 2026-01-01T00:00:00Z\r\n"
    by_date = "WARC-Refers-To-Target-URI: http://site.test/\r\nWARC-Refers-To-Date: 2026-01-01T00:00:00Z\r\n"
    records = [
        response("", url="http://site.test/id", kind="revisit", more="WARC-Refers-To: <urn:x:1>\r\n"),
        response(table(7), more=named),
        *numbered(1),
        record(b"", url="http://site.test/digest", kind="revisit", more="WARC-Payload-Digest: sha1:AB\r\n"),
        response("", status="304 Not Modified", url="http://site.test/date", kind="revisit", more=by_date),
    ]
    archive.write_bytes(PACKINGS[packing](records))
    done = cli("extract", archive)
    assert (done.returncode, values(done)) == (0, [7, 7, 1000, 7, 7])
    assert [found["source"].rpartition("/")[2] for found in done.json["tables"]] == ["id", "", "0", "digest", "date"]


def test_revisits_that_wget_wrote_are_counted_or_read(cli, tmp_path, require):
    wget = [require(shutil.which("wget"), "wget is not on PATH"), "--no-proxy", "-q", "-O", "page"]
    with Site({"/a": table(1), "/b": table(2)}) as site:
        urls = site.url("/a"), site.url("/b")
        subprocess.run([*wget, "--warc-file=old", "--warc-cdx", *urls], cwd=tmp_path, check=True)
        site.routes["/b"] = table(3)
        subprocess.run([*wget, "--warc-file=new", "--warc-dedup=old.cdx", *urls], cwd=tmp_path, check=True)
    done = cli("extract", "new.warc.gz")
    assert (done.returncode, values(done), "1 page not read: a revisit" in done.stderr) == (2, [3], True)
    (tmp_path / "both.warc.gz").write_bytes(b"".join((tmp_path / f"{n}.warc.gz").read_bytes() for n in ("old", "new")))
    done = cli("extract", "both.warc.gz")
    assert (done.returncode, values(done)) == (0, [1, 2, 1, 3])


def test_the_archived_content_language_settles_the_decimal_mark(archive):
    archive.write_bytes(response(table("1,250"), "Content-Type: text/html\r\nContent-Language: de"))
    assert read(archive) == ([1.25], False)


@pytest.mark.parametrize("start", [b"\x28\xb5\x2f\xfd", b"\x5d\x2a\x4d\x18"], ids=["frame", "dictionary"])
def test_a_zstd_archive_gets_one_line_that_says_so(cli, tmp_path, start):
    (tmp_path / "pages.warc.zst").write_bytes(start + bytes(100))
    done = cli("extract", "pages.warc.zst")
    assert (done.returncode, done.stderr.count("\n"), "compressed with zstd" in done.stderr) == (2, 1, True)
