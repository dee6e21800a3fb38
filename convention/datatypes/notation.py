"""How a column writes its numbers: its decimal mark, its negatives and its significance letters.

Each is settled by the column's own cells, then by the rest of the table, then by the page's language.
"""

from collections import Counter
from functools import lru_cache

from ...page.patterns import pattern
from ..locales import decimal_mark, is_language
from ..measures import read_measure
from ..table import NUMBERS
from .draft import Context, Draft, Unsettled, quoted, shape_of
from .figures import Figures, decimal_marks

# No one writes 0,125 for a hundred and twenty-five.
_ZERO_LED = pattern(r"0(?<![\d.,]0)([.,])\d{3}(?![\d.,])")
_LEAD_THEN_DIGIT = pattern(r"\W{0,4}(?:[A-Z]{1,3}\W|[A-Z]{3}|ca?\.|approx\.|Rp|kr)?\W{0,3}\d")
_MARK_NAMES = {".": "a point", ",": "a comma"}
_ALPHABET = "abcdefghijklmnopqrstuvwxyz"
LOCALE_ADVICE = "pass --locale (de for 1.234,5; en for 1,234.5)"


def figures_of(draft: Draft, context: Context) -> Figures:
    return context.once((Figures, draft), lambda: Figures(draft.body, context.legend))


def may_hold_numbers(draft: Draft, context: Context) -> bool:
    """A quick look at the first cells, which spares columns of words a full reading."""
    if draft.declaration:
        return draft.declaration.type in NUMBERS
    return context.once(("numeric", draft), lambda: _starts_with_numbers(draft, context))


def _starts_with_numbers(draft: Draft, context: Context) -> bool:
    missing = context.legend.missing_signs
    seen = numeric = 0
    for text in draft.body.rich:
        if text not in missing:
            seen += 1
            numeric += text[0].isdigit() or (len(text) < 60 and _LEAD_THEN_DIGIT.match(text) is not None)
            if seen == 6:
                break
    return numeric > 0 and 2 * numeric >= seen


def _numeric_columns(context: Context) -> list[Figures]:
    columns = [figures_of(draft, context) for draft in context.drafts if may_hold_numbers(draft, context)]
    return [figures for figures in columns if 2 * len(figures.numbers) > len(figures.by_key) - 1]


def _needs(figures: Figures) -> set[str]:
    """Which cells occur: those that need a decimal point ("."), a comma (","), or change with the choice (".,")."""
    needs = {_need(figure.numeral) for figure in figures.numbers.values()}
    if ".," in needs:
        needs.update(_ZERO_LED.findall(figures.joined))
    return needs - {""}


@lru_cache(maxsize=4096)
def _need(numeral: str) -> str:
    return decimal_marks(numeral) if "." in numeral or "," in numeral else ""


def _votes(figures: Figures) -> Counter[str]:
    votes = Counter(_need(figures.numbers[key].numeral) for key in figures.keys if key in figures.numbers)
    zero_led = _ZERO_LED.findall(figures.joined)
    votes.update(zero_led)
    votes[".,"] -= len(zero_led)
    return votes


def _table_mark(context: Context) -> str | None:
    def settle() -> str | None:
        columns = [figures_of(d, context) for d in context.drafts if may_hold_numbers(d, context) and not d.stub]
        marks = {mark for figures in columns if all(figures.by_key.values()) for mark in _needs(figures)} - {".,"}
        return marks.pop() if len(marks) == 1 else None

    return context.once("decimal mark", settle)


def _own_mark(draft: Draft, figures: Figures, needs: set[str], context: Context) -> str | None:
    """The decimal mark that the column's own cells show."""
    may_refuse = not draft.declaration and not context.locale
    if needs >= {".", ","}:
        if may_refuse:
            raise Unsettled("some cells have a decimal point and others a decimal comma", "pass --type and --locale")
        votes = _votes(figures)
        return None if context.locale or votes["."] == votes[","] else max(".,", key=votes.__getitem__)
    mark = next((need for need in needs if len(need) == 1), None)
    # One slip, such as 12,34 among many 1,234, must not turn every thousand into a fraction.
    if mark and ".," in needs and _marks_fractions(figures, mark):
        stated = context.locale or context.stated_language
        if decimal_mark(stated or "en") not in (mark, None) and (votes := _votes(figures))[".,"] > 3 * votes[mark]:
            if may_refuse:
                raise Unsettled("a few cells have a decimal mark that the page's language does not use", LOCALE_ADVICE)
            return None
    return mark


def choose_decimal_mark(draft: Draft, figures: Figures, context: Context) -> tuple[str, str | None]:
    """The decimal mark, and the evidence for it where the choice matters."""
    needs = _needs(figures)
    mark: str | None
    if not needs:
        # Whole numbers leave it to their uncertainties: 12 ± 0,5.
        spreads = {_need(shape_of(figure.dress.uncertainty)) for figure in figures.numbers.values()}
        if "," not in spreads or "." in spreads:
            return ".", None
        mark, source = ",", "the uncertainties"
    elif mark := _own_mark(draft, figures, needs, context):
        source = "the column's own cells"
    elif not context.locale and (mark := _table_mark(context)):
        source = "the table's other columns"
    elif (stated := context.locale or context.stated_language) and (mark := decimal_mark(stated)):
        source = "--locale" if context.locale else f"the page's language ({stated})"
    else:
        return _mark_without_language(draft, figures, context)
    return mark, f"the decimal mark is {_MARK_NAMES[mark]}, by {source}"


def _marks_fractions(figures: Figures, mark: str) -> bool:
    return any(mark in f.numeral and decimal_marks(f.numeral) == ".," for f in figures.numbers.values())


def keys_read_both_ways(figures: Figures) -> set[str]:
    return {key for key, figure in figures.numbers.items() if _need(figure.numeral) == ".,"}


def _mark_without_language(draft: Draft, figures: Figures, context: Context) -> tuple[str, str]:
    """HTML's own numbers have a decimal point. The prose's language can back that or cast doubt, no more."""
    open_keys = keys_read_both_ways(figures)
    is_dotted = any("." in figures.numbers[key].numeral for key in open_keys)
    if is_dotted and draft.declaration and draft.declaration.type == "integer":
        return ",", "the point groups thousands, since the column is declared integer"
    declared = draft.declaration
    if not declared or (declared.type == "float" and not is_dotted):
        by_prose = decimal_mark(context.language) if context.language else None
        # A comma before exactly three digits nearly always groups thousands; a point does so about as often as not.
        if open_keys and (by_prose == "," or (is_dotted and by_prose is None)):
            row = figures.rows(open_keys)[0]
            raise Unsettled(f"nothing says whether {quoted(figures.texts[row])} is in thousands", LOCALE_ADVICE, row)
    return ".", "the decimal mark is a point, since the page names no language"


def negative_signs(draft: Draft, figures: Figures, context: Context) -> tuple[str, ...]:
    """The signs that make this column's numbers negative."""
    signs = {dress.sign for dress in figures.dresses}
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
    dresses = [dress for column in _numeric_columns(context) for dress in column.dresses]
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
        words = {dress.letters for column in _numeric_columns(context) for dress in column.dresses}
        words = {word for word in words if word not in context.legend.explanations or word == "a"}
        used = set("".join(words))
        run = _ALPHABET[: next((n for n, letter in enumerate(_ALPHABET) if letter not in used), 26)]
        strays = [word for word in words if word.strip(run)]
        return run if all(read_measure(word) for word in strays) else ""

    return context.once("letters", settle)
