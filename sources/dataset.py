"""From the records of a site's pages to one table: each page once, and joined to the list that links to it."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from copy import copy
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urldefrag, urljoin

from ..convention.model.diagnostics import Problem
from ..convention.model.table import Cells, Column, Table
from ..page.document import Page
from ..page.source import Source
from ..page.structured_data import canonical_url
from ..support.errors import KootableError
from ..support.wording import counted


class PageRecord(NamedTuple):
    """A page's table of one record, and its `addresses_of`."""

    table: Table
    addresses: tuple[str, ...]
    has_value: bool

    @property
    def is_empty(self) -> bool:
        """A record with a warning is not, or the warning would be lost with it."""
        return not (self.has_value or self.table.problems)

    @property
    def values(self) -> tuple[Hashable, ...]:
        """Each value with its unit, since €5 is not $5."""
        return tuple((*column, *column.measure_of(column.body, 0)) for column in self.table.columns)


def addresses_of(page: Page) -> tuple[str, ...]:
    """The page's canonical URL, if it names one, and then its own. A file has a `file:` URL."""
    own = _address(page.url or "", "") or (page.origin.path.absolute().as_uri() if page.origin.path else "")
    return tuple(filter(None, (_address(canonical_url(page) or "", own), own)))


def _address(link: str, base: str) -> str:
    """A link in the one spelling that pages are compared by; empty if it is none."""
    from .web.urls import normalised

    try:
        url = urljoin(base, link.strip()) if link.strip() else ""
    except ValueError:
        return ""
    return urldefrag(url).url if url.startswith("file:") else normalised(url) or ""


class Repeats:
    """Some sites give many pages one canonical URL, so a page repeats another only if its values are the same too."""

    def __init__(self) -> None:
        self._seen: set[Hashable] = set()

    def is_new(self, record: PageRecord) -> bool:
        """Whether no earlier record was of the same page. Later calls know this one."""
        if not record.addresses:
            return True
        key = record.addresses[0], record.values
        is_new = key not in self._seen
        self._seen.add(key)
        return is_new


def read_list(source: Source, warn: Callable[[str], None]) -> Table:
    """The one table of a data file."""
    from ..formats.readers.data import ReadOptions
    from ..generator.read import read_file

    tables = read_file(source.read(), source.name, ReadOptions(warn=warn))
    if len(tables) != 1:
        raise KootableError(f"{source.name} holds {counted(len(tables), 'table')}; mine the list with --merge")
    # A link that only repeats its cell's text is not one that the output would leave out.
    for column in tables[0].columns:
        for row, annotation in column.body.annotations.items():
            if annotation.links == (column.body.values[row],):
                annotation.links = ()
    return tables[0]


def joined(listing: Table, records: Iterable[PageRecord]) -> Table:
    """Every row of a list, with the values of the page that it links to."""
    records = list(records)
    by_address = _by_address(records)
    rows = max(
        (_linked_records(column, listing, by_address) for column in listing.columns),
        key=lambda linked: len({id(record) for record in linked if record and record.has_value}) + any(linked),
        default=[],
    )
    if not any(rows):
        example = next((f", such as {record.table.source}" for record in records), "")
        raise KootableError(
            f"{listing.source}: no column links to any of the pages{example}; mine it from the same crawl"
        )
    details = [
        _gathered(column, [record and record.table.columns[at] for record in rows], listing.summary_height)
        for at, column in enumerate(records[0].table.columns)
    ]
    table = replace(listing, columns=[*map(copy, listing.columns), *details], problems=[*listing.problems])
    for record in {id(record): record for record in rows if record}.values():
        place = f"in {record.table.source}: "
        table.problems += (replace(each, message=place + each.message) for each in record.table.problems)
    table.problems += (Problem(1, 1, message) for message in _losses(rows, records))
    return table


def _by_address(records: Sequence[PageRecord]) -> dict[str, PageRecord | None]:
    """The record at each URL. A canonical URL stands for a page too, unless pages that differ claim it."""
    claimed: dict[str, PageRecord | None] = {}
    for record in records:
        for canonical in record.addresses[:-1]:
            earlier = claimed.setdefault(canonical, record)
            claimed[canonical] = earlier if earlier and earlier.values == record.values else None
    return claimed | {record.addresses[-1]: record for record in records if record.addresses}


def _linked_records(
    column: Column, listing: Table, by_address: dict[str, PageRecord | None]
) -> list[PageRecord | None]:
    """For each row, the record of the page that this column's text, or a link in it, leads to."""
    sources = listing["source"].body.values if "source" in listing else [listing.source] * listing.height
    found = []
    for row, (value, source) in enumerate(zip(column.body.values, sources, strict=True)):
        annotation = column.body.annotations.get(row)
        links = [
            *([value] if isinstance(value, str) and " " not in value else []),
            *(annotation.links if annotation else ()),
        ]
        base = str(source) if "://" in str(source) else Path(str(source)).absolute().as_uri()
        found.append(next(filter(None, (by_address.get(_address(link, base)) for link in links)), None))
    return found


def _gathered(like: Column, cells: list[Column | None], summary_height: int) -> Column:
    """One column from the pages' columns of one value each."""
    body = Cells([None if each is None else each.body.values[0] for each in cells])
    body.annotations = {
        row: each.body.annotations[0] for row, each in enumerate(cells) if each is not None and each.body.annotations
    }
    return replace(like, body=body, summary=Cells([None] * summary_height), evidence=[])


def _losses(rows: list[PageRecord | None], records: list[PageRecord]) -> list[str]:
    messages = []
    if unmatched := [number for number, record in enumerate(rows, 1) if record is None]:
        messages.append(
            f"no page was read for {counted(len(unmatched), 'row')} of the list, such as row {unmatched[0]}"
        )
    repeats = Repeats()
    for record in filter(None, rows):
        repeats.is_new(record)
    if unlisted := [record for record in records if record.has_value and repeats.is_new(record)]:
        pages = counted(len(unlisted), "page")
        messages.append(f"the list has no row for {pages} with values, such as {unlisted[0].table.source}")
    return messages
