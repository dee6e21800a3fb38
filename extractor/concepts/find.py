"""A page's values for a model, as a table of one record."""

from ...convention.datatypes.columns import read_columns
from ...convention.datatypes.notation import LOCALE_ADVICE
from ...convention.datatypes.raw import Context, RawColumn
from ...convention.model.diagnostics import Problem, quoted
from ...convention.model.table import NUMBERS, Annotation, Column, Table
from ...page.document import Page
from ...page.text import printed
from ...support.locales import decimal_mark, require_locale
from ...support.patterns import pattern
from .choice import Candidate, Choice
from .flow import Flow
from .labels import Labels
from .model import Concept, Model
from .search import Search
from .vocabulary import Vocabulary

_MAYBE_THOUSANDS = pattern(r"\d[.,]\d{3}(?!\d)")
# A decimal comma, or a unit in Cyrillic.
_COMMA_SIGN = pattern(r"\d,\d\d?(?![\d,])|\d ?[А-я]")


class Finder:
    """A model, made ready for many pages."""

    def __init__(self, model: Model, *, locale: str | None = None, hidden: bool = False) -> None:
        if locale is not None:
            require_locale(locale)
        self.model, self._locale, self._hidden = model, locale, hidden
        self._vocabulary = Vocabulary(model)

    def context(self, page: Page) -> Context:
        body = page.root.select_one("body")
        language = page.language(body) if body else None
        return Context(None, language, locale=self._locale, guess_language=lambda: page.guessed_language)

    def search(self, page: Page) -> Search:
        flow = Flow(page, frozenset() if self._hidden else page.hidden)
        return Search(Labels(flow, self._vocabulary), self.context(page))

    def table(self, page: Page) -> Table:
        search = self.search(page)
        choices = {concept: search.choice(concept) for concept in self.model.wanted}
        context = self.context(page)
        if not (context.locale or context.stated_language):
            _refuse_open_decimal_marks(choices, search.flow, context)
        columns, doubts = read_columns(_drafts(choices), context)
        table = Table(columns, source=page.source)
        table.orientation = "rows"
        for doubt in doubts:
            # Read beside the page's other values, a number or a date can still turn out unclear.
            if chosen := choices[self.model.wanted[doubt.column]].chosen:
                line, character = search.flow.position(chosen.start)
                table.problems.append(doubt.problem(line, character))
        for column, (concept, choice) in zip(columns, choices.items(), strict=True):
            table.problems += _explain(column, concept, choice, search.flow)
        table.line = min((c.body.annotations[0].line or 1 for c in columns if c.body.annotations), default=1)
        return table


def _drafts(choices: dict[Concept, Choice]) -> list[RawColumn]:
    return [
        RawColumn(concept.path, [_text_to_read(choice.chosen)], declaration=concept.declaration)
        for concept, choice in choices.items()
    ]


def _refuse_open_decimal_marks(choices: dict[Concept, Choice], flow: Flow, context: Context) -> None:
    """A page that names no language is read with a decimal point, which will not do if it seems to use commas."""
    chosen = [choice.chosen for choice in choices.values()]
    if not any(_MAYBE_THOUSANDS.search(_text_to_read(candidate)) for candidate in chosen):
        return
    if _COMMA_SIGN.search(flow.text) or (context.language and decimal_mark(context.language) == ","):
        by_point, by_comma = (read_columns(_drafts(choices), Context(None, tag))[0] for tag in ("en", "de"))
        for candidate, one, other in zip(chosen, by_point, by_comma, strict=True):
            if candidate and one.type in NUMBERS and one.body.values != other.body.values:
                candidate.narrowed.fault = (
                    f"may or may not be in thousands, and the page names no language; {LOCALE_ADVICE.worded()}"
                )


def _text_to_read(candidate: Candidate | None) -> str:
    return candidate.narrowed.text if candidate and not candidate.narrowed.fault else ""


def _explain(column: Column, concept: Concept, choice: Choice, flow: Flow) -> list[Problem]:
    """Give the column its value's text, line and evidence, and return what the user should know."""
    problems = []
    if choice.doubted:
        message = f"{concept}: {quoted(choice.doubted.text)} {choice.doubt}"
        problems.append(Problem(*flow.position(choice.doubted.start), message))
    if not (chosen := choice.chosen):
        column.evidence.append("the page gives no single value" if choice.doubted else "no label with a value found")
        return problems
    line, character = flow.position(chosen.start)
    narrowed = chosen.narrowed
    annotation = column.body.annotations.setdefault(0, Annotation(""))
    annotation.text, annotation.line, annotation.unit = printed(chosen.text), line, narrowed.unit
    annotation.misfit |= bool(narrowed.fault)
    column.evidence += [f"found by {chosen.source}", *(sign for sign, weight in chosen.signs.items() if weight > 0)]
    if narrowed.fault or narrowed.doubt:
        message = f"{concept}: {quoted(chosen.text)} {narrowed.fault or narrowed.doubt}"
        problems.append(Problem(line, character, message, "error" if narrowed.fault else "warning"))
    return problems
