"""Resolving a link against its page's address, as the URL Standard does."""

from urllib.parse import quote_from_bytes, urljoin, urlsplit

from .patterns import pattern

_NOT_RELATIVE_PATH = pattern(r"[/?#]|[A-Za-z][A-Za-z\d+.-]*+:|$")
_NOT_ASCII = pattern(r"[^\x00-\x7f]+")


def joined(base: str, link: str) -> str:
    """As `urljoin`, which alone would drop the empty segment of `/web/2020/http://site.test/`."""
    if not _NOT_RELATIVE_PATH.match(link) and (parts := urlsplit(base)).netloc:
        link = f"/.{parts.path.rpartition('/')[0]}/{link}"
    return urljoin(base, link)


def with_query_encoded(link: str, encoding: str | None) -> str:
    """A browser sends a link's query in the encoding of its page, and the rest in UTF-8."""
    if link.isascii() or not encoding or encoding.upper().startswith("UTF"):
        return link
    address, hash_mark, fragment = link.partition("#")
    path, mark, query = address.partition("?")
    return path + mark + _NOT_ASCII.sub(lambda found: _escaped(found[0], encoding), query) + hash_mark + fragment


def _escaped(text: str, encoding: str) -> str:
    import webencodings

    codec = (webencodings.lookup(encoding) or webencodings.UTF8).codec_info
    return quote_from_bytes(codec.encode(text, "xmlcharrefreplace")[0], "")
