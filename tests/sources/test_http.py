"""Answers that browsers accept, though a strict parser would not."""

import socket
import threading
import time
from contextlib import contextmanager

import kootable
import pytest
from servers import Site, reply, table

PAGE = table(7).encode()
LENGTH = b"Content-Length: %d\r\n" % len(PAGE)


@contextmanager
def answering(*pieces):
    """The URL of a server that sends these bytes once, a piece at a time."""

    def serve():
        with server.accept()[0] as connection:
            connection.recv(65536)
            for piece in pieces:
                connection.sendall(piece)
                time.sleep(0.02)

    with socket.create_server(("127.0.0.1", 0)) as server:
        threading.Thread(target=serve, daemon=True).start()
        yield f"http://127.0.0.1:{server.getsockname()[1]}/"


def value(url):
    return kootable.extract(kootable.fetch(url))[0].records[0]["Value"]


@pytest.mark.parametrize(
    "pieces",
    [
        [b"HTTP/1.1 200 OK\r\n" + LENGTH + b"X-A: b\r\n" + LENGTH.lower() + b"\r\n" + PAGE],
        [b"HT", b"TP/1.1 200 OK\r\n" + LENGTH, LENGTH + b"\r", b"\n" + PAGE[:9], PAGE[9:]],
        [b"HTTP/1.1 200 OK\r\nContent-Length: %d, %d\r\n\r\n" % (len(PAGE), len(PAGE)) + PAGE],
        [b"HTTP/1.1 103 Early Hints\r\nLink: </a>\r\n\r\n", b"HTTP/1.1 200 OK\r\n" + LENGTH * 2 + b"\r\n" + PAGE],
        [b"HTTP/1.1 200 OK\r\n" + b"".join(b"Set-Cookie: a%d=b\r\n" % n for n in range(500)) + LENGTH + b"\r\n" + PAGE],
    ],
    ids=["a repeated length", "in pieces", "a list of lengths", "early hints", "500 headers"],
)
def test_an_unusual_answer_is_read(pieces):
    with answering(*pieces) as url:
        assert value(url) == 7


def test_lengths_that_differ_are_refused():
    answer = b"HTTP/1.1 200 OK\r\nContent-Length: 5\r\n" + LENGTH + b"\r\n" + PAGE
    with answering(answer) as url, pytest.raises(kootable.KootableError, match="does not speak HTTP"):
        value(url)


@pytest.mark.parametrize(("language", "expected"), [("de", 1.25), ("en-GB", 1250)])
def test_content_language_settles_the_decimal_mark(tmp_path, language, expected):
    with Site({"/": reply(table("1,250"), Content_Language=language)}) as site:
        assert value(site.url()) == expected
        archive = kootable.crawl(site.url(), tmp_path / "site.warc.gz", delay=0)
    assert kootable.extract(archive)[0].records[0]["Value"] == expected


def test_a_cells_link_is_resolved_as_a_browser_does():
    path, page = "/web/2020/http://site.test/a/", table('<a href="b?q=서울">x</a>').encode("cp949")
    with Site({path: reply(page, type="text/html; charset=euc-kr")}) as site:
        (found,) = kootable.extract(kootable.fetch(site.url(path)))
    assert found.records[0].annotations["Value"].links == (site.url(path + "b?q=%BC%AD%BF%EF"),)
