"""Telling a page's known findings from its new ones."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from .finding import Finding
from .fingerprints import Fingerprints
from .linted_page import LintedPage

# How many look-alike tables a changed table is compared with, so that a page of thousands stays quick.
_CANDIDATES = 20


class BaselineEntry(NamedTuple):
    """A table's header and label samples, and the rule and key of each of its findings, sorted."""

    headers: str
    labels: str
    findings: tuple[tuple[str, str], ...]


def _tables(linted: LintedPage) -> Iterator[tuple[Fingerprints, BaselineEntry]]:
    for reading, findings in linted.by_table.items():
        table = Fingerprints(linted, reading, findings)
        pairs = zip((finding.rule for finding in findings), table.keys, strict=True)
        yield table, BaselineEntry(table.headers, table.labels, tuple(sorted(pairs)))


def entries_of(linted: LintedPage) -> list[BaselineEntry]:
    """What a baseline records for a page."""
    return [entry for _, entry in _tables(linted)]


def without_known(linted: LintedPage, entries: Sequence[BaselineEntry]) -> LintedPage:
    """The page less the recorded findings. Each recorded finding hides one, in the table that it was found in."""
    unmatched = Counter(entries)
    changed = []
    for table, entry in _tables(linted):
        if not _take(unmatched, entry):
            changed.append(table)
    by_sample: dict[str, dict[BaselineEntry, None]] = {}
    for entry in unmatched:
        for key in _samples(entry):
            by_sample.setdefault(key, {})[entry] = None
    new: set[int] = set()  # by identity, since of two equal findings only one may be known
    for table in changed:
        best = _most_alike(table, by_sample)
        new.update(map(id, _new(table, best) if best else table.findings))
        if best and _take(unmatched, best) and best not in unmatched:
            for key in _samples(best):
                del by_sample[key][best]
    return linted.only([finding for finding in linted.findings if id(finding) in new])


def _samples(entry: BaselineEntry) -> set[str]:
    return {*entry.headers.split(), *entry.labels.split()} or {""}


def _most_alike(table: Fingerprints, by_sample: dict[str, dict[BaselineEntry, None]]) -> BaselineEntry | None:
    """The recorded table that this one has been edited from. Its rarest texts lead to the likeliest candidates."""
    shared = sorted((key for key in ("", *table.texts) if key in by_sample), key=lambda key: (len(by_sample[key]), key))
    candidates = dict.fromkeys(islice((entry for key in shared for entry in by_sample[key]), _CANDIDATES))
    alike = {entry: likeness for entry in candidates if (likeness := table.likeness(entry.headers, entry.labels))}
    # Of two that match equally it takes the one with fewer findings, and leaves the other for a table that needs it.
    return max(alike, key=lambda entry: (alike[entry], -len(_new(table, entry)), -len(entry.findings)), default=None)


def _take(counts: Counter[Any], item: object) -> bool:
    if item not in counts:
        return False
    counts[item] -= 1
    if not counts[item]:
        del counts[item]
    return True


def _new(table: Fingerprints, entry: BaselineEntry) -> list[Finding]:
    known = Counter(entry.findings)
    return [found for found, key in zip(table.findings, table.keys, strict=True) if not _take(known, (found.rule, key))]
