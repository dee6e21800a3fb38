"""Converting one cell to another unit or scale."""

from copy import copy
from decimal import Decimal

from ..model.table import MEASURED_PARTS, Cells
from .units import Conversion


def convert_cell(cells: Cells, row: int, to: Conversion) -> None:
    """Convert a value, and the numbers in its annotation that share its measure."""
    if isinstance(value := cells.values[row], int | Decimal):
        cells.values[row] = to(value)
    if (annotation := cells.annotations.get(row)) is not None:
        cells.annotations[row] = annotation = copy(annotation)
        for name in MEASURED_PARTS:
            if (part := getattr(annotation, name)) is not None:
                setattr(annotation, name, to.difference(part) if name == "uncertainty" else to(part))
