"""How a column writes its numbers: its decimal mark, its negatives and its significance letters.

Each is settled by the column's own cells, then by the rest of the table, then by the page's language.
"""

from collections import Counter
from functools import lru_cache

from ...support.locales import decimal_mark, is_language
from ...support.patterns import pattern
from ...support.wording import option
from ..measures.statements import read_measure
from ..model.diagnostics import Remedy, quoted
from ..model.table import NUMBERS
from .number_formats import NumberCells, decimal_marks
from .raw import AmbiguousColumnError, Context, RawColumn, shape_of

# No one writes 0,125 for a hundred and twenty-five.
_ZERO_LED = pattern(r"0(?<![\d.,]0)([.,])\d{3}(?![\d.,])")
_LEAD_THEN_DIGIT = pattern(r"\W{0,4}(?:[A-Z]{1,3}\W|[A-Z]{3}|ca?\.|approx\.|Rp|kr)?\W{0,3}\d")
_MARK_NAMES = {".": "a point", ",": "a comma"}
_ALPHABET = "abcdefghijklmnopqrstuvwxyz"
LOCALE_ADVICE = Remedy(("locale",), "(de for 1.234,5; en for 1,234.5)")


def number_cells(raw: RawColumn, context: Context) -> NumberCells:
    return context.once((NumberCells, raw), lambda: NumberCells(raw.body, context.legend))


def may_hold_numbers(raw: RawColumn, context: Context) -> bool:
    """A quick look at the first cells, which spares columns of words a full reading."""
    if raw.declaration:
        return raw.declaration.type in NUMBERS
    return context.once(("numeric", raw), lambda: _starts_with_numbers(raw, context))


def _starts_with_numbers(raw: RawColumn, context: Context) -> bool:
    missing = context.legend.missing_signs
    seen = numeric = 0
    for text in raw.body.rich:
        if text not in missing:
            seen += 1
            numeric += text[0].isdigit() or (len(text) < 60 and _LEAD_THEN_DIGIT.match(text) is not None)
            if seen == 6:
                break
    return numeric > 0 and 2 * numeric >= seen


def _numeric_columns(context: Context) -> list[NumberCells]:
    columns = [number_cells(raw, context) for raw in context.raw_columns if may_hold_numbers(raw, context)]
    return [numbers for numbers in columns if 2 * len(numbers.numbers) > len(numbers.by_key) - 1]


def _needs(numbers: NumberCells) -> set[str]:
    """Which cells occur: those that need a decimal point ("."), a comma (","), or change with the choice (".,")."""
    needs = {_need(form.numeral) for form in numbers.numbers.values()}
    if ".," in needs:
        needs.update(_ZERO_LED.findall(numbers.joined))
    return needs - {""}


@lru_cache(maxsize=4096)
def _need(numeral: str) -> str:
    return decimal_marks(numeral) if "." in numeral or "," in numeral else ""


def _votes(numbers: NumberCells) -> Counter[str]:
    votes = Counter(_need(numbers.numbers[key].numeral) for key in numbers.keys if key in numbers.numbers)
    zero_led = _ZERO_LED.findall(numbers.joined)
    votes.update(zero_led)
    votes[".,"] -= len(zero_led)
    return votes


def _table_mark(context: Context) -> str | None:
    def settle() -> str | None:
        columns = [number_cells(d, context) for d in context.raw_columns if may_hold_numbers(d, context) and not d.stub]
        marks = {mark for numbers in columns if all(numbers.by_key.values()) for mark in _needs(numbers)} - {".,"}
        return marks.pop() if len(marks) == 1 else None

    return context.once("decimal mark", settle)


def _own_mark(raw: RawColumn, numbers: NumberCells, needs: set[str], context: Context) -> str | None:
    """The decimal mark that the column's own cells show."""
    may_refuse = not raw.declaration and not context.locale
    if needs >= {".", ","}:
        if may_refuse:
            raise AmbiguousColumnError(
                "some cells have a decimal point and others a decimal comma", Remedy(("types", "locale"))
            )
        votes = _votes(numbers)
        return None if context.locale or votes["."] == votes[","] else max(".,", key=votes.__getitem__)
    mark = next((need for need in needs if len(need) == 1), None)
    # One slip, such as 12,34 among many 1,234, must not turn every thousand into a fraction.
    if mark and ".," in needs and _marks_fractions(numbers, mark):
        stated = context.locale or context.stated_language
        if decimal_mark(stated or "en") not in (mark, None) and (votes := _votes(numbers))[".,"] > 3 * votes[mark]:
            if may_refuse:
                raise AmbiguousColumnError(
                    "a few cells have a decimal mark that the page's language does not use", LOCALE_ADVICE
                )
            return None
    return mark


def choose_decimal_mark(raw: RawColumn, numbers: NumberCells, context: Context) -> tuple[str, str | None]:
    """The decimal mark, and the evidence for it where the choice matters."""
    needs = _needs(numbers)
    mark: str | None
    if not needs:
        # Whole numbers leave it to their uncertainties: 12 ± 0,5.
        spreads = {_need(shape_of(form.affixes.uncertainty)) for form in numbers.numbers.values()}
        if "," not in spreads or "." in spreads:
            return ".", None
        mark, source = ",", "the uncertainties"
    elif mark := _own_mark(raw, numbers, needs, context):
        source = "the column's own cells"
    elif not context.locale and (mark := _table_mark(context)):
        source = "the table's other columns"
    elif (stated := context.locale or context.stated_language) and (mark := decimal_mark(stated)):
        source = option("locale") if context.locale else f"the page's language ({stated})"
    else:
        return _mark_without_language(raw, numbers, context)
    return mark, f"the decimal mark is {_MARK_NAMES[mark]}, by {source}"


def _marks_fractions(numbers: NumberCells, mark: str) -> bool:
    return any(mark in f.numeral and decimal_marks(f.numeral) == ".," for f in numbers.numbers.values())


def keys_read_both_ways(numbers: NumberCells) -> set[str]:
    return {key for key, form in numbers.numbers.items() if _need(form.numeral) == ".,"}


def _mark_without_language(raw: RawColumn, numbers: NumberCells, context: Context) -> tuple[str, str]:
    """HTML's own numbers have a decimal point. The prose's language can back that or cast doubt, no more."""
    open_keys = keys_read_both_ways(numbers)
    is_dotted = any("." in numbers.numbers[key].numeral for key in open_keys)
    if is_dotted and raw.declaration and raw.declaration.type == "integer":
        return ",", "the point groups thousands, since the column is declared integer"
    declared = raw.declaration
    if not declared or (declared.type == "float" and not is_dotted):
        by_prose = decimal_mark(context.language) if context.language else None
        # A comma before exactly three digits nearly always groups thousands; a point does so about as often as not.
        if open_keys and (by_prose == "," or (is_dotted and by_prose is None)):
            row = numbers.rows(open_keys)[0]
            raise AmbiguousColumnError(
                f"nothing says whether {quoted(numbers.texts[row])} is in thousands", LOCALE_ADVICE, row=row
            )
    return ".", "the decimal mark is a point, since the page names no language"


def negative_signs(raw: RawColumn, numbers: NumberCells, context: Context) -> tuple[str, ...]:
    """The signs that make this column's numbers negative."""
    signs = {affixes.sign for affixes in numbers.all_affixes}
    negative: tuple[str, ...] = ("-", "△")
    if "▲" in signs and is_language(context.language, "ja", "jpn"):
        negative += ("▲",)  # elsewhere it marks a rise
    if "(" in signs and _brackets_are_negative(raw, numbers, context):
        negative += ("(",)
    return negative


def _brackets_are_negative(raw: RawColumn, numbers: NumberCells, context: Context) -> bool:
    if context.legend.gives_brackets_a_meaning:
        return False
    if raw.declaration:
        return True
    if raw.stub or is_language(context.language, "ja", "jpn"):
        return False
    all_affixes = [affixes for column in _numeric_columns(context) for affixes in column.all_affixes]
    if any(affixes.sign in ("-", "△") for affixes in all_affixes):
        return False
    if any(affixes.currency for affixes in all_affixes):
        return True
    bracketed = numbers.rows({key for key, form in numbers.numbers.items() if form.affixes.sign == "("})
    # Standard errors stand in brackets under each estimate, or in a column of their own.
    first = context.raw_columns[0].body.rich if context.raw_columns else []
    if first is not raw.body.rich and all(
        0 < row < len(first) and first[row] in ("", first[row - 1]) for row in bracketed
    ):
        return False
    return any(form.affixes.sign != "(" for form in numbers.numbers.values()) or any(
        len({form.affixes.sign == "(" for form in column.numbers.values()}) == 2 for column in _numeric_columns(context)
    )


def significance_letters(context: Context) -> str:
    """The letters, running from `a`, that the table glues to its numbers; none if the run is broken."""

    def settle() -> str:
        words = {affixes.letters for column in _numeric_columns(context) for affixes in column.all_affixes}
        words = {word for word in words if word not in context.legend.explanations or word == "a"}
        used = set("".join(words))
        run = _ALPHABET[: next((n for n, letter in enumerate(_ALPHABET) if letter not in used), 26)]
        strays = [word for word in words if word.strip(run)]
        return run if all(read_measure(word) for word in strays) else ""

    return context.once("letters", settle)
