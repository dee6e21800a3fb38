"""What the headers over each column of numbers state, in the light of its cells and of the other columns."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

from .figures import NumberColumn
from .footnotes import footnoted, footnoted_scales
from .model import Statement
from .quantities import Kind
from .siblings import Siblings
from .statements import statements_in
from .symbols import Measure


class Headers:
    def __init__(self, columns: Sequence[NumberColumn], language: str | None) -> None:
        self._columns, self._language = columns, language

    def statements(self, column: NumberColumn) -> list[tuple[Statement, ...]]:
        """Those of each header, the lowest first."""
        levels = []
        for depth, header in enumerate(reversed(column.path)):
            found = statements_in(header, self._language)
            if found and self._under[tuple(column.path[: -1 - depth])].only_tell_apart(header):
                found = ()
            levels.append(found)
        if column.header_notes and levels:
            if not levels[0]:
                levels[0] = footnoted(column.header_notes, self._language)
            elif not any(each.is_about_scale for found in levels for each in found):
                levels.append(footnoted_scales(column.header_notes, self._language))
        return [
            found and tuple(filter(None, (self._as_meant(each, column, depth) for each in found)))
            for depth, found in enumerate(levels)
        ]

    @cached_property
    def _under(self) -> dict[tuple[str, ...], Siblings]:
        """The headers directly under each path."""
        headers = defaultdict(list)
        for column in self._columns:
            for at, header in enumerate(column.path):
                headers[tuple(column.path[:at])].append(header)
        return {path: Siblings(texts) for path, texts in headers.items()}

    def _as_meant(self, statement: Statement, column: NumberColumn, depth: int) -> Statement | None:
        unit = statement.measure.unit
        if statement.may_be_amount and statement.is_whole and not statement.is_unclear and self._has_row_of_units:
            return statement
        if statement.is_doubtful and statement.is_about_scale:
            is_settled = column.declared.unit and not statement.measure.scale  # `Onset (K)`, declared in kelvins
            return None if is_settled else statement._replace(is_unclear=True)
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
