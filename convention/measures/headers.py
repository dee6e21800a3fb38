"""What the headers over each column of numbers state, in the light of its cells and of the other columns."""

from collections.abc import Sequence
from functools import cached_property

from .figures import NumberColumn
from .quantities import Kind
from .statements import Statement, statements_in, statements_in_prose
from .symbols import Measure


class Headers:
    def __init__(self, columns: Sequence[NumberColumn], language: str | None) -> None:
        self._columns, self._language = columns, language

    def statements(self, column: NumberColumn) -> list[tuple[Statement, ...]]:
        """Those of each header, the lowest first."""
        levels = []
        for depth, header in enumerate(reversed(column.path)):
            found = statements_in(header, self._language)
            if not found and not depth and column.header_notes:
                found = tuple(
                    each for note in column.header_notes for each in statements_in_prose(note, self._language)
                )
            levels.append(found and tuple(filter(None, (self._as_meant(each, column, depth) for each in found))))
        return levels

    def _as_meant(self, statement: Statement, column: NumberColumn, depth: int) -> Statement | None:
        unit, scale = statement.measure
        if statement.is_doubtful and (scale or statement.is_unclear):
            return statement._replace(is_unclear=True)
        if statement.is_doubtful and statement.is_whole:
            # `GB` alone is a unit only under a name such as `Storage`, or in a row of units.
            is_below_name = depth + 1 < len(column.path)
            if not is_below_name or not (Kind.PHYSICAL in column.kinds[depth + 1] or self._has_row_of_units):
                return None
        if any(statement.is_for_second_number(form.second_follows) for form in column.forms):
            column.secondary_unit = unit
            return Statement(statement.text, Measure(statement.unit_before)) if statement.unit_before else None
        return statement

    @cached_property
    def _has_row_of_units(self) -> bool:
        lowest = (statements_in(column.path[-1], self._language) for column in self._columns if column.path)
        return any(
            each.is_whole and not each.is_doubtful and each.measure.unit != "%" for found in lowest for each in found
        )
