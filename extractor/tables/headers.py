"""How many rows head a table, and how many columns label its rows."""

from ...page.grid import Grid
from .looks import filled


def count_header_rows(grid: Grid, rows: list[int]) -> tuple[int, str]:
    count = 0
    for y in rows:
        if not all(grid.is_header(cell) for cell in filled(grid, y)) or (count and len(filled(grid, y)) == 1):
            break
        count += 1
    return (count, "th") if count or any(grid.is_header(grid.rows[y][0]) for y in rows[:1]) else (1, "first row")
