"""The grammar of a printed number: `<0.1`, `($1,475)`, `3.2 × 10⁴`, `7.2 ± 0.3 kg*`, `0.48ab`."""

import re
from collections import Counter
from functools import lru_cache

from ...page.patterns import pattern
from ...page.text import LOWER, RAISE, printed
from ..marks import is_letter_run, peel_marks, with_raised
from ..measures import read_measure
from ..notes import Legend
from ..units import is_currency
from .draft import Texts

LONGEST = 400
MAX_EXPONENT = 308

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


class Dress:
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


class Figure:
    """How to read every cell of one shape: where its numeral lies, and its dress. A missing value has no numeral."""

    __slots__ = ("cut", "dress", "numeral")

    def __init__(self, cut: slice, numeral: str, dress: Dress) -> None:
        self.cut, self.numeral, self.dress = cut, numeral, dress


@lru_cache(maxsize=4096)
def decimal_marks(numeral: str) -> str:
    """The decimal marks under which a numeral's shape is well formed: ".", ",", both or neither."""
    return "".join(mark for mark, valid in _VALID.items() if valid.fullmatch(numeral))


class Figures:
    """A column's cells, grouped by how they are written. `by_key[keys[row]]` is None for what is no number."""

    def __init__(self, texts: Texts, legend: Legend) -> None:
        self._legend = legend
        self._dresses: dict[tuple[str, str], Dress | None] = {}
        self.texts = western = texts.western
        shapes = texts.shapes
        self.by_key: dict[str, Figure | None] = {}
        # Digits outside the numeral (a mark, an exponent) matter, so such cells are keyed by their own text.
        numerals = {shape: _NUMERAL.search(shape) if len(shape) <= LONGEST else None for shape in set(shapes)}
        own_key = {shape for shape, match in numerals.items() if match and not _shape_tells_all(shape, match)}
        own_key.update(shape for shape in numerals if len(shape) < 7 and legend.has_numeric_signs)
        for shape in numerals.keys() - own_key:
            self.by_key[shape] = self._figure(shape, numerals[shape])
        self.keys = shapes
        if own_key:
            self.keys = shapes.copy()
            for row in [row for row, shape in enumerate(shapes) if shape in own_key]:
                text = western[row]
                self.keys[row] = key = "=" + text
                if key not in self.by_key:
                    self.by_key[key] = self._figure(text, numerals[shapes[row]])
        self.numbers = {key: figure for key, figure in self.by_key.items() if figure and figure.numeral}

    def counts(self) -> Counter[str]:
        return Counter(self.keys)

    def rows(self, keys: set[str]) -> list[int]:
        return [row for row, key in enumerate(self.keys) if key in keys] if keys else []

    def _figure(self, text: str, numeral: re.Match[str] | None) -> Figure | None:
        if text in self._legend.missing_signs:
            return Figure(slice(0), "", Dress())
        if numeral is not None:
            start, end = numeral.span()
            around = text[:start], text[end:]
            if around not in self._dresses:
                self._dresses[around] = self._dress(*around)
            if dress := self._dresses[around]:
                # 10³ is a thousand, unless a note explains the 3.
                is_power = dress.marks and text[start:end] == "10" and with_raised(around[1]).startswith(RAISE)
                if not (is_power and dress.marks[0].isdigit() and dress.marks[0] not in self._legend.explanations):
                    return Figure(slice(start, end), numeral[0], dress)
        dress = missing_value(text, self._legend)
        return dress and Figure(slice(0), "", dress)

    def _dress(self, lead: str, tail: str) -> Dress | None:
        dress = Dress()
        if not lead and not tail:
            return dress
        opening = _LEAD.fullmatch(lead) if len(lead) < 16 else None
        if not opening or (opening["currency"] and not is_currency(opening["currency"])):
            return None
        signs = [sign for sign in opening.group("open", "late_open", "sign", "late_sign") if sign]
        if len(signs) > 1:
            return None
        dress.sign = (signs[0] if signs[0] in "(+△▲" else "-") if signs else ""
        dress.currency = opening["currency"]
        dress.qualifier = _QUALIFIERS.get(opening["qualifier"], opening["qualifier"])
        tail = with_raised(tail)
        if power := _EXPONENT.match(tail):
            exponent = power[power.lastindex or 0].replace(" ", "").replace("−", "-").replace("–", "-")
            if len(exponent) > 4 or abs(int(exponent)) > MAX_EXPONENT:
                return None
            # A sign or "× 10" proves an exponent; `12E3` may be a code.
            dress.exponent = ("E" if power[1] == exponent.lstrip("-+") else "e") + exponent
            tail = tail[power.end() :]
        if dress.sign == "(":
            inside, bracket, tail = tail.partition(")")
            if not bracket:
                return None
            tail = inside.rstrip() + tail
        parts = [tail]
        if spread := _UNCERTAINTY.search(tail):
            dress.uncertainty = spread[2]
            after = tail[spread.end() :]
            parts = [tail[: spread.start()], after.replace(")", "", 1) if spread[1] else after]
        for part in parts:
            word, marks = peel_marks(part, self._legend.explanations)
            dress.marks += marks
            if bare := printed(word).strip():
                if "\n" in word.strip() or bare[0].isdigit() or dress.word not in ("", bare):
                    return None
                dress.word, dress.glued = bare, not word[0].isspace()
        return dress


def _shape_tells_all(shape: str, numeral: re.Match[str]) -> bool:
    tail = shape[numeral.end() :]
    return not tail or ("9" not in tail and not (numeral[0] == "99" and RAISE in with_raised(tail)))


def missing_value(text: str, legend: Legend) -> Dress | None:
    """The dress of a cell that holds no value, only a missing sign, marks or both; None for any other cell."""
    if len(text) > 60:
        return None
    dress = Dress()
    core, dress.marks = (
        (text, ()) if text in legend.missing_signs else peel_marks(with_raised(text), legend.explanations)
    )
    if core and is_currency(core[0]):
        core = core[1:].lstrip()
    if core.endswith("%") and len(core) > 1:
        core = core[:-1].rstrip()
    only_unexplained_marks = (
        not core and dress.marks and RAISE not in text and dress.marks[0] not in legend.explanations
    )
    return dress if core in legend.missing_signs and not only_unexplained_marks else None
