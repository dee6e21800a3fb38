"""What each row's label, section and unit cell say about its numbers."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import chain, groupby, takewhile
from typing import NamedTuple

from ...support.phrases import phrases
from ..model.table import Value
from .figures import NumberColumn
from .footnotes import footnoted_scales
from .labels import Stated, label_statements
from .model import Statement, stems
from .quantities import Kind, kinds_in
from .sums import runs_adding_up
from .surroundings import Surroundings
from .unit_columns import is_unit_header, unit_column, without_dittos

# A column of words: its header, and a text for each row.
WordColumn = tuple[str, Sequence[str]]

_MOST_PARTS = 30
_LEADING_KINDS = frozenset({Kind.PER_SHARE, Kind.SHARES})
_MERE_CONTEXT = frozenset({Kind.MONEY, Kind.PHYSICAL, Kind.TALLY, Kind.DILUTION})


class RowLabel(NamedTuple):
    """What a row's label and sections say."""

    kinds: tuple[Kind, ...] = ()
    statements: tuple[Statement, ...] = ()
    section_kinds: tuple[Kind, ...] = ()
    section_statements: tuple[Statement, ...] = ()
    is_excepted: bool = False
    # The key of the unit row above, if there is one.
    unit_row: int | None = None
    # Which row this is of a record that takes several.
    line: int | None = None


class _UnitColumn(NamedTuple):
    texts: Sequence[str]
    stated: Stated
    reach: range  # the positions of the columns that it speaks for


class Rows:
    """`words` are the table's columns of words, by position. Those on the left of all its numbers label the rows."""

    def __init__(
        self,
        words: Mapping[int, WordColumn],
        columns: Sequence[NumberColumn],
        surroundings: Surroundings,
        language: str | None,
    ) -> None:
        self._columns = [column for column in columns if not column.is_stub] or columns
        self._surroundings = surroundings
        self._units: list[_UnitColumn] = []
        self._of_parts: dict[int, tuple[Statement, ...]] = {}
        first, end = self._columns[0].position, self._columns[-1].position + 1
        names = []
        for position, (header, texts) in words.items():
            if (position or len(words) > 1) and (
                stated := unit_column(header, units := without_dittos(texts), language)
            ):
                # A unit that follows some numbers is theirs alone. Under a header, or as `%`, it is one column's.
                is_own = header or {each.measure.unit for found in stated.values() for each in found} == {"%"}
                start = position - 1 if is_own else max((before for before in words if before < position), default=0)
                is_for_all = position < first or is_unit_header(header)
                self._units.append(_UnitColumn(units, stated, range(end) if is_for_all else range(start, position)))
            elif position < first:
                names.append(texts)
        self.texts: Sequence[str] = names[0] if len(names) == 1 else [*map(_joined, zip(*names, strict=True))]
        self._stated = label_statements(self.texts, language)
        self._stated |= label_statements(
            [label for section in set(surroundings.sections) for label in section], language
        )
        self._footnoted = {self.texts[row]: each for row, each in surroundings.footnoted_rows.items() if self.texts}
        for label, notes in surroundings.section_notes.items():
            self._footnoted |= {label: scales} if (scales := footnoted_scales(notes, language)) else {}

    def pass_on_to_parts(self, values: Sequence[Value]) -> None:
        """A row's measure is also that of the rows under it that add up to its value, or that begin `of which`."""
        order = self.order if self._stated and self.texts else ()
        for at, row in enumerate(order):
            if stated := self._stated.get(self.texts[row]):
                below = [*takewhile(lambda each: not self.has_statement(each), order[at + 1 : at + _MOST_PARTS])]
                counts = (count for count in runs_adding_up(values[row], map(values.__getitem__, below)) if count > 1)
                named = takewhile(lambda each: phrases("totals.parts").at_start(self.texts[each]), below)
                self._of_parts |= dict.fromkeys((*below[: next(counts, 0)], *named), stated)

    @property
    def state_anything(self) -> bool:
        around = self._surroundings
        return bool(self._units or self._stated or self._footnoted or around.unit_rows or around.footnoted_rows)

    def has_statement(self, row: int) -> bool:
        return bool(self.texts) and self.texts[row] in self._stated

    @cached_property
    def height(self) -> int:
        return len(self._columns[0].cells)

    @cached_property
    def order(self) -> Sequence[int]:
        return self._surroundings.order or range(self.height)

    @cached_property
    def sections(self) -> list[tuple[str, ...]]:
        """The labels over each row. A row that has a label and nothing else heads those below it, as a section does."""
        given = self._surroundings.sections or [()] * self.height
        is_filled = [*map(any, zip(*(chain(*column.texts) for column in self._columns), strict=True))]
        found = list(given)
        heading: tuple[str, ...] = ()
        above = None
        for row in self.order if self.texts and not all(is_filled) else ():
            heading, above = heading if given[row] == above else (), given[row]
            if not is_filled[row] and self.texts[row]:
                heading = (self.texts[row],)
            found[row] = given[row] + heading
        return found

    def labels(self, excepted_words: frozenset[str]) -> list[RowLabel]:
        texts, unit_rows = self.texts or [""] * self.height, self._unit_rows()
        sections = {section: self._section(section) for section in set(self.sections)}
        found = [RowLabel()] * self.height
        leading: tuple[Kind, ...] = ()
        section_above = None
        for row in self.order:
            text, section = texts[row], self.sections[row]
            kinds = kinds_in(text)
            # `Basic` and `Diluted` go on from the row above, though it has figures and so is no section.
            if leading and section == section_above and Kind.DILUTION in kinds and _LEADING_KINDS.isdisjoint(kinds):
                kinds = leading + kinds
            if Kind.MAYBE_SHARES in kinds and _is_of_dilution(sections[section][0]):
                kinds += (Kind.DILUTION,)
            leading, section_above = kinds and tuple(kind for kind in kinds if kind in _LEADING_KINDS)[:1], section
            is_excepted = bool(excepted_words) and not excepted_words.isdisjoint(stems(text))
            # These only tell how to take the other kinds, and rows that are alike are resolved once.
            kinds = () if _MERE_CONTEXT.issuperset(kinds) else kinds
            stated = self._surroundings.footnoted_rows.get(row, ()) + self._stated.get(
                text, self._of_parts.get(row, ())
            )
            found[row] = RowLabel(kinds, stated, *sections[section], is_excepted, unit_rows[row])
        return found

    def with_unit_cells(self, labels: list[RowLabel], position: int) -> list[RowLabel]:
        """The labels as they are for one column, to which a column of units may speak."""
        for texts, stated, reach in self._units:
            if position in reach:
                pairs = zip(labels, map(stated.get, texts), strict=True)
                labels = [_with_unit_cell(label, found) if found else label for label, found in pairs]
        return labels

    def with_lines(self, labels: list[RowLabel], count: int) -> list[RowLabel] | None:
        """The labels with each row's place in its record; None unless records repeat their label over `count` rows."""
        runs = [list(run) for _, run in groupby(self.order, self.texts.__getitem__)] if self.texts else []
        lines = {row: line for run in runs if len(run) == count for line, row in enumerate(run)}
        if 2 * len(lines) <= len(labels):
            return None
        return [label._replace(line=lines.get(row, -1)) for row, label in enumerate(labels)]

    def _section(self, labels: tuple[str, ...]) -> tuple[tuple[Kind, ...], tuple[Statement, ...]]:
        """The innermost label that speaks decides."""
        kinds = tuple(dict.fromkeys(kind for label in reversed(labels) for kind in kinds_in(label)))
        stated = (self._footnoted.get(label, ()) + self._stated.get(label, ()) for label in reversed(labels))
        return kinds, next(filter(None, stated), ())

    def _unit_rows(self) -> list[int | None]:
        """For each row, the key of the last unit row above it."""
        found: list[int | None] = [None] * self.height
        starts = [at for at, row in enumerate(self.order) if row in self._surroundings.unit_rows]
        for at, row in enumerate(self.order) if starts else ():
            if before := bisect_right(starts, at):
                found[row] = self.order[starts[before - 1]]
        return found


def _with_unit_cell(label: RowLabel, found: tuple[Statement, ...]) -> RowLabel:
    """Statistics often have a column for the unit and another for the scale."""
    are_clear = len(found) == len(label.statements) == 1 and not (found[0].is_unclear or label.statements[0].is_unclear)
    if are_clear and (both := found[0].measure.completed_by(label.statements[0].measure)):
        found = (found[0]._replace(measure=both),)
    return label._replace(statements=found)


def _is_of_dilution(section: tuple[Kind, ...]) -> bool:
    """Under `Effect of dilutive securities`, options and awards are counted in shares."""
    return Kind.DILUTION in section and Kind.PER_SHARE not in section


def _joined(texts: tuple[str, ...]) -> str:
    return " ".join(dict.fromkeys(filter(None, texts)))
