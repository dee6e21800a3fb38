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
    by_sample: dict[str, dict[Entry, None]] = {}
    for entry in unclaimed:
        for key in _samples(entry):
            by_sample.setdefault(key, {})[entry] = None
    new: set[Finding] = set()
    for table in changed:
        best = _most_alike(table, by_sample)
        new.update(_new(table, best) if best else table.findings)
        if best and _claim(unclaimed, best) and best not in unclaimed:
            for key in _samples(best):
                del by_sample[key][best]
    return linted.only([finding for finding in linted.findings if finding in new])


def _samples(entry: Entry) -> set[str]:
    return {*entry[0].split(), *entry[1].split()} or {""}


def _most_alike(table: Fingerprints, by_sample: dict[str, dict[Entry, None]]) -> Entry | None:
    """The recorded table that this one has been edited from. Its rarest texts lead to the likeliest candidates."""
    shared = sorted((key for key in ("", *table.texts) if key in by_sample), key=lambda key: (len(by_sample[key]), key))
    candidates = dict.fromkeys(islice((entry for key in shared for entry in by_sample[key]), _CANDIDATES))
    alike = {entry: likeness for entry in candidates if (likeness := table.likeness(*entry[:2]))}
    # Of two that serve alike it takes the one with fewer findings, and leaves the other for a table that needs it.
    return max(alike, key=lambda entry: (alike[entry], -len(_new(table, entry)), -len(entry[2])), default=None)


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
