"""Unit symbols: which exist, and how one converts exactly to another.

Symbols are checked against the allow-list in spec/units.json, because pint would also take `a` for a year and `b`
for a barn. pint is given only names from that list, and only for conversions that the listed sizes cannot do.
"""

from __future__ import annotations

from collections import Counter
from decimal import Context, Decimal
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any
from unicodedata import normalize

from ... import spec
from ...spec.vocabulary import meanings, word_set
from ...support.patterns import pattern

if TYPE_CHECKING:
    from fractions import Fraction

# A prefix, an atom of the allow-list, and a power: ("k", "m", 2) is km².
Factor = tuple[str, str, int]

_LONGEST = 40
_FACTOR = pattern(r"(.+?)(?:\^?(-[1-9]|[2-9]))?")
_TIMES = str.maketrans("*·⋅", "   ")
# pint finds these to be plain numbers or mere rates, and would turn degrees into percent or grays into sieverts.
_KINDS_APART = {"angle", "solid angle", "percentage", "level", "log ratio", "information", "activity", "frequency"}
_KINDS_APART |= {"absorbed dose", "equivalent dose", "luminous flux"}
# None of these can be made of the others, so pint need not be loaded to say that they differ.
_BASE_KINDS = {"length", "mass", "time", "amount", "current", "temperature"}
_EVERYDAY_PREFIXES = {"", "p", "n", "µ", "m", "c", "d", "h", "k", "M", "G", "T"}
# Valid symbols that on an ordinary page are labels, grades or words.
_LOOKALIKES = set("A B C F H N S T d in au pm ps cs ds hs Ms Gs Ts Mm Gm Tm pH Da kat Np".split())


# These units are met only with small prefixes, so that GF, TT and MS are abbreviations.
_NEVER_LARGE = {"A", "C", "F", "H", "K", "S", "T", "Wb"}


def _vocabulary() -> Any:
    return spec.load("units.json")


def _spellings() -> dict[str, str]:
    return meanings("units.spellings")


@lru_cache(maxsize=4096)
def factors(symbol: str) -> tuple[Factor, ...] | None:
    """The symbol taken apart; None unless it is a unit, product or quotient of the allow-list."""
    if len(symbol) > _LONGEST:
        return None
    spelt = _spellings().get(symbol, symbol)
    plain = spelt if spelt == "″" else normalize("NFKC", spelt).replace("μ", "µ").replace("−", "-")
    if plain.isalpha():
        return ((*atom, 1),) if (atom := _prefixed_atom(plain)) else None
    found = []
    for position, part in enumerate(plain.split("/")):
        if position == 0 and part == "1" and "/" in plain:
            continue
        product = part[1:-1] if position and part[:1] + part[-1:] == "()" else part
        for word in product.replace("**", "^").translate(_TIMES).split(" "):
            match = _FACTOR.fullmatch(word)
            if not match or not (atom := _prefixed_atom(match[1])):
                return None
            found.append((*atom, int(match[2] or 1) * (-1 if position else 1)))
    return tuple(found)


def _prefixed_atom(word: str) -> tuple[str, str] | None:
    vocabulary = _vocabulary()
    atoms = vocabulary["atoms"]
    word = vocabulary["names"].get(word) or _spellings().get(word, word)
    if word in atoms:
        return "", word
    for length in (1, 2):
        prefix, atom = word[:length].replace("u", "µ"), word[length:]
        allowed = atoms.get(atom, {}).get("prefixes", ())
        if prefix in (vocabulary["prefixes"] if allowed == "all" else allowed):
            return prefix, atom
    return None


def declared_symbol(name: str) -> str | None:
    """The symbol of `datatype-NAME`, if the convention has that unit."""
    vocabulary = _vocabulary()
    if name in _spellings() or any(part in _spellings() for part in name.split("/")):
        return None
    if parts := factors(name):
        is_si = all(vocabulary["atoms"][atom].get("si", True) for _, atom, _ in parts)
        return vocabulary["names"].get(name, name) if is_si else None
    if len(name) == 3 and name.isascii() and name.isalpha() and name.isupper():
        if name in _currency_codes():
            return name
        from babel.numbers import is_currency as was_iso_code

        return name if was_iso_code(name) else None
    return None


@cache
def simple_unit_names() -> tuple[str, ...]:
    """Every `datatype-NAME` unit that is no product or quotient, with the common currencies."""
    vocabulary = _vocabulary()
    names = [*vocabulary["names"], *vocabulary["common_currencies"]]
    for atom, facts in vocabulary["atoms"].items():
        if facts.get("si", True):
            allowed = facts.get("prefixes", ())
            names += [prefix + atom for prefix in ("", *(vocabulary["prefixes"] if allowed == "all" else allowed))]
    return tuple(names)


@cache
def _currency_codes() -> frozenset[str]:
    return frozenset(_vocabulary()["common_currencies"] + _vocabulary()["other_currencies"])


@lru_cache(maxsize=4096)
def currency_codes(symbol: str) -> frozenset[str]:
    """The ISO 4217 codes that a sign, name or code may stand for; none if it is no currency."""
    if symbol in _currency_codes():
        return frozenset([symbol])
    signs = _vocabulary()["currency_signs"]
    named = signs.get(symbol) or meanings("currencies.names").get(symbol.lower(), "")
    return frozenset(signs.get(named, named).split())


@lru_cache(maxsize=4096)
def is_currency(symbol: str | None) -> bool:
    return bool(symbol and len(symbol) < _LONGEST and currency_codes(symbol))


def is_common_currency(symbol: str) -> bool:
    return symbol in _vocabulary()["common_currencies"]


def is_wordlike_currency(symbol: str) -> bool:
    """Whether a currency's code is more often something else: ALL, TOP, PHP."""
    return symbol in _vocabulary()["wordlike_currencies"]


def is_same_currency(one: str | None, other: str | None) -> bool:
    """Whether two signs or codes may be the same money: `$` and `USD`, but not `US$` and `CAD`."""
    return bool(one and other) and not currency_codes(one or "").isdisjoint(currency_codes(other or ""))


def narrower_currency(one: str, other: str) -> str:
    """Of two names for the same money, the one that says more; the first if neither does."""
    return other if currency_codes(other) < currency_codes(one) else one


def is_other_unit(symbol: str) -> bool:
    """Whether this is a known unit that converts to no other."""
    return symbol.replace("μ", "µ") in _vocabulary()["other"] or symbol in word_set("units.other")


@lru_cache(maxsize=4096)
def is_everyday_unit(symbol: str) -> bool:
    """Whether this text, met beside a number or in a header, can be taken for a unit with no declaration."""
    if len(symbol) > _LONGEST or symbol in _LOOKALIKES:
        return False
    if is_currency(symbol) or is_other_unit(symbol):
        return True
    if parts := factors(symbol):
        if len(parts) == 1 and parts[0][2] != 1 and parts[0][1] not in ("m", "ft", "in", "mi", "yd", "s", "min", "h"):
            return False  # B3 and K2 are labels
        if any(prefix.isupper() and atom in _NEVER_LARGE for prefix, atom, _ in parts):
            return False
        words = symbol.replace("/", " ").split()
        is_phrase = len(words) > 1 and (words[0] == "in" or (words[0] == "°" and "/" not in symbol))
        is_everyday = all(prefix in _EVERYDAY_PREFIXES for prefix, _, _ in parts)
        return is_everyday and not is_phrase and not _LOOKALIKES.issuperset(words)
    amount, _, per = symbol.partition("/")
    is_rate = per.isalpha() and per not in word_set("numbers.interval")  # min/max
    return is_rate and len(amount) > 1 - is_currency(amount) and is_everyday_unit(amount)


class Conversion:
    """An exact linear map between two units."""

    def __init__(self, factor: Fraction, offset: Fraction | int = 0) -> None:
        self.factor, self.offset = factor, offset

    def __call__(self, number: Decimal | int) -> Decimal:
        return _decimal(type(self.factor)(number) * self.factor + self.offset)

    def difference(self, number: Decimal | int) -> Decimal:
        """Convert an uncertainty, to which a temperature's offset does not apply."""
        return _decimal(type(self.factor)(number) * self.factor)


def terminates(exact: Fraction) -> bool:
    """Whether it has a finite decimal form."""
    return pow(10, exact.denominator.bit_length(), exact.denominator) == 0


def exact_quotient(above: int, below: int) -> Decimal:
    from fractions import Fraction

    return _decimal(Fraction(above, below))


def _decimal(exact: Fraction) -> Decimal:
    # A third has no decimal form; it gets the digits that a float can hold.
    return Context(prec=2000 if terminates(exact) else 15).divide(exact.numerator, exact.denominator)


@lru_cache(maxsize=1024)
def conversion(
    source: str | None, target: str | None, source_scale: int = 1, target_scale: int = 1
) -> Conversion | None:
    """How values in `source` become values in `target`; None if they measure different things."""
    from fractions import Fraction

    line: tuple[Fraction, Fraction] | None = Fraction(1), Fraction(0)
    if source != target and not (source and target and currency_codes(source) == currency_codes(target) != frozenset()):
        old, new = factors(source or "?"), factors(target or "?")
        line = _line(old, new) if old and new else None
    return line and Conversion(line[0] * source_scale / target_scale, line[1] / target_scale)


def _line(old: tuple[Factor, ...], new: tuple[Factor, ...]) -> tuple[Fraction, Fraction] | None:
    from fractions import Fraction

    atoms, prefixes = _vocabulary()["atoms"], _vocabulary()["prefixes"]
    ratio = [*old, *((prefix, atom, -power) for prefix, atom, power in new)]
    kinds: Counter[str] = Counter()
    for _, atom, power in ratio:
        kinds[atoms[atom]["kind"]] += power
    unmatched = {kind for kind, power in kinds.items() if power}
    are_simple = len(ratio) == 2 and old[0][2] == new[0][2] == 1
    is_rate = unmatched == {"frequency", "time"} and kinds["frequency"] == kinds["time"]  # 1 Hz is 1/s
    if (unmatched & _KINDS_APART and not is_rate) or (unmatched and (are_simple or unmatched <= _BASE_KINDS)):
        return None
    if _ratio_kinds(old) != _ratio_kinds(new):
        return None  # mL/L is no mg/kg
    factor = Fraction(1)
    if old == new:
        return factor, Fraction(0)
    if (is_rate or not unmatched) and all(atoms[atom]["size"] for _, atom, _ in ratio):
        for prefix, atom, power in ratio:
            factor *= (Fraction(atoms[atom]["size"]) * Fraction(10) ** prefixes.get(prefix, 0)) ** power
        return factor, Fraction(0)
    return _line_by_pint(old, new)


def _ratio_kinds(parts: tuple[Factor, ...]) -> set[str]:
    """The kinds of quantity that cancel out in a unit, as mass does in mg/kg."""
    atoms = _vocabulary()["atoms"]
    above, below = ({atoms[atom]["kind"] for _, atom, power in parts if power * sign > 0} for sign in (1, -1))
    return above & below if above == below else set()


def _line_by_pint(old: tuple[Factor, ...], new: tuple[Factor, ...]) -> tuple[Fraction, Fraction] | None:
    from fractions import Fraction

    import pint

    def unit_and_size(parts: tuple[Factor, ...]) -> tuple[str, Fraction]:
        atoms, prefixes = _vocabulary()["atoms"], _vocabulary()["prefixes"]
        name = " * ".join(f"{atoms[atom]['pint']} ** {power}" for _, atom, power in parts)
        return name, Fraction(10) ** sum(prefixes.get(prefix, 0) * power for prefix, _, power in parts)

    (source, source_size), (target, target_size) = unit_and_size(old), unit_and_size(new)
    try:
        zero, one = (registry().Quantity(n * source_size, source).to(target).magnitude / target_size for n in (0, 1))
    except pint.PintError:
        return None
    return Fraction(one - zero), Fraction(zero)


@cache
def registry() -> Any:
    """pint's units, computed in fractions so that 300 K is 26.85 °C exactly."""
    from fractions import Fraction

    import pint

    return pint.UnitRegistry(non_int_type=Fraction)
