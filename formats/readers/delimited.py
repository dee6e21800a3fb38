"""CSV and TSV, as spreadsheets save them and as people type them."""

import csv
import io
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from ...page.document import Page
from ...page.source import Source
from ...support.errors import KootableError
from ...support.patterns import pattern
from ...support.wording import option
from .data import Data, ReadOptions
from .sheet import Sheet

# On a tie the earlier wins, since commas also stand inside numbers.
_DELIMITERS = "\t;,|"
_SAMPLE_LINES = 100
_SEPARATOR_LINE = pattern(r'"?sep=(.)"?[,;\t]*\n')
_ONE_NUMBER = pattern(r"-?[\d.]++(?:,\d++)?\s*+")
_CODE_FENCE = pattern(r"\A\s*+```\w*+(?=\n)|(?<=\n)```\s*+\Z")
# What we, and others, put before a text so that no spreadsheet runs it as a formula.
_GUARD = pattern(r"\A'(?=\s*[-=+@＝＋－＠])")


def text_of(content: bytes | str, source: str, options: ReadOptions) -> str:
    """The file's text, with LF line ends."""
    is_marked = isinstance(content, str) or options.encoding or content.startswith((b"\xff\xfe", b"\xfe\xff"))
    if isinstance(content, bytes) and not is_marked:
        if 8 * content.count(0, 0, 1024) > len(content[:1024]):
            raise KootableError(
                f"{source}: this is no text file; if it is UTF-16 text, pass {option('encoding', 'utf-16le')}"
            )
        content = content.replace(b"\0", b"")  # the padding of fixed-width exports
    page = Page(content, Source(source, encoding=options.encoding))
    text, encoding = page.text, (page.encoding or "utf-8").lower()
    if isinstance(content, bytes) and "\ufffd" in text and "\ufffd".encode() not in content:
        line = text.count("\n", 0, text.index("\ufffd")) + 1
        raise KootableError(
            f"{source}:{line}: this line is not valid {encoding}; name the encoding with {option('encoding')}"
        )
    if not (is_marked or encoding.startswith("utf") or text.isascii()):
        options.warn(
            f"{source}: the file is not UTF-8, and is read as {encoding}; if that is wrong, pass {option('encoding')}"
        )
    return _CODE_FENCE.sub("", text) if "```" in text else text


def read_delimited(text: str, source: str, options: ReadOptions) -> Data:
    stated = _SEPARATOR_LINE.match(text)
    if stated:
        text = "\n" + text[stated.end() :]
    delimiter = options.delimiter or (stated[1] if stated else _likeliest_delimiter(text))
    try:
        numbered = list(_rows(text, delimiter, source))
    except KootableError:
        if delimiter != "\t":
            raise
        # Excel quotes the fields of a TSV file, but most other programs take a quote for a quote.
        numbered = [(line, row.split("\t")) for line, row in enumerate(text.split("\n"), 1)]
    rows = [row for _, row in numbered]
    if "'" in text:
        rows = [[_GUARD.sub("", cell) if cell[:1] == "'" else cell for cell in row] for row in rows]
    data = Sheet(source, rows, [line for line, _ in numbered], delimiter=delimiter).data(options)
    data.open_marks = {",": "", ";": ".,"}.get(delimiter, ",")
    return data


def _rows(text: str, delimiter: str, source: str) -> Iterator[tuple[int, list[str]]]:
    """Each row, with the line on which it starts."""
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    line = 1
    try:
        for row in reader:
            yield line, row
            line = reader.line_num + 1
    except csv.Error as error:
        raise KootableError(
            f'{source}:{line}: a quoted field does not end properly ({error}); close it, and write a quote in it as ""'
        ) from None


def _likeliest_delimiter(text: str) -> str:
    """The one that gives the most rows the same number of fields."""
    sample = [line[:50_000] for line in islice(filter(str.strip, io.StringIO(text)), _SAMPLE_LINES)]
    if "," in "".join(sample[1:]) and "," not in sample[0] and all(map(_ONE_NUMBER.fullmatch, sample[1:])):
        return ";"  # one column, with decimal commas

    def agreement(delimiter: str) -> float:
        try:
            rows = list(csv.reader(sample, delimiter=delimiter, skipinitialspace=True))
        except csv.Error:
            return 0
        widths = Counter(len(row) for row in rows if len(row) > 1)
        # A delimiter that few rows have is part of their text.
        return max(widths.values()) if 2 * widths.total() > len(rows) or (delimiter == "\t" and widths) else 0

    best = max(_DELIMITERS, key=agreement)
    return best if agreement(best) else next((mark for mark in ",;" if mark in "".join(sample[:1])), ",")
