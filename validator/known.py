"""Telling a page's known findings from its new ones."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import Any, TypeAlias

from .finding import Finding
from .fingerprints import Fingerprints
from .linted import Linted

# How many look-alike tables a changed table is compared with, so that a page of thousands stays quick.
_CANDIDATES = 20
# A table's header and label samples, and the rule and key of each of its findings, sorted.
Entry: TypeAlias = tuple[str, str, tuple[tuple[str, str], ...]]


def _tables(linted: Linted) -> Iterator[tuple[Fingerprints, Entry]]:
    for reading, findings in linted.by_table.items():
        table = Fingerprints(linted, reading, findings)
        pairs = zip((finding.rule for finding in findings), table.keys, strict=True)
        yield table, (table.headers, table.labels, tuple(sorted(pairs)))


def entries_of(linted: Linted) -> list[Entry]:
    """What a baseline records for a page."""
    return [entry for _, entry in _tables(linted)]


def without_known(linted: Linted, entries: list[Entry]) -> Linted:
    """The page less the recorded findings. Each recorded finding excuses one, in the table that it was found in."""
    unclaimed = Counter(entries)
    changed = []
    for table, entry in _tables(linted):
        if not _claim(unclaimed, entry):
            changed.append(table)
    new: set[Finding] = set()
    for table in changed:
        alike = islice((entry for entry in unclaimed if table.likeness(*entry[:2])), _CANDIDATES)
        best = max(alike, key=lambda entry: (table.likeness(*entry[:2]), -len(_new(table, entry))), default=None)
        new.update(_new(table, best) if best and _claim(unclaimed, best) else table.findings)
    return linted.only([finding for finding in linted.findings if finding in new])


def _claim(stock: Counter[Any], item: object) -> bool:
    if item not in stock:
        return False
    stock[item] -= 1
    if not stock[item]:
        del stock[item]
    return True


def _new(table: Fingerprints, entry: Entry) -> list[Finding]:
    known = Counter(entry[2])
    return [
        found for found, key in zip(table.findings, table.keys, strict=True) if not _claim(known, (found.rule, key))
    ]
