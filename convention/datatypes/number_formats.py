"""The grammar of a printed number: `<0.1`, `($1,475)`, `3.2 × 10⁴`, `7.2 ± 0.3 kg*`, `1.2 (0.8–1.9)`, `7 1/4`.

It reads a cell's shape, in which every digit is a 9, and says where the numerals are.
"""

import re
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple
from unicodedata import normalize

from ...page.rich import LOWER, RAISE, printed
from ...spec.vocabulary import word_set
from ...support.patterns import pattern
from ...support.phrases import lowered, phrases
from ..measures.symbols import read_measure
from ..measures.units import exact_quotient, is_currency, is_wordlike_currency
from ..notes.marks import peel_leading_marks, peel_marks
from .raw import shape_of
from .recognition import MINUS_SIGNS, QUALIFIER_SIGNS

LONGEST = 400
MAX_EXPONENT = 308
FALLS, RISES = "▼↓⬇🔻🔽▾", "▲↑⬆🔺🔼▴"

_NUMERAL = pattern(r"(?:9++|(?<![^\W\d])(?=[.,]9))(?:[.,']9++| 999(?![9/]))*+")
_SIGN = f"[{MINUS_SIGNS}+△{FALLS}{RISES}]"
_LEAD = pattern(
    rf"(?P<qualifier><=|>=|[{QUALIFIER_SIGNS}])? ?(?P<open>\()? ?"
    rf"(?P<arrow>[{FALLS}{RISES}] ?(?={_SIGN}))?(?P<sign>{_SIGN})? ?"
    rf"(?P<currency>[^{MINUS_SIGNS}+( ]{{1,4}}(?: \$)?)?? ?(?P<late_open>\()? ?(?P<late_sign>{_SIGN})? ?"
)
_EXPONENT = pattern(rf"[eE]([-−+]?\d+)| ?[×x·*⋅] ?10(?:{RAISE}([-−–+]? ?\d+){LOWER}|\^([-−+]?\d+)|([-−–]\d\d?))")
_UNCERTAINTY = pattern(r" ?(\(?)(?:±|\+/[-−]) ?((?:9+|(?=\.9))(?:[.,]9+)*)")
_FRACTION = pattern(r"(?:[ +-]|\n(?=9++⁄))(9{1,2})[/⁄](9{1,2})(?![9/])| ?(?=[¼-¾⅐-⅞])")
_VULGAR = pattern("[¼-¾⅐-⅞]")
_BRACKETED = pattern(r"(.*?9.*?)[ \n]?[(\[（] ?([^()\[\]（）]*9[^()\[\]（）]*?) ?[)\]）]", re.S)
_DASH = pattern(r" ?[-–—−‐‑－~～〜] ?| ([^\W\d]{1,4}) ")
_LIST_SEPARATOR = pattern(r", | ?; ?|(?<=\.9),(?=[-−]?9+\.)|(?<=\.99),(?=[-−]?9+\.)|(?<=\.999),(?=[-−]?9+\.)|,(?=[-−])")
_RATIO = pattern(r"(9++(?:,999)*+) ?[/⁄] ?(9++(?:,999)*+)")
_PART_LABEL = pattern(r"(?:99% ?)?([^\W\d][^\d:=,]{0,18}?) ?[:=,]? ?(?=[-−+]?\.?9)")
_NO_CENTS = pattern(r"[.,:][-–—]{1,2}(?: |$)")  # 12.– is a price
_QUALIFIERS = {"<=": "≤", "≦": "≤", "⩽": "≤", ">=": "≥", "≧": "≥", "⩾": "≥", "≈": "~", "∼": "~"}
_VALID = {
    # The last alternative is Indian grouping: 12,34,567.
    ".": pattern(r"(?:9*+|9{1,3}([,' ])999(?:\1(?:999))*+|9{1,2}(?:,99)+,999)(?:\.9++)?"),
    ",": pattern(r"(?:9*+|9{1,3}([.' ])999(?:\1(?:999))*+)(?:,9++)?"),
}


class Affixes(NamedTuple):
    """Everything that stands around a numeral.

    `word` follows the numeral and may be a unit, a scale or significance letters: only the table can tell.
    """

    sign: str = ""
    currency: str | None = None
    qualifier: str | None = None
    exponent: str = ""
    word: str = ""
    is_glued: bool = False
    marks: tuple[str, ...] = ()
    is_rank: bool = False


class Part(NamedTuple):
    """Another numeral in the cell. Its `role` is a key of the annotation, or `above` or `below` a fraction's bar."""

    role: str
    cut: slice
    numeral: str
    affixes: Affixes = Affixes()


class NumberFormat(NamedTuple):
    """How to read every cell of one shape. A range or a missing value has no `numeral`."""

    cut: slice = slice(0)
    numeral: str = ""
    affixes: Affixes = Affixes()
    parts: tuple[Part, ...] = ()
    fraction: Decimal | None = None  # ¾, written as one character

    @property
    def numerals(self) -> "tuple[NumberFormat | Part, ...]":
        """The value's own numeral, and the others."""
        return self, *self.parts

    @property
    def is_number(self) -> bool:
        return bool(self.numeral) or self.fraction is not None


@lru_cache(maxsize=4096)
def decimal_marks(numeral: str) -> str:
    """The decimal marks under which a numeral's shape is well formed: ".", ",", both or neither."""
    return "".join(mark for mark, valid in _VALID.items() if valid.fullmatch(numeral))


def is_numeral(shape: str) -> bool:
    return len(shape) <= LONGEST and _NUMERAL.fullmatch(shape) is not None


@lru_cache(maxsize=8192)
def number_format(text: str, defined: frozenset[str]) -> NumberFormat | None:
    """`text` is a shape that keeps the real digits of its marks, exponents and units. None if it is no number."""
    if is_numeral(text):
        return NumberFormat(slice(0, len(text)), text)
    if len(text) > LONGEST:
        return None
    start, marks = peel_leading_marks(text, defined)
    form = _amount(text, start, len(text), defined) or _compound(text, start, defined)
    return _with_marks(form, marks) if form else None


def _with_marks(form: NumberFormat, marks: tuple[str, ...], *, are_last: bool = False) -> NumberFormat:
    own = form.affixes.marks
    affixes = form.affixes._replace(marks=own + marks if are_last else marks + own)
    return form._replace(affixes=affixes) if marks else form


def _amount(text: str, start: int, end: int, defined: frozenset[str]) -> NumberFormat | None:
    """One number, which is all of `text[start:end]`."""
    shape = shape_of(text)
    numeral = _NUMERAL.search(shape, start, end) or _VULGAR.search(text, start, end)
    lead = numeral and _lead(text[start : numeral.start()])
    if not numeral or not lead:
        return None
    form = NumberFormat(slice(*numeral.span()), numeral[0], lead)
    position = numeral.end()
    if numeral.re.pattern == _VULGAR.pattern:
        form, position = NumberFormat(affixes=lead), numeral.start()
    if (fraction := _FRACTION.match(shape, position, end)) and not form.numeral.strip("9"):
        position = fraction.end()
        if fraction[1]:
            parts = (Part(role, slice(*fraction.span(n)), fraction[n]) for n, role in ((1, "above"), (2, "below")))
            form = form._replace(parts=tuple(parts))
        else:
            form, position = form._replace(fraction=_vulgar_fraction(text[position])), position + 1
    return _with_tail(form, text, position, end, defined) if position < end or lead.sign == "(" else form


def _vulgar_fraction(character: str) -> Decimal:
    above, _, below = normalize("NFKC", character).partition("⁄")
    return exact_quotient(int(above), int(below))


@lru_cache(maxsize=1024)
def _lead(lead: str) -> Affixes | None:
    if not lead:
        return Affixes()
    if lead in ("#", "=", "№", "№ "):
        return Affixes(is_rank=True)
    roughly = next(iter(phrases("numbers.approximately").find(lead)), None) if len(lead) < 16 else None
    if roughly and not roughly.start:
        lead = "~" + lead[roughly.end :]
    opening = _LEAD.fullmatch(lead) if len(lead) < 16 else None
    if not opening:
        return None
    currency = opening["currency"]
    is_word = currency and is_wordlike_currency(currency) and not lead.endswith(" ")
    if currency not in (None, "%") and (is_word or not is_currency(currency)):
        return None
    sign, *others = [sign for sign in opening.group("open", "late_open", "sign", "late_sign") if sign] or [""]
    if others:
        return None
    sign = "-" if sign and sign in MINUS_SIGNS + FALLS else "+" if sign and sign in RISES[1:] else sign
    return Affixes(sign, currency, _QUALIFIERS.get(opening["qualifier"], opening["qualifier"]))


def _with_tail(form: NumberFormat, text: str, start: int, end: int, defined: frozenset[str]) -> NumberFormat | None:
    affixes = form.affixes
    if power := _EXPONENT.match(text, start, end):
        exponent = power[power.lastindex or 0].replace(" ", "").replace("−", "-").replace("–", "-")
        if len(exponent) > 4 or abs(int(exponent)) > MAX_EXPONENT:
            return None
        # A sign or "× 10" proves an exponent, which we note as e; `12E3` may be a code.
        affixes = affixes._replace(exponent=("E" if power[1] == exponent.lstrip("-+") else "e") + exponent)
        start = power.end()
    pieces = [text[start:end]]
    if spread := _UNCERTAINTY.search(shape_of(text), start, end):
        form = form._replace(parts=(*form.parts, Part("uncertainty", slice(*spread.span(2)), spread[2])))
        after = text[spread.end() : end]
        pieces = [text[start : spread.start()], after.replace(")", "", 1) if spread[1] else after]
    if affixes.sign == "(":
        inside, bracket, rest = pieces[-1].partition(")")
        if not bracket:
            return None
        pieces[-1] = inside.rstrip() + rest
    for piece in pieces:
        word, marks = peel_marks(piece, defined)
        bare = printed(word).strip()
        if "\n" in word.strip() or bare[:1].isdigit() or (bare and affixes.word not in ("", bare)):
            return None
        affixes = affixes._replace(marks=affixes.marks + marks)
        if bare:
            affixes = affixes._replace(word=bare, is_glued=not word[0].isspace())
    # Unless a note explains the raised digits, 10³ is a thousand and $12⁹⁹ has cents.
    raised = affixes.marks[0] if affixes.marks and text.startswith(RAISE, start) else ""
    has_cents = affixes.currency and len(raised) == 2 and "." not in form.numeral
    if raised.isdigit() and raised not in defined and (has_cents or text[form.cut] == "10"):
        return None
    if any(map(str.isdecimal, affixes.word.rstrip("23"))) and not _is_power(affixes.word):
        return None
    if affixes.is_glued and (no_cents := _NO_CENTS.match(affixes.word)):
        return _without_cents(form._replace(affixes=affixes), no_cents[0])
    return form._replace(affixes=_with_closing_sign(affixes, form.numeral))


def _without_cents(form: NumberFormat, sign: str) -> NumberFormat | None:
    """The sign for no cents begins with the decimal mark, which settles what the point in `1.299,–` is."""
    if form.numeral.strip("9' "):
        form = form._replace(numeral=f"{form.numeral}{sign[0]}99")
        if decimal_marks(form.numeral) != sign[0]:
            return None
    return form._replace(affixes=form.affixes._replace(word=form.affixes.word[len(sign) :], is_glued=False))


def _is_power(word: str) -> bool:
    """Whether the digits in a word are a unit's powers, as in `kg/m3` and `m s-1`."""
    return not re.search(r"(?<![^\W\d])(?<![a-z]-)(?<!\^)\d|\d\d", word)


def _with_closing_sign(affixes: Affixes, numeral: str) -> Affixes:
    """What follows a numeral and is no word: the minus of `84.10-`, an arrow, the plus of `65+`, a rank's ending."""
    word, is_whole = affixes.word, not numeral.strip("9' ")
    if not word or affixes.sign:
        return affixes
    if word[-1] in FALLS + RISES or (word in MINUS_SIGNS and affixes.is_glued and not is_whole):
        return affixes._replace(sign="+" if word[-1] in RISES else "-", word=word[:-1].rstrip())
    if word == "+" and affixes.is_glued and not affixes.qualifier:
        return affixes._replace(word="", qualifier="≥")
    is_ordinal = affixes.is_glued and (word in (".", "=") or word in word_set("numbers.ordinals"))
    return affixes._replace(word="", is_rank=True) if is_ordinal and is_whole and not affixes.currency else affixes


def _compound(text: str, start: int, defined: frozenset[str]) -> NumberFormat | None:
    """A range or a ratio; or a number or ratio followed by others in brackets."""
    core, marks = peel_marks(text, defined)
    shape = shape_of(core)
    form = None
    if pair := _BRACKETED.fullmatch(shape, start):
        first = _amount(core, *pair.span(1), defined) or _ratio(shape, *pair.span(1))
        rest = first and _in_brackets(core, *pair.span(2), defined)
        roles = [part.role for part in (*first.parts, *rest)] if first and rest else []
        if first and rest and len(set(roles)) == len(roles):
            form = first._replace(parts=first.parts + rest)
    else:
        inner = (start + 1, len(core) - 1) if core[start : start + 1] + core[-1:] in ("()", "[]") else None
        form = _range(core, *(inner or (start, len(core))), defined, is_list=bool(inner))
        form = form or _ratio(shape, start, len(core))
    return _with_marks(form, marks, are_last=True) if form else None


def _ratio(shape: str, start: int, end: int) -> NumberFormat | None:
    ratio = _RATIO.fullmatch(shape, start, end)
    roles = (1, "numerator"), (2, "denominator")
    if ratio and "⁄" in ratio[0] and start == 0 and end == len(shape):  # the bar of a true fraction
        roles = (1, "above"), (2, "below")
    return ratio and NumberFormat(parts=tuple(Part(role, slice(*ratio.span(n)), ratio[n]) for n, role in roles))


def _range(text: str, start: int, end: int, defined: frozenset[str], *, is_list: bool) -> NumberFormat | None:
    """`0.8–1.9`, `$3 to $5` and, if it `is_list`, `0.8, 1.9`."""
    shape = shape_of(text)
    first_digit = shape.find("9", start, end)
    separators = [*_LIST_SEPARATOR.finditer(shape, start, end)] if is_list else []
    for separator in [*separators, *_DASH.finditer(shape, max(first_digit, start), end)][:6]:
        if separator.lastindex and lowered(separator[1]) not in word_set("numbers.range"):
            continue
        low, high = _amount(text, start, separator.start(), defined), _amount(text, separator.end(), end, defined)
        if low and high and all(form.numeral and not form.parts and form.affixes.sign != "(" for form in (low, high)):
            one, other = low.affixes, high.affixes
            is_one_measure = one.word in ("", other.word) and other.currency in (None, one.currency)
            if is_one_measure and not (one.is_rank or other.is_rank):
                parts = Part("low", low.cut, low.numeral, one), Part("high", high.cut, high.numeral, other)
                shared = other._replace(sign="", exponent="", qualifier=None, currency=one.currency)
                return NumberFormat(affixes=shared, parts=parts)
    return None


def _in_brackets(text: str, start: int, end: int, defined: frozenset[str]) -> tuple[Part, ...] | None:
    shape = shape_of(text)
    role = "secondary"
    if label := _PART_LABEL.match(shape, start, end):
        meaning = phrases("numbers.deviation", "numbers.interval").at_start(label[1])
        if meaning:
            role, start = "uncertainty" if meaning == "deviation" else "", label.end()
    if interval := _range(text, start, end, defined, is_list=True) or _ratio(shape, start, end):
        return interval.parts
    one = _amount(text, start, end, defined)
    if role and one and one.numeral and not one.parts and not one.affixes.is_rank and one.affixes.sign != "(":
        return (Part(role, one.cut, one.numeral, one.affixes),)
    return None


def missing_marks(text: str, defined: frozenset[str], missing: frozenset[str]) -> tuple[str, ...] | None:
    """The marks of a cell that holds no value, only a missing sign, marks or both; None for any other cell."""
    if len(text) > 60:
        return None
    if text in missing:
        return ()
    start, first = peel_leading_marks(text, defined)
    core, marks = peel_marks(text[start:], defined)
    if not core and marks and RAISE not in text and marks[0] not in defined:
        return None  # stars may be a rating
    if core and is_currency(core[0]):
        core = core[1:].lstrip()
    if core[-1:] in ("%", ")", "）") and len(core) > 1:
        core = core.removesuffix("%").strip("()（） ")
    has_unit = core[:1] in missing and not core[:1].isalnum() and read_measure(core[1:].strip()) is not None
    is_missing = core in missing or has_unit
    return first + marks if is_missing and not any(map(str.isdigit, core)) else None
