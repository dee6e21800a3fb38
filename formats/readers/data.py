"""What every reader is asked, and what it finds."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from unicodedata import normalize

from ...convention.datatypes.declarations import Declaration, require_datatype
from ...convention.measures.symbols import Measure
from ...convention.model.table import PATH_SEPARATOR, Note
from ...page.rich import LOWER, RAISE, SEPARATOR, tidy
from ...structure.grid import CellGrid
from ...structure.roles import Roles
from ...support.errors import KootableError, require_counts
from ...support.locales import decimal_mark, require_locale
from ...support.patterns import pattern
from ...support.wording import option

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
        lang: str | None = None,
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
            raise KootableError(f"{option('delimiter', delimiter)}: give one character, or the word tab")
        self.warn, self.caption = warn, cleaned([caption or ""])[0]
        self.notes = [(kind, cleaned([text])[0]) for kind, text in notes]
        self.types = {
            cleaned([name])[0]: require_datatype(kind, option("types", {name: kind}))
            for name, kind in (types or {}).items()
        }
        self.names, self.table = cleaned(list(names)), None if table is None else str(table)
        self.locale, self.encoding = locale, encoding
        # That of the month names in a workbook's dates.
        self.language = lang or locale or "en"
        self.header_rows, self.stub_columns, self.summary_rows = header_rows, stub_columns, summary_rows
        # Numbers that are stored as numbers are printed in the way that the texts beside them will be read.
        self.mark = decimal_mark(locale or "en") or "."


@dataclass(eq=False)
class Series:
    """A column's header path and rich texts, the type that its file declares for it, and its place `x` in a grid.

    `exact` has the values behind the texts that a format has made. The texts of a column that `holds_floats` have
    digits that nobody chose.
    """

    path: list[str]
    texts: list[str]
    declaration: Declaration | None = None
    x: int = 0
    links: dict[int, tuple[str, ...]] = field(default_factory=dict)
    measures: dict[int, Measure] = field(default_factory=dict)
    exact: dict[int, str] = field(default_factory=dict)
    holds_floats: bool = False
    spanned: list[int] = field(default_factory=list)
    nested: dict[int, "Data"] = field(default_factory=dict)


@dataclass(eq=False)
class Data:
    """A table before it is typed."""

    source: str
    columns: list[Series]
    # Each row's line in its file; empty for a frame.
    lines: list[int] = field(default_factory=list)
    # The sheet that it came from, whose `body` are its rows.
    structure: tuple[CellGrid, Roles] | None = None
    caption: str = ""
    notes: list[Note] = field(default_factory=list)
    # The lines above the header that may give the unit of all the figures.
    headings: list[str] = field(default_factory=list)
    # What a file of our own, or a frame's index, says of the rows and columns.
    groups: list[tuple[str, ...]] = field(default_factory=list)
    stubs: int | None = None
    summary_rows: list[int] | None = None
    # The characters of which the file's kind does not say whether they mark decimals or thousands.
    open_marks: str = ""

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
    if not joined.replace(SEPARATOR, " ").isprintable():
        joined = _UNSHOWN.sub("", joined)
    return tidy(normalize("NFC", joined).split(SEPARATOR)) if texts else []


def path_of(name: str) -> list[str]:
    """The header levels in `2024 / Yield`."""
    return [level for level in name.split(PATH_SEPARATOR) if level]
