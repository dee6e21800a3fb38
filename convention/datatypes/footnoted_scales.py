"""Giving the scale that a footnote states to the rows and cells that have its mark."""

from collections.abc import Sequence

from ..measures.footnotes import footnoted_scales
from ..measures.surroundings import Surroundings
from ..measures.symbols import NO_MEASURE, Measure
from ..notes.legend import Legend
from .raw import ParsedColumn, RawColumn


def place_footnoted_scales(
    raws: Sequence[RawColumn],
    parsed: Sequence[ParsedColumn],
    legend: Legend,
    surroundings: Surroundings,
    language: str | None,
) -> list[str]:
    """Returns the notes that are for the whole table, since their mark is on its caption, its corner or nothing."""
    scaling = [note for note in legend.explanations.values() if footnoted_scales([note], language)]
    if not scaling:
        return []
    placed = {note for notes in surroundings.section_notes.values() for note in notes}
    for raw, column in zip(raws, parsed, strict=True):
        holds_figures = bool(column.printed) and not raw.stub
        placed.update(raw.header_notes if holds_figures else ())
        for start, cells in (0, column.body), (len(column.body.values), column.summary):
            for at, annotation in cells.annotations.items():
                if not (stated := footnoted_scales(annotation.notes, language)):
                    continue
                placed.update(annotation.notes)
                if holds_figures and raw.declaration and raw.declaration.scale:
                    continue
                if holds_figures and len(stated) == 1 and not stated[0].is_unclear:
                    own, noted = raw.measures.get(start + at, NO_MEASURE), stated[0].measure
                    raw.measures[start + at] = Measure(own.unit or noted.unit, own.scale or noted.scale)
                else:
                    surroundings.footnoted_rows[start + at] = stated
    return [note for note in scaling if note not in placed]
