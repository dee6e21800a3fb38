"""Connections that accept a Content-Length which is repeated with one value, as browsers do.

aiohttp's parser refuses that and has no setting for it, so the repeats are taken out before it sees them.
"""

import re
from functools import partial
from typing import Any

import aiohttp
from aiohttp.client_proto import ResponseHandler

_MAX_HEAD_BYTES = 2**18
_HEAD_END = re.compile(rb"\n\r?\n")
_INTERIM = re.compile(rb"HTTP/\S+ +1\d\d")
_LENGTH = re.compile(rb"(?im)^content-length:(.*)\n")


class _Handler(ResponseHandler):
    _head: bytes | None = None  # what has come of an answer whose headers are not yet whole

    def set_response_params(self, **parameters: Any) -> None:
        self._head = b""
        super().set_response_params(**parameters)

    def data_received(self, data: bytes) -> None:
        while self._head is not None:
            data, self._head = self._head + data, None
            if end := _HEAD_END.search(data):
                head, data = data[: end.end()], data[end.end() :]
                if not _INTERIM.match(head):
                    data = _with_one_length(head) + data
                    break
                self._head = b""
                super().data_received(head)
            elif len(data) < _MAX_HEAD_BYTES and b"HTTP/".startswith(data[:5]):
                self._head = data
                return
        super().data_received(data)


def _with_one_length(head: bytes) -> bytes:
    """Lengths that differ stay, for the parser to refuse."""
    lengths = [length.strip() for line in _LENGTH.findall(head) for length in line.split(b",")]
    if len(lengths) < 2 or len({*lengths}) > 1:
        return head
    status, _, headers = _LENGTH.sub(b"", head).partition(b"\n")
    return b"%s\nContent-Length: %s\r\n%s" % (status, lengths[0], headers)


class Connector(aiohttp.TCPConnector):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        handler: type[ResponseHandler] = _Handler
        self._factory = partial(handler, loop=self._loop)
