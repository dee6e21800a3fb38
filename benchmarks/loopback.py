"""A static site on loopback, served fast enough that the crawler is what gets timed.

python loopback.py FOLDER    prints the port, then serves the folder's files until it is ended
"""

import asyncio
import sys
from pathlib import Path

_MISSING = b"HTTP/1.1 404 Not Found\r\nContent-Length: 0\r\n\r\n"
_FOUND = b"HTTP/1.1 200 OK\r\nContent-Type: text/html; charset=utf-8\r\nContent-Length: %d\r\n\r\n%s"


class _Connection(asyncio.Protocol):
    def __init__(self, answers: dict[bytes, bytes]) -> None:
        self._answers, self._received = answers, b""

    def connection_made(self, transport: asyncio.Transport) -> None:
        self._transport = transport

    def data_received(self, data: bytes) -> None:
        *requests, self._received = (self._received + data).split(b"\r\n\r\n")
        for request in requests:
            self._transport.write(self._answers.get(request.split(b" ", 2)[1], _MISSING))


async def _serve(folder: Path) -> None:
    bodies = {f"/{file.relative_to(folder).as_posix()}": file.read_bytes() for file in folder.rglob("*.html")}
    answers = {path.encode(): _FOUND % (len(body), body) for path, body in bodies.items()}
    server = await asyncio.get_running_loop().create_server(lambda: _Connection(answers), "127.0.0.1", 0)
    print(server.sockets[0].getsockname()[1], flush=True)
    await server.serve_forever()


if __name__ == "__main__":
    asyncio.run(_serve(Path(sys.argv[1])))
