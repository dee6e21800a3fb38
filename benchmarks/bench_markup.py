"""Messages, XHTML and styled cells beside pandas, and how the cost of markup grows."""

import sys
from collections.abc import Callable, Iterator
from email import message_from_bytes
from email.message import EmailMessage
from functools import partial
from io import StringIO
from pathlib import Path

import inputs
import kootable
import pandas
from harness import KOOTABLE, Result, call, process, race, usage

HEAD = "<tr><th>Lot<th>Bales<th>Price"
PANDAS = "import pandas, sys; pandas.read_html(sys.argv[1])"
PANDAS_ON_MESSAGE = (
    "import email, io, pandas, sys; mail = email.message_from_file(open(sys.argv[1])); "
    "pandas.read_html(io.BytesIO(mail.get_payload(decode=True)))"
)


def _table(size: int, cell: str = "{n}", row: str = "") -> str:
    rows = (f"<tr {row}><td>Lot {{n}}<td>{cell}<td>4.5".format(n=n) for n in range(1, size + 1))
    return f"<table>{HEAD}{''.join(rows)}</table>"


def _linked_marks(size: int) -> str:
    notes = "".join(f"<li id=n{n}><a name=a{n}></a>Note {n}." for n in range(1, size + 1))
    return _table(size, "{n}<sup><a href=#n{n}>[{n}]</a></sup>") + f"<ol>{notes}</ol>"


def _rules(size: int) -> str:
    css = "".join(f'tr[data-id="x{n}"] {{display: none}}' for n in range(0, 2 * size, 2))
    return f"<style>{css}</style>" + _table(size, row="data-id=x{n}")


def _message(html: str) -> bytes:
    mail = EmailMessage()
    mail.set_content(html, subtype="html", cte="quoted-printable")
    return mail.as_bytes()


def _parts(size: int) -> str:
    """Each has a table and a style sheet."""
    parts = (
        f"--b\nContent-Type: text/css\nContent-Location: http://a.test/{n}.css\n\n.k{n} {{display: none}}\n"
        f"--b\nContent-Type: text/html\n\n<link rel=stylesheet href={n}.css>{_table(2)}\n"
        for n in range(size)
    )
    return f"Content-Type: multipart/related; boundary=b\n\n{''.join(parts)}--b--\n"


def _xhtml(size: int) -> str:
    return "<?xml version='1.0'?><html><script src='a.js'/>" + _table(size, "<a id='a{n}'/>{n}")


def _stacked(size: int) -> str:
    parts = (f"<tr><th>Lot<th>Bales of {n}<tr><td>K<td>4<tr><td>L<td>5" for n in range(size))
    return f"<table>{''.join(parts)}</table>"


def _styled(size: int) -> str:
    return "<style>.cents {font-size: 60%}</style>" + _table(size, "${n}<span class=cents>50</span>")


SHAPES: dict[str, tuple[Callable[[int], str | bytes], int]] = {
    "marks that link to a list's items": (_linked_marks, 1600),
    "empty list items that marks link to": (lambda size: _linked_marks(size).replace("Note ", "<!---->"), 1600),
    "style rules": (_rules, 2000),
    "cells with small cents": (_styled, 2000),
    "icons": (lambda size: _table(size, "<i class=icon-{n}></i>"), 2000),
    "tables in one element": (_stacked, 200),
    "tables under one header": (lambda size: f"<table>{HEAD}</table>" + "<table><td>K<td>4<td>5</table>" * size, 500),
    "rows of a message": (lambda size: _message(_table(size)), 5000),
    "parts of a message": (_parts, 400),
    "rows of XHTML": (_xhtml, 5000),
}


def _pandas_on_message(data: bytes) -> object:
    return pandas.read_html(StringIO(bytes(message_from_bytes(data).get_payload(decode=True)).decode()))


def measure(folder: Path) -> Iterator[Result]:
    for name, (make, size) in SHAPES.items():
        small, large = (call(partial(kootable.extract, make(count))) for count in (size, 10 * size))
        tenth = min(small(), small())
        yield Result(f"ten times the {name}", min(large(), large()), "ten runs on a tenth", 10 * tenth, 0.7)
    file = folder / "page.html"
    for size in (20, 20_000):
        mail = _message(inputs.page(inputs.ordinary(inputs.rows(size))))
        ours, theirs = call(lambda m=mail: kootable.extract(m)), call(lambda m=mail: _pandas_on_message(m))
        yield race(f"an e-mail of {size:,} rows", ours, "email and pandas", theirs)
        file.write_bytes(mail)
        ours, theirs = process(KOOTABLE, "extract", file), process(sys.executable, "-c", PANDAS_ON_MESSAGE, file)
        yield race(f"an e-mail of {size:,} rows, as a command", ours, "email and pandas", theirs, turns=2)
        html = _styled(size)
        ours, theirs = call(lambda h=html: kootable.extract(h)), call(lambda h=html: pandas.read_html(StringIO(h)))
        yield race(f"{size:,} rows with small cents", ours, "pandas", theirs)
        file.write_text(html)
        ours, theirs = process(KOOTABLE, "extract", file), process(sys.executable, "-c", PANDAS, file)
        yield race(f"{size:,} rows with small cents, as a command", ours, "pandas", theirs, turns=2)
    file.write_text("<table>" + ("<tr>" + "<td>1" * 100) * 101_000)
    seconds, megabytes = usage([KOOTABLE, "extract", file], statuses=(2,))
    yield Result("refusing 10.1 million cells, time", seconds, "the bound", 2, 1)
    yield Result("refusing 10.1 million cells, memory", megabytes, "the bound", 1024, 1, "MB")
