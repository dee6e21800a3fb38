"""The texts around a table's numbers that may state their measure."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from ...support.phrases import mentions
from .long_measures import may_be_headline
from .model import Statement
from .prose import statements_in_prose
from .statements import statements_in

_LONGEST_TITLE = 120


@dataclass(slots=True)
class Surroundings:
    """Rows are numbered as in a column: the records, and then the summary rows. `order` lists them as printed."""

    # The caption and title rows.
    headings: Sequence[str] = ()
    # What the lines above the table state, the nearest line first.
    above: Callable[[], Iterable[Sequence[Statement]]] = tuple
    # What the page states for all its tables.
    page_wide: Callable[[], Sequence[Statement]] = tuple
    sections: Sequence[tuple[str, ...]] = ()
    order: Sequence[int] = ()
    # The footnotes of the sections' labels, by label, and the scales that those of the rows' labels state, by row.
    section_notes: dict[str, Sequence[str]] = field(default_factory=dict)
    footnoted_rows: dict[int, tuple[Statement, ...]] = field(default_factory=dict)
    # A text for each column, by the row that follows the unit row.
    unit_rows: dict[int, Sequence[str]] = field(default_factory=dict)

    def statements(
        self, corner: Sequence[str], notes: Sequence[str], language: str | None
    ) -> list[Sequence[Statement]]:
        """What is stated for the whole table, the nearest text first."""
        found = [
            *(_in_corner(text, language) for text in reversed(corner)),
            *(_in_heading(text, language) for text in self.headings),
            *self.above(),
            *(_in_note(text, language) for text in notes),
        ]
        return [statements for each in found if (statements := tuple(each))]


def _in_corner(text: str, language: str | None) -> Iterator[Statement]:
    """`Dose (mg)` over the labels is their own unit. A scale there, or a unit that stands alone, is the table's."""
    for each in statements_in(text, language):
        is_alone = text[0] in "(（[" or mentions(text[:12], "scales.unit_labels")
        if each.is_doubtful and each.measure.scale:
            yield each._replace(is_unclear=not each.is_whole or len(text) < 3)  # MN is a state too
        elif not each.is_doubtful and (is_alone or each.is_about_scale):
            yield each


def _in_heading(text: str, language: str | None) -> Iterator[Statement]:
    for each in (statements_in if len(text) < _LONGEST_TITLE else statements_in_prose)(text, language):
        if each.measure.scale and (each.is_doubtful or may_be_headline(text, language)):
            yield each._replace(is_unclear=True)
        elif not (each.is_doubtful and each.is_whole) and not each.is_secondary:
            yield each


def _in_note(text: str, language: str | None) -> Iterator[Statement]:
    found = statements_in_prose(text, language)
    return (each for each in found if each.is_about_scale or text[0] in "(（")
