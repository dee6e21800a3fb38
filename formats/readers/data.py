"""What every reader is asked, and what it finds."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from unicodedata import normalize

from ...convention.datatypes.declarations import Declaration, require_datatype
from ...convention.model.table import PATH_SEPARATOR, Note
from ...page.text import LOWER, RAISE, SEPARATOR, tidy
from ...support.errors import KootableError, require_counts
from ...support.locales import decimal_mark, require_locale
from ...support.patterns import pattern

# Terminal colour codes and other controls, which show nothing.
_UNSHOWN = pattern(f"\x1b\\[[0-9;]*+m|[\x01-\x08\x0e-\x1f\x7f-\x84\x86-\x9f](?<![{RAISE}{LOWER}])")


class ReadOptions:
    """What the user says about the data. `warn` is given each message that does not stop the run."""

    def __init__(
        self,
        *,
        warn: Callable[[str], None],
        caption: str | None = None,
        notes: Iterable[tuple[str, str]] = (),
        types: Mapping[str, str] | None = None,
        names: Iterable[str] = (),
        table: int | str | None = None,
        locale: str | None = None,
        encoding: str | None = None,
        delimiter: str | None = None,
        header_rows: int | None = None,
        stub_columns: int | None = None,
        summary_rows: int | None = None,
    ) -> None:
        require_counts(header_rows=header_rows, stub_columns=stub_columns, summary_rows=summary_rows)
        if locale is not None:
            require_locale(locale)
        self.delimiter = "\t" if delimiter in ("tab", r"\t") else delimiter
        if self.delimiter is not None and (len(self.delimiter) != 1 or self.delimiter in '"\r\n'):
            raise KootableError(f"--delimiter {delimiter}: give one character, or the word tab")
        self.warn, self.caption = warn, cleaned([caption or ""])[0]
        self.notes = [(kind, cleaned([text])[0]) for kind, text in notes]
        self.types = {
            cleaned([name])[0]: require_datatype(kind, f"{name}={kind}") for name, kind in (types or {}).items()
        }
        self.names, self.table = cleaned(list(names)), None if table is None else str(table)
        self.locale, self.encoding = locale, encoding
        self.header_rows, self.stub_columns, self.summary_rows = header_rows, stub_columns, summary_rows
        # Numbers that are stored as numbers are printed in the way that the texts beside them will be read.
        self.mark = decimal_mark(locale or "en") or "."


class Series:
    """A column's header path and rich texts, and the type that its file declares for it."""

    def __init__(self, path: Sequence[str], texts: list[str], declaration: Declaration | None = None) -> None:
        self.path, self.texts, self.declaration = list(path), texts, declaration
        self.links: dict[int, tuple[str, ...]] = {}
        self.nested: dict[int, Data] = {}


class Data:
    """A table before it is typed. `lines` has each row's line in its file, and is empty for a frame.

    `open_marks` are the characters of which the file's kind does not say whether they mark decimals or thousands.
    """

    def __init__(self, source: str, columns: list[Series]) -> None:
        self.source, self.columns = source, columns
        self.lines: list[int] = []
        self.caption = ""
        self.notes: list[Note] = []
        self.groups: list[tuple[str, ...]] = []
        self.stubs: int | None = None
        self.summary_rows: list[int] | None = None
        self.open_marks = ""

    def place(self, row: int | None) -> str:
        if row is None or not (self.lines or self.columns[0].texts):
            return self.source
        return f"{self.source}:{self.lines[row]}" if self.lines else f"{self.source}, row {row + 1}"


def cleaned(texts: list[str], *, is_rich: bool = False) -> list[str]:
    """Texts as a page would show them: spaces collapsed, accents composed, controls gone."""
    joined = SEPARATOR.join(texts)
    if joined.count(SEPARATOR) >= len(texts):
        joined = SEPARATOR.join(text.replace(SEPARATOR, "") for text in texts)
    if not is_rich:
        joined = joined.replace(RAISE, "").replace(LOWER, "")
    return tidy(normalize("NFC", _UNSHOWN.sub("", joined)).split(SEPARATOR)) if texts else []


def path_of(name: str) -> list[str]:
    """The header levels in `2024 / Yield`."""
    return [level for level in name.split(PATH_SEPARATOR) if level]
