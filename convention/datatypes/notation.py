"""How a column writes its numbers: its decimal mark, its negatives and its significance letters.

Each is settled by the column's own cells, then by the rest of the table, then by the page's language.
"""

from collections import Counter
from string import ascii_lowercase

from ..locales import decimal_mark, is_language
from ..measures import read_measure
from .draft import Context, Draft, Unsettled, quoted
from .figures import Figures, decimal_marks

_MARK_NAMES = {".": "a point", ",": "a comma"}
LOCALE_ADVICE = "pass --locale (de for 1.234,5; en for 1,234.5)"


def figures_of(draft: Draft, context: Context) -> Figures:
    return context.once((Figures, draft), lambda: Figures(draft.body, context.legend))


def may_hold_numbers(draft: Draft, context: Context) -> bool:
    """A quick look at the first cells, which spares columns of words a full reading."""
    if draft.declaration:
        return draft.declaration.type in ("integer", "float")
    return context.once(("numeric", draft), lambda: _starts_with_numbers(draft, context))


def _starts_with_numbers(draft: Draft, context: Context) -> bool:
    missing = context.legend.missing_signs
    seen = numeric = 0
    for text in draft.body.rich:
        if text not in missing:
            seen += 1
            numeric += text[0].isdigit() or (len(text) < 60 and any(map(str.isdigit, text[:9])))
            if seen == 6:
                break
    return numeric > 0 and 2 * numeric >= seen


def _numeric_columns(context: Context) -> list[Figures]:
    columns = [figures_of(draft, context) for draft in context.drafts if may_hold_numbers(draft, context)]
    return [figures for figures in columns if 2 * len(figures.numbers) > len(figures.by_key) - 1]


def _votes(figures: Figures) -> Counter[str]:
    """How many cells need a decimal point ("."), need a decimal comma (","), or change with the choice (".,")."""
    needs = {key: decimal_marks(figure.numeral) for key, figure in figures.numbers.items() if _has_mark(figure.numeral)}
    if set(needs.values()) in ({"."}, {","}, set()):
        return Counter(needs.values())
    votes: Counter[str] = Counter()
    for key, cells in figures.counts().items():
        votes[needs.get(key, "")] += cells
    # No one writes 0,125 for a hundred and twenty-five.
    for key in [key for key, need in needs.items() if need == ".," and figures.numbers[key].numeral[1] in need]:
        start = figures.numbers[key].cut.start
        zero_led = sum(figures.texts[row][start] == "0" for row in figures.rows({key}))
        votes[".,"] -= zero_led
        votes[figures.numbers[key].numeral[1]] += zero_led
    del votes[""]
    return +votes


def _has_mark(numeral: str) -> bool:
    return "." in numeral or "," in numeral


def _table_mark(context: Context) -> str | None:
    def settle() -> str | None:
        columns = [figures_of(d, context) for d in context.drafts if may_hold_numbers(d, context) and not d.stub]
        clean = (figures for figures in columns if all(figures.by_key.values()))
        marks = {mark for figures in clean for mark in _votes(figures) if len(mark) == 1}
        return marks.pop() if len(marks) == 1 else None

    return context.once("decimal mark", settle)


def choose_decimal_mark(draft: Draft, figures: Figures, context: Context) -> tuple[str, str | None]:
    """The decimal mark, and the evidence for it where the choice matters."""
    numerals = {figure.numeral for figure in figures.numbers.values()}
    if not any(map(_has_mark, numerals)):
        return ".", None
    votes = _votes(figures)
    points, commas, open_cells = votes["."], votes[","], votes[".,"]
    if points and commas and not draft.declaration and not context.locale:
        raise Unsettled("some cells have a decimal point and others a decimal comma", "pass --type and --locale")
    if points != commas and not (points and commas and context.locale):
        mark = "." if points > commas else ","
        # One slip, such as 12,34 among many 1,234, must not turn every thousand into a fraction.
        outvoted = open_cells > 3 * max(points, commas) and _marks_fractions(figures, mark)
        usual = decimal_mark(context.language or "en") if outvoted else mark
        if usual in (mark, None):
            return mark, f"the decimal mark is {_MARK_NAMES[mark]}, by the column's own cells"
        if not draft.declaration and not context.locale:
            raise Unsettled("a few cells have a decimal mark that the page's language does not use", LOCALE_ADVICE)
    for mark_found, source in (
        (context.locale and decimal_mark(context.locale), "--locale"),
        (None if context.locale else _table_mark(context), "the table's other columns"),
    ):
        if mark_found:
            return mark_found, f"the decimal mark is {_MARK_NAMES[mark_found]}, by {source}"
    if context.language and (by_language := decimal_mark(context.language)):
        return by_language, f"the decimal mark is {_MARK_NAMES[by_language]}, by the language ({context.language})"
    return _mark_without_language(draft, figures, numerals)


def _marks_fractions(figures: Figures, mark: str) -> bool:
    return any(mark in f.numeral and decimal_marks(f.numeral) == ".," for f in figures.numbers.values())


def _mark_without_language(draft: Draft, figures: Figures, numerals: set[str]) -> tuple[str, str]:
    dotted = any("." in numeral for numeral in numerals)
    if dotted and draft.declaration and draft.declaration.type == "integer":
        return ",", "the point groups thousands, since the column is declared integer"
    if dotted and not draft.declaration and not all(map(_has_mark, numerals)):
        row = figures.rows({key for key, figure in figures.numbers.items() if "." in figure.numeral})[0]
        reason = f"nothing says whether the point in {quoted(figures.texts[row])} groups thousands"
        raise Unsettled(reason, LOCALE_ADVICE, row)
    return ".", "the decimal mark is a point, as in HTML's own numbers; the page names no language"


def negative_signs(draft: Draft, figures: Figures, context: Context) -> tuple[str, ...]:
    """The signs that make this column's numbers negative."""
    signs = {figure.dress.sign for figure in figures.numbers.values()}
    negative: tuple[str, ...] = ("-", "△")
    if "▲" in signs and is_language(context.language, "ja", "jpn"):
        negative += ("▲",)  # elsewhere it marks a rise
    if "(" in signs and _brackets_are_negative(draft, figures, context):
        negative += ("(",)
    return negative


def _brackets_are_negative(draft: Draft, figures: Figures, context: Context) -> bool:
    if context.legend.gives_brackets_a_meaning:
        return False
    if draft.declaration:
        return True
    if draft.stub or is_language(context.language, "ja", "jpn"):
        return False
    dresses = [figure.dress for column in _numeric_columns(context) for figure in column.numbers.values()]
    if any(dress.sign in ("-", "△") for dress in dresses):
        return False
    if any(dress.currency for dress in dresses):
        return True
    bracketed = figures.rows({key for key, figure in figures.numbers.items() if figure.dress.sign == "("})
    # Standard errors stand in brackets under each estimate, or in a column of their own.
    first = context.drafts[0].body.rich if context.drafts else []
    if first is not draft.body.rich and all(
        0 < row < len(first) and first[row] in ("", first[row - 1]) for row in bracketed
    ):
        return False
    return any(figure.dress.sign != "(" for figure in figures.numbers.values()) or any(
        len({figure.dress.sign == "(" for figure in column.numbers.values()}) == 2
        for column in _numeric_columns(context)
    )


def significance_letters(context: Context) -> str:
    """The letters, running from `a`, that the table glues to its numbers; none if the run is broken."""

    def settle() -> str:
        words = {figure.dress.letters for column in _numeric_columns(context) for figure in column.numbers.values()}
        words = {word for word in words if word not in context.legend.explanations or word == "a"}
        used = set("".join(words))
        run = ascii_lowercase[: next((n for n, letter in enumerate(ascii_lowercase) if letter not in used), 26)]
        strays = [word for word in words if word.strip(run)]
        return run if all(read_measure(word) for word in strays) else ""

    return context.once("letters", settle)
