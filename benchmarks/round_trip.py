"""Check that every data table of a folder of pages survives extract, generate, extract.

    python benchmarks/round_trip.py [FOLDER]

Each table goes round twice, as a Table and through our JSON. Any difference is printed, and the exit status is 1.
"""

import sys
import warnings
from collections.abc import Iterator
from pathlib import Path

import kootable
from harness import SHARED
from kootable.formats.json import table_json


def differences(before: kootable.Table, after: kootable.Table) -> Iterator[str]:
    if [column.name for column in before.columns] != [column.name for column in after.columns]:
        yield f"the columns of {before} became those of {after}"
        return
    if any(before.groups) and before.groups != after.groups:
        yield "the groups differ"
    for old, new in zip(before.columns, after.columns, strict=True):
        if (old.unit, old.scale) != (new.unit, new.scale):
            yield f"{old.name}: unit and scale {old.unit, old.scale} became {new.unit, new.scale}"
        for part, was, now in (("records", old.body, new.body), ("summary rows", old.summary, new.summary)):
            if len(was.values) != len(now.values):
                yield f"{len(was.values)} {part} became {len(now.values)}"
                return
            for one, other in zip(was.values, now.values, strict=True):
                if isinstance(one, kootable.Table) and isinstance(other, kootable.Table):
                    yield from differences(one, other)
                elif one != other or str(one) != str(other):
                    yield f"{old.name}: {one!r} became {other!r}"


def round_trips(table: kootable.Table, page: list[kootable.Table]) -> Iterator[str]:
    nested = [other for other in page if other.parent is not None and other.index > table.index]
    listed = ",".join(map(table_json, [table, *nested]))
    for data in (table, f'{{"tables": [{listed}]}}'):
        html = kootable.generate(data, table=table.index, caption=table.caption or "Untitled")
        yield from differences(table, kootable.extract(html)[0])


def main() -> int:
    folder = Path(sys.argv[1]) if sys.argv[1:] else SHARED / "data" / "pages"
    warnings.simplefilter("ignore")  # about marks that the pages leave unexplained, and the like
    total = changed = 0
    for path in sorted(folder.glob("*.html")):
        tables = kootable.extract(path)
        for table in (table for table in tables if table.columns):
            found = list(dict.fromkeys(round_trips(table, tables)))
            total, changed = total + 1, changed + bool(found)
            for difference in found[:3]:
                print(f"{path.name}, table {table.index}: {difference[:300]}")
    print(f"{total - changed} of {total} tables survive")
    return 1 if changed or not total else 0


if __name__ == "__main__":
    sys.exit(main())
