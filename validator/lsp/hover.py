"""What `kootable extract` makes of the column under the cursor."""

from collections.abc import Iterator

from ...convention.model.table import Column, Table
from ...extractor.tables.reading import Reading, Readings
from ...page.dom import Element
from ..ranges import Position, content_end


def describe(readings: Readings, place: Position) -> tuple[str, Position, Position] | None:
    """Plain text about the cell or `col` at this place, and where that starts and ends."""
    page = readings.page
    for reading in reversed(list(readings)):  # a nested table before the one around it
        if page.position(reading.element) > place:
            continue
        grid = reading.grid
        elements = [*(col for _, col in grid.cols if col is not None), *grid.cells]
        before = [element for element in elements if page.position(element) <= place]
        element = max(before, key=page.position, default=None)
        if element is not None and place < (end := content_end(page, element)):
            text = "\n\n".join(_descriptions(reading, element)) if reading.is_data else ""
            return (text, page.position(element), end) if text else None
    return None


def _descriptions(reading: Reading, element: Element) -> Iterator[str]:
    typed, cell = reading.typed, reading.grid.number_of.get(element)
    xs = {x for x, (_, col) in enumerate(reading.grid.cols) if col is element}
    for source, column in zip(typed.sources, typed.columns, strict=True):
        if cell in source.cells:
            yield "\n".join([*_column(column), _value(column, source.cells.index(cell), typed.height)]).rstrip()
        elif cell in source.header or not xs.isdisjoint(source.xs):
            yield "\n".join(_column(column))


def _column(column: Column) -> list[str]:
    measure = _measure(column.unit, column.scale)
    how = "declared" if column.declared else "inferred"
    return [
        f"{column.name}: {column.type}{measure and f' in {measure}'} ({how})",
        *column.evidence * (how != "declared"),
    ]


def _measure(unit: str | None, scale: int | None) -> str:
    return " ".join(filter(None, (unit, f"×{scale:,}" if scale else None)))


def _value(column: Column, row: int, height: int) -> str:
    cells, row = (column.body, row) if row < height else (column.summary, row - height)
    value = cells.values[row]
    if value is None:
        return "This cell has no value."
    if isinstance(value, str | Table):
        return ""
    return f"This cell reads as {value} {_measure(*column.measure_of(cells, row))}"
