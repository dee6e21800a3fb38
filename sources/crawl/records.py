"""WARC records, each a gzip member of its own."""

import zlib
from importlib.metadata import version
from io import BytesIO
from typing import Any

from warcio import StatusAndHeaders, WARCWriter

from ..bodies import GZIP_WINDOW
from ..web.client import Response

# A list of what is kept, since any other header may hold a session or echo a login.
_KEPT_HEADERS = ("Content-Type", "Content-Language", "Date", "Last-Modified", "ETag", "X-Robots-Tag")
_LEVEL = 3  # warcio's own level, 9, would take longer than the rest of a page's work


class Records:
    def __init__(self) -> None:
        self._writer = WARCWriter(BytesIO(), gzip=False)

    def info(self, filename: str) -> bytes:
        about = {"software": f"kootable/{version('kootable')}", "format": "WARC File Format 1.0", "robots": "obey"}
        return self._packed(self._writer.create_warcinfo_record(ascii(filename)[1:-1], about))

    def response(self, response: Response) -> bytes:
        """The body is stored decompressed, and the headers say so."""
        headers = [
            (name, line.encode("ascii", "replace").decode())
            for name in _KEPT_HEADERS
            for line in response.headers.get(name.lower(), "").splitlines()
        ]
        headers.append(("Content-Length", str(len(response.body))))
        head = StatusAndHeaders(f"{response.status} OK", headers, "HTTP/1.1")
        body = BytesIO(response.body)
        return self._packed(
            self._writer.create_warc_record(response.url, "response", body, len(response.body), http_headers=head)
        )

    def _packed(self, record: Any) -> bytes:
        self._writer.out = plain = BytesIO()
        self._writer.write_record(record)
        return zlib.compress(plain.getvalue(), _LEVEL, GZIP_WINDOW)
