"""A client that talks to `kootable server` as an editor does."""

import json
import re
import subprocess
import sys
from itertools import count


class Editor:
    def __init__(self, folder, *options, capabilities=None):
        argv = [sys.executable, "-m", "kootable", "server", *options]
        self.process = subprocess.Popen(argv, stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=folder)
        self.folder, self.ids, self.versions, self.received = folder, count(1), count(1), []
        start = {"processId": None, "rootUri": folder.as_uri(), "capabilities": capabilities or {}}
        self.capabilities = self.request("initialize", start)["result"]["capabilities"]
        self.notify("initialized", {})

    def send(self, message):
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def receive(self, is_wanted):
        while True:
            headers = dict(line.split(b": ") for line in iter(lambda: self.process.stdout.readline().strip(), b""))
            message = json.loads(self.process.stdout.read(int(headers[b"Content-Length"])))
            self.received.append(message)
            if is_wanted(message):
                return message

    def notify(self, method, params):
        self.send({"method": method, "params": params})

    def request(self, method, params=None):
        number = next(self.ids)
        self.send({"id": number, "method": method, "params": params})
        return self.receive(lambda message: message.get("id") == number and "method" not in message)

    def diagnostics(self, version=None):
        def is_wanted(message):
            is_published = message.get("method") == "textDocument/publishDiagnostics"
            return is_published and version in (None, message["params"].get("version"))

        return self.receive(is_wanted)["params"]["diagnostics"]

    def open(self, name, text, language="html"):
        self.uri = name if ":" in name else (self.folder / name).as_uri()
        self.text, version = text, next(self.versions)
        document = {"uri": self.uri, "languageId": language, "version": version, "text": text}
        self.notify("textDocument/didOpen", {"textDocument": document})
        return self.diagnostics(version)

    def change(self, text):
        self.text, version = text, next(self.versions)
        change = {"textDocument": {"uri": self.uri, "version": version}, "contentChanges": [{"text": text}]}
        self.notify("textDocument/didChange", change)
        return self.diagnostics(version)

    def ask(self, method, **params):
        return self.request(f"textDocument/{method}", {"textDocument": {"uri": self.uri}, **params})["result"]

    def actions(self, place, **context):
        return self.ask("codeAction", range=place, context={"diagnostics": [], **context})

    def offset(self, position):
        lines = re.findall(r"[^\r\n]*(?:\r\n?|\n|\Z)", self.text)
        before = lines[position["line"]].encode("utf-16-le")[: 2 * position["character"]].decode("utf-16-le")
        return sum(map(len, lines[: position["line"]])) + len(before)

    def position(self, words):
        before = self.text[: self.text.index(words)]
        return {"line": before.count("\n"), "character": len(before.rpartition("\n")[2].encode("utf-16-le")) // 2}

    def marked(self, place):
        return self.text[self.offset(place["start"]) : self.offset(place["end"])]

    def apply(self, action):
        text = self.text
        for edit in reversed(action["edit"]["changes"][self.uri]):
            start, end = (self.offset(edit["range"][side]) for side in ("start", "end"))
            text = text[:start] + edit["newText"] + text[end:]
        return self.change(text)

    def close(self):
        self.request("shutdown")
        self.notify("exit", None)
        status = self.process.wait(30)
        self.process.stdin.close()
        self.process.stdout.close()
        return status
