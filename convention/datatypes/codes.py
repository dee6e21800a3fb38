"""Digits that are no quantity: postal codes, versions, addresses, lists."""

from functools import lru_cache
from itertools import pairwise
from string import ascii_letters
from typing import NoReturn

from ...page.rich import SEPARATOR
from ...spec.vocabulary import word_set
from ...support.locales import decimal_mark
from ...support.patterns import pattern
from ...support.phrases import lowered, mentions, phrases
from ..measures.quantities import Kind, kinds_in
from ..measures.statements import header_measure, stated_measure
from ..measures.symbols import NO_MEASURE
from ..measures.units import conversion, is_currency, is_wordlike_currency
from ..model.diagnostics import Remedy, quoted
from .number_formats import Affixes
from .number_reader import NumberReader
from .raw import AmbiguousColumnError, Context, RawColumn

_LEADING_ZERO = pattern(f"{SEPARATOR}-?0[0-9 ]")
_ADDRESS = pattern(r"(?:(?:25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)(?:\.|$)){4}")
_PAIR = pattern(r"([1-9]\d?),([1-9]\d?)")
_DOTTED = pattern(r"9{1,2}(?:\.9{1,2}){2,}")
_COMPASS = {*"NSEW"}
_NO_QUANTITY = {Kind.PERIOD, Kind.STATISTIC, Kind.DILUTION}


def refuse(cause: str) -> NoReturn:
    raise AmbiguousColumnError(cause, Remedy(("types",), "to choose its type"), code="code")


def refuse_codes(raw: RawColumn, reader: NumberReader, numerals: list[str], context: Context) -> None:
    """Refuse an undeclared column whose numerals would be harmed by being read as numbers."""
    header, mark = raw.path[-1] if raw.path else "", reader.mark
    joined = SEPARATOR + SEPARATOR.join(numerals) + SEPARATOR
    forms = [form for key, form in reader.cells.numbers.items() if key not in reader.faults]
    shapes, used = {form.numeral for form in forms}, {form.affixes for form in forms}
    if match := _LEADING_ZERO.search(joined):
        refuse(f"{quoted(numerals[joined.count(SEPARATOR, 0, match.start())])} has a leading zero")
    if any(affixes.currency or affixes.word for affixes in used):
        _refuse_lettered(raw, reader, numerals)
        return
    if header and _names_code(header):
        refuse("the header names a code")
    are_long = bool(shapes) and all(len(shape) > 9 and not shape.strip("9") for shape in shapes)
    if are_long and all(affixes.sign == "+" for affixes in used):
        refuse("the cells may be telephone numbers")
    exponents = {affixes.exponent[:1] for affixes in used}
    if "E" in exponents and "e" not in exponents and not any(mark in shape for shape in shapes):
        refuse("an E between digits may be part of a code")
    if "." in joined:
        if "§" in header or mentions(header[:80], "codes.versions") or _count_like_versions(joined, numerals, shapes):
            refuse("the cells are versions or section numbers")
        if mark == "," and all(_ADDRESS.fullmatch(numeral) for numeral in numerals if numeral):
            refuse("the cells are network addresses")
    may_be_lists = mark == "," and "," in joined and not context.locale and not stated_measure(header)
    if may_be_lists and _count_like_lists(numerals, context):
        raise AmbiguousColumnError("the commas may separate lists", Remedy(("locale",), "if they are decimal commas"))


@lru_cache(maxsize=4096)
def _names_code(header: str) -> bool:
    """`Phone` and `Fax no.` do; `Phone calls` does not."""
    header = header[-40:]
    found = phrases("codes.headers").find(header)
    rest = lowered(header[found[-1].end :]).strip(" .") if found else None
    return rest == "" or rest in word_set("codes.suffixes")


def _refuse_lettered(raw: RawColumn, reader: NumberReader, numerals: list[str]) -> None:
    """A letter glued to a number is a unit only if the other cells, or the header, are in a unit of its kind."""
    forms = {key: form for key, form in reader.cells.numbers.items() if key not in reader.faults}
    used = {form.affixes for form in forms.values()}
    if all(each.word == "s" and each.is_glued for each in used) and all(n[-1:] in "0" for n in numerals):
        refuse("the cells may be decades")
    letters = {each.word.lstrip("° ") for each in reader.cells.affixes}
    if letters <= _COMPASS and (len(letters) > 1 or mentions(" ".join(raw.path), "codes.coordinates")):
        refuse("the letters may be points of the compass")
    if all(each.currency and is_wordlike_currency(each.currency) for each in used if each.currency or each.word):
        is_money = any(Kind.MONEY in kinds_in(header) for header in raw.path)
        if not is_money and not any("," in form.numeral or form.numeral.endswith(".99") for form in forms.values()):
            refuse("the letters may be a name and not a currency")
    units = {each: (reader.meaning(each).measure or NO_MEASURE).unit for each in used}
    lettered = {each: unit for each, unit in units.items() if unit and _is_glued_letter(each, unit)}
    if not lettered:
        return
    stated = header_measure(raw.path).unit
    others = {unit or stated for unit in units.values()}
    if len(others) > 3 and len(lettered) < len(units):
        return  # so many units are no codes
    for key, form in forms.items():
        if unit := lettered.get(form.affixes):
            beside = (others - {unit} or {unit}) | {stated} | {units[each] for each in used - lettered.keys()}
            if not any(other and conversion(unit, other) for other in beside):
                reader.faults[key] = "may be a code"
                for row in reader.cells.rows({key}):
                    numerals[row] = ""


def _is_glued_letter(affixes: Affixes, unit: str) -> bool:
    is_letter = len(affixes.word) == 1 and affixes.word in ascii_letters
    return (
        affixes.is_glued
        and is_letter
        and not is_currency(unit)
        and unit not in ("x", *word_set("currencies.small_signs"))
    )


def shows_quantity(raw: RawColumn, reader: NumberReader) -> bool:
    """Whether a unit, the header or the cells' notation shows a quantity, so that an odd cell is a typo and no code."""
    if any(_DOTTED.fullmatch(key) for key in reader.faults):
        return False
    forms = [form for key, form in reader.cells.numbers.items() if key not in reader.faults]
    has_notation = any(
        form.numeral.strip("9")
        or (form.parts and form.is_number)
        or form.affixes.sign
        or form.affixes.is_rank
        or any(reader.meaning(form.affixes).measure or ())
        for form in forms
    )
    if has_notation or any(header_measure(raw.path)):
        return True
    header = raw.path[-1] if raw.path else ""
    return bool(set(kinds_in(header)) - _NO_QUANTITY) and not mentions(header, "codes.names")


def _count_like_versions(joined: str, numerals: list[str], shapes: set[str]) -> bool:
    """Whether 2.10 follows 2.9, or stands beside 2.1 in a column that is in version order."""
    has_padded_minor = ".0" in joined.replace(f".0{SEPARATOR}", "")
    if f".10{SEPARATOR}" not in joined or has_padded_minor or not shapes <= {"9.9", "9.99", "99.9", "99.99"}:
        return False
    versions = [tuple(map(int, numeral.split("."))) for numeral in numerals if numeral]
    majors = {major for major, minor in versions if minor == 10}
    steps = {after > before for before, after in pairwise(versions) if after != before}
    return len(steps) == 1 and any(major in majors and minor < 10 for major, minor in versions)


def _count_like_lists(numerals: list[str], context: Context) -> bool:
    """Whether the cells look like `1,2`, `3` and `4,6`, on a page whose language has no decimal commas."""
    pairs = [_PAIR.fullmatch(numeral) for numeral in numerals if "," in numeral]
    rising = all(pair and int(pair[1]) < int(pair[2]) for pair in pairs)
    runs = all(pair and int(pair[2]) == int(pair[1]) + 1 for pair in pairs)
    has_singles = len(pairs) < sum(map(bool, numerals))
    return rising and (runs or has_singles) and context.language is not None and decimal_mark(context.language) == "."
