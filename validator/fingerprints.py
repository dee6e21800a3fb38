"""What identifies a table and its findings when lines move and unrelated cells change."""

from collections.abc import Iterable
from functools import cached_property
from zlib import crc32

from ..extractor.tables.reading import Reading
from ..page.dom import Element, classes
from ..page.grid import EMPTY
from ..support.patterns import pattern
from .finding import Finding
from .linted_page import LintedPage

# Raise it when the text that `page/` reads from a cell's markup changes, since the keys of such cells then change too.
READING = 2
_SAMPLE = 4
# What may add to a cell's text, or be left out of it.
_INTERPRETED = "img,svg,input,select,textarea,math,s,del,strike,[hidden],[aria-hidden],[aria-label],[style*=none i]"
# A layout cell may hold a whole article, which is known by how it begins.
_LETTERS = 120
# Messages tell authors to add these, so naming one does not mean that it is wrong.
_ADVISED = frozenset({"class", "scope", "style"})
_WORD = pattern(r"[\w-]+")
# Their text is that of the whole table, or much of it, so any edit would make an old finding look new.
_CONTAINERS = frozenset({"table", "thead", "tbody", "tfoot"})


def _key(*texts: str) -> str:
    joined = "\0".join([text[:_LETTERS] for text in texts])
    return f"{crc32(joined.encode('utf-8', 'replace')):08x}"


def _sample(texts: Iterable[str]) -> str:
    distinct = list(dict.fromkeys(filter(None, texts)))
    return " ".join(sorted({*map(_key, distinct[:_SAMPLE] + distinct[-_SAMPLE:])}))


class Fingerprints:
    """One table's checksums: `headers` and `labels` to know it by, and in `keys` one for each of its findings."""

    def __init__(self, linted: LintedPage, reading: Reading | None, findings: list[Finding]) -> None:
        self._linted, self._reading, self.findings = linted, reading, findings
        self.headers = self.labels = ""
        self._row_labels: list[str] = []
        if reading:
            grid, roles = reading.written, reading.roles
            texts = grid.texts
            self._row_labels = [next(filter(None, map(texts.__getitem__, row)), "") for row in grid.rows]
            self.headers = _sample(texts[cell] for y in roles.header for cell in grid.own_cells(y))
            self.labels = _sample(self._row_labels[y] for y in roles.body)
        self.keys = [_key(*self._content(finding)) for finding in findings]

    def likeness(self, headers: str, labels: str) -> float:
        """The share of a recorded table's samples that this one has; 0 if all its headers or all its labels differ."""
        shares = [
            sum(key in self.texts for key in keys) / len(keys) for keys in (headers.split(), labels.split()) if keys
        ]
        if not shares:
            return float(not self.headers and not self.labels)
        return sum(shares) / len(shares) if all(shares) else 0

    @cached_property
    def texts(self) -> set[str]:
        """The keys of all its cells' texts."""
        return {*map(_key, {*self._reading.written.texts})} if self._reading else set()

    @cached_property
    def interpreted_rows(self) -> set[int]:
        """The rows with a cell whose text is more, or less, than the characters in it."""
        if self._reading is None:
            return set()
        grid = self._reading.written
        return {
            grid.row_of(number)
            for number, cell in enumerate(grid.cells)
            if "".join(cell.text.split()) != "".join(grid.texts[number].split()) or cell.select_one(_INTERPRETED)
        }

    def is_interpreted(self, finding: Finding) -> bool:
        """Whether another version may have read other texts for this finding's key."""
        element = self._linted.element(finding)
        if self._reading is None or element is None:
            return False
        grid = self._reading.written
        y = grid.row_of(cell) if (cell := grid.number_of.get(element)) is not None else self._rows.get(element)
        return y is not None and any(
            grid.row_of(cell) in self.interpreted_rows for cell in grid.rows[y] if cell != EMPTY
        )

    def _content(self, finding: Finding) -> tuple[str, ...]:
        element = self._linted.element(finding)
        if element is None:
            start = finding.column - 1
            return self._linted.line(finding.line)[start : start + 40].partition(">")[:1]
        return (*self._identity(element), _quoted_attributes(element, finding.message))

    def _identity(self, element: Element) -> tuple[str, str]:
        if self._reading:
            grid = self._reading.written
            if (cell := grid.number_of.get(element)) is not None:
                label = "" if grid.is_header(cell) else self._row_labels[grid.row_of(cell)]
                return label if label != grid.texts[cell] else "", grid.texts[cell]
            if element in self._rows:
                return "tr", self._row_labels[self._rows[element]]
            if element is grid.element:
                return "table", ""
        return element.tag, "" if element.tag in _CONTAINERS else " ".join(element.text.split())

    @cached_property
    def _rows(self) -> dict[Element, int]:
        return {row: y for y, row in enumerate(self._reading.written.row_elements)} if self._reading else {}


def _quoted_attributes(element: Element, message: str) -> str:
    """What the message quotes from the start tag: a misspelt datatype is part of the finding, a new style is not."""
    if not element.attrs:
        return ""
    words = {*_WORD.findall(message)} - _ADVISED
    quoted = [name for name in element.attrs if name in words]
    quoted += [written for name in element.attrs if (written := f'{name}="{element.attr(name)}"') in message]
    quoted += [name for name in classes(element) if name.lower().startswith("datatype") and name in message]
    return " ".join(sorted(quoted))
