"""Real HTTP servers on loopback, for tests."""

import ssl
import threading
import time
import zlib
from collections import namedtuple
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

Request = namedtuple("Request", "method path headers body time")
Reply = namedtuple("Reply", "status headers body")


def reply(body=b"", status=200, type="text/html", **headers):
    """`Retry_After="1"` sets Retry-After. A body that is an iterator is sent chunk by chunk."""
    named = {name.replace("_", "-"): value for name, value in headers.items()}
    return Reply(status, ({"Content-Type": type} if type else {}) | named, body)


def redirect(location, status=302):
    return reply(status=status, Location=location)


def table(value="1", before=""):
    """A page whose one table holds `value`."""
    return f"<!DOCTYPE html>{before}<table><tr><th>Name<th>Value<tr><td>a<td>{value}<tr><td>b<td>{value}</table>"


def links(*targets):
    return "<!DOCTYPE html>" + "".join(f'<a href="{target}">link</a>' for target in targets)


def bomb():
    """A megabyte of gzip that inflates to a gigabyte."""
    packer = zlib.compressobj(wbits=31)
    first, repeated = (packer.compress(b" " * 2**20) + packer.flush(zlib.Z_FULL_FLUSH) for _ in range(2))
    return reply(first + repeated * 1023, Content_Encoding="gzip")


def dripping(_request):
    """A route whose body keeps coming, but never ends."""

    def drops():
        while True:
            yield b"<p>"
            time.sleep(0.05)

    return reply(drops())


class Site:
    """`with Site({"/": "<p>Hello"}) as site:` serves until the block ends, and logs its `requests`.

    A route is HTML, a `reply`, or a function from the Request to either. "*" answers any other path.
    """

    def __init__(self, routes=None, host="127.0.0.1", certificate=None, port=0):
        self.routes, self.requests = dict(routes or {}), []
        self._server = _Server((host, port), _Handler)
        self._server.site = self
        if certificate:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(*certificate)
            self._server.socket = context.wrap_socket(self._server.socket, server_side=True)
        self.port = self._server.server_port
        self.origin = f"{'https' if certificate else 'http'}://{host}:{self.port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    def url(self, path="/"):
        return self.origin + path

    @property
    def paths(self):
        return [request.path for request in self.requests]


class _Server(ThreadingHTTPServer):
    request_queue_size = 128

    def handle_error(self, request, client_address):
        pass  # clients hang up on purpose


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        site = self.server.site
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        request = Request(self.command, self.path, self.headers, sent, time.monotonic())
        site.requests.append(request)
        route = site.routes.get(self.path, site.routes.get("*", reply("Not found", 404)))
        answer = route(request) if callable(route) else route
        self._send(*(answer if isinstance(answer, Reply) else reply(answer)))

    def do_POST(self):
        self.do_GET()

    def _send(self, status, headers, body):
        body = body.encode() if isinstance(body, str) else body
        framing = {"Content-Length": len(body)} if isinstance(body, bytes) else {"Transfer-Encoding": "chunked"}
        self.send_response(status)
        for name, value in (framing | headers).items():
            self.send_header(name, value)
        self.end_headers()
        if isinstance(body, bytes):
            self.wfile.write(body)
            return
        for chunk in body:
            self.wfile.write(b"%x\r\n%s\r\n" % (len(chunk), chunk))
        self.wfile.write(b"0\r\n\r\n")

    def log_message(self, *_):
        pass
