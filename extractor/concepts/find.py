"""A page's values for a model, as a table of one record."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TypeGuard

from ...convention.datatypes.columns import read_columns
from ...convention.datatypes.notation import LOCALE_ADVICE
from ...convention.datatypes.raw import Context, RawColumn
from ...convention.model.diagnostics import Problem, quoted
from ...convention.model.table import NUMBERS, Annotation, Cells, Column, Table
from ...page.document import Page
from ...page.rich import printed
from ..options import Options
from .choice import Candidate, Choice
from .evidence import WEIGHTS
from .extraction import converted
from .model import Concept, Model
from .search import Search
from .vocabulary import Vocabulary

# The candidate that each concept's column is read from, if any.
_Chosen = Mapping[Concept, Candidate | None]


class Finder:
    """A model, made ready for many pages."""

    def __init__(self, model: Model, *, locale: str | None = None, hidden: bool = False) -> None:
        self.model, self._options = model, Options(locale=locale, hidden=hidden)
        self._vocabulary = Vocabulary(model)

    def search(self, page: Page) -> Search:
        return Search(page, self._vocabulary, self._options)

    def read(self, page: Page) -> tuple[Table, bool]:
        """The page's table, and whether it has a value.

        Every page has a heading, so that counts only if the model wants nothing else.
        """
        search = self.search(page)
        choices = {concept: search.choice(concept) for concept in self.model.wanted}
        chosen = {concept: choice.chosen for concept, choice in choices.items()}
        if search.decimal_marks.are_unsettled([each.extracted.text for each in chosen.values() if _is_open(each)]):
            _refuse_open_decimal_marks(chosen)
        # Read beside the page's other values, a number or a date can still turn out otherwise, or unclear.
        columns, diagnostics = read_columns(_raw_columns(chosen), search.context())
        problems = [
            diagnostic.problem(*candidate.position())
            for diagnostic in diagnostics
            if (candidate := chosen[self.model.wanted[diagnostic.column]]) and not candidate.extracted.is_final
        ]
        for column, (concept, choice) in zip(columns, choices.items(), strict=True):
            if choice.chosen:
                _settle(column, concept, choice.chosen)
            problems += _explain(column, concept, choice)
        if not all(chosen.values()):
            faults = search.structured_data.faults
            problems += (Problem(*page.position(element), f"{cause}, so it is not read") for element, cause in faults)
        has_value = any(
            each and not (concept is self.model.title and each.is_unlabelled and len(chosen) > 1)
            for concept, each in chosen.items()
        )
        line = min((each.body.annotations[0].line or 1 for each in columns if each.body.annotations), default=1)
        return Table(columns, source=page.source, line=line, orientation="rows", problems=problems), has_value


def _is_open(candidate: Candidate | None) -> TypeGuard[Candidate]:
    """Whether it is a number that is still to be read beside the page's other values."""
    extracted = candidate.extracted if candidate else None
    return extracted is not None and not extracted.is_final and extracted.declaration.type in NUMBERS


def _raw_columns(chosen: _Chosen) -> list[RawColumn]:
    return [
        RawColumn(concept.path, [candidate.extracted.text], declaration=candidate.extracted.declaration)
        if candidate and not candidate.extracted.fault and not candidate.extracted.is_from_markup
        else RawColumn(concept.path, [""], declaration=concept.declaration)
        for concept, candidate in chosen.items()
    ]


def _refuse_open_decimal_marks(chosen: _Chosen) -> None:
    by_point, by_comma = (read_columns(_raw_columns(chosen), Context(None, tag))[0] for tag in ("en", "de"))
    for candidate, one, other in zip(chosen.values(), by_point, by_comma, strict=True):
        if _is_open(candidate) and [*one] != [*other]:
            cause = "may or may not be in thousands, and the page names no language"
            candidate.extracted.fault = f"{cause}; {LOCALE_ADVICE.worded()}"


def _settle(column: Column, concept: Concept, chosen: Candidate) -> None:
    """Give the column a value that needs no second reading, or bring its bare number to the concept's unit."""
    extracted, declared = chosen.extracted, concept.declaration
    if extracted.fault or not (extracted.is_final or extracted.measure):
        return
    if extracted.measure and not extracted.is_final:
        read = replace(extracted, value=column.body.values[0], annotation=column.body.annotations.get(0))
        chosen.extracted = extracted = converted(read, extracted.measure, declared)
    column.type, column.unit = declared.type, declared.unit or None
    column.body = Cells([extracted.value], {0: replace(extracted.annotation or Annotation(""))})


def _explain(column: Column, concept: Concept, choice: Choice) -> list[Problem]:
    """Give the column its value's text, line and evidence, and return what the user should know."""
    problems = []
    if choice.disputed:
        message = f"{concept}: {quoted(choice.disputed.text)} {choice.dispute}"
        problems.append(Problem(*choice.disputed.position(), message))
    if not (chosen := choice.chosen):
        column.evidence.append("the page gives no single value" if choice.disputed else "no label with a value found")
        return problems
    line, character = chosen.position()
    extracted = chosen.extracted
    annotation = column.body.annotations.setdefault(0, Annotation(""))
    annotation.text, annotation.line = printed(chosen.text), line
    annotation.misfit |= bool(extracted.fault)
    column.evidence += [f"found by {chosen.source}", *(name for name in chosen.features if WEIGHTS.get(name, 1) > 0)]
    if remark := extracted.fault or extracted.scale_in_doubt or extracted.warning:
        message = f"{concept}: {quoted(chosen.text)} {remark}"
        problems.append(Problem(line, character, message, "error" if extracted.fault else "warning"))
    return problems
