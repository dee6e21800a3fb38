"""Text and links that stay text and links."""

from ...page.rich import LOWER, RAISE, SEPARATOR
from ...support.patterns import pattern

# HTML has no valid form for control characters, surrogates and noncharacters. Those that rich texts use are spared.
_UNWRITABLE = pattern(f"[\x01-\x08\x0b\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufdd0-\ufdef\ufffe\uffff](?<![{RAISE}{LOWER}])")
_RESERVED = pattern(f"[{SEPARATOR}{RAISE}{LOWER}]")
_SCHEME = pattern(r"([a-zA-Z][a-zA-Z0-9+.-]*+):")
_NOT_IN_URL = pattern(r'[\x00-\x20"<>\\^`{|}\x7f-\x9f]|%(?![0-9a-fA-F]{2})|[][]')
_BRACKETED_HOST = pattern(r"(?:\w++:)?//\[[0-9a-fA-F:.]++\]")
_SAFE_SCHEMES = ("http", "https", "mailto")


def _escaped(text: str) -> str:
    return _UNWRITABLE.sub("\ufffd", text).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def unreserved(texts: list[str]) -> list[str]:
    """Plain texts without the characters that rich texts reserve."""
    joined = "".join(texts)
    has_any = SEPARATOR in joined or RAISE in joined or LOWER in joined
    return [_RESERVED.sub("\ufffd", text) for text in texts] if has_any else texts


def escape(text: str) -> str:
    """Plain text, for an element or a quoted attribute."""
    return _escaped(unreserved([text])[0]).replace('"', "&quot;")


def rich_html(texts: list[str]) -> list[str]:
    """Rich texts as HTML, in one pass."""
    plain = "".join(texts)
    if plain.isprintable() and not ("&" in plain or "<" in plain or ">" in plain):
        return texts.copy()
    joined = _escaped(SEPARATOR.join(texts)).replace(RAISE, "<sup>").replace(LOWER, "</sup>")
    return joined.split(SEPARATOR) if texts else []


def safe_link(link: str) -> str | None:
    """An http, https, mailto or relative link as an attribute's value; None for any other link."""
    # Browsers skip these characters, so "java\nscript:" would run.
    link = link.strip("".join(map(chr, range(33)))).replace("\t", "").replace("\n", "").replace("\r", "")
    scheme = _SCHEME.match(link)
    if not link or (scheme and scheme[1].lower() not in _SAFE_SCHEMES):
        return None
    start = host.end() if (host := _BRACKETED_HOST.match(link)) else 0
    rest = _NOT_IN_URL.sub(lambda match: "%" + match[0].encode().hex("%").upper(), link[start:])
    return escape(link[:start] + rest)
