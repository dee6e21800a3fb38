"""How a column writes its numbers: its decimal mark, its negatives and its significance letters."""

from collections import Counter
from functools import lru_cache

from ...spec.vocabulary import language_of, word_set
from ...support.locales import decimal_mark, is_language
from ...support.patterns import pattern
from ...support.wording import option
from ..measures.symbols import read_measure
from ..model.diagnostics import Remedy, quoted
from ..model.table import NUMBERS
from ..notes.marks import is_letter_run
from .number_cells import NumberCells
from .number_formats import Affixes, NumberFormat, decimal_marks
from .raw import AmbiguousColumnError, Context, RawColumn

# No one writes 0,125 for a hundred and twenty-five.
_ZERO_LED = pattern(r"0(?<![\d.,]0)([.,])\d{3}(?![\d.,])")
# What may stand before a number: signs, a currency's code, `ca.` or a footnote's mark.
_LEAD_THEN_DIGIT = pattern(r"\W{0,4}(?:[^\W\d]{1,7}\W{0,2}|\x02.{1,8}\x03)?\W{0,3}[\d¼-¾⅐-⅞]")
_MARK_NAMES = {".": "a point", ",": "a comma"}
_BOTH = ".,"
_ALPHABET = "abcdefghijklmnopqrstuvwxyz"
_SAMPLE = 8
LOCALE_ADVICE = Remedy(("locale",), "(de for 1.234,5; en for 1,234.5)")


def number_cells(raw: RawColumn, context: Context) -> NumberCells:
    return context.once((NumberCells, raw), lambda: NumberCells(raw.body, context.legend))


def may_hold_numbers(raw: RawColumn, context: Context) -> bool:
    """A quick look at a few cells, which spares columns of words a full reading."""
    if raw.declaration:
        return raw.declaration.type in NUMBERS
    return context.once(("numeric", raw), lambda: _has_numbers(raw, context))


def _has_numbers(raw: RawColumn, context: Context) -> bool:
    sample = raw.body.sample(context.legend.missing_signs, _SAMPLE)
    numeric = sum(text[0].isdigit() or (len(text) < 60 and bool(_LEAD_THEN_DIGIT.match(text))) for text in sample)
    return numeric > 0 and 3 * numeric > len(sample)


def _numeric_columns(context: Context) -> list[NumberCells]:
    def find() -> list[NumberCells]:
        columns = [number_cells(raw, context) for raw in context.raw_columns if may_hold_numbers(raw, context)]
        return [cells for cells in columns if 2 * len(cells.numbers) > len(cells.by_key) - 1]

    return context.once("numeric columns", find)


@lru_cache(maxsize=4096)
def _need_of(numeral: str) -> str:
    return decimal_marks(numeral) if "." in numeral or "," in numeral else ""


def need(form: NumberFormat) -> str:
    """The decimal mark that a cell needs; both if its value changes with the choice, and none if it does not."""
    if not form.parts:
        return _need_of(form.numeral)
    needs = {_need_of(each.numeral) for each in form.numerals} - {""}
    return min(needs, key=len, default="") if not needs >= {".", ","} else ""


def _needs(cells: NumberCells) -> set[str]:
    needs = set(map(need, cells.numbers.values()))
    if _BOTH in needs:
        needs.update(_ZERO_LED.findall(cells.joined))
    return needs - {""}


def _votes(cells: NumberCells) -> Counter[str]:
    votes: Counter[str] = Counter()
    for key, count in Counter(cells.keys).items():
        votes[need(cells.numbers[key]) if key in cells.numbers else ""] += count
    zero_led = _ZERO_LED.findall(cells.joined)
    votes.update(zero_led)
    votes[_BOTH] -= len(zero_led)
    return votes


def _table_marks(context: Context) -> set[str]:
    """The marks that the table's columns show beyond doubt."""

    def settle() -> set[str]:
        raws = [raw for raw in context.raw_columns if may_hold_numbers(raw, context) and not raw.stub]
        marks = set()
        for cells in (number_cells(raw, context) for raw in raws):
            needs = _needs(cells)
            if all(cells.by_key.values()) and len(sure := needs - {_BOTH}) == 1:
                mark = sure.pop()
                if _BOTH not in needs or _votes(cells)[mark] > 1 or not _marks_fractions(cells, mark):
                    marks.add(mark)
        return marks

    return context.once("decimal marks", settle)


def _marks_fractions(cells: NumberCells, mark: str) -> bool:
    """Whether taking `mark` as the decimal mark makes fractions of cells such as 1,234."""
    return any(mark in form.numeral and need(form) == _BOTH for form in cells.numbers.values())


def _own_mark(raw: RawColumn, cells: NumberCells, needs: set[str], context: Context) -> str | None:
    """The decimal mark that the column's own cells show. One stray cell decides nothing."""
    may_refuse = not raw.declaration and not context.locale
    stated = context.locale or context.stated_language
    expected = (not context.locale and raw.decimal_mark) or (decimal_mark(stated) if stated else None)
    if needs >= {".", ","}:
        votes = _votes(cells)
        most, fewest = sorted(_BOTH, key=votes.__getitem__, reverse=True)
        if context.locale or (votes[most] == votes[fewest] and not may_refuse):
            return None
        if may_refuse and (votes[most] < 5 * votes[fewest] or (_BOTH in needs and expected not in (None, most))):
            cause = "some cells have a decimal point and others a decimal comma"
            raise AmbiguousColumnError(cause, Remedy(("types", "locale")))
        return most
    mark = next((each for each in needs if len(each) == 1), None)
    if mark and _BOTH in needs and mark != (expected or ".") and _marks_fractions(cells, mark):
        votes = _votes(cells)
        # 1,5 and 0,125 are not so easily slips for a number of thousands as 12,34 is.
        has_tenths = any(form.numeral.endswith(mark + "9") for form in cells.numbers.values())
        is_plain = votes[_BOTH] == 1 and (has_tenths or mark in _ZERO_LED.findall(cells.joined))
        if votes[_BOTH] > 3 * votes[mark] or (votes[mark] == 1 and not is_plain and mark not in _table_marks(context)):
            if may_refuse and (votes[mark] > 1 or votes[_BOTH] < 3 or not expected):
                cause = "too few cells show the decimal mark, and it is not the usual one in the page's language"
                raise AmbiguousColumnError(cause, LOCALE_ADVICE)
            return expected or "."
    return mark


def choose_decimal_mark(raw: RawColumn, cells: NumberCells, context: Context) -> tuple[str, str | None]:
    """The decimal mark, and the evidence for it where the choice matters.

    The column's own cells decide, and then the page's language. Other columns decide only if it has none.
    """
    needs = _needs(cells)
    if not needs:
        return ".", None
    stated = context.locale or context.stated_language
    if mark := _own_mark(raw, cells, needs, context):
        source = "the column's own cells"
    elif not context.locale and (mark := raw.decimal_mark):
        source = "the schema"
    elif stated and (mark := decimal_mark(stated)):
        source = option("locale") if context.locale else f"the page's language ({stated})"
        if not (context.locale or raw.declaration) and _table_marks(context) == set(_BOTH) - {mark}:
            cause = f"the table's other columns do not have the decimal mark of the page's language ({stated})"
            raise AmbiguousColumnError(cause, LOCALE_ADVICE)
        if (
            mark == ","
            and is_language(stated, "en")
            and not (context.locale or raw.declaration or _table_marks(context))
        ):
            cause = f"English pages keep the decimal point even where, as in {stated}, the standard is a comma"
            raise AmbiguousColumnError(cause, LOCALE_ADVICE)
    elif len(marks := _table_marks(context)) == 1:
        mark, source = min(marks), "the table's other columns"
    else:
        return _mark_without_language(raw, cells, context)
    return mark, f"the decimal mark is {_MARK_NAMES[mark]}, by {source}"


def keys_read_both_ways(cells: NumberCells) -> set[str]:
    return {key for key, form in cells.numbers.items() if need(form) == _BOTH}


def _mark_without_language(raw: RawColumn, cells: NumberCells, context: Context) -> tuple[str, str]:
    """HTML's own numbers have a decimal point. The prose's language can back that or cast doubt, no more."""
    open_keys = keys_read_both_ways(cells)
    is_dotted = any("." in each.numeral for key in open_keys for each in cells.numbers[key].numerals)
    declared = raw.declaration
    if is_dotted and declared and declared.type == "integer":
        return ",", "the point groups thousands, since the column is declared integer"
    if not declared or (declared.type == "float" and not is_dotted):
        by_prose = decimal_mark(context.language) if context.language else None
        # A comma before exactly three digits nearly always groups thousands; a point does so about as often as not.
        if open_keys and (by_prose == "," or (is_dotted and by_prose is None)):
            row = cells.rows(open_keys)[0]
            cause = f"nothing says whether {quoted(cells.texts[row])} is in thousands"
            raise AmbiguousColumnError(cause, LOCALE_ADVICE, row=row)
    return ".", "the decimal mark is a point, since the page names no language"


def signs(raw: RawColumn, cells: NumberCells, context: Context) -> dict[str, str]:
    """What each of the column's signs means: `-`, or nothing. One that may mean either is left out."""
    meant = {"": "", "+": "", "-": "-", "△": "-"}
    used = {affixes.sign for affixes in cells.affixes}
    if "▲" in used:
        # It is a minus in Japanese accounts. Elsewhere it marks a rise.
        language = language_of(context.language)
        is_minus = language and "▲" in word_set("numbers.negative_signs", language)
        if "▼" in cells.joined or (context.language and not is_minus):
            meant["▲"] = ""
        elif language:
            meant["▲"] = "-"
    if "(" in used and _brackets_are_negative(raw, cells, context):
        meant["("] = "-"
    return meant


def _brackets_are_negative(raw: RawColumn, cells: NumberCells, context: Context) -> bool:
    if context.legend.gives_brackets_a_meaning:
        return False
    if raw.declaration:
        return True
    if raw.stub:
        return False
    everywhere = context.once("affixes", lambda: set().union(*(each.affixes for each in _numeric_columns(context))))
    if any(affixes.sign in ("-", "△") for affixes in everywhere):
        return False
    if any(affixes.currency for affixes in everywhere) and cells.joined.isascii():
        return True
    if (language := language_of(context.language)) and word_set("numbers.plain_brackets", language):
        return False
    if any(affixes.currency for affixes in everywhere):
        return True
    bracketed = cells.rows({key for key, form in cells.numbers.items() if form.affixes.sign == "("})
    # Standard errors stand in brackets under each estimate, or in a column of their own.
    first = context.raw_columns[0].body.rich if context.raw_columns else []
    are_unlabelled = all(0 < row < len(first) and first[row] in ("", first[row - 1]) for row in bracketed)
    if first is not raw.body.rich and are_unlabelled:
        return False
    return any(affixes.sign != "(" for affixes in cells.affixes) or any(
        len({affixes.sign == "(" for affixes in column.affixes}) == 2 for column in _numeric_columns(context)
    )


def letters_of(affixes: Affixes) -> str:
    """The word, if it could be significance letters."""
    word = affixes.word
    return word if is_letter_run(word) and (affixes.is_glued or not read_measure(word)) else ""


def significance_letters(context: Context) -> str:
    """The letters, running from `a`, that the table glues to its numbers; none if the run is broken."""

    def settle() -> str:
        words = {letters_of(affixes) for column in _numeric_columns(context) for affixes in column.affixes}
        words = {word for word in words if word not in context.legend.explanations or word == "a"}
        used = set("".join(words))
        run = _ALPHABET[: next((n for n, letter in enumerate(_ALPHABET) if letter not in used), 26)]
        strays = [word for word in words if word.strip(run)]
        return run if all(read_measure(word) for word in strays) else ""

    return context.once("letters", settle)
