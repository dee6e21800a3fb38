"""Which reader a file or an object needs. A file's content decides, since its name may mislead or be `-`."""

from collections.abc import Sequence
from typing import Any

from ..convention.model.table import Table
from ..formats.readers.amend import amended
from ..formats.readers.data import ReadOptions
from ..formats.readers.delimited import read_delimited, text_of
from ..formats.readers.frames import from_arrow, from_pandas, from_polars, from_records, read_columnar
from ..formats.readers.to_table import table_of
from ..page.markdown import MARKDOWN_EXTENSIONS
from ..support.errors import KootableError
from ..support.patterns import pattern

_JSON = pattern(r'\s*+(?:\{\s*+["}\'/]|\[\s*+[-{\[\]"\d]|/[/*])')
_HTML = pattern(r"(?i)\s*+<(?:!|\?xml|(?:html|head|body|meta|table|div|h1|p|figure|section|main)[\s>])")
# A row of dashes under the first of a run of lines that have bars.
_MARKDOWN_TABLE = pattern(
    r"(?m)(?:\A|^[^|\n]*+\n)[^|\n]*+\|.*+\n(?=.*\|)(?=.*(?:--|:-|-:)|[ >]*+\|)[ >]*+[|: \t]*+-[-|: \t]*+$"
)
_SEARCHED = 1 << 18
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"


def read_file(content: bytes | str, source: str, options: ReadOptions) -> list[Table]:
    if isinstance(content, bytes):
        if content.startswith(b"PK\x03\x04"):
            from ..formats.readers.workbook import read_workbook

            return [table_of(read_workbook(content, source, options), options)]
        if content.startswith((b"PAR1", b"ARROW1")) and b"\0" in content:
            return [table_of(read_columnar(content, source, options), options)]
        if content.startswith(_OLD_EXCEL):
            raise KootableError(f"{source}: this is an old or encrypted workbook; save it as XLSX, with no password")
    text = text_of(content, source, options)
    if _holds_markdown(text, source):
        from .markdown import read_markdown

        return read_markdown(text, source, options)
    if _HTML.match(text):
        raise KootableError(f"{source}: this is HTML; run `kootable extract {source} | kootable generate -`")
    if not _JSON.match(text):
        return [table_of(read_delimited(text, source, options), options)]
    from ..formats.readers.our_json import read_json

    found = read_json(text, source, options)
    return [found] if isinstance(found, Table) else amended(found, options)


def _holds_markdown(text: str, source: str) -> bool:
    found = _MARKDOWN_TABLE.search(text, 0, _SEARCHED) if "|" in text else None
    # A CSV file may have a Markdown table inside a quoted field.
    return source.lower().endswith(MARKDOWN_EXTENSIONS) or (found is not None and not _is_quoted(text, found.end()))


def _is_quoted(text: str, at: int) -> bool:
    return text.count('"', 0, at) % 2 == 1 and '"' in text[at:]


def read_object(data: Any, options: ReadOptions) -> list[Table]:
    """A Table or several, a frame, an Arrow table, or a list of dicts."""
    if isinstance(data, Table):
        return amended([data], options)
    if isinstance(data, Sequence):
        if data and all(isinstance(item, Table) for item in data):
            return amended(list(data), options)
        return [table_of(from_records(data, "the records", options), options)]
    libraries = {kind.__module__.partition(".")[0] for kind in type(data).__mro__}
    for library, reader, needs in (
        ("pandas", from_pandas, "attrs"),
        ("polars", from_polars, "get_columns"),
        ("pyarrow", from_arrow, "schema"),
    ):
        if library in libraries and hasattr(data, needs):
            return [table_of(reader(data, options), options)]
    raise TypeError(f"expected a Path, an open file, a frame, a Table or a list of dicts, not {type(data).__name__}")
