"""The HTML in an e-mail or an MHTML file."""

import re
from binascii import a2b_qp
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from dataclasses import replace
from email import message_from_bytes
from email.message import Message

import webencodings

from ..support.errors import KootableError, LimitError
from ..support.patterns import pattern
from .document import Page
from .source import Source

_TRANSFER = "Content-Transfer-Encoding"
_NEXT_MESSAGE = pattern(r"\nFrom [^\n]*+\n[\w-]++:")
_FRAMESET = pattern(r"<frameset[\s>]", re.I)
_TABLE = pattern(r"""<table[\s>]|role=["']?(?:grid|table)""", re.I)


def unpacked(content: bytes | str, source: Source) -> Source:
    """The first HTML part, followed by each other that holds a table: a frame, a workbook's sheet, an attachment."""
    if isinstance(content, bytes) and content.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
        content = Page(content, source).text
    data = content if isinstance(content, bytes) else content.removeprefix("\ufeff").encode(errors="replace")
    data = data.removeprefix(b"\xef\xbb\xbf").lstrip()
    if data.startswith(b"From ") and _NEXT_MESSAGE.search(data.decode("latin-1")):
        raise KootableError(f"{source.name}: this mailbox holds several messages; save each as an .eml file")
    try:
        parts = [*message_from_bytes(data).walk()]
        charsets = {part: part.get_content_charset() for part in parts if _is_html(part)}
    except RecursionError:
        raise LimitError(f"{source.name}: the message's parts nest deeper than the limit") from None
    except (ValueError, TypeError) as error:  # from a parameter in the form of RFC 2231
        raise KootableError(f"{source.name}: a header of the message is damaged ({error})") from None
    # In a message that came as text, whatever was not given a transfer encoding has just become UTF-8.
    encoding = "utf-8" if isinstance(content, str) and not content.isascii() else source.encoding
    pages = [(part, _text(_payload(part), charset, source, encoding)) for part, charset in charsets.items()]
    if parts[0].get_content_maintype() == "multipart" and not parts[0].is_multipart():
        raise KootableError(f"{source.name}: the message's parts do not begin with the boundary that it names")
    if not pages:
        held = ", ".join(dict.fromkeys(part.get_content_type() for part in parts if not part.is_multipart()))
        if held != "text/plain" or _TABLE.search(data.decode("latin-1")):
            raise KootableError(f"{source.name}: the message has no HTML part; it holds {held or 'nothing'}")
        pages = [(parts[0], "")]
    # A parser ignores all that follows a frameset.
    pages = [page for page in pages if not _FRAMESET.search(page[1])] or pages
    (main, first), *others = pages
    # In a section, a table takes no title or scale from the part before it.
    sections = [f"<section>{text}</section>" for _, text in others if _TABLE.search(text)]
    address = _address(main)
    return replace(
        source,
        content="\n".join([first, *sections]) or " ",
        path=None,
        url=address if address.startswith(("http://", "https://")) else source.url,
        language=str(main.get("Content-Language") or "") or source.language,
        style_sheets={
            _address(part): _payload(part).decode("utf-8-sig", "replace")
            for part in parts
            if part.get_content_type() == "text/css"
        },
        why_read_only="it is an e-mail or an MHTML file",
    )


def _is_html(part: Message) -> bool:
    is_named_so = (part.get_filename() or "").lower().endswith((".html", ".htm")) and not part.is_multipart()
    return is_named_so or part.get_content_type() in ("text/html", "application/xhtml+xml")


def _payload(part: Message) -> bytes:
    """Mail relays pad lines with spaces, which RFC 2045 has a decoder drop. The library's does not."""
    transfer = str(part.get(_TRANSFER) or "").strip().lower()
    is_quoted = transfer == "quoted-printable"
    del part[_TRANSFER]
    part[_TRANSFER] = "binary" if is_quoted else "".join(transfer.split())
    payload = part.get_payload(decode=True)
    if not isinstance(payload, bytes):
        return b""
    return a2b_qp(b"\n".join(line.rstrip(b" \t") for line in payload.splitlines())) if is_quoted else payload


def _text(payload: bytes, charset: str | None, source: Source, encoding: str | None) -> str:
    # Word and Excel say us-ascii of a page that names its own encoding. A browser ignores a name that it does not know.
    stated = charset if charset and charset != "us-ascii" and webencodings.lookup(charset) else None
    return Page(payload, Source(source.name, encoding=encoding or stated)).text


def _address(part: Message) -> str:
    location = "".join(str(part.get("Content-Location") or "").split())
    return location or "cid:" + str(part.get("Content-ID") or "").strip("<> ")
