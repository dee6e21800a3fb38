"""Telling a page's known findings from its new ones."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from .finding import Finding
from .fingerprints import READING, Fingerprints
from .linted_page import LintedPage

# How many look-alike tables a changed table is compared with, so that a page of thousands stays quick.
_CANDIDATES = 20


class BaselineEntry(NamedTuple):
    """A table's header and label samples, and the rule and key of each of its findings, sorted.

    `reading` is the version of the cells' texts that these were made from.
    """

    headers: str
    labels: str
    findings: tuple[tuple[str, str], ...]
    reading: int = READING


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
        if not any(_take(unmatched, entry._replace(reading=reading)) for reading in range(READING, 0, -1)):
            changed.append(table)
    by_sample: dict[str, dict[BaselineEntry, None]] = {}
    for entry in unmatched:
        for key in _samples(entry):
            by_sample.setdefault(key, {})[entry] = None
    new: set[int] = set()  # by identity, since of two equal findings only one may be known
    unknown = []
    for table in changed:
        if (best := _most_alike(table, by_sample)) is None:
            unknown.append(table)
            continue
        new.update(map(id, _new(table, best)))
        if _take(unmatched, best) and best not in unmatched:
            for key in _samples(best):
                del by_sample[key][best]
    older = dict.fromkeys(entry for entry in unmatched if entry.reading != READING)
    for table in unknown:
        best = _read_otherwise(table, older)
        new.update(map(id, _new(table, best) if best else table.findings))
        if best and _take(unmatched, best) and best not in unmatched:
            del older[best]
    return linted.only([finding for finding in linted.findings if id(finding) in new])


def _read_otherwise(table: Fingerprints, older: dict[BaselineEntry, None]) -> BaselineEntry | None:
    """An older version's entry for a table whose samples are now other texts. Most of its findings must be there."""
    if not older or not table.interpreted_rows:
        return None
    shares = {
        entry: (len(table.findings) - len(_new(table, entry))) / max(len(table.findings), len(entry.findings))
        for entry in islice(older, _CANDIDATES)
    }
    best = max(shares, key=shares.__getitem__)
    return best if shares[best] > 0.5 else None


def _samples(entry: BaselineEntry) -> set[str]:
    return {*entry.headers.split(), *entry.labels.split()} or {""}


def _most_alike(table: Fingerprints, by_sample: dict[str, dict[BaselineEntry, None]]) -> BaselineEntry | None:
    """The recorded table that this one has been edited from. Its rarest texts lead to the likeliest candidates."""
    shared = sorted((key for key in ("", *table.texts) if key in by_sample), key=lambda key: (len(by_sample[key]), key))
    candidates = dict.fromkeys(islice((entry for key in shared for entry in by_sample[key]), _CANDIDATES))
    alike = {entry: likeness for entry in candidates if (likeness := table.likeness(entry.headers, entry.labels))}

    def rank(entry: BaselineEntry) -> tuple[float, int, bool, int]:
        is_same = (entry.headers, entry.labels) == (table.headers, table.labels)
        # Of two that match equally it takes the one with fewer findings, leaving the other for a table that needs it.
        return alike[entry], -len(_new(table, entry)), is_same, -len(entry.findings)

    return max(alike, key=rank, default=None)


def _take(counts: Counter[Any], item: object) -> bool:
    if item not in counts:
        return False
    counts[item] -= 1
    if not counts[item]:
        del counts[item]
    return True


def _new(table: Fingerprints, entry: BaselineEntry) -> list[Finding]:
    known = Counter(entry.findings)
    new = [found for found, key in zip(table.findings, table.keys, strict=True) if not _take(known, (found.rule, key))]
    if entry.reading == READING:
        return new
    # Where a cell may have been read otherwise, a recorded finding of the rule that nothing else matched will do.
    rules = Counter(rule for rule, _ in known.elements())
    return [
        found for found in new if not (found.rule in rules and table.is_interpreted(found) and _take(rules, found.rule))
    ]
