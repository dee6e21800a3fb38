"""Totals that their rows do not add up to."""

from collections.abc import Iterator
from decimal import Decimal

from ...convention.model.table import NUMBERS
from ...convention.notes.marks import strip_marks
from ...extractor.tables.reading import Reading
from ...page.grid import EMPTY
from ...page.rich import printed
from ...structure.totals import Label, total_labels
from ...support.patterns import pattern
from ...support.phrases import mentions
from ..context import TableContext
from ..rule import CONVENTION, Rule, Violation
from ..sums import Figures, Mismatch, Total, totals_of

_EXAMPLE = (
    "<table>\n  <tr><th>Crop</th><th>Sacks</th></tr>\n  <tr><th>Oats</th><td>40</td></tr>\n"
    "  <tr><th>Rye</th><td>85</td></tr>\n  <tfoot><tr><th>Total</th><td>{}</td></tr></tfoot>\n</table>"
)
# `Total, all 14 plots` and `Total (net)` speak of more, or less, than the rows.
_QUALIFIED = pattern(r"[\d,(（]")
# How many items there are in all, as in `Five of the 20 wards`.
_COUNT = pattern(r"(?<=\w )\d{1,3}(?= [^\W\d])")
# A row that is part of the one above, or stands for rows left out.
_INDENTED = pattern(r"[-–—•·(（…⋮]|\.\.\.")


@Rule(
    "wrong-total", "warning", CONVENTION, tables="data", needs=("rows", "shape", "order"), source="Arithmetic",
    bad=_EXAMPLE.format(152), good=_EXAMPLE.format(125),
)  # fmt: skip
def wrong_total(table: TableContext) -> Iterator[Violation]:
    """A printed total is not the sum of its rows.

    A row was changed and the total was not, or a digit was mistyped. Each figure may have been rounded as it is
    printed. Means, rates, totals with a footnote, and lists that seem to show only some of the items are spared.
    """
    reading = table.reading
    if table.unknown.cells or table.unknown.has_branches or reading.roles.hidden or reading.grid.width < 2:
        return
    rows = sorted([*reading.roles.body, *reading.roles.summary])
    kinds = _kinds(reading, rows) if len(rows) > 2 else {}
    totals = {y for y, kind in kinds.items() if kind in ("total", "subtotal", "named")}
    rows = [y for y in rows if y in totals or not (y in kinds or y in reading.roles.summary)] if totals else []
    if len(rows) < len(totals) + 2:
        return
    columns = _figures(reading)
    for total in totals_of(rows, totals, columns):
        mismatches = [each for column in total.wrong if (each := Mismatch(column, total)).can_be_added]
        mismatches = [each for each in mismatches if not (each.is_other_statistic or each.subtracts)]
        for mismatch in _wrong(reading, total, mismatches, kinds[total.y] == "named") if mismatches else ():
            cell = mismatch.column.cells[total.y]
            rows_added = f"the {len(mismatch.parts):,} figures {'above' if total.parts[0] < total.y else 'below'} it"
            message = f"this total is {mismatch.printed:f}, but {rows_added} add up to {mismatch.sum:f}"
            yield reading.grid.cells[cell], f"{message}; correct it, or explain the difference in a footnote", None


def _wrong(reading: Reading, total: Total, mismatches: list[Mismatch], is_named: bool) -> list[Mismatch]:
    """Those that nothing on the page explains."""
    label = _label(reading, total.y)
    if strip_marks(label, reading.typed.legend.explanations)[1]:
        return []
    mismatches = [each for each in mismatches if not mentions(each.column.name, "totals.overlap")]
    if len(total.right) >= len(mismatches) > 0:
        # Its other figures prove what the row adds up. This column may still count an item once for several rows.
        return [each for each in mismatches if each.excess > 0 or each.is_within(0.25) or each.is_slip]
    if is_named and _QUALIFIED.search(label):
        return []
    # A figure may be mistyped, or a row added later; but where every column is off, the list is not what it seems.
    if len(mismatches) > 1 and not set.intersection(*(each.left_out for each in mismatches)):
        return []
    part_labels = [printed(_label(reading, y)) for y in total.parts]
    if mentions("\n".join([label, *part_labels]), "totals.parts", "totals.deductions") or any(
        map(_INDENTED.match, part_labels)
    ):
        return []
    grid, roles, table = reading.grid, reading.roles, reading.table
    headings = [printed(grid.texts[cell]) for y in (*roles.header, *roles.sections) for cell in grid.filled[y]]
    around = "\n".join([table.title or "", *headings, label, *(note.text for note in table.notes)])
    if mentions(around, "totals.overlap"):
        return []
    counts = map(int, _COUNT.findall(table.title or ""))
    is_partial = mentions(around, "totals.partial") or any(count > len(total.parts) for count in counts)
    return [
        each
        for each in mismatches
        if (each.excess < 0 or not is_partial or (each.is_slip and each.is_within(0.25)))
        and not each.has_inner_totals
        and (each.is_slip or (each.is_within(0.15 if is_named else 0.5) and not each.may_be_ranking))
    ]


def _kinds(reading: Reading, rows: list[int]) -> dict[int, Label]:
    """The rows that are labelled as totals or averages: at their start or, plainly, after the name of their group."""
    labels = total_labels([_label(reading, y) for y in rows])
    for x in range(1, min(reading.grid.width - 1, 3)) if labels or reading.stubs[0] > 1 else ():
        later = total_labels([reading.cells.text_at(y, x) for y in rows])
        labels = {at: label for at, label in later.items() if label != "named"} | labels
    return {rows[at]: label for at, label in labels.items()}


def _label(reading: Reading, y: int) -> str:
    grid = reading.grid
    start, end = grid.row_starts[y : y + 2]
    return grid.texts[start] or next(filter(None, grid.texts[start:end]), "")


def _figures(reading: Reading) -> list[Figures]:
    """Each printed column of numbers. In a key-value table that is a record, whose values need a unit to be alike."""
    typed, grid = reading.typed, reading.grid
    rows = [*typed.records, *typed.summary]
    found: dict[int, Figures] = {}
    for position, (source, column) in enumerate(zip(typed.sources, typed.columns, strict=True)):
        if column.stub or not (reading.is_transposed or column.type in NUMBERS):
            continue
        for row, cell in enumerate(source.cells):
            if cell == EMPTY:
                continue
            key, y = (row, grid.row_of(cell)) if reading.is_transposed else (position, rows[row])
            if key not in found:
                found[key] = Figures("" if reading.is_transposed else column.name)
            figures = found[key]
            cells, at = (column.body, row) if row < typed.height else (column.summary, row - typed.height)
            value, note, measure = cells.values[at], cells.annotations.get(at), column.measure_of(cells, at)
            if grid.row_of(cell) != y:
                continue  # a cell that spans several rows counts once
            if not isinstance(value, int | Decimal) or (reading.is_transposed and not measure[0]):
                if any(map(str.isalnum, source.texts[row])):
                    figures.unknown.add(y)
            elif note and (note.qualifier or note.spanned):
                figures.unknown.add(y)
            else:
                figures.values[y], figures.measures[y], figures.cells[y] = Decimal(value), measure, cell
                if note and note.marks:
                    figures.explained.add(y)
    return list(found.values())
