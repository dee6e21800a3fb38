"""Fix a folder of real pages, unsafe fixes too, and report how many data tables then comply.

    python benchmarks/fix_pages.py [FOLDER] [-v]

No file is written. It exits 1 if a fix changed an extracted value or a byte outside tables, or if a second run changes
anything. These are checked here from the outside, not with the fixer's own comparison.
"""

import argparse
import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import kootable
from harness import SHARED
from kootable.page.document import Page
from kootable.page.extents import end_of, start_of
from kootable.page.source import Source
from kootable.page.splice import spliced
from kootable.validator.engine import check, parse
from kootable.validator.rules import RULES

ENABLED = [name for name, rule in RULES.items() if "koo" in rule.profiles]
CONVENTION = {name for name in ENABLED if "html" not in RULES[name].profiles} | {"missing-scope", "missing-header"}
_NEEDS_WORDS = re.compile("has no column headers|has no header text")


def fixed(content: bytes, name: str, rules: list[str]) -> bytes:
    return kootable.fix(Source(name, content=content), select=rules, unsafe=True)


def meant(record: kootable.Record) -> dict[str, kootable.Annotation]:
    """The annotations that hold more than the cell's printed text."""
    return {name: found for name, found in record.annotations.items() if found != kootable.Annotation(found.text)}


def values(content: bytes) -> list[object]:
    """What each data table holds. A table made of a mixed cell, and its column, are left to the fixer's tests."""
    return [
        (
            [(column.name, column.unit, column.scale) for column in table.columns],
            [(record.values, meant(record), record.group) for record in (*table.records, *table.summary)],
            sorted(note.text for note in table.notes),
        )
        for table in kootable.extract(content)
    ]


def outside_tables(content: bytes) -> bytes | str:
    page = Page(content, locations=True)
    stretches, offset = [], 0
    for start, end in sorted((start_of(table), end_of(table, len(page.text))) for table in page.tables):
        if start >= offset:
            stretches.append((offset, start))
        offset = max(offset, end)
    return spliced(page, [*stretches, (offset, len(page.text))])


def broken_promises(before: bytes, after: bytes, name: str) -> Iterator[str]:
    if outside_tables(before) != outside_tables(after):
        yield "bytes outside tables changed"
    if fixed(after, name, ENABLED) != after:
        yield "a second run changes the page again"
    # Nesting a mixed cell changes the form of its value on purpose.
    rules = [rule for rule in ENABLED if rule != "mixed-cell"]
    is_nested = len(Page(after).tables) != len(Page(before).tables)
    flat = fixed(before, name, rules) if is_nested else after
    if values(before) != values(flat):
        yield "extracted values changed"


def outcomes(content: bytes, name: str) -> Iterator[tuple[str, str]]:
    """For each data table, its place and what is still wrong with it."""
    readings = parse(Source(name, content=content))
    left: dict[int | None, set[str]] = {}
    for finding in check(readings, "koo", CONVENTION):
        if finding.severity == "error" and not _NEEDS_WORDS.search(finding.message):
            left.setdefault(finding.table, set()).add(finding.rule)
    for reading in readings:
        if reading.is_data:
            yield readings.page.place(reading.element), " ".join(sorted(left.get(reading.index, ())))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=SHARED / "data/pages")
    parser.add_argument("-v", action="store_true", help="name each table that still has an error")
    arguments = parser.parse_args()
    files = sorted(arguments.folder.glob("*.htm*"))
    if not files:
        sys.exit(f"{arguments.folder}: no pages")
    tally: Counter[str] = Counter()
    broken = 0
    for file in files:
        before = file.read_bytes()
        after = fixed(before, file.name, ENABLED)
        for promise in broken_promises(before, after, file.name) if after != before else ():
            broken += 1
            print(f"{file.name}: {promise}")
        for place, left in outcomes(after, file.name):
            tally[left] += 1
            if left and arguments.v:
                print(f"{place}: {left}")
    total, complying = tally.total(), tally.pop("", 0)
    print(f"{len(files)} pages, {total} data tables, {broken} broken promises")
    print(f"{complying} ({complying / total:.1%}) lack at most a caption or header text")
    for left, number in tally.most_common():
        print(f"{number} have {left}")
    return 1 if broken else 0


if __name__ == "__main__":
    sys.exit(main())
