"""Check that every data table of some pages survives extract, generate, extract.

    python benchmarks/round_trip.py [FOLDER | FILE]...

Each table goes round twice: as a Table to a fragment, and through our JSON to a page. Any difference is printed, and
the exit status is 1.
"""

import sys
import warnings
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import kootable
from harness import SHARED
from kootable.convention.model.table import Cells
from kootable.convention.writing.escaping import safe_link
from kootable.formats.json import table_json

_NOTHING = kootable.Annotation("")


def _meaning(column: kootable.Column, cells: Cells, row: int) -> kootable.Annotation:
    """A cell's annotation, with its measure. The text counts only where it is all that there is."""
    found = cells.annotations.get(row, _NOTHING)
    unit, scale = column.measure_of(cells, row)
    text = found.text if cells.values[row] is None else ""
    links = tuple(filter(None, map(safe_link, found.links)))
    return replace(found, text=text, unit=unit, scale=scale, links=links)


def _cell_differences(old: kootable.Column, new: kootable.Column, was: Cells, now: Cells) -> Iterator[str]:
    if len(was.values) != len(now.values):
        yield f"{len(was.values)} {'records' if was is old.body else 'summary rows'} became {len(now.values)}"
        return
    for row, (one, other) in enumerate(zip(was.values, now.values, strict=True)):
        if isinstance(one, kootable.Table) and isinstance(other, kootable.Table):
            yield from differences(one, other)
        elif one != other or str(one) != str(other):
            yield f"{old.name}: {one!r} became {other!r}"
        elif (before := _meaning(old, was, row)) != (after := _meaning(new, now, row)):
            yield f"{old.name}: {one!r} had {before} and has {after}"


def differences(before: kootable.Table, after: kootable.Table) -> Iterator[str]:
    if [column.name for column in before.columns] != [column.name for column in after.columns]:
        yield f"the columns of {before} became those of {after}"
        return
    if before.title and before.title != after.title:
        yield f"the title {before.title!r} became {after.title!r}"
    for name in ("groups", "summary_groups"):
        was, now = getattr(before, name), getattr(after, name)
        if (any(was) or any(now)) and was != now:
            yield f"the {name} {was} became {now}"
    for old, new in zip(before.columns, after.columns, strict=True):
        if (was := (old.type, old.unit, old.scale, old.marks)) != (now := (new.type, new.unit, new.scale, new.marks)):
            yield f"{old.name}: {was} became {now}"
        yield from _cell_differences(old, new, old.body, new.body)
        yield from _cell_differences(old, new, old.summary, new.summary)


def round_trips(table: kootable.Table, page: list[kootable.Table]) -> Iterator[str]:
    nested = [other for other in page if other.parent is not None and other.index > table.index]
    listed = ",".join(map(table_json, [table, *nested]))
    for data in (table, f'{{"tables": [{listed}]}}'):
        caption = None if table.title else "Untitled"
        html = kootable.generate(data, table=table.index, caption=caption, page=data is not table)
        yield from differences(table, kootable.extract(html)[0])


def main() -> int:
    named = [*map(Path, sys.argv[1:])] or [SHARED / "data" / "pages"]
    warnings.simplefilter("ignore")  # about marks that the pages leave unexplained, and the like
    total = changed = 0
    for path in (path for each in named for path in (sorted(each.glob("*.html")) if each.is_dir() else [each])):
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
