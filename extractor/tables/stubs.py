"""How many leading columns label a table's rows."""

from ...convention.declarations import Declaration
from ...page.grid import Grid
from .roles import Roles


def count_stub_columns(grid: Grid, roles: Roles, declared: list[Declaration | None]) -> tuple[int, str]:
    return 1, "first"
