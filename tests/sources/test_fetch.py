import asyncio
import gzip
import itertools
import pickle
import shutil
import subprocess
import zlib
from base64 import b64encode

import brotli
import kootable
import pytest
from hypothesis import given
from hypothesis import strategies as st
from kootable.sources.web.access import Access
from kootable.sources.web.client import PrivateAddressError
from kootable.sources.web.session import Session
from kootable.sources.web.urls import normalised
from servers import Site, bomb, dripping, redirect, reply, table


@pytest.fixture
def site():
    with Site({"/": table()}) as served:
        yield served


def value(source):
    return kootable.extract(source)[0].records[0]["Value"]


def refusal(url, **options):
    with pytest.raises(kootable.KootableError) as caught:
        kootable.fetch(url, **options)
    return str(caught.value)


def test_a_url_is_a_source_for_the_verbs_and_the_functions(cli, site):
    assert cli("extract", site.url()).json["tables"][0]["source"] == site.url()
    assert {found["file"] for found in cli("lint", site.url(), "--format", "json").json["findings"]} == {site.url()}
    assert value(pickle.loads(pickle.dumps(kootable.fetch(site.url())))) == 1
    assert site.requests[0].headers["User-Agent"].startswith("kootable/")


def test_only_fetch_touches_the_network(site):
    with pytest.raises(kootable.KootableError, match=r"kootable\.fetch"):
        kootable.extract(site.url())
    assert not site.requests


def test_fetch_works_where_an_event_loop_runs(site):
    async def notebook_cell():
        return value(kootable.fetch(site.url()))

    assert asyncio.run(notebook_cell()) == 1


@pytest.mark.parametrize(
    ("label", "text", "codec", "meta"),
    [
        ("windows-1251", "Груша", "cp1251", "iso-8859-1"),
        ('"ks_c_5601-1987"', "사과", "cp949", "iso-8859-1"),
        ("no-such-charset", "Груша", "koi8-r", "koi8-r"),
        ("iso-8859-1", "Груша", "utf-8-sig", "koi8-r"),
    ],
)
def test_the_charset_ranks_as_in_a_browser(site, label, text, codec, meta):
    site.routes["/"] = reply(table(text, f"<meta charset={meta}>").encode(codec), type=f"text/html; charset={label}")
    assert value(kootable.fetch(site.url())) == text


def test_the_encoding_option_outranks_the_server(cli, site):
    site.routes["/"] = reply(table("Груша").encode("cp1251"), type="text/html; charset=utf-8")
    assert "Груша" in cli("extract", site.url(), "--encoding", "windows-1251").stdout


def test_links_resolve_against_the_final_url(site):
    site.routes |= {"/old": redirect("/new/page"), "/new/page": table('<a href="pear">Pear</a>')}
    found = kootable.extract(kootable.fetch(site.url("/old")))[0]
    assert found.source == site.url("/old")
    assert found.records[0].annotations["Value"].links == (site.url("/new/pear"),)


@pytest.mark.parametrize(
    ("coding", "compress"),
    [
        ("gzip", gzip.compress),
        ("gzip", lambda body: gzip.compress(body[:30]) + gzip.compress(body[30:])),
        ("deflate", zlib.compress),
        ("deflate", lambda body: zlib.compress(body, wbits=-15)),
        ("br", brotli.compress),
    ],
)
def test_compressed_bodies_are_read_whole_or_not_at_all(site, coding, compress):
    body = compress(table(7).encode())
    site.routes |= {"/": reply(body, Content_Encoding=coding), "/cut": reply(body[:-12], Content_Encoding=coding)}
    assert value(kootable.fetch(site.url())) == 7
    assert "cut short" in refusal(site.url("/cut"))


def test_a_connection_that_ends_early_is_no_page(site):
    site.routes["/"] = reply(table(), Content_Length="9999", Connection="close")
    assert "cut short" in refusal(site.url())


def test_size_is_limited_before_and_after_decompression(site):
    site.routes["/bomb"] = bomb()
    site.routes["/br"] = reply(brotli.compress(b" " * (129 << 20), quality=1), Content_Encoding="br")
    site.routes["/declared"] = reply(Content_Length=str(2**40))
    site.routes["/endless"] = reply(itertools.repeat(b" " * 2**20))
    for path in ("/bomb", "/br", "/declared", "/endless"):
        assert "larger than the limit of 128 MiB" in refusal(site.url(path))


def test_a_slow_body_meets_the_time_limit(cli, site):
    site.routes["/"] = dripping
    done = cli("extract", site.url(), "--timeout", "0.3")
    assert done.returncode == 2 and "within 0.3 s; raise --timeout" in done.stderr


@pytest.mark.parametrize(
    ("route", "cause"),
    [
        (reply(table(), 404), "404 Not Found"),
        (reply(table(), 206), "206"),
        (reply(status=401), "pass headers="),
        (reply(itertools.repeat(b"\0"), type="video/mp4"), "video/mp4, not HTML"),
        (redirect("/"), "loop"),
        (redirect("file:///no/such/page.html"), "only http(s)"),
    ],
)
def test_what_is_no_page_is_refused_with_its_cause(site, route, cause):
    site.routes["/"] = route
    message = refusal(site.url())
    assert message.startswith(site.url()) and cause in message


def test_tls_is_verified(cli, tmp_path, require):
    require(shutil.which("openssl"), "openssl is not on PATH")
    pair = tmp_path / "certificate.pem", tmp_path / "key.pem"
    words = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1".split()
    subprocess.run([*words, "-out", pair[0], "-keyout", pair[1]], check=True, capture_output=True)
    with Site({"/": table()}, certificate=pair) as secure:
        assert "TLS certificate is refused" in refusal(secure.url())
        assert not secure.requests
        assert cli("extract", secure.url(), env={"SSL_CERT_FILE": str(pair[0])}).returncode == 0


def test_logins_go_to_the_named_origin_only_and_into_no_output(cli, site):
    with Site({"/": table()}) as other:
        site.routes["/"] = redirect(other.url())
        url = site.url().replace("//", "//ann:s3cret%2F@")
        done = cli("extract", url, url + "missing", "--header", "Cookie: id=s3cret", "--header", "Cookie: b=2")
    assert site.requests[0].headers["Authorization"] == "Basic " + b64encode(b"ann:s3cret/").decode()
    assert site.requests[0].headers["Cookie"] == "id=s3cret; b=2"
    assert not {"authorization", "cookie"} & {name.lower() for name in other.requests[0].headers}
    assert done.json["tables"][0]["source"] == site.url() and "404" in done.stderr
    assert "s3cret" not in done.stdout + done.stderr


def test_a_mistyped_login_is_not_repeated(cli, site):
    for words in (
        [site.url().replace("//", "//ann:s3cret/x@")],
        [site.url().replace("http://", "ftp://ann:s3cret@")],
        [site.url(), "--header", "Bearer s3cret"],
        [site.url(), "--header", "Cookie:", "s3cret"],
        [site.url(), "--header", "Cookie: s3cret\r\nX: y"],
    ):
        done = cli("extract", *words)
        assert done.returncode == 2 and done.stderr and "s3cret" not in done.stdout + done.stderr
    assert not site.requests


def test_a_redirect_never_reaches_an_unnamed_private_address(site):
    with Site({"/": table()}, host="127.0.0.2") as unnamed:
        for host in ("127.0.0.2", "[::ffff:127.0.0.2]"):
            site.routes["/"] = redirect(f"http://{host}:{unnamed.port}/")
            assert "private address" in refusal(site.url())
        assert not unnamed.requests
        assert value(kootable.fetch(unnamed.url())) == 1


def test_a_host_name_is_judged_by_its_address(site):
    by_name = f"http://localhost:{site.port}/"
    with Site({"/": redirect(by_name)}, host="127.0.0.2") as named:
        assert "private address" in refusal(named.url())
    assert not site.requests


def test_a_page_s_further_requests_meet_the_same_guard(site):
    site.routes["/echo"] = lambda request: reply(request.body, 201, X_Seen=request.headers["X-Key"])
    access = pickle.loads(pickle.dumps(kootable.fetch(site.url(), headers={"X-Key": "k"}).access))
    with Session(access) as session, Site(host="127.0.0.2") as unnamed:
        answer = session.request(site.url("/echo"), method="POST", body=b"hello")
        with pytest.raises(PrivateAddressError):
            session.request(unnamed.url())
    assert (answer.status, answer.headers["x-seen"], answer.body) == (201, "k", b"hello")


def test_addresses_are_classified_without_connecting():
    private = """127.0.0.1 0.0.0.0 10.1.2.3 172.16.0.1 192.168.1.1 169.254.1.1 100.64.0.1 224.0.0.1 255.255.255.255
        ::1 :: fe80::1 fe80::1%eth0 fd00::1 fec0::1 ff02::1 ::ffff:10.0.0.1 ::10.0.0.1 64:ff9b::a00:1 2002:a00:1::"""
    public = "93.184.216.34 172.32.0.1 2606:2800::1 ::ffff:93.184.216.34 64:ff9b::5db8:d822"
    assert [address for address in (private + " " + public).split() if Access().allows(address)] == public.split()


def test_a_named_host_keeps_the_addresses_of_its_first_look_up():
    access = Access(["http://intranet.test/"])
    for host, address in (("other.test", "10.0.0.1"), ("intranet.test", "10.0.0.2"), ("intranet.test", "10.0.0.3")):
        access.resolved(host, [address])
    assert [access.allows(f"10.0.0.{last}") for last in (1, 2, 3)] == [False, True, False]


@pytest.mark.parametrize(
    ("written", "normal"),
    [
        ("HTTP://Site.TEST:80", "http://site.test/"),
        ("https://u:p@site.test:443/a/./b/../%7ec#top", "https://site.test/a/~c"),
        ("http://bücher.test/é x?q=%2f&b=1+2&%", "http://xn--bcher-kva.test/%C3%A9%20x?q=%2F&b=1+2&%25"),
        ("http://site.test\\a/%2e%2e/b\n.html", "http://site.test/b.html"),
        ("http://site.test:port/", None),
        ("mailto:a@site.test", None),
    ],
)
def test_urls_get_one_spelling(written, normal):
    assert normalised(written) == normal


@given(st.text("/\\.%2eE?#:@[]; aé\t", max_size=14))
def test_normalising_twice_changes_nothing(link):
    url = normalised(link, "http://site.test/a/b")
    assert url is None or normalised(url) == url
