"""The grammar of a printed number: `<0.1`, `($1,475)`, `3.2 × 10⁴`, `7.2 ± 0.3 kg*`, `0.48ab`."""

from collections.abc import Container
from functools import lru_cache
from itertools import compress, count

from ...page.text import LOWER, RAISE, printed
from ...support.patterns import pattern
from ..measures.statements import read_measure
from ..measures.units import is_currency
from ..notes.legend import Legend
from ..notes.marks import is_letter_run, peel_marks, with_raised
from .raw import Texts, shape_of

LONGEST = 400
MAX_EXPONENT = 308
# Starts a key that has real digits, to keep it apart from a shape that happens to be all nines.
_REAL = "\0"

_NUMERAL = pattern(r"(?:9++|(?<![^\W\d])(?=[.,]9))(?:[.,']9++| 999(?!9))*+")
_LEAD = pattern(
    r"(?P<qualifier><=|>=|[<>≤≥≦≧⩽⩾~≈∼]|ca?\.|approx\.)? ?(?P<open>\()? ?(?P<sign>[-−–‐‑－+△▲])? ?"
    r"(?P<currency>[^-−–+( ]{1,4})?? ?(?P<late_open>\()? ?(?P<late_sign>[-−–－+△▲])? ?"
)
_EXPONENT = pattern(rf"[eE]([-−+]?\d+)| ?[×x·*⋅] ?10(?:{RAISE}([-−–+]? ?\d+){LOWER}|\^([-−+]?\d+))")
_UNCERTAINTY = pattern(r" ?(\(?)(?:±|\+/[-−]) ?(\d+(?:[.,]\d+)*)")
_QUALIFIERS = {"<=": "≤", "≦": "≤", "⩽": "≤", ">=": "≥", "≧": "≥", "⩾": "≥"}
_QUALIFIERS |= dict.fromkeys(("≈", "∼", "c.", "ca.", "approx."), "~")
_VALID = {
    # The last alternative is Indian grouping: 12,34,567.
    ".": pattern(r"(?:9*+|9{1,3}([,' ])999(?:\1(?:999))*+|9{1,2}(?:,99)+,999)(?:\.9++)?"),
    ",": pattern(r"(?:9*+|9{1,3}([.' ])999(?:\1(?:999))*+)(?:,9++)?"),
}


class Affixes:
    """Everything that stands around a numeral.

    `word` follows the numeral and may be a unit, a scale or significance letters: only the table can tell.
    """

    __slots__ = ("currency", "exponent", "glued", "marks", "qualifier", "sign", "uncertainty", "word")

    def __init__(self) -> None:
        self.sign = self.word = self.exponent = self.uncertainty = ""
        self.currency: str | None = None
        self.qualifier: str | None = None
        self.marks: tuple[str, ...] = ()
        self.glued = False

    @property
    def letters(self) -> str:
        return self.word if is_letter_run(self.word) and (self.glued or not read_measure(self.word)) else ""


_BARE = Affixes()


class NumberFormat:
    """How to read every cell of one shape: where its numeral lies, and its dress. A missing value has no numeral."""

    __slots__ = ("affixes", "cut", "numeral")

    def __init__(self, cut: slice, numeral: str, affixes: Affixes) -> None:
        self.cut, self.numeral, self.affixes = cut, numeral, affixes


@lru_cache(maxsize=4096)
def decimal_marks(numeral: str) -> str:
    """The decimal marks under which a numeral's shape is well formed: ".", ",", both or neither."""
    return "".join(mark for mark, valid in _VALID.items() if valid.fullmatch(numeral))


class NumberCells:
    """A column's cells, grouped by how they are written. `by_key[keys[row]]` is None for what is no number.

    A cell's key is its shape, with real digits wherever they matter: in a mark, an exponent or a missing sign.
    """

    def __init__(self, texts: Texts, legend: Legend) -> None:
        self.texts, self.keys, self.joined = texts.western, texts.shapes, texts.joined
        distinct = set(self.keys)
        real_from = {shape: at for shape in distinct if (at := _real_digits_from(shape)) is not None}
        if signs := legend.numeric_missing_signs:
            real_from.update(dict.fromkeys(distinct.intersection(map(shape_of, signs)), 0))
        # The rows of the cells that may be more than a bare numeral, and are not empty.
        self.affixed_rows = self.rows({shape for shape in distinct if shape in real_from or not _is_bare(shape)})
        if real_from:
            self.keys = keys = self.keys.copy()
            for row in self.affixed_rows:
                if (at := real_from.get(keys[row])) is not None:
                    keys[row] = key = f"{_REAL}{keys[row][:at]}{self.texts[row][at:]}"
                    distinct.add(key)
            distinct.difference_update(real_from)
        self.by_key = {key: _number_format(key, legend.defined, legend.missing_signs) for key in distinct}
        self.numbers = {key: form for key, form in self.by_key.items() if form and form.numeral}
        self.all_affixes = {form.affixes for form in self.numbers.values()}

    def rows(self, keys: Container[str]) -> list[int]:
        return list(compress(count(), map(keys.__contains__, self.keys))) if keys else []


@lru_cache(maxsize=8192)
def _is_bare(shape: str) -> bool:
    return not shape or (len(shape) <= LONGEST and _NUMERAL.fullmatch(shape) is not None)


@lru_cache(maxsize=8192)
def _real_digits_from(shape: str) -> int | None:
    numeral = _NUMERAL.search(shape) if len(shape) <= LONGEST else None
    if numeral is None:
        return None
    tail = with_raised(shape[numeral.end() :])
    if numeral[0] == "99" and RAISE in tail and "9" in tail:
        return 0  # it may be a power of ten
    return numeral.end() if "9" in tail else None


@lru_cache(maxsize=8192)
def _number_format(key: str, defined: frozenset[str], missing: frozenset[str]) -> NumberFormat | None:
    text = key.removeprefix(_REAL)
    if len(text) > LONGEST:
        return None
    if text in missing and (text != key or "9" not in text):
        return NumberFormat(slice(0), "", _BARE)
    if numeral := _NUMERAL.search(shape_of(text)):
        start, end = numeral.span()
        if affixes := _affixes(text[:start], text[end:], defined):
            # Unless a note explains the raised digits, 10³ is a thousand and $12⁹⁹ has cents.
            digits = affixes.marks[0] if affixes.marks and with_raised(text[end:]).startswith(RAISE) else ""
            has_cents = affixes.currency and len(digits) == 2 and "." not in numeral[0]
            if not (digits.isdigit() and digits not in defined and (has_cents or text[start:end] == "10")):
                return NumberFormat(slice(start, end), numeral[0], affixes)
    affixes = missing_value(text, defined, missing)
    return NumberFormat(slice(0), "", affixes) if affixes else None


@lru_cache(maxsize=8192)
def _affixes(lead: str, tail: str, defined: frozenset[str]) -> Affixes | None:
    if not lead and not tail:
        return _BARE
    affixes = Affixes()
    if lead and not _read_lead(affixes, lead):
        return None
    return affixes if not (tail or affixes.sign == "(") or _read_tail(affixes, with_raised(tail), defined) else None


def _read_lead(affixes: Affixes, lead: str) -> bool:
    opening = _LEAD.fullmatch(lead) if len(lead) < 16 else None
    if not opening or (opening["currency"] and not is_currency(opening["currency"])):
        return False
    signs = [sign for sign in opening.group("open", "late_open", "sign", "late_sign") if sign]
    affixes.sign = (signs[0] if signs[0] in "(+△▲" else "-") if signs else ""
    affixes.currency = opening["currency"]
    affixes.qualifier = _QUALIFIERS.get(opening["qualifier"], opening["qualifier"])
    return len(signs) < 2


def _read_tail(affixes: Affixes, tail: str, defined: frozenset[str]) -> bool:
    if not tail.isalpha() and (power := _EXPONENT.match(tail)):
        exponent = power[power.lastindex or 0].replace(" ", "").replace("−", "-").replace("–", "-")
        if len(exponent) > 4 or abs(int(exponent)) > MAX_EXPONENT:
            return False
        # A sign or "× 10" proves an exponent, which we note as e; `12E3` may be a code.
        affixes.exponent = ("E" if power[1] == exponent.lstrip("-+") else "e") + exponent
        tail = tail[power.end() :]
    if affixes.sign == "(":
        inside, bracket, tail = tail.partition(")")
        if not bracket:
            return False
        tail = inside.rstrip() + tail
    parts = [tail]
    if ("±" in tail or "+/" in tail) and (spread := _UNCERTAINTY.search(tail)):
        affixes.uncertainty = spread[2]
        after = tail[spread.end() :]
        parts = [tail[: spread.start()], after.replace(")", "", 1) if spread[1] else after]
    for part in parts:
        word, marks = peel_marks(part, defined)
        affixes.marks += marks
        if bare := printed(word).strip():
            if "\n" in word.strip() or bare[0].isdigit() or affixes.word not in ("", bare):
                return False
            affixes.word, affixes.glued = bare, not word[0].isspace()
    return True


def missing_value(text: str, defined: frozenset[str], missing: frozenset[str]) -> Affixes | None:
    """The dress of a cell that holds no value, only a missing sign, marks or both; None for any other cell."""
    if len(text) > 60:
        return None
    affixes = Affixes()
    core, affixes.marks = (text, ()) if text in missing else peel_marks(with_raised(text), defined)
    if not core and affixes.marks and RAISE not in text and affixes.marks[0] not in defined:
        return None  # stars may be a rating
    if core and is_currency(core[0]):
        core = core[1:].lstrip()
    if core.endswith("%") and len(core) > 1:
        core = core[:-1].rstrip()
    return affixes if core in missing and not any(map(str.isdigit, core)) else None
